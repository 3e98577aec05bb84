"""Whole runs: the harness's share of a thinking agent's run, --jobs, and long runs against short ones."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from deskwork.suites.selection import select

DESKWORK = str(Path(sys.executable).with_name("deskwork"))
TRIVIAL = "desktop/rename-folder"
THINKING = (sys.executable, str(Path(__file__).with_name("_thinking.py")))
WAIT_SECONDS, WAVES = 5, 8


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The harness's own peak, when its last attempt is recorded."""
    attempts: list[dict[str, Any]]


def run(*words: object, program: Sequence[str] = (DESKWORK,)) -> Run:
    with TemporaryDirectory() as folder:
        command, peak = [*program, "run", *map(str, words), "--out", f"{folder}/out", "--json"], 0.0
        started = time.perf_counter()
        with (
            open(f"{folder}/report", "w") as report,
            subprocess.Popen(command, stdout=report, stderr=subprocess.PIPE, cwd=Path(__file__).parent) as harness,
        ):
            for line in harness.stderr:
                if not line.startswith(b"["):
                    sys.stderr.buffer.write(line)
                elif found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{harness.pid}/status").read_text()):
                    peak = int(found[1]) / 1024
        seconds = time.perf_counter() - started
        attempts = [] if harness.returncode else json.loads(Path(folder, "report").read_text())["attempts"]
    if not (attempts and all(each["success"] for each in attempts)):
        raise SystemExit(f"an attempt failed in: {' '.join(command)}")
    return Run(seconds, peak, attempts)


def share(suite: str) -> bool:
    """All that is neither the agent's time nor its tools': starting, the first box, snapshots and grading too."""
    done = run(*one_of_each(suite), "--agent", "reference", program=THINKING)
    own = done.seconds - sum(each["seconds"]["model"] + each["seconds"]["tools"] for each in done.attempts)
    times = f"{own:.2f} s", f"{done.seconds:.1f} s", own / done.seconds
    return row(f"harness time, thinking agent on {suite}", *times, 0.03)


def one_of_each(suite: str) -> list[str]:
    """The first task of each family."""
    return list({entry.family.name: entry.id for entry in reversed(select([suite]))}.values())[::-1]


def jobs() -> bool:
    agent = f"cmd:sh -c 'sleep {WAIT_SECONDS}; deskwork act shell command=\"mkdir Documents/reports\"'"
    one, eight = (
        60 * n * WAVES / run(TRIVIAL, "--agent", agent, "--runs", n * WAVES, "--jobs", n).seconds for n in (1, 8)
    )
    return row("attempts a minute, --jobs 8 against 1", f"{eight:.1f}", f"{one:.1f}", eight / one, 6, least=True)


def growth() -> bool:
    short, long = (run(TRIVIAL, "--agent", "reference", "--runs", count) for count in (50, 500))
    times = f"{long.seconds:.1f} s", f"{short.seconds:.1f} s", long.seconds / short.seconds
    peaks = f"{long.megabytes:.1f} MB", f"{short.megabytes:.1f} MB", long.megabytes / short.megabytes
    return row("time, 500 attempts against 50", *times, 11) & row("memory, 500 attempts against 50", *peaks, 1.1)


def office() -> bool:
    """Both runs load every family's code and draw its pictures, so only what attempts leave behind can differ."""
    firsts = [entry.id for entry in select(["office"]) if entry.instance == 1]
    short, long = (run(*tasks, "--agent", "reference", "--jobs", 2) for tasks in (firsts, ["office"]))
    peaks = f"{long.megabytes:.1f} MB", f"{short.megabytes:.1f} MB", long.megabytes / short.megabytes
    return row(f"memory, {len(long.attempts)} office tasks against {len(firsts)}", *peaks, 1.1)


def row(label: str, ours: str, against: str, ratio: float, target: float, least: bool = False) -> bool:
    print(f"{label:42}{ours:>10}{against:>10}{ratio:8.3f}{'≥' if least else '≤':>4} {target:g}", flush=True)
    return ratio >= target if least else ratio <= target


def main() -> int:
    """The arguments may name some of the parts."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{'work':42}{'measured':>10}{'against':>10}{'ratio':>8}{'target':>9}")
    parts = {f"share-{suite}": partial(share, suite) for suite in ("desktop", "office", "projects")}
    parts |= {"jobs": jobs, "growth": growth, "office": office}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
