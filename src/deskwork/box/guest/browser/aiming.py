"""Finding a point at which a person could click an element, scrolling and waiting as they would."""

from contextlib import suppress
from typing import NamedTuple

from .. import Refusal
from ..outline import quoted
from ..processes import until
from . import targets
from .devtools import Json, ProtocolError
from .elements import Element, resolve
from .settling import next_frame, quiet

_MOTION_SECONDS = 3

RECEIVES = """(element, x, y) => {
  const hit = element.getRootNode().elementFromPoint(x, y);
  if (!hit) return '';
  const control = closest(element, CONTROLS), other = closest(hit, CONTROLS);
  const own = [element, ...element.labels ?? []].find(each => holds(each, hit));
  if (own) {  // A link in a label, or a button in a card, does something else.
    const acts = is(own, CONTROLS + ', [tabindex]') || getComputedStyle(own).cursor == 'pointer';
    return acts && other && ![own, element].includes(other) && holds(own, other) ? 'partly' : 'wholly';
  }
  if (is(hit, 'html, body')) return '';
  // An icon or a caption may leave its clicks to what surrounds it.
  const passive = control != element && getComputedStyle(element).pointerEvents == 'none';
  if (passive && holds(hit, element) && other == control) return 'wholly';
  // A page may draw its own box, or a hint, over a field.
  const [mine, its] = [element, hit].map(each => each.getBoundingClientRect());
  const dressed = is(element, 'input, textarea') && !holds(hit, element) && element.parentNode.contains(hit)
    && (!is(other, 'a, button, input, select, textarea, label, [role]') || holds(other, element))
    && its.height <= 2 * mine.height + 20 && getComputedStyle(hit).position != 'fixed';
  return dressed ? 'dressed' : '';
}"""
"""How well a click at a point of the element's frame would reach it."""
_DESCRIBE = """element => {
  const whole = lineage(element).findLast(each => is(each, ':modal') || getComputedStyle(each).position == 'fixed');
  return label(whole ?? element);
}"""
_LOOK = f"""function (named) {{
  const receives = {RECEIVES}, describe = {_DESCRIBE};
  const rectangles = node => {{
    if (is(node, 'area')) return areaRectangles(node);
    const range = new Range();
    range.selectNodeContents(node);
    if (node instanceof Element && getComputedStyle(node).visibility != 'visible') return [];
    const own = [...(node instanceof Text ? range : node).getClientRects()].filter(each => each.width && each.height);
    return own.length ? own : [...(node.shadowRoot ?? node).childNodes].flatMap(rectangles);
  }};
  const areaRectangles = area => {{
    const picture = [...document.images].find(each => each.useMap == '#' + closest(area, 'map')?.name);
    const box = picture?.getBoundingClientRect(), numbers = area.coords.split(/[ ,]+/).map(Number);
    if (!box || numbers.length < 3) return box ? [box] : [];
    const [x, y, radius] = numbers, corners = area.shape.startsWith('circ')
      ? [x - radius, y - radius, x + radius, y + radius] : numbers;
    const [xs, ys] = [0, 1].map(axis => corners.filter((_, index) => index % 2 == axis));
    return [{{left: box.left + Math.min(...xs), right: box.left + Math.max(...xs),
      top: box.top + Math.min(...ys), bottom: box.top + Math.max(...ys)}}];
  }};
  const overlap = (one, other) => {{
    const [left, top] = ['left', 'top'].map(side => Math.max(one[side], other[side]));
    const [right, bottom] = ['right', 'bottom'].map(side => Math.min(one[side], other[side]));
    return right - left > 1 && bottom - top > 1 ? {{left, top, right, bottom}} : null;
  }};
  const boxes = [named instanceof Text && named.isConnected ? named : this, ...this.labels ?? []].flatMap(rectangles);
  const view = {{left: 0, top: 0, right: visualViewport.width, bottom: visualViewport.height}};
  const panes = lineage(this).slice(1, -2).filter(each => getComputedStyle(each).overflow != 'visible');
  const inView = boxes.map(box => overlap(box, view)).filter(Boolean).slice(0, 12).map(
    box => panes.reduce((part, pane) => overlap(part, pane.getBoundingClientRect()) ?? part, box));
  const found = {{wholly: [], partly: [], dressed: []}}, steps = [0.5, 0.3, 0.7, 0.1, 0.9, 0.03, 0.97];
  const enough = window == top ? 1 : 50;  // In a frame, the page around it may cover some.
  let middle = null;
  search: for (const down of steps.slice(0, 5)) for (const across of steps) for (const box of inView) {{
    const point = [box.left + across * (box.right - box.left), box.top + down * (box.bottom - box.top)];
    middle ??= point;
    found[receives(this, ...point)]?.push(point);
    if (found.wholly.length >= enough) break search;
  }}
  const [fit, points] = Object.entries(found).find(([, points]) => points.length) ?? ['', []];
  const hit = middle && this.getRootNode().elementFromPoint(...middle), cover = hit && !holds(this, hit) ? hit : null;
  const running = document.getAnimations().filter(
    each => each.playState == 'running' && each.effect.getComputedTiming().endTime < Infinity);
  const animated = element => running.some(each => lineage(element).includes(each.effect.target));
  return {{
    points, middle, size: [innerWidth, innerHeight], dressed: fit == 'dressed', drawn: boxes.length > 0,
    quads: inView.map(box => [box.left, box.top, box.right, box.bottom]), view: ({targets.VIEW})(),
    place: JSON.stringify(this.getBoundingClientRect()), connected: this.isConnected,
    moving: animated(this), clearing: Boolean(cover && animated(cover)),
    untouchable: Boolean(closest(this, '[inert]')) || getComputedStyle(this).pointerEvents == 'none',
    cover: cover && (!holds(cover, this) || getComputedStyle(cover, '::after').content != 'none'
      || getComputedStyle(cover, '::before').content != 'none') ? describe(cover) : null,
  }};
}}"""
_SCROLL = """function (block, named) {
  const shown = [this, ...this.labels ?? [], ...this.children].find(each => each.getClientRects().length)
    ?? this.parentElement ?? this;
  shown.scrollIntoView({block, inline: block == 'center' ? 'nearest' : 'center', behavior: 'instant'});
  if (named instanceof Text && named.isConnected && shown.offsetHeight > innerHeight) {
    const range = new Range();
    range.selectNodeContents(named);
    scrollBy({top: range.getBoundingClientRect().top - innerHeight / 2, behavior: 'instant'});
  }
}"""
_REMEMBER = """function () {
  const alike = () => [...this.ownerDocument.getElementsByTagName(this.localName)].filter(
    each => shows(each) && label(each) == name);
  const name = label(this), length = () => document.body?.innerText.length ?? 0;
  const before = globalThis.before = {alike, length, count: alike().length, text: length(), clicked: false};
  this.addEventListener('click', () => before.clicked = true, {once: true});
}"""
_OPENED = """function () {
  const usable = this.isConnected && shows(this) && !disabled(this), left = before.alike().length;
  return before.clicked || !usable && before.length() > before.text && (left < before.count || before.count == 1);
}"""
_REDRAWN = """function () {
  const alike = before.alike();
  if (!this.isConnected && before.count == 1 && alike.length == 1) return alike[0];
}"""


class Opened(Refusal):
    """Scrolling to the element made the page show more in its place, as a lazy "Show more" does."""


class Covered(Refusal):
    """The element is in view, but a click would not reach it. With the pointer over it, one might."""

    def __init__(self, cause: str, point: tuple[float, float]) -> None:
        super().__init__(cause)
        self.point = point


class Aim(NamedTuple):
    element: Element
    """The one that was asked for, or the same drawn anew."""
    x: float
    y: float
    local: list[float]
    """The same point within the element's frame."""
    dressing: str | None
    """What the page has drawn over the field, if the click can only go to that."""


async def aim(element: Element) -> Aim:
    """Scroll to the element, and find where it can be clicked. It is refused if a person could not click it."""
    seen = await _look_at_rest(element)
    if found := await _choose(element, seen):
        await targets.mark(element, (found.x, found.y), seen)
        return found
    await element.run(_REMEMBER)
    for block in ("center", "end", "start"):  # A bar that stays in place may cover any one of them.
        await element.run(_SCROLL, block, _named(element))
        scrolled = await _look(element)
        if scrolled["place"] != seen["place"] or element.is_framed:
            await next_frame(element.tab)  # The page's observers are told only after a frame.
            await quiet(element.tab)
            if await element.run(_OPENED):
                raise Opened(f"the page changed on scrolling to element {element.id}: read the page again")
            element = await element.related(_REDRAWN) or element
        seen = await _look_at_rest(element)
        if not seen["middle"]:  # What has loaded has pushed it away again.
            await element.run(_SCROLL, block, _named(element))
            seen = await _look(element)
        if found := await _choose(element, seen):
            await targets.mark(element, (found.x, found.y), seen, scrolled=True)
            return found
    await targets.mark(element, None, seen, scrolled=True)
    raise await _obstacle(element, seen)


async def on_page(element: Element, seen: Json, points: list[list[float]]) -> list[tuple[float, float]]:
    """Points of the element's frame, as points of the tab."""
    if not element.is_framed:
        return [(x, y) for x, y in points]
    owner = await element.tab.send("DOM.getFrameOwner", frameId=element.frame)
    try:
        quad = (await element.tab.send("DOM.getBoxModel", backendNodeId=owner["backendNodeId"]))["model"]["content"]
    except ProtocolError:  # The frame is hidden.
        return []
    (left, top, right, right_top, _, _, left_low, low), (width, height) = quad, seen["size"]
    return [
        (
            left + (right - left) * x / width + (left_low - left) * y / height,
            top + (right_top - top) * x / width + (low - top) * y / height,
        )
        for x, y in points
    ]


def _named(element: Element) -> Element:
    return element._replace(handle=element.named or element.handle)


async def _look(element: Element) -> Json:
    return dict(await element.run(_LOOK, _named(element)))


async def _look_at_rest(element: Element) -> Json:
    """Wait while an animation moves the element, or may yet bring it within reach."""
    seen = await _look(element)

    async def at_rest() -> bool:
        nonlocal seen
        place = seen["place"]
        await next_frame(element.tab)
        await next_frame(element.tab)
        seen = await _look(element)
        return bool(seen["place"] == place if seen["points"] else not (seen["moving"] or seen["clearing"]))

    if seen["moving"] or (seen["clearing"] and not seen["points"]):
        await until(at_rest, _MOTION_SECONDS, every=0)
    return seen


async def _choose(element: Element, seen: Json) -> Aim | None:
    for local, (x, y) in zip(seen["points"], await on_page(element, seen, seen["points"]), strict=False):
        if not element.is_framed or (await _hit(element, x, y)).get("frameId") == element.frame:
            return Aim(element, x, y, local, (seen["cover"] or "") if seen["dressed"] else None)
    return None


async def _hit(element: Element, x: float, y: float) -> Json:
    """The node and frame at a point of the tab."""
    view = (await element.tab.send("Page.getLayoutMetrics"))["cssLayoutViewport"]
    if 0 <= x < view["clientWidth"] and 0 <= y < view["clientHeight"]:
        with suppress(ProtocolError):
            return await element.tab.send("DOM.getNodeForLocation", x=int(x + view["pageX"]), y=int(y + view["pageY"]))
    return {}


async def _obstacle(element: Element, seen: Json) -> Refusal:
    id, cover = element.id, seen["cover"]
    if not seen["connected"]:
        return Refusal(f"the page changed on scrolling to element {id}, which is gone: read the page again")
    points = await on_page(element, seen, [seen["middle"]]) if seen["middle"] else []
    if not points:
        return Refusal(
            f"element {id} is {'out of view, where no scrolling reaches' if seen['drawn'] else 'not visible'}"
        )
    if seen["points"] and (hit := await _hit(element, *points[0])):
        over = await resolve(id, element.tab, hit["frameId"], hit["backendNodeId"])
        cover = await over.run(f"function () {{ return ({_DESCRIBE})(this) }}") if over else None
    if seen["untouchable"]:
        return Covered(f"element {id} takes no clicks: the page has disabled the pointer for it", points[0])
    if cover is not None:
        return Covered(covered_by(id, cover), points[0])
    return Covered(f"element {id} is not visible", points[0])


def covered_by(id: str, cover: str) -> str:
    return f"element {id} is covered by {quoted(cover)}: deal with that first"
