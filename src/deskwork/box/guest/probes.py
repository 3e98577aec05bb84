"""Tell whether the programs that a probe relies on are still the ones that the box started with.

A listing that is empty because `find` has gone would otherwise pass for a folder in which nothing is left.
"""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from .processes import ENVIRONMENT
from .shell import run

_PACKAGES = "bash coreutils dash diffutils dpkg findutils grep gzip mawk procps python3-minimal sed tar"
"""What scripts are written with. Any other program may be the very thing that a task has removed or changed."""
_MOST_BYTES = 64 << 20


async def programs_of(scripts: dict[str, str]) -> dict[str, list[str]]:
    """For each script, the basic programs that it names."""
    listed = "".join(Path(f"/var/lib/dpkg/info/{package}.list").read_text() for package in _PACKAGES.split())
    basic = {"awk", "sh", *re.findall(r"(?m)^/usr/bin/([^/\n]+)$", listed)}
    return {name: sorted({"bash", *re.findall(r"[\w.+-]+", script)} & basic) for name, script in scripts.items()}


async def fingerprints(programs: list[str], seconds: float) -> dict[str, str]:
    """For each program, a digest of its file and how it exits. That changes if a library which it needs has gone."""
    trial = f'for each in {" ".join(programs)}; do "$each" --version &>/dev/null; echo "$each $?"; done'
    lines = (await run(trial, seconds, 1 << 16, root=True))["output"].splitlines()
    statuses = dict(line.partition(" ")[::2] for line in lines)
    return {program: f"{_digest(program)} {statuses.get(program)}" for program in programs}


def _digest(program: str) -> str:
    with suppress(OSError):
        if (path := shutil.which(program, path=ENVIRONMENT["PATH"])) and os.path.isfile(path):
            with open(path, "rb") as file:
                return hashlib.sha256(file.read(_MOST_BYTES)).hexdigest()
    return ""
