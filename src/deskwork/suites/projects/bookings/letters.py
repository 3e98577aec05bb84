"""Write the parties' mail, and change their bookings as it says."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from deskwork.suites.common.phrasing import day_and_month, say, spelt
from deskwork.suites.office.names import Person, listed
from deskwork.suites.projects.bookings import phrases
from deskwork.suites.projects.bookings.model import Ages, Booking, Day, Party, Reply, Youngster
from deskwork.suites.projects.bookings.settings import Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps.mail import Contact

SECOND_THOUGHTS = "second thoughts"
_YOUNG_NAMES = listed("Alfie, Bea, Cleo, Dex, Effie, Finn, Gus, Hattie, Iggy, Jude, Kit, Lulu, Milo, Nell, Otto, Pip")
_DOMAINS = listed("post.example, inbox.example, homenet.example, letterbox.example")
_MINUTES_A_DAY, _MOST_LETTERS = 600, 6


@dataclass
class Letter:
    sender: Contact
    town: str
    subject: str
    date: datetime
    says: list[str]
    arrives: str = ""


@dataclass
class _Thread:
    """What has been written about one party."""

    letters: list[Letter] = field(default_factory=list)
    last: int = 0
    """In working minutes from the opening of bookings."""
    is_plain: bool = True
    """Whether a new total could be read in only one way."""
    names: list[str] = field(default_factory=list)
    """Those that none of its youngsters has had."""
    is_linked: bool = False


def address_of(world: World, person: Person) -> str:
    """A private address for this person."""
    local = world.choice((f"{person.first}.{person.last}", f"{person.first[0]}{person.last}", person.last))
    return f"{local.lower()}{world.randint(10, 99)}@{world.choice(_DOMAINS)}"


class Correspondence:
    """All that the parties write. `others` are people who have no booking."""

    def __init__(self, world: World, setting: Setting, ages: Ages, opening: datetime, others: Iterator[Person]) -> None:
        self.world, self.setting, self.ages, self.opening, self.others = world, setting, ages, opening, others
        self.letters: list[Letter] = []
        self._threads: dict[Party, _Thread] = {}
        self._taken: set[int] = set()
        self._regrets: list[tuple[Party, Letter]] = []

    def first_letter(self, party: Party) -> Letter:
        return self._threads[party].letters[0]

    def request(self, party: Party, *, instead: Day | None = None, follows: Party | None = None) -> None:
        """It asks for its booking's day, for another `instead`, or for that of the party that it `follows`."""
        world, booking, thread = self.world, party.booking, self._thread(party)
        start = self._thread(follows).last if follows else 0
        thread.last = start + world.randrange((3 if follows else 12) * _MINUTES_A_DAY)
        ways = phrases.REQUESTS_BY_PHONE if party.told_manager else phrases.REQUESTS
        day, adults = self._day(instead or booking.day), self._adults(booking.grown_ups)
        says = [self._say(phrases.REQUESTS_WITHOUT_DAY if follows else ways, day=day, adults=adults)]
        young = [self._youngster(party) for _ in range(world.choice((0, 0, 1, 1, 2)))]
        if young:
            says.append(self._say(phrases.WITH_YOUNGSTERS, young=", and ".join(said for _, said in young)))
        says += [self._say(phrases.FOLLOWING, other=follows.lead.name)] if follows else []
        says += [self._say(phrases.MEMBERSHIP)] if party.says_member else []
        letter = self._post(party, says, subjects=phrases.REQUEST_SUBJECTS, gap=0)
        party.booking = booking._replace(youngsters=tuple(each for each, _ in young), queued=letter.date)
        thread.is_plain = not (young or party.told_manager)

    def move(self, party: Party) -> None:
        """It moves to its booking's day."""
        self._post(party, [self._say(phrases.MOVES, day=self._day(party.booking.day))])

    def cancel(self, party: Party) -> None:
        self._change(party, party.booking._replace(cancelled=True), self._say(phrases.CANCELS))

    def claim_credit(self, party: Party) -> None:
        self.first_letter(party).says.append(self._say(phrases.CREDITS))

    def changes(self, parties: Sequence[Party], count: int) -> None:
        """So many changes of every kind, to parties that are not in the inherited register."""
        kinds: list[Callable[[Party], None]] = [
            *(self.resize, self.restate, self.add_youngster, self.drop_youngster, self.regret, self.cancel_and_regret),
            *(self.by_deputy, self.by_stranger, self.muse, self.about_other_event),
            lambda party: self.transfer(party, self.world.choice(parties)),
        ]
        self.world.shuffle(kinds)
        for at in range(count):
            party = self.world.choice(parties)
            if len(self._thread(party).letters) < _MOST_LETTERS:
                kinds[at % len(kinds)](party)

    def resize(self, party: Party, sender: Contact | None = None) -> None:
        """A party of the inherited register only shrinks."""
        booking, count = party.booking, self.world.randint(1, 2)
        shrinks = bool(party.entered) or (booking.grown_ups > count + 1 and self.world.random() < 0.5)
        said = self._say(phrases.FEWER if shrinks else phrases.MORE, adults=self._adults(count))
        self._change(
            party, booking._replace(grown_ups=booking.grown_ups + (-count if shrinks else count)), said, sender
        )

    def restate(self, party: Party) -> None:
        if not self._thread(party).is_plain:
            return self.resize(party)
        count = self.world.choice([each for each in range(2, 8) if each != party.booking.grown_ups])
        said = self._say(phrases.IN_ALL, adults=self._adults(count))
        return self._change(party, party.booking._replace(grown_ups=count), said)

    def add_youngster(self, party: Party) -> None:
        young, described = self._youngster(party)
        booking = party.booking._replace(youngsters=(*party.booking.youngsters, young))
        self._change(party, booking, self._say(phrases.YOUNGSTER_JOINS, young=described))
        self._thread(party).is_plain = False

    def drop_youngster(self, party: Party) -> None:
        if not party.booking.youngsters:
            return self.add_youngster(party)
        leaving, *staying = party.booking.youngsters
        said = self._say(phrases.YOUNGSTER_LEAVES, name=leaving.name)
        return self._change(party, party.booking._replace(youngsters=tuple(staying)), said)

    def regret(self, party: Party) -> None:
        """A change that `take_back` withdraws, perhaps after others."""
        said = self._say(
            phrases.FEWER if party.entered else phrases.MORE, adults=self._adults(self.world.randint(1, 2))
        )
        self._regrets.append((party, self._post(party, [said])))
        self._thread(party).is_plain = False

    def cancel_and_regret(self, party: Party) -> None:
        self._withdraw(party, self._post(party, [self._say(phrases.CANCELS)]))

    def take_back(self) -> None:
        """Withdraw each change that is regretted."""
        for party, letter in self._regrets:
            self._withdraw(party, letter)

    def by_deputy(self, party: Party) -> None:
        deputy = self._other()
        self.first_letter(party).says.append(self._say(phrases.DEPUTIES, other=deputy.name))
        self.resize(party, deputy)
        self._thread(party).is_plain = False

    def by_stranger(self, party: Party) -> None:
        """Someone whom the lead has not named asks for a change, which does not count."""
        said = self._say(self.world.choice((phrases.MORE, phrases.FEWER)), adults=self._adults(1))
        self._post(party, [said], self._other())

    def muse(self, party: Party) -> None:
        self._post(party, [self._say(phrases.MUSINGS, adults=self._adults(2))])

    def about_other_event(self, party: Party) -> None:
        ways = self.world.choice((phrases.MORE, phrases.FEWER, phrases.CANCELS))
        self._post(party, [say(self.world, ways, event=self.setting.other_event, adults=self._adults(2))])

    def transfer(self, giver: Party, taker: Party) -> None:
        ours, theirs = self._thread(giver), self._thread(taker)
        if giver is taker or ours.is_linked or theirs.is_linked or giver.booking.grown_ups < 3:
            return self.resize(giver)
        count = self.world.randint(1, giver.booking.grown_ups - 2)
        said = self._say(phrases.TRANSFERS, adults=self._adults(count), other=taker.lead.name)
        ours.last = max(ours.last, theirs.last)
        self._change(giver, giver.booking._replace(grown_ups=giver.booking.grown_ups - count), said)
        self._apply(taker, taker.booking._replace(grown_ups=taker.booking.grown_ups + count), ours.letters[-1])
        theirs.last = ours.last
        ours.is_linked = theirs.is_linked = True
        ours.is_plain = theirs.is_plain = False
        return None

    def ask_for_other_event(self, day: Day, town: str) -> None:
        """Someone who is not coming to this event books the other."""
        world, slots = self.world, {"event": self.setting.other_event, "day": day.name}
        said = say(world, phrases.REQUESTS, adults=self._adults(world.randint(2, 5)), **slots)
        when = self._moment(self._free(world.randrange(20 * _MINUTES_A_DAY)))
        self.letters.append(Letter(self._other(), town, say(world, phrases.REQUEST_SUBJECTS), when, [said]))

    def think_again(self, parties: Sequence[Party]) -> None:
        """Each changes its number in a mail that arrives after all that have been written so far."""
        now = max(self._taken) + _MINUTES_A_DAY
        for party in parties:
            self._thread(party).last = now
            self.resize(party)
            self.letters[-1].arrives = SECOND_THOUGHTS

    def reply(self, reply: Reply) -> Letter:
        """The mail that answers a notice."""
        said = self._say(phrases.GIVES_UP_SOME, adults=self._adults(reply.fewer))
        return self.answer(reply.party, said if reply.fewer else self._say(phrases.GIVES_UP_ALL), reply.event)

    def answer(self, party: Party, said: str, event: str) -> Letter:
        when = self.letters[-1].date + timedelta(minutes=7)
        sender = Contact(party.lead.name, party.address)
        self.letters.append(Letter(sender, party.town, "Re: your notice", when, [said], event))
        return self.letters[-1]

    def _change(self, party: Party, booking: Booking, said: str, sender: Contact | None = None) -> None:
        self._apply(party, booking, self._post(party, [said], sender))

    def _apply(self, party: Party, booking: Booking, letter: Letter) -> None:
        goes_back = self.setting.growth_goes_back and booking.places > party.booking.places
        party.booking = booking._replace(queued=letter.date) if goes_back else booking

    def _withdraw(self, party: Party, letter: Letter) -> None:
        self._post(party, [self._say(phrases.TAKES_BACK, date=day_and_month(letter.date))])

    def _post(
        self,
        party: Party,
        says: list[str],
        sender: Contact | None = None,
        subjects: str = phrases.LATER_SUBJECTS,
        gap: int = _MINUTES_A_DAY,
    ) -> Letter:
        """No two letters about a party have the same date, so that a date names one."""
        thread = self._thread(party)
        thread.last = self._free(thread.last + self.world.randint(gap, 2 * gap))
        says = [self._say(phrases.FOR_ANOTHER, lead=party.lead.name), *says] if sender else says
        sender = sender or Contact(party.lead.name, party.address)
        letter = Letter(sender, party.town, say(self.world, subjects), self._moment(thread.last), says)
        thread.letters.append(letter)
        self.letters.append(letter)
        return letter

    def _thread(self, party: Party) -> _Thread:
        if party not in self._threads:
            names = self.world.sample(_YOUNG_NAMES, _MOST_LETTERS + 2)
            self._threads[party] = _Thread(last=self.world.randrange(8 * _MINUTES_A_DAY), names=names)
        return self._threads[party]

    def _free(self, minute: int) -> int:
        while minute in self._taken:
            minute += 1
        self._taken.add(minute)
        return minute

    def _moment(self, minute: int) -> datetime:
        days, minutes = divmod(minute, _MINUTES_A_DAY)
        return self.opening + timedelta(days=days, minutes=minutes)

    def _youngster(self, party: Party) -> tuple[Youngster, str]:
        """A bare age is never one that a birthday before the event could take into another band."""
        world, (child, adult), name = self.world, self.ages, self._thread(party).names.pop()
        if world.random() < 0.25:
            is_before = world.random() < 0.5
            birthday = party.booking.day.date + timedelta(days=world.randint(8, 20) * (-1 if is_before else 1))
            said = say(world, phrases.BIRTHDAYS, name=name, age=adult, date=day_and_month(birthday))
            return Youngster(name, "adult" if is_before else "child"), said
        age = world.choice((1, child, *range(child + 2, adult - 1, 2), adult, adult + 2))
        said = say(world, phrases.AGES, name=name, age=age)
        return Youngster(name, "infant" if age < child else "child" if age < adult else "adult"), said

    def _other(self) -> Contact:
        person = next(self.others)
        return Contact(person.name, address_of(self.world, person))

    def _adults(self, count: int) -> str:
        number = self.world.choice((spelt(count), spelt(count), str(count)))
        return f"{number} {self.world.choice(('adult', 'grown-up'))}{'s' * (count != 1)}"

    def _day(self, day: Day) -> str:
        way = self.world.choice(phrases.DAYS.splitlines())
        return way.format(weekday=day.name, date=day_and_month(day.date), sitting=self.setting.sitting)

    def _say(self, ways: str, **slots: object) -> str:
        setting = self.setting
        return say(self.world, ways, event=setting.event, manager=setting.manager, club=setting.club, **slots)
