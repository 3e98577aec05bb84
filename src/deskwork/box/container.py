"""One box: a new container with no network, no published port and no host mount."""

import json
import logging
import math
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Self

from deskwork.box import images, ownership
from deskwork.box.channel import BoxGone, Channel, Refused
from deskwork.box.engine import Engine, last_line
from deskwork.box.events import Events
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.errors import HarnessError

MEMORY_MB = 2048
PROCESSES = 1024
DISK_MB = 4096
GUEST = Path(__file__).with_name("guest")

# When a box runs out of memory, Podman's monitor leaves a file named oom in its working folder, if it can.
_NOWHERE = "/proc" if sys.platform == "linux" else None

# The guest's code comes as the first line on the channel, so that a new release needs no new image.
_BOOTSTRAP = """
import gc, sys
gc.set_threshold(100_000)  # Or a third of the time in which a long page's tree is read goes on seeking cycles.
import json, os
for name, source in json.loads(sys.stdin.buffer.readline() or "{}").items():
    os.makedirs(os.path.dirname("/run/deskwork/" + name), exist_ok=True)
    with open("/run/deskwork/" + name, "w", encoding="utf-8") as file:
        file.write(source)
sys.path.insert(0, "/run/deskwork")
sys.modules["ssl"] = None  # asyncio does without it, and is imported sooner.
from guest.main import serve
del sys.modules["ssl"]
serve(int(sys.argv[1]))
"""
_CLOCK_SLACK = 0.01
"""Seconds by which a file's time may lag behind the clock."""
_log = logging.getLogger(__name__)


class Halt(HarnessError):
    """A fault, such as a full disk, that every further attempt would meet too. The run stops, and can be resumed."""


class Box:
    """A running container. It ends when it is closed, or when this process ends in any way at all.

    `packages` names more Python packages to send into it, beside `guest`. They land under /run/deskwork.
    `image_id` is that of an image to be used in place of ours: its first part, or one that is built on it.
    """

    def __init__(self, engine: Engine, packages: Mapping[str, Path] | None = None, image_id: str | None = None) -> None:
        self.engine = engine
        self.image_id = image_id or images.ensure(engine).id
        self.name = f"deskwork-{secrets.token_hex(8)}"
        self.screen = DEFAULT_SCREEN
        """The size at which its desktop is started."""
        self.touched = False
        """Whether a person has typed or clicked in it through the viewer."""
        self._events = Events(engine, self.name)
        self._watched_since: float | None = None
        self._busy: list[list[float]] = []
        """While it is watched: when each call began and ended."""
        self._errors, self._closed = b"", False
        _log.debug("starting %s from image %s", self.name, self.image_id)
        self._client = subprocess.Popen(
            self._command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=_NOWHERE,
            start_new_session=True,  # Ctrl-C is for the harness, which then closes its boxes in order.
        )
        assert self._client.stdin
        assert self._client.stdout
        self._complaints = threading.Thread(target=self._keep_errors, args=(self._client.stderr,), daemon=True)
        self._complaints.start()
        self.channel = Channel(self._client.stdout, self._client.stdin)
        sources = {
            f"{name}/{path.relative_to(folder).as_posix()}": path.read_text("utf-8")
            for name, folder in {"guest": GUEST, **(packages or {})}.items()
            for path in folder.rglob("*.py")
        }
        self.channel.begin(json.dumps(sources).encode() + b"\n")

    def call(self, function: str, /, *, patience: float = 120, **arguments: Any) -> Any:
        """Call a coroutine in the box by its dotted name, and wait up to `patience` seconds for it.

        Raises Refused if it raised `guest.Refusal`, and HarnessError for anything else that went wrong.
        """
        span = [time.time(), math.inf]
        if self._watched_since:
            self._busy.append(span)
        try:
            return self.channel.call(function, arguments, patience)
        except BoxGone as gone:
            raise BoxGone(f"{gone}: {self._last_words()}") from None
        finally:
            span[1] = time.time()

    def overstepped(self) -> str:
        """What the agent has done to the box that ends its attempt, if anything.

        Raises HarnessError if the box has failed for another reason.
        """
        if "limit" in self.channel.alarms:
            return f"it wrote more than the box’s {DISK_MB} MB of disk"
        if "disk" in self.channel.alarms:
            if _disk_is_full(self.engine, self.image_id):
                raise Halt("the disk on which the container engine keeps its boxes is full")
            self.channel.alarms.discard("disk")
        if self.channel.closed:
            raise BoxGone(f"the box has stopped: {self._last_words()}")
        return ""

    def watch_entries(self) -> None:
        """Call this before an agent that can reach the engine starts, so that `entered_directly` misses nothing."""
        self._watched_since = time.time()
        self._events.follow()

    def entered_directly(self) -> bool | None:
        """Whether anyone has worked in this box by hand, or with the engine's `exec` or `cp`. None if unknown."""
        if self.touched:
            return True
        kinds = self._events.kinds()
        if any(kind.startswith(("exec", "mount", "copy", "extract-to-dir", "archive-path")) for kind in kinds):
            return True
        if self.engine.name == "podman" and self._watched_since and self._was_copied_into(self._watched_since):
            return True
        return False if "start" in kinds else None

    def was_ended_from_outside(self) -> bool:
        """Of a box that has stopped: whether that came from the engine or this machine, and not from within."""
        killed = (self._client.poll() or 0) < 0
        if killed or self._events.kinds() & {"kill", "stop", "restart"}:
            return True
        return self.engine.attempt("info").returncode != 0

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._events.close()
        self.channel.close()
        try:
            cleanly = self._client.wait(10) == 0
        except subprocess.TimeoutExpired:
            self._client.kill()
            self._client.wait()
            cleanly = False
        _log.debug("closed %s%s", self.name, "" if cleanly else f", by force: {self._last_words()}")
        if not cleanly:
            ownership.remove_box(self.engine, self.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _was_copied_into(self, since: float) -> bool:
        """Podman logs no `cp`. But it leaves a file of root's in the user's home, at a time when no call was made."""
        command = r"find /home/user -xdev -user root -printf '%C@\n' 2>/dev/null"
        try:
            listed = self.call("guest.shell.run", command=command, seconds=5, limit=1 << 16, root=True)["output"]
        except (HarnessError, Refused):
            return False
        times = [float(line) for line in listed.splitlines() if re.fullmatch(r"\d+\.\d+", line)]
        spans = [(0, since), *self._busy]
        return any(all(not start - _CLOCK_SLACK < made < end + _CLOCK_SLACK for start, end in spans) for made in times)

    def _command(self) -> list[str]:
        return [
            *self.engine.command,
            *("run", "--rm", "--interactive", "--pull", "never", "--log-driver", "none", "--stop-signal", "SIGKILL"),
            *("--name", self.name, *ownership.labels(self.name), "--hostname", "box", "--user", "root"),
            *("--network", "none", "--memory", f"{MEMORY_MB}m", "--memory-swap", f"{MEMORY_MB}m"),
            *("--env", "HOME=/home/user"),  # For an agent that comes in through `exec`.
            *("--pids-limit", str(PROCESSES), "--ulimit", f"fsize={DISK_MB << 20}:{DISK_MB << 20}"),
            *self.engine.run_options(),
            # A user's image may have an entry point, and a health check, which would look like an agent's `exec`.
            *("--entrypoint", "/usr/bin/python3", "--no-healthcheck", "--workdir", "/home/user"),
            *(self.image_id, "-I", "-B", "-c", _BOOTSTRAP, str(DISK_MB << 20)),
        ]

    def _keep_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self._errors = (self._errors + chunk)[-4096:]

    def _last_words(self) -> str:
        if self._closed:
            return "it was closed"
        try:
            status = f"exit status {self._client.wait(5)}"
        except subprocess.TimeoutExpired:
            status = "no exit status"
        self._complaints.join(1)
        words = self._errors.decode(errors="replace")
        return last_line(words) if words.strip() else status


def _disk_is_full(engine: Engine, image_id: str) -> bool:
    """A new box is asked, since one in which an agent has been root may say anything."""
    with Box(engine, image_id=image_id) as witness:
        try:
            return bool(witness.call("guest.disk.is_full"))
        except HarnessError:
            return True
