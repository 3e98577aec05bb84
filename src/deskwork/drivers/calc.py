"""Work in Calc."""

from collections.abc import Iterable, Sequence

from deskwork.drivers.elements import find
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
        self.type(_typed(rows))

    def put(self, cell: str, *contents: object) -> None:
        """Type into a cell and those to its right, in the same breath as its address. Two steps."""
        self.keys("ctrl+shift+F5")
        self.type(f"{cell}\n{_typed([contents])}")

    def insert_rows(self, sheet: str, above: int, count: int = 1) -> None:
        """Insert empty rows, which take the formats of the row before them. Three steps."""
        self.select(f"{sheet}.A{above}:A{above + count - 1}")
        self.keys("shift+space ctrl+KP_Add")

    def toggle_formulas(self) -> None:
        """Show formulas in place of their values, or values again."""
        self.keys("ctrl+grave")

    def add_sheet(self, name: str) -> None:
        """Add a sheet after the last, and go to it. Five steps."""
        self.keys("alt+s")
        self.press("menu item", "Insert Sheet at End")
        self.sees('"Append Sheet" at')
        self.type(f"{name}\n")

    def format(self, cells: str, keys: str) -> None:
        """Give cells a format by its keys: `ctrl+b`, or `ctrl+shift+1` for two decimals. Three steps."""
        self.select(cells)
        self.keys(keys)

    def fill_down(self, cells: str) -> None:
        """Copy a range's first row into its other rows. Three steps."""
        self.select(cells)
        self.keys("ctrl+d")

    def sort(self, cells: str) -> None:
        """Sort a range that has no header from A to Z, by its first column. Four steps."""
        self.select(cells)
        self.press("button", "Sort Ascending")

    def shade_where(self, cells: str, text: str, style: str) -> None:
        """Give a cell style, by a conditional format, to those of these cells that hold this text. Twelve steps.

        The style is chosen by its first letter.
        """
        self.select(cells)
        self.keys("alt+o")
        for role, name in (("menu", "Conditional"), ("menu", "Condition..."), ("menu item", "Equals")):
            self.press(role, name)
        self.type(f'"{text}"\t{style[0]}')
        self.press("button", "OK")

    def fill_yellow(self, ranges: Iterable[str]) -> None:
        """Fill cells by the toolbar's button, which starts out yellow. One step, and three for each range."""
        tree = self.do.look("read_screen", '"Background Color')
        button = "" if "read_screen" in self.do.blind else find(tree, "Background Color", ("button",)).id
        for cells in ranges:
            self.select(cells)
            self.do("click", id=button)

    def freeze_header(self) -> None:
        """Freeze the first row of the sheet that is showing. Four steps."""
        self.select("A2")
        self.press("button", "Freeze Panes")

    def fit_columns(self, columns: str) -> None:
        """Make columns, such as `A:F`, as wide as what they hold. Five steps."""
        self.select(columns)
        self.keys("alt+o m o")
        self.sees("Optimal Column Width")
        self.keys("Enter")

    def redefine(self, name: str, among: Iterable[str], cells: str) -> None:
        """Point a defined name at other cells, such as `$Rates.$B$2`. `among` are all the names. Six steps."""
        self.keys("ctrl+F3")
        self.sees("Manage Names")
        self.keys(" ".join([*["Down"] * sorted(among, key=str.casefold).index(name), "Tab Tab ctrl+a"]))
        self.type(cells)
        self.press("button", "OK")


def _typed(rows: Iterable[Sequence[object]]) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)
