"""How the time and memory of `report` and `compare` grow, from 990 office-sized attempts a run to 10,010."""

import os
import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS = 3
REPEATS = 9, 91
"""Of each of 110 tasks."""
MOST_GROWTH = 12
MOST_MB = {"report": 300, "compare": 500}
COMMANDS = (
    "report before",
    "report before --json",
    "report before --markdown",
    "report before --csv",
    "compare before after",
)


def build(folder: Path, repeats: int) -> None:
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from support.runs import office_run

    office_run(folder / "before", repeats=repeats)
    office_run(folder / "after", repeats=repeats, seed=1, skill=0.71)


def measure(folder: Path, command: str) -> tuple[float, float]:
    """The whole command's processor time in seconds, which other work disturbs least, and its peak memory in MB."""
    words = [sys.executable, "-m", "deskwork", *command.split()]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"deskwork {command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> int:
    missed = False
    with TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as builder:
            list(builder.map(build, (small, large), REPEATS))
        print(f"{'command':26}{'990':>8}{'10,010':>9}{'ratio':>7}{'target':>8}{'memory':>9}{'target':>8}")
        for command in COMMANDS:
            rounds = [(*measure(small, command), *measure(large, command)) for _ in range(ROUNDS)]
            short, _, long, megabytes = map(statistics.median, zip(*rounds, strict=True))
            most_mb = MOST_MB[command.split()[0]]
            times = f"{short:6.2f} s{long:7.2f} s{long / short:7.1f}{MOST_GROWTH:8}"
            print(f"{command:26}{times}{megabytes:6.0f} MB{most_mb:8}")
            missed |= long / short > MOST_GROWTH or megabytes > most_mb
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
