"""Claims that a subject is the cheapest, or cheaper than another, are held to the true figures."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.degrees import patterns
from deskwork.checks.claims.figures import Measure, count_at
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import content_words, ends_in, phrases, stem
from deskwork.checks.claims.roster import Roster
from deskwork.world.facts import Attribute, Subject

_NARROWED = phrases(
    "one of, joint*, among*, budget, afford, within, at most, except, apart from, other than, unless, if, per, "
    "used to, previous*, claim*"
)
_PLACED = phrases("second, third, fourth, 2nd, 3rd, next, almost, nearly, after, first, last")
_OF_THE_LAYOUT = phrases("sorted, order*, fill*, green, yellow, red, bold, marks, marked, marking, after")
_A_DEGREE = re.compile(r"(?:st|er)\b|\b(?:more|less|worse|top|wins|before|main|chief|pri\w+|of the)\b", re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:before|after|earlier|later)\b")
_THAN = re.compile(r"(?:\s+[\w-]+)??\s+than\s+(?:the\s+|that of\s+(?:the\s+)?)?")
_BESIDE = re.compile(r" (?:the )?")
_THE_REST = re.compile(
    r"(?:(?:all|any|either|every)(?: of)? (?:the )?other(?:s| [a-z]+)?|(?:both of the )?others|rest"
    r"|other (?P<count>\w+))(?: here)?\W*$"
)
_ONE_END = re.compile(r"(?:est|(?:most|least) \w+) to (?:the )?$", re.IGNORECASE)
_PERSON = re.compile(r"([A-Z][a-z]+) ([A-Z][a-z]+)")
_MADE = re.compile(r"['’]s \w+ (?:is|was|has) the | (?:wrote|made|found|built|\w+ed|is the \w+ of) the ")
_MADE_BY = re.compile(r"(?: \w+)?(?: of the\w* \w+| here)? (?:is|was) (?:the one |\w+ )?by ")
_WHOLE_FIELD = re.compile(
    r"""\s*(?:\(.*?\)|(?:one|option|choice|model|stop|visit|place|item|entry|overall|here|by\ far|by\ a\ \w+\ \w+)\b
    |that\ \w+\ has\b|of\ all\b(?!\ (?:three|four|five|six))
    |of\ (?:the|these|them|our|all)(?:\ [\w-]+){0,2}?(?=\W*$|\ (?:is|was|at|with|and|but|too)\b|[,:(])
    |(?:(?:listed|shown|compared|featured)\b|(?:that\ )?(?:we|I)(?:\ will|\ have|['’]ll)?
    \ (?:meet|met|study|studied|compared?|visit|cover|look(?:ed)?\ at|learn(?:ed|t)?\ about|hold|own|chosen?|picked)\b)
    |(?:on|in|of|to)\ (?:the|our|this|my|these)\ (?:whole\ )?(?:short)?(?:list|table|group|comparison|portfolio
    |set|sheet|class|test|book|digest|document|unit|plan|report|collection|dish|meal|recipe|trip|itinerary|tour|deck|lesson
    |presentation|catalogue|library|season|log|selection|line-?up|portions?|lookbook)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(
    r"\s*(?:$|[,.:;!(–—-]|(?:is|was|at|and|but|so|goes|belongs|comes? from|too|as well)\b|with\s+\W?\d|\W?\d)", re.I
)
_IN_TIME = re.compile(r"\bthe (first|last)(?: one| of the \w+| of them)? (?:to (?:be |have been )?)?(\w+)")
_LAST_WORD = re.compile(r"\b(?=\w+ (first|last)\W*$)(\w+) \1")
_AND = re.compile(r" and (?:the )?")
_APPOSED = re.compile(r"(?:, (?:which is |who is )?| \()the ")
_OPENING = re.compile(r"^(?:of|among|in|at|with|for|on|by)\b[^,]*, ", re.IGNORECASE)
_VERB = phrases("is, was, are, were, has, had, have, remains, comes, offers, gives, gets, costs")
_POINTER = phrases("it, its, this, he, his, she, her, they, their, our pick, our choice, the winner")
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bfar from|\bby no means)\s+(?:\w+\s+){0,2}$", re.IGNORECASE)


def rank_claims(sentence: Sentence, fields: Sequence[Collection[Subject]], roster: Roster) -> Iterator[Claim]:
    """`fields` are the sets of subjects that "the cheapest" may be meant among. It is false only if it fits none."""
    yield from _first_or_last(sentence, fields)
    text = sentence.text
    if _NARROWED.search(text) or not _A_DEGREE.search(text):
        return
    readings: dict[tuple[int, int], list[list[Claim]]] = defaultdict(list)
    for attribute, facts in sentence.knowledge.by_attribute.items():
        figures = {each.fact.subject: each for each in facts if each.is_true and each.measure}
        if len(figures) < 2 or phrases(attribute.unless).search(text):
            continue
        figures = roster.column(attribute) | figures
        is_about = not figures.keys().isdisjoint(sentence.subjects)
        for sign, said in _degrees(text, attribute, "st"):
            if owners := _owners(sentence, said, roster.groups.get(next(iter(figures)).kind, [])):
                readings[said.span()].append(list(_through(sentence, said, sign, figures, owners, roster)))
            elif is_about:
                readings[said.span()].append(list(_superlative(sentence, said, sign, figures, fields)))
        for sign, said in _degrees(text, attribute, "r") if is_about else ():
            readings[said.span()].append(list(_comparative(sentence, said, sign, figures, roster)))
        for said in _EARLIER.finditer(text) if is_about and all(map(_is_dated, figures.values())) else ():
            if ends_in(words_for(attribute), text[: said.start()]):
                yield from _comparative(sentence, said, -1 if said[0] in "before earlier" else 1, figures, roster)
    for found in filter(all, readings.values()):  # "The biggest gain" may be meant in money or in per cent.
        yield from found[0]


def _degrees(text: str, attribute: Attribute, ending: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each superlative or comparative with its sign, unless earlier words make it one of a part or of a layout."""
    for sign, pattern in patterns(attribute, ending):
        for said in pattern.finditer(text):
            is_apposed = text[: said.start()].endswith(", the ")
            is_placed = _PLACED.search(text[: said.start()]) or _ONE_END.search(text[: said.start()])
            if not is_placed and (is_apposed or not _OF_THE_LAYOUT.search(text)):
                yield sign, said


def _owners(sentence: Sentence, said: re.Match[str], group: Sequence[Subject]) -> list[Subject]:
    """Those that a rank may be given to by way of a person, as in "Lee wrote the most cited" or "Lee's paper is"."""
    text, found = sentence.text, []
    if any(each.subject in group for each in sentence.named):
        return []
    is_meant = False
    for known in (each for subject in group for each in sentence.knowledge.of[subject] if each.is_true):
        if person := _PERSON.fullmatch(known.shown) if known.value and not known.measure else None:
            for named in re.finditer(rf"\b(?:{person[1]} )?{person[2]}\b", text):
                found.append(known.fact.subject)
                is_meant |= bool(_MADE.fullmatch(text, named.end(), said.start()))
                is_meant |= bool(_MADE_BY.fullmatch(text, said.end(), named.start()))
    return found if is_meant else []


def _through(
    sentence: Sentence,
    said: re.Match[str],
    sign: int,
    figures: dict[Subject, Known],
    owners: Sequence[Subject],
    roster: Roster,
) -> Iterator[Claim]:
    shown = [figures[each] for each in roster.groups[owners[0].kind] if each in figures]
    is_denied = _DENIED.search(sentence.text[: said.start()])
    if shown and not is_denied and _is_unqualified(sentence, said, shown[0]):
        amounts = {each.fact.subject: sign * _amount(each, shown[0]) for each in shown}
        top = max(amounts, key=amounts.__getitem__)
        if all(amounts.get(each, amounts[top]) < amounts[top] for each in owners):
            yield sentence.claim("contradicted", f"that rank goes to {top.name}", said[0])


def _first_or_last(sentence: Sentence, fields: Sequence[Collection[Subject]]) -> Iterator[Claim]:
    """As in "the first to be discovered", of an attribute whose values are years or dates."""
    for said in (*_IN_TIME.finditer(sentence.text), *_LAST_WORD.finditer(sentence.text)):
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
    if len(subjects) != 1 or not is_asserted or not _is_unqualified(sentence, said, figures[subjects[0]]):
        return
    if any(re.fullmatch(r",? and (?:the )?", sentence.text[a.end : b.start]) for a, b in pairwise(sentence.named)):
        return  # Two may be "the cheapest" together.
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


def _comparative(
    sentence: Sentence, said: re.Match[str], sign: int, figures: dict[Subject, Known], roster: Roster
) -> Iterator[Claim]:
    than = _THAN.match(sentence.text, said.end()) or _BESIDE.match(sentence.text, said.end())
    named = [each for each in sentence.named if each.subject in figures]
    earlier = {each.subject for each in named if each.end <= said.start()}
    subjects = list(earlier or {each for each in sentence.around if each in figures})
    if not than or len(subjects) != 1 or not (than.re is _THAN or _EARLIER.fullmatch(said[0])):
        return
    own, is_denied = figures[subjects[0]], bool(_DENIED.search(sentence.text[: said.start()]))
    others = [each.subject for each in named if each.start == than.end()]
    if others and len(named) > 2 and _AND.fullmatch(sentence.text, named[-2].end, named[-1].start):
        is_last = named[-2].start == than.end() and not sentence.text[named[-1].end :].strip(".!")
        others += [named[-1].subject] * (is_last and not is_denied)
    rest, group = _THE_REST.match(sentence.text, than.end()), roster.groups.get(subjects[0].kind, [])
    if rest and not is_denied and not any(each.choices for each in sentence.subjects):
        count = count_at(sentence.text, rest.start("count"))
        is_whole = count.measures[0].amount == len(group) - 1 if count else (rest["count"] or "s").endswith("s")
        others = group if is_whole else []
    if not earlier and _has_its_own_subject(sentence.text[: said.start()], "", own):
        return
    for theirs in (figures[each] for each in others if each in figures and each is not subjects[0]):
        if (sign * _amount(own, own) > sign * _amount(theirs, own)) == is_denied:
            yield sentence.claim("contradicted", _both(own, theirs), said[0], own)


def _has_its_own_subject(before: str, after: str, known: Known) -> bool:
    """Whether a rank is given to something that is described, as in "the one by Lee is", and not to the section's."""
    lead, *predicate = _VERB.split(_OPENING.sub("", before), maxsplit=1)
    if not predicate:  # As in "The most cited is the one by Lee".
        lead = "".join(re.split(r"\b(?:is|was)\b", re.split(r"[,;]|\b(?:and|but|so)\b", after)[0], maxsplit=1)[1:])
    described = set(map(stem, content_words(words_for(known.fact.attribute).sub(" ", lead))))
    return not _POINTER.match(lead.strip()) and bool(described - {stem(known.fact.subject.kind)})


def _is_unqualified(sentence: Sentence, said: re.Match[str], known: Known) -> bool:
    """In "the cheapest to run" and "the cheapest with a roof rack", something else is ranked."""
    subject, attribute = known.fact.subject, known.fact.attribute
    nouns = phrases(f"{subject.kind}, {subject.kind}s, {sentence.knowledge.facts.nouns.get(subject.kind, '')}")
    own = words_for(attribute).pattern  # As in "the roomiest boot".
    after = re.sub(rf"^\s+(?:{nouns.pattern}|{own})", "", sentence.text[said.end() :], flags=re.IGNORECASE)
    while part := _WHOLE_FIELD.match(after):
        after = after[part.end() :]
    return bool(_END.match(after))


def _amount(known: Known, like: Known) -> float:
    own, other = (each.measure or Measure("number", 0) for each in (known, like))
    return (own.like(other) or own).amount


def _both(one: Known, other: Known) -> str:
    return f"{one.sentence.rstrip('.')}, and {other.fact.subject.name}'s is {other.shown}"
