"""Wait for the program in front, so that input never reaches it sooner than a person's would.

A program reads all the input that awaits it before it does the work that this has caused, such as moving the focus or
showing another slide. So there are three degrees of waiting, each of which includes the one before.
"""

import asyncio
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from . import Refusal, display, keyboard, picture

_OFFICE_TIMER_SECONDS = 0.15
"""LibreOffice puts some work off with a timer: Writer changes from a picture's commands to the text's after 0.12 s."""
_MOST_WORK_SECONDS = 1
"""Of processor time, so that load does not cut a wait short. A program that works longer does so in the background."""
_MOST_SECONDS = 20
_KEYS_A_WORK_SECOND = 25
"""LibreOffice reads keys well before it acts on them, so it is given longer after many."""
_NAPS_FOR_A_PING = 2


class _Thread(NamedTuple):
    running: bool
    work_seconds: float
    naps: int


async def until_read() -> None:
    """Until the program has read its input."""
    if not await display.use(display.catch_up, 60):
        raise Refusal(keyboard.NOT_RESPONDING)


async def until_idle(keys: int = 0) -> None:
    """Until it has nothing left to do at once. So many `keys` have been sent since it was last idle."""
    await until_read()
    await display.use(_await_idle, keys)


async def until_at_rest() -> bool:
    """Until it has done what it had put off for a moment, the screen is still, and no other window has come up.

    False if it does not respond.
    """
    for _ in range(3):
        if not await display.use(display.catch_up):
            return False
        await display.use(_await_idle)
        due = time.monotonic() + _OFFICE_TIMER_SECONDS
        await picture.at_rest(before := await display.use(display.front))
        if before and before.office:
            await asyncio.sleep(due - time.monotonic())
        if before and (before.office or before.dialog):  # On a busy machine, what a timer began may not have ended.
            await display.use(_await_idle)
        after = await display.use(display.front)
        if not after or (before and after.id == before.id):
            break
    return True


def _await_idle(keys: int = 0) -> None:
    """Its main thread must sleep on while the X server, for which it may be waiting, answers us.

    LibreOffice may answer a ping with keys still in its queue, and then sleep until another thread or process has done
    something. So it must also wake for a ping and go straight back to sleep.
    """
    if not (window := display.active()):
        return
    patience = 1 + keys / _KEYS_A_WORK_SECOND if window.office else 1
    most_work, deadline = _MOST_WORK_SECONDS * patience, time.monotonic() + min(_MOST_SECONDS * patience, 200)
    with suppress(OSError):  # It has ended, or does not say which process it is.
        first = now = _main_thread(window.pid)
        pinged: _Thread | None = None
        while now.work_seconds - first.work_seconds < most_work and time.monotonic() < deadline:
            display.server().sync()
            time.sleep(0.001)
            before, now = now, _main_thread(window.pid)
            if now != before or now.running:
                continue
            if not window.office or (pinged and _has_only_answered(pinged, now)):
                return
            pinged = now
            display.catch_up(deadline - time.monotonic())


def _has_only_answered(before: _Thread, now: _Thread) -> bool:
    return now.work_seconds == before.work_seconds and now.naps - before.naps <= _NAPS_FOR_A_PING


def _main_thread(pid: int) -> _Thread:
    folder = Path(f"/proc/{pid}/task/{pid}")
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    naps = re.search(rb"^voluntary_ctxt_switches:\s*(\d+)", (folder / "status").read_bytes(), re.MULTILINE)
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return _Thread(fields[0] in (b"R", b"D"), seconds, int(naps[1]) if naps else 0)
