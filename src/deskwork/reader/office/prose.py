"""A document's paragraphs and tables. What the layout does not show is left out."""

import re
from collections.abc import Iterator

from . import Json, Uno, styles
from .api import color, each, get, points
from .layout import Frame, Layout

_PORTION = (
    *styles.CHARACTER,
    *("CharBackColor", "CharHidden", "CharHighlight", "CharTransparence", "HyperLinkURL", "TextPortionType"),
)
_PARAGRAPH = ("OutlineLevel", "ParaAdjust", "ParaBackColor", "ParaFirstLineIndent", "ParaStyleName", "SortedTextId")
_NESTED = ("ContentControl", "InContentMetadata")
_PAGE_NUMBER = "com.sun.star.text.textfield.PageNumber"
_REFERENCE = "com.sun.star.text.textfield.GetReference"
_VARIABLE, _SEQUENCE = "com.sun.star.text.textfield.SetExpression", 1
_CONTENTS = "com.sun.star.text.ContentIndex"
_SAME_EDGE_PT = 1.5


class Prose:
    def __init__(self, document: Uno, layout: Layout, page_colors: list[str | None]) -> None:
        self._layout, self._page_colors = layout, page_colors
        self._character_styles = document.StyleFamilies.getByName("CharacterStyles")
        self._has_indexes = bool(document.getDocumentIndexes().getCount())
        self._seen: set[int] = set()
        self._deleted = self._in_field_code = False

    def blocks(self, text: Uno, place: str, behind: str | None = None) -> list[Json]:
        """Each paragraph is given once, however often it is asked for: pages of several styles share headers."""
        found: list[Json] = []
        for block in each(text):
            if hasattr(block, "getCellNames"):
                found += self._tables(block, place, behind)
            elif paragraph := self._paragraph(block, place, behind):
                found.append(paragraph)
        styles.nest_by_indent([block if "spans" in block else {"spans": True} for block in found])
        return found

    def _paragraph(self, paragraph: Uno, place: str, behind: str | None) -> Json | None:
        values = styles.properties(paragraph, _PARAGRAPH)
        frame = self._layout.paragraphs.get(values["SortedTextId"])
        if frame is None or values["SortedTextId"] in self._seen:
            return None
        self._seen.add(values["SortedTextId"])
        fill = color(values["ParaBackColor"])
        entry: Json = {"spans": [], "bookmarks": [], "page": frame.page}
        self._read_portions(paragraph, entry, fill or behind or self._page_colors[frame.page - 1])
        if not frame.box[3] and frame.element.find("SwParaPortion/SwLineLayout[@height!='0']") is None:
            return None
        if not entry["spans"] and frame.element.find("merged") is not None and paragraph.getString():
            return None
        named = re.fullmatch(r"heading ?([1-9])", values["ParaStyleName"], re.IGNORECASE)
        heading = values["OutlineLevel"] or (int(named[1]) if named else None)
        first_indent = values["ParaFirstLineIndent"]
        if label := frame.label():
            level = get(paragraph, "NumberingLevel", 0)
            first_indent = first_indent or _list_indent(paragraph, level)
            entry["list_label"] = label[1].strip() if label[0] == "number" else ""
            if not heading:
                entry |= {"list_kind": label[0], "list_level": level + 1}
        if self._has_indexes and (index := get(paragraph, "DocumentIndex")):
            entry["in_contents"] = bool(index.supportsService(_CONTENTS))
        box, inner = frame.box, frame.inner
        return entry | {
            "place": place,
            "style": values["ParaStyleName"],
            "heading_level": None if values["ParaStyleName"] in ("Title", "Subtitle") else heading,
            "alignment": styles.alignment(values["ParaAdjust"]),
            "indent_pt": round(inner[0] - box[0], 2),
            "fill": fill,
            "last_page": frame.last_page or None,
            "box": [box[0], inner[1], box[2], inner[3]],
            "lines": frame.lines(points(first_indent or 0)),
        }

    def _read_portions(self, holder: Uno, entry: Json, behind: str | None) -> None:
        for portion in each(holder):
            values = styles.properties(portion, _PORTION)
            kind = values["TextPortionType"]
            if kind in _NESTED:
                self._read_portions(portion.getPropertyValue(kind), entry, behind)
            elif kind == "Bookmark" and (portion.IsStart or portion.IsCollapsed):
                entry["bookmarks"].append(portion.Bookmark.getName())
            elif kind == "Redline" and portion.RedlineType == "Delete":
                # These are left only where the changes are locked against being accepted.
                self._deleted = portion.IsStart
            elif kind in ("TextFieldStart", "TextFieldSeparator", "TextFieldEnd"):
                self._in_field_code = kind == "TextFieldStart"
            elif kind in ("Text", "TextField", "LineBreak") and self._is_seen(values):
                text = "\n" if kind == "LineBreak" else portion.getString().replace("\xad", "")
                if kind == "TextField" and text.isdigit() and portion.TextField.supportsService(_PAGE_NUMBER):
                    text = str(entry["page"])  # The field holds the number of whichever page was laid out last.
                if kind == "TextField" and (field := _field_kind(portion.TextField)):
                    entry.setdefault("fields", []).append({"kind": field, "text": text})
                styles.append(entry["spans"], text, self._look(portion, values, behind))

    def _is_seen(self, values: Json) -> bool:
        return not (self._deleted or self._in_field_code or values["CharHidden"] or styles.is_transparent(values))

    def _look(self, portion: Uno, values: Json, behind: str | None) -> Json:
        highlight = color(values["CharHighlight"]) or color(values["CharBackColor"])
        link = values["HyperLinkURL"]
        if not link:
            return styles.style(values, behind, highlight)
        # A link has a character style of its own, which the portion's properties leave out.
        name = portion.UnvisitedCharStyleName
        if name and self._character_styles.hasByName(name):
            link_style = self._character_styles.getByName(name)
            for each_name in ("CharColor", "CharUnderline"):
                if _is_set(link_style, each_name) and not _is_set(portion, each_name):
                    values[each_name] = link_style.getPropertyValue(each_name)
        return styles.style(values, behind, highlight) | {"link": link}

    def _tables(self, table: Uno, place: str, behind: str | None) -> Iterator[Json]:
        """The table, and then those inside it."""
        cells: list[tuple[Json, Frame]] = []
        nested: list[Json] = []
        table_fill, rows = color(table.BackColor), table.getRows()
        row_fills = [color(rows.getByIndex(row).BackColor) or table_fill for row in range(rows.getCount())]
        for name in table.getCellNames():
            cell, row = table.getCellByName(name), int(re.findall(r"\d+", name)[0])
            fill = color(cell.BackColor) or row_fills[min(row, len(row_fills)) - 1]
            indexes = [get(block, "SortedTextId") for block in each(cell)]
            frames = [self._layout.paragraphs[at] for at in indexes if at in self._layout.paragraphs]
            blocks = self.blocks(cell, "table" if place in ("body", "text_box") else place, fill or behind)
            nested += [block for block in blocks if "cells" in block]
            if blocks and frames and (frame := frames[0].cell):
                entry: Json = {"row": row, "row_span": max(1, int(frame.element.get("rowspan", 1))), "fill": fill}
                paragraphs = [block for block in blocks if "spans" in block]
                cells.append((entry | {"page": frame.page, "box": frame.box, "paragraphs": paragraphs}, frame))
        if cells and (whole := cells[0][1].table):
            _number_columns(cells)
            entry = {"kind": "table", "name": table.getName(), "page": whole.page, "box": whole.inner, "place": place}
            yield entry | {"inline": True, "cells": [cell for cell, _ in cells]}
        yield from nested


def _field_kind(field: Uno) -> str | None:
    if field.supportsService(_REFERENCE):
        return "reference"
    return "sequence" if field.supportsService(_VARIABLE) and field.SubType == _SEQUENCE else None


def _number_columns(cells: list[tuple[Json, Frame]]) -> None:
    """Writer knows no columns, only cells of some width in each row. So the columns are where cells start."""
    lefts = [frame.box[0] - (frame.table.box[0] if frame.table else 0) for _, frame in cells]
    edges: list[float] = []
    for left in sorted(lefts):
        if not edges or left - edges[-1] > _SAME_EDGE_PT:
            edges.append(left)
    for (cell, frame), left in zip(cells, lefts, strict=True):
        cell["column"] = sum(edge <= left for edge in edges)
        cell["column_span"] = max(
            1, sum(edge < left + frame.box[2] - _SAME_EDGE_PT for edge in edges) - cell["column"] + 1
        )


def _list_indent(paragraph: Uno, level: int) -> int:
    rules = get(paragraph, "NumberingRules")
    rule = {each.Name: each.Value for each in rules.getByIndex(level)} if rules else {}
    return int(rule.get("FirstLineIndent", 0))


def _is_set(thing: Uno, name: str) -> bool:
    return bool(thing.getPropertyState(name).value == "DIRECT_VALUE")
