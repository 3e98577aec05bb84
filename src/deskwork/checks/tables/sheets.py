"""Checks on cells that are in no table: a labelled figure, a sheet's name, clipped text."""

from collections.abc import Callable, Iterable, Sequence

from deskwork.artifacts import Cell, Workbook
from deskwork.checks.base import Check, check, deliverable, expect, quote
from deskwork.checks.tables.columns import Column, as_column
from deskwork.checks.tables.formulas import computed
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, all_of, is_named
from deskwork.checks.tables.readings import magnitudes
from deskwork.checks.tables.seen import grids
from deskwork.checks.tables.units import NO_UNIT, Unit, restated
from deskwork.checks.values import Entry, Expected, as_value
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence


def has_sheet(name: str) -> Check:
    """A visible sheet with this name, and something on it."""

    @check(f"Has a sheet {quote(name)}", "structural", "tree_query")
    def test(evidence: Evidence) -> Finding:
        every = grids(evidence)
        sheets = {grid: grid.sheet for grid in every if grid.sheet and (any(grid.fields()) or grid.sheet.shapes)}
        names = ", ".join(quote(sheet.name) for sheet in sheets.values()) or "none"
        return expect(any(is_named(grid, name) for grid in sheets), f"a sheet {quote(name)} that is not empty", names)

    return test


def sheet_kept(name: str, *, after: Check) -> Check:
    """The starting file's sheet still shows every value where it was. Styles, and further cells, do no harm.

    That is true of the untouched file, so it counts only `after` a check of requested work.
    """

    def shown(book: object) -> dict[str, Cell]:
        sheets = book.visible_sheets if isinstance(book, Workbook) else ()
        return next((sheet.visible_cells for sheet in sheets if sheet.name == name), {})

    def same(one: Cell, other: Cell) -> bool:
        # Another number format may turn a number into a date, or back.
        first, second = (cell.serial if cell.temporal else cell.value for cell in (one, other))
        return first == second

    @check(f"The sheet {quote(name)} keeps its data", "structural", "exact")
    def test(evidence: Evidence) -> Finding:
        given, now = shown(evidence.original), shown(deliverable(evidence, Workbook))
        if not given or not now:
            raise Unmet(f"expected a sheet {quote(name)}{' in the starting file' * (not given)}, found none")
        cells = ((at, cell, now.get(at, Cell())) for at, cell in given.items() if cell.text)
        findings = (
            RIGHT if same(was, kept) else expect(False, quote(was.text), quote(kept.text), where=f"{name}!{at}")
            for at, was, kept in cells
        )
        return all_of(findings, "cells")

    return test.after(after)


def nothing_clipped() -> Check:
    """No cell's text is cut off or shown as ###, on any visible sheet."""

    @check("No text is cut off", "formatting", "geometric")
    def test(evidence: Evidence) -> Finding:
        return unclipped(field for grid in grids(evidence) if grid.sheet for field in grid.fields())

    return test


def unclipped(fields: Iterable[Field]) -> Finding:
    filled = [field for field in fields if not field.blank]
    if not filled:
        raise Unmet("expected cells with text, found none")
    return all_of(
        (f.wrong("text shown whole", f"{f.shown} cut off") if f.cell and f.cell.clipped else RIGHT for f in filled),
        "cells",
    )


def labelled(
    label: Column | str,
    expected: Expected | Callable[[Evidence], Expected],
    *,
    formula: bool = False,
    type: CheckType = "content",
) -> Check:
    """The cell to the right of a label, or else under it, holds this value."""
    wanted = as_column(label)

    @check(
        f"Gives the {wanted.name}" + " by formula" * formula,
        type,
        "tolerance" if callable(expected) else as_value(expected).mechanism,
    )
    def test(evidence: Evidence) -> Finding:
        return beside_label(evidence, wanted, expected(evidence) if callable(expected) else expected, formula)

    return test


def labelled_number(evidence: Evidence, label: Column | str) -> float | None:
    """The agent's own figure at a label, for what must follow from it. A length of time is in minutes."""
    try:
        name = find_label(evidence, as_column(label))
    except Unmet:
        return None
    entries = [Entry(name.text.partition(":")[2].strip()), *(each.entry(name.text) for each in _neighbours(name))]
    return next((number for entry in entries if (number := magnitudes([entry])[0][0]) is not None), None)


def find_label(evidence: Evidence, label: Column, apart_from: Sequence[Field] = ()) -> Field:
    """The first of the cells that fit best. If none fits, the running check fails."""
    skipped = set(apart_from)
    fields = (field for grid in grids(evidence) for field in grid.fields())
    fits = [(label.fit(field.text), field) for field in fields if len(field.text) <= 80 and field not in skipped]
    fit, name = max(fits, key=lambda each: each[0], default=((0, 0), None))
    if name is None or not fit[0]:
        raise Unmet(f"expected a cell labelled {quote(label.name)}, found none")
    return name


def _neighbours(name: Field) -> list[Field]:
    """To its right, and under it."""
    return [name.grid.at(name.row, name.column + name.column_span), name.grid.at(name.row + name.row_span, name.column)]


def beside_label(
    evidence: Evidence,
    label: Column,
    expected: Expected,
    formula: bool,
    apart_from: Sequence[Field] = (),
    header: Field | None = None,
    inputs: Sequence[Field] = (),
    unit: Unit = NO_UNIT,
) -> Finding:
    """Only the first of the labels that fit best is graded, so that offering many figures earns nothing."""
    every, skipped = grids(evidence), set(apart_from)
    name = find_label(evidence, label, apart_from)
    neighbours = _neighbours(name)
    right = neighbours[0]
    if header and header.grid is name.grid and header.column > name.column:
        neighbours.insert(0, name.grid.at(name.row, header.column))
    value, unit = as_value(expected), label.unit.over(unit)
    own = Entry(name.text.partition(":")[2].strip(), heading=name.text)  # Total: 828
    if own.text and any(value.stated(own)):
        wanted = restated(value, own._replace(heading=name.text.partition(":")[0]), unit)
        said = RIGHT if wanted and wanted.means(own) else name.wrong(str(value))
        return settle(name, said, computed(name, every, inputs) if formula else RIGHT)
    # The first neighbour that states a value of this kind: the other may be the next label.
    candidates = (each for each in neighbours if not each.blank and each is not name and each not in skipped)
    field = next((each for each in candidates if any(value.stated(each.entry(name.text)))), right)
    return settle(field, field.holds(value, name.text, unit), computed(field, every, inputs) if formula else RIGHT)


def settle(field: Field, *findings: Finding) -> Finding:
    """The first failure, or else what the cell holds."""
    note = "".join(f" ({finding.reason})" for finding in findings if finding.reason)
    passed = Finding(True, f"{field.where}: found {field.shown}{note}", field.spots)
    return next((finding for finding in findings if not finding.passed), passed)
