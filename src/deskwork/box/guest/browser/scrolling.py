"""Scrolling the page, or whichever part of it scrolls."""

from itertools import count

from .. import Refusal
from ..outline import quoted
from . import targets, watching
from .devtools import Tab, current_tab
from .elements import Element, find, inside, root
from .settling import next_frame, perform

_ENDS = {"up": "top", "top": "top", "down": "bottom", "bottom": "bottom", "left": "left edge", "right": "right edge"}
_SCROLLS = """const scrolls = (element, to) => {
  const [overflow, whole, seen] = ['left', 'right'].includes(to)
    ? ['overflowX', 'scrollWidth', 'clientWidth'] : ['overflowY', 'scrollHeight', 'clientHeight'];
  const style = each => each ? getComputedStyle(each)[overflow] : 'visible', html = document.documentElement;
  const bodyIsPage = style(html) == 'visible';
  if (element[whole] <= element[seen] + 1) return false;
  if (element == document.scrollingElement)
    return !['hidden', 'clip'].includes(style(bodyIsPage ? document.body : html));
  return element != html && !(element == document.body && bodyIsPage) && ['auto', 'scroll'].includes(style(element));
};"""
# What can scroll, by how much of the view it fills. The page behind an overlay, or one that hardly moves, comes last.
# After the first, only large parts count: at the end of a page, a small box in it is not what is meant.
_PANES = f"""function (to) {{
  {_SCROLLS}
  const page = document.scrollingElement, shares = new Map(), steps = 16;
  for (let step = 0; step < steps ** 2; step++) {{
    const x = (step % steps + 0.5) / steps * innerWidth, y = (Math.floor(step / steps) + 0.5) / steps * innerHeight;
    let hit = document.elementFromPoint(x, y), deeper;
    while ((deeper = hit?.shadowRoot?.elementFromPoint(x, y)) && deeper != hit) hit = deeper;
    const around = lineage(hit), fixed = around.some(each => getComputedStyle(each).position == 'fixed');
    for (const each of new Set([...around, page].filter(Boolean)))
      if ((is(each, 'iframe, frame') || scrolls(each, to)) && !(each == page && fixed))
        shares.set(each, (shares.get(each) ?? 0) + 1 / steps ** 2);
  }}
  if (page && scrolls(page, to)) {{
    const hardly = page.scrollHeight < 1.2 * innerHeight && page.scrollWidth < 1.2 * innerWidth;
    shares.set(page, hardly ? 0.3 : 1.01 * (shares.get(page) ?? 0.001));
  }}
  globalThis.panes = [...shares].sort((one, other) => other[1] - one[1])
    .filter(([, share], place) => !place || share >= 0.3)
    .map(([each]) => each);
}}"""
_AROUND = f"""function (to) {{
  {_SCROLLS}
  const found = [this, ...descendants(this), ...lineage(this), document.scrollingElement];
  globalThis.panes = found.filter(each => each && (each == this && is(each, 'iframe, frame') || scrolls(each, to)))
    .slice(0, 1);
}}"""
_MOVE = """function (to) {
  const [width, height] = [Math.min(this.clientWidth, innerWidth), Math.min(this.clientHeight, innerHeight)];
  const [left, top] = {up: [0, -0.9 * height], down: [0, 0.9 * height], top: [0, -1e9], bottom: [0, 1e9],
    left: [-0.9 * width, 0], right: [0.9 * width, 0]}[to];
  const place = () => `${this.scrollLeft} ${this.scrollTop}`, before = place();
  this.scrollBy({left, top, behavior: 'instant'});
  if (place() == before) return null;
  return this == document.scrollingElement && window == parent ? '' : label(this).slice(0, 40);
}"""
_BRING = """function () {
  const shown = [this, ...this.labels ?? [], ...this.children].find(each => each.getClientRects().length);
  shown?.scrollIntoView({block: 'center', behavior: 'instant'});
  return Boolean(shown);
}"""


@targets.recorded
async def scroll(id: str, to: str | None) -> str:
    element = await find(id) if id else None
    tab = element.tab if element else await current_tab()
    await tab.show()

    async def move() -> str | None:
        note = None
        if element and not to:
            await _bring(element)
        else:
            note = await _scroll(tab, element, to or "down")
        await next_frame(tab)  # The page's observers are told only after a frame.
        return note

    async with watching.giving_input(tab):
        return await perform(tab, move)


async def _bring(element: Element) -> None:
    if not await element.run(_BRING):
        raise Refusal(f"element {element.id} is not visible")
    await targets.mark(element, scrolled=True)


async def _scroll(tab: Tab, element: Element | None, to: str) -> str | None:
    if element:
        await targets.mark(element)
    start = element or await root(tab)
    moved = await _move_first(start, _AROUND if element else _PANES, to)
    if moved is not None:
        return f"Scrolled the part of the page that begins {quoted(moved)}." if moved else None
    if element and await element.run("function () { return !panes.length }"):
        await _bring(element)
    if not element and await _turn_wheel(start, to):
        return None
    end = f"{f'what holds element {element.id}' if element else 'the page'} is already at its {_ENDS[to]}"
    if to in ("top", "bottom"):
        return f"Nothing moved: {end}."
    raise Refusal(f"nothing moved: {end}. To scroll another part, give the id of something in it")


async def _move_first(start: Element, listing: str, to: str) -> str | None:
    """Scroll the first pane that can move, and return how its text begins, or "" for the page itself."""
    await start.run(listing, to)
    for place in count():
        if not (pane := await start.related("function (place) { return panes[place] }", place)):
            break
        framed = await inside(pane)
        moved: str | None = await (_move_first(framed, _PANES, to) if framed else pane.run(_MOVE, to))
        if moved is not None:
            return moved
    return None


async def _turn_wheel(document: Element, to: str) -> bool:
    """Whether the page makes something of the wheel, as one does that moves its own content."""
    tab = document.tab
    if await document.run("function () { return panes.length > 0 }"):
        return False
    width, height = await document.run("function () { return [innerWidth, innerHeight] }")
    across, down = {"left": (-0.9, 0), "right": (0.9, 0), "up": (0, -0.9), "down": (0, 0.9)}.get(
        to, (0, -1000 if to == "top" else 1000)
    )
    await watching.watch(document)
    wheel = {"x": width / 2, "y": height / 2, "deltaX": across * width, "deltaY": down * height}
    await tab.send("Input.dispatchMouseEvent", type="mouseWheel", **wheel)
    await next_frame(tab)
    await next_frame(tab)
    seen = await watching.end(document)
    return not seen or bool(seen["changed"])
