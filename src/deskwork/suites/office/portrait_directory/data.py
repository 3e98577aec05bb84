"""A firm's clients, where they work now and worked before, and a picture library's photos of them and of namesakes."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from deskwork.suites.office.names import Person, listed, people, places
from deskwork.tasks.family import World
from deskwork.web.sites.pictures import Portrait
from deskwork.writers.blanks import saved

News = Literal["moved", "promoted", "stayed", "waiting"]
"""What became of a client after their profile was written. Only the first two have changed their job by the day."""

USES = ("news reports", "a printed brochure", "a trade fair stand", "a website", "a private presentation")


@dataclass(frozen=True)
class Subject:
    title: str
    firm: str
    employers: tuple[str, ...]
    posts: tuple[str, ...]
    column: str
    """The client list's column that decides, with `status`, who is wanted."""
    wanted: str
    unwanted: str
    count: int
    use: str
    official_side: str
    by: str
    """The name that the slides are in the order of."""
    domain: str


SUBJECTS = (
    Subject("Our speakers", "speakers' bureau", listed("{} Institute, {} Observatory, {} University"),
            listed("Chief Scientist, Dean of Research, Survey Leader, Head of Outreach, Instrument Designer, "
                   "Senior Lecturer, Laboratory Manager, Data Curator, Field Geologist"),
            "Agent", "Mira", "Jonas", 4, USES[1], "left", "surname", "science"),
    Subject("Our musicians", "concert agency", listed("{} Philharmonic, {} Opera, {} Conservatoire"),
            listed("Principal Cellist, Chorus Master, Resident Composer, Guest Conductor, First Oboe, Vocal Coach, "
                   "Staff Pianist, Artistic Director, Solo Harpist"),
            "Season", "Autumn", "Spring", 5, USES[3], "right", "surname", "music"),
    Subject("Our coaches", "sports agency", listed("{} Rovers, {} Harriers, {} Academy"),
            listed("Sprint Coach, Team Manager, Chief Scout, Performance Analyst, Goalkeeping Trainer, Youth Director, "
                   "Head of Fitness, Club Captain, Lead Physiotherapist"),
            "Region", "North", "South", 4, USES[2], "left", "first name", "sport"),
    Subject("Our chefs", "catering agency", listed("{} Grand Hotel, {} Brasserie, {} Cookery School"),
            listed("Executive Chef, Master Baker, Head Sommelier, Pastry Tutor, Menu Developer, Banqueting Manager, "
                   "Kitchen Director, Chief Chocolatier, Wine Buyer"),
            "Contract", "Exclusive", "Shared", 5, USES[1], "left", "first name", "cooking"),
    Subject("Our experts", "expert witness service", listed("{} Engineering, {} Surveyors, {} Architects"),
            listed("Managing Partner, Fire Consultant, Bridge Inspector, Technical Director, Head of Acoustics, "
                   "Chief Valuer, Design Principal, Safety Auditor, Planning Adviser"),
            "Panel", "Civil", "Criminal", 4, USES[4], "right", "surname", "law"),
)  # fmt: skip
_LICENCES = listed("Standard, Classic, Select, Studio")
_OTHER_CALLINGS = listed("beekeeper, town councillor, crime novelist, round-the-world sailor, puppeteer, florist")
_EVENTS = listed("{} Gala, {} Forum, {} Festival, {} Awards Dinner")
_NEWS: tuple[News, ...] = ("moved", "promoted", "stayed", "waiting")


@dataclass(frozen=True)
class Job:
    employer: str
    post: str
    portrait: Portrait


@dataclass(frozen=True)
class Event:
    """Held every year."""

    name: str
    first: int


@dataclass(frozen=True)
class Photo:
    number: int
    portrait: Portrait
    photographer: Person
    year: int
    added: int
    """The year that the library shows."""
    licence: str
    event: Event
    namesake: str = ""
    """What its subject does, if that is someone else of the same name."""


@dataclass(frozen=True)
class Client:
    person: Person
    group: str
    status: str
    job: Job
    """On the day."""
    news: News
    other: Job
    """The job that they left, turned down or have yet to begin."""
    announced: date
    predecessor: Person
    """Whose post they took, if they were promoted."""
    photos: tuple[Photo, ...]

    @property
    def listed_job(self) -> Job:
        return self.other if self.news == "moved" else self.job


@dataclass(frozen=True)
class Directory:
    subject: Subject
    employers: tuple[str, ...]
    clients: tuple[Client, ...]
    licences: dict[str, tuple[str, ...]]
    """The uses that each allows."""
    since: int
    events: tuple[Event, ...]

    @property
    def day(self) -> date:
        """The one that the jobs are wanted for."""
        return date(self.since + 4, 6, 1)

    def ordered(self) -> list[Client]:
        by_surname = self.subject.by == "surname"
        return sorted(self.clients, key=lambda each: each.person.last if by_surname else each.person.first)

    @property
    def wanted(self) -> list[Client]:
        return [each for each in self.ordered() if (each.group, each.status) == (self.subject.wanted, "Active")]

    def usable(self, client: Client) -> list[Photo]:
        own = (each for each in client.photos if not each.namesake and each.year >= self.since)
        return [each for each in own if self.subject.use in self.licences[each.licence]]

    def rows(self) -> list[list[str | date]]:
        """Those of the client list, from its header down."""
        rows: list[list[str | date]] = [["Name", "Employer when signed", "Signed", self.subject.column, "Status"]]
        for at, each in enumerate(sorted(self.clients, key=lambda each: each.photos[0].number)):
            signed = date(self.since - 4 + at // 3, 2 + at % 3 * 4, 3 + 2 * at)
            rows.append([each.person.name, each.listed_job.employer, signed, each.group, each.status])
        return rows

    def client_list(self) -> bytes:
        import openpyxl
        from openpyxl.styles import Font

        workbook = openpyxl.Workbook()
        sheet = workbook.worksheets[0]
        sheet.title = "Clients"
        for row in self.rows():
            sheet.append(row)
        for column, width in zip("ABCDE", (26, 32, 14, 14, 12), strict=True):
            sheet.column_dimensions[column].width, sheet[f"{column}1"].font = width, Font(bold=True)
        return saved(workbook)


def make(world: World) -> Directory:
    subject, since = SUBJECTS[world.instance - 1], world.randint(2021, 2022)
    everyone, posts = people(world, 29), world.sample(subject.posts, 9)
    towns, founded = iter(places(world, 7)), world.sample(range(since - 19, since - 6), 4)
    employers = [name.format(next(towns)) for name in subject.employers]
    events = tuple(Event(name.format(next(towns)), first) for name, first in zip(_EVENTS, founded, strict=True))
    names, other_uses = world.sample(_LICENCES, 4), [use for use in USES if use != subject.use]
    licences = {name: (*world.sample(other_uses, 2), *[subject.use] * (at < 2)) for at, name in enumerate(names)}
    standing = [(subject.wanted, "Active")] * subject.count + [(subject.wanted, "Lapsed")] * 2
    standing += [(subject.unwanted, "Active")] * (9 - len(standing))
    numbers, clients = iter(world.sample(range(10_000, 99_999), 36)), []
    for at, (person, (group, status)) in enumerate(zip(everyone, standing, strict=False)):
        photographers, recent = world.sample(everyone[18:], 4), [since + world.randint(0, 2) for _ in range(2)]
        # One will do. Then one under the wrong licence, one too old, and a second that will do or a namesake's.
        terms = [(recent[0], world.choice(names[:2])), (recent[1], world.choice(names[2:]))]
        terms += [(since - world.randint(1, 3), world.choice(names[:2])), (since + 2, world.choice(names[:2]))]
        photos = []
        for take, ((year, licence), event) in enumerate(zip(terms, world.sample(events, 4), strict=True)):
            calling = world.choice(_OTHER_CALLINGS) if take == 3 and at % 2 else ""
            portrait = Portrait(f"{person.name} {calling}".strip(), person.feminine, take + 2)
            added = since + 3 if year < since else year + world.randint(0, 1)
            photos.append(Photo(next(numbers), portrait, photographers[take], year, added, licence, event, calling))
        news, job = _NEWS[at % 4], Job(employers[at % 3], posts[at], Portrait(person.name, person.feminine))
        # Nobody else at either of their employers has this post.
        other = Job(job.employer, posts[(at + world.choice((2, 5, 8))) % 9], job.portrait)
        if news in ("moved", "stayed"):
            other = Job(employers[(at + 1) % 3], other.post, Portrait(person.name, person.feminine, 1))
        announced = date(since + 3, 9, 1) + timedelta(12 * at + world.randint(0, 11))
        clients.append(Client(person, group, status, job, news, other, announced, everyone[9 + at], tuple(photos)))
    return Directory(subject, tuple(employers), tuple(clients), dict(sorted(licences.items())), since, events)
