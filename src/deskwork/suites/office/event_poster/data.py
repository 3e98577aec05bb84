"""A society's public talk: as it was first announced and as it now stands, and the study that it is about."""

from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from deskwork.checks.colours import names
from deskwork.suites.common import shades
from deskwork.suites.office.names import Address, Person, addresses, listed, people, places
from deskwork.tasks.family import World
from deskwork.web.sites.pictures import COLOURS, Logo, Portrait


@dataclass(frozen=True)
class Subject:
    domain: str
    club: str
    motifs: tuple[str, str]
    title: str
    study: str
    field: str
    things: str
    """What the study counted."""
    outcome: str
    """What a share of them did."""
    side: str
    """Of the sidebar. The logo is on the other."""
    ticket: str
    most_words: int


SUBJECTS = (
    Subject("wildlife", "Naturalists", ("fish", "leaf"), "Return of the Otter", "Otter signs on lowland streams",
            "Ecology", "streams", "showed signs of otters", "right", "Standard", 50),
    Subject("astronomy", "Stargazers", ("owl", "sun"), "Saving the Dark", "Sky glow over rural parishes",
            "Astronomy", "villages", "could still see the Milky Way", "left", "Student", 45),
    Subject("archaeology", "History Circle", ("key", "flame"), "Under the Plough", "Buried farms seen from the air",
            "Archaeology", "fields", "hid ancient walls", "right", "Member", 60),
    Subject("health", "Health Forum", ("sun", "waves"), "While the Town Sleeps", "Street noise and broken sleep",
            "Public Health", "households", "were woken by traffic", "left", "Standard", 55),
    Subject("engineering", "Engineers", ("gear", "anchor"), "Will the Bridge Hold", "Corrosion in iron footbridges",
            "Engineering", "footbridges", "needed repair", "right", "Student", 40),
)  # fmt: skip
DOORS_OPEN = time(17, 40)
_POSTS = listed("Field Station Manager, Senior Data Analyst, Survey Coordinator, Chief Technician, Outreach Fellow")
_OFFICES = listed("Payroll Officer, Head of Catering, Admissions Registrar")


@dataclass(frozen=True)
class Staff:
    person: Person
    job: str
    department: str
    portrait: Portrait


@dataclass(frozen=True)
class Arrangements:
    day: date
    start: time
    hall: str
    address: Address
    speakers: tuple[Staff, Staff]


@dataclass(frozen=True)
class Findings:
    counted: int
    percent: int
    district: str
    """Where the share was highest."""


@dataclass(frozen=True)
class District:
    name: str
    surveyed: int
    found: int
    printed: int
    """What the study's table has for `found`. The journal has corrected one."""


@dataclass(frozen=True)
class Event:
    subject: Subject
    town: str
    logo: Logo
    old_logo: Logo
    colour: str
    old_colour: str
    announced: Arrangements
    now: Arrangements
    stopgap: Arrangements
    """In the hall to which the talk was first moved."""
    prices: dict[str, float]
    """With the levy."""
    levy: float
    former_job: str
    """The first speaker's, which the society still gives."""
    namesake: Staff
    """Of the second speaker."""
    colleagues: tuple[Staff, ...]
    early: Findings
    findings: Findings
    districts: tuple[District, ...]

    @property
    def society(self) -> str:
        return self.logo.name

    @property
    def exact_percent(self) -> float:
        return 100 * sum(each.found for each in self.districts) / self.findings.counted

    @property
    def misprinted_percent(self) -> int:
        return round(100 * sum(each.printed for each in self.districts) / self.findings.counted)

    @property
    def logo_side(self) -> str:
        return "left" if self.subject.side == "right" else "right"


def make(world: World) -> Event:
    subject, (town, early_district, *districts) = SUBJECTS[world.instance - 1], places(world, 5)
    field, persons = subject.field, people(world, 7)
    jobs = [f"{world.choice(('Professor of', 'Reader in'))} {field}", *world.sample(_POSTS, 5), "Librarian"]
    lead, withdrawn, stand_in, *colleagues = (
        Staff(person, job, field, Portrait(person.name, person.feminine))
        for person, job in zip(persons, jobs, strict=True)
    )
    other_face = Portrait(f"another {stand_in.person.name}", stand_in.person.feminine)
    day = date(2027, world.randint(2, 9), world.randint(13, 20))
    starts = world.sample([time(18, 15), time(18, 45), time(19, 15), time(19, 30), time(20, 15)], 2)
    halls = addresses(world, [town] * 3)
    colours = [
        shade.code for shade, _ in shades.twins(world) if shade.depth == "deep" and "grey" not in names(shade.code)
    ]
    inks, counted, percent = world.sample(list(COLOURS), 2), world.randint(420, 980), world.randint(31, 68)
    standard, name = world.randint(12, 19) + 0.5, f"{town} {subject.club}"
    prices = {"Standard": standard, "Member": standard - 3, "Student": standard - 6}
    now = Arrangements(day + timedelta(world.choice((6, 7, 8))), starts[1], "Annexe", halls[1], (lead, stand_in))
    return Event(
        subject=subject,
        town=town,
        logo=Logo(name, subject.motifs[0], inks[0], badge=True),
        old_logo=Logo(name, subject.motifs[1], inks[1]),
        colour=colours[0],
        old_colour=colours[1],
        announced=Arrangements(day, starts[0], "Great Hall", halls[0], (lead, withdrawn)),
        now=now,
        stopgap=replace(now, hall="Corn Loft", address=halls[2]),
        prices=prices,
        levy=world.choice((1.25, 1.75, 2.25)),
        former_job=f"Lecturer in {field}",
        namesake=Staff(stand_in.person, world.choice(_OFFICES), "Administration", other_face),
        colleagues=tuple(colleagues),
        early=Findings(counted * 3 // 4, percent + world.choice((3, 11, -13)), early_district),
        findings=Findings(counted, percent, districts[1]),
        districts=_districts(world, districts, counted, percent),
    )


def _districts(world: World, called: list[str], counted: int, percent: int) -> tuple[District, ...]:
    """The first has the most finds, the second the highest share, and the third the highest share as printed."""
    best, next_best = round(counted * 0.2), round(counted * 0.24)
    top, second = round(best * (percent + 15) / 100), round(next_best * (percent + 7) / 100)
    rest, lost = round(counted * percent / 100) - top - second, round(counted * world.choice((4, 5)) / 100)
    rows = (
        District(called[0], counted - best - next_best, rest, rest),
        District(called[1], best, top, top - lost),
        District(called[2], next_best, second, second),
    )
    return tuple(sorted(rows, key=lambda each: each.name))
