"""Cut what a person sees into statements: sentences, cells, labels, captions, speaker notes and charts' titles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from deskwork.artifacts import Chart
from deskwork.checks.claims.surroundings import Surroundings, as_label, in_grids, in_text
from deskwork.checks.presentation.faults import own_blocks
from deskwork.checks.scene import Block, Part, Passage, Scene
from deskwork.checks.tables.grid import Field, Grid
from deskwork.scoring.rubric import Spot

_BREAK = re.compile(r"\n|\s[|•·]\s|(?<=[.!?])[”’\")]?\s+(?=[A-Z“‘\"(£$€\d])")
_SHORTENED = re.compile(r"(?:\b(?:[A-Z]|Dr|Mrs?|Ms|Prof|St|No|Fig|[Aa]pprox|ca?|vs|al|[ei]\.[ge]|[Rr]ef)|^\s*\d+)\.$")


@dataclass(frozen=True, eq=False)
class Statement:
    """One thing that the deliverable says, with what a reader needs to understand it."""

    text: str
    where: str
    spots: tuple[Spot, ...]
    label: str = ""
    """Its column's header and its row's first cell, or the label that stands over or before it."""
    next_label: str = ""
    """A label that stands under or after it, which may be its own or that of the next figure."""
    context: tuple[str, ...] = ()
    """Where its subject may be named, from the nearest place outwards: its row, card, list item, section or slide."""
    before: "Statement | None" = field(default=None, repr=False)
    """The sentence before it in its paragraph."""
    passage: Passage | None = None
    """None for a chart's words."""
    cell: Field | None = None
    is_heading: bool = False


def statements(scene: Scene, grids: tuple[Grid, ...], names: Sequence[str] = ()) -> list[Statement]:
    """In reading order. What a slide's master shows, and a slide's number and date, are the template's words.

    No sentence ends inside one of the `names`, such as a title that asks a question.
    """
    around = in_text(scene) | in_grids(scene, grids)
    found: list[Statement] = []
    for surface in scene.surfaces.values():
        for block in (*own_blocks(surface), *surface.notes):
            if not (block.owner and block.owner.role in ("number", "date")):
                found += _sentences(scene, block, around.get(block, Surroundings()), names)
        for chart in (each for each in surface.seen if isinstance(each, Chart)):
            spots = Part.holding([], [chart]).spots
            titles = filter(str.strip, (chart.title, chart.x_title, chart.y_title))
            found += (Statement(each, f"{scene.where(chart.page)}, a chart", spots, is_heading=True) for each in titles)
    return found


def _sentences(scene: Scene, block: Block, around: Surroundings, names: Sequence[str]) -> Iterator[Statement]:
    passages = [Passage(block, start, end) for start, end in _spans(block.text, names)]
    labels = [around.label, *(as_label(each.text) for each in passages), around.next_label]
    before = None
    for at, passage in enumerate(passages):
        before = Statement(
            passage.text,
            scene.where(block.page, block),
            around.cell.spots if around.cell and block.cell else Part.holding([passage]).spots,
            label=labels[at] or (around.label if around.cell else ""),
            next_label=labels[at + 2],
            context=around.context,
            before=before,
            passage=passage,
            cell=around.cell,
            is_heading=around.is_heading,
        )
        yield before


def _spans(text: str, names: Sequence[str]) -> Iterator[tuple[int, int]]:
    whole = [range(*found.span()) for name in names for found in re.finditer(re.escape(name), text)]
    start = 0
    for cut in (*(each for each in _BREAK.finditer(text) if not any(each.start() in one for one in whole)), None):
        end = cut.start() + (cut[0][0] in '”’")') if cut else len(text)
        if cut and "\n" not in cut[0] and _SHORTENED.search(text[max(start, end - 12) : end]):
            continue
        if piece := re.search(r"\S(?:.*\S)?", text[start:end], re.DOTALL):
            yield start + piece.start(), start + piece.end()
        start = cut.end() if cut else end
