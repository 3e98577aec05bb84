"""The facts behind a formal letter: who writes, for which firm, to whom, and about what."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from deskwork.suites.office.names import Address, Person, addresses, listed, people, places
from deskwork.tasks.family import World
from deskwork.web.sites.pages import slug
from deskwork.web.sites.pictures import COLOURS, MOTIFS, Logo, Signature

Clue = Literal["department", "town", "title"]
Twist = Literal["moved", "branch", "post box"]


@dataclass(frozen=True)
class Subject:
    trade: str
    departments: tuple[str, ...]
    body: str
    """The kind of organisation that receives the letter."""
    field: str
    """What the recipient is head of."""
    scheme: str
    purpose: str
    """Completes "The letter should …"."""
    keywords: tuple[str, ...]
    """No letter can do that without one of these."""
    clue: Clue
    """What the prompt must give to tell the sender from their namesake."""
    twist: Twist
    """Why the first address that one meets is the wrong one."""


SUBJECTS = (
    Subject(
        "Marine Engineering", listed("Hull Design, Propulsion, Surveying, Procurement"), "Harbour Trust",
        "Berth Licensing", "Dry Dock Access Scheme", "apply for time in the dry dock",
        listed("dock, drydock, docking"), "department", "moved",
    ),
    Subject(
        "Seed Laboratories", listed("Plant Genetics, Field Trials, Soil Science, Quality Assurance"),
        "Research Foundation", "Research Grants", "Resilient Crops Fund",
        "announce a bid for a study of drought-tolerant barley", listed("barley, drought"), "town", "branch",
    ),
    Subject(
        "Architects", listed("Conservation, Housing, Landscape, Structures"), "Borough Council", "Planning Policy",
        "Old Market Consultation", "object to the demolition of the market hall", listed("hall, demolition, demolish"),
        "title", "post box",
    ),
    Subject(
        "Theatre Company", listed("Touring, Education, Production, Fundraising"), "Heritage Society", "Venue Hire",
        "Summer Stages Programme", "ask to stage a play in the abbey ruins", listed("abbey, ruins"), "town", "moved",
    ),
    Subject(
        "Cycle Couriers", listed("Fleet, Dispatch, Rider Safety, Partnerships"), "Transport Authority",
        "Freight Contracts", "Clean Deliveries Tender", "express interest in running a cargo-bike depot",
        listed("depot, cargo"), "department", "branch",
    ),
)  # fmt: skip


@dataclass(frozen=True)
class HouseStyle:
    """How the firm sets its letters."""

    side: Literal["left", "right"]
    """Of the letterhead, for the sender's details."""
    emphasis: Literal["bold", "italic", "underline"]
    """Of the subject line."""
    font: str | None = None
    """Like the size and the alignment, that of the message."""
    size_pt: int | None = None
    alignment: Literal["justify"] | None = None


STYLES = (
    HouseStyle("right", "bold", alignment="justify"),
    HouseStyle("right", "underline", font="Liberation Serif"),
    HouseStyle("left", "bold", size_pt=12),
    HouseStyle("right", "italic", font="Liberation Serif", size_pt=12),
    HouseStyle("left", "underline", size_pt=10, alignment="justify"),
)
TITLES = listed("Senior Project Manager, Principal Consultant, Technical Lead, Operations Coordinator, Chief Analyst")
_OTHER_FIELDS = listed("Finance, Communications, Legal Services, Human Resources")


@dataclass(frozen=True)
class Employee:
    person: Person
    title: str
    department: str
    phone: str
    email: str
    office: Address
    number: int


@dataclass(frozen=True)
class Firm:
    name: str
    host: str
    logo: Logo
    offices: tuple[Address, ...]
    """The head office is first."""
    switchboard: str


@dataclass(frozen=True)
class Office:
    visiting: Address
    postal: Address


@dataclass(frozen=True)
class Officer:
    person: Person
    honorific: str
    role: str
    office: Office


@dataclass(frozen=True)
class Round:
    """One year's round of the scheme that the letter is about."""

    year: int
    reference: str
    deadline: date


@dataclass(frozen=True)
class Extension:
    """A notice that puts the closing date back."""

    posted: date
    length: timedelta


@dataclass(frozen=True)
class Letter:
    subject: Subject
    style: HouseStyle
    today: date
    """The date for the letter: while the current round is open."""
    employer: Firm
    old_logo: Logo
    lookalike: Firm
    """An unrelated firm with a similar name."""
    sender: Employee
    namesake: Employee
    """Has the sender's full name, and no other detail in common."""
    staff: tuple[Employee, ...]
    signature: Signature
    organisation: str
    offices: tuple[Office, ...]
    """The organisation's. The head office is first."""
    former_address: Address
    """Where its head office used to be."""
    recipient: Officer
    deputy: Officer
    """Takes over from the recipient, after the round has closed."""
    predecessor: Person
    """Whom the organisation's team pages still show in the post."""
    former_role: str
    """In which they still show the recipient."""
    officers: tuple[Officer, ...]
    """As on the day of the letter."""
    round: Round
    last_round: Round
    extension: Extension
    withdrawn: Extension

    @property
    def first_deadline(self) -> date:
        """What the round's own page says."""
        return self.round.deadline - self.extension.length

    @property
    def wrong_deadlines(self) -> tuple[date, ...]:
        mistaken = (each + self.withdrawn.length for each in (self.first_deadline, self.round.deadline))
        return self.first_deadline, *mistaken, self.last_round.deadline

    @property
    def listed_recipient(self) -> Officer:
        return replace(self.recipient, role=self.former_role)

    @property
    def listed_predecessor(self) -> Officer:
        office = self.offices[self.offices.index(self.recipient.office) - 1]
        return Officer(self.predecessor, "Ms" if self.predecessor.feminine else "Mr", self.recipient.role, office)

    @property
    def clue(self) -> str:
        """The words that single the sender out, to follow their name."""
        return {
            "department": f"in the {self.sender.department} department",
            "town": f"at the {self.sender.office.town} office",
            "title": f"the {self.sender.title}",
        }[self.subject.clue]

    def job(self, employee: Employee) -> str:
        """What the letterhead says of their work: the job title, unless the clue gives that away."""
        return employee.department if self.subject.clue == "title" else employee.title

    @property
    def address(self) -> Address:
        """Where the letter must go."""
        return self.recipient.office.postal

    @property
    def wrong_addresses(self) -> tuple[Address, ...]:
        known = [self.former_address, *(one for office in self.offices for one in (office.visiting, office.postal))]
        return tuple(one for one in dict.fromkeys(known) if one != self.address)


def make(world: World) -> Letter:
    subject = SUBJECTS[world.instance - 1]
    brand, region, *towns = places(world, 9)
    sites = addresses(world, [*towns, towns[4], towns[4]])
    cast = people(world, 29)
    phones = [f"01632 960{number:03}" for number in world.sample(range(1000), 24)]  # A range kept for fiction.
    motifs, colours = world.sample(list(MOTIFS), 3), world.sample(list(COLOURS), 3)
    badge = world.random() < 0.5

    def firm(which: int, trade: str, offices: list[Address]) -> Firm:
        name = f"{brand} {trade}"
        logo = Logo(name, motifs[which], colours[which], badge)
        return Firm(name, f"{slug(name)}.example", logo, tuple(offices), phones.pop())

    employer, lookalike = firm(0, subject.trade, sites[:3]), firm(1, "Insurance Brokers", sites[3:4])
    staff = _staff(world, subject, employer, cast[:22], phones)
    offices = [Office(site, site) for site in sites[4:7]]
    if subject.twist == "post box":
        box = replace(sites[8], street=f"PO Box {world.randint(200, 999)}")
        offices[0] = Office(sites[4], box)
    officers = _officers(world, subject, offices, cast[22:28])
    today = date(2027, 1, 11) + timedelta(weeks=world.randrange(20), days=world.randrange(5))
    deadline = today + timedelta(weeks=world.randint(4, 9))
    initials, codes = "".join(word[0] for word in subject.scheme.split()), world.sample(range(1000, 2000), 2)
    ages, lengths = world.sample((31, 17), 2), world.sample((1, 2, 3), 2)
    extension, withdrawn = (Extension(today - timedelta(ages[at]), timedelta(weeks=lengths[at])) for at in (0, 1))
    return Letter(
        subject=subject,
        style=STYLES[world.instance - 1],
        today=today,
        employer=employer,
        old_logo=Logo(employer.name, motifs[2], colours[2], not badge),
        lookalike=lookalike,
        sender=staff[0],
        namesake=staff[1],
        staff=tuple(sorted(staff, key=lambda one: (one.person.last, one.person.first, one.number))),
        signature=Signature(staff[0].person.name),
        organisation=f"{region} {subject.body}",
        offices=tuple(offices),
        former_address=sites[7],
        recipient=officers[0],
        deputy=officers[1],
        predecessor=cast[28],
        former_role=f"Head of {world.choice(('Estates', 'Governance', 'Customer Services'))}",
        officers=tuple(sorted(officers, key=lambda one: one.person.last)),
        round=Round(2027, f"{initials}-{codes[0] + 4000}", deadline),
        last_round=Round(2026, f"{initials}-{codes[1] + 2000}", deadline - timedelta(weeks=55)),
        extension=extension,
        withdrawn=withdrawn,
    )


def _staff(world: World, subject: Subject, firm: Firm, cast: list[Person], phones: list[str]) -> list[Employee]:
    """The sender, their namesake, two who share half the name, and the rest."""
    sender = cast[0]
    cast = [sender, sender, replace(cast[2], last=sender.last), replace(sender, last=cast[3].last), *cast[4:]]
    titles, departments = world.sample(TITLES, len(TITLES)), world.sample(subject.departments, 4)
    offices = world.sample(firm.offices, 3)
    # Either namesake may have the plain address, so that it cannot be guessed.
    suffixes = [*world.sample(("", str(world.randint(2, 9))), 2), *[""] * len(cast)]
    return [
        Employee(
            person,
            titles[at % len(titles)],
            departments[at % len(departments)],
            phones[at],
            f"{person.first}.{person.last}{suffixes[at]}@{firm.host}".lower(),
            offices[at % len(offices)],
            number,
        )
        for at, (person, number) in enumerate(zip(cast, world.sample(range(100, 1000), len(cast)), strict=True))
    ]


def _officers(world: World, subject: Subject, offices: list[Office], cast: list[Person]) -> list[Officer]:
    """The recipient, their deputy in another office, and the other heads."""
    roles = [f"Head of {subject.field}", f"Deputy Head of {subject.field}", *(f"Head of {x}" for x in _OTHER_FIELDS)]
    first = world.choice((1, 2)) if subject.twist == "branch" else 0
    return [
        Officer(person, world.choice(("Dr", "Ms" if person.feminine else "Mr")), role, offices[(first + at) % 3])
        for at, (person, role) in enumerate(zip(cast, roles, strict=True))
    ]
