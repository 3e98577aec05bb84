"""An adult's age, in digits or in words."""

import re
from collections.abc import Iterator
from datetime import date

from deskwork.checks.values.base import Mention, Value
from deskwork.checks.values.dates import Date

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AGE = re.compile(
    rf"""(?<!\d[.,:]) \b (?P<digits>[2-9]\d) (?=\b|y) (?![.,:]\d)
    | \b (?P<tens>{"|".join(_TENS)}) (?:[-‐‑–\ ] (?P<units>{"|".join(_UNITS[1:])}))? \b""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


class Age(Value):
    """From 20 to 99: `34`, `a 34-year-old` or `thirty-four`. The day in a date is no age."""

    def __init__(self, years: int) -> None:
        if not 20 <= years <= 99:
            raise ValueError("an age is from 20 to 99: use Number for others")
        self.years = years

    def __str__(self) -> str:
        return f"the age {self.years}"

    def mentions(self, text: str) -> Iterator[Mention]:
        in_dates = {at for each in Date(date(2000, 1, 1)).mentions(text) for at in range(each.start, each.end)}
        for found in _AGE.finditer(text):
            if found.start() not in in_dates:
                yield Mention(*found.span(), _years(found) == self.years)


def _years(found: re.Match[str]) -> int:
    if found["digits"]:
        return int(found["digits"])
    return 10 * (_TENS.index(found["tens"].lower()) + 2) + _UNITS.index((found["units"] or "").lower())
