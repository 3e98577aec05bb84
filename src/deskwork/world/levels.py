"""How a project grows: each of its sizes has a value at every level."""

import re
from collections.abc import Mapping, Sequence

from deskwork.errors import BadInput

LEVELS = range(1, 7)
DEFAULT_LEVEL = 2
Sizes = Mapping[str, Sequence[int]]
"""By name, each with six values."""


def doubling(first: int) -> tuple[int, ...]:
    """A size that is `first` at level 1, and twice as much at each further level."""
    return tuple(first << (level - 1) for level in LEVELS)


def rising(first: int, by: int = 1) -> tuple[int, ...]:
    """A size that is `first` at level 1, and `by` more at each further level."""
    return tuple(first + by * (level - 1) for level in LEVELS)


def parse_levels(text: str | int | None) -> range | None:
    """The levels that `--level` names, as in `3` or `1-4`."""
    if text is None:
        return None
    found = re.fullmatch(r"\s*([1-6])\s*(?:[-–]\s*([1-6])\s*)?", str(text))
    if not (found and (levels := range(int(found[1]), int(found[2] or found[1]) + 1))):
        raise BadInput(f"--level takes a number from 1 to 6, or a range such as 1-4, not {text!r}")
    return levels


def with_level(task_id: str, level: int | None) -> str:
    """The id by which a run knows a project at one level, as in `projects/budget/1@3`."""
    return f"{task_id}@{level}" if level else task_id


def split_level(task_id: str) -> tuple[str, int | None]:
    """An id without its level, and that level if it has one."""
    found = re.fullmatch(r"(.+)@([1-6])", task_id)
    return (found[1], int(found[2])) if found else (task_id, None)
