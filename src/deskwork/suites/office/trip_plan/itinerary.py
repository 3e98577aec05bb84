"""Read the rows as outings, and hold any plan to the town's calendar, clocks and prices."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time

from deskwork.checks.base import Check, expect, joined
from deskwork.checks.tables import ExpectedTable, Row
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Date, Duration, Holding, Text, Time, Value
from deskwork.checks.values.times import find_times, minute_of_day
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.suites.office.names import long_date
from deskwork.suites.office.trip_plan.data import MEAL_STARTS, SETTING_OUT, WEEKDAYS, Kind, Place, Trip, clock
from deskwork.suites.office.trip_plan.facts import COSTS
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_TEATIME = 16 * 60


def name_of(place: Place) -> Value:
    """With or without its first word, and among others, as in "Lunch at the Blue Fig"."""
    return Holding(Text(place.name, place.name.partition(" ")[2]))


@dataclass(frozen=True)
class Itinerary:
    trip: Trip
    facts: Facts
    table: ExpectedTable
    places: Join[Place]

    def each(self, name: str, type: CheckType, rule: Callable[[Row], Finding], *, sights: bool | None = None) -> Check:
        """A rule for every row, or for those of sights or of meals, of which there must be some."""

        def test(found: Found, _: Evidence) -> Finding:
            rows = [row for row in found.rows if sights is None or self.places.thing(row).is_sight == sights]
            return all_of(map(rule, rows)) if rows else expect(False, "sights" if sights else "meals", "none")

        return self.table.check(name, type, "exact", test)

    def full(self, day: date, *, sights: bool) -> Check:
        wanted = ["sight", "sight"] if sights else sorted(self.trip.party.meals)
        what = "two sights" if sights else " and ".join(self.trip.party.meals)

        def test(found: Found, _: Evidence) -> Finding:
            every = sorted(self._kind(row) for row in found.rows if self._day(row) == day)
            kinds = [kind for kind in every if (kind == "sight") == sights]
            seen = str(len(kinds)) if sights else joined(kinds) or "none"
            return expect(kinds == wanted, what, seen, where=long_date(day))

        return self.table.check(f"{WEEKDAYS[day.weekday()]} has {what}", "structural", "exact", test)

    def includes(self, place: Place) -> Check:
        def test(found: Found, _: Evidence) -> Finding:
            there = any(row.means("Place", name_of(place)) for row in found.rows)
            return expect(there, f"a row for {place.name}", "one" if there else "none")

        return self.table.check(f"Includes {place.name}", "retrieval", "exact", test)

    def in_order(self, row: Row) -> Finding:
        before = row.table.rows[max(row.index - 1, 0)]
        holds = self._moment(before) <= self._moment(row)
        return RIGHT if holds else row["Start"].wrong(f"a time after that of {before['Start'].where}")

    def suits(self, row: Row) -> Finding:
        party, place = self.trip.party, self.places.thing(row)
        need = party.access if place.is_sight else f"serve {party.diet} food"
        return RIGHT if place.suits else row["Place"].wrong(f"a place that is said to {need}")

    def open_that_day(self, row: Row) -> Finding:
        day = self._day(row)
        return RIGHT if self.places.thing(row).opens_on(day) else row["Place"].wrong(f"one open on {long_date(day)}")

    def within_hours(self, row: Row) -> Finding:
        return _between(row, self.places.thing(row).hours[self._kind(row)], "Start", "End")

    def at_mealtime(self, row: Row) -> Finding:
        return _between(row, MEAL_STARTS[self._kind(row)], "Start")

    def long_enough(self, row: Row) -> Finding:
        end = _minute(row, "Start") + self.places.thing(row).minutes
        return RIGHT if _minute(row, "End") >= end else row["End"].wrong(f"{clock(end)} or later")

    def ride_is_right(self, row: Row) -> Finding:
        ride, field = self._ride(row), row["Tram minutes"]
        if not ride and not any(letter.isdigit() for letter in field.text):
            return RIGHT  # A blank, a dash or "same stop".
        return row.holds("Tram minutes", Duration(ride))

    def reachable(self, row: Row) -> Finding:
        before = self._before(row)
        arrival = (_minute(before, "End") if before else SETTING_OUT) + self._ride(row)
        return RIGHT if _minute(row, "Start") >= arrival else row["Start"].wrong(f"{clock(arrival)} or later")

    def cost_is_right(self, row: Row) -> Finding:
        return row.holds("Cost", self.facts.value(self.places.thing(row).name, COSTS[self._kind(row)]))

    def _kind(self, row: Row) -> Kind:
        return "sight" if self.places.thing(row).is_sight else "lunch" if _minute(row, "Start") < _TEATIME else "dinner"

    def _day(self, row: Row) -> date:
        """A date holds for the rows below it that have none. Calc gives the present year to one typed without."""
        field = next((each["Date"] for each in row.table.rows[row.index :: -1] if not each["Date"].blank), row["Date"])
        moment = field.entry().moment
        for day in self.trip.days:
            if moment and str(moment.year) not in field.text and (moment.month, moment.day) == (day.month, day.day):
                return day
            if Date(day, year_optional=True).means(field.entry()) or Text(WEEKDAYS[day.weekday()]).means(field.text):
                return day
        raise Unmet(field.wrong("one of the trip's three dates").reason)

    def _moment(self, row: Row) -> tuple[date, int]:
        return self._day(row), _minute(row, "Start")

    def _before(self, row: Row) -> Row | None:
        """By the clock, so that rows out of order are one mistake."""
        day, start = self._moment(row)
        earlier = [
            each for each in row.table.rows if (day, 0, 0) <= (*self._moment(each), each.at) < (day, start, row.at)
        ]
        return max(earlier, key=self._moment, default=None)

    def _ride(self, row: Row) -> int:
        before = self._before(row)
        return self.trip.ride(
            self.places.thing(before).stop if before else self.trip.hotel_stop, self.places.thing(row).stop
        )


def _minute(row: Row, column: str) -> int:
    field = row[column]
    if (days := field.entry().number) is not None and ":" in field.text:
        minute = minute_of_day(days)
        if not Time(time(*divmod(minute, 60))).means(field.entry()):
            raise Unmet(field.wrong(f"{clock(minute)} shown as such").reason)
        return minute
    times = list(find_times(field.text))
    if len(times) != 1:
        raise Unmet(field.wrong("a time of day").reason)
    return times[0][2][0]


def _between(row: Row, hours: tuple[int, int], *columns: str) -> Finding:
    outside = (column for column in columns if not hours[0] <= _minute(row, column) <= hours[1])
    return next((row[column].wrong(f"a time from {clock(hours[0])} to {clock(hours[1])}") for column in outside), RIGHT)
