"""Grade an agent's work so that the work cannot leave itself without a score, by breaking a check or stalling it.

A check that raises is run again with the agent's work withheld. If it raises there in the same way, it is broken for
every agent, and the verdict is `error`. Otherwise the agent could have caused it, and the check fails. Blank work would
not serve in place of withheld work: an agent could then void its attempt by leaving it blank.
"""

import time
from functools import partial
from typing import cast

from deskwork.errors import BadInput, HarnessError
from deskwork.runs.grading.cpu_limit import OutOfTime, Timekeeper
from deskwork.scoring.rubric import Answer, Check, Unmet
from deskwork.scoring.scorecard import Judge, Overwhelmed, Scorecard, grade
from deskwork.tasks.evidence import Evidence, Probes
from deskwork.tasks.task import Probe, Task

SECONDS = 120.0
"""Of processor time, for all of an attempt's checks."""
_LEAST_SHARE = 1 / 120
"""What each further check still gets of that, once it is spent."""
_WITHHELD = "the work is withheld"


def grade_guarded(task: Task, evidence: Evidence, judge: Judge | None = None, seconds: float = SECONDS) -> Scorecard:
    """The task's scorecard, in which a check fails if the work makes it raise, or the checks take over `seconds`."""
    began = time.thread_time()

    def attempt(check: Check[Evidence]) -> Answer:
        try:
            return check.test(evidence)
        except Unmet:
            raise
        except Exception as error:
            if _is_the_machines(error) or _raises_alike(check, cast(Evidence, _WithoutWork(task, evidence)), error):
                raise
            raise Overwhelmed(f"the check broke on this work: {type(error).__name__}: {error}") from error

    def run(check: Check[Evidence]) -> Answer:
        left = max(seconds - (time.thread_time() - began), seconds * _LEAST_SHARE)
        try:
            return keeper.call_within(left, partial(attempt, check))
        except OutOfTime:
            raise Overwhelmed(f"this work is too much to grade in {seconds:g} s") from None

    with Timekeeper() as keeper:
        return grade(task.rubric, evidence, judge, run)


class _WithoutWork:
    """Stands in for the evidence, and stops a check as soon as it looks at anything that the agent had a hand in."""

    def __init__(self, task: Task, evidence: Evidence) -> None:
        early = {name for name, probe in task.probes.items() if isinstance(probe, Probe) and probe.at_start}
        self.probes = Probes(evidence.probes, {name: _WITHHELD for name in evidence.probes if name not in early})
        self.original = evidence.original
        self._evidence = evidence

    def __getattr__(self, name: str) -> object:
        getattr(self._evidence, name)  # A misspelt field raises as it does in the real evidence.
        raise Unmet(_WITHHELD)


def _is_the_machines(error: Exception) -> bool:
    """A missing library or file, a failing disk or damaged evidence. Pillow's OSError for a picture has no number."""
    if isinstance(error, OSError):
        return error.errno is not None
    return isinstance(error, HarnessError | BadInput | ImportError)


def _raises_alike(check: Check[Evidence], evidence: Evidence, error: Exception) -> bool:
    try:
        check.test(evidence)
    except Exception as again:  # noqa: BLE001
        return (type(again), str(again)) == (type(error), str(error))
    return False
