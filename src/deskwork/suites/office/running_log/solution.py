"""The reference: the runs in the runner's units, the race's figures, and two charts."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.running_log.data import Activity, Season
from deskwork.suites.office.running_log.prompt import COLUMNS, LABELS, PATH, starting_workbook
from deskwork.suites.office.running_log.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.chart import ScatterChart

_DAY_ZERO = date(1899, 12, 30)
_LINES = {"Qualifying": "C55A11", "Winning": "2E7D32"}


def solve(do: Operator, season: Season, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(season, web, season.runs)))


def workbook(season: Season, web: Web, runs: Sequence[Activity]) -> "Workbook":
    book, unit, names = starting_workbook(season), season.runner.unit, [*COLUMNS, *_LINES]
    sheet, sums = book.worksheets[0], ["={Minutes}/{Distance}", "=SUM(B$2:B{row})", "=J$3/J$2", "=J$4/J$2"]
    rows: list[list[sheets.Content]] = [
        [run.day, round(season.distance(run), 2), round(run.moving / 60, 2), *sums] for run in runs
    ]
    log = sheets.write_table(sheet, names, rows, formats=dict.fromkeys(names, "0.00") | {"Date": "d mmm yyyy"})
    figures = [
        (f"{LABELS[0]} ({unit})", round(season.race_distance, 2), "0.00"),
        (f"{LABELS[1]} (min)", season.standards[season.category], "0.00"),
        (f"{LABELS[2]} (min)", round(season.winner.chip / 60, 2), "0.00"),
    ]
    sheets.write_figures(sheet, "I2", figures)
    sheets.widen(sheet["H1"], 3)
    sheets.widen(sheet["K1"], 28)
    sheets.put(sheet["I6"], web.standards_url)
    sheets.put(sheet["I7"], web.results_urls()[-1])

    paces = _by_date(log, runs, f"Pace, in minutes per {unit.removesuffix('s')}", {"Pace": sheets.INK, **_LINES})
    dots = paces.series[0]
    dots.graphicalProperties.line.solidFill, dots.graphicalProperties.line.noFill = None, True
    dots.marker.symbol, dots.marker.size = "circle", 7
    paces.y_axis.scaling.min = int(season.winner.chip / 60 / season.race_distance - 0.3)
    totals = _by_date(log, runs, f"Distance so far, in {unit}", {"Cumulative": sheets.INK})
    totals.legend = None
    sheet.add_chart(paces, f"A{log.last + 2}")
    sheet.add_chart(totals, f"H{log.last + 2}")
    return book


def _by_date(log: sheets.Written, runs: Sequence[Activity], title: str, colours: dict[str, str]) -> "ScatterChart":
    from openpyxl.chart import ScatterChart
    from openpyxl.chart.axis import NumericAxis, Scaling
    from openpyxl.chart.series_factory import SeriesFactory
    from openpyxl.chart.shapes import GraphicalProperties

    lines = ScatterChart(scatterStyle="lineMarker")
    for name, colour in colours.items():
        series = SeriesFactory(log.reference(name, with_header=True), log.reference("Date"), title_from_data=True)
        series.graphicalProperties.line.solidFill, series.graphicalProperties.line.width = colour, 22_000
        series.marker.symbol, series.marker.graphicalProperties = "none", GraphicalProperties(solidFill=colour)
        series.smooth = False
        lines.series.append(series)
    lines.title, lines.width, lines.height = title, 15, 9
    days = [(run.day - _DAY_ZERO).days for run in runs]
    span = Scaling(min=min(days) - 1, max=max(days) + 1)
    lines.x_axis = NumericAxis(axId=10, crossAx=20, axPos="b", scaling=span, majorUnit=14, numFmt="d mmm")
    lines.x_axis.majorGridlines = None
    lines.x_axis.delete = lines.y_axis.delete = False
    return lines
