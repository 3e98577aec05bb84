"""The tasks that ship are sound."""

import pytest
from support.reasons import assert_well_worded
from support.verifying import proofs

from deskwork.suites.selection import select

FAMILIES = [entry.family.name for entry in select(["office"]) if entry.instance == 1]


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


def test_an_office_task_of_each_kind():
    assert_proved(["office/letter/1", "office/ski-tour/1", "office/event-poster/1"])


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
