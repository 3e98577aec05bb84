"""Waiting for what follows from an action, and saying where that leaves the browser."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from .. import Refusal, picture
from ..processes import background, until
from . import prompts
from .devtools import Browser, DialogOpen, ProtocolError, Tab, current_tab, front_tab
from .elements import evaluate
from .viewer import wait_for_viewer

Step = Callable[[], Awaitable[str | None]]
"""It returns a note for the agent, if it has one."""

NO_SCRIPTS = "matchMedia('(scripting: none)').matches"
"""In such a page no timer or listener of ours is ever called."""
# One frame, so that handlers and observers have run. A hidden page draws none, hence the timer.
_NEXT_FRAME = f"""{NO_SCRIPTS} || new Promise(done => {{
  requestAnimationFrame(() => setTimeout(done));
  setTimeout(done, 200);
}})"""
_LOADED = f"""document.readyState == 'complete' || {NO_SCRIPTS}
  || new Promise(done => addEventListener('load', () => done(true)))"""


async def heading(tab: Tab) -> str:
    target = (await tab.browser.send("Target.getTargetInfo", targetId=tab.target["targetId"]))["targetInfo"]
    return f"Tab {tab.id}: “{target['title']}” at {target['url'][:2000] or 'about:blank'}"


async def perform(tab: Tab, action: Step, verify: Step | None = None) -> str:
    """Do something to a page, wait for what follows from it, and say where that leaves the browser.

    `verify` runs once the page is at rest, and refuses if the action did not have its effect.
    """
    found = tab.browser
    tabs, downloads, traffic = set(found.tabs), set(found.downloads), tab.traffic
    tab.requests.clear()  # One that the page keeps open is no effect of this action.
    notes: list[str | None] = []
    try:
        notes.append(await action())
    except DialogOpen:
        pass
    except Refusal as refusal:
        if not (isinstance(refusal, ProtocolError) and tab.closed):
            await shown(tab)
            raise
    await _settle(tab, traffic)
    if verify and not _is_stopped(tab):
        notes.append(await verify())
    opened = [each for session, each in found.tabs.items() if session not in tabs]
    for each in opened:
        await _settle(each)
    notes += [f"A new tab, {each.id}, opened." for each in opened if not each.closed]
    notes += [f"Tab {tab.id} closed."] * tab.closed
    for guid in [guid for guid in found.downloads if guid not in downloads]:
        notes.append(await _download_note(tab, guid))
    if found.tabs:
        front = await current_tab()
        if front.dialog or front is not tab or found.tabs.keys() != tabs:
            await shown(front)
        notes += await asyncio.gather(heading(front), state_note(front))
    return "\n".join(filter(None, notes))


async def state_note(tab: Tab) -> str:
    """What keeps the tab from being as it will be, if anything does."""
    if tab.dialog:
        return tab.dialog_note()
    if prompt := await prompts.find(awaited=tab.challenged):
        return prompt.note()
    tab.challenged = False
    return "The page is still loading." * bool(tab.loading)


async def next_frame(tab: Tab) -> None:
    with suppress(Refusal):
        await evaluate(tab, tab.target["targetId"], _NEXT_FRAME, 5)


async def quiet(tab: Tab) -> None:
    """Wait until the page has run its handlers, has loaded, and has the answers to its scripts' requests."""
    for _ in range(5):  # A page may send the browser on to another as soon as it has loaded.
        await next_frame(tab)
        if _is_stopped(tab) or not (tab.loading or tab.requests):
            return
        if not await until(lambda: not tab.loading or _is_stopped(tab), 20):
            return
        if not await until(lambda: not tab.requests or _is_stopped(tab), 2):
            return


async def ready_for_keys(found: Browser) -> None:
    """Wait for what keys on the screen have made the page in front load. What never ends is awaited only once."""
    if found.tabs:
        tab = await front_tab(found)
        await next_frame(tab)
        if tab.traffic != tab.awaited:
            await quiet(tab)
            await shown(tab)  # Chromium drops the keys that reach a page before it is on the screen.
            tab.awaited = tab.traffic


async def shown(tab: Tab) -> None:
    """Wait until the screen shows the page as it is now, which is some frames after the page has drawn itself."""
    if tab.dialog:
        await picture.at_rest()
        return
    before = tab.loads, set(tab.browser.tabs)
    waiting = background(presented(tab, 5))
    try:  # A page that is replaced or hidden meanwhile may never present another frame.
        while not waiting.done() and before == (tab.loads, set(tab.browser.tabs)):
            await asyncio.wait([waiting], timeout=0.02)
    finally:
        waiting.cancel()


async def presented(tab: Tab, seconds: float) -> None:
    """Wait so long for the page's next frame to be on the screen."""
    # Chromium ends a gesture only when a new frame has been presented. One that goes nowhere gives the page no event.
    with suppress(Refusal):
        await tab.send("Input.synthesizeScrollGesture", seconds, x=0, y=0, gestureSourceType="mouse")


def _is_stopped(tab: Tab) -> bool:
    """A pop-up's dialog stops its opener too."""
    return tab.closed or tab.crashed or any(each.dialog for each in tab.browser.tabs.values())


async def _drawn(tab: Tab, before: tuple[int, int] | None) -> None:
    if before == tab.traffic and not tab.loading:  # Most actions load nothing, and then only the screen is awaited.
        await shown(tab)
        if before == tab.traffic:
            return
    with suppress(Refusal):  # A new tab may have begun to load before we listened.
        await evaluate(tab, tab.target["targetId"], _LOADED, 10)
    for _ in range(2):  # A timer may send the browser on meanwhile.
        await quiet(tab)
        with suppress(Refusal):
            await wait_for_viewer(tab)
        loads = tab.loads
        await shown(tab)
        if tab.loads == loads:
            return


async def _settle(tab: Tab, before: tuple[int, int] | None = None) -> None:
    """Wait until the tab is at rest and on the screen, or is stopped. `before` is its traffic before the action."""
    waiting = background(_drawn(tab, before))
    stopping = background(until(lambda: _is_stopped(tab), 120))
    try:
        await asyncio.wait([waiting, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        stopping.cancel()


async def _download_note(tab: Tab, guid: str) -> str:
    download = tab.browser.downloads[guid]
    await until(lambda: download["state"] != "inProgress", 30)
    if download["state"] == "completed":
        return f"Downloaded to {download.get('filePath') or download['suggestedFilename']}"
    if download["state"] == "canceled":
        raise Refusal(f"the download of {download['suggestedFilename']} failed")
    return f"The download of {download['suggestedFilename']} has not finished."
