"""From stored evidence to a scorecard. It never reaches the attempt's box, so any attempt can be graded again."""

import inspect
import logging
import threading
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from deskwork import checks, heap
from deskwork.box.engine import Engine
from deskwork.checks.pictures.match import forget_pixels
from deskwork.checks.pictures.sources import forget_drawn
from deskwork.errors import HarnessError
from deskwork.llm.local import weights
from deskwork.llm.local.judge import LocalJudge
from deskwork.runs.grading.guards import grade_guarded
from deskwork.runs.plan.planning import source_digest
from deskwork.runs.store.evidence import Collected, EvidenceFolder
from deskwork.runs.store.records import Grading
from deskwork.scoring.scorecard import Judge, Scorecard, grade, ungraded
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Task
from deskwork.version import __version__
from deskwork.world.log import uploads

if TYPE_CHECKING:
    from deskwork.reader import Reader

_log = logging.getLogger(__name__)


class Grader:
    """Holds what grading is slow to start: the reader's box and the judge. Threads may share it."""

    def __init__(self, engine: Engine, judge: str | None = None) -> None:
        self._engine, self._judge_name = engine, judge
        self._judge: Judge | None = None
        self._reader: Reader | None = None
        self._starting = threading.Lock()

    @property
    def reader(self) -> "Reader":
        from deskwork.reader import Reader

        with self._starting:
            self._reader = self._reader or Reader(self._engine)
            return self._reader

    def check_judge(self, tasks: Iterable[Task] = ()) -> None:
        """Raise now if the judge cannot be asked, or if these tasks need the local judge and it cannot be had.

        Without this, each is opened only for a missing reply.
        """
        if any(task.facts for task in tasks):
            weights.fetch()
        if self._judge_name:
            from deskwork.llm.judge import make_judge

            self._judge = make_judge(self._judge_name)

    def evidence(self, folder: EvidenceFolder, task: Task | None = None) -> Evidence:
        """The evidence, with its office files read. While LibreOffice is at work, the `task`'s checks are prepared."""
        evidence, collected = folder.load(), folder.collected()
        if not (collected.deliverable or evidence.log):
            return evidence
        from deskwork.runs.grading.meanwhile import while_reading
        from deskwork.runs.grading.readings import attached, reading

        if any(file.is_office_file for file in uploads(evidence.log)):
            evidence = replace(evidence, attached=attached(evidence.log, folder, self.reader))
        if not collected.deliverable:
            return evidence
        original = collected.original and reading(collected.original, folder, self.reader)
        if original and original.problem:
            raise HarnessError(f"the task's starting file is unreadable: {original.problem}")
        evidence = replace(evidence, original=original.artifact if original else None)
        with while_reading(task, evidence) if task else nullcontext():
            found = reading(collected.deliverable, folder, self.reader)
        judge = LocalJudge(folder.path / "judge.json")
        return replace(evidence, artifact=found.artifact, unreadable=found.problem, meaning=judge)

    @property
    def version(self) -> str:
        """A digest of the check library's source."""
        return source_digest(Path(checks.__file__).parent, Path(inspect.getfile(grade)))

    def judge(self, folder: EvidenceFolder) -> Judge | None:
        """The run's judge, if it has one, keeping its replies with this evidence."""
        if not self._judge_name:
            return None
        from deskwork.llm.judge import stored

        return stored(self._judge, self._judge_name, folder.path / "judge.json")

    def grade(self, task: Task, task_version: str, folder: EvidenceFolder) -> Grading:
        _log.debug("grading %s from %s", task.id, folder.path)
        judge = self.judge(folder)
        try:
            evidence = self.evidence(folder, task)
            with _while_checking(task, evidence):
                scorecard = grade_guarded(task, evidence, judge)
        except HarnessError as error:  # The evidence is safe, so `regrade` can mend this.
            scorecard = ungraded(task.rubric, f"the reader broke: {error}")
        if task.deliverable:
            forget_drawn()
            forget_pixels()
            heap.trim()
        return self._grading(task_version, _pointing_elsewhere(scorecard, folder.collected()))

    def refusal(self, task: Task, task_version: str, damage: str) -> Grading:
        """A grading without a score, for evidence that is damaged."""
        return self._grading(task_version, ungraded(task.rubric, damage), damage)

    def _grading(self, task_version: str, scorecard: Scorecard, damage: str = "") -> Grading:
        return Grading(
            deskwork=__version__,
            grader=self.version,
            task_version=task_version,
            judge=self._judge_name,
            scorecard=scorecard,
            damage=damage,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Remove the reader's box, if it was started."""
        if self._reader:
            self._reader.close()


def _while_checking(task: Task, evidence: Evidence) -> AbstractContextManager[None]:
    if not evidence.artifact:
        return nullcontext()
    from deskwork.runs.grading.meanwhile import while_checking

    return while_checking(task, evidence)


def _pointing_elsewhere(scorecard: Scorecard, collected: Collected) -> Scorecard:
    """If the agent saved its work under another name or folder, the reason of each check that it fails says so."""
    if not (collected.saved_elsewhere and collected.deliverable):
        return scorecard
    note = f"work was saved as {', '.join(collected.saved_elsewhere)}, but only {collected.deliverable.name} is graded"
    card = scorecard.model_dump()
    for point in card["checkpoints"]:
        for check in point["checks"]:
            if check["verdict"] in ("failed", "blocked"):
                check["reason"] = f"{check['reason']} ({note})".strip()
    return Scorecard.model_validate(card)
