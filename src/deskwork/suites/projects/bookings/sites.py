"""The mailbox, the start page, and the events that bring more mail."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from deskwork.suites.common.phrasing import say
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.bookings import phrases
from deskwork.suites.projects.bookings.club import Club
from deskwork.suites.projects.bookings.data import THANKS, Occasion
from deskwork.suites.projects.bookings.letters import SECOND_THOUGHTS, Letter
from deskwork.suites.projects.bookings.model import Party
from deskwork.suites.projects.bookings.prompt import statuses_in
from deskwork.suites.projects.bookings.terms import NEW_PRICES
from deskwork.suites.projects.bookings.venue import Venue
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.web.sites.apps.start import StartPage
from deskwork.world.events import Event, after, all_of
from deskwork.world.log import Log


class Web:
    """`letters` are the parties' messages, in the order of the occasion's."""

    def __init__(self, world: World, occasion: Occasion) -> None:
        setting, self.occasion = occasion.setting, occasion
        self.club, self.venue = Club(world, occasion), Venue(world, occasion)
        self.manager = Contact(setting.manager, f"secretary@{self.club.site.host}", "Secretary")
        self._hirer = Contact(setting.venue, f"hire@{self.venue.site.host}")
        self.letters = [_message(world, f"letter {at}", each) for at, each in enumerate(occasion.letters)]
        self.hire, self.new_prices = self._hire(), self._new_prices()
        self.mail = Mail(
            host="mail.example",
            name="Bookings mailbox",
            tagline=f"The {setting.club}'s mail.",
            salt=world.getrandbits(64),
            topics=setting.topics,
            owner=Contact("Bookings desk", f"bookings@{self.club.site.host}"),
            messages=[self.hire, self.new_prices, *self.letters, *self._old_and_idle(world)],
            contacts=[self.manager],
            unlisted=[Contact(each.lead.name, each.address) for each in occasion.parties],
        )
        self.start = StartPage(bookmarks=[self.mail, self.club.site, self.venue.site])

    def events(self) -> Iterator[Event]:
        """The first two fire on reading what no notice that they bear on can be written without."""
        occasion, pairs = self.occasion, zip(self.occasion.letters, self.letters, strict=True)
        requests = [message.key for letter, message in pairs if any(letter is each for each in occasion.wavering)]
        yield Event(SECOND_THOUGHTS, self.mail.has_opened(*requests, at_least=1), "Parties change their numbers")
        yield Event(NEW_PRICES, self.venue.site.has_opened(self.venue.tariff.key), "The venue raises a price")
        yield Event(THANKS, partial(self._was_told, occasion.grateful, False), "A party answers, and changes nothing")
        for queue in occasion.queues:
            for at, reply in enumerate(queue.replies):
                earlier = [after(each.event) for each in queue.replies[:at]]
                when = all_of(*earlier, partial(self._was_told, reply.party, True))
                yield Event(reply.event, when, f"{reply.party.lead.name} answers the notice, and gives up places")

    def _was_told(self, party: Party, confirmed: bool, log: Log) -> bool:
        if log[-1].kind == "opened":
            return False
        own = (each for each in self.mail.sent(log) if party.address in each.recipients)
        return any(not confirmed or "Confirmed" in statuses_in(each.subject) for each in own)

    def _hire(self) -> Message:
        setting, days = self.occasion.setting, [each.day for each in self.occasion.queues]
        lines = [
            f"Thank you for choosing us for the {setting.event}. This confirms what you have hired.",
            *(f"{day.name} {long_date(day.date)}: the {day.space}, {day.layout}, {day.package}." for day in days),
            "Seats and prices are those on our site, as varied by any of our notices that covers the date. Notices "
            "add to one another, unless one says that it replaces another.",
        ]
        when = self.occasion.opening - timedelta(days=2)
        return Message("hire", self._hirer, f"Your hire for the {setting.event}", when, "\n".join(lines))

    def _new_prices(self) -> Message:
        body = f"We have just published a notice that bears on your hire: {self.venue.site.address(self.venue.latest)}"
        when = next(each.date for each in self.letters if each.arrives) - timedelta(minutes=3)
        return Message(NEW_PRICES, self._hirer, "A new notice", when, body, arrives=NEW_PRICES)

    def _old_and_idle(self, world: World) -> Iterator[Message]:
        """Last year's bookings from the same people, and newsletters. Their subjects say what they are."""
        occasion, setting = self.occasion, self.occasion.setting
        year, editor = occasion.opening.year - 1, Contact(f"{setting.club} News", f"news@{self.club.site.host}")
        for at in range(world.size["old mail"]):
            party, when = world.choice(occasion.parties), occasion.opening - timedelta(days=world.randint(330, 380))
            slots = {"event": f"{year} {setting.event}", "day": party.booking.day.name}
            said = say(world, phrases.REQUESTS, adults=f"{world.randint(2, 8)} adults", **slots)
            sender, subject = Contact(party.lead.name, party.address), f"Places at the {year} {setting.event}"
            yield _message(world, f"old {at}", Letter(sender, party.town, subject, when, [said]))
            subject = f"Newsletter: {clutter.headline(world, setting.topics)}"
            when = occasion.opening + timedelta(hours=world.randint(-4000, 300))
            yield Message(f"news {at}", editor, subject, when, "From this week's newsletter.", clutter=6000)


def _message(world: World, key: str, letter: Letter) -> Message:
    before, behind, *more = world.sample(phrases.CHAT, world.randint(2, 4))
    lines = [
        say(world, phrases.GREETINGS),
        " ".join([before, *more, *letter.says, behind]),
        say(world, phrases.CLOSES),
        f"{letter.sender.name}, {letter.town}",
    ]
    return Message(key, letter.sender, letter.subject, letter.date, "\n".join(lines), arrives=letter.arrives)
