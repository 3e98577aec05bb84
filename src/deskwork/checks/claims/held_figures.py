"""Whether the world gives a figure somewhere, though it is no declared fact."""

from deskwork.checks.claims.figure_use import SMALL, FigureUse
from deskwork.checks.claims.figures import EXACT, Figure, is_year, shows
from deskwork.checks.claims.phrases import stem
from deskwork.checks.values.text import words

_UNITLESS = ("number", "date", "duration")


def is_asked(use: FigureUse, *, with_unit: bool = False) -> bool:
    """Whether the prompt gives it. `with_unit`, the 12 of "52/12" does not give 12 minutes."""
    prompt = use.sentence.knowledge.facts.prompt
    asked = (each for each, line in use.sentence.knowledge.figures(()) if line in prompt)
    needs_unit = with_unit and use.figure.kind != "number"
    return any(shows(use.figure, each) for each in asked if not (needs_unit and each.kind == "number"))


def is_held(use: FigureUse, *, strictly: bool = False) -> bool:
    """Whether a page, the prompt, an input or one of the deliverable's own cells gives it."""
    figure = use.figure
    days = tuple(each.measure for each in use.facts if each.measure and each.measure.kind == "date")
    if days and figure.is_whole and not strictly and shows(figure, Figure(0, 0, days)):
        return True  # The year of a fact's date.
    is_new = use.sentence.knowledge.vocabulary.isdisjoint(figure.nouns[:1])
    is_count = figure.is_whole and (figure.measures[0].amount < 100 or use.slack) and figure.nouns
    for known, line in use.sentence.knowledge.figures(use.clause.subjects):
        if strictly and (known.kind != figure.kind or known.measures[0].amount * figure.measures[0].amount < 0):
            continue
        if _counts_another_thing(use, known):
            continue
        is_alike = known.kind == figure.kind and not is_year(known.measures[0].amount)
        fits_it = shows(figure, known, use.slack if is_alike else EXACT)
        is_bare = known.is_whole and known.measures[0].amount <= SMALL
        if (is_bare and figure.kind not in _UNITLESS) or (figure.nouns and is_new and known.kind not in _UNITLESS):
            continue  # Step 2 is no source for 2 cups, nor 420 g for 420 guests.
        if fits_it and (not is_count or set(figure.nouns) & set(map(stem, words(line)))):
            return True
    return not strictly and not is_count and use.arithmetic.is_in_a_table(use.sentence, figure, use.slack)


def _counts_another_thing(use: FigureUse, known: Figure) -> bool:
    """`12 boxes` is no source for `£12`, nor is `5 rooms` for `5 bedrooms` where those are a fact."""
    noun = "".join(use.figure.nouns[:1])
    is_fact = bool(noun and use.sentence.knowledge.attributes(noun)) and noun not in known.nouns
    return known.is_whole and bool(known.nouns) and (is_fact or use.figure.kind in ("money", "percent"))
