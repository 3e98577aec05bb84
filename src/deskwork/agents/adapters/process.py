"""An agent's process group: its output kept within bounds, and all of it ended with the attempt."""

import os
import select
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

KEPT_BYTES = 1 << 20

# Its input closes when the attempt ends or the harness dies, even by SIGKILL. The last line names the group to end.
_WATCHDOG = """
group=
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
rm -rf -- "$SCRATCH" "$SOCKET" || { chmod -R u+rwx -- "$SCRATCH"; rm -rf -- "$SCRATCH"; }
"""


class Tail:
    """Drains a pipe, and keeps its last megabyte."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._chunks: deque[bytes] = deque()
        self._last_call = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=(pipe,), daemon=True)
        self._thread.start()

    def text(self) -> str:
        """What has been written so far. It does not wait for a process that left the group and holds the pipe."""
        self._last_call.set()
        self._thread.join()
        return b"".join(self._chunks)[-KEPT_BYTES:].decode(errors="replace")

    def _drain(self, pipe: IO[bytes]) -> None:
        size, rounds_left = 0, 32
        waiting = select.poll()
        waiting.register(pipe, select.POLLIN)
        with pipe:
            while rounds_left:
                last = self._last_call.is_set()
                rounds_left -= last
                if not waiting.poll(0 if last else 50):
                    if last:
                        return
                    continue
                if not (chunk := os.read(pipe.fileno(), 1 << 16)):
                    return
                self._chunks.append(chunk)
                size += len(chunk)
                while size - len(self._chunks[0]) >= KEPT_BYTES:
                    size -= len(self._chunks.popleft())


@contextmanager
def watchdog(scratch: Path, socket_folder: Path) -> Iterator[IO[bytes]]:
    """Removes two folders in the end, however this process ends. Start it before they are made."""
    environment = {"PATH": os.environ.get("PATH", os.defpath), "SCRATCH": str(scratch), "SOCKET": str(socket_folder)}
    with subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        env=environment,
        start_new_session=True,
    ) as dog:
        assert dog.stdin
        yield dog.stdin


def spawn(
    folder: Path, environment: Mapping[str, str], dog: IO[bytes], words: Sequence[str], descriptors: Sequence[int] = ()
) -> subprocess.Popen[bytes]:
    """Start a command in a process group of its own, which the watchdog ends if this process dies."""
    process = subprocess.Popen(
        words,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pass_fds=descriptors,
        start_new_session=True,
    )
    dog.write(b"%d\n" % process.pid)
    return process


@contextmanager
def process_group(process: subprocess.Popen[bytes], dog: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """On leaving, end every process of the group that `spawn` has started."""
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        dog.write(b"\n")
