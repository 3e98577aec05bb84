"""How a figure is used in its clause, and how it compares with a fact."""

import re

from deskwork.checks.claims import bounds
from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.claim import Clause, Sentence
from deskwork.checks.claims.figures import Figure, Slack, agree, fits, is_year
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import content_words, ends_in, phrases, stem
from deskwork.checks.values import Entry

_ROUGH = phrases("about, around, roughly, approx*, nearly, almost, some, circa, c, ca, just, close to, near")
DIFFERS = phrases("than, more, less, apart, ahead, behind, cheaper, dearer, off, extra, before, after, later, earlier")
_COMPARES = re.compile(r"(?:[^,;]|,\d)*\bthan\b")
TOTAL = phrases("total*, together, combined, overall, altogether, in all, averag*")
_ANY_HEADER = phrases(
    "figure*, value*, amount, result*, detail*, measured, measurement, data, answer, at least, spec*, "
    "will, would, forecast, expected"
)
_OUT_OF = re.compile(r" (?:out )?of (?:the |our )?")
_QUALIFIES = re.compile(r"(?:\b(?:on|at|from|to|for|per|in|by|over|since|as of) |[a-z], |[a-z] \()$")
_SCALED = re.compile(r"(?:[bm]illion|\d ?bn|(?<=[£$€])[\d.,]+m)$", re.IGNORECASE)
_TO = re.compile(r" ?[–-]? ?|[ -]to[ -]")
_DOWNWARD = phrases("lost, los*, down, fell, fall*, drop*, below, minus, south, west, S, W, negative, less, declin*")
PERIODS = ("year", "month", "week")
_UNIT_NOUNS = frozenset(map(stem, (*PERIODS, "day", "decade", "hour", "minute", "second", "sq", "square")))
SMALL, _ROUGHLY = 12, 0.1


def states(sentence: Sentence, figure: Figure, known: Known) -> bool:
    """Whether the figure is this fact's value, in a unit that makes it so. A label may give the unit."""
    if not (known.value and known.measure):
        return False
    text = sentence.statement.text
    written = text[figure.start : figure.end]
    heading = sentence.statement.label if len(sentence.figures) == 1 else ""
    heading += text[: figure.start] if text[: figure.start].rstrip().endswith(":") else ""
    if figure.kind == "date" or known.measure.kind == "date":
        return agree(figure.measures[0], known.measure) or bool(known.value.means(written))
    if known.measure.kind == "number" and figure.kind != "number":
        return bool(figure.numbers) and figure.kind != "percent" and bool(known.value.means(written))
    return bool(known.value.means(Entry(written, heading=heading)))


class FigureUse:
    """One figure in its clause."""

    def __init__(self, sentence: Sentence, figure: Figure, arithmetic: Arithmetic) -> None:
        self.sentence, self.figure, self.arithmetic = sentence, figure, arithmetic
        self.clause: Clause = sentence.clause_at(figure.start)
        self.written = sentence.text[figure.start : figure.end]
        self.before = sentence.text[self.clause.start : figure.start]
        self.facts = [each for each in sentence.knowledge.about(self.clause.subjects) if each.measure]
        self.spoken = sentence.attributes(self.clause)
        lead = " ".join(self.before.split()[-3:])
        self.bound = bounds.side_of(self.before)
        self.is_rough = ends_in(_ROUGH, lead) or lead.endswith(("~", "≈"))
        side = self.bound if self.bound and bounds.is_meant_as_true(sentence, figure) else 0
        self.slack = Slack(_ROUGHLY if self.bound or self.is_rough else 0, side)

    def is_labelled_as(self, known: Known) -> bool:
        """Whether this is the one figure of a statement that only names the attribute."""
        others = (each for each in self.sentence.figures if each is not self.figure)
        is_alone = all(_OUT_OF.fullmatch(self.sentence.text[self.figure.end : each.start]) for each in others)
        if not is_alone or known.fact.attribute not in self.spoken or self.qualifies(known):
            return False
        said = f"{self.sentence.label_of(self.clause)} {self.before} {self.sentence.text[self.figure.end :]}"
        for named in reversed(self.sentence.knowledge.named(said)):
            said = said[: named.start] + said[named.end :]
        rest = words_for(known.fact.attribute).sub(" ", re.sub(r"\(.*?\)", "", said))
        return not content_words(_ANY_HEADER.sub(" ", rest))

    def is_kept_by(self, known: Known) -> bool:
        """Whether it is a bound in a rarer form, or an end of a range, that holds.

        A range that ends in one of the attribute's values offers two answers. One before "than" is a difference.
        """
        if _COMPARES.match(self.sentence.text, self.figure.end):
            return False
        ends = bounds.range_around(self.sentence, self.figure, known)
        alike = (each for each in self.facts if each.fact.attribute is known.fact.attribute)
        if any(states(self.sentence, end, each) for each in alike for end in ends):
            return False
        if ends:  # Its "and" may have cut the clause.
            spoken = [*self.spoken, *self.sentence.attributes(self.sentence.clause_at(ends[-1].start))]
            return not spoken or known.fact.attribute in spoken
        is_meant = known.fact.attribute in self.spoken or self.is_of_kind(known)
        return is_meant and bounds.holds_otherwise(self.sentence, self.figure, known)

    def qualifies(self, known: Known) -> bool:
        """Whether it only says when or how the fact was measured, as in "braking from 70 mph" and "cost in 2025"."""
        figure, measure = self.figure, known.measure
        if not measure or not _QUALIFIES.search(self.sentence.text[: figure.start]):
            return False
        if figure.kind == "number":
            return is_year(figure.measures[0].amount) and measure.kind != "date" and not is_year(measure.amount)
        is_a_year = figure.kind == "date" and is_year(measure.amount)
        return not (is_a_year or self.has_unit_of(known) or any(each.kind == measure.kind for each in figure.measures))

    def is_swapped_with(self, known: Known) -> bool:
        """Whether this is the one figure of a clause that only names the attribute, as in a list of such clauses."""
        start, end, text = self.clause[:3]
        is_alone = sum(start <= each.start < end for each in self.sentence.figures) == 1
        if not (is_alone and known.fact.attribute in self.spoken and self.figure.kind != "number"):
            return False
        rest, said = words_for(known.fact.attribute).subn(" ", text.replace(self.written, " "))
        return bool(said) and self.is_comparable(known) and not content_words(_ANY_HEADER.sub(" ", rest))

    def is_chance(self, known: Known) -> bool:
        """A small number that measures or counts something else is not the fact's: 4 kg is not "serves 4"."""
        is_small = known.measure and known.measure.kind == "number" and abs(known.measure.amount) <= SMALL
        is_of_something = (self.figure.kind != "number" or self.figure.nouns) and not self.has_unit_of(known)
        return bool(is_small and is_of_something) and known.fact.attribute not in self.spoken

    def has_another_unit(self, known: Known) -> bool:
        """Whether this is the fact's plain number, with a unit that its attribute does not list."""
        figure, unit = self.figure, known.fact.attribute.unit
        if not (unit and known.measure and any(each.amount == known.measure.amount for each in figure.numbers[:1])):
            return False
        has_unit = figure.kind not in ("number", "money") or not _UNIT_NOUNS.isdisjoint(figure.nouns[:1])
        return has_unit and not self.has_unit_of(known)

    def has_unit_of(self, known: Known) -> bool:
        """Whether one of the attribute's own ways to write its unit follows, and not as what another is divided by."""
        after = self.sentence.text[self.figure.start :][: len(self.written) + 20].lstrip("0123456789.,")
        found = phrases(known.fact.attribute.unit).search(after)
        return found is not None and not re.search(r"[a-z]\s*(?:/|\bper\b)", after[: found.start()], re.IGNORECASE)

    def is_comparable(self, known: Known) -> bool:
        """Whether it is the kind of figure that this fact's value is."""
        assert known.measure
        if self.figure.kind != "number":
            return self.has_unit_of(known) or any(each.kind == known.measure.kind for each in self.figure.measures)
        if known.measure.kind in ("date", "time") or self._range_kind() not in ("number", known.measure.kind):
            return False
        amount = self.figure.measures[0].amount
        if is_year(amount) != is_year(known.measure.amount):
            return self.is_labelled_as(known)
        after = self.sentence.text[self.figure.end :][:30]
        return not self.figure.nouns or bool(words_for(known.fact.attribute).search(" ".join(after.split()[:2])))

    def _range_kind(self) -> str:
        """A plain number that opens a range, as in "0–62 mph", is of the kind of the figure that ends it."""
        text, later = self.sentence.text, (each for each in self.sentence.figures if each.start >= self.figure.end)
        return next((x.kind for x in later if _TO.fullmatch(text, self.figure.end, x.start)), "number")

    def comes_near(self, known: Known) -> bool:
        """Whether it is the true figure, but rounded, said roughly, within a bound, or a loss without its sign."""
        if not (measure := known.measure):
            return False
        mine = next(filter(None, (each.like(measure) for each in self.figure.measures)), None)
        is_rounded = bool(self.slack or _SCALED.search(self.written))
        if self.figure.kind == "number" and measure.kind not in ("date", "time", "duration"):
            mine = self.figure.measures[0] if is_rounded or measure.kind == "number" else None
        if mine is None or (mine.amount * measure.amount < 0 and not _DOWNWARD.search(self.sentence.text)):
            return False
        if self.bound and (known.fact.attribute in self.spoken or self.is_of_kind(known)):
            is_signed = measure.kind == "temperature" and mine.amount < 0  # Below -10 °C is colder.
            gap = measure.amount - mine.amount if is_signed else abs(measure.amount) - abs(mine.amount)
            return gap * self.bound >= 0
        is_exact = self.is_labelled_as(known) and not is_rounded and mine.amount * measure.amount >= 0
        return not is_exact and not is_year(measure.amount) and fits(self.figure, measure, self.slack)

    def is_of_kind(self, known: Known) -> bool:
        """With no word for any attribute, a unit says which is meant, if it is about a subject."""
        is_same = known.measure is not None and known.measure.kind == self.figure.kind != "number"
        is_other = self.spoken or phrases(known.fact.attribute.unless).search(self.clause.text)
        return is_same and not is_other and known.fact.subject is not self.sentence.knowledge.general

    def is_a_lone_share(self) -> bool:
        """Whether it is the sentence's one figure, and a percentage that is no part, total or difference."""
        text = self.sentence.text
        is_share = self.figure.kind == "percent" and not (DIFFERS.search(text) or TOTAL.search(text))
        return is_share and len(self.sentence.figures) == 1 and not re.search(r"(?:%|cent) of\b", text)
