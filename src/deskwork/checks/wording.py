"""Checks that something is there, or is not, how often, and in what style."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from deskwork.artifacts import Alignment, Span
from deskwork.checks import find
from deskwork.checks.base import Check, counted, expect, joined, none_of, quote
from deskwork.checks.colours import Colour, as_colour, describe, distinct
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located, relation
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.values import Expected
from deskwork.checks.values.text import words
from deskwork.scoring.rubric import Finding, Mechanism, Unmet
from deskwork.tasks.evidence import Evidence

Thing = Locator | Expected
"""A plain value stands for `find.text` of it."""
Emphasis = Literal["bold", "italic", "underline"]


def as_locator(thing: Thing) -> Locator:
    return thing if isinstance(thing, Locator) else find.text(thing)


def present(thing: Thing, rather_than: Sequence[Thing] = ()) -> Check:
    """It is seen, and no near miss is, so listing every candidate fails. Plain values are sought in the same place."""
    wanted = as_locator(thing)
    place = replace(wanted.scope, every=False) if wanted.scope else None
    rivals = [each if isinstance(each, Locator) else replace(find.text(each), scope=place) for each in rather_than]

    @located(f"Has {wanted}", wanted.type, wanted.mechanism)
    def test(scene: Scene, evidence: Evidence) -> Finding:
        right = wanted.optional(scene)
        for rival, wrong in ((each, part) for each in rivals for part in each.optional(scene)):
            if not any(_explains(part, wrong) for part in right):
                found = f"{label(wrong) if wrong.passages else rival}{' as well' if right else ''}"
                expected = wanted.described(scene, [scene.surfaces[wrong.page].part])
                return expect(False, expected, found, *wrong.spots, where=scene.place_of(wrong))
        first = wanted.require(scene)[0]
        return expect(True, str(wanted), label(first), *first.spots, where=scene.place_of(first))

    return test


def absent(thing: Thing, *, after: Check) -> Check:
    """It is not seen. That is true of a blank file, so it counts only `after` a check of requested work."""
    unwanted = as_locator(thing)
    none = none_of(unwanted)

    @located(f"Leaves out {unwanted}", "content", unwanted.mechanism)
    def test(scene: Scene, evidence: Evidence) -> Finding:
        anywhere = replace(unwanted, scope=replace(unwanted.scope, every=False)) if unwanted.scope else unwanted
        if found := anywhere.parts(scene):
            spots = (spot for part in found for spot in part.spots)
            return expect(False, none, label(found[0]), *spots, where=scene.place_of(found[0]))
        return Finding(True, f"found {none}")

    return test.after(after)


def count(things: Locator, exactly: int | None = None, *, at_least: int = 1, at_most: float = math.inf) -> Check:
    """How many there are. Inside an `each()` place, how many there are in each."""
    least, most = (at_least, at_most) if exactly is None else (exactly, exactly)
    if not 1 <= least <= most:
        raise ValueError("count needs at least 1, and no more than its most: use absent() for none")
    amount = str(least) if least == most else f"at least {least}" if most == math.inf else f"{least} to {most}"
    alone = replace(things, scope=None)
    expected = counted(amount, things)

    @located(f"Has {expected}", things.type, things.mechanism)
    def test(scene: Scene, evidence: Evidence) -> Finding:
        groups = [("", things.optional(scene) or things.called(expected).require(scene))]
        if things.scope and things.scope.every:
            groups = [(scene.place_of(place), alone.parts(scene, place)) for place in things.scope.require(scene)]
        where, found = next((group for group in groups if not least <= len(group[1]) <= most), groups[0])
        spots = (spot for part in found[:20] for spot in part.spots)
        return expect(least <= len(found) <= most, expected, str(len(found)), *spots, where=where)

    return test


def styled(
    thing: Thing,
    *,
    bold: bool | None = None,
    italic: bool | None = None,
    underline: bool | None = None,
    colour: Colour | str | None = None,
    highlight: Colour | str | None = None,
    font: str | None = None,
    size_pt: float | tuple[float, float] | None = None,
    alignment: Alignment | None = None,
) -> Check:
    """Every word of it has this style. A size is one value or a range. Shading counts as a highlight."""
    text = as_locator(thing)
    flags = {k: v for k, v in {"bold": bold, "italic": italic, "underline": underline}.items() if v is not None}
    ink, marker = (as_colour(each) if each else None for each in (colour, highlight))
    sizes = size_pt if size_pt is None or isinstance(size_pt, tuple) else (size_pt, size_pt)
    wanted = [
        *map(_flag, flags, flags.values()),
        ink,
        marker and f"on {marker}",
        font and f"in {font}",
        sizes and " to ".join(f"{size:g}" for size in dict.fromkeys(sizes)) + " pt",
        alignment and _aligned(alignment),
    ]
    if not any(wanted):
        raise ValueError("styled needs a style")

    def faults(passage: Passage) -> Iterator[str]:
        block = passage.block
        if alignment and block.paragraph.alignment != alignment:
            yield _aligned(block.paragraph.alignment)
        for span in passage.spans:
            yield from (_flag(name, not value) for name, value in flags.items() if getattr(span, name) != value)
            if ink and not ink.matches(span.color):
                yield f"in {describe(span.color)}"
            if marker and not marker.matches(behind := _behind(passage, span)):
                yield f"on {describe(behind)}"
            if font and span.font.casefold() != font.casefold():
                yield f"in {span.font or 'no named font'}"
            if sizes and not sizes[0] - 0.3 <= span.size_pt <= sizes[1] + 0.3:
                yield f"at {span.size_pt:g} pt"

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        for passage in _worded(parts[0]):
            if wrong := dict.fromkeys(faults(passage)):
                return False, f"{label(Part.holding([passage]))} {joined(wrong)}"
        return True, f"{label(parts[0])} so styled"

    styles = [str(each) for each in wanted if each]
    mechanism: Mechanism = "tolerance" if ink or marker or sizes else "exact"
    name = f"{text} {', '.join(styles)}"
    return relation(f"{text} to be {joined(styles)}", "formatting", mechanism, [text], rule, name=name)


def stands_out(thing: Thing, emphasis: Emphasis, against: Locator) -> Check:
    """Every word of it has this emphasis, and most of the other text has not."""
    text = as_locator(thing)

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        if not all(getattr(span, emphasis) for passage in _worded(parts[0]) for span in passage.spans):
            return False, f"{label(parts[0])} not {emphasis}"
        rest = [glimpse for part in against.optional(scene) for each in part.passages for glimpse in each.glimpses]
        if sum((each.end - each.start) * (1 if getattr(each.span, emphasis) else -1) for each in rest) > 0:
            return False, f"{against} {emphasis} too"
        return True, f"{label(parts[0])} so styled"

    name, expected = (f"{text} {verb}{emphasis}, unlike {against}" for verb in ("", "to be "))
    return relation(expected, "formatting", "exact", [text], rule, name=name)


def larger_text(thing: Thing, than: Thing) -> Check:
    """All of its letters are larger than any of the other's."""
    big, small = as_locator(thing), as_locator(than)

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        one, other = ([span.size_pt for passage in _worded(part) for span in passage.spans] for part in parts)
        return min(one) >= max(other) + 0.5, f"{min(one):g} pt against {max(other):g} pt"

    return relation(f"{big} in larger type than {small}", "formatting", "tolerance", [big, small], rule)


def colour_coded(groups: Locator) -> Check:
    """Each of these, two or more, has one highlight or shading behind all its words, and no two have the same."""
    expected = f"a highlight of its own on each of {groups}"

    @located(expected, "formatting", "tolerance")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        taken: list[str] = []
        for group in groups.require(scene):
            marks = [(each, _behind(each, span) or "FFFFFF") for each in _worded(group) for span in each.spans]
            first = marks[0][1]
            for passage, mark in marks:
                if not distinct(mark, "FFFFFF") or distinct(mark, first) or not all(distinct(mark, x) for x in taken):
                    line = Part.holding([passage])
                    found = f"{label(line)} on {describe(mark)}"
                    return expect(False, expected, found, *line.spots, where=scene.place_of(line))
            taken.append(first)
        return expect(len(taken) > 1, expected, ", ".join(map(describe, taken)))

    return test


def word_count(thing: Locator, at_least: int, at_most: int) -> Check:
    """Its length, give or take a twentieth, since programs count words differently."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        length = sum(bool(words(each)) for each in parts[0].text.split())
        return 0.95 * at_least <= length <= 1.05 * at_most, counted(length, "words")

    return relation(f"{thing} of {at_least} to {at_most} words", "content", "tolerance", [thing], rule)


def own_words(thing: Locator, sources: Callable[[], Iterable[str]], run: int = 8) -> Check:
    """No paragraph of it shares so many words in a row with one of these texts."""
    expected = f"{thing} with no {run} words in a row copied"

    def stretches(text: str) -> list[tuple[str, ...]]:
        said = words(text)
        return [said[at : at + run] for at in range(len(said) - run + 1)]

    @cache
    def known() -> set[tuple[str, ...]]:
        return {each for source in sources() for each in stretches(source)}

    @located(expected, "content", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        for passage in (each for part in thing.require(scene) for each in part.passages):
            if copied := next((each for each in stretches(passage.text) if each in known()), None):
                line = Part.holding([passage])
                return expect(False, expected, quote(" ".join(copied)), *line.spots, where=scene.place_of(line))
        return Finding(True, "found nothing copied")

    return test


def _behind(passage: Passage, span: Span) -> str | None:
    return span.highlight or passage.block.paragraph.fill or passage.block.fill


def _aligned(alignment: Alignment) -> str:
    return {"center": "centred", "justify": "justified"}.get(alignment, f"aligned {alignment}")


def _flag(name: str, value: bool) -> str:
    return name if value else f"not {name}"


def _worded(part: Part) -> list[Passage]:
    if passages := [passage for passage in part.passages if passage.spans]:
        return passages
    raise Unmet(f"expected text, found {label(part)}")


def _explains(right: Part, wrong: Part) -> bool:
    """Whether a near miss is only the right answer, seen again: `Acme` within `Acme Holdings`."""
    if not wrong.passages:
        return wrong.drawings == right.drawings and right.closeness >= wrong.closeness
    pairs = [(r, w) for r in right.passages for w in wrong.passages if r.block is w.block]
    if not any(r.start < w.end and w.start < r.end for r, w in pairs):
        return False
    if right.closeness != wrong.closeness:
        return right.closeness > wrong.closeness
    return sum(r.start <= w.start and w.end <= r.end for r, w in pairs) == len(wrong.passages)
