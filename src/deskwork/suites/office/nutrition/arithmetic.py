"""Checks that span several columns, or both sheets."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from deskwork.checks.base import Check, expect, quote
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.formulas import computed
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, all_of, is_named
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.seen import grids
from deskwork.checks.tables.table import ExpectedTable
from deskwork.checks.values import AnyOf, Percent, Quantity
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.suites.office.nutrition.data import UNITS, Figures, Ingredient, Nutrition
from deskwork.tasks.evidence import Evidence


@dataclass(frozen=True)
class Arithmetic:
    d: Nutrition
    foods: ExpectedTable
    rows: Join[Ingredient]
    needs: ExpectedTable
    values: Join[str]

    def nutrients(self, ingredient: Ingredient) -> Check:
        """They suit the right weight, or the one in the row."""

        def test(found: Found, _: Evidence) -> Finding:
            at = self.d.ingredients.index(ingredient)
            own = [row for row, match in zip(found.rows, self.rows.match(found), strict=True) if match == at]
            if not own:
                raise Unmet(f"expected a row for {ingredient.food.name}, found none")
            findings = [held(own[0], grams) for grams in (own[0].reading("Grams"), ingredient.grams) if grams]
            return next((each for each in findings if each.passed), findings[0])

        def held(row: Row, grams: float) -> Finding:
            exact = {name: ingredient.figures[name] * grams / 100 for name in self.d.wishes.nutrients}
            wanted = {
                name: Quantity(round(x, 3), UNITS[name], within=0.051, relative=0.02) for name, x in exact.items()
            }
            return all_of((row.holds(name, value) for name, value in wanted.items()), "cells")

        return self.foods.check(f"Nutrients of {ingredient.food.name}", "retrieval", "tolerance", test)

    def totals(self) -> Check:
        each = [self.foods.total(name, formula=True) for name in self.d.wishes.nutrients]

        def test(_: Found, evidence: Evidence) -> Finding:
            findings = (check.test(evidence) for check in each)
            return all_of((finding for finding in findings if isinstance(finding, Finding)), "columns")

        return self.foods.check("Each nutrient has its total by formula", "structural", "tolerance", test)

    def total_last(self) -> Check:
        def test(found: Found, _: Evidence) -> Finding:
            if not found.totals:
                raise Unmet("expected a Total row, found none")
            total, last = found.totals[-1], found.rows[-1]
            seen = f"it in row {total.at}, and an ingredient in row {last.at}"
            return expect(total.at > last.at, "the Total row last", seen, where=total.fields[0].where)

        return self.foods.check("The Total row comes last", "structural", "tree_query", test)

    def own_sheet(self, name: str) -> Check:
        """Either tab may be first, since a new sheet is by default put before the current one."""

        def test(found: Found, evidence: Evidence) -> Finding:
            shared = found.grid.page == self.foods.found(evidence).grid.page
            seen = f"them on {quote(found.grid.sheet.name if found.grid.sheet else '')}" + " with the foods" * shared
            return expect(is_named(found.grid, name) and not shared, f"a second sheet, {quote(name)}", seen)

        return self.needs.check(
            f"The daily values are on a second sheet, {quote(name)}", "structural", "tree_query", test
        )

    def decimals(self) -> Check:
        """No format hides the first decimal. A figure that is whole to one decimal needs none."""

        def shown(field: Field) -> Finding:
            number = field.entry().number or 0
            fine = re.search(r"\d[.,]\d+\D*$", field.text) or abs(number - round(number)) < 0.051
            return RIGHT if fine else field.wrong("at least one decimal")

        def test(found: Found, _: Evidence) -> Finding:
            columns = [name for name in ("Grams", *self.d.wishes.nutrients) if name in found.places]
            return all_of((shown(row[name]) for row in (*found.rows, *found.totals) for name in columns), "cells")

        return self.foods.check("The figures show at least one decimal", "formatting", "exact", test)

    def daily_values(self, wanted: Mapping[str, Quantity]) -> Check:
        def unit_of(row: Row) -> str:
            """A row names its own unit, after the nutrient or in a cell of its own. One header cannot, for all."""
            cells = (field.text.strip() for field in row.table.grid.rows[row.at].values())
            return " ".join([row.text("Nutrient"), *(text for text in cells if text.isalpha() and len(text) <= 3)])

        def test(found: Found, _: Evidence) -> Finding:
            rows = self._by_nutrient(found)
            if missing := [name for name in wanted if name not in rows]:
                raise Unmet(f"expected a row for {missing[0]}, found none")
            return all_of(rows[name]["Daily value"].holds(value, unit_of(rows[name])) for name, value in wanted.items())

        return self.needs.check("Every daily value is right", "retrieval", "exact", test)

    def shares(self) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            foods, findings = self.foods.found(evidence), []
            for name, row in self._by_nutrient(found).items():
                total = sum(each.reading(name) or 0 for each in foods.rows)
                limits = (row.reading("Daily value"), self.d.daily[self.d.wishes.readers][name])
                shares = (Percent(round(100 * total / each, 2), within=0.51, strict=True) for each in limits if each)
                findings.append(row.holds("Share", AnyOf(*shares)))
            return all_of(findings, "figures") if findings else found.rows[0]["Nutrient"].wrong("a nutrient")

        return self.needs.check("Each share is worked out right", "content", "tolerance", test)

    def share_formulas(self) -> Check:
        """Each draws on its nutrient's total, or on the figures that make it up."""

        def test(found: Found, evidence: Evidence) -> Finding:
            foods, findings = self.foods.found(evidence), []
            for name, row in self._by_nutrient(found).items():
                inputs = [*([total[name]] for total in foods.totals), [each[name] for each in foods.rows]]
                ways = [computed(row["Share"], grids(evidence), each) for each in inputs]
                findings.append(next((way for way in ways if way.passed), ways[0]))
            return all_of(findings, "figures") if findings else found.rows[0]["Nutrient"].wrong("a nutrient")

        return self.needs.check("Each share is a formula over its total", "structural", "tree_query", test)

    def bold(self) -> Check:
        """By the right daily values, or by those on the agent's sheet. A figure at the very limit may go either way."""
        percent = self.d.wishes.percent

        def marks(found: Found, daily: Figures) -> Iterator[Finding]:
            for row, name in ((row, name) for row in found.rows for name in self.d.wishes.nutrients):
                field, amount, limit = row[name], row.reading(name) or 0, daily[name] * percent / 100
                bold = not field.blank and all(span.bold for span in field.spans if span.text.strip())
                fine = bold == (amount > limit) or abs(amount - limit) <= max(0.051, 0.02 * limit)
                seen = f"{field.shown} {'in' if bold else 'not in'} bold"
                yield RIGHT if fine else field.wrong(f"bold on just the figures over {limit:g}", seen)

        def test(found: Found, evidence: Evidence) -> Finding:
            if not any(span.bold for row in found.rows for field in row.fields for span in field.spans):
                raise Unmet("expected some figures in bold, found none")
            daily, own = self.d.daily[self.d.wishes.readers], {}
            with suppress(Unmet):
                rows = self._by_nutrient(self.needs.found(evidence))
                own = {name: row.number("Daily value") for name, row in rows.items()}
            findings = [all_of(marks(found, each), "cells") for each in (daily, daily | own)]
            return next((each for each in findings if each.passed), findings[0])

        return self.foods.check(f"Just the figures over {percent}% are bold", "formatting", "exact", test)

    def _by_nutrient(self, found: Found) -> dict[str, Row]:
        """The first row of each."""
        pairs = reversed(list(zip(self.values.match(found), found.rows, strict=True)))
        return {self.d.wishes.nutrients[at]: row for at, row in pairs if at is not None}
