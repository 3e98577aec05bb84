"""A deliverable that is in Google Drive. It outlives the attempt, so work that is not this attempt's must not count."""

import html
import io
import re
import time
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from deskwork.errors import HarnessError
from deskwork.runs.external.drive import Drive, Unusable, file_id
from deskwork.runs.store.evidence import Blobs, CollectedFile
from deskwork.tasks.task import IN_ANSWER, Deliverable
from deskwork.tools.faults import writable

_SETTLE_SECONDS = 2
_LOOKS = 5
_ADDRESS = re.compile(r"(?:docs|drive)\.google\.com/[\w/?&=#%-]+", re.ASCII)
_BODY = re.compile(
    r"word/document\.xml|xl/sharedStrings\.xml|(?:xl/worksheets|xl/drawings|ppt/slides)/\w+\.xml|content\.xml"
)
_FIGURE = re.compile(r"<(?:\w+:pic|c:chart|draw:image)[ >]")
_PART_BYTES = 64 << 20


class DriveWork:
    def __init__(self, deliverable: Deliverable, credentials: Path, blobs: Blobs) -> None:
        self._deliverable, self._drive, self._blobs = deliverable, Drive(credentials), blobs
        self._name, self._began = PurePosixPath(deliverable.path).name, datetime.now(UTC)

    def begin(self) -> CollectedFile:
        """The starting file. Raises HarnessError if the one in Drive is not as the task's own."""
        self._began, url = datetime.now(UTC), self._deliverable.drive
        name, content = self._name, self._deliverable.read()
        if url != IN_ANSWER:
            expected, (name, content) = content, self._drive.fetch(url)
            if change := _change(expected, content):
                raise HarnessError(f"{url} is not in its starting state, since {change}: put back its first content")
        return CollectedFile(name=writable(name), blob=self._blobs.add(content))

    def now(self) -> tuple[str, bytes] | None:
        """The file's name and content, if its address is known before the answer."""
        with suppress(Unusable):
            return None if self._deliverable.drive == IN_ANSWER else self._drive.fetch(self._deliverable.drive)
        return None

    def collect(self, answer: str) -> CollectedFile:
        """The file, once the editor's last changes have arrived. Raises Google's and the credentials' faults."""
        try:
            url = self._deliverable.drive
            url = self._handed_in(answer) if url == IN_ANSWER else url
            name, content = self._drive.fetch(url)
            for _ in range(_LOOKS):
                time.sleep(_SETTLE_SECONDS)
                before, (name, content) = content, self._drive.fetch(url)
                if _body(before) == _body(content):
                    break
        except Unusable as error:
            return CollectedFile(name=self._name, problem=writable(str(error)))
        return CollectedFile(name=writable(name), blob=self._blobs.add(content))

    def _handed_in(self, answer: str) -> str:
        named = {}
        for url in _ADDRESS.findall(answer):
            with suppress(Unusable):
                named[file_id(url)] = f"https://{url}"
        if len(named) != 1:
            raise Unusable(f"the answer has to give the address of one file in Google Drive, and gives {len(named)}")
        (url,) = named.values()
        if self._drive.created(url) < self._began:
            raise Unusable(f"{url} was made before the attempt began")
        return url


def _change(start: bytes, now: bytes) -> str:
    """A sign that somebody has worked on the file. Empty if there is none."""
    before, after = _words(start), _words(now)
    for verb, words in (("holds", after - before), ("lacks", before - after)):
        if words:
            return f"it {verb} “{max(sorted(words), key=len)[:40]}”"
    if len(_FIGURE.findall(_body(now))) != len(_FIGURE.findall(_body(start))):
        return "it has another number of pictures or charts"
    return ""


def _body(content: bytes) -> str:
    """The markup of an office file's text and cells. Two exports of the same work differ in other parts."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as file:
        parts = [each for each in file.infolist() if _BODY.fullmatch(each.filename) and each.file_size < _PART_BYTES]
        return "".join(file.read(each).decode(errors="replace") for each in parts)
    return ""


def _words(content: bytes) -> set[str]:
    """Its words, however the editor has split them into runs, stored a cell's text or written a whole number."""
    markup = re.sub(r'<c [^>]*\bt="s"[^>]*>.*?</c>|<f\b[^>]*>[^<]*</f>\s*<v>[^<]*</v>', " ", _body(content))
    spaced = re.sub(r"</(?:\w+:[ph]|si|c)>|<\w+:(?:br|tab)\b[^>]*>", " ", markup)
    text = html.unescape(re.sub(r"<[^>]*>", "", spaced))
    return set(re.findall(r"\w+", re.sub(r"(?<=\d)\.0\b", "", text)))
