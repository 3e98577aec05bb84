"""Build a reference solution's deck, or one that a task starts from, in few lines.

    deck = Slides(ink="22304A", accent="1F4E79")
    slide = deck.add("Tides")
    slide.bullets(["Two a day", "Highest at full moon"], (60, 140, 400, 300))
    slide.picture(harbour.png(), (500, 140, 400, 300), alt="A harbour at low tide")
    slide.text(f"Source: {url}", FOOT, 12, linked=True)
    do.hand_in(PATH, deck.saved())

A slide is 960 by 540 pt. A frame is left, top, width and height in points, and a colour is RRGGBB.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Literal, TypedDict, Unpack

from deskwork.writers.blanks import blank_deck, saved

Frame = tuple[float, float, float, float]
Lines = str | Sequence[str]
"""One paragraph, or several."""

WHOLE: Frame = (0, 0, 960, 540)
HEAD: Frame = (48, 28, 864, 72)
BODY: Frame = (48, 124, 864, 352)
FOOT: Frame = (48, 488, 864, 36)

_TITLE_ONLY = 5
_ALIGNMENTS = {"left": 1, "center": 2, "right": 3}
_ANCHORS = {"top": 1, "middle": 3, "bottom": 4}
_SHAPES = {"rectangle": 1, "rounded": 5, "ellipse": 9}


class Style(TypedDict, total=False):
    colour: str
    bold: bool
    italic: bool
    font: str
    align: Literal["left", "center", "right"]
    anchor: Literal["top", "middle", "bottom"]
    linked: bool
    """Web addresses in the text become links. They are then blue, so keep them off a dark ground."""


class Slides:
    """A deck that starts with no slide. `accent` colours titles and tables' headers."""

    def __init__(self, *, ink: str = "22304A", accent: str = "1F4E79", paper: str = "FFFFFF") -> None:
        import pptx

        self.presentation = pptx.Presentation(BytesIO(blank_deck()))
        self._ink, self._accent, self._paper = ink, accent, paper
        listed = self.presentation.element.sldIdLst
        self.presentation.part.drop_rel(listed[0].rId)
        listed.remove(listed[0])

    def add(
        self, title: str = "", frame: Frame = HEAD, size: float = 36, *, background: str = "", **style: Unpack[Style]
    ) -> "Slide":
        """A slide at the end, with its title in the title placeholder."""
        raw = self.presentation.slides.add_slide(self.presentation.slide_layouts[_TITLE_ONLY])
        _fill(raw.background, background or self._paper)
        placeholder: Any = raw.shapes.title
        if title:
            _place(placeholder, frame)
            _write(placeholder, title, size, {"colour": self._accent, "bold": True, "anchor": "middle", **style})
        else:
            placeholder.element.getparent().remove(placeholder.element)
        return Slide(raw, self._ink, self._accent)

    def saved(self) -> bytes:
        return saved(self.presentation)


@dataclass(frozen=True)
class Slide:
    """Each thing lies on those before it. Methods return the python-pptx shape."""

    raw: Any
    ink: str
    accent: str

    def text(self, lines: Lines, frame: Frame = BODY, size: float = 22, **style: Unpack[Style]) -> Any:
        box = self.raw.shapes.add_textbox(*_lengths(frame))
        _write(box, lines, size, {"colour": self.ink, **style})
        return box

    def bullets(self, lines: Sequence[str], frame: Frame = BODY, size: float = 22, **style: Unpack[Style]) -> Any:
        """A real list. Each tab at a line's start makes it a level deeper."""
        from pptx.oxml.ns import qn

        box = self.text([line.lstrip("\t") for line in lines], frame, size, **style)
        for paragraph, line in zip(box.text_frame.paragraphs, lines, strict=True):
            paragraph.level = len(line) - len(line.lstrip("\t"))
            properties = paragraph._p.get_or_add_pPr()
            margin, hang = _lengths((size * 1.1 * (paragraph.level + 1), -size * 1.1))
            properties.attrib.update({"marL": str(margin), "indent": str(hang)})
            properties.append(properties.makeelement(qn("a:buChar"), {"char": "•"}))
        return box

    def picture(self, png: bytes, frame: Frame, *, alt: str = "", cover: bool = False) -> Any:
        """Never stretched: as large as fits, in the frame's middle, or with `cover` cropped to fill the frame."""
        picture = self.raw.shapes.add_picture(BytesIO(png), 0, 0)
        (left, top, width, height), (across, down) = frame, picture.image.size
        scale = (max if cover else min)(width / across, height / down)
        across, down = across * scale, down * scale
        if cover:
            picture.crop_left = picture.crop_right = (1 - width / across) / 2
            picture.crop_top = picture.crop_bottom = (1 - height / down) / 2
        _place(picture, frame if cover else (left + (width - across) / 2, top + (height - down) / 2, across, down))
        picture.element.xpath(".//p:cNvPr")[0].set("descr", alt)
        return picture

    def shape(
        self,
        frame: Frame,
        fill: str,
        lines: Lines = (),
        size: float = 22,
        *,
        kind: Literal["rectangle", "rounded", "ellipse"] = "rectangle",
        behind: bool = False,
        **style: Unpack[Style],
    ) -> Any:
        """A banner, card or swatch, perhaps with text. `behind` puts it under all else, the title included."""
        shape = self.raw.shapes.add_shape(_SHAPES[kind], *_lengths(frame))
        _fill(shape, fill)
        shape.line.fill.background()
        shape.element.remove(shape.element.xpath("p:style")[0])  # The theme's shadow.
        if kind == "rounded":
            shape.adjustments[0] = min(0.5, 10 / min(frame[2:]))
        if lines:
            _write(shape, lines, size, {"colour": self.ink, "align": "center", "anchor": "middle", **style})
        if behind:
            shape.element.getparent().insert(2, shape.element)  # After the tree's own properties.
        return shape

    def table(
        self,
        rows: Sequence[Sequence[str]],
        frame: Frame = BODY,
        size: float = 18,
        *,
        fills: Mapping[tuple[int, int], str] | None = None,
        widths: Sequence[float] = (),
        **style: Unpack[Style],
    ) -> Any:
        """The first row is the header. `fills` are by row and column, from 0, and `widths` are proportions."""
        shape = self.raw.shapes.add_table(len(rows), len(rows[0]), *_lengths(frame))
        for column, width in zip(shape.table.columns, widths, strict=False):
            (column.width,) = _lengths([frame[2] * width / sum(widths)])
        for row, texts in enumerate(rows):
            look: Style = {"colour": self.ink, **style} if row else {**style, "colour": "FFFFFF", "bold": True}
            for column, text in enumerate(texts):
                cell = shape.table.cell(row, column)
                _fill(cell, (fills or {}).get((row, column), ("E9EDF2", "F6F8FA")[row % 2] if row else self.accent))
                _write(cell, text, size, look)
                cell.vertical_anchor = _ANCHORS["middle"]
        return shape

    def notes(self, lines: Lines) -> None:
        self.raw.notes_slide.notes_text_frame.text = lines if isinstance(lines, str) else "\n".join(lines)


def _write(holder: Any, lines: Lines, size: float, style: Style) -> None:
    from pptx.enum.text import MSO_AUTO_SIZE
    from pptx.util import Pt

    frame, paragraphs = holder.text_frame, [lines] if isinstance(lines, str) else lines
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = _ANCHORS[style.get("anchor", "top")]
    for at, line in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_before = _ALIGNMENTS[style.get("align", "left")], Pt(size / 2 if at else 0)
        for piece in filter(None, re.split(r"(https?://\S+)", line)):
            run = paragraph.add_run()
            run.text, font = piece, run.font
            font.size, font.bold, font.italic = Pt(size), style.get("bold", False), style.get("italic", False)
            font.name, font.color.rgb = style.get("font"), _rgb(style["colour"])
            if style.get("linked") and re.match("https?://", piece):
                run.hyperlink.address = piece


def _place(shape: Any, frame: Frame) -> None:
    shape.left, shape.top, shape.width, shape.height = _lengths(frame)


def _lengths(points: Sequence[float]) -> list[int]:
    return [round(each * 12700) for each in points]


def _fill(holder: Any, colour: str) -> None:
    holder.fill.solid()
    holder.fill.fore_color.rgb = _rgb(colour)


def _rgb(colour: str) -> Any:
    from pptx.dml.color import RGBColor

    return RGBColor.from_string(colour.removeprefix("#").upper())  # type: ignore[no-untyped-call]
