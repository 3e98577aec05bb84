"""A note such as "Sizes are in square feet" is held to the unit that those figures have."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.knowledge import speaks_of, words_for
from deskwork.checks.claims.phrases import content_words, phrases
from deskwork.checks.claims.roster import Roster
from deskwork.checks.tables.columns import header_words
from deskwork.checks.tables.units import Unit, in_cell, in_heading, misnames, unit_of
from deskwork.checks.values import AnyOf

_PART = re.compile(r"[;,:] (?:and )?| and (?=[\w ]+ (?:in|per) )")
_NOTE = re.compile(
    r"(?P<term>[\w ]+?) (?P<verb>(?:is|are) (?:(?:all |given |shown |measured |quoted |expressed |stated )*))?"
    r"(?:in (?P<unit>.+?)|(?P<per>per .+?))(?: (?:for|with|throughout)\b.*)?\W*",
    re.IGNORECASE,
)
_OF_FIGURES = phrases("all, note, figure*, value*, amount*, column*, shown, given, listed, here, above, below, speed*")


def unit_claims(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """Contradicted if every column or attribute that the note's subject may name has another unit, scale or period."""
    has_a_verb = False
    for part in _PART.split(sentence.text):
        said = _NOTE.fullmatch(part)
        has_a_verb = has_a_verb or bool(said and said["verb"])
        if not (said and has_a_verb) or re.search(r"\d| (?:and|or) ", said["unit"] or ""):
            continue
        written = f"({said['unit'] or said['per']})"
        named = in_heading(written, explicit=True)
        units = _of_columns(said["term"], sentence, roster) or _of_attributes(said["term"], sentence, roster)
        if (named.sure or named.scales or said["per"]) and misnames(written, units):
            yield sentence.claim("contradicted", f"those figures are in {_spelt(units[0])}", part)


def _of_columns(term: str, sentence: Sentence, roster: Roster) -> list[Unit]:
    """The units that the table itself shows, so that a wrong header is one mistake."""
    names = {term, _OF_FIGURES.sub(" ", term)}
    heads = {header_words(each) for each in names}  # "Prices" are those of Price then and Price now.
    return [
        unit
        for table in roster.tables
        for name, column in table.columns.items()
        if name in table.places and (header_words(name)[:1] in heads or any(column.fit(each)[0] > 1 for each in names))
        if (unit := table.shown_unit(name)).measures or unit.scales
        if _is_on(sentence, table.grid.page)
    ]


def _of_attributes(term: str, sentence: Sentence, roster: Roster) -> list[Unit]:
    """The units of the facts that the term names, and those in which the deliverable gives them."""
    if roster.tables and not any(_is_on(sentence, each.grid.page) for each in roster.tables):
        return []
    units = []
    for attribute, facts in sentence.knowledge.by_attribute.items():
        singular = next((each for each in (term, term.removesuffix("s")) if speaks_of(attribute, each)), None)
        if singular is None or content_words(_OF_FIGURES.sub(" ", words_for(attribute).sub(" ", singular))):
            continue
        value = facts[0].value.choices[0] if isinstance(facts[0].value, AnyOf) else facts[0].value
        if value and (own := unit_of(value)).measures:
            written = (x.text[figure.start : figure.end] for x in roster.sentences for figure in x.figures)
            shown = (in_cell(each, own.kinds) for each in written if own.kinds != {"money"})
            units += [own._replace(scales=(1,)), *(each for each in shown if each.kinds == own.kinds)]
    return units


def _is_on(sentence: Sentence, page: int) -> bool:
    """A note on another sheet may be about that sheet's figures."""
    cell = sentence.statement.cell
    return not (cell and cell.grid.sheet) or cell.grid.page == page


def _spelt(unit: Unit) -> str:
    scale = {1e3: "thousands", 1e6: "millions", 1e9: "billions"}.get(max(unit.scales, default=1), "")
    measure = " per ".join(each[0][1] for each in (unit.measures, unit.per) if each)
    return " of ".join(filter(None, (scale, measure)))
