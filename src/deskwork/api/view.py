"""What `--view` shares between commands."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deskwork.box.gallery import Gallery
    from deskwork.runs.store.records import TaskInfo


@contextmanager
def gallery(wanted: bool, tasks: Sequence["TaskInfo"]) -> Iterator["Gallery | None"]:
    """Serve a run's screens, if that is wanted. The address goes to the terminal, and into no file or environment."""
    if not wanted:
        yield None
        return
    from deskwork.box.gallery import Gallery

    with (screens := Gallery({task.id: task.prompt for task in tasks})).served() as address:
        print(f"DESKWORK_VIEW={address}", file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            show(address)
        yield screens


def show(url: str) -> None:
    """Open it in the user's browser. Only on a desktop: a text browser would use the address up and show nothing."""
    import webbrowser

    if sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        webbrowser.open(url)
