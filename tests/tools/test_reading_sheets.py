"""What a person sees of a spreadsheet, `read_screen` gives too."""

import re

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName
from support.typing_scripts import contents, office

from deskwork.writers.blanks import saved


def workbook():
    made = openpyxl.Workbook()
    sheet = made.active
    for row in range(1, 101):
        sheet.cell(row, 1, f"near {row}")
        sheet.cell(row, 40, f"far {row}")
    sheet.freeze_panes = "B2"
    sheet["C4"], sheet["C5"], sheet["C8"] = "x" * 4100, "y" * 4000, "hover"
    sheet["C8"].comment = Comment("Context the otter", "Keeper")
    merged = made.create_sheet("Rates")
    merged["A1"], merged["A2"], merged["B3"], merged["C4"] = "Heading", "Side", "inner", "further"
    merged.merge_cells("A1:H1")
    merged.merge_cells("A2:A9")
    made.defined_names["rate"] = DefinedName("rate", attr_text="Rates!$A$1")
    return saved(made)


@pytest.fixture(scope="module")
def shared(engine, tmp_path_factory):
    with office(engine, tmp_path_factory.mktemp("sheets"), "calc", workbook) as made:
        yield made


@pytest.fixture
def do(shared):
    shared("key", keys="ctrl+shift+F5")
    shared("type", text="$Sheet.B2\n")
    return shared


def cells(do):
    return re.findall(r'\] cell "(\w+)" value', do("read_screen", search="] cell "))


def test_frozen_rows_and_columns_are_listed_once_and_can_be_clicked(do):
    do("key", keys="ctrl+End")
    listed = cells(do)
    assert [listed.count(name) for name in ("A1", "AN1", "A100", "AN100", "A2")] == [1, 1, 1, 1, 0]
    for name, address in (("A100", "$Sheet.$A$100"), ("AN1", "$Sheet.$AN$1")):
        do("click", id=do.widget("cell", name))
        assert contents(do)["selected"] == address


def test_a_long_cell_says_how_much_is_cut(do):
    assert 'x" (cut: 100 more characters) at ' in do("read_screen", search='cell "C4"')
    assert f'value="{"y" * 4000}" at ' in do("read_screen", search='cell "C5"')


def test_hovering_shows_a_cells_comment(do):
    assert "No match" in do("read_screen", search="Context the otter")
    do("click", id=do.widget("cell", "C8"), count=0)
    places = re.findall(r"at (\d+),", do("read_screen", search="Context the otter"))
    assert places
    assert all(int(x) > 100 for x in places), "the frozen column does not show it"


def test_a_merged_cell_hides_no_others(do):
    do("key", keys="ctrl+Next")
    assert sorted(cells(do)) == ["A1", "A2", "B3", "C4"]


def test_a_range_typed_into_manage_names_keeps_its_order(do):
    do("key", keys="ctrl+F3")
    do("click", id=do.widget("text", "The reference of the selected area"))
    do("key", keys="ctrl+a")
    do("type", text="$Rates.$C$5")
    do("click", id=do.widget("button", "OK"))
    assert contents(do)["names"] == {"rate": "$Rates.$C$5"}


def test_dragging_with_control_adds_to_the_selection(do):
    for _ in range(2):
        do("click", x=662, y=256)
        for top in (296, 376):
            do("drag", x=662, y=top, to_x=662, to_y=top + 40, hold="ctrl")
        assert re.findall(r"\d+", contents(do)["selected"]) == ["4", "6", "8", "10", "12"]


def test_a_button_that_looks_whether_it_is_still_pressed_takes_each_click_once(do):
    for count in range(3, 8):
        do("click", x=115, y=727)  # The button that adds a sheet.
        assert f"of {count}" in do("read_screen", search=f"of {count}", wait=30)  # The status bar lags.


def test_an_id_is_clicked_where_it_is_after_libreoffice_has_corrected_its_places(engine, tmp_path):
    """Until it has met the pointer, it gives what it draws itself a place that is too high."""
    with office(engine, tmp_path, "calc", workbook()) as do:
        ids = [re.search(r"\[(d\d+)\]", do("read_screen", search=each, wait=30))[1] for each in ('"Bold', 'cell "C8"')]
        places = [[do("click", id=each) and do("pointer") for each in ids] for _ in range(2)]
        assert places[0] == places[1]
        assert "focused" in do("read_screen", search='cell "C8"')
