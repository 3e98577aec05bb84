"""Days, parties and their bookings, and the rule that gives out the places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from deskwork.suites.office.names import Person
from deskwork.suites.projects.bookings.settings import Setting

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
Status = Literal["Confirmed", "Waiting", "Cancelled"]


class Day(NamedTuple):
    """One sitting, with the space, layout and package that were hired for it."""

    date: date
    space: str
    layout: str
    package: str

    @property
    def name(self) -> str:
        return WEEKDAYS[self.date.weekday()]


class Ages(NamedTuple):
    """From these ages the venue counts someone as a child, and as an adult. Younger ones need no place."""

    child: int
    adult: int


class Youngster(NamedTuple):
    name: str
    band: Literal["infant", "child", "adult"]


class Booking(NamedTuple):
    day: Day
    grown_ups: int
    youngsters: tuple[Youngster, ...]
    queued: datetime
    cancelled: bool = False

    @property
    def adults(self) -> int:
        return 0 if self.cancelled else self.grown_ups + sum(each.band == "adult" for each in self.youngsters)

    @property
    def children(self) -> int:
        return 0 if self.cancelled else sum(each.band == "child" for each in self.youngsters)

    @property
    def places(self) -> int:
        return self.adults + self.children


@dataclass(eq=False)
class Party:
    """It is filled in while the mail is written. `booking` is as that leaves it, before any reply to a notice."""

    lead: Person
    address: str
    town: str
    booking: Booking
    entered: Booking | None = None
    """What the inherited register says, if it has the party."""
    says_member: bool = False
    is_member: bool = False
    credit: int = 0
    """In pence. Only the manager knows it."""
    told_manager: int = 0
    """How many adults it first asked for, if only the manager knows."""


class Outcome(NamedTuple):
    """A party's row in the register, and what its notice says."""

    party: Party
    day: Day
    adults: int
    children: int
    status: Status

    @property
    def places(self) -> int:
        return self.adults + self.children


@dataclass(frozen=True)
class Reply:
    """A confirmed party's answer to its notice, which gives up some of its adults, or with 0 all its places."""

    party: Party
    fewer: int
    event: str

    def applied(self, booking: Booking) -> Booking:
        return booking._replace(grown_ups=booking.grown_ups - self.fewer, cancelled=not self.fewer)


@dataclass(frozen=True)
class Queue:
    """One day's places. `stages[n]` is every party's outcome after the first n replies."""

    day: Day
    capacity: int
    replies: Sequence[Reply]
    stages: Sequence[Mapping[Party, Outcome]] = field(repr=False)


def in_turn(setting: Setting, bookings: Mapping[Party, Booking]) -> list[Party]:
    """The parties that are not in the inherited register and still want places, from the front of the queue."""
    waiting = [party for party, booking in bookings.items() if not (party.entered or booking.cancelled)]
    return sorted(waiting, key=lambda party: (setting.members_first and not party.is_member, bookings[party].queued))


def allocate(setting: Setting, bookings: Mapping[Party, Booking], capacity: int) -> dict[Party, Outcome]:
    """The outcome for each of one day's parties."""
    free = capacity - sum(booking.places for party, booking in bookings.items() if party.entered)
    waiting: set[Party] = set()
    for party in in_turn(setting, bookings):
        if bookings[party].places <= free and (setting.passes_over or not waiting):
            free -= bookings[party].places
        else:
            waiting.add(party)

    def outcome(party: Party, booking: Booking) -> Outcome:
        status: Status = "Cancelled" if booking.cancelled else "Waiting" if party in waiting else "Confirmed"
        return Outcome(party, booking.day, booking.adults, booking.children, status)

    return {party: outcome(party, booking) for party, booking in bookings.items()}
