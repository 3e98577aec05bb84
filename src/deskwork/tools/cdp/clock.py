"""Split an attempt's time while a client sends many commands at once, with no pause that marks its thinking."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Literal

from deskwork.tools.session import Session

Use = Literal["tools", "harness", "elsewhere"]
_PATIENCE_SECONDS = 30
"""What Chromium has not finished by then, such as a promise that nothing resolves, keeps nobody waiting."""


class Clock:
    """Time is the tools' while Chromium works on a command or loads a page, and otherwise the agent's own."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lock = threading.Lock()
        self._work: dict[Hashable, float] = {}
        self._uses: list[Use] = []
        self._read_at = time.monotonic()
        self._tool_seconds = 0.0

    def begin(self, work: Hashable) -> None:
        with self.stopped():
            self._work.pop(work, None)  # So that the last entry is always the latest.
            self._work[work] = self._read_at

    def end(self, work: Hashable) -> None:
        with self.stopped():
            self._work.pop(work, None)

    def end_all(self, is_over: Callable[[Hashable], bool]) -> None:
        with self.stopped():
            self._work = {work: began for work, began in self._work.items() if not is_over(work)}

    @contextmanager
    def spent_on(self, use: Use) -> Iterator[None]:
        """The time within has this use, whatever Chromium does. `elsewhere` is for time that the session counts."""
        with self.stopped():
            self._uses.append(use)
        try:
            yield
        finally:
            with self.stopped():
                self._uses.remove(use)

    def take_tool_seconds(self) -> float:
        """Those since this was last called."""
        with self.stopped():
            taken, self._tool_seconds = self._tool_seconds, 0.0
        return taken

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Within, the session's times are up to date, and no other thread changes them through this clock."""
        with self._lock:
            since, self._read_at = self._read_at, time.monotonic()
            if "elsewhere" in self._uses:
                pass
            elif self._uses:
                self._charge(self._read_at - since, tools=self._uses[-1] == "tools")
            elif self._work:
                self._charge(min(self._read_at, next(reversed(self._work.values())) + _PATIENCE_SECONDS) - since, True)
            yield

    def _charge(self, seconds: float, tools: bool) -> None:
        charged = self._session.clock.charge(seconds, tools=tools)
        self._tool_seconds += charged if tools else 0
