"""Checks of order, pages, backgrounds and links within the file."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from deskwork.artifacts import Fill, Paragraph, Picture, Shape
from deskwork.checks.base import Check, expect, with_article
from deskwork.checks.colours import Colour, as_colour, describe, distinct
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import box_of, label, listed, located, relation
from deskwork.checks.geometry import is_above, is_left_of
from deskwork.checks.pictures.match import Bitmap, paint, same
from deskwork.checks.scene import Part, Scene, Surface
from deskwork.checks.scene.paint import bitmap_of, inside, laid_over
from deskwork.checks.wording import Thing, as_locator
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence

BACKDROP = 0.9


def in_order(first: Thing, second: Thing, *others: Thing) -> Check:
    """Each is read before the next: slides, text and pictures alike. Of an `each()` locator, all are."""
    things = [as_locator(each) for each in (first, second, *others)]
    expected = listed(things, ", then ")

    @located(expected, "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        # Taking the earliest that will do leaves the most room for the rest.
        passed: list[Part] = []
        for thing in things:
            parts = thing.require(scene)
            early = [part for part in parts if not all(_precedes(scene, each, part) for each in passed)]
            if len(early) == len(parts) or (early and thing.every):
                found = f"{label(early[-1])} too early"
                return expect(False, expected, found, *early[-1].spots, where=scene.place_of(early[-1]))
            passed = parts if thing.every else [next(part for part in parts if part not in early)]
        return Finding(True, "found them in that order")

    return test


def comes_last(thing: Thing, *, but_for: Sequence[Thing] = ()) -> Check:
    """No text or picture follows it, but for footers, footnotes and paragraphs that hold what is named."""
    last, allowed = as_locator(thing), [as_locator(each) for each in but_for]

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        spared = [*parts, *(part for each in allowed for part in each.optional(scene))]
        blocks = {passage.block for part in spared for passage in part.passages}
        drawings = [drawing for part in spared for drawing in part.drawings]
        rest: list[Part] = []
        for page in (each.part for each in scene.surfaces.values() if each.number >= parts[0].page):
            said = (p for p in page.passages if p.text.strip() and p.block not in blocks and not p.block.is_furniture)
            rest += (Part.holding([each]) for each in said if each.block.paragraph.place != "footnote")
            shown = (d for d in page.drawings if d.kind in ("picture", "chart") and d not in drawings)
            rest += (Part.holding([], [d]) for d in shown if not d.inherited and d.place not in ("header", "footer"))
        later = next((each for each in rest if each.page > parts[0].page or _is_lower(each, parts[0])), None)
        return later is None, f"{label(later) if later else 'nothing'} after it"

    return relation(f"{last} last", "structural", "geometric", [last], rule)


def on_separate_pages(first: Thing, second: Thing, *others: Thing) -> Check:
    things = [as_locator(each) for each in (first, second, *others)]

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        pages = [part.page for part in parts]
        return len(set(pages)) == len(pages), f"them on {listed(map(scene.where, pages))}"

    return relation(f"{listed(things)} on separate pages", "structural", "tree_query", things, rule)


def page_each(parts: Locator) -> Check:
    """Each of these, such as a document's sections, lies on one page, which no other of them shares."""
    expected = f"a page each for {parts}"

    @located(expected, "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        taken: set[int] = set()
        for part in parts.require(scene):
            ends = (each.block.paragraph.last_page or each.block.page for each in part.passages)
            last = max([part.page, *ends, *(each.page for each in part.drawings)])
            if last > part.page or part.page in taken:
                found = f"running on to {scene.where(last)}" if last > part.page else "on the page of another"
                return expect(False, expected, f"{label(part)} {found}", *part.spots, where=scene.where(part.page))
            taken.add(part.page)
        return expect(len(taken) > 1, expected, f"{len(taken)} on a page of their own")

    return test


def set_as(thing: Thing, kind: Literal["heading", "list", "bulleted list", "numbered list"], level: int = 0) -> Check:
    """Its paragraphs are headings or items of a real list, perhaps of one level. A title is a heading."""
    text = as_locator(thing)

    def fits(paragraph: Paragraph) -> bool:
        if kind == "heading":
            depth = paragraph.heading_level or int(paragraph.style == "Title")
        else:
            depth = (paragraph.list_level or 0) * (kind == "list" or kind.startswith(paragraph.list_kind or "none"))
        return depth == level if level else depth > 0

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        own = [each.block.paragraph for each in parts[0].passages]
        odd = next((each for each in own if not fits(each)), None)
        if odd is None:
            return bool(own), label(parts[0])
        if odd.list_level:
            return False, f"{label(parts[0])} in a {odd.list_kind}ed list at level {odd.list_level}"
        return False, f"{label(parts[0])} as {f'a heading of level {n}' if (n := odd.heading_level) else 'plain text'}"

    return relation(
        f"{text} set as a {kind}{f' at level {level}' * bool(level)}", "structural", "tree_query", [text], rule
    )


def links_to(source: Thing, target: Thing) -> Check:
    """The text is a link to a bookmark in the target's paragraph."""
    things = [as_locator(source), as_locator(target)]

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        links = {span.link for passage in parts[0].passages for span in passage.spans if span.link}
        marks = {f"#{name}" for passage in parts[1].passages for name in passage.block.paragraph.bookmarks}
        return bool(links & marks), f"a link to {listed(sorted(links))}" if links else "no link"

    return relation(listed(things, " linked to "), "structural", "tree_query", things, rule)


def background(slide: Locator, colour: Colour | str) -> Check:
    """Its background has this colour. A shape or picture that fills the slide is its background too."""
    wanted = as_colour(colour)

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        seen = _background(scene, scene.surfaces[parts[0].page]).color
        return wanted.matches(seen), describe(seen)

    return relation(f"{slide} with {with_article(str(wanted))} background", "formatting", "tolerance", [slide], rule)


def distinct_backgrounds(slides: Locator) -> Check:
    """No two of these slides, two or more, have backgrounds that look alike."""
    expected = f"a different background on each of {slides}"

    @located(expected, "visual", "tolerance")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        fills = {part.page: _background(scene, scene.surfaces[part.page]) for part in slides.require(scene)}
        for one, other in combinations(fills, 2):
            if not _differ(scene, fills[one], fills[other]):
                found = f"{describe(fills[one].color)} and {describe(fills[other].color)}"
                spots = (*scene.surfaces[one].part.spots, *scene.surfaces[other].part.spots)
                return expect(False, expected, found, *spots, where=f"{scene.where(one)} and {scene.where(other)}")
        return expect(len(fills) > 1, expected, listed(describe(fill.color) for fill in fills.values()))

    return test


def _precedes(scene: Scene, one: Part, other: Part) -> bool:
    if one.page != other.page:
        return one.page < other.page
    if one.passages and other.passages and not one.drawings and not other.drawings:
        last, first = one.passages[-1], other.passages[0]
        if last.block is first.block:
            return last.end <= first.start
        # Running text may be set in columns.
        blocks = scene.surfaces[one.page].blocks
        if all(b.owner is None and b.paragraph.place == "body" and b in blocks for b in (last.block, first.block)):
            return blocks.index(last.block) < blocks.index(first.block)
    a, b = box_of(one), box_of(other)
    return is_above(a, b) or (not is_above(b, a) and is_left_of(a, b))


def _is_lower(one: Part, other: Part) -> bool:
    return box_of(one).center[1] > box_of(other).bottom


def _background(scene: Scene, surface: Surface) -> Fill:
    fill = surface.background
    for drawing in (each for each in surface.drawings if inside(surface.box, each.bounds) >= BACKDROP):
        if isinstance(drawing, Picture):
            colour, _ = paint(bitmap_of(drawing, scene.blobs)) or (fill.color, 1)
            fill = Fill(kind="picture", color=colour, sha256=drawing.sha256)
        elif isinstance(drawing, Shape) and (coat := drawing.fill):
            mixed = laid_over(fill.color, (coat.color, 1 - coat.transparency))
            fill = (fill if coat.transparency > 0.1 else coat).model_copy(update={"color": mixed})
    return fill


def _differ(scene: Scene, one: Fill, other: Fill) -> bool:
    if distinct(one.color, other.color):
        return True
    if one.sha256 and other.sha256:
        first, second = (Bitmap(sha, scene.blobs.get(sha, b"")) for sha in (one.sha256, other.sha256))
        return not same(first, second)
    if one.sha256 or other.sha256:
        return True
    ends = [((fill.stops or (fill.color,))[0], (fill.stops or (fill.color,))[-1]) for fill in (one, other)]
    return any(map(distinct, *ends))
