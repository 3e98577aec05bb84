"""Gemini's computer use: the functions for a desktop and a browser, and those of Gemini 2.5. Points are on its grid."""

from collections.abc import Callable

from deskwork.box.channel import Refused
from deskwork.tools.scale import GRID
from deskwork.tools.vendors.fields import Actions, Count, Direction, Keys, Number, optional_point
from deskwork.tools.vendors.plan import Plan, notches, split_keys

REMARKS = ("intent", "safety_decision")
"""Fields that any call may have, and that are for the caller."""


def _click(button: str, count: int) -> Callable[..., None]:
    def click(plan: Plan, x: Number, y: Number) -> None:
        plan.click(plan.grid_point(x, y), button, count)

    return click


def _move(plan: Plan, x: Number, y: Number) -> None:
    plan.move(plan.grid_point(x, y))


def _mouse_down(plan: Plan, x: Number | None = None, y: Number | None = None) -> None:
    plan.set_button(optional_point(plan.grid_point, x, y), "left", down=True)


def _mouse_up(plan: Plan, x: Number | None = None, y: Number | None = None) -> None:
    plan.set_button(optional_point(plan.grid_point, x, y), "left", down=False)


def _drag_and_drop(
    plan: Plan,
    start_x: Number | None = None,
    start_y: Number | None = None,
    end_x: Number | None = None,
    end_y: Number | None = None,
    x: Number | None = None,
    y: Number | None = None,
    destination_x: Number | None = None,
    destination_y: Number | None = None,
) -> None:
    """The last four are Gemini 2.5's names for the first four."""
    start = optional_point(plan.grid_point, start_x, start_y) or optional_point(plan.grid_point, x, y)
    end = optional_point(plan.grid_point, end_x, end_y) or optional_point(plan.grid_point, destination_x, destination_y)
    if not (start and end):
        raise Refused("drag_and_drop takes start_x, start_y, end_x and end_y")
    plan.drag([start, end])


def _scroll(
    plan: Plan,
    x: Number,
    y: Number,
    direction: Direction,
    magnitude_in_pixels: Count = 300,
    magnitude_in_wheel_clicks: Count | None = None,
) -> None:
    turn = notches(magnitude_in_pixels) if magnitude_in_wheel_clicks is None else magnitude_in_wheel_clicks
    plan.scroll(plan.grid_point(x, y), direction, turn)


def _scroll_at(plan: Plan, x: Number, y: Number, direction: Direction, magnitude: Count = 800) -> None:
    """The distance is on the grid too."""
    axis = direction in ("up", "down")
    plan.scroll(plan.grid_point(x, y), direction, notches(magnitude * plan.scale.screen[axis] / GRID[axis]))


def _scroll_document(plan: Plan, direction: Direction) -> None:
    _scroll_at(plan, GRID.width / 2, GRID.height / 2, direction, 700)


def _type(plan: Plan, text: str, press_enter: bool = False) -> None:
    plan.type(text + "\n" * press_enter)


def _type_text_at(
    plan: Plan, x: Number, y: Number, text: str, press_enter: bool = True, clear_before_typing: bool = True
) -> None:
    plan.click(plan.grid_point(x, y))
    if clear_before_typing:
        plan.press(["ctrl", "a"])
        plan.press(["Delete"])
    _type(plan, text, press_enter)


def _press_key(plan: Plan, key: str) -> None:
    plan.press(split_keys(key))


def _key_combination(plan: Plan, keys: str) -> None:
    plan.press(split_keys(keys))


def _hotkey(plan: Plan, keys: Keys) -> None:
    plan.press(keys)


def _key_down(plan: Plan, key: str) -> None:
    plan.set_keys([key], down=True)


def _key_up(plan: Plan, key: str) -> None:
    plan.set_keys([key], down=False)


def _wait(plan: Plan, seconds: Number = 1) -> None:
    plan.wait(seconds)


def _wait_5_seconds(plan: Plan) -> None:
    plan.wait(5)


def _take_screenshot(plan: Plan) -> None:
    """Every call ends with one."""


def _open_web_browser(plan: Plan) -> None:
    plan.add("show_browser")


def _in_browser(*keys: str) -> Callable[..., None]:
    def press(plan: Plan) -> None:
        _open_web_browser(plan)
        plan.press(keys)

    return press


def _navigate(plan: Plan, url: str) -> None:
    _in_browser("ctrl", "l")(plan)
    plan.type(url.strip())
    plan.press(["Delete"])  # The address bar completes what is typed from the history.
    plan.press(["Return"])


ACTIONS = Actions(
    "Gemini's computer use",
    {
        "click": _click("left", 1),
        "double_click": _click("left", 2),
        "triple_click": _click("left", 3),
        "middle_click": _click("middle", 1),
        "right_click": _click("right", 1),
        "move": _move,
        "mouse_down": _mouse_down,
        "mouse_up": _mouse_up,
        "drag_and_drop": _drag_and_drop,
        "scroll": _scroll,
        "type": _type,
        "press_key": _press_key,
        "hotkey": _hotkey,
        "key_down": _key_down,
        "key_up": _key_up,
        "wait": _wait,
        "take_screenshot": _take_screenshot,
        "navigate": _navigate,
        "go_back": _in_browser("alt", "Left"),
        "go_forward": _in_browser("alt", "Right"),
        "open_web_browser": _open_web_browser,
        "search": _in_browser("alt", "Home"),
        "click_at": _click("left", 1),
        "hover_at": _move,
        "type_text_at": _type_text_at,
        "key_combination": _key_combination,
        "scroll_at": _scroll_at,
        "scroll_document": _scroll_document,
        "wait_5_seconds": _wait_5_seconds,
    },
)
