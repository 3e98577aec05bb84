"""A site made of pages, in one of the kit's themes."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from urllib.parse import urljoin

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.blocks import Cards, Figure, Frame, Link, Prose, stated_in, walk
from deskwork.web.sites.pages import Page
from deskwork.web.sites.pdfs import Pdf
from deskwork.web.sites.pictures import Picture
from deskwork.web.sites.rendering import render
from deskwork.world.facts import Fact, PageText

Theme = Literal["civic", "corporate", "database", "encyclopedia", "magazine", "notebook"]
SEARCH_HOST = "find.example"

_MISSING = Page(
    "", "Page not found", "", [Prose("There is no page at this address. ", Link("Go to the home page", "/"))]
)


@dataclass(frozen=True, kw_only=True)
class Publication:
    host: str
    name: str
    theme: Theme
    write: Callable[[], Iterable[Page]]
    """Called on the first request, so that building a task stays cheap. It must draw nothing from the `World`."""
    menu: Sequence[Link] = ()
    tagline: str = ""
    accent: str = "#1a47a8"
    """A colour dark enough to carry white text."""
    logo: Picture | None = None
    cookie_banner: bool = False
    dead_links: Sequence[str] = ()
    """Paths that pages link to although nothing is there. Any other such link is a fault."""

    def url(self, path: str) -> str:
        return urljoin(f"https://{self.host}/", path)

    @cached_property
    def pages(self) -> Mapping[str, Page]:
        pages: dict[str, Page] = {}
        for page in self.write():
            if pages.setdefault(page.path, page) is not page:
                raise ValueError(f"{self.host} has two pages at {page.path}")
        return pages

    @cached_property
    def stated(self) -> Mapping[Fact, Mapping[str, str]]:
        """For each fact that a block states, the address of each such page, with its words."""
        found: dict[Fact, dict[str, str]] = {}
        for page in self.pages.values():
            for words in stated_in(page.blocks):
                found.setdefault(words.fact, {}).setdefault(self.url(page.path), str(words))
        return found

    def text(self, page: Page) -> str:
        """The words of a page and its frames, without the site's menus."""
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.markup(page))).split())

    def texts(self) -> Iterator[PageText]:
        """The site's own words, and then those of each page, with its summary and its pictures' descriptions."""
        yield PageText(self.url("/"), "", [self.name, self.host, self.tagline, *(link.text for link in self.menu)])
        for page in self.pages.values():
            marked = re.sub(r"<img [^>]*?alt=\"([^\"]*)[^>]*>", r"\1\n", self.markup(page)).replace("<h2>", "\n#")
            broken = re.sub(r"</(?:p|li|tr|h2|div|figcaption)>", "\n", marked)
            lines = html.unescape(re.sub(r"<[^>]*>", "", broken.replace("</td>", " |"))).splitlines()
            yield PageText(self.url(page.path), page.title, [page.summary, *filter(None, map(str.strip, lines))])

    def markup(self, page: Page) -> str:
        """The HTML of a page's content and its frames, without the site's theme."""
        frames = [block.blocks for block in walk(page.blocks) if isinstance(block, Frame)]
        markup = " ".join(render("content.html", {"site": self, "blocks": part}) for part in (page.blocks, *frames))
        return f"{html.escape(page.byline)} {markup} {html.escape(page.footer)}" if isinstance(page, Pdf) else markup

    def respond(self, request: Request) -> Response:
        path = request.path.rstrip("/") or "/"
        if path in self._pictures:
            return Response(self._pictures[path].png(), content_type="image/png")
        if path in self._frames:
            return Response(render("frame.html", {"site": self, "frame": self._frames[path]}).encode())
        page = self.pages.get(path, _MISSING)
        if isinstance(page, Pdf):
            return Response(page.content(), content_type="application/pdf")
        values = {"site": self, "page": page, "search_host": SEARCH_HOST}
        return Response(render(f"themes/{self.theme}.html", values).encode(), 404 if page is _MISSING else 200)

    @cached_property
    def _frames(self) -> Mapping[str, Frame]:
        blocks = (block for page in self.pages.values() for block in walk(page.blocks))
        return {block.path: block for block in blocks if isinstance(block, Frame)}

    @cached_property
    def _pictures(self) -> Mapping[str, Picture]:
        pictures = [self.logo]
        for page in self.pages.values():
            for block in walk(page.blocks):
                if isinstance(block, Figure):
                    pictures.append(block.picture)
                elif isinstance(block, Cards):
                    pictures += [card.picture for card in block.cards]
        return {picture.path: picture for picture in pictures if picture}
