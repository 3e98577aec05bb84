"""The units, topics, facts and photos that the two lesson families share, with their near misses."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from deskwork.checks import find
from deskwork.checks.find import Locator
from deskwork.checks.values import Number, Quantity, Text, Value
from deskwork.suites.office import names
from deskwork.suites.office.names import Person
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.specimens import PAINTS, Specimen

Aspect = Literal["size", "year", "person", "word"]


@dataclass(frozen=True)
class Subject:
    kind: str
    domain: str
    unit: str
    """The unit's title. Like the next two, it takes a place's name."""
    name: str
    namesake: str
    sizes: range
    measure: str
    words: str
    asks: tuple[str, str, str, str]
    """How a teacher asks for each aspect."""
    told: tuple[str, str, str, str]
    """How a source tells it."""
    simply: tuple[str, str, str, str]
    """How a child is told."""

    def size(self, amount: int) -> "Fact":
        return Fact("size", f"{amount:,} {self.measure}", Quantity(amount, self.measure))


ASPECTS: tuple[Aspect, ...] = ("size", "year", "person", "word")
SUBJECTS = (
    Subject(
        *("moth", "biology", "Moths of {}", "{} moth", "Lesser {} moth", range(34, 130, 8), "mm"),
        "heather, willow, clover, ivy, thistle, bramble, hawthorn, plantain, honeysuckle",
        ("wingspan", "year of discovery", "discoverer", "caterpillars' food"),
        (
            "Mature individuals attain, on average, {} between the tips of their forewings.",
            "No specimen had entered any scientific collection prior to {}, the year of its discovery.",
            "Credit for the discovery belongs to {}, an indefatigable amateur naturalist.",
            "The larvae subsist exclusively upon {} throughout their protracted development.",
        ),
        ("Its wings are {} across.", "It was discovered in {}.", "{} found it first.", "Its caterpillars eat {}."),
    ),
    Subject(
        *("lighthouse", "history", "Lighthouses of {}", "{} Light", "Old {} Light", range(23, 89, 6), "m"),
        "granite, basalt, limestone, sandstone, slate, flint, marble, brick, concrete",
        ("height", "year first lit", "designer", "building material"),
        (
            "From its foundations to the vane, the structure attains {} in overall height.",
            "After protracted delays the lantern was exhibited, or lit, in {} for the first time.",
            "The commissioners entrusted its design to {}, then comparatively unknown.",
            "The tower consists throughout of {}, conveyed to the site at considerable expense.",
        ),
        ("It is {} tall.", "Its lamp first shone in {}.", "{} designed it.", "It is made of {}."),
    ),
    Subject(
        *("moon", "astronomy", "Moons of the planet {}", "{}", "{} Minor", range(2130, 4900, 220), "km"),
        "ammonia, methane, graphite, salt, iron, tar, quartz, nitrogen, clay",
        ("diameter", "year of discovery", "discoverer", "surface material"),
        (
            "Occultation timings indicate {} for the satellite's mean equatorial diameter.",
            "It eluded every observer until {}, the accepted year of its discovery.",
            "Priority in the discovery is accorded to {}, who worked without assistants.",
            "Spectroscopy reveals a surface in which {} overwhelmingly predominates.",
        ),
        ("It is {} wide.", "It was discovered in {}.", "{} spotted it first.", "It is covered in {}."),
    ),
    Subject(
        *("volcano", "geography", "Volcanoes of {}", "Mount {}", "Little Mount {}", range(2110, 4300, 180), "m"),
        "coffee, vanilla, tea, barley, cocoa, maize, ginger, cotton, rice",
        ("height", "year of last eruption", "first climber", "main crop"),
        (
            "The rim of the summit crater attains {} in height above mean sea level.",
            "The edifice has remained quiescent since {}, when its most recent eruption ceased.",
            "The earliest authenticated ascent is that of {}, accomplished without porters.",
            "Its fertile lower flanks are given over almost entirely to {} as a crop.",
        ),
        ("It is {} high.", "It last erupted in {}.", "{} climbed it first.", "Farmers grow {} on it."),
    ),
    Subject(
        *("bridge", "engineering", "Bridges of {}", "{} Bridge", "Old {} Bridge", range(135, 900, 62), "m"),
        "coal, wool, timber, salt, grain, cattle, slate, cider, copper",
        ("length", "year of opening", "designer", "first cargo"),
        (
            "Measured between its abutments, the crossing extends to {} in overall length.",
            "Litigation postponed the ceremonial opening until {}, to general exasperation.",
            "The proprietors entrusted its design to {}, then comparatively unknown.",
            "The inaugural consignment to traverse the deck consisted wholly of {}.",
        ),
        ("It is {} long.", "It opened in {}.", "{} designed it.", "The first load over it was {}."),
    ),
)
_MOONS = names.listed("Ithrane, Ovelia, Quillon, Serrith, Tavora, Ulmira, Vessik, Yorrin, Zephane")
TODAY = date(2027, 3, 1)
FREE, RESERVED, PRIVATE = "free", "reserved", "private"


@dataclass(frozen=True)
class Fact:
    aspect: Aspect
    text: str
    value: Value


@dataclass(frozen=True)
class Photo:
    picture: Specimen
    number: int
    photographer: Person
    licence: str


@dataclass(frozen=True, eq=False)
class Topic:
    key: str
    """The word that any name for it holds."""
    name: str
    size: int
    facts: dict[Aspect, Fact]
    photos: tuple[Photo, ...]

    @cached_property
    def value(self) -> Text:
        return Text(self.key)

    @property
    def free_photo(self) -> Photo:
        return next(photo for photo in self.photos if photo.licence == FREE)

    def pictured(self, among: Sequence[Photo] = ()) -> Locator:
        return pictured(f"a picture of {self.name}", self.photos, among)


@dataclass(frozen=True)
class Survey:
    """What a museum found on measuring two topics again."""

    remeasured: Topic
    old: int
    """Its size in the books."""
    first: int
    """Its size by the museum, before a correction."""
    doubted: Topic
    withdrawn: int
    """Its size by the museum, which then took that back."""


@dataclass(frozen=True)
class Unit:
    subject: Subject
    title: str
    county: str
    year: int
    """The school year."""
    topics: tuple[Topic, ...]
    """All that the county names, and first those that it sets today, in its order."""
    count: int
    swapped: tuple[Topic, Topic, Topic]
    """Of those set: one that a circular brought in, one that a revoked one took out, and one that goes next year."""
    namesake: Topic
    """It shares the key of one that is set."""
    survey: Survey
    uploader: Person

    @property
    def wanted(self) -> tuple[Topic, ...]:
        return self.topics[: self.count]

    @property
    def photos(self) -> list[Photo]:
        return [photo for topic in (*self.topics, self.namesake) for photo in topic.photos]

    @cached_property
    def superseded(self) -> dict[Topic, list[Fact]]:
        survey = self.survey
        sizes = {survey.remeasured: (survey.old, survey.first), survey.doubted: (survey.withdrawn,)}
        return {topic: [self.subject.size(each) for each in amounts] for topic, amounts in sizes.items()}

    def wording(self, forms: Sequence[str], fact: Fact) -> str:
        return forms[ASPECTS.index(fact.aspect)].format(fact.text)

    def asking(self, aspects: Sequence[Aspect]) -> str:
        *most, last = (self.subject.asks[ASPECTS.index(each)] for each in aspects)
        return f"{', '.join(most)} and {last}"

    def known(self, aspects: Sequence[Aspect]) -> list[Value]:
        """Every fact of these kinds, right or wrong."""
        facts = [fact for topic in (*self.topics, self.namesake) for fact in topic.facts.values()]
        facts += (fact for each in self.superseded.values() for fact in each)
        return [fact.value for fact in facts if fact.aspect in aspects]

    def own(self, aspects: Sequence[Aspect]) -> Locator:
        """On a topic's slide or in its branch, these facts of it."""
        facts = {
            topic.value: find.all_of(*(find.text(topic.facts[each].value) for each in aspects)) for topic in self.topics
        }
        return find.by_subject(" and ".join(self.subject.asks[ASPECTS.index(each)] for each in aspects), facts)

    def rivals(self, aspects: Sequence[Aspect]) -> Locator:
        known = self.known(aspects)
        wrong = {
            topic.value: find.text(*(x for x in known if all(x is not fact.value for fact in topic.facts.values())))
            for topic in self.topics
        }
        return find.by_subject("another's fact", wrong)

    def outdated(self) -> Locator:
        """On a topic's slide or in its branch, this stands for its superseded sizes anywhere in the file."""
        sizes = {topic.value: find.text(*(x.value for x in facts)) for topic, facts in self.superseded.items()}
        return find.by_subject("a superseded figure", {name: anywhere(each) for name, each in sizes.items()})

    def licensed(self, *licences: str) -> Locator:
        name = "a picture that is free for teaching" if FREE in licences else "a picture that is not free"
        return pictured(name, [photo for photo in self.photos if photo.licence in licences], among=self.photos)


def anywhere(thing: Locator) -> Locator:
    return Locator(str(thing), lambda scene, _: thing.optional(scene), thing.type, thing.mechanism)


def pictured(name: str, photos: Sequence[Photo], among: Sequence[Photo] = ()) -> Locator:
    # The likeliest first, since they are drawn in turn until one is the very file.
    first, *others = (photo.picture.png for photo in sorted(photos, key=lambda photo: photo.licence != FREE))
    besides = [photo.picture.png for photo in among if photo not in photos]
    return find.picture(name, first, *others, cropping=True, besides=besides)


def surname(person: Person) -> Text:
    return Text(person.name, person.last)


def make(world: World, subject: Subject, year: int, count: int) -> Unit:
    county, region, *keys = names.places(world, 10)
    if subject.kind == "moon":
        region, *keys = world.sample(_MOONS, 9)
    people, numbers = names.people(world, 37), world.sample(range(10_000, 99_999), 27)

    def topic(key: str, name: str, amount: int, when: int, word: str, paint: str) -> Topic:
        person = people.pop()
        facts = [
            subject.size(amount),
            Fact("year", str(when), Number(when)),
            Fact("person", person.name, surname(person)),
        ]
        facts.append(Fact("word", word, Text(word, f"{word}s")))
        licences = [RESERVED, *world.sample([FREE, world.choice((FREE, PRIVATE, PRIVATE))], 2)]
        photos = tuple(
            Photo(Specimen(subject.kind, name, paint, view), numbers.pop(), people.pop(), licence)
            for view, licence in enumerate(licences)
        )
        return Topic(key, name, amount, {fact.aspect: fact for fact in facts}, photos)

    remeasured, doubted, twin = world.sample(range(count), 3)
    titles = [*map(subject.name.format, keys), subject.namesake.format(keys[twin])]
    sizes, years = world.sample(subject.sizes, 9), world.sample(range(1790, 1960), 9)
    words, paints = world.sample(names.listed(subject.words), 9), world.sample(PAINTS, 9)
    *topics, namesake = map(topic, [*keys, keys[twin]], titles, sizes, years, words, paints)
    # No wrong size is another topic's, or changes the topics' order by size.
    half, third, true = subject.sizes.step // 2, subject.sizes.step // 3, sizes[remeasured]
    survey = Survey(topics[remeasured], true - half, true + third, topics[doubted], sizes[doubted] - third)
    new, kept, leaving = world.sample(topics[:count], 3)
    title = subject.unit.format(region)
    return Unit(subject, title, county, year, tuple(topics), count, (new, kept, leaving), namesake, survey, people[0])
