"""The accessibility nodes of a page. Of a long one that is read again and again, only what may have changed is fetched.

Chromium takes several times as long to give a whole tree as to give a snapshot, which shows where the page has changed.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from .changes import STYLES, Outline
from .devtools import Json, ProtocolError, Tab
from .elements import world

_LONG_NODES = 2000
_NODES_A_REQUEST = 40
"""Asking for one node's children costs about as much as so many nodes of a whole tree."""


@dataclass
class _Page:
    """The long page that was read last."""

    document: str = ""
    outline: Outline | None = None
    """As it was when `nodes` were fetched."""
    nodes: dict[str, Json] = field(default_factory=dict)
    unsure: set[int] = field(default_factory=set)
    """What may have changed at any time since."""
    reuses: int = 0
    is_restless: bool = False
    """Whether so much of it may change that keeping it gains nothing."""


_last = _Page()


async def nodes(tab: Tab, document: str, snapshots: list[Json]) -> list[Json]:
    """The main frame's nodes, its root first. The caller may change them. Any snapshot taken joins `snapshots`."""
    global _last
    if document == _last.document and not _last.is_restless:
        with suppress(ProtocolError):  # A node may go while we look.
            return [dict(node) for node in await _read_again(tab, _last, snapshots)]
    found = await whole(tab, tab.target["targetId"])
    if len(found) > _LONG_NODES and document != _last.document:
        _last = _Page(document)
    return found


async def whole(tab: Tab, frame: str) -> list[Json]:
    """All of a frame's nodes, its root first, without the lines into which its texts are broken."""
    found = (await tab.send("Accessibility.getFullAXTree", frameId=frame))["nodes"]
    return [node for node in found if _role(node) != "InlineTextBox"]


async def reuses() -> int:
    """How often the last long page has been read without fetching it whole."""
    return _last.reuses


async def _read_again(tab: Tab, page: _Page, snapshots: list[Json]) -> list[Json]:
    snapshot, focused, _ = await asyncio.gather(_snapshot(tab), _focused(tab), tab.send("Accessibility.enable"))
    snapshots.append(snapshot)
    now = Outline(snapshot)
    if page.outline:
        page.unsure |= now.changed_since(page.outline) | now.owned() | {focused}
        if found := await _walk(tab, page.nodes, now.clear_of(page.unsure)):
            page.reuses += 1
            return found
        page.is_restless = not page.reuses
    # The page runs on meanwhile, so only what is the same before and after is known to be as the nodes have it.
    found, after = await asyncio.gather(whole(tab, tab.target["targetId"]), _snapshot(tab))
    page.outline, page.nodes, page.reuses = now, {node["nodeId"]: node for node in found}, 0
    page.unsure = Outline(after).changed_since(now) | now.volatile() | now.owned()
    page.unsure |= {node.get("backendDOMNodeId", 0) for node in found if _has_focus(node)}
    return found


async def _walk(tab: Tab, kept: dict[str, Json], unchanged: set[int]) -> list[Json] | None:
    """Fetch nodes from the root down, as far as those that are unchanged. None if that takes too many requests."""
    found = [(await tab.send("Accessibility.getRootAXNode"))["node"]]
    level, requests = found[:], 0
    while level:
        if (requests := requests + len(level)) > len(kept) / _NODES_A_REQUEST:
            return None
        replies = await asyncio.gather(*(tab.send("Accessibility.getChildAXNodes", id=n["nodeId"]) for n in level))
        level = []
        for node in chain.from_iterable(reply["nodes"] for reply in replies):
            found.append(node)
            if node["ignored"] or not node.get("childIds") or _role(node) == "StaticText":
                continue  # The children of one that is ignored have come with it.
            if node.get("backendDOMNodeId") in unchanged and node == kept.get(node["nodeId"]):
                found += _descendants(node, kept)
            else:
                level.append(node)
    return found


def _descendants(node: Json, kept: dict[str, Json]) -> list[Json]:
    found = [node]
    for each in found:
        found += [kept[child] for child in each.get("childIds", ()) if child in kept]
    return found[1:]


async def _snapshot(tab: Tab) -> Json:
    return await tab.send("DOMSnapshot.captureSnapshot", computedStyles=STYLES)


async def _focused(tab: Tab) -> int:
    """The number of the element that has the focus."""
    context = await world(tab, tab.target["targetId"])
    active = (await tab.send("Runtime.evaluate", expression="document.activeElement", contextId=context))["result"]
    if "objectId" not in active:
        return 0
    return int((await tab.send("DOM.describeNode", objectId=active["objectId"]))["node"]["backendNodeId"])


def _has_focus(node: Json) -> bool:
    return any(each["name"] == "focused" for each in node.get("properties", ()))


def _role(node: Json) -> str:
    return str(node.get("role", {}).get("value"))
