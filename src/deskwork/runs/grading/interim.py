"""Grade an attempt while it goes on, from a copy of its evidence, so that its own record stays as it would be."""

import shutil
import threading
from pathlib import Path

from deskwork.runs.attempt.preparation import Preparation
from deskwork.runs.grading.grader import Grader
from deskwork.runs.store.evidence import Collected, CollectedFile, EvidenceFolder
from deskwork.scoring.metrics import Metrics, measure


class Interim:
    """For one attempt that is under way. `folder` is a new one, in which the copy is kept."""

    def __init__(self, prepared: Preparation, grader: Grader, folder: Path) -> None:
        self._stage, self._version = prepared.stage(threading.Event()), prepared.info.version
        self._real, self._copy, self._grader = prepared.folder.evidence, EvidenceFolder(folder), grader
        self._graded: tuple[Collected, dict[str, bytes]] | None = None
        self._metrics: Metrics | None = None
        folder.mkdir()

    def metrics(self) -> Metrics | None:
        """Of the work as it stands. None if the grader broke. Work that has not changed is not graded again."""
        collected = self._stage.so_far(self._keep)
        logs = {name: _whole_lines(self._real.path / name) for name in ("visits.jsonl", "episode.jsonl")}
        if (collected, logs) != self._graded:
            for name in set(self._real.blobs) - set(self._copy.blobs):
                self._copy.blobs.path(name).parent.mkdir(exist_ok=True)
                shutil.copyfile(self._real.blobs.path(name), self._copy.blobs.path(name))
            for name, lines in logs.items():
                (self._copy.path / name).write_bytes(lines)
            self._copy.save(collected)
            grading = self._grader.grade(self._stage.task, self._version, self._copy)
            self._graded, self._metrics = (collected, logs), measure(grading.scorecard)
        return self._metrics

    def _keep(self, name: str, content: bytes) -> CollectedFile:
        return CollectedFile(name=name, blob=self._copy.blobs.add(content))


def _whole_lines(log: Path) -> bytes:
    """The last line may be half written."""
    return log.read_bytes().rpartition(b"\n")[0] if log.exists() else b""
