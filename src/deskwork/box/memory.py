"""How many boxes the memory of the engine's machine holds."""

import math
import sys
from bisect import bisect_right
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deskwork.box.container import MEMORY_MB
from deskwork.box.engine import Engine

HARNESS_MB = 512
JUDGE_MB = 1024
"""What the harness takes besides, for the local judge and the pages and pictures of office tasks."""
WORKING_MB = 1024
"""A box in which an agent has a deck of pictures open, and ten long pages. Most use half of that."""
_BOXES_TO_A_FULL_ONE = 4
WAITING_MB = 512
"""A box that is ready, with LibreOffice open, and in which no agent works yet."""


class Room(NamedTuple):
    jobs: int
    """Boxes in which agents work."""
    spares: int
    """Boxes that are made ready meanwhile."""


def room(free_mb: int, jobs: int, *, reader: bool, heavy: bool) -> Room:
    """At most `jobs`, and always one. See `needed_mb` for the rest."""
    needs = partial(needed_mb, reader=reader, heavy=heavy)
    jobs = max(1, bisect_right(range(1, jobs + 1), free_mb, key=needs))
    return Room(jobs, max(0, min(jobs, (free_mb - needs(jobs)) // WAITING_MB)))


def needed_mb(jobs: int, *, reader: bool, heavy: bool) -> int:
    """For the harness, the `reader` if there is one, and so many boxes, of which one in four may use its whole limit.

    All of them may if they are `heavy`: what real sites or a user's own image take is not known.
    """
    full = jobs if heavy else math.ceil(jobs / _BOXES_TO_A_FULL_ONE)
    return HARNESS_MB + reader * JUDGE_MB + (reader + full) * MEMORY_MB + (jobs - full) * WORKING_MB


def free_mb(engine: Engine) -> int:
    """What is available here. Of an engine that may be on another machine, only the total is known."""
    if engine.name == "podman" and sys.platform == "linux":
        fields = dict(line.split()[:2] for line in Path("/proc/meminfo").read_text().splitlines())
        return min([int(fields["MemAvailable:"]) >> 10, *_limits_mb()])
    field = "{{.Host.MemTotal}}" if engine.name == "podman" else "{{.MemTotal}}"
    return int(engine.output("info", "--format", field)) >> 20


def _limits_mb() -> list[int]:
    """deskwork may itself be in a container, whose limit then covers its boxes."""
    limits = []
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path("/sys/fs/cgroup", name).read_text()) >> 20)
    return limits
