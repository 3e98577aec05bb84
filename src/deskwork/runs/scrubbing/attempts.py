"""The last step of an attempt: mask its secrets, and make sure that this changes no verdict."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from deskwork import masking
from deskwork.agents.model.skills import Skill, Skills
from deskwork.errors import BadInput, HarnessError
from deskwork.runs.scrubbing.files import Scrubber
from deskwork.runs.store import storage
from deskwork.runs.store.folder import AttemptFolder
from deskwork.runs.store.records import Attempt, Grading
from deskwork.tasks.task import Task


def scrubbed(
    attempt: Attempt,
    folder: AttemptFolder,
    task: Task | None,
    grade: Callable[[Task], Grading],
    skills: Path | None = None,
) -> Attempt:
    """Mask the folder of an attempt that has been graded, and return its record as it is to be stored.

    If the evidence held a secret, `grade` is tried on what is left. Where that gives other verdicts, the attempt keeps
    those that it earned, and is marked so that no regrade replaces them.
    """
    scrubber = Scrubber(folder.path, folder.evidence, task.hosts if task else ())
    changed = scrubber.evidence()
    record = attempt.model_dump(mode="json")
    if task:
        record["masked"] = changed and _was_decisive(folder, task, grade)
        if (prompt := scrubber.text(task.prompt)) != task.prompt:
            record["prompt"] = prompt
            # A later attempt may type the task's password and never send it.
            masking.known().add(each for each in folder.evidence.overheard.long if each in task.prompt)
        if skills:
            _mask_skill(Skills(skills).path(task.prompt), scrubber)
    scrubber.logs()
    return Attempt.model_validate(scrubber.value(record))


def _was_decisive(folder: AttemptFolder, task: Task, grade: Callable[[Task], Grading]) -> bool:
    """Whether the masked evidence gets other verdicts. If not, its grading takes the place of the first."""
    if not (earned := folder.last_verdicts()):
        return False
    try:
        again = grade(task)
    except (BadInput, HarnessError):
        return True
    if _verdicts(again) != _verdicts(earned) and "error" not in _verdicts(earned):
        return True
    folder.replace_grading(again)  # Its reasons quote the masked text, where the first may hold a cut piece.
    return False


def _verdicts(grading: Grading) -> list[str]:
    return [check.verdict for check in grading.scorecard.checks]


def _mask_skill(path: Path, scrubber: Scrubber) -> None:
    """Steps that hold a secret are dropped, since they could not be replayed without it."""
    with suppress(BadInput):  # There may be none, and the agent names a damaged one.
        skill = storage.read(path, Skill)
        steps = skill.model_dump(mode="json")["steps"]
        changes = {
            "prompt": scrubber.text(skill.prompt),
            "approach": scrubber.text(skill.approach),
            "steps": skill.steps if scrubber.value(steps) == steps else (),
        }
        if (masked := skill.model_copy(update=changes)) != skill:
            storage.write(path, masked)
