"""Which answer goes with which label on a slide, be it in sentences, a list, a table or cards."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskwork.artifacts import Box, Shape
from deskwork.checks import find
from deskwork.checks.base import Check, expect
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import listed, located
from deskwork.checks.scene import Block, Part, Passage, Scene
from deskwork.checks.values import Expected, Value, as_value
from deskwork.checks.values.urls import find_urls
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence

_BREAKS = (r"\n|[.;!?|]\s", r"(?<!\d),|,(?!\d)", r"\b(?:and|but|while)\b")
"""Where a paragraph that makes several statements is cut, the surest first."""


class _Said(NamedTuple):
    is_label: bool
    value: Value
    block: Block
    start: int


def pairs(
    place: Locator, wanted: Sequence[tuple[Expected, Expected]], rather_than: Sequence[Expected] = ()
) -> list[Check]:
    """A check for each label and its answer: it goes with that answer, and with no other, nor with a near miss."""
    labels = [as_value(label) for label, _ in wanted]
    answers = {str(value): value for value in map(as_value, (*(answer for _, answer in wanted), *rather_than))}
    body = find.body().inside(place)

    def paired(label: Value, answer: str) -> Check:
        @located(f"{place} gives {answer} for {label}", "content", "exact")
        def test(scene: Scene, evidence: Evidence) -> Finding:
            part = body.require(scene)[0]
            said = [each for block, _, _ in part.passages for each in _said(block, labels, list(answers.values()))]
            own = [each for each in said if each.value is label]
            own = [each for each in own if not _in_passing(each, said)] or own
            found = list(dict.fromkeys(str(other.value) for each in own for other in _answers(each, said)))
            shown = listed(found, " and ") or ("no answer with it" if own else f"no mention of {label}")
            spots = Part.holding([Passage.of(own[0].block)]).spots if own else part.spots
            return expect(found == [answer], f"{answer} for {label}", shown, *spots, where=scene.place_of(part))

        return test

    return [paired(label, str(as_value(answer))) for label, (_, answer) in zip(labels, wanted, strict=True)]


def _said(block: Block, labels: Sequence[Value], answers: Sequence[Value]) -> list[_Said]:
    addresses = [range(*span) for span in find_urls(block.text) if "/" in block.text[slice(*span)]]
    found = (
        _Said(is_label, value, block, mention.start)
        for is_label, values in ((True, labels), (False, answers))
        for value in values
        for mention in value.mentions(block.text)
        if mention.right and not any(mention.start in each for each in addresses)
    )
    return sorted(found, key=lambda each: each.start)


def _in_passing(label: _Said, said: Sequence[_Said]) -> bool:
    """As price is in `Economy: the Avocet, which is cheapest to run`, where another label leads the statement."""
    paragraph = [each for each in said if each.block is label.block]
    first = next(each for each in paragraph if each.is_label)
    return first.value is not label.value and len({each.value for each in paragraph if not each.is_label}) == 1


def _answers(label: _Said, said: Sequence[_Said]) -> list[_Said]:
    paragraph = [each for each in said if each.block is label.block]
    if not all(each.is_label for each in paragraph):
        return _in_paragraph(label, paragraph)
    # A paragraph with both a label and an answer speaks for itself.
    loose = [each for each in said if len({other.is_label for other in said if other.block is each.block}) == 1]
    line = next((line for line in _lines(label, loose) if not all(each.is_label for each in line)), [])
    return _along(label, line)


def _in_paragraph(label: _Said, said: list[_Said]) -> list[_Said]:
    for pattern in _BREAKS:
        if min(len({each.value for each in said if each.is_label == kind}) for kind in (True, False)) == 1:
            return [each for each in said if not each.is_label]
        cuts = [each.start() for each in re.finditer(pattern, label.block.text)]
        clause = [each for each in said if all((cut < each.start) == (cut < label.start) for cut in cuts)]
        if not all(each.is_label for each in clause):
            said = clause
    return _along(label, said)


def _lines(label: _Said, loose: Sequence[_Said]) -> Iterator[list[_Said]]:
    """What is in the label's own text box, then what is level with it, then what is over and under it."""
    if isinstance(label.block.owner, Shape):
        yield [each for each in loose if each.block.owner is label.block.owner]
    placed = [(each, each.block.ink) for each in loose if each.block.ink]
    if ink := label.block.ink:
        level = [(each, box) for each, box in placed if _level(ink, box)]
        yield [each for each, box in sorted(level, key=lambda pair: pair[1].left)]
        room = label.block.paragraph.box or ink
        stacked = [(each, box) for each, box in placed if room.left <= box.center[0] <= room.right]
        yield [each for each, box in sorted(stacked, key=lambda pair: pair[1].top)]


def _level(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > min(one.height, other.height) / 2


def _along(label: _Said, line: Sequence[_Said]) -> list[_Said]:
    """The next run of answers: after the label if the line begins with a label, and otherwise before it."""
    if not line:
        return []
    at = line.index(label)
    found: list[_Said] = []
    for each in line[at + 1 :] if line[0].is_label else reversed(line[:at]):
        if not each.is_label:
            found.append(each)
        elif found or (line[0].is_label and each.block is not label.block and each.value is not label.value):
            break
    return found
