"""A house, a paint maker's range, a magazine's picks for each aspect, and photos of the paints in use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from deskwork.suites.common import shades
from deskwork.suites.common.shades import DEPTHS, Shade
from deskwork.suites.office.names import Address, addresses, listed, places
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.painted_rooms import FRONT_DOOR, ROOMS, PaintedRoom

FINISHES = ("matt", "eggshell", "satin")
LITRES = (1, 2.5, 5)
ASPECTS = ("north", "east", "south", "west")
_OLD_WALLS = ("E9DFC6", "B9C4B0", "D9B8A0", "B4BCC8", "C9B878")
"""No two houses have one of these in the same room."""


@dataclass(frozen=True)
class Job:
    room: str
    finish: str
    litres: float
    measure: str
    unit: str
    labels: tuple[str, ...]
    """Stems, any of which says on a slide what the figure is."""
    values: range
    highest_wins: bool
    room_side: str
    """The lower corner of the room's photo. The door's has the other."""

    @property
    def door_side(self) -> str:
        return "right" if self.room_side == "left" else "left"


JOBS = (
    Job("bedroom", "matt", 2.5, "VOC content", "grams per litre", listed("VOC*, volatile, gram*, g l"),
        range(8, 30), False, "left"),
    Job("kitchen", "eggshell", 2.5, "scrub rating", "cycles", listed("scrub*, cycle*"),
        range(200, 900, 10), True, "right"),
    Job("bathroom", "satin", 1, "mould guarantee", "years", listed("mould*, mold*, guarantee*, year*"),
        range(7, 21), True, "left"),
    Job("study", "matt", 5, "coverage", "square metres per litre", listed("cover*, square, sq, m2"),
        range(7, 20), True, "right"),
    Job("living room", "eggshell", 5, "drying time", "minutes", listed("dry*, dries, min, mins, minute*"),
        range(21, 59), False, "left"),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Paint:
    shade: Shade
    prices: dict[tuple[str, float], float]
    """By finish and litres, before tinting."""
    tinting: float
    """The charge for each litre."""
    figures: dict[str, int]
    """The job's measure, by finish."""
    printed: dict[str, int]
    """As on the data sheet, which a later test may have overtaken."""
    room: PaintedRoom
    door: PaintedRoom
    other_room: PaintedRoom

    def full_price(self, finish: str, litres: float) -> float:
        return round(self.prices[finish, litres] + litres * self.tinting, 2)


@dataclass(frozen=True)
class House:
    address: Address
    photos: tuple[PaintedRoom, ...]
    aspects: dict[str, str]
    """By room."""


@dataclass(frozen=True)
class Lookbook:
    job: Job
    houses: tuple[House, ...]
    """Ours, then one at the same street address in another town, then others."""
    paints: tuple[Paint, ...]
    picks: dict[str, tuple[Paint, ...]]
    """The magazine's four for each aspect."""
    former_picks: tuple[Paint, ...]
    dropped: Paint
    successor: Paint
    reprieved: tuple[Paint, Paint]
    """A pick that was to be dropped and was not, and what would have replaced it."""
    also_dropped: tuple[Paint, Paint]
    """A colour that is no pick of ours, and its replacement."""
    tinting: dict[str, float]
    """The charge for each litre, by depth."""

    @property
    def aspect(self) -> str:
        return self.houses[0].aspects[self.job.room]

    @property
    def wanted(self) -> list[Paint]:
        picks = [self.successor if each is self.dropped else each for each in self.picks[self.aspect]]
        return sorted(picks, key=lambda each: each.shade.name)

    def photo(self, house: House) -> PaintedRoom:
        return next(photo for photo in house.photos if photo.subject == self.job.room)

    def best(self, paints: Iterable[Paint]) -> list[Paint]:
        """Those that tie for the first place."""
        sign = 1 if self.job.highest_wins else -1
        scores = {paint: sign * paint.figures[self.job.finish] for paint in paints}
        return [paint for paint, score in scores.items() if score == max(scores.values())]


def make(world: World) -> Lookbook:
    job, pairs, towns = JOBS[world.instance - 1], shades.twins(world)[:12], places(world, 28)
    # The dropped shade, its twin, three more picks, and the rest.
    ordered = [*pairs[0], *(pair[0] for pair in pairs[1:]), *(pair[1] for pair in pairs[1:])]
    # A code on a slide, such as #16A0B2, must not pass for a figure.
    in_codes = {int(digits) for shade in ordered[:5] for digits in re.findall(r"^\d+", shade.code)}
    values = [value for value in job.values if value not in in_codes]
    # The dropped shade would win, and after it a pick whose data sheet flatters it.
    dropped, flattering, best, *others = sorted(world.sample(values, 6), reverse=job.highest_wins)
    retested, *others = world.sample(others, 3)
    successor, *others = world.sample([best, *others], 3)
    figures = [dropped, successor, retested, *others, *world.choices(values, k=19)]
    # In steps that never make a full price a round sum, which could be taken for a figure.
    tinting = dict(zip(DEPTHS, (step / 5 for step in sorted(world.sample(range(3, 14), 3))), strict=True))

    def paint(shade: Shade, figure: int) -> Paint:
        base = world.randint(14, 22)
        rest = iter(world.sample([value for value in values if value not in (figure, flattering)], 2))
        prices = {
            (finish, litres): round(base * (0.25 + litres * 0.75) + 3 * at) + world.choice((0.25, 0.45, 0.75, 0.95))
            for at, finish in enumerate(FINISHES)
            for litres in LITRES
        }
        subjects = (job.room, FRONT_DOOR, world.choice([room for room in ROOMS if room != job.room]))
        photos = (
            PaintedRoom(each, shade.code, home) for each, home in zip(subjects, world.sample(towns, 3), strict=True)
        )
        measured = {each: figure if each == job.finish else next(rest) for each in FINISHES}
        return Paint(shade, prices, tinting[shade.depth], measured, measured, *photos)

    paints = [paint(shade, figure) for shade, figure in zip(ordered, figures, strict=True)]
    for at in (2, 6, 17):
        printed = next(each for each in (flattering, dropped) if each != figures[at])
        paints[at] = replace(paints[at], printed=paints[at].figures | {job.finish: printed})
    ours, *streets = addresses(world, towns[:4])
    aspects, houses = world.sample(ASPECTS, 4), []
    for at, address in enumerate([ours, Address(ours.street, towns[4], f"Z{towns[4][0]}31 2AB"), *streets]):
        facing = {room: aspects[at % 4] if room == job.room else world.choice(aspects[1:]) for room in ROOMS}
        walls = world.sample([(room, _OLD_WALLS[(at + more) % 5]) for more, room in enumerate(ROOMS)], 5)
        houses.append(House(address, tuple(PaintedRoom(room, wall, address.town) for room, wall in walls), facing))
    groups = [[paints[0], *paints[2:5]], paints[5:9], paints[9:13], paints[16:20]]
    picks = {aspect: tuple(world.sample(group, 4)) for aspect, group in zip(aspects, groups, strict=True)}
    former = (paints[2], paints[14], *paints[20:22])
    changes = (paints[3], paints[14]), (paints[9], paints[20])
    by_name = sorted(paints, key=lambda each: each.shade.name)
    return Lookbook(job, tuple(houses), tuple(by_name), picks, former, paints[0], paints[1], *changes, tinting)
