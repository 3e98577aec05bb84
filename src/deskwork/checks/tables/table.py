"""The table that a rubric expects, with every check that can be asked of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from deskwork.checks.tables.columns import Column, as_column
from deskwork.checks.tables.contents import Contents
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.plotted import ColumnPoints
from deskwork.checks.tables.structure import Structure
from deskwork.checks.tables.styles import Styles
from deskwork.checks.values import Expected

T = TypeVar("T")


class ExpectedTable(Structure, Contents, Styles):
    def join(
        self,
        wanted: Iterable[T],
        key: Mapping[str, Callable[[T], Expected]],
        others: Iterable[T] = (),
        clues: Mapping[str, Callable[[T], Expected]] | None = None,
    ) -> Join[T]:
        """Match rows to things: `films.join(eligible, {"Title": lambda film: film.title}, others=all_films)`.

        `others` do not qualify, but a row about one of them can still have its facts right. `clues` are columns that
        tell apart things with the same key, and that identify a row whose key is misspelt.
        """
        return Join(self, wanted, key, others, clues or {})

    def points(self, x: str, y: str) -> ColumnPoints:
        """Two columns as they were filled in, as the data that a chart must show."""
        self.require(x, y)
        return ColumnPoints(self, x, y)


def table(
    *columns: Column | str, sheet: str = "", page: int = 0, under: str = "", either_way: bool = False
) -> ExpectedTable:
    """A table with these columns, anywhere, or only on a named sheet, on a page or slide, or under a title.

    With `either_way`, its headers may also run down the side.
    """
    return ExpectedTable([as_column(column) for column in columns], sheet, page, under, either_way)
