"""Put a box in a task's starting state, and collect the evidence from it at the end."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from deskwork.box import container
from deskwork.box.channel import BoxGone, Refused, Unanswered
from deskwork.box.container import Box
from deskwork.errors import HarnessError
from deskwork.runs.attempt.autosave import Autosave
from deskwork.runs.attempt.probing import OUTPUT_BYTES, Prober
from deskwork.runs.attempt.workplace import Workplace
from deskwork.runs.plan import accounts, webs
from deskwork.runs.store.evidence import Collected, CollectedFile, EvidenceFolder
from deskwork.runs.store.records import Options
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Probe, Route, Task
from deskwork.tools.faults import described, writable
from deskwork.tools.session import Session

if TYPE_CHECKING:
    from deskwork.runs.attempt.drive_work import DriveWork
    from deskwork.web.proxy import Beyond

# Long ago, so that any write by the agent is seen as newer.
_STARTING_FILE_TIME = datetime(2024, 1, 15, 9, tzinfo=UTC)
_SCRIPT_SECONDS = 120
_MOST_MISHAPS = 5
_VISIT_BYTES = 4096
"""What even an empty response is taken to cost."""


class TaskBox:
    def __init__(self, task: Task, box: Box, evidence: EvidenceFolder, options: Options) -> None:
        self.task, self._box, self._evidence, self._options = task, box, evidence, options
        self._probes: dict[str, str] = {}
        self._original: CollectedFile | None = None
        self._beyond: Beyond | None = None
        self._fetched = self._visits = 0
        self._counting = threading.Lock()
        self._session: Session | None = None
        self._site_has_broken = False
        self._downfall = ""
        self._mishaps: list[str] = []
        self.autosave: Autosave | None = None
        self._in_drive: DriveWork | None = None
        self._workplace = task.project and Workplace(task.project, box, evidence, lambda: self._session)
        if task.deliverable and task.drive:
            from deskwork.runs.attempt import drive_work

            self._in_drive = drive_work.DriveWork(task.deliverable, Path(options.credentials or ""), evidence.blobs)
        elif task.deliverable:
            self.autosave = Autosave(task.deliverable, box, evidence, self._mishaps.append, lambda: self._visits)

    @property
    def mishaps(self) -> list[str]:
        """What has gone wrong within the agent's reach, for the report. Each leaves the attempt its score."""
        found = list(dict.fromkeys(self._mishaps))
        if len(found) <= _MOST_MISHAPS:
            return found
        return [*found[: _MOST_MISHAPS - 2], f"{len(found) - _MOST_MISHAPS + 1} more like these", found[-1]]

    def prepare(self, routes: Sequence[Route], on_fault: Callable[[str], None]) -> None:
        task, box = self.task, self._box
        authority, state = "", accounts.browser_state(self._options)  # First, so that the recording masks its values.
        self._beyond = webs.beyond(task, self._options, self._evidence.path / webs.RECORDING)
        if task.hosts or self._beyond:
            from deskwork.web import proxy, tls

            on_error = partial(self._site_broke, on_fault)
            sites = [*task.sites, *(self._workplace.sites if self._workplace else ())]
            web = proxy.Proxy(sites, self._add_visit, on_error, self._beyond, self._evidence.overheard)
            box.channel.on_stream = web.serve
            authority = tls.authority_pem()
        box.screen, terminal = self._options.screen, "shell" in routes
        box.call(
            "guest.desktop.start", terminal=terminal, authority=authority, search_url=task.search_url, screen=box.screen
        )
        for file in task.files:
            self._put(file.path, file.read(), file.modified)
        if task.deliverable and self.autosave:
            content = task.deliverable.read()
            self._put(task.deliverable.path, content, task.deliverable.modified or _STARTING_FILE_TIME)
            self._original = self._keep(task.deliverable.path, content)
        if task.setup:
            self._must_run("set-up script", f"set -e\n{task.setup}")
        for name, probe in task.probes.items():
            if isinstance(probe, Probe) and probe.at_start:
                self._probes[name] = self._must_run(f"probe {name!r}", probe.script)
        self._prober = Prober(task.probes, box)
        if state:
            box.call("guest.browser.state.restore", patience=300, **state.model_dump(by_alias=True))
        if self.autosave:
            self.autosave.open()

    def begin(self, session: Session) -> None:
        """The agent starts. From now on, what goes wrong in the box or in answering it is no fault of the harness."""
        if self._in_drive:  # Not in `prepare`, which may run while an earlier attempt is still at work.
            self._original = self._in_drive.begin()
            session.clock.start()
        self._session = session
        if self._workplace:
            session.join(self._workplace)
        if self.autosave:
            self.autosave.start(session)

    def overstepped(self) -> str:
        """What the agent has done that ends its attempt, if anything. Raises HarnessError if the engine has failed.

        What it fetches, and its snapshots, are stored on this machine, so each has the limit of the box's disk too.
        """
        if self._fetched > container.DISK_MB << 20:
            return f"it fetched more than {container.DISK_MB} MB from the web"
        if self.autosave and self.autosave.snapshots.size > container.DISK_MB << 20:
            return f"the snapshots of its file took more than {container.DISK_MB} MB"
        return self._downfall or self._state_of_box()

    def collect(self, answer: str) -> None:
        """Store what can be had, whatever has become of the box."""
        self._evidence.seal()
        if self.autosave:
            self.autosave.close()
        in_drive = self._in_drive and self._in_drive.collect(answer)  # While the editor can still save.
        if beyond := self._beyond:
            self._beyond = None
            webs.leave(beyond, self.task)
        with suppress(Refused, Unanswered, BoxGone):
            self._box.call("guest.processes.make_room", most=container.PROCESSES)
        deliverable = self.autosave.collect() if self.autosave else in_drive
        outputs, unanswered = self._prober.look()
        self._mishaps += [f"the probe “{name}” could not look: {why}" for name, why in unanswered.items()]
        # On a full disk, what was collected may lack work that could not be saved.
        if not self._downfall:
            self._state_of_box()
        self._evidence.save(
            Collected(
                answer=answer,
                probes=self._probes | outputs,
                unanswered=unanswered,
                deliverable=deliverable,
                original=self._original,
                saved_elsewhere=self.autosave.saved_elsewhere if self.autosave else (),
            )
        )

    def so_far(self, keep: Callable[[str, bytes], CollectedFile]) -> Collected:
        """What `collect` would find now, while the attempt goes on. `keep` stores a file, given its name."""
        newest = self._in_drive.now() if self._in_drive else self.autosave and self.autosave.newest()
        outputs, unanswered = self._prober.look()
        return Collected(
            answer="",
            probes=self._probes | outputs,
            unanswered=unanswered,
            deliverable=keep(*newest) if newest else self._original,
            original=self._original,
        )

    def release(self) -> None:
        """Close what `collect` would have closed."""
        if self._beyond:
            self._beyond.close()

    def _add_visit(self, request: Request, response: Response) -> None:
        self._fetched += _VISIT_BYTES + len(request.url) + len(request.body) + len(response.body)
        try:
            self._evidence.add_visit(request, response, self._session.steps if self._session else 0)
        except OSError as error:
            if self._session:
                self._session.fail(error)
            raise
        with self._counting:
            self._visits += 1

    def _site_broke(self, on_fault: Callable[[str], None], words: str) -> None:
        if not self._session:
            on_fault(words)
        elif not self._site_has_broken:
            self._site_has_broken = True
            self._mishaps.append(writable(words[:500]))

    def _state_of_box(self) -> str:
        """A box that has stopped is the agent's doing if the agent has reached it, and the engine has not ended it."""
        box, session = self._box, self._session
        try:
            return box.overstepped()
        except BoxGone as gone:
            reached = session and (session.steps or box.channel.entered or box.entered_directly())
            if not reached or box.was_ended_from_outside():
                raise
            self._downfall = described(gone)
            return self._downfall

    def _put(self, path: str, content: bytes, modified: datetime | None) -> None:
        # A time with no zone is UTC, like the box, whatever this machine's zone is.
        stamp = modified and modified.replace(tzinfo=modified.tzinfo or UTC).timestamp()
        self._box.call("guest.files.put", path=path, content=content, modified=stamp)

    def _script(self, script: str) -> tuple[str, int | None]:
        options = {"seconds": _SCRIPT_SECONDS, "limit": OUTPUT_BYTES, "root": True}
        done = self._box.call("guest.shell.run", patience=_SCRIPT_SECONDS + 60, command=script, **options)
        return done["output"], done["status"]

    def _must_run(self, what: str, script: str) -> str:
        output, status = self._script(script)
        if status != 0:
            raise HarnessError(f"the task's {what} {'failed' if status else 'timed out'}: {output.strip()[-300:]}")
        return output

    def _keep(self, path: str, content: bytes) -> CollectedFile:
        return CollectedFile(name=PurePosixPath(path).name, blob=self._evidence.blobs.add(content))
