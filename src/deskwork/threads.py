"""Sharing the interpreter between a thread that computes and one that waits for other programs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL_SECONDS = sys.getswitchinterval()


@contextmanager
def quick_switching() -> Iterator[None]:
    """Without this, each system call of the one that waits is followed by 5 ms of the other's work."""
    sys.setswitchinterval(1e-4)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_SECONDS)
