"""From a key's name or a character to the key that gives it. These functions block: call them through `display.use`."""

from collections.abc import Collection
from functools import cache

from Xlib import XK

from . import Refusal
from .display import server
from .keys import folded

_HIGH_FUNCTION_KEYS = range(191, 203)
"""F13 to F24, which do nothing. Chromium takes most other keys for what they were made for, whatever they give."""
_LENDING_RANGE = range(136, 256)
"""Keys are borrowed from here, above those that are in common use."""


class Keymap:
    """Finds the key for a symbol. A symbol that the keyboard lacks borrows one of its unused keys."""

    def __init__(self) -> None:
        first, last = server().display.info.min_keycode, server().display.info.max_keycode
        rows = dict(enumerate(server().get_keyboard_mapping(first, last - first + 1), first))
        self._rows = {code: rows[code] for code in _LENDING_RANGE}
        unused = [code for code, row in self._rows.items() if not any(row)]
        self._spare = list(dict.fromkeys([*_HIGH_FUNCTION_KEYS, *unused]))
        self._keys = {
            row[level]: (code, bool(level))
            for level in (1, 0)
            for code, row in reversed(rows.items())
            if code not in self._spare
        }
        self._borrowed: dict[int, int] = {}
        self.modifiers = {code for codes in server().get_modifier_mapping() for code in codes}

    def has(self, symbol: int) -> bool:
        return symbol in self._keys or symbol in self._borrowed

    def codes(self, symbol: int) -> list[int]:
        """The keys to press for a symbol that it has: Shift first, if that is needed."""
        code, shifted = self._keys.get(symbol) or (self._borrowed[symbol], False)
        return [self._keys[XK.XK_Shift_L][0], code] if shifted else [code]

    def borrow(self, symbols: list[int], held: Collection[int]) -> None:
        """Give keys to as many of the symbols as there is room for, in order. Those not held lose theirs."""
        self._borrowed = {symbol: code for symbol, code in self._borrowed.items() if code in held}
        lacking = dict.fromkeys(symbol for symbol in symbols if not self.has(symbol))
        for symbol, code in zip(lacking, (code for code in self._spare if code not in held), strict=False):
            self._borrowed[symbol] = code
            self._rows[code] = [symbol, symbol, *[0] * (len(self._rows[code]) - 2)]
        # In one request, since every program reads the whole keyboard again after each.
        server().change_keyboard_mapping(_LENDING_RANGE.start, [tuple(row) for row in self._rows.values()])


keymap = cache(Keymap)


def symbol_of(name: str) -> int:
    """X's number for a key's name or for one character."""
    if len(name) > 1:
        if symbol := XK.string_to_keysym(name) or _symbols().get(folded(name)):
            return int(symbol)
        raise Refusal(f"there is no key named {name!r}: use names such as Enter, Tab, Esc, Down, F5, a or ctrl+s")
    point = ord(name)
    if point < 0x20 or 0x7F <= point < 0xA0 or 0xD800 <= point < 0xE000:
        raise Refusal(f"U+{point:04X} is not a character that can be typed")
    return point if point < 0x100 else 0x01000000 + point


@cache
def _symbols() -> dict[str, int]:
    for group in ("xkb", "xf86", "korean"):
        XK.load_keysym_group(group)
    return {folded(name[3:]): symbol for name, symbol in vars(XK).items() if name.startswith("XK_")}
