"""What LibreOffice needs done to shapes, so that it saves what it shows. Part of the saver.

Exporting a shape leaves a copy of its text, and of that text's length, with LibreOffice. The next export cuts the
text to the old length, and gives an emptied placeholder its old text, whoever asks for either export.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uno
import unohelper
from com.sun.star.ui import XContextChangeEventListener


def is_deck(document: Any) -> bool:
    return bool(document.supportsService("com.sun.star.presentation.PresentationDocument"))


@contextmanager
def unrecorded(document: Any) -> Iterator[None]:
    """What is done within cannot be undone, and leaves the document as modified as it was."""
    undo, modified = document.UndoManager, document.isModified()
    undo.lock()
    try:
        yield
    finally:
        undo.unlock()
        if document.isModified() != modified:
            document.setModified(modified)


def give_plain_colours(deck: Any) -> None:
    """New shapes and cells have a theme's colours. Impress shows a script's colour on them, but saves the theme's."""
    style = deck.StyleFamilies.getByName("graphics").getByName("standard")
    for part in ("Fill", "Line"):
        shown = style.getPropertyValue(f"{part}Color")
        style.setPropertyToDefault(f"{part}ComplexColor")
        style.setPropertyValue(f"{part}Color", shown)


def refresh_texts(document: Any) -> None:
    """Call it before every export. Reading a shape's text is what renews LibreOffice's copy."""
    pages = list(document.DrawPages)
    notes = [page.NotesPage for page in pages] if is_deck(document) else []
    for page in (*pages, *notes):
        for shape in page:
            _refresh(shape)


def _refresh(shape: Any) -> None:
    kind = getattr(shape, "ShapeType", "")
    if kind.endswith("GroupShape"):
        for member in shape:
            _refresh(member)
    elif kind.endswith("TableShape"):
        table = shape.Model
        for column in range(table.ColumnCount):
            for row in range(table.RowCount):
                table.getCellByPosition(column, row).getString()
    elif getattr(shape, "String", "") and kind.endswith(_TEXT_PLACEHOLDERS) and shape.IsEmptyPresentationObject:
        shape.String = ""
        shape.IsEmptyPresentationObject = True


_TEXT_PLACEHOLDERS = ("TitleTextShape", "SubtitleShape", "OutlinerShape", "NotesShape")


class FirstTyping(unohelper.Base, XContextChangeEventListener):  # type: ignore[misc]
    """Knows the empty placeholder in which text is being typed, if there is one.

    An export makes the text so far that placeholder's own, so that Undo would go back to it and no further. Impress
    has no way to ask for this state. But it announces each start and end of typing, and the placeholder is still
    empty at the start.
    """

    def __init__(self, context: Any, deck: Any) -> None:
        self.placeholder: Any = None
        self._controller = deck.CurrentController
        announcer = context.getValueByName("/singletons/com.sun.star.ui.ContextChangeEventMultiplexer")
        announcer.addContextChangeEventListener(self, self._controller)

    def notifyContextChangeEvent(self, event: Any) -> None:
        self.placeholder = None
        if event.ContextName in ("DrawText", "OutlineText"):
            with suppress(uno.getClass("com.sun.star.uno.Exception"), AttributeError, TypeError, ValueError):
                (shape,) = self._controller.Selection
                self.placeholder = shape if shape.IsEmptyPresentationObject else None

    def disposing(self, event: Any) -> None:
        self.placeholder = None

    def restore(self) -> None:
        """After an export. The text stays on the screen, and becomes the placeholder's when the typing ends."""
        if self.placeholder:
            self.placeholder.IsEmptyPresentationObject = True
