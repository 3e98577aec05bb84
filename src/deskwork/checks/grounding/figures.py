"""Figures in a table, held to the pages that their rows cite."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deskwork.checks.base import Check
from deskwork.checks.grounding.pages import page_about
from deskwork.checks.sources import page_text
from deskwork.checks.tables import Layout, Row
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Number
from deskwork.checks.values.numbers import find_numbers
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence

_REACH = 60
_STOP_BEFORE = re.compile(r"\.\s|\n")
# Under a label, only the figure in another unit may come first. Under a heading, words do.
_STOP_AFTER = re.compile(r"\.\s|\n(?![\s:]*(?:[\d.,]+\s?\w+\s*[(/]\s*)?\Z)")
# A long page has the same measure of other things too, such as the elevation of a camp, but not at its top.
_STATEMENTS = 3


@dataclass(frozen=True)
class Measure:
    """What pages call a figure, and how they write its unit."""

    names: Sequence[str]
    units: Sequence[str]

    def stated(self, text: str) -> list[float]:
        """For each of the first few places where the text names the measure, the nearest figure in this unit."""
        names = re.finditer(rf"\b(?:{'|'.join(map(re.escape, self.names))})\b", text, re.IGNORECASE)
        statements: dict[int, float] = {}
        for name in names:
            if len(statements) < _STATEMENTS and (near := min(self._near(text, *name.span()), default=None)):
                statements[near[1]] = near[2]
        return list(statements.values())

    def _near(self, text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
        """The distance, place and value of each figure in the same sentence, or just under a label."""
        unit = re.compile(rf"[\s-]?(?:{'|'.join(map(re.escape, self.units))})(?![\w/²³]|\n[23]\b)", re.IGNORECASE)
        first = max(0, start - 2 * _REACH)
        for numeral in find_numbers(text[first : end + 2 * _REACH]):
            left, after = first + numeral.start, unit.match(text, first + numeral.end)
            if after and math.isfinite(numeral.values[0]):
                gap, stop = (text[end:left], _STOP_AFTER) if left >= end else (text[after.end() : start], _STOP_BEFORE)
                if len(gap) <= _REACH and not stop.search(gap):
                    yield len(re.sub(r"\(.*?\)", "", gap)), left, numeral.values[0]


def sources_opened(table: Layout, column: str, subject: Callable[[Row], str]) -> Check:
    """Each row cites pages that were served, and whose titles name the row's subject."""

    def right(row: Row, evidence: Evidence) -> Finding:
        _pages(row, column, subject(row), evidence)
        return RIGHT

    return _each_row(table, f"Every {column} is an opened page about its row", "web_visit", right)


def figures_cited(table: Layout, column: str, measure: Measure, source: str, subject: Callable[[Row], str]) -> Check:
    """Each row's figure is one that its page gives for the measure, as it stands or rounded to a whole number."""

    def right(row: Row, evidence: Evidence) -> Finding:
        urls = _pages(row, source, subject(row), evidence)
        stated = [figure for url in urls for figure in measure.stated(page_text(evidence, url))]
        if any(row.means(column, Number(each)) for figure in stated for each in (figure, int(figure + 0.5))):
            return RIGHT
        figures = " or ".join(f"{figure:.10g}" for figure in dict.fromkeys(stated)) or "none"
        return row[column].wrong(f"the {measure.names[0]} that its page gives ({figures})")

    return _each_row(table, f"Every {column} is the one on its page", "retrieval", right)


def _each_row(table: Layout, name: str, type: CheckType, right: Callable[[Row, Evidence], Finding]) -> Check:
    def test(found: Found, evidence: Evidence) -> Finding:
        return all_of(right(row, evidence) for row in found.rows)

    return table.check(name, type, "visit_log", test)


def _pages(row: Row, column: str, subject: str, evidence: Evidence) -> list[str]:
    field = row[column]
    if not field.links:
        raise Unmet(field.wrong("a link").reason)
    try:
        return [page_about(evidence, [url], subject) for url in field.links]
    except Unmet as unmet:
        raise Unmet(f"{field.where}: {unmet}") from None
