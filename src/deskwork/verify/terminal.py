"""A verification in words: progress on standard error, and a line for each fault on standard output."""

from itertools import count

from deskwork.reports.text.console import console, plain
from deskwork.verify.records import TaskProof, Verification


class Progress:
    def __init__(self, total: int) -> None:
        self._total, self._numbers = total, count(1)

    def __call__(self, proof: TaskProof) -> None:
        outcome = _counted(len(proof.faults), "fault") if proof.faults else "sound"
        line = f"[{next(self._numbers)}/{self._total}] {proof.task} {outcome} in {proof.seconds:.1f} s"
        console(stderr=True).print(line, soft_wrap=True)


def lines(verification: Verification) -> list[str]:
    tasks = verification.tasks
    faults = [
        plain(": ".join(filter(None, (task.task, fault.check and f"{fault.checkpoint} / {fault.check}", fault.what))))
        for task in tasks
        for fault in task.faults
    ]
    if faults:
        faulty = sum(bool(task.faults) for task in tasks)
        return [*faults, f"{_counted(len(faults), 'fault')} in {faulty} of {_counted(len(tasks), 'task')}."]
    checks = [check for task in tasks for check in task.checks]
    judged = sum(check.needs_judge for check in checks)
    harmless = sum(not trial.left_out for task in tasks for trial in task.harmless)
    return [
        f"No fault in {_counted(len(tasks), 'task')}: {_counted(len(checks) - judged, 'check')} failed by a flaw, "
        f"and {_counted(harmless, 'harmless difference')} changed no verdict."
        + f" Not examined, for want of a judge: {_counted(judged, 'check')}."
        * bool(judged)
    ]


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
