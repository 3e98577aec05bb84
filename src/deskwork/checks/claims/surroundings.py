"""What stands around a paragraph or a cell, and so says what it is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deskwork.artifacts import Box, Shape, TableCell
from deskwork.checks.find.titles import title_of
from deskwork.checks.scene import Block, Passage, Scene, Surface
from deskwork.checks.scene.paint import inside
from deskwork.checks.tables.grid import Field, Grid

_LABEL_WORDS, _HEAD_WORDS = 8, 20
_BOLD, _LISTED, _PLAIN = 10, 20, 99
"""Ranks in an outline, after those of the headings."""
_MOST_NEIGHBOURS = 60
_POINTS_BACK = re.compile(r"\W*(?:It|Its|He|His|She|Her|(?:This|Our|The) (?:one|pick|choice|winner))\b")
_MOST_STEPS_BACK = 3


class Surroundings(NamedTuple):
    label: str = ""
    context: tuple[str, ...] = ()
    cell: Field | None = None
    is_heading: bool = False
    next_label: str = ""


def in_text(scene: Scene) -> dict[Block, Surroundings]:
    """For running text and text boxes: the label, and the list items, headings, card and title that it is under."""
    if scene.kind == "document":
        return dict(_outlined([each.block for root in scene.roots for each in root.passages], ()))
    found: dict[Block, Surroundings] = {}
    for surface in scene.surfaces.values():
        title = title_of(surface) if scene.kind == "deck" else None
        heads = [each.block for each in title.passages] if title else []
        outer = (title.text,) if title else ()
        found |= {block: Surroundings(is_heading=True) for block in heads}
        found |= _outlined(surface.notes, outer)
        loose = [block for block in surface.blocks if block.owner and block not in heads]
        for _, held in groupby(loose, lambda block: id(block.owner)):
            blocks = list(held)
            label = _label_near(blocks[0], loose[:_MOST_NEIGHBOURS], _gap)
            own = dict(_outlined(blocks, (*filter(None, [label, _card(blocks[0], surface)]), *outer)))
            own[blocks[0]] = own[blocks[0]]._replace(label=label)
            after = _label_near(blocks[-1], loose[:_MOST_NEIGHBOURS], lambda label, ink: _gap(ink, label))
            found |= own | {blocks[-1]: own[blocks[-1]]._replace(next_label=after)}
        for at, block in enumerate(loose):
            if _POINTS_BACK.match(block.text):
                earlier = (each.text for each in reversed(loose[max(at - _MOST_STEPS_BACK, 0) : at]))
                found[block] = found[block]._replace(context=(*found[block].context, *earlier))
    return found


def in_grids(scene: Scene, grids: Sequence[Grid]) -> dict[Block, Surroundings]:
    """For the cells of sheets and tables: the header and the row's first cell, and the rest of the row."""
    outer = in_text(scene) if scene.kind != "workbook" else {}
    blocks = [block for surface in scene.surfaces.values() for block in surface.blocks]
    by_source = {id(block.cell or block.paragraph): block for block in blocks}
    found = {}
    for grid in grids:
        for field, around in _of_grid(grid):
            sources = field.source.paragraphs if isinstance(field.source, TableCell) else [field.source]
            for block in (by_source[id(each)] for each in sources if id(each) in by_source):
                beyond = outer.get(block, Surroundings()).context
                found[block] = around._replace(context=(*around.context, *beyond))
    return found


def _outlined(blocks: Sequence[Block], outer: tuple[str, ...]) -> Iterator[tuple[Block, Surroundings]]:
    open_heads: list[tuple[int, str]] = []
    previous = ""
    for block, following in zip(blocks, [*(each.text for each in blocks[1:]), ""], strict=False):
        if block.is_furniture:
            yield block, Surroundings(context=outer)
            continue
        rank, text = _rank(block), block.text.strip()
        open_heads = [head for head in open_heads if head[0] < rank]
        context = (*(head for _, head in reversed(open_heads)), *outer)
        yield block, Surroundings(as_label(previous), context, None, rank < _BOLD, as_label(following))
        open_heads += [(rank, text)] if rank < _PLAIN else []
        previous = "" if rank < _BOLD else text


def _rank(block: Block) -> int:
    paragraph = block.paragraph
    if paragraph.heading_level or paragraph.style == "Title":
        return paragraph.heading_level or 0
    if paragraph.list_level:
        return _LISTED + paragraph.list_level
    is_bold = all(span.bold for span in Passage.of(block).spans) and paragraph.place != "table"
    return _BOLD if is_bold and len(block.text.split()) <= _HEAD_WORDS else _PLAIN


def as_label(text: str) -> str:
    """The text, if it is a few words that could name what stands beside them."""
    is_label = len(text.split()) <= _LABEL_WORDS and not re.search(r"\d|[.!?]$|:.|/", text.strip())
    return text.strip() if is_label else ""


def _label_near(block: Block, others: Sequence[Block], gap_to: Callable[[Box, Box], float | None]) -> str:
    """The nearest label in another text box."""
    if not (ink := block.ink) or not isinstance(block.owner, Shape):
        return ""
    labels = [(each.ink, each.text) for each in others if each.ink and each.owner is not block.owner]
    gaps = [(gap, text) for box, text in labels if as_label(text) and (gap := gap_to(box, ink)) is not None]
    return min(gaps)[1].strip() if gaps else ""


def _gap(label: Box, ink: Box) -> float | None:
    """How far the first is from the second, if it is just over it or level with it on its left."""
    if label.right <= ink.left + 2 and label.top <= ink.center[1] <= label.bottom:
        return (ink.left - label.right) / 20 if ink.left - label.right < 300 else None
    is_over = label.left < ink.right and ink.left < label.right and -4 <= ink.top - label.bottom < ink.height
    return ink.top - label.bottom if is_over else None


def _card(block: Block, surface: Surface) -> str:
    """The other text on the smallest filled or outlined shape that this lies on."""
    if not (ink := block.ink):
        return ""
    drawn = (each.bounds for each in surface.drawings if isinstance(each, Shape) and (each.fill or each.outline))
    cards = [box for box in drawn if inside(ink, box) > 0.9 and box.area < surface.box.area / 2]
    if not cards:
        return ""
    card = min(cards, key=lambda box: box.area)
    near = surface.blocks[:_MOST_NEIGHBOURS]
    return "\n".join(each.text for each in near if each is not block and each.ink and inside(each.ink, card) > 0.9)


def _of_grid(grid: Grid) -> Iterator[tuple[Field, Surroundings]]:
    """A header holds down its column for as long as rows of two cells or more follow one another."""
    headers: dict[int, str] = {}
    last, in_header = 0, False
    for row in sorted(grid.rows):
        filled = {column: field for column, field in sorted(grid.rows[row].items()) if not field.blank}
        if not filled:
            continue
        if any(at not in grid.hidden_rows for at in range(last + 1, min(row, last + 100))):
            headers = {}
        last, is_wide = row, len(set(filled.values())) > 1
        is_words = is_wide and not any(_is_data(field) for field in filled.values())
        is_tiered = in_header and len(set(headers.values())) < len(filled)
        in_header = is_words and (not headers or is_tiered)
        for run in _runs(filled, headers):
            beside = "\t".join(field.text[:200] for field in run[:_MOST_NEIGHBOURS])
            for field in (each for each in run if each.row == row):
                header = headers.get(field.column, "") if is_wide else ""
                first = run[0].text if run[0] is not field and not in_header else ""
                context = () if in_header else tuple(filter(None, [beside if run[1:] else "", header]))
                yield field, Surroundings(" ".join(filter(None, [first, header])), context, field, in_header)
        if in_header:
            headers |= {column: field.text for column, field in filled.items()}


def _runs(filled: dict[int, Field], headers: dict[int, str]) -> list[list[Field]]:
    """A row's cells, parted where a column is empty both here and in the header."""
    runs: list[list[Field]] = []
    used = sorted({*filled, *headers})
    for _, columns in groupby(enumerate(used), lambda pair: pair[1] - pair[0]):
        runs.append(list(dict.fromkeys(filled[column] for _, column in columns if column in filled)))
    return runs


def _is_data(field: Field) -> bool:
    entry = field.entry()
    return entry.number is not None or entry.moment is not None or bool(re.match(r"\W?\d|https?:", field.text))
