"""Stop a call that has used too much processor time. A loaded or suspended machine does not bring that nearer."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")
_POLL_SECONDS = 0.25


class OutOfTime(BaseException):
    """No Exception, so that the code which it interrupts does not catch it by accident."""


def call_within(seconds: float, work: Callable[[], T]) -> T:
    """Call `work` in this thread, or raise OutOfTime. A single call into C, such as a regular expression, runs on."""
    thread, clock = ctypes.c_ulong(threading.get_ident()), _clock()
    end, done, lock = clock() + seconds, threading.Event(), threading.Lock()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            with lock:
                if not done.is_set() and clock() >= end:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work()
    finally:
        # One that was sent at the last moment is raised in this call. Withdrawing it would leave a flag set in
        # Python 3.11, which slows all later code, and hangs it under a debugger or a profiler.
        with lock:
            done.set()


def _clock() -> Callable[[], float]:
    """This thread's processor time, as another thread can read it. macOS offers only the whole process's."""
    if sys.platform == "darwin":
        return time.process_time
    return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
