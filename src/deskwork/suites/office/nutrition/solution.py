"""The reference: follow the leads, then hand in both sheets."""

from io import BytesIO
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.nutrition.data import UNITS, Nutrition
from deskwork.suites.office.nutrition.prompt import PATH
from deskwork.suites.office.nutrition.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook

_TINTS = ("FDE9D0", "DCEBF7", "E2F2DA")


def solve(do: Operator, d: Nutrition, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(d, web)))


def workbook(d: Nutrition, web: Web) -> "Workbook":
    import openpyxl
    from openpyxl.drawing.image import Image
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.worksheet.properties import PageSetupProperties

    book, wishes, daily = openpyxl.Workbook(), d.wishes, d.daily[d.wishes.readers]
    sheet, needs, bold = book.worksheets[0], book.create_sheet("Daily values"), Font(name="Calibri", bold=True)
    letters, last = dict(zip(wishes.nutrients, "CDEFGH", strict=True)), len(d.ingredients) + 2
    headers = {name: f"{name} ({UNITS[name]})" for name in letters}
    sheet.title, sheet["A1"] = "Nutrients", wishes.title
    sheet.append(["Ingredient", "Grams", *headers.values(), "Source"])
    for each in d.ingredients:
        figures = (round(each.figures[name] * each.grams / 100, 2) for name in letters)
        sheet.append([each.food.name.capitalize(), round(each.grams, 1), *figures, web.sources(each)[0]])
    sheet.append(["Total", None, *(f"=SUM({letter}3:{letter}{last})" for letter in letters.values())])
    for (label, members), tint in zip(wishes.groups.items(), _TINTS, strict=False):
        sheet[f"{letters[members[0]]}1"] = label
        sheet.merge_cells(f"{letters[members[0]]}1:{letters[members[-1]]}1")
        for name in members:
            for cell in sheet[letters[name]]:
                cell.fill = PatternFill("solid", fgColor=tint)
                if 2 < cell.row <= last and cell.value > daily[name] * wishes.percent / 100:
                    cell.font = bold
    needs.append(["Nutrient", "Daily value", "Share"])
    for row, (name, letter) in enumerate(letters.items(), 2):
        needs.append([headers[name], daily[name], f"=Nutrients!{letter}{last + 1}/B{row}"])
        needs[f"C{row}"].number_format = "0%"
    for cell in (cell for cells in sheet[f"B1:H{last + 1}"] for cell in cells):
        cell.number_format, cell.alignment = "0.0", Alignment(horizontal="center")
    for cell in (*sheet[1], *sheet[2], *sheet[last + 1], *needs[1]):
        cell.font, cell.border = bold, Border(bottom=Side("thin", "999999"))
    for page, widths in ((sheet, (30, 10, *[17] * 6, 56)), (needs, (20, 14, 10))):
        for letter, width in zip("ABCDEFGHI", widths, strict=False):
            page.column_dimensions[letter].width = width
    for cell in needs[1][1:]:
        cell.alignment = Alignment(horizontal="right")
    sheet.add_image(Image(BytesIO(d.photo.png())), f"A{last + 3}")
    sheet.page_setup.orientation = "landscape"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    return book
