"""Figures that claim nothing: they number or date the work, count what was asked for, or belong to advice."""

import re
from collections.abc import Sequence

from deskwork.checks.claims.bounds import ABOVE, BELOW
from deskwork.checks.claims.figure_use import DIFFERS, PERIODS, SMALL, FigureUse
from deskwork.checks.claims.figures import is_year, shows
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.phrases import ends_in, phrases, stem
from deskwork.checks.values.text import words

INDEX = phrases(
    "slide*, page*, p, pp, fig*, table, step*, day*, year, lecture*, part, week, topic, row*, column, top, stage, no, "
    "number, recipe, paper, tip, option, version, v, section, heading, photo, item, rank*, BY, SA, NC, ND, of, out of"
)
OWN_DATE = phrases(
    "access*, retriev*, viewed, checked, prepared, compiled, created, generated, consulted, drafted, researched, "
    "updated, ©, copyright"
)
_ADVICE = re.compile(
    r"\W*(?:\w+:\s*)?(?:please|allow|check|bring|leave|remember|ask|try|take|aim|give|spend|arrive|book|discuss|name|"
    r"choose|pick|think|imagine|can you|find|write|draw|order|buy|keep|plan|pack|set|use|work|start|let)\b",
    re.IGNORECASE,
)
_PROPOSAL = re.compile(
    r"\b(?:(?:we|I) (?:would|should|could|need|propose|request|hope|wish|seek|envisage|expect)|(?:could|may) we)\b",
    re.IGNORECASE,
)
_PROMISED = re.compile(
    r"\bas (?:\w+ ){0,3}(?:promise[sd]?|state[sd]|says?|announce[sd]|confirm(?:s|ed))(?: in [\w ]+)?, "
    r"(?:we|I) expect\b",
    re.IGNORECASE,
)
"""What a writer expects on a source's word is that source's figure, and no proposal."""
_LIKENESS = re.compile(r"\bas \w+ as\b|\b(?:size|length|height|weight|width) of\b|\blike\b|\bequivalent\b", re.I)
_LARGER = re.compile(r"\b(?:long|tall|high|wid|bigg|larg|heavi)er than $")
_COUNTED = frozenset(
    map(stem, words("reasons things points ways sources pages slides steps questions facts figures options choices "
                    "criteria rules limits conditions places decimals decimal columns rows sites parts times others"))
)  # fmt: skip


def is_free(use: FigureUse, meant: Sequence[Known]) -> bool:
    """It numbers a slide or a step, counts the things asked for, or dates the work itself."""
    figure, amount = use.figure, use.figure.measures[0].amount
    if figure.kind == "number" and is_year(amount) and _bounds_years(use, meant):
        return True
    if figure.kind == "date" or is_year(amount):
        return not meant and bool(OWN_DATE.search(f"{use.sentence.statement.label} {use.before}"))
    if figure.kind != "number":
        units = (each for each in use.sentence.figures if each is not figure and each.measures[0].amount == 1)
        if any(shows(figure, each) for each in units if each.kind == figure.kind):  # 1 mile is 1.609 km.
            return True
        return amount == 0 or (figure.kind == "percent" and amount == 100)
    is_numbering = not use.before.strip(" ([") and re.match(r"[.)]\s", use.sentence.text[figure.end :])
    is_counted_after = figure.nouns and amount > SMALL and ends_in(phrases("by, of"), use.before)
    is_index = (ends_in(INDEX, use.before) and not is_counted_after) or use.before.endswith(("/", "#"))
    if is_numbering or (is_index and not meant):
        return amount <= 100
    if amount <= SMALL and not figure.nouns and ends_in(phrases("the, all, these, those, our"), use.before):
        return True
    if figure.is_whole and amount <= SMALL and _counts_a_part(use):
        return True
    if meant or not figure.is_whole:
        return False
    if not figure.nouns:
        return amount <= SMALL
    name = re.search(r"\b[A-Z][a-z]+ $", use.before)
    if name and use.sentence.knowledge.holds_words(name[0] + use.written):  # As in "Timetable 14 applies".
        return True
    is_counted = any(noun in _COUNTED or noun in use.sentence.knowledge.asked for noun in figure.nouns)
    return amount <= 30 and is_counted and figure.nouns[0] not in PERIODS


def _bounds_years(use: FigureUse, meant: Sequence[Known]) -> bool:
    """As in "released after 1950", where that holds. What is said of all the subjects is decided with the group."""
    side = 1 if ends_in(phrases("after"), use.before) else -1 if ends_in(phrases("before"), use.before) else 0
    gaps = [each.measure.amount - use.figure.measures[0].amount for each in meant if each.measure]
    is_of_all = use.spoken and phrases("all, every, each, none, both").match(use.sentence.text)
    return bool(side and (all(side * gap > 0 for gap in gaps) if gaps else is_of_all))


def _counts_a_part(use: FigureUse) -> bool:
    """As in "the top three", and "two of the ten gained more than £500"."""
    after = use.sentence.text[use.figure.end : use.clause.end]
    is_narrowed = any(each.search(after) for each in (BELOW, ABOVE, DIFFERS)) and not use.clause.subjects
    return is_narrowed or ends_in(phrases("top, bottom, first, last, other, best, worst"), use.before)


def is_asserted(use: FigureUse) -> bool:
    """Advice, proposals and likenesses bring figures of their own. So may a count of what the world has."""
    text, figure = use.sentence.text, use.figure
    if (_ADVICE.match(text) and not use.sentence.named) or text.endswith("?") or _LIKENESS.search(use.before):
        return False
    if figure.nouns and use.sentence.knowledge.vocabulary.isdisjoint(figure.nouns) and _LARGER.search(use.before):
        return False
    if figure.kind != "money" and _PROPOSAL.search(text[: figure.start]) and not _PROMISED.search(text):
        return False
    if figure.is_whole and figure.measures[0].amount <= SMALL and figure.nouns:
        is_new = use.sentence.knowledge.vocabulary.isdisjoint(figure.nouns)
        return bool(use.clause.subjects) and (is_new or figure.nouns[0] in PERIODS)
    return True
