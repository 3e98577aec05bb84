"""Hire workers on the cluster, hand them attempts, and record each attempt once, as it comes back."""

import importlib.util
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from deskwork import extras
from deskwork.box.container import MEMORY_MB, Halt
from deskwork.errors import BadInput, HarnessError
from deskwork.runs.attempt.preparation import Interrupted
from deskwork.runs.cluster import transfer
from deskwork.runs.cluster.job import Job, release
from deskwork.runs.cluster.worker import Worker
from deskwork.runs.executors import runner
from deskwork.runs.executors.schedule import Run, Turn, Watcher, in_parallel
from deskwork.runs.plan import planning
from deskwork.runs.store.records import Attempt, Options, Seconds
from deskwork.suites.selection import Entry

CPUS = 0.25
"""For each worker. Agents mostly wait, and a node that offers no CPU gets no work."""
TRIES = 3
VACANT_SECONDS = 300
"""How long a run waits for room on the cluster when it has no worker at all."""


class _Lost(Exception):
    """A worker has gone, alone or with its node."""


def require(address: str, options: Options, docker_host: str | None) -> None:
    """Raise BadInput unless this run can go to a cluster."""
    if options.keep_skills:
        raise BadInput("--keep-skills needs the attempts in an order, on one machine, so it does not go with --ray")
    if options.browser_state or options.credentials:
        raise BadInput("--browser-state and --credentials stay on this machine, so they do not go with --ray")
    if docker_host:
        raise BadInput("--docker-host does not go with --ray: each node uses its own engine, or its own DOCKER_HOST")
    if address != "auto":
        _host_and_port(address)
    extras.require("ray", "--ray")
    if not importlib.util.find_spec("ray"):
        raise BadInput("--ray needs the extra `ray`, which has no build for Python 3.15 or for Intel Macs")


def distribute(
    address: str,
    wanted: Sequence[Run],
    agents: Sequence[str],
    entries: Sequence[Entry],
    watcher: Watcher,
    *,
    resume: bool,
    jobs: int | None,
) -> None:
    """Make the runs' outstanding attempts on the cluster. `agents` has each run's `--agent` as it was given."""
    order = Job.of([run.info for run in wanted], agents, entries, [run.folder.path for run in wanted])
    office = any(task.artifact for task in wanted[0].info.tasks)  # Each worker then has a reader's box too.
    with _connected(address) as ray, runner.held(wanted, entries, resume) as runs:
        crew = _Crew(ray, order, (MEMORY_MB << 20) * (1 + office), watcher)
        crew.image_ids.update(*(planning.images_used(run.folder, run.info) for run in runs if run.info.options.image))
        try:
            jobs = crew.affordable(jobs)
            crew.try_out()
            crew.work_through(runner.begin(runs, watcher), jobs)
        finally:
            crew.dismiss_all()


def _host_and_port(address: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and parts.netloc == address:
            return parts.hostname, parts.port
    raise BadInput(f"--ray takes auto, or the HOST:PORT of a running cluster's head, not {address!r}")


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    if address != "auto":
        try:  # Ray itself would go on trying for many minutes.
            socket.create_connection(_host_and_port(address), 10).close()
        except OSError as error:
            raise BadInput(f"no Ray cluster answers at {address}: {error.strerror or error}") from None
    elif os.environ.get("RAY_ADDRESS") == "local":
        raise BadInput("--ray joins a running cluster, and RAY_ADDRESS=local would start one")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    ray, handler = importlib.import_module("ray"), signal.getsignal(signal.SIGTERM)
    with redirect_stdout(sys.stderr):  # Where Ray tells of a lost node.
        try:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise BadInput(f"the Ray cluster at {address} cannot be joined: {error}") from None
        signal.signal(signal.SIGTERM, handler)
        try:
            yield ray
        finally:
            ray.shutdown()


class _Crew:
    def __init__(self, ray: Any, order: Job, memory: int, watcher: Watcher) -> None:
        self._ray, self._order, self._memory, self._watcher = ray, ray.put(order), memory, watcher
        self._kind = ray.remote(num_cpus=CPUS, memory=memory, max_concurrency=2, scheduling_strategy="SPREAD")(Worker)
        self._stop = threading.Event()
        self._turns: deque[Turn] = deque()
        self._losses: Counter[tuple[int, str, int]] = Counter()
        self._hired: list[Any] = []
        self._placed: list[Any] = []
        """Those of the hired for which a node has had room."""
        self._idle: deque[Any] = deque()
        self._building: set[str] = set()
        self._begun = False
        self.image_ids: set[str] = set()
        """What --image has stood for, on every node and in the attempts that are kept."""

    def affordable(self, jobs: int | None) -> int:
        nodes = [node["Resources"] for node in self._ray.nodes() if node["Alive"]]
        room = sum(int(min(node.get("CPU", 0) / CPUS, node.get("memory", 0) / self._memory)) for node in nodes)
        need = f"each needs {self._memory / (1 << 30):g} GB of a node's memory and {CPUS:g} of a CPU"
        if not room:
            raise HarnessError(f"no node of the Ray cluster has room for an attempt: {need}")
        if jobs and jobs > room:
            self._watcher.note(f"--jobs {jobs} is lowered to {room}, which is what the cluster holds: {need}")
        return min(room, jobs or max(1, int(sum(node.get("CPU", 0) for node in nodes))))

    def try_out(self) -> None:
        """Hire the first worker, so that what a node refuses is refused before the run is stored."""
        self._idle.append(self._hire())

    def work_through(self, turns: Sequence[Turn], jobs: int) -> None:
        self._turns, self._begun = deque(turns), True
        in_parallel(min(jobs, len(turns)), self._work, self._stop)

    def dismiss_all(self) -> None:
        for worker in list(self._hired):
            self._dismiss(worker)

    def _work(self) -> None:
        while self._turns and not self._stop.is_set():
            try:
                worker = self._idle.popleft()
            except IndexError:
                worker = self._hire()
            if worker is not None:
                try:
                    self._employ(worker)
                finally:
                    self._dismiss(worker)

    def _employ(self, worker: Any) -> None:
        """Until nothing is left to do, or it is lost."""
        while not self._stop.is_set():
            try:
                turn = self._turns.popleft()
            except IndexError:
                return
            self._watcher.acting(turn.name, turn.repeat, None)
            try:
                files = self._result(worker.attempt.remote(turn.number, turn.task, turn.repeat))
            except _Lost:
                self._make_up_for(turn)
                return
            transfer.unpack(files, turn.begin().path)
            turn.report(self._watcher)

    def _make_up_for(self, turn: Turn) -> None:
        key = turn.number, turn.task.id, turn.repeat
        self._losses[key] += 1
        if self._losses[key] < TRIES:
            self._watcher.note(f"{turn.name} was lost with its worker, and is made again")
            self._turns.appendleft(turn)
            return
        turn.begin().complete(
            Attempt(
                task=turn.task.id,
                repeat=turn.repeat,
                status="harness_error",
                cause=f"it was lost with its worker {TRIES} times",
                seconds=Seconds(total=None, model=None, tools=None, harness=None),
                started=datetime.now(UTC),
                image_id="",
            )
        )
        turn.report(self._watcher)

    def _hire(self) -> Any:
        """A worker that is ready, or None if the others have meanwhile taken all the work."""
        cause = ""
        for _ in range(TRIES):
            self._hired.append(worker := self._kind.remote())
            try:
                if self._is_placed(introduction := worker.introduce.remote()):
                    self._placed.append(worker)
                    self._brief(worker, *self._result(introduction))
                    return worker
                self._dismiss(worker)
                return None
            except _Lost as lost:
                cause = str(lost)
                self._dismiss(worker)
        raise Halt(f"no worker starts on the Ray cluster, whose every node needs deskwork installed: {cause}")

    def _is_placed(self, introduction: Any) -> bool:
        since = time.monotonic()
        while not self._ray.wait([introduction], timeout=0.2)[0]:
            if self._stop.is_set() or (self._begun and not self._turns):
                return False
            since = time.monotonic() if self._placed else since
            if time.monotonic() > since + VACANT_SECONDS:
                raise Halt(f"the Ray cluster has had no room for a worker for {VACANT_SECONDS} s")
        return True

    def _brief(self, worker: Any, host: str, its_release: str) -> None:
        if its_release != release():
            raise BadInput(f"the node {host} has another deskwork than this machine: install the same on every node")
        try:
            if not self._result(worker.accept.remote(self._order)):
                if host not in self._building:
                    self._building.add(host)
                    self._watcher.note(f"the node {host} is building the box image. This takes a few minutes, once")
                self._result(worker.build.remote())
            if image_id := self._result(worker.image_id.remote()):
                self.image_ids.add(image_id)
                if others := self.image_ids - {image_id}:
                    raise BadInput(
                        f"--image is {image_id[:12]}, but the run's is {min(others)[:12]}: copy that one here"
                    )
        except (BadInput, HarnessError) as error:
            raise type(error)(f"on the node {host}: {error}") from None

    def _result(self, promise: Any) -> Any:
        errors = self._ray.exceptions
        while not self._stop.is_set():
            try:
                return self._ray.get(promise, timeout=0.2)
            except errors.GetTimeoutError:
                continue
            except errors.RayTaskError as error:
                if isinstance(error.cause, BadInput | HarnessError):
                    raise error.cause from None
                raise Halt(f"a worker broke: {type(error.cause).__name__}: {error.cause}") from None
            except errors.RayError as error:
                raise _Lost(str(error).strip().rpartition("\n")[2]) from None
        raise Interrupted

    def _dismiss(self, worker: Any) -> None:
        if worker in self._placed:
            self._placed.remove(worker)
            with suppress(self._ray.exceptions.RayError):
                self._ray.get(worker.close.remote(), timeout=30)
        self._hired.remove(worker)
        self._ray.kill(worker)
