"""Reasons are in good English, and give values as a person writes them."""

from datetime import date

import pytest
from support.layouts import BLOBS, card, document, one_slide
from support.reasons import flaws_in

from deskwork.artifacts import Chart, Series
from deskwork.checks import find
from deskwork.checks.base import counted
from deskwork.checks.charts import chart
from deskwork.checks.sections import Sections
from deskwork.checks.values import Age, Number
from deskwork.checks.wording import present
from deskwork.scoring.rubric import checkpoint
from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence


def reason(check, artifact):
    return grade([checkpoint("All", check)], Evidence(artifact=artifact, blobs=BLOBS)).checks[0].reason


def test_articles_fit_their_nouns():
    both = present(find.all_of(find.text(Age(32)), find.text("Nadia")))
    assert reason(both, document("Nadia")).endswith("found the age 32 missing")
    assert "an added recipe" in reason(Sections("added recipe", ["Soup"], str).headed(1), document("Nothing"))


def test_a_charts_date_is_no_number():
    series = Series(x_values=(46349,), values=(5,), marker="circle")
    slide = one_slide(card((0, 0, 9, 9), "FFFFFF"), Chart(type="scatter", series=(series,), box=(50, 50, 400, 300)))
    runs = chart("runs", "scatter", data=[(date(2026, 11, 23), 6)])
    assert reason(runs.shows_data(), slide).endswith("found (23 November 2026, 5)")


@pytest.mark.parametrize(
    ("amount", "things", "said"),
    [
        (1, "pages", "1 page"),
        ("at most 1", "list items of level 2", "at most 1 list item of level 2"),
        (5, "the character slides", "5 character slides"),
        (2, "a link in the notes", "2 links in the notes"),
        (1, "the address", "1 address"),
    ],
)
def test_a_number_fits_its_noun(amount, things, said):
    assert counted(amount, things) == said


def test_a_name_comes_with_its_value_and_only_a_like_figure_is_a_rival():
    total = present(find.text(857).called("the total"))
    long = ["On 23 March 2027, at 18 sites,", *["and then some more,"] * 6]
    assert reason(total, document(*long, "we counted 413.")) == "expected the total (857), found “413”"
    assert reason(total, document(*long)) == "expected the total (857), found no mention of it"
    assert str(Number(1265 / 70, within=0.05)) == "18.071 ± 0.05"


@pytest.mark.parametrize(
    "bad",
    [
        "slide 4: expected 9,500 in car slide 3, found “11,111”, “194”, “41”",
        "slide 2: expected the photographer in slide 2, found no photographer",
        "expected the age 32, found no the age 32",
        "expected the title of a added recipe, found none",
        "expected 10 points, found also (46349, 127.4)",
        "F6: expected 18.0714285714, found 64",
        "expected 1 pages, found 4",
        "expected Money(amount=5), found nothing",
        "it is wrong",
    ],
)
def test_the_proofreading_of_verifys_reasons_knows_a_bad_one(bad):
    assert flaws_in(bad)
