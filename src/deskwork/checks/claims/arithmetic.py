"""What follows by arithmetic from the facts, the prompt and the deliverable's own tables."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from deskwork.checks.claims import operations
from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.columns import FigureCell, FigureColumn, figure_cells, figure_columns
from deskwork.checks.claims.figures import Figure, Measure, Slack, find_figures, fits
from deskwork.checks.claims.phrases import REPORTED, content_words, phrases, stem
from deskwork.world.facts import Attribute, Subject

_MEAN = phrases("averag*, avg, mean, median, typical*")
_SUM = phrases(
    "total*, subtotal, together, sum, all, combined, overall, altogether, day, so far, both, plus, includ*, in *uary, "
    "week, month, between them"
)
_DIFFERENCE = phrases(
    "than, more, less, fewer, extra, sav*, gap, differ*, apart, later, earlier, before, after, ago, between, up by, "
    "down by, rose, fell, ahead, behind, spare, left, leav*, margin, under, over, within, inside, above, below, short, "
    "aged, age, old, minus, exclud*, without, gain*, lost, loss*, profit, invest*, paid, outlay, spread, remain*, by, "
    "span*, lasts, worth, bought, cost us, have cost, when he, when she"
)
_RATE = phrases(
    "per, each, times, ratio, share, pace, rate, return*, twice, half, double, a year, a week, a month, a day, "
    "annual*, yearly, weekly, for two, for both, portion*, invest*, paid, worth, outlay, bought, total*, x, ×"
)
_DERIVED = ("number", "percent", "date", "time", "duration", "pace", "speed", "area")
"""The kinds of figure that may follow from figures of other kinds."""
_MOST_OPERANDS = 60
_RARELY, _SELDOM, _AT_TIMES, _ALWAYS = 0.01, 0.05, 0.25, math.inf
"""How often a result may fit by chance and still count. That depends on how plainly the sentence points to it."""


class Arithmetic:
    """Knows the deliverable's columns of figures, and the subjects that it features."""

    def __init__(self, sentences: Sequence[Sentence], listed: Collection[Subject] = ()) -> None:
        self._sentences = sentences
        self.listed = listed
        """The subjects of the rows that were asked for."""
        self.featured = {each.subject for sentence in sentences for each in sentence.named}
        self.placed = {subject for sentence in sentences for subject in sentence.around}
        """The subjects that have a row, a card or a section of their own."""

    def is_in_a_table(self, sentence: Sentence, figure: Figure, slack: Slack) -> bool:
        """Whether a remark repeats a cell, in a row that may be about its subject."""
        kinds, subjects = {each.kind for each in sentence.subjects}, set(sentence.subjects)
        for other, field, readings in self._cells:
            is_anothers = any(each.kind in kinds for each in other.around) and subjects.isdisjoint(other.around)
            is_shown = any(fits(figure, each, slack) for each in readings)
            if field is not sentence.statement.cell and not is_anothers and is_shown:
                return True
        return False

    def yields(self, sentence: Sentence, figure: Figure, slack: Slack, *, is_fact: bool = False) -> bool:
        """Whether the figure is a sum, a mean or an extreme of a column or an attribute, or one step from those.

        One that is given as the value of a fact must also speak of its operation.
        """
        said = f"{sentence.statement.label} {sentence.text}"
        is_derived = figure.kind == "percent" or any(each.search(said) for each in (_MEAN, _SUM, _DIFFERENCE, _RATE))
        if is_fact and not slack and not is_derived:
            return False
        if figure.kind not in _DERIVED and not self._cells and not _has_its_kind(sentence, figure):
            return False
        plainly = replace(figure, measures=figure.measures[:1], numbers=figure.numbers[:1])  # 4,000 might be 4.
        for results, limit in self._results(sentence, figure):
            reading = figure if limit >= _AT_TIMES or figure.kind != "number" else plainly
            if any(fits(reading, each, slack) for each in results) and _chance(figure, results, slack) < limit:
                return True
        return False

    def is_a_total(self, sentence: Sentence, figure: Figure) -> bool:
        """Whether the figure is the sum, the mean or an extreme of a column that the sentence speaks of."""
        spoken = self._columns_in(f"{sentence.statement.label} {sentence.text}")
        return any(fits(figure, each) for group in spoken for each in operations.totals(group))

    def _results(self, sentence: Sentence, figure: Figure) -> Iterator[tuple[list[Measure], float]]:
        """What each kind of operation gives, and how often that may fit by chance."""
        said = f"{sentence.statement.label} {sentence.text}"
        own_groups = list(_by_attribute(sentence, sentence.subjects))
        groups = [*(each.measures for each in self._columns), *_by_attribute(sentence, self.featured), *own_groups]
        attributes = sentence.knowledge.attributes(said)
        spoken = [*self._columns_in(said), *_by_attribute(sentence, self.listed or self.featured, attributes)]
        totals = [total for group in groups for total in operations.totals(group)]
        yield totals, _ALWAYS
        subtotals = [total for column in self._columns for total in column.subtotals()]
        yield subtotals, _ALWAYS
        if _MEAN.search(said):
            yield list(operations.mean_rates(groups)), _ALWAYS
            if not sentence.named:
                return
        is_sum, is_difference = bool(_SUM.search(said)), bool(_DIFFERENCE.search(said))
        is_rate = figure.kind in ("percent", "pace") or bool(_RATE.search(said))
        yield [each for group in spoken if is_sum for each in operations.leading_sums(group)], _ALWAYS
        yield [each for group in groups if is_sum for each in operations.running_sums(group)], _AT_TIMES
        compares = len({each.kind for each in sentence.subjects}) < len(sentence.subjects)
        own = self._operands(sentence, figure)
        yield operations.just_under(own, figure), _ALWAYS
        peers = [] if compares and own_groups else groups
        plain = [] if compares else [each for group in spoken for each in operations.totals(group)]
        notable = [operations.notable(group) for group in peers and (spoken or [x for x in peers if len(x) <= 5])]
        every = [*own, *([] if compares else totals)]
        near, far = ([*own, *plain], notable, _ALWAYS, _SELDOM), (every, peers, _AT_TIMES, _RARELY)
        for operands, others, if_spoken, otherwise in (near, far):
            pools = (operands[:_MOST_OPERANDS], *others)
            for results, is_spoken_of in (
                ([each for pool in pools for each in operations.differences(pool, figure)], is_difference),
                (list(operations.sums(pools[0])), is_sum),
                ([each for pool in pools for each in operations.ratios(pool, figure)], is_rate),
                (list(operations.products(pools[0], figure)), is_rate),
            ):
                yield results, if_spoken if is_spoken_of else otherwise
        yield [each for group in spoken for each in operations.leading_shares(group, figure)], _ALWAYS

    def _columns_in(self, text: str) -> list[list[Measure]]:
        """The columns whose headers share a word with a text."""
        stems = set(map(stem, content_words(text)))
        return [each.measures for each in self._columns if each.header & stems]

    @cached_property
    def _cells(self) -> list[FigureCell]:
        return figure_cells(self._sentences)

    @cached_property
    def _columns(self) -> list[FigureColumn]:
        return figure_columns(self._cells)

    def _operands(self, sentence: Sentence, figure: Figure) -> list[Measure]:
        """The sentence's other figures, its subjects' facts and rows, and the prompt's figures."""
        knowledge, is_reported = sentence.knowledge, REPORTED.search(sentence.text)
        beside = [each.measures[0] for each in sentence.figures if each is not figure]
        own = [each.measure for each in knowledge.about(sentence.subjects) if each.is_true or is_reported]
        cells = (each for each in self._cells if not set(sentence.subjects).isdisjoint(each.sentence.around))
        row = [reading for each in cells for reading in each.readings]
        asked = [each.measures[0] for each in find_figures(knowledge.facts.prompt)]
        return list(dict.fromkeys(filter(None, [*beside, *own, *row, *asked])))


def _has_its_kind(sentence: Sentence, figure: Figure) -> bool:
    """Whether a fact, the prompt or the rest of the sentence gives money for a sum, a mass for a mass, and so on."""
    knowledge = sentence.knowledge
    known = (each.measure for facts in knowledge.of.values() for each in facts if each.measure)
    written = (each for each in (*sentence.figures, *find_figures(knowledge.facts.prompt)) if each is not figure)
    return figure.kind in {*(each.kind for each in known), *(each.kind for each in written)}


def _by_attribute(
    sentence: Sentence, subjects: Collection[Subject], only: Sequence[Attribute] | None = None
) -> Iterator[list[Measure]]:
    """The true figures of these subjects, in a list for each attribute that has several."""
    known = sentence.knowledge.by_attribute
    for facts in known.values() if only is None else (known[each] for each in only):
        found = [each.measure for each in facts if each.measure and each.is_true and each.fact.subject in subjects]
        if len(found) > 1:
            yield found


def _chance(figure: Figure, results: Sequence[Measure], slack: Slack) -> float:
    """How many of the results would fit a figure of this size and precision by accident."""
    shown = figure.measures[0]
    size = abs(shown.amount) or 1
    near = {abs(each.amount) for each in results if size / 2 <= abs(each.amount) <= size * 2}
    digits = f"{size / (shown.step or 1):.0f}"
    coarseness = 10 ** (len(digits) - len(digits.rstrip("0")))  # Round figures fit round results all too easily.
    return len(near) * max(shown.step * coarseness, 2 * slack.share * size) / (1.5 * size)
