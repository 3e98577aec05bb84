"""Find the keys and passwords in a command line or an environment, and mask them in text."""

import html
import json
import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote, quote_plus, unquote

MARK = "REDACTED"
LONG = 8
"""A shorter secret may well be an ordinary word or number too, so it is masked only where it stands alone."""
_SHORTEST = 4
PIECE = 10
"""So much of a secret's start is masked even if the rest was cut off."""

_KEY = re.compile(
    r"(?<![\w-])(?:(?:sk|xai|gsk|glpat|xox[a-z]|pplx|nvapi)[-_](?=[\w-]*[\dA-Z])[\w-]{16,}|[sr]k_(?:live|test)_\w{10,}"
    r"|(?:gh[pousr]|github_pat|hf)_[A-Za-z\d]\w{19,}|A[KS]IA[\dA-Z]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})"
)
"""The forms in which well-known services issue their keys."""
_URL_PASSWORD = re.compile(r"://[^\s/:@]*:([^\s/]+)@")
_SCHEME = r"(?:(?:Bearer|Basic|Token) +)?"
_NAMED = re.compile(
    rf"""(?<![\w-])(?=(?P<name>--?[\w.-]+(?=\s)|[\w.-]+(?=["']?\s*[=:]))["']?(?:\s*[=:]\s*|\s+)"""
    rf"""(?:"{_SCHEME}(?P<double>[^"]*)"|'{_SCHEME}(?P<single>[^']*)'|{_SCHEME}(?P<bare>[^\s"'&;,}}\\]+)))"""
)
_SURELY = re.compile(
    r"(?:pass(?:word|wd|phrase)|secret|token|authorization|(?:^|_)(?:pass|pat)|_pwd?"
    r"|(?:api|access|secret|private|licen[cs]e|subscription|master|auth)_?key)$"
)
_PERHAPS = re.compile(r"pass(?:word|wd)|secret|apikey|(?:^|_)(?:key|token|auth|credentials?|cookie|dsn|jwt)(?:_|$)")
_NEVER = re.compile(r"(?:^|_)(?:max|min|num|no|use|env|public)_|_(?:file|path|dir|url|name|env|sock)$")
_OPAQUE = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w+/=.~:;%-]{12,}|[\w+/=-]{24,}")
_PLAIN_WORD = re.compile(r"true|false|none|null|default|disabled|enabled|required|optional", re.IGNORECASE)
_FREE_TEXT = {
    *("answer", "cause", "problem", "probes", "unanswered", "saved_elsewhere", "reason", "question"),
    *("arguments", "result", "text", "said", "url", "referrer", "location", "form"),
}
"""The fields of records that hold what an agent, a page or a program said."""


class Secrets:
    """A set of secrets, which only grows. Threads may share it."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values: set[str] = set()
        self.add(values)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values.copy())

    def add(self, values: Iterable[str]) -> None:
        self._values |= {value for value in values if len(value) >= _SHORTEST and value.upper() not in MARK}

    def mask(self, text: str) -> str:
        """The text without these secrets, and without anything in the form of a well-known key."""
        values = frozenset(self)
        text = _KEY.sub(MARK, _replaced(text, values))
        for value in values:
            text = _without_cut(text, value) if len(value) > PIECE and value[:PIECE] in text else text
        return text

    def mask_record(self, record: Any, mask: Callable[[str], str] | None = None) -> Any:
        """A record's JSON, with `mask`, or else `self.mask`, applied to its free text.

        Its other fields lose only long secrets that hold both a letter and a figure, so that a password which happens
        to be one of deskwork's own words, or a date, cannot spoil the record.
        """
        unmistakable = Secrets(each for each in self.long if re.search(r"\d", each) and re.search(r"[a-zA-Z]", each))
        in_free_text = mask or self.mask

        def masked(value: Any, free: bool) -> Any:
            if isinstance(value, dict):
                return {masked(name, False): masked(each, free or name in _FREE_TEXT) for name, each in value.items()}
            if isinstance(value, list):
                return [masked(each, free) for each in value]
            if isinstance(value, str):
                return in_free_text(value) if free else unmistakable.mask(value)
            return value

        return masked(record, False)

    def holds(self, text: str) -> bool:
        """Whether the text holds one of these very secrets."""
        return _replaced(text, frozenset(self)) != text

    def mask_content(self, content: bytes) -> bytes:
        """A page or a file's part without the long ones of these secrets. All else stays to the byte."""
        return _replaced(content.decode(errors="surrogateescape"), self.long).encode(errors="surrogateescape")

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the long ones stand in a text."""
        return [found.span() for found in _pattern(held).finditer(text)] if (held := _held(text, self.long)) else []

    @property
    def long(self) -> frozenset[str]:
        """Those that are masked even within a word."""
        return frozenset(value for value in self if len(value) >= LONG)


@cache
def known() -> Secrets:
    """Those of this process: its environment's, and those of the agents' command lines that it has been given."""
    return Secrets(in_environment(os.environ))


def learn(agent: str) -> None:
    """Add to `known` the secrets of this value of `--agent`, and of the environment as it is now."""
    known().add([*in_environment(os.environ), *in_command(agent.removeprefix("cmd:"))])


def in_environment(environment: Mapping[str, str]) -> Iterator[str]:
    for name, value in environment.items():
        if _is_secret(name, value := value.strip()) and (len(value) >= LONG or re.search(r"\d\D|\D\d", value)):
            yield from (value, value.rpartition(" ")[2] if re.match(r"(?i)bearer |basic ", value) else value)
        yield from (each for each in _unnamed(value) if len(each) >= LONG)
        if name.upper().endswith(("HEADERS", "CONFIG", "OPTIONS", "OPTS", "CREDENTIALS", "CONNECTION_STRING")):
            yield from (each for each in _named(value) if len(each) >= LONG)


def in_command(line: str, depth: int = 3) -> Iterator[str]:
    """The secrets of a command line, and of the command lines that are quoted within it."""
    yield from _unnamed(line)
    yield from _named(line)
    with suppress(ValueError):
        words = shlex.split(line)
        for before, word in zip(["", *words], words, strict=False):
            name, value = (before, word) if re.fullmatch(r"--?[\w.-]+", before) else ("", "")
            variable, _, assigned = word.partition("=")
            for each in ((name, value), (variable, assigned.rstrip(";").strip("\"'"))):
                if re.fullmatch(r"[\w.-]+", each[0]) and _is_secret(*each):
                    yield each[1]
            yield from in_command(word, depth - 1) if depth and word != line else []


def in_text(text: str) -> list[str]:
    """What has the form of a well-known key."""
    return _KEY.findall(text)


def mask_command(line: str) -> str:
    """A command line without its own secrets or known ones. Lines that differ only in those come out the same."""
    return Secrets([*in_command(line), *known().long]).mask(line)


def _unnamed(text: str) -> Iterator[str]:
    yield from in_text(text)
    for password in _URL_PASSWORD.findall(text):
        yield from (password, unquote(password)) if not password.startswith("$") else ()


def _named(text: str) -> Iterator[str]:
    for found in _NAMED.finditer(text):
        if _is_secret(found["name"], value := found["double"] or found["single"] or found["bare"] or ""):
            yield value


def _is_secret(name: str, value: str) -> bool:
    name = re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()
    if _NEVER.search(name) or not (_SURELY.search(name) or (_PERHAPS.search(name) and _OPAQUE.fullmatch(value))):
        return False
    stands_for_one = (
        re.match(r"\$(?:[({]|[A-Z_\d]+$)|\{\w+(?:\}|$)|--\w", value) or value in os.environ or "://" in value
    )
    is_file = value.startswith(("/", "~/", "./")) and os.path.exists(os.path.expanduser(value))
    return not (stands_for_one or is_file or _PLAIN_WORD.fullmatch(value))


def _replaced(text: str, values: frozenset[str]) -> str:
    return _pattern(held).sub(MARK, text) if (held := _held(text, values)) else text


def _held(text: str, values: frozenset[str]) -> frozenset[str]:
    """Those that may be in the text. A pattern of hundreds of cookies would take minutes over an attempt's pages."""
    folded = text.casefold() if values else ""
    return frozenset(value for value in values if any(form.casefold() in folded for form in _forms(value)))


@lru_cache(maxsize=4096)
def _forms(value: str) -> list[str]:
    """The value as it is, and as an address, JSON, XML or a shell would write it. The longest come first."""
    forms = {value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1], value.replace("'", "'\"'\"'")}
    forms |= {html.escape(value), html.escape(value, False), html.escape(value, False).replace('"', "&quot;")}
    forms |= {quote(value, errors="replace"), quote(value, "", errors="replace"), quote_plus(value, errors="replace")}
    return sorted(forms, key=len, reverse=True)


@lru_cache(maxsize=16)
def _pattern(values: frozenset[str]) -> re.Pattern[str]:
    """An editor may change the case of what is typed."""
    parts = []
    for value in sorted(values, key=len, reverse=True):
        either = "|".join(map(re.escape, _forms(value)))
        parts.append(f"(?i:{either})" if len(value) >= LONG else rf"(?<![^\W_])(?:{either})(?![^\W_])")
    return re.compile("|".join(parts))


def _without_cut(text: str, value: str) -> str:
    """Where a long text was cut to fit, the start of a secret may be left at its end or before an ellipsis."""
    for size in range(len(value) - 1, PIECE - 1, -1):
        text = text.replace(f"{value[:size]}…", f"{MARK}…")
        text = text.removesuffix(value[:size]) + MARK if text.endswith(value[:size]) else text
    return text
