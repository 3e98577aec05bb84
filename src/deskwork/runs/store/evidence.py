"""An attempt's evidence on disk. With the task, it is all that grading needs."""

import hashlib
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import Field

from deskwork.errors import BadInput
from deskwork.masking import Secrets
from deskwork.runs.store import storage
from deskwork.scoring.record import Record
from deskwork.tasks.evidence import Evidence, Probes, Visit
from deskwork.tasks.site import Request, Response
from deskwork.world.log import Activity


class CollectedFile(Record):
    name: str
    blob: str | None = None
    problem: str = ""
    """Why there is no blob."""


class Collected(Record):
    answer: str
    probes: dict[str, str]
    unanswered: dict[str, str] = Field(default_factory=dict)
    """Why each probe that could not look could not."""
    deliverable: CollectedFile | None = None
    original: CollectedFile | None = None
    saved_elsewhere: tuple[str, ...] = ()
    """Files of the deliverable's kind that the agent saved later than it, under another name or in another folder."""
    history: bool = True
    """False for work made elsewhere that came with no record of its visits."""


class Blobs(Mapping[str, bytes]):
    """Files named by their SHA-256, read when they are asked for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()

    def add(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        with self._lock:
            if not (self._folder / digest).exists():
                storage.write(self._folder / digest, content)
        return digest

    def __getitem__(self, digest: str) -> bytes:
        if not (digest.isalnum() and (self._folder / digest).exists()):
            raise KeyError(digest)
        content = (self._folder / digest).read_bytes()
        if hashlib.sha256(content).hexdigest() != digest:
            raise BadInput(f"{self._folder / digest} is damaged: it has been cut or changed since the attempt")
        return content

    def path(self, digest: str) -> Path:
        return self._folder / digest

    def verify(self, digest: str) -> None:
        """Raise BadInput if the blob is missing or damaged."""
        if digest not in self:
            raise BadInput(f"{self._folder / digest} is missing")

    def __iter__(self) -> Iterator[str]:
        return (path.name for path in self._folder.glob("[0-9a-f]*"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class EvidenceFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blobs = Blobs(path / "blobs")
        self.overheard = Secrets()
        """The secrets that have come up during the attempt, to be masked once it is graded. They are not stored."""
        self._lock = threading.Lock()
        self._sealed = False

    def add_visit(self, request: Request, response: Response, step: int | None = None) -> None:
        with self._lock:
            if not self._sealed:
                visit = Visit.of(request, response, self.blobs.add(response.body)).model_copy(update={"step": step})
                with (self.path / "visits.jsonl").open("a", encoding="utf-8") as log:
                    log.write(visit.model_dump_json(exclude_none=True) + "\n")

    def add_activity(self, activity: Activity) -> None:
        with self._lock:
            if not self._sealed:
                with (self.path / "episode.jsonl").open("a", encoding="utf-8") as log:
                    log.write(activity.model_dump_json() + "\n")

    def activities(self) -> tuple[Activity, ...]:
        """A project's log. Empty for any other task."""
        log = self.path / "episode.jsonl"
        lines = storage.read_bytes(log).splitlines() if log.exists() else []
        return tuple(storage.parse(line, Activity, log) for line in lines if line.strip())

    def seal(self) -> None:
        """Log nothing more. A slow site may answer after the attempt's end, and a regrading would then differ."""
        with self._lock:
            self._sealed = True

    def save(self, collected: Collected) -> None:
        storage.write(self.path / "collected.json", collected)

    def collected(self) -> Collected:
        return storage.read(self.path / "collected.json", Collected)

    def load(self) -> Evidence:
        """All but the artifacts, which are the reader's to add."""
        collected, log = self.collected(), self.path / "visits.jsonl"
        lines = storage.read_bytes(log).splitlines() if log.exists() else []
        visits = tuple(storage.parse(line, Visit, log) for line in lines if line.strip()) if collected.history else None
        probes = Probes(collected.probes, collected.unanswered)
        return Evidence(answer=collected.answer, probes=probes, visits=visits, blobs=self.blobs, log=self.activities())
