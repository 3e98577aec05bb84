"""An attempt's time: how much of its limit the agent has used, and what went on thinking and on tools."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class AgentClock:
    """The agent is taken to think whenever no tool runs and the harness is not at work."""

    def __init__(self) -> None:
        self.model_seconds = self.tool_seconds = self.held_seconds = 0.0
        self.wait_seconds = 0.0
        """Lost to a model's provider. It counts neither as the agent's time nor against its limit."""
        self.began = self.idle_since = time.monotonic()
        """When the agent's time began, and from when it has been thinking."""
        self._ended: float | None = None
        self._paused: tuple[float, float | None] = (0, None)
        """How long the clock has stood still, and since when if it does so now."""

    @property
    def seconds_used(self) -> float:
        """Of the agent's time."""
        paused, since = self._paused
        return (since or time.monotonic()) - self.began - self.wait_seconds - paused

    def now(self) -> float:
        """The monotonic time, or that of the attempt's end once it has come."""
        return self._ended or time.monotonic()

    def start(self) -> None:
        """Count the agent's time from now: until now the harness was making it ready."""
        self.began = self.idle_since = time.monotonic()

    def end(self) -> None:
        """The attempt is over."""
        self._ended = time.monotonic()

    def hold(self, arrival: threading.Event) -> None:
        """Wait for an agent whose attempt was made ready ahead. That time is no part of the attempt."""
        paused, since = self._paused = self._paused[0], time.monotonic()
        arrival.wait()
        self.held_seconds = time.monotonic() - since
        self.began += self.held_seconds
        self.idle_since += self.held_seconds
        self._paused = paused, None

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """The time within is the harness's, and does not count against the agent's limit."""
        paused, since = self._paused = self._paused[0], time.monotonic()
        try:
            yield
        finally:
            taken = time.monotonic() - since
            self._paused = paused + taken, None
            self.idle_since += taken

    def excuse(self, seconds: float) -> None:
        """Take time that a provider has cost, or is about to, off the agent's clock."""
        self.wait_seconds += seconds
        self.idle_since += seconds

    def charge(self, seconds: float, *, tools: bool) -> float:
        """Count time that would pass for thinking as the tools', or else the harness's. Returns how much there was."""
        seconds = max(0, min(seconds, self.now() - self.idle_since))
        self.idle_since += seconds
        self.tool_seconds += seconds if tools else 0
        return seconds

    def count_thinking(self) -> float:
        """Count all the time since the last action as the model's, and return it."""
        thought = self.charge(self.now() - self.idle_since, tools=False)
        self.model_seconds += thought
        return thought

    def count_action(self, model_seconds: float, tool_seconds: float) -> None:
        """Count an action that has been recorded. The recording was the harness's time, not the agent's."""
        self.model_seconds += model_seconds
        self.tool_seconds += tool_seconds
        self.idle_since = time.monotonic()
