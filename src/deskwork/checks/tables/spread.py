"""Tell a mark on one cell from a look that its row, its column or the whole table has."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from deskwork.checks.colours import alike
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.rows import Row


@dataclass(frozen=True)
class Mark:
    """A style that is asked for in one column."""

    column: str
    has: Callable[[Field], bool]
    marked_columns: Collection[str]
    """The rubric asks for marks in these, so their style has a reason of its own."""
    is_fill: bool

    def is_spread(self, row: Row) -> bool:
        """Whether the cell's mark runs on over half of its row or more, so that it no longer picks the cell out."""
        own, is_everywhere = row[self.column], self._repeats(row, self.column)

        def shares(column: str) -> bool:
            if self._repeats(row, column):
                return is_everywhere and self._same(own, row[column])
            # Another shade counts too, unless the table is too short to tell it from a band.
            return self._same(own, row[column]) or (self.has(row[column]) and bool(_every_other(row)))

        return self._most(row, shares)

    def is_background(self, row: Row) -> bool:
        """Whether the cell has the style only as a part of banding, or of a table that is all in it."""
        own = row[self.column]
        return self._most(row, lambda column: self._same(own, row[column]) and self._repeats(row, column)) and (
            len(row.table.rows) > 2 or self._repeats(row, self.column)
        )

    def _most(self, row: Row, test: Callable[[str], bool]) -> bool:
        others = [
            column
            for column in row.table.places
            if column != self.column and row[column].row_span == 1 and (self.is_fill or not row[column].blank)
        ]
        free = [column for column in others if column not in self.marked_columns]
        count = sum(map(test, free))
        return count > 0 and count >= max(len(free) / 2, min(2, len(others)))

    def _repeats(self, row: Row, column: str) -> bool:
        """Whether the cell looks like those of every other row in its column."""
        peers = _every_other(row) or [each for each in row.table.rows if each is not row]
        return bool(peers) and all(self._same(row[column], each[column]) for each in peers)

    def _same(self, one: Field, other: Field) -> bool:
        if self.is_fill:
            return alike(one.fill or "FFFFFF", other.fill or "FFFFFF")
        return self.has(one) == self.has(other)


def _every_other(row: Row) -> list[Row]:
    return [each for each in row.table.rows[row.index % 2 :: 2] if each is not row]
