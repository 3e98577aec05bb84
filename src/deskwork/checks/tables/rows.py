"""A table as it was found: its header, its rows of data, and its totals."""

from dataclasses import dataclass, field
from functools import cached_property

from deskwork.artifacts import Box
from deskwork.checks.base import quote
from deskwork.checks.tables.columns import Column
from deskwork.checks.tables.grid import Field, Grid
from deskwork.checks.tables.readings import magnitudes
from deskwork.checks.tables.units import Unit, in_cell, in_heading
from deskwork.checks.values import Entry, Expected, as_value
from deskwork.scoring.rubric import Finding, Unmet


@dataclass(eq=False)
class Found:
    grid: Grid
    header_at: int
    places: dict[str, int]
    """The grid's column for each expected column that is there."""
    columns: dict[str, Column]
    """As the rubric declares them, by name."""
    rows: list["Row"] = field(default_factory=list)
    totals: list["Row"] = field(default_factory=list)
    _magnitudes: dict[str, list[list[float | None]]] = field(default_factory=dict)

    @cached_property
    def header(self) -> "Row":
        return Row(self, self.header_at)

    def place(self, column: str) -> int:
        if column not in self.places:
            raise Unmet(f"{self.header.fields[0].where}: expected a column {quote(column)}, found {self.headers}")
        return self.places[column]

    @property
    def headers(self) -> str:
        """For a reason."""
        cells = dict.fromkeys(cell for _, cell in sorted(self.grid.rows[self.header_at].items()) if not cell.blank)
        return quote(" | ".join(cell.text for cell in cells))

    def magnitudes(self, column: str) -> list[list[float | None]]:
        """The column's cells as comparable numbers, once for each way to read the whole column."""
        if column not in self._magnitudes:
            heading = self.header[column].text
            self._magnitudes[column] = magnitudes([row[column].entry(heading) for row in self.rows])
        return self._magnitudes[column]

    def shown_unit(self, column: str) -> Unit:
        """The unit that the column's cells or header name, rightly or not, or else the declared one.

        Its total is in that unit, so that a wrong header is one mistake.
        """
        declared = self.columns[column].unit
        first = next((row[column].text for row in self.rows if not row[column].blank), "")
        heading = in_heading(self.header[column].text, declared.kinds, explicit=not declared.measures)
        unit = in_cell(first, declared.kinds).over(heading).over(declared)
        return unit._replace(scales=(1, *unit.scales) if unit.scales else ())

    def stands_over(self, page: int, box: Box) -> tuple[bool, str, str]:
        """Whether a drawing starts under the last row and not off to one side, what was expected and what was found."""
        last = self.rows[-1].fields
        wanted = f"it below row {last[0].row}"
        spots = [spot for field in last for spot in field.spots]
        if not spots or page != spots[0].page:
            return False, wanted, "it on another page or sheet"
        (left, top, _, height), (start, _, width, _) = spots[0].box, spots[-1].box
        if box.top < top + height / 2:
            return False, wanted, "it higher up"
        under = box.left < start + width and box.left + box.width > left
        return under, wanted, "it below the table" if under else "it off to one side"

    def above(self) -> list[Field]:
        """The cells with text that stand over the table's columns, from the nearest row up."""
        width = range(min(self.places.values()) - 1, max(self.places.values()) + 1)
        rows = [self.grid.rows[at] for at in sorted(self.grid.rows, reverse=True) if at < self.header_at]
        return list(dict.fromkeys(row[at] for row in rows for at in width if at in row and not row[at].blank))


@dataclass(eq=False)
class Row:
    """What a rubric's rules are given. A column that is missing, or a number that is none, fails the running check."""

    table: Found
    at: int
    index: int = -1
    """Its place among the rows of data, from 0."""

    def __getitem__(self, column: str) -> Field:
        return self.table.grid.at(self.at, self.table.place(column))

    @property
    def fields(self) -> list[Field]:
        """Its cells in the expected columns, from the left."""
        return [self.table.grid.at(self.at, at) for at in sorted(self.table.places.values())]

    def text(self, column: str) -> str:
        return self[column].text

    def reading(self, column: str) -> float | None:
        return self.table.magnitudes(column)[0][self.index]

    def number(self, column: str) -> float:
        """The cell as a number. A length of time, or a time of day, is in minutes, and a date is in days."""
        number = self.reading(column)
        if number is None:
            raise Unmet(self[column].wrong(f"a number for {column}").reason)
        return number

    def means(self, column: str, expected: Expected) -> bool:
        """Whether the cell holds the value, however it shows it: for rules that tell one row from another."""
        return bool(as_value(expected).means(self.stored(column)))

    def stored(self, column: str) -> Entry:
        """What the cell holds, whatever its format makes of it."""
        return self[column].entry(self.table.header[column].text)._replace(as_stored=True)

    def holds(self, column: str, expected: Expected) -> Finding:
        """The verdict on whether the cell shows the value, with its sign and in its unit."""
        table, declared = self.table, self.table.columns[column]
        unit = table.shown_unit(column) if self in table.totals else declared.unit
        return self[column].holds(
            as_value(expected), table.header[column].text, unit, any_rounding=declared.any_rounding
        )
