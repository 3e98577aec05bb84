"""Kinds of equipment, with their standards, their models, and what the shops ask for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from deskwork.suites.projects.purchasing.settings import Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps.shop import Offer

SHOPS = ("Tarn Supplies", "Bellwether Trade", "Kestle Direct")
FIRST_DAY, DAYS = date(2031, 1, 6), 90
"""Of the requisitions."""
STRICTER, FORMERLY = 2, -2
"""The margins that a stricter class of place asks for, and that an amended limit used to."""
_PRICES = {
    "safe": (1.5, 1.7),
    "good": (1.0, 1.1),
    "oversold": (0.65, 0.8),
    "recalled": (0.7, 0.85),
    "ordinary": (0.85, 0.95),
    "outdated": (0.8, 0.95),
    "marked down": (0.75, 0.9),
    "cleared": (0.95, 1.2),
    "marked up": (0.95, 1.2),
}
_ROLES = ("safe", *_PRICES, "good")
"""A level takes the first so many. The two safe ones are dear, and can always be had, in either fitting."""


class Model(NamedTuple):
    maker: str
    designation: str
    role: str
    margins: tuple[int, ...]
    """By how many steps it beats the general limit on each measure."""
    printed: tuple[int, ...]
    """The same, as its datasheet has it. A bulletin puts that right."""
    fitting: str
    part: str

    @property
    def name(self) -> str:
        return f"{self.maker} {self.designation}"


class Listing(NamedTuple):
    """A shop's product: a model, or without one an accessory."""

    code: str
    shop: str
    model: Model | None
    fitting: str
    offer: Offer
    pack: int = 1
    is_refurbished: bool = False


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    limits: tuple[int, ...]
    stricter: int
    amended: int
    """These two are places among the setting's measures."""
    amended_from: date
    barred: str
    """The shop that is not approved for it."""
    fittings: Sequence[str]
    models: Sequence[Model]
    listings: Sequence[Listing]


def make(world: World, setting: Setting, makers: Sequence[str]) -> list[Kind]:
    """Twice as many as are asked for, with few nouns, so that each has namesakes."""
    count, each = 2 * world.size["kinds"], world.size["models"]
    nouns = world.sample(setting.nouns, -(-count // len(setting.qualifiers)))
    names = world.sample([" ".join(pair) for pair in product(setting.qualifiers, nouns)], count)
    numbers = iter(world.sample(range(100, 1000), count * each))
    codes = iter(world.sample(range(10_000, 100_000), count * (2 * each + 2 * len(SHOPS))))
    kinds = []
    for name in names:
        stricter, amended, other = world.sample(range(3), 3)
        fittings, barred = [f"type {letter}" for letter in world.sample("BCFGJNRS", 2)], world.choice(SHOPS)
        models = []
        for at, role in enumerate(_ROLES[:each]):
            margins, printed = _margins(world, role, stricter, amended, other)
            number, fitting = next(numbers), fittings[at] if role == "safe" else world.choice(fittings)
            designation, part = f"{world.choice('KMTVXZ')}{number}", f"{number * 7919 % 9000 + 1000}"
            models.append(Model(world.choice(makers), designation, role, margins, printed, fitting, part))
        listings = list(_listings(world, models, fittings, barred, codes))
        limits = tuple(world.choice(measure.limits) for measure in setting.measures)
        day = FIRST_DAY + timedelta(days=world.randrange(DAYS // 3, 2 * DAYS // 3))
        kinds.append(Kind(name, limits, stricter, amended, day, barred, fittings, models, listings))
    return kinds


def _margins(
    world: World, role: str, stricter: int, amended: int, other: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    true = [world.randint(STRICTER, 5) if at == stricter else world.randint(0, 4) for at in range(3)]
    printed, short = list(true), world.choice((-1, -2))
    match role:
        case "oversold":
            true[other] = printed[other] = short
        case "ordinary":
            true[stricter] = printed[stricter] = world.randrange(STRICTER)
        case "outdated":
            true[amended] = printed[amended] = short
        case "marked down":
            true[other] = short
        case "marked up":
            printed[other] = short
    return tuple(true), tuple(printed)


def _listings(
    world: World, models: Sequence[Model], fittings: Sequence[str], barred: str, codes: Iterator[int]
) -> Iterator[Listing]:
    """Each model is sold singly and new by an approved shop, and in some other way by another."""
    usual, approved = world.randint(4500, 18_000), [each for each in SHOPS if each != barred]

    def code(shop: str) -> str:
        return f"{''.join(word[0] for word in shop.split())}-{next(codes)}"

    for at, model in enumerate(models):
        shop, other = world.sample(approved, 2)
        price, is_safe = usual * world.uniform(*_PRICES[model.role]), model.role == "safe"
        stock = world.randint(150, 400) if is_safe else world.randint(22, 27)
        yield Listing(code(shop), shop, model, model.fitting, Offer(round(price), stock))
        other = barred if is_safe or at % 4 == 0 else other
        pack, is_refurbished = world.choice((1, 2, 3, 4, 6)), not is_safe and world.random() < 0.35
        price *= pack * world.uniform(0.86, 1) * (0.8 if is_refurbished or other == barred else 1)
        offer = Offer(round(price), world.randint(8, 30) // pack)
        yield Listing(code(other), other, model, model.fitting, offer, pack, is_refurbished)
    for shop, fitting in product(SHOPS, fittings):
        pack = world.choice((1, 2, 4))
        offer = Offer(round(usual * pack * world.uniform(0.03, 0.08)), world.randint(150, 400))
        yield Listing(code(shop), shop, None, fitting, offer, pack)
