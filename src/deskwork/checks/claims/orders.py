"""A statement such as "sorted by rating" or "cheapest first" is held to the order in which the subjects are shown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.degrees import patterns, sign_of
from deskwork.checks.claims.knowledge import Known, speaks_of, words_for
from deskwork.checks.claims.phrases import content_words, phrases
from deskwork.checks.claims.roster import Roster
from deskwork.world.facts import Attribute, Subject

_SORTED = "sorted, ordered, ranked, listed, arranged"
_BY = re.compile(
    rf"(?:{phrases(_SORTED).pattern} (?:here )?by|in (?:(?P<way>ascending|descending) )?order of) (?P<key>[^,;.(]+)",
    re.IGNORECASE,
)
_LEADING = re.compile(
    r"\b(?P<first>(?:most|least) \w+|\w+est)(?: \w+)?? first\b"
    r"|\b(?P<from>(?:most|least) \w+|\w+est) to (?:the )?(?:\w+est|most|least)\b(?: \w+)?",
    re.IGNORECASE,
)
_OF_AN_ORDER = phrases(
    f"{_SORTED}, order, shown, run, appear, come, comes, rows, table, list, slides, here, below, all"
)


def order_claims(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """At most one claim, for a statement that says nothing else. One break is allowed, as between two blocks."""
    text, statement = sentence.text, sentence.statement
    by, leading = _BY.search(text), _LEADING.search(text)
    if not (by or leading) or sentence.named or not statement.passage:
        return
    page = statement.passage.block.page
    beside = (each for each in roster.sentences if each.statement.spots and each.statement.spots[0].page == page)
    on_the_page = list(dict.fromkeys(named.subject for each in beside for named in each.named))
    readings = []
    for attribute, facts in sentence.knowledge.by_attribute.items():
        figures = {each.fact.subject: each for each in facts if each.is_true and each.measure}
        group = roster.groups.get(next(iter(figures)).kind, []) if figures else []
        if group and {*group} <= {*figures} and (signs := _directions(text, by, leading, attribute, group, roster)):
            orders = (group, [each for each in on_the_page if each in group])
            readings += [_breaks(each, figures, sign) for each in orders if len(each) == len(group) for sign in signs]
    if readings and all(len(each) > 1 for each in readings):
        one, other = readings[0][0]
        yield sentence.claim("contradicted", f"{one.name} comes before {other.name}", text)


def _directions(
    text: str,
    by: re.Match[str] | None,
    leading: re.Match[str] | None,
    attribute: Attribute,
    group: Sequence[Subject],
    roster: Roster,
) -> list[int]:
    """The ends of the attribute's scale that may be meant to come first. None if the text says anything else."""
    rest = _OF_AN_ORDER.sub(" ", words_for(attribute).sub(" ", _LEADING.sub(" ", text)))
    kind = group[0].kind
    if any(not roster.is_noun_for(kind, x) and not x.endswith("scending") for x in content_words(rest)):
        return []
    if by and not speaks_of(attribute, by["key"]):
        return []
    if by and leading:
        return list(filter(None, [sign_of(leading["first"] or leading["from"], attribute, "st")]))
    if by:
        return {"ascending": [-1], "descending": [1]}.get((by["way"] or "").lower(), [-1, 1])
    assert leading
    return [sign for sign, pattern in patterns(attribute, "st") if pattern.match(text, leading.start())]


def _breaks(order: Sequence[Subject], figures: dict[Subject, Known], sign: int) -> list[tuple[Subject, Subject]]:
    amounts = {subject: known.measure.amount for subject, known in figures.items() if known.measure}
    return [(one, other) for one, other in pairwise(order) if sign * amounts[one] < sign * amounts[other]]
