"""Checks of the picture in each row's Figure cell."""

from collections.abc import Callable
from functools import cache

from deskwork.artifacts import Box
from deskwork.checks import find
from deskwork.checks.base import Check
from deskwork.checks.find import Locator
from deskwork.checks.find.locator import look
from deskwork.checks.find.relations import box_of
from deskwork.checks.scene import Part
from deskwork.checks.tables import ExpectedTable, Row
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.scoring.rubric import CheckType, Finding, Mechanism, Unmet
from deskwork.suites.common.papers import Paper
from deskwork.suites.office.paper_library.prompt import LEAST_WIDTH_CM
from deskwork.tasks.evidence import Evidence

_SPILL_PT = 4
"""For what was placed by eye."""
_LEAST_WIDTH_PT = 0.95 * LEAST_WIDTH_CM * 72 / 2.54


def figure_checks(table: ExpectedTable, rows: Join[Paper]) -> list[Check]:
    """An empty cell fails only the first."""
    pictures = find.pictures()

    @cache
    def figure(paper: Paper) -> Locator:
        return find.picture("Figure 1", paper.latest.figures[0].png)

    def each(name: str, type: CheckType, how: Mechanism, fault: Callable[[Row, Part, Evidence], str]) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            placed = [(row, part) for row in found.rows for part in pictures.find(evidence) if _lies_in(part, row)]
            if not placed:
                raise Unmet("expected pictures in the Figure column, found none")
            faults = ((row, fault(row, part, evidence)) for row, part in placed)
            wanted = name if name.startswith("its ") else f"a picture {name}"
            return all_of((row["Figure"].wrong(wanted, said) if said else RIGHT for row, said in faults), "pictures")

        return table.check(f"Each picture is {name}", type, how, test)

    def other(row: Row, part: Part, evidence: Evidence) -> str:
        return "" if figure(rows.thing(row)).optional(look(evidence), part) else "another picture"

    def spilling(row: Row, part: Part, _: Evidence) -> str:
        box, cell = box_of(part), _cell(row)
        over = max(cell.left - box.left, cell.top - box.top, box.right - cell.right, box.bottom - cell.bottom)
        return f"it {over:.0f} pt over the edge" if over > _SPILL_PT else ""

    def small(row: Row, part: Part, _: Evidence) -> str:
        width = box_of(part).width
        return f"it {width * 2.54 / 72:.1f} cm wide" if width < _LEAST_WIDTH_PT else ""

    return [
        table.pictures_in("Figure").typed("structural"),
        each("its paper's latest Figure 1", "visual", "tolerance", other),
        each("within its cell", "spatial", "geometric", spilling),
        each(f"at least {LEAST_WIDTH_CM} cm wide", "formatting", "geometric", small),
    ]


def _cell(row: Row) -> Box:
    return Box(*row["Figure"].spots[0].box)


def _lies_in(part: Part, row: Row) -> bool:
    (x, y), cell = box_of(part).center, _cell(row)
    return part.page == row.table.grid.page and cell.left <= x < cell.right and cell.top <= y < cell.bottom
