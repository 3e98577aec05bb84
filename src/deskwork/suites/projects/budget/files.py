"""The workbook as a file: as it is inherited, and as it is left."""

from collections.abc import Sequence
from typing import Any

from deskwork.suites.projects.budget.faults import NAME, Fault
from deskwork.suites.projects.budget.model import COLUMNS, CORRECTIONS, EFFECT, RISE, SUMMARY, Key, Model, value
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

PATH = "~/Documents/budget.xlsx"
_POUNDS = ("Salary", "Price", "Fee", "Base", "Uplifted", "Total", *COLUMNS[SUMMARY][1:])
_FORMATS = dict.fromkeys(_POUNDS, "#,##0") | {"FTE": "0.0", RISE: "0.0", EFFECT: "0.000"}
_WIDTHS = {"Name": 28, "Team": 16, "Uplifted": 16, "Total": 16, "Item": 20, "Kind": 20}
"""With room for what is to be entered."""


def row(model: Model, sheet: str, name: str) -> list[Any]:
    """What a row's cells hold: its name, its inputs and its formulas."""
    cells = (Key(sheet, name, column) for column in COLUMNS[sheet][1:])
    return [name, *(model.formula(key) if value(model.book, key) is None else value(model.book, key) for key in cells)]


def workbook(model: Model, faults: Sequence[Fault] = (), corrections: Sequence[Sequence[str]] = ()) -> bytes:
    """The file, with these faults in it and these rows in its list of corrections."""
    from openpyxl.styles import Alignment
    from openpyxl.workbook.defined_name import DefinedName

    book, first = sheets.new_book(SUMMARY)
    for name, columns in COLUMNS.items():
        rows = corrections if name == CORRECTIONS else [row(model, name, each) for each in model.book[name]]
        sheet = first if name == SUMMARY else sheets.add_sheet(book, name)
        table = sheets.write_table(sheet, columns, rows, formats=_FORMATS, freeze=True)
        for column in columns:
            sheets.widen(table.header(column), _WIDTHS.get(column, 14 * (name == SUMMARY)))
            for cell in table.cells(column):
                cell.alignment = Alignment(vertical="center")  # So that a number which is text stands out on the left.
            if name == SUMMARY:
                sheets.restyle(table.cells(column)[-1], bold=True)
    names = model.names() | {each.key.row: each.content for each in faults if each.kind == NAME}
    for name, cells in names.items():
        book.defined_names[name] = DefinedName(name, attr_text=cells)
    for fault in (each for each in faults if each.kind != NAME):
        book[fault.key.sheet][model.address(fault.key)] = fault.content
    return saved(book)
