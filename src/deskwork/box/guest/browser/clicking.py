"""Clicking, with the same trusted events that a mouse would give, and only on the element that is meant."""

import asyncio
from functools import partial

from .. import Refusal
from . import targets, watching
from .aiming import RECEIVES, Aim, Covered, Opened, aim, covered_by
from .devtools import DialogOpen, Tab
from .elements import Element, find
from .settling import next_frame, perform

_TRIES = 3
_ALT = 1
# A click on a heading or a cell that holds nothing but a link, a wrapper, is meant for the link.
_KIND = """function () {
  const control = closest(this, CONTROLS), field = control?.control ?? control, held = this.querySelectorAll(CONTROLS);
  if (!control && held.length == 1 && is(held[0], 'a, button') && shows(held[0])
    && tidy(held[0].innerText) == tidy(this.innerText)) return 'wrapper';
  if (disabled(this)) return 'disabled';
  if (closest(this, 'select')) return 'select';
  if (is(field, 'input[type=color]')) return 'colour';
  if (is(field, 'input[type=checkbox], input[type=radio]:not(:checked)')) return field.checked ? 'on' : 'off';
  return '';
}"""
_IS_ON = """function () {
  const control = closest(this, CONTROLS);
  return this.isConnected ? (control.control ?? control).checked : null;
}"""
# The page may change under the arriving pointer. A press that would then go astray is kept from it.
_GUARD = f"""function ([x, y]) {{
  const receives = {RECEIVES}, aimed = event => event.isTrusted && Math.hypot(event.x - x, event.y - y) < 3;
  ({watching.WATCH}).call(this);
  const guard = watch.guard = {{}};
  for (const kind of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) watch.on(kind, event => {{
    if (kind == 'pointerdown' && aimed(event) && !guard.from) {{
      guard.from = this.getBoundingClientRect();
      guard.missed = !receives(this, x, y);
    }}
    if (guard.missed && aimed(event) && watch.guard == guard) {{
      event.preventDefault();
      event.stopImmediatePropagation();
    }}
  }});
}}"""
# A press can move the element, as when the field that it leaves shows a message. The hand then follows.
_PRESSED = f"""function ([x, y]) {{
  const {{from, missed}} = watch.guard, to = this.getBoundingClientRect(), receives = {RECEIVES};
  const shift = from && !missed && this.isConnected && !receives(this, x, y) && [to.x - from.x, to.y - from.y];
  return {{missed, shift: shift && receives(this, x + shift[0], y + shift[1]) ? shift : null}};
}}"""


@targets.recorded
async def click(id: str, count: int = 1) -> str:
    element = await find(id)
    if (kind := await element.run(_KIND)) == "wrapper":
        element = await element.related("function () { return this.querySelector(CONTROLS) }") or element
        kind = await element.run(_KIND)
    kind = kind if count else ""
    if kind == "disabled":
        raise Refusal(f"element {id} is disabled")
    if kind == "select":
        raise Refusal(f"element {id} is part of a list of options: use the select tool")
    if kind == "colour":
        raise Refusal(f"element {id} opens a colour picker: use fill, with a colour such as #ff8800")
    made: list[Aim] = []

    async def press() -> str | None:
        try:
            made.append(await press_mouse(element, count))
        except Opened:
            return f"Scrolling to element {id} made the page show more, so it needed no click."
        return None

    async def verify() -> str | None:
        if not made or not await watching.end(made[0].element):
            return None
        if kind in ("on", "off") and count == 1 and await watching.glance(made[0].element, _IS_ON) == (kind == "on"):
            if made[0].dressing is not None:
                raise Refusal(covered_by(id, made[0].dressing))
            raise Refusal(f"element {id} was clicked, but the page left it {'un' * (kind == 'off')}checked")
        return watching.chooser_note(element.tab)

    async with watching.giving_input(element.tab):
        return await perform(element.tab, press, verify)


async def press_mouse(element: Element, count: int = 1, *, alt: bool = False) -> Aim:
    """Click the element `count` times, or only move to it. Its frame is then being watched."""
    for _ in range(_TRIES):
        try:
            target = await _reach(element)
            element = target.element
            if not count:
                await watching.watch(element)
                await _move(element.tab, target.x, target.y)
                return target
            await element.run(_GUARD, target.local)
        except DialogOpen as dialog:
            raise Refusal(f"element {element.id} has not been clicked. {dialog}") from None
        if await _click(target, count, _ALT * alt):
            return target
        await next_frame(element.tab)
    await watching.end(element)
    raise Refusal(f"element {element.id} was not clicked: it moves away, or is covered, when the pointer comes to it")


async def _reach(element: Element) -> Aim:
    try:
        return await aim(element)
    except Covered as covered:  # A row's buttons may take clicks only under the pointer.
        await _move(element.tab, *covered.point)
        await next_frame(element.tab)
        return await aim(element)


async def _move(tab: Tab, x: float, y: float) -> None:
    await tab.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)


async def _click(target: Aim, count: int, modifiers: int) -> bool:
    """False if the press would have gone to something else."""
    element, x, y = target.element, target.x, target.y
    send = partial(element.tab.send, "Input.dispatchMouseEvent", button="left", modifiers=modifiers)
    # Chromium holds a move back until its next frame, unless another event comes behind it.
    await asyncio.gather(_move(element.tab, x, y), send(type="mousePressed", x=x, y=y, clickCount=1, force=0.5))
    pressed = await watching.glance(element, _PRESSED, target.local) or {}
    across, down = pressed.get("shift") or (0, 0)
    x, y = x + across, y + down
    await send(type="mouseReleased", x=x, y=y, clickCount=1)
    if pressed.get("missed"):
        return False
    if count == 2:
        await send(type="mousePressed", x=x, y=y, clickCount=2, force=0.5)
        await send(type="mouseReleased", x=x, y=y, clickCount=2)
    return True
