"""Checks on a table's shape: columns, number of rows, title, merges, frozen panes and clipped text."""

from dataclasses import replace
from itertools import groupby

from deskwork.checks.base import Check, counted, expect, quote
from deskwork.checks.find import Locator
from deskwork.checks.tables.layout import RIGHT, Layout, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.sheets import unclipped
from deskwork.checks.values import Expected, as_value
from deskwork.checks.values.text import words
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence


class Structure(Layout):
    def has_columns(self, *columns: str) -> Check:
        """These columns, or all, in any order. Other columns do no harm."""
        return self._has_columns(columns, ordered=False)

    def has_columns_in_order(self) -> Check:
        return self._has_columns((), ordered=True)

    def _has_columns(self, columns: tuple[str, ...], *, ordered: bool) -> Check:
        self.require(*columns)
        wanted = columns or self.names

        def test(found: Found, _: Evidence) -> Finding:
            places = [found.place(column) for column in wanted]
            first = found.header.fields[0]
            if ordered and places != sorted(places):
                return first.wrong(f"the order {', '.join(wanted)}", found.headers)
            return Finding(True, f"{first.where}: found {found.headers}")

        # It needs nothing, since a narrow table that loses one header is no longer found.
        name = f"Has the columns {', '.join(wanted)}" + ", in that order" * ordered
        return replace(self.check(name, "structural", "tree_query", test), needs=())

    def has_rows(self, exactly: int | None = None, *, at_least: int = 1, at_most: int | None = None) -> Check:
        """So many rows of data. A row that repeats another is not counted towards the least."""
        least, most = (at_least, at_most) if exactly is None else (exactly, exactly)
        wanted = f"{least}" if least == most else f"at least {least}" if most is None else f"{least} to {most}"

        def test(found: Found, _: Evidence) -> Finding:
            count = len(found.rows)
            different = len({tuple(words(field.text) for field in row.fields) for row in found.rows})
            seen = counted(count, "rows") + f", {different} of them different" * (different < count)
            holds = different >= least and (most is None or count <= most)
            return expect(holds, counted(wanted, "rows"), seen, where=found.header.fields[0].where)

        return self.check(f"Has {wanted} rows", "structural", "tree_query", test)

    def has_title(self, title: Expected) -> Check:
        """Stated in a cell above the header, in the text before a document's table, or elsewhere on its slide."""
        value = as_value(title)

        def test(found: Found, _: Evidence) -> Finding:
            texts = [text for text in (*(field.text for field in found.above()), found.grid.caption) if text]
            seen = next(filter(value.found_in, texts), None)
            where = found.header.fields[0].where
            return expect(bool(seen), f"{value} above the table", quote(seen or " / ".join(texts)), where=where)

        return self.check(f"Has the title {value}", "structural", value.mechanism, test)

    def grouped_under(self, label: Expected, *columns: str) -> Check:
        """One merged cell with this label stands right over these columns, and over no other expected one."""
        self.require(*columns)
        value = as_value(label)

        def test(found: Found, _: Evidence) -> Finding:
            over = {name: found.grid.at(found.header_at - 1, at) for name, at in found.places.items()}
            first = found.grid.at(max(found.header_at - 1, 1), found.place(columns[0]))
            if not (labelled := first.holds(value)).passed:
                return labelled
            spanned = [name for name in self.names if over.get(name) is first]
            holds = set(spanned) == set(columns)
            return expect(
                holds,
                f"a merge over {', '.join(columns)}",
                f"a cell over {', '.join(spanned)}",
                *first.spots,
                where=first.where,
            )

        return self.check(f"{value} is merged over its columns", "structural", "tree_query", test)

    def merged_down(self, column: str, *, per: str | None = None) -> Check:
        """The column is one merged cell beside all rows, or one for each run of rows that agree in `per`."""
        self.require(column, per or column)

        def test(found: Found, _: Evidence) -> Finding:
            findings = []
            for _key, run in groupby(found.rows, lambda row: words(row.text(per)) if per else ()):
                rows = list(run)
                field = rows[0][column]
                covered = [row for row in found.rows if row[column] is field]
                if field.blank:
                    findings.append(field.wrong(f"a value for {column}"))
                else:
                    wanted = f"one cell beside {counted(len(rows), 'rows')}"
                    findings.append(RIGHT if covered == rows else field.wrong(wanted, f"one beside {len(covered)}"))
            if len(findings) == len(found.rows):
                findings.append(found.rows[0][column].wrong("a merged cell", "none"))
            return all_of(findings, "groups")

        return self.check(f"{column} is merged down" + f" for each {per}" * bool(per), "structural", "tree_query", test)

    def has_below(self, drawing: Locator) -> Check:
        """A picture or a shape starts under the last row, and not off to one side."""

        def test(found: Found, evidence: Evidence) -> Finding:
            findings = [
                expect(*found.stands_over(part.page, part.box), *part.spots, where=str(drawing))
                for part in drawing.find(evidence)
                if part.box
            ]
            return max(findings, key=lambda each: each.passed, default=expect(False, f"{drawing} in view", "none"))

        return self.check(f"Has {drawing} below the table", "spatial", "geometric", test)

    def header_frozen(self) -> Check:
        """The header stays in view, and no row of data does."""

        def test(found: Found, _: Evidence) -> Finding:
            frozen = found.grid.sheet.frozen_rows if found.grid.sheet else 0
            holds = found.header_at <= frozen < found.rows[0].at
            seen = f"rows frozen down to row {frozen}" if frozen else "no frozen rows"
            return expect(holds, f"rows frozen down to row {found.header_at}", seen, where=found.header.fields[0].where)

        return self.check("The header is frozen", "structural", "tree_query", test)

    def column_frozen(self, column: str) -> Check:
        """Columns are frozen up to this one."""
        self.require(column)

        def test(found: Found, _: Evidence) -> Finding:
            frozen, wanted = found.grid.sheet.frozen_columns if found.grid.sheet else 0, found.place(column)
            return expect(
                frozen == wanted, counted(wanted, "frozen columns"), str(frozen), where=found.header[column].where
            )

        return self.check(f"{column} is frozen", "structural", "tree_query", test)

    def not_clipped(self, *columns: str) -> Check:
        """No text in these columns, or in any, is cut off or shown as ###."""
        self.require(*columns)

        def test(found: Found, _: Evidence) -> Finding:
            rows = (found.header, *found.rows, *found.totals)
            return unclipped(field for row in rows for field in ([row[name] for name in columns] or row.fields))

        return self.check(f"No text in {', '.join(columns) or 'the table'} is cut off", "formatting", "geometric", test)
