"""Many keys in one call have the effect of the same keys one to a call."""

from random import Random

import pytest
from support.desk import hands
from support.typing_scripts import PHRASES, command, contents, office, one_by_one, perform, script, slow_down

from deskwork.runs.attempt import autosave
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.snapshots import Snapshots


def outcome(engine, folder, app, calls, *, loaded=False):
    """What the file holds after the calls, and which window is in front. A new box each time: dialogs remember."""
    with office(engine, folder, app) as do:
        before = contents(do)
        if loaded:
            slow_down(do)
        said, after = perform(do, calls), contents(do)
    assert after != before
    assert "LibreOffice" in said, "a dialog is still open"
    return after


def test_a_short_script_in_impress(engine, tmp_path):
    calls = script("impress", seed=1, phrases=2)
    separate = outcome(engine, tmp_path / "separate", "impress", one_by_one(calls))
    assert outcome(engine, tmp_path / "chained", "impress", calls) == separate, calls


@pytest.mark.full
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("app", PHRASES)
def test_every_phrase_in_some_order_and_under_load(engine, tmp_path, app, seed):
    calls = script(app, seed)
    separate = outcome(engine, tmp_path / "separate", app, one_by_one(calls))
    assert outcome(engine, tmp_path / "chained", app, calls, loaded=bool(seed)) == separate, calls


@pytest.mark.full
@pytest.mark.parametrize("app", PHRASES)
def test_a_snapshot_between_any_two_calls_loses_no_key(engine, tmp_path, monkeypatch, app):
    calls = script(app, seed=2)
    monkeypatch.setattr(autosave, "SECONDS", 10_000)
    monkeypatch.setattr(autosave, "STEPS", 10_000)
    undisturbed = outcome(engine, tmp_path / "never", app, calls)
    monkeypatch.setattr(autosave, "STEPS", 1)
    assert outcome(engine, tmp_path / "always", app, calls) == undisturbed, calls
    assert len(list(Snapshots(EvidenceFolder(tmp_path / "always" / "evidence")))) > 3


@pytest.mark.full
def test_each_slide_is_retitled_and_its_body_left_alone(engine, tmp_path):
    with office(engine, tmp_path, "impress") as do:
        for word in ("Elm", "Fir", "Oak"):
            perform(do, [("key", "Escape Escape Next Tab F2 ctrl+a"), ("type", word)])
        texts = [[shape[3][0][1][0] for shape in slide] for slide in contents(do)["slides"][1:4]]
    assert texts == [["Elm", "Body 2"], ["Fir", "Body 3"], ["Oak", "Body 4"]]


@pytest.mark.full
def test_type_returns_only_when_a_slow_program_has_taken_all_of_a_long_text(engine, tmp_path):
    text = " ".join(["Seven otters swam up the cold river."] * 20)
    with office(engine, tmp_path, "writer") as do:
        slow_down(do)
        do("type", text=f"{text}\n")
        assert contents(do)["text"][0][1][0] == text


@pytest.mark.full
def test_a_table_with_empty_cells_keeps_its_columns_under_load(engine, tmp_path):
    chance = Random(1)
    rows = [[*chance.choices(["", "", "", "7", "=1+1", "elm"], k=5), "x"] for _ in range(8)]
    with office(engine, tmp_path, "calc") as do:
        slow_down(do)
        perform(do, [("key", "Down"), ("type", "".join("\t".join(row) + "\n" for row in rows))])
        typed = [cell[:3] for cell in contents(do)["sheets"]["Sheet"] if cell[0]]
    assert typed == [[at, column, text] for at, row in enumerate(rows, 1) for column, text in enumerate(row) if text]


@pytest.mark.full
def test_a_charts_data_table_takes_every_value(engine, tmp_path):
    with office(engine, tmp_path, "impress") as do:
        command(do, "InsertObjectChart")
        do("click", id=do.widget("button", "Data Table"))
        do.widget("button", "Insert Row")
        do("type", text="Elm\t1\t2\t3\tFir\t4.5\t55\t6\tOak\t7\t8\t9\tYew\t10\t0.25\t12\t")
        do("key", keys="alt+c")
        chart = contents(do)["slides"][0][-1]
    assert chart["rows"] == ["Elm", "Fir", "Oak", "Yew"]
    assert chart["values"] == [[1, 2, 3], [4.5, 55, 6], [7, 8, 9], [10, 0.25, 12]]


@pytest.mark.parametrize("tool", ["type", pytest.param("key", marks=pytest.mark.full)])
def test_what_follows_enter_goes_to_the_page_that_it_opens(engine, tmp_path, tool):
    slow = b"<script>for (const end = Date.now() + 2000; Date.now() < end;);</script>"
    with hands(engine, tmp_path) as do:
        do.hand_in("~/one.html", slow + b"<form action=two.html><input name=q autofocus></form>")
        do.hand_in("~/two.html", slow + b"<input autofocus oninput='document.title = `[${value}]`'>")
        do("launch", app="chromium")
        do("key", keys="ctrl+l")
        if tool == "type":
            do("type", text="/home/user/one.html\none\ntwo")
        else:
            do("type", text="/home/user/one.html")
            do("key", keys="Enter o n e Enter t w o")
        assert "“[two]” at file:///home/user/two.html?q=one" in do("read_page")


@pytest.mark.full
def test_what_follows_enter_waits_for_a_page_that_is_slow_to_draw(engine, tmp_path):
    noise = b"<filter id=f><feTurbulence baseFrequency=.05 numOctaves=9 /></filter>"
    drawing = b"<svg width=1200 height=500>" + noise + b"<rect width=1200 height=500 filter='url(#f)' />" * 5
    with hands(engine, tmp_path) as do:
        do.hand_in("~/one.html", b"<form action=two.html><input name=q autofocus></form>")
        do.hand_in("~/two.html", b"<input autofocus oninput='document.title = `[${value}]`'>" + drawing)
        do("launch", app="chromium")
        for turn in range(10):
            do("key", keys="ctrl+l")
            do("type", text=f"/home/user/one.html\n{turn}\ntwo")
            assert f"“[two]” at file:///home/user/two.html?q={turn}" in do("read_page")
