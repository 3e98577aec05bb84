"""The run folder. These two classes own its paths."""

import fcntl
import json
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from deskwork import masking
from deskwork.errors import BadInput
from deskwork.runs.scrubbing.files import Scrubber
from deskwork.runs.store import integrity, storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.records import FORMAT, Attempt, Grading, RunInfo, Seconds, TaskInfo
from deskwork.scoring.metrics import Metrics, measure

_SAVING = threading.Lock()


def holds_skills(folder: Path | None) -> bool:
    return bool(folder and folder.is_dir() and any(folder.iterdir()))


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    grading: Grading | None
    damage: str = ""
    """Which of the attempt's stored files is damaged, if one is. The attempt then has no score."""

    @cached_property
    def metrics(self) -> Metrics | None:
        """None if the attempt has no score, because the harness or the grader broke, or its files are damaged."""
        if self.damage or not self.grading or self.attempt.status == "harness_error":
            return None
        return measure(self.grading.scorecard)


@dataclass(frozen=True)
class AttemptFolder:
    path: Path
    task: str = ""
    repeat: int = 1

    @cached_property
    def evidence(self) -> EvidenceFolder:
        return EvidenceFolder(self.path / "evidence")

    def result(self) -> Result | None:
        """None until the attempt is complete. One whose own record is damaged counts as a harness error."""
        if not (self.path / "attempt.json").exists():
            return None
        try:
            attempt = storage.read(self.path / "attempt.json", Attempt)
        except BadInput as damage:
            return Result(self._placeholder(str(damage)), None, str(damage))
        if not (gradings := self._gradings()):
            lost = attempt.status != "harness_error"
            return Result(attempt, None, f"{self.path / 'scorecards'} holds no scorecard" if lost else "")
        try:
            last = storage.read(gradings[-1], Grading)
        except BadInput as damage:
            return Result(attempt, None, str(damage))
        return Result(attempt, last, last.damage)

    def last_verdicts(self) -> Grading | None:
        """The last grading that can be read and was made from sound evidence."""
        for path in reversed(self._gradings()):
            with suppress(BadInput):
                if not (grading := storage.read(path, Grading)).damage:
                    return grading
        return None

    def add_grading(self, grading: Grading) -> None:
        number = max((int(path.stem) for path in self._gradings()), default=0) + 1
        storage.write(self.path / "scorecards" / f"{number}.json", grading)

    def replace_grading(self, grading: Grading) -> None:
        """Store it in place of the last one."""
        storage.write(self._gradings()[-1], grading)

    def complete(self, attempt: Attempt) -> None:
        """Written last: an attempt without this file never happened."""
        storage.write(
            self.path / "attempt.json", attempt.model_copy(update={"evidence": integrity.seal(self.evidence)})
        )

    def discard(self) -> None:
        """Remove the folder if it was only made ready, and no agent has worked in it."""
        if not any((self.path / name).exists() for name in ("transcript.jsonl", "attempt.json")):
            shutil.rmtree(self.path, ignore_errors=True)

    def _placeholder(self, cause: str) -> Attempt:
        """What is known of an attempt whose record cannot be read."""
        return Attempt(
            task=self.task,
            repeat=self.repeat,
            status="harness_error",
            cause=cause,
            seconds=Seconds(total=None, model=None, tools=None, harness=None),
            started=datetime.fromtimestamp(self.path.stat().st_mtime, UTC),
            image_id="",
        )

    def _gradings(self) -> list[Path]:
        numbered = [path for path in self.path.glob("scorecards/*.json") if path.stem.isdecimal()]
        return sorted(numbered, key=lambda path: int(path.stem))


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def chosen(cls, out: Path | None, resume: bool) -> "RunFolder":
        """The folder that the user named, or else a new one under ./runs, named by the time."""
        if out is None and resume:
            raise BadInput("--resume needs --out, to say which run")
        stamp = time.strftime("runs/%Y%m%d-%H%M%S")
        fresh = (Path(stamp if number == 1 else f"{stamp}-{number}") for number in count(1))
        return cls(out or next(path for path in fresh if not path.exists()))

    @classmethod
    def claimed(cls) -> "RunFolder":
        """A new folder under ./runs, made at once, so that two commands of the same second get one each."""
        while True:
            folder = cls.chosen(None, resume=False)
            try:
                folder.path.mkdir(parents=True)
            except OSError as error:
                if isinstance(error, FileExistsError) and folder.path.exists():
                    continue
                raise BadInput(f"{folder.path} cannot be a run folder: {error.strerror}") from None
            return folder

    def holds_run(self) -> bool:
        return (self.path / "run.json").exists()

    def info(self) -> RunInfo:
        if not self.holds_run():
            raise BadInput(f"{self.path} is not a run folder: it has no run.json")
        text = storage.read_bytes(self.path / "run.json")
        with suppress(ValueError, LookupError, TypeError):  # Parsing names the damage.
            if (found := json.loads(text)["format"]) > FORMAT:
                raise BadInput(f"{self.path} has format {found}, and this deskwork reads up to {FORMAT}: upgrade it")
        return storage.parse(text, RunInfo, self.path / "run.json")

    def save(self, info: RunInfo) -> None:
        if not self.holds_run() and (self.path / "attempts").exists():
            raise BadInput(f"{self.path} already has a folder named attempts: choose another --out")
        if not self.holds_run() and not info.options.skills and holds_skills(self.skills(info)):
            raise BadInput(f"{self.path} already has a folder named skills: give it as --skills, or change --out")
        tasks = tuple(_with_prompt(task, masking.known().mask(task.prompt)) for task in info.tasks)
        storage.write(self.path / "run.json", info.model_copy(update={"tasks": tasks}))

    def mask_prompt(self, attempt: Attempt) -> None:
        """Take out of the stored prompt what this attempt has shown to be secret, such as a site's password."""
        if attempt.prompt:
            with _SAVING:
                info = self.info()
                tasks = [_with_prompt(task, attempt.prompt) if task.id == attempt.task else task for task in info.tasks]
                self.save(info.model_copy(update={"tasks": tuple(tasks)}))

    def attempt(self, task: str, repeat: int) -> AttemptFolder:
        return AttemptFolder(self.path / "attempts" / task / str(repeat), task, repeat)

    def skills(self, info: RunInfo) -> Path | None:
        """Where the run keeps skills, if it does."""
        return Path(info.options.skills or self.path / "skills").resolve() if info.options.keep_skills else None

    def begin(self, task: str, repeat: int) -> AttemptFolder:
        """An empty folder for an attempt. What an interrupted or broken try left there is set aside."""
        folder = self.attempt(task, repeat)
        folder.discard()
        if folder.path.exists():
            if not (folder.path / "attempt.json").exists():  # Its harness may have been killed before it could mask.
                Scrubber(folder.path, folder.evidence).everything()
            places = (self.path / "abandoned" / task / f"{repeat}.{number}" for number in count(1))
            aside = next(place for place in places if not place.exists())
            aside.parent.mkdir(parents=True, exist_ok=True)
            folder.path.rename(aside)
        folder.path.mkdir(parents=True)
        return self.attempt(task, repeat)

    def results(self, info: RunInfo) -> Iterator[Result]:
        for task in info.tasks:
            for repeat in range(1, info.options.runs + 1):
                if result := self.attempt(task.id, repeat).result():
                    yield result

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder, and keep other commands from writing to it. The lock ends with its process."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            handle = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise BadInput(f"{self.path} cannot be a run folder: {error.strerror}") from None
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BadInput(f"{self.path} is in use by another deskwork command") from None
            yield
        finally:
            os.close(handle)


def _with_prompt(task: TaskInfo, masked: str) -> TaskInfo:
    """A task of format 1 keeps its prompt, since that is all by which it is known."""
    hides_more = masked.count(masking.MARK) > task.prompt.count(masking.MARK)
    return task.model_copy(update={"prompt": masked}) if task.world and hides_more else task
