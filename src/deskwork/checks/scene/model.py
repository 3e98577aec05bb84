import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from deskwork.artifacts import Box, Cell, Drawing, Fill, Paragraph, Span, enclosing
from deskwork.checks.values import Value
from deskwork.scoring.rubric import Spot

Unseen = Literal["", "too small", "off the page", "in its background's colour", "covered"]


class Glimpse(NamedTuple):
    """How a stretch of a block, in one style and on one ground, looks."""

    start: int
    end: int
    span: Span
    ground: str | None
    """None if it lies on a picture that cannot be read."""
    unseen: Unseen = ""
    beneath: tuple[Drawing, ...] = ()
    above: tuple[Drawing, ...] = ()


@dataclass(frozen=True, eq=False)
class Block:
    """A paragraph or a sheet's cell, where it lies."""

    paragraph: Paragraph
    page: int
    lines: tuple[Box, ...] = ()
    owner: Drawing | None = None
    """The shape or slide table that holds it. None for a document's running text and a sheet's cells."""
    fill: str | None = None
    """That of its cell."""
    cell: Cell | None = None
    reference: str = ""
    glimpses: tuple[Glimpse, ...] = ()

    @cached_property
    def written(self) -> str:
        return self.paragraph.text

    @cached_property
    def text(self) -> str:
        """What is seen. Everything else is spaces, so that offsets hold."""
        text = self.written
        for each in self.glimpses:
            if each.unseen:
                text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
        return text

    @cached_property
    def ink(self) -> Box | None:
        return enclosing(self.lines)

    @property
    def is_furniture(self) -> bool:
        """It belongs to the page and not to the content: a header, a footer, a slide number or a master's text."""
        owner = self.owner
        if owner and (owner.inherited or owner.role in ("footer", "date", "number")):
            return True
        return not {self.paragraph.place, owner and owner.place}.isdisjoint(("header", "footer"))

    def boxes(self, start: int, end: int) -> Iterator[Box]:
        """Where these characters lie, a box for each line. Within a line, characters count as equally wide."""
        for first, last, line in self._rows:
            if max(start, first) < min(end, last):
                each = line.width / (last - first)
                left, right = max(start, first) - first, min(end, last) - first
                yield Box(line.left + left * each, line.top, (right - left) * each, line.height)

    @cached_property
    def _rows(self) -> list[tuple[int, int, Box]]:
        typed = [match.span() for match in re.finditer(r"\S(?:.*\S)?", self.written)]
        if len(typed) == len(self.lines):
            return [(*span, line) for span, line in zip(typed, self.lines, strict=True)]
        # The reader does not say where lines wrap: share the words out by the lines' widths.
        gaps = [0, *(match.end() for match in re.finditer(r"\s+|$", self.written))]
        widths = list(accumulate(max(line.width, 1) for line in self.lines))
        ends = [len(self.written) * width / widths[-1] for width in widths]
        cuts = [0, *(_nearest(gaps, end) for end in ends)]
        return list(zip(cuts, cuts[1:], self.lines, strict=False))


def _nearest(ascending: list[int], wanted: float) -> int:
    at = bisect(ascending, wanted)
    return min((abs(each - wanted), each) for each in ascending[max(at - 1, 0) : at + 1])[1]


class Passage(NamedTuple):
    block: Block
    start: int
    end: int

    @classmethod
    def of(cls, block: Block) -> "Passage":
        return cls(block, 0, len(block.written))

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]

    @property
    def glimpses(self) -> list[Glimpse]:
        return [each for each in self.block.glimpses if each.start < self.end and each.end > self.start]

    @property
    def spans(self) -> list[Span]:
        """The styles of its words. Spaces and punctuation often have another, which nobody sees."""
        text = self.block.text
        shown = [(each.span, text[max(each.start, self.start) : min(each.end, self.end)]) for each in self.glimpses]
        return [span for span, said in shown if re.search(r"\w", said)] or [span for span, s in shown if s.strip()]


@dataclass(frozen=True)
class Part:
    """What a locator finds: some text, a picture, or a place that holds both, such as a slide."""

    page: int
    box: Box | None
    """On `page`. For text it is the ink, not the frame."""
    passages: tuple[Passage, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    value: Value | None = field(default=None, compare=False)
    """The expected value that this text states."""
    closeness: float = field(default=1, compare=False)
    """Settles it when a right answer and a near miss both claim the same text or picture."""
    addresses: tuple[str, ...] = ()
    """The readings of a link. A plain address at the end of a line may or may not go on in the next."""

    @classmethod
    def holding(cls, passages: Iterable[Passage], drawings: Iterable[Drawing] = ()) -> "Part":
        passages, drawings = tuple(passages), tuple(drawings)
        page = min([*(each.block.page for each in passages), *(each.page for each in drawings)])
        ink = (box for block, start, end in passages if block.page == page for box in block.boxes(start, end))
        return cls(page, enclosing([*ink, *(d.bounds for d in drawings if d.page == page)]), passages, drawings)

    @property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages)

    @property
    def spots(self) -> tuple[Spot, ...]:
        return (Spot(self.page, self.box),) if self.box else ()


@dataclass(frozen=True, eq=False)
class Surface:
    """A page, a sheet or a slide that is not hidden."""

    number: int
    box: Box
    background: Fill
    drawings: tuple[Drawing, ...]
    """From back to front, seen or not."""
    blocks: tuple[Block, ...]
    """Those that are not blank, in reading order, seen or not."""
    seen: tuple[Drawing, ...] = ()
    notes: tuple[Block, ...] = ()
    name: str = ""

    @cached_property
    def part(self) -> Part:
        return Part(self.number, self.box, tuple(map(Passage.of, self.blocks)), self.seen)


@dataclass(frozen=True, eq=False)
class Scene:
    kind: Literal["document", "workbook", "deck"]
    surfaces: dict[int, Surface]
    blobs: Mapping[str, bytes]
    found: dict[object, list[Part]] = field(default_factory=dict)
    """What each locator has found here."""

    @cached_property
    def roots(self) -> list[Part]:
        """Where a search starts. Text runs on from page to page, but not from slide to slide."""
        parts = [surface.part for surface in self.surfaces.values()]
        if self.kind != "document" or len(parts) < 2:
            return parts
        passages = [passage for part in parts for passage in part.passages]
        passages.sort(key=lambda each: {"header": 0, "footnote": 2, "footer": 3}.get(each.block.paragraph.place, 1))
        return [Part(1, parts[0].box, tuple(passages), tuple(each for part in parts for each in part.drawings))]

    def where(self, page: int, block: Block | None = None) -> str:
        """For a reason: `slide 3`, or `Films!C7`."""
        if self.kind == "workbook":
            name = self.surfaces[page].name
            return f"{name}!{block.reference}" if block and block.reference else f"sheet {name}"
        return f"{'slide' if self.kind == 'deck' else 'page'} {page}"

    def place_of(self, part: Part) -> str:
        return self.where(part.page, part.passages[0].block if len(part.passages) == 1 else None)
