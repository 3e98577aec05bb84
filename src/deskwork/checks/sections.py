"""A document's sections, where each is about one of many things and the agent chooses which."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any, Generic, TypeVar

from deskwork.artifacts import Drawing
from deskwork.checks import find
from deskwork.checks.base import Check, expect, quote, with_article
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.find.words import stating
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.values import Fuzzy
from deskwork.scoring.rubric import CheckType, Finding, Mechanism, Unmet
from deskwork.tasks.evidence import Evidence

T = TypeVar("T")

_SLIPS = 0.15


@dataclass(frozen=True)
class Section(Generic[T]):
    thing: T
    head: Part
    """The paragraph that names it."""
    whole: Part
    """From its head up to the next section's."""
    copies: tuple[Part, ...] = ()
    """What stands under other headings of its level with the same title."""


class Sections(Generic[T]):
    """Each starts at a paragraph that holds a thing's title, whatever its style, and ends at the next or at `until`.

    Where a title stands twice, as in a table of contents, a heading counts, or else the one that has more after it.
    A section that is written twice is no part of the one before it.
    """

    def __init__(self, noun: str, things: Iterable[T], title: Callable[[T], str], until: Locator | None = None) -> None:
        self._noun, self._things, self._title, self._until = noun, list(things), title, until
        self.heads = Locator(f"{noun}s", lambda scene, _: [each.head for each in self.found(scene)])
        self.first = Locator(f"the first {noun}", lambda scene, _: [each.whole for each in self.found(scene)[:1]])

    def found(self, scene: Scene) -> list[Section[T]]:
        """In reading order."""
        return _found(self, scene)

    def about(self, thing: T) -> Locator:
        """This thing's section."""
        name = f"the section {quote(self._title(thing), 60)}"
        return Locator(name, lambda scene, _: [each.whole for each in self.found(scene) if each.thing == thing])

    def head_of(self, thing: T) -> Locator:
        name = f"the heading {quote(self._title(thing), 60)}"
        return Locator(name, lambda scene, _: [each.head for each in self.found(scene) if each.thing == thing])

    def check(
        self,
        name: str,
        type: CheckType,
        mechanism: Mechanism,
        test: Callable[[Section[T], Scene, Evidence], Finding],
        *,
        first_only: bool = False,
    ) -> Check:
        """A test that every section, or the first, must pass."""

        @located(name, type, mechanism)
        def every(scene: Scene, evidence: Evidence) -> Finding:
            sections = self._require(scene)
            if first_only:
                return test(sections[0], scene, evidence)
            findings = [test(section, scene, evidence) for section in sections]
            return next((each for each in findings if not each.passed), Finding(True, f"right in {len(findings)}"))

        return every

    def each(self, name: str, make: Callable[[T, Locator], Check], *, first_only: bool = False) -> Check:
        """Every section, or the first, passes the check that `make` gives for its thing and its place."""
        made = cache(lambda at: make(self._things[at], self.about(self._things[at])))

        def test(section: Section[T], scene: Scene, evidence: Evidence) -> Finding:
            finding = made(self._things.index(section.thing)).test(evidence)
            assert isinstance(finding, Finding), "a judge cannot be asked about each section"
            return finding

        return self.check(name, made(0).type, made(0).mechanism, test, first_only=first_only)

    def all(self, description: str, rule: Callable[[T], bool]) -> Check:
        """Every section's thing meets a condition, such as "is a thriller"."""

        def test(section: Section[T], scene: Scene, _: Evidence) -> Finding:
            return _about(scene, section, rule(section.thing), f"one that {description}")

        return self.check(f"Every {self._noun} {description}", "retrieval", "exact", test)

    def headed(self, level: int) -> Check:
        """Every section starts with a heading of this level."""

        def test(section: Section[T], scene: Scene, _: Evidence) -> Finding:
            found = section.head.passages[0].block.paragraph.heading_level
            finding = _about(scene, section, found == level, f"the style Heading {level}", " in another style")
            # Without its heading, all that it says seems to be said of the section before.
            return finding if finding.passed else replace(finding, spots=section.whole.spots)

        return self.check(f"Every {self._noun} has a Heading {level}", "structural", "tree_query", test)

    def once(self, level: int) -> Check:
        """No title stands in two headings of this level. Other checks would not see what is under the spare one."""

        def test(section: Section[T], scene: Scene, _: Evidence) -> Finding:
            times = len(find.text(self._title(section.thing)).inside(find.headings(level)).optional(scene))
            spots = (spot for part in (*section.copies, section.whole) for spot in part.spots)
            return expect(times < 2, f"one section headed {label(section.head)}", str(times), *spots)

        return self.check(f"No {self._noun} has two sections", "structural", "tree_query", test)

    def sorted_by(self, description: str, key: Callable[[Section[T]], Any], *, descending: bool = False) -> Check:
        """Ties are free."""

        @located(f"The {self._noun}s go {description}", "structural", "exact")
        def test(scene: Scene, _: Evidence) -> Finding:
            for one, other in pairwise(self._require(scene)):
                if key(one) < key(other) if descending else key(one) > key(other):
                    return _about(scene, other, False, f"{self._noun}s {description}", f" after {label(one.head)}")
            return Finding(True, "found them in that order")

        return test

    def _require(self, scene: Scene) -> list[Section[T]]:
        if found := self.found(scene):
            return found
        raise Unmet(f"expected the title of {with_article(self._noun)}, found none")

    @cached_property
    def _titles(self) -> list[Fuzzy]:
        return [Fuzzy(self._title(thing).lower(), _SLIPS) for thing in self._things]

    def _split(self, scene: Scene) -> list[Section[T]]:
        lines = [part.passages[0] for part in find.paragraphs().optional(scene)]
        places = {line.block: at for at, line in enumerate(lines)}
        text = Part(1, None, tuple(lines))
        mentions = [(part, thing) for thing, title in enumerate(self._titles) for part in stating(title, text)]
        # Of two titles that one paragraph nearly holds, the closer comes later and stays.
        named = {places[p.passages[0].block]: thing for p, thing in sorted(mentions, key=lambda x: x[0].closeness)}
        ends = self._until.optional(scene) if self._until else []
        stops = [len(lines), *(places[p.passages[0].block] for p in ends if p.passages[0].block in places)]
        levels = {at: lines[at].block.paragraph.heading_level for at in named}

        def merit(at: int) -> tuple[bool, int]:
            end = min(other for other in (*named, *stops) if other > at)
            return bool(levels[at]), sum(len(line.text) for line in lines[at:end])

        starts = {named[at]: at for at in sorted(named, key=merit)}
        spare = [at for at, thing in named.items() if at != starts[thing] and levels[at] == levels[starts[thing]]]
        spare = [at for at in spare if levels[at]]

        def stretch(at: int) -> Part:
            return _stretch(scene, lines, at, min(other for other in (*starts.values(), *spare, *stops) if other > at))

        def section(at: int) -> Section[T]:
            copies = tuple(stretch(other) for other in spare if named[other] == named[at])
            return Section(self._things[named[at]], Part.holding([lines[at]]), stretch(at), copies)

        return [section(at) for at in sorted(starts.values())]


_found = lru_cache(maxsize=8)(Sections._split)


def _stretch(scene: Scene, lines: Sequence[Passage], start: int, end: int) -> Part:
    def top(line: Passage) -> tuple[float, float]:
        return line.block.page, line.block.ink.top if line.block.ink else 0

    def drawings() -> Iterator[Drawing]:
        for drawing in (each for root in scene.roots for each in root.drawings):
            middle = drawing.page, drawing.bounds.center[1]
            if top(lines[start]) < middle and (end == len(lines) or middle < top(lines[end])):
                yield drawing

    return replace(Part.holding(lines[start:end]), drawings=tuple(drawings()))


def _about(scene: Scene, section: Section[T], holds: bool, expected: str, remark: str = "") -> Finding:
    head = section.head
    return expect(holds, expected, label(head) + remark * (not holds), *head.spots, where=scene.place_of(head))
