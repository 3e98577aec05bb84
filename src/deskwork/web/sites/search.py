"""The search engine that covers all of a task's sites."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from deskwork.tasks.lead import Lead
from deskwork.tasks.site import Request, Response, Site
from deskwork.web.sites.blocks import Figure, walk
from deskwork.web.sites.index import Entry, Index
from deskwork.web.sites.pdfs import Pdf
from deskwork.web.sites.publication import SEARCH_HOST, Publication
from deskwork.web.sites.rendering import render
from deskwork.web.sites.website import NOT_FOUND
from deskwork.world.facts import Fact

_PER_PAGE = {"/": 0, "/search": 8, "/images": 12}


@dataclass(frozen=True)
class SearchEngine:
    publications: Sequence[Publication]

    host = SEARCH_HOST
    search_url = f"https://{SEARCH_HOST}/search?q={{searchTerms}}"

    @property
    def sites(self) -> list[Site]:
        """The publications and the engine itself, for `Task.sites`."""
        return [*self.publications, self]

    def url(self, query: str, *, images: bool = False, page: int = 1) -> str:
        fields = {"q": query} if page == 1 else {"q": query, "page": str(page)}
        return f"https://{self.host}/{'images' if images else 'search'}?{urlencode(fields, errors='replace')}"

    def find(self, query: str, *, images: bool = False) -> list[Entry]:
        return (self._pictures if images else self._pages).find(query)

    def lead(self, fact: Fact, *others: Fact, query: str = "", via: Sequence[str] = ()) -> Lead:
        """The lead to the first page that states all these facts, with that page's words for them."""
        for site in self.publications:
            pages = [site.stated.get(each, {}) for each in (fact, *others)]
            for url in (url for url in pages[0] if all(url in each for each in pages)):
                return Lead(url, [each[url] for each in pages], query=query, via=via)
        named = " and ".join(f"the {x.attribute.name} of {x.subject.name or 'the task'}" for x in (fact, *others))
        raise ValueError(f"no page states {named}: put Stated(fact, words) in one of its blocks")

    def respond(self, request: Request) -> Response:
        if request.path not in _PER_PAGE:
            return NOT_FOUND
        size, images = _PER_PAGE[request.path], request.path == "/images"
        query = request.query.get("q", "").strip() if size else ""
        if query and (host := request.query.get("site")):  # From a site's own search box.
            query += f" site:{host}"
        found = self.find(query, images=images) if query else []
        last = (len(found) - 1) // size + 1 if found else 1
        page = {str(number): number for number in range(1, last + 1)}.get(request.query.get("page", ""), 1)
        values = {"engine": self, "query": query, "images": images, "page": page, "last": last, "total": len(found)}
        return Response(render("search.html", {**values, "found": found[(page - 1) * size : page * size]}).encode())

    @cached_property
    def _pages(self) -> Index:
        return Index(
            [
                Entry(site.url(page.path), page.title, site.name, page.summary, f"{site.host} {site.text(page)}")
                for site in self.publications
                for page in site.pages.values()
                if page.searchable
            ]
        )

    @cached_property
    def _pictures(self) -> Index:
        return Index(
            [
                Entry(
                    site.url(page.path), page.title, site.name, block.alt, block.caption, site.url(block.picture.path)
                )
                for site in self.publications
                for page in site.pages.values()
                for block in walk(page.blocks)
                if page.searchable and isinstance(block, Figure) and not isinstance(page, Pdf)
            ]
        )
