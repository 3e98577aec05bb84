"""From an action of the environment to calls of tools."""

import json
import re
from typing import Any

from deskwork.client import plain

USAGE = 'an action is {"tool": NAME, "arguments": {…}}, a vendor\'s computer action, pyautogui code, or a list of such'
_CODE = re.compile(r"(?!\s*[\[{]).*(\(|\b(WAIT|DONE|FAIL)\b)", re.DOTALL)


def calls_of(action: object) -> list[tuple[str, Any]]:
    """Each tool and its arguments, or none if it is malformed. A vendor's batch is one call, to be checked whole."""
    if isinstance(action, str) and _CODE.match(action):
        return [("pyautogui", {"code": action})]
    try:
        read = json.loads(action if isinstance(action, str) else json.dumps(action, default=plain))
    except (TypeError, ValueError, RecursionError):
        return []
    listed = read if isinstance(read, list) else [read]
    if listed and all(isinstance(each, dict) and "tool" not in each for each in listed):
        return [("computer", {"action": read})]
    calls = [call for each in listed if (call := _call(each))]
    return calls if len(calls) == len(listed) else []


def _call(action: object) -> tuple[str, Any] | None:
    match action:
        case {"tool": name, **rest}:
            return (str(name), rest.get("arguments", {})) if rest.keys() <= {"arguments"} else None
        case dict():
            return "computer", {"action": action}
        case str() if _CODE.match(action):
            return "pyautogui", {"code": action}
    return None
