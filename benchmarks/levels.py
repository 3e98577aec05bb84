"""How long a project's world takes to build at level 6 against level 1, and the memory in which level 6 is graded."""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from deskwork.box.engine import Engine
from deskwork.reader import Reader
from deskwork.runs.identity.world import world
from deskwork.scoring.scorecard import grade
from deskwork.suites.selection import select, select_one
from deskwork.verify.rehearsal import evidence_of, rehearse

MOST_GROWTH, MOST_MB = 40, 1000


def build(task: str, seed: int) -> float:
    """The processor seconds for all that a run does first: the task, its starting files and its pages' digests."""
    started = time.process_time()
    world(select_one(task).make(seed))
    return time.process_time() - started


def measure(task: str) -> tuple[float, float, float]:
    """Each round has a new seed, so that no cache has met its world. The first only loads the code."""
    build(f"{task}@1", 0)
    small, large = (statistics.median(build(f"{task}@{level}", seed) for seed in (1, 2, 3)) for level in (1, 6))
    made = select_one(f"{task}@6").make(0)
    with Reader(Engine.find()) as reader:
        if lost := grade(made.rubric, evidence_of(made, rehearse(made), reader)).having("failed", "blocked", "error"):
            raise SystemExit(f"the reference fails {task}@6: {lost[0].reason}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return small, large, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> int:
    missed = False
    print(f"{'family':22}{'level 1':>9}{'level 6':>9}{'ratio':>7}{'target':>8}{'memory':>9}{'target':>8}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as each_alone:
        for family in dict.fromkeys(entry.family.name for entry in select(["projects"])):
            small, large, megabytes = each_alone.submit(measure, f"{family}/1").result()
            times = f"{small:7.2f} s{large:7.2f} s{large / small:7.1f}{MOST_GROWTH:8}"
            print(f"{family:22}{times}{megabytes:6.0f} MB{MOST_MB:8}", flush=True)
            missed |= large / small > MOST_GROWTH or megabytes > MOST_MB
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
