"""From an id to its element, and running JavaScript on that."""

from typing import Any, NamedTuple

from .. import Refusal
from ..outline import Ids
from .devtools import Json, ProtocolError, Tab


class Key(NamedTuple):
    tab: Tab
    document: str
    """The loader of the element's frame. Node numbers start again in a new process, so they are not enough."""
    node: int


ids: Ids[Key] = Ids("e", "read_page")
read_as: dict[Key, tuple[str, str]] = {}
"""The role and name under which `read_page` last listed each element."""

# Every function that runs on an element can use these.
_HELPERS = """
const CONTROLS = `a[href], area, button, input, select, textarea, label, summary, [contenteditable], [onclick],
  [role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab], [role=option], [role=menuitem]`;
const is = (node, selector) => node instanceof Element && Element.prototype.matches.call(node, selector);
const tidy = text => (text ?? '').replace(/\\s+/g, ' ').trim();
const lineage = node => {  // The node and what surrounds it, through slots and shadow roots.
  const found = [];
  for (; node; node = node.assignedSlot ?? node.parentNode ?? node.host) if (node instanceof Element) found.push(node);
  return found;
};
const closest = (node, selector) => lineage(node).find(each => is(each, selector));
const holds = (outer, inner) => lineage(inner).includes(outer) || [...outer.querySelectorAll('slot')].some(
  slot => slot.assignedNodes({flatten: true}).some(
    each => each instanceof Text ? each.parentNode == inner : lineage(inner).includes(each)));
const descendants = root => [...root.querySelectorAll('*')].flatMap(
  each => each.shadowRoot ? [each, ...descendants(each.shadowRoot)] : [each]);
const shows = element => element.checkVisibility({visibilityProperty: true});
const focused = (root = document) => {
  let active = root.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active;
};
const disabled = element => {
  const control = closest(element, CONTROLS) ?? element;
  return [element, control, control.control].some(each => is(each, ':disabled:not(fieldset)'))
    || closest(element, '[aria-disabled]')?.getAttribute('aria-disabled').toLowerCase() == 'true';
};
const label = element => tidy(element.ariaLabel || element.labels?.[0]?.innerText || element.innerText
  || element.title || element.placeholder || element.alt || element.name || element.localName).slice(0, 200);
const announce = field => {
  field.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  field.dispatchEvent(new Event('change', {bubbles: true}));
};
"""
_ELEMENT = """function () {
  if (this.isConnected) return this instanceof Text ? this.parentElement ?? this.parentNode.host : this.element ?? this;
}"""
_FIELD = """function () {
  if (is(this, 'input, select, textarea') || this.isContentEditable) return this;
  const fields = descendants(this.shadowRoot ?? this).filter(each => is(each, 'input, select, textarea'));
  const wraps = is(this, '[role=combobox], [role=textbox], [role=searchbox], [role=spinbutton]');
  return closest(this, 'label')?.control ?? (wraps && fields.length == 1 && shows(fields[0]) ? fields[0] : this);
}"""


class Element(NamedTuple):
    """It is held in a JavaScript world of our own, so the page can neither see our scripts nor change what they use."""

    id: str
    tab: Tab
    frame: str
    handle: str
    named: str = ""
    """The handle of the node that the id stands for, which may be a text within the element."""

    @property
    def is_framed(self) -> bool:
        return bool(self.frame != self.tab.target["targetId"])

    async def run(self, function: str, *arguments: object, seconds: float = 30) -> Any:
        """Call a JavaScript function with the element as `this`, and return its value."""
        return (await self._call(function, arguments, True, seconds)).get("value")

    async def related(self, function: str, *arguments: object) -> "Element | None":
        """The element that a JavaScript function gives."""
        handle = (await self._call(function, arguments, False, 30)).get("objectId")
        return Element(self.id, self.tab, self.frame, handle) if handle else None

    async def _call(self, function: str, arguments: tuple[object, ...], by_value: bool, seconds: float) -> Json:
        reply = await self.tab.send(
            "Runtime.callFunctionOn",
            seconds,
            objectId=self.handle,
            functionDeclaration=f"function (...all) {{ {_HELPERS} return ({function}).apply(this, all) }}",
            arguments=[
                {"objectId": each.handle} if isinstance(each, Element) else {"value": each} for each in arguments
            ],
            returnByValue=by_value,
            awaitPromise=True,
            userGesture=True,
        )
        if "exceptionDetails" in reply:
            cause = reply["result"].get("description", "").partition("\n")[0]
            raise Refusal(f"that cannot be done to element {self.id}: {cause}")
        return dict(reply["result"])


async def documents(tab: Tab) -> dict[str, str]:
    """The loader of each of the tab's frames, the main frame first."""

    def walk(tree: Json) -> list[Json]:
        return [tree["frame"], *(frame for child in tree.get("childFrames", []) for frame in walk(child))]

    return {frame["id"]: frame["loaderId"] for frame in walk((await tab.send("Page.getFrameTree"))["frameTree"])}


async def world(tab: Tab, frame: str) -> int:
    """The number of our own JavaScript context in a frame."""
    return int((await tab.send("Page.createIsolatedWorld", frameId=frame, worldName="deskwork"))["executionContextId"])


async def evaluate(tab: Tab, frame: str, script: str, seconds: float = 30) -> Any:
    """The value of a script in our own context of a frame."""
    options = {"contextId": await world(tab, frame), "awaitPromise": True, "returnByValue": True}
    reply = await tab.send("Runtime.evaluate", seconds, expression=f"{{ {_HELPERS} {script} }}", **options)
    return reply["result"].get("value")


async def hold(id: str, tab: Tab, frame: str, node: int) -> Element | None:
    """A node of a frame, by its number."""
    found = await tab.send("DOM.resolveNode", backendNodeId=node, executionContextId=await world(tab, frame))
    return Element(id, tab, frame, found["object"]["objectId"]) if "objectId" in found["object"] else None


async def resolve(id: str, tab: Tab, frame: str, node: int) -> Element | None:
    """The element that is, or holds, a node. None if it has left the page."""
    named = await hold(id, tab, frame, node)
    element = await named.related(_ELEMENT) if named else None
    return element._replace(named=named.handle) if element and named else None


async def root(tab: Tab, frame: str = "") -> Element:
    """The document of a frame, or else of the tab."""
    frame = frame or tab.target["targetId"]
    found = await tab.send("Runtime.evaluate", expression="document", contextId=await world(tab, frame))
    return Element("", tab, frame, found["result"]["objectId"])


async def inside(element: Element) -> Element | None:
    """The document that an element shows, if it is a frame."""
    node = (await element.tab.send("DOM.describeNode", objectId=element.handle))["node"]
    return await root(element.tab, node["frameId"]) if "contentDocument" in node else None


async def listeners(tab: Tab, node: int, depth: int = 1) -> list[Json]:
    """The page's own listeners on a node, and to a depth below it, short of frames and shadow roots."""
    # Asked about those of another JavaScript world, as `pierce` does, Chromium mixes the worlds up and may crash.
    handle = (await tab.send("DOM.resolveNode", backendNodeId=node))["object"]["objectId"]
    return list((await tab.send("DOMDebugger.getEventListeners", objectId=handle, depth=depth))["listeners"])


async def look_up(id: str) -> Element:
    """The element that has this id. It is refused if that has gone."""
    key = ids.key(id)
    try:
        frame = next((frame for frame, loader in (await documents(key.tab)).items() if loader == key.document), None)
        element = await resolve(id, key.tab, frame, key.node) if frame else None
    except ProtocolError:
        raise ids.stale(id) from None
    if not element:
        raise ids.stale(id)
    return element


async def find(id: str) -> Element:
    """The element, with its tab brought to the front."""
    element = await look_up(id)
    await element.tab.show()
    return element


async def find_field(id: str) -> Element:
    """The element, or the field that it labels or wraps."""
    element = await find(id)
    return await element.related(_FIELD) or element
