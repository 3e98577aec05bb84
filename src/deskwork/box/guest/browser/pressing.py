"""Pressing keys in a page, each once the one before it has had its effect."""

from .. import Refusal
from ..keys import chords
from . import watching
from .devtools import Tab, current_tab
from .elements import Element, inside, root
from .keystrokes import events, strike
from .navigation import step_history
from .settling import perform, quiet

_FOCUSED_FRAME = "function () { const active = focused(); if (is(active, 'iframe, frame')) return active }"
# Keys that are sent to a page never reach the browser around it, so its own shortcuts are listed here.
_HISTORY = {"alt+Left": -1, "XF86Back": -1, "alt+Right": 1, "XF86Forward": 1}
_RELOAD = {"F5", "ctrl+F5", "shift+F5", "ctrl+r", "ctrl+shift+r", "XF86Reload"}
_RESERVED = {
    *(f"ctrl+{shift}{key}" for shift in ("", "shift+") for key in ("t", "w", "n", "Tab", "Prior", "Next")),
    *("ctrl+F4", "alt+F4", "alt+Tab"),
}
"""A page is never given these."""
_BROWSERS = {
    *(f"ctrl+{key}" for key in "defghjklops0123456789+-="),
    *(f"ctrl+shift+{key}" for key in ("b", "i", "j", "o", "Delete")),
    *("F11", "F12", "alt+Home"),
}
"""The browser acts on these unless the page does."""


async def press(keys: str) -> str:
    pressed = chords(keys)
    for chord in pressed:
        events(chord)  # A mistake must not leave them half pressed.
        if _name(chord) in _RESERVED:
            raise Refusal(f"{_name(chord)} is a key of the browser, not of the page: use the tabs tool")
    tab = await current_tab()
    await tab.show()

    async def strokes() -> str | None:
        for count, chord in enumerate(pressed, 1):
            try:
                await press_chord(tab, chord)
                if count < len(pressed):
                    await quiet(tab)
                    await tab.evaluate("")  # It is refused if the page has stopped.
            except Refusal as refusal:
                if count == len(pressed):
                    raise
                raise Refusal(f"only {count} of the {len(pressed)} keys went to the page. {refusal}") from None
        return None

    async def verify() -> str | None:
        return watching.chooser_note(tab)

    async with watching.giving_input(tab):
        return await perform(tab, strokes, verify)


async def press_chord(tab: Tab, chord: list[str]) -> None:
    """Press it, and do or refuse what the browser would have made of it."""
    name = _name(chord)
    if name not in {*_HISTORY, *_RELOAD, *_BROWSERS, "Return", "KP_Enter", "space"}:
        await strike(tab, chord)
        return
    document = await _focused_document(tab)
    await watching.watch(document)
    await strike(tab, chord)
    seen = await watching.end(document)
    if not seen or seen["prevented"]:
        return
    if name in _HISTORY:
        await step_history(tab, _HISTORY[name])
    elif name in _RELOAD:
        await tab.send("Page.reload", ignoreCache=name not in ("F5", "ctrl+r", "XF86Reload"))
    elif name in _BROWSERS and not seen["changed"]:
        raise Refusal(f"the page did nothing with {name}. For the browser's own shortcut, use the screen's key tool")


def _name(chord: list[str]) -> str:
    """As in `ctrl+shift+t`, whatever the order and side of the modifiers."""
    held = {key.partition("_")[0] for key in chord[:-1]}
    words = {"Control": "ctrl", "Alt": "alt", "Shift": "shift", "Super": "super"}
    return "+".join([*(word for key, word in words.items() if key in held), chord[-1]])


async def _focused_document(tab: Tab) -> Element:
    document = await root(tab)
    while (frame := await document.related(_FOCUSED_FRAME)) and (inner := await inside(frame)):
        document = inner
    return document
