"""Lay a document, a workbook or a deck out as a Scene."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate

from deskwork.artifacts import (
    Artifact,
    Box,
    Cell,
    Deck,
    Document,
    Drawing,
    Fill,
    Paragraph,
    Shape,
    Sheet,
    Table,
    Workbook,
    enclosing,
    position,
)
from deskwork.checks.scene.model import Block, Glimpse, Scene, Surface
from deskwork.checks.scene.sight import look_at

# Every check of a rubric looks at the same two artifacts. Records are slow to hash, so they are known by identity.
_recent: deque[tuple[Artifact, Scene]] = deque(maxlen=4)


def scene_of(artifact: Artifact, blobs: Mapping[str, bytes]) -> Scene:
    for known, scene in tuple(_recent):
        if known is artifact and scene.blobs is blobs:
            return scene
    match artifact:
        case Document():
            surfaces = _pages(artifact)
        case Deck():
            surfaces = _slides(artifact)
        case Workbook():
            surfaces = (_sheet(sheet, number) for number, sheet in enumerate(artifact.sheets, 1) if not sheet.hidden)
    flowing = isinstance(artifact, Document)
    scene = Scene(artifact.kind, {each.number: look_at(each, blobs, flowing=flowing) for each in surfaces}, blobs)
    _recent.append((artifact, scene))
    return scene


def aside(paragraph: Paragraph, page: int) -> Block:
    """Text that has no place on the page, and is read all the same: a speaker's note, or alt text."""
    ends = accumulate(len(span.text) for span in paragraph.spans)
    glimpses = (Glimpse(end - len(span.text), end, span, None) for span, end in zip(paragraph.spans, ends, strict=True))
    return Block(paragraph, page, glimpses=tuple(glimpses))


def _pages(document: Document) -> Iterator[Surface]:
    running: dict[int, list[Block]] = defaultdict(list)
    for each in document.blocks:
        for block in _cells(each, None) if isinstance(each, Table) else _blocks([each], each.page):
            page_number = min(block.page, len(document.pages))
            running[page_number].append(block if block.page == page_number else replace(block, page=page_number))
    drawn: dict[int, list[Drawing]] = defaultdict(list)
    for drawing in document.drawings:
        drawn[drawing.page].append(drawing)
    for number, page in enumerate(document.pages, 1):
        drawings, blocks = _stacked(drawn[number], number), running[number]
        for shape in (each for each in drawings if isinstance(each, Shape) and each.paragraphs):
            held = list(_held(shape))
            top = held[0].ink.top if held and held[0].ink else shape.box.top
            at = next((at for at, block in enumerate(blocks) if block.ink and block.ink.top > top), len(blocks))
            blocks[at:at] = held
        yield Surface(number, page.box, page.background, drawings, tuple(blocks))


def _slides(deck: Deck) -> Iterator[Surface]:
    for number, slide in enumerate(deck.slides, 1):
        if not slide.hidden:
            drawings = _stacked(slide.shapes, number)
            notes = tuple(aside(each, number) for each in slide.note_paragraphs if each.text.strip())
            yield Surface(number, deck.box, slide.background, drawings, _from_the_top(drawings), notes=notes)


def _sheet(sheet: Sheet, number: int) -> Surface:
    cells = {name: cell for name, cell in sheet.visible_cells.items() if cell.text.strip()}
    rows, columns = (max((position(name)[axis] for name in cells), default=1) for axis in (0, 1))
    tops = _edges(sheet.row_heights, sheet.default_row_height, rows)
    lefts = _edges(sheet.column_widths, sheet.default_column_width, columns)
    merged = {cells.partition(":")[0]: sheet.box_of(cells) for cells in sheet.merged}
    blocks = []
    for name, cell in cells.items():
        row, column = position(name)
        box = Box(lefts[column - 1], tops[row - 1], lefts[column] - lefts[column - 1], tops[row] - tops[row - 1])
        box = merged.get(name, box)
        paragraph = Paragraph(spans=cell.spans, alignment=cell.alignment, page=number, box=box)
        blocks.append(Block(paragraph, number, (_ink(cell, box),), fill=cell.fill, cell=cell, reference=name))
    drawings = _stacked(sheet.shapes, number)
    used = enclosing([Box(0, 0, lefts[columns], tops[rows]), *merged.values(), *(each.bounds for each in drawings)])
    box = Box(0, 0, used.right, used.bottom) if used else Box(0, 0, 1, 1)
    return Surface(number, box, Fill(), drawings, (*blocks, *_from_the_top(drawings)), name=sheet.name)


def _edges(sizes: tuple[float, ...], default: float, count: int) -> list[float]:
    return [0, *accumulate([*sizes, *[default] * (count - len(sizes))])]


def _ink(cell: Cell, box: Box) -> Box:
    """An estimate, since a sheet's text is not laid out: half an em for each character, within the cell."""
    width = min(box.width, sum(len(span.text) * span.size_pt / 2 for span in cell.spans))
    left = box.left + (box.width - width) * {"right": 1, "center": 0.5}.get(cell.alignment, 0)
    return Box(left, box.top, width, box.height)


def _stacked(drawings: Iterable[Drawing], page: int) -> tuple[Drawing, ...]:
    placed = (each if each.page == page else each.model_copy(update={"page": page}) for each in drawings)
    return tuple(sorted(placed, key=lambda each: each.z))


def _from_the_top(drawings: Iterable[Drawing]) -> tuple[Block, ...]:
    """Cards that stand level are read from the left, though a longer text starts higher in its card."""
    groups = [(each.bounds, blocks) for each in drawings if (blocks := list(_held(each)))]
    inks = [blocks[0].lines[0] if blocks[0].lines else Box(0, 0, 0, 0) for _, blocks in groups]

    def start(at: int) -> tuple[float, float]:
        row = (ink.top for (frame, _), ink in zip(groups, inks, strict=True) if _stands_level(frame, groups[at][0]))
        return min([inks[at].top, *row]) // 8, inks[at].left

    return tuple(block for at in sorted(range(len(groups)), key=start) for block in groups[at][1])


def _stands_level(one: Box, other: Box) -> bool:
    return abs(one.top - other.top) < 8 and abs(one.bottom - other.bottom) < 8 and abs(one.left - other.left) >= 8


def _held(drawing: Drawing) -> Iterator[Block]:
    if isinstance(drawing, Table):
        yield from _cells(drawing, drawing)
    elif isinstance(drawing, Shape):
        yield from _blocks(drawing.paragraphs, drawing.page, drawing)


def _cells(table: Table, owner: Table | None) -> Iterator[Block]:
    for cell in table.cells:
        for paragraph in cell.paragraphs:
            page = owner.page if owner else max(cell.page, paragraph.page)
            yield from _blocks([paragraph], page, owner, cell.fill)


def _blocks(
    paragraphs: Iterable[Paragraph], page: int, owner: Drawing | None = None, fill: str | None = None
) -> Iterator[Block]:
    for paragraph in paragraphs:
        if paragraph.text.strip():
            frame = paragraph.box or (owner.text_box or owner.bounds if isinstance(owner, Shape) else None)
            yield Block(paragraph, page, paragraph.lines or ((frame,) if frame else ()), owner, fill)
