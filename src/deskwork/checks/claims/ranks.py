"""Claims that a subject is the cheapest, or cheaper than another, are held to the true figures."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import Measure
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import content_words, phrases, stem
from deskwork.world.facts import Attribute, Subject

_LOW, _HIGH = "low, small, short, few", "high, large, big, great, long"
_IRREGULAR = {"st": ("most|top", "least", "best", "worst"), "r": ("more", "less", "better", "worse")}
_NARROWED = phrases(
    "second, third, fourth, 2nd, 3rd, next, one of, joint*, among*, almost, nearly, budget, afford, within, at most, "
    "except, apart from, other than, after, unless, if, per, first, last, sorted, order*, fill*, green, yellow, red, "
    "bold, mark*, used to, previous*, claim*"
)
_WHOLE_FIELD = re.compile(
    r"""\s*(?:\(.*?\)|(?:one|option|choice|model|overall|here|by\ far|by\ a\ \w+\ \w+)\b
    |that\ \w+\ has\b|of\ all\b(?!\ (?:three|four|five|six))
    |of\ (?:the|these|them|our|all)(?:\ [\w-]+){0,2}?(?=\W*$|\ (?:is|was|at|with|and|but|too)\b|[,:(])
    |(?:on|in)\ (?:the|our|this)\ (?:short)?(?:list|table|group|comparison|portfolio|set|sheet|class|test
    |book|digest|document|unit|plan)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(r"\s*(?:$|[,.:;!(–—-]|(?:is|was|at|and|but|so|goes|belongs|too|as well)\b|with\s+\W?\d|\W?\d)", re.I)
_IN_TIME = re.compile(r"\bthe (first|last)(?: one| of the \w+| of them)? (?:to (?:be |have been )?)?(\w+)")
_APPOSED = re.compile(r"(?:, (?:which is |who is )?| \()the ")
_OPENING = re.compile(r"^(?:of|among|in|at|with|for|on|by)\b[^,]*, ", re.IGNORECASE)
_VERB = phrases("is, was, are, were, has, had, have, remains, comes, offers, gives, gets, costs")
_POINTER = phrases("it, its, this, he, his, she, her, they, their")
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bfar from|\bby no means)\s+(?:\w+\s+){0,2}$", re.IGNORECASE)


def rank_claims(sentence: Sentence, fields: Sequence[Collection[Subject]]) -> Iterator[Claim]:
    """`fields` are the sets of subjects that "the cheapest" may be meant among. It is false only if it fits none."""
    yield from _first_or_last(sentence, fields)
    if not sentence.subjects or _NARROWED.search(sentence.text):
        return
    readings: dict[tuple[int, int], list[list[Claim]]] = defaultdict(list)
    for attribute, facts in sentence.knowledge.by_attribute.items():
        figures = {each.fact.subject: each for each in facts if each.is_true and each.measure}
        if len(figures) < 2 or phrases(attribute.unless).search(sentence.text):
            continue
        for sign, pattern in () if figures.keys().isdisjoint(sentence.subjects) else _patterns(attribute, "st"):
            for said in pattern.finditer(sentence.text):
                readings[said.span()].append(list(_superlative(sentence, said, sign, figures, fields)))
        for sign, pattern in _patterns(attribute, "r"):
            for said in pattern.finditer(sentence.text):
                yield from _comparative(sentence, said, sign, figures)
    for found in filter(all, readings.values()):  # "The biggest gain" may be meant in money or in per cent.
        yield from found[0]


def _first_or_last(sentence: Sentence, fields: Sequence[Collection[Subject]]) -> Iterator[Claim]:
    """As in "the first to be discovered", of an attribute whose values are years or dates."""
    for said in _IN_TIME.finditer(sentence.text):
        for attribute in sentence.knowledge.attributes(said[2]):
            dated = (each for each in sentence.knowledge.by_attribute[attribute] if each.is_true and _is_dated(each))
            figures = {each.fact.subject: each for each in dated}
            if len(figures) > 1:
                yield from _superlative(sentence, said, -1 if said[1] == "first" else 1, figures, fields)


def _is_dated(known: Known) -> bool:
    measure = known.measure
    return bool(measure and (measure.kind == "date" or (measure.kind == "number" and 1500 < measure.amount < 2100)))


def _superlative(
    sentence: Sentence,
    said: re.Match[str],
    sign: int,
    figures: dict[Subject, Known],
    fields: Sequence[Collection[Subject]],
) -> Iterator[Claim]:
    named = {each.subject for each in sentence.named if each.subject in figures}
    near = [each for each in sentence.clause_at(said.start()).subjects if each in figures]
    # A bare label on a subject's own slide may speak of its versions. In a row it speaks of the row.
    is_asserted = named or sentence.statement.cell or len(sentence.text.split()) > 3 or "of" in sentence.text.split()
    beside = (each for each in sentence.named if _APPOSED.fullmatch(sentence.text[each.end : said.start()]))
    subjects = list(named) if len(named) == 1 else [each.subject for each in beside if each.subject in named] or near
    if len(subjects) != 1 or not is_asserted or not _is_unqualified(sentence.text[said.end() :], subjects[0]):
        return
    own = figures[subjects[0]]
    if not named and _has_its_own_subject(sentence.text[: said.start()], sentence.text[said.end() :], own):
        return
    if not re.match(r"\s+of\b", sentence.text[said.end() :]):
        fields = [*fields, *(each.choices for each in sentence.subjects)]
    peers = ([each for subject, each in figures.items() if subject in field] for field in (*fields, figures))
    tops = [max(group, key=lambda each: sign * _amount(each, own)) for group in peers if own in group and group[1:]]
    leads = [sign * _amount(own, own) >= sign * _amount(top, own) for top in tops]
    if _DENIED.search(sentence.text[: said.start()]):
        if leads[0]:
            yield sentence.claim("contradicted", f"that rank is {own.fact.subject.name}'s", said[0], own)
    elif not any(leads):
        yield sentence.claim("contradicted", _both(own, tops[0]), said[0], own)


def _comparative(sentence: Sentence, said: re.Match[str], sign: int, figures: dict[Subject, Known]) -> Iterator[Claim]:
    than = re.match(r"(?:\s+[\w-]+)??\s+than\s+(?:the\s+|that of\s+(?:the\s+)?)?", sentence.text[said.end() :])
    named = [each for each in sentence.named if each.subject in figures]
    other = than and next((each.subject for each in named if each.start == said.end() + than.end()), None)
    earlier = {each.subject for each in named if each.end <= said.start()}
    subjects = list(earlier or {each for each in sentence.around if each in figures})
    if other and len(subjects) == 1 and subjects[0] is not other:
        own, theirs = figures[subjects[0]], figures[other]
        if not earlier and _has_its_own_subject(sentence.text[: said.start()], "", own):
            return
        holds = sign * _amount(own, own) > sign * _amount(theirs, own)
        if holds == bool(_DENIED.search(sentence.text[: said.start()])):
            yield sentence.claim("contradicted", _both(own, theirs), said[0], own)


def _has_its_own_subject(before: str, after: str, known: Known) -> bool:
    """Whether a rank is given to something that is described, as in "the one by Lee is", and not to the section's."""
    lead, *predicate = _VERB.split(_OPENING.sub("", before), maxsplit=1)
    if not predicate:  # As in "The most cited is the one by Lee".
        lead = "".join(re.split(r"\b(?:is|was)\b", re.split(r"[,;]|\b(?:and|but|so)\b", after)[0], maxsplit=1)[1:])
    described = set(map(stem, content_words(words_for(known.fact.attribute).sub(" ", lead))))
    return not _POINTER.match(lead.strip()) and bool(described - {stem(known.fact.subject.kind)})


def _is_unqualified(after: str, subject: Subject) -> bool:
    """In "the cheapest to run" and "the cheapest with a roof rack", something else is ranked."""
    after = re.sub(rf"^\s+{re.escape(subject.kind)}s?\b", "", after, flags=re.IGNORECASE)
    while part := _WHOLE_FIELD.match(after):
        after = after[part.end() :]
    return bool(_END.match(after))


def _amount(known: Known, like: Known) -> float:
    own, other = (each.measure or Measure("number", 0) for each in (known, like))
    return (own.like(other) or own).amount


def _both(one: Known, other: Known) -> str:
    return f"{one.sentence.rstrip('.')}, and {other.fact.subject.name}'s is {other.shown}"


@cache
def _patterns(attribute: Attribute, ending: str) -> list[tuple[int, re.Pattern[str]]]:
    """For each end of the scale, the superlatives (`st`) or the comparatives (`r`) that speak of this attribute."""
    more, less, better, worse = _IRREGULAR[ending]
    noun = phrases(f"{attribute.name.replace(',', ' ')}, {attribute.called.replace(';', ',')}").pattern
    found = []
    ends = (-1, "low", attribute.low, attribute.high), (1, "high", attribute.high, attribute.low)
    for sign, end, own, opposite in ends:
        general = [_inflected(_HIGH if sign > 0 else _LOW, ending), more if sign > 0 else less]
        general += [better if attribute.best == end else worse] if attribute.best else []
        choices = [
            rf"(?:{'|'.join(general)})(?:[ -](?:for|on|in|total|overall|measured))?(?:[ -]{noun})+",
            rf"(?:{'|'.join(general)})(?: time)?(?: of (?:all|the \w+))? to {noun}",
            rf"(?<!the ){noun} the (?:{'|'.join(general)})",
            _inflected(own, ending),
            rf"(?:{more})\s+{phrases(own).pattern}",
            rf"(?:{less})\s+{phrases(opposite).pattern}",
        ]
        found.append((sign, re.compile(rf"\b(?<!at )(?:{'|'.join(choices)})\b", re.IGNORECASE)))
    return found


def _inflected(adjectives: str, ending: str) -> str:
    bases = [each.strip() for each in adjectives.split(",") if each.strip()]
    forms = (rf"{re.escape(base.rstrip('ye'))}(?:i|{re.escape(base[-1])})?e{ending}" for base in bases)
    return "|".join(forms) or "(?!)"
