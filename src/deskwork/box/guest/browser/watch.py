"""Hear what happens in pages while an outside client drives Chromium, and whether one of its scripts did it.

The listeners run in an isolated world, which pages cannot see. They report with `console.trace`, because the stack
that comes with it reaches into the other worlds, and its outermost frame says whose code set the event off.
"""

import asyncio
import itertools
import json
from collections import deque
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from ..processes import background

Json = dict[str, Any]
_MAX_MESSAGE_BYTES = 16 << 20
_MAX_TEXT = 2000
_SOURCE = "deskwork://watch"

_LISTENERS = """(mark => {
  const names = new WeakMap(), page = Math.random();
  let count = 0;
  const short = text => String(text ?? '').replace(/\\s+/g, ' ').trim().slice(0, 80);
  function describe(element) {
    if (!names.has(element)) names.set(element, `${page}/${++count}`);
    const label = element.ariaLabel || element.labels?.[0]?.firstChild?.textContent.trim()
      || element.labels?.[0]?.innerText || element.placeholder || element.alt
      || (element.matches('select, textarea, form, body, html') ? '' : element.innerText)
      || element.getAttribute('name');
    return {element: names.get(element), tag: element.localName, label: short(label)};
  }
  function content(element) {
    if (element.selectedOptions) return [...element.selectedOptions].map(option => option.label).join(', ');
    if (element.files) return [...element.files].map(file => file.name).join(', ');
    if (element.type == 'checkbox' || element.type == 'radio') return String(element.checked);
    return String(element.value ?? element.innerText ?? '');
  }
  function report(event) {
    // A field that loses the focus tells of a change that was made before.
    const moved = event.type.startsWith('focus') || (event.type == 'change' && event.isTrusted);
    const details = {event: moved ? 'focus' : event.type}, target = event.composedPath()[0];
    if (target instanceof Element) {
      Object.assign(details, describe(target.closest('a, button') ?? target), {upload: !!target.files});
      if (event.type == 'input' || event.type == 'change') details.text = content(target);
    }
    details.text = (details.text ?? event.destination?.url ?? event.key ?? '').slice(0, %(most)d);
    if (event.isTrusted && event.type == 'pointerdown') details.point = [event.screenX | 0, event.screenY | 0];
    console.trace(mark, JSON.stringify(details));
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'input', 'change', 'drop', 'submit', 'formdata'])
    addEventListener(type, report, true);
  for (const type of ['focusin', 'focusout']) addEventListener(type, report, true);
  globalThis.navigation?.addEventListener('navigate', report);
})(%(mark)s)
//# sourceURL=%(source)s"""


class Watch:
    """A connection of its own to Chromium. Each report begins with `mark`, so that clients can be spared them."""

    def __init__(self, socket: Any, mark: str) -> None:
        self.events: deque[Json] = deque(maxlen=500)
        self._socket, self._mark = socket, f"{mark}{next(_watches)}"
        self._targets: dict[str, str] = {}
        self._numbers = itertools.count(1)
        self._awaited, self._answered = 0, asyncio.Event()
        self.listening = background(self._listen())

    @classmethod
    async def start(cls, address: str, mark: str) -> "Watch":
        socket = await connect(address, proxy=None, max_size=_MAX_MESSAGE_BYTES, ping_interval=None, compression=None)
        watch = cls(socket, mark)
        pages = [{"type": "page"}]
        await watch._send(
            "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True, filter=pages
        )
        await watch.catch_up(30)
        return watch

    async def catch_up(self, seconds: float) -> None:
        """Returns when all that Chromium has reported so far has been heard. Raises TimeoutError."""
        self._awaited = next(self._numbers)
        self._answered.clear()
        await self._socket.send(json.dumps({"id": self._awaited, "method": "Browser.getVersion"}))
        await asyncio.wait_for(self._answered.wait(), seconds)

    async def _send(self, method: str, session: str = "", /, **parameters: object) -> None:
        command = {"id": next(self._numbers), "method": method, "params": parameters}
        await self._socket.send(json.dumps(command | ({"sessionId": session} if session else {})))

    async def _listen(self) -> None:
        with suppress(WebSocketException):
            async for text in self._socket:
                with suppress(ValueError, LookupError, TypeError):  # Any script can write to the console.
                    await self._hear(json.loads(text))

    async def _hear(self, message: Json) -> None:
        details, target = message.get("params", {}), self._targets.get(message.get("sessionId", ""), "")
        match message.get("method"):
            case None if message["id"] == self._awaited:
                self._answered.set()
            case "Target.attachedToTarget":
                self._targets[details["sessionId"]] = details["targetInfo"]["targetId"]
                await self._adopt(details["sessionId"])
            case "Target.detachedFromTarget":
                del self._targets[details["sessionId"]]
            case "Runtime.consoleAPICalled" if details["args"][0]["value"] == self._mark:
                if len(report := details["args"][1]["value"]) <= 10 * _MAX_TEXT:
                    self._add(json.loads(report), target, details["stackTrace"])
            case "Network.requestWillBeSent" if details["type"] in ("XHR", "Fetch", "Ping"):
                request = f"{details['request']['method']} {details['request']['url']}"[:_MAX_TEXT]
                if "redirectResponse" not in details:
                    self._add({"event": "request", "text": request}, target, details["initiator"]["stack"])

    def _add(self, event: Json, target: str, stack: Json) -> None:
        addresses = [frame["url"] for frame in stack["callFrames"] if frame["url"] != _SOURCE]
        of_page = ["://" in address or address.startswith("data:") for address in addresses] or [True]
        self.events.append(event | {"target": target, "scripted": not of_page[-1], "direct": not any(of_page)})

    async def _adopt(self, session: str) -> None:
        source = _LISTENERS % {"mark": json.dumps(self._mark), "most": _MAX_TEXT, "source": _SOURCE}
        await self._send("Page.enable", session)
        await self._send("Runtime.enable", session)
        await self._send("Network.enable", session, maxPostDataSize=1, maxTotalBufferSize=1, maxResourceBufferSize=1)
        await self._send(
            "Page.addScriptToEvaluateOnNewDocument", session, source=source, worldName=self._mark, runImmediately=True
        )
        await self._send("Runtime.runIfWaitingForDebugger", session)


_watches = itertools.count(1)
