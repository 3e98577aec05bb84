"""What LibreOffice needs done to shapes, so that it saves what it shows. Part of the saver.

Exporting a shape leaves a copy of its text, and of that text's length, with LibreOffice. The next export cuts the
text to the old length, and gives an emptied placeholder or shape its old text, whoever asks for either export.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from typing import Any

import uno
import unohelper
from com.sun.star.document import XUndoManagerListener
from com.sun.star.util import XModifyListener
from com.sun.star.view import XSelectionChangeListener

_TEXT_PLACEHOLDERS = ("TitleTextShape", "SubtitleShape", "OutlinerShape", "NotesShape")
_DRAWN_SHAPES = ("CustomShape", "RectangleShape", "EllipseShape", "LineShape", "ConnectorShape")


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


@contextmanager
def true_texts(document: Any) -> Iterator[None]:
    """An export within writes the texts that are shown. Reading a shape's text is what renews LibreOffice's copy."""
    with unrecorded(document):
        emptied = [shape for shape in _shapes_of(document) if _read_text(shape) and _is_empty_placeholder(shape)]
        for shape in emptied:
            _lock(shape, "addActionLock")
            shape.String = ""
    try:
        yield
    finally:
        with unrecorded(document):
            for shape in emptied:
                shape.String = " "  # LibreOffice crashes if it is to put the prompt into a shape without text.
                _lock(shape, "removeActionLock")
                shape.IsEmptyPresentationObject = True


class UndoneTexts(unohelper.Base, XUndoManagerListener):  # type: ignore[misc]
    """When Undo takes a drawn shape's first text away, there is nothing to renew the copy from, so it stays."""

    def __init__(self, document: Any) -> None:
        self._document, self._undone, self._listening = document, False, False

    def before_export(self) -> None:
        """Listen once there is a shape to leave a copy of. No sooner: LibreOffice then waits for us at every key."""
        if not self._listening and any(map(_is_drawn, _shapes_of(self._document))):
            self._listening = True
            self._document.UndoManager.addUndoManagerListener(self)

    def actionUndone(self, event: Any) -> None:
        self._undone |= "Edit text of" in event.UndoActionTitle

    def _ignore(self, event: Any) -> None:
        pass

    actionRedone = actionUndone
    undoActionAdded = allActionsCleared = redoActionsCleared = resetAll = disposing = _ignore
    enteredContext = enteredHiddenContext = leftContext = leftHiddenContext = cancelledContext = _ignore

    def drop(self) -> None:
        """If a text has been undone, empty the copies, and have them renewed."""
        if not self._undone:
            return
        self._undone = False
        with unrecorded(self._document):
            for shape in filter(_has_drawn_text, _shapes_of(self._document)):
                _lock(shape, "addActionLock")
                shape.String = ""
                for _ in range(2):  # Only after a change to the shape is the copy renewed.
                    shape.SizeProtect = not shape.SizeProtect
                shape.getString()
                _lock(shape, "removeActionLock")


def _lock(shape: Any, method: str) -> None:
    """While a shape is locked, a new text changes only the copy. Shapes have these methods, but do not list them."""
    reflection = uno.getComponentContext().getValueByName("/singletons/com.sun.star.reflection.theCoreReflection")
    reflection.forName("com.sun.star.document.XActionLockable").getMethod(method).invoke(shape, ())


def _is_drawn(shape: Any) -> bool:
    """A text box in Writer holds Writer's own text, of which there is no copy."""
    return bool(getattr(shape, "ShapeType", "").endswith(_DRAWN_SHAPES) and not getattr(shape, "TextBox", False))


def _has_drawn_text(shape: Any) -> bool:
    return bool(_is_drawn(shape) and shape.String)


def _shapes_of(document: Any) -> Iterator[Any]:
    pages = list(document.DrawPages)
    waiting = [*pages, *(page.NotesPage for page in pages if is_deck(document))]
    while waiting:
        for shape in waiting.pop():
            if getattr(shape, "ShapeType", "").endswith("GroupShape"):
                waiting.append(shape)
            else:
                yield shape


def _read_text(shape: Any) -> str:
    if getattr(shape, "ShapeType", "").endswith("TableShape"):
        table = shape.Model
        places = product(range(table.ColumnCount), range(table.RowCount))
        return "".join(table.getCellByPosition(*place).String for place in places)
    return str(getattr(shape, "String", ""))


def _is_empty_placeholder(shape: Any) -> bool:
    return bool(getattr(shape, "ShapeType", "").endswith(_TEXT_PLACEHOLDERS) and shape.IsEmptyPresentationObject)


class FirstTyping(unohelper.Base, XSelectionChangeListener, XModifyListener):  # type: ignore[misc]
    """Knows the empty placeholder in which text is being typed, if there is one.

    An export makes the text so far that placeholder's own, so that Undo would go back to it and no further. Impress
    has no way to ask for this state. But it announces the selection when a shape is selected, when typing begins and
    when it ends. At the second of these an empty placeholder seems to be filled, though nothing has been modified.
    """

    def __init__(self, deck: Any) -> None:
        self._controller = deck.CurrentController
        self._selected: Any = None
        """The placeholder that is selected, and known to be empty."""
        self._typed_in: Any = None
        self._in_doubt = False
        self._controller.addSelectionChangeListener(self)
        deck.addModifyListener(self)

    def selectionChanged(self, event: Any) -> None:
        before, self._selected, self._typed_in, self._in_doubt = self._selected, None, None, False
        with suppress(uno.getClass("com.sun.star.uno.Exception"), AttributeError, TypeError, ValueError):
            (shape,) = self._controller.Selection
            if _is_empty_placeholder(shape):
                self._selected = shape
            elif shape == before:
                self._typed_in = shape

    def modified(self, event: Any) -> None:
        """Redo, or a script, may be filling the selected placeholder."""
        if self._selected:
            self._selected, self._in_doubt = None, True

    def disposing(self, event: Any) -> None:
        self.forget()

    def look_again(self) -> None:
        """Between the agent's actions: see whether the selected placeholder is still empty."""
        if self._in_doubt:
            self.selectionChanged(None)

    def forget(self) -> None:
        """The text so far is the placeholder's own from now on."""
        self._typed_in = None

    def restore(self) -> None:
        """After an export. The text stays on the screen, and becomes the placeholder's when the typing ends."""
        if shape := self._typed_in:
            shape.IsEmptyPresentationObject = True
