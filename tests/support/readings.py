"""Stored readings of the files that the families' tests build, so that grading them needs no LibreOffice.

A reading is found by the file's content. It is refused once the reader's code has changed, and a file that has none is
read as ever. `pytest tests/suites --store-readings` brings them up to date. After an upgrade of LibreOffice,
delete them first.
"""

import ast
import hashlib
import io
import json
import lzma
import zipfile
from functools import cache, lru_cache
from pathlib import Path, PurePath

from pydantic import TypeAdapter

import deskwork.reader
from deskwork.artifacts import Artifact
from deskwork.reader import READER_VERSION, Reading
from deskwork.reader.office.formats import FAMILIES

FOLDER = Path(__file__).parents[1] / "stored" / "readings"
_OFFICE = Path(deskwork.reader.__file__).with_name("office")
_MODULES = {"writer": "document", "calc": "workbook", "impress": "deck"}
_ARTIFACT = TypeAdapter(Artifact)


@cache
def reader_digest(suffix):
    """Of the code that reads this kind of file: all that runs in LibreOffice, but for what only other kinds use."""
    own = _MODULES[FAMILIES[suffix]]
    others = set(_MODULES.values()) - {own}
    every = {path.stem for path in _OFFICE.glob("*.py")}
    used = _imported(every - _imported(others) | {own}, but=others)
    code = b"".join((_OFFICE / f"{name}.py").read_bytes() for name in sorted(used))
    return hashlib.sha256(READER_VERSION.encode() + code).hexdigest()[:12]


def _imported(names, but=frozenset()):
    """These modules, and all that they import."""
    found = set(names)
    for name in names:
        tree = ast.parse((_OFFICE / f"{name}.py").read_text("utf-8"))
        for node in (each for each in ast.walk(tree) if isinstance(each, ast.ImportFrom) and each.level):
            found |= {node.module} if node.module else {each.name for each in node.names}
    found = {name for name in found - but if (_OFFICE / f"{name}.py").exists()}
    return found if found == names else _imported(found, but)


class StoredReader:
    """Reads from the file at `path` what it holds, and leaves all else to the real reader."""

    def __init__(self, reader, path):
        self._reader, self._path, self._used = reader, path, {}
        stored = json.loads(lzma.decompress(path.read_bytes())) if path.exists() else {}
        self._readings = {key: x for key, x in stored.items() if x["reader"] == reader_digest(PurePath(key).suffix)}
        self.is_stale = len(self._readings) < len(stored)
        self.read_again = lru_cache(maxsize=8)(self.read)

    def __getattr__(self, name):
        return getattr(self._reader, name)

    def read(self, content, name):
        if not zipfile.is_zipfile(io.BytesIO(content)):
            return self._reader.read(content, name)
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            # What is in docProps says only when the file was saved.
            parts = sorted((x.filename, x.CRC) for x in package.infolist() if not x.filename.startswith("docProps/"))
            media = [package.read(part) for part, _ in parts if "/media/" in part]
        suffix = PurePath(name).suffix
        key = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16] + suffix
        pictures = {hashlib.sha256(each).hexdigest(): each for each in media}
        if key not in self._readings:
            reading = self._reader.read(content, name)
            if not reading.blobs.keys() <= pictures.keys():  # Pictures are not stored: they come from the file.
                return reading
            self._readings[key] = {
                "artifact": reading.artifact.model_dump(mode="json"),
                "blobs": sorted(reading.blobs),
                "libreoffice": reading.libreoffice_version,
                "reader": reader_digest(suffix),
            }
        stored = self._used[key] = self._readings[key]
        blobs = {digest: pictures[digest] for digest in stored["blobs"]}
        return Reading(_ARTIFACT.validate_python(stored["artifact"]), blobs, READER_VERSION, stored["libreoffice"])

    def store(self):
        """Write the readings that were used, and no others."""
        if self._used:
            self._path.parent.mkdir(exist_ok=True)
            self._path.write_bytes(lzma.compress(json.dumps(self._used, separators=(",", ":")).encode()))
