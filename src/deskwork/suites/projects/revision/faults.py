"""What is wrong with a handed-in report. A later fault is judged by what was done, so one mistake shows once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, zip_longest

from deskwork.artifacts import Document, Paragraph
from deskwork.checks.base import quote
from deskwork.suites.projects.revision.reading import Reading, plain
from deskwork.suites.projects.revision.report import CONCLUSIONS, Grid, Key, Line, numbers, sentences
from deskwork.suites.projects.revision.review import Kind, Review

_LEVELS = {"chapter": 1, "section": 2}
_CAPTION_STYLES = ("caption", "table")


class Faults:
    """Each method gives the faults of one kind, in words."""

    def __init__(self, review: Review, document: Document) -> None:
        self.review, self.report = review, review.report
        self.seen = Reading(document, review.report, [review.draft, review.final])
        self.blocks = self.report.blocks(review.final)
        self.wanted = sentences(self.blocks)
        self.roles = {one.key: each.role for each in self.blocks if isinstance(each, Line) for one in each.sentences}
        self.corrected = {place for place, _ in review.keys("count", "restated")}
        self.repeats = [(CONCLUSIONS, place) for place, _ in review.keys("audited")]

    def applied(self) -> float:
        """The share of the changes to sentences that the first round asks for which have been made."""
        draft, revised = (sentences(self.report.blocks(each)) for each in (self.review.draft, self.review.revised))
        changed = [key for key, each in revised.items() if not each.pointer and key in draft and draft[key] != each]
        made = sum(
            self.seen.text(key) in {plain(revised[key].text), plain(self.wanted[key].text)} - {plain(draft[key].text)}
            for key in changed
        )
        is_the_report = 2 * len(self.seen.found) > len(self.wanted)
        return made / len(changed) if is_the_report else 0

    def wording(self, *kinds: Kind) -> Iterator[str]:
        keys = ((place, "heading" if what == "title" else what) for place, what in self.review.keys(*kinds))
        return self._misworded(keys)

    def repeated_figures(self) -> Iterator[str]:
        for key in self.repeats:
            figure = self.seen.figure((key[1], "audited"))
            if self.seen.text(key) != plain(self.report.repeat(key[1], figure or 0)):
                yield from self._misworded([key])
        for grid in (each for each in self.blocks if isinstance(each, Grid) and each.key[0] in self.corrected):
            wanted, own = grid.rows[1][-1], str(self.seen.figure((grid.key[0], "count")))
            for _, rows in self.seen.tables.get(grid.key, ()):
                if rows[1:] and rows[1][-1] not in (plain(wanted), own):
                    yield f"the table for {grid.key[0]}: expected {wanted}, found {quote(rows[1][-1])}"

    def totals(self) -> Iterator[str]:
        sums, area = Counter[str](), ""
        for key in dict.fromkeys(self.seen.order):
            area = key[0] if key[0] in self.report.areas else area
            sums[area] += (self.seen.figure(key) or 0) if key[1] == "count" else 0
        for area in self.report.areas:
            if self.seen.text((area, "total")) != plain(self.report.total(area, sums[area])):
                yield from self._misworded([(area, "total")])

    def headings(self) -> Iterator[str]:
        for key, role in self.roles.items():
            for each in self.seen.found.get(key, ()) if role in _LEVELS else ():
                level, style = _LEVELS[role], each.paragraph.style
                if style.casefold() != f"heading {level}" or each.paragraph.heading_level != level or not each.number:
                    found = f"the style {quote(style)}" + " and no number" * (not each.number)
                    yield f"{quote(each.text)}: expected a numbered Heading {level}, found {found}"
        chapter = section = 0
        for heading in self.seen.document.headings:
            chapter, section = (chapter + 1, 0) if heading.heading_level == 1 else (chapter, section + 1)
            if heading.list_label.rstrip(".") not in ("", wanted := f"{chapter}.{section}".removesuffix(".0")):
                yield f"{quote(heading.text)}: expected the number {wanted}, found {heading.list_label}"
                return

    def order(self) -> Iterator[str]:
        found = [owner for owner, _ in groupby(owner for owner, _ in self.seen.order)]
        wanted = [owner for owner in dict.fromkeys(owner for owner, _ in self.wanted) if owner in found]
        for at, (one, other) in enumerate(zip_longest(wanted, found, fillvalue="the end")):
            if one != other:
                yield f"after {wanted[at - 1] if at else 'the start'}: expected {one or 'the title'}, found {other}"
                return

    def new_captions(self) -> Iterator[str]:
        for place, _ in (keys := self.review.keys("caption")):
            captions, tables = self.seen.found.get((place, "caption")), self.seen.tables.get((place, "table"))
            if captions and tables and captions[0].at + 1 != tables[0][0]:
                yield f"{place}: expected the caption just above the table, found it elsewhere"
        yield from self._misworded(keys)

    def caption_numbers(self) -> Iterator[str]:
        keys = dict.fromkeys(key for key in self.seen.order if self.roles.get(key) == "caption")
        for number, caption in enumerate((self.seen.found[key][0] for key in keys), 1):
            paragraph = caption.paragraph
            if caption.number != str(number):
                yield f"{quote(paragraph.text)}: expected it to begin “Table {number}”"
            elif ("sequence", caption.number) not in [(each.kind, each.text) for each in paragraph.fields]:
                yield f"{quote(paragraph.text)}: expected a number field, found a typed number"
            elif paragraph.style.casefold() not in _CAPTION_STYLES:
                yield f"{quote(paragraph.text)}: expected the style Caption or Table, found {quote(paragraph.style)}"

    def reference_targets(self) -> Iterator[str]:
        planned = numbers(self.blocks)
        for key, sentence in self.wanted.items():
            if pointer := sentence.pointer:
                actual = next((each.number for each in self.seen.found.get(pointer.target, ())), "")
                wanted, found = f"{sentence.text}{actual or planned[pointer.target]}.", self.seen.text(key)
                if found != wanted and (actual or not found.startswith(sentence.text)):
                    yield f"{key[0]}: expected {quote(wanted)}, found {quote(found)}"

    def reference_fields(self) -> Iterator[str]:
        for key in (key for key, each in self.wanted.items() if each.pointer):
            for each in self.seen.found.get(key, ()):
                fields = (plain(one.text) for one in each.paragraph.fields if one.kind == "reference")
                number = each.text.rpartition(" ")[2].rstrip(".")
                if number[-1:].isdigit() and not any(one.rpartition(" ")[2].rstrip(".") == number for one in fields):
                    yield f"{quote(each.text)}: expected a cross-reference field, found a typed number"

    def contents(self) -> Iterator[str]:
        """Another machine may break a page elsewhere, so a page number may be one off."""
        headings = [each for each in self.seen.document.headings if not each.in_contents]
        for heading, entry in zip_longest(headings, self.seen.contents):
            wanted = plain(f"{heading.list_label} {heading.text}") if heading else ""
            text, _, page = plain(entry.text).rpartition(" ") if entry else ("", "", "")
            if not (heading and page.isdecimal()) or text.replace(" ", "") != wanted.replace(" ", ""):
                yield f"the generated contents: expected {quote(wanted)}, found {quote(text)}"
            elif abs(int(page[:6]) - heading.page) > 1:
                yield f"the contents' entry {quote(text)}: expected page {heading.page}, found {page}"

    def other_text(self, original: Document) -> Iterator[str]:
        asked = {key for key in self.review.kinds if key[1] != "heading"} | {*self.repeats}
        asked |= {(area, "heading") for area, _ in self.review.keys("title")}
        rest = [key for key, each in self.wanted.items() if not (key in asked or each.pointer or key[1] == "total")]
        yield from self._misworded(rest)
        yield from (f"expected nothing that was not asked for, found {quote(each)}" for each in self.seen.strays)
        yield from self._rearranged()
        if (found := _margins(self.seen.document)) != (wanted := _margins(original)):
            yield f"the header and footer: expected {quote(' '.join(wanted))}, found {quote(' '.join(found))}"

    def other_cells(self) -> Iterator[str]:
        for grid in (each for each in self.blocks if isinstance(each, Grid)):
            wanted, tables = [list(map(plain, row)) for row in grid.rows], self.seen.tables.get(grid.key, [])
            if grid.key[0] in self.corrected and tables and tables[0][1][1:]:
                wanted[1][-1] = tables[0][1][1][-1]
            if [rows for _, rows in tables] != [wanted]:
                found = " ".join(cell for _, rows in tables for row in rows for cell in row)
                expected = " ".join(cell for row in wanted for cell in row)
                yield f"the table for {grid.key[0]}: expected {quote(expected)}, found {quote(found)}"

    def looks(self, original: Document) -> Iterator[str]:
        """The headings and captions that were to be mended have checks of their own."""
        before = Reading(original, self.report, [self.review.draft])
        mended = set(self.review.keys("heading", "caption"))
        usual = {self.roles[key]: _looks(each[0].paragraph) for key, each in before.found.items() if key not in mended}
        paragraphs = {one.at: (key, one.paragraph) for key, each in self.seen.found.items() for one in each}
        for key, paragraph in paragraphs.values():
            if key not in mended and _looks(paragraph) != usual.get(self.roles[key]):
                yield f"{quote(paragraph.text, 60)}: expected the formatting that it had, found another"
        cells = {each for table in original.tables for cell in table.paragraphs for each in _looks(cell)}
        for cell in (each for table in self.seen.document.tables for each in table.paragraphs):
            if not _looks(cell) <= cells:
                yield f"the cell {quote(cell.text, 60)}: expected the formatting that it had, found another"

    def _misworded(self, keys: Iterable[Key]) -> Iterator[str]:
        for key in keys:
            if (found := self.seen.text(key)) != plain(wanted := self.wanted[key].text):
                yield f"{key[0] or 'the title'} ({key[1]}): expected {quote(wanted)}, found {quote(found)}"

    def _rearranged(self) -> Iterator[str]:
        """Within a section, what follows what, and where paragraphs break."""
        wanted: dict[Key, tuple[int, int]] = {}
        for at, block in enumerate(self.blocks):
            keys = [block.key] if isinstance(block, Grid) else [each.key for each in block.sentences]
            wanted |= {key: (at, place) for place, key in enumerate(keys)}
        where = {key: each[0].at for key, each in self.seen.found.items()}
        where |= {key: each[0][0] for key, each in self.seen.tables.items()}
        new = self.review.keys("caption")
        for one, other in pairwise(key for key in dict.fromkeys(self.seen.order) if key not in new):
            is_joined = wanted[one][0] == wanted[other][0]
            if one[0] == other[0] and (wanted[one] > wanted[other] or is_joined != (where[one] == where[other])):
                yield f"{one[0]}: expected the order and paragraphs of the draft, found a change after {one[1]}"


def _margins(document: Document) -> list[str]:
    texts = (plain(each.text) for each in document.paragraphs if each.place in ("header", "footer"))
    return sorted({re.sub(r"\d+", "#", each) for each in texts if each})


def _looks(paragraph: Paragraph) -> set[tuple[object, ...]]:
    whole = (paragraph.alignment, paragraph.list_kind, paragraph.fill)
    return {
        (
            *whole,
            each.bold,
            each.italic,
            each.underline,
            each.strike,
            each.color,
            each.highlight,
            each.size_pt,
            each.font,
        )
        for each in paragraph.spans
        if each.text.strip()
    }
