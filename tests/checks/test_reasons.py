"""Reasons are in good English, and give values as a person writes them."""

from datetime import date

from support.layouts import BLOBS, card, document, one_slide

from deskwork.artifacts import Chart, Series
from deskwork.checks import find
from deskwork.checks.charts import chart
from deskwork.checks.sections import Sections
from deskwork.checks.values import Age
from deskwork.checks.wording import present
from deskwork.scoring.rubric import checkpoint
from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence


def reason(check, artifact):
    return grade([checkpoint("All", check)], Evidence(artifact=artifact, blobs=BLOBS)).checks[0].reason


def test_articles_fit_their_nouns():
    both = present(find.all_of(find.text(Age(32)), find.text("Nadia")))
    assert reason(both, document("Nadia")).endswith("found no age 32")
    assert "an added recipe" in reason(Sections("added recipe", ["Soup"], str).headed(1), document("Nothing"))


def test_a_charts_date_is_no_number():
    series = Series(x_values=(46349,), values=(5,), marker="circle")
    slide = one_slide(card((0, 0, 9, 9), "FFFFFF"), Chart(type="scatter", series=(series,), box=(50, 50, 400, 300)))
    runs = chart("runs", "scatter", data=[(date(2026, 11, 23), 6)])
    assert reason(runs.shows_data(), slide).endswith("found (23 November 2026, 5)")
