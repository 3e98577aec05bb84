"""Make a check from locators and a rule about what they find."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, product

from deskwork.artifacts import Box
from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.find.locator import Locator, Missing, look
from deskwork.checks.scene import Part, Scene
from deskwork.scoring.rubric import CheckType, Finding, Mechanism, Unmet
from deskwork.tasks.evidence import Evidence

Rule = Callable[[Scene, Sequence[Part]], tuple[bool, str]]
"""Takes one part for each locator. Says whether they will do, and what it found."""

# A file that repeats a word thousands of times must not hold the grader up.
MOST_COMBINATIONS = 50_000


def located(
    name: str, type: CheckType, mechanism: Mechanism
) -> Callable[[Callable[[Scene, Evidence], Finding]], Check]:
    """As `check`, for a function that uses locators: what they miss fails it, with the spot that was searched."""

    def declare(decide: Callable[[Scene, Evidence], Finding]) -> Check:
        @check(name[:1].upper() + name[1:], type, mechanism)
        def test(evidence: Evidence) -> Finding:
            try:
                return decide(look(evidence), evidence)
            except Missing as missing:
                return Finding(False, str(missing), missing.spots)

        return test

    return declare


def relation(
    expected: str, type: CheckType, mechanism: Mechanism, things: Sequence[Locator], rule: Rule, *, name: str = ""
) -> Check:
    """Some choice of different parts satisfies the rule. Every part of an `each()` locator must be in such a choice."""

    @located(name or expected, type, mechanism)
    def test(scene: Scene, evidence: Evidence) -> Finding:
        found = [thing.require(scene) for thing in things]
        demands = [
            [*found[:at], [part], *found[at + 1 :]]
            for at, thing in enumerate(things)
            if thing.every
            for part in found[at]
        ]
        findings = [_best(scene, expected, choices, rule) for choices in demands or [found]]
        return next((finding for finding in findings if not finding.passed), findings[0])

    return test


def _best(scene: Scene, expected: str, choices: Sequence[Sequence[Part]], rule: Rule) -> Finding:
    failures: dict[int, Finding] = {}
    for parts in islice(product(*choices), MOST_COMBINATIONS):
        if all(one != other for at, one in enumerate(parts) for other in parts[:at]):
            holds, found = rule(scene, parts)
            # The failure that is reported is the first of those that lie on the fewest pages.
            spread = len({part.page for part in parts})
            if holds or spread not in failures:
                spots = (spot for part in parts for spot in part.spots)
                failures[spread] = expect(holds, expected, found, *spots, where=scene.place_of(parts[0]))
            if holds:
                return failures[spread]
    return failures[min(failures)] if failures else expect(False, expected, "only one of them")


def box_of(part: Part) -> Box:
    if part.box is None:
        raise Unmet(f"{label(part)} has no place on the page")
    return part.box


def label(part: Part) -> str:
    """A part, for a reason."""
    if part.text.strip() or not part.drawings:
        return quote(part.text, 50)
    drawing = part.drawings[0]
    kind = "shape" if drawing.kind == "text" else drawing.kind
    return f"the {kind} {quote(drawing.name, 40)}" if drawing.name else f"a {kind}"


def listed(things: Iterable[object], link: str = ", ") -> str:
    return link.join(map(str, things))
