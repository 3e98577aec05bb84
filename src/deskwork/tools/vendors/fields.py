"""Check an action's fields against the signature of the function that translates it."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from deskwork.box.channel import Refused
from deskwork.tools.declaration import Signature
from deskwork.tools.vendors.plan import Plan, Point


def _from_text(value: object) -> object:
    """On a command line, and from some models, a list arrives as its JSON or with commas between its items."""
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value) if value.lstrip().startswith("[") else value.split(",") if value != "," else [value]
    except (ValueError, RecursionError):
        return [value]


Listed = BeforeValidator(_from_text)
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Pair = Annotated[tuple[Number, Number], Listed]
Keys = Annotated[list[str], Listed, Field(max_length=100)]
Direction = Literal["up", "down", "left", "right"]


class Actions:
    """One vendor's actions by name. Each is a function of a plan and the action's fields, which adds to the plan."""

    def __init__(self, vendor: str, functions: Mapping[str, Callable[..., None]]) -> None:
        self._vendor, self.functions = vendor, functions
        self._signatures = {name: Signature(name, function) for name, function in functions.items()}

    def add(self, plan: Plan, name: object, fields: object) -> None:
        """A field that is null is taken as left out."""
        if not isinstance(name, str) or name not in self.functions:
            raise Refused(f"{self._vendor} has no action {str(name)[:80]!r}: use {', '.join(self.functions)}")
        if not isinstance(fields, dict):
            raise Refused(f"the fields of {name} must be one JSON object")
        given = {key: value for key, value in fields.items() if value is not None}
        self.functions[name](plan, **self._signatures[name].check(given))


def optional_point(place: Callable[[float, float], Point], x: float | None, y: float | None) -> Point | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise Refused("give both x and y, or neither to act where the pointer is")
    return place(x, y)
