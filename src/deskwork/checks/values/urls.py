"""Web addresses: the same page, however its address is written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from deskwork.checks.values.base import Mention, Value

_TRACKING = re.compile(r"utm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl", re.I)
_BRACKETS = (("(", ")"), ("[", "]"))
_REST = r"""[^\s<>"“”‘«»\u200b\ufeff]"""
_URL = re.compile(
    rf"https?://{_REST}+|(?<![\w@./-])(?:[^\W_][\w-]{{0,62}}\.){{1,8}}[a-z]{{2,24}}(?![\w@-])(?::\d+)?(?:[/?#]{_REST}*)?",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def canonical(url: str) -> str:
    """One spelling for every way to write a page's address, such as `films.example/film/12?tab=cast`.

    It drops the scheme, `www.`, a usual port, a last slash, the fragment and tracking parameters, sorts the query and
    evens out percent-encoding. What is no web address comes back as it is.
    """
    url = url.strip().strip("\u200b\ufeff")
    try:
        parts = urlsplit(url if re.match(r"[a-zA-Z][\w+-]*:(?!\d)|//", url) else f"//{url}")
        port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    except ValueError:
        return url
    if parts.scheme not in ("", "http", "https") or not parts.hostname:
        return url
    steps = (quote(unicodedata.normalize("NFC", unquote(step)), safe="") for step in parts.path.split("/"))
    fields = [field for field in parse_qsl(parts.query, keep_blank_values=True) if not _TRACKING.fullmatch(field[0])]
    query = "?" + urlencode(sorted(fields)) if fields else ""
    host = parts.hostname.removeprefix("www.").rstrip(".")
    if host.endswith((".example.localhost", ".test.localhost")):  # As `deskwork serve` shows a site.
        host, port = host.removesuffix(".localhost"), ""
    return host + port + "/".join(steps).removesuffix("/") + query


def find_urls(text: str) -> Iterator[tuple[int, int]]:
    """The start and the end of each address, with or without its scheme, less the punctuation of its sentence."""
    for match in _URL.finditer(text):
        unopened = {closing: match[0].count(closing) - match[0].count(opening) for opening, closing in _BRACKETS}
        end = match.end()
        while (last := text[end - 1]) in ".,;:!?'’*" or unopened.get(last, 0) > 0:
            unopened[last] = unopened.get(last, 0) - 1
            end -= 1
        yield match.start(), end


class Url(Value):
    """A page's address. Another path or query is another page."""

    def __init__(self, url: str) -> None:
        self.url = url

    def __str__(self) -> str:
        return self.url

    def mentions(self, text: str) -> Iterator[Mention]:
        for start, end in find_urls(text):
            # The address itself may end in what looks like punctuation.
            readings = (canonical(text[start:end]), canonical(text[start : end + 1]))
            yield Mention(start, end, canonical(self.url) in readings)
