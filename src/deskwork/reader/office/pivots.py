"""Pivot tables as an .xlsx has them. LibreOffice lays them out anew as it loads them, under captions of its own."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from . import Uno, parts
from .api import indexed
from .grid import name

_Saved = dict[str, str | float]


def restore(workbook: Uno, path: Path) -> None:
    """Write back the cells that the file holds for each pivot table. The tables stay, for formulas that ask them."""
    sheets = list(indexed(workbook.getSheets()))
    if path.suffix != ".xlsx" or not any(sheet.getDataPilotTables().getCount() for sheet in sheets):
        return
    with ZipFile(path) as package:
        try:
            for sheet, part in zip(sheets, parts.sheets(package), strict=False):
                if sheet.getDataPilotTables().getCount():
                    saved = _cells(package, part)
                    for pivot in _pivots(package, part):
                        _restore(sheet, pivot, saved)
        except parts.BROKEN:  # LibreOffice has made what it could of the file, and that stands.
            return


def _restore(sheet: Uno, pivot: Element, saved: _Saved) -> None:
    tables, title = sheet.getDataPilotTables(), pivot.attrib["name"]
    location = next((each.attrib["ref"] for each in pivot.iterfind("{*}location")), None)
    if location is None or not tables.hasByName(title):
        return
    was, now = sheet.getCellRangeByName(location).getRangeAddress(), tables.getByName(title).getOutputRange()
    # A program may save a pivot table with no cells, for the spreadsheet to fill in.
    if not any(name(at) in saved for at in _places(was)):
        return
    has_moved = (was.EndRow, was.EndColumn) != (now.EndRow, now.EndColumn)
    for row, column in {*_places(was), *(_places(now) if has_moved else ())}:
        value, cell = saved.get(name((row, column)), ""), sheet.getCellByPosition(column, row)
        if isinstance(value, str):
            cell.setString(value)
        elif has_moved:
            cell.setValue(value)


def _places(area: Uno) -> Iterator[tuple[int, int]]:
    columns = range(area.StartColumn, area.EndColumn + 1)
    return ((row, column) for row in range(area.StartRow, area.EndRow + 1) for column in columns)


def _pivots(package: ZipFile, sheet: str) -> Iterator[Element]:
    related = (parts.xml(package, part) for part in parts.targets(package, sheet).values() if "/pivotTables/" in part)
    return (each for each in related if each.tag.endswith("}pivotTableDefinition"))


def _cells(package: ZipFile, sheet: str) -> _Saved:
    has_strings = "xl/sharedStrings.xml" in package.namelist()
    strings = [_text(each) for each in parts.xml(package, "xl/sharedStrings.xml")] if has_strings else []
    saved: _Saved = {}
    for cell in parts.xml(package, sheet).iterfind("{*}sheetData/*/{*}c[@r]"):
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        if (inline := cell.find("{*}is")) is not None:
            saved[cell.attrib["r"]] = _text(inline)
        elif value:
            saved[cell.attrib["r"]] = strings[int(value)] if kind == "s" else float(value) if kind == "n" else value
    return saved


def _text(string: Element) -> str:
    return "".join(each.text or "" for path in ("{*}t", "{*}r/{*}t") for each in string.iterfind(path))
