"""OpenAI's computer tool, and the preview that came before it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from deskwork.tools.vendors.fields import Actions, Keys, Listed, Number
from deskwork.tools.vendors.plan import Plan, notches

WAIT_SECONDS = 2
"""The action gives no length. This is the one in OpenAI's guide."""


def _as_pair(point: object) -> object:
    return (point["x"], point["y"]) if isinstance(point, dict) and point.keys() == {"x", "y"} else point


Path = Annotated[list[Annotated[tuple[Number, Number], BeforeValidator(_as_pair)]], Listed, Field(min_length=2)]


def _click(
    plan: Plan,
    x: Number,
    y: Number,
    button: Literal["left", "right", "wheel", "middle", "back", "forward"] = "left",
    keys: Keys | None = None,
) -> None:
    plan.click(plan.point(x, y), "middle" if button == "wheel" else button, hold=_names(keys))


def _double_click(plan: Plan, x: Number, y: Number, keys: Keys | None = None) -> None:
    plan.click(plan.point(x, y), count=2, hold=_names(keys))


def _drag(plan: Plan, path: Path, keys: Keys | None = None) -> None:
    plan.drag([plan.point(*point) for point in path], hold=_names(keys))


def _move(plan: Plan, x: Number, y: Number, keys: Keys | None = None) -> None:
    plan.move(plan.point(x, y), _names(keys))


def _scroll(
    plan: Plan, x: Number, y: Number, scroll_x: Number = 0, scroll_y: Number = 0, keys: Keys | None = None
) -> None:
    """The distances are in the picture's pixels."""
    ratio = plan.scale.screen.width / plan.scale.size.width
    plan.scroll_by(plan.point(x, y), notches(scroll_x * ratio), notches(scroll_y * ratio), _names(keys))


def _keypress(plan: Plan, keys: Keys) -> None:
    plan.press(_names(keys))


def _type(plan: Plan, text: str) -> None:
    plan.type(text)


def _wait(plan: Plan, ms: Number = WAIT_SECONDS * 1000) -> None:
    plan.wait(ms / 1000)


def _screenshot(plan: Plan) -> None:
    """Every call ends with one."""


def _names(keys: Sequence[str] | None) -> list[str]:
    """These models write every key in capitals, so `A` is the key and does not ask for Shift."""
    return [key.lower() if len(key) == 1 else key for key in keys or ()]


ACTIONS = Actions(
    "OpenAI's computer tool",
    {
        "click": _click,
        "double_click": _double_click,
        "drag": _drag,
        "move": _move,
        "scroll": _scroll,
        "keypress": _keypress,
        "type": _type,
        "wait": _wait,
        "screenshot": _screenshot,
    },
)
