from typing import Literal

from pydantic import Field

from deskwork.artifacts.drawings import Drawing
from deskwork.artifacts.geometry import Box, extent, position
from deskwork.artifacts.text import Alignment, Span, Spanned, joined
from deskwork.artifacts.views import Content
from deskwork.scoring.record import Record


class Cell(Spanned):
    """Of a merged range, only the top left cell is listed."""

    value: bool | int | float | str | None = None
    """Recalculated. 25% is 0.25, an error is its Excel name, such as #NUM!, and for dates see `temporal`."""
    spans: tuple[Span, ...] = ()
    """The value as its number format displays it, in full even if it is clipped. `text` is their text."""
    temporal: Literal["date", "datetime", "time", "duration"] | None = None
    """If set, the value is ISO 8601: 2024-03-01, 2024-03-01T09:30:00, 09:30:00, or PT26H5M0S from a day up."""
    serial: float | None = None
    """The number of days behind a temporal value, as formulas and charts see it."""
    error: bool = False
    formula: str | None = None
    """As Excel writes it, in English: =SUM(Data!A1:A9,2)."""
    number_format: str = "General"
    fill: str | None = None
    """The fill that is seen, after conditional formats and colour scales."""
    alignment: Alignment = "left"
    """As it is seen, so a number is on the right unless it is set otherwise."""
    wrap: bool = False
    bordered: bool = False
    clipped: bool = False
    """Some of it cannot be seen: a neighbour or the row's height cuts the text off, or a number shows as ###."""
    comment: str = ""

    @property
    def link(self) -> str | None:
        """Its first link, whether it is attached or made by the HYPERLINK function."""
        return next(iter(self.links), None)


class ConditionalFormat(Record):
    """A rule. What it does to each cell is already in that cell's fill and spans."""

    ranges: tuple[str, ...]
    """Such as C2:C9."""
    kind: Literal["color_scale", "data_bar", "icon_set", "condition"] = "color_scale"
    colors: tuple[str, ...] = ()
    """A colour scale's colours, from the lowest value to the highest."""


class Sheet(Content):
    """Rows and columns count from 1. `text`, `spans` and `links` leave out hidden ones."""

    name: str = "Sheet1"
    cells: dict[str, Cell] = Field(default_factory=dict)
    """By name, such as C2, row by row. Cells with no content, fill or comment are left out."""
    merged: tuple[str, ...] = ()
    """Such as A1:B2."""
    hidden: bool = False
    hidden_rows: tuple[int, ...] = ()
    """Those in use that are hidden or filtered out."""
    hidden_columns: tuple[int, ...] = ()
    frozen_rows: int = 0
    frozen_columns: int = 0
    column_widths: tuple[float, ...] = ()
    """Of the columns in use, from A. A hidden one has 0."""
    row_heights: tuple[float, ...] = ()
    default_column_width: float = 48
    """Of the columns after those in `column_widths`."""
    default_row_height: float = 15
    conditional_formats: tuple[ConditionalFormat, ...] = ()
    shapes: tuple[Drawing, ...] = ()
    """Charts, pictures (those in cells too) and drawn shapes, from back to front."""

    @property
    def drawings(self) -> tuple[Drawing, ...]:
        return self.shapes

    @property
    def color_scales(self) -> tuple[ConditionalFormat, ...]:
        return tuple(rule for rule in self.conditional_formats if rule.kind == "color_scale")

    @property
    def visible_cells(self) -> dict[str, Cell]:
        rows, columns = set(self.hidden_rows), set(self.hidden_columns)
        if not rows and not columns:
            return dict(self.cells)
        placed = ((name, *position(name)) for name in self.cells)
        return {name: self.cells[name] for name, row, column in placed if row not in rows and column not in columns}

    @property
    def text(self) -> str:
        """A line for each row, with tabs between its cells, and then the text of shapes."""
        rows: dict[int, list[str]] = {}
        for name, cell in self.visible_cells.items():
            if cell.spans:
                rows.setdefault(position(name)[0], []).append(cell.text)
        return "\n".join([*("\t".join(rows[row]) for row in sorted(rows)), *(each.text for each in self.paragraphs)])

    @property
    def spans(self) -> tuple[Span, ...]:
        return (*(span for cell in self.visible_cells.values() for span in joined(cell.spans)), *super().spans)

    def box_of(self, cells: str) -> Box:
        """Where a cell, or a range such as A1:B2, lies."""
        rows, columns = extent(cells)
        left, right = (_edge(at, self.column_widths, self.default_column_width) for at in (columns.start, columns.stop))
        top, bottom = (_edge(at, self.row_heights, self.default_row_height) for at in (rows.start, rows.stop))
        return Box(left, top, right - left, bottom - top)


class Workbook(Content):
    """Its views, such as `text` and `charts`, leave out hidden sheets."""

    kind: Literal["workbook"] = "workbook"
    sheets: tuple[Sheet, ...] = ()
    names: dict[str, str] = Field(default_factory=dict)
    """What each name that is defined for the whole workbook stands for, as Excel writes it: Rates!$A$2:$E$9."""

    @property
    def visible_sheets(self) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in self.sheets if not sheet.hidden)

    @property
    def drawings(self) -> tuple[Drawing, ...]:
        return tuple(shape for sheet in self.visible_sheets for shape in sheet.shapes)

    @property
    def text(self) -> str:
        return "\n".join(text for sheet in self.visible_sheets if (text := sheet.text))

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(span for sheet in self.visible_sheets for span in sheet.spans)


def _edge(number: int, sizes: tuple[float, ...], default: float) -> float:
    """Where a row or column starts."""
    return sum(sizes[: number - 1]) + max(0, number - 1 - len(sizes)) * default
