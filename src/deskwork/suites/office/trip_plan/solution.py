"""The reference: the plan that the town was made around."""

from collections.abc import Sequence
from datetime import time
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.trip_plan.data import Outing, Trip
from deskwork.suites.office.trip_plan.prompt import COLUMNS, PATH
from deskwork.suites.office.trip_plan.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook

_FORMATS = {"Date": "ddd d mmm yyyy", "Start": "hh:mm", "End": "hh:mm", "Cost": "[$€]0.00"}


def solve(do: Operator, trip: Trip, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(trip, web, trip.plan())))


def workbook(trip: Trip, web: Web, plan: Sequence[Outing]) -> "Workbook":
    from openpyxl.styles import Alignment

    book, sheet = sheets.new_book(trip.town)
    costs = [trip.cost(each.place, each.kind) for each in plan]
    rows: list[list[sheets.Content]] = [
        [each.day, _time(each.start), _time(each.end), each.place.name, each.ride, cost, web.url(each.place)]
        for each, cost in zip(plan, costs, strict=True)
    ]
    table = sheets.write_table(sheet, COLUMNS, rows, formats=_FORMATS, freeze=True)
    for cell, cost in zip(table.cells("Cost"), costs, strict=True):
        sheets.fill(cell, ("green", "yellow", "red")[sum(cost >= start for start in trip.party.bands)])
    for name in COLUMNS[:3]:
        for cell in (table.header(name), *table.cells(name)):
            cell.alignment = Alignment("left", "center")
    table.add_totals("Total", {"Cost": f"=SUM({table.range('Cost')})"})
    sheets.add_picture(table.cell("Place", len(rows) + 2), trip.tram.png(), 240)
    return book


def _time(minutes: int) -> time:
    return time(minutes // 60, minutes % 60)
