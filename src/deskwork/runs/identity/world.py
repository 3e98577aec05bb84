"""The digests of a task as it was built: what an agent is asked, starts from and can find."""

import html
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import astuple
from functools import partial
from urllib.parse import urljoin

from deskwork.runs.identity.content import digest, file_digest, page_digest
from deskwork.runs.store.records import TaskInfo
from deskwork.tasks.project import Project
from deskwork.tasks.site import Request, Response, Site
from deskwork.tasks.task import Task

_MOST_PAGES = 500
_PATIENCE_SECONDS = 10
_ADDRESS = re.compile(r"https?://[^\s<>\"')]+(?<![.,;:!?])")
_LINK = re.compile(r"""\b(?:href|src|action)\s*=\s*["']?([^\s"'<>#]+)""", re.IGNORECASE)


def world(task: Task) -> dict[str, str]:
    """A digest for each part, by the name that messages give it."""
    files = [*task.files, *filter(None, [task.deliverable])]
    return {
        "prompt": digest(task.prompt),
        "starting files": _guarded(
            lambda: {file.path: [file_digest(file.read()), str(file.modified)] for file in files}
        ),
        "set-up": digest(task.setup),
        "sites": _guarded(lambda: {site.host: _pages(site, task) for site in task.sites}),
        **({"applications": _guarded(partial(_applications, task.project))} if task.project else {}),
    }


def probes(task: Task) -> dict[str, str]:
    return {name: digest(astuple(probe)) for name, probe in task.probes.items()}


def changes(before: TaskInfo, now: TaskInfo) -> str:
    """What differs between a stored task and today's, as far as the run's record tells. Empty if nothing does."""
    if not (before.world and now.world):
        return "" if before.prompt == now.prompt else "its prompt has changed"
    if parts := [part for part, value in before.world.items() if now.world.get(part) != value]:
        return f"its {' and '.join(parts)} {'have' if parts[1:] or parts[0].endswith('s') else 'has'} changed"
    for name, value in (now.probes or {}).items():
        if (before.probes or {}).get(name) != value:
            return f"its probe {name!r} is new or has changed"
    return ""


def is_from_kit(site: Site) -> bool:
    """Whether all that the site serves follows from the pages that it declares."""
    from deskwork.web.sites.publication import Publication
    from deskwork.web.sites.search import SearchEngine

    return isinstance(site, Publication | SearchEngine)


def ask(site: Site, request: Request) -> Response | None:
    """The site's response, or None if it raises or hangs."""
    answers: list[Response] = []

    def respond() -> None:
        with suppress(Exception):
            answers.append(site.respond(request))

    asking = threading.Thread(target=copy_context().run, args=(respond,), daemon=True)
    asking.start()
    asking.join(_PATIENCE_SECONDS)
    return answers[0] if answers else None


def _guarded(build: Callable[[], object]) -> str:
    try:
        return digest(build())
    except Exception as error:  # noqa: BLE001
        return digest(type(error).__name__)  # The attempt meets the same fault, and reports it.


def _applications(project: Project) -> object:
    texts = {app.host: [digest(list(page)) for page in app.texts()] for app in project.apps}
    replies = [answer.reply for answer in project.user.answers] if project.user else []
    return [texts, [event.name for event in project.events], replies]


def _pages(site: Site, task: Task) -> dict[str, object]:
    from deskwork.web.sites.publication import Publication

    if isinstance(site, Publication):
        return {path: [page.title, page.summary, page_digest(site.markup(page))] for path, page in site.pages.items()}
    if is_from_kit(site):
        return {}
    named = [*_ADDRESS.findall(task.prompt), *(url for lead in task.leads() for url in lead.trail)]
    return _crawl(site, ["/", *getattr(site, "paths", ()), *named])


def _crawl(site: Site, starts: Iterable[str]) -> dict[str, object]:
    """What a site of the author's own serves at these addresses, and at those that its pages link to."""
    found: dict[str, object] = {}
    waiting = deque((f"https://{site.host}/", start) for start in starts)
    while waiting and len(found) < _MOST_PAGES:
        with suppress(ValueError):  # Of an address that cannot be parsed.
            request = Request(urljoin(*waiting.popleft()))
            if request.host == site.host and request.url not in found:
                response = ask(site, request) or Response(status=500)
                found[request.url] = [response.status, file_digest(response.body)]
                links = _LINK.findall(response.body.decode("latin-1")) if "html" in response.content_type else []
                waiting += ((request.url, html.unescape(to)) for to in (*links, response.headers.get("location", "")))
    return found
