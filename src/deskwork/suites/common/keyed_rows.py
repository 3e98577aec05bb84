"""Grade a long table whose rows each have an exact key, and whose right contents may depend on what has happened."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from deskwork.checks.base import Check, expect
from deskwork.checks.tables import Layout, Row
from deskwork.checks.tables.formulas import computed
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.seen import grids
from deskwork.checks.values import Expected
from deskwork.checks.values.text import fold
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence

T = TypeVar("T")


@dataclass(frozen=True)
class KeyedRows(Generic[T]):
    """`things` gives what belongs in the table, by key. `key` makes a key of the text in `column`.

    A row that is missing, repeated or unknown fails `listed` alone, and the other checks pass over it.
    """

    layout: Layout
    column: str
    things: Callable[[Evidence], Mapping[str, T]]
    key: Callable[[str], str] = fold

    def pairs(self, evidence: Evidence) -> list[tuple[Row, T]]:
        """Each row that is the only one about one of the things, with that thing."""
        things, rows = self.things(evidence), self.layout.found(evidence).rows
        keys = [self.key(row.text(self.column)) for row in rows]
        counts = Counter(keys)
        return [(row, things[key]) for row, key in zip(rows, keys, strict=True) if key in things and counts[key] == 1]

    def listed(self, name: str) -> Check:
        """Each thing has one row, and there is no other row."""

        def findings(found: Found, evidence: Evidence) -> Iterator[Finding]:
            things, firsts = self.things(evidence), dict[str, Field]()
            for field in (row[self.column] for row in found.rows):
                key = self.key(field.text)
                if key not in things:
                    yield field.wrong("no such row")
                elif (first := firsts.setdefault(key, field)) is not field:
                    yield field.wrong("no repeat", f"{field.shown}, as in {first.where}")
            yield from (expect(key in firsts, f"a row for {key}", "none") for key in things if key not in firsts)
            yield from [RIGHT] * len(firsts)

        return self.layout.check(name, "retrieval", "exact", lambda found, evidence: all_of(findings(found, evidence)))

    def each(self, name: str, test: Callable[[Row, T, Evidence], Finding], type: CheckType = "retrieval") -> Check:
        """Every row passes a test against its thing."""

        def every(_: Found, evidence: Evidence) -> Finding:
            if not (pairs := self.pairs(evidence)):
                raise Unmet(f"expected rows with a known {self.column}, found none")
            return all_of(test(row, thing, evidence) for row, thing in pairs)

        return self.layout.check(name, type, "exact", every)

    def values(self, name: str, wanted: Callable[[T], Mapping[str, Expected]]) -> Check:
        """Every row holds what `wanted` gives for its thing, by column."""
        return self.each(name, lambda row, thing, _: holds_all(row, wanted(thing)))


def holds_all(row: Row, wanted: Mapping[str, Expected]) -> Finding:
    """The first of these columns in which the row is wrong, if it is in any."""
    return first_failure([row.holds(column, value) for column, value in wanted.items()])


def first_failure(findings: Sequence[Finding]) -> Finding:
    """The first finding that has not passed, or else a pass."""
    return next((each for each in findings if not each.passed), RIGHT)


def is_formula(field: Field, evidence: Evidence, inputs: Sequence[Field] = ()) -> Finding:
    """Whether the cell is a formula that draws on these cells, directly or through others."""
    return computed(field, grids(evidence), inputs)


def amount_in(row: Row, column: str) -> float:
    """The cell's number, or 0 if it has none."""
    return row.reading(column) or 0
