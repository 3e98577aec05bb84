"""Locators of slides, pages and sheets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from deskwork.checks.base import joined, quote
from deskwork.checks.find.locator import Locator
from deskwork.checks.find.places import title
from deskwork.checks.find.titles import title_of
from deskwork.checks.find.words import stating, text
from deskwork.checks.scene import Part, Scene, Surface
from deskwork.checks.values import Expected, as_value

Subject = TypeVar("Subject", bound=Expected)


def pages() -> Locator:
    """Each page, sheet or slide that is not hidden."""
    return Locator("pages", lambda scene, place: (each.part for each in _surfaces(scene, place)))


def slides() -> Locator:
    return replace(pages(), name="slides")


def page(number: int) -> Locator:
    """From 1, or back from -1."""
    return _numbered("page", number)


def slide(number: int) -> Locator:
    return _numbered("slide", number)


def slide_with(thing: Locator) -> Locator:
    """Each slide, page or sheet that holds this."""

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        return (each.part for each in _surfaces(scene, place) if thing.optional(scene, each.part))

    return Locator(f"a slide with {thing}", search, instead=_titles)


def slide_about(subject: Expected, *other_forms: Expected) -> Locator:
    """Each slide whose title names the subject."""
    named = text(subject, *other_forms)
    headed = slide_with(named.inside(title()))
    return replace(headed, name=f"a slide about {named}", sought=lambda scene, places: str(named))


def subject_slides(subjects: Sequence[Expected]) -> Locator:
    """For a free choice among subjects: each slide whose title names just one of them. A subject counts once."""

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        if search not in scene.found:
            firsts = {_subject(each, subjects): each.part for each in reversed(scene.surfaces.values())}
            scene.found[search] = [part for subject, part in firsts.items() if subject is not None]
        chosen = {part.page for part in scene.found[search]}
        return (each.part for each in _surfaces(scene, place) if each.number in chosen)

    return Locator("slides with a subject each", search, instead=_titles)


def by_subject(name: str, choices: Mapping[Subject, Locator]) -> Locator:
    """On each slide, the locator that belongs to the subject which its title names.

    In each of the `branches` of these very `Value`s, it is that of the branch's subject.
    """
    subjects, first = list(choices), next(iter(choices.values()))

    def subject_of(scene: Scene, place: Part) -> Subject | None:
        if branch := [each for each in subjects if each is place.value]:
            return branch[0]
        at = _subject(scene.surfaces[place.page], subjects)
        return None if at is None else subjects[at]

    def chosen(scene: Scene, place: Part) -> Locator | None:
        subject = subject_of(scene, place)
        return None if subject is None else choices[subject]

    def search(scene: Scene, place: Part) -> list[Part]:
        own = chosen(scene, place)
        return own.optional(scene, place) if own else []

    def instead(scene: Scene, places: Sequence[Part]) -> str:
        own = chosen(scene, places[0]) if places else None
        return own.instead(scene, places[:1]) if own else "no subject in the title"

    def sought(scene: Scene, places: Sequence[Part]) -> str:
        subject = subject_of(scene, places[0]) if places else None
        return "" if subject is None else choices[subject].sought(scene, places[:1]) or f"for {as_value(subject)}"

    return Locator(name, search, first.type, first.mechanism, instead, sought=sought)


def _numbered(noun: str, number: int) -> Locator:
    """Counted in the whole file, also where the search starts on one slide, as that of `any_of` does."""
    if not number:
        raise ValueError(f"{noun}s count from 1, or back from -1")
    at = number - (number > 0)

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        wanted = list(scene.surfaces.values())[at:][:1] if abs(number) <= len(scene.surfaces) else []
        return (each.part for each in _surfaces(scene, place) if each in wanted)

    name = f"the last {noun}" if number == -1 else f"{noun} {number}"
    return Locator(name, search, instead=lambda scene, places: f"only {len(scene.surfaces)}")


def _surfaces(scene: Scene, place: Part) -> list[Surface]:
    if scene.kind == "document" and place is scene.roots[0]:
        return list(scene.surfaces.values())
    numbers = {place.page, *(each.block.page for each in place.passages), *(each.page for each in place.drawings)}
    return [scene.surfaces[number] for number in sorted(numbers)]


def _subject(surface: Surface, subjects: Sequence[Expected]) -> int | None:
    heading = title_of(surface)
    named = [at for at, subject in enumerate(subjects) if heading and stating(as_value(subject), heading)]
    return named[0] if len(named) == 1 else None


def _titles(scene: Scene, places: Sequence[Part]) -> str:
    searched = dict.fromkeys(each.number for place in places for each in _surfaces(scene, place))
    titles = [quote(found.text, 40) for number in searched if (found := title_of(scene.surfaces[number]))]
    return f"only the title{'s' * bool(titles[1:])} {joined(titles[:12])}" if titles else "no titles"
