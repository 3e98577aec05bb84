"""What every family of the suite must be."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest
from support.cli import deskwork

from deskwork.runs.identity.world import world
from deskwork.scoring.scorecard import grade
from deskwork.suites.selection import select
from deskwork.verify import projects
from deskwork.verify.rehearsal import evidence_of, rehearse
from deskwork.web.sites.apps.library import Library
from deskwork.web.sites.apps.shop import Shop
from deskwork.world.log import OPENED

FAMILIES = {entry.family.name.removeprefix("projects/"): entry.family for entry in select(["projects"])}
every_family = pytest.mark.parametrize("name", FAMILIES)


def lost(task, reader, solution=None, files=None):
    card = grade(task.rubric, evidence_of(task, rehearse(task, solution, files), reader))
    assert card.having("error") == []
    return {check.name: check.reason for check in card.having("failed", "blocked")}


def test_listing_gives_eight_families_of_three_and_makes_no_page_or_file():
    code = """
import sys
from deskwork.cli.tasks import command
command(["projects"], level="4", json=True)
assert not {"jinja2", "openpyxl", "docx", "pptx", "PIL", "sqlite3"} & set(sys.modules)
"""
    listed = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    names = "board-pack bookings budget expenses house-style programme purchasing revision"
    assert [each["id"] for each in listed] == [f"projects/{name}/{n}" for name in names.split() for n in (1, 2, 3)]
    assert all(each["max_steps"] == 3 * each["par_steps"] and each["level"] == 4 for each in listed)


@every_family
def test_each_level_nearly_doubles_the_work(name):
    pars = [FAMILIES[name].make(1, 0, level).par_steps for level in range(1, 7)]
    added = [after - before for before, after in pairwise(pars)]
    assert (added[0] > 0, 1.6 < (added[-1] / added[0]) ** (1 / 4) < 2.4) == (True, True), pars


@every_family
def test_the_reference_passes_a_rehearsal_with_research_on_two_sites(name, reader):
    task = FAMILIES[name].make(2, 5, 1)
    assert (projects.of_task(task), lost(task, reader)) == ([], {})
    opened = {each.app for each in rehearse(task).log if each.kind == OPENED}
    assert len([app for app in task.project.apps if app.host in opened and isinstance(app, Library | Shop)]) >= 2


@pytest.mark.full
@every_family
def test_a_world_is_the_same_in_any_process_and_another_at_another_seed(name):
    code = f"""
from deskwork.runs.identity.world import world
from deskwork.suites.selection import select_one
print(world(select_one("projects/{name}/1@2").make(3)))
"""
    here, other = (world(FAMILIES[name].make(1, seed, 2)) for seed in (3, 4))
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == f"{here}\n"
    assert here["applications"] != other["applications"]


@pytest.mark.full
@every_family
@pytest.mark.parametrize("instance", [1, 2, 3])
def test_level_4_cannot_be_read_whole(name, instance):
    assert sum(app.characters() for app in FAMILIES[name].make(instance, instance, 4).project.apps) > 1_000_000


@pytest.mark.full
@every_family
@pytest.mark.parametrize(("instance", "seed", "level"), [(1, 11, 3), (2, 12, 5), (3, 13, 6)])
def test_high_levels_are_built_and_graded_without_a_desktop(name, instance, seed, level, reader):
    task = FAMILIES[name].make(instance, seed, level)
    assert (projects.of_task(task), lost(task, reader)) == ([], {})
    heedless = next(each for each in task.project.mistakes if each.kind == "ignoring the change")
    assert lost(task, reader, heedless.solution, heedless.files)


@pytest.mark.full
@pytest.mark.timeout(3600)
@every_family
@pytest.mark.parametrize("which", ["1@1", "2@1", "3@1", "1@2", "2@2", "3@2", "3@4"])
def test_it_verifies_in_a_real_box(name, which):
    assert "No fault" in deskwork("verify", f"projects/{name}/{which}").stdout
