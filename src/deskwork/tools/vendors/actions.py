"""Tell whose action a value is by its shape, and take it out of the block, call or batch that holds it."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from deskwork.box.channel import Refused
from deskwork.tools.vendors import anthropic, google, openai, osworld
from deskwork.tools.vendors.fields import Actions
from deskwork.tools.vendors.plan import MOST_PARTS

USAGE = (
    'give an action as the model gave it, such as {"action": "left_click", "coordinate": [10, 20]}, '
    '{"type": "click", "x": 10, "y": 20}, {"name": "click", "args": {"x": 10, "y": 20}}, or a list of such'
)
_DEEPEST = 6


class VendorAction(NamedTuple):
    vendor: Actions
    name: object
    fields: object


def read_actions(value: object) -> tuple[list[VendorAction], str | None]:
    """The actions in order, and the answer if they end with DONE or FAIL. Raises Refused for an unknown shape."""
    actions: list[VendorAction] = []
    for action in _unwrap(value, _DEEPEST):
        if len(actions) == MOST_PARTS:
            raise Refused(f"one call may make at most {MOST_PARTS:,} actions")
        actions.append(action)
    if actions and actions[-1].vendor is osworld.ACTIONS and str(actions[-1].name) in osworld.ENDINGS:
        return actions[:-1], osworld.ENDINGS[str(actions[-1].name)]
    return actions, None


def _unwrap(value: object, depth: int) -> Iterator[VendorAction]:
    if not depth:
        raise Refused(USAGE)
    match value:
        case "WAIT" | "DONE" | "FAIL":
            yield VendorAction(osworld.ACTIONS, value, {})
        case str() if value.isidentifier():
            yield VendorAction(anthropic.ACTIONS, value, {})
        case str():
            yield from _unwrap(_parsed(value), depth - 1)
        case list():
            for each in value:
                yield from _unwrap(each, depth - 1)
        case {"action_type": name, **rest}:
            yield VendorAction(osworld.ACTIONS, name, rest.pop("parameters", None) or rest)
        case {"name": "computer", "input": inner} | {"actions": list() as inner} | {"actions": str() as inner}:
            yield from _unwrap(inner, depth - 1)
        case {"name": name, "input": inner}:
            yield VendorAction(anthropic.ACTIONS, name, inner)
        case {"action": str() as name, **rest} if name.isidentifier() and not name.isupper():
            yield VendorAction(anthropic.ACTIONS, name, rest)
        case {"action": inner} | {"function_call": inner} | {"functionCall": inner} if inner is not None:
            yield from _unwrap(inner, depth - 1)
        case {"name": name, **rest} if rest.get("type") in (None, "function_call"):
            yield VendorAction(google.ACTIONS, name, _google_fields(rest))
        case {"type": name, **rest}:
            yield VendorAction(openai.ACTIONS, name, rest)
        case _:
            raise Refused(USAGE)


def _google_fields(call: dict[Any, Any]) -> object:
    """generateContent calls them `args`, and the Interactions API `arguments`."""
    fields = call.get("args") or call.get("arguments") or {}
    fields = _parsed(fields) if isinstance(fields, str) else fields
    if isinstance(fields, dict):
        return {key: value for key, value in fields.items() if key not in google.REMARKS}
    return fields


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refused(USAGE) from None
