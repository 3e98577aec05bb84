"""A requirement that is turned round: "at most 16 GB", where the prompt or a page asks for at least that."""

from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import Figure, shows
from deskwork.checks.claims.phrases import ends_in, phrases
from deskwork.checks.claims.polarity import DENIAL

_FLOOR = phrases("at least, no less than, no fewer than, minimum, minimum of"), phrases("or more, or above, or higher")
_CEILING = phrases("at most, no more than, maximum, maximum of"), phrases("or less, or fewer, or below, or lower")
_REQUIRED = phrases("must, requir*, criteri*, asked for, has to, have to")
_REFUSED = phrases("left out, exclud*, ruled out, dropped, too, if")


def reversed_limits(sentence: Sentence) -> Iterator[Claim]:
    """Contradicted where a requirement bounds a figure on one side, and every source that bounds it on the other."""
    text = sentence.text
    for figure in sentence.figures:
        side = _side(text, figure)
        said = " ".join((text, sentence.statement.label, *(each.name for each in sentence.subjects)))
        rest = _FLOOR[0].sub("", _CEILING[0].sub("", text))
        if not side or not _REQUIRED.search(said) or DENIAL.search(rest) or _REFUSED.search(rest):
            continue
        sides = {_side(line, each) for each, line in sentence.knowledge.figures(()) if _is_same(figure, each)}
        if sides - {0} == {-side}:
            written = text[figure.start : figure.end]
            yield sentence.claim(
                "contradicted", f"the limit is at {'most' if side > 0 else 'least'} {written}", written
            )


def _side(text: str, figure: Figure) -> int:
    """1 for a floor, -1 for a ceiling, and 0 for a figure that is neither."""
    lead, after = text[: figure.start][-30:], text[figure.end :].lstrip()
    sides = ((1, _FLOOR), (-1, _CEILING))
    return next((side for side, (before, behind) in sides if ends_in(before, lead) or behind.match(after)), 0)


def _is_same(figure: Figure, other: Figure) -> bool:
    is_alike = figure.kind == other.kind and (figure.kind != "number" or figure.nouns[:1] == other.nouns[:1])
    return is_alike and shows(figure, other)
