"""Fetch from the internet for a box. Redirects are left to the browser, so that each hop meets the address rule."""

import re
import socket
import ssl
import time
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

import h11
import urllib3
from urllib3.exceptions import ConnectTimeoutError, HTTPError, SSLError

from deskwork.tasks.site import Request, Response
from deskwork.web import upstream
from deskwork.web.addresses import is_allowed, refusal
from deskwork.web.archive import Recorder
from deskwork.web.notices import notice
from deskwork.web.streams import SocketWire, Streamed, Switched, splice
from deskwork.web.tls import Secured, Wire
from deskwork.web.transport import HOP_BY_HOP, MAX_RESPONSE_BYTES, passed_on, too_large
from deskwork.web.upstream import CONNECT_SECONDS, NoTunnel, Upstream

T = TypeVar("T")
MAX_ATTEMPT_BYTES = 2_000_000_000
RESPONSE_SECONDS = 90
_SILENT_SECONDS = 30
_POLL_SECONDS = 300
"""A script's request may be held open until the site has news."""
# Pages, pictures and PDFs are not among these: checks read them, so they are passed on whole or not at all.
_STREAMED = re.compile(r"event-stream|json|text/plain|x-mixed-replace|octet-stream|protobuf|grpc", re.IGNORECASE)
_UPGRADE = {"connection": "Upgrade", "upgrade": "websocket"}
# Once more for a kept connection that the site has just closed. That is done only where repeating is safe.
_RETRY = urllib3.Retry(total=1, connect=False, other=False, redirect=False, respect_retry_after_header=False)
# Every answer must hold the whole page, or neither a check nor a replay could read it.
_PARTIAL = frozenset({"range", "if-range", "if-none-match", "if-modified-since"})


class _Unanswered(Exception):
    def __init__(self, page: Response) -> None:
        self.page = page


class _Way(NamedTuple):
    """Where a request may go."""

    hosts: list[str]
    """The very addresses that were judged: resolving the name again, here or at a proxy, might give another."""
    port: int
    proxy: Upstream | None


class Internet:
    """One attempt's way out. What sites answer goes to the recorder, and deskwork's own notices do not."""

    def __init__(self, allowed: Collection[str], recorder: Recorder) -> None:
        self._allowed, self._recorder = allowed, recorder
        self._trust, self._proxies = ssl.create_default_context(), upstream.configured()
        self._pools = urllib3.PoolManager(64, maxsize=6, ssl_context=self._trust)
        self._tunnels = upstream.tunnelled_pools(self._proxies, num_pools=64, maxsize=6, ssl_context=self._trust)
        self._endings: dict[object, Callable[[], None]] = {}
        """What ends each stream and WebSocket that is open."""
        self._received = 0
        self._answered = self._unreachable = self._closed = False

    def respond(self, request: Request) -> Response:
        """The whole response."""
        return self._answer(request, streams=False)

    def open(self, request: Request) -> Response:
        """As `respond`, but a WebSocket is Switched, and data of no stated length is Streamed."""
        return self._answer(request, streams=True)

    def is_cut_off(self, known_url: str) -> bool:
        """Whether no site at all could be reached. One that is known to exist tells that from an agent's bad guess."""
        if not known_url:
            return False
        if self._unreachable and not self._answered:
            self.respond(Request(known_url, "HEAD"))
        return self._unreachable and not self._answered

    def close(self) -> None:
        self._closed = True
        for key in list(self._endings):
            self._end(key)
        self._recorder.close()
        self._pools.clear()
        self._tunnels.clear()

    def _answer(self, request: Request, streams: bool) -> Response:
        if self._received >= MAX_ATTEMPT_BYTES:
            return notice("Too much data", f"This attempt has used its {MAX_ATTEMPT_BYTES / 1e9:g} GB.")
        try:
            if streams and request.headers.get("upgrade", "").lower() == "websocket":
                return self._switch(request)
            response = self._fetch(request, streams)
        except _Unanswered as unanswered:
            return unanswered.page
        except (OSError, HTTPError, NoTunnel, h11.ProtocolError) as error:
            self._unreachable = True
            return notice("Site not reached", f"{request.host} {_failure(error)}.")
        if not isinstance(response, Streamed):
            self._recorder.add(request, response)
        return response

    def _fetch(self, request: Request, streams: bool) -> Response:
        reply = self._ask(request)
        head = passed_on(reply.status, [(name, _as_sent(value)) for name, value in reply.headers.iteritems()], b"")
        codings = {each.strip() for each in reply.headers.get("content-encoding", "").lower().split(",")}
        if reply.status < 200 or codings & ({"br", "zstd", "compress"} - set(reply.CONTENT_DECODERS)):
            reply.close()
            raise _Unanswered(notice("Site not understood", f"{request.host} answered in a way that was not offered."))
        if streams and reply.length_remaining is None and _STREAMED.search(head.content_type):
            return Streamed(head, self._pieces(request, reply, head))
        with _released(reply):
            return replace(head, body=self._read(request, reply))

    def _ask(self, request: Request) -> urllib3.BaseHTTPResponse:
        way, scheme = self._way(request), urlsplit(request.url).scheme
        headers = _headers(request) | {"accept-encoding": "gzip, deflate"}
        named = {"server_hostname": request.host.removesuffix(".")} if scheme == "https" else {}
        polls = headers.get("sec-fetch-dest") == "empty" or "event-stream" in headers.get("accept", "")

        def ask(host: str) -> urllib3.BaseHTTPResponse:
            pool = (self._tunnels if way.proxy else self._pools).connection_from_host(host, way.port, scheme, named)
            return pool.urlopen(
                *(request.method, _target(request), request.body or None, headers),
                retries=_RETRY,
                redirect=False,
                assert_same_host=False,
                timeout=urllib3.Timeout(connect=CONNECT_SECONDS, read=_POLL_SECONDS if polls else _SILENT_SECONDS),
                preload_content=False,
            )

        reply = _first(way.hosts, ask, ConnectTimeoutError)  # A refused connection is one too.
        self._answered = True
        return reply

    def _switch(self, request: Request) -> Response:
        """Open a WebSocket. Its frames are passed on unread, and are not recorded."""
        way = self._way(request)

        def connect(host: str) -> socket.socket:
            if way.proxy:
                return way.proxy.tunnel(host, way.port)
            return socket.create_connection((host, way.port), CONNECT_SECONDS)

        line = SocketWire(_first(way.hosts, connect, OSError))
        self._endings[line] = line.cut
        try:
            line.socket.settimeout(_SILENT_SECONDS)
            line.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            secure = urlsplit(request.url).scheme == "https"
            wire = Secured(line, request.host.removesuffix("."), self._trust) if secure else line
            answer, site = upstream.ask(wire, "GET", _target(request), _headers(request) | _UPGRADE)
        except BaseException:
            self._end(line)
            raise
        self._answered = True
        fields = [(name.decode(), value.decode(errors="replace")) for name, value in answer.headers]
        head = passed_on(answer.status_code, fields, b"")
        if head.status != 101:
            self._end(line)
            return head

        def join(browser: Wire) -> None:
            line.socket.settimeout(None)
            splice(browser, site, lambda: self._end(line), self._may_pass)

        return Switched(replace(head, headers={**head.headers, **_UPGRADE}), join)

    def _way(self, request: Request) -> _Way:
        try:
            address = urlsplit(request.url)
            port = address.port or {"http": 80, "https": 443}[address.scheme]
            if address.scheme not in ("http", "https") or not request.host:
                raise ValueError
            proxy = self._proxies.get(address.scheme)
            proxy = None if proxy and upstream.is_exempt(request.host, port) else proxy
            if proxy and is_allowed(request.host, port, self._allowed):  # Only the proxy may know the name.
                return _Way([request.host], port, proxy)
            found = [each[4] for each in socket.getaddrinfo(request.host, port, type=socket.SOCK_STREAM)]
        except (ValueError, KeyError):
            raise _Unanswered(notice("Bad address", f"{request.url} is not a web address.", 400)) from None
        hosts = list(dict.fromkeys(str(each[0]) for each in found))
        if reason := refusal(request.host, port, hosts, self._allowed):
            text = f"{reason}, and only public ones may be reached. Whoever starts the run can add --allow-host."
            raise _Unanswered(notice("Address not allowed", text, 403))
        return _Way(hosts, int(found[0][1]), proxy)

    def _read(self, request: Request, reply: urllib3.BaseHTTPResponse) -> bytes:
        body, deadline = bytearray(), time.monotonic() + RESPONSE_SECONDS
        while piece := reply.read1(1 << 16, decode_content=True):
            body += piece
            self._received += len(piece)
            if len(body) > MAX_RESPONSE_BYTES:
                raise _Unanswered(too_large(request))
            if time.monotonic() > deadline:
                raise _Unanswered(notice("Site too slow", f"{request.url} took over {RESPONSE_SECONDS} seconds.", 504))
        return bytes(body)

    def _pieces(
        self, request: Request, reply: urllib3.BaseHTTPResponse, head: Response
    ) -> Generator[bytes, None, None]:
        """The body as it comes. What has come is recorded when either side, or the attempt, ends it."""
        body = bytearray()

        def end() -> None:
            with suppress(OSError, ValueError, RuntimeError):  # It may be over already.
                reply.shutdown()
            self._recorder.add(request, replace(head, body=bytes(body)))

        self._endings[reply] = end
        try:
            with _released(reply):
                while piece := reply.read1(1 << 16, decode_content=True):
                    if not self._may_pass(len(piece)) or len(body) + len(piece) > MAX_RESPONSE_BYTES:
                        raise ConnectionAbortedError
                    body += piece
                    yield piece
        except HTTPError as error:
            raise ConnectionResetError from error
        finally:
            self._end(reply)

    def _may_pass(self, size: int) -> bool:
        self._received += size
        return self._received < MAX_ATTEMPT_BYTES and not self._closed

    def _end(self, key: object) -> None:
        if end := self._endings.pop(key, None):
            end()


@contextmanager
def _released(reply: urllib3.BaseHTTPResponse) -> Iterator[None]:
    """Its connection is used again only if the body was read to its end."""
    try:
        yield
    except BaseException:
        reply.close()
        raise
    finally:
        reply.release_conn()


def _first(hosts: list[str], connect: Callable[[str], T], unreachable: type[Exception]) -> T:
    """What the first host gives that takes the connection."""
    failure: Exception = ConnectionRefusedError()
    for host in hosts:
        try:
            return connect(host)
        except NoTunnel as error:
            failure = error
        except unreachable:
            continue
    raise failure


def _headers(request: Request) -> dict[str, str]:
    dropped = HOP_BY_HOP | _PARTIAL | {"expect", "host"}
    kept = {name: value for name, value in request.headers.items() if name not in dropped}
    return {"host": urlsplit(request.url).netloc.rpartition("@")[2], **kept}


def _target(request: Request) -> str:
    address = urlsplit(request.url)
    return (address.path or "/") + f"?{address.query}" * bool(address.query)


def _as_sent(value: str) -> str:
    """Python reads a header as Latin-1, and sites that go beyond ASCII mean UTF-8."""
    return value.encode("latin-1", "replace").decode(errors="replace")


def _failure(error: Exception) -> str:
    cause = getattr(error, "reason", None) or error
    if isinstance(cause, NoTunnel):
        return f"could not be reached, since {cause}"
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"has no secure connection that can be trusted: {cause.verify_message}"
    if isinstance(cause, socket.gaierror):
        return "is not a name that could be found"
    if isinstance(cause, SSLError):
        return f"has no secure connection that can be trusted: {getattr(cause.args[0], 'verify_message', 'TLS failed')}"
    if isinstance(cause, ConnectionRefusedError):
        return "did not take the connection"
    return "did not send a whole answer"
