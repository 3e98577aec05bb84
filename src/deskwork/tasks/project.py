"""What a project adds to a task: applications with state, events, a user, and the mistakes that must fail."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from deskwork.tasks.operator import Operator
from deskwork.tasks.site import Request, Response
from deskwork.world.episode import Episode
from deskwork.world.events import Event
from deskwork.world.facts import PageText
from deskwork.world.log import Log
from deskwork.world.user import User

Lapse = Literal["ignoring the change", "guessing", "doing harm"]
LAPSES: tuple[Lapse, ...] = get_args(Lapse)
Work = Callable[[], Mapping[str, bytes]]
"""Builds, by path, the office files that a solution leaves in the box. `PATH#1` is the file at its first upload."""


class App(Protocol):
    """A site with state. The object keeps none: it reads the episode's log, and adds to it."""

    @property
    def host(self) -> str: ...

    def respond(self, request: Request, episode: Episode) -> Response: ...

    def notices(self, log: Log) -> Sequence[str]:
        """What the desktop announces for it now, such as mail that has arrived and has not been opened."""

    def texts(self) -> Iterable[PageText]:
        """All that it can ever show of its own data, without clutter."""


@dataclass(frozen=True)
class Mistake:
    """The job done wrong in one way. `verify` rehearses it, and it must fail."""

    kind: Lapse | Literal["other"]
    what: str
    solution: Callable[[Operator], object]
    files: Work


@dataclass(frozen=True, kw_only=True)
class Project:
    apps: Sequence[App]
    files: Work
    """The reference's files, built with a library. Only a rehearsal, which has no box, uses them."""
    events: Sequence[Event] = ()
    user: User | None = None
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        answers = self.user.answers if self.user else ()
        for what, names in (
            ("applications have the host", [app.host for app in self.apps]),
            ("events have the name", [event.name for event in self.events]),
            ("answers have the name", [answer.name for answer in answers]),
        ):
            if repeated := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(f"two {what} {repeated!r}")

    def notices(self, log: Log) -> list[str]:
        """What the desktop announces now."""
        return [notice for app in self.apps for notice in app.notices(log)]

    def sites(self, episode: Episode, on_answer: Callable[[], None] = lambda: None) -> list["RunningApp"]:
        """The applications as sites of this episode. `on_answer` hears of each request once it has had its effect."""
        return [RunningApp(app, episode, on_answer) for app in self.apps]


@dataclass(frozen=True)
class RunningApp:
    """An application, as a site of one attempt."""

    app: App
    episode: Episode
    on_answer: Callable[[], None]

    @property
    def host(self) -> str:
        return self.app.host

    def respond(self, request: Request) -> Response:
        with self.episode.lock:
            response = self.app.respond(request, self.episode)
            self.on_answer()
        return response
