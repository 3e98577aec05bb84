"""Every kind of value, against every extreme text and number."""

import math
from datetime import date, datetime, time
from itertools import product

import pytest
from support.extremes import NUMBERS, TEXTS

from deskwork.checks import values
from deskwork.checks.tables.readings import magnitudes
from deskwork.checks.values import Entry

KINDS = [
    *(values.Number(142, out_of=10), values.Percent(142), values.Money(142, "EUR"), values.Duration(142)),
    *(values.Quantity(142, "km"), values.Quantity(142, "°C"), values.Age(43), values.Time(time(9, 41))),
    *(values.Date(date(2024, 3, 17), year_optional=True), values.Text("Mara Lind"), values.Stems("mend* nets")),
    *(values.Fuzzy("The old mill by the river was built of brick and stone long ago"), values.Url("a.example/b")),
    *(values.Phone("+44 20 7946 0958"), values.Email("mara@a.example"), values.Address("12 Mill Street", "Norwich")),
]
SHOWN = ("1", "9:30", "9:30:00", "12%", "€5", "5 miles", "5 °F", "x")
ENTRIES = [
    *(Entry(text, heading=heading) for text in TEXTS for heading in ("", "hours (ft, $)")),
    *(Entry("5", heading=text) for text in TEXTS),
    *(Entry(text, number) for text, number in product(SHOWN, NUMBERS)),
    *(Entry("9:30", 1, moment) for moment in (datetime.min, datetime.max)),
]


@pytest.mark.parametrize("value", KINDS, ids=str)
def test_no_cell_and_no_prose_makes_a_value_raise(value):
    for entry in ENTRIES:
        meant = value.means(entry)
        assert not meant or entry.number is not None, entry
    assert not any(map(value.found_in, TEXTS))


def test_a_column_is_read_as_finite_numbers_or_as_none():
    for entry, other in product(ENTRIES, (Entry("2:22"), Entry("3 miles"))):
        for reading in magnitudes([entry, other]):
            assert all(each is None or math.isfinite(each) for each in reading), entry


@pytest.mark.parametrize("amount", [math.inf, -math.inf, math.nan])
def test_nothing_is_near_an_amount_that_overflowed(amount):
    """A rubric may work out what it expects from the agent's own cells."""
    for value in (values.Number(amount), values.Money(amount), values.Duration(amount), values.Quantity(amount, "km")):
        assert not any(value.means(text) for text in ("5", "9e999", "-9e999", "5 miles")), value
