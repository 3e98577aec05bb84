"""Which of the box's files a CDP client may have. Its scripts can read every byte that a page is given."""

import itertools
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from .. import Refusal, lockdown
from ..processes import HOME, background

_MAX_MESSAGE_BYTES = 16 << 20
"""Chromium takes no address of more than 2 MB."""


def require(path: str) -> None:
    """Without the shell route, there are only the user's documents: what is in the home folder, and not hidden."""
    real = Path(os.path.realpath(path.replace("\0", "")))
    if lockdown.is_on() and (not real.is_relative_to(HOME) or any(part.startswith(".") for part in real.parts)):
        raise Refusal(f"{path[:200]} needs the shell route. Without it there is only what is in {HOME} and not hidden")


def require_address(url: str) -> None:
    """The same for a file: address."""
    require(unquote(urlsplit(url).path, errors="surrogateescape"))


class Gate:
    """Holds Chromium to that rule, since a script in a local page or in the settings could ask for any file.

    It has a connection of its own, which no page's messages can overload.
    """

    def __init__(self, socket: Any) -> None:
        self._socket, self._numbers = socket, itertools.count(1)

    @classmethod
    async def start(cls, address: str) -> "Gate":
        gate = cls(await connect(address, proxy=None, max_size=_MAX_MESSAGE_BYTES, ping_interval=None))
        await gate._send("Fetch.enable", patterns=[{"urlPattern": "file:*"}])
        if "error" in json.loads(await gate._socket.recv()):
            raise Refusal("the browser cannot be kept from the box's files")
        background(gate._listen())
        return gate

    @property
    def is_up(self) -> bool:
        return self._socket.close_code is None

    async def _send(self, method: str, **parameters: object) -> None:
        await self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": parameters}))

    async def _listen(self) -> None:
        with suppress(WebSocketException):
            async for text in self._socket:
                if (message := json.loads(text)).get("method") == "Fetch.requestPaused":
                    await self._decide(message["params"]["requestId"], message["params"]["request"]["url"])

    async def _decide(self, request: str, url: str) -> None:
        try:
            require_address(url)
        except (Refusal, ValueError):
            await self._send("Fetch.failRequest", requestId=request, errorReason="AccessDenied")
        else:
            await self._send("Fetch.continueRequest", requestId=request)
