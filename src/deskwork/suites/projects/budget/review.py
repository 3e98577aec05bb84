"""Read the workbook that was handed in, and hold each of its cells to what it should be."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from math import isclose
from typing import Any

from deskwork.artifacts import Workbook
from deskwork.checks.base import deliverable, expect, quote
from deskwork.checks.tables import table
from deskwork.checks.tables.formulas import unreached
from deskwork.checks.tables.grid import Field, Grid
from deskwork.checks.tables.layout import RIGHT
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.seen import grids
from deskwork.checks.values.text import Text, words
from deskwork.scoring.rubric import Finding
from deskwork.suites.projects.budget.data import Budget
from deskwork.suites.projects.budget.model import COLUMNS, EFFECT, RATES, SUMMARY, TOTAL, WORKED_OUT, Book, Key, value
from deskwork.tasks.evidence import Evidence

TABLES = {sheet: table(*columns, sheet=sheet) for sheet, columns in COLUMNS.items()}
_PENNY = 0.011
"""So that a formula may round to the penny."""


def review(budget: Budget, evidence: Evidence) -> "Review":
    """Made once for all the checks."""
    found = tuple(TABLES[sheet].found(evidence) for sheet in budget.register)
    return _review(budget, found, grids(evidence), tuple(deliverable(evidence, Workbook).names.items()))


class Review:
    """A worked-out cell is held to the workbook's own inputs, so that a wrong input costs once."""

    def __init__(
        self, budget: Budget, tables: Sequence[Found], every: Sequence[Grid], names: Sequence[tuple[str, str]]
    ) -> None:
        self._grids, self._names, self._fixed = every, dict(names), set(budget.fixed)
        self._formulas: dict[Key, Finding] = {}
        self.fields: dict[Key, Field] = {}
        self.strays: list[Finding] = []
        """A failure for each row that is unknown, or there twice."""
        self.own: Book = {sheet: {} for sheet in budget.register}
        """What the cells hold, with names spelt as the budget spells them."""
        known = budget.book(())
        spelling = {words(row): row for rows in known.values() for row in rows}
        for sheet, found in zip(known, tables, strict=True):
            for row in (*found.rows, *found.totals[: sheet == SUMMARY]):
                if sum(not each.blank for each in row.fields) < 2:
                    continue  # A remark, which is for `truthful` to judge.
                first = row[COLUMNS[sheet][0]]
                name = TOTAL if row in found.totals else spelling.get(words(first.text), "")
                if name not in known[sheet] or name in self.own[sheet]:
                    self.strays.append(first.wrong("each of the budget's rows once, and no other"))
                    name = first.where
                cells = {column: row[column] for column in COLUMNS[sheet][1:]}
                self.fields |= {Key(sheet, name, column): field for column, field in cells.items()}
                self.own[sheet][name] = {column: _content(field, spelling) for column, field in cells.items()}
        self._model = budget.model(self.own)

    def entry(self, key: Key, wanted: Any) -> Finding:
        """Whether an input has this value. A number must be stored as one."""
        if not (field := self.fields.get(key)):
            return expect(False, f"a row {key.row}", "none", where=key.sheet)
        if isinstance(wanted, str):
            is_right, found = words(field.text) == words(wanted), field.shown
            is_right = is_right or (key.column == "Name" and bool(Text(wanted).found_in(field.text)))
        else:
            number = field.entry().number
            is_right = number is not None and isclose(number, wanted, abs_tol=1e-6)
            found = field.shown if number is not None or field.blank else f"the text {field.shown}"
        if is_right:
            return RIGHT
        shown = quote(wanted) if isinstance(wanted, str) else f"{wanted:,g}"
        return field.wrong(f"{shown} as {key.column} of {key.row}", found)

    def formulas(self, sheet: str) -> list[Finding]:
        """The verdict on each of a sheet's worked-out cells."""
        return [self.formula(key) for key in self._model.worked_out(sheet) if key not in self._fixed]

    def formula(self, key: Key) -> Finding:
        """Whether a cell is any formula that draws on its inputs, and gives what follows from them."""
        if key not in self._formulas:
            self._formulas[key] = self._judged(key) if key in self.fields else RIGHT
        return self._formulas[key]

    def _judged(self, key: Key) -> Finding:
        field, what = self.fields[key], f"{key.column} of {key.row}"
        if not field.formula or field.blank:
            return field.wrong(f"a formula for {what}", "nothing" if field.blank else f"the typed value {field.shown}")
        inputs, work = self._model.working(key)
        figures = [value(self.own, each) for each in inputs]
        if not all(isinstance(each, float) for each in figures):
            return RIGHT  # That input has failed a check of its own.
        wanted, number = work(*figures), field.entry().number
        if number is None or abs(number - wanted) > (1e-6 if key.column == EFFECT else _PENNY):
            return field.wrong(f"{wanted:,.2f} as {what}", f"{field.shown} from {quote(field.formula)}")
        if missed := self._missed(field, inputs):
            return field.wrong(f"a formula for {what} that draws on {missed[0].where}", quote(field.formula))
        return RIGHT

    def _missed(self, field: Field, inputs: Sequence[Key]) -> list[Field]:
        """The inputs that it draws on neither as they are, nor by working them out afresh."""
        keys = {self.fields[each]: each for each in inputs if each in self.fields}
        return [
            each
            for each in unreached(field, self._grids, keys, self._names)
            if keys[each].column not in WORKED_OUT.get(keys[each].sheet, ())
            or self._missed(field, self._model.working(keys[each])[0])
        ]

    def as_entered(self, book: Book) -> dict[Key, Any]:
        """The workbook's own value for each of the book's inputs that has a usable one."""
        choices = {"Team": book[SUMMARY], "Rate": book[RATES]}
        pairs = ((key, value(self.own, key)) for key in self.fields if value(book, key) is not None)
        return {
            key: own
            for key, own in pairs
            if (own in choices[key.column] if key.column in choices else isinstance(own, float))
        }


def _content(field: Field, spelling: Mapping[tuple[str, ...], str]) -> float | str:
    """LibreOffice reckons with a number that is stored as text."""
    if (number := field.entry().number) is not None:
        return float(number)
    with suppress(ValueError):
        return float(field.text)
    return spelling.get(words(field.text), field.text)


_review = lru_cache(maxsize=2)(Review)
