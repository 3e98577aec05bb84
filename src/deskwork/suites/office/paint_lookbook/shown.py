"""Checks that follow the colours which the deck shows, so that a wrong choice of colour costs once."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qs

from deskwork.checks import find
from deskwork.checks.base import Check, expect, quote
from deskwork.checks.colours import Colour
from deskwork.checks.find.relations import located
from deskwork.checks.scene import Scene
from deskwork.checks.sources import NO_HISTORY
from deskwork.checks.structure import background
from deskwork.checks.values import Text
from deskwork.checks.values.text import words
from deskwork.checks.wording import present, styled
from deskwork.scoring.rubric import CheckType, Finding, Mechanism, Unmet
from deskwork.suites.common.shades import EXACTLY
from deskwork.suites.office.paint_lookbook.data import Lookbook, Paint
from deskwork.tasks.evidence import Evidence

_WITH_MAKER = ("Brushwell {}", "Brushwell's {}", "{} Brushwell")


@dataclass(frozen=True)
class Shown:
    book: Lookbook
    slides: find.Locator
    verdict: find.Locator

    def headings(self) -> Check:
        @located("Each heading is just the colour's name", "structural", "exact")
        def test(scene: Scene, evidence: Evidence) -> Finding:
            for slide, paint in zip(self.slides.require(scene), self._paints(scene), strict=True):
                title, name = find.title().require(scene, slide)[0], paint.shade.name
                if words(title.text) not in map(words, (name, *(each.format(name) for each in _WITH_MAKER))):
                    return expect(False, quote(name), quote(title.text), *title.spots, where=scene.place_of(title))
            return Finding(True, "found only names")

        return test

    def backgrounds(self) -> Check:
        def checks(paints: list[Paint]) -> list[Check]:
            slides = (self.slides.nth(at).called(each.shade.name) for at, each in enumerate(paints, 1))
            return [background(slide, _colour(each)) for slide, each in zip(slides, paints, strict=True)]

        return self._holding("Each colour slide's background is its colour", "formatting", "tolerance", all, checks)

    def winner(self) -> Check:
        def checks(paints: list[Paint]) -> list[Check]:
            return [
                present(
                    self._name(best), rather_than=[each.shade.name for each in self.book.paints if each is not best]
                )
                for best in self.book.best(paints)
            ]

        named = self._holding("The verdict names the winner alone", "content", "exact", any, checks)

        @located(named.name, named.type, named.mechanism)
        def test(scene: Scene, evidence: Evidence) -> Finding:
            """A failure points at the whole slide, since the reason for a wrong winner is the same mistake."""
            found = named.test(evidence)
            assert isinstance(found, Finding)
            return found if found.passed else Finding(False, found.reason, self.verdict.require(scene)[0].spots)

        return test

    def inked(self) -> Check:
        def checks(paints: list[Paint]) -> list[Check]:
            return [styled(self._name(each), colour=_colour(each)) for each in (*self.book.best(paints), *paints)]

        return self._holding("The verdict's name is in its colour", "formatting", "tolerance", any, checks)

    def searched(self) -> Check:
        @located("Searched for each colour by name", "web_visit", "visit_log")
        def test(scene: Scene, evidence: Evidence) -> Finding:
            if evidence.visits is None:
                raise Unmet(NO_HISTORY)
            asked = (parse_qs(visit.url.partition("?")[2]) for visit in evidence.visits)
            queries = [each for fields in asked for each in fields.get("q", [])]
            names = (each.shade.name for each in self._paints(scene))
            missed = next((name for name in names if not any(map(Text(name).found_in, queries))), "")
            return expect(not missed, f"a search for {missed}", "none" if missed else "one for each")

        return test

    def _name(self, paint: Paint) -> find.Locator:
        return find.text(paint.shade.name).inside(self.verdict)

    def _paints(self, scene: Scene) -> list[Paint]:
        titles = [find.title().require(scene, slide)[0].text for slide in self.slides.require(scene)]
        return [next(each for each in self.book.paints if Text(each.shade.name).found_in(title)) for title in titles]

    def _holding(
        self,
        name: str,
        type: CheckType,
        mechanism: Mechanism,
        enough: Callable[[list[bool]], bool],
        checks: Callable[[list[Paint]], list[Check]],
    ) -> Check:
        """`all` or `any` of the checks that are made from the colours shown."""

        @located(name, type, mechanism)
        def test(scene: Scene, evidence: Evidence) -> Finding:
            results = (each.test(evidence) for each in checks(self._paints(scene)))
            findings = [each for each in results if isinstance(each, Finding)]
            passed = enough([each.passed for each in findings])
            return next(each for each in findings if each.passed == passed)

        return test


def _colour(paint: Paint) -> Colour:
    return Colour(paint.shade.code, EXACTLY)
