"""Anthropic's computer tool: its three single tools, and the toolset that has a tool for each action."""

from collections.abc import Callable
from typing import Annotated

from deskwork.box.channel import Refused
from deskwork.tools.vendors.fields import Actions, Count, Direction, Listed, Number, Pair
from deskwork.tools.vendors.plan import Plan, Point, split_keys

Region = Annotated[tuple[Number, Number, Number, Number], Listed]


def _at(plan: Plan, coordinate: tuple[float, float] | None) -> Point | None:
    return plan.point(*coordinate) if coordinate else None


def _held(*chords: str) -> list[str]:
    return [key for chord in chords if chord for key in split_keys(chord)]


def _click(button: str, count: int) -> Callable[..., None]:
    # The keys to hold are `text` in the schema. Earlier models put them in `key`.
    def click(plan: Plan, coordinate: Pair | None = None, text: str = "", key: str = "") -> None:
        plan.click(_at(plan, coordinate), button, count, _held(text, key))

    return click


def _mouse_move(plan: Plan, coordinate: Pair) -> None:
    plan.move(plan.point(*coordinate))


def _drag(plan: Plan, coordinate: Pair, start_coordinate: Pair | None = None, text: str = "", key: str = "") -> None:
    plan.drag([_at(plan, start_coordinate) or plan.pointer, plan.point(*coordinate)], hold=_held(text, key))


def _mouse_down(plan: Plan, coordinate: Pair | None = None) -> None:
    plan.set_button(_at(plan, coordinate), "left", down=True)


def _mouse_up(plan: Plan, coordinate: Pair | None = None) -> None:
    plan.set_button(_at(plan, coordinate), "left", down=False)


def _scroll(
    plan: Plan, scroll_direction: Direction, scroll_amount: Count, coordinate: Pair | None = None, text: str = ""
) -> None:
    plan.scroll(_at(plan, coordinate), scroll_direction, scroll_amount, _held(text))


def _type(plan: Plan, text: str) -> None:
    plan.type(text)


def _key(plan: Plan, text: str, repeat: Count = 1) -> None:
    """As for xdotool, spaces separate presses."""
    chords = [split_keys(chord) for chord in text.replace(" + ", "+").split() or text[:1]]
    if not chords:
        raise Refused("name a key, such as Return or ctrl+s")
    for _ in range(repeat):
        for chord in chords:
            plan.press(chord)


def _hold_key(plan: Plan, text: str, duration: Number) -> None:
    plan.hold(split_keys(text), duration)


def _wait(plan: Plan, duration: Number = 1) -> None:
    plan.wait(duration)


def _screenshot(plan: Plan, region: Region | None = None) -> None:
    """Every call ends with one."""
    if region:
        plan.zoom(*region)


def _zoom(plan: Plan, region: Region) -> None:
    plan.zoom(*region)


def _cursor_position(plan: Plan) -> None:
    plan.said.append("X={},Y={}".format(*plan.position))


ACTIONS = Actions(
    "Anthropic's computer tool",
    {
        "left_click": _click("left", 1),
        "right_click": _click("right", 1),
        "middle_click": _click("middle", 1),
        "double_click": _click("left", 2),
        "triple_click": _click("left", 3),
        "mouse_move": _mouse_move,
        "left_click_drag": _drag,
        "left_mouse_down": _mouse_down,
        "left_mouse_up": _mouse_up,
        "scroll": _scroll,
        "type": _type,
        "key": _key,
        "hold_key": _hold_key,
        "wait": _wait,
        "screenshot": _screenshot,
        "zoom": _zoom,
        "cursor_position": _cursor_position,
    },
)
