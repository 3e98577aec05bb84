"""Grade a run's stored evidence again."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.runs.grading.grader import Grader
from deskwork.runs.identity import held, world
from deskwork.runs.plan.planning import describe, held_change, source_digest
from deskwork.runs.store import integrity
from deskwork.runs.store.folder import AttemptFolder, Result, RunFolder
from deskwork.runs.store.records import Grading, RunInfo, TaskInfo
from deskwork.suites.selection import Entry, reselect
from deskwork.tasks.task import Task


def regrade(
    folder: RunFolder, engine: Engine, judge: str | None, note: Callable[[str], None] = lambda line: None
) -> None:
    """Add a scorecard to every attempt that has evidence. Without `judge`, the run keeps the one that it has.

    Raises BadInput, before any scorecard is added, if a task is no longer the one that the run put to its agent.
    """
    info = folder.info()
    with folder.locked(), Grader(engine, judge or info.options.judge) as grader:
        if judge and judge != info.options.judge:
            grader.check_judge()
        entries = [unchanged_entry(task, folder, info, grader) for task in info.tasks]
        if judge and judge != info.options.judge:
            folder.save(info.model_copy(update={"options": info.options.model_copy(update={"judge": judge})}))
        for entry in entries:
            task, version = entry.make(info.seed), source_digest(entry.source)
            for attempt, result in _finished(folder, info, task.id):
                if result.attempt.masked:
                    note(
                        f"{attempt.path} keeps its scorecard: a secret that was masked in its evidence decided a check"
                    )
                else:
                    attempt.add_grading(_grading(grader, task, version, attempt, result))


def _finished(folder: RunFolder, info: RunInfo, task: str) -> Iterator[tuple[AttemptFolder, Result]]:
    for attempt in (folder.attempt(task, repeat) for repeat in range(1, info.options.runs + 1)):
        if (result := attempt.result()) and result.attempt.status != "harness_error":
            yield attempt, result


def _grading(grader: Grader, task: Task, version: str, attempt: AttemptFolder, result: Result) -> Grading:
    """Today's grading, or one without verdicts that names the damage."""
    evidence, sealed = attempt.evidence, result.attempt.evidence
    try:
        integrity.verify(evidence, sealed)
        grading = grader.grade(task, version, evidence)
        if sealed is None and (lost := integrity.lost_visits(evidence)):
            earlier = attempt.last_verdicts()
            if not (earlier and integrity.has_visits(evidence)) or _overturned(earlier, grading):
                raise BadInput(lost)
    except BadInput as damage:
        return grader.refusal(task, version, str(damage))
    return grading


def _overturned(earlier: Grading, later: Grading) -> bool:
    """Whether a check that passed no longer does."""

    def passed(grading: Grading) -> dict[tuple[str, str], bool]:
        checks = [(point.name, check) for point in grading.scorecard.checkpoints for check in point.checks]
        decided = [(point, check) for point, check in checks if check.verdict not in ("error", "skipped")]
        return {(point, check.name): check.verdict == "passed" for point, check in decided}

    before, now = passed(earlier), passed(later)
    return sum(now.values()) < sum(before.values()) or any(before[key] and not now.get(key, True) for key in before)


def unchanged_entry(stored: TaskInfo, folder: RunFolder, info: RunInfo, grader: Grader) -> Entry:
    """The task as it is now. Its rubric may have been mended, but its world must be the one that the agent met."""
    entry = reselect(stored.id, stored.path)
    if not entry:
        raise BadInput(f"the task {stored.id} is no longer in {stored.path}, so it cannot grade this run")
    now = describe(entry, task := entry.make(info.seed), info.options)
    change = world.changes(stored, now) or held_change(task, stored, folder, info)
    if not (change or stored.world) and stored.version == now.version:
        change = _unheld_change(entry, task, now.version, folder, info, grader)
    if change:
        raise BadInput(
            f"the task {stored.id} no longer asks what it asked in this run, so it cannot grade it: {change}"
        )
    return entry


def _unheld_change(entry: Entry, task: Task, version: str, folder: RunFolder, info: RunInfo, grader: Grader) -> str:
    """Format 1 holds neither input files nor the set-up, and no page of work that came without a history.

    Where facts may lie there, and the task's own source is as it was, a check that stops passing is taken to show
    that they have changed.
    """
    for attempt, result in _finished(folder, info, task.id):
        with suppress(BadInput):  # The damage is named when the attempt is graded.
            unheld = (entry.own and (task.files or task.setup)) or (
                task.sites and not held.holds_pages(task, attempt.evidence)
            )
            earlier = attempt.last_verdicts()
            if unheld and earlier and earlier.task_version == version:
                later = _grading(grader, task, version, attempt, result)
                if later.scorecard.having("failed") and _overturned(earlier, later):
                    return "checks that passed now fail, and a run of format 1 holds too little to rule out other facts"
    return ""
