"""A locator names something in a deliverable. Checks take locators."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from deskwork.checks.base import artifact, joined, singular
from deskwork.checks.scene import Part, Scene, scene_of
from deskwork.scoring.rubric import CheckType, Mechanism, Spot, Unmet
from deskwork.tasks.evidence import Evidence

Search = Callable[[Scene, Part], Iterable[Part]]
"""Finds things within one place."""

_ORDINALS = {0: "first", 1: "second", 2: "third", 3: "fourth", 4: "fifth", -1: "last", -2: "last but one"}


class Missing(Unmet):
    """Something was not found. The spots show where it was looked for."""

    def __init__(self, reason: str, spots: Iterable[Spot] = ()) -> None:
        super().__init__(reason)
        self.spots = tuple(spots)


def look(evidence: Evidence) -> Scene:
    return scene_of(artifact(evidence), evidence.blobs)


@dataclass(frozen=True, eq=False)
class Locator:
    """It may find several things. A check passes if one of them will do, unless the locator says `each()`."""

    name: str
    search: Search
    type: CheckType = "structural"
    """With `mechanism`, that of a check which asks only whether it is there."""
    mechanism: Mechanism = "tree_query"
    instead: Callable[[Scene, Sequence[Part]], str] = field(default=lambda scene, places: "none")
    """Says what these places hold, when they do not hold it."""
    sought: Callable[[Scene, Sequence[Part]], str] = field(default=lambda scene, places: "", kw_only=True)
    """The value that it looks for in these places, which a name such as "the price" does not give."""
    scope: "Locator | None" = None
    index: int | None = None
    every: bool = False
    alias: str = ""

    def __str__(self) -> str:
        return self.alias or (f"{self._own_name} in {self.scope}" if self.scope else self._own_name)

    @property
    def _own_name(self) -> str:
        if self.index is None:
            return self.name
        which, name = _ORDINALS.get(self.index), singular(self.name)
        return f"the {which} {name}" if which else f"{name} number {self.index + (self.index >= 0)}"

    def described(self, scene: Scene, places: Sequence[Part]) -> str:
        """For a reason about these places: its name, with the value that is sought there."""
        name, value = self.alias or self._own_name, self.sought(scene, places)
        if not all(word in name for word in re.findall(r"\w+", value)):
            name += f" ({value})"
        # The reason opens with the slide.
        on_slide = scene.kind == "deck" and len(places) == 1 and places[0] is scene.surfaces[places[0].page].part
        if self.alias or not self.scope or (on_slide and (self.scope.every or str(self.scope).startswith("slide "))):
            return name
        return f"{name} in {self.scope}"

    def inside(self, place: "Locator") -> Self:
        """Only within what `place` finds. If that is `each()`, every one of them must hold it."""
        scope = self.scope.inside(place) if self.scope else place
        return replace(self, scope=scope, every=self.every or place.every)

    def nth(self, number: int) -> Self:
        """Only one of those found, in reading order: 1 is the first, and -1 the last."""
        if not number:
            raise ValueError("nth counts from 1, or back from -1")
        return replace(self, index=number - (number > 0))

    def each(self) -> Self:
        """A check must hold for all that is found, and something must be."""
        return replace(self, every=True)

    def but_not(self, other: "Locator") -> Self:
        """Without the things that `other` finds too, such as the first slide."""

        def search(scene: Scene, place: Part) -> Iterable[Part]:
            return (part for part in self.search(scene, place) if part not in other.optional(scene))

        return replace(self, search=search)

    def called(self, alias: str) -> Self:
        """With this name in the names and reasons of checks."""
        return replace(self, alias=alias)

    def find(self, evidence: Evidence) -> list[Part]:
        """What it finds in the deliverable, for a check of your own. If that is nothing, the running check fails."""
        return self.require(look(evidence))

    def parts(self, scene: Scene, start: Part | None = None) -> list[Part]:
        """What it finds, which may be nothing. It raises Missing if the place to look in is not there."""
        if start:
            return self._search(scene, start)
        if self not in scene.found:
            scene.found[self] = self._search(scene, None)
        return scene.found[self]

    def optional(self, scene: Scene, start: Part | None = None) -> list[Part]:
        """As `parts`, but nothing is found in a place that is not there."""
        try:
            return self.parts(scene, start)
        except Missing:
            return []

    def require(self, scene: Scene, start: Part | None = None) -> list[Part]:
        if found := self.parts(scene, start):
            return found
        raise self._missing(scene, self._places(scene, start))

    def _search(self, scene: Scene, start: Part | None) -> list[Part]:
        found: list[Part] = []
        for place in self._places(scene, start):
            here = list(self.search(scene, place))
            if not here and self.scope and self.scope.every:
                raise self._missing(scene, [place])
            found += here
        if self.index is None:
            return found
        return [found[self.index]] if -len(found) <= self.index < len(found) else []

    def _places(self, scene: Scene, start: Part | None) -> list[Part]:
        return self.scope.require(scene, start) if self.scope else [start] if start else scene.roots

    def _missing(self, scene: Scene, places: Sequence[Part]) -> Missing:
        fewer = sum(1 for place in places for _ in self.search(scene, place))
        wanted = self.described(scene, places)
        reason = f"expected {wanted}, found {f'only {fewer}' if fewer else self.instead(scene, places)}"
        if self.scope and len(places) == 1:
            return Missing(f"{scene.place_of(places[0])}: {reason}", places[0].spots)
        return Missing(reason)


def any_of(first: Locator, *others: Locator) -> Locator:
    """Whatever one of these finds."""

    def search(scene: Scene, place: Part) -> Iterable[Part]:
        found = dict.fromkeys(part for each in (first, *others) for part in each.optional(scene, place))
        return sorted(found, key=lambda part: (part.page, part.box.top if part.box else 0))

    name = " or ".join(map(str, (first, *others)))
    return Locator(name, search, first.type, first.mechanism, first.instead, sought=first.sought)


def all_of(first: Locator, *others: Locator) -> Locator:
    """What these find, in a place that holds every one of them."""
    locators = (first, *others)

    def search(scene: Scene, place: Part) -> Iterable[Part]:
        found = [each.optional(scene, place) for each in locators]
        return [part for parts in found for part in parts] if all(found) else []

    def instead(scene: Scene, places: Sequence[Part]) -> str:
        if not others:
            return first.instead(scene, places)
        lacking = ([each for each in locators if not each.optional(scene, place)] for place in places)
        fewest = min(lacking, key=len, default=[])
        if len(fewest) in (0, len(locators)):
            return "none of them"
        return f"{joined(each.described(scene, places) for each in fewest)} missing"

    def sought(scene: Scene, places: Sequence[Part]) -> str:
        return joined(filter(None, (each.sought(scene, places) for each in locators)))

    return Locator(joined(locators), search, first.type, first.mechanism, instead, sought=sought)
