"""Shell commands, with a time limit and capped output."""

import asyncio
import os
import subprocess
from contextlib import suppress
from typing import Any

from .processes import Child

_PIPE_BYTES = 1 << 16


class _Output:
    """The start and the end of what comes through a pipe. It drains the pipe for as long as anything holds it."""

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = self._tail = b""
        self._total = 0
        self._pipe, self.inlet = os.pipe()
        self._open = True
        with suppress(PermissionError):  # gVisor refuses.
            os.fchmod(self.inlet, 0o666)  # So that the user can write to /dev/stdout.
        os.set_blocking(self._pipe, False)
        asyncio.get_running_loop().add_reader(self._pipe, self._take)

    def _take(self) -> bool:
        try:
            data = os.read(self._pipe, _PIPE_BYTES)
        except BlockingIOError:
            return False
        if not data:
            asyncio.get_running_loop().remove_reader(self._pipe)
            os.close(self._pipe)
            self._open = False
        self._total += len(data)
        room = self._half - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-self._half :]
        return self._open

    def text(self) -> str:
        for _ in range(32):  # What is in the pipe now, but not all that a background job may go on writing.
            if not (self._open and self._take()):
                break
        cut = self._total - len(self._head) - len(self._tail)
        gap = f"\n[{cut} bytes of output left out]\n".encode() if cut else b""
        return (self._head + gap + self._tail).decode(errors="replace")


async def run(command: str, seconds: float, limit: int, root: bool = False) -> dict[str, Any]:
    """`status` is None if time ran out. Jobs that a finished command left in the background keep running."""
    output = _Output(limit)
    # As a file, since the kernel limits an argument's length, and `pkill -f` would match the command's own shell.
    script = os.memfd_create("command")
    try:
        os.write(script, command.encode(errors="replace"))
        os.lseek(script, 0, os.SEEK_SET)
        starter = 'IFS= read -r -d "" deskwork_command; exec </dev/null; eval "$deskwork_command"'
        child = Child(["bash", "-c", starter], root=root, stdio=(script, output.inlet, subprocess.STDOUT))
    finally:
        os.close(script)
        os.close(output.inlet)
    try:
        status = await child.wait(seconds)
    finally:
        if not child.status.done():
            child.kill()
    return {"output": output.text(), "status": status}
