"""A page as a compact tree, or as text. Both reach into frames and shadow DOM."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress

from ..outline import line, quoted
from . import clickables, long_pages, pdfs, prompts
from .devtools import Json, ProtocolError, Tab, current_tab
from .elements import Key, documents, ids, read_as
from .options import Option, names
from .settling import heading

_SILENT = {"InlineTextBox", "LineBreak", "ListMarker"}
# These say nothing unless they have a name, so their children take their place.
_WRAPPERS = {
    *("generic", "none", "paragraph", "LabelText", "strong", "emphasis", "code", "time", "mark", "superscript"),
    *("subscript", "rowgroup", "cell", "listitem", "group", "figure", "Figcaption", "sectionheader", "sectionfooter"),
    *("LayoutTable", "LayoutTableRow", "LayoutTableCell", "DescriptionList", "Abbr", "Legend", "MenuListPopup"),
}
_FIELDS = {"textbox", "searchbox", "spinbutton", "slider", "Date", "DateTime", "InputTime", "ColorWell"}
_ROLES = {"StaticText": "text", "RootWebArea": "document", "DisclosureTriangle": "button", "InputTime": "time"}
_FLAGS = ("checked", "pressed", "selected", "expanded", "disabled", "required", "focused", "modal")


async def tree(afresh: bool = False) -> list[str]:
    """The front tab's heading, and a line for each element. With `afresh`, nothing that was read before is used."""
    tab = await current_tab()
    printed, frames = await asyncio.gather(pdfs.lines(tab), documents(tab))
    if printed is not None:
        return [await heading(tab), *printed]
    page, top = await asyncio.gather(_read(tab, frames, afresh), _top(tab))
    return [*top, *page.lines()]


async def _read(tab: Tab, frames: dict[str, str], afresh: bool) -> "_Page":
    page = _Page(tab)
    snapshots: list[Json] = []
    for position, (frame, document) in enumerate(frames.items()):
        with suppress(*([ProtocolError] if position else [])):  # A frame may go while we look.
            is_whole = position or afresh
            nodes = await (long_pages.whole(tab, frame) if is_whole else long_pages.nodes(tab, document, snapshots))
            owner = (await tab.send("DOM.getFrameOwner", frameId=frame))["backendNodeId"] if position else None
            page.add(nodes, document, owner)
            with suppress(ProtocolError):
                await clickables.mark(tab, frame, nodes, snapshots)
    return page


async def _top(tab: Tab) -> list[str]:
    """The heading, and any question that the browser shows over the page."""
    title, prompt = await asyncio.gather(heading(tab), prompts.find())
    return [title, *([prompt.note()] if prompt else [])]


class _Page:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._roots: dict[int | None, Json] = {}

    def add(self, nodes: list[Json], document: str, owner: int | None) -> None:
        by_id = {node["nodeId"]: node for node in nodes}
        for node in nodes:
            node["document"] = document
            node["children"] = [by_id[child] for child in node.get("childIds", []) if child in by_id]
        if nodes:
            self._roots[owner] = nodes[0]

    def lines(self) -> Iterator[str]:
        waiting = [(child, 0, "") for child in reversed(self._roots.get(None, {}).get("children", []))]
        while waiting:  # Not by recursion: a page may nest more deeply than Python does.
            node, depth, said = waiting.pop()
            if (role := _value(node, "role")) in _SILENT:
                continue
            name, children = " ".join(_value(node, "name").split()), node["children"]
            number = node.get("backendDOMNodeId")
            if number and number in self._roots:
                children = self._roots[number]["children"]
            properties = {each["name"]: each["value"].get("value") for each in node.get("properties", [])}
            if role == "row" and (cells := _plain_cells(node)) is not None:
                name, children = " | ".join(cells), []
            silent = role in _WRAPPERS and not properties.get("focusable") and (not name or role.endswith("ell"))
            silent = silent or (role == "image" and not name and not properties.get("url"))  # An icon.
            repeats = role == "StaticText" and name in said
            hidden = node["ignored"] or silent or repeats
            if "clickable" in node:
                texts = [each for each in _descendants(node) if _value(each, "role") not in _SILENT | _WRAPPERS]
                if hidden and len(texts) == 1 and _value(texts[0], "role") == "StaticText":
                    texts[0]["clickable"] = ""  # Its text stands for it.
                else:
                    hidden, role = False, "generic" if role == "none" else role
                    name = name or ("" if texts else node["clickable"])
            if number and not hidden:
                details = _details(node, role, properties) + ["clickable"] * ("clickable" in node)
                if children and (options := _options(node)):
                    details, children = [*details, f"options={quoted(' | '.join(options))}"], []
                role = "textbox" if role == "generic" and properties.get("editable") else role
                children = [] if role in _FIELDS and properties.get("editable") != "richtext" else children
                key, role = Key(self._tab, node["document"], number), _ROLES.get(role, role.lower())
                read_as[key] = role, name
                yield line(depth, ids.of(key), role, name, details)
                depth, said = depth + 1, name
            waiting += [(child, depth, said) for child in reversed(children)]


def _value(node: Json, field: str) -> str:
    return str(node[field].get("value", "")) if field in node else ""


def _details(node: Json, role: str, properties: Json) -> list[str]:
    details = [f"value={quoted(value)}"] if (value := _value(node, "value")) else []
    if not properties:
        return details
    details += [f"level={properties['level']}"] if role == "heading" and "level" in properties else []
    details += [flag for flag in _FLAGS if properties.get(flag) in (True, "true")]
    url = str(properties.get("url") or "")
    return details + ([f"-> {url}"] if url and not url.startswith("data:") else [])


def _descendants(node: Json) -> Iterator[Json]:
    waiting = list(reversed(node["children"]))
    while waiting:
        yield (each := waiting.pop())
        waiting += reversed(each["children"])


def _plain_cells(row: Json) -> list[str] | None:
    """The texts of a row's cells, if they hold nothing but text: such a row fits one line."""
    plain = _WRAPPERS | _SILENT | {"StaticText", "columnheader", "rowheader", "gridcell"}
    if "delegates" not in row and all(
        _value(node, "role") in plain and "clickable" not in node and not clickables.is_focusable(node)
        for node in _descendants(row)
    ):
        return [_value(cell, "name") for cell in row["children"] if not cell["ignored"]] or None
    return None


def _options(node: Json) -> list[str]:
    if not any(_value(child, "role") == "MenuListPopup" for child in node["children"]):
        return []
    groups = [each for each in _descendants(node) if _value(each, "role") == "group"]
    group_of = {option.get("nodeId"): _value(group, "name") for group in groups for option in _descendants(group)}
    options = [each for each in _descendants(node) if _value(each, "role") == "option"]
    return names([Option(_value(each, "name"), group_of.get(each["nodeId"], "")) for each in options])


async def text() -> list[str]:
    """The text that is laid out, a block to a line."""
    tab = await current_tab()
    if (printed := await pdfs.lines(tab)) is not None:
        return [await heading(tab), *printed]
    snapshot = await tab.send("DOMSnapshot.captureSnapshot", computedStyles=["display", "visibility", "white-space"])
    lines = (re.sub(r"[^\S\t]+", " ", each).strip() for each in _document_text(snapshot, 0).split("\n"))
    return [*await _top(tab), *filter(None, lines)]


def _document_text(snapshot: Json, number: int) -> str:
    strings, nodes, layout = snapshot["strings"], *(snapshot["documents"][number][key] for key in ("nodes", "layout"))
    frames = dict(zip(*(nodes["contentDocumentIndex"][key] for key in ("index", "value")), strict=True))
    boxes: dict[int, list[int]] = {}
    for box, node in enumerate(layout["nodeIndex"]):
        boxes.setdefault(node, []).append(box)
    parts = []
    ancestors: list[tuple[int, str]] = []  # Each with what separates it from its neighbours.
    for node, parent in enumerate(nodes["parentIndex"]):
        while ancestors and ancestors[-1][0] != parent:
            parts.append(ancestors.pop()[1])
        gap = ""
        for box in boxes.get(node, []):
            display, visibility, spaces = [strings[style] for style in layout["styles"][box]] or ("", "", "")
            if layout["text"][box] >= 0:
                words = strings[layout["text"][box]] if visibility == "visible" else ""
                kept = spaces.startswith(("pre", "break")) or strings[nodes["nodeName"][node]] == "BR"
                parts.append(words if kept else re.sub(r"\s+", " ", words))
            elif display != "inline" and nodes["nodeType"][node] == 1:
                gap = "\t" if display == "table-cell" else " " if display.startswith("inline") else "\n"
                parts.append(gap.strip("\t"))
        if node in frames and node in boxes:
            parts.append(f"\n{_document_text(snapshot, frames[node])}\n")
        ancestors.append((node, gap))
    return "".join(parts)
