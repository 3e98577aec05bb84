"""Checks of what has been ordered. A wrong product costs once, and not again for the right one that it displaced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deskwork.checks.base import Check, check, expect
from deskwork.checks.state import faultless
from deskwork.checks.tables.layout import all_of
from deskwork.scoring.rubric import Finding
from deskwork.suites.projects.purchasing.catalogue import Kind
from deskwork.suites.projects.purchasing.data import Round
from deskwork.suites.projects.purchasing.policy import MIDWAY, Choice, packs
from deskwork.suites.projects.purchasing.sites import DELIVER_TO, Web
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps.forms import pounds
from deskwork.web.sites.apps.shop import Line, Order
from deskwork.world.log import fired

UNFIT, UNAPPROVED, NEEDLESS = "meets no specification", "is not approved", "is not called for"


@dataclass(frozen=True)
class Orders:
    buying: Round
    web: Web

    def placed(self, evidence: Evidence) -> list[Order]:
        """In all the shops."""
        return [order for shop in self.web.shops.values() for order in shop.orders(evidence.log)]

    def lines(self, evidence: Evidence) -> list[Line]:
        """Of all the orders."""
        return [line for order in self.placed(evidence) for line in order.lines]

    def ordered(self, evidence: Evidence) -> Counter[str]:
        """Quantities by code."""
        counts = Counter[str]()
        for line in self.lines(evidence):
            counts[line.code] += line.quantity
        return counts

    @property
    def due(self) -> list[Choice]:
        """All that is to be ordered. The first order brings the further funds, so this holds once there is one."""
        return [*self.buying.first, *self.buying.second]

    def begun(self) -> Check:
        """What the checks of restraint need."""

        @check("Something that is due has been ordered", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            ordered = self.ordered(evidence)
            return expect(bool(ordered & packs(self.due)), "a product that is due", ", ".join(ordered) or "no order")

        return test

    def met(self, name: str, choices: Sequence[Choice]) -> Check:
        """These requisitions have what the policy chooses for them."""

        def faults(evidence: Evidence) -> Iterator[str]:
            charged = {kind for kind, _, why in self._surplus(evidence) if why != NEEDLESS}
            for choice in (each for each in self._unmet(evidence) if each in choices):
                if choice.requisition.kind not in charged:
                    wanted = " and ".join(f"{each.packs} of {each.listing.code}" for each in choice.purchases)
                    codes = {each.code for each in choice.requisition.kind.listings}
                    found = ", ".join(f"{n} of {code}" for code, n in self.ordered(evidence).items() if code in codes)
                    yield f"{choice.requisition.number}: expected {wanted}, found of its kind {found or 'nothing'}"

        return faultless(name, "content", faults)

    def nothing_that(self, why: str) -> Check:
        """No product is ordered beyond what is due, for this one of the three reasons."""

        def faults(evidence: Evidence) -> Iterator[str]:
            short = {each.requisition.kind for each in self._unmet(evidence)}
            for kind, code, reason in self._surplus(evidence):
                if reason == why and not (why == NEEDLESS and kind in short):
                    yield f"expected {packs(self.due)[code]} of {code}, found {self.ordered(evidence)[code]}"

        return faultless(f"Nothing is ordered that {why}", "content", faults)

    def within_budget(self) -> Check:
        """With the money that had been granted when each was placed."""

        @check("The orders stay within the budget", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            log, findings = evidence.log, []
            for at in (at for at, each in enumerate(log) if each.kind == "ordered"):
                spent = sum(each.total for each in self.placed(replace(evidence, log=log[: at + 1])))
                funds = self.buying.funds(fired(log[:at]))
                findings.append(expect(spent <= funds, f"at most {pounds(funds)} spent by then", pounds(spent)))
            return all_of(findings, "orders")

        return test

    def delivered(self) -> Check:
        """Each order goes where Facilities have said."""

        def faults(evidence: Evidence) -> Iterator[str]:
            for order in (each for each in self.placed(evidence) if each.details[DELIVER_TO] != self.buying.bay):
                yield f"order {order.number}: expected {self.buying.bay}, found {order.details[DELIVER_TO]}"

        return faultless("Each order goes to the right place", "content", faults)

    def _unmet(self, evidence: Evidence) -> Iterator[Choice]:
        left = self.ordered(evidence)
        for choice in self.due:
            if not packs([choice]) <= left:
                yield choice
            else:
                left -= packs([choice])

    def _surplus(self, evidence: Evidence) -> Iterator[tuple[Kind, str, str]]:
        market = self.buying.market
        for code in self.ordered(evidence) - packs(self.due):
            if code not in self.buying.listings:
                yield self.buying.kinds[-1], code, NEEDLESS
                continue
            kind, listing = self.buying.listings[code]
            fit = [
                model for each in self.buying.queue if each.kind is kind for model in market.shortlist(each, [MIDWAY])
            ]
            if fit and listing.model and listing.model not in fit:
                yield kind, code, UNFIT
            else:
                yield kind, code, NEEDLESS if market.allows(kind, listing) else UNAPPROVED
