"""An attempt that its caller drives action by action, as Gymnasium and Inspect AI do. It is a run of its own."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from deskwork.agents.agent import Brief, Outcome
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.errors import BadInput, HarnessError
from deskwork.runs.attempt.lifecycle import Attempter
from deskwork.runs.attempt.preparation import Interrupted, Preparation
from deskwork.runs.grading.grader import Grader
from deskwork.runs.grading.interim import Interim
from deskwork.runs.plan.planning import plan
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options
from deskwork.scoring.metrics import Metrics
from deskwork.suites.selection import Entry
from deskwork.tools.session import Session

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """What the attempts of one caller share."""

    agent: str
    """What their runs call the agent."""
    options: Options
    engine: Engine
    out: Path | None
    """Where they are kept, as `1`, `2` and so on."""


class DrivenAttempt(Generic[T]):
    """Its box is made ready in the background from the start, and the agent's time runs from `begin`.

    `opening` is called in the background too, as for the first look at the screen. This object is the attempt's agent,
    and only passes on what that returns.
    """

    outside = False

    def __init__(
        self, setting: Setting, grader: Grader, entry: Entry, seed: int, opening: Callable[[Brief], T]
    ) -> None:
        self.entry, self.seed, self._opening = entry, seed, opening
        self._setting, self._grader = setting, grader
        self._scratch = tempfile.TemporaryDirectory(prefix="deskwork-", ignore_cleanup_errors=True)
        self._folder = RunFolder(_new_folder(setting.out or Path(self._scratch.name)))
        self._opened: Future[T] = Future()
        self._session: Session | None = None
        self._prepared: Preparation | None = None
        self._interim: Interim | None = None
        self._fault: Exception | None = None
        self._wanted, self._stop = threading.Event(), threading.Event()
        # A daemon, so that a program which never ends it can exit. The box ends with its channel.
        self._thread = threading.Thread(target=self._execute, daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        """Whether it is under way, or could still be begun."""
        return self._thread.is_alive() and not (self._session and self._session.status)

    def begin(self) -> T:
        """Wait for the box, and return what `opening` gave. Raises HarnessError if it cannot be set up."""
        self._wanted.set()
        while not self._opened.done():
            if not self._thread.is_alive():
                self.outcome()
            self._thread.join(0.002)
        return self._opened.result()

    def run(self, brief: Brief) -> Outcome:
        self._session, opened = brief.session, self._opening(brief)
        brief.session.clock.hold(self._wanted)
        self._opened.set_result(opened)
        brief.session.ended.wait()
        return Outcome()

    def metrics_now(self) -> Metrics | None:
        """What the work would score if the attempt ended now, with no answer. None if that cannot be told."""
        assert self._prepared
        assert self._session
        folder = Path(self._scratch.name, "interim")
        self._interim = self._interim or Interim(self._prepared, self._grader, folder)
        with self._session.clock.stopped(), suppress(OSError):  # Its time may run out meanwhile.
            return self._interim.metrics()
        return None

    def outcome(self) -> dict[str, Any]:
        """Once the session has ended: its status, metrics, checkpoints and folder. No score is a HarnessError."""
        self._thread.join()
        try:
            if self._fault:
                raise self._fault
            result = self._folder.attempt(self.entry.id, 1).result()
        finally:
            self._scratch.cleanup()
        if not (result and result.grading and result.metrics):
            broken = result.grading.scorecard.having("error") if result and result.grading else []
            cause = broken[0].reason if broken else result and result.attempt.cause
            raise HarnessError(f"the attempt has no score: {cause}")
        return {
            "status": result.attempt.status,
            "metrics": result.metrics.model_dump(),
            "checkpoints": result.grading.scorecard.model_dump(mode="json")["checkpoints"],
            "folder": str(self._folder.path) if self._setting.out else None,
        }

    def give_up(self) -> None:
        """Start to end it ungraded, and do not wait."""
        self._stop.set()
        self._wanted.set()

    def close(self) -> None:
        """Give it up, and wait until its box is gone. One that was never begun leaves no folder."""
        begun = self._wanted.is_set()
        self.give_up()
        with suppress(BadInput, HarnessError, Interrupted):
            self.outcome()
        if not begun:
            shutil.rmtree(self._folder.path, ignore_errors=True)

    def _execute(self) -> None:
        setting, entry = self._setting, self.entry
        try:
            info = plan([entry], setting.agent, self.seed, setting.options, setting.engine)
            self._grader.check_judge([task := entry.make(self.seed)])
            images.ensure(setting.engine)
            self._folder.save(info)
            place = self._folder.begin(entry.id, 1)
            with Preparation(setting.engine, lambda: task, info.tasks[0], place, info.options) as self._prepared:
                attempter = Attempter(setting.engine, self, self._grader, self._stop, info.options)
                attempter.make(self._prepared, 1, lambda action: None)
            if result := place.result():
                self._folder.mask_prompt(result.attempt)
        except Exception as error:  # noqa: BLE001
            self._fault = error


def _new_folder(root: Path) -> Path:
    """The first number that is free, also when several processes share the folder."""
    for number in count(1):
        with suppress(FileExistsError):
            (root / str(number)).mkdir(parents=True)
            break
    return root / str(number)
