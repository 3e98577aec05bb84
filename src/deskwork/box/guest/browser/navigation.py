"""Addresses, history and tabs."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from .. import Refusal, lockdown
from ..processes import until
from .devtools import ProtocolError, Tab, browser, current_tab
from .settling import heading, perform, shown, state_note


def full_url(url: str) -> str:
    url = url.strip()
    lockdown.check_address(url)
    if url.startswith("/"):
        return f"file://{url}"
    address = url
    if not re.match(r"[a-zA-Z][\w+-]*:(?!\d)", url):
        address = f"{'http' if url.startswith(('localhost', '127.')) else 'https'}://{url}"
    if address.lower().startswith(("http://", "https://")) and not _has_host(address):
        raise Refusal(f"{url[:200]!r} is not a web address")
    return address


def _has_host(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return bool(parts.hostname) and " " not in str(parts.hostname) and parts.port != 0
    except ValueError:
        return False


async def navigate(url: str) -> str:
    address = full_url(url)
    tab = await current_tab()
    await tab.show()
    aborted: list[int] = []

    async def go() -> None:
        tab.hear("Inspector.targetReloadedAfterCrash", {})
        reply = await tab.send("Page.navigate", url=address)
        if reply.get("isDownload"):
            await until(lambda: any(each.get("url") == address for each in tab.browser.downloads.values()), 2)
        elif reply.get("errorText") == "net::ERR_ABORTED":
            aborted.append(await _entry(tab))
        elif reply.get("errorText") == "net::ERR_INVALID_AUTH_CREDENTIALS":
            tab.challenged = True
        elif reply.get("errorText"):
            raise Refusal(f"{address} could not be loaded: {reply['errorText']}")

    async def verify() -> None:
        if aborted == [await _entry(tab)] and not address.startswith("javascript:"):
            raise Refusal(f"{address} gave no page, so the tab is where it was. {await state_note(tab)}".strip())

    if tab.dialog:
        raise Refusal(tab.dialog_note())
    return await perform(tab, go, verify)


async def back() -> str:
    tab = await current_tab()
    await tab.show()
    return await perform(tab, lambda: step_history(tab, -1))


async def step_history(tab: Tab, steps: int) -> None:
    history = await tab.send("Page.getNavigationHistory")
    place = history["currentIndex"] + steps
    if not 0 <= place < len(history["entries"]):
        raise Refusal(f"this tab has no {'earlier' if steps < 0 else 'later'} page")
    await tab.send("Page.navigateToHistoryEntry", entryId=history["entries"][place]["id"])


async def _entry(tab: Tab) -> int:
    """The number of the tab's present entry in its history."""
    history = await tab.send("Page.getNavigationHistory")
    return int(history["entries"][history["currentIndex"]]["id"])


async def tabs(action: str, tab: str, url: str) -> str:
    found = await browser()
    notes: list[str] = []
    if action == "new":
        address = full_url(url) if url else "chrome://newtab"
        before = set(found.tabs)
        await found.send("Target.createTarget", url="about:blank")
        await until(lambda: found.tabs.keys() - before, 10)
        notes = [each for each in (await navigate(address)).splitlines() if not each.startswith("Tab ")]
    elif action != "list":
        chosen = next((each for each in found.tabs.values() if each.id == tab), None) if tab else await current_tab()
        if not chosen:
            raise Refusal(f"there is no tab {tab!r}: the tabs are {', '.join(t.id for t in found.tabs.values())}")
        if action == "switch":
            await chosen.show()
        else:
            await _close(chosen)
    front = await current_tab()
    if action in ("switch", "close"):
        await shown(front)
        notes = [front.dialog_note()] if front.dialog else []
    listed = [await heading(each) + " (in front)" * (each is front) for each in list(found.tabs.values())]
    return "\n".join([*notes, *listed])


async def _close(tab: Tab) -> None:
    """As its cross does: a page with unsaved changes may ask first."""
    found = tab.browser
    if len(found.tabs) == 1:  # The browser would end with its last tab.
        await found.send("Target.createTarget", url="about:blank")
    if not (tab.dialog or tab.crashed):
        with suppress(Refusal):
            await tab.send("Page.close", 2)
        await until(lambda: tab.closed or tab.dialog, 2)
        if tab.dialog and not tab.closed:
            await tab.show()
            return
    with suppress(ProtocolError):
        await found.send("Target.closeTarget", targetId=tab.target["targetId"])
    if not await until(lambda: tab.closed, 10):
        raise Refusal(f"tab {tab.id} has not closed: look at the screen")
