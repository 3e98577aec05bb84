"""Trips, receipts and the statement's lines, and what the policy makes of them. Sums are in hundredths."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from typing import Literal, NamedTuple

from deskwork.suites.projects.expenses.settings import USUAL_RATES, City, Setting

Category = Literal["Travel", "Hotel", "Meals"]
CATEGORIES: tuple[Category, ...] = ("Travel", "Hotel", "Meals")
Status = Literal["Claim", "Private", "Duplicate", "No receipt"]
Totals = dict[Category, int]


class Trip(NamedTuple):
    code: str
    city: City
    days: tuple[date, ...]
    host: str


class Item(NamedTuple):
    name: str
    price: int
    is_paid: bool = True
    """Whether the employer pays for it."""


@dataclass(eq=False)
class Receipt:
    """It is filled in as the job is made. `trip` is None for what was spent on no trip."""

    number: int
    merchant: str
    city: City
    day: date
    category: Category
    trip: Trip | None
    items: list[Item]
    tip: int = 0
    guests: int = 1
    own_part: int = 0
    """Of a shared or partly private bill. Only the traveller knows it."""
    refunds: "Receipt | None" = None
    is_cash: bool = False
    is_withdrawn: bool = False
    """The traveller has written that it is not to be claimed."""
    arrives: str = ""
    """The event with which its photograph arrives."""
    photos: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(each.price for each in self.items) + self.tip


class Line(NamedTuple):
    """A line of the statement."""

    number: int
    posted: date
    description: str
    charged: int
    receipt: Receipt | None = None
    is_repeat: bool = False


class Entry(NamedTuple):
    """What is written beside a line. All after the status is for a line that is claimed."""

    line: Line
    status: Status
    allowed: int = 0
    rate: Decimal = Decimal(1)

    @property
    def claimed(self) -> Receipt | None:
        return self.line.receipt if self.status == "Claim" else None

    @property
    def sterling(self) -> int:
        return int((self.allowed / self.rate).quantize(Decimal(1), ROUND_HALF_UP))


class Circular(NamedTuple):
    """For trips that begin from `since`, it moves a city to a band, or sets one of a band's limits."""

    number: int
    since: date
    band: str
    city: str = ""
    category: Category = "Hotel"
    limit: int = 0
    arrives: str = ""


@dataclass(frozen=True)
class Policy:
    setting: Setting
    salt: int
    bands: dict[str, str]
    limits: dict[tuple[str, Category], int]
    """As they were published, by city and by band."""
    circulars: Sequence[Circular] = ()

    def band(self, trip: Trip) -> str:
        moves = [each.band for each in self._in_force(trip) if each.city == trip.city.name]
        return moves[-1] if moves else self.bands[trip.city.name]

    def limit(self, trip: Trip, category: Category) -> int:
        """For a night, or for a day's meals."""
        key = (self.band(trip), category)
        changes = [each.limit for each in self._in_force(trip) if each.limit and (each.band, each.category) == key]
        return changes[-1] if changes else self.limits[key]

    def rate(self, currency: str, day: date) -> Decimal:
        """The true rate of a working day."""
        if currency == "GBP":
            return Decimal(1)
        return Decimal(f"{USUAL_RATES[currency] * Random(f'{self.salt} {currency} {day}').uniform(0.98, 1.02):.4f}")

    def rate_day(self, receipt: Receipt) -> date:
        """The working day whose rate converts this receipt."""
        day = receipt.trip.days[0] if receipt.trip and self.setting.rate_of == "the first day" else receipt.day
        day -= timedelta(days=self.setting.rate_of == "the day before")
        return day - timedelta(days=max(0, day.weekday() - 4))

    def entry(self, line: Line, is_there: bool) -> Entry:
        """`is_there` says whether its receipt's photograph has arrived."""
        receipt = line.receipt
        if not (receipt and is_there):
            return Entry(line, "No receipt")
        if line.is_repeat or receipt.is_withdrawn or not receipt.trip:
            return Entry(line, "Duplicate" if line.is_repeat else "Private")
        items = sum(each.price for each in receipt.items if each.is_paid)
        tip = min(receipt.tip, max(0, items) * self.setting.tip_percent // 100)
        rate = self.rate(receipt.city.currency, self.rate_day(receipt))
        return Entry(line, "Claim", receipt.own_part or items + tip, rate)

    def payable(self, trip: Trip, entries: Iterable[Entry]) -> Totals:
        """What may be claimed for a trip with these entries, within the limits."""
        spent, meals = Counter[Category](), Counter[date]()
        for entry in entries:
            if receipt := entry.claimed:
                spent[receipt.category] += entry.sterling
                meals[receipt.day] += entry.sterling * (receipt.category == "Meals")
        daily, ends = self.limit(trip, "Meals"), (trip.days[0], trip.days[-1])
        halved = ends if self.setting.meals == "half at the ends" else ()
        by_day = sum(min(meals[day], daily // 2 if day in halved else daily) for day in trip.days)
        return {
            "Travel": spent["Travel"],
            "Hotel": min(spent["Hotel"], self.limit(trip, "Hotel") * (len(trip.days) - 1)),
            "Meals": min(spent["Meals"], daily * len(trip.days)) if self.setting.meals == "by trip" else by_day,
        }

    def _in_force(self, trip: Trip) -> list[Circular]:
        return [each for each in self.circulars if each.since <= trip.days[0]]
