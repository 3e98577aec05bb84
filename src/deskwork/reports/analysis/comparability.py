"""What two runs have in common, so that like is compared with like, and a plain word on what they do not."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from deskwork.errors import BadInput
from deskwork.reports.analysis.check_rates import CheckKey, graded
from deskwork.reports.analysis.measures import Point, Scored
from deskwork.reports.analysis.summary import Summary
from deskwork.runs.identity.held import contradiction
from deskwork.runs.store.folder import Result
from deskwork.runs.store.records import Grading, TaskInfo
from deskwork.scoring.metrics import WORST, measure
from deskwork.scoring.scorecard import CheckpointResult, Scorecard

_NAMED = 3


@dataclass(frozen=True)
class Side:
    """One run's attempts at the shared tasks, scored on the shared checks."""

    scored: list[Scored]
    unscored: list[str]
    """The task of each attempt that has no score."""


@dataclass(frozen=True)
class Shared:
    tasks: list[TaskInfo]
    """Those with a score in both runs."""
    before: Side
    after: Side
    warnings: list[str]


def share(before: Summary, after: Summary) -> Shared:
    ours, theirs = ({task.id: task for task in run.info.tasks} for run in (before, after))
    warnings = [
        f"Left out, as only the {name} run has them: {some(only)}."
        for name, only in (("before", ours.keys() - theirs), ("after", theirs.keys() - ours))
        if only
    ]
    common = [name for name in ours if name in theirs]
    if not common:
        raise BadInput(f"{before.folder.path} and {after.folder.path} have no task in common")
    if changed := changed_tasks(before, after):
        warnings.append(f"Left out, as their prompts, files or sites differ between the runs: {some(changed)}.")
        common = [name for name in common if name not in changed]
        if not common:
            raise BadInput("every task that the runs share is another task in each: run both with one deskwork")
    checks, dropped = _shared_checks([before, after], common)
    sides = _side(before, checks), _side(after, checks)
    paired = set.intersection(*({each.task.id for each in side.scored} for side in sides))
    if not paired:
        raise BadInput("no task has a scored attempt in both runs: finish them with `run --resume`, or `regrade`")
    if unpaired := set(common) - paired:
        warnings.append(f"Left out, as one run has no scored attempt at them: {some(unpaired)}.")
    if dropped:
        warnings.append(f"Checks left out, as the runs did not grade them alike: {dropped}. Both are scored without.")
    warnings += differences([before, after], paired)
    return Shared([ours[name] for name in common if name in paired], *sides, warnings)


def changed_tasks(one: Summary, other: Summary) -> set[str]:
    """The tasks that have one id and one seed in both runs, and yet were not the same task.

    With two seeds every task differs by design, so the records cannot show a change.
    """
    if one.info.seed != other.info.seed:
        return set()
    theirs = {task.id: task for task in other.info.tasks}
    pairs = [(task, theirs[task.id]) for task in one.info.tasks if task.id in theirs]
    return {
        ours.id
        for ours, its in pairs
        if not ours.same_task(its) or (not (ours.world and its.world) and _held_apart(one, other, ours.id))
    }


def _held_apart(one: Summary, other: Summary, task: str) -> bool:
    """Whether the runs' first attempts at a task were given other pages or files. Format 1 has no more to go by."""
    first, second = (run.folder.attempt(task, 1).evidence for run in (one, other))
    try:
        return one is not other and bool(contradiction(first, second))
    except (BadInput, KeyError):  # Evidence that is damaged, or was not shared, tells nothing.
        return False


def differences(runs: Sequence[Summary], tasks: set[str]) -> Iterator[str]:
    """The conditions, other than the agent, that are not the same in all these runs, on these tasks."""
    infos = [[task for task in run.info.tasks if task.id in tasks] for run in runs]
    gradings = [list(_gradings(run, tasks)) for run in runs]

    def per_task(read: Callable[[TaskInfo], object]) -> set[str]:
        found = defaultdict(set)
        for task in (task for each in infos for task in each):
            found[task.id].add(read(task))
        return {name for name, values in found.items() if len(values) > 1}

    if len(seeds := _distinct([run.info.seed for run in runs])) > 1:
        yield f"The seeds differ ({', '.join(seeds)}), so a task's facts are not the same in each run."
    if names := per_task(lambda task: task.routes):
        apart = " Office work with the shell is ranked apart." * bool(per_task(lambda task: task.ranked_apart))
        yield f"The allowed routes differ, which may explain a change, on {some(names)}.{apart}"
    if names := per_task(lambda task: (task.max_steps, task.timeout_seconds)):
        yield f"The limits on steps or time differ, which may explain a change, on {some(names)}."
    if len(judges := _judges(runs, tasks)) > 1:
        yield f"The judges differ ({', '.join(judges)}): `regrade --judge` gives a run another."
    if len(graders := _distinct([grading.grader for each in gradings for _, grading in each])) > 1:
        yield f"The grader's versions differ ({', '.join(graders)}), which may explain a change: `regrade` each run."
    versions = defaultdict(set)
    for name, grading in (pair for each in gradings for pair in each):
        versions[name].add(grading.task_version)
    if names := {name for name, found in versions.items() if len(found) > 1}:
        yield f"The tasks' own versions differ, which may explain a change, on {some(names)}."
    for name in dict.fromkeys(name for run in runs for name in run.settings):
        values = (run.settings[name] for run in runs if name in run.settings)
        if len(shown := _distinct(["on" if each is True else each or "off" for each in values])) > 1:
            yield f"The runs differ in {name} ({', '.join(shown)}), so a change may be its effect."
    if len({repr(run.info.options.prices) for run in runs if run.info.options.prices}) > 1:
        yield "The runs were given different --price options, which may explain a change in cost."
    if len(webs := _distinct([run.info.options.web for run in runs])) > 1:
        yield f"The webs differ ({', '.join(webs)}), which may explain a change."
    elif webs == ["live"] and runs[1:]:
        yield "The runs used the live web, whose pages may have changed between them."
    if len({run.info.elsewhere for run in runs}) > 1:
        yield "Only some of the work was made elsewhere, with other applications and no limits that deskwork knows of."
    if len(own := _own_images([run for run in runs if not run.info.elsewhere])) > 1:
        yield f"The runs differ in --image ({', '.join(own)}), so a change may be its effect."
    if len({(run.info.image, run.info.options.runtime) for run in runs if not run.info.elsewhere}) > 1:
        yield "The box's image or runtime differs, which may explain a change, above all in time."
    if len({"with CDP" in run.labels for run in runs}) > 1:
        yield "Only some agents drove the browser over CDP, where scripts can be run and looking is no step."
    if len({run.info.unconfined for run in runs}) > 1:
        yield "Only one agent was unconfined, and so could have read the answers."


def some(names: set[str]) -> str:
    first = sorted(names)[:_NAMED]
    return ", ".join(first) + f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)


def _own_images(runs: Sequence[Summary]) -> list[str]:
    """Each image that the runs used, once. Its id tells two builds of one name apart."""
    names: dict[str, str] = {}
    for run in runs:
        if name := run.info.options.image:
            for each in run.scored:
                names.setdefault(each.attempt.image_id, f"{name} {each.attempt.image_id[:12]}")
        else:
            names[""] = "none"
    return list(names.values())


def _distinct(values: Sequence[object]) -> list[str]:
    return list(dict.fromkeys(map(str, values)))


def _gradings(run: Summary, tasks: set[str]) -> Iterator[tuple[str, Grading]]:
    for result in run.results:
        if result.grading and result.attempt.task in tasks and not _lost(result):
            yield result.attempt.task, result.grading


def _lost(result: Result) -> bool:
    """Whether none of its verdicts may be used."""
    return bool(result.damage) or result.attempt.status == "harness_error"


def _judges(runs: Sequence[Summary], tasks: set[str]) -> list[str]:
    """Of the attempts that had a question for one."""
    gradings = (grading for run in runs for _, grading in _gradings(run, tasks))
    asked = (grading for grading in gradings if any(check.mechanism == "model" for check in grading.scorecard.checks))
    return _distinct([grading.judge or "none" for grading in asked])


def _shared_checks(runs: Sequence[Summary], tasks: list[str]) -> tuple[dict[str, set[CheckKey]], int]:
    """For each task, the checks that every attempt had graded, and by one judge; and how many that leaves out."""
    one_judge = len(_judges(runs, set(tasks))) < 2
    kept: dict[str, set[CheckKey]] = {}
    seen: dict[str, set[CheckKey]] = defaultdict(set)
    for name, grading in (pair for run in runs for pair in _gradings(run, set(tasks))):
        checks = dict(graded(grading.scorecard))
        # A scorecard that was never filled in marks even the judge's checks as errors, so it shows nothing.
        seen[name] |= {key for key, check in checks.items() if check.verdict != "error"}
        alike = {key for key, check in checks.items() if one_judge or check.mechanism != "model"}
        kept[name] = kept.get(name, alike) & alike
    return {name: kept.get(name, set()) for name in tasks}, sum(len(seen[name] - kept[name]) for name in kept)


def _side(run: Summary, checks: dict[str, set[CheckKey]]) -> Side:
    side, tasks = Side([], []), {task.id: task for task in run.info.tasks}
    for result in run.results:
        attempt = result.attempt
        if attempt.task not in checks:
            continue
        if not result.grading or _lost(result):
            side.unscored.append(attempt.task)
            continue
        card = _only(result.grading.scorecard, checks[attempt.task])
        if metrics := measure(card):
            points = run.history(attempt).points
            if len(card.checks) < len(result.grading.scorecard.checks):
                points = [_scored_on(point, card) for point in points]
            side.scored.append(Scored(tasks[attempt.task], attempt, card, metrics, points))
        elif card.checks:
            side.unscored.append(attempt.task)
    return side


def _scored_on(point: Point, card: Scorecard) -> Point:
    """The point with metrics from this scorecard's checks alone."""
    then = card.model_dump()
    for checkpoint in then["checkpoints"]:
        for check in checkpoint["checks"]:
            check["verdict"] = "passed" if (checkpoint["name"], check["name"]) in point.passed else "failed"
    return replace(point, metrics=measure(Scorecard.model_validate(then)) or WORST)


def _only(card: Scorecard, keys: set[CheckKey]) -> Scorecard:
    if all((point.name, check.name) in keys for point in card.checkpoints for check in point.checks):
        return card
    return Scorecard(
        checkpoints=tuple(
            CheckpointResult(name=point.name, checks=tuple(c for c in point.checks if (point.name, c.name) in keys))
            for point in card.checkpoints
        )
    )
