"""The tasks that ship are sound."""

import pytest
from support.reasons import assert_well_worded
from support.verifying import proofs

from deskwork.suites.selection import select

FAMILIES = [entry.family.name for entry in select(["office"]) if entry.instance == 1]
QUICK = {
    "documents": ("letter", "paper-digest"),
    "workbooks": ("film-list", "ski-tour"),
    "decks": ("book-report", "event-poster"),
}
"""As many families as CI has time for."""


def assert_proved(selection, *options):
    found = proofs(*selection, *options)
    assert list(found) == [entry.id for entry in select(selection)]
    assert all(check["flaw"] or check["needs_judge"] for task in found.values() for check in task["checks"])
    office = (task for name, task in found.items() if name.startswith("office/"))
    assert_well_worded(check["reason"] for task in office for check in task["checks"] if check["reason"])


def test_the_desktop_suite():
    assert_proved(["desktop"])


@pytest.mark.full
def test_the_desktop_suite_at_another_seed():
    assert_proved(["desktop"], "--seed", 7)


@pytest.mark.parametrize("kind", QUICK)
def test_office_tasks_of_each_kind(kind):
    assert_proved([f"office/{family}/1" for family in QUICK[kind]])


@pytest.mark.full
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("family", FAMILIES)
def test_an_office_family(family):
    assert_proved([family])


@pytest.mark.full
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("family", FAMILIES)
def test_an_office_task_at_another_seed(family, seed):
    assert_proved([f"{family}/{seed + 1}"], "--seed", seed)
