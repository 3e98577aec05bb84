"""Make attempts on this machine's engine, with the next boxes made ready while agents work in the present ones."""

import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from deskwork.box import memory
from deskwork.box.engine import Engine
from deskwork.runs.attempt.lifecycle import Attempter
from deskwork.runs.attempt.preparation import Preparation
from deskwork.runs.executors.schedule import Turn, Watcher, in_parallel
from deskwork.suites.selection import Entry


def affordable(engine: Engine, jobs: int, turns: Sequence[Turn], watcher: Watcher) -> memory.Room:
    if len(turns) < 2:
        return memory.Room(1, 0)
    free, wanted = memory.free_mb(engine), min(jobs, len(turns))
    reader = any(turn.task.artifact for turn in turns)
    heavy = any(turn.run.info.options.has_heavy_boxes for turn in turns)
    room = memory.room(free, wanted, reader=reader, heavy=heavy)
    if room.jobs < wanted:
        needed = memory.needed_mb(wanted, reader=reader, heavy=heavy)
        watcher.note(
            f"--jobs {jobs} is lowered to {room.jobs}: {wanted} at a time need {needed / 1024:g} GB of memory, "
            f"and there is {free / 1024:.1f} GB"
        )
    return room


class Lineup:
    """Hands out the turns in their order, each with a box of its own."""

    def __init__(
        self, turns: Sequence[Turn], attempters: Sequence[Attempter], entries: Mapping[str, Entry], watcher: Watcher
    ) -> None:
        self._turns, self._attempters, self._entries, self._watcher = deque(turns), attempters, entries, watcher
        self._ahead: deque[tuple[Turn, Preparation]] = deque()
        self._lock = threading.Lock()

    def work_through(self, room: memory.Room, stop: threading.Event) -> None:
        try:
            in_parallel(room.jobs, partial(self._work, room.spares, stop), stop)
        finally:
            for _, unused in self._ahead:
                unused.box.channel.close()
            for _, unused in self._ahead:
                unused.close()
                unused.folder.discard()

    def _work(self, spares: int, stop: threading.Event) -> None:
        # An engine is slow to remove a box that has ended, so that is waited for only after the next attempt.
        with ExitStack() as earlier:
            while not stop.is_set() and (taken := self._take()):
                turn, prepared = taken
                with earlier.pop_all():
                    earlier.enter_context(prepared)
                    self._watcher.acting(turn.name, turn.repeat, None)
                    on_step = partial(self._watcher.acting, turn.name, turn.repeat)
                    on_ready = partial(self._begin, turn, prepared, spares)
                    self._attempters[turn.number].make(prepared, turn.repeat, on_step, on_ready)
                    turn.report(self._watcher)

    def _begin(self, turn: Turn, prepared: Preparation, spares: int) -> None:
        self._watcher.ready(turn.name, turn.repeat, prepared.box)
        self._top_up(spares)

    def _take(self) -> tuple[Turn, Preparation] | None:
        with self._lock:
            return self._ahead.popleft() if self._ahead else self._start() if self._turns else None

    def _top_up(self, spares: int) -> None:
        with self._lock, suppress(OSError):  # The turn keeps its place, and meets the same fault when it comes.
            if self._turns and len(self._ahead) < spares:
                self._ahead.append(self._start())

    def _start(self) -> tuple[Turn, Preparation]:
        turn = self._turns[0]
        attempter, make = self._attempters[turn.number], partial(self._entries[turn.task.id].make, turn.run.info.seed)
        prepared = Preparation(attempter.engine, make, turn.task, turn.begin(), attempter.options)
        return self._turns.popleft(), prepared
