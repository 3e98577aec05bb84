"""Compare the points that a chart plots with those that are expected."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from deskwork.artifacts import Chart, Series
from deskwork.checks.base import quote
from deskwork.checks.values import AnyOf, Date, Duration, Entry, Number, Quantity, Time, Value
from deskwork.checks.values.amounts import short_figure


def drawn_series(found: Chart) -> list[Series]:
    """The series that show. A pie shows only its first, and points with neither marker nor line show nothing."""
    every = [each for each in found.series if points_of(each)][: 1 if found.type == "pie" else None]
    return [each for each in every if (each.type or found.type) not in ("line", "scatter") or each.marker or each.dash]


def points_of(each: Series) -> list[tuple[str | float | None, float]]:
    xs: list[str | float | None] = [*(each.x_values or each.categories), *[None] * len(each.values)]
    return [(x, y) for x, y in zip(xs, each.values, strict=False) if y is not None]


def out_of_sight(each: Series) -> tuple[int, str, str] | None:
    """A level line shows if it crosses the plot, wherever it ends."""

    def within(value: str | float | None, ends: tuple[float | None, float | None]) -> bool:
        if value is None or isinstance(value, str):
            return True
        low, high = (value if end is None else end for end in ends)
        return low - 1e-9 <= value <= high + 1e-9

    is_level = bool(each.dash) and len({y for _x, y in points_of(each)}) == 1
    lost = ((x, y) for x, y in points_of(each) if not (within(y, each.y_ends) and (is_level or within(x, each.x_ends))))
    beyond = (f"the one at {short_figure(y)} beyond the end of an axis" for _x, y in lost)
    return next(((0, "every point in sight", found) for found in beyond), None)


def runs_along(line: Series, data: Series) -> bool:
    own, others = ([x for x, _y in points_of(each) if isinstance(x, int | float)] for each in (line, data))
    if not others:
        return True
    own = own or [1, len(line.values)]  # Points with no x values are drawn at 1, 2, 3 and so on.
    return min(max(own), max(others)) - max(min(own), min(others)) >= (max(others) - min(others)) / 2


def point_misfit(each: Series, wanted: Sequence[tuple[Value, Value]], in_order: bool) -> tuple[int, str, str] | None:
    """How many points are wrong, what was expected and what was found. None if the series has just these points."""
    left, missing = points_of(each), []
    for x, y in wanted:
        near = left[:1] if in_order else left
        if point := next((point for point in near if means(y, point[1]) and means(x, point[0])), None):
            left.remove(point)
        else:
            missing.append((x, y))
    if not missing:
        like = next((x for x, _ in wanted), None)
        return (len(left), f"{len(wanted)} points", f"another at {_point(left[0], like)}") if left else None
    x, y = missing[0]
    rival = next((point for point in left if means(x, point[0]) and not in_order), left[0] if left else None)
    return len(missing) + len(left), f"the point ({x}, {y})", _point(rival, x) if rival else "none"


@lru_cache(maxsize=4096)
def means(value: Value, plotted: str | float | None) -> bool:
    if plotted is None or isinstance(plotted, str):
        return bool(value.means(plotted or ""))
    if isinstance(value, AnyOf):
        return any(means(choice, plotted) for choice in value.choices)
    if isinstance(value, Number | Quantity) and not value.near(plotted):  # As below, and ten times as fast.
        return False
    # A chart holds dates and times as a number of days.
    if isinstance(value, Date):
        return bool(value.means(Entry("", moment=_moment(plotted), as_stored=True)))
    if is_time(value) and plotted < 1 and value.means(Entry("0:00", plotted, as_stored=True)):
        return True
    return bool(value.means(Entry(f"{plotted:.6f}", plotted, as_stored=True)))


def is_time(value: Value) -> bool:
    return any(map(is_time, value.choices)) if isinstance(value, AnyOf) else isinstance(value, Duration | Time)


def _point(point: tuple[str | float | None, float], like: Value | None = None) -> str:
    """For a reason. Where its x should be a date `like` this, a number of days is given as one."""
    x, y = point
    is_date = any(isinstance(each, Date) for each in (like.choices if isinstance(like, AnyOf) else [like]))
    if is_date and isinstance(x, int | float) and (moment := _moment(x)):
        return f"({Date(moment)}, {short_figure(y)})"
    return f"({quote(x or '') if x is None or isinstance(x, str) else short_figure(x)}, {short_figure(y)})"


def _moment(days: float) -> datetime | None:
    return datetime(1899, 12, 30) + timedelta(days) if 0 < days < 1e6 else None
