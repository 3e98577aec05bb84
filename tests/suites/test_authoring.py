"""`deskwork new` and `deskwork tasks`, as an author uses them."""

import json
import time
import zipfile
from io import BytesIO

import pytest
from support.cli import deskwork, refusal
from support.verifying import proofs

from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook


def listed(*words, **options):
    return json.loads(deskwork("tasks", *words, "--json", **options).stdout)


def test_a_new_family_and_a_new_desktop_task_are_sound(tmp_path):
    assert "deskwork verify ./office" in deskwork("new", "office", cwd=tmp_path).stdout
    deskwork("new", tmp_path / "My_Note", "--desktop")
    assert [task["id"] for task in listed("./office", cwd=tmp_path)] == ["mine/office/1", "mine/office/2"]
    assert list(proofs(tmp_path, "--tasks", "my-note,2", "--seed", 4)) == ["mine/my-note", "mine/office/2"]


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "taken").mkdir()
    for path in (tmp_path / "taken" / "data.py", tmp_path / "note.py"):
        path.write_text("mine")
    assert "already exists" in refusal("new", tmp_path / "taken")
    assert "already exists" in refusal("new", tmp_path / "note", "--desktop")
    assert "add --desktop" in refusal("new", tmp_path / "other.py")
    assert "cannot name a task" in refusal("new", tmp_path / "two words")
    assert "cannot write" in refusal("new", tmp_path / "note.py" / "below")
    assert {path.read_text() for path in tmp_path.rglob("*.py")} == {"mine"}


def test_tasks_are_filtered():
    some = ("office/letter", "office/film-list", "desktop")
    assert {task["id"][:-2] for task in listed(*some, "--artifact", "Workbook")} == {"office/film-list"}
    assert [task["id"] for task in listed(*some, "--domain", "theatre", "--check-type", "visual")] == [
        "office/letter/4"
    ]
    assert refusal("tasks", *some, "--artifact", "deck").endswith("'deck'. They have: document, workbook")


def test_statistics_count_what_is_listed():
    tasks, counts = listed("office/letter", "T1"), listed("office/letter", "T1", "--stats")
    checks = [check for task in tasks for point in task["checkpoints"] for check in point["checks"]]
    assert (counts["tasks"], counts["checks"], counts["artifacts"]) == (6, len(checks), {"document": 5})
    assert counts["types"]["visual"] == sum(check["type"] == "visual" for check in checks)
    assert sum(counts["mechanisms"].values()) == len(checks)
    assert (
        f"{counts['types']['visual'] / len(checks):.0%}" in deskwork("tasks", "office/letter", "T1", "--stats").stdout
    )


@pytest.mark.parametrize("blank", [blank_deck, blank_document, blank_workbook])
def test_a_starting_file_does_not_tell_when_it_was_made(blank):
    with zipfile.ZipFile(BytesIO(blank())) as package:
        assert {part.date_time for part in package.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        assert time.strftime("%Y-%m-%d", time.gmtime()).encode() not in package.read("docProps/core.xml")


def test_a_blank_document_is_in_the_mode_that_keeps_pictures_in_their_cells():
    with zipfile.ZipFile(BytesIO(blank_document())) as package:
        setting = package.read("word/settings.xml").partition(b'"compatibilityMode"')[2].partition(b">")[0]
    assert b'w:val="15"' in setting
