"""Keep the deliverable safe while the agent works: take snapshots, reopen it after a crash, and collect it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import Any

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.runs.store.evidence import CollectedFile, EvidenceFolder
from deskwork.runs.store.snapshots import Snapshot, Snapshots
from deskwork.tasks.task import Deliverable
from deskwork.tools.declaration import Tool
from deskwork.tools.faults import described, is_outside, writable
from deskwork.tools.session import Session
from deskwork.tools.vendors.tools import may_wait

STEPS = 10
SECONDS = 15
"""Between snapshots. It leaves room for an action and the export within the 20 that are promised."""
SAVE_SECONDS = 30
"""How long LibreOffice is waited for."""
_REOPEN_SECONDS = 60
_CLOSE_SECONDS = 5
"""How long the snapshot after the last action may take to finish."""
_LOOK_SECONDS = 0.5
_QUIET_SECONDS = 1
"""Between actions, a person in the viewer or a script may be typing. A snapshot waits for a pause this long."""
_WAITS = {"wait", "seconds"}
_APPS = {"document": "writer", "workbook": "calc", "deck": "impress"}


class Autosave:
    """A snapshot is a copy that LibreOffice exports, or else the file on disk if that has been written since.

    `note` hears what the report should say, and `visits` counts the responses that the box has had.
    """

    def __init__(
        self,
        deliverable: Deliverable,
        box: Box,
        evidence: EvidenceFolder,
        note: Callable[[str], None],
        visits: Callable[[], int],
    ) -> None:
        self.snapshots = Snapshots(evidence)
        self.crashes = 0
        self.saved_elsewhere: tuple[str, ...] = ()
        self._path, self._app = deliverable.path, _APPS[deliverable.kind]
        self._box, self._blobs, self._note, self._visits = box, evidence.blobs, note, visits
        self._session: Session | None = None
        self._news, self._began = "", 0.0
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._meanwhile: threading.Thread | None = None
        self._acting = self._holding = False
        self._touched = False
        """Whether an action since the last snapshot may have changed the file."""
        self._version = ""
        """Of the file on disk, at the last snapshot."""
        self._unsaved = False
        """Whether the last snapshot holds work that this version lacks."""
        self._lost = False
        """Whether LibreOffice has crashed, and the file has not been restored."""
        self._untold = False
        """Whether that has yet to be reported."""
        self._last_step, self._last_time = 0, time.monotonic()

    def open(self) -> None:
        """Open the starting file."""
        self._call("open_file", app=self._app, patience=300)
        self._version, self._began = self._call("on_disk")["version"], self._box.call("guest.office.now")

    def start(self, session: Session) -> None:
        self._session, self._last_time = session, time.monotonic()
        session.autosave = self
        threading.Thread(target=self._watch, daemon=True).start()

    def before_action(self, tool: Tool, arguments: object) -> None:
        """No snapshot is taken during an action on the screen. So one that may wait for long gets one first."""
        on_screen, waits = tool.route == "screen", isinstance(arguments, dict) and any(map(arguments.get, _WAITS))
        self._lock.acquire()
        self._tend(self._steps - 1, early=on_screen and (waits or may_wait(tool.name, arguments)))
        self._acting, self._holding = True, on_screen
        self._touched |= tool.route == "shell" or (on_screen and tool.changes_screen)
        if not on_screen:
            self._lock.release()

    def after_action(self) -> None:
        if not self._holding:
            self._lock.acquire()
        self._acting = self._holding = False
        self._tend_crashes(self._steps)
        self._lock.release()

    def after_reply(self) -> None:
        """A snapshot that is due is taken while the agent thinks. The next action waits for what is left of it."""
        step = self._steps

        def tend() -> None:
            self._tend(step)
            self._lock.release()

        if self._is_due(step) and self._lock.acquire(timeout=_LOOK_SECONDS):
            self._meanwhile = threading.Thread(target=tend, daemon=True)
            self._meanwhile.start()

    def newest(self) -> tuple[str, bytes] | None:
        """The file's name and content now, or at the last snapshot while LibreOffice is busy. None if unedited."""
        with self._lock:
            self._touched = True
            self._tend(self._steps, early=True)
        return (last.name, self.snapshots.content(last)) if (last := self.snapshots.last) else None

    def take_news(self) -> str:
        news, self._news = self._news, ""
        return news

    def close(self) -> None:
        """Take no more snapshots, and cut short one that is under way."""
        self._closed.set()
        if self._meanwhile:
            self._meanwhile.join(_CLOSE_SECONDS)
        while not self._lock.acquire(timeout=0.05):
            self._box.channel.abandon()
        self._lock.release()

    def collect(self) -> CollectedFile:
        """The newest work that can be had. Call `close` first."""
        name, last = PurePosixPath(self._path).name, None
        try:
            self._find_saved_elsewhere()
            trouble = self._save()
            disk = self._call("on_disk")
            last = self._newer_than(disk) if trouble or self._lost else None
            if trouble:
                self._note(f"the last save failed ({trouble}), so {_graded(last)}")
            if not last:
                return self._from_disk(disk["path"])
        except Exception as error:
            if is_outside(error):
                raise
            problem = f"{name} could not be collected ({described(error)})"
            if not (last := self.snapshots.last):
                return CollectedFile(name=name, problem=problem)
            self._note(f"{problem}, so {_graded(last)}")
        return CollectedFile(name=last.name, blob=self._blobs.add(self.snapshots.content(last)))

    def _watch(self) -> None:
        while not self._closed.wait(_LOOK_SECONDS) and self._is_on():
            with self._lock:
                self._tend(self._steps, quiet_seconds=_QUIET_SECONDS)

    def _is_on(self) -> bool:
        return bool(self._session and not self._session.status and not self._closed.is_set())

    @property
    def _steps(self) -> int:
        return self._session.steps if self._session else 0

    def _tend(self, step: int, early: bool = False, quiet_seconds: float = 0) -> None:
        """Do what is due. It raises nothing."""
        if not self._tend_crashes(step):
            return
        with self._tolerant():
            is_wanted = (self._is_due(step) or (early and self._touched)) and not self._lost
            if is_wanted and not self._call("is_busy", quiet_seconds=quiet_seconds):
                self._touched = False
                self._last_step, self._last_time = step, time.monotonic()
                self._snapshot(step)

    def _tend_crashes(self, step: int) -> bool:
        """Recover from a new one. False if the attempt is over, or that has failed."""
        if self._is_on():
            with self._tolerant():
                # A command may end LibreOffice in order to write the file itself, so it is left to finish.
                if self._count_crashes() and not self._acting:
                    self._recover(step)
                return True
        return False

    def _is_due(self, step: int) -> bool:
        return step - self._last_step >= STEPS or time.monotonic() - self._last_time >= SECONDS

    @contextmanager
    def _tolerant(self) -> Iterator[None]:
        """Whatever the state of the box, the attempt goes on. A loss is named when the file is collected."""
        try:
            yield
        except Exception as error:  # noqa: BLE001
            if self._session:
                self._session.refusal(error)

    def _snapshot(self, step: int) -> None:
        from deskwork.reader import Unreadable

        seconds = self._session.clock.seconds_used if self._session else 0
        visits, copied = self._visits(), self._call("copy", seconds=SAVE_SECONDS)
        disk = self._call("on_disk")
        if self._count_crashes():
            return
        if copied or disk["version"] != self._version or self._unsaved:
            name = PurePosixPath(copied["of"] if copied else disk["path"]).name
            content = self._get(copied["copy"] if copied else disk["path"])
            with suppress(Unreadable):  # It may be half written.
                self.snapshots.add(name, content, step=step, seconds=seconds, visits=visits)
        self._version, self._unsaved = disk["version"], bool(copied)

    def _count_crashes(self) -> bool:
        """Whether one has yet to be recovered from."""
        if (crashes := int(self._call("crashes"))) > self.crashes:
            self.crashes, self._lost, self._untold = crashes, True, True
        return self._untold

    def _recover(self, step: int) -> None:
        self._untold, state, last = False, "could not be opened again", None
        try:
            disk = self._call("on_disk")
            path = disk["path"]
            if last := self._newer_than(disk):
                path = str(PurePosixPath(path).with_name(last.name))
                self._box.call("guest.files.put", path=path, content=self.snapshots.content(last))
            self._lost = False
            self._box.call("guest.office.open_file", app=self._app, path=path, patience=_REOPEN_SECONDS)
            state = f"was opened again as it was {f'after step {last.step}' if last else 'last saved'}"
        finally:
            self._note(f"LibreOffice crashed after step {step}, and the file {state}")
            self._news = f"LibreOffice crashed, and {self._path} {state}. Any later change to it is lost."

    def _newer_than(self, disk: dict[str, Any]) -> Snapshot | None:
        """The last snapshot, if the file on disk is older or has gone."""
        is_older = self._unsaved and disk["version"] == self._version
        return self.snapshots.last if is_older or not disk["version"] else None

    def _save(self) -> str:
        """Returns why there is work that could not be saved, if there is."""
        trouble = ""
        try:
            self._call("save", seconds=SAVE_SECONDS)
        except Refused as refusal:
            trouble = described(refusal)
        if self._count_crashes():
            self._untold = False
            self._note(f"LibreOffice crashed at the end, so {_graded(self._newer_than(self._call('on_disk')))}")
        elif trouble:  # A file that cannot be written may still be copied.
            with self._tolerant():
                self._snapshot(self._steps)
        return trouble

    def _find_saved_elsewhere(self) -> None:
        """Files that are newer than the deliverable, and are neither downloads nor copies of the starting file."""
        from deskwork.reader import MAX_BYTES

        with self._tolerant():
            since = max(self._began, self._call("on_disk")["changed"])
            found = self._call("saved_elsewhere", since=since, limit=MAX_BYTES)
            self.saved_elsewhere = tuple(writable(path) for path, digest in found.items() if digest not in self._blobs)

    def _from_disk(self, path: str) -> CollectedFile:
        name = PurePosixPath(path).name
        try:
            return CollectedFile(name=writable(name), blob=self._blobs.add(self._get(path)))
        except Refused as refusal:
            return CollectedFile(name=writable(name), problem=described(refusal))

    def _get(self, path: str) -> bytes:
        from deskwork.reader import MAX_BYTES

        return memoryview(self._box.call("guest.files.get", path=path, limit=MAX_BYTES)).tobytes()

    def _call(self, function: str, patience: float = 2 * SAVE_SECONDS, **arguments: object) -> Any:
        return self._box.call(f"guest.office.{function}", patience=patience, path=self._path, **arguments)


def _graded(snapshot: Snapshot | None) -> str:
    return f"the snapshot of step {snapshot.step} was graded" if snapshot else "the file on disk was graded"
