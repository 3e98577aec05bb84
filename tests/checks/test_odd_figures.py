"""Figures that only look like figures, and columns that mix dates with amounts."""

import pytest

from deskwork.checks.claims import operations
from deskwork.checks.claims.figures import Measure, find_figures
from deskwork.checks.tables.units import in_cell, in_heading

LOOKALIKES = pytest.mark.parametrize("letters", [("i", "ı"), ("i", "İ"), ("s", "ſ")], ids=ascii)
"""A pattern that ignores case takes each for the plain letter, but `lower` does not make it one."""


@LOOKALIKES
def test_a_lookalike_letter_spells_no_number(letters):
    assert [each.measures[0].amount for each in find_figures("Sixty-six, then thirty-six")] == [66, 36]
    assert find_figures("sixty".replace(*letters)) == ()


@LOOKALIKES
@pytest.mark.parametrize(("read", "text"), [(in_cell, "2 {}"), (in_heading, "Sales ({})")])
def test_a_lookalike_letter_spells_no_scale(letters, read, text):
    word = "thousand" if "s" in letters else "million"
    assert read(text.format(word)).scales
    assert not read(text.format(word.replace(*letters))).scales


@pytest.mark.parametrize("operation", [operations.totals, operations.running_sums, operations.leading_sums])
def test_amounts_under_a_date_add_up_to_an_amount(operation):
    column = [Measure("date", 740110), Measure("money", 2, "GBP"), Measure("money", 3, "GBP")]
    results = list(operation(column))
    assert Measure("money", 5, "GBP") in results
    assert {each.kind for each in results} == {"money"}
