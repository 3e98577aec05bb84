"""The deliverable as it stood at moments of an attempt, stored with the evidence."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from pydantic import Field

from deskwork.runs.store import storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.scoring.record import Record

_MARKUP = (".xml", ".rels", ".vml", ".rdf")
_PICTURE_BYTES = 512
_MOST_UNPACKED_BYTES = 256 << 20
_ABOUT_THE_FILE = re.compile(r"docProps/(core|app)\.xml|(Object \d+/)?(meta|settings)\.xml|Thumbnails/.*")
_NO_CONTENT = re.compile(
    # Where the cursor is, in a workbook.
    rb'<selection [^<>]*>| (?:topLeftCell|tabSelected|activeTab|firstSheet)="[^"]*"'
    # What LibreOffice draws by chance at each export.
    rb'|<c:(?:axId|crossAx) val="\d+"/>|\{[0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12}\}'
    # A field's last value, and a layout's empty footer, each of which it exports in either of two ways.
    rb"|<a:t>[^<]*</a:t>(?=</a:fld>)"
    rb"|<a:t>(?: |&lt;(?:date/time|footer|header|number)&gt;)</a:t>"
)


class Snapshot(Record):
    """One line of `snapshots.jsonl`."""

    step: int
    """The steps that had been begun."""
    seconds: float
    """The agent's time until then."""
    visits: int
    """How many of the evidence's visits had been made."""
    name: str
    blob: str
    """The office file, with its pictures emptied."""
    pictures: dict[str, str] = Field(default_factory=dict)
    """The blob of each emptied part, so that a picture is stored once however often the text changes."""


class Snapshots:
    def __init__(self, evidence: EvidenceFolder) -> None:
        self._blobs, self._log = evidence.blobs, evidence.path / "snapshots.jsonl"
        self._by_content: dict[str, Snapshot] = {}
        self._sizes: dict[str, int] = {}
        self.last: Snapshot | None = None
        """The last that this object has added."""

    @property
    def size(self) -> int:
        """The bytes that this object has stored."""
        return sum(list(self._sizes.values()))

    def add(self, name: str, content: bytes, *, step: int, seconds: float, visits: int) -> None:
        """Store an office file, unless it holds what the last one held. Raises Unreadable for any other file."""
        from deskwork.reader import package

        package.check(content, name)
        if _unpacked_size(content) > _MOST_UNPACKED_BYTES:
            raise package.Unreadable(f"{name} is too large for a snapshot")
        parts = _unpacked(content)
        digest = _content_digest(name, parts)
        if self.last and self._by_content.get(digest) is self.last:
            return
        if earlier := self._by_content.get(digest):
            blob, pictures = earlier.blob, earlier.pictures
        else:
            pictures = {part: self._store(data) for part, data in parts.items() if _is_picture(part, data)}
            blob = self._store(_packed(parts | dict.fromkeys(pictures, b"")))
        snapshot = Snapshot(
            step=step, seconds=round(seconds, 3), visits=visits, name=name, blob=blob, pictures=pictures
        )
        with self._log.open("a", encoding="utf-8") as log:
            log.write(snapshot.model_dump_json() + "\n")
        self.last = self._by_content[digest] = snapshot

    def content(self, snapshot: Snapshot) -> bytes:
        """The whole office file. Raises BadInput if a part of it is missing or damaged."""
        for blob in (snapshot.blob, *snapshot.pictures.values()):
            self._blobs.verify(blob)
        pictures = {part: self._blobs[blob] for part, blob in snapshot.pictures.items()}
        return _packed(_unpacked(self._blobs[snapshot.blob]) | pictures)

    def __iter__(self) -> Iterator[Snapshot]:
        lines = storage.read_bytes(self._log).splitlines() if self._log.exists() else []
        return (storage.parse(line, Snapshot, self._log) for line in lines if line.strip())

    def _store(self, content: bytes) -> str:
        blob = self._blobs.add(content)
        self._sizes[blob] = len(content)
        return blob


def _is_picture(part: str, data: bytes) -> bool:
    """Or any other part that is large and is not markup, such as a font or a film."""
    return len(data) >= _PICTURE_BYTES and not part.endswith(_MARKUP)


def _content_digest(name: str, parts: Mapping[str, bytes]) -> str:
    """The same for two saves between which nothing was edited."""
    digest = hashlib.sha256(PurePosixPath(name).suffix.encode())
    for part, data in sorted(parts.items()):
        if not _ABOUT_THE_FILE.fullmatch(part):
            content = _NO_CONTENT.sub(b"", data) if part.endswith(_MARKUP) else data
            digest.update(part.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()


def _unpacked_size(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return sum(part.file_size for part in package.infolist())


def _unpacked(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return {part: package.read(part) for part in package.namelist()}


def _packed(parts: Mapping[str, bytes]) -> bytes:
    """With no dates in it. Pictures are compressed already, and OpenDocument's `mimetype` must not be."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as package:
        for part, data in parts.items():
            method = zipfile.ZIP_DEFLATED if part != "mimetype" and not _is_picture(part, data) else zipfile.ZIP_STORED
            package.writestr(zipfile.ZipInfo(part), data, method)
    return packed.getvalue()
