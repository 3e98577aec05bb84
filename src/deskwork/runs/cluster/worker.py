"""A process on a node, which makes one attempt at a time with the node's own engine and environment."""

import os
import shutil
import socket
import tempfile
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from deskwork import masking
from deskwork.agents.choice import choose
from deskwork.agents.sandbox.confinement import Confinement
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.errors import HarnessError
from deskwork.runs.attempt.lifecycle import Attempter
from deskwork.runs.attempt.preparation import Preparation
from deskwork.runs.cluster import transfer
from deskwork.runs.cluster.job import RECORDING, TEMPLATE, WORK, Job, release
from deskwork.runs.grading.grader import Grader
from deskwork.runs.identity import world
from deskwork.runs.plan.planning import describe, with_image
from deskwork.runs.store.folder import AttemptFolder
from deskwork.runs.store.records import TaskInfo
from deskwork.suites.selection import reselect
from deskwork.tasks.task import Task
from deskwork.tools.endpoint import private_root


class Worker:
    def __init__(self) -> None:
        self._stop, self._busy, self._held = threading.Event(), threading.Lock(), ExitStack()

    def introduce(self) -> tuple[str, str]:
        """Its machine and its release. Every release must be able to answer this."""
        return socket.gethostname(), release()

    def accept(self, order: Job) -> bool:
        """Raises BadInput if this node lacks what the run needs. Returns whether it has the image."""
        self._order = order
        masking.known().add(order.secrets)
        # The agent's own files lie apart from the tasks and the results, which no agent on this node may see.
        shown = Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="deskwork-node-")))
        self._root = Path(self._held.enter_context(tempfile.TemporaryDirectory(dir=private_root())))
        own = {name: file for name, file in order.files.items() if name.partition("/")[0] in (WORK, TEMPLATE)}
        transfer.unpack({WORK: (None, 0), **own}, shown)
        transfer.unpack({name: file for name, file in order.files.items() if name not in own}, self._root)
        os.chdir(shown / WORK)
        common = order.runs[0].options
        self._engine = Engine.find(None, common.runtime)
        self._image_id = with_image(common, self._engine).image_id
        grader = self._held.enter_context(Grader(self._engine, common.judge))
        grader.check_judge()
        template = shown / TEMPLATE if common.agent_template else None
        moved = {"web": str(self._root / RECORDING)} if RECORDING in order.files else {}
        confine = partial(Confinement, self._engine, (), None, order.hidden)
        self._attempters = [
            Attempter(
                self._engine,
                choose(agent, template, options, None if options.unconfined else confine),
                grader,
                self._stop,
                options,
            )
            for run, agent in zip(order.runs, order.agents, strict=True)
            for options in [run.options.model_copy(update={**moved, "image_id": self._image_id})]
        ]
        return bool(images.find(self._engine, images.current_tag()))

    def image_id(self) -> str | None:
        """What --image stands for on this node."""
        return self._image_id

    def build(self) -> None:
        images.ensure(self._engine)

    def attempt(self, number: int, info: TaskInfo, repeat: int) -> transfer.Parcel:
        """The attempt's folder, with the file that completes it last."""
        attempter, folder = self._attempters[number], AttemptFolder(self._root / "attempt")
        with self._busy:
            shutil.rmtree(folder.path, ignore_errors=True)
            folder.path.mkdir()
            if info.artifact:
                attempter.grader.check_judge([self._task(info)])
                attempter.grader.reader.warm_up()
            with Preparation(self._engine, lambda: self._task(info), info, folder, attempter.options) as prepared:
                attempter.make(prepared, repeat, lambda action: None)
            files = transfer.listed(folder.path, ".", lambda path: not path.name.startswith("."))
            return transfer.pack(dict(sorted(files, key=lambda file: file[0] == "./attempt.json")))

    def close(self) -> None:
        self._stop.set()
        with self._busy:
            self._held.close()

    def _task(self, info: TaskInfo) -> Task:
        own = self._order.own_tasks.get(info.id)
        if not (entry := reselect(info.id, own and str(self._root / own))):
            raise HarnessError(f"{socket.gethostname()} has no task {info.id}")
        task = entry.make(self._order.runs[0].seed)
        if change := world.changes(info, describe(entry, task, self._order.runs[0].options)):
            raise HarnessError(
                f"{info.id} is another task on {socket.gethostname()} than where the run began: {change}"
            )
        return task
