"""Whether some words, such as "cost under £20" or "have a bath", hold for each subject of a group.

An answer is None unless a fact settles it and every word is accounted for.
"""

import calendar
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from deskwork.checks.claims.degrees import sign_of
from deskwork.checks.claims.figures import NO_YEAR, Figure, Measure, agree, find_figures, is_year
from deskwork.checks.claims.knowledge import Knowledge, Known, speaks_of, words_for
from deskwork.checks.claims.phrases import blanked, content_words, phrases
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Attribute, Subject

_LIGHT = phrases(
    "all, each, also, already, still, do, does, did, go, goes, come, comes, came, get*, got, give*, offer*, manage*, "
    "run*, ran, take*, took, score*, measure*, last*, stand*, sit*, lie*, date*, won, hold*, work*, cost*, weigh*, "
    "times, a month, per month, a tin, apiece, out, here, first, them, level, make* up"
)
_NOT = re.compile(r"\b(?:not|never)\b|n['’]t\b", re.IGNORECASE)
_COMPARED = re.compile(
    r"""\b(?:(?P<under>under|below|before)|(?P<over>over|above|after|exceed\w*|beyond)
    |(?P<most>at\ most|up\ to|within)|(?P<least>at\ least|since|reach\w*)
    |(?P<no>no\ )?(?P<degree>(?:more\ |less\ )?\w+)\ than)\ $""",
    re.IGNORECASE | re.VERBOSE,
)
_OR_MORE = re.compile(r" or (\w+)")
_BETWEEN = re.compile(r"(?P<lead>.*)\bbetween (?P<low>\S+)(?: \w+)? and (?P<high>\S*\d)(?P<unit>.*)")
_MONTH = re.compile(rf"\bin ({'|'.join(calendar.month_name[1:])})\W*$")
_CENTURIES = ("eighteenth", "nineteenth", "twentieth")
_CENTURY = re.compile(rf"\bin the (?:(\d\d)(?:th|st)|(?a:({'|'.join(_CENTURIES)}))) century", re.IGNORECASE)
_DECADE = re.compile(r"\bin the (\d{3}0)['’]?s\b")
_AGES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties")
_AGE = re.compile(rf"\bin (?:his|her|their) ({'|'.join(_AGES)})\b")
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "don't": "doesn't", "with": "has", "their": "its"}
_ROUNDING = 0.006


class Answer(NamedTuple):
    holds: bool | None
    known: Known | None = None
    """The fact that settles it."""


class _Bound(NamedTuple):
    """How a figure is compared: `side` is 1 for a floor, -1 for a ceiling and 0 for the figure itself."""

    side: int
    is_strict: bool
    start: int
    end: int


def is_bounded(words: str) -> bool:
    """Whether the words compare with a figure, and do not give it as anything's value."""
    bounds = (_COMPARED.search(words[: each.start]) or _OR_MORE.match(words, each.end) for each in find_figures(words))
    return any(bounds) or bool(_BETWEEN.fullmatch(words))


def by_rule(words: str, group: Sequence[Subject], knowledge: Knowledge) -> list[Answer]:
    """An answer for each subject, from its figures and its values in words."""
    plain, denials = _NOT.subn("", with_figures(words, knowledge))
    if (span := _BETWEEN.fullmatch(plain)) and not denials:
        ends = (
            f"{span['lead']}at least {span['low']}{span['unit']}",
            f"{span['lead']}at most {span['high']}{span['unit']}",
        )
        pairs = zip(*(by_rule(each, group, knowledge) for each in ends), strict=True)
        return [next((each for each in pair if each.holds is False), _agreed(pair)) for pair in pairs]
    decide = _by_figure if find_figures(plain) else _by_month if _MONTH.search(plain) else _by_value
    answers = [_agreed(decide(plain, subject, knowledge)) for subject in group]
    if " since " in plain:  # It may or may not take in the year that it names.
        later = (_agreed(decide(plain.replace(" since ", " after "), subject, knowledge)) for subject in group)
        answers = [x if x.holds == y.holds else Answer(None) for x, y in zip(answers, later, strict=True)]
    return [each._replace(holds=None if each.holds is None else each.holds != bool(denials)) for each in answers]


def by_judge(words: str, group: Sequence[Subject], knowledge: Knowledge, meaning: Meaning) -> list[Answer]:
    """An answer for each subject, from its true sentences. Names are left out, so that like facts are one question."""
    said = f"This {group[0].kind} {' '.join(_SINGULAR.get(each, each) for each in words.split())}".rstrip(".!") + "."

    @cache
    def verdict(fact: str) -> bool | None:
        return False if meaning.contradicts(fact, said) else meaning.entails(fact, said) or None

    def sentences(subject: Subject) -> list[Known]:
        return [each for each in knowledge.of[subject] if each.value is None and _touches(each.fact.attribute, said)]

    if not any(speaks_of(each.fact.attribute, said) for subject in group for each in sentences(subject)):
        return [Answer(None)] * len(group)
    answers = ([Answer(verdict(_unnamed(each, knowledge)), each) for each in sentences(one)] for one in group)
    return [_agreed(each for each in own if each.holds is not None) for own in answers]


def with_figures(words: str, knowledge: Knowledge) -> str:
    """The words, with figures for a century, a decade, "two hours", and a fact's name, as in "over the budget"."""
    for known in (each for each in knowledge.of[knowledge.general] if each.is_true and each.measure):
        named = rf"(?:(?:the|my|our|your) )?{re.escape(known.fact.attribute.name)}(?: yet| so far)?(?=\W*$)"
        if said := re.search(rf"\b(?:(beats?|beaten)|than|over|under|above|below|within) ({named})", words):
            words = f"{words[: said.start()] + 'better than ' if said[1] else words[: said.start(2)]}{known.shown}"
    if said := _CENTURY.search(words):
        first = 100 * (int(said[1]) - 1 if said[1] else _CENTURIES.index(said[2].lower()) + 17)
        return f"{words[: said.start()]}between {first} and {first + 100}{words[said.end() :]}"
    if said := _DECADE.search(words):
        last = int(said[1]) + (99 if said[1].endswith("00") else 9)
        return f"{words[: said.start()]}between {said[1]} and {last}{words[said.end() :]}"
    if said := _AGE.search(words):
        first = 10 * (_AGES.index(said[1]) + 2)
        return f"{words[: said.start()]}aged between {first} and {first + 9}{words[said.end() :]}"
    for figure in (each for each in reversed(find_figures(words)) if each.is_whole and words[each.start].isalpha()):
        words = f"{words[: figure.start]}{figure.measures[0].amount:g}{words[figure.end :]}"
    words = re.sub(r"\b(than|over|under) half of\b", r"\1 50% of", words)
    return re.sub(r"\b(?<!half )(?:an(?= hour\b)|a(?= kilo))(?! \w+ and)", "1", words)


def _touches(attribute: Attribute, text: str) -> bool:
    """A true sentence's further lists of words only pick out the statements that might deny it."""
    return bool(phrases(attribute.called.split(";")[0]).search(text)) and not phrases(attribute.unless).search(text)


def _unnamed(known: Known, knowledge: Knowledge) -> str:
    text, subject = known.sentence, known.fact.subject
    for named in (each for each in reversed(knowledge.named(text)) if each.subject is subject):
        before = re.sub(r"(?:\b[Tt]he |“)$", "", text[: named.start])
        text = f"{before}{'this' if before else 'This'} {subject.kind}{text[named.end :].removeprefix('”')}"
    return text


def _agreed(answers: Iterable[Answer]) -> Answer:
    """Where several facts might be meant, they must all give one answer."""
    every = list(answers)
    return every[0] if len({each.holds for each in every}) == 1 else Answer(None)


def _by_figure(words: str, subject: Subject, knowledge: Knowledge) -> list[Answer]:
    figure, *others = find_figures(words)
    true = (each for each in knowledge.of[subject] if each.is_true and not others)
    alike = [each for each in true if _gap(figure, each) is not None and not _is_ruled_out(each, words)]
    spoken = [each for each in alike if speaks_of(each.fact.attribute, words)]
    has_a_unit = figure.kind != "number" or is_year(figure.measures[0].amount)
    meant = spoken or (alike if has_a_unit else [])
    answers = []
    for known in [each for each in meant if _is_ranked_near(figure, each)] or meant:
        bound = _bound(words, figure, known.fact.attribute)
        if bound and _is_accounted_for(words, known, bound.start, bound.end):
            answers.append(Answer(_meets(figure, bound, known), known))
    return answers


def _is_ranked_near(figure: Figure, known: Known) -> bool:
    """Of a flat's sums of money, "under £1,600" means the one that flats are ranked by, and that is of this size."""
    attribute, gap = known.fact.attribute, _gap(figure, known)
    is_near = known.measure and gap is not None and abs(gap) <= abs(known.measure.amount)
    return bool((attribute.low or attribute.high) and is_near)


def _bound(words: str, figure: Figure, attribute: Attribute) -> _Bound | None:
    """None if its adjective, as in "steeper than", is not one of this attribute's, or if there is a doubt."""
    if after := _OR_MORE.match(words, figure.end):
        side = sign_of(after[1], attribute)
        return _Bound(side, False, figure.start, after.end()) if side else None
    said = _COMPARED.search(words[: figure.start])
    if not said:
        lead, is_dated = words[: figure.start], figure.kind == "date" or is_year(figure.measures[0].amount)
        if is_dated and not speaks_of(attribute, lead):
            is_exact = lead.endswith(" from ")
        else:  # "From £20", "by 1950" and "ready in 30 minutes" are bounds of a kind.
            is_exact = not lead.endswith(("from ", "by ", "to ", *["in "] * (not is_dated)))
        return _Bound(0, False, figure.start, figure.end) if is_exact else None
    if said["degree"]:
        side = sign_of(said["degree"], attribute) * (-1 if said["no"] else 1)
        return _Bound(side, not said["no"], said.start(), figure.end) if side else None
    side = 1 if said["over"] or said["least"] else -1
    return _Bound(side, bool(said["over"] or said["under"]), said.start(), figure.end)


def _gap(figure: Figure, known: Known) -> float | None:
    """How far the fact lies over the figure. None if they cannot be compared."""
    measure, shown = known.measure, figure.measures[0]
    if measure is None or measure.kind == "time":
        return None
    if measure.kind == "date" and shown.kind == "number":
        measure = Measure("number", date.fromordinal(int(measure.amount)).year)
    if shown.kind == "date" and date.fromordinal(int(shown.amount)).year == NO_YEAR:
        return None
    if shown.kind == measure.kind == "number" and is_year(shown.amount) != is_year(measure.amount):
        return None
    mine = next(filter(None, (each.like(measure) for each in figure.measures)), None)
    return measure.amount - mine.amount if mine else None


def _meets(figure: Figure, bound: _Bound, known: Known) -> bool | None:
    """A value on a strict bound, or one that rounds to it, may be counted either way."""
    gap = _gap(figure, known)
    assert known.measure and gap is not None  # noqa: PT018
    if not gap:
        return None if bound.is_strict else True
    if known.measure.kind == "date" or is_year(known.measure.amount):
        return gap * bound.side > 0
    if not bound.side:
        return None if any(agree(each, known.measure) for each in figure.measures) else False
    rounding = min(_ROUNDING * abs(known.measure.amount), figure.measures[0].step / 2)
    return None if abs(gap) <= rounding else gap * bound.side > 0


def _by_month(words: str, subject: Subject, knowledge: Knowledge) -> list[Answer]:
    said = _MONTH.search(words)
    assert said
    return [
        Answer(calendar.month_name[date.fromordinal(int(each.measure.amount)).month] == said[1], each)
        for each in knowledge.of[subject]
        if each.is_true and each.measure and each.measure.kind == "date"
        if speaks_of(each.fact.attribute, words) and _is_accounted_for(words, each, *said.span())
    ]


def _by_value(words: str, subject: Subject, knowledge: Knowledge) -> list[Answer]:
    """As in "face south": true if that is the subject's own value, and false if it is only another's or a rival."""
    own = [each for each in knowledge.of[subject] if each.is_true and each.value and not each.measure]
    answers = []
    for attribute, first in {each.fact.attribute: each for each in reversed(own)}.items():
        is_offered = _offers(words, first)
        if not _is_ruled_out(first, words) and any(map(is_offered, knowledge.by_attribute[attribute])):
            answers.append(Answer(any(is_offered(each) for each in own if each.fact.attribute is attribute), first))
    return answers


def _offers(words: str, like: Known) -> Callable[[Known], bool]:
    forms = {words, words.replace(" ", "s ", 1), re.sub(r"ies(?=\W*$)", "y", words), re.sub(r"s(?=\W*$)", "", words)}

    def is_offered(known: Known) -> bool:
        mentions = ((text, x) for text in forms for x in (known.value.mentions(text) if known.value else ()) if x.right)
        return any(_is_accounted_for(text, like, each.start, each.end) for text, each in mentions)

    return is_offered


def _is_ruled_out(known: Known, words: str) -> bool:
    return bool(phrases(known.fact.attribute.unless).search(words))


def _is_accounted_for(words: str, known: Known, start: int, end: int) -> bool:
    """Whether only the attribute's words stand around a stretch. Those like "minutes of" take all that follows."""
    rest = blanked(words, start, end)
    for said in words_for(known.fact.attribute).finditer(words):
        rest = blanked(rest, said.start(), len(rest) if said.start() < end < said.end() else said.end())
    rest = phrases(known.fact.attribute.unit).sub(" ", rest)
    return not content_words(_LIGHT.sub(" ", rest)) and not re.search(r"\bor\b|[<>≤≥+~≈]", rest)
