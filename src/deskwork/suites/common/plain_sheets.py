"""Workbooks as an office has them: a long list under a frozen header, which an agent carries on, and a summary."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from string import ascii_uppercase
from typing import TYPE_CHECKING

from deskwork.writers.sheets import INK, TINTS, add_sheet, fill, new_book, restyle

if TYPE_CHECKING:
    from openpyxl import Workbook

YELLOW = "Yellow"
"""A cell style that a listing has, for a conditional format to give."""
Cells = list[str | float | date]


def listing(name: str, rows: Sequence[Cells], widths: Sequence[int], formats: Mapping[str, str]) -> "Workbook":
    """A book of one sheet, whose first row is the header. `formats` are by column letter, and hold for new rows too."""
    from openpyxl.styles import NamedStyle, PatternFill

    book, sheet = new_book(name)
    for cells in rows:
        sheet.append(cells)
    book.add_named_style(NamedStyle(YELLOW, font=copy(sheet["A1"].font), fill=PatternFill("solid", TINTS["yellow"])))
    for letter, width in zip(ascii_uppercase, widths, strict=False):
        sheet.column_dimensions[letter].width = width
        fill(sheet[f"{letter}1"], INK)
        restyle(sheet[f"{letter}1"], bold=True, color="FFFFFF")
    for letter, number_format in formats.items():
        sheet.column_dimensions[letter].number_format = number_format
        for cell in sheet[letter]:
            cell.number_format = number_format
    sheet.freeze_panes = "A2"
    return book


def add(book: "Workbook", name: str, rows: Sequence[Cells]) -> None:
    """Add a sheet with these rows and no styles, as typing them leaves it."""
    sheet = add_sheet(book, name)
    for cells in rows:
        sheet.append([None if each == "" else each for each in cells])
    for letter in ascii_uppercase[: len(rows[0])]:
        sheet.column_dimensions[letter].width = 13
