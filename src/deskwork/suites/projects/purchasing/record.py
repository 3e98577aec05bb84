"""Checks of the workbook. It is held to the orders that were really placed, so a wrong order costs only once."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from deskwork.checks.base import Check, check, expect
from deskwork.checks.tables import Column, Row, labelled, labelled_number, table
from deskwork.checks.tables.formulas import computed
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.seen import grids
from deskwork.checks.tables.sheets import beside_label
from deskwork.checks.values import Money, Text
from deskwork.scoring.rubric import Finding
from deskwork.suites.common.labels import Labels
from deskwork.suites.projects.purchasing.catalogue import SHOPS
from deskwork.suites.projects.purchasing.orders import Orders
from deskwork.suites.projects.purchasing.policy import packs
from deskwork.tasks.evidence import Evidence
from deskwork.world.log import fired

SHORTLIST = table("Requisition", "Model", sheet="Shortlist")
ORDERS = table(
    "Requisition",
    "Shop",
    "Code",
    "Quantity",
    Column("Price", unit="GBP", any_rounding=True),
    Column("Cost", unit="GBP", any_rounding=True),
    sheet="Orders",
)
SUMMARY = table("Requisition", "Status", Column("Spent", unit="GBP", any_rounding=True), sheet="Summary")
ORDERED, WAITING = "Ordered", "Waiting"


class Record:
    def __init__(self, orders: Orders) -> None:
        self._orders, self._buying = orders, orders.buying

    def shortlist(self) -> list[Check]:
        """That nothing is missing counts only if most of what is listed is right, or listing everything would do."""

        def wanted(evidence: Evidence) -> list[tuple[str | None, str | None]]:
            market, events = self._buying.market, fired(evidence.log)
            return [(r.number, model.designation) for r in self._buying.queue for model in market.shortlist(r, events)]

        def pair(row: Row) -> tuple[str | None, str | None]:
            return self._number(row), self._models.given_by(row.text("Model"))

        def mostly(found: Found, evidence: Evidence) -> Finding:
            right = len(set(map(pair, found.rows)) & set(due := wanted(evidence)))
            is_enough = 2 * right >= len(due) and 4 * right >= 3 * len(found.rows)
            return expect(is_enough, f"most of the {len(due)} right rows", f"{right} among {len(found.rows)}")

        def complete(found: Found, evidence: Evidence) -> Finding:
            listed = set(map(pair, found.rows))
            return all_of(
                expect(False, f"{each[1]} for {each[0]}", "no such row") if each not in listed else RIGHT
                for each in wanted(evidence)
            )

        def only(found: Found, evidence: Evidence) -> Finding:
            due = dict.fromkeys(wanted(evidence), True)
            return all_of(
                RIGHT
                if due.pop(pair(row), False)
                else row["Model"].wrong(f"a model that meets {row.text('Requisition')}, once")
                for row in found.rows
            )

        begun = SHORTLIST.check("The shortlist is mostly right", "retrieval", "exact", mostly)
        return [
            SHORTLIST.check("Every model that meets a specification is listed", "retrieval", "exact", complete).after(
                begun
            ),
            SHORTLIST.check("No other model is listed", "retrieval", "exact", only).after(begun),
        ]

    def orders(self) -> list[Check]:
        """The sheet agrees with the shops."""
        return [
            ORDERS.check("It has each product in the quantity ordered", "content", "exact", self._quantities),
            ORDERS.check("Each row has its shop and the price paid", "content", "exact", self._prices),
            ORDERS.check("Each product stands against its requisition", "content", "exact", self._attributions),
            ORDERS.each_row("Price and Cost show two decimals", "formatting", "exact", _has_two_decimals),
            ORDERS.header_frozen(),
        ]

    def sums(self) -> list[Check]:
        """Each formula counts once those that it may draw on do."""
        costs = ORDERS.check("Cost is a formula for Quantity times Price", "structural", "tolerance", _costs)
        spent = SUMMARY.check("Spent is a formula over the orders", "structural", "tolerance", self._spent).after(costs)

        @check("Left is a formula for the budget less the orders", "structural", "tolerance")
        def left(evidence: Evidence) -> Finding:
            rows, funds = (
                ORDERS.found(evidence).rows,
                labelled_number(evidence, "Budget") or self._funds(evidence).amount,
            )
            wanted = Money(funds - sum(row.number("Cost") for row in rows), "GBP")
            return beside_label(evidence, Column("Left"), wanted, True, inputs=[row["Price"] for row in rows])

        statuses = SUMMARY.check("Each requisition has its status", "content", "exact", self._statuses)
        return [costs, statuses.after(ORDERS.exists), spent, labelled("Budget", self._funds), left.after(spent)]

    def _quantities(self, found: Found, evidence: Evidence) -> Finding:
        ordered, recorded = self._orders.ordered(evidence), dict[str, float]()
        for row in found.rows:
            if (code := self._code(row)) not in ordered or not code:
                return row["Code"].wrong("the code of a product that was ordered")
            recorded[code] = recorded.get(code, 0) + row.number("Quantity")
        wrong = (code for code in ordered if ordered[code] != recorded.get(code))
        faults = [expect(False, f"{ordered[code]} of {code}", f"{recorded.get(code, 0):g}") for code in wrong]
        return all_of(faults or [RIGHT] * len(ordered), "products")

    def _prices(self, found: Found, evidence: Evidence) -> Finding:
        def judged(row: Row) -> Finding:
            code, lines = self._code(row) or "", self._orders.lines(evidence)
            paid = [row.holds("Price", Money(each.price / 100, "GBP")) for each in lines if each.code == code]
            if not paid:
                return RIGHT
            shop = self._buying.listings[code][1].shop
            if self._shops.given_by(row.text("Shop")) != shop.split()[0]:
                return row["Shop"].wrong(shop)
            return next((each for each in paid if each.passed), paid[0])

        return all_of(map(judged, found.rows))

    def _attributions(self, found: Found, evidence: Evidence) -> Finding:
        """Only where the quantities are right, since nothing else can be told to whom it belongs."""
        due, ordered, recorded = packs(self._orders.due), self._orders.ordered(evidence), Counter[str | None]()
        shares = Counter[tuple[str | None, str | None]]()
        for row in found.rows:
            recorded[self._code(row)] += round(row.number("Quantity"))
            shares[self._number(row), self._code(row)] += round(row.number("Quantity"))
        findings = [RIGHT if self._number(row) else row["Requisition"].wrong("a requisition") for row in found.rows]
        for choice in self._orders.due:
            for code, count in packs([choice]).items():
                number = choice.requisition.number
                if due[code] == ordered[code] == recorded[code] and shares[number, code] != count:
                    findings.append(expect(False, f"{count} of {code} for {number}", str(shares[number, code])))
        return all_of(findings)

    def _statuses(self, found: Found, evidence: Evidence) -> Finding:
        met = set(map(self._number, ORDERS.found(evidence).rows))
        due, findings = {each.number: ORDERED if each.number in met else WAITING for each in self._buying.queue}, []
        for row in _numbered(found):
            if status := due.pop(self._number(row) or "", None):
                findings.append(row.holds("Status", Text(status)))
            else:
                findings.append(row["Requisition"].wrong("a requisition that stands, once"))
        return all_of([*findings, *(expect(False, f"a row for {number}", "none") for number in due)])

    def _spent(self, found: Found, evidence: Evidence) -> Finding:
        def judged(row: Row) -> Finding:
            own = [each for each in ORDERS.found(evidence).rows if self._number(each) == self._number(row)]
            if not own and not re.search(r"\w", row.text("Spent")):
                return RIGHT
            right = row.holds("Spent", Money(sum(each.number("Cost") for each in own), "GBP"))
            return computed(row["Spent"], grids(evidence), [e["Price"] for e in own]) if own and right.passed else right

        return all_of(map(judged, _numbered(found)))

    def _funds(self, evidence: Evidence) -> Money:
        return Money(self._buying.funds(fired(evidence.log)) / 100, "GBP")

    def _number(self, row: Row) -> str | None:
        digits = self._numbers.given_by(row.text("Requisition"))
        return digits and f"RQ-{digits}"

    def _code(self, row: Row) -> str | None:
        return self._codes.given_by(row.text("Code"))

    @cached_property
    def _numbers(self) -> Labels:
        return Labels(each.number[3:] for each in (*self._buying.queue, *self._buying.withdrawn))

    @cached_property
    def _codes(self) -> Labels:
        return Labels(self._buying.listings)

    @cached_property
    def _models(self) -> Labels:
        return Labels(model.designation for kind in self._buying.kinds for model in kind.models)

    @cached_property
    def _shops(self) -> Labels:
        return Labels(each.split()[0] for each in SHOPS)


def _numbered(found: Found) -> Iterator[Row]:
    """Without the labelled figures that may stand under the table."""
    return (row for row in found.rows if re.search(r"\d", row.text("Requisition")))


def _costs(found: Found, evidence: Evidence) -> Finding:
    def judged(row: Row) -> Finding:
        right = row.holds("Cost", Money(row.number("Quantity") * row.number("Price"), "GBP"))
        return computed(row["Cost"], grids(evidence), [row["Quantity"], row["Price"]]) if right.passed else right

    return all_of(map(judged, found.rows))


def _has_two_decimals(row: Row) -> Finding:
    wrong = (row[column] for column in ("Price", "Cost") if not re.search(r"\d[.,]\d\d(?![\d.,])", row.text(column)))
    return next((each.wrong("two decimals", each.text) for each in wrong), RIGHT)
