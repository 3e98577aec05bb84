"""Checks that a style is on some cells if and only if a rule picks them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from deskwork.artifacts import Span
from deskwork.checks.base import Check
from deskwork.checks.colours import Colour, as_colour, describe, distinct
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, Layout, all_of
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.spread import Mark
from deskwork.scoring.rubric import Finding, Mechanism
from deskwork.tasks.evidence import Evidence


@dataclass(frozen=True)
class Selection:
    """Some rows, and the column in which their mark shows. With no column it must run across the row.

    A mark that is asked for in a column may not run on across its row, and every other row must be without it there.
    Banding, and a style that the whole table has, are no mark.
    """

    layout: Layout
    description: str
    pick: Callable[[Found], list[Row]]
    column: str | None = None
    any_one: bool = False
    """The picked rows are tied, so that marking one of them is enough."""
    exclusive: bool = True

    def __post_init__(self) -> None:
        self.layout.require(*filter(None, [self.column]))

    def at(self, column: str) -> "Selection":
        """The mark is to be in this column."""
        return replace(self, column=column)

    def whole_row(self) -> "Selection":
        return replace(self, column=None)

    def filled(self, colour: Colour | str | None = None) -> Check:
        """With this colour, or with any that shows on white."""
        wanted = as_colour(colour) if colour else None

        def has(field: Field) -> bool:
            return wanted.matches(field.fill) if wanted else distinct(field.fill or "FFFFFF", "FFFFFF")

        return self._marked(f"filled {wanted}" if wanted else "filled", "tolerance", has, fill_of, on_blanks=True)

    def coloured(self, colour: Colour | str) -> Check:
        """The text has this colour."""
        wanted = as_colour(colour)

        def seen(field: Field) -> str:
            return " and ".join(dict.fromkeys(describe(span.color) for span in _inked(field))) + " text"

        return self._marked(
            f"in {wanted} text", "tolerance", lambda field: _all(field, lambda span: wanted.matches(span.color)), seen
        )

    def bold(self) -> Check:
        return self._styled("bold", lambda span: span.bold)

    def italic(self) -> Check:
        return self._styled("italic", lambda span: span.italic)

    def first(self) -> Check:
        """The picked rows stand together at the top."""

        def test(found: Found, _: Evidence) -> Finding:
            picked = self.pick(found)
            if not picked:
                return found.rows[0].fields[0].wrong(self.description, "no such row")
            wanted = f"this row among the first {len(picked)}"
            return all_of(
                RIGHT if row.index < len(picked) else row.fields[0].wrong(wanted, f"it at place {row.index + 1}")
                for row in picked
            )

        return self.layout.check(f"{_capital(self.description)}: at the top", "structural", "tree_query", test)

    def _styled(self, style: str, has: Callable[[Span], bool]) -> Check:
        def seen(field: Field) -> str:
            return f"{style} text" if _all(field, has) else f"text that is not {style}"

        return self._marked(style, "exact", lambda field: _all(field, has), seen)

    def _marked(
        self,
        style: str,
        mechanism: Mechanism,
        has: Callable[[Field], bool],
        seen: Callable[[Field], str],
        *,
        on_blanks: bool = False,
    ) -> Check:
        mark = Mark(self.column, has, self.layout.marked, on_blanks) if self.column else None
        self.layout.marked.update(filter(None, [self.column]))

        def cells(row: Row) -> list[Field]:
            return (
                [row[self.column]] if self.column else [field for field in row.fields if on_blanks or not field.blank]
            )

        def marked(row: Row) -> Finding:
            wanted = f"{self.description} {style}"
            if bare := next((field for field in cells(row) if not has(field)), None):
                return bare.wrong(wanted, None if bare.blank and not on_blanks else seen(bare))
            if mark and row is not row.table.header and mark.is_spread(row):
                return row[mark.column].wrong(f"{wanted} in this cell alone", "the same across its row")
            return RIGHT

        def unmarked(row: Row) -> Finding:
            if mark and has(row[mark.column]) and mark.is_background(row):
                return RIGHT
            # Across a row, one cell may have the same style for a reason of its own.
            fields = cells(row)
            stray = [field for field in fields if has(field)]
            return (
                stray[0].wrong(f"only {self.description} {style}", seen(stray[0]))
                if len(stray) * 2 > len(fields)
                else RIGHT
            )

        def test(found: Found, _: Evidence) -> Finding:
            picked = self.pick(found)
            findings = list(map(marked, picked))
            if self.any_one and RIGHT in findings:
                findings = [RIGHT] * len(findings)
            others = set(found.rows).difference(picked) if self.exclusive else set()
            return all_of([*findings, *(unmarked(row) for row in found.rows if row in others)])

        return self.layout.check(f"{_capital(self.description)}: {style}", "formatting", mechanism, test)


def fill_of(field: Field) -> str:
    return f"a fill of {describe(field.fill)}" if field.fill else "no fill"


def _inked(field: Field) -> list[Span]:
    return [span for span in field.spans if span.text.strip()]


def _all(field: Field, has: Callable[[Span], bool]) -> bool:
    return not field.blank and all(map(has, _inked(field)))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
