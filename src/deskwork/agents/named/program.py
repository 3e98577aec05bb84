"""What the named agents share: following a program's JSON events during one attempt, and judging how it ended."""

import json
import logging
import shlex
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from deskwork.agents.adapters.command import Companion
from deskwork.agents.adapters.process import KEPT_BYTES
from deskwork.agents.adapters.workspace import Workspace
from deskwork.agents.agent import Outcome
from deskwork.box.container import Halt
from deskwork.client import Message
from deskwork.errors import HarnessError
from deskwork.llm.prices import Price, cost_of_reply
from deskwork.tools.ledger import REPORTS
from deskwork.tools.session import Session
from deskwork.tools.transcript import Report

Event = dict[str, Any]
ANY_MODEL = ""
"""The name under which a price is kept that was given without one."""
_LOOK_SECONDS = 0.2
_log = logging.getLogger(__name__)


class Failure(NamedTuple):
    words: str
    kind: Literal["lasting", "outage", "own"]
    """One that every attempt would meet, one that may pass, or one that the agent has brought about."""


class Program(Companion):
    """One attempt of a named agent. A subclass gives the command line, and reads the events."""

    name: ClassVar[str]
    executable: ClassVar[str]
    package: ClassVar[str]
    """On npm."""
    provider: ClassVar[str]
    keeps_own_budget: ClassVar[bool] = False
    exits_at_step_limit = True

    def __init__(self, session: Session, model: str, prices: Mapping[str, Price]) -> None:
        super().__init__(session)
        self.model, self.answer = model, ""
        """The answer is its last message, once it has ended in order."""
        self.failure: Failure | None = None
        """What it has given up on, or is still trying to get past."""
        self._prices, self._replies, self._unpriced = prices, 0, False
        self._offsets: dict[Path, int] = {}
        self._reading = threading.Lock()
        self._last_output = ""

    @classmethod
    def command_line(cls, model: str, template: Path | None, max_cost: float | None) -> list[str]:
        """The program and its arguments. Raises BadInput if it could not sign in."""
        raise NotImplementedError

    @classmethod
    def redirected(cls) -> list[str]:
        """Words that send a command's output to a file. Unlike a pipe, that can be read to its end before an action."""
        return shlex.split("""/bin/sh -c 'exec "$@" > "$0"' {events}""")

    def prepare(self, space: Workspace) -> None:
        """Set the program's variables, and make its home."""

    def read(self, event: Event) -> None:
        """Take in one line of its output."""

    def conclude(self) -> None:
        """It has ended, or been killed, and all its output has been read."""

    def logs(self) -> list[Path]:
        """Other files of events than its standard output."""
        return []

    @contextmanager
    def beside(self, space: Workspace) -> Iterator[None]:
        self._events = space.private / "events.jsonl"
        self._events.touch()
        space.values["{events}"] = str(self._events)
        self.prepare(space)
        ended = threading.Event()
        following = threading.Thread(target=self._follow, args=(ended,), daemon=True)
        following.start()
        try:
            yield
        finally:
            ended.set()
            following.join()
            self._catch_up()
            self.conclude()
            with suppress(OSError), self._events.open("rb") as file:
                file.seek(max(0, self._events.stat().st_size - KEPT_BYTES))
                self._last_output = file.read().decode(errors="replace")

    def handle(self, message: Message) -> Message:
        """Its model is not offered `say` and `usage`, and so cannot alter what the program has counted."""
        self._catch_up()
        if str(message.get("tool")) in REPORTS:
            return {"ok": False, "text": "this is recorded already", "image": None}
        return self.session.handle(message) | ({"reports": []} if message.get("list") else {})

    def output(self, printed: str) -> str:
        return self._last_output

    def outcome(self, exited: Outcome) -> Outcome:
        """Raises Halt or HarnessError for a failure of the provider, which is no answer and gets no score."""
        session, failure = self.session, self.failure
        if exited.filled_disk or session.answer is not None or session.status in ("step_limit", "cost_limit"):
            return exited._replace(answer="")
        if failure and failure.kind == "outage":
            raise HarnessError(f"the provider of {self.name} failed: {failure.words}")
        if failure and (failure.kind == "lasting" or not self._replies):
            raise Halt(f"{self.name} cannot work: {failure.words}")
        if session.status == "agent_error" and not (self._replies or session.steps):
            raise Halt(f"{self.name} ended before its model had replied: {exited.error}")
        if failure and session.status == "finished":
            session.status = "agent_error"
        return Outcome(self.answer, failure.words if failure else exited.error)

    def fail(self, words: object, kind: Literal["lasting", "outage", "own"]) -> None:
        """Note a failure, in one line."""
        self.failure = Failure(" ".join(str(words).split())[:300], kind)

    def say(self, text: str) -> None:
        """Keep what its model has thought or written."""
        if text.strip():
            self.session.add_report(Report(step=self.session.steps + 1, text=text.strip()))

    def spend(self, step: int, model: str, *, sent: int, written: int, cached: int, stored: int) -> None:
        """Record one reply. Of the tokens that were sent, `cached` came from the cache and `stored` went into it."""
        self._replies += 1
        name = f"{self.provider}:{model}"
        price = self._prices.get(name) or self._prices.get(ANY_MODEL)
        cost = cost_of_reply(name, price, sent=sent, written=written, cached=cached, stored=stored)
        self._unpriced |= cost is None
        report = Report(step=step, input_tokens=sent, output_tokens=written, cached_tokens=cached, cost_usd=cost)
        self.session.add_report(report)
        if self._unpriced:  # A part of the cost would pass for the whole.
            self.session.ledger.total = self.session.ledger.total.model_copy(update={"cost_usd": None})
            if self.session.max_cost_usd and not self.keeps_own_budget:
                self.session.fail(Halt(f"--max-cost needs the price of {model}, which is not known: add --price"))

    def _follow(self, ended: threading.Event) -> None:
        while not ended.wait(_LOOK_SECONDS):
            self._catch_up()

    def _catch_up(self) -> None:
        with self._reading:
            for line in (line for path in (*self.logs(), self._events) for line in self._new_lines(path)):
                try:
                    self.read(json.loads(line))
                except (ValueError, LookupError, TypeError, AttributeError) as error:
                    _log.debug("%s wrote a line that is not understood (%r): %.200s", self.name, error, line)

    def _new_lines(self, path: Path) -> Iterator[bytes]:
        with suppress(OSError), path.open("rb") as file:
            file.seek(self._offsets.get(path, 0))
            while (line := file.readline()).endswith(b"\n"):
                self._offsets[path] = file.tell()
                yield line
