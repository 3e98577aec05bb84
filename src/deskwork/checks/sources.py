"""What the visit log proves: that a page was served in this attempt, and what it said."""

import io
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin

from deskwork.checks.base import Check, check
from deskwork.checks.values.urls import canonical
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.tasks.evidence import Evidence, Visit

NO_HISTORY = "no history was given, so no visit can be shown"
_REDIRECTS = (301, 302, 303, 307, 308)
_READABLE = ("text/", "xhtml", "application/pdf")
_INLINE = frozenset(
    {"a", "abbr", "b", "bdi", "bdo", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark"}
    | {"q", "s", "samp", "small", "span", "strong", "time", "tt", "u", "var", "wbr"}
)


def visited(url: str, *other_urls: str, name: str = "") -> Check:
    """This page, or one of the others, was served."""

    @check(name or f"Opened {canonical(url)}", "web_visit", "visit_log")
    def test(evidence: Evidence) -> Finding:
        found = next((each for each in (url, *other_urls) if not why_not_served(evidence, each)), None)
        return Finding(bool(found), f"{found} was served" if found else why_not_served(evidence, url))

    return test


def why_not_served(evidence: Evidence, url: str) -> str:
    """The reason why this page does not count as visited. Empty if it does."""
    if evidence.visits is None:
        return NO_HISTORY
    if served(evidence, url):
        return ""
    failure = next(iter(_answers(evidence.visits, url)), None)
    return f"expected a visit to {url}, found " + (
        f"only an answer with status {failure.status}" if failure else "none"
    )


def served(evidence: Evidence, url: str) -> list[Visit]:
    """The successful answers to requests for this very page, at the end of any redirects."""
    return [visit for visit in _answers(evidence.visits or (), url) if visit.status in (200, 203, 206, 304)]


def same_page(evidence: Evidence, one: str, other: str) -> bool:
    """Whether two addresses are one page's, as they are written or by a logged redirect."""

    def spellings(url: str) -> set[str]:
        return {canonical(url), *(canonical(visit.url) for visit in served(evidence, url))}

    return not spellings(one).isdisjoint(spellings(other))


def page_text(evidence: Evidence, url: str) -> str:
    """The text that this page was served with, and that of its frames. A line for each block."""
    return "\n".join(dict.fromkeys(page.text for _, page in _with_frames(evidence, url)))


def page_pictures(evidence: Evidence, url: str) -> list[Visit]:
    """The served pictures that this page shows, or the picture that the address itself names."""
    shown = [url, *(each for visit, page in _with_frames(evidence, url) for each in _resolved(visit, page.pictures))]
    visits = [visit for each in dict.fromkeys(shown) for visit in served(evidence, each)]
    # A script may add pictures that the markup does not name.
    visits += [v for v in evidence.visits or () if v.status == 200 and _asked_by(v, url)]
    return [visit for visit in visits if visit.content_type.startswith("image/") and visit.body in evidence.blobs]


def _resolved(visit: Visit, sources: Sequence[str]) -> list[str]:
    """The full addresses, but for malformed ones, which a browser does not ask for either."""
    found = []
    for source in sources:
        with suppress(ValueError):
            found.append(urljoin(visit.url, source))
    return found


def _asked_by(visit: Visit, url: str) -> bool:
    # Across sites a browser names only the origin, which would credit a home page with all its site's pictures.
    hosts = {canonical(each).partition("/")[0] for each in (visit.url, url)}
    return len(hosts) == 1 and canonical(visit.referrer) == canonical(url)


def _answers(visits: Sequence[Visit], url: str) -> list[Visit]:
    wanted = canonical(url)
    asked = (at for at, visit in enumerate(visits) if canonical(visit.url) == wanted)
    return [_landing(visits, at) for at in asked if visits[at].method in ("GET", "POST")]


def _landing(visits: Sequence[Visit], at: int) -> Visit:
    """Where a request ended, as far as its redirects were really followed."""
    visit = visits[at]
    for later in visits[at + 1 :] if visit.status in _REDIRECTS else ():
        if visit.status in _REDIRECTS and canonical(later.url) == canonical(visit.location):
            visit = later
    return visit


class _Page(NamedTuple):
    text: str
    frames: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()


def _with_frames(evidence: Evidence, url: str) -> list[tuple[Visit, _Page]]:
    if reason := why_not_served(evidence, url):
        raise Unmet(reason)
    found: dict[str, tuple[Visit, _Page]] = {}
    waiting = served(evidence, url)
    while waiting:
        visit = waiting.pop(0)
        kind = visit.content_type or "text/html"
        if visit.body in evidence.blobs and visit.body not in found and any(each in kind for each in _READABLE):
            body = evidence.blobs[visit.body]
            page = _read_pdf(body) if "pdf" in kind else _read(body, "html" in kind)
            found[visit.body] = visit, page
            waiting += [frame for src in _resolved(visit, page.frames) for frame in served(evidence, src)]
    return list(found.values())


@lru_cache(maxsize=32)
def _read_pdf(body: bytes) -> _Page:
    from pypdf import PdfReader

    try:
        text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(body)).pages)
    except Exception:  # noqa: BLE001 - Damaged, locked or cut short, for which pypdf raises errors of many kinds.
        return _Page("")
    return _Page("\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines()))))


@lru_cache(maxsize=128)
def _read(body: bytes, is_html: bool) -> _Page:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    if not is_html:
        return _Page(body.decode(errors="replace"))
    try:
        # Without containers, the text of a shadow root's <template> counts like any other.
        soup = BeautifulSoup(body, "html.parser", string_containers={})
    except (ParserRejectedMarkup, ValueError):
        return _Page("")
    for tag in soup.select("script, style, template:not([shadowrootmode])"):
        tag.extract()
    for tag in soup.find_all():
        if tag.name not in _INLINE:
            tag.insert_before("\n")
            tag.insert_after("\n")
    inner = [_read(str(tag["srcdoc"]).encode(), True).text for tag in soup.select("iframe[srcdoc]")]
    lines = (" ".join(line.split()) for line in "\n".join([soup.get_text(), *inner]).splitlines())
    frames = (str(tag["src"]) for tag in soup.select("iframe[src], frame[src]"))
    sources = (str(tag.get(key, "")) for tag in soup.select("img, source") for key in ("src", "data-src", "srcset"))
    pictures = (choice.split()[0] for source in sources for choice in source.split(", ") if choice.strip())
    return _Page("\n".join(filter(None, lines)), tuple(frames), tuple(pictures))
