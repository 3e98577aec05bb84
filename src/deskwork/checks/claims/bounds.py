"""The words and signs that make a figure a floor or a ceiling, and not a value."""

import re
from itertools import pairwise

from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.degrees import sign_of
from deskwork.checks.claims.figures import Figure, Measure
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import REPORTED, content_words, ends_in, phrases

BELOW = phrases("under, below, less than, fewer than, at most, up to, within, max*")
ABOVE = phrases("over, above, more than, at least, from, upwards of, exceed*, min*")
_NOT = r"(?:\b(?:not|never|no)|n['’]t) "
_DENIED = re.compile(
    rf"(?:{_NOT}|(?:\bdo(?:es)?(?: not|n['’]t)|\bnever) \w+ )"
    r"(?:(?:less|fewer|more) than|under|below|over|above|exceed\w*) $",
    re.IGNORECASE,
)
_OTHER_LEADS = re.compile(
    rf"""(?P<no>{_NOT.replace(" ", "[ ]")})?
    (?:(?P<under>[<≤]=?\ ?|\bsub-|\b(?:inside|short\ of)\ )
    |(?P<over>(?<![-–—=>])[>≥]=?\ ?|\b(?:beyond|in\ excess\ of)\ )
    |\b(?P<degree>(?:more\ |less\ )?\w+)\ than\ )$""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER = re.compile(
    r"""(?:\ (?:or|and(?=\ (?:over|above|under|below)))\ (?P<degree>\w+)
    |(?P<over>\+|\ at\ (?:the\ )?least|\ minimum(?!\ \w))
    |(?P<under>\ at\ (?:the\ )?most|\ max(?:imum)?(?!\ \w)))(?!\w|\ than\b|\ ?\W?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_WORDS_OF_A_BOUND = re.compile(
    rf"(?: is| of|:)? (?:(?:just|well|a little|slightly|not|no) )?(?:{BELOW.pattern}|{ABOVE.pattern}) $", re.IGNORECASE
)
_ENDS_A_THOUGHT = re.compile(r"[.!]?$|,? (?:and|but|so|which) (?!\W?\d)|;")
_UNSURE = phrases(
    "*n't, no, never, none, neither, nor, if, unless, whether, when, with, after, once, would, could, should, must, "
    "may, might, can, will, to, for, need*, want*, requir*, budget, limit*, aim*, ideal*, only, other*, most, some, few"
)
"""After one of these, a bound may be denied, wished for, or about something else."""


def side_of(before: str) -> int:
    """1 if the words before a figure plainly make it a floor, -1 if a ceiling, and otherwise 0."""
    lead = " ".join(before.split()[-3:])
    side = -1 if ends_in(BELOW, lead) else 1 if ends_in(ABOVE, lead) else 0
    return -side if _DENIED.search(before) else side


def is_meant_as_true(sentence: Sentence, figure: Figure) -> bool:
    """Whether nothing suggests that a bound is supposed, wished for, asked about, or the end of a band."""
    before = _WORDS_OF_A_BOUND.sub("", sentence.text[: figure.start])
    is_an_end = ends_in(phrases("from, up to, within"), sentence.text[: figure.start])
    return not (is_an_end or _UNSURE.search(before) or sentence.text.endswith("?"))


def holds_otherwise(sentence: Sentence, figure: Figure, known: Known) -> bool:
    """Whether the fact keeps to a bound in a rarer form: "<2 kg", "2 kg or less", "lighter than 2 kg"."""
    said = _OTHER_LEADS.search(sentence.text, 0, figure.start) or _AFTER.match(sentence.text, figure.end)
    if not said or (gap := _gap(figure, known)) is None:
        return False
    side = sign_of(said["degree"], known.fact.attribute) if said["degree"] else 1 if said["over"] else -1
    return bool(side) and gap * (-side if said.groupdict().get("no") else side) >= 0


def range_around(sentence: Sentence, figure: Figure, known: Known) -> tuple[Figure, ...]:
    """The ends of "between 1 and 2 kg", if the figure is one of them and the fact lies between."""
    for low, high in (each for each in pairwise(sentence.figures) if figure in each):
        if sentence.text[low.end : high.start] == " and " and ends_in(phrases("between"), sentence.text[: low.start]):
            first = high.measures[0]._replace(amount=low.measures[0].amount) if low.kind == "number" else None
            gaps = _gap(low, known, first), _gap(high, known)
            if gaps[0] is not None and gaps[1] is not None and gaps[0] >= 0 >= gaps[1]:
                return low, high
    return ()


def is_asserted_of(sentence: Sentence, figure: Figure, known: Known) -> bool:
    """Whether a bound follows the attribute's word and ends the thought, as in "it weighs under 2 kg, which helps"."""
    before, after = _WORDS_OF_A_BOUND.sub("", sentence.text[: figure.start]), sentence.text[figure.end :]
    lead, called = before[sentence.clause_at(figure.start).start :], words_for(known.fact.attribute)
    owner = re.sub(r"(?:['’]s)?\s*$", "", called.sub(" ", lead))
    is_its = not content_words(owner) or ends_in(phrases("it, its, that, which"), owner)
    is_its = is_its or any(each.end == len(owner) for each in sentence.knowledge.named(owner))
    is_sure = is_meant_as_true(sentence, figure) and not REPORTED.search(f"{before} {after}")
    return is_its and is_sure and ends_in(called, lead) and bool(_ENDS_A_THOUGHT.match(after))


def _gap(figure: Figure, known: Known, reading: Measure | None = None) -> float | None:
    """How far the fact lies over the figure. None if they cannot be compared."""
    if not known.measure:
        return None
    mine = next(filter(None, (each.like(known.measure) for each in ([reading] if reading else figure.measures))), None)
    return known.measure.amount - mine.amount if mine else None
