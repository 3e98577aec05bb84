"""Find the numbers in text, however they are grouped, signed and scaled."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

SCALES = {"thousand": 3, "million": 6, "mn": 6, "billion": 9, "bn": 9, "trillion": 12, "tn": 12}
_LETTER_SCALES = {"k": 3, "K": 3, "M": 6, "B": 9}
_MINUS = "-−–‐‑"
_GAP = "[ \u00a0\u202f\u2009\u2007'’]"
_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_RUN = re.compile(
    rf"""
    (?: (?P<whole>\d+[ ]?)? (?P<vulgar>[{_VULGAR}])
      | (?P<digits> (?<![\d:/]) [1-9]\d{{0,2}} (?:{_GAP}\d{{3}}(?!\d))+ (?:[.,]\d+)? | \d+ (?:[.,]\d+)*
                  | (?<![\w.)\]]) \.\d+ )
        (?: [eE] (?P<exponent>[-+]?\d{{1,3}}) \b )? )
    (?: \s? (?P<scale>(?i:{"|".join(SCALES)})) \b
      | (?P<letter>[kKMB]) \b
      | \s? (?P<percent> \\?% | (?i:per\s?cent) \b ) )?
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"(?:\d*+[.,])?\d++")
# Thousands, or India's lakhs, with the other mark before the decimals.
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])(?:\d{3}\2)*\d{3}|[1-9]\d?(,)(?:\d\d,)+\d{3})(?:([.,])(\d+))?")


class Numeral(NamedTuple):
    """A number as it was written. `text[start:end]` holds its sign, its digits and any `million` or `%`."""

    values: tuple[float, ...]
    """Its readings, the English one first. Only the likes of `1,234`, `1.234` and `minus 5` have two."""
    start: int
    end: int
    percent: bool = False
    """`12%` has the value 12."""


def find_numbers(text: str) -> list[Numeral]:
    """Every number in the text, in order. Digits inside a name (`A4`) or a version (`1.2.3`) are no number."""
    return list(_numbers(text))


@lru_cache(maxsize=1024)
def _numbers(text: str) -> tuple[Numeral, ...]:
    """Each of a rubric's values is sought in the same few texts."""
    return tuple(numeral for run in _RUN.finditer(text) for numeral in _numerals(text, run))


def _numerals(text: str, run: re.Match[str]) -> Iterator[Numeral]:
    start = run.start()
    before = text[max(start - 4, 0) : start]
    if before[-1:].isalpha() and not re.search(r"\d[xX]$|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD)$", before):
        return
    readings = _readings(run)
    if not readings and "." not in run["digits"]:  # A list with no spaces: 1,2,3.
        for item in re.finditer(r"\d+", run["digits"]):
            yield Numeral((float(item[0]),), start + item.start(), start + item.end())
    if not readings:
        return
    power = int(run["exponent"] or 0) + SCALES.get((run["scale"] or "").lower(), _LETTER_SCALES.get(run["letter"], 0))
    # A dash that follows a word or a number is a hyphen or a range.
    negative = bool(before) and before[-1] in _MINUS and not re.search(rf"[\w%°{_MINUS}].$", before)
    values = tuple(float(Decimal(f"{'-' * negative}{reading}e{power}")) + 0.0 for reading in readings)
    if re.search(r"(?i)(?<![\d%] )(?<!or )\bminus \Z", text[max(start - 9, 0) : start]):  # A sign, or a subtraction.
        values = (*(-value for value in values), *values)
    yield Numeral(values, start - negative, run.end(), bool(run["percent"]))


def _readings(run: re.Match[str]) -> list[str]:
    """The digits with no grouping and a decimal point, for each way to read them."""
    if run["vulgar"]:
        return [f"{float((run['whole'] or '0')[:15]) + unicodedata.numeric(run['vulgar']):.12f}"]
    digits, gaps = re.subn(_GAP, "", run["digits"])
    readings = [digits.replace(",", ".")] if _PLAIN.fullmatch(digits) else []
    grouped = None if gaps else _GROUPED.fullmatch(digits)
    if grouped and (mark := grouped[2] or grouped[3]) != grouped[4]:
        ungrouped = f"{grouped[1].replace(mark, '')}.{grouped[5] or 0}"
        readings.insert(0 if mark == "," else 1, ungrouped)
    return readings
