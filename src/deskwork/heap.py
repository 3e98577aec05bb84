"""Keep glibc from holding on to freed memory. With another C library, this does nothing."""

import ctypes

_M_ARENA_MAX = -8


def share_among_threads() -> None:
    """Otherwise each thread has a heap of its own, and what it has freed is no use to the next. Call it first."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Give freed memory back to the system."""
    if malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        malloc_trim(0)
