"""The HTTP proxy behind a box's port 3128. It answers from the task's sites, and from what lies beyond them."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Protocol, runtime_checkable
from urllib.parse import urlsplit

from deskwork.masking import Secrets
from deskwork.tasks.site import Request, Response, Site
from deskwork.web.conversation import converse
from deskwork.web.notices import notice
from deskwork.web.redaction import clean_body, secrets
from deskwork.web.streams import Streamed, Switched
from deskwork.web.tls import Wire


class Beyond(Protocol):
    """The live web, or a recording of it."""

    def respond(self, request: Request) -> Response: ...

    def close(self) -> None: ...


@runtime_checkable
class Streaming(Protocol):
    """The live web. What `open` gives may be Streamed or Switched."""

    def open(self, request: Request) -> Response: ...


class Proxy:
    """`on_visit` hears of each response before its end is sent, and `on_fault` of each site that raised.

    With nothing `beyond` the sites, no connection is ever opened. The secrets of exchanges with what lies
    beyond them are added to `overheard`.
    """

    def __init__(
        self,
        sites: Sequence[Site],
        on_visit: Callable[[Request, Response], None],
        on_fault: Callable[[str], None],
        beyond: Beyond | None = None,
        overheard: Secrets | None = None,
    ) -> None:
        self._overheard = overheard or Secrets()
        self._sites = {site.host: site for site in sites}
        self._on_visit, self._on_fault, self._beyond = on_visit, on_fault, beyond

    def serve(self, wire: Wire) -> None:
        """Answer one connection until it closes."""
        converse(
            wire,
            partial(self.answer, streams=True),
            tunnels=bool(self._sites or self._beyond),
            plain=bool(self._beyond),
        )

    def answer(self, request: Request, *, streams: bool = False) -> Response:
        """The whole response, unless the caller takes `streams`."""
        host = request.host
        if host not in self._sites and (bare := host.removeprefix("www.")) in self._sites:
            return Response(status=308, headers={"location": urlsplit(request.url)._replace(netloc=bare).geturl()})
        source = self._sites.get(host) or self._beyond
        if not source:
            return notice("Site not available", f"{host} is not among the sites that this computer can reach.")
        try:
            if host in self._sites:
                self._on_visit(request, response := source.respond(request))
                return response
            response = source.open(request) if streams and isinstance(source, Streaming) else source.respond(request)
            self._overheard.add(secrets(request, response))
            if isinstance(response, Streamed):
                return Streamed(response, self._logged(request, response))
            if not isinstance(response, Switched):
                self._on_visit(replace(request, body=clean_body(request)), response)
        except Exception as error:  # noqa: BLE001
            self._on_fault(f"serving {request.url[:200]} broke: {type(error).__name__}: {error}")
            return Response(b"The site broke.", 500, "text/plain")
        return response

    def _logged(self, request: Request, response: Streamed) -> Generator[bytes, None, None]:
        """Its pieces. The visit holds as many as have come when either side ends it."""
        body = bytearray()
        try:
            with closing(response.pieces):
                for piece in response.pieces:
                    body += piece
                    yield piece
        finally:
            whole = Response(bytes(body), response.status, response.content_type, response.headers)
            self._overheard.add(secrets(request, whole))
            self._on_visit(replace(request, body=clean_body(request)), whole)
