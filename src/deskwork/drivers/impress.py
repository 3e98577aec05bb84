"""Work in Impress. The sidebar's lists and a chart's data table are clicked where the default screen has them."""

from collections.abc import Iterable, Sequence

from deskwork.drivers.elements import find
from deskwork.drivers.office import Office
from deskwork.tasks.operator import Operator

_BESIDE_THE_SLIDE, _MASTERS = (230, 150), (1105, 341)
_CHART_TYPES, _POINTS_AND_LINES, _DATA_TABLE = (1065, 154), (1003, 210), (665, 63)
_DELETE_SERIES, _SERIES_NAME, _FIRST_CELL, _CLOSE = (538, 231), (559, 281), (438, 350), (898, 631)
_TYPES = ("column", "bar", "pie", "of-pie", "area", "line")
_LAYOUTS = ("blank", "title only", "title and subtitle", "title and content")
_LEAVE = "Escape Escape"


class Impress(Office):
    """It keeps count of the slide that is showing, so all moves between slides must go through it."""

    def __init__(self, do: Operator, path: str) -> None:
        super().__init__(do, "impress", path)
        self._slide = 1

    def focus(self) -> None:
        """Click beside the slide, which leaves any chart or list and selects nothing."""
        self._click(_BESIDE_THE_SLIDE)

    def go(self, slide: int, then: str = "") -> None:
        """Stop editing, show a slide, and press any further keys."""
        moves = ["Next"] * (slide - self._slide) + ["Prior"] * (self._slide - slide)
        self._slide = slide
        self.keys(" ".join([_LEAVE, *moves, then]).strip())

    def delete_slide(self, slide: int) -> None:
        """Delete it, and go to the first slide."""
        self.go(slide, "alt+l d Home")
        self._slide = 1

    def duplicate_slide(self, slide: int, copies: int = 1) -> None:
        """Put copies after it, and go to the first slide."""
        self.go(slide, "alt+l Down Enter " * copies + "Home")
        self._slide = 1

    def delete_shapes(self, count: int | None = None) -> None:
        """Delete so many of the slide's shapes, from the back, or all of them."""
        self.keys("ctrl+a Delete" if count is None else " ".join(["Tab Delete"] * count))

    def group(self, but_for: str = "") -> None:
        """Group all the slide's shapes, or all but the one with this name. One step, or four.

        That one must have no text at its middle, where a click would begin to edit it.
        """
        if but_for:
            self.keys("ctrl+a")
            self.do("click", id=self._shape(but_for), hold="shift")
        self.keys("ctrl+a " * (not but_for) + "ctrl+shift+g Escape")

    def set_master(self, name: str, among: Sequence[str], layout: str = "") -> None:
        """Choose the slide's master in the sidebar, which lists these, and perhaps a layout. Up to four steps."""
        self.sees('label "Master Slide:"')
        self._click(_MASTERS)
        chosen = _from_the_top(among.index(name))
        if layout:
            self.keys(f"{chosen} alt+l Down Down Down Right {'Down ' * _LAYOUTS.index(layout)}Enter")
        else:
            self.keys(chosen)
            self.focus()

    def fill(self, *texts: str) -> None:
        """Type over the slide's placeholders, in order. A tab at a line's start demotes it. Two steps each."""
        for text in texts:
            self.keys("ctrl+Enter ctrl+a")
            self.type(text)

    def insert_chart(self) -> None:
        """Put a chart into the empty placeholder, and stay in it. Two steps."""
        self.keys(f"{_LEAVE} alt+i Down Down Enter")
        self.sees('combo box "Chart Type"')

    def open_chart(self, place: int) -> None:
        """Edit the chart that is at this place among the slide's shapes, from 1 at the back. Two steps."""
        self.keys(f"{_LEAVE} {'Tab ' * place}Enter")
        self.sees('combo box "Chart Type"')

    def set_chart_type(self, kind: str) -> None:
        """In a chart. Two steps, and one more for a line."""
        self._click(_CHART_TYPES)
        self.keys(_from_the_top(_TYPES.index(kind)))
        if kind == "line":
            self._click(_POINTS_AND_LINES)

    def set_chart_data(self, rows: Iterable[Sequence[object]], *, only_series: str = "") -> None:
        """In a chart, type over its data table. `only_series` first leaves a new chart one series, of this name."""
        self._click(_DATA_TABLE)
        self.sees('button "Delete Series"')
        if only_series:
            self.type("\t\t")
            self._click(_DELETE_SERIES)
            self._click(_DELETE_SERIES)
            self._click(_SERIES_NAME, count=3)
            self.type(only_series)
            self._click(_FIRST_CELL)
            self.keys("ctrl+a")
        self.type("".join(f"{cell}\t" for row in rows for cell in row))
        self._click(_CLOSE)

    def show_notes(self) -> None:
        """Change to the view in which `add_notes` works."""
        self.keys(f"{_LEAVE} alt+v Down Down Enter")

    def show_slides(self) -> None:
        """Change back to the normal view."""
        self.keys(f"{_LEAVE} alt+v Enter")

    def add_notes(self, slide: int, text: str, *, over_last_line: bool = False) -> None:
        """Type at the end of a slide's notes. Two steps."""
        self.go(slide, "ctrl+Enter ctrl+End" + " shift+Home" * over_last_line)
        self.type(text)

    def save(self) -> None:
        """Stop editing, and save."""
        self.keys(f"{_LEAVE} ctrl+s")

    def _click(self, point: tuple[int, int], count: int = 1) -> None:
        self.do("click", x=point[0], y=point[1], count=count)

    def _shape(self, name: str) -> str:
        tree = self.do.look("read_screen", f'panel "{name}"')
        return "" if "read_screen" in self.do.blind else find(tree, name, ("panel",)).id


def _from_the_top(place: int) -> str:
    return f"Home {'Down ' * place}Enter"
