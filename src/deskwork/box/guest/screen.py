"""The screen route's actions. Each returns when its effect has been drawn."""

import re
import time

from . import Refusal, apps, display, files, keyboard, picture
from .processes import Child, until

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL = {"up": 4, "down": 5, "left": 6, "right": 7}


async def click(x: int, y: int, button: str, count: int, hold: str) -> str:
    await display.use(_click, x, y, _BUTTONS[button], count, hold)
    return await settled()


async def scroll(x: int, y: int, direction: str, amount: int) -> str:
    await display.use(_click, x, y, _WHEEL[direction], amount, "")
    return await settled()


async def drag(x: int, y: int, to_x: int, to_y: int, hold: str) -> str:
    await display.use(_drag, x, y, to_x, to_y, hold)
    return await settled()


async def type_text(text: str) -> str:
    first, *rest = re.split(r"\r\n|\r|\n", text)
    await display.use(keyboard.type_text, first)
    for line in rest:
        await _enter()
        await display.use(keyboard.type_text, line)
    return await settled()


async def press(keys: str) -> str:
    for chord in await display.use(keyboard.understood, keys):
        await (_enter() if chord == ["Return"] else display.use(keyboard.press, chord))
    return await settled()


async def _enter() -> None:
    """A dialog may ignore an Enter that comes too soon, and goes on taking keys until it has closed."""
    dialog = front if (front := await _front()) and front.dialog else None
    if dialog:
        await settled()
    await display.use(keyboard.press, ["Return"])

    async def closed() -> bool:
        return dialog is None or await _front() != dialog

    if dialog is not None and await until(closed, 2):
        await settled()


async def launch(app: str, path: str = "") -> str:
    """Start an app, and wait for its window. A program that is running may show the file in a window that it has."""
    command, program, folder, *_ = apps.named(app)
    if path and not files.exists(path):
        raise Refusal(f"there is no file {path}")
    before = await display.use(display.windows)
    child = Child([*command, *([str(files.resolve(path))] if path else [])], folder=folder)

    async def shown() -> display.Window | None:
        own = [window for window in await display.use(display.windows) if program in window.program]
        new = [window for window in own if window.id not in {old.id for old in before}]
        if new:
            return new[0]
        if child.status.done() and child.status.result() != 0:
            raise Refusal(f"{app} stopped with exit status {child.status.result()}")
        reused = child.status.done() and path and [w for w in own if files.resolve(path).name in w.title]
        return reused[0] if reused else None

    window = await until(shown, 90 if program in ("libreoffice", "chromium") else 30, every=0.03)
    if not window:
        raise Refusal(f"{app} has shown no new window")
    await display.use(display.activate, window.id)
    return await settled()


async def settled() -> str:
    """Wait until the input has been taken and its effect drawn."""
    await display.use(display.catch_up)
    await picture.at_rest(before := await _front())
    if (front := await _front()) and before and front.id != before.id:
        await picture.at_rest(front)
    return f"Done. The front window is “{front.title}”." if front else "Done. No window is open."


async def _front() -> display.Window | None:
    return next((each for each in await display.use(display.windows) if not (each.panel or each.minimised)), None)


def _click(x: int, y: int, button: int, count: int, hold: str) -> None:
    # The pointer arrives as a hand's would. A button that has not yet seen it come may ignore the click.
    display.move(x - 1 if x else 1, y)
    display.move(x, y)
    display.catch_up(1)
    with keyboard.holding(hold):
        for number in range(count):
            if number and button <= 3:
                time.sleep(0.04)  # At a hand's pace: GTK miscounts clicks that bear one time.
            display.button(button, True)
            display.button(button, False)


def _drag(x: int, y: int, to_x: int, to_y: int, hold: str) -> None:
    display.move(x, y)
    with keyboard.holding(hold):
        display.button(1, True)
        for step in range(1, 13):
            # At a hand's pace: toolkits take a jump for a click, and LibreOffice waits before a press becomes a drag.
            time.sleep(0.025)
            display.move(x + (to_x - x) * step // 12, y + (to_y - y) * step // 12)
        display.catch_up(1)
        display.button(1, False)
