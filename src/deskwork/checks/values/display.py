"""What a cell's number format makes of the number behind it."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskwork.checks.values.base import Entry
from deskwork.checks.values.numbers import find_numbers

_LESS_THAN_ZERO = re.compile(
    r"^[^\d]*[-−–▼▽↓]|\([^()]*\d[^()]*\)|\d\s*[-−▼▽↓]|\b(?:[CD]R|[SW]|(?i:loss|down|below|minus|south|west))\b"
)
_ONLY_A_SUM = re.compile(r"(?:[A-Z]{3}|[A-Z]{0,2}[$€£¥₹₩]|kr|zł|Kč|bn|[kKMB]|[\d\s.,'’%])+")
_FRACTION = re.compile(r"(?<![\d.,])(?:(\d+)\s+)?(\d+)/([1-9]\d*)")
_ZERO = re.compile(r"[^\w]*[-–—][^\w]*|free|nil|none", re.IGNORECASE)


class Display(NamedTuple):
    """The figure that a cell shows for its number."""

    shown: float
    exact: float
    """What it is a rounding of: the stored number, with the sign and the scale that the format gives it."""
    digits: int
    """How many significant digits it shows."""
    start: int
    end: int


@lru_cache(maxsize=4096)
def display(entry: Entry) -> Display | None:
    """The closest figure in the text that comes from the stored number. None if the format shows something else."""
    if entry.number is None:
        return None
    if entry.number == 0 and _ZERO.fullmatch(entry.text.strip()):
        return Display(0, 0, 0, 0, len(entry.text))
    size = abs(entry.number)

    def misfit(fit: Display) -> tuple[bool, float]:
        return not math.isclose(abs(fit.exact), size), abs(fit.shown - fit.exact) / (abs(fit.exact) or 1)

    return min(_roundings(entry, entry.number), key=misfit, default=None)


def _roundings(entry: Entry, stored: float) -> Iterator[Display]:
    text = entry.text
    for size, step, start, end in _figures(text):
        # Each comma at the end of a format divides by a thousand.
        for divisor in (1, 1e3, 1e6, 1e9) if size else (1,):
            if abs(size - abs(stored) / divisor) <= step / 2 + size * 1e-12:
                said = divisor if divisor == 1e6 and re.match(r"\s?m(?:io|ln|il)?\b", text[end:]) else 1
                sign = -1 if _is_negative(entry, stored, start) else 1
                digits = len(f"{size / (step or 1):.0f}".lstrip("0"))
                yield Display(sign * size * said, sign * abs(stored) / divisor * said, digits, start, end)
                break


def _figures(text: str) -> Iterator[tuple[float, float, int, int]]:
    """The size of each reading of each figure, what its last digit is worth, its start and its end."""
    for numeral in find_numbers(text):
        mantissa = re.split(r"[eE][-+]?\d", text[numeral.start : numeral.end])[0]
        digits = float(re.sub(r"\D", "", mantissa)[:300] or 0)
        for value in numeral.values:
            size = abs(value) / (100 if numeral.percent else 1)
            # A zero does not tell its scale, and is a rounding of anything small.
            yield size, size / digits if size and digits else math.inf, numeral.start, numeral.end
    if fraction := _FRACTION.search(text):
        parts = float(fraction[3])
        yield float(fraction[1] or 0) + float(fraction[2]) / parts, 1 / parts, *fraction.span()


def _is_negative(entry: Entry, stored: float, start: int) -> bool:
    """Red is a minus only on a sum or a plain figure: a red 14 °C is warm."""
    if stored >= 0:
        return bool(re.match(r"[-−–]", entry.text[start:]))
    return bool(_LESS_THAN_ZERO.search(entry.text) or (entry.red and _ONLY_A_SUM.fullmatch(entry.text)))
