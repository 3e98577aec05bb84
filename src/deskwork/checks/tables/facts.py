"""Join a table's rows to the things that the task's world knows, and hold them to the facts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from deskwork.checks.base import Check, expect, one_of, with_article
from deskwork.checks.sources import page_text, same_page
from deskwork.checks.tables.contents import links_in
from deskwork.checks.tables.layout import RIGHT, Layout, all_of
from deskwork.checks.tables.marks import Selection
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.tables.sheets import settle
from deskwork.checks.values import Expected, Holding, Value, as_value
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence

T = TypeVar("T")


class Join(Generic[T]):
    """Rows matched to things by a key of one column or more. A row that matches nothing fails the checks of facts."""

    def __init__(
        self,
        layout: Layout,
        wanted: Iterable[T],
        key: Mapping[str, Callable[[T], Expected]],
        others: Iterable[T],
        clues: Mapping[str, Callable[[T], Expected]],
    ) -> None:
        layout.require(*key, *clues)
        self._layout, self._key, self._clues = layout, key, clues
        self._wanted = list(wanted)
        self._things = [*self._wanted, *(other for other in others if other not in self._wanted)]
        if not self._wanted or not key:
            raise ValueError("a join needs a key and at least one wanted thing")
        self._column = next(iter(key))

    def only(self) -> Check:
        """Every row is one of the wanted things, and none is there twice. Listing every candidate fails."""

        def test(found: Found, _: Evidence) -> Finding:
            firsts: dict[int, Row] = {}
            findings = []
            for row, at in zip(found.rows, _matches(self, found), strict=True):
                field = row[self._column]
                if at is None or at >= len(self._wanted):
                    findings.append(field.wrong(f"{with_article(self._column)} that qualifies"))
                elif not _agrees(row, self._keys[at]):
                    findings.append(field.wrong(self._name(at)))
                elif (misshown := _misshown(row, self._keys[at])) is not None:
                    findings.append(misshown)
                elif (first := firsts.setdefault(at, row)) is not row:
                    findings.append(field.wrong("no repeat", f"{field.shown}, as in {first[self._column].where}"))
                else:
                    findings.append(RIGHT)
            return all_of(findings)

        return self._layout.check(f"Every {self._column} qualifies, and none is repeated", "retrieval", "exact", test)

    def each(self, description: str, rule: Callable[[T], bool]) -> Check:
        """Every row's thing meets one of the conditions, such as "is a thriller"."""

        def test(row: Row) -> Finding:
            return RIGHT if rule(self.thing(row)) else row[self._column].wrong(f"one that {description}")

        return self._layout.each_row(f"Every {self._column} {description}", "retrieval", "exact", test)

    def known(self, at_least: int) -> Check:
        """So many different things are there, wanted or not: what other checks need, so that one row earns little."""

        def test(found: Found, _: Evidence) -> Finding:
            count = len(set(_matches(self, found)) - {None})
            return expect(count >= at_least, f"at least {at_least} rows with a known {self._column}", str(count))

        return self._layout.check(f"Has {at_least} rows with a known {self._column}", "retrieval", "exact", test)

    def covers(self, at_least: int | None = None) -> Check:
        """All the wanted things are there, or so many. It needs `only`, or listing every candidate would do."""
        least = len(self._wanted) if at_least is None else at_least

        def test(found: Found, _: Evidence) -> Finding:
            there = set(_matches(self, found))
            missing = next((f", without {self._name(at)}" for at in range(len(self._wanted)) if at not in there), "")
            return expect(len(there) >= least, f"{least} that qualify", f"{len(there)}{missing}")

        return self._layout.check(f"Lists {least} that qualify", "retrieval", "exact", test).after(self.only())

    def misses_none(self) -> Check:
        """All the wanted things are there. Listing every candidate passes, so grade each condition with `each`."""

        def test(found: Found, _: Evidence) -> Finding:
            missing = [at for at in range(len(self._wanted)) if at not in _matches(self, found)]
            seen = f"{len(missing)} left out, such as {self._name(missing[0])}" if missing else "them all"
            return expect(not missing, f"all {len(self._wanted)} that qualify", seen)

        return self._layout.check(f"No {self._column} that qualifies is left out", "retrieval", "exact", test)

    def once(self) -> Check:
        """No thing has two rows, however they are worded."""

        def test(row: Row) -> Finding:
            matches = _matches(self, row.table)
            first = row.table.rows[matches.index(matches[row.index])]
            if first is row or matches[row.index] is None:
                return RIGHT
            return row[self._column].wrong("no repeat", f"the same as in {first[self._column].where}")

        return self._layout.each_row(f"No {self._column} comes twice", "structural", "exact", test)

    def values(self, column: str, fact: Callable[[T], Expected], *, type: CheckType = "retrieval") -> Check:
        """In every row, the cell means its thing's fact."""
        self._layout.require(column)
        mechanism = as_value(fact(self._wanted[0])).mechanism
        return self._layout.each_row(
            f"Every {column} entry is right", type, mechanism, lambda row: row.holds(column, fact(self.thing(row)))
        )

    def value(self, thing: T, column: str, fact: Expected) -> Check:
        """The same for one thing that must be there, which gives a point for each fact."""
        self._layout.require(column)
        at, value = self._things.index(thing), as_value(fact)

        def test(found: Found, _: Evidence) -> Finding:
            rows = [row for row, match in zip(found.rows, _matches(self, found), strict=True) if match == at]
            if not rows:
                raise Unmet(f"expected a row for {self._name(at)}, found none")
            return settle(rows[0][column], *(row.holds(column, value) for row in rows))

        return self._layout.check(f"{column} of {self._name(at)}", "retrieval", value.mechanism, test)

    def in_order(self) -> Check:
        """The rows stand in the order in which the wanted things were given."""

        def test(found: Found, _: Evidence) -> Finding:
            places = [(self._index(row), row[self._column]) for row in found.rows]
            if len(places) < 2:
                return places[0][1].wrong("several rows to be in order", "one")
            return all_of(
                (
                    RIGHT if one < other else field.wrong(f"{field.shown} before {before.shown}", "it after")
                    for (one, before), (other, field) in pairwise(places)
                ),
                "steps",
            )

        return self._layout.check(f"The rows are in order of {self._column}", "structural", "exact", test)

    def links(self, column: str, pages: Callable[[T], str | Sequence[str]]) -> Check:
        """In every row, each link leads to a page about that row's thing."""
        self._layout.require(column)

        def right(row: Row, evidence: Evidence) -> Finding:
            known = pages(self.thing(row))
            known = [known] if isinstance(known, str) else known
            stray = (url for url in links_in(row[column]) if not any(same_page(evidence, url, page) for page in known))
            return next((row[column].wrong(one_of(known, "pages"), url) for url in stray), RIGHT)

        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of(right(row, evidence) for row in found.rows)

        return self._layout.check(f"Every {column} link is to the right page", "retrieval", "exact", test)

    def supported(self, column: str, *claims: Callable[[T], Expected]) -> Check:
        """In every row, the linked pages were served, and state the thing's key and each claim."""
        self._layout.require(column)

        def right(row: Row, evidence: Evidence) -> Finding:
            text = "\n".join(page_text(evidence, url) for url in links_in(row[column]))
            values = [as_value(claim(self.thing(row))) for claim in (self._key[self._column], *claims)]
            absent = (value for value in values if not value.found_in(text))
            return next(
                (row[column].wrong(f"a page that states {value}", "one that does not") for value in absent), RIGHT
            )

        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of(right(row, evidence) for row in found.rows)

        return self._layout.check(f"Every {column} page holds its row's facts", "web_visit", "visit_log", test)

    def where(self, description: str, rule: Callable[[T], bool], column: str | None = None) -> Selection:
        """The rows whose thing meets a rule."""
        return Selection(
            self._layout, description, lambda found: [row for row in found.rows if rule(self.thing(row))], column
        )

    def thing(self, row: Row) -> T:
        """What a row is about, for rules of your own."""
        return self._things[self._index(row)]

    def _index(self, row: Row) -> int:
        at = _matches(self, row.table)[row.index]
        if at is None:
            raise Unmet(row[self._column].wrong(f"a known {' and '.join(self._key)}").reason)
        return at

    def _name(self, at: int) -> str:
        return ", ".join(str(each.value if isinstance(each, Holding) else each) for each in self._keys[at].values())

    @cached_property
    def _keys(self) -> list[dict[str, Value]]:
        return [{column: as_value(key(thing)) for column, key in self._key.items()} for thing in self._things]

    @cached_property
    def _hints(self) -> list[dict[str, Value]]:
        return [{column: as_value(clue(thing)) for column, clue in self._clues.items()} for thing in self._things]

    def match(self, found: Found) -> list[int | None]:
        """The thing of each row. Of things with one key, it is the one that fits most clues, or is still free."""
        matches: list[int | None] = []
        taken: set[int | None] = set()
        for row in found.rows:
            entries = {column: row.stored(column) for column in self._key}
            fits = [at for at, key in enumerate(self._keys) if all(key[name].means(entries[name]) for name in key)]
            if len(fits) > 1:
                fits.sort(key=lambda at: (-self._support(row, at), at in taken))
            matches.append(fits[0] if fits else self._by_clues(row))
            taken.add(matches[-1])
        return matches

    def _support(self, row: Row, at: int) -> int:
        return sum(column in row.table.places and row.means(column, clue) for column, clue in self._hints[at].items())

    def _by_clues(self, row: Row) -> int | None:
        """The one thing that fits all the clues. A single clue is too little to go by."""
        if len(self._clues) < 2 or not all(column in row.table.places for column in self._clues):
            return None
        fits = [at for at, clues in enumerate(self._hints) if _agrees(row, clues)]
        return fits[0] if len(fits) == 1 else None


def _agrees(row: Row, key: Mapping[str, Value]) -> bool:
    return all(row.means(column, value) for column, value in key.items())


def _misshown(row: Row, key: Mapping[str, Value]) -> Finding | None:
    findings = (row.holds(column, value) for column, value in key.items())
    return next((finding for finding in findings if not finding.passed), None)


_matches = lru_cache(maxsize=8)(Join.match)
