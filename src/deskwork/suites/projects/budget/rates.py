"""Rates, and the chains of notices that settle them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from typing import Literal

from deskwork.suites.office.names import listed
from deskwork.suites.projects.budget.settings import Setting
from deskwork.tasks.family import World

MIDWAY, LATE = "restatement", "review"
"""The events: one while the notices are being read, and one when the first return has been filed."""
_RANKS, _KINDS = listed("senior, junior, trainee, seasonal"), listed("routine, specialist, emergency, regional")
_SERVICES = listed(
    "cleaning, haulage, printing, insurance, laundry, maintenance, storage, catering, training, licensing, "
    "lighting, security, advertising, hospitality, consultancy, recycling"
)


@dataclass(frozen=True)
class Notice:
    """A settlement or an amendment, with the terms that stand once it has been issued."""

    number: str
    kind: Literal["settlement", "figure", "date", "revocation"]
    tenths: tuple[int, ...]
    """The rise in each band, in tenths of one per cent."""
    starts: date
    band: int = 0
    """The one whose figure it changes."""
    arrives: str = ""


@dataclass(frozen=True)
class Rate:
    code: str
    covers: str
    is_pay: bool
    last_year: Notice
    proposal: Notice
    chain: list[Notice]
    """The settlement, and then amendments, each of which cites only the notice before it."""

    def standing(self, events: Collection[str]) -> Notice:
        """The last notice that has been issued."""
        return [each for each in self.chain if not each.arrives or each.arrives in events][-1]


def months(setting: Setting, starts: date) -> int:
    """For how many months of its year a rise counts."""
    return 12 - (starts.month - setting.first_month) % 12 - (starts.day > setting.last_day)


def make(world: World, setting: Setting, band: int) -> tuple[list[Rate], list[Rate]]:
    """The rates that the budget uses, and as many that it does not."""
    count, numbers = world.size["rates"], iter(world.sample(range(1000, 10_000), 20 * world.size["rates"]))
    # Few nouns, so that most subjects have a namesake.
    nouns = -(-count // len(_RANKS))
    subjects = [
        world.sample([" ".join(each) for each in product(firsts, world.sample(seconds, nouns))], count)
        for firsts, seconds in ((_RANKS, setting.trades), (_KINDS, _SERVICES))
    ]
    rates = []
    for at in range(2 * count):
        names = (f"{'PI' if at % 2 else 'PC'}{number}" for number in numbers)
        last_year, proposal, settled = (_settlement(world, setting, next(names), first) for first in (-12, 0, 0))
        rate = Rate(f"R-{at + 101}", subjects[at % 2][at // 2], not at % 2, last_year, proposal, [settled])
        for _ in range(world.size["chain"] - at % (world.size["chain"] + 1)):
            rate.chain.append(_amendment(world, setting, rate.chain, next(names), band))
        rates.append(rate)
    for at, rate in enumerate(world.sample(rates[:count], world.size["restatements"])):
        restated = _other_figure(world, rate.chain[-1], f"{rate.chain[0].number[:2]}{next(numbers)}", band)
        rate.chain.append(replace(restated, arrives=(MIDWAY, LATE)[at % 2]))
    return rates[:count], rates[count:]


def _settlement(world: World, setting: Setting, number: str, first: int) -> Notice:
    return Notice(number, "settlement", tuple(world.sample(range(18, 58), 3)), next(_dates(world, setting, first)))


def _dates(world: World, setting: Setting, first: int = 0) -> Iterator[date]:
    """None is in the year's first month, so that no rise counts for all twelve."""
    return (setting.month(first + index, world.choice((1, 6, 12, 19, 24))) for index in world.sample(range(1, 10), 2))


def _amendment(world: World, setting: Setting, chain: list[Notice], number: str, band: int) -> Notice:
    last, roll = chain[-1], world.random()
    if roll < 0.25 and last.kind in ("figure", "date"):
        return Notice(number, "revocation", chain[-2].tenths, chain[-2].starts)
    if roll < 0.5:
        return Notice(number, "date", last.tenths, next(each for each in _dates(world, setting) if each != last.starts))
    return _other_figure(world, last, number, band if roll < 0.85 else (band + 1) % 3)


def _other_figure(world: World, last: Notice, number: str, band: int) -> Notice:
    tenths = list(last.tenths)
    tenths[band] += world.randint(2, 8) * (world.choice((-1, 1)) if tenths[band] > 20 else 1)
    return Notice(number, "figure", tuple(tenths), last.starts, band)
