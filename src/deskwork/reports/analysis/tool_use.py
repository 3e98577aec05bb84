"""Find the attempts in which the agent never used a tool. That is most often a fault in its set-up, not a score."""

from collections.abc import Sequence

from deskwork.errors import BadInput
from deskwork.reports.analysis import transcripts
from deskwork.runs.store.folder import AttemptFolder, Result, RunFolder
from deskwork.runs.store.records import Attempt, RunInfo
from deskwork.scoring.record import Record

_LINES, _CHARACTERS = 10, 2000


class NoToolUse(Record):
    attempts: int
    of: int
    """How many attempts the run has made."""
    task: str
    repeat: int
    """The attempt that the error output is from: the last of them that has any."""
    error_output: str
    """Its last lines. For an agent that is no command, the cause with which the attempt ended."""


def unused(folder: RunFolder, info: RunInfo, results: Sequence[Result]) -> list[Attempt]:
    """The attempts whose agent called no tool, not even `finish`. The reference may hand in a file without one."""
    if info.elsewhere or info.agent == "reference":
        return []
    sound = (each.attempt for each in results if not each.damage and each.attempt.status != "harness_error")
    stepless = (attempt for attempt in sound if not attempt.steps)
    return [attempt for attempt in stepless if _called_nothing(attempt, folder.attempt(attempt.task, attempt.repeat))]


def summarise(folder: RunFolder, attempts: Sequence[Attempt], made: int) -> NoToolUse | None:
    if not attempts:
        return None
    outputs = ((attempt, error_output(folder, attempt)) for attempt in reversed(attempts))
    shown, output = next((pair for pair in outputs if pair[1]), (attempts[-1], ""))
    return NoToolUse(attempts=len(attempts), of=made, task=shown.task, repeat=shown.repeat, error_output=output)


def error_output(folder: RunFolder, attempt: Attempt) -> str:
    """The end of what the agent wrote to standard error, or else the cause with which the attempt ended."""
    log = transcripts.error_output(folder.attempt(attempt.task, attempt.repeat))
    lines = [line.rstrip() for line in log.splitlines() if line.strip()]
    return "\n".join(lines[-_LINES:])[-_CHARACTERS:] or attempt.cause


def _called_nothing(attempt: Attempt, folder: AttemptFolder) -> bool:
    if attempt.steps is None and not (folder.path / "transcript.jsonl").exists():
        return False
    try:
        return all(action.by == "observer" for action in transcripts.actions(folder))
    except BadInput:  # A damaged line is a line all the same.
        return False
