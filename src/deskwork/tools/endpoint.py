"""A session, offered to other processes on a Unix socket that only this user can reach."""

import json
import os
import secrets
import shutil
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deskwork.client import Message
from deskwork.errors import HarnessError
from deskwork.tools.listener import Listener

_MAX_MESSAGE_BYTES = 8 << 20
Handler = Callable[[Message], Message]


def socket_folder() -> Path:
    """A new name."""
    return private_root() / secrets.token_hex(8)


def private_root() -> Path:
    """The folder of all this user's attempts' sockets. It is hidden from confined agents, each of which sees its own.

    It is under /tmp whatever TMPDIR says, since a socket's path must be short.
    """
    root = Path(os.path.realpath("/tmp"), f"deskwork-{os.getuid()}")
    root.mkdir(mode=0o700, exist_ok=True)
    found = root.lstat()
    if found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise HarnessError(f"{root} must be a folder that only you can enter: remove it")
    return root


@contextmanager
def endpoint(handle: Handler, private: Path | None = None) -> Iterator[str]:
    """Yields the socket's path, the value of `DESKWORK_ATTEMPT`. A connection carries one JSON line each way."""
    private = private or socket_folder()
    private.mkdir(mode=0o700)
    address, closing = str(private / "attempt"), threading.Event()
    try:
        with Listener(address) as listener:
            accepting = threading.Thread(target=_accept, args=(listener, handle, closing), daemon=True)
            accepting.start()
            try:
                yield address
            finally:
                closing.set()
                with suppress(OSError), socket.socket(socket.AF_UNIX) as waker:
                    waker.connect(address)
                    accepting.join()
    finally:
        shutil.rmtree(private, ignore_errors=True)


def _accept(listener: socket.socket, handle: Handler, closing: threading.Event) -> None:
    with suppress(OSError):
        while True:
            connection, _ = listener.accept()
            if closing.is_set():
                connection.close()
                return
            # Not a daemon: a reply that is on its way is sent before the process exits.
            threading.Thread(target=_answer, args=(connection, handle), daemon=False).start()


def _answer(connection: socket.socket, handle: Handler) -> None:
    connection.settimeout(10)
    with suppress(OSError), connection, connection.makefile("rb") as lines:
        line = rest = lines.readline(_MAX_MESSAGE_BYTES)
        while rest and not rest.endswith(b"\n"):  # A sender that is cut off would never read the refusal.
            rest = lines.readline(_MAX_MESSAGE_BYTES)
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            message = None
        refusal = {"ok": False, "text": "a message is one line of JSON, of at most 8 MB", "image": None}
        connection.sendall(json.dumps(handle(message) if isinstance(message, dict) else refusal).encode() + b"\n")
