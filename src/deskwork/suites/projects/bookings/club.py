"""The club's site: its booking rules, the minutes that amend them, and its roll of members."""

from datetime import date, timedelta
from functools import partial
from random import Random

from deskwork.suites.common.phrasing import say
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.bookings.data import Occasion
from deskwork.suites.projects.bookings.model import Party
from deskwork.suites.projects.bookings.prompt import SUBJECTS
from deskwork.suites.projects.bookings.settings import SETTINGS
from deskwork.suites.projects.bookings.terms import Motion
from deskwork.tasks.family import World
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.blocks import Block, Bullets, Heading, Notice, Prose
from deskwork.web.sites.pages import slug

MINUTES = "Minutes"
_PAID_UP = """
The subscription is paid up to {later}.
A reminder went out when the subscription ran out on {earlier}. Payment has since come in, and covers up to {later}.
There was a gap after {earlier}, but the treasurer now has this member as paid until {later}.
"""
_LAPSED = """
The subscription is paid up to {earlier}.
The last payment covered the time up to {earlier}. A renewal to {later} has been offered, but not taken up.
A cheque that would have run to {later} was returned unpaid, so cover ends on {earlier}.
"""
_PROPOSALS = """
The treasurer moved that {what} should become {value}.
After some talk about costs, it was proposed to set {what} at {value}.
A motion was then put to alter {what} to {value}.
"""
_FATES = {
    "carried": "This was carried, and applies to all bookings for 2031.\nAll were in favour, with effect at once.",
    "lost": "On a show of hands it fell.\nIt found no seconder, and the rule stays as it was.",
    "next year": "It was agreed, but only for events from 2032 on.\nThis was carried, to begin with the 2032 season.",
}


class Club:
    """`records` has, for each lead who claims to be a member, the roll's pages under that name."""

    def __init__(self, world: World, occasion: Occasion) -> None:
        setting, terms, self._occasion = occasion.setting, occasion.terms, occasion
        self._salt = world.getrandbits(64)
        self.rules = Article("rules", "Booking rules", "Rules", "How places are given out.", self._rules)
        old = Article("old rules", "Booking rules of 2026 (withdrawn)", "Rules", "Kept for the record.", self._old)
        self.minutes = list(map(self._meeting, terms.motions))
        claimants = [each for each in occasion.parties if each.says_member]
        self.records = {party: self._claimed(world, party, at) for at, party in enumerate(claimants)}
        roll = [each for records in self.records.values() for each in records]
        for at in range(world.size["roll"]):
            one, other = world.sample(occasion.parties, 2)
            if one.lead.first != other.lead.first:
                name, town = f"{one.lead.first} {other.lead.last}", world.choice(occasion.towns)
                roll.append(self._record(f"member {at}", name, town, world.random() < 0.7))
        stories = chatter(world, world.size["stories"], ["Journal", "History"], setting.topics, 7000)
        self.site = Library(
            host=f"{slug(setting.club)}.example",
            name=setting.club,
            tagline="Rules, minutes and the roll of members.",
            salt=self._salt,
            theme="civic",
            topics=setting.topics,
            articles=[self.rules, old, *self.minutes, *roll, *stories],
        )

    def _rules(self) -> list[Block]:
        setting, terms = self._occasion.setting, self._occasion.terms
        subjects = "; ".join(f"“{subject}” for {status}" for status, subject in SUBJECTS.items())
        return [
            Prose(
                f"These rules were adopted on {long_date(terms.adopted)}. The page is not kept up to date: where the "
                "committee has since resolved otherwise, its Minutes prevail."
            ),
            Heading("Places"),
            Prose(
                f"Of the venue's seats, {terms.printed['held']} are held back at each {setting.sitting} for our "
                "stewards, and the rest are the capacity. Parties that were entered in the register before bookings "
                f"by mail opened have their places already. {setting.queue} When places are given up, the same rule "
                "is applied again to those who are waiting. Nobody is offered another day than the one asked for."
            ),
            Heading("Changes"),
            Prose(
                "Whoever made a booking leads the party. A change counts only if it comes from the lead, or from "
                "someone whom the lead has named to us for the purpose; any other is disregarded, and is not "
                "answered. A lead may send some of the party over to another, and that counts for both without a "
                "word from the other lead. A mail that its writer takes back is treated as never sent. A party that "
                "cancels keeps its row in the register, with 0 adults and 0 children."
            ),
            Heading("What is due"),
            Prose(
                "Places are sold at the venue's prices, and the venue's ages say who is a child. "
                f"{setting.terms.format(rate=setting.shown(terms.printed['rate']))} For these rules a member is a "
                "lead who claims to be one when booking, and whose subscription, on our roll, is paid up to the day "
                "of the event. Several members share a name, so go by the town too. For a party that booked by phone, "
                "what the register says of membership stands. Any credit that the secretary has granted comes off "
                "last. Nothing is due from a party that is waiting or has cancelled."
            ),
            Heading("Notices to parties"),
            Prose(
                "Every party that asked by mail has a notice, even if it has since cancelled. One that was already "
                "in the register has a notice only if its numbers have changed or it has cancelled. A notice goes "
                f"to the lead alone, and its subject is: {subjects}. Unless the booking is cancelled, the message "
                "has these three lines, filled in as in the register:"
            ),
            Bullets(["Day: (the day of the week)", "Places: (adults and children together)", "Due: (the sum)"]),
            Prose(
                "A greeting and a few kind words are welcome, but no other sum of money. If a party's status or "
                "numbers change after it has had a notice, send it a new one. Otherwise do not write again."
            ),
        ]

    def _old(self) -> list[Block]:
        other = next(each for each in SETTINGS if each.passes_over != self._occasion.setting.passes_over)
        return [Notice("These rules have been withdrawn. See Booking rules."), Prose(other.queue)]

    def _meeting(self, motion: Motion) -> Article:
        title = f"Committee meeting of {long_date(motion.meeting)}"
        return Article(title, title, MINUTES, "As approved.", partial(self._minute, motion), clutter=3000)

    def _minute(self, motion: Motion) -> list[Block]:
        setting, chance = self._occasion.setting, Random(f"{self._salt} {motion.meeting}")
        held = f"the number of seats kept back for stewards at each {setting.sitting}"
        what, value = (
            (held, motion.value) if motion.about == "held" else (setting.rate_called, setting.shown(motion.value))
        )
        business = f"{say(chance, _PROPOSALS, what=what, value=value)} {say(chance, _FATES[motion.fate])}"
        return [
            Prose(f"{setting.manager} took the minutes, and {chance.randint(5, 11)} members were present."),
            Heading("Business"),
            Prose(f"The last minutes were approved, and the urn is to be mended. {business} Tea was then served."),
        ]

    def _claimed(self, world: World, party: Party, at: int) -> list[Article]:
        """Every other claimant has a namesake elsewhere, whose standing is the opposite."""
        records = [self._record(party.address, party.lead.name, party.town, party.is_member)]
        if at % 2 == 0:
            town = world.choice([each for each in self._occasion.towns if each != party.town])
            records.insert(
                world.randrange(2), self._record(f"namesake {at}", party.lead.name, town, not party.is_member)
            )
        return records

    def _record(self, key: str, name: str, town: str, is_paid: bool) -> Article:
        write = partial(self._standing, key, name, town, is_paid)
        return Article(key, name, "Roll of members", "A member's record.", write, clutter=1200)

    def _standing(self, key: str, name: str, town: str, is_paid: bool) -> list[Block]:
        chance, days = Random(f"{self._salt} {key}"), [each.day.date for each in self._occasion.queues]
        dates: dict[str, date] = {
            "earlier": days[0] - timedelta(days=chance.randint(95, 200) if is_paid else chance.randint(3, 120)),
            "later": days[-1] + timedelta(days=chance.randint(3, 240)),
        }
        said = say(chance, _PAID_UP if is_paid else _LAPSED, **{slot: long_date(day) for slot, day in dates.items()})
        return [Prose(f"{name}, of {town}, joined in {chance.randint(2009, 2028)}. {said} The journal goes by post.")]
