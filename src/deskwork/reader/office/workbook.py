"""Workbooks."""

from pathlib import Path

from . import Json, Uno, cell_pictures, conditional, formulas, pivots, shapes, typed_series
from .api import get, indexed
from .cells import Cells
from .grid import Grid, name
from .pictures import Pictures
from .values import Formats

_UNSEEN_LAYERS = (2, 4)
"""Those of comments and of hidden shapes."""
_FROZEN = 2
"""The split mode that counts in cells. A split that can be dragged is 1."""


def read(workbook: Uno, path: Path, pictures: Pictures) -> Json:
    pivots.restore(workbook, path)
    formats, effects = Formats(workbook), conditional.Effects(workbook, path.with_suffix(".html"))
    in_cells = cell_pictures.read(path)
    sheets = []
    for number, sheet in enumerate(indexed(workbook.getSheets()), 1):
        grid = Grid(sheet)
        found = Cells(sheet, grid, formats).read(effects.on(sheet, grid))
        for comment in indexed(sheet.getAnnotations()):
            at = comment.getPosition()
            found.setdefault((at.Row, at.Column), {})["comment"] = comment.getAnnotationShape().getString()
        cells = {name(at): found[at] for at in sorted(found)}
        drawings = []
        for at in sorted(found) if in_cells.get(number) else ():
            if picture := in_cells[number].get(name(at)):
                del cells[name(at)]  # It holds only an error, for programs that cannot show the picture.
                placed = {"page": number, "box": grid.box(at), "anchor": name(at), "inline": True}
                drawings.append(pictures.keep(picture[0]) | placed | {"alt_text": picture[1]})
        drawings += _drawings(sheet, grid, shapes.Canvas(pictures, number))
        stacked = [drawing | {"z": z} for z, drawing in enumerate(drawings)]
        sheets.append(_outline(sheet, grid) | _frozen(workbook, sheet) | {"cells": cells, "shapes": stacked})
    typed_series.restore(sheets, path)
    names = {each.getName(): formulas.excel(each.getContent()) for each in indexed(workbook.NamedRanges)}
    return {"sheets": sheets, "names": names}


def _outline(sheet: Uno, grid: Grid) -> Json:
    return {
        "name": sheet.getName(),
        "hidden": not sheet.IsVisible,
        "merged": [f"{name(first)}:{name(last)}" for first, last in sorted(grid.merges.items())],
        "hidden_rows": [number for number, height in enumerate(grid.heights, 1) if not height],
        "hidden_columns": [number for number, width in enumerate(grid.widths, 1) if not width],
        "column_widths": grid.widths,
        "row_heights": grid.heights,
        "default_column_width": grid.next_width,
        "default_row_height": grid.next_height,
        "conditional_formats": conditional.rules(sheet),
    }


def _frozen(workbook: Uno, sheet: Uno) -> Json:
    """From the view's settings. The controller's `getSplitRow` goes by pixels, and is a row out at some zooms."""
    views = workbook.getViewData()
    tables = _named(views.getByIndex(0)).get("Tables") if views and views.getCount() else None
    if not (sheet.IsVisible and tables and tables.hasByName(sheet.getName())):
        return {}
    view = _named(tables.getByName(sheet.getName()))
    # From an .xlsx the name ends in Twips, though a frozen pane is still counted in cells.
    return {
        key: view.get(f"{way}SplitPosition", view.get(f"{way}SplitPositionTwips", 0))
        for key, way in (("frozen_rows", "Vertical"), ("frozen_columns", "Horizontal"))
        if view.get(f"{way}SplitMode") == _FROZEN
    }


def _named(settings: tuple[Uno, ...]) -> Json:
    return {each.Name: each.Value for each in settings}


def _drawings(sheet: Uno, grid: Grid, canvas: shapes.Canvas) -> list[Json]:
    shown = [shape for shape in indexed(sheet.getDrawPage()) if get(shape, "LayerID") not in _UNSEEN_LAYERS]
    found = [each for shape in shown for each in shapes.read(shape, canvas)]
    return [each | {"anchor": name(grid.under(*shapes.upright(each)[:2]))} for each in found]
