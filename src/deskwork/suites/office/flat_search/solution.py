"""The reference: the flats that qualify, with their colour scales and a summary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.flat_search.data import Flat, Town
from deskwork.suites.office.flat_search.prompt import PATH, Wishes, columns
from deskwork.suites.office.flat_search.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook

_FUNCTIONS = {"Average": "AVERAGE", "Lowest": "MIN", "Highest": "MAX"}


def solve(do: Operator, town: Town, wishes: Wishes, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(town, wishes, web, town.eligible)))


def workbook(town: Town, wishes: Wishes, web: Web, flats: Sequence[Flat]) -> "Workbook":
    rows: list[list[sheets.Content]] = [
        [
            *(flat.address, flat.bedrooms, flat.cost, flat.size, flat.commute, "={Cost}/{Size}"),
            "Yes" if flat.has(town.needs.feature) else "No",
            web.listing_url(flat),
        ]
        for flat in sorted(flats, key=lambda flat: flat.cost if wishes.order == "Cost" else flat.commute)
    ]
    money = f'"{town.needs.sign}"#,##0'
    book, sheet = sheets.new_book(town.name)
    listed = sheets.write_table(sheet, columns(town), rows, formats={"Cost": money, "Cost per m²": f"{money}.00"})
    listed.colour_scale("Cost", "green", "red")
    listed.colour_scale("Size", "red", "green")
    listed.colour_scale("Commute", "green", "red")
    figures = []
    for label in wishes.summary:
        kind, column = label.title().split()
        figures.append((label, f"={_FUNCTIONS[kind]}({listed.range(column)})", money if column == "Cost" else "0.0"))
    sheets.write_figures(sheet, "J2", figures)
    sheets.widen(sheet["I1"], 3)
    sheets.put(sheet[f"A{listed.last + 2}"], "Timetable:")
    sheets.put(sheet[f"B{listed.last + 2}"], web.timetable_url)
    return book
