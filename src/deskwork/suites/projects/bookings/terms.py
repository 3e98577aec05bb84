"""What the venue's notices and the club's minutes have made of the published prices, seats and rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from deskwork.suites.projects.bookings.model import Day
from deskwork.suites.projects.bookings.settings import Setting
from deskwork.tasks.family import World

NEW_PRICES = "new prices"
Fate = Literal["carried", "lost", "next year"]


class Variation(NamedTuple):
    """A notice of the venue's. It takes seats from a space, or adds pence to a package's adult price."""

    number: int
    target: str
    amount: int
    first: date
    last: date
    replaces: int = 0
    arrives: str = ""


class Motion(NamedTuple):
    meeting: date
    about: Literal["held", "rate"]
    value: int
    fate: Fate


@dataclass(frozen=True)
class Terms:
    tariff: dict[str, tuple[int, int]]
    """By package, the published pence for an adult and for a child."""
    variations: Sequence[Variation]
    adopted: date
    printed: dict[str, int]
    """The rate for members and the seats that are held back, as the rules were adopted."""
    motions: Sequence[Motion]

    def rule(self, about: str) -> int:
        """A rule's figure as it now stands."""
        carried = [each.value for each in self.motions if each.about == about and each.fate == "carried"]
        return carried[-1] if carried else self.printed[about]

    def varied(self, target: str, day: Day) -> int:
        """The sum of the notices about a space or a package that are in force on that day."""
        replaced = {each.replaces for each in self.variations}
        standing = (each for each in self.variations if each.target == target and each.number not in replaced)
        return sum(each.amount for each in standing if each.first <= day.date <= each.last)

    def prices(self, day: Day) -> tuple[int, int]:
        """The pence for an adult and for a child."""
        adult, child = self.tariff[day.package]
        return adult + self.varied(day.package, day), child


def make_terms(world: World, setting: Setting, days: Sequence[Day], opening: date) -> Terms:
    """The last of the venue's notices arrives during the work."""
    prices = zip(world.sample(range(2800, 4600, 50), 4), world.sample(range(1000, 1900, 50), 4), strict=True)
    adopted, count = opening - timedelta(days=230), world.size["motions"]
    values = {"rate": world.sample(setting.rates, 9), "held": world.sample(range(2, 11), 9)}
    printed = {about: each.pop() for about, each in values.items()}
    fates: list[Fate] = ["carried", "carried", "lost", "carried", "next year", "lost"]
    motions, first = [], world.randrange(2)
    for at in range(count):
        about: Literal["held", "rate"] = "held" if (at + first) % 2 else "rate"
        meeting = adopted + timedelta(days=30 * (at + 1) + world.randint(0, 6))
        motions.append(Motion(meeting, about, values[about].pop(), fates[at]))
    return Terms(dict(zip(setting.packages, prices, strict=True)), _variations(world, days), adopted, printed, motions)


def _variations(world: World, days: Sequence[Day]) -> list[Variation]:
    found: list[Variation] = []
    number = world.randint(11, 40)

    def add(target: str, is_price: bool, first: date, last: date, replaces: int = 0, arrives: str = "") -> None:
        amounts = [each * (50 if is_price else 1) for each in range(2, 8)]
        amount = world.choice([each for each in amounts if not found or each != found[-1].amount])
        found.append(Variation(number + len(found), target, amount, first, last, replaces, arrives))

    for at in range(world.size["notices"]):
        day, before, after = world.choice(days), timedelta(world.randint(1, 25)), timedelta(world.randint(1, 25))
        is_price = at % 3 == 2
        target = day.package if is_price else day.space
        if at % 4 == 1:
            add(found[-1].target, found[-1].amount >= 100, found[-1].first, found[-1].last, found[-1].number)
        elif at % 4 == 3:
            add(target, is_price, *world.choice(((day.date - 2 * before, day.date - before), (day.date + after,) * 2)))
        else:
            add(target, is_price, day.date - before, day.date + after)
    day = world.choice(days)
    add(day.package, True, day.date, day.date + timedelta(days=40), arrives=NEW_PRICES)
    return found
