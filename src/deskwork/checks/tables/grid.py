"""One kind of grid for sheets and for the tables of documents and decks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from deskwork.artifacts import (
    Cell,
    Sheet,
    Span,
    TableCell,
    reference,
)
from deskwork.checks.base import expect, quote
from deskwork.checks.colours import as_colour
from deskwork.checks.tables.units import NO_UNIT, Unit, restated
from deskwork.checks.values import Entry, Mention, Value
from deskwork.checks.values.amounts import figure, short_figure
from deskwork.checks.values.text import fold
from deskwork.checks.values.urls import find_urls
from deskwork.scoring.rubric import Finding, Spot


@dataclass(eq=False)
class Field:
    """A cell. A merged one is the same field at each place that it covers. Unseen text is not in it."""

    grid: "Grid"
    row: int
    column: int
    source: Cell | TableCell | None = None
    spans: tuple[Span, ...] = ()
    row_span: int = 1
    column_span: int = 1

    def __post_init__(self) -> None:
        self.text = "".join([span.text for span in self.spans]).strip()
        self.blank = not fold(self.text)
        self.cell = self.source if isinstance(self.source, Cell) else None
        self.fill = self.source.fill if self.source else None

    @property
    def formula(self) -> str | None:
        return self.cell.formula if self.cell else None

    @property
    def links(self) -> list[str]:
        """The web addresses that it leads to or spells out."""
        attached = [span.link for span in self.spans if span.link and span.text.strip() and span.link[0] != "#"]
        written = [self.text[start:end] for start, end in find_urls(self.text)]
        # The label of a link may be just the site's name.
        return list(dict.fromkeys(attached + [url for url in written if not attached or "://" in url]))

    @property
    def name(self) -> str:
        return reference(self.row, self.column)

    @property
    def where(self) -> str:
        return self.grid.prefix + (self.name if self.grid.sheet else f"row {self.row}, column {self.column}")

    @property
    def spots(self) -> tuple[Spot, ...]:
        if self.grid.sheet:
            last = reference(self.row + self.row_span - 1, self.column + self.column_span - 1)
            return (Spot(self.grid.page, self.grid.sheet.box_of(f"{self.name}:{last}")),)
        return (
            (Spot(self.source.page, self.source.box),) if isinstance(self.source, TableCell) and self.source.box else ()
        )

    @property
    def shown(self) -> str:
        """For a reason. A number is given as it is stored too, if its format rounds it."""
        number = self.entry().number
        if number is None or (self.cell and self.cell.temporal):
            return quote(self.text)
        stored = short_figure(number)
        return (
            self.text
            if figure(number) in self.text.replace(",", "") or "%" in self.text
            else f"{stored} (shown as {self.text})"
        )

    def entry(self, heading: str = "") -> Entry:
        cell = self.cell
        if cell is None or self.blank or isinstance(cell.value, bool):
            return Entry(self.text, heading=heading)
        if cell.temporal in ("date", "datetime"):
            return Entry(
                self.text,
                cell.serial if cell.temporal == "datetime" else None,
                datetime.fromisoformat(str(cell.value)),
                heading,
            )
        number = cell.serial if cell.temporal else cell.value
        if not isinstance(number, int | float):
            return Entry(self.text, heading=heading)
        return Entry(self.text, number, None, heading, number < 0 and self._is_red_for_a_loss, bool(cell.formula))

    @cached_property
    def _is_red_for_a_loss(self) -> bool:
        """Red says nothing where the gains above and below are red as well."""

        def is_red(field: Field) -> bool:
            return not field.blank and all(as_colour("red").matches(span.color) for span in field.spans)

        if not is_red(self):
            return False
        near = (self.grid.at(row, self.column) for row in range(self.row - 20, self.row + 21))
        gains = [f for f in near if f.cell and isinstance(f.cell.value, int | float) and f.cell.value > 0]
        return not gains or not all(map(is_red, gains))

    def wrong(self, expected: str, found: str | None = None) -> Finding:
        return expect(False, expected, found or self.shown, *self.spots, where=self.where)

    def holds(self, value: Value, heading: str = "", unit: Unit = NO_UNIT, *, any_rounding: bool = False) -> Finding:
        """Whether it shows this value, which is in `unit`. A passing reason is only the note on any ambiguity."""

        def meant(entry: Entry) -> Mention | None:
            wanted = restated(value, entry, unit)
            return wanted.means(entry._replace(any_rounding=any_rounding)) if wanted else None

        if mention := meant(self.entry(heading)):
            return Finding(True, mention.note and f"{self.where}: {mention.note}")
        if heading and meant(self.entry()):
            return self.wrong(str(value), f"{self.shown}, in the unit of {quote(heading)}")
        if restated(value, self.entry(), unit) is None:
            return self.wrong(str(value), f"{self.shown}, in another unit")
        if value.means(self.entry(heading)._replace(as_stored=True)):
            return self.wrong(str(value), f"it shown as {quote(self.text)}")
        note = next((each.note for each in value.stated(self.entry(heading)) if each.note), "")
        return self.wrong(str(value), f"{self.shown} ({note})" if note else None)


class Grid:
    """`rows[row][column]` is a field. Hidden rows and columns are left out."""

    def __init__(self, page: int, prefix: str, sheet: Sheet | None = None, caption: str = "") -> None:
        self.page = page
        self.prefix = prefix
        self.sheet = sheet
        self.rows: dict[int, dict[int, Field]] = {}
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.caption = caption
        """The text that introduces a table in a document or on a slide."""
        self.is_turned = False

    def at(self, row: int, column: int) -> Field:
        found = self.rows.get(row, {}).get(column)
        return found or (Field(self, column, row) if self.is_turned else Field(self, row, column))

    def fields(self) -> Iterator[Field]:
        """Each field that has text, once, in reading order."""
        placed = (field for row in sorted(self.rows) for _, field in sorted(self.rows[row].items()))
        return iter(dict.fromkeys(field for field in placed if not field.blank))

    @cached_property
    def turned(self) -> "Grid":
        """The same fields with rows for columns."""
        turned = Grid(self.page, self.prefix, self.sheet, self.caption)
        turned.is_turned = True
        turned.hidden_rows, turned.hidden_columns = self.hidden_columns, self.hidden_rows
        for row, fields in self.rows.items():
            for column, field in fields.items():
                turned.rows.setdefault(column, {})[row] = field
        return turned

    def place(self, field: Field, last_row: int, last_column: int) -> None:
        """A merge may span a whole sheet, so it is followed only as far as anything else is in use."""
        for row in range(field.row, min(field.row + field.row_span, last_row + 1)):
            for column in range(field.column, min(field.column + field.column_span, last_column + 1)):
                if row not in self.hidden_rows and column not in self.hidden_columns:
                    self.rows.setdefault(row, {})[column] = field
