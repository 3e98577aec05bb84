"""Admit the clients that know the secret, and join each to the box's Chromium."""

import json
import logging
import secrets
import threading
from http import HTTPStatus

from websockets.exceptions import WebSocketException
from websockets.http11 import Request, Response
from websockets.sync.server import Server, ServerConnection, serve

from deskwork.box.channel import Refused
from deskwork.errors import HarnessError
from deskwork.tools.cdp.connection import Connection
from deskwork.tools.cdp.recorder import Recorder
from deskwork.tools.cdp.upstream import MAX_MESSAGE_BYTES, Upstream
from deskwork.tools.listener import Listener
from deskwork.tools.session import Session

MAX_CONNECTIONS = 16
_TICK_SECONDS = 0.2


def server_on(listener: Listener, session: Session, secret: str) -> Server:
    relay = _Relay(session, listener.getsockname()[1], secret)
    return serve(
        relay.serve,
        sock=listener,
        process_request=relay.answer,
        close_timeout=1,
        ping_interval=None,  # A client that waits for its model may answer nothing.
        max_size=MAX_MESSAGE_BYTES,
        max_queue=1,
        compression=None,
        logger=logging.Logger(__name__, logging.CRITICAL),
    )


class _Relay:
    def __init__(self, session: Session, port: int, secret: str) -> None:
        self._session, self._recorder = session, Recorder(session)
        self._hosts, self._secret = (f"127.0.0.1:{port}", f"localhost:{port}"), secret
        self._places = threading.Semaphore(MAX_CONNECTIONS)
        self._address = f"{self._hosts[0]}/{self._secret}"

    def answer(self, client: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        secret, _, path = request.path.partition("?")[0][1:].partition("/")
        hosts, origins = request.headers.get_all("host"), request.headers.get_all("origin")
        # A web page in a browser on this machine sends its origin, or with a rebound name another host.
        local = len(hosts) == 1 and hosts[0] in self._hosts and origins in ([], [f"http://{hosts[0]}"])
        if not (local and secrets.compare_digest(secret.encode(errors="replace"), self._secret.encode())):
            return client.respond(HTTPStatus.FORBIDDEN, "Use the whole of DESKWORK_CDP, and not from a web page.\n")
        if self._session.status:
            return client.respond(HTTPStatus.GONE, f"{self._session.ending}\n")
        if path.strip("/") == "json/version":
            return self._version(client)
        if path:
            return client.respond(HTTPStatus.NOT_FOUND, "Only /json/version and the browser's WebSocket are offered.\n")
        return None

    def serve(self, client: ServerConnection) -> None:
        if not self._places.acquire(blocking=False):
            client.close(1013, f"an attempt has at most {MAX_CONNECTIONS} connections")
            return
        box, over = self._session.box, threading.Event()
        try:
            address = self._recorder.start_browser()["address"]
            threading.Thread(target=self._accompany, args=(client, over), daemon=True).start()
            with box.channel.connect("guest.browser.relay.attach", 60) as stream:
                Connection(client, Upstream(stream, address), box, self._recorder).serve()
        except (Refused, HarnessError, WebSocketException) as error:
            client.close(1011, str(error).encode("ascii", "replace").decode()[:120])
        except Exception as error:  # noqa: BLE001
            client.close(1011, self._session.refusal(error).encode("ascii", "replace").decode()[:120])
        finally:
            over.set()
            self._places.release()

    def _version(self, client: ServerConnection) -> Response:
        try:
            found = self._recorder.start_browser()
        except (Refused, HarnessError) as error:
            return client.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{error}\n")
        version = {
            "Browser": found["product"],
            "Protocol-Version": found["protocolVersion"],
            "User-Agent": found["userAgent"],
            "V8-Version": found["jsVersion"],
            "webSocketDebuggerUrl": f"ws://{self._address}",
        }
        response = client.respond(HTTPStatus.OK, json.dumps(version))
        del response.headers["content-type"]
        response.headers["content-type"] = "application/json"
        return response

    def _accompany(self, client: ServerConnection, over: threading.Event) -> None:
        """Keep the record up to date while the client is silent, and end its connection with the attempt."""
        try:
            while not (self._session.ended.wait(_TICK_SECONDS) or over.is_set()):
                self._recorder.tick()
        except Exception as error:  # noqa: BLE001
            self._session.refusal(error)
        if self._session.status:
            client.close(1001, self._session.ending)
