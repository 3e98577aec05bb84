"""Draws a `Pdf`."""

import io
import threading
from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import getFont, stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image, KeepTogether, PageBreak, Paragraph, SimpleDocTemplate, Spacer
from reportlab.platypus import Table as Grid

from deskwork.web.sites.blocks import Block, Bullets, Facts, Figure, Heading, Inline, Notice, Prose, Table

if TYPE_CHECKING:
    from deskwork.web.sites.pdfs import Pdf

_MARGIN = 56
_WIDTH = A4[0] - 2 * _MARGIN - 12  # A frame keeps 6 pt clear on each side.
_TALLEST_FIGURE = 300
# Wide enough that a reader of the text can tell a gap between cells from a space.
_CELL_PADDING = 7
_CELL_SIZE = 9.5
_lock = threading.Lock()  # Reportlab keeps its fonts and its parser's state in globals.


def typeset(pdf: "Pdf") -> bytes:
    with _lock:
        rl_config.useA85 = 0  # Encoding pictures as text would take most of the time.
        setter, file = _Setter(pdf), io.BytesIO()
        margins: dict[str, Any] = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
        document = SimpleDocTemplate(file, pagesize=A4, invariant=True, title=pdf.title, author="", **margins)
        document.build([*setter.story()], onFirstPage=setter.foot, onLaterPages=setter.foot)
        return file.getvalue()


class _Setter:
    def __init__(self, pdf: "Pdf") -> None:
        self._pdf, self._accent = pdf, HexColor(pdf.accent)
        self._plain, self._bold = ("Times-Roman", "Times-Bold") if pdf.serif else ("Helvetica", "Helvetica-Bold")

    def story(self) -> Iterator[Flowable]:
        yield self._text([self._pdf.title], 19, bold=True, textColor=self._accent)
        if self._pdf.byline:
            yield self._text([self._pdf.byline], 11.5, spaceAfter=14)
        for block in self._pdf.blocks:
            yield from self._block(block)

    def foot(self, canvas: Canvas, _: object) -> None:
        canvas.setFont(self._plain, 8.5)
        canvas.drawString(_MARGIN + 6, 32, self._printable(self._pdf.footer))
        canvas.drawRightString(A4[0] - _MARGIN - 6, 32, f"Page {canvas.getPageNumber()}")

    def _block(self, block: Block) -> Iterator[Flowable]:
        match block:
            case Heading():
                yield self._text([block.text], 13.5, bold=True, textColor=self._accent, spaceBefore=12, keepWithNext=1)
            case Notice():
                box: dict[str, Any] = {
                    "backColor": HexColor("#fff3cd"),
                    "borderPadding": 6,
                    "spaceBefore": 14,
                    "spaceAfter": 16,
                }
                yield self._text(block.parts, **box)
            case Prose():
                yield self._text(block.parts)
            case Bullets():
                yield from (self._text([entry], bulletText="•", leftIndent=12) for entry in block.entries)
            case Facts():
                yield from self._grid((), block.pairs)
            case Table():
                yield from self._grid(block.head, block.rows)
            case Figure():
                width, height = block.picture.size
                scale = min(0.75 * (block.width or width) / width, _WIDTH / width, _TALLEST_FIGURE / height)
                picture = Image(io.BytesIO(block.picture.png()), width * scale, height * scale)
                yield KeepTogether([picture, Spacer(0, 5), self._text([block.caption], 9.5, alignment=1)])
            case _:
                yield PageBreak()

    def _grid(self, head: Sequence[str], rows: Sequence[Sequence[Inline]]) -> Iterator[Flowable]:
        lines = [head, *rows] if head else rows
        if not lines:
            return
        cells = [
            [self._text([cell], _CELL_SIZE, bold=line is head or not (head or at)) for at, cell in enumerate(line)]
            for line in lines
        ]
        style: list[Any] = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#999999")]
        style += [(f"{side}PADDING", (0, 0), (-1, -1), _CELL_PADDING) for side in ("LEFT", "RIGHT")]
        style += [(f"{side}PADDING", (0, 0), (-1, -1), 4) for side in ("TOP", "BOTTOM")]
        style += [("LINEBELOW", (0, 0), (-1, 0), 1.2, self._accent)] if head else []
        yield Grid(cells, self._widths(lines), style=style, repeatRows=bool(head), hAlign="LEFT", spaceAfter=12)

    def _widths(self, lines: Sequence[Sequence[Inline]]) -> list[float]:
        """Each column gets its longest word, and of the remaining room a share by how much more it could use."""

        def widest(texts: Sequence[str]) -> float:
            return max(stringWidth(text, self._bold, _CELL_SIZE) for text in ("", *texts)) + 2 * _CELL_PADDING + 1

        columns = [[c if isinstance(c, str) else c.text for c in column] for column in zip(*lines, strict=True)]
        least = [widest(" ".join(column).split()) for column in columns]
        more = [widest(column) - needed for column, needed in zip(columns, least, strict=True)]
        if sum(least) > _WIDTH:
            raise ValueError(f"a table in the PDF {self._pdf.path} is wider than the page")
        share = min(1, (_WIDTH - sum(least)) / (sum(more) or 1))
        return [needed + share * extra for needed, extra in zip(least, more, strict=True)]

    def _text(self, parts: Sequence[Inline], size: float = 11, *, bold: bool = False, **look: Any) -> Paragraph:
        font = self._bold if bold else self._plain
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.25, **{"spaceAfter": 8, **look})
        return Paragraph("".join(map(self._markup, parts)), style)

    def _markup(self, part: Inline) -> str:
        if isinstance(part, str):
            return escape(self._printable(part))
        if "://" not in part.to:
            raise ValueError(f"the link to {part.to} in the PDF {self._pdf.path} must be a full URL")
        return f'<a href="{escape(part.to)}" color="#1a47a8"><u>{self._markup(part.text)}</u></a>'

    def _printable(self, text: str) -> str:
        """Reportlab would draw a black square for a character that its fonts lack."""
        font = getFont(self._plain)
        encodings = [each.encName for each in (font, *font.substitutionFonts)]
        for character in dict.fromkeys(text):
            if not (character.isspace() or any(character.encode(name, "ignore") for name in encodings)):
                raise ValueError(f"the PDF {self._pdf.path} cannot print {character!r}")
        return text
