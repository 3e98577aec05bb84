"""Times of day, on either clock."""

import re
from collections.abc import Iterator
from datetime import time

from deskwork.checks.values.base import Entry, Mention, Value, ambiguity

_HALF = r"\s?(?P<{}>[ap])\.?\s?m\b\.?"
_TIME = re.compile(
    rf"""(?<![\d:.,$€£/]) (?:(?<!\w)|(?<=\dT)) (?:
        (?P<word>noon|midday|midnight)\b
      | (?P<hour>[01]?\d|2[0-4]) (?: (?P<mark>[:.h]) (?P<minute>[0-5]\d) (?::[0-5]\d)? )? (?![.,:]?\d)
        (?: {_HALF.format("half")} | (?P<oclock>\so['’]clock)
          | (?= \s?(?:[-–—]|to)\s? \d\d?(?:[:.]\d\d)? {_HALF.format("later")} ) )?
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class Time(Value):
    """A time of day, to the minute."""

    def __init__(self, moment: time, *, within_minutes: int = 0) -> None:
        self.minute = moment.hour * 60 + moment.minute
        self.within_minutes = within_minutes
        self.mechanism = "tolerance" if within_minutes else "exact"

    def __str__(self) -> str:
        return _spell(self.minute) + (f" ± {self.within_minutes} minutes" if self.within_minutes else "")

    def mentions(self, text: str) -> Iterator[Mention]:
        for start, end, minutes in find_times(text):
            yield Mention(start, end, any(map(self._near, minutes)), ambiguity(text[start:end], map(_spell, minutes)))

    def stated(self, entry: Entry) -> list[Mention]:
        if entry.number is not None and ":" in entry.text:  # A spreadsheet counts time in days.
            minute = minute_of_day(entry.number)
            shown = (each for _, _, readings in find_times(entry.text) for each in readings)
            # A format cuts the seconds off, where the minute is rounded.
            if entry.as_stored or any((minute - each) % 1440 <= 1 for each in shown):
                return [Mention(0, len(entry.text), self._near(minute))]
        return list(self.mentions(entry.text))

    def _near(self, minute: int) -> bool:
        return min((minute - self.minute) % 1440, (self.minute - minute) % 1440) <= self.within_minutes


def minute_of_day(days: float) -> int:
    """The time that a spreadsheet shows for this number, in minutes since midnight."""
    return round(days % 1 * 1440) % 1440


def find_times(text: str) -> Iterator[tuple[int, int, list[int]]]:
    """The start, the end and the readings of each time, in minutes since midnight."""
    for match in _TIME.finditer(text):
        if match["word"]:
            yield *match.span(), [0 if match["word"].lower() == "midnight" else 720]
            continue
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        # In prose, a lone 14 or 14.30 is more likely a number.
        dotted_alone = match["mark"] == "." and match[0] == text.strip()
        if not (match["mark"] in (":", "h", "H") or dotted_alone or match["half"] or match["later"] or match["oclock"]):
            continue
        if hour > 12 or (not match["half"] and (match["hour"][0] == "0" or match["mark"] in ("h", "H"))):
            hours = [hour % 24]
        elif match["half"]:
            hours = [hour % 12 + 12 * (match["half"].lower() == "p")]
        else:
            hours = [hour, (hour + 12) % 24]
        yield *match.span(), [each * 60 + minute for each in hours]


def _spell(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"
