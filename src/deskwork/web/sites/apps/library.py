"""A site with more pages than can be read. They are found by section or by search, and some change with an event."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from random import Random

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.app import Application, paged
from deskwork.web.sites.blocks import Block, Bullets, Card, Cards, Heading, Link, Prose
from deskwork.web.sites.index import Entry, Index
from deskwork.web.sites.pages import Page, slug
from deskwork.world.episode import Episode
from deskwork.world.log import Log, fired

Write = Callable[[], Sequence[Block]]
_RELATED = 5


@dataclass(frozen=True, eq=False)
class Article:
    """`write` is called when the page is asked for, and must draw nothing from the `World`."""

    key: str
    title: str
    section: str
    summary: str
    """Shown in lists and search results. Like the title, it must hold no graded fact."""
    write: Write
    _: KW_ONLY
    clutter: int = 4000
    """Characters of chatter to put around it."""
    arrives: str = ""
    """The event with which it is published."""
    revisions: Mapping[str, Write] = field(default_factory=dict)
    """What it says after each of these events."""

    def blocks(self, log: Log) -> Sequence[Block]:
        """What it says now."""
        return next((self.revisions[event] for event in fired(log)[::-1] if event in self.revisions), self.write)()


@dataclass(frozen=True, kw_only=True, eq=False)
class Library(Application):
    articles: Sequence[Article] = ()

    @property
    def menu(self) -> Sequence[Link]:
        return [Link(name, path) for path, name in self._sections.items()]

    @property
    def clutter(self) -> int:
        return sum(each.clutter for each in self.articles)

    def address(self, article: Article) -> str:
        """Where it is read."""
        return self.url(self._path(article))

    def section_address(self, section: str) -> str:
        """Where a section's articles are listed, by title."""
        return self.url(f"/section/{slug(section)}")

    def find(self, search: str, log: Log) -> list[Card]:
        """The published articles that a search finds, the best first."""
        found = (self._by_path[entry.url] for entry in self._index.find(search))
        return [self._card(each) for each in self._published(dict.fromkeys(found), log)]

    def contents(self) -> Iterator[Page]:
        for each in self.articles:
            for event, write in {"": each.write, **each.revisions}.items():
                yield Page(self._path(each) + (event and f"#{event}"), each.title, each.summary, write())

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        if request.path == "/":
            return Page("", self.name, "", [Prose(self.tagline), Heading("Sections"), Bullets(self.menu)])
        if request.path == "/search":
            search = request.query.get("q", "")
            return Page(
                "", f"Search for {search}", "", paged(request, self.find(search, episode.log), Cards, "Results")
            )
        if section := self._sections.get(request.path):
            listed = sorted(self._in_section(section, episode.log), key=lambda each: each.title)
            return Page("", section, "", paged(request, list(map(self._card, listed)), Cards, "Pages"))
        if (article := self._by_path.get(request.path)) and self._published([article], episode.log):
            blocks = article.blocks(episode.log)  # First, since opening it may fire the event that revises it.
            self._note_opened(episode, article.key)
            content = self._cluttered(blocks, article.key, article.clutter)
            return Page("", article.title, article.summary, [*content, *self._related(article, episode.log)])
        return None

    def _related(self, article: Article, log: Log) -> list[Block]:
        others = [each for each in self._in_section(article.section, log) if each is not article]
        chosen = Random(self.token(article.key)).sample(others, min(_RELATED, len(others)))
        return [Heading(f"More in {article.section}"), Cards(list(map(self._card, chosen)))] if chosen else []

    def _in_section(self, section: str, log: Log) -> list[Article]:
        return self._published([each for each in self.articles if each.section == section], log)

    def _published(self, articles: Sequence[Article] | Mapping[Article, None], log: Log) -> list[Article]:
        events = {"", *fired(log)}
        return [each for each in articles if each.arrives in events]

    def _card(self, article: Article) -> Card:
        return Card(Link(article.title, self.address(article)), article.summary)

    def _path(self, article: Article) -> str:
        return f"/page/{self.token(article.key)}"

    @cached_property
    def _by_path(self) -> Mapping[str, Article]:
        return {self._path(each): each for each in self.articles}

    @cached_property
    def _sections(self) -> Mapping[str, str]:
        return {f"/section/{slug(name)}": name for name in sorted({each.section for each in self.articles})}

    @cached_property
    def _index(self) -> Index:
        paths = ((Request(page.url).path, page) for page in self.texts())
        return Index([Entry(path, p.title, "", "", " ".join(p.lines)) for path, p in paths if path in self._by_path])


def chatter(
    chance: Random, count: int, sections: Sequence[str], topics: Sequence[str], characters: int
) -> list[Article]:
    """Articles that say nothing, each of about so many characters."""
    return [
        Article(
            f"chatter {number}",
            clutter.headline(chance, topics),
            chance.choice(sections),
            clutter.headline(chance, topics),
            list,
            clutter=round(characters * chance.uniform(0.5, 1.5)),
        )
        for number in range(count)
    ]
