"""What the harness adds to an attempt and to an action, against the engine's own commands and Python's start."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from deskwork.box import images
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.client import Desk
from deskwork.tools.endpoint import endpoint
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

ROUNDS = 15
DESKWORK = str(Path(sys.executable).with_name("deskwork"))
_AGENT = 'cmd:deskwork act shell command="mkdir Documents/reports"'
TRIVIAL_RUN = [DESKWORK, "run", "desktop/rename-folder", "--agent", _AGENT, "--fail-under", "sr=1"]
"""The agent is confined, and must pass."""


def run(*words: str) -> None:
    subprocess.run(words, check=True, capture_output=True)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(label: str, ours: Callable[[], object], floor: Callable[[], object], target: float) -> bool:
    """The two sides take turns, so that other load falls on both alike. The first round only warms caches."""
    rounds = [(seconds(ours), seconds(floor)) for _ in range(ROUNDS + 1)][1:]
    mine, bare = map(statistics.median, zip(*rounds, strict=True))
    print(f"{label:44}{mine:8.4f}s{bare:9.4f}s{mine / bare:8.2f}{target:8g}", flush=True)
    return mine / bare <= target


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    engine, numbers = Engine.find(), count()
    bare_run = [*engine.command, "run", "--rm", *engine.ulimits(), "--network", "none", images.ensure(engine).id]
    print(f"{'work':44}{'ours':>9}{'floor':>10}{'ratio':>8}{'target':>8}")
    with TemporaryDirectory() as folder:
        attempt = compare(
            "a whole run of one task, against run true",
            lambda: run(*TRIVIAL_RUN, "--out", f"{folder}/{next(numbers)}"),
            lambda: run(*bare_run, "true"),
            4,
        )
        with Box(engine) as box:
            session = Session(box, ["shell"], 1000, Transcript(Path(folder)), lambda action: None)
            with endpoint(session.handle) as address:
                os.environ["DESKWORK_ATTEMPT"] = address
                action = compare(
                    "a shell action, against exec true",
                    lambda: Desk.connect().act("shell", command="true"),
                    lambda: run(*engine.command, "exec", box.name, "true"),
                    0.1,
                )
                commands = [
                    compare(
                        f"deskwork {words[0]}, against python -c pass",
                        partial(run, DESKWORK, *words),
                        partial(run, sys.executable, "-c", "pass"),
                        10,
                    )
                    for words in (["act", "shell", "command=true"], ["--version"])
                ]
    return 0 if attempt and action and all(commands) else 1


if __name__ == "__main__":
    sys.exit(main())
