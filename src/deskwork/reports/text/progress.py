"""Live progress on standard error: a line for each finished attempt and, on a terminal, what is happening now."""

import sys
import threading
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Self

from deskwork import masking
from deskwork.box.container import Box
from deskwork.reports.text.console import console, plain
from deskwork.runs.executors.runner import Watcher
from deskwork.runs.store.folder import Result
from deskwork.tools.transcript import Action

if TYPE_CHECKING:  # Without a terminal, Rich is loaded while the first box is being removed.
    from rich.console import Console

    from deskwork.box.gallery import Gallery


class Progress(Watcher):
    def __init__(self, gallery: "Gallery | None" = None) -> None:
        self._gallery = gallery
        self._status = self._console.status("") if sys.stderr.isatty() else None
        self._lock = threading.Lock()
        self._doing: dict[tuple[str, int], str] = {}
        self._done = self._total = 0

    @cached_property
    def _console(self) -> "Console":
        return console(stderr=True)

    def planned(self, outstanding: int, total: int) -> None:
        self._done, self._total = total - outstanding, total
        if self._status:
            self._status.start()

    def acting(self, task: str, repeat: int, action: Action | None) -> None:
        with self._lock:
            doing = f"{action.tool} {action.arguments or ''}" if action else "starting its box"
            doing = masking.known().mask(doing[:1000])
            self._doing[task, repeat] = plain(
                f"{task}: {f'step {action.step}, ' if action and action.step else ''}{doing}"[:200]
            )
            self._redraw()

    def ready(self, task: str, repeat: int, box: Box) -> None:
        if self._gallery:
            self._gallery.show(task, repeat, box)

    def done(self, result: Result) -> None:
        from rich.text import Text

        from deskwork.reports.text.terminal import outcome

        attempt = result.attempt
        if self._gallery:
            self._gallery.hide(attempt.task, attempt.repeat)
        with self._lock:
            self._done += 1
            del self._doing[attempt.task, attempt.repeat]
            self._redraw()
            count = f"[{self._done}/{self._total}] {attempt.task} "
            taken = "" if attempt.seconds.total is None else f" in {attempt.seconds.total:.1f} s"
            self._console.print(Text.assemble(count, outcome(result), taken))
        import_module("deskwork.reports.output")  # The report comes next, and the box's removal leaves time for this.

    def _redraw(self) -> None:
        if self._status:
            from rich.text import Text

            self._status.update(Text("\n".join(self._doing.values()), no_wrap=True, overflow="ellipsis"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._status:
            self._status.stop()
