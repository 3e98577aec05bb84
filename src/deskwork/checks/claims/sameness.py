"""Two subjects, or all of them, are said to have the same value: "All four were designed by the same person"."""

import re
from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import is_year
from deskwork.checks.claims.knowledge import Known, speaks_of, words_for
from deskwork.checks.claims.phrases import content_words
from deskwork.checks.claims.roster import Roster
from deskwork.world.facts import Subject

_SAME = re.compile(r"(?P<lead>.*) (?:the same|an equal|equal|identical)(?P<noun>(?: \w+){0,2})\W*")
_ALIKE = 0.02


def sameness_claims(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """At most one claim, if the subjects differ in every attribute that the words may name."""
    said = _SAME.fullmatch(sentence.text)
    if not said or sentence.text.endswith("?"):
        return
    group, lead = _subjects(sentence, said["lead"], roster)
    readings = []
    for attribute, facts in sentence.knowledge.by_attribute.items() if group else ():
        own = [each for each in facts if each.is_true and each.value and each.fact.subject in group]
        is_spoken = speaks_of(attribute, lead + said["noun"]) and len(own) == len(group)
        if is_spoken and {each.fact.subject for each in own} == {*group} and _names(own[0], lead, said["noun"]):
            readings.append(next(([own[0], each] for each in own if not _are_alike(own[0], each)), []))
    if readings and all(readings):
        one, other = readings[0]
        yield sentence.claim("contradicted", one.beside(other), sentence.text)


def _subjects(sentence: Sentence, lead: str, roster: Roster) -> tuple[Sequence[Subject], str]:
    """Those that the sentence opens with, and its words between them and "the same"."""
    named = sentence.named
    if len(named) == 2 and lead[: named[0].start] in ("", "The "):
        is_pair = lead[named[0].end : named[1].start] in (" and ", " and the ")
        return [each.subject for each in named if is_pair], lead[named[1].end :]
    if named or sentence.subjects or not (opening := re.match(r"All (?:of )?(?:the |our |your |these )?", lead)):
        return [], ""
    count = next((each for each in sentence.figures if each.start == opening.end() and each.is_whole), None)
    rest = lead[count.end + 1 if count else opening.end() :]
    for kind, group in roster.groups.items():
        first, _, after = rest.partition(" ")
        is_noun = roster.is_noun_for(kind, first)
        if count.measures[0].amount == len(group) if count else is_noun:
            return group, after if is_noun else rest
    return [], ""


def _names(known: Known, lead: str, noun: str) -> bool:
    """Whether all the words are the attribute's. "By the same …" is of a name, and "in the same year" of a year."""
    own = words_for(known.fact.attribute)
    if content_words(own.sub(" ", lead).replace("share", "")):
        return False
    if lead.endswith(" by"):
        return bool(re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", known.shown)) and len(noun.split()) == 1
    if noun == " year":
        return bool(known.measure and is_year(known.measure.amount))
    return not content_words(own.sub(" ", noun))


def _are_alike(one: Known, other: Known) -> bool:
    if not (one.measure and other.measure) or is_year(one.measure.amount) or one.measure.kind == "date":
        return one.shown == other.shown
    return abs(one.measure.amount - other.measure.amount) <= _ALIKE * abs(one.measure.amount)
