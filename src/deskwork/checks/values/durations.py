"""Lengths of time: 142 min, 2 h 22, 2:22."""

import re
from collections.abc import Iterator
from typing import Literal

from deskwork.checks.values.amounts import Amount, bare, figure
from deskwork.checks.values.base import Entry, Mention, ambiguity
from deskwork.checks.values.numbers import find_numbers

Unit = Literal["days", "hours", "minutes", "seconds"]
_SECONDS: dict[Unit, int] = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_SPELLINGS = {
    "days": "days?|d",
    "hours": "hours?|hrs?|h",
    "minutes": "minutes?|mins?|mn|m|['′’]",
    "seconds": 'seconds?|secs?|s|["″”]',
}
_UNIT = "|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _SPELLINGS.items())
_FIGURE = r"\d+(?:[.,]\d+)*[½¼¾]?"
_PART = re.compile(rf"(?P<figure>{_FIGURE})(?:[^\S\n]|-)?(?:{_UNIT})(?![^\W\d])", re.IGNORECASE)
_JOIN = re.compile(r"\.?,?[^\S\n]*(?:and |& )?", re.IGNORECASE)
# The minutes of `2 h 22`, but not the 3 of `2 h 3 stars`.
_TAIL = re.compile(r"[^\S\n]?([0-5]\d|\d$)(?![.,:]?\d|\w)")
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?(?![\d:])(?:\s?(?:(h|hrs?|hours?)|mins?)\b)?", re.I)
_START = re.compile(r"(?:(?<![\w.,:])|(?<=\bPT))\d")
_IN_HEADING = re.compile(rf"(?<![\w'’])(?:{_UNIT})(?!\w)", re.IGNORECASE)


class Duration(Amount):
    """An amount of time. A bare number in a cell is in its header's unit, or else in this one."""

    _has_a_unit = True

    def __init__(self, amount: float, unit: Unit = "minutes", *, within: float = 0, relative: float = 0) -> None:
        super().__init__(amount, within=within, relative=relative)
        self.unit = unit

    def __str__(self) -> str:
        return f"{super().__str__()} {self.unit}"

    def mentions(self, text: str) -> Iterator[Mention]:
        for start, end, seconds in find_durations(text):
            yield self._lasting(text, start, end, seconds)

    def stated(self, entry: Entry) -> list[Mention]:
        if entry.number is not None and _CLOCK.search(entry.text):  # A spreadsheet counts time in days.
            # It also takes a typed 5:30 for hours, and shows it so, when minutes were meant.
            scales = (86400, 1440) if entry.text.count(":") == 1 else (86400,)
            return [self._lasting(entry.text, 0, len(entry.text), [round(entry.number * s, 3) for s in scales])]
        if number := bare(entry):
            named = _IN_HEADING.search(re.sub(r"\(s\)|(?:per |/)\w+", "", entry.heading))
            scale = _seconds_in(named) if named else _SECONDS[self.unit]
            factor = scale / _SECONDS[self.unit]
            exact = self.amount / factor
            # 142 minutes is 2.37 hours, as near as two decimals can say.
            readings = [
                self.amount if factor > 1 and value == round(exact, 2) else value * factor for value in number.values
            ]
            return [self.weigh(entry.text, number, readings)]
        return list(self.mentions(entry.text))

    def _means_as_shown(self, entry: Entry) -> Mention | None:
        """A clock format may drop the seconds of a long time, but not its hours or days."""
        if entry.number is None or not _CLOCK.search(entry.text):
            return super()._means_as_shown(entry)
        stored = entry.number * 86400
        leeway = max(self.tolerance * _SECONDS[self.unit], min(60, abs(stored) * 0.05), 1)
        shown = (seconds for _, _, readings in find_durations(entry.text) for seconds in readings)
        if any(abs(seconds - abs(stored)) <= leeway for seconds in shown):
            return self.means(entry._replace(as_stored=True))
        return self.means(entry._replace(number=None))

    def _lasting(self, text: str, start: int, end: int, seconds: list[float]) -> Mention:
        readings = [each / _SECONDS[self.unit] for each in seconds]
        note = ambiguity(text[start:end], (f"{figure(round(reading, 2))} {self.unit}" for reading in readings))
        return Mention(start, end, any(map(self.near, readings)), note)


def find_durations(text: str) -> Iterator[tuple[int, int, list[float]]]:
    """The start, the end and the readings in seconds of each length of time in the text."""
    end = 0
    for digit in _START.finditer(text):
        if digit.start() >= end and (found := _clock(text, digit.start()) or _parts(text, digit.start())):
            end = found[0]
            yield digit.start(), *found


def _clock(text: str, start: int) -> tuple[int, list[float]] | None:
    clock = _CLOCK.match(text, start)
    if not clock:
        return None
    small = int(clock[1]) * 60 + int(clock[2])
    fraction = float((clock[4] or "0").replace(",", "."))
    if clock[3]:
        return clock.end(), [small * 60 + int(clock[3]) + fraction]
    if fraction or clock[0].lower().endswith(("min", "mins")):
        return clock.end(), [small + fraction]
    return clock.end(), [small * 60] if clock[5] else [small * 60, small]


def _parts(text: str, start: int) -> tuple[int, list[float]] | None:
    """Figures with ever smaller units, such as `2 hours and 22 minutes`."""
    totals, end, at, last = [0.0], start, start, 10**6
    while (part := _PART.match(text, at)) and _seconds_in(part) < last and (numbers := find_numbers(part["figure"])):
        last, end = _seconds_in(part), part.end()
        totals = [total + value * last for total in totals for value in numbers[0].values]
        at = join.end() if (join := _JOIN.match(text, end)) else end
    if last in (3600, 60) and (tail := _TAIL.match(text, end)) and (last == 3600 or tail[0].isdigit()):
        totals, end = [total + int(tail[1]) * last / 60 for total in totals], tail.end()
    return (end, totals) if end > start else None


def _seconds_in(match: re.Match[str]) -> int:
    return next(seconds for unit, seconds in _SECONDS.items() if match[unit])
