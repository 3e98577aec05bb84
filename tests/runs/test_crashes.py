"""LibreOffice dies, hangs or is closed, and the work is graded all the same."""

import json
from pathlib import Path

import pytest
from support.autosaving import ask_office, cells, click_placeholder, collected, opened, snapshot, texts, words
from support.cli import attempt, deskwork, run, script, until
from support.desk import bare_task, hands

from deskwork.runs.attempt import autosave
from deskwork.tasks.task import Deliverable
from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook

TASK = Path(__file__).parents[1] / "support/writing_task.py"
KILL = "pkill -9 soffice.bin"


@pytest.fixture(autouse=True)
def on_demand(monkeypatch):
    monkeypatch.setattr(autosave, "STEPS", 10_000)
    monkeypatch.setattr(autosave, "SECONDS", 10_000)


def unnoticed(do, command):
    """Something that happens in the box between two of the agent's actions."""
    do.session.box.call("guest.shell.run", command=command, seconds=60, limit=1000)


def test_after_a_crash_the_agent_is_told_goes_on_and_the_report_names_it(tmp_path):
    act = "deskwork act"
    agent = script(
        f"set -e; {act} type text=Dear; for n in $(seq 9); do {act} shell command=true; done; "
        f"{act} shell command='{KILL}' | grep -q 'LibreOffice crashed.*as it was after step 10'; "
        f"{act} key keys=ctrl+End; {act} type text=' Ada'; deskwork finish"
    )
    (result,) = run(tmp_path, TASK, "--agent", agent, "--routes", "shell,screen")["attempts"]
    assert (result["status"], result["success"], result["crashes"]) == ("finished", True, 1)
    assert result["cause"] == "LibreOffice crashed after step 11, and the file was opened again as it was after step 10"
    assert "LibreOffice crashed" in deskwork("report", tmp_path).stdout
    deskwork("report", tmp_path, "--html", tmp_path / "page.html")
    assert "LibreOffice crashed after step 11" in (tmp_path / "page.html").read_text()
    (log,) = tmp_path.glob("attempts/**/evidence/snapshots.jsonl")
    assert 10 in [json.loads(line)["step"] for line in log.read_text().splitlines()]


@pytest.mark.full
def test_keys_meant_for_a_window_that_has_crashed_are_not_pressed(engine, tmp_path):
    with opened(engine, tmp_path, "sums.xlsx", blank_workbook) as do:
        do("type", text="Kept\n")
        snapshot(do)
        do("type", text="Lost\n")
        unnoticed(do, KILL)
        said = do.refused("type", text="Misplaced\n")
        assert "LibreOffice crashed" in said
        assert "not taken" in said
        do("key", keys="ctrl+Home Right")
        assert "crashed" not in do("type", text="Again\n")
        snapshot(do)
        unnoticed(do, KILL)
        assert cells(collected(do)) == {"A1": "Kept", "B1": "Again"}
        assert (do.stage.autosave.crashes, len(do.stage.mishaps)) == (2, 2)


@pytest.mark.full
@pytest.mark.parametrize("signal", ["SEGV", "ABRT", "TERM"])
def test_every_kind_of_death_is_a_crash(engine, tmp_path, signal):
    with opened(engine, tmp_path, "talk.pptx", blank_deck) as do:
        click_placeholder(do, "to add Title")
        do("type", text="Kept")
        snapshot(do)
        unnoticed(do, f"pkill -{signal} soffice.bin")
        until(lambda: do.stage.mishaps)
        seen = do.desk.act("screenshot")
        assert seen.image
        assert "was opened again as it was after step" in seen.text
        click_placeholder(do, "to add Text")
        do("type", text="Added")
        assert texts(collected(do)) == [["Kept", "Added"]]
        assert do.stage.autosave.crashes == 1


@pytest.mark.full
def test_to_close_libreoffice_is_no_crash_and_what_was_discarded_stays_so(engine, tmp_path):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="Saved")
        do("key", keys="ctrl+s")
        do("type", text=" and discarded")
        snapshot(do)
        do("key", keys="ctrl+q")
        do("click", id=do.widget("button", "Don’t Save"))
        assert do.sh("pidwait soffice.bin; true") == ""
        assert (do.stage.autosave.crashes, do.sh("pgrep soffice; true")) == (0, "")
        do("launch", app="writer", path="Documents/note.docx")
        do("read_screen", search="Saved", wait=30)
        assert "as it was last saved" in do.sh(KILL)
        assert words(collected(do)) == "Saved"


@pytest.mark.full
def test_a_file_written_since_the_snapshot_is_not_overwritten_by_it(engine, tmp_path):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="Older")
        snapshot(do)
        do("type", text=" and newer")
        do("key", keys="ctrl+s")
        assert "as it was last saved" in do.sh(KILL)
        assert words(collected(do)) == "Older and newer"


@pytest.mark.full
@pytest.mark.parametrize(
    ("damage", "graded"),
    [
        ("sudo rm -rf /run/deskwork /tmp /usr/bin/python3*; pkill -STOP soffice.bin", "Early and late"),
        ("pkill python3; chmod a-w Documents Documents/*", "Early and late"),
        ("sudo bash -c 'kill -STOP -1'", "Early and late"),
        ("rm -rf Documents", "Early and late"),
        ("sudo rm /usr/bin/python3*; pkill python3", "Early"),
        ("pkill -9 Xvfb; pidwait soffice.bin", "Early"),
        ("sudo bash -c 'kill -9 -1'", "Early"),
        ("sudo prlimit --pid 1 --cpu=0:0; sleep 50", "Early"),
    ],
)
def test_whatever_is_done_to_the_box_the_newest_work_that_can_be_had_is_graded(engine, tmp_path, damage, graded):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="Early")
        snapshot(do)
        do("type", text=" and late")
        do.desk.act("shell", command=damage, timeout=10)
        assert words(collected(do)) == graded
        assert graded != "Early" or do.stage.mishaps
        do.session.errors.clear()


@pytest.mark.full
def test_a_formula_that_never_ends_leaves_the_last_snapshot(engine, tmp_path, monkeypatch):
    with opened(engine, tmp_path, "sums.xlsx", blank_workbook) as do:
        do("type", text="Kept\n")
        snapshot(do)
        slow = "=SUMPRODUCT(VDB(ROW(B1:B99);0;1E9;0;1E9;2;1))"
        do.desk.act("type", text=f"{slow}\n")
        monkeypatch.setattr(autosave, "SAVE_SECONDS", 3)
        assert cells(collected(do)) == {"A1": "Kept"}
        assert do.stage.mishaps == [
            "the last save failed (LibreOffice gave no answer in 3 s), so the snapshot of step 1 was graded"
        ]


@pytest.mark.full
def test_work_saved_under_another_name_is_named_in_the_reason(tmp_path):
    act = "deskwork act"
    agent = script(
        f"set -e; {act} type text='Dear Ada'; {act} key keys=ctrl+shift+s; {act} read_screen search=Cancel wait=30; "
        f"{act} key keys=ctrl+a; {act} type text='/home/user/Desktop/final.docx\n'; "
        f"{act} read_screen search='final.docx —' wait=30"
    )
    result = attempt(tmp_path, TASK, agent)
    (reason,) = [check["reason"] for check in result["checkpoints"][0]["checks"]]
    assert (result["success"], result["crashes"]) == (False, 0)
    assert "work was saved as /home/user/Desktop/final.docx, but only note.docx is graded" in reason


@pytest.mark.full
def test_a_save_as_in_any_format_or_folder_is_noted_and_a_copy_of_the_starting_file_is_not(engine, tmp_path):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="Dear Ada")
        do.sh("cp Documents/note.docx backup.docx; mkdir .drafts")
        text = "uno.createUnoStruct('com.sun.star.beans.PropertyValue', 'FilterName', 0, 'Text', 0)"
        ask_office(do, f"file.storeAsURL('file:///home/user/.drafts/note.txt', ({text},))")
        assert words(collected(do)) == ""
        assert do.evidence.collected().saved_elsewhere == ("/home/user/.drafts/note.txt",)


@pytest.mark.full
def test_without_the_shell_route_the_file_is_opened_again_too(engine, tmp_path):
    task = bare_task(deliverable=Deliverable("~/sums.xlsx", blank_workbook))
    with hands(engine, tmp_path, task, ("screen", "browser")) as do:
        do("type", text="Kept\n")
        snapshot(do)
        do.session.box.call("guest.shell.run", command=KILL, seconds=60, limit=1000, root=True)
        assert "opened again as it was after step 1" in do.desk.act("screenshot").text
        do("key", keys="ctrl+Home Right")
        do("type", text="Added")
        assert cells(collected(do)) == {"A1": "Kept", "B1": "Added"}
