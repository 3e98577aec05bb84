"""The screen route's actions. Each returns when its effect has been drawn."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import chain

from . import Refusal, apps, display, files, keyboard, keystrokes, mouse, pace
from .processes import Child, until

# A held key repeats as it does on an X desktop with the usual settings.
_REPEAT_DELAY_SECONDS = 0.5
_REPEATS_A_SECOND = 25
_TOOLTIP_SECONDS = 0.55
"""GTK shows a tooltip, and LibreOffice a cell's comment, once the pointer has lain still for half a second."""


async def pointer() -> mouse.Point:
    return await display.use(mouse.position)


async def describe_pointer() -> str:
    x, y = await pointer()
    return f"The pointer is at {x},{y}.{_still_held()}"


async def click(x: int, y: int, button: str, count: int, hold: str) -> str:
    async with _holding(hold):
        await display.use(mouse.arrive, x, y)
        await display.use(mouse.click, button, count)
    if not count and not mouse.held:
        await pace.until_idle()
        await asyncio.sleep(_TOOLTIP_SECONDS)
    return await settled()


async def scroll(x: int, y: int, direction: str, amount: int, hold: str) -> str:
    async with _holding(hold):
        await display.use(mouse.arrive, x, y)
        await display.use(mouse.turn_wheel, direction, amount)
    return await settled()


async def drag(path: list[mouse.Point], button: str, hold: str) -> str:
    async with _holding(hold):
        await display.use(mouse.arrive, *path[0])
        await display.use(mouse.press, button)
        await display.use(mouse.glide, path[1:])
        await display.use(mouse.release, button)
    return await settled()


async def set_button(x: int, y: int, button: str, down: bool) -> str:
    await display.use(mouse.arrive, x, y)
    await display.use(mouse.press if down else mouse.release, button)
    return await settled()


async def set_keys(keys: str, down: bool) -> str:
    await display.use(keyboard.hold if down else keyboard.release, await _names(keys))
    return await settled()


async def wait(seconds: float) -> str:
    await asyncio.sleep(seconds)
    return await settled()


async def type_text(text: str) -> str:
    await keystrokes.type_text(text)
    return await settled()


async def press(keys: str, seconds: float = 0) -> str:
    chords = await display.use(keyboard.understood, keys)
    if not seconds:
        await keystrokes.press(chords)
        return await settled()
    for chord in chords:
        await _hold_for(chord, seconds)
        done = await settled()
    return done


async def _hold_for(chord: list[str], seconds: float) -> None:
    """How often the last key repeats depends on the time alone, however slow the box is."""
    began = time.monotonic()
    async with _holding(" ".join(chord)):
        if await display.use(keyboard.repeats, chord[-1]):
            for number in range(round((seconds - _REPEAT_DELAY_SECONDS) * _REPEATS_A_SECOND)):
                await asyncio.sleep(began + _REPEAT_DELAY_SECONDS + number / _REPEATS_A_SECOND - time.monotonic())
                await display.use(keyboard.press, chord[-1:])
                await pace.until_read()
        await asyncio.sleep(began + seconds - time.monotonic())


@asynccontextmanager
async def _holding(keys: str) -> AsyncIterator[None]:
    """Hold keys meanwhile. Those that were being held before stay down."""
    pressed = await display.use(keyboard.hold, await _names(keys)) if keys else []
    try:
        yield
    finally:
        if pressed:
            await display.use(display.catch_up)  # Some programs ask the keyboard, not the event, what is held.
            await display.use(keyboard.release, pressed)


async def _names(keys: str) -> list[str]:
    return list(chain(*await display.use(keyboard.understood, keys)))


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
    responds = await pace.until_at_rest()
    front = await display.use(display.front)
    done = f"Done. The front window is “{front.title}”." if front else "Done. No window is open."
    return done + ("" if responds else " It is busy, and has not taken the input yet.") + _still_held()


def _still_held() -> str:
    held = [*keyboard.held, *(f"the {button} button" for button in mouse.held)]
    return f" Still held down: {', '.join(held)}." if held else ""
