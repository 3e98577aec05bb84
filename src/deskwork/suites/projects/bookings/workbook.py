"""The inherited register, and the cells that the finished workbook has."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import plain_sheets
from deskwork.suites.common.plain_sheets import Cells
from deskwork.suites.projects.bookings.data import Occasion
from deskwork.suites.projects.bookings.model import Outcome
from deskwork.suites.projects.bookings.prompt import REGISTER, SUMMARY
from deskwork.writers.blanks import saved
from deskwork.writers.sheets import fill

if TYPE_CHECKING:
    from openpyxl import Workbook

_WIDTHS = (24, 42, 13, 9, 10, 10, 9, 12, 9, 11)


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
    plain_sheets.add(book, "Summary", summary(occasion, "!"))
    return saved(book)


def _register(rows: Iterable[Cells]) -> "Workbook":
    return plain_sheets.listing("Register", [list(REGISTER), *rows], _WIDTHS, {"G": "0.00", "J": "0.00"})
