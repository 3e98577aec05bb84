"""The office tasks are those that were released, so that stored runs can be graded again."""

import json
from pathlib import Path

import pytest

from deskwork.runs.identity.world import world
from deskwork.suites.selection import select, select_one

RELEASED = json.loads((Path(__file__).parents[1] / "stored" / "released-worlds.json").read_text())
FAMILIES = sorted({task.split("/")[1] for task in RELEASED["0"]})


@pytest.mark.parametrize("family", FAMILIES)
def test_one_task_of_each_family_is_as_released(family):
    task = select_one(f"office/{family}/3").make(41)
    assert world(task) == RELEASED["41"][task.id]


@pytest.mark.full
@pytest.mark.parametrize("seed", RELEASED)
def test_every_task_is_as_released(seed):
    assert {entry.id: world(entry.make(int(seed))) for entry in select(["office"])} == RELEASED[seed]
