"""The events that a US keyboard gives a page."""

from string import ascii_lowercase
from typing import NamedTuple

from .. import Refusal
from .devtools import Json, Tab


class _Key(NamedTuple):
    key: str
    code: str = ""
    number: int = 0
    """Its `keyCode`."""
    shifted: str = ""
    location: int = 0


_SHIFT = 8
_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": _SHIFT}
_PRINTING = [
    *(_Key(letter, f"Key{letter.upper()}", ord(letter.upper()), letter.upper()) for letter in ascii_lowercase),
    *(_Key(str(digit), f"Digit{digit}", 48 + digit, sign) for digit, sign in enumerate(")!@#$%^&*(")),
    _Key(";", "Semicolon", 186, ":"),
    _Key("=", "Equal", 187, "+"),
    _Key(",", "Comma", 188, "<"),
    _Key("-", "Minus", 189, "_"),
    _Key(".", "Period", 190, ">"),
    _Key("/", "Slash", 191, "?"),
    _Key("`", "Backquote", 192, "~"),
    _Key("[", "BracketLeft", 219, "{"),
    _Key("\\", "Backslash", 220, "|"),
    _Key("]", "BracketRight", 221, "}"),
    _Key("'", "Quote", 222, '"'),
    _Key(" ", "Space", 32),
]
_NAMED = {
    "BackSpace": ("Backspace", 8),
    "Tab": ("Tab", 9),
    "Return": ("Enter", 13),
    "Pause": ("Pause", 19),
    "Caps_Lock": ("CapsLock", 20),
    "Escape": ("Escape", 27),
    "Prior": ("PageUp", 33),
    "Next": ("PageDown", 34),
    "End": ("End", 35),
    "Home": ("Home", 36),
    "Left": ("ArrowLeft", 37),
    "Up": ("ArrowUp", 38),
    "Right": ("ArrowRight", 39),
    "Down": ("ArrowDown", 40),
    "Print": ("PrintScreen", 44),
    "Insert": ("Insert", 45),
    "Delete": ("Delete", 46),
    "Menu": ("ContextMenu", 93),
    "Num_Lock": ("NumLock", 144),
    "Scroll_Lock": ("ScrollLock", 145),
    "XF86Back": ("BrowserBack", 166),
    "XF86Forward": ("BrowserForward", 167),
    "XF86Reload": ("BrowserRefresh", 168),
    **{f"F{number}": (f"F{number}", 111 + number) for number in range(1, 25)},
}
_KEYPAD = {
    **{str(digit): (str(digit), 96 + digit) for digit in range(10)},
    "Multiply": ("*", 106),
    "Add": ("+", 107),
    "Subtract": ("-", 109),
    "Decimal": (".", 110),
    "Divide": ("/", 111),
    "Enter": ("Enter", 13),
}
_SIDED = {"Shift": ("Shift", 16), "Control": ("Control", 17), "Alt": ("Alt", 18), "Super": ("Meta", 91)}
# By X name or character.
_KEYS = {
    **{each.key: each for each in _PRINTING},
    "space": _PRINTING[-1],
    **{name: _Key(key, key, number) for name, (key, number) in _NAMED.items()},
    **{f"KP_{name}": _Key(key, f"Numpad{name}", number, location=3) for name, (key, number) in _KEYPAD.items()},
    **{
        f"{name}_{side[0]}": _Key(key, key + side, number, location=location)
        for name, (key, number) in _SIDED.items()
        for location, side in enumerate(("Left", "Right"), 1)
    },
}
_SHIFTED = {each.shifted: each for each in _PRINTING if each.shifted}


def events(chord: list[str]) -> list[Json]:
    """Each key of a chord going down in turn, and up again in the opposite order."""
    downs, ups, modifiers = [], [], 0
    for name in chord:
        key = _KEYS.get(name) or _SHIFTED.get(name) or (_Key(name) if len(name) == 1 else None)
        if not key:
            raise Refusal(f"a page takes keys such as Enter, Tab, Esc, Down, F2, a or ctrl+a, not {'+'.join(chord)}")
        before, shift = modifiers, _SHIFT * (name in _SHIFTED)
        modifiers |= _MODIFIERS.get(key.key, 0)
        value = key.shifted if key.shifted and (modifiers | shift) & _SHIFT else key.key
        text = "" if modifiers & ~_SHIFT else "\r" if value == "Enter" else value if len(value) == 1 else ""
        event = {"key": value, "code": key.code, "windowsVirtualKeyCode": key.number}
        event |= {"isKeypad": True} if key.location == 3 else {"location": key.location}
        downs.append(
            event | {"type": "keyDown" if text else "rawKeyDown", "modifiers": modifiers | shift, "text": text}
        )
        ups.append(event | {"type": "keyUp", "modifiers": before | shift})
    return [*downs, *reversed(ups)]


async def strike(tab: Tab, chord: list[str]) -> None:
    for event in events(chord):
        await tab.send("Input.dispatchKeyEvent", **event)
