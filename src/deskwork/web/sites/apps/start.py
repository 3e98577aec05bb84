"""The browser's home page: bookmarks for the other applications, a search of their pages, and a chat with the user."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps.app import Application, paged
from deskwork.web.sites.apps.forms import Field, Form
from deskwork.web.sites.apps.library import Library
from deskwork.web.sites.blocks import Card, Cards, Heading, Link, Prose
from deskwork.web.sites.pages import Page
from deskwork.web.sites.website import redirect
from deskwork.world.episode import Episode
from deskwork.world.log import USER, activities


@dataclass(frozen=True, kw_only=True, eq=False)
class StartPage(Application):
    """The chat is `ask` for an agent that has only a browser or a screen."""

    bookmarks: Sequence[Application]
    host: str = "start.example"
    name: str = "Start"
    salt: int = 0

    @property
    def apps(self) -> list[Application]:
        """The bookmarked applications and this page, for `Project.apps`."""
        return [*self.bookmarks, self]

    @property
    def search_url(self) -> str:
        """For `Task.search_url`."""
        return f"https://{self.host}/search?q={{searchTerms}}"

    @property
    def menu(self) -> Sequence[Link]:
        return [Link("Bookmarks", "/"), Link("Ask a question", "/ask")]

    def contents(self) -> Iterator[Page]:
        cards = [Card(Link(each.name, each.url()), each.tagline) for each in self.bookmarks]
        yield Page("/", self.name, "", [Cards(cards)])

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        if request.path == "/search":
            search = request.query.get("q", "")
            each_site = (each.find(search, episode.log) for each in self.bookmarks if isinstance(each, Library))
            found = [card for rank in zip_longest(*each_site) for card in rank if card]
            note = Prose("Mail, calendars, shops and pages behind a sign-in have searches of their own.")
            return Page("", f"Search for {search}", "", [*paged(request, found, Cards, "Results"), note])
        if request.path == "/ask":
            return self._chat(request, episode)
        return next(self.contents()) if request.path == "/" else None

    def _chat(self, request: Request, episode: Episode) -> Page | Response:
        form = Form([Field("Question")], "Ask", "/ask")
        if request.method == "POST" and not (form := form.filled(request)).errors:
            episode.ask(form.values["Question"])
            return redirect("/ask")
        asked = activities(episode.log, USER, "asked")[::-1]
        talk = [block for each in asked for block in (Heading(each.summary), Prose(each.data["reply"]))]
        return Page("", f"Ask {episode.user.name if episode.user else 'a question'}", "", [form, *talk])
