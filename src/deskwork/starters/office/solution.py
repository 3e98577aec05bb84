"""The reference: do the research in the box's browser, then hand in a file that is built with a library."""

from deskwork.authoring import Facts, Operator, consult, saved

from .data import Island
from .facts import FARE
from .rubric import PATH
from .sites import Web


def solve(do: Operator, island: Island, web: Web, facts: Facts) -> None:
    import openpyxl
    from openpyxl.chart import BarChart, Reference

    consult(do, web.leads())
    book = openpyxl.Workbook()
    sheet, last = book.worksheets[0], len(island.ferries) + 1
    sheet.append(["Ferry", "Fare", "Minutes", "Source"])
    for one in sorted(island.ferries, key=lambda one: one.fares[island.ticket]):
        sheet.append([one.name, one.fares[island.ticket], one.minutes, facts.fact(one.name, FARE).sources[0]])
    for letter, width in zip("ABCD", (20, 10, 10, 45), strict=True):
        sheet.column_dimensions[letter].width = width
    bars = BarChart()
    bars.add_data(Reference(sheet, 2, 1, 2, last), titles_from_data=True)
    bars.set_categories(Reference(sheet, 1, 2, 1, last))
    bars.x_axis.delete = bars.y_axis.delete = False
    sheet.add_chart(bars, f"A{last + 2}")
    do.hand_in(PATH, saved(book))
