"""What the engine logs about one box."""

import json
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator

from deskwork.box.engine import Engine


class Events:
    """The kinds of event, such as `start` or `exec_create`, that a box which is about to start will have."""

    def __init__(self, engine: Engine, box: str) -> None:
        self._engine = engine
        self._query = ["events", f"--since={int(time.time()) - 1}", f"--filter=container={box}", "--format={{json .}}"]
        self._heard: set[str] = set()
        self._listener: subprocess.Popen[str] | None = None

    def follow(self) -> None:
        """Keep each event as it comes. Docker forgets all but its last 256, and Podman cuts its log at a megabyte.

        If this process is killed, so is the box, and the listener ends when it tries to pass on that event.
        """
        self._listener = subprocess.Popen(
            [*self._engine.command, *self._query],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            errors="replace",
            start_new_session=True,
        )
        threading.Thread(target=self._listen, args=(self._listener,), daemon=True).start()

    def kinds(self) -> set[str]:
        """Those that were heard, and those that the engine still holds."""
        # Given an end that has passed, a server may close the stream before it has sent the newest events.
        until_now = "--stream=false" if self._engine.name == "podman" else f"--until={time.time() + 1:.3f}"
        return set(_kinds(self._engine.attempt(*self._query, until_now).stdout.splitlines())) | self._heard

    def close(self) -> None:
        if self._listener:
            self._listener.kill()

    def _listen(self, listener: "subprocess.Popen[str]") -> None:
        with listener:
            for kind in _kinds(listener.stdout or ()):
                self._heard.add(kind)


def _kinds(lines: Iterable[str]) -> Iterator[str]:
    for event in (json.loads(line) for line in lines if line.startswith("{") and line.rstrip().endswith("}")):
        yield str(event.get("Action") or event.get("Status")).partition(":")[0]  # Docker adds an exec's command.
