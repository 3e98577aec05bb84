"""What a rubric expects of a table before any check: its columns, and where to look for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from deskwork.artifacts import Artifact
from deskwork.checks.base import Check, quote
from deskwork.checks.tables.columns import Column
from deskwork.checks.tables.grid import Grid
from deskwork.checks.tables.locate import candidates, read_rows
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.seen import grids
from deskwork.checks.values import Text
from deskwork.scoring import rubric
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, Mechanism, Unmet
from deskwork.tasks.evidence import Evidence

RIGHT = Finding(True, "")


class Layout:
    """A table's columns, with their synonyms, and the way to declare a check on it."""

    def __init__(
        self, columns: Sequence[Column], sheet: str = "", page: int = 0, under: str = "", either_way: bool = False
    ) -> None:
        self.columns = tuple(columns)
        self.names = [column.name for column in columns]
        if not columns or len(set(self.names)) < len(columns):
            raise ValueError("a table needs columns with distinct names")
        self.sheet, self.page, self.under, self.either_way = sheet, page, under, either_way
        self.marked: set[str] = set()
        """The columns in which some check asks for a mark."""
        self.exists = TableCheck("The table is there", "structural", "tree_query", self._exists, layout=self)
        """What most other checks need. It earns no point unless a rubric lists it."""

    def find(self, deliverable: Artifact) -> Found | None:
        """The first table with the most of these columns. All checks grade that one, so a second try earns nothing."""
        return _find(self, grids(Evidence(artifact=deliverable)))

    def found(self, evidence: Evidence) -> Found:
        """The table, which has rows. If there is none, the running check fails."""
        found = _find(self, grids(evidence))
        if found is None:
            place = f" on the sheet {quote(self.sheet)}" * bool(self.sheet) + f" on page {self.page}" * bool(self.page)
            place += f" under {quote(self.under)}" * bool(self.under)
            raise Unmet(f"expected a table of {', '.join(self.names)}{place}, found none")
        if not found.rows:
            raise Unmet(found.header.fields[0].wrong("rows under the header", "none").reason)
        return found

    def check(
        self, name: str, type: CheckType, mechanism: Mechanism, test: Callable[[Found, Evidence], Finding]
    ) -> Check:
        """A check of the table that was found."""
        return TableCheck(
            name, type, mechanism, lambda evidence: test(self.found(evidence), evidence), (self.exists,), layout=self
        )

    def each_row(self, name: str, type: CheckType, mechanism: Mechanism, test: Callable[[Row], Finding]) -> Check:
        """A check that every row must pass."""
        return self.check(name, type, mechanism, lambda found, _: all_of(map(test, found.rows)))

    def require(self, *columns: str) -> None:
        """A misspelt column must stop the author, not fail every agent."""
        if unknown := [column for column in columns if column not in self.names]:
            raise ValueError(f"the table has no column {unknown[0]!r}, only {', '.join(self.names)}")

    def _exists(self, evidence: Evidence) -> Finding:
        found = self.found(evidence)
        return Finding(True, f"{found.header.fields[0].where}: found {found.headers} over {len(found.rows)} rows")


@dataclass(frozen=True, eq=False, kw_only=True)
class TableCheck(rubric.Check[Evidence]):
    layout: Layout


def tables_in(checkpoints: Iterable[Checkpoint[Evidence]]) -> list[Layout]:
    """The tables that a rubric's checks grade. Each has `columns` with their `synonyms`, and can `find` itself."""

    def within(checks: Iterable[Check]) -> Iterable[Layout]:
        for check in checks:
            yield from [check.layout] if isinstance(check, TableCheck) else within(check.needs)

    return list(dict.fromkeys(within(check for point in checkpoints for check in point.checks)))


def all_of(findings: Iterable[Finding], things: str = "rows") -> Finding:
    """One finding for many: the first failure, with the number and the spots of the others."""
    every = list(findings)
    failed = [finding for finding in every if not finding.passed]
    if not failed:
        note = next((f" ({finding.reason})" for finding in every if finding.reason), "")
        return Finding(True, f"right in {len(every)} of {len(every)} {things}{note}")
    more = f" (and {len(failed) - 1} more)" if failed[1:] else ""
    return Finding(False, failed[0].reason + more, tuple(spot for finding in failed[:20] for spot in finding.spots))


@lru_cache(maxsize=8)
def _find(layout: Layout, every: tuple[Grid, ...]) -> Found | None:
    best: Found | None = None
    for grid in [*every, *(grid.turned for grid in every if layout.either_way)]:
        if layout.page not in (0, grid.page) or (layout.sheet and not is_named(grid, layout.sheet)):
            continue
        for found in candidates(grid, layout.columns):
            if best and best.rows and len(found.places) <= len(best.places):
                continue
            if layout.under and not _is_under(found, layout.under):
                continue
            read_rows(found, one_section=bool(layout.under))
            if best is None or found.rows:
                best = found
            if best.rows and len(best.places) == len(layout.columns):
                return best
    return best


def is_named(grid: Grid, sheet: str) -> bool:
    return bool(grid.sheet and Text(sheet).means(grid.sheet.name))


def _is_under(found: Found, title: str) -> bool:
    """The title is in one of the two nearest rows of text, which leaves room for a subtitle or a row of groups."""
    above = found.above()
    nearest = list(dict.fromkeys(field.row for field in above))[:2]
    texts = [found.grid.caption, *(field.text for field in above if field.row in nearest)]
    return any(Text(title).found_in(text) for text in texts)
