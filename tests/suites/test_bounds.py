"""Families' own true sentences, with the figure turned into a bound that only just holds."""

import re

import pytest
from support.references import reference_evidence
from support.remarks import faults, with_remark

from deskwork.checks.claims.knowledge import Knowledge
from deskwork.checks.values import Money, Quantity
from deskwork.suites.selection import select_one

FAMILIES = (
    *("laptop-comparison", "lesson-deck", "lesson-plan", "paint-lookbook", "portfolio"),
    *("recipe-book", "running-log", "ski-tour", "trip-plan", "wedding-palette"),
)
BOUNDS = (
    *("under {high}", "over {low}", "{high} or less", "{low} or more", "between {low} and {high}"),
    *("not over {high}", "no less than {low}", "<{high}"),
)


def wordings(known):
    written = re.search(r"\d[\d,.]*", known.shown)[0]
    places = max(len(written.partition(".")[2]), 3 - len(written.replace(",", "").partition(".")[0]), 0)
    figures = {
        name: known.shown.replace(written, f"{float(written.replace(',', '')) * factor:,.{places}f}")
        for name, factor in (("low", 0.93), ("high", 1.07))
    }
    return [known.sentence.replace(known.shown, each.format(**figures)) for each in BOUNDS]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_bound_that_holds_costs_nothing(reader, family):
    task = select_one(f"office/{family}/3").make(41)
    evidence, tried = reference_evidence(task, reader), []
    for facts in Knowledge(task.facts, ()).by_attribute.values():
        amounts = (each for each in facts if each.is_true and isinstance(each.value, Money | Quantity))
        known = next((x for x in amounts if x.measure.amount > 0 and x.sentence.count(x.shown) == 1), None)
        if known and not faults(task, with_remark(evidence, known.sentence)):
            tried += wordings(known)
    assert tried
    assert [fault for text in tried for fault in faults(task, with_remark(evidence, text))] == []
