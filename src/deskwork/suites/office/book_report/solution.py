"""Research five characters, the author and the cover, and lay the slides out."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from deskwork.suites.common import research
from deskwork.suites.office.book_report.data import BookReport, on
from deskwork.suites.office.book_report.prompt import PATH
from deskwork.suites.office.book_report.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import blank_deck, saved

TINTS = ("FBE3C8", "D5EBD3", "D3E4F7", "EBD9F2", "FFF5B8")
_INK, _PAPER = "22304A", "FAF8F3"
_TITLE_AND_CONTENT = 1
_Frame = tuple[int, int, int, int]


def solve(do: Operator, report: BookReport, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, deck(report, web))


def deck(report: BookReport, web: Web) -> bytes:
    import pptx
    from pptx.util import Pt

    slides = pptx.Presentation(BytesIO(blank_deck()))
    book, subject, cast = report.book, report.subject, report.chosen

    def add(heading: str, lines: Sequence[str], colour: str, frame: _Frame, size: int) -> Any:
        slide = slides.slides.add_slide(slides.slide_layouts[_TITLE_AND_CONTENT])
        _paint(slide, colour)
        _write(slide.shapes.title, [heading], (60, 36, 840, 80), 40, bold=True)
        slide.shapes.title.text_frame.paragraphs[0].alignment = 1
        _write(slide.placeholders[1], lines, frame, size)
        return slide

    first = slides.slides[0]
    _paint(first, _PAPER)
    first.shapes.add_picture(BytesIO(report.edition.cover.png()), Pt(370), Pt(36), height=Pt(330))
    _write(first.shapes.title, [book.title], (60, 380, 840, 66), 40, italic=True)
    _write(first.placeholders[1], [f"A book report by {subject.pupil}"], (60, 450, 840, 50), 22)
    for one, tint in zip(cast, TINTS, strict=True):
        slide = add(one.person.name, [fact.sentence for fact in on(subject.topics, one)], tint, (60, 150, 840, 300), 30)
        source = slide.shapes.add_textbox(0, 0, 0, 0)
        _write(source, [f"Source: {web.character_url(one)}"], (60, 476, 840, 32), 14)
    life = [fact.sentence for fact in on(subject.author_topics, book.author)]
    slide = add(f"The author: {book.author.person.name}", life, _PAPER, (60, 150, 540, 330), 26)
    slide.shapes.add_picture(BytesIO(book.author.portrait.png()), Pt(640), Pt(150), width=Pt(260))
    addresses = [*map(web.character_url, cast), web.errata_url, web.author_url, web.about_url, web.edition_url]
    add("References", addresses, _PAPER, (60, 130, 840, 380), 16)
    return saved(slides)


def _paint(slide: Any, colour: str) -> None:
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = _rgb(colour)


def _write(
    shape: Any, lines: Sequence[str], frame: _Frame, size: int, *, bold: bool = False, italic: bool = False
) -> None:
    from pptx.util import Pt

    shape.left, shape.top, shape.width, shape.height = map(Pt, frame)
    shape.text_frame.text, shape.text_frame.word_wrap = "\n".join(lines), True
    for paragraph in shape.text_frame.paragraphs:
        paragraph.space_after = Pt(size * 0.7 if len(lines) > 1 else 0)
        font = paragraph.runs[0].font
        font.size, font.bold, font.italic, font.color.rgb = Pt(size), bold, italic, _rgb(_INK)


def _rgb(colour: str) -> Any:
    from pptx.dml.color import RGBColor

    return RGBColor.from_string(colour)  # type: ignore[no-untyped-call]
