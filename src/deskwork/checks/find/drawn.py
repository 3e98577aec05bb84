"""Locators of pictures, charts, tables and shapes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from deskwork.artifacts import Picture, Shape
from deskwork.checks.base import with_article
from deskwork.checks.colours import Colour, as_colour
from deskwork.checks.find.locator import Locator
from deskwork.checks.pictures.match import Bitmap, Window, likeness, same, share_shown, window_shown
from deskwork.checks.pictures.sources import Source, drawn, source_of
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.scene.paint import bitmap_of, inside

LEAST_KEPT = 0.5
LEAST_LIKENESS = 0.65


def pictures() -> Locator:
    """Each picture that is seen, but for a slide's background and its master's."""

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        return (Part.holding([], [each]) for each in _pictures(place) if not each.inherited)

    return Locator("pictures", search, "visual")


def picture(
    name: str, source: Source, *other_sources: Source, cropping: bool = False, besides: Sequence[Source] = ()
) -> Locator:
    """This picture, or one of the others. With `cropping`, as little as half of it will do.

    The very file of one of `besides` is another picture, which saves drawing the sources and comparing pixels.
    """

    def closeness(shown: Bitmap, reference: Bitmap) -> float:
        if same(shown, reference):
            return 2 if shown == reference else 1
        return share if cropping and (share := share_shown(shown, reference)) >= LEAST_KEPT else 0

    return _matching(name, (source, *other_sources), closeness, besides)


def crop(name: str, source: Source, to: Window | None = None) -> Locator:
    """A part of this picture and not all of it, whether it was cut in the file or beforehand.

    With `to` (left, top, right and bottom, as fractions), it shows most of that part and little else.
    """

    def closeness(shown: Bitmap, whole: Bitmap) -> float:
        window = window_shown(shown, whole)
        return share if to and window and (share := likeness(window, to)) >= LEAST_LIKENESS else 0

    if to:
        return _matching(name, [source], closeness)
    return _matching(name, [source], lambda shown, whole: 0 if same(shown, whole) else share_shown(shown, whole))


def charts() -> Locator:
    return _of_kind("chart")


def tables() -> Locator:
    """A document's or a slide's, each with its text."""
    return _of_kind("table")


def shapes(fill: Colour | str) -> Locator:
    """Each shape or text box of this colour, with what lies on it: a banner, a card or a sidebar."""
    colour = as_colour(fill)

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        for shape in place.drawings:
            if isinstance(shape, Shape) and shape.fill and colour.matches(shape.fill.color):
                yield _with_contents(Part.holding([], [shape]), place)

    return Locator(with_article(f"{colour} shape"), search, "formatting", "tolerance")


def covered_text() -> Locator:
    """Text that only a drawing on top of it hides, for a task that asks for just that."""

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        bared = []
        for block, start, end in place.passages:
            if any(each.unseen == "covered" for each in block.glimpses):
                glimpses = tuple(g._replace(unseen="") if g.unseen == "covered" else g for g in block.glimpses)
                bared.append(Passage(replace(block, glimpses=glimpses), start, end))
        if bared:
            yield Part.holding(bared)

    return Locator("the covered text", search)


def _matching(
    name: str, sources: Sequence[Source], closeness: Callable[[Bitmap, Bitmap], float], besides: Sequence[Source] = ()
) -> Locator:
    def search(scene: Scene, place: Part) -> Iterator[Part]:
        surface = scene.surfaces[place.page]
        candidates = _pictures(place)
        if surface.background.sha256 and place is surface.part:
            candidates.append(Picture(sha256=surface.background.sha256, page=place.page, box=surface.box, z=-1))
        for each in candidates:
            # Comparing pixels is slow, and the very file of one source is no closer to another.
            own = source_of(each.sha256, (*sources, *besides))
            if own and own in besides:
                continue
            shown, likely = bitmap_of(each, scene.blobs), [own] if own else sources
            if best := max(closeness(shown, drawn(source)) for source in likely):
                yield replace(Part.holding([], [each]), closeness=best)

    def instead(scene: Scene, places: Sequence[Part]) -> str:
        others = sum(len(_pictures(place)) for place in places)
        return "no picture that can be seen" if not others else f"only {others} other picture{'s' * (others > 1)}"

    return Locator(name, search, "visual", "tolerance", instead)


def _pictures(place: Part) -> list[Picture]:
    found = [each for each in place.drawings if isinstance(each, Picture)]
    for shape in place.drawings:
        if isinstance(shape, Shape) and shape.fill and shape.fill.sha256:
            placed = {name: value for name, value in shape if name in Picture.model_fields and name != "kind"}
            found.append(Picture(sha256=shape.fill.sha256, **placed))
    # In reading order, where tops that differ by a little make one row.
    return sorted(found, key=lambda each: (each.page, each.bounds.top // 36, each.bounds.left))


def _of_kind(kind: str) -> Locator:
    def search(scene: Scene, place: Part) -> Iterator[Part]:
        return (_with_contents(Part.holding([], [each]), place) for each in place.drawings if each.kind == kind)

    return Locator(f"{kind}s", search)


def _with_contents(holder: Part, place: Part) -> Part:
    frame = holder.drawings[0].bounds
    passages = (p for p in place.passages if p.block.page == holder.page and p.block.ink)
    others = (d for d in place.drawings if d.page == holder.page and d is not holder.drawings[0])
    return replace(
        holder,
        passages=tuple(p for p in passages if p.block.ink and inside(p.block.ink, frame) > 0.7),
        drawings=(*holder.drawings, *(d for d in others if inside(d.bounds, frame) > 0.7)),
    )
