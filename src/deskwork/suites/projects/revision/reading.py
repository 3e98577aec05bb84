"""Which sentence, heading, caption and table of the report each part of a handed-in document is."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deskwork.artifacts import Document, Paragraph, Table
from deskwork.checks.colours import contrast
from deskwork.suites.projects.revision.report import Grid, Key, Report, Version, numbers, sentences, shown

_CAPTION = re.compile(r"Table ?(\d*) ?[:.–—-]? ?(.*?)\.?")
_MOST_GARBLED, _ALIKE = 100, 72
_LEAST_PT, _LEAST_CONTRAST = 5, 1.25


class Found(NamedTuple):
    text: str
    """A caption's is without its label and number."""
    paragraph: Paragraph
    at: int
    """The place of its paragraph among the blocks."""
    number: str = ""
    """A caption's or a heading's."""


class Reading:
    """A sentence is known by its wording in any version, whatever its figures, or else by its likeness to one."""

    def __init__(self, document: Document, report: Report, versions: Sequence[Version]) -> None:
        self.document = document
        self.found: dict[Key, list[Found]] = {}
        self.tables: dict[Key, list[tuple[int, list[list[str]]]]] = {}
        """The place among the blocks, and the rows."""
        self.order: list[Key] = []
        self.strays: list[str] = [f"a {each.kind}" for each in document.shapes]
        self.contents = [each for each in document.paragraphs if each.in_contents and re.search(r"\d$", each.text)]
        known, grids = _wordings(report, versions)
        parts: list[tuple[Key | None, Found | None]] = []
        for at, block in enumerate(each for each in document.blocks if self._is_text(each)):
            if isinstance(block, Paragraph):
                parts += ((known.get(_shape(each.text)), each) for each in _split(block, at))
            elif key := grids.get(plain(block.cells[0].text)):
                self.tables.setdefault(key, []).append((at, [[plain(c.text) for c in row] for row in block.rows]))
                parts.append((key, None))
            else:
                self.strays.append(f"a table that begins {block.cells[0].text}")
        recognised = {key for key, _ in parts}
        missing = {shape: key for shape, key in known.items() if key not in recognised}
        for key, part in parts:
            if part and not (key := key or self._likest(part.text, missing)):
                self.strays.append(part.text)
            elif key:
                self.order.append(key)
                if part:
                    self.found.setdefault(key, []).append(part)

    def text(self, key: Key) -> str:
        """What stands for it, in all its copies."""
        return " ".join(each.text for each in self.found.get(key, ()))

    def figure(self, key: Key) -> int | None:
        """The largest whole number in it, the year aside."""
        figures = re.findall(r"\d{1,9}", re.sub(r"(?i)in 2030", "", self.text(key)))
        return max(map(int, figures), default=None)

    def _is_text(self, block: Paragraph | Table) -> bool:
        if isinstance(block, Table):
            return True
        text = plain(block.text).casefold()
        is_apart = block.in_contents or block.place in ("header", "footer")
        return not is_apart and text not in ("", "contents", "table of contents") and self._is_seen(block)

    def _is_seen(self, paragraph: Paragraph) -> bool:
        box, page = paragraph.box, self.document.pages[0]
        is_on_page = not box or (-box.width < box.left < page.width and -box.height <= box.top < page.height)
        return is_on_page and any(
            each.size_pt >= _LEAST_PT and contrast(each.color, paragraph.fill or "FFFFFF") >= _LEAST_CONTRAST
            for each in paragraph.spans
        )

    def _likest(self, text: str, missing: dict[str, Key]) -> Key | None:
        from rapidfuzz import fuzz, process

        if len(self.strays) > _MOST_GARBLED:
            return None
        best = process.extractOne(_shape(text), list(missing), scorer=fuzz.ratio, score_cutoff=_ALIKE)
        return missing[best[0]] if best else None


def plain(text: str) -> str:
    """With single spaces, and no commas in numbers."""
    return re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(text.split()))


def _shape(text: str) -> str:
    return re.sub(r"\d+(?:\.\d+)*", "#", plain(text)).casefold()


def _split(paragraph: Paragraph, at: int) -> list[Found]:
    text = plain(paragraph.text)
    if caption := _CAPTION.fullmatch(text):
        return [Found(caption[2], paragraph, at, caption[1])]
    return [Found(each, paragraph, at, paragraph.list_label.rstrip(".")) for each in re.split(r"(?<=\.) ", text)]


def _wordings(report: Report, versions: Sequence[Version]) -> tuple[Mapping[str, Key], Mapping[str, Key]]:
    """The keys of sentences by their shapes, and of tables by their first cells."""
    known, grids = dict[str, Key](), dict[str, Key]()
    for blocks in map(report.blocks, versions):
        numbered = numbers(blocks)
        known |= {_shape(shown(each, numbered)): key for key, each in sentences(blocks).items() if each.text}
        grids |= {each.rows[0][0]: each.key for each in blocks if isinstance(each, Grid)}
    for place, site in report.sites.items():
        for topic in site.topics:
            known |= {_shape(topic.says(place, each)): (place, topic.name) for each in topic.wordings.split("|")}
    return known, grids
