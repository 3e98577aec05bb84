"""The columns of figures in a deliverable's own tables."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.figures import Figure, Measure, is_year
from deskwork.checks.claims.operations import MOST_ROWS, summable
from deskwork.checks.claims.phrases import content_words, phrases, stem
from deskwork.checks.tables.grid import Field

_MOST_COLUMNS = 20
_SUMMARY = phrases("total*, grand total, sum, averag*, mean, overall")


class FigureCell(NamedTuple):
    sentence: Sentence
    field: Field
    readings: tuple[Measure, ...]

    @property
    def measure(self) -> Measure:
        return self.readings[0]


class FigureColumn:
    """An unbroken run of figures, without a year that heads it or the last rows that sum them up."""

    def __init__(self, cells: Sequence[FigureCell]) -> None:
        if _is_a_years_heading(*cells[:2]):
            cells = cells[1:]
        while len(cells) > 2 and _sums_up(cells[-1]) and not _sums_up(cells[0]):
            cells = cells[:-1]
        self._cells = cells[:-1] if _ends_in_total([each.measure for each in cells]) else cells
        self.measures = [each.measure for each in self._cells]
        labels = (set(map(stem, content_words(each.sentence.statement.label))) for each in cells)
        self.header = set.intersection(*labels)
        """The stems that all its cells' labels share."""

    def subtotals(self) -> Iterator[Measure]:
        """The sum of each set of rows that share a day, a week, a month, a word or a kind of subject."""
        amounts = summable(self.measures)
        sums: dict[Hashable, float] = defaultdict(float)
        above: dict[int, Field] = {}
        for sentence, field, (measure, *_) in self._cells[:MOST_ROWS]:
            row = list(field.grid.rows[field.row].items())[:_MOST_COLUMNS]
            above |= {column: each for column, each in row if not each.blank}  # A day is often given only once.
            keys = {(column, key) for column, each in above.items() for key in _keys(each)}
            for key in (*keys, *{each.kind for each in sentence.around}) if summable([measure]) else ():
                sums[key] += measure.amount
        own = {each.amount for each in amounts}
        return (amounts[0]._replace(amount=each) for each in set(sums.values()) - own)


def figure_cells(sentences: Sequence[Sentence]) -> list[FigureCell]:
    """The cells that hold one figure and little else."""
    single = ((each, each.statement.cell) for each in sentences if len(each.figures) == 1)
    found = ((each, field, _readings(field, each.figures[0])) for each, field in single if field)
    return [FigureCell(each, field, readings) for each, field, readings in found if readings]


def figure_columns(cells: Sequence[FigureCell]) -> list[FigureColumn]:
    """The runs of two cells or more. One that could be all numbers or all times is given both ways."""
    runs: dict[tuple[int, int, int], list[FigureCell]] = defaultdict(list)
    counts: dict[tuple[int, int], int] = defaultdict(int)
    for cell in cells:
        column = id(cell.field.grid), cell.field.column
        runs[(*column, cell.field.row - counts[column])].append(cell)
        counts[column] += 1
    found = [run for run in runs.values() if len(run) > 1][:MOST_ROWS]
    otherwise = ([each._replace(readings=each.readings[-1:]) for each in run] for run in found)
    times = [run for run in otherwise if run not in found and all(each.measure.kind == "time" for each in run)]
    return [FigureColumn(run) for run in (*found, *times)]


def _keys(field: Field) -> list[Hashable]:
    entry = field.entry()
    if day := entry.moment:
        return [day.date(), ("month", day.month), ("week", day.isocalendar().week)]
    return [field.text] if entry.number is None else []


def _readings(cell: Field, figure: Figure) -> tuple[Measure, ...]:
    """A stored number has more digits than its format shows."""
    if len(cell.text) - (figure.end - figure.start) > 12:
        return ()
    (measure, *others), stored = figure.readings, cell.entry().number
    if stored is None or measure.kind in ("date", "time", "duration") or not math.isfinite(stored):
        return figure.readings
    return measure._replace(amount=stored * (100 if measure.kind == "percent" else 1)), *others


def _is_a_years_heading(first: FigureCell, second: FigureCell) -> bool:
    """Over plain numbers, a year might be one of them. It is then a heading only if it has none itself."""
    is_topmost = first.field.grid.at(first.field.row - 1, first.field.column).blank
    is_unlike = second.measure.kind != "number" or (is_topmost and not is_year(second.measure.amount))
    return is_unlike and first.field.text.isdecimal() and is_year(first.measure.amount)


def _sums_up(cell: FigureCell) -> bool:
    return bool(_SUMMARY.match(cell.sentence.statement.label))


def _ends_in_total(run: Sequence[Measure]) -> bool:
    above = summable(run[:-1])
    return len(above) > 1 and math.isclose(sum(each.amount for each in above), run[-1].amount, rel_tol=1e-3)
