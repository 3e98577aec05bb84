"""Hold what an attempt has stored against today's task, or against another attempt.

This covers what digests cannot: a run of format 1, which has none, and what an author's own site gives only to a form.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from http.cookies import SimpleCookie
from itertools import takewhile
from urllib.parse import urlencode

from deskwork.masking import MARK
from deskwork.runs.identity.content import digest, file_digest, page_digest
from deskwork.runs.identity.world import ask, is_from_kit
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.evidence import Visit
from deskwork.tasks.site import Request, Site
from deskwork.tasks.task import Task

_SEARCH = "find.example"
"""Its results follow from the other sites, in an order that a release may improve."""


def disagreement(task: Task, folder: EvidenceFolder, *, digested: bool) -> str:
    """What the evidence holds that today's task would not give. `digested` says that the run's digests agree."""
    collected = folder.collected()
    if not digested:
        if missing := task.probes.keys() - collected.probes.keys():
            return f"its probe {min(missing)!r} is new"
        if _starting_file(folder) != (task.deliverable and file_digest(task.deliverable.read())):
            return "its starting file has changed"
    sites = [site for site in task.sites if not (digested and is_from_kit(site))]
    return changed_page(sites, folder.load().visits or (), folder.blobs) if sites else ""


def changed_page(sites: Sequence[Site], visits: Iterable[Visit], bodies: Mapping[str, bytes]) -> str:
    """Names the first of these visits that the sites would now answer otherwise, if there is one."""
    hosts = {site.host: site for site in sites}
    cookies = {host: SimpleCookie() for host in hosts}
    for visit in filter(_is_repeatable, visits):
        site = hosts.get(Request(visit.url).host)
        if site and not _is_served(site, visit, bodies[visit.body], cookies[site.host]):
            return f"its page {visit.url[:200]} has changed"
    return ""


def contradiction(one: EvidenceFolder, other: EvidenceFolder) -> str:
    """What two attempts were given that differs, if anything does."""
    if _starting_file(one) != _starting_file(other):
        return "the starting file"
    first, second = _own_pages(one), _own_pages(other)
    for url in (url for url in first if url in second and first[url] != second[url]):
        bodies = one.blobs[first[url]], other.blobs[second[url]]
        if all(len(set(map(form, bodies))) > 1 for form in (file_digest, _shown)):
            return url
    return ""


def holds_pages(task: Task, folder: EvidenceFolder) -> bool:
    hosts = {site.host for site in task.sites}
    return any(Request(visit.url).host in hosts for visit in filter(_is_repeatable, folder.load().visits or ()))


def _starting_file(folder: EvidenceFolder) -> str | None:
    original = folder.collected().original
    return file_digest(folder.blobs[original.blob]) if original and original.blob else None


def _is_repeatable(visit: Visit) -> bool:
    """Whether the request is stored whole, and the response is a site's own."""
    whole = (visit.method == "GET" or bool(visit.form)) and MARK not in f"{visit.url} {visit.form}"
    return whole and bool(visit.body) and visit.status < 400 and Request(visit.url).host != _SEARCH


def _own_pages(folder: EvidenceFolder) -> dict[str, str]:
    """The blob of each page of the task's sites, up to the first form that was sent: later ones may depend on it."""
    visits = takewhile(lambda visit: visit.method == "GET", folder.load().visits or ())
    return {
        visit.url: visit.body
        for visit in filter(_is_repeatable, visits)
        if Request(visit.url).host.endswith((".example", ".test")) and not visit.content_type.startswith("image/")
    }


def _is_served(site: Site, visit: Visit, body: bytes, cookies: SimpleCookie) -> bool:
    """Whether the site still answers so, to a browser that kept its cookies or to a client that did not."""
    form = {"content-type": "application/x-www-form-urlencoded"} if visit.form else {}
    kept = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in cookies.items())
    for cookie in dict.fromkeys([kept, ""]):
        headers = {
            name: value for name, value in {**form, "referer": visit.referrer, "cookie": cookie}.items() if value
        }
        response = ask(site, Request(visit.url, visit.method, headers, urlencode(visit.form).encode()))
        if not response:
            continue
        for line in response.headers.get("set-cookie", "").splitlines():
            cookies.load(line)
        if response.status != visit.status:
            if response.status != 404:  # It wants something that is not stored, such as a header.
                return True
        elif response.body == body or MARK.encode() in body:
            return True
        elif is_from_kit(site):  # A picture's address follows from what it shows.
            return visit.content_type.startswith("image/") or _shown(response.body) == _shown(body)
        elif file_digest(response.body) == file_digest(body):
            return True
    return False


def _shown(body: bytes) -> str:
    if body.startswith(b"%PDF"):
        from pypdf import PdfReader
        from pypdf.errors import PyPdfError

        with suppress(PyPdfError):
            return digest([page.extract_text().split() for page in PdfReader(io.BytesIO(body)).pages])
    return page_digest(body.decode(errors="replace"))
