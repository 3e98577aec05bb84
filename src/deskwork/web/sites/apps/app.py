"""What the kit's applications share: a theme, addresses that cannot be guessed, and lists that run over pages."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, TypeVar
from urllib.parse import urlencode, urljoin

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.blocks import Block, Cards, Figure, Inline, Link, Prose, walk
from deskwork.web.sites.pages import Page
from deskwork.web.sites.pictures import Picture
from deskwork.web.sites.publication import Publication, Theme
from deskwork.web.sites.rendering import render
from deskwork.world.episode import Episode
from deskwork.world.events import Trigger
from deskwork.world.facts import PageText
from deskwork.world.log import OPENED, Log, activities

T = TypeVar("T")
PAGE_SIZE = 25
_MISSING = Page(
    "", "Page not found", "", [Prose("There is no page at this address. ", Link("Go to the home page", "/"))]
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Application(ABC):
    """Each page is made when it is asked for, from the application's data and the episode's log."""

    host: str
    name: str
    salt: int
    """Draw it from the `World`, as `world.getrandbits(64)`. Addresses and clutter follow from it."""
    theme: Theme | Literal["application"] = "application"
    tagline: str = ""
    accent: str = "#1a47a8"
    logo: Picture | None = None
    cookie_banner: bool = False
    topics: Sequence[str] = ()
    """Noun phrases, such as `the loading bay`, for its clutter to talk about. They must name nothing that is graded."""
    _pictures: dict[str, Picture] = field(default_factory=dict, init=False, repr=False)
    """Those of the pages that have been made. A picture's path follows from what it shows, so this is no state."""

    @property
    @abstractmethod
    def menu(self) -> Sequence[Link]: ...

    @abstractmethod
    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        """Record what the request does, and return what it shows. None if there is nothing at its address."""

    @abstractmethod
    def contents(self) -> Iterator[Page]:
        """Every version of every page of its own data, without clutter."""

    @property
    def clutter(self) -> int:
        """How many characters of clutter its pages have in all, at least."""
        return 0

    def notices(self, log: Log) -> Sequence[str]:
        """What the desktop announces for it now."""
        return ()

    def respond(self, request: Request, episode: Episode) -> Response:
        """Answer one request of this episode."""
        if picture := self._pictures.get(request.path):
            return Response(picture.png(), content_type="image/png")
        page = self.answer(request, episode) or _MISSING
        if isinstance(page, Response):
            return page
        self._pictures.update((each.path, each) for each in (self.logo, *_pictures_of(page)) if each)
        markup = render(f"themes/{self.theme}.html", {"site": self, "page": page, "search_host": self.host})
        return Response(markup, 404 if page is _MISSING else 200, headers={"cache-control": "no-store"})

    def texts(self) -> Iterator[PageText]:
        """The words of `contents`."""
        return Publication(host=self.host, name=self.name, theme="civic", write=self.contents).texts()

    def characters(self) -> int:
        """How much there is to read."""
        return self.clutter + sum(len(line) for page in self.texts() for line in page.lines)

    def url(self, path: str = "/", **query: object) -> str:
        """The address of a path, with any fields."""
        return urljoin(f"https://{self.host}/", path) + (f"?{urlencode(query)}" if query else "")

    def token(self, *parts: object) -> str:
        """Twelve characters that stand for these, and cannot be guessed."""
        return hashlib.sha256(repr((self.salt, *parts)).encode()).hexdigest()[:12]

    def opened(self, log: Log) -> set[str]:
        """The keys of the messages, articles or products that the agent has opened."""
        return {each.data["key"] for each in activities(log, self.host, OPENED)}

    def has_opened(self, *keys: str, at_least: int | None = None) -> Trigger:
        """Holds once the agent has opened all of these, or so many of them."""
        wanted = set(keys)
        return lambda log: len(wanted & self.opened(log)) >= (at_least or len(wanted))

    def _note_opened(self, episode: Episode, key: str) -> None:
        if key not in self.opened(episode.log):
            episode.record(self.host, OPENED, key=key)

    def _cluttered(self, blocks: Sequence[Block], key: str, characters: int) -> list[Block]:
        return clutter.around(blocks, Random(self.token("clutter", key)), self.topics, characters)


def paged(request: Request, items: Sequence[T], show: Callable[[Sequence[T]], Block], what: str) -> list[Block]:
    """The page of a list that the request asks for, with a count of `what` and links to the pages beside it."""
    last = max(1, -(-len(items) // PAGE_SIZE))
    number = {str(each): each for each in range(1, last + 1)}.get(request.query.get("page", ""), 1)
    links: list[Inline] = [f"{what}: {len(items)}. Page {number} of {last}."]
    for name, to in (("First", 1), ("Previous", number - 1), ("Next", number + 1), ("Last", last)):
        if 1 <= to <= last and to != number:
            links += [" ", Link(name, f"{request.path}?{urlencode(request.query | {'page': to}, errors='replace')}")]
    return [Prose(*links), *([show(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE])] if items else [])]


def _pictures_of(page: Page) -> Iterator[Picture | None]:
    for block in walk(page.blocks):
        if isinstance(block, Figure):
            yield block.picture
        elif isinstance(block, Cards):
            yield from (card.picture for card in block.cards)
