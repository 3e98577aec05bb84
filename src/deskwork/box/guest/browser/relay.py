"""The box's side of the relay through which an outside client drives Chromium."""

import asyncio
import os
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException

from .. import Refusal, lockdown, tunnel
from ..processes import until
from . import devtools, local_files
from .devtools import Json, Tab
from .settling import presented
from .watch import Watch

_DRAWING_SECONDS = 2
_watches: list[Watch] = []
_gates: list[local_files.Gate] = []


async def start(mark: str) -> Json:
    """Start Chromium if need be, and watch its pages. Returns its version, and the address of its WebSocket."""
    found = await devtools.browser()
    address = await devtools._address()
    try:
        if lockdown.is_on() and not (_gates and _gates[-1].is_up):
            _gates[:] = [await local_files.Gate.start(address)]
        if not _watches or _watches[-1].listening.done():
            _watches[:] = [await Watch.start(address, mark)]
    except (OSError, WebSocketException):
        raise Refusal("the browser could not be started") from None
    return await found.send("Browser.getVersion") | {"address": address}


async def attach(stream: int) -> None:
    """Join a stream to Chromium's debugging port."""
    try:
        connection = await asyncio.open_connection("127.0.0.1", urlsplit(await devtools._address()).port)
    except OSError:
        raise Refusal("the browser has closed") from None
    tunnel.join(stream, *connection)


async def events(mark: str) -> list[Json]:
    """What has happened in the pages since this was last called."""
    watch = _watches[-1]
    with suppress(TimeoutError, WebSocketException):
        await watch.catch_up(1)
    heard = list(watch.events)
    watch.events.clear()
    if watch.listening.done() and await devtools._address():  # A message was too large for it.
        await start(mark)
    return heard


async def show(target: str) -> None:
    """Bring a page to the front, where a person who worked in it would have it."""
    if tab := await _tab(target):
        await tab.show()


async def settle(target: str, seconds: float) -> str:
    """Wait so long for a page to load, and then until it is drawn. Returns its title and address."""
    if not (tab := await _tab(target)):
        return ""
    await presented(tab, _DRAWING_SECONDS)
    if seconds and (tab.loading or tab.requests):
        await until(lambda: not (tab.loading or tab.requests) or tab.dialog or tab.closed, seconds)
        await presented(tab, _DRAWING_SECONDS)
    page = (await tab.browser.send("Target.getTargetInfo", targetId=target))["targetInfo"]
    return f"Tab {tab.id}: “{page['title'][:200]}” at {page['url'][:2000] or 'about:blank'}"


async def keep_open(closing: str) -> None:
    """Open a blank tab if the one that is to be closed is the last, since Chromium would end with it."""
    found = await devtools.browser()
    others = (await found.send("Target.getBrowserContexts"))["browserContextIds"]
    lasting = [tab.target["targetId"] for tab in found.tabs.values() if tab.target["browserContextId"] not in others]
    if lasting == [closing]:
        before = set(found.tabs)
        await found.send("Target.createTarget", url="about:blank")
        await until(lambda: found.tabs.keys() - before, 10)


async def require_files(paths: list[str]) -> None:
    """Refuse files that a page may not be given. For one that is missing, Chromium would give it an empty one."""
    for path in paths:
        local_files.require(path)
        if not (os.path.isabs(path) and os.path.isfile(path)):
            raise Refusal(f"there is no file {path[:200]} in the box")


async def require_address(url: str) -> None:
    """Refuse a file: address with its cause, where Chromium would only say that access is denied."""
    with suppress(ValueError):
        local_files.require_address(url)


async def _tab(target: str) -> Tab | None:
    """The page with this id, or with no id the one that came to the front last. It never starts the browser."""
    if _watches[-1].listening.done():
        return None
    found = await devtools.browser()
    return next(
        (tab for tab in found.tabs.values() if tab.target["targetId"] == target), None if target else found.current
    )
