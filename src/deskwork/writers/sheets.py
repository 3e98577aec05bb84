"""What a reference solution needs to build a handsome workbook in few lines.

book, sheet = new_book("Films")
films = write_table(sheet, ["Title", "Minutes", "Source"], rows, formats={"Minutes": "0"}, freeze=True)
fill(films.cell("Minutes", 0), "green")
films.add_totals("Total", {"Minutes": f"=SUM({films.range('Minutes')})"})
sheet.add_chart(bar_chart(films, "Title", "Minutes", "Running times"), f"A{films.last + 3}")
do.hand_in(PATH, saved(book))
"""

import io
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import TYPE_CHECKING, Any, Literal, cast

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell
    from openpyxl.chart import BarChart, Reference
    from openpyxl.styles import Alignment
    from openpyxl.worksheet.worksheet import Worksheet

Content = str | float | date | time | timedelta | None
"""Text that begins with `=` is a formula, and with `https://` a link."""

INK = "1F3864"
TINTS = {
    "red": "FFC7CE",
    "orange": "FFCC99",
    "yellow": "FFF299",
    "green": "C6EFCE",
    "blue": "BDD7EE",
    "purple": "D9C2F0",
    "grey": "E3E3E3",
}
"""Pale fills, on which black text is easy to read."""

_LINE_PT = 15


@dataclass(frozen=True)
class Written:
    """A table on a sheet. `top` is its header's row, and its rows of data are counted from 0."""

    sheet: "Worksheet"
    names: Sequence[str]
    top: int
    left: int
    last: int

    def column(self, name: str) -> int:
        return self.left + self.names.index(name)

    def letter(self, name: str) -> str:
        return self.header(name).column_letter

    def header(self, name: str) -> "Cell":
        return self.cell(name, -1)

    def cell(self, name: str, index: int) -> "Cell":
        return _at(self.sheet, self.top + 1 + index, self.column(name))

    def cells(self, name: str) -> list["Cell"]:
        return [self.cell(name, index) for index in range(self.last - self.top)]

    def range(self, name: str) -> str:
        """Such as `C2:C9`."""
        return f"{self.letter(name)}{self.top + 1}:{self.letter(name)}{self.last}"

    def reference(self, name: str, *, with_header: bool = False) -> "Reference":
        """The column, for a chart."""
        from openpyxl.chart import Reference

        return Reference(self.sheet, self.column(name), self.top + (not with_header), self.column(name), self.last)

    def add_totals(self, label: str, contents: Mapping[str, Content]) -> None:
        """A bold row under the data, in its columns' number formats."""
        from openpyxl.styles import Border, Side

        count = self.last - self.top
        for name in self.names:
            cell = self.cell(name, count)
            put(cell, label if name == self.names[0] else contents.get(name), self.cell(name, 0).number_format)
            cell.border = Border(top=Side("thin"))
            restyle(cell, bold=True)

    def merge_down(self, name: str) -> None:
        """One cell beside all the rows, with the first row's content."""
        self.sheet.merge_cells(self.range(name))

    def group(self, label: str, first: str, last: str, colour: str = "grey") -> None:
        """A merged heading over these columns, in the row above the header."""
        from openpyxl.styles import Alignment

        cell = put(self.cell(first, -2), label)
        cell.alignment = Alignment(horizontal="center")
        fill(cell, colour)
        restyle(cell, bold=True)
        self.sheet.merge_cells(f"{cell.coordinate}:{self.letter(last)}{cell.row}")

    def colour_scale(self, name: str, low: str, high: str) -> None:
        from openpyxl.formatting.rule import ColorScale, FormatObject, Rule
        from openpyxl.styles import Color

        colours = [Color(f"FF{TINTS.get(colour, colour)}") for colour in (low, high)]
        scale = ColorScale([FormatObject("min"), FormatObject("max")], colours)
        self.sheet.conditional_formatting.add(self.range(name), Rule("colorScale", colorScale=scale))


def new_book(title: str) -> tuple["Workbook", "Worksheet"]:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    return book, add_sheet(book, title)


def add_sheet(book: "Workbook", title: str) -> "Worksheet":
    """It prints on one A4 page, in landscape."""
    from openpyxl.worksheet.properties import PageSetupProperties

    sheet: Worksheet = book.create_sheet(title)
    sheet.page_setup.orientation, sheet.page_setup.paperSize = "landscape", 9
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    return sheet


def write_title(sheet: "Worksheet", text: str, at: str = "A1") -> None:
    cell = put(sheet[at], text)
    restyle(cell, bold=True, size=14, color=INK)
    sheet.row_dimensions[cell.row].height = 24


def write_table(
    sheet: "Worksheet",
    names: Sequence[str],
    rows: Sequence[Sequence[Content]],
    *,
    top: int = 1,
    left: int = 1,
    formats: Mapping[str, str] | None = None,
    wrap: Mapping[str, int] | None = None,
    freeze: bool = False,
) -> Written:
    """A dark header over the rows, in columns wide enough for them. Those in `wrap` are wrapped at that width.

    In a formula, `{row}` is its own row's number, and a column's name in braces is its cell in that row:
    `={Price}*{Count}`.
    """
    from openpyxl.styles import Border, Side

    table, formats, wrap = Written(sheet, names, top, left, top + len(rows)), formats or {}, wrap or {}
    for index, row in enumerate(rows):
        for name, content in zip(names, row, strict=True):
            if isinstance(content, str) and content.startswith("="):
                content = content.replace("{row}", str(top + 1 + index))
                for other in names:
                    content = content.replace(f"{{{other}}}", table.cell(other, index).coordinate)
            cell = put(table.cell(name, index), content, formats.get(name, ""))
            cell.alignment = _aligned(cell.alignment.horizontal, wrap=name in wrap)
            cell.border = Border(bottom=Side("thin", "D9D9D9"))
        # Words break before a line is full.
        lines = max(
            (len(str(row[names.index(name)])) * 5 // (4 * width) + 1 for name, width in wrap.items()), default=1
        )
        sheet.row_dimensions[top + 1 + index].height = _LINE_PT * lines + 3
    for name in names:
        header, cells = put(table.header(name), name), table.cells(name)
        header.alignment = _aligned(cells[0].alignment.horizontal if cells else "left")
        fill(header, INK)
        restyle(header, bold=True, color="FFFFFF")
        widen(header, wrap.get(name) or max([len(name), *map(_width, cells)]) + 4)
    sheet.row_dimensions[top].height = _LINE_PT + 5
    if freeze:
        sheet.freeze_panes = f"A{top + 1}"
    return table


def write_figures(sheet: "Worksheet", at: str, figures: Sequence[tuple[str, Content, str]]) -> None:
    """Labels down from this cell, each with its content to the right, in its number format."""
    first = sheet[at]
    for row, (label, content, number_format) in enumerate(figures, first.row):
        name = put(_at(sheet, row, first.column), label)
        figure = put(_at(sheet, row, first.column + 1), content, number_format)
        fill(name, "grey")
        restyle(name, bold=True)
        widen(name, len(label) + 4)
        widen(figure, _width(figure) + 4)


def put(cell: "Cell", content: Content, number_format: str = "") -> "Cell":
    """Numbers, dates and formulas go to the right, and an address becomes a link."""
    from openpyxl.styles import Font

    cell.value, cell.font = content, Font(name="Calibri", size=11)
    cell.alignment = _aligned("left" if cell.data_type == "s" else "right")
    if number_format:
        cell.number_format = number_format
    if isinstance(content, str) and content.startswith("https://"):
        link(cell, content)
    return cell


def link(cell: "Cell", url: str) -> None:
    cell.hyperlink = url
    restyle(cell, color="0563C1", underline="single")


def fill(cell: "Cell", colour: str) -> None:
    """With one of `TINTS`, or RRGGBB."""
    from openpyxl.styles import PatternFill

    cell.fill = PatternFill("solid", fgColor=TINTS.get(colour, colour))


def restyle(cell: "Cell", **changes: str | float) -> None:
    """Change its font's `bold`, `italic`, `size`, `color` or `underline`."""
    font: Any = copy(cell.font)
    for attribute, value in changes.items():
        setattr(font, attribute, value)
    cell.font = font


def widen(cell: "Cell", width: float) -> None:
    """Make its column at least so many digits wide."""
    columns, letter = cast("Worksheet", cell.parent).column_dimensions, cell.column_letter
    columns[letter].width = max(columns[letter].width if letter in columns else 0, width)


def add_picture(cell: "Cell", png: bytes, width_px: int, *, grow: bool = True) -> None:
    """At this cell, which may `grow` to hold it."""
    from openpyxl.drawing.image import Image

    sheet = cast("Worksheet", cell.parent)
    picture = Image(io.BytesIO(png))
    picture.width, picture.height = width_px, round(picture.height * width_px / picture.width)
    if grow:
        row = sheet.row_dimensions[cell.row]
        row.height = max(row.height or 0, picture.height * 0.75 + 4)
        widen(cell, width_px / 7 + 2)
    sheet.add_image(picture, cell.coordinate)


def bar_chart(
    table: Written, categories: str, values: str, title: str, direction: Literal["bar", "col"] = "bar"
) -> "BarChart":
    """One series from 0, 20 by 9 cm. Bars run down the chart as rows do down the table."""
    from openpyxl.chart import BarChart

    bars = BarChart(barDir=direction, gapWidth=60)
    bars.add_data(table.reference(values, with_header=True), titles_from_data=True)
    bars.set_categories(table.reference(categories))
    bars.series[0].graphicalProperties.solidFill = INK
    bars.title, bars.legend, bars.width, bars.height = title, None, 20, 9
    bars.x_axis.delete = bars.y_axis.delete = False
    bars.y_axis.scaling.min = 0
    if direction == "bar":
        bars.x_axis.scaling.orientation, bars.y_axis.crosses = "maxMin", "max"
    return bars


def _aligned(side: str | None, *, wrap: bool = False) -> "Alignment":
    """A number stands a little off the edge, so that it does not touch the next column's text."""
    from openpyxl.styles import Alignment

    return Alignment(side, "center", wrap_text=wrap, indent=int(side == "right"))


def _at(sheet: "Worksheet", row: int, column: int) -> "Cell":
    return cast("Cell", sheet.cell(row, column))  # It is one, unless a merge covers it.


def _width(cell: "Cell") -> int:
    """About how many digits wide it is shown."""
    if cell.data_type == "s":
        return len(str(cell.value))
    if isinstance(cell.value, int | float):
        return len(f"{cell.value:,.2f}")
    return 0 if cell.value is None else max(10, len(cell.number_format) if cell.is_date else 0)
