"""How two subjects are said to compare without "than": one beats the other, or is twice it."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.knowledge import words_for
from deskwork.checks.claims.phrases import phrases
from deskwork.checks.claims.roster import Roster
from deskwork.world.facts import Attribute

_TIMES = {"half": 0.5, "twice": 2, "double": 2, "three times": 3, "four times": 4, "five times": 5, "ten times": 10}
_BEATS = re.compile(r"(?:also |easily )?(?:beats|outdoes|outperforms|is ahead of) § (?:on|for|in) (?P<term>[\w ]+)")
_MULTIPLE = re.compile(
    r"(?P<verb>\w+) (?:(?P<over>over|more than|at least) |about |roughly |almost |nearly )?"
    rf"(?P<times>{'|'.join(_TIMES)}) (?:as much as|as (?:much |many )?(?P<term>[\w ]+) as|the (?P<noun>[\w ]+) of) §"
)
_ROUGHLY, _ALIKE = 1.3, 1.02


def pair_claims(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """At most one claim, for a sentence that compares two subjects and says nothing else. The first may be "It"."""
    text, named = sentence.text, sentence.named
    if len(named) == 2 and text[: named[0].start] in ("", "The "):
        subjects, start = [each.subject for each in named], named[0].end
    elif len(named) == 1 and text.startswith("It ") and not sentence.statement.before:
        subjects, start = [*(x for x in sentence.around if x.kind == named[0].subject.kind), named[0].subject], 2
    else:
        return
    if len(set(subjects)) != 2 or len(subjects) != 2 or text.endswith("?"):
        return
    between = text[start : named[-1].start].removesuffix("the ")
    words = f"{between}§{text[named[-1].end :]}".strip(" .!")
    readings = []
    for attribute, facts in roster.figures.items():
        one, other = (next((x for x in facts if x.fact.subject is each), None) for each in subjects)
        if one and other and one.measure and other.measure and min(one.measure.amount, other.measure.amount) > 0:
            holds = _holds(words, attribute, one.measure.amount / other.measure.amount)
            readings += [] if holds is None else [(holds, one, other)]
    if readings and not any(holds for holds, _, _ in readings):
        _, one, other = readings[0]
        yield sentence.claim("contradicted", one.beside(other), text, one)


def _holds(words: str, attribute: Attribute, ratio: float) -> bool | None:
    """Whether the words fit the first subject's figure over the second's. None if they are about something else."""
    own = words_for(attribute)
    if (said := _BEATS.fullmatch(words)) and attribute.best and own.fullmatch(said["term"]):
        return ratio >= 1 if attribute.best == "high" else ratio <= 1
    said = _MULTIPLE.fullmatch(words)
    term = (said["term"] or said["noun"] or said["verb"]) if said else ""
    if not said or not own.fullmatch(term) or phrases(attribute.low).fullmatch(term):
        return None
    share = ratio / _TIMES[said["times"]]
    return share >= 1 / _ALIKE if said["over"] else 1 / _ROUGHLY <= share <= _ROUGHLY
