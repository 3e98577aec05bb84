"""What a formula draws on."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from deskwork.artifacts import position
from deskwork.checks.base import quote
from deskwork.checks.tables.grid import Field, Grid
from deskwork.checks.tables.layout import RIGHT
from deskwork.scoring.rubric import Finding

_CELL = r"\$?[A-Z]{1,3}\$?[0-9]{1,7}"
_REFERENCE = re.compile(
    rf"(?<![\w.$])(?:(?P<sheet>'(?:[^']|''){{1,255}}'|[\w.]+)!)?"
    rf"(?:(?P<first>{_CELL})(?::(?P<last>{_CELL}))?|\$?(?P<left>[A-Z]{{1,3}}):\$?(?P<right>[A-Z]{{1,3}}))(?![\w(])"
)
# A named range or a table's column, such as Rents or Flats[Rent].
_NAME = re.compile(r"(?<![\w.$#])(?!(?:TRUE|FALSE)\b)[^\W\d][\w.]*(?![\w.(!])")
_ROAMING = re.compile(r"\b(?:INDIRECT|OFFSET)\(")
_LAST_ROW = 1_048_576
_Area = tuple[str, int, int, int, int]
"""Its sheet, and its top, left, bottom and right."""


def computed(field: Field, grids: Iterable[Grid], inputs: Iterable[Field] = ()) -> Finding:
    """Whether the cell has a formula over other cells, these among them, directly or through other formulas.

    `=142` is a typed value.
    """
    if field.blank or not field.formula or (field.cell and field.cell.error):
        return field.wrong(
            "a formula", field.shown if field.blank or field.formula else f"the typed value {field.shown}"
        )
    if _areas(field.formula, "", ()) == ():
        return field.wrong("a formula over other cells", quote(field.formula))
    if missing := unreached(field, grids, inputs):
        return field.wrong(f"a formula that uses {missing[0].where}", quote(field.formula))
    return RIGHT


def unreached(
    field: Field, grids: Iterable[Grid], inputs: Iterable[Field], names: Mapping[str, str] | None = None
) -> list[Field]:
    """The inputs that the cell does not draw on, directly or through other formulas, in reading order.

    `names` are the workbook's. A formula with any other name, or with INDIRECT or OFFSET, is taken on trust.
    """
    by_name = {grid.sheet.name: grid for grid in grids if grid.sheet}
    defined = tuple(names.items()) if names else ()
    missing, seen, waiting = set(inputs), set[_Area](), [field]
    while waiting and missing:
        cell = waiting.pop()
        areas = _areas(cell.formula or "", cell.grid.sheet.name if cell.grid.sheet else "", defined)
        if areas is None:
            return []
        for area in (each for each in areas if each not in seen and each[0] in by_name):
            seen.add(area)
            used = list(_within(by_name[area[0]], *area[1:]))
            missing.difference_update(used)
            waiting += (each for each in used if each.formula)
    return sorted(missing, key=lambda each: (each.row, each.column))


@lru_cache(maxsize=8192)
def _areas(formula: str, sheet: str, names: tuple[tuple[str, str], ...]) -> tuple[_Area, ...] | None:
    """What a formula on this sheet refers to. None if that cannot be told."""
    # What a name with a relative reference stands for depends on where it is used.
    fixed = {name.casefold(): cells for name, cells in names if not re.search(r"[!:][A-Z]|[A-Z]\d+(?::|$)", cells)}
    code = _NAME.sub(lambda name: fixed.get(name[0].casefold(), name[0]), re.sub(r'"[^"]*"', "0", formula))
    if _NAME.search(_REFERENCE.sub("0", code)) or _ROAMING.search(code):
        return None
    return tuple(
        (
            match["sheet"].strip("'").replace("''", "'") if match["sheet"] else sheet,
            *position(match["first"] or f"{match['left']}1"),
            *position(match["last"] or match["first"] or f"{match['right']}{_LAST_ROW}"),
        )
        for match in _REFERENCE.finditer(code)
    )


def _within(grid: Grid, top: int, left: int, bottom: int, right: int) -> Iterable[Field]:
    rows = grid.rows
    for row in range(top, bottom + 1) if bottom - top < len(rows) else [at for at in rows if top <= at <= bottom]:
        yield from (each for column, each in rows.get(row, {}).items() if left <= column <= right)
