"""Time a Gymnasium reset whose box was made ready during the episode before, against a cold one."""

import statistics
import sys
import time

from deskwork.gym import DeskEnv

TARGET = 0.25
ROUNDS = 3
EPISODE_SECONDS = {"desktop/timezone": 4, "office/letter/1": 20}
"""How long the agent takes, which is time for the next box."""


def median_reset(task: str, prepare_ahead: bool) -> float:
    """In seconds. The first reset is left out, since it loads the libraries."""
    taken = []
    with DeskEnv(task, prepare_ahead=prepare_ahead) as env:
        env.reset(seed=0)
        for _ in range(ROUNDS):
            time.sleep(EPISODE_SECONDS[task] * prepare_ahead)
            began = time.perf_counter()
            env.reset()
            taken.append(time.perf_counter() - began)
    return statistics.median(taken)


def main() -> int:
    missed = False
    for task in EPISODE_SECONDS:
        ready, cold = median_reset(task, True), median_reset(task, False)
        print(f"{task}: {ready:.3f} s against {cold:.3f} s, a ratio of {ready / cold:.3f} (at most {TARGET})")
        missed |= ready / cold > TARGET
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
