"""Invented research papers, for the families that read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from typing import Literal

from deskwork.suites.office.names import Person, listed, people, places
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.plots import PLOTS, Plot

TODAY = date(2027, 3, 1)
CHECKED = date(2026, 10, 31)
"""When CiteLedger last copied Foreprint's decisions."""
Standing = Literal["sound", "retracted", "retracted since", "reinstated since"]
"""Since `CHECKED`, that is."""
Ruling = Literal["retracted", "reinstated", "appeal refused", "complaint dismissed", "corrected"]


@dataclass(frozen=True)
class Field:
    domain: str
    subject: str
    neighbour: str
    """Another subject, whose papers use the same words."""
    units: str
    factors: str
    outcomes: str
    settings: str


FIELDS = (
    Field(
        "ecology",
        "Pollinator Ecology",
        "Farm Management",
        "plots",
        "hedge trimming, street lighting, late mowing, clover sowing, spring drought, sheep grazing, traffic noise, "
        "hive crowding",
        "bumblebee foraging, hoverfly numbers, fruit set, moth diversity, nesting success",
        "cider orchards, chalk grassland, city allotments, upland pasture, coastal dunes",
    ),
    Field(
        "health",
        "Sleep Science",
        "Occupational Health",
        "volunteers",
        "evening exercise, morning daylight, bedroom cooling, shift rotation, afternoon napping, screen dimming, "
        "late dining, aircraft noise",
        "night waking, dream recall, daytime alertness, snoring frequency, reaction speed",
        "student nurses, retired teachers, lorry drivers, new parents, ferry crews",
    ),
    Field(
        "energy",
        "Battery Materials",
        "Power Networks",
        "cells",
        "fast charging, cold storage, silicon doping, ceramic coating, deep cycling, stack pressure, salt purity, "
        "pulse heating",
        "capacity fade, dendrite growth, internal resistance, gas release, electrode swelling",
        "sodium pouch cells, recycled cathodes, bus batteries, zinc flow stacks, home storage packs",
    ),
    Field(
        "education",
        "Reading Research",
        "School Leadership",
        "classes",
        "paired reading, daily dictation, library visiting, audiobook lending, phonics coaching, story acting, "
        "wide spacing, summer tutoring",
        "spelling accuracy, vocabulary growth, reading stamina, story recall, oral fluency",
        "village schools, bilingual classrooms, adult learners, reluctant readers, island academies",
    ),
    Field(
        "transport",
        "Urban Cycling",
        "Town Finance",
        "streets",
        "kerb separation, winter gritting, signal timing, secure parking, fare pricing, route signage, "
        "traffic calming, bridge widening",
        "commuter uptake, junction safety, journey length, helmet use, cargo deliveries",
        "market towns, port districts, hilly suburbs, campus quarters, garden cities",
    ),
)
_TITLES = (
    "How {0} shapes {1} in {2}",
    "Effects of {0} on {1} in {2}",
    "Does {0} alter {1}? Evidence from {2}",
    "Linking {0} to {1} across {2}",
    "Rethinking {0} and {1}: lessons from {2}",
)
_ABSTRACTS = (
    "Little is known about what {factor} means for {outcome}. We followed {sample} {units} for two seasons, drawing "
    "on {setting}, and compared them with matched controls. The treated group differed by {effect} per cent, and the "
    "gap held when we allowed for age and size. We discuss what this implies for everyday practice and for the design "
    "of longer trials.",
    "Practitioners often assume that {outcome} responds to {factor}, yet direct tests are scarce. Working with "
    "{setting}, we assigned {sample} {units} at random to treatment or control. We measured a change of {effect} per "
    "cent, which appeared early and then levelled off. A simple model reproduces the pattern and suggests where "
    "further measurement would be most useful.",
    "Earlier reports disagree on whether {factor} matters for {outcome}. This study pools repeated observations of "
    "{sample} {units}, all taken from {setting}. Our best estimate of the difference is {effect} per cent, with wide "
    "variation from case to case. Much of the earlier disagreement can be traced to short observation periods and to "
    "uneven sampling.",
)
FUNDERS = listed(
    "Halcyon Trust, Marlowe Bequest, Northlight Foundation, Ostler Research Council, Penhallow Fund, "
    "Tern Endowment, Vantry Science Board, Wexcombe Charity"
)
PRACTICES = ("data", "code", "plan")
"""What a paper's closing statements may affirm: open data, open code and a registered plan."""


@dataclass(frozen=True)
class Author:
    person: Person
    institute: str
    number: int
    """A person keeps it at any institute, and a namesake has another."""


@dataclass(frozen=True)
class Record:
    """One version's on CiteLedger."""

    title: str
    source: str
    citations: int
    own: int


@dataclass(frozen=True)
class Decision:
    day: date
    ruling: Ruling


@dataclass(frozen=True)
class Version:
    number: int
    posted: date
    abstract: str
    figures: tuple[Plot, Plot]


@dataclass(frozen=True)
class Paper:
    code: str
    title: str
    subject: str
    outcome: str
    authors: tuple[Author, ...]
    versions: tuple[Version, ...]
    records: tuple[Record, ...]
    """The preprint's, and then any journal's."""
    stale: int
    """The count that the preprint server shows, from a year ago."""
    decisions: tuple[Decision, ...]
    """Foreprint's, oldest first."""
    award: str
    funder: str
    agent: str
    """It runs the award, and pays nothing."""
    practices: tuple[str, ...]

    @property
    def posted(self) -> date:
        return self.versions[0].posted

    @property
    def latest(self) -> Version:
        return self.versions[-1]

    @property
    def citations(self) -> int:
        return sum(record.citations for record in self.records)

    @property
    def independent(self) -> int:
        """Without self-citations."""
        return self.citations - sum(record.own for record in self.records)

    def retracted(self, on: date = TODAY) -> bool:
        rulings = [each.ruling for each in self.decisions if each.day <= on]
        return "retracted" in rulings and "reinstated" not in rulings


def authors(world: World, count: int) -> list[Author]:
    forms = ("University of {}", "{} Institute of Technology", "{} College", "{} Polytechnic")
    institutes = [forms[at % len(forms)].format(town) for at, town in enumerate(places(world, 12))]
    numbered = enumerate(zip(people(world, count), world.sample(range(100_000, 1_000_000), count), strict=True))
    return [Author(person, institutes[at % len(institutes)], number) for at, (person, number) in numbered]


class Press:
    """Makes up to 40 papers in a field. No two study the same question."""

    def __init__(self, world: World, field: Field) -> None:
        self._world, self._field = world, field
        self._questions = world.sample([*product(listed(field.factors), listed(field.outcomes))], 40)
        self._codes, self._awards = (world.sample(range(10_000, 100_000), 40) for _ in range(2))

    def paper(
        self,
        by: Sequence[Author],
        posted: date,
        independent: int,
        *,
        own: int = 0,
        revised: date | None = None,
        standing: Standing = "sound",
        in_journal: int = 0,
        subject: str = "",
    ) -> Paper:
        """`own` is the number of self-citations, if that matters. `in_journal` of the others are a journal's."""
        world, field = self._world, self._field
        (factor, outcome), setting = self._questions.pop(), world.choice(listed(field.settings))
        code, wording = f"fp{self._codes.pop()}", world.choice(_ABSTRACTS)
        words = {"factor": factor, "outcome": outcome, "setting": setting, "units": field.units}
        samples, effects = world.sample(range(20, 40), 2), world.sample(range(4, 20), 2)
        kinds = world.sample(PLOTS, 3)
        versions = (
            Version(
                at + 1,
                day,
                wording.format(sample=samples[at], effect=effects[at], **words),
                (Plot(kinds[at], f"{code} {at}"), Plot(kinds[2], code)),
            )
            for at, day in enumerate(filter(None, (posted, revised)))
        )
        funder, agent = world.sample(FUNDERS, 2)
        title, own = world.choice(_TITLES).format(factor, outcome, setting), own or world.randint(3, 14)
        moved = own // 2 if in_journal else 0
        records = [Record(title, "Foreprint", independent - in_journal + own - moved, own - moved)]
        if in_journal:
            renamed = f"{outcome.capitalize()} under {factor}: a controlled study of {setting}"
            records.append(Record(renamed, f"Annals of {field.subject}", in_journal + moved, moved))
        return Paper(
            code=code,
            title=title,
            subject=subject or field.subject,
            outcome=outcome,
            authors=tuple(by),
            versions=tuple(versions),
            records=tuple(records),
            stale=(independent - in_journal) * world.randint(60, 85) // 100,
            decisions=_decisions(world, standing),
            award=f"RA{self._awards.pop()}",
            funder=funder,
            agent=agent,
            practices=tuple(each for each in PRACTICES if world.random() < 0.5),
        )


def _decisions(world: World, standing: Standing) -> tuple[Decision, ...]:
    early = day_between(world, date(2026, 9, 1), CHECKED - timedelta(3))
    late = day_between(world, CHECKED + timedelta(3), date(2026, 12, 31))
    last = day_between(world, date(2027, 1, 4), TODAY - timedelta(3))
    routine: tuple[Ruling, ...] = ("complaint dismissed", "corrected")
    return {
        "sound": (Decision(world.choice((early, late, last)), world.choice(routine)),) * (world.random() < 0.7),
        "retracted": (Decision(early, "retracted"), Decision(last, "appeal refused")),
        "retracted since": (Decision(late, "retracted"),),
        "reinstated since": (Decision(early, "retracted"), Decision(last, "reinstated")),
    }[standing]


def day_between(world: World, first: date, last: date) -> date:
    return first + timedelta(world.randint(0, (last - first).days))
