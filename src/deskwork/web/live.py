"""Fetch from the internet for a box. Redirects are left to the browser, so that each hop meets the address rule."""

import socket
import ssl
import time
from collections.abc import Collection
from urllib.parse import urlsplit

import urllib3
from urllib3.exceptions import ConnectTimeoutError, HTTPError, SSLError

from deskwork.tasks.site import Request, Response
from deskwork.web.addresses import refusal
from deskwork.web.archive import Recorder
from deskwork.web.notices import notice
from deskwork.web.transport import HOP_BY_HOP, MAX_RESPONSE_BYTES, passed_on, too_large

MAX_ATTEMPT_BYTES = 2_000_000_000
RESPONSE_SECONDS = 90
_TIMEOUT = urllib3.Timeout(connect=10, read=30)
# Once more for a kept connection that the site has just closed. That is done only where repeating is safe.
_RETRY = urllib3.Retry(total=1, connect=False, other=False, redirect=False, respect_retry_after_header=False)
# Every answer must hold the whole page, or neither a check nor a replay could read it.
_PARTIAL = frozenset({"range", "if-range", "if-none-match", "if-modified-since"})


class _Unanswered(Exception):
    def __init__(self, page: Response) -> None:
        self.page = page


class Internet:
    """One attempt's way out. What sites answer goes to the recorder, and deskwork's own notices do not."""

    def __init__(self, allowed: Collection[str], recorder: Recorder) -> None:
        self._allowed, self._recorder = allowed, recorder
        self._pools = urllib3.PoolManager(64, maxsize=6, ssl_context=ssl.create_default_context())
        self._received = 0
        self._answered = self._unreachable = False

    def respond(self, request: Request) -> Response:
        try:
            response = self._fetch(request)
        except _Unanswered as unanswered:
            return unanswered.page
        self._recorder.add(request, response)
        return response

    def is_cut_off(self, known_url: str) -> bool:
        """Whether no site at all could be reached. One that is known to exist tells that from an agent's bad guess."""
        if not known_url:
            return False
        if self._unreachable and not self._answered:
            self.respond(Request(known_url, "HEAD"))
        return self._unreachable and not self._answered

    def close(self) -> None:
        self._recorder.close()
        self._pools.clear()

    def _fetch(self, request: Request) -> Response:
        if self._received >= MAX_ATTEMPT_BYTES:
            raise _Unanswered(notice("Too much data", f"This attempt has used its {MAX_ATTEMPT_BYTES / 1e9:g} GB."))
        try:
            reply = self._ask(request)
            try:
                body = self._read(request, reply)
            except BaseException:
                reply.close()
                raise
            finally:
                reply.release_conn()
        except (OSError, HTTPError) as error:
            self._unreachable = True
            raise _Unanswered(notice("Site not reached", f"{request.host} {_failure(error)}.")) from None
        headers = [(name, _as_sent(value)) for name, value in reply.headers.iteritems()]
        return passed_on(reply.status, headers, body)

    def _ask(self, request: Request) -> urllib3.BaseHTTPResponse:
        address, port, hosts = urlsplit(request.url), *self._resolved(request)
        dropped = HOP_BY_HOP | _PARTIAL | {"expect", "host"}
        headers = {"host": address.netloc.rpartition("@")[2]}
        headers |= {name: value for name, value in request.headers.items() if name not in dropped}
        headers["accept-encoding"] = "gzip, deflate"
        target = (address.path or "/") + f"?{address.query}" * bool(address.query)
        named = {"server_hostname": request.host.removesuffix(".")} if address.scheme == "https" else {}
        for host in hosts:
            # To the very address that was judged: resolving the name again might give another.
            pool = self._pools.connection_from_host(host, port, address.scheme, named)
            try:
                reply = pool.urlopen(
                    *(request.method, target, request.body or None, headers),
                    retries=_RETRY,
                    redirect=False,
                    assert_same_host=False,
                    timeout=_TIMEOUT,
                    preload_content=False,
                )
            except ConnectTimeoutError:  # A refused connection is one too.
                continue
            self._answered = True
            return reply
        raise ConnectionRefusedError

    def _resolved(self, request: Request) -> tuple[int, list[str]]:
        try:
            address = urlsplit(request.url)
            port = address.port or {"http": 80, "https": 443}[address.scheme]
            if address.scheme not in ("http", "https") or not request.host:
                raise ValueError
            found = [each[4] for each in socket.getaddrinfo(request.host, port, type=socket.SOCK_STREAM)]
        except (ValueError, KeyError):
            raise _Unanswered(notice("Bad address", f"{request.url} is not a web address.", 400)) from None
        hosts = list(dict.fromkeys(str(each[0]) for each in found))
        if reason := refusal(request.host, port, hosts, self._allowed):
            text = f"{reason}, and only public ones may be reached. Whoever starts the run can add --allow-host."
            raise _Unanswered(notice("Address not allowed", text, 403))
        return int(found[0][1]), hosts

    def _read(self, request: Request, reply: urllib3.BaseHTTPResponse) -> bytes:
        codings = {each.strip() for each in reply.headers.get("content-encoding", "").lower().split(",")}
        if reply.status < 200 or codings & ({"br", "zstd", "compress"} - set(reply.CONTENT_DECODERS)):
            raise _Unanswered(notice("Site not understood", f"{request.host} answered in a way that was not offered."))
        body, deadline = bytearray(), time.monotonic() + RESPONSE_SECONDS
        while piece := reply.read1(1 << 16, decode_content=True):
            body += piece
            self._received += len(piece)
            if len(body) > MAX_RESPONSE_BYTES:
                raise _Unanswered(too_large(request))
            if time.monotonic() > deadline:
                raise _Unanswered(notice("Site too slow", f"{request.url} took over {RESPONSE_SECONDS} seconds.", 504))
        return bytes(body)


def _as_sent(value: str) -> str:
    """Python reads a header as Latin-1, and sites that go beyond ASCII mean UTF-8."""
    return value.encode("latin-1", "replace").decode(errors="replace")


def _failure(error: Exception) -> str:
    cause = getattr(error, "reason", None) or error
    if isinstance(cause, socket.gaierror):
        return "is not a name that could be found"
    if isinstance(cause, SSLError):
        return f"has no secure connection that can be trusted: {getattr(cause.args[0], 'verify_message', 'TLS failed')}"
    if isinstance(cause, ConnectionRefusedError):
        return "did not take the connection"
    return "did not send a whole answer"
