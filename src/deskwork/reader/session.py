"""The harness's side of the reader: one box, started at first use and replaced when it breaks."""

import gc
import io
import threading
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from deskwork.box.channel import BoxGone, Refused
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.errors import BadInput, HarnessError
from deskwork.reader import package
from deskwork.reader.office.formats import FAMILIES, LOST
from deskwork.reader.package import Unreadable

if TYPE_CHECKING:
    from deskwork.artifacts import Artifact

READER_VERSION = "2"
"""Changes whenever the same file would be read differently."""
_OFFICE = Path(__file__).with_name("office")
_CHANNEL_SECONDS = 120


@dataclass(frozen=True)
class Reading:
    artifact: "Artifact"
    blobs: Mapping[str, bytes]
    """The bytes of every picture, by SHA-256."""
    reader_version: str
    libreoffice_version: str


class ReaderBroke(Unreadable):
    """The file hung or broke the reader. A quieter machine or a mended reader may yet read it."""


class Reader:
    """Reads, draws and converts office files, one at a time. Threads may share it.

    Its methods raise Unreadable when the file is at fault, and HarnessError when no reader can be started.
    LibreOffice has `patience` seconds for a file. A file that hangs or breaks the reader has a second try in a fresh
    box, and is then at fault, since an agent could have made it so.
    """

    def __init__(self, engine: Engine, *, patience: float = 120) -> None:
        self._engine, self._patience = engine, patience
        self._lock = threading.Lock()
        self._box: Box | None = None
        self._closed = False
        self._libreoffice_version = ""
        self.read_again = lru_cache(maxsize=8)(self.read)
        """For a starting file, which many attempts share."""

    def warm_up(self) -> None:
        """Start LibreOffice in the background."""

        def start() -> None:
            # The first real use meets the same fault, and reports it.
            with self._lock, suppress(HarnessError, BadInput, OSError):
                self._started()

        threading.Thread(target=start, daemon=True).start()

    def read(self, content: bytes, name: str) -> Reading:
        files = self._work("read", content, name)
        artifact = _parse(files.pop("artifact.json"), name)
        return Reading(artifact, files, READER_VERSION, self._libreoffice_version)

    def render(self, content: bytes, name: str) -> list[bytes]:
        """A PNG for each page, printed sheet page or slide. Hidden slides are drawn too, so that the numbers agree."""
        files = self._work("render", content, name)
        return [files[page] for page in sorted(files)]

    def convert(self, content: bytes, name: str, suffix: str) -> bytes:
        """The file as LibreOffice saves it in another format of its kind, or as PDF. The suffix's dot is optional."""
        source, target = Path(name).suffix.lower(), "." + suffix.lower().removeprefix(".")
        if source in FAMILIES and target != ".pdf" and FAMILIES.get(target) != FAMILIES[source]:
            raise BadInput(f"{name} cannot be saved as {target}")
        return self._work("convert", content, name, target)["converted" + target]

    def close(self) -> None:
        self._closed = True
        # Without the lock first, so that Ctrl-C need not wait for a slow file.
        if box := self._box:
            box.channel.close()
        with self._lock:
            self._discard()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _work(self, job: str, content: bytes, name: str, target: str = "") -> dict[str, bytes]:
        request = {"job": job, "suffix": package.check(content, name), "target": target, "seconds": self._patience}
        losses = 0
        with self._lock:
            # The first loss may be the doing of an earlier file. The second, in a fresh box, is this file's.
            while True:
                was_warm = self._box is not None
                box, patience = self._started(), self._patience + _CHANNEL_SECONDS
                try:
                    packed = box.call("office.service.work", patience=patience, content=content, **request)
                    break
                except (Refused, HarnessError) as error:
                    if isinstance(error, Refused) and not str(error).startswith(LOST):
                        raise Unreadable(f"{name} {error}") from None
                    self._discard()
                    if not (was_warm and isinstance(error, BoxGone)):  # It may have gone before this file came.
                        losses += 1
                    if losses == 2:
                        self._refuse_if_closed()
                        raise ReaderBroke(f"{name} cannot be read: {error}, twice") from None
        with zipfile.ZipFile(io.BytesIO(packed)) as files:
            return {each: files.read(each) for each in files.namelist()}

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise HarnessError("the reader is closed")

    def _started(self) -> Box:
        self._refuse_if_closed()
        if self._box is None:
            box = Box(self._engine, packages={"office": _OFFICE})
            try:
                self._libreoffice_version = box.call("office.service.start")
            except BaseException:
                box.close()
                raise
            self._box = box
        return self._box

    def _discard(self) -> None:
        box, self._box = self._box, None
        if box:
            box.close()


def _parse(data: bytes, name: str) -> "Artifact":
    from pydantic import ValidationError

    from deskwork.artifacts import Deck, Document, Workbook

    kinds: dict[str, type[Artifact]] = {"writer": Document, "calc": Workbook, "impress": Deck}
    # A large workbook is many objects with no cycles, and collecting as they are made doubles the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return kinds[FAMILIES[Path(name).suffix.lower()]].model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise ReaderBroke(
            f"{name} cannot be read: the reader found a value that fits no file at {first['loc']}"
        ) from error
    finally:
        if collecting:
            gc.enable()
