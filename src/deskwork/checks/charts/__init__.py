"""Checks on a chart in a workbook, a document or a deck: its type, series, titles, markers and dashes."""

import re
import weakref
from collections.abc import Callable, Sequence

from deskwork.artifacts import Chart, ChartType, Series
from deskwork.checks.base import Check, artifact, check, expect, quote, with_article
from deskwork.checks.charts.points import (
    drawn_series,
    is_time,
    means,
    out_of_sight,
    point_misfit,
    points_of,
    runs_along,
)
from deskwork.checks.colours import Colour, all_distinct, as_colour, describe
from deskwork.checks.scene import scene_of
from deskwork.checks.tables import Layout
from deskwork.checks.tables.plotted import ColumnPoints
from deskwork.checks.tables.units import misnames, unit_of
from deskwork.checks.values import Expected, Text, Value, as_value
from deskwork.checks.values.amounts import short_figure
from deskwork.scoring.rubric import CheckType, Finding, Mechanism, Spot, Unmet
from deskwork.tasks.evidence import Evidence

Points = Sequence[tuple[Expected, Expected]] | Callable[[Evidence], Sequence[tuple[Expected, Expected]]]
"""Pairs of a category, or an x value, and a value. `table.points` gives those of the agent's own table."""
_Seen = tuple[bool, str, str]
"""Whether it holds, what was expected and what was found."""

_SMALLEST_PT = 36
_PLACEHOLDER = re.compile(r"\W*+(?:(?:chart|axis|main|[xy][- ]axis)?[- ]?title)?\W*", re.IGNORECASE)


class ExpectedChart:
    """All its checks grade one chart: the first that shows the data, or failing that the first of the right type."""

    def __init__(
        self, label: str, types: Sequence[ChartType], data: Points | None, page: int, unlike: "ExpectedChart | None"
    ) -> None:
        self.label, self._types, self._data, self._page, self._unlike = label, types, data, page, unlike
        self._series: list[ExpectedSeries] = []
        self._last: tuple[weakref.ref[Evidence] | None, Chart | None] = None, None
        self.exists = self._check(
            "is there",
            "structural",
            "tree_query",
            lambda c, _: (True, "", with_article(f"{c.type} chart")),
            needs=False,
        )

    def find(self, evidence: Evidence) -> Chart:
        """The chart. If there is none, the running check fails."""
        last, found = self._last
        if not last or last() is not evidence:  # Each of its checks asks, and choosing compares every point.
            found = self._choose(evidence)
            self._last = weakref.ref(evidence), found
        if found is None:
            others = ", ".join(with_article(f"{each.type} chart") for each in _visible(evidence)) or "none"
            raise Unmet(f"expected {with_article(' or '.join(self._types))} chart of {self.label}, found {others}")
        return found

    def has_type(self) -> Check:
        wanted = with_article(f"{' or '.join(self._types)} chart")
        return self._check(
            f"is {wanted}",
            "structural",
            "tree_query",
            lambda c, _: (c.type in self._types, wanted, with_article(f"{c.type} chart")),
            needs=False,
        )

    def shows_data(self, *, in_order: bool = False, alone: bool = False) -> Check:
        """One series has all the points, and no others, and the chart says which is which.

        If `alone`, no other series is drawn.
        """
        if (data := self._data) is None:
            raise ValueError(f"the chart {self.label!r} was declared without data")

        def misfit(each: Series, evidence: Evidence) -> tuple[int, str, str] | None:
            unnamed = None if self.find(evidence).x_labelled else (0, "labels on the x axis", "none")
            return point_misfit(each, _resolve(data, evidence), in_order) or unnamed

        shown = ExpectedSeries(self, "its data", misfit, data).exists
        return shown.after(self.has_series(1)) if alone else shown

    def titled(self, *mentions: Expected) -> Check:
        """It has a title that is no placeholder, and that states each of these."""
        return self._check("has a title", "structural", "exact", lambda c, _: _states("a title", c.title, mentions))

    def axes_titled(self, x: Expected | None = None, y: Expected | None = None) -> Check:
        """Both axes have titles. `x` is the axis of the categories, even where it stands upright."""

        def test(found: Chart, _: Evidence) -> _Seen:
            axes = (("x", found.x_title, x), ("y", found.y_title, y))
            seen = [
                _states(f"a title on the {name} axis", text, [] if word is None else [word])
                for name, text, word in axes
            ]
            return next((each for each in seen if not each[0]), (True, "", f"{seen[0][2]} and {seen[1][2]}"))

        return self._check("has axis titles", "structural", "exact", test)

    def below(self, table: Layout) -> Check:
        """On the table's sheet, it starts under the last row of data, and not off to one side."""

        def test(found: Chart, evidence: Evidence) -> _Seen:
            return table.found(evidence).stands_over(found.page, found.bounds)

        return self._check("is below the table", "spatial", "geometric", test)

    def has_legend(self) -> Check:
        return self._check(
            "has a legend",
            "formatting",
            "tree_query",
            lambda c, _: (c.legend, "a legend", "one" if c.legend else "none"),
        )

    def has_series(self, count: int) -> Check:
        return self._check(
            f"has {count} series",
            "structural",
            "tree_query",
            lambda c, _: (len(drawn_series(c)) == count, f"{count} series", f"{len(drawn_series(c))} series"),
        )

    def colours_distinct(self) -> Check:
        def test(found: Chart, _: Evidence) -> _Seen:
            colours = [each.color for each in drawn_series(found)]
            holds = len(colours) > 1 and all(colours) and all_distinct(filter(None, colours))
            return holds, "series in distinct colours", ", ".join(map(describe, colours))

        return self._check("has a colour for each series", "formatting", "tolerance", test)

    def series(self, label: str, points: Points, *, in_order: bool = False) -> "ExpectedSeries":
        """The series that has just these points."""

        def misfit(each: Series, evidence: Evidence) -> tuple[int, str, str] | None:
            return point_misfit(each, _resolve(points, evidence), in_order)

        self._series.append(ExpectedSeries(self, label, misfit, points))
        return self._series[-1]

    def level(self, label: str, height: Expected | Callable[[Evidence], Expected]) -> "ExpectedSeries":
        """A reference line: a series of two points or more that a line joins, all at this height.

        In a scatter chart, it must run along at least half of the chart's data.
        """

        def misfit(each: Series, evidence: Evidence) -> tuple[int, str, str] | None:
            value = as_value(height(evidence) if callable(height) else height)
            heights = [y for _x, y in points_of(each)]
            wrong = [y for y in heights if not means(value, y)]
            if wrong or len(heights) < 2:
                found = f"a point at {short_figure(wrong[0])}" if wrong else "one point"
                return len(wrong), f"a line at {value}", found
            if not each.dash:
                return 0, f"a line at {value}", "points that no line joins"
            for data in self._showing(self.find(evidence), evidence):
                if not runs_along(each, data):
                    return 0, f"a line at {value} across the data", "one that misses most of it"
                if is_time(value) and not 1 / 20 < max(y for _x, y in points_of(data)) / (heights[0] or 1) < 20:
                    return 0, f"a line at {value} on the data's scale", "times beside plain numbers"
            return None

        self._series.append(ExpectedSeries(self, label, misfit))
        return self._series[-1]

    def _choose(self, evidence: Evidence) -> Chart | None:
        taken = self._unlike._choose(evidence) if self._unlike else None
        # The other may have settled for this one's chart by its type alone.
        if taken and self._unlike and self._showing(taken, evidence) and not self._unlike._showing(taken, evidence):
            taken = None
        charts = [each for each in _visible(evidence) if each is not taken and self._page in (0, each.page)]
        fits = [((bool(self._showing(each, evidence)), each.type in self._types), each) for each in charts]
        fit, best = max(fits, key=lambda each: each[0], default=((False, False), None))
        return best if any(fit) else None

    def _showing(self, found: Chart, evidence: Evidence) -> list[Series]:
        """Its series that have the declared data."""
        try:
            points = _resolve(self._data or (), evidence)
        except Unmet:  # With no table to compare it with, a chart is still known by its type.
            return []
        return [each for each in drawn_series(found) if points and not point_misfit(each, points, False)]

    def _check(
        self,
        name: str,
        type: CheckType,
        mechanism: Mechanism,
        see: Callable[[Chart, Evidence], _Seen],
        *,
        needs: bool = True,
    ) -> Check:
        @check(f"The chart of {self.label} {name}", type, mechanism)
        def test(evidence: Evidence) -> Finding:
            found = self.find(evidence)
            where = f"the chart at {found.anchor}" if found.anchor else f"the chart on page {found.page}"
            return expect(*see(found, evidence), Spot(found.page, found.bounds), where=where)

        return test.after(self.exists) if needs else test


class ExpectedSeries:
    """A series, known by its points. Its other checks need it to be drawn.

    `exists` also fails if it carries another series' name, or if the chart gives its figures another unit.
    """

    def __init__(
        self,
        owner: ExpectedChart,
        label: str,
        misfit: Callable[[Series, Evidence], tuple[int, str, str] | None],
        points: Points = (),
    ) -> None:
        self._owner, self._label, self._misfit = owner, label, misfit
        self._points = points
        self._is_named = False

        def shown(found: Chart, evidence: Evidence) -> _Seen:
            misfits = [misfit(each, evidence) or out_of_sight(each) for each in drawn_series(found)]
            if None in misfits:
                return True, "", "a series with these points"
            return False, *min(filter(None, misfits))[1:]

        def truly_shown(found: Chart, evidence: Evidence) -> _Seen:
            seen = shown(found, evidence)
            if not seen[0]:
                return seen
            own = self._in(found, evidence)
            fault = self._wrong_name(found, own, evidence) or self._wrong_unit(found, own, evidence)
            return (False, *fault) if fault else seen

        self._is_drawn = owner._check(f"draws {label}", "structural", "tolerance", shown)
        self.exists = owner._check(f"shows {label}", "structural", "tolerance", truly_shown)

    def named(self, name: Expected) -> Check:
        self._is_named = True
        return self._check("by name", "structural", lambda each: _states("a series name", each.name, [name]))

    def from_cells(self) -> Check:
        """It is drawn from a sheet's cells, so it follows them."""
        return self._check(
            "from cells",
            "structural",
            lambda each: (bool(each.source), "a range of cells", each.source or "typed values"),
        )

    def line(self, *dashes: str) -> Check:
        """Its points are joined by any line, or by one of "solid", "dashed", "dotted" and "dash_dot"."""
        if unknown := set(dashes) - {"solid", "dashed", "dotted", "dash_dot"}:
            raise ValueError(f"{unknown.pop()!r} is no kind of line")
        wanted = f"a {' or '.join(dashes)} line" if dashes else "a line"
        return self._check(
            f"as {wanted}",
            "formatting",
            lambda each: (each.dash in dashes if dashes else bool(each.dash), wanted, _line(each)),
        )

    def no_line(self) -> Check:
        return self._check("with no line", "formatting", lambda each: (not each.dash, "no line", _line(each)))

    def markers(self, *symbols: str) -> Check:
        """Its points have any marker, or one such as "circle"."""
        wanted = f"{' or '.join(symbols)} markers".strip()
        return self._check(
            f"with {wanted}",
            "formatting",
            lambda each: (each.marker in symbols if symbols else bool(each.marker), wanted, _markers(each)),
        )

    def no_markers(self) -> Check:
        return self._check(
            "with no markers", "formatting", lambda each: (not each.marker, "no markers", _markers(each))
        )

    def labelled(self) -> Check:
        return self._check(
            "with data labels",
            "formatting",
            lambda each: (each.labelled, "data labels", "some" if each.labelled else "none"),
        )

    def coloured(self, colour: Colour | str) -> Check:
        wanted = as_colour(colour)
        return self._check(
            f"in {wanted}", "formatting", lambda each: (wanted.matches(each.color), str(wanted), describe(each.color))
        )

    def _check(self, name: str, type: CheckType, see: Callable[[Series], _Seen]) -> Check:
        def test(found: Chart, evidence: Evidence) -> _Seen:
            return see(self._in(found, evidence))

        return self._owner._check(f"shows {self._label} {name}", type, "tree_query", test).after(self._is_drawn)

    def _in(self, found: Chart, evidence: Evidence) -> Series:
        """Of series with the same points, it is one that is not named as another."""
        fits = [each for each in drawn_series(found) if not self._misfit(each, evidence)]
        return next((each for each in fits if not self._wrong_name(found, each, evidence)), fits[0])

    def _wrong_name(self, found: Chart, own: Series, evidence: Evidence) -> tuple[str, str] | None:
        """What was expected and found, if a title or the legend names it as another column or declared series."""
        if isinstance(points := self._points, ColumnPoints) and len(drawn_series(found)) == 1:
            for title in filter(None, (found.title, found.y_title)):
                if points.is_title_of_another(evidence, title):
                    return f"a title for {points.y}", quote(title)
        if self._is_named or not found.legend or not own.name:
            return None
        if isinstance(self._points, ColumnPoints) and self._points.other_column(evidence, own.name):
            return f"a series named for {self._points.y}", f"one named {quote(own.name)}"
        named = [each for each in self._owner._series if Text(each._label).means(own.name)]
        if named and self in self._owner._series and self not in named:
            return f"a series named for {self._label}", f"one named {quote(own.name)}"
        return None

    def _wrong_unit(self, found: Chart, own: Series, evidence: Evidence) -> tuple[str, str] | None:
        """What was expected and found, if a title or the legend names another unit than the points are in."""
        points = self._points
        if isinstance(points, ColumnPoints):
            across, up = points.units(evidence, points.x), points.units(evidence, points.y)
        else:
            first = _resolve(points, evidence)[:1]
            across, up = [unit_of(x) for x, _ in first], [unit_of(y) for _, y in first]
        # With other data beside it, a title may be that of the other.
        is_alone = not any(each is not own and len(set(each.values) - {None}) > 1 for each in drawn_series(found))
        wrong = [
            found.x_title * misnames(found.x_title, across),
            found.y_title * (is_alone and misnames(found.y_title, up)),
            found.title * (is_alone and misnames(found.title, up, in_passing=True)),
            own.name * (found.legend and misnames(own.name, up)),
        ]
        return next((("the unit of its figures", quote(text)) for text in wrong if text), None)


def chart(
    label: str,
    type: ChartType,
    *other_types: ChartType,
    data: Points | None = None,
    page: int = 0,
    unlike: ExpectedChart | None = None,
) -> ExpectedChart:
    """A chart of one of these types. Give a second one `unlike=first`, so that one cannot do for both."""
    return ExpectedChart(label, (type, *other_types), data, page, unlike)


def _visible(evidence: Evidence) -> list[Chart]:
    surfaces = scene_of(artifact(evidence), evidence.blobs).surfaces.values()
    charts = (each for surface in surfaces for each in surface.seen if isinstance(each, Chart) and not each.inherited)
    return [each for each in charts if min(each.box.width, each.box.height) >= _SMALLEST_PT and drawn_series(each)]


def _resolve(points: Points, evidence: Evidence) -> list[tuple[Value, Value]]:
    return [(as_value(x), as_value(y)) for x, y in (points(evidence) if callable(points) else points)]


def _states(what: str, text: str, mentions: Sequence[Expected]) -> _Seen:
    absent = [value for value in map(as_value, mentions) if not value.found_in(text)]
    return not absent and not _PLACEHOLDER.fullmatch(text), f"{what} with {absent[0]}" if absent else what, quote(text)


def _line(each: Series) -> str:
    return f"a {each.dash} line" if each.dash else "none"


def _markers(each: Series) -> str:
    return f"{each.marker or 'no'} markers"
