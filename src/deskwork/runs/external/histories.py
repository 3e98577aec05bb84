"""Read the history of a browser that we did not run: a visit log, a list of addresses, or a HAR file."""

import base64
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import ValidationError

from deskwork.errors import BadInput
from deskwork.runs.identity.held import changed_page
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import Blobs
from deskwork.scoring.record import Record
from deskwork.tasks.evidence import Visit
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Task
from deskwork.web.local import inward

LOG_FORMAT = 1
_FORM = "application/x-www-form-urlencoded"
_FIREFOX_LIMIT = 1 << 20
_KINDS = "a history is a visit log, addresses in a JSON array or one to a line, or a HAR file"
_WITH_A_SCHEME = re.compile(r"(?<!\S)(?:(?:[a-z][\w+-]*:){1,2}//|(?:about|data|blob|javascript):)\S[^\t]*", re.I)
_WITHOUT = re.compile(r"(?:view-source:)?(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?(?:[/?# ][^\t]*|(?=\t|$))")


class LogHeading(Record):
    """The first line of the log that `serve` writes."""

    format: int = LOG_FORMAT
    task: str
    seed: int


class Exchange(NamedTuple):
    request: Request
    response: Response | None = None
    """What the history says of the answer."""
    has_body: bool = False
    logged: bool = False
    """Whether deskwork logged it, and with it all else that the browser asked for."""


@dataclass(frozen=True)
class History:
    path: Path
    exchanges: list[Exchange]
    heading: LogHeading | None = None

    def require_for(self, task: Task, seed: int) -> None:
        """Another task's or seed's sites hold other facts, so its log would give a wrong score."""
        if self.heading and (self.heading.task, self.heading.seed) != (task.id, seed):
            made = f"{self.heading.task} with --seed {self.heading.seed}"
            raise BadInput(f"{self.path} is the log of {made}, not of {task.id} with --seed {seed}")
        held = {str(number): each for number, each in enumerate(self.exchanges) if each.logged and each.has_body}
        visits = [Visit.of(each.request, each.response, key) for key, each in held.items() if each.response]
        bodies = {key: each.response.body for key, each in held.items() if each.response}
        if change := changed_page(task.sites, visits, bodies):
            raise BadInput(f"{task.id} is no longer the task that {self.path} logged: {change}")


def read_history(path: Path) -> History:
    entries = _entries(path, storage.read_bytes(path).decode().strip())
    if len(entries) == 1 and isinstance(entries[0], dict) and "log" in entries[0]:
        return History(path, _har(path, entries[0]))
    heading = None
    if entries and isinstance(entries[0], dict) and {"format", "task"} <= entries[0].keys():
        first = entries.pop(0)
        if isinstance(first["format"], int) and first["format"] > LOG_FORMAT:
            raise BadInput(
                f"{path} has format {first['format']}, and this deskwork reads up to {LOG_FORMAT}: upgrade it"
            )
        heading = storage.parse(json.dumps(first).encode(), LogHeading, path)
    return History(path, [_entry(path, number, entry) for number, entry in enumerate(entries, 1)], heading)


def _entries(path: Path, text: str) -> list[Any]:
    """One JSON value, or one to a line, or else an address to a line."""
    if not text:
        raise BadInput(f"{path} is empty: {_KINDS}")
    if not re.match(r'[{"]|\[\s*(?:["{\[\]]|\Z)', text):
        return _addresses(path, text)
    values, at, decoder = [], 0, json.JSONDecoder()
    try:
        while start := re.compile(r"\S").search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON ({error}): {_KINDS}") from None
    return values[0] if len(values) == 1 and isinstance(values[0], list) else values


def _addresses(path: Path, text: str) -> list[str]:
    """Each line's address, whatever stands beside it, such as a title or a time. A line with none is passed over."""
    lines = [line.strip(" \t\u00a0\u200b\ufeff") for line in text.splitlines()]
    found = [each[0].strip() for line in lines if (each := _WITH_A_SCHEME.search(line) or _WITHOUT.match(line))]
    is_csv = re.search(r"(?i)(?:^|[,;])url[,;]|[,;]url$", lines[0])
    if not found or is_csv or "\0" in text:
        raise BadInput(f"{path} is not JSON, and no list of addresses: {_KINDS}")
    # What follows a space is a title, or more of the address. Only one of the two is a page.
    return [each for address in found for each in dict.fromkeys((address.split()[0], address.replace(" ", "%20")))]


def _entry(path: Path, number: int, entry: object) -> Exchange:
    fields = {str(name).lower(): value for name, value in entry.items()} if isinstance(entry, dict) else {"url": entry}
    url, status = fields.get("url"), fields.get("status")
    if not isinstance(url, str):
        raise BadInput(f"entry {number} of {path} is neither an address nor an object with a url: {_KINDS}")
    if not fields.get("body"):
        answer = Response(status=int(str(status))) if re.fullmatch(r"[0-9]{1,3}", str(status)) else None
        return Exchange(Request(_address(url)), answer)
    try:
        visit = Visit.model_validate(fields)
        method = _method(visit.method)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"entry {number} of {path} is damaged: {first['loc'][0]} {first['msg']}") from None
    except ValueError as error:
        raise BadInput(f"entry {number} of {path} is damaged: {error}") from None
    headers = {"referer": visit.referrer, "content-type": _FORM}
    body = Blobs(path.parent / "blobs").get(visit.body)
    return Exchange(
        Request(_address(url), method, headers, urlencode(visit.form).encode()),
        Response(body or b"", visit.status, visit.content_type, _pointing(visit.location)),
        has_body=body is not None,
        logged=True,
    )


def _har(path: Path, har: dict[str, Any]) -> list[Exchange]:
    entries = har["log"].get("entries") if isinstance(har["log"], dict) else None
    if not isinstance(entries, list):
        raise BadInput(f"{path} is not a HAR file: it has no list of log.entries")
    exchanges = []
    for number, entry in enumerate(entries, 1):
        try:
            exchanges.append((str(entry.get("startedDateTime")), _har_entry(entry["request"], entry["response"])))
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
            raise BadInput(f"entry {number} of {path} is not a HAR entry: {cause}") from None
    # HAR promises no order, and a redirect counts only if its target comes after it.
    return [exchange for _, exchange in sorted(exchanges, key=lambda each: each[0])]


def _har_entry(asked: dict[str, Any], answered: dict[str, Any]) -> Exchange:
    """Only what grading reads is taken, so the file's cookies and credentials go no further."""
    sent, got = (
        {each["name"].lower(): each["value"] for each in part.get("headers") or ()} for part in (asked, answered)
    )
    posted, content = asked.get("postData") or {}, answered.get("content") or {}
    form = posted.get("text") or urlencode([(each["name"], each.get("value", "")) for each in posted.get("params", ())])
    text, kind = content.get("text") or "", content.get("mimeType") or got.get("content-type", "")
    if content.get("encoding") == "base64":
        body = base64.b64decode(text)
    else:  # HAR has decoded it. The mark overrules whatever encoding the page declares.
        body = text.encode("utf-8-sig" if "html" in kind and text else "utf-8", "replace")
    headers = {"referer": inward(sent.get("referer", "")), "content-type": str(posted.get("mimeType", ""))}
    location = _pointing(answered.get("redirectURL") or got.get("location", ""))
    body = b"" if _is_cut(content, got, body) else body
    return Exchange(
        Request(_address(asked["url"]), _method(asked.get("method", "GET")), headers, form.encode(errors="replace")),
        Response(body, int(answered["status"]), kind, location),
        has_body=bool(body) or bool(location),
    )


def _is_cut(content: dict[str, Any], headers: dict[str, str], body: bytes) -> bool:
    """Whether the browser kept only the start of the body, as Firefox does beyond a megabyte.

    A stated size counts bytes in the page's own encoding. So text is measured in the widest that is usual for it.
    """
    if re.search(r"truncat", str(content.get("comment", "")), re.IGNORECASE):
        return True
    plain = headers.get("content-encoding", "identity") == "identity"
    stated = [str(content.get("size")), str(headers.get("content-length")) if plain else ""]
    size = max((int(each) for each in stated if each.isdecimal()), default=0)
    if content.get("encoding") == "base64":
        return len(body) < size or len(body) == _FIREFOX_LIMIT
    text = body.decode("utf-8-sig")
    if re.search(r"</html>\s*\Z", text[-200:], re.IGNORECASE):
        return False
    # The size that is stated may be that of what was kept. The cut may fall within a character.
    if any(abs(length - _FIREFOX_LIMIT) <= 3 for length in (len(text), len(text.encode()))):
        return True
    if re.search(r"utf-?16", f"{content.get('mimeType')} {headers.get('content-type')}", re.IGNORECASE):
        return len(text.encode("utf-16")) < size
    return len(text.encode("utf-8-sig")) < size


def _method(text: str) -> str:
    if not re.fullmatch(r"[A-Z-]+", method := text.strip().upper()):
        raise ValueError(f"{text[:20]!r} is no HTTP method")
    return method


def _pointing(location: str) -> dict[str, str]:
    return {"location": inward(location)} if location else {}


def _address(url: str) -> str:
    url = url.encode(errors="replace").decode().strip().strip("\u200b\ufeff").partition("#")[0]
    url = url.removeprefix("view-source:")
    return inward(url if re.match(r"[a-zA-Z][\w+-]*:(?!\d)", url) else f"https://{url}")
