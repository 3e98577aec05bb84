"""The empty files that office tasks start from.

Their text has plain colours. Where it has a theme's, LibreOffice shows the colour that a script then gives it, but
saves the theme's.
"""

import io
import re
from typing import IO, Protocol
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


class Savable(Protocol):
    def save(self, target: IO[bytes], /) -> None: ...


def saved(file: Savable) -> bytes:
    """The bytes of a python-docx, openpyxl or python-pptx file, which do not depend on when it is saved."""
    dated, timeless = io.BytesIO(), io.BytesIO()
    file.save(dated)
    with ZipFile(dated) as source, ZipFile(timeless, "w") as package:
        for name in source.namelist():
            part = source.read(name)
            if name == "docProps/core.xml":
                part = re.sub(rb"(?<=>)\d{4}-\d\d-\d\dT[\d:.]+Z?(?=<)", b"2024-01-15T09:00:00Z", part)
            if name == "xl/styles.xml":
                part = re.sub(rb'<color theme="1" ?/>', b'<color rgb="FF000000"/>', part)
            package.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return timeless.getvalue()


def blank_document() -> bytes:
    """One A4 page."""
    import docx
    from docx.oxml.ns import qn
    from docx.shared import Mm

    document = docx.Document()
    document.styles["Normal"].font.name = "Liberation Sans"
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(22)
    # In the template's older mode, a picture that Writer shows inside a table's cell is saved outside it.
    (mode,) = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")
    for colour in document.styles.element.xpath("//w:color[@w:themeColor]"):
        for name in ("w:themeColor", "w:themeShade", "w:themeTint"):
            colour.attrib.pop(qn(name), None)
    document.add_paragraph()
    return saved(document)


def blank_workbook() -> bytes:
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.worksheets[0].title = "Sheet1"
    return saved(workbook)


def blank_deck() -> bytes:
    """One title slide of 960 by 540 pt, with the usual layouts."""
    import pptx
    from pptx.oxml.ns import qn
    from pptx.util import Pt

    deck = pptx.Presentation()
    deck.slide_width = Pt(960)
    del deck.element.sldSz.attrib["type"]
    # The template is 720 pt wide.
    for template in (deck.slide_master, *deck.slide_layouts):
        for frame in template.element.xpath(".//p:sp//a:xfrm"):
            frame.x, frame.cx = frame.x * 4 // 3, frame.cx * 4 // 3
    # In Impress a new slide keeps the first one's layout as its master, so that layout's title must be at the top.
    for frame in deck.slide_layouts[0].element.xpath(".//p:sp//a:xfrm"):
        frame.getparent().remove(frame)
    for template in (deck, deck.slide_master, *deck.slide_layouts):
        for colour in template.element.xpath(".//a:defRPr/a:solidFill/a:schemeClr[@val='tx1']"):
            colour.tag = qn("a:srgbClr")
            colour.set("val", "000000")
    deck.slides.add_slide(deck.slide_layouts[0])
    return saved(deck)
