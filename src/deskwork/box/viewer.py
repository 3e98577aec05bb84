"""A box's screen in the user's browser: noVNC on loopback, joined to the box through its channel."""

import io
import json
import logging
import mimetypes
import secrets
import socket
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from deskwork.box.channel import Refused, Stream
from deskwork.box.container import Box
from deskwork.errors import HarnessError

SOCKET = "screen"
"""What the name of a screen's WebSocket begins with."""
_SPENT = "This address works only in the first browser that opens it, and only while its attempt or run lasts."


@contextmanager
def viewer(box: Box, prompt: str, ending: Callable[[], str]) -> Iterator[str]:
    """Yields an address for one browser. Call it before the agent starts, who could change the client's files.

    The page shows the prompt beside the screen. `ending` says why the attempt has ended, and is empty until then.
    """
    files, panel = client_files(box), Path(__file__).with_name("viewer.html").read_bytes()
    files["vnc.html"] = files["vnc.html"].replace(b"</body>", panel + b"</body>")

    def read(name: str) -> bytes | None:
        return (
            json.dumps({"prompt": prompt, "ending": ending()}).encode() if name == "attempt.json" else files.get(name)
        )

    landing = "vnc.html?autoconnect=1&resize=scale&path=%2F{folder}%2F" + SOCKET
    with private_site(landing, read, lambda _, browser: relay(box, browser)) as address:
        yield address


def client_files(box: Box) -> dict[str, bytes]:
    """noVNC, from the box's image."""
    with zipfile.ZipFile(io.BytesIO(box.call("guest.vnc.client"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@contextmanager
def private_site(
    landing: str, read: Callable[[str], bytes | None], connect: Callable[[str, ServerConnection], None]
) -> Iterator[str]:
    """Serve files and WebSockets, by name, to the first browser that opens the address that this yields."""

    def accept(browser: ServerConnection) -> None:
        assert browser.request
        connect(browser.request.path.rpartition("/")[2], browser)

    listener = socket.create_server(("127.0.0.1", 0))
    door = _Door(f"127.0.0.1:{listener.getsockname()[1]}", landing, read)
    quiet = logging.Logger(__name__, logging.CRITICAL)
    server = serve(accept, sock=listener, process_request=door.answer, compression=None, logger=quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield door.entrance
    finally:
        # It waits for the spare connections that browsers open, which must not hold the report up.
        threading.Thread(target=server.shutdown, daemon=True).start()


class _Door:
    """Trades the token for a cookie. Cookies ignore ports, so a secret path keeps it from other local servers."""

    def __init__(self, host: str, landing: str, read: Callable[[str], bytes | None]) -> None:
        self._host, self._landing, self._read = host, landing, read
        self._token, self._folder, self._cookie = (secrets.token_urlsafe(24) for _ in range(3))
        self._unspent = threading.Lock()
        self.entrance = f"http://{host}/{self._token}"

    def answer(self, _: ServerConnection, request: Request) -> Response | None:
        """None lets the screen's WebSocket open."""
        origin = f"http://{self._host}"
        if request.headers.get_all("host") != [self._host] or request.headers.get_all("origin") not in ([], [origin]):
            return _reply(HTTPStatus.FORBIDDEN, f"Open the viewer at {origin}.".encode())
        first, _slash, name = urlsplit(request.path).path[1:].partition("/")
        cookies = (pair.strip() for line in request.headers.get_all("cookie") for pair in line.split(";"))
        is_known = any(_same(each, f"viewer={self._cookie}") for each in cookies)
        if _same(first, self._token) and (is_known or self._unspent.acquire(blocking=False)):
            reply = _reply(
                HTTPStatus.SEE_OTHER, location=f"/{self._folder}/{self._landing.format(folder=self._folder)}"
            )
            for path in (f"/{self._folder}/", f"/{self._token}"):  # Each assignment adds a header.
                reply.headers["set-cookie"] = f"viewer={self._cookie}; Path={path}; HttpOnly; SameSite=Lax"
            return reply
        if not (_same(first, self._folder) and is_known):
            return _reply(HTTPStatus.FORBIDDEN, _SPENT.encode())
        if name.startswith(SOCKET):
            return None
        if (content := self._read(name)) is None:
            return _reply(HTTPStatus.NOT_FOUND)
        return _reply(HTTPStatus.OK, content, mimetypes.guess_type(name)[0] or "application/octet-stream")


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _reply(status: HTTPStatus, body: bytes = b"", content_type: str = "text/plain", **more: str) -> Response:
    headers = {
        "content-type": content_type,
        "content-length": str(len(body)),
        "connection": "close",
        "referrer-policy": "no-referrer",
        "x-frame-options": "DENY",
        **{name.replace("_", "-"): value for name, value in more.items()},
    }
    return Response(status.value, status.phrase, Headers(headers), body)


def relay(box: Box, browser: ServerConnection, *, view_only: bool = False) -> None:
    """Join a browser's WebSocket to the box's screen, until either closes."""
    server = "guest.vnc.watch" if view_only else "guest.vnc.attach"
    with suppress(ConnectionClosed, HarnessError, Refused), box.channel.connect(server, 60) as screen:
        threading.Thread(target=_show, args=(screen, browser), daemon=True).start()
        for message in browser:
            if isinstance(message, bytes):
                box.touched = box.touched or (_is_input(message) and not view_only)
                screen.send(message)


def _show(screen: Stream, browser: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        while data := screen.receive():
            browser.send(data)
    browser.close()


def _is_input(message: bytes) -> bool:
    """A key, or the pointer with a button down, as RFC 6143 writes them. noVNC sends each as a message of its own."""
    return (len(message) == 8 and message[0] == 4) or (len(message) == 6 and message[0] == 5 and message[1] != 0)
