"""The pages of the submissions portal and of the venue."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from deskwork.suites.projects.programme import phrasing
from deskwork.suites.projects.programme.conference import Cell, Conference, Obstacle, Talk, clock
from deskwork.suites.projects.programme.settings import DAYS, HIRES, LAYOUTS, MERITS, MINUTES, STARTS
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.library import Article
from deskwork.web.sites.blocks import Block, Facts, Heading, Prose, Table

COMMITTEE, VISITING = "Committee", "For organisers"
CLUTTER = 5500
_ROOMS_A_PAGE = 3


def portal(world: World, it: Conference) -> Iterator[Article]:
    """The rules, the reserve list and every submission."""
    yield Article("rules", "Rules for the programme", COMMITTEE, "Read first.", partial(_rules, it), clutter=0)
    write = partial(_reserve_list, it, world.getrandbits(32))
    yield Article("reserve list", "Reserve list", COMMITTEE, "By strand.", write, clutter=0)
    notes = {each.person: each.replaces or each.words for each in it.limits if each.source == "form" or each.replaces}
    said = {ref: [notes[talk.speakers[0]]] if talk.speakers[0] in notes else [] for ref, talk in it.talks.items()}
    for first, second in it.orders:
        own, other, ways = world.choice([(first, second, phrasing.LEADS), (second, first, phrasing.FOLLOWS)])
        said[own.ref].append(world.choice(ways).format(other.title))
    for ref, talk in it.talks.items():
        write = partial(_submission, it, talk, said[ref], world.getrandbits(32))
        summary = f"{talk.speakers[0].name}, {talk.strand} strand."
        yield Article(ref, f"{ref}: {talk.title}", talk.status, summary, write, clutter=CLUTTER)


def venue(world: World, it: Conference) -> Iterator[Article]:
    """The rooms, and notices of works."""
    names = list(it.rooms)
    for floor, at in enumerate(range(0, len(names), _ROOMS_A_PAGE), 1):
        write = partial(_rooms, it, names[at : at + _ROOMS_A_PAGE], world.getrandbits(32))
        yield Article(f"floor {floor}", f"Rooms on floor {floor}", VISITING, "Seats and equipment.", write)
    known = [each for each in it.obstacles if each.kind != "booking" and not each.arrives]
    numbers = iter(sorted(world.sample(range(10, 200), 2 * len(known))))
    for obstacle in world.sample(known, len(known)):
        for number, text in _notices(world, it, obstacle, numbers):
            write = partial(_notice, text, world.getrandbits(32))
            yield Article(f"notice {number}", f"Works notice {number}", VISITING, "From the estates office.", write)


def when(it: Conference, half: int) -> str:
    """As the venue puts it, by the date."""
    return f"the {('morning', 'afternoon')[half % 2]} of {it.date(half).day} {it.date(half):%B %Y}"


def _rules(it: Conference) -> list[Block]:
    setting, first, last = it.setting, it.date(0), it.date(2 * it.days - 1)
    hours = " or ".join(f"{start:%H:%M} to {end:%H:%M}" for start, end in HIRES)
    apart = {
        "talk": "Nobody can be in two rooms at once.",
        "half-day": "The rooms are far apart, so nobody can speak in two different rooms in the same half-day.",
    }[setting.apart]
    earlier = {"talk": "start later", "half-day": "be in a later half-day"}[setting.earlier]
    return [
        Heading("Sessions"),
        Prose(
            f"We meet at the {setting.venue} from Monday {first.day} to {DAYS[it.days - 1]} {last.day} {last:%B %Y}. "
            f"Talks last {MINUTES} minutes, and start at {', '.join(map(clock, range(len(STARTS))))}. A session is one "
            f"room for a morning or an afternoon, and all its talks are of one strand. We can pay for {it.sessions} "
            f"sessions and no more. Every accepted talk is given once, in a room that seats all who have signed up, in "
            f"{setting.layout} layout, and has what the speaker needs in working order. The venue's site describes "
            "the rooms, and its works notices close some of them."
        ),
        Heading("Speakers"),
        Prose(
            f"Everyone named on a talk must be there for all of it. {apart} People say when they can come on their own "
            "submission, and may add to that or replace it by mail. A talk that builds on another must "
            f"{earlier}. A talk that a guest is coming to hear is given while the guest is there. The portal keeps "
            "speakers and guests informed, so send them no mail."
        ),
        Heading("Withdrawals"),
        Prose(
            "The portal's lists do not show withdrawals, which come by mail. The place goes to the reserve of the same "
            f"strand who stands highest in the column “{setting.merit}” and still wants one. Between equals, the chair "
            "decides. Make one offer at a time for each place, under “Offer a place”: an offer is binding, and is "
            "answered by mail straight away. Fill every vacancy that you know of before you publish."
        ),
        Heading("The room diary"),
        Prose(
            f"Book each session in the diary, with its room as the place, for {hours}. A half-day in which "
            "someone else has the room at any point cannot be had, and their bookings must be left alone. Those "
            "titled “Hold” are ours, and may be kept, changed or deleted. In the end the diary must have our final "
            "sessions, once each, and nothing else of ours."
        ),
        Heading("Publishing"),
        Prose(
            "When the rooms are booked, publish the provisional programme. It must keep all these rules, as things "
            "then stand. Anyone with news writes as soon as it is out. Take that in, moving whatever you need to, and "
            "then publish the final programme. Each can be published only once."
        ),
    ]


def _reserve_list(it: Conference, seed: int) -> list[Block]:
    chance = Random(seed)

    def row(talk: Talk) -> list[str]:
        merits = (it.merit[talk.ref] if each == it.setting.merit else chance.randint(12, 59) for each in MERITS)
        return [talk.strand, talk.ref, talk.speakers[0].name, *map(str, merits)]

    return [Table(["Strand", "Ref", "Speaker", *MERITS], sorted(row(it.talks[ref]) for ref in it.merit))]


def _submission(it: Conference, talk: Talk, said: Sequence[str], seed: int) -> list[Block]:
    chance = Random(seed)
    unneeded = chance.choice([each for each in it.setting.kit if each not in talk.needs])
    notes = [*said, *(chance.choice(phrasing.NEEDS).format(each) for each in talk.needs)]
    notes += [chance.choice(phrasing.NO_NEEDS).format(unneeded)] * chance.randint(0, 1)
    notes += chance.sample(phrasing.ASIDES, 3)
    chance.shuffle(notes)
    people = [("Speaker", talk.speakers[0].name), *(("Co-speaker", each.name) for each in talk.speakers[1:])]
    facts = Facts([("Ref", talk.ref), *people, ("Strand", talk.strand), ("Signed up", str(talk.audience))])
    return [facts, Prose(f"{talk.speakers[0].name} writes: {' '.join(notes)}")]


def _rooms(it: Conference, names: Sequence[str], seed: int) -> list[Block]:
    chance, blocks = Random(seed), list[Block]()
    shares = dict(zip(LAYOUTS, (10, 6, 8), strict=True))
    for name in names:
        seats, kit = it.rooms[name]
        layouts = ", ".join(f"{seats * shares[each] // shares[it.setting.layout]} in {each} layout" for each in LAYOUTS)
        lost = chance.choice([each for each in it.setting.kit if each not in kit])
        ways = (f"Until the refit it also had {lost}.", f"We hope to add {lost} in 2033.", "It has good daylight.")
        blocks += [Heading(name), Prose(f"{name} seats {layouts}. It has {' and '.join(kit)}. {chance.choice(ways)}")]
    return blocks


def _notices(world: World, it: Conference, obstacle: Obstacle, numbers: Iterator[int]) -> Iterator[tuple[int, str]]:
    def closed(cell: Cell) -> str:
        trade = world.choice(["electricians", "painters", "glaziers", "carpet fitters"])
        return f"The {trade} will have {cell.room} on {when(it, cell.half)}, when it cannot be used."

    cell = obstacle.cell
    if obstacle.kind == "outage":
        yield next(numbers), f"{cell.room} stays open on {when(it, cell.half)}, but without {obstacle.kit}."
    elif obstacle.first_planned:
        yield (earlier := next(numbers)), closed(obstacle.first_planned)
        yield next(numbers), f"Notice {earlier} is cancelled, and this takes its place. {closed(cell)}"
    else:
        yield next(numbers), closed(cell)


def _notice(text: str, seed: int) -> list[Block]:
    return [Prose(f"{clutter.paragraph(Random(seed))} {text}")]
