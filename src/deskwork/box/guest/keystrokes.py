"""Send many keys in one action, each when the program is ready for it."""

import os
import re
import signal
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING

from . import Refusal, display, keyboard, pace, widgets

if TYPE_CHECKING:
    from .browser.devtools import Browser

_BATCH = 40
_BREAKS = {"\t": "Tab", "\n": "Return"}
_REPEATING = {"Left", "Right", "Up", "Down", "BackSpace", "Delete"}
"""People hold these down, so programs take a run of one of them quickly."""
_COLOUR_CODE = re.compile(r"#?[0-9a-fA-F]{6}")
_COLOUR_CODE_FIELDS = {"hex_custom", "hex_entry"}


async def press(chords: list[list[str]]) -> None:
    """Press chords, and let the program come to rest between them as it would between actions."""
    if len(chords) > 1:
        await _browser_in_front()
    for number, (are_characters, run) in enumerate(groupby(chords, _is_character)):
        if number:
            await _rest()
        if are_characters:
            await _type_words("".join(name for (name,) in run), slowly=True)
            continue
        pressed: list[list[str]] = []
        for chord in run:
            if pressed:
                repeats = chord[-1] in _REPEATING and pressed[-2:] == [chord, chord]
                await (pace.until_idle() if repeats else _rest())
            await display.use(keyboard.press, chord)
            pressed.append(chord)


async def type_text(text: str) -> None:
    """Type text, in which a tab is Tab and a line break is Enter."""
    *parts, last = re.split(r"([\t\n])", re.sub(r"\r\n?", "\n", text))
    await display.use(keyboard.prepare_to_type, "".join([*parts[::2], last]))
    window = await display.use(display.active)
    if parts and not _edits_text(window):
        await _browser_in_front()
    for number, (words, end) in enumerate(zip([*parts[::2], last], [*parts[1::2], ""], strict=True)):
        in_dialog, begins = bool(window and window.dialog), not number or _in_drawing(window)
        at_once = bool(end) and len(words) <= _BATCH and not (in_dialog or begins)
        if not at_once:
            await _type_words(words, slowly=in_dialog, begins=begins)
        if not end:
            break
        if in_dialog and words:
            await _rest()
        active = await display.use(_type_and_press, words if at_once else "", _BREAKS[end])
        # Where no cell is being edited, Calc makes a command of the key, which later keys can overtake.
        if _in_drawing(window) or (window and window.office and not words):
            await pace.until_idle()
        may_lead_on = in_dialog or (end == "\n" and not _edits_text(window))
        if may_lead_on or active != (window.id if window else 0):
            await _rest()
            window = await display.use(display.active)
    await pace.until_idle(len(text))


def _type_and_press(words: str, key: str) -> int:
    """Returns the window that has the focus once the keys have been read. In one go, since a table has many cells."""
    while words:
        words = words[keyboard.type_some(words, _BATCH) :]
    keyboard.press([key])
    if not display.catch_up(60):
        raise Refusal(keyboard.NOT_RESPONDING)
    return display.active_id()


async def _type_words(text: str, *, slowly: bool, begins: bool = True) -> None:
    """Type text that has no tab or line break.

    A dialog's field may be rewritten after each character, so there it goes `slowly`. A document takes it in batches,
    but the character that `begins` may start the editing of a shape, which Impress completes when it is next idle.
    """
    if slowly and _COLOUR_CODE.fullmatch(text) and (window := await _window_with_colour_code_field()):
        await display.use(_type_at_once, text, window.pid)
        return
    done = 0
    while done < len(text):
        singly = slowly or (begins and not done)
        done += await display.use(keyboard.type_some, text[done:], 1 if singly else _BATCH)
        if singly:
            await pace.until_idle()
        elif done < len(text):
            await pace.until_read()


async def _window_with_colour_code_field() -> display.Window | None:
    window = await display.use(display.active)
    if window and window.office and window.dialog and window.pid and (field := await widgets.focused_field(window)):
        with suppress(TimeoutError):
            return window if await field.property("AccessibleId") in _COLOUR_CODE_FIELDS else None
    return None


def _type_at_once(text: str, pid: int) -> None:
    """LibreOffice pads a colour's code with zeros whenever it is idle, so it is stopped until all the keys await it."""
    os.kill(pid, signal.SIGSTOP)
    try:
        keyboard.type_some(text, len(text))
    finally:
        os.kill(pid, signal.SIGCONT)


async def _rest() -> None:
    await pace.until_read()
    await pace.until_at_rest()
    if found := await _browser_in_front():
        from .browser import settling

        await settling.ready_for_keys(found)


async def _browser_in_front() -> "Browser | None":
    """A page loads in another process than its window's, so the browser is asked. It hears of loads from now on."""
    window = await display.use(display.active)
    if window and window.program == "chromium":
        from .browser import devtools

        with suppress(Refusal):
            return await devtools.running_browser()
    return None


def _is_character(chord: list[str]) -> bool:
    return len(chord) == 1 == len(chord[0])


def _edits_text(window: display.Window | None) -> bool:
    """There Enter only ends a line or a cell. Elsewhere it may open another page or folder."""
    return window is not None and (window.office or window.program in ("mousepad", "lxterminal"))


def _in_drawing(window: display.Window | None) -> bool:
    """There Tab and Enter may select a shape or begin to edit it."""
    return window is not None and window.program in ("libreoffice-impress", "libreoffice-draw")
