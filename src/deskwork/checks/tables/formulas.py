"""What a formula draws on."""

import re
from collections.abc import Iterable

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
# A named range or a table's column, such as Rents or Flats[Rent]. The model does not say which cells these are.
_NAME = re.compile(r"(?<![\w.$#])(?!(?:TRUE|FALSE)\b)[^\W\d][\w.]*(?![\w.(!])")
_LAST_ROW = 1_048_576


def computed(field: Field, grids: Iterable[Grid], inputs: Iterable[Field] = ()) -> Finding:
    """Whether the cell has a formula over other cells, these among them, directly or through other formulas.

    `=142` is a typed value.
    """
    by_name = {grid.sheet.name: grid for grid in grids if grid.sheet}
    if field.blank or not field.formula or (field.cell and field.cell.error):
        return field.wrong(
            "a formula", field.shown if field.blank or field.formula else f"the typed value {field.shown}"
        )
    if _NAME.search(_REFERENCE.sub("0", _code(field))):
        return RIGHT
    if not _REFERENCE.search(_code(field)):
        return field.wrong("a formula over other cells", quote(field.formula))
    missing, seen, waiting = set(inputs), {field}, [field]
    while waiting and missing:
        for used in _used(waiting.pop(), by_name):
            missing.discard(used)
            if used not in seen and used.formula:
                seen.add(used)
                waiting.append(used)
    if missing:
        first = min(missing, key=lambda each: (each.row, each.column))
        return field.wrong(f"a formula that uses {first.where}", quote(field.formula))
    return RIGHT


def _code(field: Field) -> str:
    return re.sub(r'"[^"]*"', "0", field.formula or "")


def _used(field: Field, by_name: dict[str, Grid]) -> Iterable[Field]:
    for match in _REFERENCE.finditer(_code(field)):
        grid = by_name.get(match["sheet"].strip("'").replace("''", "'")) if match["sheet"] else field.grid
        top, left = position(match["first"] or f"{match['left']}1")
        bottom, right = position(match["last"] or match["first"] or f"{match['right']}{_LAST_ROW}")
        rows = grid.rows if grid else {}
        for row in range(top, bottom + 1) if bottom - top < len(rows) else [at for at in rows if top <= at <= bottom]:
            yield from (each for column, each in rows.get(row, {}).items() if left <= column <= right)
