"""What LibreOffice's programs share: keys, menus and dialogs."""

from deskwork.drivers.elements import find
from deskwork.tasks.operator import Operator


class Office:
    """One open file. `app` is `writer`, `calc` or `impress`."""

    def __init__(self, do: Operator, app: str, path: str) -> None:
        self.do, self.app, self.path = do, app, path

    def show(self) -> None:
        """Open the file, or bring its window to the front."""
        self.do("launch", app=self.app, path=self.path)

    def keys(self, keys: str) -> None:
        """Press keys, with spaces between the presses."""
        self.do("key", keys=keys)

    def type(self, text: str) -> None:
        """Type where the focus is."""
        self.do("type", text=text)

    def look(self) -> None:
        """Take a screenshot, where a worker could not go on without a look."""
        self.do("screenshot")

    def sees(self, text: str) -> None:
        """Wait until the desktop's tree shows this."""
        self.do.look("read_screen", text)

    def press(self, role: str, name: str, count: int = 1) -> None:
        """Click the widget with this role whose name starts so. Two steps."""
        tree = self.do.look("read_screen", f'] {role} "{name}')
        self.do("click", id="" if "read_screen" in self.do.blind else find(tree, name, (role,)).id, count=count)

    def save(self) -> None:
        """Save in the file's own format, as is needed before it is attached."""
        self.keys("ctrl+s")
