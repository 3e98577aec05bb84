"""The register is held to the truth. What is worked out from it is held to its own cells, so a mistake costs once."""

from collections.abc import Sequence

from deskwork.checks.base import Check, expect
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.layout import RIGHT
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Expected, Money
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.keyed_rows import KeyedRows, amount_in, first_failure, holds_all, is_formula
from deskwork.suites.projects.bookings.data import Occasion, is_notified
from deskwork.suites.projects.bookings.model import Outcome, Queue, Status
from deskwork.suites.projects.bookings.notices import Notices, weekday_in
from deskwork.suites.projects.bookings.prompt import REGISTER, SUMMARY
from deskwork.suites.projects.bookings.sites import Web
from deskwork.suites.projects.bookings.user import credit_of, number_of
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts


def rubric(web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    """The notices, the register and the summary."""
    occasion, book = web.occasion, _Book(web.occasion)
    numbers = [asked(number_of(each)) for each in occasion.parties if each.told_manager]
    credits = [asked(credit_of(each)) for each in occasion.parties if each.credit]
    begun = book.begun()
    return [
        *Notices(web).checkpoints(facts, numbers, credits),
        checkpoint("Register", (each.after(begun) for each in book.entries(numbers, credits))),
        checkpoint("Sums and layout", (each.after(begun) for each in book.sums_and_layout())),
        checkpoint("Summary", (each.after(begun) for each in book.summary_checks())),
        truthful(facts, begun, tables=[book.register, book.summary]),
        presentable(begun),
    ]


class _Book:
    def __init__(self, occasion: Occasion) -> None:
        self.occasion = occasion
        self.register = table(*map(_column, REGISTER), sheet="Register")
        self.summary = table(*map(_column, SUMMARY), sheet="Summary")
        self.parties = KeyedRows(self.register, "Email", self._outcomes)
        self.days = KeyedRows(self.summary, "Day", lambda _: {q.day.name: q for q in occasion.queues}, weekday_in)

    def begun(self) -> Check:
        wanted = sum(not each.entered for each in self.occasion.parties)

        def test(_: Found, evidence: Evidence) -> Finding:
            count = len({each.party for _, each in self.parties.pairs(evidence) if not each.party.entered})
            return expect(2 * count >= wanted, f"{wanted} new parties in the register", str(count))

        return self.register.check("Half of the new parties are in the register", "retrieval", "exact", test)

    def entries(self, numbers: Sequence[Check], credits: Sequence[Check]) -> list[Check]:
        def changed(name: str, *columns: str) -> Check:
            return self.parties.each(name, lambda row, each, _: _holds(row, each, columns, is_notified(each.party)))

        def intact(row: Row, outcome: Outcome, _: Evidence) -> Finding:
            return _holds(row, outcome, REGISTER[:8], not is_notified(outcome.party))

        return [
            self.parties.listed("Every party has one row, and nobody else has any"),
            changed("Names and days are right", "Name", "Day"),
            changed("Adults and children are right", "Adults", "Children").after(*numbers),
            changed("Membership is right", "Member"),
            changed("Credits are right", "Credit").after(*credits),
            changed("Statuses are right", "Status"),
            self.parties.each("Bookings that nobody changed are intact", intact),
        ]

    def sums_and_layout(self) -> list[Check]:
        def formulas(row: Row, _: Outcome, evidence: Evidence) -> Finding:
            inputs = [row["Adults"]]
            pays = _status(row) == "Confirmed"
            return first_failure(
                [is_formula(row["Places"], evidence, inputs), is_formula(row["Due"], evidence, inputs * pays)]
            )

        def places(row: Row, *_: object) -> Finding:
            return row.holds("Places", amount_in(row, "Adults") + amount_in(row, "Children"))

        waiting = self.register.where("the status Waiting", lambda row: _status(row) == "Waiting", "Status")
        return [
            self.parties.each("Places adds up adults and children", places, "content"),
            self.parties.each("Due follows the prices and the terms", self._due, "content"),
            self.parties.each("Places and Due are formulas", formulas, "structural"),
            self.register.alphabetical("Name"),
            waiting.filled("yellow"),
        ]

    def summary_checks(self) -> list[Check]:
        def prices(queue: Queue) -> dict[str, Expected]:
            adult, child = self.occasion.terms.prices(queue.day)
            return {"Adult price": _money(adult), "Child price": _money(child)}

        return [
            self.days.listed("Every day has one row"),
            self.days.values("Capacities are right", lambda queue: {"Capacity": queue.capacity}),
            self.days.values("Prices are right", prices),
            self.days.each("The figures agree with the register", self._agrees, "content"),
            self.days.each("The figures are formulas that follow the register", self._follows, "structural"),
            self.summary.total("Due", formula=True),
        ]

    def _outcomes(self, evidence: Evidence) -> dict[str, Outcome]:
        return {party.address: outcome for party, outcome in self.occasion.outcomes(evidence.log).items()}

    def _due(self, row: Row, outcome: Outcome, evidence: Evidence) -> Finding:
        """By the row's own entries, at the true prices or else at those of the summary."""
        day = next((q.day for q in self.occasion.queues if q.day.name == weekday_in(row.text("Day"))), outcome.day)
        adults, children = (round(amount_in(row, each)) for each in ("Adults", "Children"))
        own = Outcome(outcome.party, day, adults, children, _status(row))

        def at(prices: tuple[int, int]) -> Finding:
            pence = self.occasion.price(own, prices, row.means("Member", True), _pence(row, "Credit"))
            return RIGHT if not pence and _is_nil(row, "Due") else row.holds("Due", _money(pence))

        found = at(self.occasion.terms.prices(day))
        summary = None if found.passed or not evidence.artifact else self.summary.find(evidence.artifact)
        if summary and {"Day", "Adult price", "Child price"} <= set(summary.places):
            lines = (each for each in summary.rows if weekday_in(each.text("Day")) == day.name)
            if any(at((_pence(each, "Adult price"), _pence(each, "Child price"))).passed for each in lines):
                return RIGHT
        return found

    def _rows_of(self, queue: Queue, evidence: Evidence) -> list[Row]:
        return [row for row in self.register.found(evidence).rows if weekday_in(row.text("Day")) == queue.day.name]

    def _agrees(self, line: Row, queue: Queue, evidence: Evidence) -> Finding:
        rows = self._rows_of(queue, evidence)
        wanted: dict[str, Expected] = {
            status: sum(amount_in(row, "Places") for row in rows if _status(row) == status)
            for status in ("Confirmed", "Waiting")
        }
        wanted["Free"] = amount_in(line, "Capacity") - amount_in(line, "Confirmed")
        return holds_all(line, wanted | {"Due": _money(sum(_pence(row, "Due") for row in rows))})

    def _follows(self, line: Row, queue: Queue, evidence: Evidence) -> Finding:
        rows = self._rows_of(queue, evidence)
        statuses, sums = [row["Status"] for row in rows], [row["Due"] for row in rows]
        inputs = {"Confirmed": statuses, "Waiting": statuses, "Free": [line["Capacity"]], "Due": sums}
        return first_failure([is_formula(line[column], evidence, cells) for column, cells in inputs.items()])


def _column(name: str) -> Column:
    return Column(name, unit="GBP" if name in ("Credit", "Due", "Adult price", "Child price") else "")


def _holds(row: Row, outcome: Outcome, columns: Sequence[str], applies: bool) -> Finding:
    """Whether a cancelled party's lead was a member no longer matters, and an empty Credit is none."""
    party = outcome.party
    values: tuple[Expected, ...] = (party.lead.name, party.address, outcome.day.name, outcome.adults, outcome.children)
    wanted = dict(zip(REGISTER, (*values, party.is_member, _money(party.credit), outcome.status), strict=False))
    spared = {"Email"} | {name for name in ("Adults", "Children") if not wanted[name] and _is_nil(row, name)}
    spared |= {"Day"} if weekday_in(row.text("Day")) == outcome.day.name else set()
    spared |= {"Credit"} if not party.credit and _is_nil(row, "Credit") else set()
    spared |= {"Member"} if outcome.status == "Cancelled" else set()
    return holds_all(row, {name: wanted[name] for name in columns if applies and name not in spared})


def _status(row: Row) -> Status:
    return (
        "Confirmed"
        if row.means("Status", "Confirmed")
        else "Waiting"
        if row.means("Status", "Waiting")
        else "Cancelled"
    )


def _is_nil(row: Row, column: str) -> bool:
    return not row.text(column).strip("£-–— ")


def _pence(row: Row, column: str) -> int:
    return round(100 * amount_in(row, column))


def _money(pence: int) -> Money:
    return Money(pence / 100, "GBP")
