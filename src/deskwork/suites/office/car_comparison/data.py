"""A motoring club's shortlist, each car's prices and test results, and the figures that one might take for them."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from deskwork.suites.office.names import listed, places
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.cars import PAINTS, Car

TRIMS = ("Core", "Plus", "Prime")
Order = Literal["cheapest first", "dearest first", "in alphabetical order of make"]


@dataclass(frozen=True)
class Measure:
    name: str
    unit: str
    scale: tuple[float, ...]
    """From the worst to the best. The scales of one request share no number."""
    words: tuple[str, ...]
    """The stems of other ways to name it."""

    def shown(self, figure: float) -> str:
        return f"{figure:g} {self.unit}"


def _tenths(worst: int, best: int) -> tuple[float, ...]:
    """Without whole numbers, which could be a slide's number or a speed."""
    return tuple(each / 10 for each in range(worst, best, 1 if best > worst else -1) if each % 10)


_BOOT = Measure("boot space", "litres", tuple(range(402, 700, 4)), listed("boot*, luggage, cargo, trunk"))
_RANGE = Measure("range", "miles", tuple(range(172, 310, 2)), listed("furthest, farthest"))
_CLEARANCE = Measure("ground clearance", "mm", tuple(range(166, 270, 2)), listed("clearance, ride height"))
_ECONOMY = Measure("fuel economy", "mpg", _tenths(381, 549), listed("econom*, fuel, efficien*, frugal, mpg"))
_NOISE = Measure("cabin noise", "dB", _tenths(729, 651), listed("nois*, quiet*"))
_SPRINT = Measure("acceleration", "seconds", _tenths(94, 41), listed("accelerat*, 0 62*, 0 to 62*, quick*, fast*"))
_TURNING = Measure("turning circle", "m", _tenths(139, 95), listed("turn*"))
_BRAKING = Measure("braking distance", "m", _tenths(469, 371), listed("brak*, stop*"))


@dataclass(frozen=True)
class Subject:
    kind: str
    body: str
    measures: tuple[Measure, ...]
    equipment: str
    paint: str
    order: Order
    purpose: str
    domain: str


SUBJECTS = (
    Subject("family estates", "estate", (_BOOT, _ECONOMY, _NOISE), "roof rails", "red", "cheapest first",
            "We have outgrown our car", "cars"),
    Subject("electric hatchbacks", "hatchback", (_RANGE, _SPRINT, _TURNING), "a heat pump", "blue", "dearest first",
            "Our district nurses are to get electric cars", "cars"),
    Subject("off-roaders", "off-roader", (_CLEARANCE, _BOOT, _ECONOMY), "a tow bar", "green",
            "in alphabetical order of make", "Our farm needs a new workhorse", "farming"),
    Subject("people carriers", "people carrier", (_BOOT, _TURNING, _BRAKING), "powered doors", "yellow",
            "cheapest first", "My taxi firm is renewing its fleet", "cars"),
    Subject("sports coupes", "coupe", (_SPRINT, _BRAKING, _NOISE), "heated seats", "white", "dearest first",
            "I am treating myself on retiring", "cars"),
)  # fmt: skip
_MAKES = listed("Averon, Belmara, Dravik, Estrel, Halvik, Ismara, Kovara, Lunden, Morvane, Orsano, Tavrin, Velsa")
_MODELS = listed("Avocet, Bittern, Dunlin, Fulmar, Gannet, Jacana, Lapwing, Petrel, Serin, Siskin, Tanager, Whimbrel")
_EXTRAS = listed("a rear camera, alloy wheels, keyless entry, a glass roof, parking sensors, a larger screen")


@dataclass(frozen=True)
class Result:
    measure: Measure
    measured: float
    claimed: float
    older: float
    """As measured on the model before."""
    printed: float
    """On the test's own page. It is not what was measured if the magazine has corrected it."""

    @property
    def figures(self) -> tuple[float, ...]:
        """The true one first."""
        return self.measured, self.claimed, self.older, self.printed


@dataclass(frozen=True)
class Model:
    make: str
    model: str
    list_prices: tuple[int, ...]
    """Of each trim."""
    adds: tuple[tuple[str, ...], ...]
    """What each trim has that the one before it has not."""
    trim: int
    """The first that has the wanted equipment."""
    works: str
    """Where it is built, which decides the charge for delivery."""
    delivery: int
    offer: int
    """What the dealer has advertised off its price, if anything."""
    offer_holds: bool
    """For a cash buyer on the day of the order."""
    results: tuple[Result, ...]
    photos: tuple[Car, ...]
    photo: Car
    """The one in the wanted paint."""

    @property
    def name(self) -> str:
        return f"{self.make} {self.model}"

    @property
    def price(self) -> int:
        return self.list_prices[self.trim] + self.delivery - self.offer * self.offer_holds

    @property
    def older_photo(self) -> Car:
        return Car(self.name, self.photo.body, self.photo.paint, older=True)


@dataclass(frozen=True)
class Comparison:
    subject: Subject
    year: int
    shortlist: tuple[Model, ...]
    """The last of them took the place of `withdrawn`."""
    withdrawn: Model
    dropped: tuple[Model, ...]
    """On last year's list. The first also stood in, for a month, for the first of the shortlist."""

    @property
    def day(self) -> date:
        """Of the order."""
        return date(self.year, 6, 16)

    @property
    def models(self) -> tuple[Model, ...]:
        return (*self.shortlist, self.withdrawn, *self.dropped)

    def ordered(self, models: tuple[Model, ...]) -> list[Model]:
        if self.subject.order == "in alphabetical order of make":
            return sorted(models, key=lambda each: each.make)
        return sorted(models, key=lambda each: each.price, reverse=self.subject.order == "dearest first")

    @property
    def cheapest(self) -> Model:
        return min(self.shortlist, key=lambda each: each.price)

    def best(self, measure: Measure) -> Model:
        at = self.subject.measures.index(measure)
        return max(self.shortlist, key=lambda each: measure.scale.index(each.results[at].measured))


def make(world: World) -> Comparison:
    subject, count = SUBJECTS[world.instance - 1], 7
    names = zip(world.sample(_MAKES, count), world.sample(_MODELS, count), strict=True)
    prices = world.sample(range(26_000, 40_000, 1_100), count)
    ranks = [world.sample(range(7, len(measure.scale) - 9), count) for measure in subject.measures]
    misprint = world.randrange(4), world.randrange(3)
    trims = [*world.sample((0, 1, 1, 2), 4), 1, 2, 1]
    works, charges = places(world, 4), world.sample(range(615, 995, 10), 4)
    # Of the offers on the shortlist, two hold and two do not.
    offers, holding = [*world.sample(range(450, 1_700, 100), 4), 0, 850, 0], [*world.sample(range(4), 2), 5]
    models = []
    for at, (maker, model) in enumerate(names):
        results = []
        for number, measure in enumerate(subject.measures):
            rank = ranks[number][at]
            printed = rank + world.choice((-2, 2, 3)) * (misprint == (at, number))
            steps = (rank, rank + world.randint(4, 9), rank - world.randint(3, 7), printed)
            results.append(Result(measure, *(measure.scale[each] for each in steps)))
        extras, step = world.sample(_EXTRAS, 6), world.randrange(1_200, 2_400, 50)
        extras[2 * trims[at] + world.randrange(2)] = subject.equipment
        listed_at = prices[at] + offers[at] * (at in holding)
        others = world.sample([each for each in PAINTS if each != subject.paint], 2)
        photos = [Car(f"{maker} {model}", subject.body, paint) for paint in (subject.paint, *others)]
        models.append(
            Model(
                maker,
                model,
                list_prices=tuple(listed_at + step * (trim - trims[at]) for trim in range(3)),
                adds=tuple(zip(extras[::2], extras[1::2], strict=True)),
                trim=trims[at],
                works=works[at % 4],
                delivery=charges[at % 4],
                offer=offers[at],
                offer_holds=at in holding,
                results=tuple(results),
                photos=tuple(world.sample(photos, 3)),
                photo=photos[0],
            )
        )
    return Comparison(subject, world.randint(2025, 2027), tuple(models[:4]), models[4], tuple(models[5:]))
