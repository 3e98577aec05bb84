"""A site is a function from request to response. It runs outside the box."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    """Names are in lower case."""
    body: bytes = b""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def path(self) -> str:
        return unquote(urlsplit(self.url).path) or "/"

    @property
    def query(self) -> dict[str, str]:
        """A field that is given several times has a line for each value."""
        return _by_name(parse_qsl(urlsplit(self.url).query, keep_blank_values=True))

    @property
    def is_url_encoded(self) -> bool:
        return self.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")

    @property
    def form(self) -> dict[str, str]:
        """The fields of a form that was posted. One that was sent several times, as ticked boxes are, has a line for
        each value. A file field holds the file's name."""
        if self.is_url_encoded:
            return _by_name(parse_qsl(self.body.decode(errors="replace"), keep_blank_values=True))
        parts = _parts(self.headers.get("content-type", ""), self.body)
        return _by_name((name, body.decode(errors="replace") if file is None else file) for name, file, body in parts)

    @property
    def files(self) -> list[tuple[str, str, bytes]]:
        """The field, name and content of each file that was posted."""
        parts = _parts(self.headers.get("content-type", ""), self.body)
        return [(field, file, content) for field, file, content in parts if file]


def _by_name(fields: Iterable[tuple[str, str]]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for name, value in fields:
        values.setdefault(name, []).append(value)
    return {name: "\n".join(each) for name, each in values.items()}


def _parts(content_type: str, body: bytes) -> Iterator[tuple[str, str | None, bytes]]:
    if not content_type.startswith("multipart/form-data"):
        return
    from email.parser import BytesParser
    from email.policy import HTTP

    with suppress(Exception):  # The parser raises errors of many kinds for a malformed body, which is then no form.
        message = BytesParser(policy=HTTP).parsebytes(f"content-type: {content_type}\r\n\r\n".encode() + body)
        for part in message.iter_parts():
            name, file = part.get_param("name", header="content-disposition"), part.get_filename()
            if isinstance(name, str) and isinstance(content := part.get_payload(decode=True), bytes):
                yield name, file, content


@dataclass(frozen=True, init=False)
class Response:
    """What a site answers. A body that is given as text is sent as UTF-8."""

    body: bytes
    status: int
    content_type: str
    headers: Mapping[str, str]
    """Names are in lower case. A header that is sent several times has a line for each."""

    def __init__(
        self,
        body: bytes | str = b"",
        status: int = 200,
        content_type: str = "text/html; charset=utf-8",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(body, bytes | str):
            raise TypeError(f"a response's body is text or bytes, not {type(body).__name__}")
        named = {name.lower(): value for name, value in (headers or {}).items()}
        content_type = named.pop("content-type", content_type)
        if isinstance(body, str) and content_type.startswith("text/") and "charset" not in content_type:
            content_type += "; charset=utf-8"
        content = body.encode() if isinstance(body, str) else body
        vars(self).update(body=content, status=status, content_type=content_type, headers=named)


class Site(Protocol):
    """Served over HTTP and HTTPS at `host`, a name under `.example` or `.test`.

    `respond` must keep no state: one task object serves many attempts, some at the same time.
    """

    @property
    def host(self) -> str: ...

    def respond(self, request: Request) -> Response: ...
