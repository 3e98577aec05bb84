"""A month with its year, as in "since May 2026", is held to the dates that the world gives."""

import calendar
import re
from collections.abc import Iterable, Iterator
from datetime import date

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import NO_YEAR, Measure
from deskwork.checks.claims.free_figures import OWN_DATE
from deskwork.checks.claims.knowledge import words_for
from deskwork.checks.claims.phrases import REPORTED

_MONTHS = {
    name: number for number in range(1, 13) for name in (calendar.month_name[number], calendar.month_abbr[number])
}
_MONTH = re.compile(rf"\b(?:[Ss]ince|[Ii]n|[Aa]s of|[Aa]s at) (?P<month>{'|'.join(_MONTHS)}) (?P<year>\d{{4}})\b")
_OF_AN_EVENT = re.compile(r"\b(?:was|were|been) (?:\w+ )?\w+ $")


def month_claims(sentence: Sentence) -> Iterator[Claim]:
    """Contradicted if a fact's words lead up to another month, and invented if the world has no day in that month."""
    text, knowledge = sentence.text, sentence.knowledge
    if REPORTED.search(text) or OWN_DATE.search(text) or any(each.kind == "date" for each in sentence.figures):
        return
    for said in _MONTH.finditer(text):
        month, written = (int(said["year"]), _MONTHS[said["month"]]), text[said.start("month") : said.end()]
        clause = sentence.clause_at(said.start("month"))
        lead = " ".join(text[clause.start : said.start("month")].split()[-3:])
        dated = [x for x in knowledge.about(clause.subjects) if x.is_true and x.measure and x.measure.kind == "date"]
        spoken = [each for each in dated if each.fact.attribute in sentence.attributes(clause)]
        meant = [each for each in spoken if words_for(each.fact.attribute).search(lead)]
        if meant and not _has_a_day_in(month, (each.measure for each in spoken)):
            yield sentence.claim("contradicted", meant[0].sentence, written, meant[0])
        elif not said[0].lower().startswith("in") or _OF_AN_EVENT.search(text[: said.start()]):
            given = (measure for figure, _ in knowledge.figures(()) for measure in figure.measures)
            declared = (each.measure for group in knowledge.of.values() for each in group)
            if not (knowledge.holds_words(written) or _has_a_day_in(month, (*given, *declared))):
                yield sentence.claim("invented", f"no source gives {written}", written)


def _has_a_day_in(month: tuple[int, int], measures: Iterable[Measure | None]) -> bool:
    days = (date.fromordinal(int(each.amount)) for each in measures if each and each.kind == "date")
    return any(day.month == month[1] and day.year in (month[0], NO_YEAR) for day in days)
