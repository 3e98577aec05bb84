"""Give freed memory back to the system."""

import ctypes


def trim() -> None:
    """glibc keeps a heap for each thread, and what one has freed is no use to the next. Elsewhere this does nothing."""
    if malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        malloc_trim(0)
