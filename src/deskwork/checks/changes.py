"""Compare a deliverable with the file that the agent was given. Saving it again changes nothing."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deskwork.artifacts import Chart, Drawing, Picture, Shape, Table
from deskwork.checks.base import Check, expect
from deskwork.checks.colours import names
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.pictures.match import same
from deskwork.checks.scene import Block, Part, Passage, Scene, scene_of
from deskwork.checks.scene.paint import bitmap_of
from deskwork.checks.values.text import tidy
from deskwork.scoring.rubric import Finding, Spot
from deskwork.tasks.evidence import Evidence

MOVED_PT = 6


class Change(NamedTuple):
    what: str
    where: str = ""
    spots: tuple[Spot, ...] = ()


class _Item(NamedTuple):
    key: Hashable
    part: Part
    name: str = ""


def unchanged(*, but_for: Sequence[Locator] = (), additions: bool = False, after: Check) -> Check:
    """All else is as it was: text, style, pictures, places, backgrounds and notes. With `additions`, more may be there.

    `but_for` is looked up in both files. Doing nothing changes nothing, so this counts only `after` requested work.
    """

    @located("Nothing else changed", "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        if evidence.original is None:
            raise ValueError("the starting file was not read, so nothing can be compared with it")
        change = next(changes(scene_of(evidence.original, evidence.blobs), scene, but_for, additions), None)
        if change:
            return expect(False, "no other change", change.what, *change.spots, where=change.where)
        return Finding(True, "found no other change")

    return test.after(after)


def changes(before: Scene, now: Scene, but_for: Sequence[Locator] = (), additions: bool = False) -> Iterator[Change]:
    # Text moves from page to page by itself, and a new slide renumbers those after it.
    by_page = now.kind != "document" and len(before.surfaces) == len(now.surfaces)
    if now.kind != "document" and not by_page and (not additions or len(now.surfaces) < len(before.surfaces)):
        yield Change(f"{len(now.surfaces)} {'slides' if now.kind == 'deck' else 'sheets'}, not {len(before.surfaces)}")
    items = list(_items(now, () if additions else but_for))
    everything = list(_items(now, ()))
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for at, item in enumerate(everything):
        waiting[item.key, by_page and item.part.page].append(at)
    reached, matched = 0, set()
    for old in _items(before, but_for):
        candidates = waiting[old.key, by_page and old.part.page]
        in_flow = now.kind == "document" and old.part.passages and not old.part.passages[0].block.owner
        in_flow = in_flow and old.part.passages[0].block.paragraph.place in ("body", "table")
        later = (at for at in candidates if not in_flow or at >= reached)
        match = next((at for at in later if _kept(before, old.part, now, everything[at].part)), None)
        if match is None:
            what = f"{old.name or label(old.part)} changed, moved or gone"
            yield Change(what, before.place_of(old.part), old.part.spots)
        else:
            candidates.remove(match)
            matched.add(everything[match])
            reached = match if in_flow else reached
    for item in () if additions else items:
        if item not in matched:
            yield Change(f"{item.name or label(item.part)} added", now.place_of(item.part), item.part.spots)


def _items(scene: Scene, but_for: Sequence[Locator]) -> Iterator[_Item]:
    spared = [part for each in but_for for part in each.optional(scene)]
    # By paragraph, since `covered_text` hands out copies of blocks.
    paragraphs = {id(passage.block.paragraph) for part in spared for passage in part.passages}
    drawings = [drawing for part in spared for drawing in part.drawings]
    for root in scene.roots:
        for block, _, _ in root.passages:
            counts = not (block.owner and (block.owner.inherited or block.owner.role in ("number", "date")))
            if counts and block.text.strip() and id(block.paragraph) not in paragraphs:
                yield _Item(_text_key(block), Part.holding([Passage.of(block)]))
        for drawing in root.drawings:
            if not drawing.inherited and not isinstance(drawing, Table) and drawing not in drawings:
                yield _Item(_drawing_key(drawing), Part.holding([], [drawing]))
    for surface in scene.surfaces.values():
        for note in (each for each in surface.notes if id(each.paragraph) not in paragraphs):
            yield _Item(("note", tidy(note.text)), Part(surface.number, None), "a note")
        if scene.kind == "deck" and not any(part is surface.part for part in spared):
            yield _Item(_shade(surface.background.color), Part(surface.number, surface.box), "the background")


def _text_key(block: Block) -> Hashable:
    said = tidy(block.text)
    if block.cell and (block.cell.temporal or not isinstance(block.cell.value, str)):
        said = f"{block.cell.value:.12g}" if isinstance(block.cell.value, int | float) else str(block.cell.value)
    styles = (
        (span.bold, span.italic, span.strike, round(span.size_pt), span.link or _shade(span.color), span.highlight)
        for span in Passage.of(block).spans
    )
    paragraph = block.paragraph
    shape = paragraph.alignment, paragraph.heading_level, paragraph.list_level, _shade(block.fill or paragraph.fill)
    return said, block.reference, tuple(style for style, _ in groupby(styles)), shape


def _drawing_key(drawing: Drawing) -> Hashable:
    if isinstance(drawing, Chart):
        return drawing.type, drawing.title, tuple(series.values for series in drawing.series)
    return _shade(drawing.fill.color if drawing.fill else None) if isinstance(drawing, Shape) else "picture"


def _shade(colour: str | None) -> Hashable:
    """Themed colours come back from another format a little off."""
    return colour and names(colour)[0]


def _kept(before: Scene, old: Part, now: Scene, new: Part) -> bool:
    if old.box and new.box and (now.kind == "deck" or old.drawings):
        # In a document or on a sheet, a drawing moves with the text or the rows before it.
        pairs = list(zip(old.box, new.box, strict=True))[0 if now.kind == "deck" else 2 : 4 if old.drawings else 2]
        if any(abs(was - is_now) > MOVED_PT for was, is_now in pairs):
            return False
    match old.drawings, new.drawings:
        case (Picture() as was,), (Picture() as is_now,):
            return same(bitmap_of(is_now, now.blobs), bitmap_of(was, before.blobs))
    return True
