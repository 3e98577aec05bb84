"""Writing to a terminal. Text from agents, files and pages stays text."""

import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    # A pipe has no width, and must not have its lines cut to 80 columns.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 400
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def plain(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text).strip()


def table(left: list[str], right: list[str]) -> "Table":
    """A table with columns of words, then columns of numbers."""
    from rich import box
    from rich.table import Table

    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 0, 0, 1))
    for heading in left:
        made.add_column(heading, overflow="fold")
    for heading in right:
        made.add_column(heading, justify="right", no_wrap=True)
    return made
