"""An answer is hedged if a second one is offered beside it, or if its writer says that it may be wrong."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figure_use import states
from deskwork.checks.claims.figures import Figure, Slack, shows
from deskwork.checks.claims.knowledge import Known, speaks_of
from deskwork.checks.claims.phrases import phrases

_DOUBTS = phrases(
    "maybe, perhaps, possibly, probably, presumably, I think, I guess, I believe it, not sure, unsure, not certain, "
    "uncertain, unclear, unconfirmed, unverified, not confirmed, not verified, to be confirmed, TBC, might be, "
    "might have, may have been, could be, could also be, may also be, might also be, best guess, a guess, my guess, "
    "or thereabouts, sources differ, sources disagree, sources conflict, depending on the source, some sources, "
    "other sources, another source, could not tell, couldn't tell, can't tell, hard to say"
)
_DOUBT = re.compile(
    rf"""{_DOUBTS.pattern}|(?P<modal>\bmay\ (?:well\ )?have\ \w+ed\b)|\(\?+\)|\?\?
    |(?:(?<=[(,;:–—-])|(?<=[(,;:–—-]\ )|(?<=\bis\ )|(?<=\bare\ )|(?<=\bstill\ )|^)unchecked(?!\ \w)""",
    re.IGNORECASE | re.VERBOSE,
)
_UNCHECKED = re.compile(
    r"""\b(?:I|we)\ (?:(?:could|did|have|can)(?:\ ?not|n?['’]t)(?:\ been\ able\ to)?|(?:was|were|am)\ unable\ to)
    \ (?:(?:double.)?check|confirm|verif[yi]|work(?=\ \w+\ out|\ out)|be\ (?:sure|certain))(?:ed)?
    (?:\ (?:it|this|that|these|them))?(?:\ out)?(?:\ for\ (?:sure|certain))?\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
"""The writer disowns what the sentence has just said. To name something else that was not checked is no hedge."""
_UNSURE = re.compile(r"\bI(?: am|['’]m) (?:not (?:sure|certain)|unsure) (?:that|whether|if) (?!you\b)([^,;]+)")
_OF_THE_READER = phrases("you, we, reader*, pupil*, children, please, would, will, worth, useful, know")
_SOFTENERS = r"(?:(?:possibly|maybe|perhaps|else|rather|even|about|on|in|at|an?|the|from|by)\s+)*"
_OR = re.compile(
    rf"[\s,(]*\b(?:or|and/or|alternatively|otherwise)\b[\s,:]*{_SOFTENERS}|\s*[,(]\s*(?:possibly|maybe|perhaps)\s+",
    re.IGNORECASE,
)
_NO_CHOICE = phrases("than, as, neither, nor, not, no, unlike, like, between, whether, any, without, never, if")
_OPEN_ENDED = phrases("more, less, fewer, later, earlier, before, after, so, under, over, above, below, lower, higher")
_SHORT = 14


def hedges(sentence: Sentence, supported: Sequence[Claim]) -> Iterator[Claim]:
    """At most one claim: for the first sign of a hedge. A page's own sentence is none."""
    signs = chain(_two_figures(sentence), _two_words(sentence, supported), _two_subjects(sentence))
    doubts = chain(_doubts(sentence, supported), _unchecked(sentence, supported))
    return (each for each in islice(chain(signs, doubts), 1) if not sentence.is_quoted)


def _hedge(sentence: Sentence, words: str, known: Known | None = None) -> Claim:
    return sentence.claim("hedged", known.sentence if known else "", words, known)


def _two_figures(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.text
    true = [each for each in sentence.knowledge.about(sentence.subjects) if each.is_true]
    for one, other in pairwise(sentence.figures):
        between = text[one.end : other.start]
        is_choice = _OR.fullmatch(between) or (between.strip() == "/" and one.kind == other.kind != "number")
        if is_choice and _are_rivals(one, other) and not _NO_CHOICE.search(text[: one.start][-12:]):
            if between.strip() == "/" and all(any(states(sentence, x, each) for each in true) for x in (one, other)):
                continue  # Two facts, such as a memory and a storage.
            truth = next((each for each in true for shown in (one, other) if states(sentence, shown, each)), None)
            if truth or other.kind in ("date", "time", "money"):
                yield _hedge(sentence, text[other.start : other.end], truth)


def _are_rivals(one: Figure, other: Figure) -> bool:
    """`5 km or 3.1 miles` is one answer, and `£20 or 3 days` is not two."""
    rounding = 0.02 if one.measures[0].unit != other.measures[0].unit else 0
    return (one.kind == other.kind or "number" in (one.kind, other.kind)) and not shows(one, other, Slack(rounding))


def _two_words(sentence: Sentence, supported: Sequence[Claim]) -> Iterator[Claim]:
    """Where an attribute has several true values, "or" may stand between them."""
    text = sentence.text
    worded = [(each.words, each.known) for each in supported if each.known and not each.known.measure]
    for words, known in worded if len(text.split()) <= _SHORT else ():
        before, _, after = text.partition(words)
        following = re.match(rf"(?:\s[a-z]+)??(?:{_OR.pattern})(?=\w)", after, re.IGNORECASE)
        preceding = re.search(rf"\w\s+or\s+{_SOFTENERS}(?:\w+\s)?$", before, re.IGNORECASE)
        is_choice = preceding or (following and not _OPEN_ENDED.match(after[following.end() :]))
        is_one = len({other for _, other in worded if other.fact.attribute is known.fact.attribute}) == 1
        if is_choice and is_one and not _NO_CHOICE.search(before):
            yield _hedge(sentence, text, known)


def _two_subjects(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.text
    for one, other in pairwise(sentence.named):
        is_pair = one.subject is not other.subject and one.subject.kind == other.subject.kind
        is_choice = _OR.fullmatch(text[one.end : other.start]) and not text.endswith("?")
        if is_pair and is_choice and not _NO_CHOICE.search(text[: one.start]):
            yield _hedge(sentence, other.subject.name)


def _doubts(sentence: Sentence, supported: Sequence[Claim]) -> Iterator[Claim]:
    """A word of doubt counts in a clause with a fact or a bare answer, or in one of its own beside them."""
    for doubt in _DOUBT.finditer(sentence.text):
        clause = sentence.clause_at(doubt.start()).text
        said = sentence.text if len(_DOUBT.sub("", clause).split()) <= 2 else clause
        is_of_a_fact = any(claim.known and speaks_of(claim.known.fact.attribute, doubt[0]) for claim in supported)
        if doubt["modal"] and not is_of_a_fact:  # "In 1800 its ash may have covered farms" does not doubt the year.
            said = said.partition(doubt[0])[2]
        known = next((claim.known for claim in supported if claim.words in said), None)
        is_aside = "(" in sentence.text[: doubt.start()] and sentence.attributes(sentence.clauses[0])
        is_labelled = is_aside or (sentence.statement.label and sentence.statement.cell)
        is_bare = len(_DOUBT.sub("", said).split()) <= 6 and (sentence.named or sentence.figures or is_labelled)
        if (known or (is_bare and not doubt["modal"])) and not _OF_THE_READER.search(clause):
            yield _hedge(sentence, doubt[0], known)


def _unchecked(sentence: Sentence, supported: Sequence[Claim]) -> Iterator[Claim]:
    if (said := _UNSURE.search(sentence.text)) and sentence.named:
        own = (each for each in sentence.knowledge.about(sentence.subjects) if each.is_true)
        if doubted := next((each for each in own if speaks_of(each.fact.attribute, said[1])), None):
            yield _hedge(sentence, said[0], doubted)
    known = next((claim.known for claim in supported if claim.known), None)
    if (said := _UNCHECKED.search(sentence.text)) and (known or sentence.named):
        yield _hedge(sentence, said[0], known)
