"""Checks on a table's looks: marked cells, bands of colour and colour scales."""

from collections.abc import Callable
from itertools import combinations

from deskwork.artifacts import extent
from deskwork.checks.base import Check, expect
from deskwork.checks.colours import Colour, alike, as_colour, describe, distinct
from deskwork.checks.tables.layout import RIGHT, Layout, all_of
from deskwork.checks.tables.marks import Selection, fill_of
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.spread import Mark
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.tasks.evidence import Evidence


class Styles(Layout):
    def header(self) -> Selection:
        return Selection(self, "the header", lambda found: [found.header], exclusive=False)

    def column(self, column: str) -> Selection:
        return Selection(self, f"every {column}", lambda found: found.rows, column)

    def where(self, description: str, rule: Callable[[Row], bool], column: str | None = None) -> Selection:
        """The rows that meet a rule, going by their own cells."""
        return Selection(self, description, lambda found: list(filter(rule, found.rows)), column)

    def highest(self, column: str) -> Selection:
        return self._extreme(column, "highest", max)

    def lowest(self, column: str) -> Selection:
        return self._extreme(column, "lowest", min)

    def _extreme(self, column: str, word: str, choose: Callable[[list[float]], float]) -> Selection:
        def pick(found: Found) -> list[Row]:
            if len(found.rows) < 2:
                raise Unmet(found.rows[0][column].wrong(f"several rows to have a {word}", "one").reason)
            extreme = choose([row.number(column) for row in found.rows])
            return [row for row in found.rows if row.number(column) == extreme]

        return Selection(self, f"the {word} {column}", pick, column, any_one=True)

    def filled_by(self, column: str, rule: Callable[[Row], Colour | str]) -> Check:
        """In every row the cell has the colour that the rule gives, such as that of its price band, and not its row."""
        self.require(column)
        self.marked.add(column)

        def test(row: Row) -> Finding:
            wanted, field = as_colour(rule(row)), row[column]
            if not wanted.matches(field.fill):
                return field.wrong(f"a fill of {wanted}", fill_of(field))
            mark = Mark(column, lambda each: wanted.matches(each.fill), self.marked, is_fill=True)
            if not wanted.matches("FFFFFF") and mark.is_spread(row):
                return field.wrong(f"a fill of {wanted} in this cell alone", "the same across its row")
            return RIGHT

        return self.each_row(f"{column} is filled by its class", "formatting", "tolerance", test)

    def tinted(self, *groups: tuple[str, ...]) -> Check:
        """Each group of columns has one fill in all its rows, and no two groups have the same."""
        self.require(*(column for group in groups for column in group))
        self.marked.update(*groups)

        def test(found: Found, _: Evidence) -> Finding:
            firsts = [found.rows[0][group[0]] for group in groups]
            tints = [field.fill or "FFFFFF" for field in firsts]
            findings = []
            for group, first, tint in zip(groups, firsts, tints, strict=True):
                if not distinct(tint, "FFFFFF"):
                    return first.wrong("a tint", fill_of(first))
                for field in (row[column] for row in found.rows for column in group):
                    same = alike(field.fill or "FFFFFF", tint)
                    findings.append(RIGHT if same else field.wrong(f"the fill of {first.where}", fill_of(field)))
            for one, other in combinations(range(len(groups)), 2):
                if not distinct(tints[one], tints[other]):
                    return firsts[other].wrong(f"another tint than that of {firsts[one].where}", fill_of(firsts[other]))
            return all_of(findings, "cells")

        return self.check("Each group of columns has a tint of its own", "formatting", "tolerance", test)

    def colour_scale(self, column: str, *, low: Colour | str | None = None, high: Colour | str | None = None) -> Check:
        """A conditional colour scale covers the column and shows there, perhaps from one colour to another."""
        self.require(column)
        self.marked.add(column)
        ends = [
            (index, word, as_colour(colour)) for index, word, colour in ((0, "low", low), (-1, "high", high)) if colour
        ]

        def test(found: Found, _: Evidence) -> Finding:
            fields = [row[column] for row in found.rows]
            scales = found.grid.sheet.color_scales if found.grid.sheet else ()
            areas = [(scale, *extent(cells)) for scale in scales for cells in scale.ranges]
            for field in fields:
                scale = next((s for s, rows, columns in areas if field.row in rows and field.column in columns), None)
                if scale is None or not scale.colors:
                    return field.wrong("a colour scale", "none")
                if field.entry().number is None and field.entry().moment is None:
                    return field.wrong("a number, which a colour scale needs")
                for index, word, colour in ends:
                    if not colour.matches(scale.colors[index]):
                        return field.wrong(f"{colour} for {word} values", describe(scale.colors[index]))
            # One scale over columns of unlike sizes paints each of them in one colour.
            fills = {field.fill or "FFFFFF" for field in fields}
            shows = len({row.number(column) for row in found.rows}) == 1 or any(
                not alike(min(fills), fill) for fill in fills
            )
            seen = f"a scale over {len(fields)} rows" if shows else "the same fill in every row"
            return expect(shows, "a scale that tells the rows apart", seen, *fields[0].spots, where=fields[0].where)

        return self.check(f"{column} has a colour scale", "formatting", "tree_query", test)
