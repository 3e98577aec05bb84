"""What the purchasing policy makes of the requisitions: which models meet each, and what is to be ordered."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from deskwork.suites.office.names import Person
from deskwork.suites.projects.purchasing.catalogue import FORMERLY, STRICTER, Kind, Listing, Model
from deskwork.suites.projects.purchasing.settings import Setting
from deskwork.web.sites.apps.shop import Offer

MIDWAY, LATE = "recall", "further funds"
"""The events: one when something is first put in a basket, which is before any order, and one with the first order."""


class Place(NamedTuple):
    name: str
    is_stricter: bool


@dataclass(frozen=True)
class Requisition:
    """As it stands after all its messages."""

    number: str
    sender: Person
    kind: Kind
    quantity: int
    place: Place
    grade: int
    sent: date
    needed: date
    accessories: Literal["buy", "owned", "none"] = "none"
    fitting: str = ""
    """Of the accessories that are owned."""


class Purchase(NamedTuple):
    listing: Listing
    packs: int
    price: int


class Choice(NamedTuple):
    """How a requisition is met: its model first, and then any accessories."""

    requisition: Requisition
    purchases: Sequence[Purchase]

    @property
    def cost(self) -> int:
        return sum(each.packs * each.price for each in self.purchases)


@dataclass(frozen=True)
class Market:
    """The shops and the regulator, with what each event changes."""

    setting: Setting
    recalled: Model | None = None
    moves: Mapping[str, Mapping[str, Offer]] = field(default_factory=dict)
    """New offers, by event and then by code."""

    def shortlist(self, requisition: Requisition, events: Collection[str]) -> list[Model]:
        """The models that meet its specification."""
        kind, least = requisition.kind, [0, 0, 0]
        least[kind.stricter] = STRICTER * requisition.place.is_stricter
        least[kind.amended] = FORMERLY * (requisition.sent < kind.amended_from)
        return [
            model
            for model in kind.models
            if all(map(int.__ge__, model.margins, least))
            and model.role != "recalled"
            and not (model == self.recalled and MIDWAY in events)
            and requisition.fitting in ("", model.fitting)
        ]

    def allows(self, kind: Kind, listing: Listing) -> bool:
        """Whether its shop and its condition are approved."""
        return listing.shop != kind.barred and (self.setting.takes_refurbished or not listing.is_refurbished)

    def offer(self, listing: Listing, events: Collection[str]) -> Offer:
        """Before anything has been ordered."""
        moved = (self.moves.get(event, {}).get(listing.code) for event in (LATE, MIDWAY) if event in events)
        return next(filter(None, moved), listing.offer)

    def allocate(
        self, queue: Iterable[Requisition], money: float, events: Collection[str], earlier: Iterable[Choice] = ()
    ) -> list[Choice]:
        """Go down the queue, and meet in the cheapest way each requisition that the money left will cover."""
        sold, met = packs(earlier), []
        for requisition in queue:
            choice = self._cheapest(requisition, events, sold)
            if choice.cost <= money:
                met.append(choice)
                money -= choice.cost
                sold.update(packs([choice]))
            elif not self.setting.skips:
                break
        return met

    def _cheapest(self, requisition: Requisition, events: Collection[str], sold: Counter[str]) -> Choice:
        kind, models, every = requisition.kind, self.shortlist(requisition, events), self.setting.spare_for
        units, possible = requisition.quantity + (every and requisition.quantity // every), []
        for listing in (each for each in kind.listings if self.allows(kind, each)):
            offer, count = self.offer(listing, events), -(-units // listing.pack)
            if count <= offer.stock - sold[listing.code]:
                possible.append(Purchase(listing, count, offer.price))
        ways = [[each] for each in possible if each.listing.model in models]
        if requisition.accessories == "buy":
            extras = [each for each in possible if not each.listing.model]
            ways = [[one, extra] for (one,) in ways for extra in extras if extra.listing.fitting == one.listing.fitting]
        return min((Choice(requisition, way) for way in ways), key=_by_cost_and_codes)


def packs(choices: Iterable[Choice]) -> Counter[str]:
    """How many of each product these take, by code."""
    counts = Counter[str]()
    for purchase in (each for choice in choices for each in choice.purchases):
        counts[purchase.listing.code] += purchase.packs
    return counts


def _by_cost_and_codes(choice: Choice) -> tuple[int, list[str]]:
    return choice.cost, [each.listing.code for each in choice.purchases]
