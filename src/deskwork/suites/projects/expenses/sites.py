"""The applications on the start page, and the events that bring more mail."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial

from deskwork.suites.office.names import listed
from deskwork.suites.projects.expenses.data import NEW_LIMIT, SECOND_THOUGHTS, Expenses
from deskwork.suites.projects.expenses.mailbox import Mailbox
from deskwork.suites.projects.expenses.model import Trip
from deskwork.suites.projects.expenses.portal import Staff
from deskwork.suites.projects.expenses.rates import Rates
from deskwork.suites.projects.expenses.settings import HOME
from deskwork.tasks.family import World
from deskwork.web.sites.apps.calendar import Appointment, Calendar
from deskwork.web.sites.apps.mail import Contact, Mail
from deskwork.web.sites.apps.start import StartPage
from deskwork.world.events import Event
from deskwork.world.log import Log

_AT_HOME = listed("Team meeting, Dentist, Budget review, Fire drill, Interviews, Training")


class Web:
    def __init__(self, world: World, expenses: Expenses) -> None:
        setting, self.expenses = expenses.policy.setting, expenses
        self.staff, self.rates = Staff(world, expenses), Rates(world, expenses)
        portal = self.staff.site
        self.mailbox = Mailbox(world, expenses, portal.host, portal.address(self.staff.circulars[-1]))
        self.mail = Mail(
            host="mail.example",
            name="Mail",
            tagline="Your mailbox.",
            salt=world.getrandbits(64),
            topics=setting.topics,
            owner=Contact("Assistant", f"assistant@{portal.host}"),
            messages=self.mailbox.messages,
        )
        self.calendar = Calendar(
            host="calendar.example",
            name="Calendar",
            tagline=f"{setting.traveller}'s days.",
            salt=world.getrandbits(64),
            appointments=list(_appointments(world, expenses)),
        )
        self.start = StartPage(bookmarks=[self.mail, self.calendar, portal, self.rates.site])

    def events(self) -> Iterator[Event]:
        """The first two fire on reading what no claim that they bear on can be made without."""
        yield Event(NEW_LIMIT, self.staff.site.has_opened(self.staff.limits.key), "Finance backdates a new limit")
        rethought = self.mail.has_opened(*self.mailbox.rethought, at_least=1)
        yield Event(SECOND_THOUGHTS, rethought, "The traveller says that some fares were private")
        for receipt in self.expenses.receipts:
            if receipt.arrives and receipt.trip:
                summary = f"A receipt for {receipt.trip.code} turns up after its claim"
                yield Event(receipt.arrives, partial(self._is_filed, receipt.trip), summary)

    def photo_url(self, name: str) -> str:
        """Where a photograph is opened or downloaded."""
        return self.mail.attachment_address(self.mailbox.holding[name], name)

    def _is_filed(self, trip: Trip, log: Log) -> bool:
        return log[-1].kind == "submitted" and log[-1].data["values"]["Trip"] == trip.code


def _appointments(world: World, expenses: Expenses) -> Iterator[Appointment]:
    def entry(title: str, day: date, place: str) -> Appointment:
        start = datetime.combine(day, time(world.randint(8, 11)))
        return Appointment(f"{day} {title}", title, start, start + timedelta(hours=6), place, locked=True)

    for trip in expenses.trips:
        for day in trip.days:
            doing = "journey out" if day == trip.days[0] else f"at {trip.host}"
            yield entry(f"{trip.code}: {doing}", day, trip.city.name)
    for trip, day in expenses.leave:
        yield entry("Day off, staying on", day, trip.city.name)
    away = {day for _, day in expenses.leave}
    for day in (each.days[0] - timedelta(days=1) for each in expenses.trips):
        if day not in away and day.weekday() < 5:
            yield entry(world.choice(_AT_HOME), day, HOME.name)
