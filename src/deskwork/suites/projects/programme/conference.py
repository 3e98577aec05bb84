"""A conference, and all that bears on its timetable. Half-days and times count from 0, from Monday morning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from deskwork.suites.projects.programme.settings import A_SESSION, DAYS, STARTS, Setting
from deskwork.web.sites.apps.mail import Contact

BOOKED, PUBLISHED = "the first room is booked", "the provisional programme is out"
"""The events that bring changes."""
Source = Literal["form", "mail", "answer"]


class Cell(NamedTuple):
    """A room for a half-day."""

    half: int
    room: str

    def __str__(self) -> str:
        return f"{self.room} on {half_day(self.half)}"


class Place(NamedTuple):
    time: int
    room: str

    @property
    def cell(self) -> Cell:
        return Cell(self.time // A_SESSION, self.room)

    def __str__(self) -> str:
        return f"{self.room} on {day_of(self.time)} at {clock(self.time)}"


Plan = Mapping[str, Place]
"""By a talk's reference."""


class Room(NamedTuple):
    seats: int
    """In the conference's layout."""
    kit: Sequence[str]


@dataclass
class Talk:
    ref: str
    title: str
    strand: str
    speakers: list[Contact]
    status: Literal["Accepted", "Reserves", "Not accepted"]
    audience: int
    needs: Sequence[str]


class Limit(NamedTuple):
    """When someone can speak."""

    person: Contact
    times: frozenset[int]
    words: str
    source: Source = "form"
    arrives: str = ""
    replaces: str = ""
    """What their form says instead."""


class Obstacle(NamedTuple):
    """Why a room cannot be had, or lacks some of its kit."""

    cell: Cell
    kind: Literal["booking", "closure", "outage"]
    kit: str = ""
    arrives: str = ""
    first_planned: Cell | None = None
    """Where an earlier notice put it."""


class Vacancy(NamedTuple):
    withdrawn: Talk
    arrives: str
    gone: Sequence[Talk]
    """Reserves who have left the list."""
    offered: Sequence[Talk]
    """In order. All but the last decline."""
    rival: Talk | None
    """One who ranks equally with the last."""


class Guest(NamedTuple):
    """Someone who is coming for one talk, in a half-day that only the user knows."""

    person: Contact
    talk: Talk
    half: int


@dataclass
class Conference:
    setting: Setting
    days: int
    sessions: int
    """The most half-days of a room that may be hired, which is just enough."""
    rooms: Mapping[str, Room]
    talks: dict[str, Talk] = field(default_factory=dict)
    merit: dict[str, int] = field(default_factory=dict)
    limits: list[Limit] = field(default_factory=list)
    orders: list[tuple[Talk, Talk]] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    holds: list[Cell] = field(default_factory=list)
    """What the diary has for the conference at the start."""
    vacancies: list[Vacancy] = field(default_factory=list)
    guests: list[Guest] = field(default_factory=list)
    provisional: dict[str, Place] = field(default_factory=dict)
    final: dict[str, Place] = field(default_factory=dict)
    """Two timetables that keep the rules. Any others that do are as good."""

    @property
    def cells(self) -> list[Cell]:
        return [Cell(half, room) for half in range(2 * self.days) for room in self.rooms]

    def date(self, half: int) -> date:
        return self.setting.monday + timedelta(days=half // 2)

    def kit(self, cell: Cell) -> list[str]:
        """What is in working order there."""
        out = [each.kit for each in self.obstacles if each.cell == cell]
        return [each for each in self.rooms[cell.room].kit if each not in out]

    def can_attend_both(self, one: Place, other: Place) -> bool:
        if self.setting.apart == "half-day" and one.cell.half == other.cell.half and one.room != other.room:
            return False
        return one.time != other.time

    def precedes(self, one: Place, other: Place) -> bool:
        return one.cell.half < other.cell.half if self.setting.earlier == "half-day" else one.time < other.time


def places(cell: Cell) -> Iterator[Place]:
    """Those of one session."""
    return (Place(cell.half * A_SESSION + at, cell.room) for at in range(A_SESSION))


def half_day(half: int) -> str:
    """As in `Tuesday morning`."""
    return f"{DAYS[half // 2]} {('morning', 'afternoon')[half % 2]}"


def day_of(time: int) -> str:
    """Its weekday."""
    return DAYS[time // len(STARTS)]


def clock(time: int, later: int = 0) -> str:
    """When it starts, or so many minutes later."""
    start = STARTS[time % len(STARTS)]
    hour, minute = divmod(start.hour * 60 + start.minute + later, 60)
    return f"{hour:02}:{minute:02}"
