"""Checks of where things lie. Text is judged by its ink, not by its frame."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Literal

from deskwork.artifacts import Box
from deskwork.checks.base import Check, expect, quote
from deskwork.checks.find import Locator, Region
from deskwork.checks.find.regions import as_region, describe
from deskwork.checks.find.relations import box_of, label, listed, located, relation
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.scene.paint import inside
from deskwork.checks.wording import Thing, as_locator
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence

Edge = Literal["left", "centre", "right", "top", "middle", "bottom"]

# Shares of the page, for what was placed by eye.
ALIGNED = 0.015
MIRRORED = 0.03
CAPTION_GAP = 0.2
# One thing is still above or beside another if this share of the smaller reaches into it.
INTRUSION = 0.25


def in_region(thing: Thing, where: str | Region) -> Check:
    """Its middle lies in a region of its page, such as "top left" or "foot"."""
    found, region = as_locator(thing), as_region(where)

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        return region.holds(boxes[0], page), describe(boxes[0], page)

    return _on_one_page(f"{found} at the {region.name}", [found], rule)


def above(first: Thing, second: Thing, *others: Thing) -> Check:
    """On one page, each is higher than the next."""
    things = [as_locator(each) for each in (first, second, *others)]

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        return _in_turn(things, boxes, is_above, "below", "level with")

    return _on_one_page(listed(things, " above "), things, rule)


def beside(left: Thing, right: Thing, *further_right: Thing) -> Check:
    """Side by side, from left to right."""
    things = [as_locator(each) for each in (left, right, *further_right)]

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        if not all(_level(one, other) for one, other in pairwise(boxes)):
            return False, "them at different heights"
        return _in_turn(things, boxes, is_left_of, "to the right of", "reaching into")

    return _on_one_page(listed(things, " to the left of "), things, rule)


def area(thing: Locator, *, at_least: float = 0, at_most: float = 1) -> Check:
    """The share of its page that it covers, to within two hundredths."""
    if (at_least, at_most) == (0, 1):
        raise ValueError("area needs a bound")

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        share = inside(page, boxes[0])
        return at_least - 0.02 <= share <= at_most + 0.02, f"it on {share:.0%} of the page"

    return _on_one_page(f"{thing} on {at_least:.0%} to {at_most:.0%} of the page", [thing], rule)


def larger(thing: Locator, than: Locator) -> Check:
    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        ratio = boxes[0].area / max(boxes[1].area, 1)
        return ratio > 1.1, f"{ratio:.1f} times its area"

    return _on_one_page(f"{thing} larger than {than}", [thing, than], rule)


def overlaps(thing: Locator, other: Thing, *, at_least: float = 0.9) -> Check:
    """It lies on at least this share of the other."""
    covered = as_locator(other)

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        share = inside(boxes[1], boxes[0])
        return share > 0 and share >= at_least, f"it on {share:.0%}"

    return _on_one_page(f"{thing} on {at_least:.0%} of {covered}", [thing, covered], rule)


def apart(thing: Thing, other: Thing) -> Check:
    things = [as_locator(thing), as_locator(other)]

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        common = boxes[0].intersection(boxes[1])
        depth = min(common.width, common.height) if common else 0
        return depth <= 2, f"an overlap of {depth:.0f} pt"

    return _on_one_page(listed(things, " clear of "), things, rule)


def mirrored(left: Locator, right: Locator) -> Check:
    """One on each side of the page, equally far from its middle, level, and of much the same size."""

    def rule(boxes: Sequence[Box], page: Box) -> tuple[bool, str]:
        one, other = boxes
        if not is_left_of(one, other):
            return False, "the first not to the left of the second"
        across, down = abs(one.center[0] + other.center[0] - page.width), abs(one.center[1] - other.center[1])
        ratio = max(abs(a - b) / max(a, b, 1) for a, b in ((one.width, other.width), (one.height, other.height)))
        holds = across <= MIRRORED * page.width and down <= MIRRORED * page.height and ratio <= 0.15
        return holds, f"them off by {across:.0f} pt across, {down:.0f} pt down and {ratio:.0%} in size"

    return _on_one_page(f"{left} mirrored by {right}", [left, right], rule)


def aligned(things: Locator, edge: Edge, *other_edges: Edge) -> Check:
    """All that is found, two or more, line up on one of these edges. They may be on different pages."""
    edges = (edge, *other_edges)
    expected = f"{things} aligned at the {listed(edges, ' or ')}"

    @located(expected, "spatial", "geometric")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = things.require(scene)
        if len(parts) < 2:
            return expect(False, expected, f"only {label(parts[0])}", *parts[0].spots)
        positions = ([_edge(box_of(part), each) for part in parts] for each in edges)
        spread, page = min(max(each) - min(each) for each in positions), scene.surfaces[parts[0].page].box
        spots = (spot for part in parts for spot in part.spots)
        holds = spread <= ALIGNED * min(max(page.width, page.height), 1000)
        return expect(holds, expected, f"them {spread:.0f} pt apart", *spots, where=scene.place_of(parts[0]))

    return test


def placed_at(things: Locator, frames: Mapping[int, Box]) -> Check:
    """All that is found fills the frame for its page, each edge to within 3% of the page."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        if (frame := frames.get(parts[0].page)) is None:
            return False, f"{label(parts[0])} where there is no place for it"
        off, page = _offset(box_of(parts[0]), frame), scene.surfaces[parts[0].page].box
        return off <= MIRRORED * max(page.width, page.height), f"an edge {off:.0f} pt off"

    return relation(f"{things} in the right place and size", "spatial", "geometric", [things.each()], rule)


def placed_alike(things: Locator) -> Check:
    """All that is found, two or more, have one place and size on their pages, to within 3% of the page."""
    expected = f"{things} in one place and size"

    @located(expected, "spatial", "geometric")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = things.require(scene)
        if len(parts) < 2:
            return expect(False, expected, f"only {label(parts[0])}", *parts[0].spots)
        one, other = max(combinations(parts, 2), key=lambda pair: _offset(*map(box_of, pair)))
        off, page = _offset(box_of(one), box_of(other)), scene.surfaces[one.page].box
        where = f"{scene.where(one.page)} and {scene.where(other.page)}"
        holds = off <= MIRRORED * max(page.width, page.height)
        return expect(holds, expected, f"an edge {off:.0f} pt off", *one.spots, *other.spots, where=where)

    return test


def captioned(picture: Locator, caption: Thing) -> Check:
    """The caption's paragraph is under the picture, and no further from it than a fifth of the page."""
    words = as_locator(caption)

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        if parts[0].page != parts[1].page or not parts[1].passages:
            return False, "no caption on its page"
        shown, said = box_of(parts[0]), box_of(Part.holding(Passage.of(each.block) for each in parts[1].passages))
        if is_left_of(shown, said) or is_left_of(said, shown):
            return False, f"{label(parts[1])} to one side"
        gap = said.top - shown.bottom
        holds = is_above(shown, said) and gap <= CAPTION_GAP * scene.surfaces[parts[0].page].box.height
        return holds, f"{label(parts[1])} {abs(gap):.0f} pt {'below' if gap >= 0 else 'above'} its lower edge"

    return relation(f"{words} just below {picture}", "spatial", "geometric", [picture, words], rule)


def free_of_text(picture: Locator) -> Check:
    """No line of text lies on it or under it, but for a master's text and a slide's number."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        for block in scene.surfaces[parts[0].page].blocks:
            if not block.is_furniture and any(inside(line, box_of(parts[0])) > INTRUSION for line in block.lines):
                return False, f"{quote(block.written, 50)} there"
        return True, "no text there"

    return relation(f"no text on {picture}", "spatial", "geometric", [picture], rule)


def is_above(one: Box, other: Box) -> bool:
    return one.bottom - other.top <= INTRUSION * min(one.height, other.height)


def is_left_of(one: Box, other: Box) -> bool:
    return one.right - other.left <= INTRUSION * min(one.width, other.width)


def _in_turn(
    things: Sequence[Locator], boxes: Sequence[Box], precedes: Callable[[Box, Box], bool], after: str, between: str
) -> tuple[bool, str]:
    """Whether each box precedes the next, and how the first two that do not are placed."""
    for (thing, box), (next_thing, next_box) in pairwise(zip(things, boxes, strict=True)):
        if not precedes(box, next_box):
            return False, f"{thing} {after if precedes(next_box, box) else between} {next_thing}"
    return True, "them so placed"


def _level(one: Box, other: Box) -> bool:
    return not is_above(one, other) and not is_above(other, one)


def _offset(one: Box, other: Box) -> float:
    sides: tuple[Edge, ...] = ("left", "top", "right", "bottom")
    return max(abs(_edge(one, side) - _edge(other, side)) for side in sides)


def _edge(box: Box, edge: Edge) -> float:
    middles = {"centre": box.center[0], "middle": box.center[1]}
    return (middles | {"left": box.left, "right": box.right, "top": box.top, "bottom": box.bottom})[edge]


def _on_one_page(
    expected: str, things: Sequence[Locator], rule: Callable[[Sequence[Box], Box], tuple[bool, str]]
) -> Check:
    def on_page(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        if len({part.page for part in parts}) > 1:
            return False, f"them on {listed(scene.where(part.page) for part in parts)}"
        if unplaced := next((part for part in parts if part.box is None), None):
            return False, f"no place on the page for {label(unplaced)}"
        return rule([box_of(part) for part in parts], scene.surfaces[parts[0].page].box)

    return relation(expected, "spatial", "geometric", things, on_page)
