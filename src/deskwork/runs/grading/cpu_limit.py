"""Stop a call that has used too much processor time. A loaded or suspended machine does not bring that nearer."""

import ctypes
import math
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self, TypeVar

T = TypeVar("T")
_POLL_SECONDS = 0.25


class OutOfTime(BaseException):
    """No Exception, so that the code which it interrupts does not catch it by accident."""


class Timekeeper:
    """Limits calls in the thread that made it. A single call into C, such as a regular expression, runs on."""

    def __init__(self) -> None:
        self._thread, self._clock = ctypes.c_ulong(threading.get_ident()), _clock()
        self._end, self._lock, self._closed = math.inf, threading.Lock(), threading.Event()

    def call_within(self, seconds: float, work: Callable[[], T]) -> T:
        """Call `work`, or raise OutOfTime."""
        self._end = self._clock() + seconds
        try:
            return work()
        finally:
            # One that was sent at the last moment is raised in this call. Withdrawing it would leave a flag set in
            # Python 3.11, which slows all later code, and hangs it under a debugger or a profiler.
            with self._lock:
                self._end = math.inf

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with self._lock:
                if self._end < math.inf and self._clock() >= self._end:
                    self._end = math.inf
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, ctypes.py_object(OutOfTime))

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()


def call_within(seconds: float, work: Callable[[], T]) -> T:
    with Timekeeper() as keeper:
        return keeper.call_within(seconds, work)


def _clock() -> Callable[[], float]:
    """This thread's processor time, as another thread can read it. macOS offers only the whole process's."""
    if sys.platform == "darwin":
        return time.process_time
    return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
