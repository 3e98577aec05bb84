"""Set a workbook up so that each sheet prints as one page, at full size and with its headings.

Checks place things from a sheet's cell A1. Printed as it stands, a sheet has margins, scaling and page breaks that the
reader does not report, so a place could not be found on its pages.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count, islice, repeat

from deskwork.artifacts import Box, Sheet, enclosing, position
from deskwork.artifacts.geometry import reference

# LibreOffice prints row numbers and column letters in strips of these fixed sizes.
_HEADING_WIDTH, _HEADING_HEIGHT = 28.35, 12.8
_LEAST_WIDTH, _LEAST_HEIGHT = 480, 180
_MOST_POINTS = 2800
_SPARE = 30
_USUAL_ROW_HEIGHT = 15
_MOST_LINES = 20_000
_POINTS = {"in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pt": 1}
_SIZE = re.compile(
    r'<style:style style:name="([^"]*)"[^>]*><style:table-\w+-properties [^>]*'
    r'style:(?:column-width|row-height)="([\d.]+)(in|cm|mm|pt)"'
)
# A sheet that has only fills counts as empty, and would get no page.
_SPECK = '<table:shapes><draw:rect svg:x="1pt" svg:y="1pt" svg:width="0.1pt" svg:height="0.1pt"/></table:shapes>'
_TABLE = re.compile('<table:table table:name="([^"]*)"[^>]*(?<!/)>(.*?)</table:table>', re.DOTALL)
_ROW = re.compile(r'<table:table-row(?=[ >])(?:[^>]*table:number-rows-repeated="(\d+)")?')
_AUTOMATIC_STYLES = re.compile("<office:automatic-styles(?:/>|>(.*?)</office:automatic-styles>)", re.DOTALL)


@dataclass(frozen=True)
class Printout:
    last_cell: str
    box: Box
    """What the page covers, measured from cell A1."""
    whole: bool
    further_row_height: float

    @classmethod
    def of(cls, sheet: Sheet, saved_widths: Sequence[float], saved_heights: Sequence[float]) -> "Printout":
        """The reader measures only the part in use. A chart may lie on further rows and columns, each of any size."""
        widths = [*sheet.column_widths, *saved_widths[len(sheet.column_widths) :]]
        heights = [*sheet.row_heights, *saved_heights[len(sheet.row_heights) :]]
        further = _USUAL_ROW_HEIGHT if len(heights) > len(sheet.row_heights) else sheet.default_row_height
        places = [position(name) for name in sheet.cells] or [(1, 1)]
        last = reference(max(row for row, _ in places), max(column for _, column in places))
        parts = [*map(sheet.box_of, [last, *sheet.merged]), *(shape.bounds for shape in sheet.shapes)]
        used = enclosing(parts) or parts[0]
        columns, width = _covering(widths, sheet.default_column_width, used.right + _SPARE, _LEAST_WIDTH)
        rows, height = _covering(heights, further, used.bottom + _SPARE, _LEAST_HEIGHT)
        # A little too large, or rounding would make LibreOffice shrink the sheet. Whole pixels, at 96 to the inch.
        size = (3 * math.ceil(length / 3 + 1) for length in (width + _HEADING_WIDTH, height + _HEADING_HEIGHT))
        box = Box(-_HEADING_WIDTH, -_HEADING_HEIGHT, *size)
        return cls(reference(rows, columns), box, width >= used.right and height >= used.bottom, further)


def printouts_of(sheets: Sequence[Sheet], ods: bytes) -> list[Printout]:
    """A printout for each sheet of a workbook, which LibreOffice has also saved as this .ods."""
    with zipfile.ZipFile(io.BytesIO(ods)) as package:
        content = package.read("content.xml").decode()
    sizes = {name: round(float(size) * _POINTS[unit] * 20) / 20 for name, size, unit in _SIZE.findall(content)}

    def lines(table: str, kind: str) -> Iterator[float]:
        for tag in re.findall(f"<table:table-{kind}(?: [^>]*)?>", table):
            given = dict(re.findall(r'table:([\w-]+)="([^"]*)"', tag))
            size = 0 if "visibility" in given else sizes.get(given.get("style-name", ""), 0)
            yield from repeat(size, int(given.get(f"number-{kind}s-repeated", 1)))

    return [
        Printout.of(sheet, *(list(islice(lines(table[2], kind), _MOST_LINES)) for kind in ("column", "row")))
        for sheet, table in zip(sheets, _TABLE.finditer(content), strict=False)
    ]


def for_printing(ods: bytes, printouts: Sequence[Printout]) -> bytes:
    """An .ods that LibreOffice has written, with a page style for each sheet."""
    numbers = count()

    def table(match: re.Match[str]) -> str:
        number = next(numbers)
        if number >= len(printouts):  # The cache of a link to another file.
            return match[0]
        name = "&apos;" + match[1].replace("&apos;", "&apos;&apos;") + "&apos;"
        area = f"{name}.A1:{name}.{printouts[number].last_cell}"
        opening = (
            f'<table:table table:name="{match[1]}" table:style-name="deskwork{number}" table:print-ranges="{area}">'
        )
        # Rows after the last one in use are not saved. They would come back lower, and cut off a chart that is on them.
        missing = position(printouts[number].last_cell)[0] - sum(int(many or 1) for many in _ROW.findall(match[2]))
        cell = '<table:table-cell table:style-name="Default"/>'
        row = f'<table:table-row table:style-name="deskworkRow{number}">{cell}</table:table-row>'
        return f"{opening}{_SPECK}{match[2]}{row * missing}</table:table>"

    tables = layouts = masters = ""
    for number, printout in enumerate(printouts):
        name = f'"deskwork{number}"'
        tables += (
            f'<style:style style:name={name} style:family="table" style:master-page-name={name}>'
            '<style:table-properties table:display="true"/></style:style>'
            f'<style:style style:name="deskworkRow{number}" style:family="table-row"><style:table-row-properties '
            f'style:row-height="{printout.further_row_height}pt" style:use-optimal-row-height="false"/></style:style>'
        )
        layouts += f"<style:page-layout style:name={name}>{_page(printout.box)}</style:page-layout>"
        masters += (
            f"<style:master-page style:name={name} style:page-layout-name={name}>"
            '<style:header style:display="false"/><style:footer style:display="false"/></style:master-page>'
        )
    with zipfile.ZipFile(io.BytesIO(ods)) as package:
        content = _with_styles(_TABLE.sub(table, package.read("content.xml").decode()), tables)
        # Rows would be fitted again as the copy is opened, to other heights than the checks saw.
        content = content.replace('style:use-optimal-row-height="true"', 'style:use-optimal-row-height="false"')
        content = content.replace('fo:break-before="page"', 'fo:break-before="auto"')
        styles = _with_styles(package.read("styles.xml").decode(), layouts)
        styles = styles.replace("</office:master-styles>", f"{masters}</office:master-styles>")
        return _repacked(package, {"content.xml": content, "styles.xml": styles})


def _covering(sizes: Sequence[float], further: float, wanted: float, least: float) -> tuple[int, float]:
    """How many rows or columns reach this far without passing the limit, and where the last one ends."""
    number, reach = 0, 0.0
    for end in accumulate(chain(sizes, repeat(further) if further else ())):
        if number and (reach >= max(wanted, least) or end > _MOST_POINTS):
            break
        number, reach = number + 1, end
    return max(number, 1), reach


def _page(box: Box) -> str:
    """Never scaled to fit: a sheet that was measured wrongly then takes more pages, and gets no misplaced outline."""
    return (
        f'<style:page-layout-properties fo:page-width="{box.width}pt" fo:page-height="{box.height}pt" '
        f'style:print-orientation="{"landscape" if box.width > box.height else "portrait"}" '
        'fo:margin-top="0pt" fo:margin-bottom="0pt" fo:margin-left="0pt" fo:margin-right="0pt" '
        'style:scale-to="100%" style:print="charts drawings headers objects zero-values"/>'
    )


def _with_styles(xml: str, styles: str) -> str:
    return _AUTOMATIC_STYLES.sub(
        lambda old: f"<office:automatic-styles>{old[1] or ''}{styles}</office:automatic-styles>", xml, count=1
    )


def _repacked(package: zipfile.ZipFile, changed: Mapping[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for part in package.infolist():
            copy.writestr(part, changed.get(part.filename) or package.read(part))
    return packed.getvalue()
