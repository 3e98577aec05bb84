"""The reference: read each film's page and the festival's word on it, then hand in the list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.film_list.data import Film, FilmList
from deskwork.suites.office.film_list.prompt import PATH, Wishes, columns
from deskwork.suites.office.film_list.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.chart import BarChart
    from openpyxl.worksheet.worksheet import Worksheet

_FILLS = {"green": "C6EFCE", "red": "FFC7CE", "blue": "BDD7EE", "yellow": "FFF299"}
_INK = "1F3864"


def solve(do: Operator, world: FilmList, wishes: Wishes, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(world, wishes, web, shortlist(world, wishes))))


def shortlist(world: FilmList, wishes: Wishes) -> list[Film]:
    return sorted(world.eligible, key=lambda film: film.minutes, reverse=wishes.longest_first)


def cells(world: FilmList, web: Web, film: Film) -> list[str | float]:
    facts: dict[str, str | float] = {
        "Title": film.title,
        "Year": film.year,
        "Award": ", ".join(film.won),
        "Minutes": film.minutes,
        "Rating": film.rating,
        "Film source": web.film_url(film),
        "Award source": web.award_url(film),
    }
    return [facts[name] for name in columns(world)]


def workbook(world: FilmList, wishes: Wishes, web: Web, films: Sequence[Film]) -> "Workbook":
    import openpyxl
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.worksheet.properties import PageSetupProperties

    book = openpyxl.Workbook()
    sheet, names, last = book.worksheets[0], columns(world), len(films) + 1
    sheet.title, sheet.freeze_panes = world.filters.genre, "A2"
    sheet.append(names)
    for film in films:
        sheet.append(cells(world, web, film))
    letters = dict(zip(names, "ABCDEFG", strict=False))
    for name, letter in letters.items():
        header, *below = sheet[letter]
        header.font, header.fill = Font(name="Calibri", bold=True, color="FFFFFF"), PatternFill("solid", fgColor=_INK)
        sheet.column_dimensions[letter].width = max(len(str(cell.value)) for cell in sheet[letter]) + 4
        for cell in (header, *below):
            cell.alignment = Alignment(horizontal="center" if name in ("Year", "Minutes", "Rating") else "left")
        for cell in below:
            if name == "Rating":
                cell.number_format = "0.0"
            elif name.endswith("source"):
                cell.hyperlink, cell.font = cell.value, Font(name="Calibri", color="0563C1", underline="single")
    ratings = sheet[letters["Rating"]][1:]
    for extreme, colour in ((max, wishes.best), (min, wishes.worst)):
        extreme(ratings, key=lambda cell: cell.value).fill = PatternFill("solid", fgColor=_FILLS[colour])

    kind, _, summed = wishes.summary.partition(" ")
    letter = letters[summed.title()]
    sheet[f"A{last + 1}"], figure = wishes.summary, sheet[f"{letter}{last + 1}"]
    figure.value = f"={'SUM' if kind == 'Total' else 'AVERAGE'}({letter}2:{letter}{last})"
    figure.number_format, figure.alignment = "0" if kind == "Total" else "0.0", Alignment(horizontal="center")
    for cell in sheet[last + 1]:
        cell.font, cell.border = Font(name="Calibri", bold=True), Border(top=Side("thin"))

    sheet.add_chart(_bars(sheet, wishes, names.index(wishes.charted) + 1, last), f"A{last + 3}")
    sheet.page_setup.orientation = "landscape"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    return book


def _bars(sheet: "Worksheet", wishes: Wishes, column: int, last: int) -> "BarChart":
    from openpyxl.chart import BarChart, Reference

    bars = BarChart(barDir="bar", gapWidth=60)
    bars.title = "ReelIndex rating, out of 10" if wishes.charted == "Rating" else "Running time in minutes"
    bars.add_data(Reference(sheet, column, 1, column, last), titles_from_data=True)
    bars.set_categories(Reference(sheet, 1, 2, 1, last))
    bars.series[0].graphicalProperties.solidFill = _INK
    bars.legend, bars.width, bars.height = None, 20, 9
    bars.x_axis.delete = bars.y_axis.delete = False
    # The films run down the chart as they do down the table.
    bars.x_axis.scaling.orientation, bars.y_axis.crosses, bars.y_axis.scaling.min = "maxMin", "max", 0
    return bars
