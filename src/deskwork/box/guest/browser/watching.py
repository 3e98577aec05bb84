"""What a page made of an input: whether it arrived, and whether anything came of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from .. import Refusal
from ..outline import quoted
from ..processes import background
from . import prompts
from .devtools import Json, Tab
from .elements import Element

WATCH = """function () {
  globalThis.watch?.stop();
  const ending = new AbortController(), observer = new MutationObserver(() => watch.changed = true);
  const roots = new Set([window, this.getRootNode()].filter(each => each != document));
  const watch = globalThis.watch = {
    changed: false, edited: new Set(), checked: new Map(), keys: [], invalid: [],
    on: (kind, listener) => roots.forEach(
      each => each.addEventListener(kind, listener, {capture: true, signal: ending.signal})),
    stop: () => { ending.abort(); observer.disconnect() },
  };
  for (const each of [document, this.getRootNode()])
    observer.observe(each, {subtree: true, childList: true, attributes: true, characterData: true});
  watch.on('input', event => watch.edited.add(event.composedPath()[0]));
  watch.on('keydown', event => watch.keys.push(event));
  watch.on('invalid', event => watch.invalid.push(event));
  watch.on('submit', () => watch.submitted = true);
}"""
# The browser puts the focus on the field that stops a form. A page that only asks about validity does not.
_END = """function () {
  watch.stop();
  const stopped = watch.invalid.find(event => !event.defaultPrevented && is(event.target, ':focus:user-invalid'));
  return {
    changed: watch.changed,
    prevented: Boolean(watch.keys.at(-1)?.defaultPrevented),
    invalid: stopped && !watch.submitted && [label(stopped.target), stopped.target.validationMessage],
  };
}"""


async def watch(element: Element) -> None:
    """Begin to record in the element's frame, as `watch` in our JavaScript."""
    await element.run(WATCH)


async def glance(element: Element, function: str, *arguments: object) -> Any:
    """As `Element.run`, but None if the page has gone, is going or is stopped."""
    with suppress(Refusal):
        return await element.run(function, *arguments, seconds=5)
    return None


async def end(element: Element) -> Json | None:
    """Stop recording, and return what was seen, or None if the page has gone. A form that was stopped is refused."""
    seen: Json | None = await glance(element, _END)
    if seen and seen.get("invalid"):
        name, message = seen["invalid"]
        raise Refusal(f"the form was not sent, since the field {quoted(name)} says: {message}")
    return seen


@asynccontextmanager
async def giving_input(tab: Tab) -> AsyncIterator[None]:
    """Meanwhile a request for a file is kept as `tab.chooser`, and opens no window that these tools cannot reach."""

    async def intercept(enabled: bool) -> None:
        with suppress(Refusal):
            await tab.browser.send("Page.setInterceptFileChooserDialog", tab.session, enabled=enabled)

    await prompts.refuse_if_modal()
    tab.chooser = None
    await tab.send("Page.setInterceptFileChooserDialog", enabled=True)
    try:
        yield
    finally:
        background(intercept(False))  # A page that a dialog has stopped answers only later.


def chooser_note(tab: Tab) -> str | None:
    if not tab.chooser:
        return None
    if "backendNodeId" not in tab.chooser:
        raise Refusal("the page asks for a file dialog that only the screen's tools can use: click it on the screen")
    return "The page asks for a file: give it one with the upload tool."
