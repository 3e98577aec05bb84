"""Giving a page files: through a field, a button that asks for them, or a place to drop them."""

import mimetypes
import os
from fnmatch import fnmatch

from .. import Refusal, files
from ..processes import Child, until
from . import targets, watching
from .aiming import Aim
from .clicking import press_mouse
from .devtools import Json, Tab
from .elements import Element, find_field, hold, ids
from .settling import next_frame, perform

_ASKING_SECONDS = 2
_COPY = 1
_FIELD = """function () {
  if (is(this, 'input[type=file]')) return {several: this.multiple, folder: this.webkitdirectory, kinds: this.accept};
}"""
_CLEAR = "function () { if (this.files.length) { this.value = ''; announce(this) } }"
_WATCH_DRAG = "function () { watch.on('dragover', event => watch.drag = event) }"


@targets.recorded
async def upload(id: str, paths: list[str]) -> str:
    for path in paths:
        if not os.path.exists(files.resolve(path)):
            raise Refusal(f"there is no file {path}")
        if await Child(["test", "-r", str(files.resolve(path))]).wait() != 0:
            raise Refusal(f"{path} cannot be read")
    chosen = [str(files.resolve(path)) for path in paths]
    element = await _element(id)
    tab = element.tab
    if await element.run("function () { return disabled(this) }"):
        raise Refusal(f"element {id} is disabled")

    async def give() -> str | None:
        if await element.run(_FIELD):
            await targets.mark(element)
            return await _set(element, chosen)
        _refuse_unless_files(chosen, or_folders=True)
        target = await press_mouse(element)
        if await _drop(target, chosen):
            return None
        if not (field := await _asker(id, tab)):
            watching.chooser_note(tab)
            raise Refusal(f"a click on element {id} asked for no file, and none can be dropped on it")
        return await _set(field, chosen)

    async with watching.giving_input(tab):
        try:
            return await perform(tab, give)
        finally:
            tab.chooser = None


async def _element(id: str) -> Element:
    """The element. If it has gone on asking for a file, as a menu's item does, the field for which it asked."""
    tab = ids.key(id).tab
    try:
        element = await find_field(id)
        if not tab.chooser or await element.run("function () { return shows(this) || is(this, 'input') }"):
            return element
    except Refusal:
        if not tab.chooser or tab.dialog:
            raise
    if not (field := await _asker(id, tab)):
        raise ids.stale(id)
    return field


async def _asker(id: str, tab: Tab) -> Element | None:
    """The field behind the page's request for a file. It need not be in the page."""
    if not tab.chooser or "backendNodeId" not in tab.chooser:
        return None
    return await hold(id, tab, tab.chooser["frameId"], tab.chooser["backendNodeId"])


async def _set(field: Element, paths: list[str]) -> str | None:
    takes = await field.run(_FIELD)
    if takes["folder"] and paths:
        if len(paths) > 1 or not os.path.isdir(paths[0]):
            raise Refusal(f"element {field.id} takes one folder")
    else:
        _refuse_unless_files(paths)
    if len(paths) > 1 and not takes["several"]:
        raise Refusal(f"element {field.id} takes one file at a time, not {len(paths)}")
    if not paths:
        await field.run(_CLEAR)
        return None
    await field.tab.send("DOM.setFileInputFiles", files=paths, objectId=field.handle)
    if takes["folder"]:  # The browser lists it in the background.
        await until(lambda: watching.glance(field, "function () { return this.files.length }"), _ASKING_SECONDS)
    others = [os.path.basename(path) for path in paths if not _is_accepted(path, takes["kinds"])]
    return f"The field asks for {takes['kinds']}, and was given {', '.join(others)}." if others else None


def _refuse_unless_files(paths: list[str], or_folders: bool = False) -> None:
    for path in paths:
        if not (os.path.isfile(path) or (or_folders and os.path.isdir(path))):
            raise Refusal(f"there is no file {path}: it is a folder or a device")


def _is_accepted(path: str, accept: str) -> bool:
    """A person can choose any other file too, with the dialog's "All files"."""
    kinds = [kind.strip().lower() for kind in accept.split(",") if kind.strip()]
    media = mimetypes.guess_type(path)[0] or ""
    return not kinds or any(path.lower().endswith(kind) or fnmatch(media, kind) for kind in kinds)


async def _drop(target: Aim, paths: list[str]) -> bool:
    """Unless the click asks for a file, drop the files there, if the page takes them. The browser would open them."""
    element, tab = target.element, target.element.tab
    if await until(lambda: tab.chooser, _ASKING_SECONDS) or not paths:
        return False
    drag: Json = {"x": target.x, "y": target.y, "data": {"items": [], "files": paths, "dragOperationsMask": _COPY}}
    await watching.glance(element, _WATCH_DRAG)
    for kind in ("dragEnter", "dragOver", "dragOver"):
        await tab.send("Input.dispatchDragEvent", type=kind, **drag)
    await next_frame(tab)
    taken = bool(await watching.glance(element, "function () { watch.stop(); return watch.drag?.defaultPrevented }"))
    await tab.send("Input.dispatchDragEvent", type="drop" if taken else "dragCancel", **drag)
    return taken
