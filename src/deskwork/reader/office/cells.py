"""A sheet's cells. They are fetched a range at a time: a call for each cell would take minutes on a large sheet."""

import math
from dataclasses import dataclass

from . import Json, Uno, clipping, formulas, shape_text, styles
from .api import color, indexed, points
from .grid import At, Grid
from .values import Formats

_FORMULA, _RICH_TEXT = 16, 512
_BORDERS = ("BottomBorder", "LeftBorder", "RightBorder", "TopBorder")
_FORMAT = (
    *styles.CHARACTER,
    *_BORDERS,
    *("CellBackColor", "HoriJustify", "Hyperlink", "IsTextWrapped", "NumberFormat"),
    *("ParaIndent", "RotateAngle", "ShrinkToFit"),
)
_ALIGNMENTS = {"LEFT": "left", "CENTER": "center", "RIGHT": "right", "BLOCK": "justify", "REPEAT": "left"}
_MAX_EMPTY_CELLS = 200_000


@dataclass
class _Format:
    values: Json
    look: Json
    fields: Json
    alignment: str | None
    indent: float


class Cells:
    def __init__(self, sheet: Uno, grid: Grid, formats: Formats) -> None:
        self._sheet, self._grid, self._formats = sheet, grid, formats
        self._values = {at: value for each in grid.content for at, value in self._fetch(each, "getDataArray")}
        calculated = sheet.queryContentCells(_FORMULA).getRangeAddresses()
        self._formulas = {at: text for each in calculated for at, text in self._fetch(each, "getFormulaArray")}
        self._rich = {at for each in sheet.queryContentCells(_RICH_TEXT).getRangeAddresses() for at in grid.cells(each)}
        self._format_of: dict[At, _Format] = {}
        for alike in indexed(grid.area.getUniqueCellFormatRanges()):
            self._note_format(alike.getRangeAddresses())
        self._taken = self._values.keys() | grid.covered | grid.merges.keys()

    def read(self, effects: dict[At, Json]) -> dict[At, Json]:
        """`effects` are those of conditional formats."""
        found = {}
        for at, cell_format in self._format_of.items():
            if at not in self._grid.covered:
                found[at] = self._cell(at, cell_format, effects.get(at))
        for at, effect in effects.items():
            if at not in found and effect["fill"]:
                found[at] = {"fill": effect["fill"]}
        return found

    def _fetch(self, address: Uno, method: str) -> "zip[tuple[At, Uno]]":
        block = self._block(address)
        return zip(self._grid.cells(address), (each for row in getattr(block, method)() for each in row), strict=True)

    def _block(self, address: Uno) -> Uno:
        return self._sheet.getCellRangeByPosition(
            address.StartColumn, address.StartRow, address.EndColumn, address.EndRow
        )

    def _at(self, at: At) -> Uno:
        return self._sheet.getCellByPosition(at[1], at[0])

    def _note_format(self, addresses: tuple[Uno, ...]) -> None:
        first = self._at((addresses[0].StartRow, addresses[0].StartColumn))
        cell_format = self._format({name: first.getPropertyValue(name) for name in _FORMAT})
        if first.getIsMerged():  # Being merged is part of a format, so all these cells are.
            for at in (at for address in addresses for at in self._grid.cells(address)):
                self._grid.merge(at)
        for address in addresses:
            rows, columns = address.EndRow - address.StartRow + 1, address.EndColumn - address.StartColumn + 1
            seen_when_empty = "fill" in cell_format.fields and rows * columns <= _MAX_EMPTY_CELLS
            if rows * columns > 4 * len(self._values) and not seen_when_empty:
                down, across = (
                    range(address.StartRow, address.EndRow + 1),
                    range(address.StartColumn, address.EndColumn + 1),
                )
                cells = [at for at in self._values if at[0] in down and at[1] in across]
            else:
                cells = [at for at in self._grid.cells(address) if seen_when_empty or at in self._values]
            self._format_of.update(dict.fromkeys(cells, cell_format))

    def _format(self, values: Json) -> _Format:
        fill, code = color(values["CellBackColor"]), self._formats.code(values["NumberFormat"])
        alignment = _ALIGNMENTS.get(values["HoriJustify"].value)
        fields = {
            "fill": fill,
            "number_format": code != "General" and code,
            "wrap": values["IsTextWrapped"] or alignment == "justify",
            "bordered": any(values[side].OuterLineWidth for side in _BORDERS),
        }
        look = styles.style(values, fill) | ({"link": values["Hyperlink"]} if values["Hyperlink"] else {})
        indent = points(values["ParaIndent"]) if alignment in ("left", "right") else 0
        return _Format(values, look, {name: value for name, value in fields.items() if value}, alignment, indent)

    def _cell(self, at: At, cell_format: _Format, effect: Json | None) -> Json:
        cell = cell_format.fields.copy()
        if effect:
            cell["fill"] = effect["fill"]
        if at not in self._values:
            return cell
        value, key, look = self._values[at], cell_format.values["NumberFormat"], cell_format.look
        if effect:
            key = effect.get("format", key)
            look = look | {mark: effect[mark] for mark in ("bold", "italic", "underline", "strike")}
            look["color"] = effect["color"] or styles.automatic(effect["fill"])
        if isinstance(value, str):
            cell["value"], text = value, self._formats.text(key, value)
        elif value is None:
            source = self._at(at)
            text = formulas.error_name(source.getError(), source.getString())
            cell |= {"value": text, "error": True}
        elif not math.isfinite(value):  # Only a file's markup can hold one, since a formula would give this error.
            text = "#NUM!"
            cell |= {"value": text, "error": True}
        else:
            fields, text, tint = self._formats.number(key, value)
            cell |= fields
            look = look | {"color": tint} if tint else look
        if formula := self._formulas.get(at):
            if formula not in ("=TRUE()", "=FALSE()"):  # That is how LibreOffice holds a plain truth value.
                cell["formula"] = formulas.excel(formula)
            else:
                cell["value"] = bool(value)
            if "HYPERLINK(" in formula and (link := self._link(at, formula)):
                look = look | {"link": link}
        spans = [look | {"text": text}] if text else []
        if at in self._rich and text:
            spans = self._rich_spans(at, cell.get("fill"), cell_format.look, look)
        alignment = cell_format.alignment or ("left" if isinstance(value, str) else "right")
        if alignment != "left":
            cell["alignment"] = alignment
        cell["spans"] = spans
        if spans and not cell_format.values["RotateAngle"]:
            self._fit(at, cell, cell_format, alignment)
        return cell

    def _rich_spans(self, at: At, fill: str | None, plain: Json, seen: Json) -> list[Json]:
        changed = {name: value for name, value in seen.items() if value != plain.get(name, False) or name == "link"}
        return [span | changed for span in shape_text.spans(self._at(at), fill)]

    def _link(self, at: At, formula: str) -> str | None:
        """The target may be any expression, so the cell itself is made to work it out."""
        if formula.startswith("{"):
            return None
        cell = self._at(at)
        cell.setFormula(formulas.with_link_targets(formula))
        _, marked, target = cell.getString().partition(formulas.LINK_MARK)
        cell.setFormula(formula)
        return str(target) if marked else None

    def _fit(self, at: At, cell: Json, cell_format: _Format, alignment: str) -> None:
        width, height = self._grid.size(at)
        if not (width and height):
            return
        room, spans, value = width - cell_format.indent, cell["spans"], self._values[at]
        wrap = "wrap" in cell and isinstance(value, str)
        if wrap:
            clipped = False
        elif cell_format.values["ShrinkToFit"]:
            cell["spans"] = spans = clipping.shrink(spans, room)
            clipped = False
        elif isinstance(value, str):
            clipped = clipping.is_too_wide(spans, at, room, alignment, self._grid, self._taken)
        else:
            clipped = clipping.number_is_clipped(spans, room, "number_format" not in cell)
        if not clipped and clipping.is_too_tall(spans, room, height, wrap):
            # A row that fits itself to its text knows best, but it takes no notice of merged cells.
            clipped = at in self._grid.merges or not self._sheet.getRows().getByIndex(at[0]).OptimalHeight
        if clipped:
            cell["clipped"] = True
