"""The record of what an agent did, written as it happens."""

import json
import logging
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal

from deskwork import masking
from deskwork.scoring.record import Record
from deskwork.tasks.task import Route

Role = Literal["main", "step"]
"""The built-in agent's models: the one that plans, and the one that carries out routine steps."""
Actor = Literal["agent", "main", "step", "replay", "observer", "cdp"]
"""Who asked for an action. The built-in agent has parts: its models, a replayed skill, and the look that it takes
after each step, which is no action of the agent's choosing. `cdp` is a client that drove the browser itself."""
_log = logging.getLogger(__name__)


class Part(Record):
    """A call of a screen tool that a vendor's action was translated into."""

    tool: str
    arguments: dict[str, Any]


class Target(Record):
    """The element of a web page that an action named by its id."""

    role: str
    name: str
    """With the role, as `read_page` last listed it."""
    box: tuple[int, int, int, int] | None = None
    """Its left, top, width and height on the screen. None if no part of it was in view."""
    screenshot: str | None = None
    """The screen that `box` and the action's `point` refer to, if the action first scrolled or changed tabs.
    Otherwise they refer to the screen before the action."""


class Action(Record):
    """One line of a transcript."""

    step: int | None
    """From 1. `finish` is not a step. The built-in agent may take several actions in one."""
    tool: str
    route: Route | None
    """None for `finish`, for the built-in agent's own tools, and for a tool that is unknown or withheld."""
    arguments: Any
    ok: bool
    result: str
    at_seconds: float
    """When it began, from the agent's start."""
    model_seconds: float
    """The time since the action before, during which the agent was thinking."""
    tool_seconds: float
    screenshot: str | None = None
    """The picture that the agent asked for, or else the screen after the action. Relative to the transcript."""
    point: tuple[int, int] | None = None
    element: Target | None = None
    by: Actor = "agent"
    parts: tuple[Part, ...] = ()
    """What was done for `computer` or `pyautogui`, in the screen's own coordinates."""


class Call(Record):
    """One request of the built-in agent to a model, with its retries."""

    step: int
    """The step that it was to decide. The last call may only finish, and so have no step of that number."""
    role: Role
    model: str
    seconds: float
    wait_seconds: float
    """Failed tries, and the pauses after them. They are no part of `seconds`."""
    replied: bool
    text: str = ""
    finish_reason: str | None = None
    """Why the reply ended, in the provider's own word."""
    input_tokens: int | None = None
    """Cached ones included."""
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    estimated: bool = False
    """Whether the tokens include a guess for a reply that broke off before the provider had counted it."""

    @property
    def tokens(self) -> int | None:
        return None if self.input_tokens is None else self.input_tokens + (self.output_tokens or 0)


class Spent(Record):
    """Tokens and cost, as an agent has reported them. One that it never gave is None."""

    input_tokens: int | None = None
    """Cached ones included."""
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cost_usd: float | None = None

    @property
    def tokens(self) -> int | None:
        total: int | None = _sum(self.input_tokens, self.output_tokens)
        return total

    def plus(self, other: "Spent") -> "Spent":
        """Each figure's sum."""
        return Spent(**{name: _sum(getattr(self, name), getattr(other, name)) for name in Spent.model_fields})


class Report(Spent):
    """One line of `reported.jsonl`: what an agent gave to `say` or `usage`."""

    step: int
    """The step that came next. After the last one, no step has that number."""
    text: str = ""


def _sum(*figures: Any) -> Any:
    known = [each for each in figures if each is not None]
    return round(sum(known), 9) if known else None


class Transcript:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / "transcript.jsonl"

    def begin(self) -> None:
        self._path.touch()

    def add(self, action: Action) -> None:
        _log.debug("%s: step %s, %s, %.3f s", self.folder, action.step, action.tool, action.tool_seconds)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(_line(action))

    def add_call(self, call: Call) -> None:
        with (self.folder / "calls.jsonl").open("a", encoding="utf-8") as file:
            file.write(_line(call))

    def add_report(self, report: Report) -> None:
        with (self.folder / "reported.jsonl").open("a", encoding="utf-8") as file:
            file.write(_line(report))

    def add_picture(self, name: str, content: bytes) -> str:
        """Store a picture, and return its path from the transcript's folder."""
        path = self.folder / "screens" / name
        path.parent.mkdir(exist_ok=True)
        further = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        free = next(each for each in chain([path], further) if not each.exists())  # A step may have several.
        free.write_bytes(content)
        return f"screens/{free.name}"

    def __iter__(self) -> Iterator[Action]:
        if self._path.exists():
            with self._path.open("rb") as file:
                yield from (Action.model_validate_json(line) for line in file if line.endswith(b"\n"))


def _line(record: Record) -> str:
    """Masked as it is written, since no check reads it."""
    masked = masking.known().mask_record(json.loads(record.model_dump_json()))
    return json.dumps(masked, ensure_ascii=False, separators=(",", ":")) + "\n"
