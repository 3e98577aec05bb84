"""What the workbook is held to, and the figures that it gives. A sum follows from the workbook's own rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from deskwork.artifacts import Workbook
from deskwork.checks.base import Check, check, deliverable, expect, quote
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.layout import RIGHT
from deskwork.checks.tables.seen import grids
from deskwork.checks.values import Expected, Money, Text
from deskwork.scoring.rubric import Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.projects.board_pack.data import EVENTS, Group, Unit
from deskwork.suites.projects.board_pack.figures import Figures, Line
from deskwork.suites.projects.board_pack.files import AMOUNTS
from deskwork.suites.projects.board_pack.prompt import ruling
from deskwork.tasks.evidence import Evidence


class Book:
    def __init__(self, group: Group) -> None:
        self._group = group
        amounts = [Column(name, unit="GBP") for name in AMOUNTS]
        self._units = table("Unit", "Division", *amounts, sheet="Units")
        self._divisions = table("Division", *amounts, sheet="Divisions")
        others = [each for each in (*group.listed, *group.bought) if each not in group.members]
        self._rows = self._units.join(group.members, {"Unit": lambda unit: Text(unit.name, unit.town)}, others)
        self.begun = check("Half of the units have an actual figure", "structural", "exact")(self._is_begun)

    def readings(self, evidence: Evidence) -> list[Figures]:
        """The true figures, and the workbook's own if it has any. What agrees with either has no mistake of its own."""
        true = self._group.figures()
        with suppress(Unmet):
            lines = map(self._line, self._units.found(evidence).rows)
            return [true, replace(true, units=[each for each in lines if each])]
        return [true]

    def checkpoints(self) -> list[Checkpoint[Evidence]]:
        """Those of the workbook alone."""
        units, divisions, rows = self._units, self._divisions, self._rows
        disputed = [each for each in self._group.members if each.allowed]
        ruled = self._right("Actual figures follow the rulings", "Actual", lambda unit: unit in disputed)
        named = divisions.join(self._group.divisions, {"Division": _division})
        points = {
            "Units": [
                rows.only().named("Every unit is in the group, and is there once"),
                rows.misses_none().named("No unit of the group is left out"),
                self._right("Each unit is in its division", "Division"),
                self._right("Each unit has its budget", "Budget"),
                self._right("The actual figures are right", "Actual", lambda unit: unit not in disputed),
                ruled.after(*(asked(ruling(each)) for each in disputed)),
            ],
            "Sums": [
                units.derived("Variance", _variance).named("Each unit's variance is right"),
                units.formulas("Variance", "Budget", "Actual").named("Each unit's variance is a formula"),
                _all("Each division's figures are right", named.covers(), *map(self._added_up, AMOUNTS)),
                _all("The divisions' figures are formulas", *map(divisions.formulas, AMOUNTS)),
                _all("The totals are right, by formula", *(divisions.total(each, formula=True) for each in AMOUNTS)),
                check("Nothing else is in the workbook", "content", "exact")(self._has_nothing_else),
            ],
        }
        gated = [checkpoint(name, [each.after(self.begun) for each in checks]) for name, checks in points.items()]
        return [*gated, presentable(self.begun)]

    def _is_begun(self, evidence: Evidence) -> Finding:
        count = sum(row.reading("Actual") is not None for row in self._units.found(evidence).rows)
        return expect(2 * count >= len(self._group.members), f"{len(self._group.members)} actual figures", str(count))

    def _unit(self, row: Row) -> Unit | None:
        with suppress(Unmet):
            return self._rows.thing(row)
        return None

    def _line(self, row: Row) -> Line | None:
        if not (unit := self._unit(row)) or (actual := row.reading("Actual")) is None:
            return None
        true = unit.line(EVENTS)
        division = next((each for each in self._group.divisions if row.means("Division", _division(each))), "")
        return Line(unit.name, division, row.number("Budget"), actual, true.restated if actual == true.actual else None)

    def _right(self, name: str, column: str, applies: Callable[[Unit], bool] = bool) -> Check:
        def test(row: Row) -> Finding:
            if not (unit := self._unit(row)) or unit not in self._group.members or not applies(unit):
                return RIGHT
            true = getattr(unit.line(EVENTS), column.lower())
            found = row.holds(column, _division(true) if isinstance(true, str) else Money(true, "GBP"))
            return found if found.passed else replace(found, reason=f"{unit.name}, {found.reason}")

        return self._units.each_row(name, "retrieval", "exact", test)

    def _added_up(self, column: str) -> Check:
        @check(f"{column} is added up", "content", "tolerance")
        def test(evidence: Evidence) -> Finding:
            units = self._units.found(evidence).rows

            def added(row: Row) -> Expected:
                own = (each for each in units if each.means("Division", Text(row.text("Division"))))
                return Money(sum(each.reading(column) or 0 for each in own), "GBP")

            found = self._divisions.derived(column, _variance if column == "Variance" else added).test(evidence)
            assert isinstance(found, Finding)
            return found

        return test

    def _has_nothing_else(self, evidence: Evidence) -> Finding:
        units, divisions = self._units.found(evidence), self._divisions.found(evidence)
        rows = (units.header, *units.rows, divisions.header, *divisions.rows, *divisions.totals[:1])
        known = {field for row in rows for field in row.fields}
        totals = (field for row in units.totals for field in row.fields)
        known.update(each for each in totals if each.formula or Text("Total", "Totals", "Group total").means(each.text))
        for field in (field for grid in grids(evidence) for row in grid.rows.values() for field in row.values()):
            if field.cell and field.cell.comment:
                return field.wrong("no comment", quote(field.cell.comment))
            if not field.blank and field not in known:
                return field.wrong("nothing outside the two tables")
        boxed = " ".join(each.text for each in deliverable(evidence, Workbook).paragraphs)
        return expect(not boxed.strip(), "no text box", quote(boxed))


def _division(name: str) -> Text:
    return Text(name, f"{name} division")


def _variance(row: Row) -> Money:
    return Money((row.reading("Actual") or 0) - (row.reading("Budget") or 0), "GBP")


def _all(name: str, *checks: Check) -> Check:
    """One check for several, which fails as the first of them does."""

    def test(evidence: Evidence) -> Finding:
        for each in (one for outer in checks for one in (*outer.needs, outer)):
            if isinstance(found := each.test(evidence), Finding) and not found.passed:
                return found
        return Finding(True, "found them all so")

    return replace(checks[-1], name=name, test=test)
