"""An attempt's steps, as its page shows them: what the agent thought, did and saw."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from deskwork.reports.analysis import transcripts
from deskwork.reports.text.formats import amount
from deskwork.runs.store.folder import AttemptFolder
from deskwork.tools.transcript import Action, Call
from deskwork.world.log import EVENT, USER, Activity

Json = dict[str, Any]
MOST_CHARACTERS = 20_000
_ACTORS = {"main": "main model", "step": "step model", "replay": "replayed", "observer": "automatic look"}


def steps(folder: AttemptFolder, add_picture: Callable[[Path], str]) -> Iterator[Json]:
    """An entry for each action, and for each reply that took none. Raises BadInput if the transcript is damaged.

    An action's picture is the screen after it, so its aim is marked on the last whole screen before.
    """
    screens, last_screen = transcripts.screens(folder), None
    happenings = deque(each for each in folder.evidence.activities() if each.summary)
    for action, calls in _with_calls(transcripts.actions(folder), transcripts.calls(folder)):
        file, target = screens.get(action.screenshot or ""), action.element
        picture = file and add_picture(file)
        aimed = screens.get(target.screenshot or "") if target else None
        yield {
            "step": action.step,
            "tool": action.tool[:100],
            "route": action.route,
            "by": _ACTORS.get(action.by),
            "said": shortened("\n\n".join(call.text.strip() for call in calls if call.text.strip())),
            "spent": _spent(calls),
            "arguments": shortened(_written(action.arguments)),
            "element": target and shortened(f"{target.role} “{target.name}”" if target.name else target.role),
            "box": target and target.box,
            "ok": action.ok,
            "result": shortened(action.result),
            "at": action.at_seconds,
            "model": action.model_seconds,
            "tools": action.tool_seconds,
            "before": add_picture(aimed) if aimed else last_screen,
            "after": picture,
            "point": action.point,
            "to": _drag_end(action),
            "happened": list(_happened(happenings, action)),
        }
        if action.screenshot and (action.parts[-1] if action.parts else action).tool != "zoom":
            last_screen = picture


def shortened(text: str) -> str:
    """The start of a long text, and how much is left out."""
    rest = len(text) - MOST_CHARACTERS
    return f"{text[:MOST_CHARACTERS]}\n… and {rest:,} more characters, in the run folder." if rest > 0 else text


def _with_calls(actions: Sequence[Action], calls: Sequence[Call]) -> Iterator[tuple[Action, list[Call]]]:
    """Each model call goes with the first action of the step that it decided. The last may have decided `finish`."""
    waiting: dict[int, list[Call]] = defaultdict(list)
    for call in calls:
        waiting[call.step].append(call)
    reached, clock = 0, 0.0

    def idle(until: float) -> Iterator[tuple[Action, list[Call]]]:
        for step in sorted(step for step in waiting if step < until):
            if any(call.text.strip() for call in waiting[step]):
                times = {"at_seconds": clock, "model_seconds": 0, "tool_seconds": 0}
                yield (
                    Action(step=step, tool="no action", route=None, arguments={}, ok=True, result="", **times),
                    waiting[step],
                )
            del waiting[step]

    for action in actions:
        number = action.step or reached + 1
        if action.tool == "finish" and not action.step:
            number = max(waiting, default=number)
        chosen = action.by != "observer"
        yield from idle(number if chosen else 0)
        yield action, waiting.pop(number, []) if chosen else []
        reached, clock = action.step or reached, action.at_seconds + action.tool_seconds
    yield from idle(float("inf"))


def _happened(waiting: deque[Activity], action: Action) -> Iterator[Json]:
    """Take from a project's log what belongs to this action's step: what it did, the events, and the questions."""
    while waiting and waiting[0].step <= (action.step or 0):
        each = waiting.popleft()
        kind = "event" if each.app == EVENT else "question" if each.app == USER else "deed"
        yield {"kind": kind, "text": shortened(each.summary), "reply": each.data.get("reply", "") * (each.app == USER)}


def _spent(calls: Sequence[Call]) -> list[str]:
    tokens, cost = sum(call.tokens or 0 for call in calls), sum(call.cost_usd or 0 for call in calls)
    return [*[f"{tokens:,} tokens"] * bool(tokens), *[amount(cost, "dollars")] * bool(cost)]


def _drag_end(action: Action) -> tuple[float, float] | None:
    aimed = next((part for part in action.parts if "x" in part.arguments), action)
    if aimed.tool == "drag" and action.point:
        return float(aimed.arguments["to_x"]), float(aimed.arguments["to_y"])
    return None


def _written(arguments: object) -> str:
    """As `deskwork act` takes them."""
    if not isinstance(arguments, dict):
        return json.dumps(arguments, ensure_ascii=False)
    return " ".join(
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in arguments.items()
    )
