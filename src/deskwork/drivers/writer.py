"""Work in Writer."""

from deskwork.drivers.elements import find
from deskwork.drivers.office import Office
from deskwork.tasks.operator import Operator


class Writer(Office):
    """What is typed meets autocorrection, which curls quotation marks and starts sentences with a capital."""

    def __init__(self, do: Operator, path: str) -> None:
        super().__init__(do, "writer", path)

    def select(self, text: str, then: str = "") -> None:
        """Select where this text next stands after the cursor, and then press these keys. Three steps.

        The search ignores case, goes on from the top when it has reached the end, and stays within a paragraph.
        """
        self.keys("ctrl+f")
        self.type(f"{text}\n")
        self.keys(f"Escape {then}".strip())

    def replace(self, old: str, new: str) -> None:
        """Type over the next place that has the old text. Four steps."""
        self.select(old)
        self.type(new)

    def cut_paragraphs(self, count: int) -> None:
        """Cut so many, from the one at whose start the cursor is. A table between them goes too. One step.

        The break before them is cut, and not the one after, so they are pasted at the end of a paragraph. Pasted at
        the start of a numbered heading, they would all be numbered.
        """
        self.keys(f"Up End{' ctrl+shift+Down' * count} ctrl+x")

    def paste_paragraphs(self) -> None:
        """Put what `cut_paragraphs` took before the paragraph at whose start the cursor is. One step."""
        self.keys("Up End ctrl+v")

    def caption(self, text: str) -> None:
        """Give the table that holds the cursor a numbered caption. Five steps."""
        self.keys("alt+i")
        self.press("menu item", "Caption...")
        self.sees('dialog "Insert Caption"')
        self.type(f"{text}\n")

    def cross_reference(self, kind: str, target: str, using: str) -> None:
        """Insert one at the cursor, to the first of `Headings` or `Table` that has the target's words. Eight steps.

        `using` is what it shows, such as `Number` or `Category and Number`.
        """
        self.keys("ctrl+shift+r")
        self.press("table cell", kind)
        tree = self.do.look("read_screen")
        for role, name in (("table cell", using), ("text", "")):
            self.do("click", id="" if "read_screen" in self.do.blind else find(tree, name, (role,)).id)
        self.type(f"{target}\n")
        self.keys("Escape")

    def update_all(self) -> None:
        """Bring the fields and the table of contents up to date. One step."""
        self.keys("alt+t u Enter")
