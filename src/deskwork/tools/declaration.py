"""A tool is a typed function. Its description and its arguments' schema come from its docstring and signature."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.box.guest import DEFAULT_SCREEN, Size
from deskwork.tasks.task import Route
from deskwork.tools.transcript import Part, Target


class Output(NamedTuple):
    text: str
    picture: bytes | None = None
    point: tuple[int, int] | None = None
    """Where on the screen the action aimed."""
    ok: bool = True
    """False for a refusal with something to record: its element, or the parts that were done. Any other is raised."""
    parts: tuple[Part, ...] = ()
    element: Target | None = None
    element_screen: bytes | None = None
    """A JPEG for `Target.screenshot`."""


Function = Callable[..., str | Output]
_AXES = {"x": 0, "to_x": 0, "y": 1, "to_y": 1}
"""The arguments that are coordinates on the screen."""


@dataclass(frozen=True)
class Signature:
    """The arguments that a function takes after its first."""

    name: str
    function: Callable[..., object]

    def schema(self) -> dict[str, Any]:
        schema = self._arguments.model_json_schema()
        for part in (schema, *schema["properties"].values()):
            part.pop("title", None)
        return schema

    def check(self, arguments: object) -> dict[str, Any]:
        """The arguments with their defaults. Raises Refused, with words for the agent, if they are wrong."""
        try:
            checked = dict(iter(self._arguments.model_validate(arguments)))  # An argument may be called `keys`.
        except ValidationError as error:
            raise Refused(self._explain(error)) from None
        for name, value in checked.items():
            if any(isinstance(each, str) and "\0" in each for each in (value if isinstance(value, list) else [value])):
                raise Refused(f"{name}: text cannot hold a NUL character")
        return checked

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in parameters
        }
        # A length limit makes pydantic decode each string, which refuses half a surrogate pair.
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, str_max_length=1 << 20)
        return create_model(self.name, __config__=config, **fields)

    def _explain(self, error: ValidationError) -> str:
        problems = {str(next(iter(each["loc"]), "arguments")): each["msg"].lower() for each in reversed(error.errors())}
        fields = self._arguments.model_fields
        usage = ", ".join(name if field.is_required() else f"[{name}]" for name, field in fields.items())
        causes = "; ".join(f"{name}: {problem}" for name, problem in reversed(problems.items()))
        return f"{causes}. {self.name} takes {usage or 'no arguments'}"


@dataclass(frozen=True)
class Tool:
    function: Function
    route: Route | None
    changes_screen: bool

    @property
    def name(self) -> str:
        return self.function.__name__.removesuffix("_")

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.name, self.function)

    def describe(self, screen: Size = DEFAULT_SCREEN) -> dict[str, Any]:
        """The tool as agents are told of it, in a box with this screen."""
        words = " ".join((self.function.__doc__ or "").split())
        description, schema = words.replace("{screen}", f"{screen.width} by {screen.height}"), self.signature.schema()
        for name, limit in self._limits(screen).items():
            argument = schema["properties"][name]
            argument.get("anyOf", [argument])[0]["exclusiveMaximum"] = limit
        return {"name": self.name, "route": self.route, "description": description, "schema": schema}

    def run(self, box: Box, arguments: object) -> Output:
        """Raises Refused, with words for the agent, if the arguments are wrong or the action cannot be done."""
        checked, (width, height) = self.signature.check(arguments), box.screen
        for name, limit in self._limits(box.screen).items():
            if (checked[name] or 0) >= limit:
                raise Refused(f"{name}: {checked[name]} is off the screen, which is {width} by {height} pixels")
        output = self.function(box, **checked)
        return Output(output) if isinstance(output, str) else output

    def _limits(self, screen: Size) -> dict[str, int]:
        """What each of its coordinates must be less than."""
        names = inspect.signature(self.function).parameters if self.route == "screen" else ()
        return {name: screen[_AXES[name]] for name in names if name in _AXES}


def tool(route: Route | None, *, changes_screen: bool = False) -> Callable[[Function], Tool]:
    return lambda function: Tool(function, route, changes_screen)
