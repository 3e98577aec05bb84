"""The proxy between this machine and the internet, as the environment names it. It is asked only for tunnels."""

import socket
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import h11
import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

from deskwork.errors import BadInput
from deskwork.web.streams import Rewound, SocketWire
from deskwork.web.tls import Wire

CONNECT_SECONDS = 10


class NoTunnel(Exception):
    """Its text says what the upstream proxy did."""


class Upstream(NamedTuple):
    host: str
    port: int
    headers: Mapping[str, str]

    def tunnel(self, host: str, port: int) -> socket.socket:
        """A connection to that host and port. Raises NoTunnel."""
        target, connection = f"[{host}]:{port}" if ":" in host else f"{host}:{port}", None
        try:
            connection = socket.create_connection((self.host, self.port), CONNECT_SECONDS)
            head, _ = ask(SocketWire(connection), "CONNECT", target, {"host": target, **self.headers})
            if 200 <= head.status_code < 300:
                return connection
            what = "wants another user and password" if head.status_code == 407 else f"answered {head.status_code}"
        except (OSError, h11.ProtocolError):
            what = "did not answer"
        if connection:
            connection.close()
        raise NoTunnel(f"the upstream proxy {what}")


def configured() -> dict[str, Upstream]:
    """The proxy for `http` and for `https`, where there is one. Raises BadInput for one that cannot be used."""
    return {scheme: _parsed(scheme, text) for scheme, text in getproxies().items() if scheme in ("http", "https")}


def is_exempt(host: str, port: int) -> bool:
    """Whether `NO_PROXY` names it."""
    return bool(proxy_bypass(f"{host}:{port}"))


def tunnelled_pools(proxies: Mapping[str, Upstream], **options: Any) -> urllib3.PoolManager:
    """Pools whose connections go through the proxy of their scheme."""

    class Plain(HTTPConnection):
        def _new_conn(self) -> socket.socket:
            return proxies["http"].tunnel(self.host.strip("[]"), self.port)

    class Secure(HTTPSConnection):
        def _new_conn(self) -> socket.socket:
            return proxies["https"].tunnel(self.host.strip("[]"), self.port)

    class PlainPool(urllib3.HTTPConnectionPool):
        ConnectionCls = Plain

    class SecurePool(urllib3.HTTPSConnectionPool):
        ConnectionCls = Secure

    pools = urllib3.PoolManager(**options)
    pools.pool_classes_by_scheme = {"http": PlainPool, "https": SecurePool}
    return pools


def ask(
    wire: Wire, method: str, target: str, headers: Mapping[str, str]
) -> tuple[h11.Response | h11.InformationalResponse, Wire]:
    """Send a request that may leave HTTP behind. Returns the answer's head, and the wire from just after it."""
    http = h11.Connection(h11.CLIENT)
    fields = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
    for part in (h11.Request(method=method, target=target, headers=fields), h11.EndOfMessage()):
        wire.send(http.send(part) or b"")
    while True:
        match event := http.next_event():
            case h11.NEED_DATA:
                http.receive_data(wire.receive())
            case h11.Response() | h11.InformationalResponse(status_code=101):
                return event, Rewound(wire, http.trailing_data[0])
            case h11.InformationalResponse():
                pass
            case _:
                raise ConnectionResetError


def _parsed(scheme: str, text: str) -> Upstream:
    try:
        address = urlsplit(text.strip() if "://" in text else f"http://{text.strip()}")
        if address.scheme != "http" or not address.hostname:
            raise ValueError
        user = b64encode(f"{unquote(address.username or '')}:{unquote(address.password or '')}".encode()).decode()
        headers = {"proxy-authorization": f"Basic {user}"} if address.username else {}
        return Upstream(address.hostname, address.port or 80, headers)
    except ValueError:  # The text may hold a password, so it is not repeated.
        raise BadInput(f"for --web live, {scheme.upper()}_PROXY has to be http://[USER:PASSWORD@]HOST:PORT") from None
