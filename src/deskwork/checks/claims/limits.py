"""A requirement that is turned round: "at most 16 GB", where the prompt or a page asks for at least that."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figure_use import states
from deskwork.checks.claims.figures import Figure, shows
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.phrases import VERB, ends_in, phrases
from deskwork.checks.claims.polarity import DENIAL

_FLOOR = (
    phrases("at least, no less than, no fewer than, minimum, minimum of, on or after"),
    phrases("or more, or above, or higher, or later, or over, and above, and over"),
)
_CEILING = (
    phrases("at most, no more than, maximum, maximum of, up to, on or before"),
    phrases("or less, or fewer, or below, or lower, or earlier, or under, and below, and under"),
)
_REQUIRED = phrases("must, requir*, criteri*, asked for, has to, have to, want*")
_REFUSED = phrases("left out, exclud*, ruled out, dropped, too, if, miss*, green, yellow, orange, red, bold")
_NAMED = re.compile(r"\W*(?:(minimum)|maximum) [^:\d]{1,30}(?::| is| of) ", re.IGNORECASE)


def reversed_limits(sentence: Sentence) -> Iterator[Claim]:
    """Contradicted where a requirement bounds a figure on one side, and every source that bounds it on the other."""
    text = sentence.text
    for figure in sentence.figures:
        side = _side(text, figure)
        said = " ".join((text, sentence.statement.label, *(each.name for each in sentence.subjects)))
        rest = _FLOOR[0].sub("", _CEILING[0].sub("", text))
        if not side or not (_REQUIRED.search(said) or _is_a_title(sentence)):
            continue
        if DENIAL.search(rest) or _REFUSED.search(rest):
            continue
        sides = {_side(line, each) for each, line in sentence.knowledge.figures(()) if _is_same(figure, each)}
        sides |= {_named_side(f"{each.fact.attribute.name}: ") for each in _stating(sentence, figure)}
        if sides - {0} == {-side}:
            written = text[figure.start : figure.end]
            yield sentence.claim(
                "contradicted", f"the limit is at {'most' if side > 0 else 'least'} {written}", written
            )


def _is_a_title(sentence: Sentence) -> bool:
    """As in "Flats with at most 3 bedrooms", which sums up the request. Beside a number, it may count some."""
    text, statement = sentence.text, sentence.statement
    if VERB.search(text) or sentence.subjects or (statement.cell and (statement.context or statement.is_heading)):
        return False
    return bool(re.search(r"\b(?:with|rated|costing|taken|posted|at)\b.* (?:at|or|up to) ", text))


def _stating(sentence: Sentence, figure: Figure) -> Iterator[Known]:
    return (
        each for each in sentence.knowledge.about(sentence.subjects) if each.is_true and states(sentence, figure, each)
    )


def _named_side(lead: str) -> int:
    """The side of a label such as "Minimum memory: "."""
    said = _NAMED.fullmatch(lead)
    return 0 if not said else 1 if said[1] else -1


def _side(text: str, figure: Figure) -> int:
    """1 for a floor, -1 for a ceiling, and 0 for a figure that is neither."""
    lead, after = text[: figure.start][-30:], text[figure.end :].lstrip()
    sides = ((1, _FLOOR), (-1, _CEILING))
    found = (side for side, (before, behind) in sides if ends_in(before, lead) or behind.match(after))
    return next(found, 0) or _named_side(text[: figure.start])


def _is_same(figure: Figure, other: Figure) -> bool:
    is_alike = figure.kind == other.kind and (figure.kind != "number" or figure.nouns[:1] == other.nouns[:1])
    return is_alike and shows(figure, other)
