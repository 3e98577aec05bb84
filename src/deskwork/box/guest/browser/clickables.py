"""Elements that take clicks but have no role, such as an icon with a handler. The accessibility tree omits them."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from .devtools import Json, Tab
from .elements import evaluate, listeners

_EVENTS = {"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"}
_NATIVE = {"a", "button", "input", "select", "textarea", "label", "summary", "option"}
_MAY_HAVE_SOME = """{
  const native = 'a[href], button, input, select, textarea, label, summary';
  [...document.querySelectorAll('*')].some(each => each.shadowRoot || each.localName.includes('-')
    || getComputedStyle(each).cursor == 'pointer' && !closest(each, native));
}"""


class _Document(NamedTuple):
    """A snapshot's nodes, by their place in the document."""

    numbers: list[int]
    parents: list[int]
    tags: list[str]
    attributes: list[dict[str, str]]
    cursors: dict[int, str]
    """Of those that show."""
    texts: dict[int, str]

    def above(self, place: int) -> Iterator[int]:
        while (place := self.parents[place]) >= 0:
            yield place

    def is_native(self, place: int) -> bool:
        return self.tags[place] in _NATIVE and (self.tags[place] != "a" or "href" in self.attributes[place])

    def end(self, place: int) -> int:
        """The place after its last descendant."""
        after = place + 1
        while after < len(self.parents) and self.parents[after] >= place:
            after += 1
        return after


async def mark(tab: Tab, frame: str, nodes: list[Json], snapshots: list[Json]) -> None:
    """Set `clickable` on a frame's accessibility nodes, adding those that are missing.

    A snapshot is slow, so one is taken only if there may be such elements, and kept in `snapshots` for other frames.
    """
    if not nodes:
        return
    heard, suspect = await asyncio.gather(
        listeners(tab, nodes[0]["backendDOMNodeId"], depth=-1), evaluate(tab, frame, _MAY_HAVE_SOME)
    )
    known = {node.get("backendDOMNodeId"): node for node in nodes}
    listening = {each.get("backendNodeId") for each in heard if each["type"] in _EVENTS}
    listening = {number for number in listening if not is_focusable(known.get(number, {}))}
    if not (listening or suspect):
        return
    if not snapshots:
        snapshots.append(await tab.send("DOMSnapshot.captureSnapshot", computedStyles=["cursor", "visibility"]))
    strings = snapshots[0]["strings"]
    for each in snapshots[0]["documents"]:
        if strings[each["frameId"]] == frame:
            _mark(_read(each, strings), listening | _listening_in_shadows(each["nodes"]), known)


def is_focusable(node: Json) -> bool:
    return any(each["name"] == "focusable" and each["value"].get("value") for each in node.get("properties", []))


def _listening_in_shadows(nodes: Json) -> set[int]:
    places = set(nodes["isClickable"]["index"]) & set(nodes["shadowRootType"]["index"])
    return {nodes["backendNodeId"][place] for place in places}


def _read(document: Json, strings: list[str]) -> _Document:
    nodes, layout = document["nodes"], document["layout"]
    cursors, texts = {}, {}
    for place, styles, text, box in zip(
        *(layout[key] for key in ("nodeIndex", "styles", "text", "bounds")), strict=True
    ):
        if styles and strings[styles[1]] == "visible" and box[2] and box[3]:
            cursors[place] = strings[styles[0]]
            texts[place] = strings[text] if text >= 0 else ""
    attributes = [[strings[at] if at >= 0 else "" for at in each] for each in nodes["attributes"]]
    return _Document(
        nodes["backendNodeId"],
        nodes["parentIndex"],
        [strings[name].lower() for name in nodes["nodeName"]],
        [dict(zip(each[::2], each[1::2], strict=True)) for each in attributes],
        cursors,
        texts,
    )


def _mark(document: _Document, listening: set[int | None], known: dict[int | None, Json]) -> None:
    places = {number: place for place, number in enumerate(document.numbers)}
    found = []
    for place, cursor in document.cursors.items():
        tag, listens = document.tags[place], document.numbers[place] in listening
        if tag in ("html", "body") or tag[0] in "#:" or document.is_native(place):
            continue
        if listens and tag in ("table", "tbody", "thead"):  # It listens for its cells, so each needs an id.
            for inner in range(place, document.end(place)):
                known.get(document.numbers[inner], {})["delegates"] = True
        elif listens or (cursor == "pointer" and _begins_pointer(document, place)):
            found.append(place)
    # What listens for the controls inside it, as an application's root does, is no control itself.
    controls = [*found, *filter(document.is_native, document.cursors)]
    holders = {above for place in controls for above in document.above(place)}
    for place in sorted(found):
        if place not in holders or document.cursors[place] == "pointer":
            node = known.get(document.numbers[place]) or _insert(document, place, places, known)
            editable = any(each["name"] == "editable" for each in node.get("properties", []))
            if not editable and (not is_focusable(node) or node["role"].get("value") == "generic"):
                node["clickable"] = _name(document, place)


def _begins_pointer(document: _Document, place: int) -> bool:
    around = list(document.above(place))
    inherited = next((document.cursors[each] for each in around if each in document.cursors), "")
    return inherited != "pointer" and not any(map(document.is_native, around))


def _insert(document: _Document, place: int, places: dict[int, int], known: dict[int | None, Json]) -> Json:
    """Add a node for an element, below the nearest that surrounds it and above those that it surrounds."""
    numbers, end = document.numbers, document.end(place)
    parent = next((known[numbers[each]] for each in document.above(place) if numbers[each] in known), None)
    node: Json = {"backendDOMNodeId": numbers[place], "role": {"value": "generic"}, "ignored": False, "children": []}
    if parent:
        before: list[Json] = []
        after: list[Json] = []
        for child in parent["children"]:
            at = places.get(child.get("backendDOMNodeId"), -1)
            (node["children"] if place < at < end else after if after or at >= end else before).append(child)
        parent["children"] = [*before, node, *after]
        node["document"] = parent["document"]
    known[numbers[place]] = node
    return node


def _name(document: _Document, place: int) -> str:
    """What it could be called if it has neither a name nor a text in the tree."""
    attributes, inner = document.attributes[place], range(place, min(document.end(place), place + 50))
    text = " ".join(document.texts.get(each, "") for each in inner)
    text = "".join(filter(str.isprintable, text)).strip()  # An icon's font uses private characters.
    given = [attributes.get(key) for key in ("aria-label", "title", "alt")]
    return next(filter(None, [*given, text, attributes.get("class"), attributes.get("id")]), "")[:80]
