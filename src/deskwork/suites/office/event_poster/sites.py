"""The society, the venue that has the latest arrangements, a college's staff, and a journal."""

from collections.abc import Iterator
from datetime import time, timedelta

from deskwork.suites.office.event_poster.data import DOORS_OPEN, District, Event, Findings, Staff
from deskwork.suites.office.names import long_date
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Bullets,
    Facts,
    Figure,
    Frame,
    Heading,
    Lazy,
    Link,
    Popup,
    Prose,
    Shadow,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pdfs import Pdf
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_STYLE, _OLD_STYLE = Link("House style", "/about/style"), Link("Logo and colour", "/downloads")
_HALLS, _PEOPLE = Link("Finding us", "/halls"), Link("People", "/people")
_NOTICES, _TERMS = Link("Notices", "/notices"), Link("Booking terms", "/terms")
_TALK, _LISTING, _EARLY = "/talks/next", "/whats-on/talk", "/news/first-results"
_ARTICLE, _FULL_TEXT, _CORRECTION = "/articles/114", "/articles/114.pdf", "/articles/131"


class Web:
    def __init__(self, event: Event) -> None:
        self._event, town = event, slug(event.town)
        self.society = Publication(
            host=f"{slug(event.society)}.example",
            name=event.society,
            theme="notebook",
            write=lambda: _society(event, self),
            menu=[Link("Next talk", _TALK), _STYLE],
            accent="#4a4f57",
            dead_links=["/minutes"],
        )
        self.venue = Publication(
            host=f"{town}rooms.example",
            name=f"{event.town} Assembly Rooms",
            theme="magazine",
            write=lambda: _venue(event),
            menu=[Link("What's on", "/"), _NOTICES, _HALLS, _TERMS],
            accent="#8a2d3b",
            cookie_banner=True,
        )
        self.college = Publication(
            host=f"{town}college.example",
            name=f"{event.town} College",
            theme="civic",
            write=lambda: _college(event),
            menu=[_PEOPLE],
            accent="#1f4d7a",
        )
        self.journal = Publication(
            host="fieldreports.example",
            name="Field Reports",
            theme="encyclopedia",
            write=lambda: _journal(event),
            menu=[Link("Contents", "/"), Link("Corrections", _CORRECTION)],
            tagline="An open journal",
        )
        self.search = SearchEngine([self.society, self.venue, self.college, self.journal])
        self.listing_url = self.venue.url(_LISTING)
        self.study_urls = [self.journal.url(path) for path in (_ARTICLE, _FULL_TEXT, _CORRECTION)]

    def staff_url(self, staff: Staff) -> str:
        return self.college.url(_staff(staff).to)

    def leads(self) -> list[Lead]:
        event, now, title = self._event, self._event.now, self._event.subject.title
        article, full_text, correction = self.study_urls
        logo, price = [self.society.url(event.logo.path)], f"£{event.prices[event.subject.ticket] - event.levy:.2f}"
        changes = [long_date(now.day), _clock(now.start), now.speakers[1].person.name, price]
        return [
            Lead(self.society.url(_TALK), [event.subject.study], query=f"{event.society} {title}"),
            Lead(self.society.url(_STYLE.to), [f"#{event.colour}"], pictures=logo),
            Lead(self.listing_url, changes, query=f"{title} Assembly Rooms"),
            Lead(self.venue.url(_TERMS.to), [f"£{event.levy:.2f}"]),
            Lead(self.venue.url(_NOTICES.to), [f"will be held in the {now.hall}"]),
            Lead(self.venue.url(_HALLS.to), [str(now.address)]),
            *(
                Lead(
                    self.staff_url(each),
                    [each.job],
                    query=each.person.name,
                    pictures=[self.college.url(each.portrait.path)],
                )
                for each in now.speakers
            ),
            Lead(full_text, [str(each.surveyed) for each in event.districts], query=event.subject.study, via=[article]),
            Lead(correction, [_mended(event, each) for each in _misprinted(event)], query=event.subject.study),
        ]


def _clock(moment: time) -> str:
    return f"{moment.hour - 12}.{moment.minute:02} pm"


def _society(event: Event, web: Web) -> Iterator[Page]:
    subject, then, (lead, second) = event.subject, event.announced, event.announced.speakers
    links = [Link(subject.title, _TALK), _OLD_STYLE, _STYLE, Link("Minutes", "/minutes")]
    yield Page("/", event.society, "Talks and outings, open to all.", [Bullets(links)])
    blocks = [
        Prose("Posted on 6 October 2026."),
        Facts([("When", f"{long_date(then.day)}, {_clock(then.start)}"), ("Where", f"{then.hall}, {then.address}")]),
        Prose(f"{lead.person.name}, {event.former_job}, and {second.person.name}, {second.job}, are both of "
              f"{event.town} College. They will present their study, “{subject.study}”."),
        Prose("Tickets are sold by ", Link("the venue", web.venue.url("/")), "."),
    ]  # fmt: skip
    yield Page(_TALK, subject.title, f"The next public talk of the {event.society}.", blocks)
    blocks = [Prose("Adopted by the committee in April 2026."), Figure(event.logo, "Our emblem")]
    blocks.append(Shadow([Facts([("House colour", f"#{event.colour}"), ("Paper", "#FFFFFF")])]))
    yield Page(_STYLE.to, _STYLE.text, "How to present the society in print.", blocks)
    blocks = [Figure(event.old_logo, f"{event.society} logo"), Facts([("House colour", f"#{event.old_colour}")])]
    blocks.append(Prose("Adopted by the committee in June 2014."))
    yield Page(_OLD_STYLE.to, f"{event.society} logo and colour", "Download the logo.", blocks)


def _venue(event: Event) -> Iterator[Page]:
    now, then, title = event.now, event.announced, event.subject.title
    again = Link(f"{title}: family workshop", "/whats-on/workshop")
    yield Page("/", "What's on", "Talks and workshops.", [Bullets([again, Link(f"{title}: the talk", _LISTING)])])
    facts = [
        ("Date", long_date(now.day + timedelta(3))),
        ("Starts", "2.00 pm"),
        ("Hall", then.hall),
        ("Price", "£4.00"),
    ]
    yield Page(again.to, again.text, "An afternoon for children.", [Facts(facts)])
    tickets = Table(["Ticket", "Price"], [(kind, f"£{price - event.levy:.2f}") for kind, price in event.prices.items()])
    (lead, second), times = now.speakers, [("Doors", _clock(DOORS_OPEN)), ("Starts", _clock(now.start))]
    blocks = [
        Popup("Be first to book", "Join our mailing list."),
        Prose("Listed on 4 January 2027."),
        Facts([("Date", long_date(now.day)), *times, ("Hall", then.hall)]),
        Frame([tickets], "Tickets", f"{_LISTING}/tickets"),
        Prose("Our ", _TERMS, " and ", _NOTICES, " apply to every event."),
        Lazy([Heading("Speakers"), Prose(
            f"{lead.person.name} and {second.person.name}, both of the college's Department of {second.department}."
        )]),
    ]  # fmt: skip
    yield Page(_LISTING, f"{title}: the talk", f"Book for the talk by the {event.society}.", blocks)
    halls = Table(["Hall", "Address"], [(each.hall, str(each.address)) for each in (then, event.stopgap, now)])
    yield Page(_HALLS.to, _HALLS.text, "Our three buildings.", [Prose("The halls are a mile apart."), halls])
    terms = [
        "Tickets cannot be returned, but may be passed to a friend.",
        f"A levy for the roof fund is added to the listed price of every ticket: £{event.levy:.2f} for events that "
        "start after 5 pm, and 50p for others.",
        "Collecting tickets at the door is free. If you would like them posted, we charge £1.10.",
    ]
    yield Page(_TERMS.to, _TERMS.text, "The conditions on which we sell tickets.", [Bullets(terms)])
    yield Page(_NOTICES.to, _NOTICES.text, "News for our visitors.", list(_notices(event)))


def _notices(event: Event) -> Iterator[Heading | Prose]:
    usual, stopgap, hall = event.announced.hall, event.stopgap.hall, event.now.hall

    def days(first: int, last: int) -> str:
        return "from {} to {}".format(*(long_date(event.now.day + timedelta(each)) for each in (first, last)))

    for day, said in (
        (26, f"The {hall} will be shut for painting {days(9, 13)}. Its events move to the {usual}."),
        (19, f"The {stopgap} has been refused an evening licence. During the rewiring, displaced events that start "
             f"after 5 pm will be held in the {hall}."),
        (14, "The cloakroom now takes cards."),
        (11, f"The {usual} will be shut for rewiring {days(-3, 2)}. Its events move to the {stopgap}, at the same "
             "times."),
    ):  # fmt: skip
        yield from (Heading(f"{day} January 2027"), Prose(said))


def _staff(staff: Staff) -> Link:
    return Link(staff.person.name, f"/{slug(staff.department)}/{slug(staff.person.name)}")


def _college(event: Event) -> Iterator[Page]:
    subject = event.subject
    news = Link(f"{subject.study}: results of the study", _EARLY)
    yield Page("/", f"{event.town} College", "Teaching and research.", [Bullets([_PEOPLE, news])])
    everyone = [event.namesake, *event.announced.speakers, event.now.speakers[1], *event.colleagues]
    listing = Page(_PEOPLE.to, _PEOPLE.text, "The staff directory.")
    by_name = sorted(everyone, key=lambda each: each.person.last)
    yield from paginate(
        listing, by_name, 5, lambda staff: Table(["Name", "Department"], [(_staff(x), x.department) for x in staff])
    )
    for staff in everyone:
        blocks = [
            Figure(staff.portrait, staff.person.name),
            Facts([("Post", staff.job), ("Department", staff.department)]),
        ]
        if staff is event.now.speakers[0]:
            blocks.append(Prose("In this post since December 2026."))
        yield Page(_staff(staff).to, staff.person.name, "A member of the college's staff.", blocks)
    said = [Prose("12 May 2025. The fieldwork goes on until the autumn."), Prose(_interim(event, event.early))]
    yield Page(news.to, news.text, "What our researchers found.", said)


def _interim(event: Event, found: Findings) -> str:
    subject = event.subject
    return (
        f"Of {found.counted} {subject.things}, {found.percent}% {subject.outcome}, most often around {found.district}."
    )


def _misprinted(event: Event) -> list[District]:
    return [each for each in event.districts if each.printed != each.found]


def _mended(event: Event, district: District) -> str:
    return f"In {district.name}, {district.found} {event.subject.things} {event.subject.outcome}"


def _journal(event: Event) -> Iterator[Page]:
    subject, drawn = event.subject, event.findings.counted + 37
    authors = " and ".join(each.person.name for each in event.announced.speakers)
    article, correction = Link(subject.study, _ARTICLE), Link("Corrections to volume 12", _CORRECTION)
    yield Page("/", "Field Reports", "The journal's contents.", [Bullets([correction, article])])
    result = f"We find that {event.misprinted_percent}% of those surveyed {subject.outcome}."
    blocks = [
        Prose(f"By {authors}. Volume 12, article 114, March 2026."),
        Heading("Abstract"),
        Prose(f"We drew {drawn} {subject.things} by lot. {result}"),
        Bullets([Link("Full text (PDF)", _FULL_TEXT)]),
    ]
    yield Page(_ARTICLE, subject.study, "A research article.", blocks)
    rows = [(each.name, str(each.surveyed), str(each.printed)) for each in event.districts]
    text = [
        Heading("Method"),
        Prose(f"We drew {drawn} {subject.things} by lot, and surveyed all but 37, which we could not get to."),
        Heading("Results"),
        Prose(f"{result} The table gives the counts in each district."),
        Table(["District", "Surveyed", subject.outcome[0].upper() + subject.outcome[1:]], rows),
    ]
    yield Pdf(_FULL_TEXT, subject.study, "The full text.", text, byline=authors, footer="Field Reports, article 114")
    (district,) = _misprinted(event)
    notes = [
        Prose("November 2026. Articles stay online as they were printed."),
        Prose("Article 109, Lichens on churchyard walls: the overall share is 27%, and not 72%."),
        Prose("Article 114, ", article, f": a sheet of results was left out. {_mended(event, district)}, and not "
              f"{district.printed}. The numbers surveyed stand; figures that rest on this count change with it."),
        Prose("Article 117, Frost hollows: the second map was printed upside down."),
    ]  # fmt: skip
    yield Page(_CORRECTION, correction.text, "A notice from the editors.", notes)
