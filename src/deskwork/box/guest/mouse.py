"""Move the pointer and work its buttons. These functions block: call them through `display.use`."""

import math
import time

from Xlib import X
from Xlib.ext import xtest

from .display import catch_up, server

_BUTTONS = {"left": 1, "middle": 2, "right": 3, "back": 8, "forward": 9}
_WHEEL = {"up": 4, "down": 5, "left": 6, "right": 7}
_GLIDE_STEPS = 12
_FIRST_STEP_PIXELS = 10
Point = tuple[int, int]

held: list[str] = []
"""The buttons that are down."""


def position() -> Point:
    pointer = server().screen().root.query_pointer()
    return pointer.root_x, pointer.root_y


def arrive(x: int, y: int) -> None:
    """Bring the pointer to a point as a hand would, dragging whatever a button holds."""
    if held:
        glide([(x, y)])
        return
    _move(x - 1 if x else 1, y)  # A button that has not seen the pointer come may ignore the click.
    _move(x, y)
    catch_up(1)


def glide(path: list[Point]) -> None:
    """Move through every point, at a hand's pace.

    Toolkits take a jump for a click, and LibreOffice waits before a press becomes a drag. If the pointer creeps away
    from a cell that was pressed with Control, Calc tries to carry that cell off, so the first step is a clear one.
    """
    steps = math.ceil(_GLIDE_STEPS / len(path))
    for to_x, to_y in path:
        x, y = position()
        length = max(abs(to_x - x), abs(to_y - y))
        for step in range(1, steps + 1 if length else 0):
            time.sleep(0.025)
            share = max(step / steps, min(_FIRST_STEP_PIXELS / length, 0.5))
            _move(round(x + (to_x - x) * share), round(y + (to_y - y) * share))
            catch_up(1)  # A program that lags sees only the last of the moves that await it.


def click(button: str, count: int) -> None:
    for number in range(count):
        if number:
            time.sleep(0.04)  # At a hand's pace: GTK miscounts clicks that bear one time.
        press(button)
        if number == count - 1:  # A wait between presses could make two clicks of a double one.
            catch_up(5)  # Some of LibreOffice's buttons act only if the mouse's is still down when the press is read.
        release(button)


def turn_wheel(direction: str, notches: int) -> None:
    for _ in range(notches):
        _send(X.ButtonPress, _WHEEL[direction])
        _send(X.ButtonRelease, _WHEEL[direction])


def press(button: str) -> None:
    if button not in held:
        held.append(button)
        _send(X.ButtonPress, _BUTTONS[button])


def release(button: str) -> None:
    if button in held:
        held.remove(button)
        _send(X.ButtonRelease, _BUTTONS[button])


def _move(x: int, y: int) -> None:
    xtest.fake_input(server(), X.MotionNotify, x=x, y=y)
    server().sync()


def _send(kind: int, number: int) -> None:
    xtest.fake_input(server(), kind, number)
    server().sync()
