"""Make the trips, what was spent on them, what the traveller says of it afterwards, and the card's statement."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import cycle, islice
from typing import Literal, NamedTuple

from deskwork.suites.office.names import listed
from deskwork.suites.projects.expenses.model import Category, Circular, Entry, Line, Policy, Receipt, Totals, Trip
from deskwork.suites.projects.expenses.settings import CITIES, SETTINGS, USUAL_RATES
from deskwork.suites.projects.expenses.spending import Till
from deskwork.tasks.family import World

NEW_LIMIT, SECOND_THOUGHTS = "new limit", "second thoughts"
BANDS = ("A", "B", "C")
_SHOPS = listed(
    "CORNER GROCER, CITY PHARMACY, FUEL STOP 24, THE BOOK NOOK, STREAMBOX MONTHLY, GARDEN DEPOT, PET PANTRY"
)
_CARD_FEE = 1.0275


class Remark(NamedTuple):
    """What the traveller writes about a receipt. One that is `unsaid` is taken back in a later mail."""

    kind: Literal["private", "side dish", "unsaid"]
    receipt: Receipt
    arrives: str = ""


class Claim(NamedTuple):
    trip: Trip
    totals: Totals
    receipts: Sequence[Receipt]


@dataclass(frozen=True)
class Expenses:
    policy: Policy
    trips: Sequence[Trip]
    receipts: Sequence[Receipt]
    lines: Sequence[Line]
    remarks: Sequence[Remark]
    leave: Sequence[tuple[Trip, date]]
    """The days on which the traveller stayed on after a trip."""
    misprints: Sequence[tuple[str, date]] = ()
    """The rates that were published wrongly, and corrected."""

    def entries(self, events: Collection[str] | None = None) -> list[Entry]:
        """One for each line, once the receipts of these events have arrived, or else all."""
        pairs = zip(self._at_first, self._at_last, strict=True)
        return [last if events is None or _event_of(last.line) in events else first for first, last in pairs]

    @cached_property
    def claims(self) -> dict[Trip, list[Claim]]:
        """Each trip's claim, and its supplementary one if a receipt of it arrives late."""
        return {trip: list(self._claims(trip)) for trip in self.trips}

    @cached_property
    def rates_needed(self) -> list[tuple[str, date]]:
        """By currency and day."""
        foreign = (each.claimed for each in self._at_last if each.claimed and each.claimed.city.currency != "GBP")
        return list(dict.fromkeys((each.city.currency, self.policy.rate_day(each)) for each in foreign))

    def _claims(self, trip: Trip) -> Iterator[Claim]:
        last = self._by_trip[trip]
        first, late = ([each for each in last if bool(_event_of(each.line)) == is_late] for is_late in (False, True))
        before, after = self.policy.payable(trip, first), self.policy.payable(trip, last)
        yield Claim(trip, before, [each.claimed for each in first if each.claimed])
        if late:
            more = {category: after[category] - before[category] for category in after}
            yield Claim(trip, more, [each.claimed for each in late if each.claimed])

    @cached_property
    def _by_trip(self) -> dict[Trip | None, list[Entry]]:
        found: dict[Trip | None, list[Entry]] = {}
        for entry in self._at_last:
            found.setdefault(entry.claimed.trip if entry.claimed else None, []).append(entry)
        return found

    @cached_property
    def _at_first(self) -> list[Entry]:
        return [self.policy.entry(each.line, False) if _event_of(each.line) else each for each in self._at_last]

    @cached_property
    def _at_last(self) -> list[Entry]:
        return [self.policy.entry(each, True) for each in self.lines]


def _event_of(line: Line) -> str:
    return line.receipt.arrives if line.receipt else ""


class _Spent(NamedTuple):
    """Those of a trip's receipts that something may be done to."""

    ticket: Receipt
    taxi: Receipt
    first_meal: Receipt
    second_dinner: Receipt
    last_meal: Receipt


def make(world: World) -> Expenses:
    """Each oddity goes to the trips in turn, so that no receipt has two."""
    size, policy = world.size, _published(world)
    till = Till(world, policy, 15 * size["trips"])
    trips = list(_trips(world, till))
    till.policy = policy = replace(policy, circulars=_circulars(world, policy, trips))
    spent = {trip: _spend(world, till, trip, is_first=trip is trips[0]) for trip in trips}

    def some(name: str) -> list[Trip]:
        return world.sample(trips, size[name])

    for trip in some("late receipts"):
        spent[trip].second_dinner.arrives = f"late receipt for {trip.code}"
    for trip in some("shared meals"):
        till.share(spent[trip].first_meal)
    for trip in some("split fares"):
        till.share(till.taxi(trip, world.choice(trip.days)))
    for trip in some("refunds"):
        till.credit_note(spent[trip].ticket)
    for trip in some("cash"):
        till.meal(trip, world.choice(trip.days), 0.2, 0.4).is_cash = True
    leave = [(trip, trip.days[-1] + timedelta(days=1)) for trip in some("days of leave")]
    for trip, day in leave:
        (till.taxi(trip, day) if world.random() < 0.5 else till.meal(trip, day, 0.4, 0.8)).trip = None
    remarks = [_remark("private", spent[trip].taxi, SECOND_THOUGHTS) for trip in some("second thoughts")]
    kinds: Iterator[Literal["side dish", "unsaid", "private"]] = cycle(("side dish", "unsaid", "private"))
    remarks += (_remark(next(kinds), spent[trip].last_meal) for trip in some("remarks"))

    repeated = [spent[trip].ticket if world.random() < 0.5 else spent[trip].first_meal for trip in some("repeats")]
    lines = _statement(world, till, trips, repeated)
    numbers = iter(world.sample(range(1000, 10_000), len(till.receipts) + size["second photos"]))
    at_hand = [each for each in till.receipts if not each.arrives]
    for receipt in (*till.receipts, *world.sample(at_hand, size["second photos"])):
        receipt.photos.append(f"IMG_{next(numbers)}.jpg")
    made = Expenses(policy, trips, till.receipts, lines, remarks, leave)
    return replace(made, misprints=world.sample(made.rates_needed, size["misprints"]))


def _published(world: World) -> Policy:
    limits: dict[tuple[str, Category], int] = {}
    for band, room, meals in zip(BANDS, (150, 120, 95), (58, 48, 38), strict=True):
        limits[band, "Hotel"] = 100 * (room + world.randint(0, 15))
        limits[band, "Meals"] = 100 * (meals + 2 * world.randint(0, 3))
    bands = {city.name: world.choice(BANDS) for city in CITIES}
    return Policy(SETTINGS[world.instance - 1], world.getrandbits(64), bands, limits)


def _trips(world: World, till: Till) -> Iterator[Trip]:
    day, count = date(2031, 2, 3) + timedelta(days=world.randint(0, 30)), world.size["trips"]
    for number in world.sample(range(100, 1000), count):
        days = tuple(day + timedelta(days=each) for each in range(world.choice((3, 3, 4))))
        yield Trip(f"TR-{number}", world.choice(CITIES), days, till.name("Works", "Labs", "Partners"))
        day = days[-1] + timedelta(days=world.randint(2, 7))


def _circulars(world: World, policy: Policy, trips: Sequence[Trip]) -> list[Circular]:
    """Each is about the band or city of some trip, and begins just before or just after it. The last arrives midway."""
    found: list[Circular] = []
    first = world.randint(11, 40)
    aims = sorted((world.choice(trips) for _ in range(world.size["circulars"])), key=lambda each: each.days)
    kinds: Iterator[Category | None] = cycle(("Meals", None, "Hotel", "Meals"))
    for at, (trip, category) in enumerate([*zip(aims, islice(kinds, len(aims)), strict=True), (trips[0], "Hotel")]):
        now, is_last = replace(policy, circulars=found), at == len(aims)
        since = trip.days[0] + timedelta(days=1 if at % 4 == 3 and not is_last else -world.randint(0, 9))
        if category:
            limit = now.limit(trip, category) + world.choice((-8, -6, -4, 4, 6, 8, 10)) * 100
            found.append(Circular(first + at, since, now.band(trip), "", category, limit, NEW_LIMIT * is_last))
        else:
            band = world.choice([each for each in BANDS if each != now.band(trip)])
            found.append(Circular(first + at, since, band, trip.city.name))
    return found


def _spend(world: World, till: Till, trip: Trip, *, is_first: bool) -> _Spent:
    """The second day's first meal leaves some of any limit for its dinner, which may arrive late."""
    first, second, *between, last = trip.days
    till.hotel(trip, over_the_limit=is_first)
    till.meal(trip, second, 0.4, 0.55)
    for day in between:
        till.meal(trip, day, 0.7, 0.95)
    meals = till.meal(trip, first, 0.55, 0.8), till.meal(trip, second, 0.7, 0.9), till.meal(trip, last, 0.8, 1.35)
    return _Spent(till.ticket(trip), till.taxi(trip, world.choice(trip.days)), *meals)


def _remark(kind: Literal["private", "side dish", "unsaid"], receipt: Receipt, arrives: str = "") -> Remark:
    receipt.is_withdrawn = kind == "private"
    if kind == "side dish":
        receipt.items[1] = receipt.items[1]._replace(is_paid=False)
    return Remark(kind, receipt, arrives)


def _statement(world: World, till: Till, trips: Sequence[Trip], repeated: Sequence[Receipt]) -> list[Line]:
    """A line is posted a few days after its purchase, at the card's own rate."""
    lines: list[Line] = []
    for receipt in (each for each in till.receipts if not each.is_cash):
        rate = USUAL_RATES.get(receipt.city.currency, _CARD_FEE) / _CARD_FEE
        prefix, merchant = world.choice(("", "", "SQ *", "PAY*")), receipt.merchant.upper()
        description = f"{prefix}{merchant[:17].strip()} {receipt.city.name.upper()}{' REFUND' * bool(receipt.refunds)}"
        posted = receipt.day + timedelta(days=world.randint(1, 3))
        lines.append(Line(0, posted, description, round(receipt.total / rate), receipt))
        if receipt in repeated:
            lines.append(lines[-1]._replace(posted=posted + timedelta(days=world.randint(0, 2)), is_repeat=True))
    for at in range(world.size["other lines"]):
        trip = world.choice(trips)
        is_abroad = at % 5 == 4
        description = f"STATION KIOSK {trip.city.name.upper()}" if is_abroad else world.choice(_SHOPS)
        posted = trip.days[-1] + timedelta(days=world.randint(0, 2) if is_abroad else world.randint(-9, 9))
        lines.append(Line(0, posted, description, world.randint(250, 6500)))
    lines.sort(key=lambda each: each.posted)
    return [each._replace(number=at) for at, each in enumerate(lines, 1)]
