"""A sheet's rows and columns. As in LibreOffice's API, they count from 0 here."""

import bisect
from collections.abc import Iterator
from itertools import accumulate, islice, product

from . import Uno
from .api import CannotRead, Rectangle, points

At = tuple[int, int]
"""A row and a column."""
CONTENT = 1 | 2 | 4 | 16
"""The flags for cells with numbers, dates, text and formulas."""
_SPARE_ROWS, _SPARE_COLUMNS = 1000, 100
_MAX_COVERED = 2_000_000


class Grid:
    """The part in use: all content, and as much of the formatting around it as a person might scroll to."""

    def __init__(self, sheet: Uno) -> None:
        self.content = sheet.queryContentCells(CONTENT).getRangeAddresses()
        cursor = sheet.createCursor()
        cursor.gotoStartOfUsedArea(False)
        cursor.gotoEndOfUsedArea(True)
        self.used = cursor.getRangeAddress()
        last_row = max((each.EndRow for each in self.content), default=0)
        last_column = max((each.EndColumn for each in self.content), default=0)
        self.rows = max(last_row, min(self.used.EndRow, last_row + _SPARE_ROWS)) + 1
        self.columns = max(last_column, min(self.used.EndColumn, last_column + _SPARE_COLUMNS)) + 1
        self._sheet = sheet
        self.merges: dict[At, At] = {}
        """From the first cell of each merged range to its last."""
        self.covered: set[At] = set()
        self._measure()

    @property
    def area(self) -> Uno:
        return self._sheet.getCellRangeByPosition(0, 0, self.columns - 1, self.rows - 1)

    def cells(self, address: Uno) -> Iterator[At]:
        rows = range(address.StartRow, min(address.EndRow + 1, self.rows))
        return product(rows, range(address.StartColumn, min(address.EndColumn + 1, self.columns)))

    def merge(self, at: At) -> None:
        """Note the merged range that starts here."""
        cursor = self._sheet.createCursorByRange(self._sheet.getCellByPosition(at[1], at[0]))
        cursor.collapseToMergedArea()
        address = cursor.getRangeAddress()
        if (address.StartRow, address.StartColumn) == at != (address.EndRow, address.EndColumn):
            self.merges[at] = (address.EndRow, address.EndColumn)
            self.covered.update(each for each in islice(self.cells(address), _MAX_COVERED + 2) if each != at)
            if len(self.covered) > _MAX_COVERED:
                raise CannotRead(f"is too large: over {_MAX_COVERED:,} cells of one sheet are merged")

    def size(self, at: At) -> tuple[float, float]:
        """A cell's width and height, with whatever is merged into it."""
        if at not in self.merges:
            return self.widths[at[1]], self.heights[at[0]]
        row, column = self.merges[at]
        size = self._sheet.getCellRangeByPosition(at[1], at[0], column, row).Size
        return points(size.Width), points(size.Height)

    def box(self, at: At) -> Rectangle:
        return [round(sum(self.widths[: at[1]]), 2), round(sum(self.heights[: at[0]]), 2), *self.size(at)]

    def under(self, x: float, y: float) -> At:
        # A shape that is snapped to a cell's corner may be rounded to just before it.
        return _index(y + 1, self.heights, self.next_height), _index(x + 1, self.widths, self.next_width)

    def _measure(self) -> None:
        rows, columns = self._sheet.getRows(), self._sheet.getColumns()
        self.widths = [_size(columns.getByIndex(index), "Width") for index in range(self.columns)]
        self.next_width = _size(columns.getByIndex(min(self.columns, columns.getCount() - 1)), "Width")
        self.next_height = _size(rows.getByIndex(min(self.rows, rows.getCount() - 1)), "Height")
        filled = {row for each in self.content for row in range(each.StartRow, each.EndRow + 1)}
        self.heights: list[float] = []
        for row in sorted({*filled, *range(min(self.rows, _SPARE_ROWS)), self.rows - 1}):
            if gap := row - len(self.heights):  # Far down, empty rows share their height: there may be a million.
                height = self._sheet.getCellRangeByPosition(0, len(self.heights), 0, row - 1).Size.Height
                self.heights += [points(height / gap)] * gap
            self.heights.append(_size(rows.getByIndex(row), "Height"))


def name(at: At) -> str:
    letters, column = "", at[1] + 1
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return f"{letters}{at[0] + 1}"


def _size(line: Uno, dimension: str) -> float:
    # Sizes are kept in twentieths of a point. Rounding back to those keeps errors from adding up down the sheet.
    return round(points(line.getPropertyValue(dimension)) * 20) / 20 if line.getPropertyValue("IsVisible") else 0


def _index(offset: float, sizes: list[float], further: float) -> int:
    ends = list(accumulate(sizes))
    if offset < ends[-1]:
        return bisect.bisect_right(ends, offset)
    return len(sizes) + int((offset - ends[-1]) / (further or 1))
