"""Locators and checks for decks with a slide for each subject."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from deskwork.checks import find
from deskwork.checks.base import Check, expect, joined, quote
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import box_of, label, located, relation
from deskwork.checks.scene import Part, Scene
from deskwork.checks.scene.paint import is_tint
from deskwork.checks.values import Expected, as_value
from deskwork.checks.wording import present
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence


def main_picture() -> Locator:
    """The largest picture, so that an icon or a logo beside it does no harm."""
    pictures = find.pictures()

    def search(scene: Scene, place: Part) -> list[Part]:
        return sorted(pictures.optional(scene, place), key=lambda part: box_of(part).area)[-1:]

    return Locator("the main picture", search, "visual")


def together(name: str, *locators: Locator) -> Locator:
    """All that these find in the whole deck. `find.any_of` looks at one slide at a time, and cannot number them."""

    def search(scene: Scene, place: Part) -> list[Part]:
        return [part for each in locators for part in each.optional(scene) if part.page == place.page]

    return Locator(name, search)


def buried(drawings: Locator) -> Locator:
    """What this finds, even under something else or off the slide: for what should have been deleted."""

    def search(scene: Scene, place: Part) -> list[Part]:
        return drawings.optional(scene, replace(place, drawings=scene.surfaces[place.page].drawings))

    return replace(drawings, search=search)


def given(name: str, cases: Sequence[tuple[Locator, Locator]]) -> Locator:
    """For what depends on a free choice, as a credit does on its picture.

    Each case is a thing and a locator. On each slide, this is the locator of the first thing that the slide holds.
    """

    def chosen(scene: Scene, place: Part) -> Locator | None:
        return next((then for held, then in cases if held.optional(scene, scene.surfaces[place.page].part)), None)

    def search(scene: Scene, place: Part) -> list[Part]:
        own = chosen(scene, place)
        return own.optional(scene, place) if own else []

    def instead(scene: Scene, places: Sequence[Part]) -> str:
        own = chosen(scene, places[0]) if places else None
        return own.instead(scene, places[:1]) if own else "nothing that it could belong to"

    def sought(scene: Scene, places: Sequence[Part]) -> str:
        own = chosen(scene, places[0]) if places else None
        return own.sought(scene, places[:1]) if own else ""

    return Locator(name, search, cases[0][1].type, cases[0][1].mechanism, instead, sought=sought)


def headed(slide: Locator, heading: Expected) -> Check:
    """The slide's title says this."""
    words = find.text(heading)
    wanted = find.slide_with(words.inside(find.title())).inside(slide).called(f"{slide} headed {words}")
    return present(wanted)


def hidden_by_a_picture(text: Locator) -> Check:
    """No word of it shows, since it lies under a picture. `find.covered_text` finds such text."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        for passage in parts[0].passages:
            for glimpse in passage.glimpses:
                if not any(each.kind == "picture" and not is_tint(each) for each in glimpse.above):
                    return False, f"{quote(passage.block.written[glimpse.start : glimpse.end], 50)} showing"
        return True, f"{label(parts[0])} covered"

    return relation(f"{text} under a picture", "spatial", "geometric", [text], rule)


def subjects_among(allowed: Sequence[Expected], everyone: Sequence[Expected]) -> Check:
    """One of the allowed subjects has a slide, and none of the others has."""
    barred = [each for each in everyone if each not in allowed]
    names = joined(map(as_value, allowed))
    wanted = replace(find.subject_slides(allowed), alias="the subjects asked for", sought=lambda scene, places: names)
    return present(wanted, [find.subject_slides(barred)])


def subjects_in_order(subjects: Sequence[Expected], order: str) -> Check:
    """Those that have a slide, two or more, come in this order. One that is missing costs nothing here."""
    slides, title = find.subject_slides(subjects), find.title()
    names = [find.text(each).inside(title) for each in subjects]
    expected = f"the slides {order}"

    @located(expected, "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        found = slides.require(scene)
        ranks = [next(at for at, name in enumerate(names) if name.optional(scene, part)) for part in found]
        for (rank, one), (next_rank, other) in pairwise(zip(ranks, found, strict=True)):
            if rank > next_rank:
                early, late = (quote(title.require(scene, part)[0].text, 40) for part in (one, other))
                return expect(False, expected, f"{early} before {late}", *one.spots, where=scene.place_of(one))
        return expect(len(found) > 1, expected, f"{len(found)} in that order")

    return test
