"""The reference: the first three runs that suit the plan, with the forecast and the danger rose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.names import long_date
from deskwork.suites.office.ski_tour.data import COMPASS, Mountains, Run
from deskwork.suites.office.ski_tour.prompt import COLUMNS, FILLS, FORECAST, PATH
from deskwork.suites.office.ski_tour.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook

_FORMATS = {"Slope": '0"°"', "Top": '#,##0" m"', "Latitude": "0.0000", "Longitude": "0.0000"}
_FORMATS |= {"New snow": '0" cm"', "Wind": '0" km/h"', "Temperature": '0" °C"'}


def solve(do: Operator, mountains: Mountains, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(mountains, web, mountains.eligible[:3])))


def workbook(mountains: Mountains, web: Web, runs: Sequence[Run]) -> "Workbook":
    runs = sorted(runs, key=lambda run: run.slope)
    rows: list[list[sheets.Content]] = [
        [
            *(run.name, run.slope, COMPASS[run.aspect].capitalize(), run.top),
            *(round(seconds / 3600, 4) for seconds in run.start),
            *(mountains.danger(run), web.run_url(run)),
            *(round(figure, 1) for figure in mountains.forecast),
        ]
        for run in runs
    ]
    book, sheet = sheets.new_book("Tour")
    sheets.write_title(sheet, f"Ski tour in the {mountains.range}, {long_date(mountains.plan.day)}")
    tour = sheets.write_table(sheet, COLUMNS, rows, top=3, formats=_FORMATS)
    tour.group("Forecast", FORECAST[0], FORECAST[-1], "blue")
    for name in FORECAST:
        sheets.widen(tour.header(name), 15)
        tour.merge_down(name)
    for cell, run in zip(tour.cells("Danger"), runs, strict=True):
        sheets.fill(cell, FILLS[mountains.danger(run) - 1])
    sheets.put(sheet[f"A{tour.last + 2}"], "Weather from:")
    sheets.put(sheet[f"B{tour.last + 2}"], web.forecast_urls(mountains.stations[0])[0])
    sheets.add_picture(sheet[f"A{tour.last + 4}"], mountains.rose().png(), 450, grow=False)
    return book
