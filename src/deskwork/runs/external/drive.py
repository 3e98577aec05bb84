"""Fetch a Google Doc, Sheet or Slides deck as an office file, through version 3 of the Drive API."""

import json
import random
import re
import time
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from deskwork import extras
from deskwork.errors import BadInput, HarnessError
from deskwork.reader import MAX_BYTES
from deskwork.runs.store import storage

_FILES = "https://www.googleapis.com/drive/v3/files"
_SCOPE = "https://www.googleapis.com/auth/drive.readonly"
_FIELDS = "name,mimeType,createdTime,exportLinks,capabilities/canDownload,shortcutDetails"
_OPEN_XML, _OPEN_DOCUMENT = "application/vnd.openxmlformats-officedocument", "application/vnd.oasis.opendocument"
_EXPORTS = {
    "application/vnd.google-apps.document": f"{_OPEN_XML}.wordprocessingml.document",
    "application/vnd.google-apps.spreadsheet": f"{_OPEN_XML}.spreadsheetml.sheet",
    "application/vnd.google-apps.presentation": f"{_OPEN_XML}.presentationml.presentation",
}
_SUFFIXES = {
    **dict(zip(_EXPORTS.values(), (".docx", ".xlsx", ".pptx"), strict=True)),
    f"{_OPEN_DOCUMENT}.text": ".odt",
    f"{_OPEN_DOCUMENT}.spreadsheet": ".ods",
    f"{_OPEN_DOCUMENT}.presentation": ".odp",
}
_PATH = re.compile(r"(?:/a/[^/]+)?/(?:document|spreadsheets|presentation|file)(?:/u/\d+)?/d/(?!e/)([\w-]+)", re.ASCII)
_BUSY = ("rateLimitExceeded", "userRateLimitExceeded")
_UNSHARED = ("", "forbidden", "insufficientFilePermissions", "appNotAuthorizedToFile", "teamDriveMembershipRequired")
_NO_COPIES = "its owner has turned off downloading for viewers: turn it on, or make the grader an editor"
_REMEDIES = {
    "accessNotConfigured": "the Drive API is not enabled in the credentials' Google Cloud project",
    "insufficientPermissions": f"the credentials lack the scope {_SCOPE}",
    "domainPolicy": "the domain's administrator does not allow Drive apps",
    "cannotExportFile": _NO_COPIES,
    "cannotDownloadFile": _NO_COPIES,
}
_WAITS = (1, 2, 4, 8, 16, 32)
_SECONDS = 120


class Unusable(BadInput):
    """The fault is the file's or its address's, and not the credentials' or Google's."""


class _File(NamedTuple):
    url: str
    """As the user gave it."""
    id: str
    key: str
    """What a file that is shared by link may need besides its id."""


class _Reply(NamedTuple):
    status: int
    content: bytes
    reason: str = ""
    message: str = ""


class Drive:
    """Credentials come from the named file alone: Google's defaults would search the machine and the network."""

    def __init__(self, credentials: Path | None) -> None:
        self._path = credentials

    def fetch(self, url: str) -> tuple[str, bytes]:
        """The file's name, with the suffix of its format, and its content."""
        file, about = self._find(url)
        kind = _EXPORTS.get(about["mimeType"], about["mimeType"])
        if kind not in _SUFFIXES:
            raise Unusable(f"{file.url} is not a document, a spreadsheet or a presentation, but {about['mimeType']}")
        if about.get("capabilities", {}).get("canDownload") is False:
            raise Unusable(f"{file.url} cannot be exported: {_NO_COPIES}")
        if kind == about["mimeType"]:
            reply = self._get(file, f"{_FILES}/{file.id}", alt="media", supportsAllDrives="true")
        else:
            reply = self._get(file, f"{_FILES}/{file.id}/export", mimeType=kind)
            if reply.reason == "exportSizeLimitExceeded":
                reply = self._large(file, about.get("exportLinks", {}).get(kind, ""))
        name = re.sub(r"[/\x00-\x1f]", "-", about.get("name") or file.id).removesuffix(_SUFFIXES[kind])
        return name[:100] + _SUFFIXES[kind], self._content(file, reply)

    def created(self, url: str) -> datetime:
        """When the file was made, by Google's clock."""
        return datetime.fromisoformat(self._find(url)[1]["createdTime"])

    def check(self) -> None:
        """Raise BadInput unless the credentials can be read. Google is not asked."""
        _ = self._session

    def _find(self, url: str) -> tuple[_File, dict[str, Any]]:
        """The file, or the one that it is a shortcut to, with its description."""
        about = self._about(file := _parse(url))
        if target := about.get("shortcutDetails"):
            file = _File(file.url, target["targetId"], target.get("targetResourceKey", ""))
            about = self._about(file)
        return file, about

    def _about(self, file: _File) -> dict[str, Any]:
        content = self._content(file, self._get(file, f"{_FILES}/{file.id}", fields=_FIELDS, supportsAllDrives="true"))
        about = _json(content)
        if "mimeType" not in about:
            raise HarnessError(f"Google Drive's description of {file.url} cannot be read")
        return about

    def _large(self, file: _File, link: str) -> _Reply:
        """The API exports up to 10 MB. The link behind the editors' own Download command gives more."""
        if re.match(r"https://[a-z]+\.google\.com/", link):  # Nobody else is to see the token.
            reply = self._get(file, link)
            if reply.status == 200 and reply.content.startswith(b"PK"):  # And not a page that asks us to sign in.
                return reply
        raise BadInput(f"{file.url} is over Google's export limit of 10 MB: use File > Download, and grade that file")

    def _content(self, file: _File, reply: _Reply) -> bytes:
        if reply.status == 200:
            return reply.content
        if reply.status == 404 or (reply.status == 403 and reply.reason in _UNSHARED):
            account = self._account.get("client_email") or "the account that the credentials sign in"
            absent = ", or does not exist" * (reply.status == 404)
            raise Unusable(f"{file.url} is not shared with the grader{absent}: share it with {account} as a viewer")
        if reply.status == 401:
            raise BadInput(f"Google does not accept the credentials in {self._path}: {reply.message}")
        if reply.reason in _REMEDIES:
            raise BadInput(f"{file.url} cannot be exported: {_REMEDIES[reply.reason]}")
        raise HarnessError(f"Google Drive answered {reply.status} {reply.reason} for {file.url}: {reply.message}")

    def _get(self, file: _File, url: str, **fields: str) -> _Reply:
        """Tries again, ever more slowly, while Google is busy or limits the rate."""
        for wait in _WAITS:
            reply, asked_wait = self._get_once(file, url, fields)
            if not (reply.status in (429, 500, 502, 503, 504) or reply.reason in _BUSY):
                return reply
            if wait != _WAITS[-1]:
                time.sleep(min(int(asked_wait), _SECONDS) if asked_wait.isdecimal() else wait + random.random())
        raise HarnessError(f"Google Drive still answers {reply.status} after {len(_WAITS)} tries: try again later")

    def _get_once(self, file: _File, url: str, fields: dict[str, str]) -> tuple[_Reply, str]:
        session = self._session
        from google.auth.exceptions import GoogleAuthError, RefreshError

        headers = {"X-Goog-Drive-Resource-Keys": f"{file.id}/{file.key}"} if file.key else {}
        try:
            with session.get(url, params=fields, headers=headers, timeout=_SECONDS, stream=True) as response:
                content = bytearray()
                for piece in response.iter_content(1 << 16):
                    content += piece
                    if len(content) > MAX_BYTES:  # Enough for the reader to refuse it.
                        break
        except (GoogleAuthError, OSError) as error:
            if isinstance(error, RefreshError) and not error.retryable:
                raise BadInput(f"Google does not accept the credentials in {self._path}: {error.args[0]}") from None
            raise HarnessError(f"Google Drive could not be reached: {str(error)[:200]}") from None
        fault = _json(content).get("error") if response.status_code != 200 else None
        fault = fault if isinstance(fault, dict) else {}
        reason = next((each.get("reason", "") for each in fault.get("errors", ())), "")
        reply = _Reply(response.status_code, bytes(content), reason, str(fault.get("message", ""))[:200])
        return reply, response.headers.get("retry-after", "")

    @cached_property
    def _account(self) -> dict[str, Any]:
        if not self._path:
            raise BadInput("a Google Drive file needs --credentials, with a service account's key or an OAuth token")
        account = _json(storage.read_bytes(self._path))
        if "installed" in account or "web" in account:
            raise BadInput(
                f"{self._path} names an OAuth client, not a user: give the file that signing in with it made"
            )
        if account.get("type") != "service_account" and "refresh_token" not in account:
            raise BadInput(f"{self._path} is neither a service account's key nor an OAuth file with a refresh token")
        return account

    @cached_property
    def _session(self) -> Any:
        account = self._account
        extras.require("drive", "a Google Drive file")
        try:
            from google.auth.transport.requests import AuthorizedSession
            from google.oauth2 import credentials, service_account
        except ImportError as error:
            raise extras.unusable("drive", "a Google Drive file", error) from error
        sign_in: Any = credentials.Credentials.from_authorized_user_info
        if account.get("type") == "service_account":
            sign_in = partial(service_account.Credentials.from_service_account_info, scopes=[_SCOPE])
        try:
            return AuthorizedSession(sign_in(account))  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, AttributeError) as error:
            raise BadInput(f"{self._path} cannot be used as credentials: {str(error)[:200]}") from None


def file_id(url: str) -> str:
    """The id in a Drive file's address. Raises BadInput if there is none."""
    return _parse(url).id


def _parse(url: str) -> _File:
    url = url.strip()
    try:
        address = urlsplit(url if "://" in url else f"https://{url}")
    except ValueError:
        raise BadInput(f"{url} is not a web address") from None
    if address.hostname not in ("docs.google.com", "drive.google.com"):
        raise BadInput(f"{url} is not in Google Drive: download the file, and grade that")
    query, found = parse_qs(address.query), _PATH.match(address.path)
    id, key = found[1] if found else query.get("id", [""])[0], query.get("resourcekey", [""])[0]
    if not (re.fullmatch(r"[\w-]+", id, re.ASCII) and re.fullmatch(r"[\w-]*", key, re.ASCII)):
        raise Unusable(f"{url} names no file: give the address that the editor's Share button copies")
    return _File(url, id, key)


def _json(content: bytes | bytearray) -> dict[str, Any]:
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
