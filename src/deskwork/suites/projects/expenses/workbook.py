"""The bank's statement, and the cells that the finished workbook has."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import plain_sheets
from deskwork.suites.common.plain_sheets import Cells
from deskwork.suites.projects.expenses.data import Claim
from deskwork.suites.projects.expenses.model import CATEGORIES, Entry, Line, Trip
from deskwork.suites.projects.expenses.prompt import STATEMENT, TRIPS
from deskwork.writers.blanks import saved
from deskwork.writers.sheets import fill

if TYPE_CHECKING:
    from openpyxl import Workbook

_WIDTHS = (7, 13, 50, 11, 13, 10, 11, 11, 10, 11)
_FORMATS = {"B": "yyyy-mm-dd", "D": "0.00", "H": "0.00", "I": "0.0000", "J": "0.00"}


def reconciled(entry: Entry) -> Cells:
    """A line's cells from its status onwards."""
    receipt, row = entry.claimed, entry.line.number + 1
    if not (receipt and receipt.trip):
        return [entry.status]
    figures: Cells = [entry.allowed / 100, float(entry.rate), f"=ROUND(H{row}/I{row},2)"]
    return [entry.status, receipt.trip.code, receipt.category, *figures]


def summary(claims: Mapping[Trip, Sequence[Claim]], lines: int, separator: str) -> list[Cells]:
    """The whole sheet. `separator` stands between a sheet's name and its cells."""
    trips, categories, sums = (f"Statement{separator}{each}2:{each}{lines + 1}" for each in "FGJ")
    rows: list[Cells] = [list(TRIPS)]
    for row, (trip, filed) in enumerate(claims.items(), 2):
        spent = [f'=SUMIFS({sums},{trips},A{row},{categories},"{each}")' for each in CATEGORIES]
        claimed = sum(sum(each.totals.values()) for each in filed) / 100
        rows.append([trip.code, *spent, claimed, f"=ROUND(SUM(B{row}:D{row})-E{row},2)"])
    return [*rows, ["Total", "", "", "", f"=SUM(E2:E{len(rows)})"]]


def starting_file(lines: Sequence[Line]) -> bytes:
    """The statement as the bank gives it, with the headers to be filled in."""
    return saved(_statement(list(map(_banked, lines))))


def finished_file(entries: Sequence[Entry], claims: Mapping[Trip, Sequence[Claim]]) -> bytes:
    """What the reference leaves, if it comes to these entries and claims."""
    book = _statement([[*_banked(each.line), *reconciled(each)] for each in entries])
    for entry in (each for each in entries if each.claimed):
        fill(book.worksheets[0][f"E{entry.line.number + 1}"], "yellow")
    plain_sheets.add(book, "Trips", summary(claims, len(entries), "!"))
    return saved(book)


def _banked(line: Line) -> Cells:
    return [line.number, line.posted, line.description, line.charged / 100]


def _statement(rows: Sequence[Cells]) -> "Workbook":
    return plain_sheets.listing("Statement", [list(STATEMENT), *rows], _WIDTHS, _FORMATS)
