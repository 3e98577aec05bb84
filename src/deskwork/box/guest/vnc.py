"""The screen over VNC. Each connection gets a server of its own on a socket pair, so nothing listens in the box."""

import asyncio
import io
import socket
import subprocess
import zipfile
from pathlib import Path

from . import tunnel
from .processes import Child

_CLIENT = Path("/usr/share/novnc")
_SERVER = (
    *("x11vnc", "-inetd", "-display", ":0", "-nopw", "-quiet", "-norc", "-nocmds", "-noremote", "-nolookup"),
    # gVisor has no shared memory for X. The rest keeps it from changing the keyboard or the selection by itself.
    *("-noshm", "-repeat", "-noprimary", "-nosetprimary", "-xkb", "-nowf", "-noscr"),
)


async def client() -> bytes:
    """noVNC's files, as a zip."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in _CLIENT.glob("**/*"):
            if path.is_file():
                archive.writestr(path.relative_to(_CLIENT).as_posix(), path.read_bytes())
    return packed.getvalue()


async def watch(stream: int) -> None:
    """The server takes no input and leaves the clipboard alone, so that watching cannot change a score."""
    await attach(stream, "-viewonly", "-nosel")


async def attach(stream: int, *options: str) -> None:
    ours, theirs = socket.socketpair()
    with theirs:
        Child((*_SERVER, *options), stdio=(theirs.fileno(), theirs.fileno(), subprocess.DEVNULL))
    tunnel.join(stream, *await asyncio.open_connection(sock=ours))
