"""The applications, their mail, and what sets each change off."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial

from deskwork.suites.projects.programme import pages, phrasing
from deskwork.suites.projects.programme.conference import BOOKED, PUBLISHED, Cell, Conference, Limit
from deskwork.suites.projects.programme.settings import HIRES
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.calendar import Appointment, Calendar
from deskwork.web.sites.apps.forms import Field
from deskwork.web.sites.apps.library import Library, chatter
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.start import StartPage
from deskwork.world.events import Event
from deskwork.world.log import Log, activities, fired

_PORTAL, _DIARY = "submissions.example", "diary.example"
_OTHERS = ("Chess club", "Blood donors", "Planning inquiry", "Wedding tasting", "Auction viewing", "Driving theory")
_SUBJECTS = ("The programme", "The conference", "A quick note", "Arrangements", "Sorry to be a nuisance")
_Letter = tuple[Contact, str, str]
"""Who writes, what matters in it, and the event that brings it."""


@dataclass(frozen=True)
class Web:
    start: StartPage
    mail: Mail
    portal: Portal
    venue: Library
    diary: Calendar
    offer: Procedure
    provisional: Procedure
    final: Procedure

    def offers(self, log: Log) -> list[str]:
        """The references of the talks that have been offered a place, in order."""
        return [each.values["Ref"].upper() for each in self.portal.submissions(log, self.offer)]


def make(world: World, it: Conference, chair: Contact) -> Web:
    """The sites of one conference."""
    setting, salt = it.setting, world.getrandbits(64)
    ref = Field("Ref", check=lambda text: None if text.upper() in it.merit else "Give a reserve's ref, such as S123.")
    offer = Procedure("Offer a place", [ref])
    provisional = _publication("Publish the provisional programme", BOOKED, "Book the rooms in the diary first.")
    final = _publication("Publish the final programme", PUBLISHED, "Publish the provisional programme first.")
    portal = Portal(
        host=_PORTAL,
        name="Submissions",
        tagline=f"Talks offered to the {setting.name}",
        salt=salt,
        user="programme",
        password=f"lectern-{world.randint(1000, 9999)}",
        procedures=[offer, provisional, final],
        articles=list(pages.portal(world, it)),
        topics=setting.topics,
    )
    stories = chatter(world, 3 * it.sessions, ["Stories", "History"], setting.topics, pages.CLUTTER)
    venue = Library(
        host="venue.example",
        name=setting.venue,
        tagline="Rooms for hire, and works notices",
        salt=salt + 1,
        theme="civic",
        articles=[*pages.venue(world, it), *stories],
        topics=setting.topics,
    )
    diary = Calendar(
        host=_DIARY,
        name="Room diary",
        tagline=f"Bookings at the {setting.venue}",
        salt=salt + 2,
        accent="#7a3d12",
        places=list(it.rooms),
        appointments=list(_appointments(world, it)),
    )
    mail = Mail(host="mail.example", name="Mail", salt=salt, owner=chair, messages=list(_messages(world, it)))
    return Web(StartPage(bookmarks=[mail, portal, venue, diary]), mail, portal, venue, diary, offer, provisional, final)


def events(it: Conference, web: Web) -> list[Event]:
    """The portal takes no programme before the event that it must heed has fired."""
    offered = [talk.ref for each in it.vacancies for talk in each.offered]
    return [
        Event(BOOKED, lambda log: (log[-1].app, log[-1].kind) == (_DIARY, "saved"), "Speakers' plans change"),
        Event(PUBLISHED, partial(_has_just_filed, web.provisional, ""), "Speakers withdraw, and a room closes"),
        *(Event(f"offer {ref}", partial(_has_just_filed, web.offer, ref), f"{ref} answers") for ref in offered),
    ]


def hire(it: Conference, key: str, title: str, cell: Cell) -> Appointment:
    """A booking of the whole half-day."""
    start, end = (datetime.combine(it.date(cell.half), each) for each in HIRES[cell.half % 2])
    return Appointment(key, title, start, end, cell.room)


def _has_just_filed(procedure: Procedure, ref: str, log: Log) -> bool:
    filed = log[-1].data
    return filed.get("procedure") == procedure.name and filed["values"].get("Ref", "").upper() == ref


def _publication(name: str, needs: str, otherwise: str) -> Procedure:
    def refusal(values: Mapping[str, str], log: Log) -> str | None:
        if any(each.data["procedure"] == name for each in activities(log, _PORTAL, "submitted")):
            return "This has been published already."
        if "\n" in values["Workbook"] or not values["Workbook"].lower().endswith((".xlsx", ".ods")):
            return "Attach one workbook."
        return None if needs in fired(log) else otherwise

    return Procedure(name, [Field("Workbook", "file")], check=refusal)


def _appointments(world: World, it: Conference) -> Iterator[Appointment]:
    yield from (hire(it, f"hold {at}", "Hold", cell) for at, cell in enumerate(it.holds))
    for at, cell in enumerate(each.cell for each in it.obstacles if each.kind == "booking"):
        start = hire(it, "", "", cell).start + timedelta(minutes=30 * world.randint(1, 4))
        end = start + timedelta(minutes=30 * world.randint(2, 3))
        yield Appointment(f"other {at}", world.choice(_OTHERS), start, end, cell.room, locked=at % 2 == 1)
    for at, cell in enumerate(world.sample(it.cells, it.sessions // 2)):
        start = datetime.combine(it.date(cell.half), time((7, 18)[cell.half % 2], 30))
        yield Appointment(f"evening {at}", "Yoga", start, start + timedelta(hours=1), cell.room, locked=True)


def _messages(world: World, it: Conference) -> Iterator[Message]:
    start = datetime.combine(it.setting.monday - timedelta(days=40), time(8))
    letters = list(_letters(world, it))
    world.shuffle(letters)
    days = {"": 0, BOOKED: 7, PUBLISHED: 14}
    for vacancy in it.vacancies:
        days |= {f"offer {talk.ref}": days[vacancy.arrives] + at for at, talk in enumerate(vacancy.offered, 1)}
    for at, (sender, said, arrives) in enumerate(letters):
        subject = "Re: Offer of a place" if arrives.startswith("offer") else world.choice(_SUBJECTS)
        sent = start + timedelta(days=days[arrives], minutes=4 * at)
        yield Message(f"letter {at}", sender, subject, sent, said, arrives=arrives)
    bulletin = Contact("Members' Bulletin", "bulletin@society.example")
    for at in range(it.sessions):
        subject, sent = clutter.headline(world, it.setting.topics), start - timedelta(days=at + 1)
        yield Message(f"bulletin {at}", bulletin, subject, sent, "This week:", clutter=pages.CLUTTER)


def _letters(world: World, it: Conference) -> Iterator[_Letter]:
    yield from ((each.person, _limit(world, each), each.arrives) for each in it.limits if each.source != "form")
    for vacancy in it.vacancies:
        yield vacancy.withdrawn.speakers[0], world.choice(phrasing.WITHDRAWALS), vacancy.arrives
        for talk in vacancy.gone:
            yield talk.speakers[0], "I have made other plans, so please take me off the reserve list.", ""
        for talk in vacancy.offered[:-1]:
            yield talk.speakers[0], "It is kind of you, but I can no longer take up a place.", f"offer {talk.ref}"
    for guest in it.guests:
        said = (
            f"As a patron I am coming for just one half-day, to hear {guest.talk.speakers[0].name} on "
            f"“{guest.talk.title}”. It is the one that you and I settled on the telephone, so I need not repeat it."
        )
        yield guest.person, said, ""
    estates = Contact(f"{it.setting.venue} estates office", "estates@venue.example")
    for each in (each for each in it.obstacles if each.arrives):
        said = f"Urgent repairs mean that {each.cell.room} is closed on {pages.when(it, each.cell.half)}."
        yield estates, f"{said} If you have it booked then, please release it.", each.arrives


def _limit(world: World, limit: Limit) -> str:
    openings: Sequence[str] = (
        "Whatever I have told you so far still holds, and there is one thing more.",
        "I must add something to what I said about dates.",
    )
    if limit.replaces:
        openings = ("Forget what my form says about when I can come.", "The dates on my form no longer apply.")
    elif limit.source == "answer":
        openings = ("I accept with pleasure.", "Yes, gladly.")
    before, after = world.sample(phrasing.ASIDES, 2)
    return f"{before} {world.choice(openings)} {limit.words} {after}"
