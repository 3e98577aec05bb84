"""Answers that go on after their head: streamed replies and WebSockets."""

import socket
import threading
from collections.abc import Callable, Generator
from contextlib import suppress

from deskwork.tasks.site import Response
from deskwork.web.tls import Wire


class Streamed(Response):
    """Its body comes as `pieces`, which raise OSError if the site breaks off."""

    pieces: Generator[bytes, None, None]

    def __init__(self, head: Response, pieces: Generator[bytes, None, None]) -> None:
        vars(self).update(vars(head), pieces=pieces)


class Switched(Response):
    """A site's consent to a WebSocket. `join` carries it to and from the browser's wire, until either side closes."""

    join: Callable[[Wire], None]

    def __init__(self, head: Response, join: Callable[[Wire], None]) -> None:
        vars(self).update(vars(head), join=join)


class SocketWire:
    """A wire over a socket of this machine."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection

    def receive(self) -> bytes:
        return self.socket.recv(1 << 16)

    def send(self, data: bytes) -> None:
        self.socket.sendall(data)

    def cut(self) -> None:
        """End it in both directions, which also wakes a thread that waits in `receive`."""
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)


class Rewound:
    """A wire that first gives again what was read from it too early."""

    def __init__(self, wire: Wire, early: bytes) -> None:
        self._wire, self._early = wire, early

    def receive(self) -> bytes:
        early, self._early = self._early, b""
        return early or self._wire.receive()

    def send(self, data: bytes) -> None:
        self._wire.send(data)


def splice(browser: Wire, site: Wire, cut_site: Callable[[], None], may_pass: Callable[[int], bool]) -> None:
    """Copy each wire to the other, until one ends or `may_pass` refuses so many bytes. The caller closes both."""

    def copy(source: Wire, sink: Wire) -> None:
        with suppress(OSError):
            while (data := source.receive()) and may_pass(len(data)):
                sink.send(data)
        cut_site()

    threading.Thread(target=copy, args=(browser, site), daemon=True).start()
    copy(site, browser)
