"""Conditional formats. The API gives the rules but not their effect, which only the HTML export shows."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from . import Json, Uno
from .api import arguments, color, get, indexed
from .grid import At, Grid, name

_MARKS = {"bold": "<b>", "italic": "<i>", "underline": "<u>", "strike": "<s>"}
_CELL = re.compile(r"<td([^>]*)>(.*?)</td>", re.DOTALL)
_FILL = re.compile(r' bgcolor="#(\w{6})"')
_COLOR = re.compile(r'<font[^>]* color="#(\w{6})"')
_FORMAT_KEY = re.compile(r'<font face="number-format-(\d+)"')


def rules(sheet: Uno) -> list[Json]:
    found = []
    for each in sheet.ConditionalFormats.getConditionalFormats():
        ranges = [_range(address) for address in each.Range.getRangeAddresses()]
        found += [{"ranges": ranges} | _rule(entry) for entry in indexed(each) if entry is not None]
    return found


class Effects:
    """What the cells under conditional formats look like."""

    def __init__(self, workbook: Uno, scratch: Path) -> None:
        self._workbook, self._scratch = workbook, scratch

    def on(self, sheet: Uno, grid: Grid) -> dict[At, Json]:
        """For each such cell that is seen, its fill, the look of its text, and any number format that a rule sets."""
        formats = sheet.ConditionalFormats.getConditionalFormats()
        ruled = {at for each in formats for address in each.Range.getRangeAddresses() for at in grid.cells(address)}
        if not ruled or not sheet.IsVisible:
            return {}
        table = self._tables.get(sheet.getName(), self._tables.get("", ""))
        # The export starts where the used area does, and skips what is hidden or covered by a merge.
        rows = (row for row in range(grid.used.StartRow, grid.rows) if grid.heights[row])
        columns = [column for column in range(grid.used.StartColumn, grid.columns) if grid.widths[column]]
        effects: dict[At, Json] = {}
        for row, markup in zip(rows, table.split("<tr")[1:], strict=False):
            shown = [(row, column) for column in columns if (row, column) not in grid.covered]
            for at, (attributes, content) in zip(shown, _CELL.findall(markup), strict=False):
                if at in ruled:
                    fill, tint = _FILL.search(attributes), _COLOR.search(content)
                    effects[at] = {mark: tag in content for mark, tag in _MARKS.items()}
                    effects[at] |= {"fill": fill and fill[1].upper(), "color": tint and tint[1].upper()}
                    if key := _FORMAT_KEY.search(content):
                        effects[at]["format"] = int(key[1])
        return effects

    @contextmanager
    def _number_formats_as_fonts(self) -> Iterator[None]:
        """The export ignores a rule's number format, but shows its font. So the font is made to name the format."""
        styles = self._workbook.StyleFamilies.getByName("CellStyles")
        sheets = indexed(self._workbook.getSheets())
        formats = (each for sheet in sheets for each in sheet.ConditionalFormats.getConditionalFormats())
        names = {get(entry, "StyleName", "") for each in formats for entry in indexed(each) if entry is not None}
        used = (styles.getByName(each) for each in names if styles.hasByName(each))
        fonts = [(style, style.CharFontName) for style in used if style.NumberFormat % 10_000]
        for style, _ in fonts:
            style.CharFontName = f"number-format-{style.NumberFormat}"
        yield
        for style, font in fonts:
            style.CharFontName = font

    @cached_property
    def _tables(self) -> dict[str, str]:
        """By the sheet's name. If only one sheet has anything in it, its name is empty."""
        options = arguments(FilterName="HTML (StarCalc)", FilterOptions="SkipImages")
        with self._number_formats_as_fonts():
            self._workbook.storeToURL(self._scratch.as_uri(), options)
        markup = self._scratch.read_text("utf-8", "replace")
        first, *rest = re.split(r'<a name="table\d+">.*?<em>(.*?)</em>', markup, flags=re.IGNORECASE)
        return {"": first} | {html.unescape(each): table for each, table in zip(rest[::2], rest[1::2], strict=True)}


def _rule(entry: Uno) -> Json:
    if stops := get(entry, "ColorScaleEntries"):
        return {"kind": "color_scale", "colors": [color(stop.getColor()) or "FFFFFF" for stop in stops]}
    offers = entry.getPropertySetInfo().hasPropertyByName
    return {"kind": "data_bar" if offers("AxisPosition") else "icon_set" if offers("Icons") else "condition"}


def _range(address: Uno) -> str:
    first, last = name((address.StartRow, address.StartColumn)), name((address.EndRow, address.EndColumn))
    return first if first == last else f"{first}:{last}"
