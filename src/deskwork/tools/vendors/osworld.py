"""OSWorld's action space `computer_13`, and the words WAIT, DONE and FAIL."""

from collections.abc import Callable
from typing import Literal

from deskwork.box.channel import Refused
from deskwork.tools.vendors.fields import Actions, Count, Keys, Number, optional_point
from deskwork.tools.vendors.plan import Plan

Button = Literal["left", "right", "middle"]
WAIT_SECONDS = 2
"""OSWorld's own pause."""
ENDINGS = {"DONE": "", "FAIL": "FAIL"}
"""The words that finish the attempt, each with the answer that it gives."""


def _move_to(plan: Plan, x: Number, y: Number) -> None:
    plan.move(plan.point(x, y))


def _click(
    plan: Plan, x: Number | None = None, y: Number | None = None, button: Button = "left", num_clicks: Count = 1
) -> None:
    plan.click(optional_point(plan.point, x, y), button, num_clicks)


def _click_with(button: Button, count: int) -> Callable[..., None]:
    def click(plan: Plan, x: Number | None = None, y: Number | None = None) -> None:
        _click(plan, x, y, button, count)

    return click


def _mouse_down(plan: Plan, button: Button = "left") -> None:
    plan.set_button(None, button, down=True)


def _mouse_up(plan: Plan, button: Button = "left") -> None:
    plan.set_button(None, button, down=False)


def _drag_to(plan: Plan, x: Number, y: Number) -> None:
    plan.drag([plan.pointer, plan.point(x, y)])


def _scroll(plan: Plan, dx: Number = 0, dy: Number = 0) -> None:
    """In notches. As in pyautogui, up is positive."""
    plan.scroll_by(None, int(dx), -int(dy))


def _typing(plan: Plan, text: str) -> None:
    plan.type(text)


def _press(plan: Plan, key: str) -> None:
    plan.press([key])


def _key_down(plan: Plan, key: str) -> None:
    plan.set_keys([key], down=True)


def _key_up(plan: Plan, key: str) -> None:
    plan.set_keys([key], down=False)


def _hotkey(plan: Plan, keys: Keys) -> None:
    plan.press(keys)


def _wait(plan: Plan) -> None:
    plan.wait(WAIT_SECONDS)


def _end_too_soon(plan: Plan) -> None:
    """The last action's ending is taken off before the rest is translated."""
    raise Refused("DONE and FAIL end the attempt, so nothing can follow them")


ACTIONS = Actions(
    "OSWorld",
    {
        "MOVE_TO": _move_to,
        "CLICK": _click,
        "RIGHT_CLICK": _click_with("right", 1),
        "DOUBLE_CLICK": _click_with("left", 2),
        "MOUSE_DOWN": _mouse_down,
        "MOUSE_UP": _mouse_up,
        "DRAG_TO": _drag_to,
        "SCROLL": _scroll,
        "TYPING": _typing,
        "PRESS": _press,
        "KEY_DOWN": _key_down,
        "KEY_UP": _key_up,
        "HOTKEY": _hotkey,
        "WAIT": _wait,
        **dict.fromkeys(ENDINGS, _end_too_soon),
    },
)
