"""Checks on what a table holds that need no outside facts: order, derived values, formulas, totals and links."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import Any

from deskwork.checks.base import Check, expect, quote, with_article
from deskwork.checks.sources import why_not_served
from deskwork.checks.tables.columns import Column, as_column
from deskwork.checks.tables.formulas import computed
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, Layout, all_of
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.seen import grids
from deskwork.checks.tables.sheets import beside_label, find_label, settle
from deskwork.checks.tables.units import NO_UNIT
from deskwork.checks.values import Entry, Expected, Mention, Number, as_value
from deskwork.checks.values.text import fold, words
from deskwork.checks.values.urls import canonical
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence


class _AnyNumber(Number):
    def __init__(self) -> None:
        super().__init__(0, within=inf)

    def __str__(self) -> str:
        return "a number"

    def means(self, entry: Entry | str) -> Mention | None:
        """However it is shown, which is for `summary` to grade."""
        return super().means(entry if isinstance(entry, str) else entry._replace(as_stored=True))


class Contents(Layout):
    def complete(self, *columns: str) -> Check:
        """No cell of these columns, or of any, is empty or an error."""
        self.require(*columns)

        def test(row: Row) -> Finding:
            gaps = (
                name for name in columns or self.names if row[name].blank or getattr(row[name].cell, "error", False)
            )
            return next((row[name].wrong(f"a value for {name}") for name in gaps), RIGHT)

        return self.each_row(
            f"Every row has {', '.join(columns) or 'all its values'}", "structural", "tree_query", test
        )

    def numeric(self, *columns: str) -> Check:
        """On a sheet, these columns hold numbers that a formula can use: no text, dates or times."""
        self.require(*columns)

        def test(row: Row) -> Finding:
            for field in (row[column] for column in columns):
                if field.entry().number is None or (field.cell and field.cell.temporal):
                    return field.wrong("a plain number", _not_a_number(field))
            return RIGHT

        return self.each_row(f"{' and '.join(columns)}: plain numbers", "formatting", "tree_query", test)

    def distinct(self, column: str) -> Check:
        """No two rows have the same text or link here."""
        self.require(column)

        def test(found: Found, _: Evidence) -> Finding:
            firsts: dict[tuple[str, ...], Row] = {}
            findings = []
            for row in found.rows:
                field = row[column]
                first = firsts.setdefault(tuple(map(canonical, field.links)) or words(field.text), row)
                again = None if field.blank else f"that of {first[column].where} again"
                findings.append(
                    RIGHT
                    if first is row and not field.blank
                    else field.wrong(f"{with_article(column)} of its own", again)
                )
            return all_of(findings)

        return self.check(f"No {column} is repeated", "content", "exact", test)

    def every_row(self, column: str, wanted: str, rule: Callable[[Row], bool], *, type: CheckType = "content") -> Check:
        """A rule of your own. `wanted` says what it asks of the column, such as "at most 900"."""
        self.require(column)
        return self.each_row(
            f"{column} is {wanted}", type, "exact", lambda row: RIGHT if rule(row) else row[column].wrong(wanted)
        )

    def sorted_by(self, column: str, *, descending: bool = False, then: str | None = None) -> Check:
        """By number, length of time or date. Ties stand in any order, or from A to Z by `then`."""
        self.require(column, then or column)

        def test(found: Found, _: Evidence) -> Finding:
            if unread := next((row[column] for row in found.rows if row.reading(column) is None), None):
                return unread.wrong(f"a number for {column}")
            ways = [[(-1 if descending else 1) * (n or 0) for n in way] for way in found.magnitudes(column)]
            ties = _alphabets([row.text(then) if then else "" for row in found.rows])
            orders = [list(zip(numbers, names, strict=True)) for numbers in ways for names in ties]
            return _in_order(found, column, orders, "descending" if descending else "ascending")

        name = f"Sorted by {column}, {'highest' if descending else 'lowest'} first" + f", then by {then}" * bool(then)
        return self.check(name, "structural", "exact", test)

    def alphabetical(self, column: str) -> Check:
        """From A to Z, as a spreadsheet or a library sorts: leading articles and punctuation may count or not."""
        self.require(column)

        def test(found: Found, _: Evidence) -> Finding:
            if empty := next((row[column] for row in found.rows if row[column].blank), None):
                return empty.wrong(f"a value for {column}")
            return _in_order(found, column, _alphabets([row.text(column) for row in found.rows]), "alphabetical")

        return self.check(f"Sorted by {column}, from A to Z", "structural", "exact", test)

    def derived(self, column: str, rule: Callable[[Row], Expected], *, type: CheckType = "content") -> Check:
        """Each row's cell follows from its other cells, so a wrong input is not punished twice. Typed or computed."""
        self.require(column)
        return self.each_row(
            f"{column} is worked out right", type, "tolerance", lambda row: row.holds(column, rule(row))
        )

    def formulas(self, column: str, *inputs: str) -> Check:
        """Each row's cell is a formula over other cells, among them that row's cells in the `inputs` columns."""
        self.require(column, *inputs)

        def test(found: Found, evidence: Evidence) -> Finding:
            every = grids(evidence)
            return all_of(computed(row[column], every, [row[name] for name in inputs]) for row in found.rows)

        return self.check(f"{column} is a formula", "structural", "tree_query", test)

    def total(
        self, column: str, rule: Callable[[list[float]], Expected] | None = None, *, formula: bool = False
    ) -> Check:
        """A totals row holds the column's sum, or what `rule` makes of its numbers. Other totals rows do no harm."""
        self.require(column)

        def test(found: Found, evidence: Evidence) -> Finding:
            numbers = [row.number(column) for row in found.rows]
            value = as_value(rule(numbers) if rule else Number(sum(numbers), within=0.005))
            rows = [row for row in found.totals if not row[column].blank]
            if not rows:
                return found.rows[-1][column].wrong(f"a total of {value} under it", "none")
            row = next((row for row in rows if row.holds(column, value).passed), rows[0])
            # A total gain may as well be the total value less the cost, which never touches the column of gains.
            columns = [column, *found.places] if formula else []
            ways = [computed(row[column], grids(evidence), [each[name] for each in found.rows]) for name in columns]
            live = RIGHT if not ways or RIGHT in ways else ways[0]
            return settle(row[column], row.holds(column, value), live)

        return self.check(f"{column} has its total" + " by formula" * formula, "content", "tolerance", test)

    def total_formula(self, column: str) -> Check:
        """A totals row has a formula over all the column's cells. With `total`, a typed total costs only this."""
        self.require(column)

        def test(found: Found, evidence: Evidence) -> Finding:
            cells = [row[column] for row in found.rows]
            ways = [computed(row[column], grids(evidence), cells) for row in found.totals if not row[column].blank]
            if not ways:
                return cells[-1].wrong("a formula for the total under it", "none")
            return Finding(True, "found one over every row") if RIGHT in ways else ways[-1]

        return self.check(f"The total of {column} is a formula", "structural", "tree_query", test)

    def summary_formula(self, label: Column | str, *, of: str = "") -> Check:
        """The figure that `summary` grades is a formula, right or not. One `of` a column reaches all its rows."""
        live = self.summary(label, lambda _: _AnyNumber(), of=of, formula=True)
        return replace(
            live, name=f"The {as_column(label).name} is a formula", type="structural", mechanism="tree_query"
        )

    def summary(
        self, label: Column | str, rule: Callable[[list[Row]], Expected], *, of: str = "", formula: bool = False
    ) -> Check:
        """Somewhere outside the rows of data, this label has beside it what `rule` makes of them.

        A figure `of` one column may also stand in that column, in the label's row.
        """
        self.require(*filter(None, [of]))
        wanted = as_column(label)

        def test(found: Found, evidence: Evidence) -> Finding:
            own = [field for row in (found.header, *found.rows) for field in row.fields]
            header, inputs = (found.header[of], _to_compare(found, of)) if of else (None, [])
            unit = found.shown_unit(of) if of else NO_UNIT
            return beside_label(evidence, wanted, rule(found.rows), formula, own, header, inputs, unit)

        return self.check(f"Gives the {wanted.name}" + " by formula" * formula, "content", "tolerance", test)

    def has_beside(self, *labels: Column | str) -> Check:
        """These labels stand to the right of the table, on its sheet, and the first of them level with it."""
        wanted = [as_column(label) for label in labels]

        def test(found: Found, evidence: Evidence) -> Finding:
            own = [field for row in (found.header, *found.rows) for field in row.fields]
            names = [find_label(evidence, label, own) for label in wanted]
            for name in names:
                if name.grid is not found.grid or name.column <= max(found.places.values()):
                    return name.wrong(f"{name.shown} to the right of the table", "it elsewhere")
            top = min(names, key=lambda name: name.row)
            if top.row > found.rows[-1].at:
                return top.wrong(f"{top.shown} level with the table", "it lower down")
            return expect(True, "", f"{top.shown} beside the table", *top.spots, where=top.where)

        return self.check(f"Has {', '.join(each.name for each in wanted)} beside it", "spatial", "geometric", test)

    def links_visited(self, column: str) -> Check:
        """Every row has a link here, written out or attached, and each such page was served in this attempt."""
        self.require(column)

        def visited(field: Field, evidence: Evidence) -> Finding:
            reason = next(filter(None, (why_not_served(evidence, url) for url in links_in(field))), "")
            return Finding(False, f"{field.where}: {reason}", field.spots) if reason else RIGHT

        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of(visited(row[column], evidence) for row in found.rows)

        return self.check(f"Every {column} link was opened", "web_visit", "visit_log", test)

    def pictures_in(self, column: str) -> Check:
        """On a sheet, every row has a picture whose middle is in this cell."""
        self.require(column)

        def test(row: Row) -> Finding:
            sheet, field = row.table.grid.sheet, row[column]
            middles = [each.box.center for each in sheet.pictures if min(each.box[2:]) >= 8] if sheet else []
            boxes = [spot.box for spot in field.spots]
            inside = any(
                0 <= x - left < wide and 0 <= y - top < high for x, y in middles for left, top, wide, high in boxes
            )
            return RIGHT if inside else field.wrong("a picture", "none")

        return self.each_row(f"Every row has a picture in {column}", "spatial", "geometric", test)


def links_in(field: Field) -> list[str]:
    """The cell's links. If it has none, the running check fails."""
    if links := field.links:
        return links
    raise Unmet(field.wrong("a link").reason)


def _not_a_number(field: Field) -> str:
    kind = "date or time" if field.cell and field.cell.temporal else "text"
    return "nothing" if field.blank else f"the {kind} {quote(field.text)}"


def _alphabets(texts: Sequence[str]) -> list[list[Any]]:
    """The sort keys of the texts, for each usual way to alphabetise."""
    spelt = [words(text) for text in texts]
    filed = [said[1:] if said[1:] and said[0] in ("a", "an", "the") else said for said in spelt]
    natural = [
        [[word.zfill(20) if word.isdigit() else word for word in said] for said in way] for way in (spelt, filed)
    ]
    return [list(map(fold, texts)), spelt, filed, *natural]


def _in_order(found: Found, column: str, orders: Sequence[Sequence[Any]], wanted: str) -> Finding:
    """The rows are in order under one of these lists of keys."""
    if len(found.rows) < 2:
        return found.rows[0][column].wrong("several rows to be in order", "one")
    slips = [next((at for at, (one, other) in enumerate(pairwise(keys), 1) if one > other), 0) for keys in orders]
    if not all(slips):
        return expect(True, "", f"{len(found.rows)} rows in {wanted} order")
    before, field = (row[column] for row in found.rows[max(slips) - 1 : max(slips) + 1])
    return field.wrong(f"{wanted} order", f"{field.shown} after {before.shown}")


def _to_compare(found: Found, column: str) -> list[Field]:
    """The cells that a summary must draw on. A sorted column's extremes are at its ends, so there any will do."""
    fields = [row[column] for row in found.rows]
    numbers = [field.cell.value for field in fields if field.cell and isinstance(field.cell.value, int | float)]
    return [] if len(numbers) == len(fields) and sorted(numbers) in (numbers, numbers[::-1]) else fields
