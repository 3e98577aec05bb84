"""What every way of making a run's attempts shares: who makes which, who hears of it, and the threads that do it."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace

from deskwork.box.container import Box
from deskwork.runs.store.folder import AttemptFolder, Result, RunFolder
from deskwork.runs.store.records import RunInfo, TaskInfo
from deskwork.tools.transcript import Action


class Watcher:
    """Hears of a run's progress, from several threads. This one ignores it."""

    def planned(self, outstanding: int, total: int) -> None: ...

    def acting(self, task: str, repeat: int, action: Action | None) -> None:
        """An attempt has begun, or has taken a step."""

    def ready(self, task: str, repeat: int, box: Box) -> None:
        """An attempt's box, on this machine, is in its starting state. The agent waits until this returns."""

    def done(self, result: Result) -> None: ...

    def note(self, line: str) -> None:
        """Something that the user has to know, whoever watches."""
        print(f"deskwork: {line}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Run:
    folder: RunFolder
    info: RunInfo


@dataclass(frozen=True)
class Turn:
    """An attempt that is to be made."""

    number: int
    """Of its run, among those that are made side by side."""
    run: Run
    task: TaskInfo
    repeat: int
    name: str
    """By which the watcher knows it: two runs' attempts at one task need different ones."""

    @property
    def outstanding(self) -> bool:
        result = self.run.folder.attempt(self.task.id, self.repeat).result()
        if result is None or result.attempt.status == "harness_error":
            return True
        return bool(result.grading and result.grading.damage)  # A regrade has found its evidence damaged.

    def begin(self) -> AttemptFolder:
        return self.run.folder.begin(self.task.id, self.repeat)

    def report(self, watcher: Watcher) -> None:
        if result := self.run.folder.attempt(self.task.id, self.repeat).result():
            self.run.folder.mask_prompt(result.attempt)
            watcher.done(replace(result, attempt=result.attempt.model_copy(update={"task": self.name})))


def in_parallel(jobs: int, work: Callable[[], None], stop: threading.Event) -> None:
    """Do the work in so many threads. The first exception, or Ctrl-C, sets `stop` and goes on when all have ended."""
    with ThreadPoolExecutor(max(1, jobs)) as pool:
        try:
            for future in as_completed([pool.submit(work) for _ in range(jobs)]):
                future.result()
        finally:
            stop.set()
