"""A chart's legend and titles must not misname its data."""

import pytest
from support.grids import book, passes

from deskwork.artifacts import Box, Chart, Series
from deskwork.checks.charts import chart
from deskwork.checks.tables import Column, table
from deskwork.checks.values import Money

LOG = table("Day", Column("Distance", unit="km"), Column("Cumulative", "Total distance", unit="km"), "Climb")
ROWS = [["Day", "Distance", "Cumulative", "Climb (metres)"], ["Mon", 5, 5, 40], ["Tue", 3, 8, 90]]


def drawn(*series, **looks):
    lines = tuple(Series(name=name, categories=("Mon", "Tue"), values=values) for name, values in series)
    return book(ROWS, shapes=(Chart(type="column", box=Box(300, 0, 400, 300), series=lines, legend=True, **looks),))


@pytest.mark.parametrize(
    ("looks", "right"),
    [
        ({"y_title": "Distance (km)", "x_title": "Day", "title": "Training for the Ten Mile"}, True),
        ({"y_title": "Kilometres so far", "title": "Distance by week (2026)"}, True),
        ({"y_title": "Distance (miles)"}, False),
        ({"y_title": "Miles"}, False),
        ({"y_title": "Total (minutes)"}, False),
        ({"y_title": "Distance (thousands of km)"}, False),
        ({"title": "Total distance in miles"}, False),
    ],
    ids=str,
)
def test_titles_name_the_unit_of_the_column(looks, right):
    check = chart("distance", "column", data=LOG.points("Day", "Cumulative")).shows_data()
    assert passes(check, drawn(("Cumulative", (5, 8)), **looks)) == right


def test_a_unit_is_also_known_from_the_header_or_the_value():
    climb = chart("climb", "column", data=LOG.points("Day", "Climb")).shows_data()
    fares = chart("fares", "column", data=[("Mon", Money(40, "EUR")), ("Tue", Money(90, "EUR"))]).shows_data()
    assert [passes(climb, drawn(("", (40, 90)), y_title=title)) for title in ("Metres", "Feet")] == [True, False]
    assert [passes(fares, drawn(("", (40, 90)), y_title=title)) for title in ("Fare (€)", "Fare ($)")] == [True, False]


def test_a_series_is_not_named_as_another_column():
    check = chart("distance", "column", data=LOG.points("Day", "Cumulative")).shows_data()
    names = ["Cumulative", "Distance", "Series 1", "Climb", "Climb (metres)", "Cumulative (miles)"]
    assert [name for name in names if passes(check, drawn((name, (5, 8))))] == names[:3]


def test_a_title_does_not_name_another_column():
    check = chart("distance", "column", data=LOG.points("Day", "Cumulative")).shows_data()
    titles = ["Our week", "Distance by day", "Days in order of climb", "Climb and distance", "Climb by day", "Climb"]
    assert [title for title in titles if passes(check, drawn(("", (5, 8)), title=title))] == titles[:4]


def test_swapped_names_fail_and_cost_nothing_else():
    bars = chart("boats", "column")
    skiffs, punts = bars.series("Skiffs", [("Mon", 1), ("Tue", 2)]), bars.series("Punts", [("Mon", 3), ("Tue", 4)])
    right, swapped = drawn(("Skiffs", (1, 2)), ("Punts", (3, 4))), drawn(("Punts", (1, 2)), ("Skiffs", (3, 4)))
    assert [passes(each.exists, file) for file in (right, swapped) for each in (skiffs, punts)] == [1, 1, 0, 0]
    assert passes(skiffs.no_line(), swapped)
