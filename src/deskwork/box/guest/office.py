"""The deliverable in LibreOffice: opened at the start, copied as it changes, and saved at the end."""

import asyncio
import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from Xlib import X

from . import Refusal, display, files, screen, widgets
from .office_link import Link
from .processes import HOME, UID, until

_TWINS = [("docx", "odt"), ("xlsx", "ods"), ("pptx", "odp")]
_OTHER_FORMATS = {
    "docx": "doc docm dotx fodt ott rtf",
    "xlsx": "csv fods ots xls xlsm xltx",
    "pptx": "fodp otp potx ppsx ppt pptm",
}
_BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask
_PING_SECONDS = 3
_MOST_FILES = 20_000
_office_folders: set[Path] = set()
_links: dict[tuple[str, ...], Link] = {}


async def open_file(app: str, path: str) -> None:
    await screen.launch(app, path)
    name, link = files.resolve(path).name, _link(path)

    async def loaded() -> bool:
        return any(name in window.title for window in await display.use(display.windows))

    async def watched() -> bool:
        await link.ask("ping", 90)
        return link.is_open

    if not (await until(loaded, 90, every=0.05) and await until(watched, 90, every=0.05)):
        raise Refusal(f"LibreOffice did not open {path}")
    _mend_tmp()
    await screen.settled()


async def crashes(path: str) -> int:
    """How often LibreOffice has died with the deliverable open."""
    link = _link(path)
    if not link.busy:
        with suppress(Refusal):
            await link.ask("ping", _PING_SECONDS)
    return link.crashes


async def is_busy(path: str, quiet_seconds: float) -> bool:
    """Whether a copy must wait. LibreOffice takes no input while it exports, and drops a drag that is under way.

    So no button may be down, and the mouse and keys must have been left alone for so long. It also takes the focus
    from a control in a toolbar or the sidebar, such as the field of the Find bar, and later keys would go nowhere.
    An export while a chart is being edited can crash LibreOffice when the chart is left.
    """

    def is_in_use() -> bool:
        root = display.server().screen().root
        return bool(root.query_pointer().mask & _BUTTONS or root.screensaver_query_info().idle < quiet_seconds * 1000)

    async def is_in_a_control() -> bool:
        window = await display.use(display.active)
        return bool(window and window.office and not window.dialog and await widgets.focused_field(window))

    link = _link(path)
    try:
        async with asyncio.timeout(_PING_SECONDS):
            if link.busy or not link.is_open:
                return link.busy
            is_in_hand = await display.use(is_in_use) or await is_in_a_control()
            return is_in_hand or bool(await link.ask("is_in_an_object", _PING_SECONDS))
    except (TimeoutError, Refusal):
        return True


async def copy(path: str, seconds: float) -> dict[str, str] | None:
    """Have unsaved work written to another file: `copy` is its path, and `of` the file that it belongs in."""
    if _link(path).busy:
        raise Refusal("LibreOffice is busy")
    _mend_tmp()
    copied: dict[str, str] | None = await _link(path).ask("copy", seconds)
    return copied


async def save(path: str, seconds: float) -> None:
    """Save unsaved work, unless the file has been written in some other way since it was opened."""
    _mend_tmp()
    await _link(path).ask("save", seconds)


async def on_disk(path: str) -> dict[str, Any]:
    """The file to grade: the deliverable, or its twin in the other format if the agent saved that later.

    `version` changes when that is written, or closed on purpose. It is empty if there is no such file.
    """
    target = files.resolve(path)
    written = {twin: twin.stat() for twin in _twins(path) if os.path.isfile(twin)}
    if not written:
        return {"path": str(target), "version": "", "changed": 0}
    newest = max(written, key=lambda twin: (written[twin].st_mtime_ns, twin == target))
    found = written[newest]
    version = f"{newest.name} {found.st_mtime_ns} {found.st_size} {_link(path).closings}"
    return {"path": str(newest), "version": version, "changed": found.st_ctime}


async def now() -> float:
    """The time by the box's clock, which is not the harness's if the engine is on another machine."""
    return time.time()


async def saved_elsewhere(path: str, since: float, limit: int) -> dict[str, str]:
    """What the deliverable was saved as, and the newest files of its kind, if written since then, with SHA-256s."""
    twins = _twins(path)
    suffixes = {twin.suffix for twin in twins} | {f".{each}" for each in _OTHER_FORMATS[twins[0].suffix[1:]].split()}
    alike = (file for file in islice(_visible_files(), _MOST_FILES) if file.suffix.lower() in suffixes)
    found = {}
    for file in (Path(_link(path).saved_as), *alike):
        with suppress(OSError):
            if file not in twins:
                details = file.lstat()
                if stat.S_ISREG(details.st_mode) and details.st_ctime >= since and 0 < details.st_size <= limit:
                    found[file] = details.st_ctime
    newest = sorted(found, key=found.__getitem__, reverse=True)[:5]
    return {str(file): hashlib.sha256(await files.get(str(file), limit)).hexdigest() for file in newest}


def _visible_files() -> Iterator[Path]:
    for root in (HOME, "/tmp", "/var/tmp"):
        for folder, folders, names in os.walk(root):
            folders[:] = [name for name in folders if not name.startswith(".") and not name.endswith(".tmp")]
            yield from (Path(folder, name) for name in names if not name.startswith("."))


def _twins(path: str) -> list[Path]:
    target = files.resolve(path)
    return [target.with_suffix(f".{suffix}") for pair in _TWINS if target.suffix[1:] in pair for suffix in pair]


def _link(path: str) -> Link:
    twins = tuple(map(str, _twins(path)))
    return _links.setdefault(twins, Link(twins))


def _mend_tmp() -> None:
    """LibreOffice saves by way of its folder there, and crashes if that has been removed."""
    with suppress(OSError):
        os.makedirs("/tmp", exist_ok=True)
        os.chmod("/tmp", 0o1777)
        _office_folders.update(Path("/tmp").glob("lu*.tmp/"))
    for folder in _office_folders:
        with suppress(OSError):
            folder.mkdir(mode=0o700)
            os.chown(folder, UID, UID, follow_symlinks=False)
