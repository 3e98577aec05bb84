"""What makes a deliverable unfit to hand in, overlaps aside."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskwork.artifacts import Box, Drawing, Shape
from deskwork.checks.base import quote
from deskwork.checks.colours import contrast, describe, distance, lab
from deskwork.checks.find.relations import label
from deskwork.checks.scene import Block, Glimpse, Part, Passage, Scene, Surface
from deskwork.checks.scene.paint import inside, is_watermark
from deskwork.checks.values import Text
from deskwork.scoring.rubric import Spot

SMALLEST_PT = 7
SMALLEST_ON_A_SLIDE_PT = 9
SLIDE_HEIGHT_PT = 540
SMALLEST_CHART_PT = (195, 110)
"""Just under 7 by 4 cm. In less, a title and labels of the usual size leave the plot no room."""
# White on the grey, green and orange of Office's own tables has 2.5 to 2.8, and reads well. Dark on dark needs more.
LEAST_CONTRAST = 2.3
LEAST_CONTRAST_IN_THE_DARK = 3
SLACK_PT = 3

_FIELD = "name|date|address|title|company|organi[sz]ation|recipient|sender|signature|logo|phone|e-?mail|text|here|city"
_PLACEHOLDER = re.compile(
    rf"""\blorem\ ipsum\b | \bdolor\ sit\ amet\b | \bclick\ (?:icon\ )?to\ (?:add|edit)\b
    | \b(?:your|insert|type|enter|add)\ (?:\w+\ ){{0,3}}(?:{_FIELD}|picture|image)\ here\b
    | \b(?:text|title|content)\ goes\ here\b
    | [\[<] (?:your|insert|enter|add|type|placeholder)\b [^\]<>\n]{{0,60}} [\]>]
    | [\[<] (?:[a-z'’]+[ ,/]+){{0,3}} (?:{_FIELD}) [\]>]
    | \{{\{{ [^}}\n]{{1,60}} \}}\}} | (?-i:\b(?:TODO|TBD)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_CITATION_NOTES = re.compile(r"\[(no date|full text|click here)\]", re.IGNORECASE)


class Fault(NamedTuple):
    expected: str
    found: str
    where: str
    spots: tuple[Spot, ...]


def text_fault(scene: Scene, block: Block, expected: str, found: str) -> Fault:
    spots = Part.holding([Passage.of(block)]).spots
    return Fault(expected, f"{quote(block.written, 50)} {found}", scene.where(block.page, block), spots)


def drawing_fault(scene: Scene, drawing: Drawing, expected: str, found: str) -> Fault:
    part = Part.holding([], [drawing])
    return Fault(expected, f"{label(part)} {found}", scene.where(drawing.page), part.spots)


def own_blocks(surface: Surface) -> list[Block]:
    """What a slide's master shows is the template's doing, and a watermark is faint by design."""
    return [b for b in surface.blocks if not (b.owner and (b.owner.inherited or is_watermark(b.owner)))]


def misfits(scene: Scene) -> Iterator[Fault]:
    for surface in scene.surfaces.values():
        for block in own_blocks(surface):
            if block.cell and block.cell.clipped:
                yield text_fault(scene, block, "all of each cell to show", "cut off")
            elif block.ink and (beyond := _beyond(block.ink, surface.box)) > SLACK_PT:
                yield text_fault(scene, block, "everything on the page", f"{beyond:.0f} pt over its edge")
            elif isinstance(block.owner, Shape) and _spills(scene, surface, block, block.owner):
                yield text_fault(scene, block, "text to fit its box", "in a box that is too small")
        for drawing in surface.drawings:
            # Plain shapes, and a picture that fills the page, run off its edges by design.
            bleeds = isinstance(drawing, Shape) or (
                drawing.kind == "picture" and inside(surface.box, drawing.bounds) > 0.9
            )
            if not drawing.inherited and not bleeds and (beyond := _beyond(drawing.bounds, surface.box)) > 2 * SLACK_PT:
                yield drawing_fault(scene, drawing, "everything on the page", f"{beyond:.0f} pt over its edge")


def small(scene: Scene) -> Iterator[Fault]:
    for surface in scene.surfaces.values():
        scale = min(1.5, min(surface.box.width, surface.box.height) / SLIDE_HEIGHT_PT)
        for block in own_blocks(surface):
            on_slide = scene.kind == "deck" and not block.is_furniture
            least = max(SMALLEST_PT, round(SMALLEST_ON_A_SLIDE_PT * scale)) if on_slide else SMALLEST_PT
            tiny = [each for each in block.glimpses if each.span.size_pt < least - 0.25]
            # A footnote's mark or an exponent is small by nature.
            if tiny and (_letters(block, tiny) > 3 or len(tiny) == len(block.glimpses)):
                yield text_fault(scene, block, f"text of at least {least} pt", f"at {tiny[0].span.size_pt:g} pt")
        for chart in (each for each in surface.drawings if each.kind == "chart" and not each.inherited):
            sides = sorted((chart.box.width, chart.box.height), reverse=True)
            if any(side < least for side, least in zip(sides, SMALLEST_CHART_PT, strict=True)):
                found = f"at {chart.box.width:.0f} by {chart.box.height:.0f} pt"
                yield drawing_fault(scene, chart, "a chart with room for its labels", found)


def faint(scene: Scene) -> Iterator[Fault]:
    for surface in scene.surfaces.values():
        for block in own_blocks(surface):
            weak = [each for each in block.glimpses if _is_faint(each)]
            # On a picture, one word may cross a bright patch.
            on_picture = surface.background.sha256 or any(d.kind == "picture" for g in weak for d in g.beneath)
            if _letters(block, weak) > (0.3 * _letters(block, block.glimpses) if on_picture else 0):
                found = f"in {describe(weak[0].span.color)} on {describe(weak[0].ground)}"
                yield text_fault(scene, block, "text that stands out from its background", found)


def is_placeholder(text: str) -> bool:
    """Whether the text holds the likes of lorem ipsum, `[Your name]` or TODO."""
    return bool(_PLACEHOLDER.search(_CITATION_NOTES.sub("", text)))


def leftovers(scene: Scene, prompts: Sequence[str]) -> Iterator[Fault]:
    wording = [Text(prompt) for prompt in prompts]
    for surface in scene.surfaces.values():
        for block in own_blocks(surface):
            if block.owner and block.owner.role in ("number", "date"):
                continue
            if is_placeholder(block.text) or any(p.found_in(block.text) for p in wording):
                yield text_fault(scene, block, "no placeholder text", "left in")
        # An empty placeholder is not shown or printed. It is a fault only if it leaves the slide unfinished.
        empty = [each for each in surface.drawings if isinstance(each, Shape) and each.empty_placeholder]
        roles = {block.owner and block.owner.role for block in surface.blocks if not block.is_furniture}
        roles |= {"other" for each in surface.seen if not isinstance(each, Shape) and not each.inherited}
        for shape in (each for each in empty if not each.inherited and each.role not in ("footer", "date", "number")):
            if not roles or (roles == {"title"} and shape.role != "subtitle"):
                yield drawing_fault(scene, shape, "no unfinished slide", "empty, and nothing in its place")


def _beyond(box: Box, frame: Box) -> float:
    return max(frame.left - box.left, frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom)


def _spills(scene: Scene, surface: Surface, block: Block, shape: Shape) -> bool:
    """A document cuts such text off. On a slide it shows, and only a box that is seen gives it away."""
    if scene.kind != "deck":
        return shape.overflows
    is_seen = shape.outline or (shape.fill and distance(shape.fill.color, surface.background.color) > 2)
    return bool(is_seen and block.ink and _beyond(block.ink, shape.bounds) > SLACK_PT)


def _is_faint(glimpse: Glimpse) -> bool:
    if glimpse.ground is None or glimpse.unseen == "off the page":
        return False
    in_the_dark = max(lab(glimpse.span.color)[0], lab(glimpse.ground)[0]) < 42
    return contrast(glimpse.span.color, glimpse.ground) < (
        LEAST_CONTRAST_IN_THE_DARK if in_the_dark else LEAST_CONTRAST
    )


def _letters(block: Block, glimpses: Sequence[Glimpse]) -> int:
    return sum(letter.isalnum() for each in glimpses for letter in block.written[each.start : each.end])
