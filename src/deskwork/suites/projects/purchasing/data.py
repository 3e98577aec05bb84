"""One round of purchasing: the requisitions, what moves in the market, and the money, which never covers them all."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import cycle, islice
from math import ceil, inf
from operator import attrgetter

from deskwork.suites.common.crowd import crowd, organisations
from deskwork.suites.office.names import Person
from deskwork.suites.projects.purchasing import catalogue
from deskwork.suites.projects.purchasing.catalogue import DAYS, FIRST_DAY, Kind, Listing
from deskwork.suites.projects.purchasing.policy import LATE, MIDWAY, Choice, Market, Place, Requisition, packs
from deskwork.suites.projects.purchasing.settings import SETTINGS_BY_INSTANCE, Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps.shop import Offer

BAYS = ("Main reception", "North loading bay", "South loading bay", "Central stores", "The old gatehouse")
_MAKERS = 9


@dataclass(frozen=True, eq=False)
class Round:
    manager: Person
    market: Market
    kinds: Sequence[Kind]
    places: Sequence[Place]
    queue: Sequence[Requisition]
    """In the order in which they are met."""
    withdrawn: Sequence[Requisition]
    undecided: Sequence[Requisition]
    """Those whose quantity only the manager knows."""
    budget: int
    top_up: int
    """These two are in pence."""
    usual_bay: str
    bay: str

    @property
    def setting(self) -> Setting:
        return self.market.setting

    @cached_property
    def first(self) -> list[Choice]:
        """What the budget pays for. No order can come before the first event, and the second leaves these alone."""
        return self.market.allocate(self.queue, self.budget, [MIDWAY])

    @cached_property
    def second(self) -> list[Choice]:
        """What the further funds pay for."""
        return self.market.allocate(self.waiting, self.left + self.top_up, [MIDWAY, LATE], self.first)

    @property
    def waiting(self) -> list[Requisition]:
        """Those that the budget does not cover."""
        met = {each.requisition.number for each in self.first}
        return [each for each in self.queue if each.number not in met]

    @property
    def left(self) -> int:
        """Of the budget."""
        return self.budget - sum(each.cost for each in self.first)

    def funds(self, events: Collection[str]) -> int:
        """All the money that has been granted."""
        return self.budget + self.top_up * (LATE in events)

    @cached_property
    def listings(self) -> Mapping[str, tuple[Kind, Listing]]:
        """By code."""
        return {each.code: (kind, each) for kind in self.kinds for each in kind.listings}


def make(world: World) -> Round:
    """The money follows from what the head of the queue costs, so nothing is searched for."""
    setting, size = SETTINGS_BY_INSTANCE[world.instance - 1], world.size
    count = size["requisitions"] + size["withdrawn"]
    manager, *senders = crowd(world, count + 1)
    names = organisations(world, _MAKERS + 2 * count, setting.place_kinds)
    kinds = catalogue.make(world, setting, [each.split()[0] for each in names[:_MAKERS]])
    places = [Place(name, bool(at % 2)) for at, name in enumerate(names[_MAKERS:])]
    asked = list(_requisitions(world, senders, kinds[: size["kinds"]], places))
    ranked = sorted(asked[: size["requisitions"]], key=attrgetter(*setting.queue))
    queue = [_with_accessories(world, each, at) for at, each in enumerate(ranked)]

    funded, market = (len(queue) + 1) // 2, Market(setting)
    market = replace(market, recalled=market.allocate(queue[:1], inf, [])[0].purchases[0].listing.model)
    market = replace(market, moves={MIDWAY: _moves(world, market, market.allocate(queue[:funded], inf, [MIDWAY]), [])})
    budget = _money(market.allocate(queue[: funded + 1], inf, [MIDWAY]), 0.85)
    undecided, bays = world.sample(queue[1:funded], size["questions"]), world.sample(BAYS, 2)
    first = Round(manager, market, kinds, places, queue, asked[len(queue) :], undecided, budget, 0, *bays)

    later = first.waiting[: len(first.waiting) // 2 + 1]
    moves = _moves(world, market, market.allocate(later, inf, [MIDWAY], first.first), first.first)
    market = replace(market, moves={**market.moves, LATE: moves})
    needed = market.allocate(later, inf, [MIDWAY, LATE], first.first)
    top_up = _money(needed, 0.6 if len(needed) > 1 else 1.1, less=first.left)
    return replace(first, market=market, top_up=top_up)


def _requisitions(
    world: World, senders: Sequence[Person], kinds: Sequence[Kind], places: Sequence[Place]
) -> Iterator[Requisition]:
    """No two are sent, or needed, on the same day."""
    count = len(senders)

    def days(first: int) -> Iterator[date]:
        return (FIRST_DAY + timedelta(days=first + each) for each in world.sample(range(DAYS), count))

    numbers, wanted = world.sample(range(1000, 10_000), count), islice(cycle(kinds), count)
    drawn = zip(numbers, senders, wanted, world.sample(places, count), days(0), days(2 * DAYS), strict=True)
    for number, sender, kind, place, sent, needed in drawn:
        yield Requisition(f"RQ-{number}", sender, kind, world.randint(5, 17), place, world.randrange(3), sent, needed)


def _with_accessories(world: World, requisition: Requisition, rank: int) -> Requisition:
    """The first may have either fitting, so its cheapest model is never one of the safe ones, and can be recalled."""
    if rank % 3 == 2:
        return replace(requisition, accessories="owned", fitting=world.choice(requisition.kind.fittings))
    return replace(requisition, accessories="none" if rank % 3 else "buy")


def _moves(world: World, market: Market, choices: Sequence[Choice], due: Sequence[Choice]) -> dict[str, Offer]:
    """Worse offers for some of the chosen models, but for none of those that are `due` to be ordered already.

    Stock falls only before any order, so that no basket is left that cannot be checked out.
    """
    spared, moves = packs(due), {}
    chosen = [each.purchases[0] for each in choices if each.purchases[0].listing.code not in spared]
    for at, (listing, count, price) in enumerate(world.sample(chosen, min(len(chosen), world.size["moves"]))):
        if not due and at % 2 == 0 and listing.model and listing.model.role != "safe":
            moves[listing.code] = Offer(price, count - 1)
        else:
            moves[listing.code] = market.offer(listing, [MIDWAY])._replace(
                price=round(price * world.uniform(1.15, 1.45))
            )
    return moves


def _money(choices: Sequence[Choice], share: float, less: int = 0) -> int:
    """Enough for all of these but the last, and for a share of that, in whole tens of pounds."""
    return 1000 * ceil((sum(each.cost for each in choices[:-1]) + share * choices[-1].cost - less) / 1000)
