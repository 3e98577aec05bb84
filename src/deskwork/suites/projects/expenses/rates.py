"""The Exchange Office's site: a table of rates for each week, and corrections to a few."""

from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from deskwork.suites.office.names import listed, long_date
from deskwork.suites.projects.expenses.data import Expenses
from deskwork.suites.projects.expenses.settings import USUAL_RATES
from deskwork.tasks.family import World
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.blocks import Block, Link, Notice, Prose, Table

_TOPICS = listed("the coin collection, the counting house, the telegraph room, the brass scales, the old vault")


def monday_of(day: date) -> date:
    """The first day of its week."""
    return day - timedelta(days=day.weekday())


class Rates:
    """`weeks` are by their Mondays."""

    def __init__(self, world: World, expenses: Expenses) -> None:
        self._policy = expenses.policy
        first = monday_of(expenses.trips[0].days[0]) - timedelta(weeks=world.size["earlier weeks"])
        count = (expenses.trips[-1].days[-1] - first).days // 7 + 3
        self.weeks = {monday: self._week(monday) for monday in (first + timedelta(weeks=at) for at in range(count))}
        self.corrections = {each: self._correction(at, *each) for at, each in enumerate(expenses.misprints, 1)}
        stories = chatter(world, world.size["stories"], ["History", "Features"], _TOPICS, 7000)
        self.site = Library(
            host="exchange-office.example",
            name="Exchange Office",
            tagline="Official rates for each working day.",
            salt=world.getrandbits(64),
            theme="civic",
            topics=_TOPICS,
            articles=[*self.weeks.values(), *self.corrections.values(), *stories],
        )

    def _week(self, monday: date) -> Article:
        title, write = f"Rates for the week beginning {monday}", partial(self._table, monday)
        return Article(title, title, f"Rates in {monday.year}", "Units to the pound.", write, clutter=2500)

    def _table(self, monday: date) -> list[Block]:
        days = [monday + timedelta(days=at) for at in range(5)]
        rows = [[f"{day:%Y-%m-%d}", *(self._printed(each, day) for each in USUAL_RATES)] for day in days]
        corrected = (article for (_, day), article in self.corrections.items() if day in days)
        return [
            Prose("Units of each currency to one pound sterling. No rates are published on Saturdays or Sundays."),
            Table(["Date", *USUAL_RATES], rows),
            *(
                Notice("This table is as first published. See ", Link(a.title, self.site.address(a)), ".")
                for a in corrected
            ),
        ]

    def _printed(self, currency: str, day: date) -> str:
        error = Decimal("1.035") if (currency, day) in self.corrections else 1
        return f"{self._policy.rate(currency, day) * error:.4f}"

    def _correction(self, number: int, currency: str, day: date) -> Article:
        title, write = f"Correction {number}", partial(self._erratum, currency, day)
        return Article(title, title, "Corrections", "To a published rate.", write, clutter=800)

    def _erratum(self, currency: str, day: date) -> list[Block]:
        return [
            Prose(
                f"Through a fault in our feed, the {currency} rate for {long_date(day)} went out as "
                f"{self._printed(currency, day)}. It should have read {self._policy.rate(currency, day)}."
            )
        ]
