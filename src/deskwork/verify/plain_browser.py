"""The browser's tools without a browser: links, forms and cookies, and no scripts. It stands in during a rehearsal."""

import json
import posixpath
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from urllib3 import encode_multipart_formdata

from deskwork.tasks.operator import Stuck
from deskwork.tasks.site import Request, Response
from deskwork.tools.listing import listing

_ROLES = {"a": "link", "select": "combobox", "button": "button", "file": "button", "checkbox": "checkbox"}


class PlainBrowser:
    """It opens only addresses that are `known` or were linked to, and searches of sites that it has been on.

    `file` gives the content at a path in the box.
    """

    def __init__(self, serve: Callable[[Request], Response], known: str, file: Callable[[str], bytes]) -> None:
        self._serve, self._known, self._file = serve, known, file
        self._linked: set[tuple[str, str, frozenset[tuple[str, str]]]] = set()
        self._cookies: dict[str, str] = {}
        self._downloads: dict[str, bytes] = {}
        self._url, self._page = "", BeautifulSoup()
        self._elements: list[Tag] = []
        self._typed: dict[str, str] = {}
        self._chosen: dict[str, list[str]] = {}

    def navigate(self, url: str) -> str:
        self._require_known(url)
        return self._load(Request(url))

    def download(self, url: str) -> str:
        self._require_known(url)
        self._downloads[path := f"~/Downloads/{posixpath.basename(Request(url).path)}"] = self._fetch(Request(url)).body
        return path

    def read_page(self, page: int = 1, search: str = "", wait: float = 0) -> str:
        return listing(lambda: [self._url, *self._tree()], page, search, 0, headed=True)

    def page_text(self, page: int = 1, search: str = "", wait: float = 0) -> str:
        lines = (" ".join(line.split()) for line in (self._page.body or self._page).get_text().splitlines())
        return listing(lambda: [self._url, *filter(None, lines)], page, search, 0, headed=True)

    def fill(self, id: str, text: str, submit: bool = False) -> str:
        self._typed[id] = text
        return self._submit(self._element(id)) if submit else ""

    def select(self, id: str, option: str) -> str:
        if option not in [each.get_text() for each in self._element(id).find_all("option")]:
            raise Stuck(f"the list has no option {option!r}")
        return self.fill(id, option)

    def upload(self, id: str, path: str | list[str]) -> str:
        self._chosen[id] = [path] if isinstance(path, str) else path
        return ""

    def page_click(self, id: str) -> str:
        element = self._element(id)
        if element.name == "a":
            return self.navigate(urljoin(self._url, str(element["href"])))
        if element.get("type") == "checkbox":
            return self.fill(id, "" if self._value(id, element) else str(element["value"]))
        return self._submit(element)

    def _submit(self, element: Tag) -> str:
        if not (form := element.find_parent("form")):
            return ""
        fields: list[tuple[str, str | tuple[str, bytes]]] = []
        for id, each in self._numbered():
            if each.get("name") and each.find_parent("form") is form:
                files = [(posixpath.basename(path), self._content(path)) for path in self._chosen.get(id, ())]
                name = str(each["name"])
                fields += [(name, file) for file in files] if files else [(name, self._value(id, each))]
        action = urljoin(self._url, str(form.get("action", "")))
        if form.get("method") != "post":
            return self._load(Request(f"{action}?{urlencode(fields)}"))
        body, kind = encode_multipart_formdata(fields)
        return self._load(Request(action, "POST", {"content-type": kind}, body))

    def _content(self, path: str) -> bytes:
        return self._downloads.get(path) or self._file(path)

    def _value(self, id: str, element: Tag) -> str:
        if id in self._typed:
            return self._typed[id]
        if element.name in ("select", "textarea"):
            held = element.find("option", selected=True) if element.name == "select" else element
            return held.get_text() if held else ""
        return str(element.get("value", "")) if element.get("type") != "checkbox" or element.has_attr("checked") else ""

    def _fetch(self, request: Request) -> Response:
        cookie = {"cookie": self._cookies.get(request.host, "")}
        response = self._serve(Request(request.url, request.method, {**request.headers, **cookie}, request.body))
        if "set-cookie" in response.headers:
            self._cookies[request.host] = response.headers["set-cookie"].partition(";")[0]
        if response.status >= 400:
            raise Stuck(f"{request.url} answers with status {response.status}")
        return response

    def _load(self, request: Request) -> str:
        response = self._fetch(request)
        if "location" in response.headers:
            return self._load(Request(urljoin(request.url, response.headers["location"])))
        self._url, self._typed, self._chosen = request.url, {}, {}
        self._page = BeautifulSoup(response.body if "html" in response.content_type else "", "html.parser")
        self._elements = self._page.select("a[href], input, select, textarea, button")
        self._linked.update(_key(urljoin(self._url, str(a["href"]))) for a in self._elements if a.name == "a")
        return ""

    def _require_known(self, url: str) -> None:
        request = Request(url)
        searches = request.path == "/search" and any(host == request.host for host, _, _ in self._linked)
        if not (_key(url) in self._linked or searches or url.partition("://")[2].rstrip("/") in self._known):
            raise Stuck(f"nothing that was opened before links to {url}")

    def _tree(self) -> Iterator[str]:
        labels: Mapping[object, str] = {each.get("for"): each.get_text() for each in self._page.find_all("label")}
        for id, each in self._numbered():
            role = _ROLES.get(each.name) or _ROLES.get(str(each.get("type")), "textbox")
            name = labels.get(each.get("id")) or each.get("aria-label") or each.get_text()
            yield f"[{id}] {role} {json.dumps(' '.join(str(name).split()), ensure_ascii=False)}"

    def _numbered(self) -> Iterator[tuple[str, Tag]]:
        return ((f"e{number}", each) for number, each in enumerate(self._elements))

    def _element(self, id: str) -> Tag:
        return self._elements[int(id[1:])]


def _key(url: str) -> tuple[str, str, frozenset[tuple[str, str]]]:
    return Request(url).host, Request(url).path, frozenset(parse_qsl(urlsplit(url).query))
