"""Stored readings of the files that the families' tests build, so that grading them needs no LibreOffice.

A reading is found by the file's content. It is refused once the reader's code has changed, and a file that has none is
read as ever. `pytest tests/suites --store-readings` writes them anew.
"""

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

FOLDER = Path(__file__).parents[1] / "stored" / "readings"
_ARTIFACT = TypeAdapter(Artifact)


@cache
def reader_digest():
    """Of the code that runs in LibreOffice."""
    code = sorted(Path(deskwork.reader.__file__).with_name("office").glob("*.py"))
    return hashlib.sha256(READER_VERSION.encode() + b"".join(each.read_bytes() for each in code)).hexdigest()[:16]


def load(path):
    return json.loads(lzma.decompress(path.read_bytes()))


class StoredReader:
    """Reads from the file at `path` what it holds, and leaves all else to the real reader."""

    def __init__(self, reader, path, *, renew=False):
        self._reader, self._path, self._renew = reader, path, renew
        stored = load(path) if path.exists() and not renew else {"reader": reader_digest(), "readings": {}}
        self.is_stale = stored["reader"] != reader_digest()
        self._readings = {} if self.is_stale else stored["readings"]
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
        key = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16] + PurePath(name).suffix
        pictures = {hashlib.sha256(each).hexdigest(): each for each in media}
        if stored := self._readings.get(key):
            blobs = {digest: pictures[digest] for digest in stored["blobs"]}
            return Reading(_ARTIFACT.validate_python(stored["artifact"]), blobs, READER_VERSION, stored["libreoffice"])
        reading = self._reader.read(content, name)
        if self._renew and reading.blobs.keys() <= pictures.keys():
            self._readings[key] = {
                "artifact": reading.artifact.model_dump(mode="json"),
                "blobs": sorted(reading.blobs),
                "libreoffice": reading.libreoffice_version,
            }
        return reading

    def store(self):
        """Write what has been read."""
        if self._readings:
            stored = {"reader": reader_digest(), "readings": self._readings}
            self._path.parent.mkdir(exist_ok=True)
            self._path.write_bytes(lzma.compress(json.dumps(stored, separators=(",", ":")).encode()))
