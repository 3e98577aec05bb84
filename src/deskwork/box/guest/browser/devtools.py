"""The connection to Chromium, and what its events say about each tab."""

import asyncio
import itertools
import json
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from .. import Refusal, lockdown
from ..processes import Child, background, until

Json = dict[str, Any]
_PRINT_PREVIEW = "chrome://print/"


class ProtocolError(Refusal):
    """Chromium would not run a command."""


class DialogOpen(Refusal):
    """The page is stopped by a dialog."""


class Tab:
    def __init__(self, browser: "Browser", session: str, target: Json, id: str) -> None:
        self.browser, self.session, self.target, self.id = browser, session, target, id
        self.dialog: Json | None = None
        self.chooser: Json | None = None
        self.loading: set[str] = set()
        self.requests: set[str] = set()
        self.paused: asyncio.Queue[str] = asyncio.Queue()
        """The requests that wait for our answer, while we intercept them."""
        self.loads = 0
        """How many times a frame has begun to load."""
        self.awaited = 0, 0
        """Its `traffic` when keys on the screen last waited for it."""
        self.challenged = False
        """Whether a server has just asked for a password, so that the browser is about to."""
        self.closed = self.crashed = False
        self._requested = 0
        self._waiting: set[asyncio.Timeout] = set()

    @property
    def traffic(self) -> tuple[int, int]:
        """It changes whenever a frame begins to load, or a script makes a request."""
        return self.loads, self._requested

    async def send(self, method: str, seconds: float = 30, **parameters: Any) -> Json:
        """Run a command in the page. It gives up when a dialog opens, since the page then answers nothing."""
        self._check()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds) as patience:
                self._waiting.add(patience)
                try:
                    return await self.browser.send(method, self.session, **parameters)
                finally:
                    self._waiting.discard(patience)
        self._check()
        raise Refusal("the page is not responding: look at the screen, or close the tab")

    async def evaluate(self, expression: str, seconds: float = 30) -> Any:
        reply = await self.send(
            "Runtime.evaluate", seconds, expression=expression, returnByValue=True, awaitPromise=True
        )
        return reply["result"].get("value")

    async def has_loaded(self) -> bool:
        frame = (await self.send("Page.getFrameTree", 10))["frameTree"]["frame"]
        return frame["url"] not in ("", ":") and await self.evaluate("document.readyState", 10) == "complete"

    async def show(self) -> None:
        """Bring the tab, and the browser's window, to the front."""
        await self.browser.send("Page.bringToFront", self.session)
        self.browser.current = self

    def dialog_note(self) -> str:
        assert self.dialog
        kind, message = self.dialog["type"], self.dialog["message"][:1000]
        if kind == "print":
            return "The page shows a print dialog. Answer it with the dialog tool: to accept saves a PDF."
        if kind == "beforeunload":
            message = "Leave this page? Changes may not be saved."
        return f"The page shows a dialog ({kind}): “{message}”. Answer it with the dialog tool."

    def hear(self, event: str, details: Json) -> None:
        match event:
            case "Page.javascriptDialogOpening":
                self.dialog = details
            case "Page.javascriptDialogClosed":
                self.dialog = None
            case "Fetch.requestPaused":
                self.paused.put_nowait(details["requestId"])
            case "Page.fileChooserOpened":
                self.chooser = details
            case "Page.frameStartedLoading":
                self.loading.add(details["frameId"])
                self.loads += 1
            case "Page.frameStoppedLoading" | "Page.frameDetached":
                self.loading.discard(details["frameId"])
            case "Page.frameNavigated" if "parentId" not in details["frame"]:
                self.requests.clear()
            case "Network.requestWillBeSent" if details.get("type") in ("XHR", "Fetch"):
                self.requests.add(details["requestId"])
                self._requested += 1
            case "Network.responseReceivedExtraInfo" if details["statusCode"] == 401:
                asked = {name.lower(): value for name, value in details["headers"].items()}.get("www-authenticate", "")
                self.challenged = asked.lower().startswith(("basic", "digest"))
            case "Network.loadingFinished" | "Network.loadingFailed":
                self.requests.discard(details["requestId"])
            case "Inspector.targetCrashed" | "Inspector.targetReloadedAfterCrash":
                self.crashed = event == "Inspector.targetCrashed"
            case "Target.detachedFromTarget":
                self.closed = True
        if self.dialog or self.closed or self.crashed:
            for patience in self._waiting:
                if not patience.expired():
                    patience.reschedule(0)

    def _check(self) -> None:
        if self.closed:
            raise ProtocolError("the tab has closed")
        if self.crashed:
            raise Refusal("the page has crashed: navigate to load it again")
        if self.dialog:
            raise DialogOpen(self.dialog_note())


class Browser:
    def __init__(self, socket: Any) -> None:
        self.tabs: dict[str, Tab] = {}
        """By session, oldest first."""
        self.current: Tab | None = None
        self.downloads: dict[str, Json] = {}
        self.connected = True
        self._socket = socket
        self._replies: dict[int, asyncio.Future[Json]] = {}
        background(self._listen())

    async def send(self, method: str, session: str | None = None, /, **parameters: Any) -> Json:
        number = next(_commands)
        self._replies[number] = asyncio.get_running_loop().create_future()
        command = {"id": number, "method": method, "params": parameters} | ({"sessionId": session} if session else {})
        try:
            await self._socket.send(json.dumps(command))
            reply = await asyncio.wait_for(self._replies[number], 60)
        except WebSocketException:
            raise ProtocolError("the browser has closed") from None
        except TimeoutError:
            raise Refusal("the browser is not responding") from None
        finally:
            del self._replies[number]
        if "error" in reply:
            raise ProtocolError(f"the browser refused: {reply['error']['message']}")
        return dict(reply["result"])

    async def _listen(self) -> None:
        with suppress(WebSocketException):
            async for text in self._socket:
                message = json.loads(text)
                if "method" in message:
                    self._hear(message["method"], message.get("params", {}), message.get("sessionId", ""))
                elif (reply := self._replies.get(message.get("id"))) and not reply.done():
                    reply.set_result(message)
        self.connected = False
        for session in list(self.tabs):
            self._hear("Target.detachedFromTarget", {"sessionId": session}, "")
        for reply in self._replies.values():
            if not reply.done():
                reply.set_result({"error": {"message": "it has closed"}})

    def _hear(self, event: str, details: Json, session: str) -> None:
        if session in self.tabs:
            self.tabs[session].hear(event, details)
        elif event == "Target.attachedToTarget" and details["targetInfo"]["type"] == "page":
            background(self._adopt(details["sessionId"], details["targetInfo"]))
        elif event == "Target.detachedFromTarget" and details["sessionId"] in self.tabs:
            self.tabs.pop(details["sessionId"]).hear(event, details)
        elif event in ("Target.targetCreated", "Target.targetInfoChanged", "Target.targetDestroyed"):
            self._hear_of_printing(details)
        elif event in ("Browser.downloadWillBegin", "Browser.downloadProgress"):
            self.downloads.setdefault(details["guid"], {"state": "inProgress"}).update(details)

    def _hear_of_printing(self, details: Json) -> None:
        """The print preview stops its page as any dialog does, but is announced only as a page of its own."""
        target = details.get("targetInfo", details)
        tab = next((tab for tab in self.tabs.values() if (tab.dialog or {}).get("target") == target["targetId"]), None)
        if tab and "url" not in target:
            tab.hear("Page.javascriptDialogClosed", {})
        elif not tab and target.get("url") == _PRINT_PREVIEW and self.current:
            dialog = {"type": "print", "message": "", "target": target["targetId"]}
            self.current.hear("Page.javascriptDialogOpening", dialog)

    async def _adopt(self, session: str, target: Json) -> None:
        # A new page is held until we listen to it, so that a dialog in its first script is not missed.
        commands = ["Runtime.runIfWaitingForDebugger"]
        own = target["url"].startswith(("devtools:", _PRINT_PREVIEW)) or ".top-chrome" in target["url"]
        if not (own or target.get("subtype")):
            self.tabs[session] = self.current = Tab(self, session, target, f"t{next(_tabs)}")
            commands = ["Page.enable", "Network.enable", *commands]
        await asyncio.gather(*(self.send(command, session) for command in commands), return_exceptions=True)


_commands = itertools.count(1)
_tabs = itertools.count(1)
_browsers: list[Browser] = []


async def browser() -> Browser:
    """The running browser, started if there is none."""
    if not (_browsers and _browsers[-1].connected):
        address = await _address()
        if not address:
            Child(["chromium"])
            address = await until(_address, 90, every=0.03)
        try:
            found = Browser(await connect(address, proxy=None, max_size=None, ping_interval=None, compression=None))
        except (OSError, WebSocketException):
            raise Refusal("the browser could not be started") from None
        await found.send("Browser.setDownloadBehavior", behavior="default", eventsEnabled=True)
        pages = [{"type": "page"}]
        await found.send(
            "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True, filter=pages
        )
        await until(lambda: found.tabs, 30)
        await found.send("Target.setDiscoverTargets", discover=True, filter=[*pages, {"type": "other"}])
        for tab in list(found.tabs.values()):
            with suppress(Refusal):  # Its first page began to load before we listened.
                await until(tab.has_loaded, 10, every=0.03)
        _browsers[:] = [found]
    return _browsers[-1]


async def running_browser() -> Browser | None:
    """As `browser`, but none is started."""
    return await browser() if (_browsers and _browsers[-1].connected) or await _address() else None


async def current_tab() -> Tab:
    """The tab in front, whichever route put it there."""
    found = await browser()
    if not await until(lambda: found.tabs or not found.connected, 5) or not found.connected:
        found = await browser()  # Closing the last tab ends the browser.
    if not found.tabs:
        raise Refusal("the browser has no tab: open one with the tabs tool")
    return await front_tab(found)


async def front_tab(found: Browser) -> Tab:
    """Of a browser that has one."""
    tabs = list(found.tabs.values())
    if len(tabs) > 1:
        visible = dict(zip(tabs, await asyncio.gather(*map(_visible, tabs)), strict=True))
        tabs.sort(key=lambda tab: (visible[tab], tab is found.current))
    found.current = tabs[-1]
    return found.current


async def _visible(tab: Tab) -> bool:
    try:
        return bool(await tab.evaluate("document.visibilityState == 'visible'", 1))
    except Refusal:
        return tab is tab.browser.current


async def _address() -> str:
    port = lockdown.debugging_port()
    with suppress(OSError, ValueError, EOFError):
        async with asyncio.timeout(20):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                writer.write(f"GET /json/version HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
                await reader.readuntil(b"\r\n\r\n")
                return str(json.loads(await reader.readuntil(b"}"))["webSocketDebuggerUrl"])
            finally:
                writer.close()
    return ""
