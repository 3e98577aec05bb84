"""A new box, put in a task's starting state in the background. It serves one attempt, and is never used again."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Self

from deskwork.box.engine import Engine
from deskwork.box.head_start import new_box
from deskwork.runs.attempt.task_box import TaskBox
from deskwork.runs.store.folder import AttemptFolder
from deskwork.runs.store.records import Options, TaskInfo
from deskwork.tasks.task import Task


class Interrupted(Exception):
    """The user has stopped the run. The attempt is left incomplete, for `--resume` to do again."""


class Preparation:
    def __init__(
        self, engine: Engine, make: Callable[[], Task], info: TaskInfo, folder: AttemptFolder, options: Options
    ) -> None:
        self.info, self.folder = info, folder
        self.faults: list[str] = []
        """What has broken on the harness's side, from now until the attempt's end."""
        self.box = new_box(engine, options.image_id, options.screen, terminal="shell" in info.routes)
        self._stage: Future[TaskBox] = Future()
        self._thread = threading.Thread(target=self._prepare, args=(make, options), daemon=True)
        self._thread.start()

    def stage(self, stop: threading.Event) -> TaskBox:
        """Wait until the box is ready. Raises whatever kept it from becoming so."""
        while not self._stage.done():
            if stop.is_set():
                raise Interrupted
            self._thread.join(0.1)
        return self._stage.result()

    def close(self) -> None:
        self.box.close()
        self._thread.join()
        with suppress(Exception):  # The attempt has reported it, or will never be made.
            self._stage.result().release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(self, make: Callable[[], Task], options: Options) -> None:
        try:
            stage = TaskBox(make(), self.box, self.folder.evidence, options)
            stage.prepare(self.info.routes, self.faults.append)
            self._stage.set_result(stage)
        except BaseException as error:  # noqa: BLE001
            self._stage.set_exception(error)
