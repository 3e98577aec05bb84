"""The one place that runs, times and records an attempt's actions, whatever kind of agent asks for them."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Literal

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.client import Message
from deskwork.tasks.task import Route
from deskwork.tools.agent_clock import AgentClock
from deskwork.tools.attachments import Autosave, Relay, Workplace
from deskwork.tools.catalogue import TOOLS, finish
from deskwork.tools.declaration import Output, Tool
from deskwork.tools.faults import as_answer, clipped, described, is_outside, storable, writable
from deskwork.tools.ledger import REPORTS, Ledger
from deskwork.tools.transcript import Action, Actor, Call, Report, Target, Transcript
from deskwork.tools.user import ask
from deskwork.tools.vendors.tools import VENDOR_TOOLS, requests, screen_after

Status = Literal["finished", "timeout", "step_limit", "cost_limit", "agent_error", "harness_error"]

_FREE_FINISHES = 10
"""After so many, refused calls of `finish` are steps, so that they cannot fill the disk."""
_KEPT_ERRORS = 20
_ENDINGS: dict[Status, str] = {
    "finished": "it has been finished",
    "timeout": "its time ran out",
    "step_limit": "it reached its limit of steps",
    "cost_limit": "it reached its limit of cost",
    "agent_error": "the agent stopped",
    "harness_error": "the harness broke",
}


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
        self.errors: list[Exception] = []
        """The first few that actions have raised. Each was a refusal to the agent."""
        self.answer: str | None = None
        """What `finish` was given, if it was called."""
        self.steps = 0
        self.replayed_steps = 0
        self.routes = tuple(routes)
        self.routes_taken: list[Route] = []
        self.calls: list[Call] = []
        self.ledger = Ledger(transcript)
        self.max_cost_usd: float | None = None
        """The reported cost at which the attempt ends."""
        self.clock = AgentClock()
        self.cdp: Relay | None = None
        """Set when a client first connects."""
        self.autosave: Autosave | None = None
        self._workplace: Workplace | None = None
        self._actor: Actor | None = None
        self._step_is_open = False
        self._tools = {name: each for name, each in TOOLS.items() if each.route in (*routes, None)}
        self._max_steps, self._transcript, self._on_step = max_steps, transcript, on_step
        self._finishes = 0
        self._acting, self._ending = threading.Lock(), threading.Lock()
        transcript.begin()

    def join(self, workplace: Workplace) -> None:
        """Offer `ask`, and pass the desktop's notifications on."""
        self._workplace, self._tools[ask.name] = workplace, ask

    @property
    def ending(self) -> str:
        """What an agent is told once the attempt has ended."""
        assert self.status
        return f"the attempt is over: {_ENDINGS[self.status]}"

    def handle(self, message: Message) -> Message:
        """Answer one message from a `Desk`."""
        if message.get("list"):
            tools = [each.describe(self.box.screen) for each in self._tools.values()]
            return {"tools": tools, "reports": [each.describe() for each in REPORTS.values()]}
        name, arguments = str(message.get("tool")), message.get("arguments", {})
        if name in REPORTS:
            return self._take_report(REPORTS[name], arguments)
        is_a_vendors = name in VENDOR_TOOLS and name in self._tools
        for asked, given in requests(name, arguments) if is_a_vendors else [(name, arguments)]:
            if not (reply := self._answer(asked, given, None)).get("ok"):
                break
        return reply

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
            except Exception as error:  # noqa: BLE001
                return [] if self.status else [self.refusal(error)]
            finally:
                self.clock.tool_seconds += (taken := time.monotonic() - began)
                self.clock.idle_since += taken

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
            thought = self.clock.count_thinking()
            return Action(
                step=self.steps if counts and not past_limit else None,
                tool="",
                route="browser",
                arguments={},
                ok=True,
                result="",
                at_seconds=round(self.clock.now() - self.clock.began, 4),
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
        self.calls.append(call := call.model_copy(update={"text": writable(call.text)}))
        self._transcript.add_call(call)

    def add_report(self, report: Report) -> None:
        """Record what the agent says or has spent, and end the attempt if that reaches the limit of cost."""
        try:
            self.ledger.add(report)
        except OSError as error:
            self.fail(error)
        if self.max_cost_usd and (self.ledger.total.cost_usd or 0) >= self.max_cost_usd:
            self.end("cost_limit")

    def _take_report(self, kind: Tool, arguments: object) -> Message:
        """It counts after the attempt's end too, since a program may know its usage only as it exits."""
        if self.ledger.closed:
            return {"over": "the attempt is over, and has been recorded"}
        if isinstance(arguments, dict) and isinstance(text := arguments.get("text"), str):
            arguments = arguments | {"text": as_answer(clipped(text))}
        try:
            self.add_report(Report(step=self.steps + 1, **kind.signature.check(arguments)))
        except Refused as refusal:
            return {"ok": False, "text": clipped(writable(str(refusal))), "image": None}
        return {"over": self.ending} if self.status == "cost_limit" else {"ok": True, "text": "", "image": None}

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
                    return self._act(step, clipped(writable(name)), arguments, settled)
                except Exception as error:  # noqa: BLE001
                    words = self.refusal(error)
                    if not self.fault:
                        return {"ok": False, "text": words, "image": None}
            return {"over": self.ending, "status": self.status}

    def end(self, status: Status) -> None:
        """The first ending stands."""
        with self._ending:
            if not self.status:
                self.clock.end()
                self.status = status
        self.ended.set()

    def fail(self, fault: Exception) -> None:
        """End for a fault of the harness, which overrules any other ending."""
        self.fault = self.fault or fault
        self.end("harness_error")

    def refusal(self, error: Exception) -> str:
        """What to tell the agent of whatever an action has raised. Only a fault of this machine ends the attempt."""
        if isinstance(error, Refused):
            return str(error)
        if is_outside(error):
            self.fail(error)
        elif len(self.errors) < _KEPT_ERRORS:
            self.errors.append(error)
        return f"the action failed: {described(error)}"

    def close(self) -> None:
        """After the end: cut short the action under way, and stop the clock."""
        while not self._acting.acquire(timeout=0.02):
            self.box.channel.abandon()
        self._acting.release()
        if self.cdp:
            self.cdp.close()
        self.clock.count_thinking()

    def _act(self, step: int | None, name: str, arguments: object, settled: tuple[str, bool] | None) -> Message:
        chosen = None if settled else self._tools.get(name)
        with self._autosaving(chosen, arguments) as news:
            began, idle_since = time.monotonic(), self.clock.idle_since
            output = self._output(name, chosen, arguments, settled, unaware=bool(news))
            if chosen and name in VENDOR_TOOLS and not output.picture:
                output = output._replace(picture=self._screen_after(arguments))
            taken = time.monotonic() - began
        if self._workplace and self._actor != "observer" and (notices := self._workplace.take_news()):
            news.append(notices)
            if chosen is finish:  # No one is held to what they could not have noticed.
                output = Output("The attempt goes on, since this has only just come up.", ok=False)
        if chosen is finish and output.ok:
            self.answer, output = output.text, Output("The attempt is over.")
        action = Action(
            step=step,
            tool=name,
            route=chosen.route if chosen else None,
            arguments=storable(arguments, whole=output.ok),
            ok=output.ok,
            result=writable("\n".join(filter(None, [*news, output.text]))),
            at_seconds=round(began - self.clock.began, 4),
            model_seconds=round(began - idle_since, 4),
            tool_seconds=round(taken, 4),
            screenshot=self._picture(output, bool(chosen and chosen.changes_screen)),
            point=output.point,
            element=self._element(output),
            by=self._actor or "agent",
            parts=output.parts,
        )
        self._record(action)
        if self.answer is not None:
            self.end("finished")
        elif self.autosave and chosen and chosen.route:
            self.autosave.after_reply()
        image = (
            str(self._transcript.folder.resolve() / action.screenshot) if output.picture and action.screenshot else None
        )
        parts = {"parts": [part.tool for part in action.parts]} if action.parts else {}
        return {"ok": action.ok, "text": action.result, "image": image, **parts}

    def _screen_after(self, arguments: object) -> bytes | None:
        """OpenAI and Google need a picture in answer to every call of their tool, however it went."""
        try:
            return screen_after(self.box, arguments)
        except Exception as error:  # noqa: BLE001
            self.refusal(error)
            return None

    def _output(
        self, name: str, chosen: Tool | None, arguments: object, settled: tuple[str, bool] | None, unaware: bool
    ) -> Output:
        if settled:
            return Output(settled[0], ok=settled[1])
        if unaware and chosen and chosen.route == "screen" and chosen.changes_screen:
            return Output("This action was not taken, since the screen is not as you last saw it.", ok=False)
        if chosen is finish and isinstance(arguments, dict) and isinstance(answer := arguments.get("answer"), str):
            arguments = arguments | {"answer": as_answer(answer)}
        try:
            output = (chosen or self._refuse(name)).run(self.box, arguments)
            return Output(self._workplace.ask(writable(output.text))) if self._workplace and chosen is ask else output
        except Exception as error:  # noqa: BLE001
            return Output(clipped(self.refusal(error)), ok=False)

    @contextmanager
    def _autosaving(self, chosen: Tool | None, arguments: object) -> Iterator[list[str]]:
        """Yields the news for the agent, such as a crash. What happens during the action is added at its end."""
        autosave, listens = self.autosave, self._actor != "observer"
        if not (autosave and chosen and chosen.route):
            yield []
            return
        with self.clock.stopped():
            autosave.before_action(chosen, arguments)
        news = list(filter(None, [autosave.take_news()] if listens else []))
        try:
            yield news
        finally:
            with self.clock.stopped():
                autosave.after_action()
            news += filter(None, [autosave.take_news()] if listens else [])

    def _refuse(self, name: str) -> Tool:
        if name == ask.name:
            raise Refused("there is no one to ask: only a project has a user")
        if name in TOOLS:
            raise Refused(f"{name} is on the {TOOLS[name].route} route, which this run withholds")
        raise Refused(f"there is no tool {name!r}: the tools are {', '.join(self._tools)}")

    def _picture(self, output: Output, screen_changed: bool) -> str | None:
        if output.picture:
            return self._transcript.add_picture(f"{self.steps:04}.png", output.picture)
        if screen_changed:
            try:
                return self._transcript.add_picture(f"{self.steps:04}.jpg", self.box.call("guest.picture.frame"))
            except Exception as error:  # noqa: BLE001
                self.refusal(error)
        return None

    def _element(self, output: Output) -> Target | None:
        if not (output.element and output.element_screen):
            return output.element
        screenshot = self._transcript.add_picture(f"{self.steps:04}-aim.jpg", output.element_screen)
        return output.element.model_copy(update={"screenshot": screenshot})

    def _record(self, action: Action) -> None:
        self._transcript.add(action)
        self.routes_taken += [action.route] if action.route and action.by != "observer" else []
        self._on_step(action)
        self.clock.count_action(action.model_seconds, action.tool_seconds)
