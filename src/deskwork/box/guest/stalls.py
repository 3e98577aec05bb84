"""Free the guest's loop when a call blocks it, as one does that opens a pipe which was put in a file's place."""

import asyncio
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path
from types import FrameType

from . import Refusal, frames

_PAUSE_SECONDS = 0.5
_PAUSES = 8
_stalled = threading.Event()


def guard(loop: asyncio.AbstractEventLoop) -> None:
    """Call it in the loop's thread. A task that sleeps there for seconds, without awaiting, then gets a Refusal."""
    signal.signal(signal.SIGUSR1, _break_off)
    threading.Thread(target=_watch, args=(loop, threading.current_thread()), daemon=True).start()


def _break_off(number: int, frame: FrameType | None) -> None:
    # The box's root may send the signal too. And a frame that waits for a slow harness must be written whole.
    if _stalled.is_set() and frame and frame.f_code is not frames.write.__code__:
        _stalled.clear()
        raise Refusal("a file that this needs cannot be read or written: it gives no answer")


def _watch(loop: asyncio.AbstractEventLoop, thread: threading.Thread) -> None:
    assert thread.ident
    before, pauses = None, 0
    while True:
        time.sleep(_PAUSE_SECONDS)
        _stalled.clear()
        task = asyncio.current_task(loop)
        now = (task, work) if task and (work := _work_if_asleep(thread)) else None
        before, pauses = now, pauses + 1 if now and now == before else 0
        if pauses >= _PAUSES:
            _stalled.set()
            signal.pthread_kill(thread.ident, signal.SIGUSR1)


def _work_if_asleep(thread: threading.Thread) -> list[bytes]:
    """Its processor time so far. Nothing if it is running, or waits for the processor or the disk."""
    with suppress(OSError, IndexError):
        fields = Path(f"/proc/self/task/{thread.native_id}/stat").read_bytes().rpartition(b")")[2].split()
        return fields[11:13] if fields[0] == b"S" else []
    return []
