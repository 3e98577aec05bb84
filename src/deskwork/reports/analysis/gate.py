"""`compare --fail-on-regression`. The gate passes only if it could have failed, and did not."""

from collections.abc import Iterator, Sequence
from typing import Literal

from deskwork.reports.analysis.measures import Measure, Scored
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text.formats import counted
from deskwork.scoring import sensitivity
from deskwork.scoring.paired import Direction, Pair, Scope
from deskwork.scoring.record import Record


class Design(Record):
    """The smallest comparison that could show a loss: so many repeats of each task in each run, or so many tasks or
    families at which the first run scores."""

    least: int
    unit: Literal["repeats", "tasks", "families"]


class Gate(Record):
    passed: bool
    reasons: tuple[str, ...]
    """Why it does not pass."""
    needs: Design | None
    """None if this comparison is large enough."""


def decide(
    runs: tuple[Summary, Summary],
    attempts: tuple[Sequence[Scored], Sequence[Scored]],
    measure: Measure,
    pairs: Sequence[Pair],
    verdict: Direction,
    scope: Scope,
) -> Gate:
    """`attempts` are those that were compared, and `pairs` their values of the primary measure."""
    reasons = [f"{measure.label} is worse."] * (verdict == "worse")
    before_crashed, after_crashed = (all(each.attempt.status == "agent_error" for each in side) for side in attempts)
    if after_crashed:
        reasons.append("The after run's agent ended in an error at every attempt.")
    if before_crashed and verdict == "unclear":
        reasons.append("The before run's agent ended in an error at every attempt, so it is no baseline.")
    reasons += _incomplete(*runs)
    needs, fraction = None, measure.unit == "fraction"
    if verdict == "unclear" and not sensitivity.could_be_worse(pairs, scope, fraction=fraction):
        independent = not any(run.info.options.keep_skills for run in runs)
        needs, remedy = _design(pairs, scope, fraction, independent)
        ruin = f"an {measure.label} of 0" if fraction else f"any rise in {measure.label}"
        reasons.append(f"It could not have failed: even {ruin} in every attempt would be unclear. It needs {remedy}.")
    return Gate(passed=not reasons, reasons=tuple(reasons), needs=needs)


def _incomplete(before: Summary, after: Summary) -> Iterator[str]:
    for name, run in (("before", before), ("after", after)):
        if run.unscored or run.outstanding:
            counts = f"Attempts with no score: {len(run.unscored)}. Not made: {run.outstanding}."
            yield f"The {name} run is incomplete. {counts}"


def _design(pairs: Sequence[Pair], scope: Scope, fraction: bool, independent: bool) -> tuple[Design, str]:
    """What the comparison needs, as a record and in words."""
    if scope == "fixed" and independent:
        repeats = sensitivity.repeats_to_be_worse(pairs, fraction=fraction)
        words = f"at least {counted(repeats, 'repeat')} of each task in each run (--runs {repeats})"
        return Design(least=repeats, unit="repeats"), words
    scoring = sensitivity.with_something_to_lose(pairs, fraction=fraction)
    needs = Design(least=sensitivity.FEWEST_SAMPLES, unit="tasks" if scope == "fixed" else "families")
    found = len(scoring) if scope == "fixed" else len({pair.family for pair in scoring})
    where = " at which the before run scores" * (len(scoring) < len(pairs))
    return needs, f"at least {needs.least} {needs.unit}{where}, and has {found}: more repeats add no samples here"
