"""The record of the element that an action names: its role, its name, and where on the screen it was."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from .. import Refusal, picture
from .devtools import Json
from .elements import Element, ids, look_up, read_as, root
from .settling import shown

# The page's corner on the screen, its size there, and its zoom. A window's frame is as wide below as at the sides.
VIEW = """function () {
  const zoom = devicePixelRatio, [width, height] = [innerWidth * zoom, innerHeight * zoom];
  const frame = Math.max(0, outerWidth - width) / 2;
  return [screenX + frame, screenY + outerHeight - height - frame, width, height, zoom];
}"""


@dataclass
class _Target:
    moved: bool = False
    """Whether the screen had to change for the element to show."""
    marked: bool = False
    box: list[int] | None = None
    point: list[int] | None = None
    screen: bytes = b""


_target = _Target()


def recorded(action: Callable[..., Awaitable[str]]) -> Callable[..., Awaitable[Json]]:
    """Make an action on the element `id` return its text, or its refusal, along with what is known of the element."""

    @wraps(action)
    async def run(id: str, **arguments: Any) -> Json:
        global _target
        if not id:
            _target = _Target(marked=True)
            return {"ok": True, "text": await action(id, **arguments)}
        key = ids.key(id)
        _target = target = _Target(moved=key.tab is not key.tab.browser.current)
        try:
            outcome = {"ok": True, "text": await action(id, **arguments)}
        except Refusal as refusal:
            outcome = {"ok": False, "text": str(refusal)}
        if not target.marked:
            with suppress(Refusal):
                await mark(await look_up(id))
        role, name = read_as[key]
        element = {"role": role, "name": name[:200], "box": target.box}
        return outcome | {"element": element, "point": target.point, "pictured": bool(target.screen)}

    return run


async def screen() -> bytes:
    """A JPEG of the screen at the moment when the last action had scrolled to its element."""
    return _target.screen


async def mark(
    element: Element, point: tuple[float, float] | None = None, seen: Json | None = None, *, scrolled: bool = False
) -> None:
    """Note where the element is now, and the point of the tab that is aimed at. An action's first mark stands.

    `seen` has its `quads` and its frame's `view`, if those are known already.
    """
    target, tab = _target, element.tab
    if target.marked:
        return
    target.marked = True
    with suppress(Refusal):
        if element.is_framed or not seen:
            seen = await tab.send("DOM.getContentQuads", 5, objectId=element.named or element.handle)
            seen["view"] = await (await root(tab)).run(VIEW, seconds=5)
        target.box = _box(seen["quads"], seen["view"])
        if point:
            left, top, _, _, zoom = seen["view"]
            target.point = [round(left + point[0] * zoom), round(top + point[1] * zoom)]
        if (scrolled or target.moved) and (target.box or point):
            await shown(tab)
            target.screen = await picture.frame()


def _box(quads: list[list[float]], view: list[float]) -> list[int] | None:
    """The left, top, width and height on the screen of as much of these outlines as is in the page's view."""
    left, top, width, height, zoom = view
    xs = [min(max(x * zoom, 0), width) for quad in quads for x in quad[::2]]
    ys = [min(max(y * zoom, 0), height) for quad in quads for y in quad[1::2]]
    if not quads or max(xs) - min(xs) < 1 or max(ys) - min(ys) < 1:
        return None
    return [round(each) for each in (left + min(xs), top + min(ys), max(xs) - min(xs), max(ys) - min(ys))]
