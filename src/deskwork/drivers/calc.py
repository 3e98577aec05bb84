"""Work in Calc."""

from collections.abc import Iterable, Sequence

from deskwork.drivers.office import Office
from deskwork.tasks.operator import Operator


class Calc(Office):
    def __init__(self, do: Operator, path: str) -> None:
        super().__init__(do, "calc", path)

    def select(self, cells: str) -> None:
        """Go to a cell or a range, such as `B2` or `Costs.A2:C9`, through the Name Box. Two steps."""
        self.keys("ctrl+shift+F5")
        self.type(f"{cells}\n")

    def enter(self, cell: str, rows: Iterable[Sequence[object]]) -> None:
        """Type rows of values and formulas, from this cell to the right and down. Three steps."""
        self.select(cell)
        self.type("".join("\t".join(map(str, row)) + "\n" for row in rows))
