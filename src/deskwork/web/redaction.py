"""Take cookies and credentials out of an exchange, before it is written down."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from urllib.parse import unquote, unquote_plus

from deskwork import masking
from deskwork.masking import LONG, MARK
from deskwork.tasks.site import Request, Response

_SECRET_NAME = re.compile(
    r"pass(?:word|wd|phrase|code)|secret(?!a)|token|credential|signature|authoriz|api[-_]?key|sess(?:ion)?[-_]?id"
    r"|(?:^|[\W_])(?:pass|pwd?|pin|otp|jwt|auth|sig|session|cookie)$",
    re.IGNORECASE,
)
_FIELD = re.compile(r"(?:^|(?<=[?&#;]))(?P<name>[^?&#;=]+)=(?P<value>[^&#;]*)")
_USER = re.compile(r"(?<=://)[^/?#]*@")
_JSON_FIELD = re.compile(rb'"(?P<name>[\w.-]{1,64})"\s*:\s*"(?P<value>[^"\\]*(?:\\.[^"\\]*)*)"')
# A cookie that is a word, a date or a title may well be the page's own text too, which must stay as it is.
_OPAQUE = re.compile(r"(?=.*[a-zA-Z]\d|.*\d[a-zA-Z])[\w+/=.%:|~-]{16,}")
# Any header may carry a credential, so only those that are known not to are kept.
_KEPT_HEADERS = re.compile(
    r"host|accept|accept-language|user-agent|referer|location|refresh|date|last-modified|expires|cache-control|vary"
    r"|content-(?:type|encoding|language|disposition|security-policy)|referrer-policy|retry-after"
    r"|x-frame-options|x-content-type-options|(?:access-control|cross-origin)-[\w-]+"
)
_ADDRESS_HEADERS = ("referer", "location", "refresh")


def is_secret_name(name: str) -> bool:
    """Whether a field or a cookie is named like a secret."""
    return bool(_SECRET_NAME.search(name))


def clean_url(url: str) -> str:
    """Without a user and password, known keys, and the values of fields that are named like secrets."""
    url = masking.Secrets(masking.known().long).mask(_USER.sub("", url, count=1))
    grant = _is_grant(url)
    return _FIELD.sub(
        lambda field: (
            f"{field['name']}={MARK}" if _is_secret(field) or (grant and field["name"] == "code") else field[0]
        ),
        url,
    )


def clean_body(request: Request) -> bytes:
    """A form without its secrets. Any other body is dropped whole if it so much as names one."""
    text = request.body.decode("latin-1")
    if request.is_url_encoded:
        return _FIELD.sub(lambda field: f"{field['name']}={MARK}" if _is_secret(field) else field[0], text).encode(
            "latin-1"
        )
    return b"" if any(map(_SECRET_NAME.search, set(re.findall(r"[\w-]{1,64}", text)))) else request.body


def secrets(request: Request, response: Response) -> Iterator[str]:
    """The values that a recording would mask in this exchange: the long ones, and all that were typed into a form."""
    yield from (each for each in _secrets(request, response) if len(each) >= LONG)
    yield from (value for name, value in request.form.items() if _SECRET_NAME.search(name.rstrip("]")))


class Redactor:
    """It remembers the secrets that it has seen, since a later page may repeat one."""

    def __init__(self) -> None:
        self._known = {secret.encode(errors="replace") for secret in masking.known().long}

    def __call__(self, request: Request, response: Response) -> tuple[Request, Response]:
        self._known.update(secret.encode() for secret in _secrets(request, response) if len(secret) >= LONG)
        textual = re.search(r"text/|json|xml|javascript|urlencoded|^$", response.content_type)
        body = self._without_known(response.body) if textual else response.body
        if not response.content_type.startswith(("image/", "video/", "audio/", "font/")):
            body = masking.known().mask_content(body)  # Also where they are escaped, or within binary data.
        return (
            Request(clean_url(request.url), request.method, self._headers(request.headers), clean_body(request)),
            replace(response, body=body, headers=self._headers(response.headers)),
        )

    def _headers(self, headers: Mapping[str, str]) -> dict[str, str]:
        return {
            name: clean_url(value) if name in _ADDRESS_HEADERS else self._without_known(value.encode()).decode()
            for name, value in headers.items()
            if _KEPT_HEADERS.fullmatch(name)
        }

    def _without_known(self, content: bytes) -> bytes:
        for secret in sorted(self._known, key=len, reverse=True):
            content = content.replace(secret, MARK.encode())
        return content


def _is_grant(url: str) -> bool:
    """Whether it is the address to which OAuth sends a browser back."""
    return {"code", "state"} <= {field["name"] for field in _FIELD.finditer(url)}


def _is_secret(field: re.Match[str]) -> bool:
    return bool(_SECRET_NAME.search(unquote_plus(field["name"]).rstrip("]")))


def _secrets(request: Request, response: Response) -> Iterator[str]:
    yield from (unquote(each.rstrip("@").partition(":")[2]) for each in _USER.findall(request.url)[:1])
    for name, value in [*request.headers.items(), *response.headers.items()]:
        if name in ("cookie", "set-cookie"):
            pairs = value.split(";") if name == "cookie" else [line.partition(";")[0] for line in value.split("\n")]
            for cookie, _, content in (pair.strip().replace('"', "").partition("=") for pair in pairs):
                if _SECRET_NAME.search(cookie) or _OPAQUE.fullmatch(content):
                    yield content
        elif _SECRET_NAME.search(name) and not _KEPT_HEADERS.fullmatch(name):
            yield value.rpartition(" ")[2]
    if _is_grant(request.url):
        yield request.query.get("code", "")
    for text in (
        request.url,
        response.headers.get("location", ""),
        request.body.decode("latin-1") if request.is_url_encoded else "",
    ):
        for field in filter(_is_secret, _FIELD.finditer(text)):
            yield from (field["value"], unquote_plus(field["value"]))
    for body, own in ((request.body, True), (response.body if "json" in response.content_type else b"", False)):
        for found in _JSON_FIELD.finditer(body):
            value = found["value"].decode(errors="replace")
            # A site's own JSON may be a table of labels, such as "password": "Password".
            if _SECRET_NAME.search(found["name"].decode()) and (own or _OPAQUE.fullmatch(value)):
                yield value
