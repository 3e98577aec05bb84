"""Start and end programs. As process 1 the guest inherits every orphan, so it does all the reaping in one place."""

import asyncio
import ctypes
import os
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, overload

from . import Refusal

T = TypeVar("T")

LIBC = ctypes.CDLL(None)
UID = 1000
HOME = "/home/user"
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# What a user's image adds comes last, and not from the home folder, so that no program of a probe's is replaced.
_FOLDERS = [each for each in f"{_PATH}:{os.getenv('PATH')}".split(":") if each[:1] == "/" and not each.startswith(HOME)]
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "TZ" and not name.lower().endswith("_proxy")},
    "PATH": ":".join(dict.fromkeys(_FOLDERS)),
    "HOME": HOME,
    "USER": "user",
    "LOGNAME": "user",
    "SHELL": "/bin/bash",
    "http_proxy": "http://127.0.0.1:3128",
    "https_proxy": "http://127.0.0.1:3128",
    "no_proxy": "localhost,127.0.0.1",
}

_children: dict[int, "Child"] = {}
_tasks: set[asyncio.Task[Any]] = set()


class Child:
    """A program, in a process group of its own, run as the ordinary user unless `root`."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        root: bool = False,
        stdio: Sequence[int] = (subprocess.DEVNULL,) * 3,
        environment: Mapping[str, str] = ENVIRONMENT,
        folder: str = HOME,
    ) -> None:
        identity: dict[str, Any] = {} if root else {"user": UID, "group": UID, "extra_groups": []}
        try:
            self._process = subprocess.Popen(
                command,
                stdin=stdio[0],
                stdout=stdio[1],
                stderr=stdio[2],
                env=environment,
                cwd=folder if os.path.isdir(folder) else "/",
                start_new_session=True,
                **identity,
            )
        except (OSError, ValueError) as error:
            raise Refusal(f"{command[0]} could not be started: {error}") from None
        self.pid = self._process.pid
        self.status: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        _children[self.pid] = self
        with suppress(OSError):  # When memory runs out, the kernel should pick any program before the guest.
            Path(f"/proc/{self.pid}/oom_score_adj").write_text("500")

    async def wait(self, seconds: float | None = None) -> int | None:
        """The exit status, or None if it is still running after this long."""
        await asyncio.wait([self.status], timeout=seconds)
        return self.status.result() if self.status.done() else None

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)

    def _ended(self, status: int) -> None:
        self._process.returncode = status
        self.status.set_result(status)


def reap() -> None:
    """Collect what has ended. A program of the guest's own that was stopped goes on, since all else waits for it."""
    with suppress(ChildProcessError):
        while (changed := os.waitpid(-1, os.WNOHANG | os.WUNTRACED))[0]:
            pid, status = changed
            if os.WIFSTOPPED(status):
                if pid in _children:
                    os.kill(pid, signal.SIGCONT)
            elif child := _children.pop(pid, None):
                child._ended(os.waitstatus_to_exitcode(status))


async def make_room(most: int) -> None:
    """So that evidence can be collected: wake stopped programs, and in a full box end the most numerous sessions."""
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGCONT)
    for _ in range(200):
        sessions: dict[int, int] = {}
        threads: Counter[int] = Counter()
        for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):
            with suppress(OSError, IndexError):
                fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
                sessions[pid] = int(fields[3])
                threads[sessions[pid]] += int(fields[17])
        if threads.total() < most * 0.9:
            return
        ((largest, _),) = threads.most_common(1)
        with suppress(ProcessLookupError):
            if largest > 1:
                os.killpg(largest, signal.SIGKILL)  # At one stroke, which no forking can outrun.
        for pid in [pid for pid, session in sessions.items() if session == largest and pid != 1]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        await asyncio.sleep(0.05)


def background(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """Run a coroutine without waiting for it. The loop itself holds tasks only weakly."""
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


@overload
async def until(condition: Callable[[], Awaitable[T]], seconds: float, every: float = ...) -> T: ...
@overload
async def until(condition: Callable[[], T], seconds: float, every: float = ...) -> T: ...
async def until(condition: Callable[[], object], seconds: float, every: float = 0.01) -> object:
    """The first true value of `condition`, or its last value when the time is up."""
    deadline = time.monotonic() + seconds
    while True:
        found = condition()
        value = await found if isinstance(found, Awaitable) else found
        if value or time.monotonic() >= deadline:
            return value
        await asyncio.sleep(every)
