"""Make steps of what clients do, with screens and times, and hold them to the attempt's limits.

An action is counted when it begins, and written down when the next one begins or the client has paused: only then is
it known what it was, and does the screen show its effect.
"""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pydantic import ValidationError

from deskwork.box.channel import Refused
from deskwork.client import AttemptOver
from deskwork.errors import HarnessError
from deskwork.tools.cdp import gestures
from deskwork.tools.cdp.clock import Clock
from deskwork.tools.cdp.commands import Command
from deskwork.tools.cdp.gestures import Gesture, PageEvent
from deskwork.tools.session import Session
from deskwork.tools.transcript import Action

MARK = "deskwork-watch-"
"""What the box's reports on the pages begin with, in their consoles."""
_PAUSE_SECONDS = 2
"""After so long without input, an action is over."""
_FRESH_SECONDS = 0.25
_LOAD_SECONDS = 10
_LOOKS = ("DOM.", "DOMSnapshot.", "Accessibility.", "Page.captureScreenshot")


class Recorder:
    """One for all of an attempt's connections."""

    def __init__(self, session: Session) -> None:
        self.clock = Clock(session)
        self._session = session
        self._turn = threading.Condition()
        self._tool_calls = 0
        self._closed = self._past_limit = False
        self._open: tuple[Gesture, Action] | None = None
        self._front = ""
        self._input_at = self._pictured_at = 0.0
        self._picture: bytes | None = None
        self._heading = ""

    def start_browser(self) -> dict[str, Any]:
        """Returns Chromium's version and address. The first call is recorded, as an action that is no step."""
        with self._turn:
            self._turn.wait_for(self._is_free)
            if self._session.status:
                raise Refused(self._session.ending)
            if first := not self._session.cdp:
                self._session.cdp = self
                self._begin(Gesture("connect"), counts=False)
            try:
                with self.clock.spent_on("tools"):
                    return dict(self._session.box.call("guest.browser.relay.start", patience=400, mark=MARK))
            finally:
                if first:
                    with self.clock.spent_on("harness"):
                        self._events()
                        self._end()

    def admit(self, command: Command, target: str) -> Gesture | None:
        """Call this before a command goes to Chromium. Returns the action that it belongs to, if any.

        Raises AttemptOver if the attempt has ended, or has no step left for it.
        """
        gesture = gestures.of_command(command)
        if gesture:
            gesture.target = target
            with self._turn:
                self._turn.wait_for(self._is_free)
                gesture = self._act(gesture)
        elif command.is_script:
            with self._turn, self.clock.spent_on("harness"):
                self._before_script()
        elif command.method.startswith(_LOOKS) and (current := self._open):
            current[0].interrupted = True
        if self._session.status:
            raise AttemptOver(self._session.ending)
        return gesture

    def refuse(self, command: Command, cause: str) -> None:
        """A refused command is a step, as a refused call of a tool is."""
        with self._turn:
            self._turn.wait_for(self._is_free)
            with self.clock.spent_on("harness"):
                self._end_with_scripts()
                self._begin(Gesture("refused", {"method": command.method}, error=cause))
                self._end(picture=False)

    def page_changed(self) -> None:
        self._pictured_at = 0

    def tick(self) -> None:
        """Notice what scripts have done, and end an action after which the client has paused."""
        with self._turn:
            if self._is_free() and not self._session.status:
                self._hear_pages()
                if self._open and not self._open[0].held and time.monotonic() > self._input_at + _PAUSE_SECONDS:
                    self._end()

    def flush(self) -> None:
        """End the action under way, once its page has loaded."""
        with self._turn:
            if self._is_free():
                self._hear_pages()
                if self._open and self._session.status in (None, "finished"):
                    with self.clock.spent_on("tools"):
                        self._look(_LOAD_SECONDS)
                with self.clock.spent_on("harness"):
                    self._end()

    def close(self) -> None:
        """After the attempt's end, record its last action."""
        while not self._turn.acquire(timeout=0.02):
            if self._session.status != "finished":
                self._call("guest.main.interrupt")
        try:
            self.flush()
        finally:
            self._closed = True
            self._turn.release()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """While one of deskwork's own tools runs, clients' actions wait, and what happens in pages is not theirs."""
        with self._turn:
            self.flush()
            self._tool_calls += 1
        try:
            with self.clock.spent_on("elsewhere"):
                yield
        finally:
            with self._turn, self.clock.spent_on("harness"):
                self._events()
                self._tool_calls -= 1
                self._front = ""
                self._turn.notify_all()

    def _is_free(self) -> bool:
        return not self._tool_calls

    def _act(self, gesture: Gesture) -> Gesture | None:
        with self.clock.spent_on("harness"):
            if gesture.starts and (not self._open or self._open[0].interrupted):
                self._hear_pages()
            if not (self._open and self._open[0].absorb(gesture)):
                switch = gesture.arguments.get("action") == "switch"
                if not gesture.starts or (switch and self._front in ("", gesture.target)):
                    return None
                self._end_with_scripts()
                self._begin(gesture)
            self._input_at, self._pictured_at = time.monotonic(), 0
            return self._open[0] if self._open else None

    def _before_script(self) -> None:
        """The script may turn out to be the next action, and then it is too late for the last one's screen."""
        if self._is_free():
            self._hear_pages()
            if self._open:
                self._open[0].interrupted = True
                self._look_if_stale()

    def _end_with_scripts(self) -> None:
        self._hear_pages()
        self._end()

    def _hear_pages(self) -> None:
        """Scripts are counted by their effects, so only after they have run. One script is at most one action."""
        events = self._events()
        current = self._open[0] if self._open else None
        for event in events:
            if current and not event.scripted:
                current.hear(event)
        scripted = gestures.causes(events)
        if scripted and not (current and all(map(current.includes, scripted))):
            self._end(as_last_seen=True)
            self._begin(gestures.of_script(scripted), done=True)
        if scripted:
            self._input_at, self._pictured_at = time.monotonic(), 0

    def _events(self) -> list[PageEvent]:
        events = []
        for report in self._call("guest.browser.relay.events", mark=MARK) or ():
            with suppress(ValidationError):  # A client can write to the console too.
                events.append(PageEvent.model_validate(report))
        return events

    def _begin(self, gesture: Gesture, *, counts: bool = True, done: bool = False) -> None:
        with self.clock.stopped():
            over = self._closed or self._past_limit
            action = None if over else self._session.begin_action(counts=counts, done=done)
        if action:
            self._past_limit = counts and action.step is None
            self._open, self._picture, self._heading, self._pictured_at = (gesture, action), None, "", 0
            self._input_at = time.monotonic()
            if gesture.tool == "tabs":
                self._front = gesture.target if gesture.arguments["action"] == "switch" else ""
            elif gesture.target and gesture.target != self._front:
                self._front = gesture.target
                self._call("guest.browser.relay.show", target=gesture.target)

    def _end(self, *, picture: bool = True, as_last_seen: bool = False) -> None:
        if not self._open:
            return
        if picture and not (as_last_seen and self._picture):
            self._look_if_stale()
        (gesture, begun), self._open = self._open, None
        arguments = {
            name: each[: gestures.MAX_TEXT] if isinstance(each, str) else each
            for name, each in gesture.arguments.items()
        }
        details = {
            "tool": "key" if gesture.tool == "character" else gesture.tool,
            "arguments": arguments,
            "result": gesture.error or self._heading,
        }
        # JSON can carry half a surrogate pair, and UTF-8 cannot.
        details = json.loads(json.dumps(details, ensure_ascii=False).encode(errors="replace"))
        more = {
            "ok": not gesture.error,
            "point": gesture.point,
            "tool_seconds": round(self.clock.take_tool_seconds(), 4),
        }
        self._session.add_action(begun.model_copy(update=details | more), self._picture)

    def _look_if_stale(self) -> None:
        if time.monotonic() > self._pictured_at + _FRESH_SECONDS:
            self._look(0)

    def _look(self, patience: float) -> None:
        self._heading = str(self._call("guest.browser.relay.settle", target=self._front, seconds=patience) or "")
        self._picture, self._pictured_at = self._call("guest.picture.frame"), time.monotonic()

    def _call(self, function: str, /, **arguments: Any) -> Any:
        """None if the box cannot do it. A client may have wrecked the browser, and that must not void its attempt."""
        with suppress(Refused, HarnessError):
            return None if self._closed else self._session.box.call(function, **arguments)
        return None
