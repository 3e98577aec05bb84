"""Book reports as different people would lay them out. A Draft says what is on the slides."""

from dataclasses import dataclass, replace
from io import BytesIO

import pptx
from pptx.dml.color import RGBColor
from pptx.util import Pt

from deskwork.suites.office.book_report import book_report, data, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.blanks import blank_deck, saved

DARK = ("1B2A49", "5B1A1A", "14452F", "4A2A66", "5C4400")
# Impress's standard palette, "Light … 4".
PALEST = ("FFFFD7", "FFD7D7", "DEE6EF", "DDE8CB", "FFDBB6")


def world(instance, seed=0):
    report = data.make(World(book_report.task_id(instance), seed, instance))
    return report, sites.Web(report)


@dataclass(frozen=True)
class Entry:
    heading: str
    lines: list
    sources: tuple = ()


@dataclass(frozen=True)
class Draft:
    title: str
    pupil: str
    covers: list
    cast: list
    author: Entry
    portrait: bytes
    references: list
    style: str = "placeholders"
    colours: tuple = solution.TINTS
    order: str = "cast author references"
    italic: bool = True
    cover_box: tuple = (380, 30, 200, 300)
    portrait_box: tuple = (660, 140, 240)
    source_top: int = 480

    def but(self, **changes):
        return replace(self, **changes)

    def with_first(self, **changes):
        return self.but(cast=[replace(self.cast[0], **changes), *self.cast[1:]])


def entry(report, web, one, book=None):
    lines = [fact.sentence for fact in data.on(report.subject.topics, one)]
    return Entry(one.person.name, lines, (web.character_url(one, book),))


def draft(report, web, characters=None):
    cast, author = [entry(report, web, one) for one in characters or report.chosen], report.book.author
    return Draft(
        report.book.title,
        report.subject.pupil,
        [report.edition.cover.png()],
        cast,
        Entry(author.person.name, [fact.sentence for fact in author.facts]),
        author.portrait.png(),
        [*(each.sources[0] for each in cast), web.author_url, web.about_url, web.edition_url],
    )


def typeset(draft):
    deck = pptx.Presentation(BytesIO(blank_deck()))
    first = deck.slides[0]
    for at, cover in enumerate(draft.covers):
        left, *rest = draft.cover_box
        first.shapes.add_picture(BytesIO(cover), *map(Pt, (left + 220 * at, *rest)))
    if draft.style == "placeholders":
        _write(first.shapes.title, [draft.title], (60, 350, 840, 70), 40).font.italic = draft.italic
        _write(first.placeholders[1], [draft.pupil], (60, 430, 840, 50), 24)
    else:  # The empty placeholders stay where they are.
        _write(_box(first), [draft.title], (60, 350, 840, 70), 36).font.italic = draft.italic
        _write(_box(first), [f"Presented by {draft.pupil}"], (60, 430, 840, 50), 20)
    for part in draft.order.split():
        if part == "cast":
            for at, each in enumerate(draft.cast):
                _slide(deck, draft, each, draft.colours[at % len(draft.colours)])
        elif part == "author":
            slide = _slide(deck, draft, draft.author, "FFFFFF", width=560)
            slide.shapes.add_picture(BytesIO(draft.portrait), *map(Pt, draft.portrait_box))
        else:
            _slide(
                deck, draft, Entry(part.title(), draft.references if part == "references" else ["A tale."]), "FFFFFF"
            )
    return saved(deck)


def _slide(deck, draft, entry, colour, width=840):
    filled, ink = draft.style == "placeholders", "FFFFFF" if colour in DARK else "000000"
    slide = deck.slides.add_slide(deck.slide_layouts[1 if filled else 6])
    fill = slide.shapes.add_shape(1, 0, 0, Pt(960), Pt(540)).fill if draft.style == "panels" else slide.background.fill
    fill.solid()
    fill.fore_color.rgb = RGBColor.from_string(colour)
    _write(slide.shapes.title if filled else _box(slide), [entry.heading], (60, 30, 840, 70), 34, ink)
    if draft.style == "table" and entry.sources:
        table = slide.shapes.add_table(len(entry.lines), 1, *map(Pt, (60, 140, width, 150))).table
        for row, line in enumerate(entry.lines):
            table.cell(row, 0).text = line
    else:
        size = 20 if len(entry.lines) < 6 else 14
        _write(slide.placeholders[1] if filled else _box(slide), entry.lines, (60, 140, width, 300), size, ink)
    for at, url in enumerate(entry.sources):
        linked = draft.style == "links"
        said = "Source: Margin Notes" if linked else f"Source: {url} (accessed 25 March 2027)"
        run = _write(_box(slide), [said], (60, draft.source_top + 22 * at, 840, 22), 11, ink)
        run.hyperlink.address = url if linked else None
    return slide


def _box(slide):
    return slide.shapes.add_textbox(0, 0, 1, 1)


def _write(shape, lines, frame, size, ink="000000"):
    shape.left, shape.top, shape.width, shape.height = map(Pt, frame)
    shape.text_frame.text, shape.text_frame.word_wrap = "\n".join(lines), True
    for paragraph in shape.text_frame.paragraphs:
        [run] = paragraph.runs
        run.font.size, run.font.color.rgb = Pt(size), RGBColor.from_string(ink)
    return run
