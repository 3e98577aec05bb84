"""HTTPS for the task's sites, from an authority that only this process's boxes trust."""

import ssl
from collections.abc import Callable
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    import trustme

T = TypeVar("T")
_making = Lock()


class Wire(Protocol):
    def receive(self) -> bytes:
        """The next bytes, or none once the other end has closed."""

    def send(self, data: bytes) -> None: ...


def authority_pem() -> str:
    with _making:
        return _authority().cert_pem.bytes().decode()


class Secured:
    """TLS over a wire: the server's side, or with `client` the other. Raises OSError if the peer does not go along.

    One thread may receive while another sends.
    """

    def __init__(self, wire: Wire, host: str, client: ssl.SSLContext | None = None) -> None:
        self._wire, self._lock = wire, Lock()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        if client:
            self._tls = client.wrap_bio(self._incoming, self._outgoing, server_hostname=host)
        else:
            with _making:
                self._tls = _context(host).wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._drive(self._tls.do_handshake)

    def receive(self) -> bytes:
        return self._drive(lambda: self._tls.read(1 << 16))

    def send(self, data: bytes) -> None:
        if data:
            self._drive(lambda: self._tls.write(data))

    def _drive(self, step: Callable[[], T]) -> T:
        data = b""
        while True:
            with self._lock:
                self._incoming.write(data)
                try:
                    result = step()
                except ssl.SSLWantReadError:
                    self._wire.send(self._outgoing.read())
                else:
                    self._wire.send(self._outgoing.read())
                    return result
            if not (data := self._wire.receive()):
                raise ConnectionResetError


@cache
def _authority() -> "trustme.CA":
    import trustme

    return trustme.CA(organization_name="deskwork")


@lru_cache(maxsize=256)
def _context(host: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        _authority().issue_cert(host).configure_cert(context)
    except ValueError as error:
        raise ConnectionRefusedError(f"no certificate can name {host}") from error
    return context
