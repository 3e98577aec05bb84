"""Calendar dates, in figures or with the month's English name."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache

from deskwork.checks.values.base import Entry, Mention, Value, ambiguity

# Not from `calendar`, whose names follow the machine's locale.
_MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_MONTH = rf"(?:{'|'.join(_MONTHS)}|{'|'.join(month[:3] for month in _MONTHS)}|Sept)(?![a-z])\.?"
_DAY = r"\d\d?(?!\d)(?:st|nd|rd|th)?"
_DASH = "[-‐‑–]"
_DATE = re.compile(
    rf"""(?<![\w/])(?<!\d[.:])(?:
        (?P<y1>\d{{4}}) (?P<s1>[./]|{_DASH}) (?P<m1>\d\d?) (?P=s1) (?P<d1>\d\d?) (?!\d)
      | (?P<d2>\d\d?) (?P<s2>\.\ ?|/|{_DASH}) (?P<m2>\d\d?) (?P=s2) (?P<y2>\d{{4}}|\d\d) (?![./]?\d)
      | (?P<d3>{_DAY}) (?:\.?\s*|\s+of\s+|[/]|{_DASH}) (?P<m3>{_MONTH})
        (?: (?:,?\s*|/|{_DASH}) (?P<y3>\d{{4}}|(?<![\s,])\d\d|\d\d\s*$) (?![\d:]) )?
      | (?P<m4>{_MONTH}) \s* (?:the\s)? (?P<d4>{_DAY}) (?: ,?\s* (?P<y4>\d{{4}}|\d\d\s*$) (?![\d:]) )?
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class Date(Value):
    """A day. With `year_optional`, `1 February` is enough, though another year is still wrong."""

    def __init__(self, day: date, *, within_days: int = 0, year_optional: bool = False) -> None:
        self.day = date(day.year, day.month, day.day)
        self.within_days = within_days
        self.year_optional = year_optional
        self.mechanism = "tolerance" if within_days else "exact"

    def __str__(self) -> str:
        return _spell(self.day) + (f" ± {self.within_days} days" if self.within_days else "")

    def mentions(self, text: str) -> Iterator[Mention]:
        for start, end, days in find_dates(text, self.day.year, self.year_optional):
            yield Mention(start, end, any(map(self._near, days)), ambiguity(text[start:end], map(_spell, days)))

    def stated(self, entry: Entry) -> list[Mention]:
        if entry.moment:
            day = entry.moment.date()
            return [Mention(0, len(entry.text), self._near(day) and (entry.as_stored or self._shows(entry.text, day)))]
        return list(self.mentions(entry.text))

    def _shows(self, text: str, day: date) -> bool:
        """Whether a date format, in any language or order, tells its reader this day."""
        text = re.sub(r"\d+:\d\d(?::\d\d)?(?:\s?[AP]M)?", " ", text)
        figures = [int(each) for each in re.findall(r"\d{1,8}", text)]
        if figures in ([day.year % 100, day.month, day.day], [int(f"{day:%Y%m%d}")]):
            return True
        if read := [days for _, _, days in find_dates(text, day.year, year_optional=True)]:
            has_year = any(find_dates(text, day.year)) or day.year in figures
            return all(day in days for days in read) and (has_year or self.year_optional)
        # A word is the month's name, or a weekday, which with its day is as clear.
        needed = Counter([day.day] if re.search(r"[^\W\d]{3}", text) else [day.day, day.month])
        rest = Counter(figures) - needed
        has_year = day.year in rest or day.year % 100 in rest
        return needed <= Counter(figures) and (has_year or self.year_optional)

    def _near(self, day: date) -> bool:
        return abs((day - self.day).days) <= self.within_days


@lru_cache(maxsize=1024)
def written_dates(text: str) -> tuple[re.Match[str], ...]:
    """What looks like a date. It is kept, since each of a task's dates is sought in the same texts."""
    return tuple(_DATE.finditer(text))


def find_dates(text: str, near_year: int, year_optional: bool = False) -> Iterator[tuple[int, int, list[date]]]:
    """The start, the end and the readings of each date, day first. A short or missing year is the nearest one."""
    for match in written_dates(text):
        form = next(form for form in "1234" if match[f"d{form}"])
        day, month, year = match[f"d{form}"], match[f"m{form}"], (match[f"y{form}"] or "").strip()
        if not year and not year_optional:
            continue
        full_year = int(year or near_year)
        if len(year) == 2:
            full_year += round((near_year - full_year) / 100) * 100
        first = int("".join(filter(str.isdecimal, day)))
        second = (
            int(month) if month.isdigit() else [name[:3].lower() for name in _MONTHS].index(month[:3].casefold()) + 1
        )
        days = []
        for numbers in [(second, first), (first, second)] if form == "2" else [(second, first)]:
            with suppress(ValueError):
                days.append(date(full_year, *numbers))
        if days:
            yield match.start(), match.end(), days


def _spell(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
