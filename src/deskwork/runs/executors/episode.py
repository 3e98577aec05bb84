"""An attempt that its caller drives action by action, as Gymnasium and Inspect AI do. It is a run of its own."""

import shutil
import tempfile
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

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


@dataclass(frozen=True)
class Setting:
    """What the episodes of one caller share."""

    agent: str
    """What their runs call the agent."""
    options: Options
    engine: Engine
    out: Path | None
    """Where they are kept, as `1`, `2` and so on."""


class Episode:
    """Its box is made ready in the background from the start, and the agent's time runs from `begin`.

    It is the attempt's agent too, and only passes the session on.
    """

    outside = False

    def __init__(self, setting: Setting, grader: Grader, entry: Entry, seed: int) -> None:
        self.entry, self.seed = entry, seed
        self._setting, self._grader = setting, grader
        self._scratch = tempfile.TemporaryDirectory(prefix="deskwork-", ignore_cleanup_errors=True)
        self._folder = RunFolder(_new_folder(setting.out or Path(self._scratch.name)))
        self._brief: Future[Brief] = Future()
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
        return self._thread.is_alive() and not (self._prepared and self._prepared.box.channel.closed)

    def begin(self) -> Brief:
        """Wait for the box, and return the task and the session. Raises HarnessError if it cannot be set up."""
        self._wanted.set()
        while not self._brief.done():
            if not self._thread.is_alive():
                self.outcome()
            self._thread.join(0.002)
        return self._brief.result()

    def run(self, brief: Brief) -> Outcome:
        self._brief.set_result(brief)
        brief.session.ended.wait()
        return Outcome()

    def metrics_now(self) -> Metrics | None:
        """What the work would score if the attempt ended now, with no answer. None if that cannot be told."""
        assert self._prepared
        folder = Path(self._scratch.name, "interim")
        self._interim = self._interim or Interim(self._prepared, self._grader, folder)
        with self._brief.result().session.clock_stopped(), suppress(OSError):  # Its time may run out meanwhile.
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
                self._wanted.wait()
                if self._stop.is_set():
                    raise Interrupted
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
