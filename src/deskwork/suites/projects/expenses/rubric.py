"""The statement is held to the truth. What is worked out from it is held to its own cells, so a mistake costs once."""

from collections.abc import Callable, Sequence

from deskwork.checks.base import Check, expect
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.layout import RIGHT
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Expected, Money, Number
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.keyed_rows import KeyedRows, amount_in, first_failure, holds_all, is_formula
from deskwork.suites.projects.expenses.filings import Filings, pence
from deskwork.suites.projects.expenses.model import CATEGORIES, Category, Entry, Receipt, Trip
from deskwork.suites.projects.expenses.prompt import STATEMENT, TRIPS
from deskwork.suites.projects.expenses.sites import Web
from deskwork.suites.projects.expenses.user import answers
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts
from deskwork.world.log import fired

_IN_POUNDS = ("Charged", "Sterling", *TRIPS[1:])


def rubric(web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    """The claims, the statement and the sheet of trips."""
    filings, questions = Filings(web), {receipt: asked(each) for receipt, each in answers(web.expenses).items()}
    by_category = {name: [each for bill, each in questions.items() if bill.category == name] for name in CATEGORIES}
    book = _Book(web, filings)
    begun = book.begun()
    return [
        *filings.checkpoints(by_category),
        checkpoint("Statement", (each.after(begun) for each in book.entries([*questions.values()]))),
        checkpoint("Sums and marks", (each.after(begun) for each in book.sums_and_marks())),
        checkpoint("Trips", (each.after(begun) for each in book.trip_checks())),
        truthful(facts, begun, tables=[book.statement, book.summary]),
        presentable(begun),
    ]


class _Book:
    def __init__(self, web: Web, filings: Filings) -> None:
        self.expenses, self.filings = web.expenses, filings
        self.statement = table(*map(_column, STATEMENT), sheet="Statement")
        self.summary = table(*map(_column, TRIPS), sheet="Trips")
        self.lines = KeyedRows(self.statement, "Line", self._entries)
        self.trips = KeyedRows(
            self.summary, "Trip", lambda _: {each.code: each for each in web.expenses.trips}, str.upper
        )

    def begun(self) -> Check:
        def test(_: Found, evidence: Evidence) -> Finding:
            rows = [row for row, entry in self.lines.pairs(evidence) if entry.claimed]
            count = sum(_is_claimed(row) and bool(amount_in(row, "Allowed")) for row in rows)
            return expect(bool(rows) and 2 * count >= len(rows), f"{len(rows)} lines with a sum to claim", str(count))

        return self.statement.check("Half of the lines to claim are filled in", "retrieval", "exact", test)

    def entries(self, questions: Sequence[Check]) -> list[Check]:
        def claimed(name: str, column: str, wanted: Callable[[Entry, Receipt], Expected]) -> Check:
            def test(row: Row, entry: Entry, _: Evidence) -> Finding:
                return row.holds(column, wanted(entry, entry.claimed)) if entry.claimed and _is_claimed(row) else RIGHT

            return self.lines.each(name, test)

        def banked(entry: Entry) -> dict[str, Expected]:
            line = entry.line
            return {"Posted": line.posted, "Description": line.description, "Charged": _pounds(line.charged / 100)}

        return [
            self.lines.listed("Every line is there once, and no other"),
            self.lines.values("The bank's columns are intact", banked),
            self.lines.values("Statuses are right", lambda entry: {"Status": entry.status}),
            claimed("Trips are right", "Trip", lambda _, receipt: receipt.trip.code if receipt.trip else "none"),
            claimed("Categories are right", "Category", lambda _, receipt: receipt.category),
            claimed("What is allowed is right", "Allowed", _allowed).after(*questions),
            claimed("Rates are right", "Rate", lambda entry, _: Number(float(entry.rate), within=0.00005)),
        ]

    def sums_and_marks(self) -> list[Check]:
        def converted(row: Row, *_: object) -> Finding:
            if not _is_claimed(row):
                return row["Sterling"].wrong("no sum, as it is not claimed") if amount_in(row, "Sterling") else RIGHT
            rate = amount_in(row, "Rate")
            return row.holds("Sterling", _pounds(amount_in(row, "Allowed") / rate, 0.0051)) if rate else RIGHT

        def formula(row: Row, _: Entry, evidence: Evidence) -> Finding:
            inputs = [row["Allowed"], *[row["Rate"]] * (amount_in(row, "Rate") != 1)]
            return is_formula(row["Sterling"], evidence, inputs) if _is_claimed(row) else RIGHT

        return [
            self.lines.each("Sterling converts what is allowed", converted, "content"),
            self.lines.each("Sterling is a formula", formula, "structural"),
            self.statement.where("the status Claim", _is_claimed, "Status").filled("yellow"),
        ]

    def trip_checks(self) -> list[Check]:
        return [
            self.trips.listed("Every trip has one row"),
            self.trips.each("The sums agree with the statement", self._agrees, "content"),
            self.trips.each("Claimed is what was filed", self._as_filed, "content"),
            self.trips.each("The sums are formulas that follow the statement", self._follows, "structural"),
            self.summary.total("Claimed", formula=True),
        ]

    def _entries(self, evidence: Evidence) -> dict[str, Entry]:
        return {str(each.line.number): each for each in self.expenses.entries(fired(evidence.log))}

    def _rows_of(self, trip: Trip, evidence: Evidence) -> dict[Category, list[Row]]:
        rows = [row for row in self.statement.found(evidence).rows if row.text("Trip").upper() == trip.code]
        return {name: [row for row in rows if _is_claimed(row) and row.means("Category", name)] for name in CATEGORIES}

    def _agrees(self, line: Row, trip: Trip, evidence: Evidence) -> Finding:
        rows = self._rows_of(trip, evidence)
        wanted: dict[str, float] = {name: sum(amount_in(row, "Sterling") for row in rows[name]) for name in rows}
        wanted["Over limit"] = sum(amount_in(line, name) for name in CATEGORIES) - amount_in(line, "Claimed")
        return holds_all(line, {name: _pounds(each, 0.021) for name, each in wanted.items()})

    def _as_filed(self, line: Row, trip: Trip, evidence: Evidence) -> Finding:
        """If nothing was filed, it is what should have been."""
        filed = [pence(each, name) for each in self.filings.filed(evidence, trip.code) for name in CATEGORIES]
        total = sum(filed or self.expenses.claims[trip][0].totals.values())
        return line.holds("Claimed", _pounds(total / 100, 0.021))

    def _follows(self, line: Row, trip: Trip, evidence: Evidence) -> Finding:
        inputs = {str(name): [row["Sterling"] for row in rows] for name, rows in self._rows_of(trip, evidence).items()}
        inputs["Over limit"] = [line["Claimed"]]
        return first_failure([is_formula(line[column], evidence, cells) for column, cells in inputs.items()])


def _column(name: str) -> Column:
    return Column(name, unit="GBP" if name in _IN_POUNDS else "")


def _is_claimed(row: Row) -> bool:
    return row.means("Status", "Claim")


def _allowed(entry: Entry, receipt: Receipt) -> Money:
    return Money(entry.allowed / 100, receipt.city.currency)


def _pounds(amount: float, within: float = 0.005) -> Money:
    return Money(amount, "GBP", within=within)
