"""Pages, tabs and dialogs, and waiting for an action's effect."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from .. import Refusal, lockdown
from ..processes import background, until
from .devtools import DialogOpen, ProtocolError, Tab, browser, current_tab
from .viewer import wait_for_viewer

_NO_SCRIPTS = "matchMedia('(scripting: none)').matches"
"""Such a page runs no timer or listener, not even ours."""
# One frame, so that handlers and observers have run. A hidden page draws none, hence the timer.
_NEXT_FRAME = (
    _NO_SCRIPTS + " || new Promise(done => { requestAnimationFrame(() => setTimeout(done)); setTimeout(done, 200) })"
)
_LOADED = (
    _NO_SCRIPTS
    + " || document.readyState == 'complete' || new Promise(done => addEventListener('load', () => done(true)))"
)


async def heading(tab: Tab) -> str:
    target = (await tab.browser.send("Target.getTargetInfo", targetId=tab.target["targetId"]))["targetInfo"]
    return f"Tab {tab.id}: “{target['title']}” at {target['url'][:2000] or 'about:blank'}"


async def perform(tab: Tab, action: Callable[[], Awaitable[object]]) -> str:
    """Do something to a page, wait for what follows from it, and say where that leaves the browser."""
    found = tab.browser
    tabs, downloads = set(found.tabs), set(found.downloads)
    try:
        await action()
    except DialogOpen:
        pass
    except ProtocolError:
        if not tab.closed:
            raise
    await _settle(tab)
    opened = [each for session, each in found.tabs.items() if session not in tabs]
    for each in opened:
        await _settle(each)
    notes = [f"A new tab, {each.id}, opened." for each in opened] + [f"Tab {tab.id} closed."] * tab.closed
    for guid in found.downloads.keys() - downloads:
        notes.append(await _download_note(tab, guid))
    if found.tabs:
        front = await current_tab()
        notes.append(await heading(front))
        notes += [front.dialog_note()] if front.dialog else ["The page is still loading."] * bool(front.loading)
    return "\n".join(notes)


async def _settle(tab: Tab) -> None:
    def stopped() -> bool:  # A pop-up's dialog stops its opener too.
        return tab.closed or tab.crashed or any(each.dialog for each in tab.browser.tabs.values())

    async def quiet() -> None:
        with suppress(Refusal):  # A new tab may have begun to load before we listened.
            await tab.evaluate(_LOADED, 10)
        for _ in range(5):  # A page may send the browser on to another as soon as it has loaded.
            with suppress(Refusal):
                await tab.evaluate(_NEXT_FRAME, 5)
            if not (tab.loading or tab.requests):
                return
            if not (await until(lambda: not tab.loading, 20) and await until(lambda: not tab.requests, 2)):
                return

    async def drawn() -> None:
        await quiet()
        with suppress(Refusal):
            await wait_for_viewer(tab)

    waiting = background(drawn())
    stopping = background(until(stopped, 120))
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
    return f"The download of {download['suggestedFilename']} has not finished."


def full_url(url: str) -> str:
    url = url.strip()
    lockdown.check_address(url)
    if url.startswith("/"):
        return f"file://{url}"
    if re.match(r"[a-zA-Z][\w+-]*:(?!\d)", url):
        return url
    if not url or " " in url.partition("/")[0]:
        raise Refusal(f"{url!r} is not a web address")
    return f"{'http' if url.startswith(('localhost', '127.')) else 'https'}://{url}"


async def navigate(url: str) -> str:
    address = full_url(url)
    tab = await current_tab()
    await tab.show()

    async def go() -> None:
        tab.hear("Inspector.targetReloadedAfterCrash", {})
        reply = await tab.send("Page.navigate", url=address)
        if reply.get("isDownload"):
            await until(lambda: any(each.get("url") == address for each in tab.browser.downloads.values()), 2)
        elif reply.get("errorText") not in (None, "", "net::ERR_ABORTED"):
            raise Refusal(f"{address} could not be loaded: {reply['errorText']}")

    if tab.dialog:
        raise Refusal(tab.dialog_note())
    return await perform(tab, go)


async def back() -> str:
    tab = await current_tab()
    history = await tab.send("Page.getNavigationHistory")
    if history["currentIndex"] < 1:
        raise Refusal("this tab has no earlier page")
    await tab.show()
    entry = history["entries"][history["currentIndex"] - 1]
    return await perform(tab, lambda: tab.send("Page.navigateToHistoryEntry", entryId=entry["id"]))


async def tabs(action: str, tab: str, url: str) -> str:
    found = await browser()
    if action == "new":
        address = full_url(url) if url else "chrome://newtab"
        before = set(found.tabs)
        await found.send("Target.createTarget", url="about:blank")
        await until(lambda: found.tabs.keys() - before, 10)
        await navigate(address)
    elif action != "list":
        chosen = next((each for each in found.tabs.values() if each.id == tab), None) if tab else await current_tab()
        if not chosen:
            raise Refusal(f"there is no tab {tab!r}: the tabs are {', '.join(t.id for t in found.tabs.values())}")
        if action == "switch":
            await chosen.show()
        else:
            if len(found.tabs) == 1:  # The browser would end with its last tab.
                await found.send("Target.createTarget", url="about:blank")
            await found.send("Target.closeTarget", targetId=chosen.target["targetId"])
            await until(lambda: chosen.closed or chosen.dialog, 10)
    front = await current_tab()
    return "\n".join([await heading(each) + " (in front)" * (each is front) for each in list(found.tabs.values())])


async def dialog(accept: bool, text: str | None) -> str:
    front = await current_tab()
    tab = next((each for each in (front, *front.browser.tabs.values()) if each.dialog), None)
    if not (tab and tab.dialog):
        raise Refusal("no dialog is open. A box drawn by the page itself is part of read_page")
    reply = tab.dialog.get("defaultPrompt", "") if text is None else text
    return await perform(
        tab, lambda: tab.browser.send("Page.handleJavaScriptDialog", tab.session, accept=accept, promptText=reply)
    )
