"""Snapshots of the deliverable in a real LibreOffice: what they hold, and that the agent cannot tell they are taken."""

import io
import re
import threading
import time
import zipfile
from random import Random

import pptx
import pytest
from PIL import Image
from support.autosaving import (
    ask_office,
    cells,
    click_placeholder,
    collected,
    opened,
    snapshot,
    stored,
    texts,
    words,
)
from support.cli import until

from deskwork.runs.attempt import autosave
from deskwork.runs.store.snapshots import Snapshots
from deskwork.tasks.site import Response
from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook, saved

STATE = "file.isModified(), file.UndoManager.getAllUndoActionTitles(), file.UndoManager.getAllRedoActionTitles()"


@pytest.fixture
def on_demand(monkeypatch):
    monkeypatch.setattr(autosave, "STEPS", 10_000)
    monkeypatch.setattr(autosave, "SECONDS", 10_000)


@pytest.mark.full
def test_writer_keeps_its_selection_undo_and_dialog(engine, tmp_path, on_demand):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="One two three")
        do("key", keys="ctrl+z ctrl+Home shift+Right shift+Right")
        before = ask_office(do, STATE)
        assert words(snapshot(do)) == "One two "
        assert ask_office(do, STATE) == before
        assert before.startswith("True")
        do("key", keys="ctrl+y ctrl+Home shift+Right shift+Right")
        snapshot(do)
        do("type", text="Ag")
        do("key", keys="End ctrl+F12")
        assert do.widget("button", "Cancel")
        assert words(snapshot(do)) == "Age two three"
        assert "Insert Table" in do("key", keys="Tab")
        do("key", keys="Escape")
        do("type", text="!")
        assert do.sh("sha256sum < Documents/note.docx").split()[0] == do.stage._original.blob, "the file is not written"
        assert words(collected(do)) == "Age two three!"


@pytest.mark.full
def test_calc_keeps_a_half_typed_cell_and_stores_no_move_of_the_cursor(engine, tmp_path, on_demand):
    with opened(engine, tmp_path, "sums.xlsx", blank_workbook) as do:
        do("type", text="1\n2\n=SUM(A1:")
        before = ask_office(do, STATE)
        assert cells(snapshot(do)) == {"A1": 1, "A2": 2}
        assert ask_office(do, STATE) == before
        do("type", text="A2)\n")
        do("key", keys="ctrl+Home shift+Down ctrl+c")
        assert cells(snapshot(do))["A3"] == "=SUM(A1:A2)"
        do("key", keys="Next Next Right")
        snapshot(do)
        assert len(stored(do)) == 2
        do("key", keys="ctrl+Home Right ctrl+v")
        snapshot(do)
        do("key", keys="ctrl+z")
        snapshot(do)
        _, summed, pasted, undone = Snapshots(do.evidence)
        assert summed.blob == undone.blob != pasted.blob
        assert cells(collected(do)) == {"A1": 1, "A2": 2, "A3": "=SUM(A1:A2)"}


def test_impress_keeps_its_typing_and_undo_and_saves_what_it_shows(engine, tmp_path, on_demand):
    with opened(engine, tmp_path, "talk.pptx", blank_deck) as do:
        click_placeholder(do, "to add Title")
        do("type", text="One")
        assert texts(snapshot(do)) == [["One", ""]]
        do("type", text=" two X")
        do("key", keys="shift+Left")
        assert texts(snapshot(do)) == [["One two X", ""]]
        do("type", text="3")
        do("key", keys="Escape Escape")
        click_placeholder(do, "to add Text")
        do("type", text="Undone")
        assert texts(snapshot(do)) == [["One two 3", "Undone"]]
        do("key", keys="Escape Escape")
        assert texts(snapshot(do)) == [["One two 3", "Undone"]]
        do("key", keys="ctrl+z")
        assert texts(snapshot(do)) == [["One two 3", ""]]
        do("key", keys="ctrl+y")
        assert texts(snapshot(do)) == [["One two 3", "Undone"]]
        do("key", keys="ctrl+z")
        assert "Click to add Text" in do("read_screen", search="to add Text", wait=30)
        click_placeholder(do, "One two 3")
        snapshot(do)
        do("key", keys="End")
        do("type", text=" and more")
        do("key", keys="Escape Escape ctrl+s")
        until(lambda: ask_office(do, "file.isModified()") == "False")
        assert texts(collected(do)) == [["One two 3 and more", ""]], "as the agent saved it itself"


@pytest.mark.full
def test_an_open_menu_a_list_and_a_drag_go_on(engine, tmp_path, on_demand, monkeypatch):
    with opened(engine, tmp_path, "sums.xlsx", blank_workbook) as do:
        do("type", text="Apple\nPear\n")
        do("key", keys="alt+Down")
        snapshot(do)
        do("key", keys="Down Return")
        do("key", keys="ctrl+Home")
        do("click", id=do.widget("menu", "Edit"))
        item = do.widget("menu item", "Select All")
        snapshot(do)
        do("click", id=item)
        assert ask_office(do, "file.CurrentSelection.Rows.Count") == "3"
        do("key", keys="ctrl+b")
        before = len(stored(do))
        do("mouse_down", x=400, y=400)
        monkeypatch.setattr(autosave, "STEPS", 1)
        do("click", x=500, y=450, count=0)
        assert len(stored(do)) == before
        do("mouse_up", x=700, y=550)
        assert len(stored(do)) == before + 1
        dragged = ask_office(do, "file.CurrentSelection.AbsoluteName")
        do("key", keys="ctrl+Home")
        do("drag", x=400, y=400, to_x=700, to_y=550)
        assert ":" in dragged
        assert ask_office(do, "file.CurrentSelection.AbsoluteName") == dragged
        assert cells(collected(do)) == {"A1": "Apple", "A2": "Pear", "A3": "Apple"}


def shapes_deck():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_table(1, 1, 0, 0, 4_000_000, 900_000).table.cell(0, 0).text = "Cell"
    shapes.add_group_shape().shapes.add_textbox(0, 2_000_000, 4_000_000, 900_000).text = "Grouped"
    return saved(deck)


@pytest.mark.full
def test_text_added_to_a_table_or_a_group_after_a_snapshot_is_saved(engine, tmp_path, on_demand):
    with opened(engine, tmp_path, "talk.pptx", shapes_deck) as do:
        do("read_screen", search="Grouped", wait=30)
        for addition in (" one", " two\nthree"):
            for keys in ("Escape Escape Escape Tab F2 End", "Escape Escape Escape Tab Tab F3 Tab F2 ctrl+End"):
                for key in keys.split():
                    do("key", keys=key)
                do("type", text=addition)
                snapshot(do)
            do("key", keys="Escape Escape ctrl+F3")
        table, group = pptx.Presentation(collected(do)).slides[0].shapes
        found = table.table.cell(0, 0).text, group.shapes[0].text
        assert [each.lower() for each in found] == ["cell one two\nthree", "grouped one two\nthree"]


DRAW_TWO = """
first, second = shapes = [file.createInstance("com.sun.star.drawing.CustomShape") for _ in range(2)]
for shape in shapes:
    shape.Size = uno.createUnoStruct("com.sun.star.awt.Size", 5000, 2000)
    file.DrawPages[0].add(shape)
    shape.createCustomShapeDefaults("rectangle")
first.String = "Stays"
first.createTextCursor().CharWeight = 150
file.CurrentController.select(second)
"""


def markup(content):
    with zipfile.ZipFile(content) as package:
        return "".join(package.read(part).decode() for part in package.namelist() if part.endswith(".xml"))


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "blank"), [("talk.pptx", blank_deck), ("sums.xlsx", blank_workbook), ("note.docx", blank_document)]
)
def test_a_shapes_text_that_is_undone_after_a_snapshot_is_not_saved(engine, tmp_path, on_demand, name, blank):
    with opened(engine, tmp_path, name, blank) as do:
        ask_office(do, "", first=DRAW_TWO)
        if blank is blank_document:  # Writer does not take keys for a shape that a script has selected.
            do("key", keys="Escape")
            do("click", x=384, y=290)
        do("key", keys="F2")
        do("type", text="Regretted")
        do("key", keys="Escape")
        assert "Regretted" in markup(snapshot(do))
        do("key", keys="ctrl+z")
        assert "Regretted" not in markup(snapshot(do))
        do("key", keys="ctrl+y")
        assert "Regretted" in markup(snapshot(do))
        do("key", keys="ctrl+z")
        saved_markup = markup(collected(do))
        assert "Regretted" not in saved_markup
        assert re.search(r'(b="1"|<w:b/>)((?!</[aw]:r>).)*>Stays<', saved_markup)
        assert not do.stage.mishaps


def deck_with_photo():
    photo = io.BytesIO()
    Image.frombytes("RGB", (800, 600), Random(0).randbytes(800 * 600 * 3)).save(photo, "PNG")
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.add_picture(photo, 0, 3_000_000, 3_000_000)
    return saved(deck)


@pytest.mark.full
def test_a_picture_is_stored_once_and_a_deck_that_is_left_alone_is_not_stored_again(engine, tmp_path, on_demand):
    with opened(engine, tmp_path, "talk.pptx", deck_with_photo) as do:
        click_placeholder(do, "to add Title")
        for letter in "123":
            do("type", text=letter)
            for _ in range(3):
                last = snapshot(do)
        assert len(stored(do)) == 3
        assert len(deck_with_photo()) < do.stage.autosave.snapshots.size < 1.2 * len(deck_with_photo())
        title, photo = pptx.Presentation(last).slides[0].shapes
        assert (title.text, photo.image.size) == ("123", (800, 600))


@pytest.mark.full
@pytest.mark.parametrize("state", ["wizard", "edited"])
def test_a_chart_that_is_being_made_is_left_open_and_stored_once(engine, tmp_path, on_demand, state):
    with opened(engine, tmp_path, "sums.xlsx", blank_workbook) as do:
        do("type", text="a\tb\nx\t1\ny\t2\n")
        do("key", keys="ctrl+Home ctrl+shift+End")
        do("click", id=do.widget("menu", "Insert"))
        do("click", id=do.widget("menu item", "Chart"))
        finish = do.widget("button", "Finish")
        if state == "edited":
            do("click", id=finish)
        for _ in range(2):
            snapshot(do)
        assert len(stored(do)) == 1
        assert do.widget("button", "Finish" if state == "wizard" else "Chart Type")


class Site:
    host = "pages.test"

    def respond(self, request):
        return Response(b"A page")


def test_snapshots_come_by_steps_and_by_time_and_take_none_of_the_agents(engine, tmp_path, monkeypatch):
    add = Snapshots.add

    def add_slowly(*arguments, **more):
        time.sleep(1)
        add(*arguments, **more)

    monkeypatch.setattr(Snapshots, "add", add_slowly)
    monkeypatch.setattr(autosave, "SECONDS", 10_000)
    with opened(engine, tmp_path, "note.docx", blank_document, sites=[Site()]) as do:
        session, began = do.session, time.monotonic()
        session.clock.start()
        while session.steps < 10:
            do.sh("true")
        assert not stored(do), "nothing has changed"
        do("type", text="Early")
        while session.steps < 20:
            do.sh("curl -s pages.test")
        do.sh("true")
        (first,) = Snapshots(do.evidence)
        assert (first.step, first.visits, first.name) == (20, 9, "note.docx")
        assert first.seconds - 0.001 <= session.clock.seconds_used <= time.monotonic() - began - 1
        assert session.clock.model_seconds + session.clock.tool_seconds <= session.clock.seconds_used
        do("type", text=" and late")
        monkeypatch.setattr(autosave, "SECONDS", 0.1)
        until(lambda: stored(do)[1:])
        assert [each.step for each in Snapshots(do.evidence)] == [20, 22]
        assert [words(each) for each in stored(do)] == ["Early", "Early and late"]


def test_an_action_is_answered_before_its_snapshot_and_the_end_loses_nothing(engine, tmp_path, on_demand, monkeypatch):
    add, answered, waits = Snapshots.add, threading.Event(), []

    def add_once_answered(*arguments, **more):
        waits.append(answered.wait(20))
        add(*arguments, **more)

    monkeypatch.setattr(Snapshots, "add", add_once_answered)
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        do("type", text="Early")
        monkeypatch.setattr(autosave, "_QUIET_SECONDS", 10_000)
        monkeypatch.setattr(autosave, "STEPS", 2)
        do("type", text=" and late")
        answered.set()
        assert [words(each) for each in stored(do)] == ["Early and late"]
        assert waits == [True]
        do("type", text=" and")
        do("type", text=" last")
        assert words(collected(do)) == "Early and late and last"
        assert not do.stage.mishaps
