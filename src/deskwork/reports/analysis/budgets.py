"""Score against budget: what a run would have scored, had each attempt been stopped at so many steps, seconds or
dollars."""

from collections.abc import Sequence
from math import floor, log10
from operator import attrgetter

from deskwork.reports.analysis.measures import AXES, Axis, Measure, Scored
from deskwork.reports.analysis.run_figures import Estimate
from deskwork.scoring.intervals import over_repeats
from deskwork.scoring.metrics import WORST, Metrics
from deskwork.scoring.record import Record

STEP_BUDGETS = (30, 60, 120, 250)
UNTOLD = "The agent was not told of these budgets: each figure is its work as it stood when the budget ran out."
_DRAWN = ("sr", "sf")
_MOST_POINTS = 60


class AtBudget(Record):
    budget: float
    sr: Estimate
    sf: Estimate


class Curve(Record):
    attempts: int
    """Those whose spending is known. The others are left out."""
    points: tuple[AtBudget, ...]
    """From 0 to the most that an attempt spent. Each holds until the next."""
    table: tuple[AtBudget, ...]
    """At a few round budgets."""


def curves(scored: Sequence[Scored], independent: bool) -> dict[Axis, Curve]:
    """A curve for each axis on which some attempt's spending is known."""
    found = {}
    for axis in AXES:
        if known := _known(scored, axis):
            spent = sorted({0, *(point.spent(axis) or 0 for each in known for point in each.progress)})
            if len(spent) > _MOST_POINTS:
                between = (spent[-1] * number / _MOST_POINTS for number in range(_MOST_POINTS))
                spent = sorted({*(round(each, 0 if axis == "steps" else 6) for each in between), spent[-1]})
            listed = STEP_BUDGETS if axis == "steps" else round_budgets(spent[-1])[1:]
            found[axis] = Curve(
                attempts=len(known),
                points=tuple(_at(known, axis, budget, independent) for budget in spent),
                table=tuple(_at(known, axis, budget, independent) for budget in listed),
            )
    return found


def round_budgets(most: float) -> list[float]:
    """From 0, in at most five even and round steps, to the first that is no less than `most`."""
    power = 10 ** floor(log10(most / 5)) if most > 0 else 1
    size = next(size for size in (power, 2 * power, 5 * power, 10 * power) if 5 * size >= most)
    budgets: list[float] = [round(number * size, 12) for number in range(6)]
    return budgets[: next((at for at, budget in enumerate(budgets) if at and budget >= most), 5) + 1]


def areas(attempts: Sequence[Scored]) -> dict[str, Measure]:
    """The areas under the curves as measures, by name, over the same budgets for all these attempts.

    The budgets go to twice the most that one spent. So the final work has at least half of the weight, and stopping
    early with less does not pass for better.
    """
    found: dict[str, Measure] = {}
    for axis in AXES:
        if most := max((each.progress[-1].spent(axis) or 0 for each in _known(attempts, axis)), default=0):
            found |= {f"area_{metric}_{axis}": _area(metric, axis, 2 * most) for metric in _DRAWN}
    return found


AREAS = {f"area_{metric}_{axis}": f"{metric.upper()} area by {axis}" for axis in AXES for metric in _DRAWN}
"""The name and label of each."""


def _area(metric: str, axis: Axis, horizon: float) -> Measure:
    def read(attempt: Scored) -> float | None:
        if not _known([attempt], axis):
            return None
        starts = [point.spent(axis) or 0 for point in attempt.progress]
        spans = zip(attempt.progress, starts, [*starts[1:], horizon], strict=True)
        return float(sum(getattr(point.metrics, metric) * (end - start) for point, start, end in spans)) / horizon

    return Measure(AREAS[f"area_{metric}_{axis}"], "fraction", read)


def _known(scored: Sequence[Scored], axis: Axis) -> list[Scored]:
    return [each for each in scored if each.progress and each.progress[-1].spent(axis) is not None]


def _within(attempt: Scored, axis: Axis, budget: float) -> Metrics:
    """The last point that the budget paid for. With none, nothing is known to have been earned."""
    paid = (point.metrics for point in reversed(attempt.progress) if (point.spent(axis) or 0) <= budget)
    return next(paid, WORST)


def _at(scored: Sequence[Scored], axis: Axis, budget: float, independent: bool) -> AtBudget:
    def estimate(metric: str) -> Estimate:
        measure = Measure(metric, "fraction", lambda each: attrgetter(metric)(_within(each, axis, budget)))
        mean = over_repeats(list(measure.samples(scored, independent).values()))
        return Estimate(value=mean.value, interval=mean.bounded_interval())

    return AtBudget(budget=budget, sr=estimate("sr"), sf=estimate("sf"))
