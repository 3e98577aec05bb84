"""Make the parties and their mail, and then choose capacities under which replies move the waiting lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import cycle

from deskwork.suites.common.crowd import crowd
from deskwork.suites.common.phrasing import say
from deskwork.suites.office.names import places
from deskwork.suites.projects.bookings import phrases
from deskwork.suites.projects.bookings.letters import Correspondence, Letter, address_of
from deskwork.suites.projects.bookings.model import (
    Ages,
    Booking,
    Day,
    Outcome,
    Party,
    Queue,
    Reply,
    Youngster,
    allocate,
    in_turn,
)
from deskwork.suites.projects.bookings.settings import SETTINGS, Setting
from deskwork.suites.projects.bookings.terms import Terms, make_terms
from deskwork.tasks.family import World
from deskwork.world.log import Log, fired

THANKS = "thanks"
_TRIES = 40


@dataclass(frozen=True)
class Occasion:
    setting: Setting
    opening: datetime
    ages: Ages
    terms: Terms
    queues: Sequence[Queue]
    parties: Sequence[Party]
    letters: Sequence[Letter]
    wavering: Sequence[Letter]
    """The first letters of the parties that have second thoughts."""
    grateful: Party
    """It answers its notice, and changes nothing."""
    towns: Sequence[str]

    def outcomes(self, log: Log | None = None) -> dict[Party, Outcome]:
        """Each party's outcome after the replies in this log, or after them all."""
        stages = (each.stages[-1 if log is None else stage_of(each, log)] for each in self.queues)
        return {party: outcome for stage in stages for party, outcome in stage.items()}

    def due(self, outcome: Outcome) -> int:
        """In pence."""
        party = outcome.party
        return self.price(outcome, self.terms.prices(outcome.day), party.is_member, party.credit)

    def price(self, outcome: Outcome, prices: tuple[int, int], member: bool, credit: int) -> int:
        """What would be due at these prices and on these terms, in pence."""
        gross = outcome.adults * prices[0] + outcome.children * prices[1]
        adjustment = self.setting.adjustment(self.terms.rule("rate"), outcome.adults, outcome.children, gross, member)
        return (gross + adjustment - credit) * (outcome.status == "Confirmed")

    @cached_property
    def notified(self) -> list[Party]:
        """Those who must have a notice."""
        return [each for each in self.parties if is_notified(each)]


def is_notified(party: Party) -> bool:
    """A party of the inherited register has a notice only if its booking has changed."""
    return party.booking != party.entered


def stage_of(queue: Queue, log: Log) -> int:
    """How many of a day's replies have arrived."""
    events = fired(log)
    return sum(each.event in events for each in queue.replies)


def make(world: World) -> Occasion:
    """Few draws leave a day whose waiting list no reply could move, and those are drawn again."""
    setting = SETTINGS[world.instance - 1]
    monday = date(2031, 6, 2) + timedelta(weeks=world.randint(0, 8))
    count = world.size["days"]
    days = [
        Day(monday + timedelta(days=offset), space, world.choice(setting.layouts), world.choice(setting.packages))
        for offset, space in zip(
            sorted(world.sample(range(7), count)), world.sample(setting.spaces, count), strict=True
        )
    ]
    while not (occasion := _drawn(world, setting, days, datetime.combine(monday - timedelta(weeks=13), time(8)))):
        pass
    return occasion


def _drawn(world: World, setting: Setting, days: Sequence[Day], opening: datetime) -> Occasion | None:
    size, ages, towns = world.size, Ages(world.randint(3, 5), world.randint(12, 16)), places(world, 20)
    people = iter(crowd(world, size["parties"] + size["entered"] + size["changes"] // 4 + size["strangers"] + 2))
    post = Correspondence(world, setting, ages, opening, people)

    def party(at: int, least: int) -> Party:
        lead, booking = next(people), Booking(days[at % len(days)], world.randint(least, 5), (), opening)
        return Party(lead, address_of(world, lead), world.choice(towns), booking)

    new, entered = [party(at, 2) for at in range(size["parties"])], [party(at, 3) for at in range(size["entered"])]
    cancelling = new[len(new) - size["cancellations"] :]
    staying = new[: len(new) - len(cancelling)]
    _request(post, new, staying, days)
    _inherit(post, entered, towns)
    post.changes(new, size["changes"])
    post.take_back()
    for each in cancelling:
        post.cancel(each)
    for _ in range(size["strangers"]):
        post.ask_for_other_event(world.choice(days), world.choice(towns))
    wavering = world.sample(staying, size["second thoughts"])
    post.think_again(wavering)
    post.letters.sort(key=lambda each: each.date)

    parties, queues = [*entered, *new], []
    for at, day in enumerate(days):
        bookings = {each: each.booking for each in parties if each.booking.day == day}
        depth = len(range(at, size["replies"], len(days)))
        if not (queue := next(filter(None, (_queue(world, setting, bookings, depth) for _ in range(_TRIES))), None)):
            return None
        queues.append(queue)
    last = {each: outcome for queue in queues for each, outcome in queue.stages[-1].items()}
    paying = [each for each in new if last[each].status == "Confirmed" and not each.told_manager]
    if len(paying) < size["credits"]:
        return None
    for each in world.sample(paying, size["credits"]):
        each.credit = world.randrange(525, 1900, 25)
        post.claim_credit(each)
    replies = [reply for queue in queues for reply in queue.replies]
    grateful = world.choice([each for each in staying if all(each is not reply.party for reply in replies)])
    post.answer(grateful, say(world, phrases.THANKS), THANKS)
    for reply in replies:
        post.reply(reply)
    terms, firsts = make_terms(world, setting, days, opening.date()), list(map(post.first_letter, wavering))
    return Occasion(setting, opening, ages, terms, queues, parties, post.letters, firsts, grateful, towns)


def _request(post: Correspondence, new: Sequence[Party], staying: Sequence[Party], days: Sequence[Day]) -> None:
    """Each party that moves to its day is followed there by another."""
    world, size = post.world, post.world.size
    for at, each in enumerate(world.sample(staying, size["members"])):
        each.says_member, each.is_member = True, at % 3 == 1 or world.random() < 0.4
    movers = world.sample(staying[: len(staying) // 2], size["moves"])
    following: dict[Party, Party] = {}
    for mover in movers:
        free = (each for each in reversed(staying) if each not in following and each not in movers)
        if follower := next((each for each in free if each.booking.day == mover.booking.day), None):
            following[follower] = mover
    for each in world.sample([each for each in staying if each not in following], size["unknown numbers"]):
        each.told_manager = each.booking.grown_ups
    for each in (each for each in new if each not in following):
        other_days = [day for day in days if day != each.booking.day]
        post.request(each, instead=world.choice(other_days) if each in movers else None)
    for follower, mover in following.items():
        post.request(follower, follows=mover)
    for each in movers:
        post.move(each)


def _inherit(post: Correspondence, entered: Sequence[Party], towns: Sequence[str]) -> None:
    """Some of the register's parties write, and each of those has a namesake in it who does not."""
    world, count = post.world, post.world.size["entered who write"]
    for each in entered:
        children = (Youngster("", "child"),) * world.choice((0, 0, 1, 2))
        each.entered = each.booking = each.booking._replace(youngsters=children)
        each.is_member = world.random() < 0.4
    chosen = world.sample(entered, 2 * count)
    kinds = cycle((post.resize, post.cancel, post.regret, post.resize, post.about_other_event, post.muse))
    for writer, namesake in zip(chosen[:count], chosen[count:], strict=True):
        namesake.lead, namesake.town = writer.lead, world.choice([each for each in towns if each != writer.town])
        while (address := address_of(world, writer.lead)) == writer.address:
            pass
        namesake.address = address
        next(kinds)(writer)


def _queue(world: World, setting: Setting, bookings: Mapping[Party, Booking], depth: int) -> Queue | None:
    """A capacity and so many replies, if each lets a party in, none puts one out, and one party is left waiting.

    So the outcome is the same whether places are given out afresh after a reply, or only the freed ones are.
    """
    bookings, line = dict(bookings), in_turn(setting, bookings)
    cut = world.randint(min(1, len(line) // 2), max(1, len(line) - depth - 1))
    taken = sum(booking.places for party, booking in bookings.items() if party.entered or party in line[:cut])
    capacity = taken + world.randrange(bookings[line[cut]].places)
    stages, replies = [allocate(setting, bookings, capacity)], list[Reply]()
    able = [party for party, outcome in stages[0].items() if outcome.status == "Confirmed" and is_notified(party)]
    for number in range(1, depth + 1):
        party = world.choice(able)
        fewer = world.choice((0, world.randrange(bookings[party].grown_ups)))
        replies.append(Reply(party, fewer, f"reply {number} for {party.booking.day.name}"))
        bookings[party] = replies[-1].applied(bookings[party])
        before, after = stages[-1], allocate(setting, bookings, capacity)
        moved = [each for each in line if each is not party and before[each].status != after[each].status]
        able = [each for each in moved if after[each].status == "Confirmed"]
        if not able or able != moved or (party.told_manager and not fewer):
            return None
        stages.append(after)
    waits = any(each.status == "Waiting" for each in stages[-1].values())
    return Queue(bookings[line[0]].day, capacity, replies, stages) if waits else None
