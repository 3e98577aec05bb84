"""The guest's end of the saver: it starts one when there is none, and learns from it what LibreOffice does."""

import asyncio
import json
import socket
import subprocess
from contextlib import suppress
from typing import Any

from . import Refusal, sources
from .processes import UID, Child, background

_PIPE = f"/tmp/OSL_PIPE_{UID}_deskwork"
_MODULES = ("office_shapes", "office_save")
_TRIES = 3
# Its source comes as the first line, since the files may have been removed by now.
_BOOTSTRAP = """
import json, sys, types
for name, source in json.loads(input()):
    module = sys.modules["guest." + name] = types.ModuleType("guest." + name)
    module.__package__ = "guest"
    exec(source, vars(module))
module.main(sys.argv[1:])
"""
_Reply = dict[str, Any] | None


class Link:
    """LibreOffice has crashed if the deliverable is no longer open, and was not heard to close."""

    def __init__(self, paths: tuple[str, ...]) -> None:
        self.is_open = False
        self.crashes = 0
        self.closings = 0
        """How often the deliverable has been closed on purpose, which discards what was not saved."""
        self.saved_as = ""
        """The last other name that the deliverable was saved under."""
        self._paths = paths
        self._writer: asyncio.StreamWriter | None = None
        self._reply: asyncio.Future[_Reply] | None = None

    @property
    def busy(self) -> bool:
        """Whether an earlier command has yet to be answered."""
        return bool(self._reply and not self._reply.done())

    async def ask(self, command: str, seconds: float) -> Any:
        """The saver's answer, or None if LibreOffice is not running. A Refusal says why there is no answer."""
        try:
            async with asyncio.timeout(seconds):
                for _ in range(_TRIES):
                    while self._reply and self.busy:
                        await asyncio.wait([self._reply])
                    if not (self._writer or self.is_open or _is_listening()):
                        return None
                    if reply := await self._send(command):
                        if "error" in reply:
                            raise Refusal(f"LibreOffice failed: {reply['error']}")
                        return reply["value"]
        except TimeoutError:
            raise Refusal(f"LibreOffice gave no answer in {seconds:g} s") from None
        raise Refusal("the program that saves it does not run")

    async def _send(self, command: str) -> _Reply:
        """None if the saver ends first."""
        writer = self._writer or await self._start()
        self._reply = asyncio.get_running_loop().create_future()
        writer.write(f"{command}\n".encode())
        return await asyncio.shield(self._reply)

    async def _start(self) -> asyncio.StreamWriter:
        ours, theirs = socket.socketpair()
        with theirs:
            stdio = (theirs.fileno(), theirs.fileno(), subprocess.DEVNULL)
            Child(["/usr/bin/python3", "-I", "-c", _BOOTSTRAP, *self._paths], stdio=stdio)
        reader, self._writer = await asyncio.open_connection(sock=ours)
        self._writer.write(json.dumps([(name, sources.text(name)) for name in _MODULES]).encode() + b"\n")
        background(self._listen(reader, self._writer))
        return self._writer

    async def _listen(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError, ValueError):
                async for line in reader:
                    self._hear(json.loads(line))
        finally:
            writer.close()
            self._writer = None
            self._answer(None)

    def _hear(self, message: dict[str, Any]) -> None:
        if "open" not in message:
            return self._answer(message)
        if self.is_open and not message["open"]:
            if "first" in message:
                self.crashes += 1
            else:
                self.closings += 1
        self.is_open, self.saved_as = message["open"], message.get("saved_as") or self.saved_as
        return None

    def _answer(self, reply: _Reply) -> None:
        if self._reply and self.busy:
            self._reply.set_result(reply)


def _is_listening() -> bool:
    with socket.socket(socket.AF_UNIX) as trial:
        trial.setblocking(False)
        return trial.connect_ex(_PIPE) == 0
