"""Turn a history into the visits that a box would have logged."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urljoin, urlsplit

from deskwork.errors import BadInput, HarnessError
from deskwork.runs.external.histories import Exchange, History
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Task
from deskwork.version import __version__
from deskwork.web.proxy import Beyond, Proxy
from deskwork.web.redaction import secrets

_MOST_HOPS = 12
_AGENT = f"deskwork/{__version__}"


def require_pages(history: History, task: Task) -> None:
    """Checks of a live task read its pages. Without their text, right work would fail."""
    own = set(task.hosts)
    whole = {each.request.url for each in history.exchanges if each.has_body}
    for each in filter(_is_web, history.exchanges) if task.web == "live" else ():
        answer, request = each.response, each.request
        page = not answer or (answer.status in (200, 304) and "html" in answer.content_type)
        if page and request.method == "GET" and request.url not in whole and request.host not in own:
            raise BadInput(
                f"{history.path} does not hold the text of {request.url[:200]}, and {task.id} is graded on its pages: "
                "give a HAR file with content that the browser has not cut short, "
                "or add --web live to fetch them now, or --web with a recording"
            )


class Replayer:
    """What a history holds is taken as it is. What it only names is asked of the task's sites, or of `beyond`."""

    def __init__(self, task: Task, folder: EvidenceFolder, beyond: Beyond | None) -> None:
        self._task, self._folder, self._beyond = task, folder, beyond
        self._hosts = set(task.hosts)
        self._proxy = Proxy(task.sites, folder.add_visit, _broke, beyond, folder.overheard)
        self._done: set[str] = set()

    def retrace(self, exchanges: Iterable[Exchange]) -> None:
        exchanges = [each for each in exchanges if _is_web(each)]
        self._done |= {each.request.url for each in exchanges if self._is_held(each)}
        for each in exchanges:
            own, answer = self._is_own(each.request), each.response
            if not own and self._task.web == "frozen":
                continue
            self._folder.overheard.add(() if own else secrets(each.request, answer or Response()))
            request = each.request if own else replace(each.request, body=b"")
            if answer and (self._is_held(each) or not 200 <= answer.status < 400):
                self._folder.add_visit(request, answer)
            elif each.logged and own:
                self._proxy.answer(request)
            else:
                self._open(request, _MOST_HOPS)

    def _is_held(self, exchange: Exchange) -> bool:
        """A browser's copy of one of the task's own pages has local addresses in it, so the site is asked again."""
        return exchange.has_body and (exchange.logged or not self._is_own(exchange.request))

    def _is_own(self, request: Request) -> bool:
        return request.host.removeprefix("www.") in self._hosts

    def _open(self, request: Request, hops: int) -> None:
        """Log what a browser would have got for a page: where it redirects to, its frames and its pictures."""
        if self._is_own(request):
            address = urlsplit(request.url)
            own = address._replace(scheme="https", netloc=request.host.removeprefix("www."), path=address.path or "/")
            request = replace(request, url=own.geturl())
        elif not (self._beyond and request.method == "GET"):  # A form is never sent to a real site again.
            return
        if not hops or (request.method == "GET" and request.url in self._done):
            return
        self._done.add(request.url)
        response = self._proxy.answer(replace(request, headers={**request.headers, "user-agent": _AGENT}))
        referrer = request.headers.get("referer", "") if "location" in response.headers else request.url
        for url in _needs(request.url, response):
            self._open(Request(url, headers={"referer": referrer}), hops - 1)


def _needs(url: str, response: Response) -> Iterable[str]:
    from bs4 import BeautifulSoup

    named = [response.headers["location"]] if "location" in response.headers else []
    if not named and "html" in response.content_type:
        named = [
            str(part["src"]) for part in BeautifulSoup(response.body, "html.parser").select("iframe[src], img[src]")
        ]
    for each in named:
        try:
            whole = urljoin(url, each).partition("#")[0]
        except ValueError:
            continue
        if _is_web(Exchange(Request(whole))):
            yield whole


def _is_web(exchange: Exchange) -> bool:
    """A history also has the browser's own pages."""
    try:
        address = urlsplit(exchange.request.url)
        return address.scheme in ("http", "https") and bool(address.hostname) and address.port != 0
    except ValueError:
        return False


def _broke(fault: str) -> None:
    raise HarnessError(fault)
