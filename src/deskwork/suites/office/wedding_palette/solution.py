"""The reference: the ten shades, the first of their photos, and for each recipe the first shades that fit."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from deskwork.checks.colours import contrast
from deskwork.suites.common import research
from deskwork.suites.office.wedding_palette.data import ROLES, Product, Wedding, tone
from deskwork.suites.office.wedding_palette.prompt import COLUMNS, PATH
from deskwork.suites.office.wedding_palette.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

_EMU_PER_PT = 12700


def solve(do: Operator, wedding: Wedding, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(wedding, web, wedding.chosen)))


def workbook(wedding: Wedding, web: Web, products: Sequence[Product]) -> "Workbook":
    book, sheet = sheets.new_book("Shades")
    rows: list[list[sheets.Content]] = [
        [each.shade.name, f"#{each.shade.code}", None, each.price, web.url(each)] for each in products
    ]
    table = sheets.write_table(sheet, COLUMNS, rows, formats={"Price": "[$£]0.00"})
    for cell, each in zip(table.cells("Swatch"), products, strict=True):
        sheets.fill(cell, each.shade.code)
    down, across = wedding.wishes.grid
    for at, each in enumerate(products[: down * across]):
        add_photo(sheet, each.photo.png(), 8 + at % across * 128, 60 + 18 * len(rows) + at // across * 128, 120, 120)

    sheet, names = sheets.add_sheet(book, "Palettes"), wedding.wishes.palettes
    by_tone = {tone(each.shade): each.shade for each in products}
    picks = [[by_tone[wanted] for wanted in wedding.recipes[name]] for name in names]
    rows = [[name, *(shade.name for shade in picked)] for name, picked in zip(names, picks, strict=True)]
    table = sheets.write_table(sheet, ["Palette", *ROLES], rows)
    for at, picked in enumerate(picks):
        sheet.row_dimensions[at + 2].height = 48
        for role, shade in zip(ROLES, picked, strict=True):
            sheets.fill(table.cell(role, at), shade.code)
            sheets.restyle(table.cell(role, at), color=max("FFFFFF", "000000", key=partial(contrast, shade.code)))
    sheets.put(sheet["A6"], "Recipes:")
    sheets.put(sheet["B6"], web.recipes_url)
    return book


def add_photo(sheet: "Worksheet", png: bytes, *frame: int) -> None:
    """At a left, top, width and height in points."""
    from openpyxl.drawing.image import Image
    from openpyxl.drawing.spreadsheet_drawing import AbsoluteAnchor
    from openpyxl.drawing.xdr import XDRPoint2D, XDRPositiveSize2D

    left, top, width, height = (each * _EMU_PER_PT for each in frame)
    photo = Image(BytesIO(png))
    photo.anchor = AbsoluteAnchor(XDRPoint2D(left, top), XDRPositiveSize2D(width, height))
    sheet.add_image(photo)
