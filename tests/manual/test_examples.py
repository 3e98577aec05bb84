"""The examples that a newcomer copies first, run as they stand."""

import shlex

import pytest
from support.cli import deskwork
from support.layouts import deck, failures, heading, one_slide, slide, textbox
from support.manual import ROOT, blocks, example, prose
from support.verifying import proofs

from deskwork import starters
from deskwork.authoring import Evidence


def names_from(page, containing):
    exec(example(page, containing), names := {})
    return names


def test_the_first_agent_gets_the_score_that_the_page_shows(tmp_path):
    (tmp_path / "bot.py").write_text(example("start.md", "def solve"))
    printed = deskwork(*shlex.split(example("start.md", "--agent python:bot:solve"))[1:], cwd=tmp_path).stdout
    assert set(example("start.md", "SR 50.0%").splitlines()) <= set(printed.splitlines())
    deskwork(*shlex.split(example("start.md", "--html"))[1:], cwd=tmp_path)
    assert "desktop/timezone" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("page", ["authoring.md", "authoring-projects.md", "claims.md", "sites.md", "judge.md"])
def test_the_examples_for_task_authors_run(page):
    examples = blocks(ROOT / "docs" / page, "python")
    assert examples
    for code in examples:
        exec(code, {})


@pytest.mark.parametrize("page", ["checks.md", "checks-tables.md"])
def test_the_example_rubrics_give_nothing_for_no_work(page):
    rubric = names_from(page, "rubric = ")["rubric"]
    reasons = failures(rubric, Evidence(unreadable="it is missing"))
    assert set(reasons) == {check.name for point in rubric for check in point.checks}


def test_the_desktop_task_tells_right_from_wrong():
    task = names_from("authoring.md", "@family")["note"].make()
    given = task.files[0].read().decode()
    assert failures(task.rubric, Evidence(probes={"note": given}))
    assert not failures(task.rubric, Evidence(probes={"note": given.upper()}))


@pytest.mark.full
def test_the_desktop_task_is_sound(tmp_path):
    (tmp_path / "note.py").write_text(example("authoring.md", "@family"))
    assert list(proofs(tmp_path / "note.py")) == ["mine/note"]


def test_the_family_has_the_files_that_the_page_lists(tmp_path):
    section = prose(ROOT / "docs/authoring.md").partition("## An office family")[2].partition("###")[0]
    listed = {line.split("`")[1] for line in section.splitlines() if line.startswith("| `")}
    assert {path.name for path in starters.copy(tmp_path / "ferries", "office").iterdir()} == listed


def test_the_custom_check_gives_the_reason_that_the_page_shows():
    rubric = names_from("authoring.md", "def short_titles")["rubric"]
    short, long = slide(heading("Ferries")), slide(heading("We go to the isle on a boat at ten today"))
    assert not failures(rubric, Evidence(artifact=deck(short, short)))
    (reason,) = failures(rubric, Evidence(artifact=deck(short, long))).values()
    assert f"`{reason}`" in prose(ROOT / "docs/authoring.md")


def test_the_declared_facts_pass_the_truth_and_fail_an_outdated_figure():
    rubric = names_from("claims.md", "Facts()")["rubric"]
    right, wrong = (one_slide(heading("Kelp 14"), textbox(f"It weighs {kg} kg.")) for kg in (1.64, 1.49))
    assert not failures(rubric, Evidence(artifact=right))
    (reason,) = failures(rubric, Evidence(artifact=wrong)).values()
    assert "1.49 kg" in reason
