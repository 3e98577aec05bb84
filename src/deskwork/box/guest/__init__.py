"""The code that runs inside a box, as process 1, with Debian's Python.

It is sent over the channel when the box starts, as the top-level package `guest`. So it imports nothing from
deskwork, and only relatively from itself. The harness calls its public coroutines by their dotted names.
"""

from typing import NamedTuple


class Size(NamedTuple):
    """A screen's size in pixels."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


DEFAULT_SCREEN = Size(1280, 800)


class Refusal(Exception):
    """The request cannot be met, for a reason that the agent or user can act on."""
