"""The address that a client connects to: on loopback, behind a secret, for as long as one attempt lasts."""

import secrets
import selectors
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from deskwork.tools.listener import Listener
from deskwork.tools.session import Session


@contextmanager
def cdp_endpoint(session: Session) -> Iterator[str | None]:
    """Yields the value of `DESKWORK_CDP`, or None without the browser route. Chromium starts on first use."""
    if "browser" not in session.routes:
        yield None
        return
    listener, secret = Listener(("127.0.0.1", 0)), secrets.token_urlsafe(24)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}"
    lasting, ending = socket.socketpair()
    threading.Thread(target=_serve, args=(listener, session, secret, ending), daemon=True).start()
    with lasting:
        yield address


def _serve(listener: Listener, session: Session, secret: str, ending: socket.socket) -> None:
    """From the first connection, which most agents never make, until `ending` has been closed from its other side."""
    with listener, ending, selectors.DefaultSelector() as waiting:
        waiting.register(listener, selectors.EVENT_READ)
        waiting.register(ending, selectors.EVENT_READ)
        if all(key.fileobj is listener for key, _ in waiting.select()):
            from deskwork.tools.cdp.relay import server_on

            with server_on(listener, session, secret) as server:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                ending.recv(1)
