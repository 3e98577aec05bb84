"""Where each attempt's details and pictures go: into the page while that stays small, or else a folder beside it."""

import base64
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from deskwork.errors import BadInput
from deskwork.reports.analysis.transcripts import media_type
from deskwork.reports.html.attempts import Entry

MOST_EMBEDDED_BYTES = 40 << 20
_MARKER = ".deskwork-report"


class Embedded:
    folder = None

    def __init__(self) -> None:
        self.blocks: dict[str, str] = {}
        """By element id. None holds a `<`, so none can end its element."""

    def add_picture(self, number: int, picture: Path) -> str:
        """The id of its block. Equal pictures share one."""
        content = picture.read_bytes()
        name = f"picture-{hashlib.sha256(content).hexdigest()[:20]}"
        self.blocks[name] = f"data:{media_type(picture)};base64,{base64.b64encode(content).decode()}"
        return name

    def add_details(self, number: int, details: object) -> None:
        self.blocks[f"details-{number}"] = json.dumps(details).replace("<", "\\u003c")


class Beside:
    def __init__(self, folder: Path) -> None:
        if os.path.lexists(folder):
            raise BadInput(f"the report needs the folder {folder}, which holds something else: choose another name")
        folder.mkdir()
        (folder / _MARKER).touch()
        self.folder, self.address = folder, quote(os.fsencode(folder.name))
        self._added: dict[Path, str] = {}

    def add_picture(self, number: int, picture: Path) -> str:
        """Its address from the page."""
        if picture not in self._added:
            name = f"{number}-{len(self._added)}{picture.suffix}"
            try:
                os.link(picture, f"{self.folder}/{name}")  # A large run has gigabytes of them.
            except OSError:
                shutil.copyfile(picture, self.folder / name)
            self._added[picture] = f"{self.address}/{name}"
        return self._added[picture]

    def add_details(self, number: int, details: object) -> None:
        # A script, since a page that is opened from a disk may not fetch.
        (self.folder / f"{number}.js").write_text(f"receiveDetails({number}, {json.dumps(details)});\n", "ascii")
        self._added.clear()


Store = Embedded | Beside


def store_for(page: Path, entries: Sequence[Entry]) -> Store:
    """An earlier report's folder is removed, and no other."""
    folder = page.with_name(f"{page.name}.files")
    if (folder / _MARKER).exists() and not folder.is_symlink():
        shutil.rmtree(folder)
    total = 0
    for size in _sizes(entries):
        total += size
        if total > MOST_EMBEDDED_BYTES:
            return Beside(folder)
    return Embedded()


def _sizes(entries: Sequence[Entry]) -> Iterator[int]:
    return (path.stat().st_size for entry in entries for path in entry.files())
