"""Grade an attempt's work as it stood on the way, and keep the scorecards in its `progress.json`."""

from collections import ChainMap
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Self, cast

from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.reader import Reading, Unreadable
from deskwork.runs.grading.grader import Grader
from deskwork.runs.grading.guards import grade_guarded
from deskwork.runs.grading.moments import STEPS, Moment, moments
from deskwork.runs.grading.regrading import unchanged_entry
from deskwork.runs.plan.planning import source_digest
from deskwork.runs.store import integrity, storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.folder import AttemptFolder, RunFolder
from deskwork.runs.store.records import Grading, RunInfo
from deskwork.runs.store.snapshots import Snapshots
from deskwork.scoring.record import Record
from deskwork.scoring.scorecard import Scorecard
from deskwork.tasks.evidence import Evidence, Probes
from deskwork.tasks.task import Probe, Task

_LEAST_GRADINGS = 20
_SPARE_GRADINGS = 4
_ONLY_AT_THE_END = "it looks only when the attempt has ended"


class StoredProgress(Record):
    """`progress.json`. It holds for as long as the attempt's last scorecard has these versions."""

    grader: str
    task_version: str
    judge: str | None
    scorecards: dict[str, Scorecard]
    """By `Moment.state`."""


class ProgressGrader:
    """Grades the moments of a run's attempts. The engine and the tasks are needed only for one that is not kept."""

    def __init__(self, folder: RunFolder, info: RunInfo, note: Callable[[str], None]) -> None:
        self._folder, self._info, self._note = folder, info, note
        self._closing = ExitStack()
        self._task: tuple[Task, str] | None = None
        self._reading: tuple[str, Reading] | None = None

    def grade(self, attempt: AttemptFolder, final: Grading) -> list[tuple[Moment, Scorecard]]:
        """The graded moments in order, without the final work.

        Raises BadInput if the evidence is damaged, or if today's task or rubric is not the one that gave `final`.
        """
        path, versions = attempt.path / "progress.json", final.model_dump(include={"grader", "task_version", "judge"})
        cards: dict[str, Scorecard] = {}
        with suppress(BadInput):  # It is made again if it is missing or damaged.
            if (kept := storage.read(path, StoredProgress)).model_dump(exclude={"scorecards"}) == versions:
                cards = dict(kept.scorecards)
        ready: tuple[Task, Evidence] | None = None

        def scorecard(moment: Moment) -> Scorecard:
            nonlocal ready
            if moment.state not in cards:
                task, last = ready = ready or self._prepare(attempt, final)
                evidence = self._evidence_at(moment, task, last, attempt.evidence)
                card = grade_guarded(task, evidence, self._grader.judge(attempt.evidence))
                if errors := card.having("error"):
                    raise BadInput(f"at step {moment.step}, {errors[0].reason}")
                cards[moment.state] = card
                storage.write(path, StoredProgress(**versions, scorecards=cards))
            return cards[moment.state]

        return chosen(moments(attempt.evidence), scorecard)

    @cached_property
    def _grader(self) -> Grader:
        self._note(f"Grading the snapshots of {self._folder.path}, which is done once.")
        return self._closing.enter_context(Grader(Engine.find(), self._info.options.judge))

    def _prepare(self, attempt: AttemptFolder, final: Grading) -> tuple[Task, Evidence]:
        """The attempt's task and its final evidence."""
        if any(Snapshots(attempt.evidence)):
            self._grader.reader.warm_up()
        result = attempt.result()
        integrity.verify(attempt.evidence, result.attempt.evidence if result else None)
        if not (self._task and self._task[0].id == attempt.task):
            stored = next(task for task in self._info.tasks if task.id == attempt.task)
            entry = unchanged_entry(stored, self._folder, self._info, self._grader)
            self._task = entry.make(self._info.seed), source_digest(entry.source)
        task, version = self._task
        if (final.grader, final.task_version) != (self._grader.version, version):
            today = self._grader.grade(task, version, attempt.evidence)
            if _verdicts(today.scorecard) != _verdicts(final.scorecard):
                raise BadInput("today's rubric gives its final work other verdicts: `regrade` the run first")
        return task, self._grader.evidence(attempt.evidence)

    def _evidence_at(self, moment: Moment, task: Task, last: Evidence, folder: EvidenceFolder) -> Evidence:
        """Nothing from after the moment is in it: neither the answer, nor later visits, nor the final probes."""
        late = [name for name, probe in task.probes.items() if not (isinstance(probe, Probe) and probe.at_start)]
        early = replace(
            last,
            answer="",
            probes=Probes(last.probes, dict.fromkeys(late, _ONLY_AT_THE_END)),
            visits=(last.visits or ())[: moment.visits],
            log=[each for each in last.log if each.step <= moment.step],
            artifact=last.original,
            unreadable="",
        )
        if not (snapshot := moment.snapshot):
            return early
        try:
            if not (self._reading and self._reading[0] == moment.file):
                self._reading = (
                    moment.file,
                    self._grader.reader.read(Snapshots(folder).content(snapshot), snapshot.name),
                )
        except Unreadable as unreadable:
            return replace(early, artifact=None, unreadable=str(unreadable))
        read = self._reading[1]
        blobs = ChainMap(dict(read.blobs), cast(MutableMapping[str, bytes], last.blobs))  # Nothing writes to it.
        return replace(early, artifact=read.artifact, blobs=blobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()


def chosen(every: Sequence[Moment], scorecard: Callable[[Moment], Scorecard]) -> list[tuple[Moment, Scorecard]]:
    """Grade all of a few moments. Of many, grade the last of every ten steps, and then halve the gaps that matter most.

    A slow agent leaves a snapshot at each step, and reading them all would take minutes for each attempt.
    """
    last_of_ten = {-(-moment.step // STEPS): at for at, moment in enumerate(every)}
    cards = {at: scorecard(every[at]) for at in sorted({0, *last_of_ten.values()})} if every else {}
    most = max(_LEAST_GRADINGS, len(cards) + _SPARE_GRADINGS)

    def interest(gap: tuple[int, int]) -> tuple[bool, bool, int]:
        """Whether a check broke in it, whether any changed, and its width."""
        before, after = ({at for at, c in enumerate(cards[end].checks) if c.verdict == "passed"} for end in gap)
        return bool(before - after), before != after, gap[1] - gap[0]

    while len(cards) < min(most, len(every)):
        gaps = [(first, last) for first, last in pairwise(sorted(cards)) if last - first > 1]
        middle = sum(max(gaps, key=interest)) // 2
        cards[middle] = scorecard(every[middle])
    return [(every[at], cards[at]) for at in sorted(cards)]


def _verdicts(card: Scorecard) -> list[tuple[str, str]]:
    return [(check.name, check.verdict) for check in card.checks]
