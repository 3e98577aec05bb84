"""The saver: a program that stays connected to LibreOffice, and saves or copies the deliverable when it is asked to.

It runs as the user who owns LibreOffice. It reads one command a line, and answers each with a line of JSON. Lines
with `open` say whether the deliverable is open: one comes first, and another whenever that changes.
"""

import json
import os
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Any

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.document import XDocumentEventListener
from com.sun.star.io import IOException
from com.sun.star.task import XInteractionHandler

from .office_shapes import FirstTyping, UndoneTexts, give_plain_colours, is_deck, true_texts, unrecorded

_COPY = "/tmp/.deskwork-snapshot"
_SAVE_EVENTS = {f"{kind}{stage}" for kind in ("OnSave", "OnSaveAs") for stage in ("", "Done", "Failed")}
_speaking = threading.Lock()


class Decline(unohelper.Base, XInteractionHandler):  # type: ignore[misc]
    """LibreOffice asks before it overwrites a file that has changed since it was loaded. The answer is no."""

    file_is_newer = False

    def handle(self, request: Any) -> None:
        self.file_is_newer |= "ChangedByOthers" in type(request.getRequest()).__name__
        for choice in request.getContinuations():
            if any(kind.typeName.endswith("XInteractionAbort") for kind in choice.getTypes()):
                choice.select()


class OpenFile:
    """The deliverable, or its twin in the other format, in LibreOffice."""

    def __init__(self, context: Any, document: Any) -> None:
        self.document, self.path = document, _path(document)
        self._context, self._written = context, _written(self.path)
        self._saving, self._undone = ExitStack(), UndoneTexts(document)
        self._typing = FirstTyping(document) if is_deck(document) and document.CurrentController else None
        if is_deck(document):
            with unrecorded(document):
                give_plain_colours(document)

    def catch_up(self) -> None:
        """Do what the agent's last action has made necessary. Mostly that is nothing."""
        self._undone.drop()
        if self._typing:
            self._typing.look_again()

    def before_save(self) -> None:
        """Whoever has asked for it."""
        self.catch_up()
        self._undone.before_export()
        self._saving.enter_context(true_texts(self.document))

    def after_save(self, written: bool) -> None:
        self._saving.close()
        if written:
            self._written = _written(self.path)
        if self._typing:
            self._typing.forget()

    def copy(self) -> bool:
        """Write unsaved work to another file, leaving all as it is on the screen. False if there is none."""
        document = self.document
        if not document.isModified() or _written(self.path) not in (self._written, None):
            return False
        kind = next(each for each in document.Args if each.Name == "FilterName")
        self.catch_up()
        self._undone.before_export()
        with unrecorded(document), true_texts(document):
            try:
                document.storeToURL(uno.systemPathToFileUrl(_COPY), (kind,))
            finally:
                if self._typing:
                    self._typing.restore()
        return True

    def save(self) -> None:
        document, handler = self.document, Decline()
        self._finish_typing()
        if not document.isModified():
            return
        if is_deck(document):
            give_plain_colours(document)
        try:
            document.storeSelf((PropertyValue(Name="InteractionHandler", Value=handler),))
        except IOException:
            if not handler.file_is_newer:
                raise

    def _finish_typing(self) -> None:
        """Text in a cell or shape that is still being edited is not yet part of the document."""
        controller, dispatcher = self.document.CurrentController, _service(self._context, "frame.DispatchHelper")
        if controller and self.document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            dispatcher.executeDispatch(controller.Frame, ".uno:AcceptFormula", "", 0, ())
        elif controller and is_deck(self.document):
            dispatcher.executeDispatch(controller.Frame, ".uno:SelectObject", "", 0, ())


class Saver(unohelper.Base, XDocumentEventListener):  # type: ignore[misc]
    def __init__(self, context: Any, paths: list[str]) -> None:
        self._context, self._paths = context, paths
        self._files: dict[str, OpenFile] = {}
        self._saving_another = ExitStack()
        context.getValueByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster").addDocumentEventListener(
            self
        )
        for document in _service(context, "frame.Desktop").Components:
            self._adopt(document)
        _say(open=bool(self._files), first=True)

    def check_link(self) -> None:
        """Raises if LibreOffice has gone."""
        self._context.getServiceManager()

    def ping(self) -> None:
        self.check_link()
        for file in list(self._files.values()):
            file.catch_up()

    def is_in_an_object(self) -> bool:
        """Whether a chart or another embedded object is being edited. It has a frame inside its document's."""
        controllers = (file.document.CurrentController for file in list(self._files.values()))
        return any(each and each.Frame and each.Frame.Frames.Count for each in controllers)

    def copy(self) -> dict[str, str] | None:
        """Where the unsaved work now is, and the file that it belongs in."""
        return next(({"copy": _COPY, "of": file.path} for file in list(self._files.values()) if file.copy()), None)

    def save(self) -> None:
        for file in list(self._files.values()):
            file.save()

    def documentEventOccured(self, event: Any) -> None:
        """LibreOffice waits for this, in the middle of what the agent has asked of it."""
        name, document = event.EventName, event.Source
        if name in _SAVE_EVENTS and (file := self._files.get(document.RuntimeUID)):
            if name in ("OnSave", "OnSaveAs"):
                file.before_save()
            else:
                file.after_save(written=name.endswith("Done"))
        elif name in _SAVE_EVENTS and hasattr(document, "DrawPages"):
            # Any other file may be sent as an attachment, and its texts would be cut short just the same.
            self._saving_another.close()
            if name in ("OnSave", "OnSaveAs"):
                self._saving_another.enter_context(true_texts(document))
        if name in ("OnLoad", "OnSaveAsDone", "OnUnload"):
            was_open = self._files.pop(document.RuntimeUID, None)
            if name != "OnUnload" and self._adopt(document):
                _say(open=True)
            elif was_open:
                _say(open=bool(self._files), saved_as=_path(document) if name == "OnSaveAsDone" else "")

    def disposing(self, event: Any) -> None:
        pass

    def _adopt(self, document: Any) -> bool:
        if ours := _path(document) in self._paths:
            self._files[document.RuntimeUID] = OpenFile(self._context, document)
        return ours


def main(paths: list[str]) -> None:
    """Ends when LibreOffice has gone."""
    try:
        resolver = _service(uno.getComponentContext(), "bridge.UnoUrlResolver")
        saver = Saver(resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ComponentContext"), paths)
        for command in sys.stdin:
            try:
                _say(value=getattr(saver, command.strip())())
            except Exception as error:  # noqa: BLE001
                saver.check_link()
                _say(error=str(error).partition("\n")[0][:200] or type(error).__name__)
    except NoConnectException:
        _say(open=False, first=True)
    finally:
        os._exit(0)  # The bridge's threads can crash an interpreter that is shutting down.


def _say(**message: object) -> None:
    with _speaking:
        print(json.dumps(message), flush=True)


def _service(context: Any, name: str) -> Any:
    return context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", context)


def _path(document: Any) -> str:
    url = getattr(document, "URL", "")
    return str(uno.fileUrlToSystemPath(url)) if url.startswith("file:") else ""


def _written(path: str) -> int | None:
    with suppress(OSError):
        return os.stat(path).st_mtime_ns
    return None
