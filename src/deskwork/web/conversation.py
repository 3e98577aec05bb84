"""The server's side of HTTP/1.1 on one connection."""

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from http.client import responses

import h11

from deskwork.tasks.site import Request, Response
from deskwork.web.streams import Rewound, Streamed, Switched
from deskwork.web.tls import Secured, Wire

MAX_REQUEST_BYTES = 32 << 20
_TLS_HANDSHAKE = b"\x16"
Answer = Callable[[Request], Response]


def converse(wire: Wire, answer: Answer, *, tunnels: bool = False, plain: bool = False) -> None:
    """Answer requests until the connection closes. With `tunnels`, a CONNECT leads to HTTPS that ends here.

    With `plain` it may also lead to HTTP, as it does when a browser opens a ws:// address.
    """
    with suppress(OSError, ValueError, h11.ProtocolError):
        _converse(wire, answer, tunnels, "", plain)


def _converse(wire: Wire, answer: Answer, tunnels: bool, origin: str, plain: bool = False) -> None:
    http = h11.Connection(h11.SERVER)
    while asked := _read_request(http, wire):
        head, body = asked
        method, target = head.method.decode(), head.target.decode()
        if method == "CONNECT":
            if not tunnels:
                return _send(http, wire, Response(status=502))
            wire.send(http.send(h11.Response(status_code=200, headers=[])) or b"")
            if plain:
                wire = Rewound(wire, first := http.trailing_data[0] or wire.receive())
                if not first.startswith(_TLS_HANDSHAKE):
                    return _converse(wire, answer, False, f"http://{target.lower().removesuffix(':80')}")
            secured = Request(f"https://{target.lower().removesuffix(':443')}")
            return _converse(Secured(wire, secured.host), answer, False, secured.url)
        if origin and not target.startswith("/"):  # Joined to the origin, it could name another host.
            return _send(http, wire, Response(status=400))
        headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
        response = answer(Request(origin + target, method, headers, body))
        if isinstance(response, Switched):
            consent = h11.InformationalResponse(
                status_code=101, reason=responses[101], headers=_fields(response.headers)
            )
            wire.send(http.send(consent) or b"")
            return response.join(Rewound(wire, http.trailing_data[0]))
        if isinstance(response, Streamed):
            _stream(http, wire, response)
        else:
            _send(http, wire, response, method != "HEAD")
        if http.our_state is not h11.DONE:
            break
        http.start_next_cycle()
    return None


def _read_request(http: h11.Connection, wire: Wire) -> tuple[h11.Request, bytes] | None:
    head, body = None, bytearray()
    while True:
        match http.next_event():
            case h11.NEED_DATA:
                if http.they_are_waiting_for_100_continue:
                    wire.send(http.send(h11.InformationalResponse(status_code=100, headers=[])) or b"")
                http.receive_data(wire.receive())
            case h11.Request() as request:
                head = request
            case h11.Data(data=data) if len(body) + len(data) <= MAX_REQUEST_BYTES:
                body += data
            case h11.EndOfMessage() if head:
                return head, bytes(body)
            case _:
                return None


def _send(http: h11.Connection, wire: Wire, response: Response, with_body: bool = True) -> None:
    body = b"" if response.status in (204, 304) else response.body
    headers = {"content-type": response.content_type, **response.headers, "content-length": str(len(body))}
    head = _head(response.status, headers)
    events: list[h11.Event] = [head, *([h11.Data(body)] if with_body and body else []), h11.EndOfMessage()]
    wire.send(b"".join(http.send(event) or b"" for event in events))


def _stream(http: h11.Connection, wire: Wire, response: Streamed) -> None:
    head = _head(response.status, {"content-type": response.content_type, **response.headers})
    with closing(response.pieces):
        wire.send(http.send(head) or b"")
        for piece in response.pieces:
            wire.send(http.send(h11.Data(piece)) or b"")
    wire.send(http.send(h11.EndOfMessage()) or b"")


def _head(status: int, headers: Mapping[str, str]) -> h11.Response:
    return h11.Response(status_code=status, reason=responses.get(status, ""), headers=_fields(headers))


def _fields(headers: Mapping[str, str]) -> list[tuple[bytes, bytes]]:
    return [(name.encode(), line.encode()) for name, value in headers.items() for line in _lines(value)]


def _lines(value: str) -> list[str]:
    return [line.strip() for line in value.split("\n") if line.strip()]
