"""Draw receipts. Meals and rooms are priced against the limits, so that these often bite."""

from datetime import date, timedelta

from deskwork.suites.common.crowd import organisations
from deskwork.suites.office.names import listed
from deskwork.suites.projects.expenses.model import Category, Item, Policy, Receipt, Trip
from deskwork.suites.projects.expenses.settings import HOME, USUAL_RATES, City
from deskwork.tasks.family import World

_MAINS = listed("Fish stew, Mushroom risotto, Roast chicken, Lentil curry, Steak and chips, Noodle bowl")
_SIDES = listed("Green salad, Onion soup, Apple tart, Cheese plate, Lemon sorbet, Garlic bread")
_SOFT = listed("Mineral water, Alcohol-free beer, Orange juice, Coffee, Pot of tea")
_STRONG = listed("Glass of red wine, Draught beer, Gin and tonic, Glass of cava")


class Till:
    """Every receipt has its own number, and its own merchant unless it is a credit note."""

    def __init__(self, world: World, policy: Policy, most: int) -> None:
        self._world, self.policy = world, policy
        self._names = [each.split()[0] for each in organisations(world, most)]
        self._numbers = world.sample(range(10_000, 100_000), most)
        self.receipts: list[Receipt] = []

    def name(self, *kinds: str) -> str:
        """A business that no other is called like."""
        return f"{self._names.pop()} {self._world.choice(kinds)}"

    def ticket(self, trip: Trip) -> Receipt:
        world = self._world
        extra = world.choice((("First class upgrade", False), ("Seat reservation", True), ("Checked bag", True)))
        items = [
            Item("Return ticket", self._price(HOME, 9000, 24000)),
            Item(extra[0], self._price(HOME, 800, 4000), extra[1]),
        ]
        return self._add(self.name("Travel", "Tickets"), HOME, trip.days[0], "Travel", trip, items)

    def credit_note(self, ticket: Receipt) -> Receipt:
        """It is dated after the trip, perhaps during the next."""
        day, items = (
            ticket.day + timedelta(self._world.randint(6, 11)),
            [Item("Delay refund", -self._price(HOME, 1500, 6000))],
        )
        note = self._add(ticket.merchant, HOME, day, "Travel", ticket.trip, items)
        note.refunds = ticket
        return note

    def taxi(self, trip: Trip, day: date) -> Receipt:
        items = [Item("Fare", self._price(trip.city, 1400, 4800))]
        return self._tipped(self._add(self.name("Cabs", "Taxis"), trip.city, day, "Travel", trip, items))

    def hotel(self, trip: Trip, *, over_the_limit: bool) -> Receipt:
        world, nights, limit = self._world, len(trip.days) - 1, self.policy.limit(trip, "Hotel")
        room = self._price(trip.city, limit * (1.08 if over_the_limit else 0.7), limit * 1.15) * nights
        items = [Item(f"Room, {nights} nights", room), Item("City tax", self._price(trip.city, 200, 400) * nights)]
        extras = world.sample(("Minibar", "In-room film", "Spa entry"), world.randint(0, 2))
        items += (Item(each, self._price(trip.city, 600, 2500), is_paid=False) for each in extras)
        return self._add(self.name("Hotel", "Inn", "Lodge"), trip.city, trip.days[-1], "Hotel", trip, items)

    def meal(self, trip: Trip, day: date, least: float, most: float) -> Receipt:
        """Before any tip, it comes to a share of the day's limit between `least` and `most`."""
        world, limit = self._world, self.policy.limit(trip, "Meals")
        cost, is_strong = world.uniform(least, most) * limit, world.random() < 0.5
        is_paid = self.policy.setting.pays_for_drink or not is_strong
        courses = ((_MAINS, 0.58, True), (_SIDES, 0.25, True), (_STRONG if is_strong else _SOFT, 0.17, is_paid))
        items = [
            Item(world.choice(names), self._price(trip.city, cost * s, cost * s), paid) for names, s, paid in courses
        ]
        if world.random() < 0.15:
            items.append(Item(world.choice(("Souvenir mug", "Newspaper")), self._price(trip.city, 300, 700), False))
        return self._tipped(
            self._add(self.name("Bistro", "Kitchen", "Cafe", "Grill"), trip.city, day, "Meals", trip, items)
        )

    def share(self, receipt: Receipt) -> None:
        """Make it a bill of which the traveller alone knows what part was for work."""
        world = self._world
        if receipt.category == "Meals":
            receipt.guests = world.randint(2, 4)
            receipt.items = [Item(f"{receipt.guests} x {a}", b * receipt.guests, c) for a, b, c in receipt.items]
        even = sum(each.price for each in receipt.items) / max(2, receipt.guests)
        receipt.own_part = 10 * round(even * world.uniform(0.55, 0.85) / 10)

    def _tipped(self, receipt: Receipt) -> Receipt:
        receipt.tip = 10 * round(receipt.total * self._world.choice((0, 0, 0.06, 0.15, 0.26)) / 10)
        return receipt

    def _price(self, city: City, least: float, most: float) -> int:
        """In the city's money, for pence within these bounds. It is round enough for a tip's limit to be exact."""
        return 10 * round(self._world.uniform(least, most) * USUAL_RATES.get(city.currency, 1) / 10)

    def _add(
        self, merchant: str, city: City, day: date, category: Category, trip: Trip | None, items: list[Item]
    ) -> Receipt:
        self.receipts.append(Receipt(self._numbers.pop(), merchant, city, day, category, trip, items))
        return self.receipts[-1]
