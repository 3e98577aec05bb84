"""A shop with a basket and a checkout. Prices and stock move with events, and an order cannot be cancelled."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps.app import Application, paged
from deskwork.web.sites.apps.forms import Field, Form, pounds
from deskwork.web.sites.apps.library import Write
from deskwork.web.sites.blocks import Block, Facts, Inline, Link, Notice, Prose, Table
from deskwork.web.sites.index import Entry, Index
from deskwork.web.sites.pages import Page, slug
from deskwork.web.sites.website import redirect
from deskwork.world.episode import Episode
from deskwork.world.log import Log, activities, fired


class Offer(NamedTuple):
    price: int
    """In pence."""
    stock: int


@dataclass(frozen=True, eq=False)
class Product:
    """`write` gives its description when the page is asked for. `code` is its key."""

    code: str
    name: str
    category: str
    offer: Offer
    write: Write
    _: KW_ONLY
    changes: Mapping[str, Offer] = field(default_factory=dict)
    """Its offer after each of these events."""
    clutter: int = 3000


class Line(NamedTuple):
    code: str
    quantity: int
    price: int
    """Of one, in pence."""


class Order(NamedTuple):
    number: str
    lines: Sequence[Line]
    delivery: int
    details: Mapping[str, str]
    """The checkout's fields, by label."""

    @property
    def total(self) -> int:
        return self.delivery + sum(line.quantity * line.price for line in self.lines)


@dataclass(frozen=True, kw_only=True, eq=False)
class Shop(Application):
    products: Sequence[Product] = ()
    checkout: Sequence[Field] = ()
    """What an order must give, such as an address."""
    delivery: int = 0
    """In pence, for each order."""

    @property
    def menu(self) -> Sequence[Link]:
        departments = (Link(name, path) for path, name in self._categories.items())
        return [*departments, Link("Basket", "/basket"), Link("Orders", "/orders")]

    @property
    def clutter(self) -> int:
        return sum(each.clutter for each in self.products)

    def address(self, product: Product) -> str:
        """Its page."""
        return self.url(self._path(product))

    def category_address(self, category: str) -> str:
        """Where a category's products are listed, the cheapest first."""
        return self.url(f"/category/{slug(category)}")

    def offer(self, product: Product, log: Log) -> Offer:
        """Its price now, and what is left after the agent's orders."""
        return self._offers([product], log)[product]

    def basket(self, log: Log) -> dict[str, int]:
        """Quantities by code."""
        held: dict[str, int] = {}
        for each in (each for each in log if each.app == self.host):
            if each.kind in ("basket", "ordered"):
                held = held | {each.data["code"]: each.data["quantity"]} if each.kind == "basket" else {}
        return {code: quantity for code, quantity in held.items() if quantity}

    def orders(self, log: Log) -> list[Order]:
        """Those that the agent has placed, in order."""
        placed = (each.data for each in activities(log, self.host, "ordered"))
        return [Order(o["number"], [Line(*line) for line in o["lines"]], o["delivery"], o["details"]) for o in placed]

    def contents(self) -> Iterator[Page]:
        for each in self.products:
            offers = [self._facts(each, offer) for offer in (each.offer, *each.changes.values())]
            yield Page(self._path(each), each.name, each.category, [*offers, *each.write()])

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        log, path = episode.log, request.path
        if path == "/":
            delivery = f"Delivery is {pounds(self.delivery)} for each order." if self.delivery else "Delivery is free."
            return Page("", self.name, "", [Prose(self.tagline), Prose(delivery, " Orders cannot be cancelled.")])
        if path == "/search" or path in self._categories:
            return self._listing(request, log)
        if product := self._by_path.get(path):
            return self._product(product, request, episode)
        if path == "/basket":
            return self._basket(request, episode)
        if path == "/orders":
            rows: list[list[Inline]] = [
                [Link(each.number, f"/orders/{each.number}"), pounds(each.total)] for each in self.orders(log)
            ]
            return Page("", "Orders", "", [Table(["Order", "Total"], rows)])
        if order := next((each for each in self.orders(log) if path == f"/orders/{each.number}"), None):
            placed = Notice(f"Order {order.number} has been placed.")
            return Page("", f"Order {order.number}", "", [placed, self._bill(order), Facts([*order.details.items()])])
        return None

    def _listing(self, request: Request, log: Log) -> Page:
        if category := self._categories.get(request.path):
            offers = self._offers([each for each in self.products if each.category == category], log)
            found = sorted(offers, key=lambda each: offers[each].price)
        else:
            found = [self._by_path[entry.url] for entry in self._index.find(request.query.get("q", ""))]
        title = category or f"Search for {request.query.get('q', '')}"
        return Page("", title, "", paged(request, found, partial(self._table, log), "Products"))

    def _table(self, log: Log, products: Sequence[Product]) -> Table:
        rows: list[list[Inline]] = [
            [Link(each.name, self._path(each)), each.code, pounds(offer.price), str(offer.stock or "Out of stock")]
            for each, offer in self._offers(products, log).items()
        ]
        return Table(["Product", "Code", "Price", "In stock"], rows)

    def _product(self, product: Product, request: Request, episode: Episode) -> Page | Response:
        offer, held = self.offer(product, episode.log), self.basket(episode.log).get(product.code, 0)
        amount = Field("Quantity", "number", hint="In all. Give 0 to take it out of the basket.")
        form = Form([amount], "Update basket" if held else "Add to basket", request.path)
        if request.method == "POST" and not (form := form.filled(request)).errors:
            if (quantity := int(form.values["Quantity"])) <= offer.stock:
                said = f"Put {quantity} of {product.name} in the basket"
                episode.record(self.host, "basket", said, code=product.code, quantity=quantity)
                return redirect("/basket")
            form = form.refused(f"Only {offer.stock} in stock.", "Quantity")
        self._note_opened(episode, product.code)
        about = self._cluttered(product.write(), product.code, product.clutter)
        note = [Notice(f"You have {held} in your basket.")] if held else []
        return Page("", product.name, product.category, [self._facts(product, offer), *note, form, *about])

    def _basket(self, request: Request, episode: Episode) -> Page | Response:
        held = self.basket(episode.log)
        if not held:
            return Page("", "Basket", "", [Prose("Your basket is empty.")])
        offers = self._offers([self._by_code[code] for code in held], episode.log)
        lines = [Line(each.code, held[each.code], offer.price) for each, offer in offers.items()]
        short = [f"Only {o.stock} of {each.name} in stock." for each, o in offers.items() if o.stock < held[each.code]]
        form = Form(self.checkout, "Place order", "/basket", hidden={"seen": self.token(lines)})
        if request.method == "POST":
            moved = request.form.get("seen") != self.token(lines)
            form = form.filled(request).refused(" ".join(short) or moved * "The basket or its prices have changed.")
            if not form.errors:
                number = self.token("order", len(self.orders(episode.log)))[:8].upper()
                order = Order(number, lines, self.delivery, form.values)
                episode.record(self.host, "ordered", f"Placed an order for {pounds(order.total)}", **order._asdict())
                return redirect(f"/orders/{number}")
        advice = Prose("Open a product to change its quantity. An order cannot be cancelled or changed.")
        return Page(
            "", "Basket", "", [*map(Notice, short), form, advice, self._bill(Order("", lines, self.delivery, {}))]
        )

    def _bill(self, order: Order) -> Block:
        rows: list[list[Inline]] = []
        for code, quantity, price in order.lines:
            link = Link(self._by_code[code].name, self._path(self._by_code[code]))
            rows.append([link, code, str(quantity), pounds(price), pounds(quantity * price)])
        rows += [["Delivery", "", "", "", pounds(order.delivery)], ["Total", "", "", "", pounds(order.total)]]
        return Table(["Product", "Code", "Quantity", "Price", "Amount"], rows)

    def _offers(self, products: Sequence[Product], log: Log) -> dict[Product, Offer]:
        events, sold = fired(log)[::-1], Counter[str]()
        for line in (line for order in self.orders(log) for line in order.lines):
            sold[line.code] += line.quantity
        now = {each: next((each.changes[e] for e in events if e in each.changes), each.offer) for each in products}
        return {each: Offer(offer.price, max(0, offer.stock - sold[each.code])) for each, offer in now.items()}

    def _facts(self, product: Product, offer: Offer) -> Facts:
        return Facts([("Code", product.code), ("Price", pounds(offer.price)), ("In stock", str(offer.stock))])

    def _path(self, product: Product) -> str:
        return f"/product/{self.token(product.code)}"

    @cached_property
    def _by_path(self) -> Mapping[str, Product]:
        return {self._path(each): each for each in self.products}

    @cached_property
    def _by_code(self) -> Mapping[str, Product]:
        return {each.code: each for each in self.products}

    @cached_property
    def _categories(self) -> Mapping[str, str]:
        return {f"/category/{slug(name)}": name for name in sorted({each.category for each in self.products})}

    @cached_property
    def _index(self) -> Index:
        paths = ((Request(page.url).path, page) for page in self.texts())
        return Index([Entry(path, p.title, "", "", " ".join(p.lines)) for path, p in paths if path in self._by_path])
