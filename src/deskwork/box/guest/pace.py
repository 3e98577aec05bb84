"""Wait for the program in front, so that input never reaches it sooner than a person's would.

A program reads all the input that awaits it before it does the work that this has caused, such as moving the focus or
showing another slide. So there are three degrees of waiting, each of which includes the one before.
"""

import asyncio
import os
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


class _Thread(NamedTuple):
    running: bool
    work_seconds: float
    naps: list[str]


async def until_read() -> None:
    """Until the program has read its input."""
    if not await display.use(display.catch_up, 60):
        raise Refusal(keyboard.NOT_RESPONDING)


async def until_idle() -> None:
    """Until it has nothing left to do at once."""
    await until_read()
    await display.use(_await_idle)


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
        if before and before.office and time.monotonic() < due:
            await asyncio.sleep(due - time.monotonic())
            await display.use(_await_idle)
        after = await display.use(display.front)
        if not after or (before and after.id == before.id):
            break
    return True


def _await_idle() -> None:
    """Its main thread must sleep on while the X server, for which it may be waiting, answers us."""
    window, deadline = display.active(), time.monotonic() + _MOST_SECONDS
    pid = window.pid if window else 0
    with suppress(OSError):  # It has ended, or does not say which process it is.
        first = now = _main_thread(pid)
        while now.work_seconds - first.work_seconds < _MOST_WORK_SECONDS and time.monotonic() < deadline:
            display.server().sync()
            time.sleep(0.001)
            before, now = now, _main_thread(pid)
            if now == before and not now.running:
                return


def _main_thread(pid: int) -> _Thread:
    folder = Path(f"/proc/{pid}/task/{pid}")
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    naps = [line for line in (folder / "status").read_text("latin-1").splitlines() if "ctxt_switches" in line]
    return _Thread(fields[0] in (b"R", b"D"), (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), naps)
