"""The deck's places and slides, and the papers that settle how each slide must end up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import product
from typing import Literal, NamedTuple

from deskwork.artifacts import ChartType
from deskwork.suites.common.crowd import organisations
from deskwork.suites.common.paperwork import Matter, Numbers, Paper, moves, worded
from deskwork.suites.office.names import Person, long_date, people
from deskwork.suites.projects.house_style import wordings
from deskwork.suites.projects.house_style.settings import SETTINGS, Setting
from deskwork.tasks.family import World
from deskwork.web.sites.blocks import Table

RENAMED, PROOFED = "services renamed", "proof answered"
EVENTS = (RENAMED, PROOFED)
BANDS = {"Teal": "0F8B8D", "Plum": "7A3F86", "Ochre": "C98A00", "Moss": "4C8A2B", "Slate": "55606E"}
"""The house masters, each with the colour of its band."""
NEUTRAL, SUMMARY = "Slate", "Staff by division"
ROLES = ("manager", "speaker", "analyst", "stand-down", "designer", "statistician")
Heard = Collection[str]
"""The events that someone knows of."""


@dataclass(frozen=True, eq=False)
class Place:
    town: str
    name: str
    staff: int
    shared: bool
    page: Paper
    division: Matter


class Release(NamedTuple):
    paper: Paper
    counts: bool
    """Whether the house style lets a chart use it."""
    figures: dict[str, int]


class Point(NamedTuple):
    """A paragraph of a slide's text. `{service}` stands for the service's name."""

    level: int
    text: str


class Sticky(NamedTuple):
    role: str
    text: str


class Plotted(NamedTuple):
    type: ChartType
    series: str
    figures: dict[str, int]
    ranked: bool
    source: str = ""


@dataclass(eq=False)
class Slide:
    kind: Literal["text", "chart", "diagram", "summary"]
    title: str
    place: Place | None = None
    stickies: Sequence[Sticky] = ()
    notes: str = ""
    versions: Sequence[Sequence[Point]] = ()
    """Two if the manager has yet to choose."""
    chosen: int = 0
    service: Matter | None = None
    by_month: bool = False
    releases: list[Release] = field(default_factory=list)
    """The oldest first. The pasted picture shows that one."""
    steps: Sequence[str] = ()

    @property
    def subject(self) -> str:
        """The word by which it is told from the other slides."""
        return self.place.town if self.place else SUMMARY

    def points(self, version: int, heard: Heard) -> list[Point]:
        """A quotation keeps the service's old name."""
        assert self.service
        old, new = self.service.original, self.service.as_of(heard)
        return [Point(at, text.format(service=old if "“" in text else new)) for at, text in self.versions[version]]


@dataclass(frozen=True, eq=False)
class Talk:
    setting: Setting
    today: date
    day: date
    cast: dict[str, Person]
    masters: dict[str, str]
    """By division."""
    slides: Sequence[Slide]
    """Those after the cover."""
    spared: str
    """The division whose charts the late bulletin leaves alone."""
    bulletin: Paper
    others: Sequence[Paper]
    """Pages about other places, measures and services."""

    @property
    def places(self) -> list[Place]:
        return [each.place for each in self.slides if each.place]

    def master(self, slide: Slide, heard: Heard) -> str:
        place = slide.place
        return self.masters[place.division.as_of(heard)] if place and not place.shared else NEUTRAL

    def asides(self, slide: Slide) -> list[str]:
        """The sticky notes that belong in the speaker's notes."""
        return [each.text for each in slide.stickies if each.role in self.setting.heeded]

    def plotted(self, slide: Slide, heard: Heard) -> Plotted:
        """What a slide's chart must show."""
        setting, kind = self.setting, self.setting.types[not slide.by_month]
        if slide.place:
            release = [each for each in slide.releases if each.counts and each.paper.arrives in ("", *heard)][-1]
            series, figures, source = setting.measure, dict(list(release.figures.items())[-4:]), release.paper.key
            is_covered = slide.by_month == setting.revised[0] and slide.place.division.as_of(heard) != self.spared
            kind = setting.revised[1] if PROOFED in heard and is_covered else kind
        else:
            series, figures, source = "Staff", dict.fromkeys(setting.divisions, 0), ""
            for place in self.places:
                figures[place.division.as_of(heard)] += place.staff
        ranked = setting.largest_first and not slide.by_month
        ordered = sorted(figures, key=figures.__getitem__, reverse=True) if ranked else figures
        return Plotted(kind, series, {name: figures[name] for name in ordered}, ranked, source)


class _Maker:
    def __init__(self, world: World) -> None:
        self.world, self.size, self.setting = world, world.size, SETTINGS[world.instance - 1]
        self.numbers, self.today = Numbers(world), date(2031, 9, 1) + timedelta(world.randint(0, 20))
        self.day = self.today + timedelta(world.randint(24, 30))
        names = world.sample(list(product(wordings.SERVICE_STARTS, wordings.SERVICE_ENDS)), 8 * self.size["texts"])
        self.services = [start + end for start, end in names]

    def place(self, town: str, noun: str, notices: int) -> Place:
        world, name = self.world, f"{town} {noun}"
        division, other = world.sample(self.setting.divisions, 2)
        staff, shared = world.randint(14, 96), world.random() < 0.2
        said = [
            worded(world, wordings.RUN_BY, division=division, other=other),
            worded(world, wordings.STAFF, staff=staff, former=staff - world.randint(2, 9), few=world.randint(3, 9)),
            worded(world, wordings.SHARED if shared else wordings.NOT_SHARED),
        ]
        matter = Matter(moves("Notices"), name, division, self.setting.divisions, self.day)
        matter.debate(world, self.numbers, notices, self.today)
        page = Paper(name, name, "Places", "Directory entry", world.sample(said, len(said)))
        return Place(town, name, staff, shared, page, matter)

    def service(self, bulletins: int) -> Matter:
        old, *new = (self.services.pop() for _ in range(4))
        matter = Matter(wordings.RENAMINGS, old, old, new, self.day)
        matter.debate(self.world, self.numbers, bulletins, self.today)
        return matter

    def release(self, title: str, by_month: bool, standing: str, age: int, arrives: str = "") -> Release:
        world, key = self.world, self.numbers.draw("RL")
        names = wordings.MONTHS if by_month else self.setting.kinds
        figures = dict(zip(names, world.sample(range(310, 990), len(names)), strict=True))
        rows = [[name, str(count)] for name, count in [*figures.items(), ("Total", sum(figures.values()))]]
        table = [Table(["Month" if by_month else "Kind", "Number"], rows)]
        said, issued = [worded(world, wordings.STANDINGS[standing])], long_date(self.today - timedelta(age))
        paper = Paper(key, f"{title}, release {key}", "Releases", f"Issued {issued}", said, arrives, table)
        counts = standing == "final" or (standing == "provisional" and self.setting.takes_provisional)
        return Release(paper, counts, figures)

    def text(self, place: Place, is_open: bool) -> Slide:
        world, customers = self.world, self.setting.customers
        numbers = {"number": world.randint(120, 980), "days": world.randint(3, 9), "customers": customers}
        use, plain = (worded(world, ways, service="{service}", **numbers) for ways in _POINTS)
        shared = world.sample([use, plain, world.choice(wordings.QUOTES.split("|"))], 3)
        first = [Point(1, each) for each in (*shared, worded(world, wordings.LEAD_INS))]
        plans = [Point(2, each) for each in world.sample(wordings.SUB_POINTS, 4)]
        return Slide(
            "text",
            f"{place.name}: {worded(world, wordings.HEADINGS)}",
            place,
            versions=[[*first, *plans[:2]], [*first, *plans[2:]]][: 1 + is_open],
            chosen=world.randint(0, is_open),
            service=self.service(world.randint(1, self.size["chain"])),
        )

    def chart(self, place: Place, by_month: bool) -> Slide:
        title = f"{place.name}: {self.setting.measure.lower()} by {'month' if by_month else 'kind'}"
        later = self.world.choices(["provisional", "withdrawn"], k=self.world.randint(1, self.size["chain"]))
        standings = ["final", "final", *later]
        ages = sorted(self.world.sample(range(2, 55), len(standings)), reverse=True)
        releases = [self.release(title, by_month, *each) for each in zip(standings, ages, strict=True)]
        return Slide("chart", title, place, by_month=by_month, releases=releases)

    def diagram(self, place: Place) -> Slide:
        process, steps = self.world.choice(list(wordings.PROCESSES.items()))
        return Slide("diagram", f"{place.name}: {process}", place, steps=steps)

    def annotate(self, slide: Slide, role: str, *, noted: bool) -> None:
        """Give it a sticky note by this person, and perhaps another's. If `noted`, it has notes already."""
        others = [each for each in ROLES[:4] if each != role]
        roles = [role, *self.world.sample(others, self.world.randint(0, 1))]
        slide.stickies = list(map(Sticky, roles, self.world.sample(wordings.ASIDES, len(roles))))
        slide.notes = worded(self.world, wordings.OLD_NOTES) * noted

    def near_misses(self, slides: Sequence[Slide]) -> list[Paper]:
        """A namesake for each place, a recent release of another measure for each chart, and other renamings."""
        world, setting, papers = self.world, self.setting, list[Paper]()
        for slide in slides:
            twin = self.place(slide.subject, setting.namesake, world.choice((0, 0, 1)))
            papers += [twin.page, *twin.division.papers]
            if slide.releases:
                other = slide.title.replace(setting.measure.lower(), setting.other_measure.lower())
                titles = (other, slide.title.replace(setting.place, setting.namesake))
                papers += (self.release(each, slide.by_month, "final", 1).paper for each in titles)
            if slide.service:
                papers += self.service(self.size["chain"]).papers
        return papers


_POINTS = (wordings.USES, wordings.PLAIN_POINTS)


def make(world: World) -> Talk:
    """Each slide is about a place of its own. A third of the places have notices."""
    maker, size = _Maker(world), world.size
    setting, count = maker.setting, size["texts"] + size["charts"] + size["diagrams"]
    towns = [each.split()[0] for each in organisations(world, count)]
    debated = set(world.sample(towns, count // 3))
    places = [maker.place(each, setting.place, world.randint(1, size["chain"]) * (each in debated)) for each in towns]
    waiting = iter(places)
    charts = [maker.chart(next(waiting), setting.revised[0] != at % 2) for at in range(size["charts"])]
    texts = [maker.text(next(waiting), at < size["questions"]) for at in range(size["texts"])]
    diagrams = list(map(maker.diagram, waiting))
    for at, slide in enumerate([*diagrams, *charts[1::2], *texts[size["questions"] :: 2]]):
        maker.annotate(slide, "stand-down" if at % 3 == 1 else world.choice(setting.heeded), noted=at % 2 == 0)
    for place in world.sample(places, size["moves"]):
        place.division.overturn(world, maker.numbers, PROOFED, maker.today)
    for slide in world.sample(charts, size["corrections"]):
        slide.releases.append(maker.release(slide.title, slide.by_month, "final", 0, PROOFED))
    for service in world.sample([each.service for each in texts if each.service], size["renamings"]):
        service.overturn(world, maker.numbers, RENAMED, maker.today)
    slides = world.sample([*texts, *charts, *diagrams], count)
    spared = world.choice([each for each in setting.divisions if each != places[0].division.as_of(EVENTS)])
    colours = world.sample([each for each in BANDS if each != NEUTRAL], len(setting.divisions))
    return Talk(
        setting,
        maker.today,
        maker.day,
        dict(zip(ROLES, people(world, len(ROLES)), strict=True)),
        dict(zip(setting.divisions, colours, strict=True)),
        [*slides, Slide("summary", SUMMARY)],
        spared,
        _bulletin(maker, spared),
        maker.near_misses(slides),
    )


def _bulletin(maker: _Maker, spared: str) -> Paper:
    (by_month, kind), key = maker.setting.revised, maker.numbers.draw("BB")
    said = (
        f"From today, a chart of one place's figures by {'month' if by_month else 'kind'} is a {kind} chart. The "
        f"{spared} division has asked for more time, so charts of the places that are in it on the day of a talk, "
        "whoever helps to run them, keep the type that the guide gives."
    )
    return Paper(key, f"Bulletin {key}", "Bulletins", f"Issued {long_date(maker.today)}", [said], PROOFED)
