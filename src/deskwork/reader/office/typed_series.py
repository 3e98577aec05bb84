"""The labels and names that are typed into a sheet's chart. LibreOffice keeps only those that are in cells."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from . import Json, parts

_MOST_POINTS = 100_000


def restore(sheets: list[Json], path: Path) -> None:
    """Fill in each series from the file. A chart that cannot be matched with its part stays as LibreOffice has it."""
    if path.suffix != ".xlsx":
        return
    with ZipFile(path) as package:
        for number, sheet in enumerate(sheets):
            charts = [shape for shape in sheet["shapes"] if shape.get("kind") == "chart"]
            try:
                declared = list(_charts(package, parts.sheets(package)[number])) if charts else []
                for chart, element in list(zip(charts, declared, strict=True)):
                    for series, typed in list(zip(chart["series"], _series(element), strict=True)):
                        series.update(_typed(typed) if _may_be(series, typed) else {})
            except parts.BROKEN:
                continue


def _charts(package: ZipFile, sheet: str) -> Iterator[Element]:
    """From back to front, as LibreOffice lists them."""
    for part in parts.targets(package, sheet).values():
        if "/drawings/" in part and part.endswith(".xml"):
            targets = parts.targets(package, part)
            for frame in parts.xml(package, part).iterfind(".//{*}graphicFrame"):
                if frame.find("*/{*}cNvPr[@hidden='1']") is None:
                    for chart in frame.iterfind(".//{*}chart"):
                        yield parts.xml(package, targets[parts.relation(chart)])


def _series(chart: Element) -> list[Element]:
    """Those that LibreOffice draws, which are those with their values in cells."""
    return [each for each in chart.iterfind(".//{*}plotArea/*/{*}ser") if _values(each)]


def _values(series: Element) -> str | None:
    return series.findtext("{*}val//{*}f") or series.findtext("{*}yVal//{*}f")


def _may_be(series: Json, declared: Element) -> bool:
    """Whether their values start in the same cell, as they may not if LibreOffice has reordered the series."""
    ranges = (series.get("source"), _values(declared))
    return len({(each or "").rpartition("!")[2].replace("$", "").partition(":")[0] for each in ranges} - {""}) < 2


def _typed(series: Element) -> Json:
    found: Json = {}
    if name := series.findtext("{*}tx/{*}v"):
        found["name"] = name
    if labels := _points(series, "{*}cat/{*}strLit") or _points(series, "{*}cat/{*}numLit"):
        found |= {"categories": labels, "categories_source": None}
    if across := _points(series, "{*}xVal/{*}numLit"):
        found |= {"x_values": _numbers(across), "categories_source": None}
    return found


def _points(series: Element, path: str) -> list[str]:
    given = {int(point.attrib["idx"]): point.findtext("{*}v") or "" for point in series.iterfind(path + "/{*}pt")}
    return [given.get(at, "") for at in range(min(max(given, default=-1) + 1, _MOST_POINTS))]


def _numbers(points: list[str]) -> list[float | None]:
    return [float(point) if point[-1:].isdigit() else None for point in points]
