"""One attempt's state, held outside the box: its log, the events that fire on it, and the user who can be asked."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from deskwork.world.events import Event
from deskwork.world.log import EVENT, USER, Activity, Log, fired
from deskwork.world.user import User


class Files(Protocol):
    """Where the files that the agent hands to an application are kept, by their SHA-256."""

    def add(self, content: bytes) -> str: ...

    def __getitem__(self, digest: str) -> bytes: ...


class FilesInMemory(Mapping[str, bytes]):
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def add(self, content: bytes) -> str:
        """Keep a file, and return its SHA-256."""
        self._files[digest := hashlib.sha256(content).hexdigest()] = content
        return digest

    def __getitem__(self, digest: str) -> bytes:
        return self._files[digest]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


class Episode:
    """New for each attempt. `store` hears of each activity, and `step` tells how many steps have been begun."""

    def __init__(
        self,
        events: Sequence[Event] = (),
        user: User | None = None,
        *,
        files: Files | None = None,
        store: Callable[[Activity], None] = lambda activity: None,
        step: Callable[[], int] = lambda: 0,
        log: Log = (),
    ) -> None:
        self.user, self.files = user, FilesInMemory() if files is None else files
        self.log = list(log)
        self.lock = threading.RLock()
        """Held while an application answers, so that requests take effect one after another."""
        self._waiting = [event for event in events if event.name not in fired(log)]
        self._store, self._step = store, step

    def record(self, app: str, kind: str, summary: str = "", /, **data: object) -> None:
        """Add what the agent has done, and fire the events that were waiting for it. `data` must be JSON."""
        with self.lock:
            self._add(Activity(step=self._step(), app=app, kind=kind, summary=summary, data=data))
            while event := next((each for each in self._waiting if each.when(self.log)), None):
                self._waiting.remove(event)
                self._add(Activity(step=self._step(), app=EVENT, kind=event.name, summary=event.summary))

    def ask(self, question: str) -> str:
        """Put a question to the user, and return the reply."""
        user = self.user or User("Your manager")
        reply = user.reply(question)
        self.record(USER, "asked", question, reply=reply.text, answers=list(reply.answers))
        return f"{user.name}: {reply.text}"

    def _add(self, activity: Activity) -> None:
        self._store(activity)
        self.log.append(activity)
