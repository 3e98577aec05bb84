"""How the workbook works: its sheets, and for each worked-out cell its formula, its inputs and its arithmetic."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

STAFF, CONTRACTS, INCOME = LEDGERS = ("Staff", "Contracts", "Income")
SUMMARY, RATES, SETTINGS, CORRECTIONS = "Summary", "Rates", "Settings", "Corrections"
RISE, EFFECT, THIS_YEAR, LAST_YEAR, TOTAL = "Rise %", "Effect %", "This year", "Last year", "Total"
AMOUNT = {STAFF: "Salary", CONTRACTS: "Price", INCOME: "Fee"}
QUANTITY = {STAFF: "FTE", CONTRACTS: "Units", INCOME: "Units"}
WORKED_OUT = {
    RATES: (EFFECT,),
    **dict.fromkeys(LEDGERS, ("Base", "Uplifted", TOTAL)),
    SUMMARY: (*LEDGERS, "Overhead", "Net"),
}
"""Sheets and columns, each after those that it draws on."""
COLUMNS = {
    SUMMARY: ("Team", *WORKED_OUT[SUMMARY]),
    **{s: ("Line", "Name", "Team", "Rate", AMOUNT[s], QUANTITY[s], "Months", *WORKED_OUT[s]) for s in LEDGERS},
    RATES: ("Code", "Covers", RISE, "Months", EFFECT),
    SETTINGS: ("Name", "Meaning", THIS_YEAR, LAST_YEAR),
    CORRECTIONS: ("Item", "Kind"),
}

Book = dict[str, dict[str, dict[str, Any]]]
"""Values by sheet, by the text in a row's first cell, and by column. One in a worked-out column is a fixed figure."""


class Key(NamedTuple):
    """A cell, wherever its row has been moved to."""

    sheet: str
    row: str
    column: str


class Rule(NamedTuple):
    """How a ledger's Total follows from Uplifted and the settings with these names."""

    formula: str
    names: tuple[str, ...]
    work: Callable[..., float]
    words: str


def keys(book: Book) -> Iterator[Key]:
    """Every cell that has a value."""
    return (Key(sheet, row, column) for sheet, rows in book.items() for row, cells in rows.items() for column in cells)


def value(book: Book, key: Key) -> Any:
    """What a cell holds, or None."""
    return book[key.sheet].get(key.row, {}).get(key.column)


def changed(book: Book, changes: Mapping[Key, Any]) -> Book:
    """A copy with these values. A row that is not there yet is added at the end."""
    copy = {sheet: {row: dict(cells) for row, cells in rows.items()} for sheet, rows in book.items()}
    for (sheet, row, column), content in changes.items():
        copy[sheet].setdefault(row, {})[column] = content
    return copy


class Model:
    """A book's inputs under a setting's rules, laid out with each sheet's header in row 1."""

    def __init__(self, book: Book, rules: Mapping[str, Rule]) -> None:
        self.book, self.rules = book, rules

    def worked_out(self, sheet: str) -> list[Key]:
        """The sheet's cells in columns of formulas."""
        return [Key(sheet, row, column) for row in self.book[sheet] for column in WORKED_OUT.get(sheet, ())]

    def working(self, key: Key) -> tuple[list[Key], Callable[..., float]]:
        """The cells that this one follows from, and what makes its value of theirs."""
        sheet, row, column = key

        def own(*columns: str) -> list[Key]:
            return [Key(sheet, row, each) for each in columns]

        if (sheet, row) == (SUMMARY, TOTAL):
            return [Key(sheet, team, column) for team in self.book[sheet] if team != TOTAL], _sum
        if column in LEDGERS:
            lines = (line for line, cells in self.book[column].items() if cells["Team"] == row)
            return [Key(column, line, TOTAL) for line in lines], _sum
        match column:
            case "Overhead":
                return [*own(STAFF), Key(SETTINGS, "OverheadRate", THIS_YEAR)], lambda staff, rate: staff * rate / 100
            case "Net":
                return own(INCOME, STAFF, CONTRACTS, "Overhead"), lambda income, *costs: sum(costs) - income
            case "Base":
                return own(AMOUNT[sheet], QUANTITY[sheet], "Months"), lambda each, count, n: each * count * n / 12
            case "Uplifted":
                effect = Key(RATES, self.book[sheet][row]["Rate"], EFFECT)
                return [*own("Base"), effect], lambda base, percent: base * (1 + percent / 100)
            case "Total":
                rule = self.rules[sheet]
                return [*own("Uplifted"), *(Key(SETTINGS, name, THIS_YEAR) for name in rule.names)], rule.work
        return own(RISE, "Months"), lambda rise, months: rise * months / 12

    @cached_property
    def values(self) -> Book:
        """The book with all that is worked out."""
        book = changed(self.book, {})
        for key in (key for sheet in WORKED_OUT for key in self.worked_out(sheet) if value(book, key) is None):
            inputs, work = self.working(key)
            book[key.sheet][key.row][key.column] = work(*(value(book, each) for each in inputs))
        return book

    def formula(self, key: Key) -> str:
        """As Excel writes it."""
        sheet, row, column = key
        if (sheet, row) == (SUMMARY, TOTAL):
            return f"=SUM({letter(sheet, column)}2:{letter(sheet, column)}{self.number(key) - 1})"
        if column in LEDGERS:
            return self.team_sum(key, TOTAL, 2, len(self.book[column]) + 1)
        pattern = {
            EFFECT: "={Rise %}*{Months}/12",
            "Base": f"={{{AMOUNT.get(sheet)}}}*{{{QUANTITY.get(sheet)}}}*{{Months}}/12",
            "Uplifted": "={Base}*(1+VLOOKUP({Rate},RateTable,5,0)/100)",
            "Overhead": "={Staff}*OverheadRate/100",
            "Net": "={Staff}+{Contracts}+{Overhead}-{Income}",
        }.get(column) or self.rules[sheet].formula
        return pattern.format_map({each: self.address(Key(sheet, row, each)) for each in COLUMNS[sheet]})

    def team_sum(self, key: Key, column: str, first: int, last: int) -> str:
        """A formula for this cell of the summary, over one column and these rows of its ledger."""
        places = (letter(key.column, each) for each in ("Team", column))
        teams, figures = (f"{key.column}!${at}${first}:${at}${last}" for at in places)
        return f"=SUMIF({teams},$A{self.number(key)},{figures})"

    def names(self) -> dict[str, str]:
        """What each defined name stands for."""
        settings = {name: self.anchored(Key(SETTINGS, name, THIS_YEAR)) for name in self.book[SETTINGS]}
        return settings | {"RateTable": f"{RATES}!$A$2:$E${len(self.book[RATES]) + 1}"}

    def number(self, key: Key) -> int:
        """The number of its row."""
        return self._numbers[key.sheet][key.row]

    def address(self, key: Key) -> str:
        """As in `C7`."""
        return f"{letter(key.sheet, key.column)}{self.number(key)}"

    def anchored(self, key: Key) -> str:
        """As in `Staff!$C$7`."""
        return f"{key.sheet}!${letter(key.sheet, key.column)}${self.number(key)}"

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {sheet: {row: number for number, row in enumerate(rows, 2)} for sheet, rows in self.book.items()}


def letter(sheet: str, column: str) -> str:
    """Where a column stands."""
    return ascii_uppercase[COLUMNS[sheet].index(column)]


def _sum(*figures: float) -> float:
    return sum(figures)
