"""Overlaps that nobody meant. Text on its own banner, card or picture is not one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from deskwork.artifacts import Box, Drawing, Shape
from deskwork.checks.base import quote
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label
from deskwork.checks.presentation.faults import Fault, drawing_fault, text_fault
from deskwork.checks.scene import Block, Part, Scene, Surface
from deskwork.checks.scene.paint import inside, is_rectangular, is_tint, is_watermark, share_within

EXPECTED = "no overlap"
# A line's box is taller than its letters, so lines may share this much of their height.
LINE_SLACK = 0.35
PICTURE_SLACK = 0.05
WHOLLY = 0.9


def overlaps(scene: Scene, allowed: Sequence[Locator]) -> Iterator[Fault]:
    spared = [part for each in allowed for part in each.optional(scene)]
    paragraphs = {id(passage.block.paragraph) for part in spared for passage in part.passages}
    drawings = [drawing for part in spared for drawing in part.drawings]
    for surface in scene.surfaces.values():
        blocks = [block for block in surface.blocks if id(block.paragraph) not in paragraphs]
        yield from _text_on_text(scene, blocks)
        yield from _drawings_on_text(scene, blocks, drawings)
        yield from _text_across_edges(scene, surface, blocks, drawings)
        yield from _drawings_on_drawings(scene, surface, drawings)


def _text_on_text(scene: Scene, blocks: Sequence[Block]) -> Iterator[Fault]:
    shown = [block for block in blocks if block.text.strip() and block.ink]
    # Running text and cells never collide with each other.
    for at, one in enumerate(shown):
        for other in (each for n, each in enumerate(shown) if not each.owner or n > at) if one.owner else ():
            if other.owner is one.owner or (_is_template(one) and _is_template(other)):
                continue
            if is_watermark(one.owner) or is_watermark(other.owner):
                continue
            if any(_collide(a, b) for a in one.lines for b in other.lines):
                yield text_fault(scene, one, EXPECTED, f"on {quote(other.text, 50)}")


def _drawings_on_text(scene: Scene, blocks: Sequence[Block], spared: Sequence[Drawing]) -> Iterator[Fault]:
    for block in (each for each in blocks if not _is_template(each)):
        above = (drawing for glimpse in block.glimpses for drawing in glimpse.above)
        if cover := next((each for each in above if each not in spared and not is_tint(each)), None):
            yield text_fault(scene, block, EXPECTED, f"under {_name(cover)}")


def _text_across_edges(
    scene: Scene, surface: Surface, blocks: Sequence[Block], spared: Sequence[Drawing]
) -> Iterator[Fault]:
    """Text that lies partly on a picture or a card, and partly beside it."""
    groups: dict[int, list[Block]] = defaultdict(list)
    for block in (each for each in blocks if not _is_template(each)):
        groups[id(block.owner or block)].append(block)
    for group in groups.values():
        owner = group[0].owner
        if isinstance(owner, Shape) and owner.fill and owner.fill.transparency < 0.7:
            continue  # It brings its own ground.
        beneath = {id(d): d for block in group for glimpse in block.glimpses for d in glimpse.beneath}
        for drawing in beneath.values():
            if drawing is owner or drawing in spared or drawing.inherited or is_watermark(drawing):
                continue
            # Round and tinted shapes behind text are ornaments.
            if not is_rectangular(drawing) or is_tint(drawing) or inside(surface.box, drawing.bounds) > WHOLLY:
                continue
            if _is_on(group, drawing):
                continue
            # A box may hold a heading that lies on a banner, and more text below it.
            astride = (block for block in group if not isinstance(drawing, Shape) or not _is_on([block], drawing))
            touching = (b for b in astride if any(d is drawing for glimpse in b.glimpses for d in glimpse.beneath))
            if first := next(touching, None):
                yield text_fault(scene, first, EXPECTED, f"across the edge of {_name(drawing)}")


def _drawings_on_drawings(scene: Scene, surface: Surface, spared: Sequence[Drawing]) -> Iterator[Fault]:
    drawings = [each for each in surface.drawings if not each.inherited and each not in spared and each.bounds.area]
    for lower, upper in combinations(drawings, 2):
        if lower.kind not in ("picture", "chart") or (lower.inline and upper.inline) or is_watermark(lower):
            continue
        if (lower.group is not None and lower.group == upper.group) or is_tint(upper):
            continue
        hidden, resting = inside(lower.bounds, upper.bounds), inside(upper.bounds, lower.bounds)
        if inside(surface.box, lower.bounds) > WHOLLY and lower.kind == "picture" and hidden < WHOLLY:
            continue  # A background.
        if isinstance(upper, Shape):
            accident = upper.fill is not None and hidden > (0.5 if resting > WHOLLY else 0.2)
        else:
            is_inset = resting > WHOLLY and hidden < 0.25 and lower.kind == "picture"
            accident = max(hidden, resting) > PICTURE_SLACK and not is_inset
        if accident:
            yield drawing_fault(scene, upper, EXPECTED, f"on {hidden:.0%} of {_name(lower)}")


def _is_on(blocks: Sequence[Block], drawing: Drawing) -> bool:
    lines = [line for block in blocks for line in block.lines]
    return sum(share_within(drawing, line) * line.area for line in lines) >= 0.85 * sum(line.area for line in lines)


def _collide(one: Box, other: Box) -> bool:
    common = one.intersection(other)
    return common is not None and common.width > 3 and common.height > LINE_SLACK * min(one.height, other.height)


def _is_template(block: Block) -> bool:
    return block.owner is not None and block.owner.inherited


def _name(drawing: Drawing) -> str:
    return label(Part.holding([], [drawing]))
