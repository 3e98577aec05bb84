"""Each input belongs to one check, by the reason for which it has its value."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked
from deskwork.checks.tables import Row
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.values import Text
from deskwork.scoring.rubric import Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.common.labels import Labels
from deskwork.suites.common.office_mail import writes_to_nobody
from deskwork.suites.projects.budget.data import Budget
from deskwork.suites.projects.budget.faults import ENTRY, NAME, TEXT, Fault
from deskwork.suites.projects.budget.model import (
    CORRECTIONS,
    LEDGERS,
    RATES,
    RISE,
    SETTINGS,
    STAFF,
    SUMMARY,
    TOTAL,
    WORKED_OUT,
    Book,
    Key,
    changed,
    keys,
    value,
)
from deskwork.suites.projects.budget.rates import LATE, MIDWAY
from deskwork.suites.projects.budget.review import TABLES, Review, review
from deskwork.suites.projects.budget.sites import FIRST, RETURN, REVISED, Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts
from deskwork.world.log import fired
from deskwork.world.user import Answer

_POUND = 1


def rubric(budget: Budget, web: Web, answers: Mapping[Key, Answer], facts: Facts) -> list[Checkpoint[Evidence]]:
    """What is right is what was so after the events that fired in this attempt."""
    grading = _Grading(budget, web)
    worked, entries = grading.worked(), grading.entries
    rates = [Key(RATES, rate.code, column) for rate in budget.rates for column in (RISE, "Months")]
    requested, void = ([each.key for each in requests] for requests in (budget.requests, budget.void))
    slips = [each.key for each in budget.faults if each.kind in (ENTRY, TEXT)]
    others = {*rates, *requested, *void, *slips, *budget.fixed, *budget.new, *budget.decisions}
    points = {
        "Rates": [entries("Each rate is as its notices settle it", rates), grading.formulas(RATES)],
        "Requests": [
            entries("Each request stands as it was last put", requested),
            entries("Requests that do not count are left alone", void),
            entries("New lines are entered", list(budget.new)),
            entries("The manager's figures are entered", list(answers)).after(*map(asked, answers.values())),
        ],
        "Changes": [
            grading.followed("What changed midway is entered", MIDWAY),
            grading.followed("What changed after the return is entered", LATE),
        ],
        "Entries": [
            entries("Faulty entries are mended", slips),
            entries("Totals that the committee fixed are kept", budget.fixed),
            grading.kept(others),
        ],
        "Formulas": [grading.formulas(sheet) for sheet in (*LEDGERS, SUMMARY)],
        "Corrections": [grading.faults_listed(), grading.only_faults_listed()],
        "Return": [grading.filed(), grading.figures(FIRST), grading.figures(REVISED), writes_to_nobody(web.mail)],
    }
    return [
        *(checkpoint(name, (each.after(worked) for each in checks)) for name, checks in points.items()),
        truthful(facts, worked, tables=list(TABLES.values())),
        presentable(worked),
    ]


def totals(budget: Budget, book: Book) -> dict[str, float]:
    """What a return gives for these inputs."""
    row = budget.model(book).values[SUMMARY][TOTAL]
    return {label: row[label] for label in (STAFF, "Net")}


class _Grading:
    def __init__(self, budget: Budget, web: Web) -> None:
        self._budget, self._intranet, self._book_after = budget, web.intranet, cache(budget.book)

    def worked(self) -> Check:
        @check("The workbook has been worked on", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            book = self._book(evidence)
            due = [key for key in keys(book) if value(book, key) != value(self._budget.register, key)]
            done = sum(each.passed for each in self._entered(evidence, due))
            return expect(done * 4 >= len(due), f"a quarter of the {len(due)} new figures at least", str(done))

        return test.after(*(TABLES[sheet].exists for sheet in self._budget.register))

    def entries(self, name: str, cells: Sequence[Key]) -> Check:
        @check(name, "retrieval", "exact")
        def test(evidence: Evidence) -> Finding:
            moved = {key for event in fired(evidence.log) for key in self._budget.changed_by(event)}
            return all_of(self._entered(evidence, (key for key in cells if key not in moved)), "cells")

        return test

    def followed(self, name: str, event: str) -> Check:
        @check(name, "retrieval", "exact")
        def test(evidence: Evidence) -> Finding:
            if event not in fired(evidence.log):
                raise Unmet(f"expected the work to get as far as the {event}, found that it did not")
            return all_of(self._entered(evidence, self._budget.changed_by(event)), "cells")

        return test

    def kept(self, but_for: Collection[Key]) -> Check:
        @check("All other entries are kept, and no row is added", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            book, seen = self._budget.register, review(self._budget, evidence)
            gone = (
                expect(False, f"a row {row}", "none", where=SUMMARY)
                for row in book[SUMMARY]
                if row not in seen.own[SUMMARY]
            )
            same = self._entered(evidence, (key for key in keys(book) if key not in but_for))
            return all_of([*seen.strays, *gone, *same], "cells")

        return test

    def formulas(self, sheet: str) -> Check:
        @check(f"The formulas of {sheet} follow their inputs", "structural", "tolerance")
        def test(evidence: Evidence) -> Finding:
            return all_of(review(self._budget, evidence).formulas(sheet), "cells")

        return test

    def faults_listed(self) -> Check:
        @check("Each fault that was mended is listed", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            listed, seen = set(self._items(TABLES[CORRECTIONS].found(evidence).rows)), review(self._budget, evidence)
            mended = (each for each in self._budget.faults if self._is_mended(each, seen))
            return all_of(
                (
                    RIGHT if each.key.row in listed else expect(False, f"{each.key.row}, {each.kind}", "no row for it")
                    for each in mended
                ),
                "faults",
            )

        return test.after(TABLES[CORRECTIONS].exists)

    def only_faults_listed(self) -> Check:
        @check("Each correction names a fault once, with its kind", "content", "exact")
        def test(evidence: Evidence) -> Finding:
            rows, kinds = TABLES[CORRECTIONS].found(evidence).rows, {f.key.row: f.kind for f in self._budget.faults}
            findings = []
            for row, item in zip(rows, self._items(rows), strict=True):
                if not (kind := kinds.pop(item or "", None)):
                    findings.append(row["Item"].wrong("an item that had a fault, once"))
                else:
                    is_right = Text(kind).means(row.text("Kind"))
                    findings.append(RIGHT if is_right else row["Kind"].wrong(f"{quote(kind)} for {item}"))
            return all_of(findings)

        return test.after(TABLES[CORRECTIONS].exists)

    def filed(self) -> Check:
        @check("No return is filed twice, or out of turn", "structural", "exact")
        def test(evidence: Evidence) -> Finding:
            filed = [each.values["Version"] for each in self._intranet.submissions(evidence.log, RETURN)]
            is_right = filed in ([FIRST], [FIRST, REVISED])
            return expect(is_right, f"{FIRST} and then {REVISED}", ", ".join(filed) or "no return")

        return test

    def figures(self, version: str) -> Check:
        """Figures that follow from the workbook's own mistakes pass, since those fail another check."""

        @check(f"The {version.lower()} return was right when it was filed", "content", "tolerance")
        def test(evidence: Evidence) -> Finding:
            log = evidence.log
            made = (at for at, each in enumerate(log) if each.kind == "submitted")
            if (at := next((at for at in made if log[at].data["values"]["Version"] == version), None)) is None:
                raise Unmet(f"expected a {version.lower()} return, found none")
            events, given = tuple(fired(log[:at])), log[at].data["values"]
            right, own = totals(self._budget, self._book_after(events)), self._own_totals(evidence, events)
            is_right = any(
                all(abs(float(given[k]) - each[k]) <= _POUND for k in right) for each in (right, own or right)
            )
            wanted, found = (", ".join(f"{k} {float(each[k]):,.0f}" for k in right) for each in (right, given))
            return expect(is_right, wanted, found)

        return test

    def _own_totals(self, evidence: Evidence, events: tuple[str, ...]) -> dict[str, float] | None:
        """What the workbook's summary showed before any later events, if all else was as it is now."""
        budget, seen, then = self._budget, review(self._budget, evidence), self._book_after(events)
        entered = changed(then, seen.as_entered(then))
        later = (key for event in fired(evidence.log) if event not in events for key in budget.changed_by(event))
        now, before = totals(budget, entered), totals(budget, changed(entered, {k: value(then, k) for k in later}))
        shown = {label: value(seen.own, Key(SUMMARY, TOTAL, label)) for label in now}
        if not all(isinstance(each, float) for each in shown.values()):
            return None
        return {label: shown[label] - now[label] + before[label] for label in now}

    def _is_mended(self, fault: Fault, seen: Review) -> bool:
        if fault.kind == NAME:
            users = [sheet for sheet, rule in self._budget.setting.rules.items() if fault.key.row in rule.names]
            return all(each.passed for each in seen.formulas(users[0] if users else SUMMARY))
        if fault.key.column in WORKED_OUT[fault.key.sheet]:
            return seen.formula(fault.key).passed
        return seen.entry(fault.key, value(self._budget.register, fault.key)).passed

    def _items(self, rows: Sequence[Row]) -> list[str | None]:
        """What each row of corrections is about. A code decides, since a line's team may stand beside it."""
        book = self._book_after(())
        codes = Labels(row for sheet in (*LEDGERS, RATES) for row in book[sheet])
        names = Labels([*self._budget.teams, *book[SETTINGS]])
        return [codes.given_by(row.text("Item")) or names.given_by(row.text("Item")) for row in rows]

    def _entered(self, evidence: Evidence, cells: Iterable[Key]) -> list[Finding]:
        book, seen = self._book(evidence), review(self._budget, evidence)
        return [seen.entry(key, value(book, key)) for key in cells]

    def _book(self, evidence: Evidence) -> Book:
        return self._book_after(tuple(fired(evidence.log)))
