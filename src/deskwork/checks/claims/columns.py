"""The columns of figures in a deliverable's own tables."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.figures import Figure, Measure
from deskwork.checks.claims.operations import MOST_ROWS
from deskwork.checks.claims.phrases import content_words, phrases, stem
from deskwork.checks.tables.grid import Field

_MOST_COLUMNS = 20
_SUMMARY = phrases("total*, grand total, sum, averag*, mean, overall")


class FigureCell(NamedTuple):
    sentence: Sentence
    field: Field
    measure: Measure


class FigureColumn:
    """An unbroken run of figures, without the last rows that sum them up."""

    def __init__(self, cells: Sequence[FigureCell]) -> None:
        while len(cells) > 2 and _sums_up(cells[-1]) and not _sums_up(cells[0]):
            cells = cells[:-1]
        self._cells = cells[:-1] if _ends_in_total([each.measure for each in cells]) else cells
        self.measures = [each.measure for each in self._cells]
        labels = (set(map(stem, content_words(each.sentence.statement.label))) for each in cells)
        self.header = set.intersection(*labels)
        """The stems that all its cells' labels share."""

    def subtotals(self) -> Iterator[Measure]:
        """The sum of each set of rows that share a day, a week, a month, a word or a kind of subject."""
        sums: dict[Hashable, float] = defaultdict(float)
        above: dict[int, Field] = {}
        for sentence, field, measure in self._cells[:MOST_ROWS]:
            row = list(field.grid.rows[field.row].items())[:_MOST_COLUMNS]
            above |= {column: each for column, each in row if not each.blank}  # A day is often given only once.
            keys = {(column, key) for column, each in above.items() for key in _keys(each)}
            for key in (*keys, *{each.kind for each in sentence.around}):
                sums[key] += measure.amount
        own = {each.amount for each in self.measures}
        return (self.measures[0]._replace(amount=each) for each in set(sums.values()) - own)


def figure_cells(sentences: Sequence[Sentence]) -> list[FigureCell]:
    """The cells that hold one figure and little else."""
    single = ((each, each.statement.cell) for each in sentences if len(each.figures) == 1)
    found = ((each, field, _measure(field, each.figures[0])) for each, field in single if field)
    return [FigureCell(each, field, measure) for each, field, measure in found if measure]


def figure_columns(cells: Sequence[FigureCell]) -> list[FigureColumn]:
    """The runs of two cells or more."""
    runs: dict[tuple[int, int, int], list[FigureCell]] = defaultdict(list)
    counts: dict[tuple[int, int], int] = defaultdict(int)
    for cell in cells:
        column = id(cell.field.grid), cell.field.column
        runs[(*column, cell.field.row - counts[column])].append(cell)
        counts[column] += 1
    return [FigureColumn(run) for run in runs.values() if len(run) > 1][:MOST_ROWS]


def _keys(field: Field) -> list[Hashable]:
    entry = field.entry()
    if day := entry.moment:
        return [day.date(), ("month", day.month), ("week", day.isocalendar().week)]
    return [field.text] if entry.number is None else []


def _measure(cell: Field, figure: Figure) -> Measure | None:
    """A stored number has more digits than its format shows."""
    if len(cell.text) - (figure.end - figure.start) > 12:
        return None
    measure, stored = figure.measures[0], cell.entry().number
    if stored is None or measure.kind in ("date", "time", "duration") or not math.isfinite(stored):
        return measure
    return measure._replace(amount=stored * (100 if measure.kind == "percent" else 1))


def _sums_up(cell: FigureCell) -> bool:
    return bool(_SUMMARY.match(cell.sentence.statement.label))


def _ends_in_total(run: Sequence[Measure]) -> bool:
    return len(run) > 2 and math.isclose(sum(each.amount for each in run[:-1]), run[-1].amount, rel_tol=1e-3)
