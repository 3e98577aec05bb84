"""A task: a prompt, the box's starting state, the sites that it needs, a rubric and a solution."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, get_args

from deskwork.scoring.rubric import Checkpoint, validate
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.lead import Lead
from deskwork.tasks.operator import Operator, count_steps
from deskwork.tasks.project import Project
from deskwork.tasks.site import Site
from deskwork.world.facts import Facts
from deskwork.world.levels import split_level

Route = Literal["shell", "screen", "browser"]
ROUTES: tuple[Route, ...] = get_args(Route)
Kind = Literal["document", "workbook", "deck"]
IN_ANSWER = "answer"
"""In place of a Drive address: the agent makes a new file, and gives its address as the answer."""
SHORT_LIMITS = (100, 600.0)
OFFICE_LIMITS = (500, 3600.0)
"""Steps and seconds."""
PARS = 3
"""A project allows so many times the steps of its reference."""
_SECONDS_A_STEP = 30

_FIT = (
    "It should be fit to hand in: nothing overlapping by accident{}, no text too small or too faint to read, and no "
    "placeholder text left."
)
FIT_TO_HAND_IN: dict[Kind, str] = {
    "document": _FIT.format(", cut off in its box or running off the page"),
    "workbook": _FIT.format(" or cut off in its cell or box"),
    "deck": _FIT.format(", spilling out of its box or running off the slide"),
}
"""What `presentable()` grades. A prompt may hold any of these: its task puts in the one for its deliverable."""


@dataclass(frozen=True)
class File:
    """A file that is in the box at the start. `path` may begin with `~/`."""

    path: str
    content: bytes | Callable[[], bytes]
    """A function, where making the bytes is slow: listing tasks never calls it."""
    modified: datetime | None = None

    def read(self) -> bytes:
        return self.content() if callable(self.content) else self.content


@dataclass(frozen=True)
class Deliverable(File):
    """The office file to hand in, with its starting content. It is open in LibreOffice at the start."""

    drive: str = field(default="", kw_only=True)
    """The address of a file in Google Drive, or `"answer"`. That file is then graded, and the box gets none."""

    @property
    def kind(self) -> Kind:
        return _KINDS[self.path.rpartition(".")[2]]


_KINDS: dict[str, Kind] = {
    "docx": "document",
    "odt": "document",
    "xlsx": "workbook",
    "ods": "workbook",
    "pptx": "deck",
    "odp": "deck",
}


@dataclass(frozen=True)
class Probe:
    """A shell script, run in the box as root, whose output becomes evidence.

    It runs when the agent has ended, or with `at_start` before it begins. It reports what is there and decides
    nothing, so it holds no answer. If the script fails, what it printed until then is the evidence.
    """

    script: str
    at_start: bool = False


@dataclass(frozen=True)
class ShownText:
    """A probe of what a running program displays: the text of its multi-line text fields, one a line."""

    program: str
    """The name of its executable."""


@dataclass(frozen=True, kw_only=True)
class Task:
    prompt: str
    rubric: Sequence[Checkpoint[Evidence]]
    solution: Callable[[Operator], str | None]
    """Does the task with an agent's tools, and returns the answer if there is one."""
    files: Sequence[File] = ()
    setup: str = ""
    """A shell script, run as root once the files are in place."""
    sites: Sequence[Site] = ()
    search_url: str = ""
    """The browser's search engine and home page, such as `https://find.example/search?q={searchTerms}`."""
    probes: Mapping[str, Probe | ShownText] = field(default_factory=dict)
    deliverable: Deliverable | None = None
    leads: Callable[[], Sequence[Lead]] = tuple
    """The research that an office task on the frozen web needs. Listing tasks never calls it."""
    facts: Facts | None = None
    """What is true in its world, for `truthful()` and `verify`. A run with such a task needs the local judge."""
    project: Project | None = None
    """Its applications with state, its events and its user."""
    web: Literal["frozen", "live"] = "frozen"
    """The kind of web that the task needs. A recording stands in for the live one."""
    experimental: bool = False
    """Whether it has yet to be tried on the web that it is meant for. Listings and reports say so."""
    domain: str = ""
    expected_routes: Sequence[Route] = ()
    routes: Sequence[Route] | None = None
    max_steps: int | None = None
    timeout: float | None = None
    """In seconds. These three are the task's own defaults for the options of the same names."""
    id: str = ""
    """Given by the family."""

    def __post_init__(self) -> None:
        validate(self.rubric)
        self._validate_limits()
        if self.deliverable and self.deliverable.path.rpartition(".")[2] not in _KINDS:
            raise ValueError(f"the deliverable {self.deliverable.path} must end in .{', .'.join(_KINDS)}")
        if self.drive and self.web != "live":
            raise ValueError('a task whose deliverable is in Google Drive needs web="live"')
        for host in self.hosts:
            if not host.endswith((".example", ".test")):
                raise ValueError(f"the site {host} must have a reserved name, under .example or .test")
        if self.deliverable:
            for sentence in FIT_TO_HAND_IN.values():
                object.__setattr__(self, "prompt", self.prompt.replace(sentence, FIT_TO_HAND_IN[self.deliverable.kind]))
        if self.facts:
            self.facts.prompt, self.facts.sites = (
                self.prompt,
                [*self.sites, *(self.project.apps if self.project else ())],
            )

    @property
    def hosts(self) -> list[str]:
        """Those of its sites and applications."""
        return [site.host for site in self.sites] + [app.host for app in (self.project.apps if self.project else ())]

    @property
    def level(self) -> int | None:
        """None if its family has no levels."""
        return split_level(self.id)[1]

    @cached_property
    def par_steps(self) -> int | None:
        """For a project, its reference's steps. They are counted without a box, and `verify` checks them."""
        return count_steps(self.solution) if self.project else None

    @property
    def drive(self) -> str:
        """Where in Google Drive its deliverable is, if it is there."""
        return self.deliverable.drive if self.deliverable else ""

    @property
    def home_url(self) -> str:
        """The browser's home page, if the task has a search engine."""
        return self.search_url and "/".join(self.search_url.split("/")[:3]) + "/"

    @property
    def default_routes(self) -> tuple[Route, ...]:
        """Its own, or else all. Operating the application is part of an office task, so that has no shell."""
        if self.routes:
            return tuple(route for route in ROUTES if route in self.routes)
        return ("screen", "browser") if self.deliverable else ROUTES

    @property
    def default_limits(self) -> tuple[int, float]:
        """Steps and seconds."""
        steps, seconds = OFFICE_LIMITS if self.deliverable else SHORT_LIMITS
        if self.par_steps:
            steps = PARS * self.par_steps
            seconds = max(OFFICE_LIMITS[1], (self.max_steps or steps) * _SECONDS_A_STEP)
        return self.max_steps or steps, float(self.timeout or seconds)

    def _validate_limits(self) -> None:
        if self.routes is not None and not (self.routes and set(self.routes) <= set(ROUTES)):
            raise ValueError(f"a task's routes are a list of some of {', '.join(ROUTES)}, not {self.routes!r}")
        if self.max_steps is not None and not (type(self.max_steps) is int and self.max_steps > 0):
            raise ValueError(f"a task's max_steps is a whole number above 0, not {self.max_steps!r}")
        if self.timeout is not None and not (type(self.timeout) in (int, float) and 0 < self.timeout < math.inf):
            raise ValueError(f"a task's timeout is a number of seconds above 0, not {self.timeout!r}")
