"""Text as it is seen. Colours are RRGGBB in capitals. Hidden text and tracked deletions are not here at all."""

from collections.abc import Iterable
from typing import Literal

from deskwork.artifacts.geometry import Box, enclosing
from deskwork.scoring.record import Record

Alignment = Literal["left", "center", "right", "justify"]
Place = Literal["body", "header", "footer", "footnote", "text_box", "table"]


class Span(Record):
    """A stretch of text in one style: the style that is seen, whether set, inherited, themed or conditional."""

    text: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    color: str = "000000"
    """An automatic colour is resolved: black, or white on a dark background."""
    highlight: str | None = None
    """The colour behind these characters alone. Paragraphs, cells, shapes and pages have a fill of their own."""
    font: str = ""
    size_pt: float = 12
    """After any shrinking to fit."""
    link: str | None = None
    """With its fragment. A link within the file is `#` and the name of a bookmark, slide or cell."""


class Spanned(Record):
    """What paragraphs and a sheet's cells have in common."""

    spans: tuple[Span, ...] = ()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def links(self) -> tuple[str, ...]:
        return links_of(self.spans)


class TextField(Record):
    """Text that a document works out for itself: a caption's number, or a cross-reference."""

    kind: Literal["sequence", "reference"]
    text: str


class Paragraph(Spanned):
    spans: tuple[Span, ...] = ()
    """A line break inside the paragraph is a newline. List bullets and numbers are not part of the text."""
    place: Place = "body"
    """A table in a header is in the "header". On a slide, placeholders are "body" and other shapes "text_box"."""
    style: str = ""
    """The name of the paragraph style, such as "Title"."""
    heading_level: int | None = None
    """From 1. The style "Title" is no heading. A slide's title has level 1."""
    list_level: int | None = None
    """From 1, as a reader sees it: an item that is only indented further than the one above is a level deeper."""
    list_kind: Literal["bullet", "number"] | None = None
    list_label: str = ""
    """The number before a list item or heading in a document, such as "2.1."."""
    alignment: Alignment = "left"
    indent_pt: float = 0
    fill: str | None = None
    """The paragraph's own shading."""
    bookmarks: tuple[str, ...] = ()
    """The names of the bookmarks that start here."""
    fields: tuple[TextField, ...] = ()
    """In order. Their text is in the spans too."""
    in_contents: bool = False
    """It belongs to a table of contents that the document generates."""
    page: int = 1
    """The page or slide on which it starts, from 1. A header or footer is listed once, for its first page."""
    last_page: int | None = None
    """Set if it runs on to a later page, or is a header or footer that is repeated up to that page."""
    box: Box | None = None
    """The room that it is given on `page`: the whole width of its column, cell or shape."""
    lines: tuple[Box, ...] = ()
    """A tight box for each line of text on `page`."""

    @property
    def ink(self) -> Box | None:
        """The tight box of its lines, so right-aligned text is on the right. It is `box` if lines are unknown."""
        return enclosing(self.lines) or self.box


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same text, with neighbours of equal style made one and empty spans dropped."""
    result: list[Span] = []
    for span in spans:
        if result and vars(result[-1]) | {"text": span.text} == vars(span):
            result[-1] = span.model_copy(update={"text": result[-1].text + span.text})
        elif span.text:
            result.append(span)
    return tuple(result)


def links_of(spans: Iterable[Span]) -> tuple[str, ...]:
    """Each link once, in order."""
    return tuple(dict.fromkeys(span.link for span in spans if span.link))


def text_of(paragraphs: Iterable[Paragraph]) -> str:
    return "\n".join(paragraph.text for paragraph in paragraphs)
