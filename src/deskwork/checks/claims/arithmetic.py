"""What follows by arithmetic from the facts, the prompt and the deliverable's own tables."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deskwork.checks.claims import operations
from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.figures import Figure, Measure, find_figures, fits
from deskwork.checks.claims.phrases import REPORTED, phrases
from deskwork.checks.tables.grid import Field
from deskwork.world.facts import Subject

_MEAN = phrases("averag*, avg, mean, median, typical*")
_SUM = phrases(
    "total*, subtotal, together, sum, all, combined, overall, altogether, day, so far, both, plus, includ*, in *uary, "
    "week, month, between them"
)
_DIFFERENCE = phrases(
    "than, more, less, fewer, extra, sav*, gap, differ*, apart, later, earlier, before, after, ago, between, up by, "
    "down by, rose, fell, ahead, behind, spare, left, leav*, margin, under, over, within, inside, above, below, short, "
    "aged, age, old, minus, exclud*, without, gain*, lost, loss*, profit, invest*, paid, outlay, spread, remain*, by, "
    "spans, lasts, worth, bought, cost us, have cost, when he, when she"
)
_RATE = phrases(
    "per, each, times, ratio, share, pace, rate, return*, twice, half, double, a year, a week, a month, a day, "
    "annual*, yearly, weekly, for two, for both, portion*, invest*, paid, worth, outlay, bought, total*, x, ×"
)
_DERIVED = ("number", "percent", "date", "time", "duration", "pace", "speed", "area")
"""The kinds of figure that may follow from figures of other kinds."""
_MOST_OPERANDS = 60
_CHANCE = 0.05
"""With no word that speaks of its operation, a result counts only if it would seldom fit by chance."""


class _Cell(NamedTuple):
    sentence: Sentence
    field: Field
    measure: Measure


class Arithmetic:
    """Knows the deliverable's columns of figures, and the subjects that it features."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self.featured = {each.subject for sentence in sentences for each in sentence.named}
        self.placed = {subject for sentence in sentences for subject in sentence.around}
        """The subjects that have a row, a card or a section of their own."""

    def is_in_a_table(self, sentence: Sentence, figure: Figure, slack: float) -> bool:
        """Whether a remark repeats a cell, in a row that may be about its subject."""
        kinds, subjects = {each.kind for each in sentence.subjects}, set(sentence.subjects)
        for other, field, measure in self._cells:
            is_anothers = any(each.kind in kinds for each in other.around) and subjects.isdisjoint(other.around)
            if field is not sentence.statement.cell and not is_anothers and fits(figure, measure, slack):
                return True
        return False

    def yields(self, sentence: Sentence, figure: Figure, slack: float, *, is_fact: bool = False) -> bool:
        """Whether the figure is a sum, a mean or an extreme of a column or an attribute, or one step from those.

        One that is given as the value of a fact must also speak of its operation.
        """
        said = f"{sentence.statement.label} {sentence.text}"
        if is_fact and not slack and not any(each.search(said) for each in (_MEAN, _SUM, _DIFFERENCE, _RATE)):
            return False
        if figure.kind not in _DERIVED and not self._cells and not _has_its_kind(sentence, figure):
            return False
        plainly = replace(figure, measures=figure.measures[:1], numbers=figure.numbers[:1])  # 4,000 might be 4.
        for results, is_spoken_of in self._results(sentence, figure):
            fitting = any(
                fits(figure if is_spoken_of or figure.kind != "number" else plainly, each, slack) for each in results
            )
            if fitting and (is_spoken_of or _chance(figure, results, slack) < _CHANCE):
                return True
        return False

    def _results(self, sentence: Sentence, figure: Figure) -> Iterator[tuple[list[Measure], bool]]:
        """What each kind of operation gives, and whether the sentence speaks of that kind."""
        said = f"{sentence.statement.label} {sentence.text}"
        own_groups = list(_by_attribute(sentence, sentence.subjects))
        groups = [*self._columns, *_by_attribute(sentence, self.featured), *own_groups]
        totals = [total for group in groups for total in operations.totals(group)]
        yield totals, True
        if _MEAN.search(said):
            yield list(operations.mean_rates(groups)), True
            if not sentence.named:
                return
        is_sum, is_difference = bool(_SUM.search(said)), bool(_DIFFERENCE.search(said))
        is_rate = figure.kind in ("percent", "pace") or bool(_RATE.search(said))
        yield [each for group in groups if is_sum for each in operations.running_sums(group)], True
        compares = len({each.kind for each in sentence.subjects}) < len(sentence.subjects)
        operands = [*self._operands(sentence, figure), *([] if compares else totals)][:_MOST_OPERANDS]
        peers = [] if compares and own_groups else groups
        yield [each for group in (operands, *peers) for each in operations.differences(group, figure)], is_difference
        yield list(operations.sums(operands)), is_sum
        yield [each for group in (operands, *peers) for each in operations.ratios(group, figure)], is_rate
        yield list(operations.products(operands, figure)), is_rate

    @cached_property
    def _cells(self) -> list[_Cell]:
        single = ((each, each.statement.cell) for each in self._sentences if len(each.figures) == 1)
        found = ((each, field, _measure(field, each.figures[0])) for each, field in single if field)
        return [_Cell(each, field, measure) for each, field, measure in found if measure]

    @cached_property
    def _columns(self) -> list[list[Measure]]:
        """Each unbroken run of figures in a column, without a last row that is their total."""
        runs: dict[tuple[int, int, int], list[Measure]] = defaultdict(list)
        counts: dict[tuple[int, int], int] = defaultdict(int)
        for _, field, measure in self._cells:
            column = id(field.grid), field.column
            runs[(*column, field.row - counts[column])].append(measure)
            counts[column] += 1
        whole = [run for run in runs.values() if len(run) > 1][: operations.MOST_ROWS]
        return [run[:-1] if _ends_in_total(run) else run for run in whole]

    def _operands(self, sentence: Sentence, figure: Figure) -> list[Measure]:
        """The sentence's other figures, its subjects' facts and rows, and the prompt's figures."""
        knowledge, is_reported = sentence.knowledge, REPORTED.search(sentence.text)
        beside = [each.measures[0] for each in sentence.figures if each is not figure]
        own = [each.measure for each in knowledge.about(sentence.subjects) if each.is_true or is_reported]
        row = [each.measure for each in self._cells if not set(sentence.subjects).isdisjoint(each.sentence.around)]
        asked = [each.measures[0] for each in find_figures(knowledge.facts.prompt)]
        return list(dict.fromkeys(filter(None, [*beside, *own, *row, *asked])))


def _has_its_kind(sentence: Sentence, figure: Figure) -> bool:
    """Whether a fact, the prompt or the rest of the sentence gives money for a sum, a mass for a mass, and so on."""
    knowledge = sentence.knowledge
    known = (each.measure for facts in knowledge.of.values() for each in facts if each.measure)
    written = (each for each in (*sentence.figures, *find_figures(knowledge.facts.prompt)) if each is not figure)
    return figure.kind in {*(each.kind for each in known), *(each.kind for each in written)}


def _by_attribute(sentence: Sentence, subjects: Collection[Subject]) -> Iterator[list[Measure]]:
    """The true figures of these subjects, in a list for each attribute that has several."""
    for facts in sentence.knowledge.by_attribute.values():
        found = [each.measure for each in facts if each.measure and each.is_true and each.fact.subject in subjects]
        if len(found) > 1:
            yield found


def _measure(cell: Field, figure: Figure) -> Measure | None:
    """A cell that holds a figure and little else. A stored number has more digits than its format shows."""
    if len(cell.text) - (figure.end - figure.start) > 12:
        return None
    measure, stored = figure.measures[0], cell.entry().number
    if stored is None or measure.kind in ("date", "time", "duration") or not math.isfinite(stored):
        return measure
    return measure._replace(amount=stored * (100 if measure.kind == "percent" else 1))


def _ends_in_total(run: Sequence[Measure]) -> bool:
    return len(run) > 2 and math.isclose(sum(each.amount for each in run[:-1]), run[-1].amount, rel_tol=1e-3)


def _chance(figure: Figure, results: Sequence[Measure], slack: float) -> float:
    """How many of the results would fit a figure of this size and precision by accident."""
    shown = figure.measures[0]
    size = abs(shown.amount) or 1
    near = {abs(each.amount) for each in results if size / 2 <= abs(each.amount) <= size * 2}
    digits = f"{size / (shown.step or 1):.0f}"
    coarseness = 10 ** (len(digits) - len(digits.rstrip("0")))  # Round figures fit round results all too easily.
    return len(near) * max(shown.step * coarseness, 2 * slack * size) / (1.5 * size)
