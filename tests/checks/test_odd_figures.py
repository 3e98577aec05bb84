"""Figures that only look like figures, and columns that mix dates with amounts."""

import pytest
from support.grids import book, cell

from deskwork.authoring import Evidence, Facts
from deskwork.checks.claims import claims, operations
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


REMARKS = {
    "North fees come to {}44.30.": True,
    "The fees come to {}116.20 in total.": True,
    "The average fee is {}29.05.": True,
    "The average is {}8.30 per boat.": True,
    "North fees come to {}47.30.": False,
    "The average fee is {}428.64.": False,
    "The average is {}9.70 per boat.": False,
}


@pytest.mark.parametrize("sign", ["£", ""])
@pytest.mark.parametrize(
    "heading", ["Fees", "3 May 2027", "09:30", "2027", cell(2027)], ids=lambda each: str(each)[:12]
)
@pytest.mark.parametrize(("remark", "is_true"), REMARKS.items())
def test_a_columns_heading_is_not_one_of_its_figures(remark, is_true, heading, sign):
    fees = [("North", 3, "13.10"), ("South", 5, "41.50"), ("North", 2, "31.20"), ("South", 4, "30.40")]
    rows = [["Shore", "Boats", heading], *([shore, boats, sign + fee] for shore, boats, fee in fees)]
    facts = Facts()
    facts.given("On 3 May 2027 at 09:30. " + " ".join(f"{shore}: {n} boats, {sign}{fee}." for shore, n, fee in fees))
    made = claims(Evidence(artifact=book([*rows, [], [remark.format(sign)]])), facts)
    assert [each.verdict for each in made if each.verdict != "supported"] == ([] if is_true else ["invented"])


@pytest.mark.parametrize(
    ("figures", "remark", "is_true"),
    [
        ("5.21 4.10 6.33 2.56", "The total is 18.20 km.", True),
        ("5.21 4.10 6.33 2.56", "The mean is 4.55.", True),
        ("5.21 4.10 6.33 2.56", "The total is 19.15 km.", False),
        ("9.30 11.15 13.40 16.05", "The last start is 6 hours 35 minutes after the first.", True),
        ("9.30 11.15 13.40 16.05", "The last start is 5 hours 10 minutes after the first.", False),
    ],
)
def test_a_column_of_text_such_as_9_30_may_hold_numbers_or_times(figures, remark, is_true):
    facts = Facts()
    facts.given(", ".join(figures.split()))
    rows = [["Leg", "Start"], *(["Walk", each] for each in figures.split()), [], [remark]]
    assert bool(claims(Evidence(artifact=book(rows)), facts)) != is_true
