"""A magazine's shades for a season, a shop's stock of them, and a stylist's recipes for palettes."""

from dataclasses import dataclass
from datetime import date
from itertools import product

from deskwork.suites.common import shades
from deskwork.suites.common.shades import Shade
from deskwork.suites.office.names import Person, people
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.trimmings import Trimming

YEAR = 2027
ORDER_DAY = date(YEAR, 3, 12)
ROLES = ("Main", "Second", "Accent")
PALETTES = ("Ceremony", "Reception", "Dinner", "Evening", "Brunch", "Stationery")
Tone = tuple[str, str]
"""A depth and an undertone."""


@dataclass(frozen=True)
class Wishes:
    story: str
    setting: str
    thing: str
    wanted: str
    rival: str
    """The shop's other line of the same thing."""
    cheapest_first: bool
    grid: tuple[int, int]
    """Rows and columns."""
    palettes: tuple[str, ...]


WISHES = (
    Wishes("My sister is marrying in a barn.", "barn",
           "ribbon", "silk ribbon", "satin ribbon", True, (2, 3), PALETTES[:3]),
    Wishes("We are marrying in a castle.", "castle",
           "candle", "beeswax candles", "soy candles", False, (2, 2), PALETTES[1:4]),
    Wishes("I am catering a garden wedding.", "garden",
           "napkin", "linen napkins", "cotton napkins", True, (2, 4), PALETTES[2:5]),
    Wishes("I am best man at a city wedding.", "city",
           "tie", "wool tie", "silk tie", False, (3, 2), PALETTES[::2]),
    Wishes("I am decorating a seaside wedding.", "seaside",
           "lantern", "paper lanterns", "nylon lanterns", False, (2, 3), PALETTES[1::2]),
)  # fmt: skip


@dataclass(frozen=True)
class Product:
    shade: Shade
    line: str
    shelf_price: float
    off: int
    """The per cent that an offer takes off on the day of the order."""
    in_stock: bool
    photo: Trimming

    @property
    def name(self) -> str:
        return f"{self.shade.name} {self.line}"

    @property
    def price(self) -> float:
        return round(self.shelf_price * (100 - self.off) / 100, 2)


@dataclass(frozen=True)
class Wedding:
    wishes: Wishes
    stylist: Person
    products: tuple[Product, ...]
    """The wanted line, one for each shade."""
    rivals: tuple[Product, ...]
    chosen: tuple[Product, ...]
    """The ten that are recommended and in stock, in the order asked for. They have every tone between them."""
    recommended: tuple[Shade, ...]
    misprint: Shade
    """The article prints this twin in place of its first shade. Only the page of corrections says so."""
    old_name: str
    renamed: Shade
    """One of the ten. The article and the register's list have its old name, and the shop its new one."""
    remeasured: Shade
    """One of the ten, whose code in the register's list has since been amended."""
    unchanged: tuple[Shade, ...]
    """Three of the ten: a correction and an amendment were withdrawn, and an amendment is yet to take effect."""
    offers: tuple[str, ...]
    """The depth that is on offer, the one whose offer is over, and the one on offer in the other line."""
    off: int
    tired: tuple[Shade, ...]
    """It names these only to advise against them."""
    former: tuple[Shade, ...]
    """What it recommended two years earlier."""
    recipes: dict[str, tuple[Tone, ...]]

    def names(self, shade: Shade) -> tuple[str, ...]:
        """Any will do. The last is the one in print."""
        return (shade.name, self.old_name) if shade.name == self.renamed.name else (shade.name,)


def tone(shade: Shade) -> Tone:
    return shade.depth, shade.undertone


def make(world: World) -> Wedding:
    wishes, pairs = WISHES[world.instance - 1], shades.twins(world)
    one_a_tone = list({tone(pair[0]): pair for pair in pairs}.values())
    pairs = one_a_tone + [pair for pair in pairs if pair not in one_a_tone]
    firsts = [first for first, _ in pairs]
    good, sold_out, tired = firsts[:10], firsts[10:13], firsts[13:15]
    every = sorted((shade for pair in pairs for shade in pair), key=lambda shade: shade.name)
    pence = world.sample(range(605, 2400, 5), 2 * len(every))
    offers, off = world.sample(shades.DEPTHS, 3), world.choice((20, 40))  # Either leaves whole pence.
    renamed, remeasured, *unchanged = world.sample(good[1:], 5)

    def stock(line: str, gone: list[Shade], on_offer: str) -> tuple[Product, ...]:
        photos = (Trimming(wishes.thing, shade.code, on_wood=line == wishes.rival) for shade in every)
        return tuple(
            Product(shade, line, pence.pop() / 100, off * (shade.depth == on_offer), shade not in gone, photo)
            for shade, photo in zip(every, photos, strict=True)
        )

    products = stock(wishes.wanted, sold_out + firsts[-2:], offers[0])
    chosen = sorted((each for each in products if each.shade in good), key=lambda each: each.price)
    tones = list(product(shades.DEPTHS, shades.UNDERTONES))
    return Wedding(
        wishes=wishes,
        stylist=people(world, 1)[0],
        products=products,
        rivals=stock(wishes.rival, world.sample(good, 3), offers[2]),
        chosen=tuple(chosen if wishes.cheapest_first else chosen[::-1]),
        recommended=(good[0], *world.sample(good[1:] + sold_out, 12)),
        misprint=pairs[0][1],
        old_name=shades.renamed(world, renamed, every),
        renamed=renamed,
        remeasured=remeasured,
        unchanged=tuple(unchanged),
        offers=tuple(offers),
        off=off,
        tired=tuple(tired),
        former=tuple(world.sample([*good[2:6], *tired, *firsts[15:21]], 12)),
        recipes={name: tuple(world.sample(tones, 3)) for name in PALETTES},
    )
