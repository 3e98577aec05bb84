"""The inherited register, and the cells that the finished workbook has."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING

from deskwork.suites.projects.bookings.data import Occasion
from deskwork.suites.projects.bookings.model import Outcome
from deskwork.suites.projects.bookings.prompt import REGISTER, SUMMARY
from deskwork.writers.blanks import saved
from deskwork.writers.sheets import INK, TINTS, add_sheet, fill, new_book, restyle

if TYPE_CHECKING:
    from openpyxl import Workbook

STYLE = "Yellow"
Cells = list[str | float]
_WIDTHS = dict(zip("ABCDEFGHIJ", (24, 42, 13, 9, 10, 10, 9, 12, 9, 11), strict=True))


def inherited(occasion: Occasion) -> list[Outcome]:
    """The rows of the starting file."""
    entered = ((party, party.entered) for party in occasion.parties if party.entered)
    return [Outcome(party, each.day, each.adults, each.children, "Confirmed") for party, each in entered]


def entry(outcome: Outcome) -> Cells:
    """A row of the register, up to its status."""
    party = outcome.party
    terms: Cells = ["Yes" if party.is_member else "No", party.credit / 100, outcome.status]
    return [party.lead.name, party.address, outcome.day.name, outcome.adults, outcome.children, *terms]


def formulas(occasion: Occasion, row: int, separator: str) -> Cells:
    """Places and Due in one row. `separator` stands between a sheet's name and its cells."""
    adult, child = (f"VLOOKUP(C{row},Summary{separator}$A$2:$D$8,{column},0)" for column in (3, 4))
    price = occasion.setting.formula.format(
        gross=f"D{row}*{adult}+E{row}*{child}",
        member=f'F{row}="Yes"',
        rate=occasion.terms.rule("rate") / 100,
        adults=f"D{row}",
        places=f"I{row}",
    )
    return [f"=D{row}+E{row}", f'=IF(H{row}="Confirmed",{price}-G{row},0)']


def summary(occasion: Occasion, separator: str) -> list[Cells]:
    """The whole sheet."""
    last = len(occasion.parties) + 1
    day, status, places, due = (f"Register{separator}{each}2:{each}{last}" for each in "CHIJ")
    rows: list[Cells] = [list(SUMMARY)]
    for row, queue in enumerate(occasion.queues, 2):
        counts = [f'=SUMIFS({places},{day},A{row},{status},"{each}")' for each in ("Confirmed", "Waiting")]
        prices = [each / 100 for each in occasion.terms.prices(queue.day)]
        rows.append(
            [queue.day.name, queue.capacity, *prices, *counts, f"=B{row}-E{row}", f"=SUMIF({day},A{row},{due})"]
        )
    return [*rows, ["Total", *[""] * 6, f"=SUM(H2:H{len(rows)})"]]


def starting_file(occasion: Occasion) -> bytes:
    """The register as it is inherited."""
    return saved(_register(map(entry, inherited(occasion))))


def finished_file(occasion: Occasion, outcomes: Sequence[Outcome]) -> bytes:
    """What the reference leaves, if it comes to these outcomes."""
    ordered = sorted(outcomes, key=lambda each: each.party.lead.name)
    book = _register([*entry(each), *formulas(occasion, row, "!")] for row, each in enumerate(ordered, 2))
    for row in (row for row, each in enumerate(ordered, 2) if each.status == "Waiting"):
        fill(book.worksheets[0][f"H{row}"], "yellow")
    sheet = add_sheet(book, "Summary")
    for cells in summary(occasion, "!"):
        sheet.append([None if each == "" else each for each in cells])
    for letter in "ABCDEFGH":
        sheet.column_dimensions[letter].width = 13
    return saved(book)


def _register(rows: Iterable[Cells]) -> "Workbook":
    from openpyxl.styles import NamedStyle, PatternFill

    book, sheet = new_book("Register")
    book.add_named_style(NamedStyle(STYLE, font=copy(sheet["A1"].font), fill=PatternFill("solid", TINTS["yellow"])))
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    for row, cells in enumerate((REGISTER, *rows), 1):
        for column, content in enumerate(cells, 1):
            sheet.cell(row, column, content)
    for letter in "GJ":
        sheet.column_dimensions[letter].number_format = "0.00"
        for cell in sheet[letter]:
            cell.number_format = "0.00"
    for cell in (sheet[f"{letter}1"] for letter in _WIDTHS):
        fill(cell, INK)
        restyle(cell, bold=True, color="FFFFFF")
    sheet.freeze_panes = "A2"
    return book
