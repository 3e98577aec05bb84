"""Two runs, paired by task, free of any presentation. `compare --json` prints a Comparison as it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal

from deskwork.errors import BadInput
from deskwork.reports.analysis import budgets
from deskwork.reports.analysis.check_rates import graded
from deskwork.reports.analysis.comparability import Shared, Side, share
from deskwork.reports.analysis.gate import Gate, decide
from deskwork.reports.analysis.levels import Levels, by_level
from deskwork.reports.analysis.measures import EFFORT, MEASURES, METRICS, Axis, Measure, Scored, default_primary
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.analysis.tool_use import NoToolUse
from deskwork.reports.text import notices
from deskwork.reports.text.budget_sections import budget_notes
from deskwork.scoring.paired import Change, Direction, Pair, Scope, compare_pairs, more_needed
from deskwork.scoring.permutation import Stratum
from deskwork.scoring.reach import compare_reach
from deskwork.scoring.record import Record

# The harness's own time, and a provider's outages, say nothing of an agent.
COMPARED = {name: measure for name, measure in MEASURES.items() if name not in ("harness_seconds", "wait_seconds")}
LABELLED = COMPARED | {name: Measure(label, "fraction", lambda _: None) for name, label in budgets.AREAS.items()}
LABELLED["reach"] = Measure("reach", "levels", lambda _: None)
"""The label and unit of all that may be compared. How an area is read depends on the runs."""
_ONE_SAMPLE = "Attempts that share skills are not independent, so each task's repeats count as one sample."


class Contender(Record):
    folder: str
    agent: str
    switches: str
    """The options that set its harness apart, as they were typed."""
    labels: tuple[str, ...]
    attempts: int
    """The scored ones, at the tasks that are compared."""
    unscored: int
    outstanding: int
    abandoned: int
    agent_errors: int
    """In the whole run, as are the two counts above."""
    agent_error: str
    """The commonest of their causes."""
    no_tool_use: NoToolUse | None
    curves: dict[Axis, budgets.Curve]
    """With --progress: score against budget, at the tasks that are compared."""
    levels: Levels | None
    """Results by level, at those tasks."""


class Tally(Record):
    passed: int
    of: int

    @property
    def rate(self) -> float:
        return self.passed / self.of


class Flip(Record):
    """A task, or one of its checks, that passed in a different share of the attempts."""

    task: str
    checkpoint: str | None = None
    check: str | None = None
    before: Tally
    after: Tally
    reason: str = ""
    """Why the check failed, in the run where it failed more."""

    @property
    def change(self) -> float:
        return self.after.rate - self.before.rate


class Needed(Record):
    """What would show the change 4 times in 5, if the true change is the one seen."""

    more: int
    unit: Literal["repeats", "families"]


class Extremes(Record):
    """The change in the primary measure if every unscored attempt had gone against, or for, the second run."""

    worst: float
    best: float


class Comparison(Record):
    verdict: Direction
    """The primary measure's. The other measures' verdicts only describe."""
    primary: str
    scope: Scope
    before: Contender
    after: Contender
    tasks: tuple[str, ...]
    families: int
    measures: dict[str, Change]
    """By the keys of COMPARED, of the areas with --progress, and `reach` with projects at several levels."""
    solved_tasks: tuple[str, ...]
    """Those that both runs solved at least once."""
    solved_measures: dict[str, Change]
    """The effort of the successful attempts at them, since giving up is quick."""
    flipped_tasks: tuple[Flip, ...]
    flipped_checks: tuple[Flip, ...]
    """Both from the largest loss to the largest gain."""
    needed: Needed | None
    """None unless the verdict is unclear and some change was seen, and more repeats would be more samples."""
    unscored: Extremes | None
    warnings: tuple[str, ...]
    gate: Gate | None
    """None without --fail-on-regression."""


def compare(
    before: Summary, after: Summary, primary: str | None = None, scope: Scope = "fixed", *, gated: bool = False
) -> Comparison:
    if primary is not None and primary not in LABELLED:
        raise BadInput(f"--primary takes one of {', '.join(LABELLED)}, not {primary!r}")
    if scope == "fixed" and before.info.seed != after.info.seed:
        raise BadInput(
            f"the runs have different seeds ({before.info.seed} and {after.info.seed}), so their tasks' facts differ: "
            "run both with one --seed, or ask about --similar-tasks"
        )
    shared = share(before, after)
    primary, names = primary or default_primary(shared.tasks), {task.id for task in shared.tasks}
    old, new = ([each for each in side.scored if each.task.id in names] for side in (shared.before, shared.after))
    independent = not (before.info.options.keep_skills or after.info.options.keep_skills)

    def change(measure: Measure, old: Sequence[Scored], new: Sequence[Scored]) -> Change:
        return compare_pairs(
            [*_pairs(measure, old, new, independent).values()], scope, fraction=measure.unit == "fraction"
        )

    compared = COMPARED | budgets.areas([*old, *new])
    measures = {name: change(measure, old, new) for name, measure in compared.items()}
    levels = {each.task.id: level for each in old if (level := each.task.level)}
    successes = _pairs(METRICS["sr"], old, new, independent)
    if (reach := compare_reach([(levels[id], pair) for id, pair in successes.items() if id in levels], scope)).tasks:
        measures["reach"], compared["reach"] = reach, METRICS["sr"]  # The gate asks whether success could have fallen.
    elif primary == "reach":
        raise BadInput("--primary reach needs projects at two levels or more in both runs, as with --level 1-4")
    if primary not in measures or not measures[primary].tasks:
        raise BadInput(f"--primary {primary} cannot decide: no task has a known value of it in both runs")
    old_wins, new_wins = ([each for each in side if each.metrics.sr] for side in (old, new))
    solved = {each.task.id for each in old_wins} & {each.task.id for each in new_wins}
    verdict = measures[primary].verdict
    more_would_help = verdict == "unclear" and primary != "reach" and (independent or scope == "similar")
    pairs = [*_pairs(compared[primary], old, new, independent).values()]
    more = more_needed(pairs, scope) if more_would_help else None
    flips = _flips(old, new)
    return Comparison(
        verdict=verdict,
        primary=primary,
        scope=scope,
        before=_contender(before, shared.before, old, independent),
        after=_contender(after, shared.after, new, independent),
        tasks=tuple(task.id for task in shared.tasks),
        families=len({task.family for task in shared.tasks}),
        measures=measures,
        solved_tasks=tuple(task.id for task in shared.tasks if task.id in solved),
        solved_measures={n: change(m, old_wins, new_wins) for n, m in COMPARED.items() if n in EFFORT},
        flipped_tasks=tuple(flip for flip in flips if flip.check is None),
        flipped_checks=tuple(flip for flip in flips if flip.check is not None),
        needed=Needed(more=more, unit="repeats" if scope == "fixed" else "families") if more else None,
        unscored=_extremes(shared, primary),
        warnings=(
            *shared.warnings,
            *[_ONE_SAMPLE] * (not independent),
            *notices.doubts(before),
            *notices.doubts(after),
            *(f"{run.folder.path}: {note}" for run in (before, after) for note in budget_notes(run)),
        ),
        gate=decide(
            (before, after),
            (old, new),
            replace(compared[primary], label=LABELLED[primary].label),
            pairs,
            verdict,
            scope,
        )
        if gated
        else None,
    )


def _pairs(measure: Measure, before: Sequence[Scored], after: Sequence[Scored], independent: bool) -> dict[str, Pair]:
    old, new = measure.samples(before, independent), measure.samples(after, independent)
    families = {each.task.id: each.task.family for each in before}
    return {task: Pair(families[task], Stratum(old[task], new[task])) for task in old if task in new}


def _contender(run: Summary, side: Side, attempts: Sequence[Scored], independent: bool) -> Contender:
    causes = Counter(attempt.cause for attempt in run.agent_errors)
    return Contender(
        folder=str(run.folder.path),
        agent=run.info.agent_name,
        switches=run.switches,
        labels=tuple(run.labels),
        attempts=len(attempts),
        unscored=len(side.unscored),
        outstanding=run.outstanding,
        abandoned=run.abandoned,
        agent_errors=causes.total(),
        agent_error=causes.most_common(1)[0][0] if causes else "",
        no_tool_use=run.no_tool_use,
        curves=budgets.curves(attempts, independent),
        levels=by_level(attempts, independent),
    )


def _extremes(shared: Shared, primary: str) -> Extremes | None:
    """Over every shared task that both runs attempted, also those that lack a score."""
    if primary not in METRICS or not (shared.before.unscored or shared.after.unscored):
        return None

    def means(side: Side, assumed: float) -> dict[str, float]:
        values = METRICS[primary].by_task(side.scored)
        for task in side.unscored:
            values.setdefault(task, []).append(assumed)
        return {task: fmean(repeats) for task, repeats in values.items()}

    def change(for_after: float) -> float:
        old, new = means(shared.before, 1 - for_after), means(shared.after, for_after)
        return fmean(new[task] - old[task] for task in old if task in new)

    return Extremes(worst=change(0), best=change(1))


_Subject = tuple[str, str | None, str | None]


def _flips(before: Sequence[Scored], after: Sequence[Scored]) -> list[Flip]:
    old, new, flips = _failures(before), _failures(after), []
    for subject in old:
        was, now = (Tally(passed=side[subject].count(None), of=len(side[subject])) for side in (old, new))
        if was.rate != now.rate:
            reason = next(each for each in (new if now.rate < was.rate else old)[subject] if each is not None)
            task, point, check = subject
            flips.append(Flip(task=task, checkpoint=point, check=check, before=was, after=now, reason=reason))
    return sorted(flips, key=lambda flip: flip.change)


def _failures(attempts: Sequence[Scored]) -> dict[_Subject, list[str | None]]:
    """For each task and each check, an entry for every attempt: None for a pass, or else the reason."""
    found: dict[_Subject, list[str | None]] = defaultdict(list)
    for each in attempts:
        found[each.task.id, None, None].append(None if each.metrics.sr else "")
        for (point, name), check in graded(each.card):
            found[each.task.id, point, name].append(None if check.verdict == "passed" else check.reason)
    return found
