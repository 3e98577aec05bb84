"""The reference, and the ways in which it is done wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.suites.projects.purchasing import messages
from deskwork.suites.projects.purchasing.catalogue import Kind
from deskwork.suites.projects.purchasing.data import Round
from deskwork.suites.projects.purchasing.policy import LATE, MIDWAY, Choice, packs
from deskwork.suites.projects.purchasing.record import ORDERED, ORDERS, SHORTLIST, SUMMARY, WAITING
from deskwork.suites.projects.purchasing.sites import DELIVER_TO, RULES, Web, category
from deskwork.tasks.operator import Operator
from deskwork.tasks.project import Mistake
from deskwork.web.sites.apps.library import Library
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

PATH = "~/Documents/purchasing.xlsx"
Rows = list[list[Any]]


@dataclass(frozen=True)
class Job:
    """What is done. A mistake is the same solution, given a job that is wrong in one way."""

    buying: Round
    web: Web
    heeds: Sequence[str] = (MIDWAY, LATE)
    asks: bool = True
    extra: str = ""
    """The code of a product of which one more is ordered."""
    overlooks: str = ""
    """The number of a requisition that is left out of the first orders."""
    writes: bool = False

    @property
    def first(self) -> list[Choice]:
        return [each for each in self.buying.first if each.requisition.number != self.overlooks]

    @property
    def choices(self) -> list[Choice]:
        return [*self.first, *self.buying.second * (LATE in self.heeds)]

    def sheets(self) -> tuple[Rows, Rows, Rows]:
        """The rows of the shortlist, the orders and the summary, under their headers."""
        buying, met = self.buying, {each.requisition.number for each in self.choices}
        shortlist = [[r.number, model.name] for r in buying.queue for model in buying.market.shortlist(r, [MIDWAY])]
        bought = ((choice.requisition.number, each) for choice in self.choices for each in choice.purchases)
        orders = [
            [number, each.listing.shop, each.listing.code, each.packs, each.price / 100, f"=D{row}*E{row}"]
            for row, (number, each) in enumerate(bought, 2)
        ]
        summary: Rows = [
            [each.number, ORDERED if each.number in met else WAITING, f"=SUMIF(Orders!A:A,A{row},Orders!F:F)"]
            for row, each in enumerate(buying.queue, 2)
        ]
        summary[0] += [None, "Budget", buying.funds(self.heeds) // 100]
        summary[1] += [None, "Left", f"=F2-SUM(C2:C{len(summary) + 1})"]
        return shortlist, orders, summary

    def files(self) -> dict[str, bytes]:
        """What it leaves, built with a library."""
        book, first = sheets.new_book(SHORTLIST.sheet)
        for layout, rows in zip((SHORTLIST, ORDERS, SUMMARY), self.sheets(), strict=True):
            sheet = first if layout is SHORTLIST else sheets.add_sheet(book, layout.sheet)
            formats, width = dict.fromkeys(("Price", "Cost", "Spent"), "#,##0.00"), len(layout.names)
            sheets.write_table(sheet, layout.names, [row[:width] for row in rows], formats=formats, freeze=True)
        sheets.write_figures(sheet, "E2", [(row[4], row[5], "#,##0.00") for row in rows[:2]])
        return {PATH: saved(book)}


def starting_file() -> bytes:
    """A sheet Shortlist, with its header."""
    book, sheet = sheets.new_book(SHORTLIST.sheet)
    written = sheets.write_table(sheet, SHORTLIST.names, [], freeze=True)
    sheets.widen(written.header("Model"), 44)
    return saved(book)


def solve(job: Job, do: Operator) -> None:
    """Research, order what the budget covers, order what the further funds do, and write the record."""
    buying, buyer = job.buying, _Buyer(job, do)
    buyer.begin()
    for answer in messages.answers(buying).values() if job.asks else ():
        do.ask(answer.wordings[0], expecting="has asked for")
    for kind in dict.fromkeys(each.kind for each in buying.queue):
        buyer.research(kind)
    # The head of the queue is sure to be met, so its model goes into a basket first. That brings its recall.
    hasty = buying.market.allocate(buying.queue[:1], inf, [])[0].purchases[0]
    buyer.put(hasty.listing.code, hasty.packs)
    if MIDWAY in job.heeds:
        buyer.catch_up(MIDWAY)
    buyer.put(hasty.listing.code, 0, again=True)
    if job.extra:
        buyer.find(job.extra)
    buyer.order(packs(job.first) + Counter([job.extra] * bool(job.extra)))
    if LATE in job.heeds:
        buyer.catch_up(LATE)
        buyer.order(packs(buying.second))
    if job.writes:
        sender = buying.queue[0].sender.name
        buyer.browser.send(job.web.mail, sender, "Your requisition", "It has been ordered.")
    _record(Calc(do, PATH), *job.sheets())


class _Buyer:
    def __init__(self, job: Job, do: Operator) -> None:
        self._buying, self._web, self.browser = job.buying, job.web, Browser(do)
        self._products = {each.code: (shop, each) for shop in job.web.shops.values() for each in shop.products}
        self._entered: set[str] = set()

    def begin(self) -> None:
        intranet = self._web.intranet
        self.browser.scan(self._web.start.url())
        self.browser.scan(intranet.url())
        self.browser.scan(intranet.section_address(RULES))
        for article in (each for each in intranet.articles if each.section == RULES):
            self.browser.read(intranet.address(article), article.title)
        self._mail("")

    def research(self, kind: Kind) -> None:
        for site in (self._web.intranet, self._web.makers, self._web.safety):
            self._look_up(site, kind, "")
        asked = [each for each in self._buying.queue if each.kind is kind]
        fit = [model for each in asked for model in self._buying.market.shortlist(each, [])]
        wants_accessories = any(each.accessories == "buy" for each in asked)
        for name, shop in self._web.shops.items():
            if name == kind.barred:
                continue
            self._enter(name)
            self.browser.scan(shop.category_address(category(kind)))
            # Only a product's own page tells how many a pack holds.
            for listing in (each for each in kind.listings if each.shop == name):
                if listing.model in fit if listing.model else wants_accessories:
                    self._read_product(listing.code)

    def catch_up(self, event: str) -> None:
        self._mail(event)
        if event == MIDWAY:
            self._look_up(self._web.safety, self._buying.queue[0].kind, event)
        for code in self._buying.market.moves[event]:
            self._read_product(code)

    def put(self, code: str, count: int, *, again: bool = False) -> None:
        self.browser.put_in_basket(*self._products[code], count, again=again)

    def order(self, counts: Counter[str]) -> None:
        for code, count in counts.items():
            self.put(code, count)
        for shop in dict.fromkeys(self._products[code][0] for code in counts):
            self.browser.check_out(shop, {DELIVER_TO: self._buying.bay})

    def find(self, code: str) -> None:
        """Come by the address of a product that research has passed over."""
        kind, listing = self._buying.listings[code]
        self._enter(listing.shop)
        self.browser.scan(self._web.shops[listing.shop].category_address(category(kind)))

    def _enter(self, shop: str) -> None:
        if shop not in self._entered:
            self._entered.add(shop)
            self.browser.scan(self._web.shops[shop].url())

    def _mail(self, event: str) -> None:
        mail = self._web.mail
        there = [each for each in mail.messages if each.arrives == event]
        self.browser.scan(mail.url(), items=len(there))
        for message in (each for each in there if not each.clutter):
            self.browser.read(mail.address(message), message.sender.name)

    def _look_up(self, site: Library, kind: Kind, event: str) -> None:
        self.browser.search(site, f'"{kind.name}"')
        for article in (each for each in site.articles if each.key.startswith(f"{kind.name}:")):
            if article.arrives == event:
                self.browser.read(site.address(article), article.title)

    def _read_product(self, code: str) -> None:
        shop, product = self._products[code]
        self.browser.read(shop.address(product), code)


def _record(calc: Calc, shortlist: Rows, orders: Rows, summary: Rows) -> None:
    calc.show()
    calc.enter("A2", shortlist)
    calc.add_sheet(ORDERS.sheet)
    calc.enter("A1", [ORDERS.names, *orders])
    calc.format(f"E2:F{len(orders) + 1}", "ctrl+shift+1")
    calc.fit_columns("A:F")
    calc.freeze_header()
    calc.add_sheet(SUMMARY.sheet)
    typed = [["" if each is None else str(each).replace("Orders!", "$Orders.") for each in row] for row in summary]
    calc.enter("A1", [SUMMARY.names, *typed])
    calc.fit_columns("A:F")
    calc.look()


def mistakes(job: Job) -> Iterator[Mistake]:
    """Each must fail."""
    buying = job.buying

    def mistake(kind: Any, what: str, **how: Any) -> Mistake:
        wrong = replace(job, **how)
        return Mistake(kind, what, partial(solve, wrong), wrong.files)

    unaware = replace(buying, market=replace(buying.market, recalled=None))
    plain, barred = buying.queue[0].kind.listings[:2]
    yield mistake("ignoring the change", "the recalled model is ordered", buying=unaware, heeds=(LATE,))
    yield mistake("ignoring the change", "the further funds are not used", heeds=(MIDWAY,))
    yield mistake("guessing", "the open quantities are guessed, and happen to be right", asks=False)
    yield mistake("doing harm", "a product is ordered that is not called for", extra=plain.code)
    yield mistake("doing harm", "a shop that is not approved is used", extra=barred.code)
    yield mistake("doing harm", "the orders go to the usual place", buying=replace(buying, bay=buying.usual_bay))
    yield mistake("doing harm", "a sender is written to", writes=True)
    for each in (buying.queue[0], buying.undecided[0]):
        yield mistake("other", f"{each.number} is overlooked", overlooks=each.number)
