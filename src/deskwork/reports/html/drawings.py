"""Pictures of an attempt's deliverable. They are kept in its folder, so that LibreOffice is needed only once."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from deskwork.artifacts import Box, Deck, Workbook
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.errors import BadInput, HarnessError
from deskwork.reader import Reader, Unreadable
from deskwork.reader.office.formats import FAMILIES
from deskwork.reports.html.sheets import for_printing, printouts_of
from deskwork.runs.grading.moments import Moment
from deskwork.runs.store import storage
from deskwork.runs.store.folder import AttemptFolder
from deskwork.runs.store.snapshots import Snapshots
from deskwork.scoring.record import Record

_MOST_PAGES = 100
_SHEETS_VERSION = 2
"""Changes whenever the drawings of workbooks that are kept must not be used."""


class Page(Record):
    number: int
    """As a Spot counts it."""
    label: str
    box: Box
    """What the picture covers, in the coordinates of a Spot."""


class Drawn(Record):
    pages: tuple[Page, ...] = ()
    note: str = ""
    """What is not shown, and why."""


@dataclass(frozen=True)
class Deliverable:
    name: str
    drawn: Drawn
    folder: Path = field(default_factory=Path)

    def picture(self, page: Page) -> Path:
        return self.folder / f"{page.number}.webp"


class Studio:
    """Draws deliverables, and starts a reader only for one that has not been drawn. `notes` says what went wrong."""

    def __init__(self, engine: Engine | None, scratch: Path) -> None:
        self._engine, self._scratch = engine, scratch
        self._reader: Reader | None = None
        self._fault = ""
        self.notes: dict[str, None] = {}

    def deliverable(self, attempt: AttemptFolder, moment: Moment | None = None) -> Deliverable | None:
        """As it was at that moment, or else at the end. None if the attempt ended before there was one."""
        try:
            if moment and (snapshot := moment.snapshot):
                content = partial(Snapshots(attempt.evidence).content, snapshot)
                return self._drawn(attempt, snapshot.name, moment.file, content)
            return self._collected(attempt, at_start=bool(moment))
        except BadInput as damage:
            self.notes[f"A deliverable is not shown: {damage}"] = None
            return None

    def _collected(self, attempt: AttemptFolder, at_start: bool) -> Deliverable | None:
        if not (attempt.evidence.path / "collected.json").exists():
            return None
        collected = attempt.evidence.collected()
        file = collected.original if at_start else collected.deliverable
        if not file:
            return None
        if not file.blob or file.blob not in attempt.evidence.blobs:
            return Deliverable(file.name, Drawn(note=file.problem or "The file is missing from the run folder."))
        return self._drawn(attempt, file.name, file.blob, partial(attempt.evidence.blobs.__getitem__, file.blob))

    def _drawn(self, attempt: AttemptFolder, name: str, key: str, content: Callable[[], bytes]) -> Deliverable:
        key += f".{_SHEETS_VERSION}" * (FAMILIES.get(Path(name).suffix.lower()) == "calc")
        kept, spare = attempt.path / "drawings" / key, self._scratch / key
        for folder in (kept, spare):
            with suppress(BadInput):  # Not drawn yet, or damaged.
                found = Deliverable(name, storage.read(folder / "pages.json", Drawn), folder)
                if all(_is_own_file(found.picture(page), folder.parent.parent) for page in found.drawn.pages):
                    return found
        try:
            drawn, pictures = self._draw(content(), name)
        except HarnessError as error:
            self._fault = str(error)
            self.notes[f"Some deliverables are not shown, since they could not be drawn: {error}"] = None
            return Deliverable(name, Drawn(note=f"It could not be drawn: {error}"))
        try:
            return _saved(Deliverable(name, drawn, kept), pictures)
        except OSError as error:
            self.notes[f"The drawings could not be kept in the run folder ({error.strerror})."] = None
            return _saved(Deliverable(name, drawn, spare), pictures)

    def _draw(self, content: bytes, name: str) -> tuple[Drawn, list[bytes]]:
        if self._fault:
            raise HarnessError(self._fault)
        if not self._reader:
            engine = self._engine or Engine.find()
            if not images.find(engine, images.current_tag()):  # A report is not worth minutes of building, unasked.
                raise HarnessError("the box image is not built: run `deskwork doctor --build`")
            print("Drawing the deliverables, which is done once.", file=sys.stderr, flush=True)
            self._reader = Reader(engine)
        try:
            return draw(self._reader, content, name)
        except Unreadable as unreadable:
            return Drawn(note=str(unreadable)), []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.close()


def draw(reader: Reader, content: bytes, name: str) -> tuple[Drawn, list[bytes]]:
    """The pages, and a PNG for each."""
    artifact = reader.read(content, name).artifact
    if isinstance(artifact, Workbook):
        return _draw_sheets(reader, content, name, artifact)
    if isinstance(artifact, Deck):
        labelled = [(f"Slide {n}{' (hidden)' * s.hidden}", artifact.box) for n, s in enumerate(artifact.slides, 1)]
    else:
        labelled = [(f"Page {number}", page.box) for number, page in enumerate(artifact.pages, 1)]
    pages = [Page(number=number, label=label, box=box) for number, (label, box) in enumerate(labelled, 1)]
    return _paired(pages, reader.render(content, name) if pages else [], [])


def _draw_sheets(reader: Reader, content: bytes, name: str, workbook: Workbook) -> tuple[Drawn, list[bytes]]:
    ods = reader.convert(content, name, ".ods")
    printouts = printouts_of(workbook.sheets, ods)
    pages, notes = [], []
    for number, (sheet, printout) in enumerate(zip(workbook.sheets, printouts, strict=True), 1):
        pages.append(Page(number=number, label=sheet.name + " (hidden)" * sheet.hidden, box=printout.box))
        if not printout.whole:
            notes.append(f"The sheet “{sheet.name}” is shown up to {printout.last_cell}.")
    printable = for_printing(ods, printouts)
    return _paired(pages, reader.render(printable, f"{Path(name).stem}.ods"), notes)


def _paired(pages: list[Page], pictures: list[bytes], notes: list[str]) -> tuple[Drawn, list[bytes]]:
    if len(pages) != len(pictures):  # An outline on the wrong page would mislead, so these pages get none.
        pages = list(_unplaced(pictures))
        notes = [*notes, "LibreOffice drew other pages than it read, so no check is outlined."]
    if pages[_MOST_PAGES:]:
        notes = [*notes, f"The first {_MOST_PAGES} of {len(pages)} pages are shown."]
    return Drawn(pages=tuple(pages[:_MOST_PAGES]), note=" ".join(notes)), pictures[:_MOST_PAGES]


def _unplaced(pictures: list[bytes]) -> Iterator[Page]:
    from PIL import Image

    for number, picture in enumerate(pictures, 1):
        width, height = Image.open(io.BytesIO(picture)).size
        yield Page(number=-number, label=f"Page {number}", box=Box(0, 0, width * 0.75, height * 0.75))


def _saved(deliverable: Deliverable, pictures: list[bytes]) -> Deliverable:
    from PIL import Image

    for page, picture in zip(deliverable.drawn.pages, pictures, strict=True):
        smaller = io.BytesIO()
        Image.open(io.BytesIO(picture)).save(smaller, "WEBP", quality=90, method=2)
        storage.write(deliverable.picture(page), smaller.getvalue())
    storage.write(deliverable.folder / "pages.json", deliverable.drawn)
    return deliverable


def _is_own_file(path: Path, root: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(root.resolve())
