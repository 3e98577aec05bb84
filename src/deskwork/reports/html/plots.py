"""The geometry of the report's plots. Places are percentages of a plot's width and height, from its top left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from deskwork.reports.analysis.budgets import Curve, round_budgets
from deskwork.reports.analysis.leaderboard import Contest
from deskwork.reports.analysis.levels import Levels
from deskwork.reports.analysis.measures import AXES, METRICS, Axis
from deskwork.reports.analysis.run_figures import Estimate
from deskwork.reports.text.budget_sections import budget_words

_ROOM = 1.04
"""Past the last point, so that the final score can be seen."""
_SPENT: dict[str, tuple[Axis, str]] = {"cost_usd": ("dollars", "cost"), "seconds": ("seconds", "time")}


@dataclass(frozen=True)
class Line:
    series: int
    path: str
    band: str
    """Both are the `points` of an SVG shape."""


@dataclass(frozen=True)
class Dot:
    series: int
    x: float
    y: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Plot:
    title: str
    ticks: Sequence[tuple[float, str]]
    lines: Sequence[Line] = ()
    dots: Sequence[Dot] = ()
    numbered: bool = True
    """Whether each dot shows the number of its series."""


def budget_plots(runs: Sequence[Mapping[Axis, Curve]]) -> list[Plot]:
    """SR and SF against each budget that some run knows, with a line and its interval for each run."""
    plots = []
    for axis in AXES:
        if known := {at: curves[axis] for at, curves in enumerate(runs) if axis in curves}:
            end, ticks = _scale(max(curve.points[-1].budget for curve in known.values()), axis)
            for metric in ("sr", "sf"):
                lines = [_line(at, curve, metric, end) for at, curve in known.items()]
                plots.append(Plot(f"{metric.upper()} against {axis}", ticks, lines))
    return plots


def cost_plots(contest: Contest) -> list[Plot]:
    """Success, and the ranking's metric if that is another, against an attempt's mean cost and time."""
    plots = []
    for metric in dict.fromkeys(("sr", contest.primary)):
        for name, (axis, label) in _SPENT.items():
            spent = {at: each.effort[name].mean for at, each in enumerate(contest.standings)}
            if known := {at: mean for at, mean in spent.items() if mean is not None}:
                end, ticks = _scale(max(known.values()), axis)
                dots = [_dot(at, x / end, contest.standings[at].overall.metrics[metric]) for at, x in known.items()]
                plots.append(Plot(f"{METRICS[metric].label} against an attempt's {label}", ticks, dots=dots))
    return plots


def level_plot(runs: Sequence[Levels]) -> Plot:
    """Each run's success at each level, with its interval and the fitted curve."""
    levels = [row.level for run in runs for row in run.table]
    first, width = min(levels) - 0.5, max(levels) - min(levels) + 1
    lines, dots = list[Line](), list[Dot]()
    for series, run in enumerate(runs):
        aside = 0.16 * (series - (len(runs) - 1) / 2)  # So that two runs' dots do not hide each other.
        dots += (_dot(series, (row.level + aside - first) / width, row.metrics["sr"]) for row in run.table)
        fitted = (
            (f"{100 * (at - first) / width:.2f},{_height(rate)}" for at, rate in run.reach.curve) if run.reach else ()
        )
        lines.append(Line(series, " ".join(fitted), ""))
    ticks = [(100 * (level - first) / width, str(level)) for level in sorted(set(levels))]
    return Plot("SR against level", ticks, lines, dots, numbered=len(runs) > 1)


def _scale(most: float, axis: Axis) -> tuple[float, list[tuple[float, str]]]:
    """Where an axis ends, and its ticks."""
    budgets = round_budgets(max(most * _ROOM, 5) if axis == "steps" else most * _ROOM)
    words = (budget_words(budget, axis).removesuffix(" steps") for budget in budgets)
    return budgets[-1], [(100 * budget / budgets[-1], word) for budget, word in zip(budgets, words, strict=True)]


def _line(series: int, curve: Curve, metric: str, end: float) -> Line:
    edges = list(pairwise([*(100 * at.budget / end for at in curve.points), 100]))
    figures: list[Estimate] = [getattr(at, metric) for at in curve.points]

    def stairs(values: Sequence[float]) -> list[str]:
        return [f"{x:.2f},{_height(value):.2f}" for ends, value in zip(edges, values, strict=True) for x in ends]

    low, high = (stairs([figure.interval[side] for figure in figures]) for side in (0, 1))
    return Line(series, " ".join(stairs([figure.value for figure in figures])), " ".join([*high, *reversed(low)]))


def _dot(series: int, along: float, figure: Estimate) -> Dot:
    return Dot(series, round(100 * along, 2), *map(_height, (figure.value, *reversed(figure.interval))))


def _height(fraction: float) -> float:
    return round(100 * (1 - fraction), 2)
