"""Press and hold keys, and type any Unicode. These functions block: call them through `display.use`."""

from itertools import chain, takewhile

from Xlib import X
from Xlib.ext import xtest

from . import Refusal
from .display import await_manager, catch_up, server
from .keymap import keymap, symbol_of
from .keys import chords

NOT_RESPONDING = "the program in front is not responding, so some keys may not have been pressed"
_TOO_MANY = "too many keys would be down at once"

held: dict[str, list[int]] = {}
"""The keys that are being held, by name, each with the codes that it keeps down."""


def understood(keys: str) -> list[list[str]]:
    """The chords, once every name in them is known: a mistake must not leave them half pressed."""
    found = chords(keys)
    for name in chain(*found):
        symbol_of(name)
    return found


def prepare_to_type(text: str) -> None:
    """Refuse text with a character that no key gives, and switch Caps Lock off."""
    for char in text:
        symbol_of(char)
    if server().screen().root.query_pointer().mask & X.LockMask:
        press(["Caps_Lock"])


def type_some(text: str, most: int) -> int:
    """Type the start of the text, and return how many characters that was. The rest may need other keys borrowed."""
    if not keymap().has(symbol_of(text[0])):
        _borrow([symbol_of(char) for char in text])
    symbols = list(takewhile(keymap().has, map(symbol_of, text[:most])))
    if not symbols:
        raise Refusal(_TOO_MANY)
    for symbol in symbols:
        _stroke([symbol])
    server().sync()
    return len(symbols)


def press(chord: list[str]) -> None:
    """Press the keys in order, and let go of those that are not being held."""
    _stroke([symbol_of(name) for name in chord])
    server().flush()


def hold(names: list[str]) -> list[str]:
    """Press keys and keep them down. Returns those that were not being held already."""
    new = [name for name in dict.fromkeys(names) if name not in held]
    _provide([symbol_of(name) for name in new])
    for name in new:
        codes = keymap().codes(symbol_of(name))
        _send(X.KeyPress, [code for code in codes if code not in _down()])
        held[name] = codes
    await_manager()
    return new


def release(names: list[str]) -> None:
    """Let go of keys, the last first. One that is not being held is passed over."""
    for name in reversed(names):
        if keymap().has(symbol := symbol_of(name)):
            key = keymap().codes(symbol)[-1]  # "a" and "A" are one key.
            codes = [code for other in list(held) if held[other][-1] == key for code in held.pop(other)]
            _send(X.KeyRelease, [code for code in reversed(codes) if code not in _down()])
    server().sync()


def repeats(name: str) -> bool:
    """Whether a key that is being held would repeat on a real keyboard."""
    return held[name][-1] not in keymap().modifiers


def _stroke(symbols: list[int]) -> None:
    _provide(symbols)
    *modifiers, key = dict.fromkeys(code for symbol in symbols for code in keymap().codes(symbol))
    modifiers = [code for code in modifiers if code not in _down()]
    _send(X.KeyPress, modifiers)
    if key not in _down():
        _send(X.KeyPress, [key])
        _send(X.KeyRelease, [key])
    elif key not in keymap().modifiers:
        _send(X.KeyRelease, [key])
        _send(X.KeyPress, [key])
    if len(symbols) > 1:
        await_manager()  # Its window switcher sees Alt come up only once it has taken the keyboard.
    _send(X.KeyRelease, modifiers[::-1])


def _provide(symbols: list[int]) -> None:
    if not all(map(keymap().has, symbols)):
        _borrow(symbols)
    if not all(map(keymap().has, symbols)):
        raise Refusal(_TOO_MANY)


def _borrow(symbols: list[int]) -> None:
    # A program looks a key up only when it gets to it, so keys in its queue must keep their meaning.
    if not catch_up(60):
        raise Refusal(NOT_RESPONDING)
    keymap().borrow(symbols, _down())


def _down() -> set[int]:
    return set(chain(*held.values()))


def _send(kind: int, codes: list[int]) -> None:
    for code in codes:
        xtest.fake_input(server(), kind, code)
