"""The one place that runs, times and records an attempt's actions, whatever kind of agent asks for them."""

import json
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Literal, Protocol

from deskwork.box.channel import BoxGone, Refused
from deskwork.box.container import Box
from deskwork.client import Message
from deskwork.errors import HarnessError
from deskwork.tasks.task import Route
from deskwork.tools import browser, screen, shell
from deskwork.tools.declaration import Output, Tool, tool
from deskwork.tools.transcript import Action, Actor, Call, Transcript

Status = Literal["finished", "timeout", "step_limit", "cost_limit", "agent_error", "harness_error"]


@tool(None)
def finish(box: Box, answer: str = "") -> str:
    """End the attempt once the task is done. If the task asks a question, give the answer here."""
    return answer


TOOLS = {
    each.name: each
    for each in (*vars(shell).values(), *vars(screen).values(), *vars(browser).values(), finish)
    if isinstance(each, Tool)
}
_FREE_FINISHES = 10
"""After so many, refused calls of `finish` are steps, so that they cannot fill the disk."""
_ENDINGS: dict[Status, str] = {
    "finished": "it has been finished",
    "timeout": "its time ran out",
    "step_limit": "it reached its limit of steps",
    "cost_limit": "it reached its limit of cost",
    "agent_error": "the agent stopped",
    "harness_error": "the harness broke",
}


class Relay(Protocol):
    """What records the actions of a client that drives the browser itself, over CDP."""

    def aside(self) -> AbstractContextManager[None]:
        """Within, it records nothing, so that a tool can run."""

    def close(self) -> None:
        """Record the last action."""


class Session:
    """Actions run one at a time."""

    def __init__(
        self,
        box: Box,
        routes: Sequence[Route],
        max_steps: int,
        transcript: Transcript,
        on_step: Callable[[Action], None],
    ) -> None:
        self.box = box
        self.ended = threading.Event()
        self.status: Status | None = None
        self.fault: Exception | None = None
        self.answer: str | None = None
        """What `finish` was given, if it was called."""
        self.steps = 0
        self.replayed_steps = 0
        self.routes = tuple(routes)
        self.routes_taken: list[Route] = []
        self.calls: list[Call] = []
        self.model_seconds = self.tool_seconds = 0.0
        self.wait_seconds = 0.0
        """Lost to a model's provider. It counts neither as the agent's time nor against its limit."""
        self.cdp: Relay | None = None
        """Set when a client first connects."""
        self._actor: Actor | None = None
        self._step_is_open = False
        self._tools = {name: each for name, each in TOOLS.items() if each.route in (*routes, None)}
        self._max_steps, self._transcript, self._on_step = max_steps, transcript, on_step
        self._finishes = 0
        self._acting, self._ending = threading.Lock(), threading.Lock()
        self._began = self._idle_since = self._ended_at = time.monotonic()
        transcript.begin()

    def start_clock(self) -> None:
        """Count the agent's time from now: until now the harness was making it ready."""
        self._began = self._idle_since = time.monotonic()

    @property
    def seconds_used(self) -> float:
        """Of the agent's time."""
        return time.monotonic() - self._began - self.wait_seconds

    @property
    def ending(self) -> str:
        """What an agent is told once the attempt has ended."""
        assert self.status
        return f"the attempt is over: {_ENDINGS[self.status]}"

    def handle(self, message: Message) -> Message:
        """Answer one message from a `Desk`."""
        if message.get("list"):
            return {"tools": [each.describe() for each in self._tools.values()]}
        return self._answer(str(message.get("tool")), message.get("arguments", {}), None)

    @contextmanager
    def turn(self, actor: Actor) -> Iterator[None]:
        """The actions within make one step together, or none if they are the observer's."""
        self._actor, self._step_is_open = actor, actor == "observer"
        try:
            yield
        finally:
            self._actor, self._step_is_open = None, False

    def settle(self, name: str, arguments: object, text: str, ok: bool) -> Message:
        """Count and record a call that the built-in agent has answered itself, such as a note or a malformed one."""
        return self._answer(name, arguments, (text, ok))

    def whole_tree(self, route: Route) -> list[str]:
        """The desktop's or the page's tree, for a skill's checks. It takes tool time, but no model sees it."""
        with self._acting:
            if self.status:
                return []
            began = time.monotonic()
            try:
                function = "guest.browser.reading.tree" if route == "browser" else "guest.widgets.tree"
                return list(self.box.call(function, patience=400))
            except Refused as refusal:
                return [] if self.status else [str(refusal)]
            finally:
                self.tool_seconds += (taken := time.monotonic() - began)
                self._idle_since += taken

    def excuse(self, seconds: float) -> None:
        """Take time that a provider has cost, or is about to, off the agent's clock."""
        self.wait_seconds += seconds
        self._idle_since += seconds

    def charge(self, seconds: float, *, tools: bool) -> float:
        """Count time in which a CDP client was waiting as the tools', or else the harness's. Returns how much."""
        seconds = max(0, min(seconds, self._now() - self._idle_since))
        self._idle_since += seconds
        self.tool_seconds += seconds if tools else 0
        return seconds

    def begin_action(self, *, counts: bool, done: bool) -> Action | None:
        """Count an action of a CDP client, for `add_action` to record when it is complete.

        None if it may not be taken. One that is `done` already is always recorded, past the limit as no step.
        """
        with self._acting:
            if past_limit := counts and self.steps >= self._max_steps:
                self.end("step_limit")
            if self.status and not done:
                return None
            self.steps += counts and not past_limit
            self.routes_taken += ["browser"] if counts else []
            thought = self.charge(math.inf, tools=False)
            self.model_seconds += thought
            return Action(
                step=self.steps if counts and not past_limit else None,
                tool="",
                route="browser",
                arguments={},
                ok=True,
                result="",
                at_seconds=round(self._now() - self._began, 4),
                model_seconds=round(thought, 4),
                tool_seconds=0,
                by="cdp",
            )

    def add_action(self, action: Action, picture: bytes | None) -> None:
        """Record what `begin_action` gave, now filled in."""
        screenshot = self._transcript.add_picture(f"{self.steps:04}.jpg", picture) if picture else None
        self._transcript.add(action := action.model_copy(update={"screenshot": screenshot}))
        self._on_step(action)

    def add_call(self, call: Call) -> None:
        self.calls.append(call := call.model_copy(update={"text": _writable(call.text)}))
        self._transcript.add_call(call)

    def _answer(self, name: str, arguments: object, settled: tuple[str, bool] | None) -> Message:
        with self.cdp.aside() if self.cdp else nullcontext(), self._acting:
            self._finishes += name == finish.name
            free = name == finish.name and settled is None and self._finishes <= _FREE_FINISHES
            opens_step = not self._step_is_open and not free
            if opens_step and self.steps >= self._max_steps:
                self.end("step_limit")
            if not self.status:
                if opens_step:
                    self.steps += 1
                    self.replayed_steps += self._actor == "replay"
                    self._step_is_open = self._actor is not None
                step = self.steps if opens_step or self._step_is_open else None
                try:
                    return self._act(step, _writable(name), arguments, settled)
                except Exception as error:  # noqa: BLE001
                    # It would otherwise surface in the agent, and be taken for the agent's fault.
                    self.fail(error)
            return {"over": self.ending}

    def end(self, status: Status) -> None:
        """The first ending stands."""
        with self._ending:
            if not self.status:
                self.status, self._ended_at = status, time.monotonic()
        self.ended.set()

    def fail(self, fault: Exception) -> None:
        """End for a fault of the harness, which overrules any other ending."""
        self.fault = self.fault or fault
        self.end("harness_error")

    def close(self) -> None:
        """After the end: cut short the action under way, and stop the clock."""
        while not self._acting.acquire(timeout=0.02):
            with suppress(BoxGone, Refused):
                self.box.call("guest.main.interrupt")
        self._acting.release()
        if self.cdp:
            self.cdp.close()
        self.model_seconds += max(0, self._ended_at - self._idle_since)

    def _act(self, step: int | None, name: str, arguments: object, settled: tuple[str, bool] | None) -> Message:
        began = time.monotonic()
        chosen, broke = None if settled else self._tools.get(name), None
        try:
            if settled:
                output, ok = Output(settled[0]), settled[1]
            else:
                output, ok = (chosen or self._refuse(name)).run(self.box, arguments), True
        except Refused as refusal:
            output, ok = Output(str(refusal)), False
        except HarnessError as error:
            output, ok, broke = Output(str(error)), False, error
        if chosen is finish and ok:
            self.answer, output = output.text, Output("The attempt is over.")
        action = Action(
            step=step,
            tool=name,
            route=chosen.route if chosen else None,
            arguments=json.loads(_writable(json.dumps(arguments, ensure_ascii=False, default=str))),
            ok=ok,
            result=_writable(output.text),
            at_seconds=round(began - self._began, 4),
            model_seconds=round(began - self._idle_since, 4),
            tool_seconds=round(time.monotonic() - began, 4),
            screenshot=self._picture(output, bool(chosen and chosen.changes_screen and not broke)),
            point=output.point,
            by=self._actor or "agent",
        )
        self._record(action)
        if broke:
            raise broke
        if self.answer is not None:
            self.end("finished")
        image = (
            str(self._transcript.folder.resolve() / action.screenshot) if output.picture and action.screenshot else None
        )
        return {"ok": ok, "text": action.result, "image": image}

    def _now(self) -> float:
        return self._ended_at if self.status else time.monotonic()

    def _refuse(self, name: str) -> Tool:
        if name in TOOLS:
            raise Refused(f"{name} is on the {TOOLS[name].route} route, which this run withholds")
        raise Refused(f"there is no tool {name!r}: the tools are {', '.join(self._tools)}")

    def _picture(self, output: Output, screen_changed: bool) -> str | None:
        if output.picture:
            return self._transcript.add_picture(f"{self.steps:04}.png", output.picture)
        if screen_changed:
            with suppress(Refused):
                return self._transcript.add_picture(f"{self.steps:04}.jpg", self.box.call("guest.picture.frame"))
        return None

    def _record(self, action: Action) -> None:
        self._transcript.add(action)
        self.model_seconds += action.model_seconds
        self.tool_seconds += action.tool_seconds
        self.routes_taken += [action.route] if action.route and action.by != "observer" else []
        self._on_step(action)
        self._idle_since = time.monotonic()  # Recording is the harness's time, not the agent's.


def _writable(text: str) -> str:
    """Without halves of surrogate pairs, which JSON can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
