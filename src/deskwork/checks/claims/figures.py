"""Every figure that a text shows: dates, times, sums, percentages, measures and plain numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from deskwork.checks.claims.phrases import FILLER, blanked, stem
from deskwork.checks.values import Age, AnyOf, Date, Duration, Money, Percent, Quantity, Time, Value
from deskwork.checks.values.amounts import Amount, spelt_numbers
from deskwork.checks.values.dates import find_dates
from deskwork.checks.values.durations import find_durations
from deskwork.checks.values.money import currencies, find_sums
from deskwork.checks.values.numbers import Numeral
from deskwork.checks.values.quantities import converted, numbers_and_fractions, unit_at
from deskwork.checks.values.times import find_times
from deskwork.checks.values.urls import find_urls

NO_YEAR = 1904
"""Stands for the year of a date that gives none. It is a leap year."""
_SECONDS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
CONTACT = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<![\w.,])(?:\+|0)(?:[ ()-]{0,2}\d){9,13}(?!\d)")
_CODE = re.compile(
    r"""\b[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2}\b | \#[\dA-Fa-f]{6}\b | \b\d{3,4}['’]?s\b | \b\d+(?:st|nd|rd|th)\b
    | \b(?!USD|EUR|GBP)[A-Za-z]+[-_]?\d[\w-]* | \b\d+[A-Za-z]+\d\w{3,} | \[\d+\] | \b10\.\d{4,}/\S+""",
    re.VERBOSE,
)
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_TWO_DIGITS = re.compile(
    rf"(?<!hundred )(?<!hundred and )\b(?a:(?P<tens>{'|'.join(_TENS)})(?:[-‑ ](?P<ones>{'|'.join(_ONES)}))?+)\b"
    r"(?!-[a-z]+(?:st|nd|rd|th)\b|[- ](?:thousand|million))",
    re.IGNORECASE,
)
_NOUN = re.compile(r"(?:\s?\+)?[ \u00a0-]([^\W\d]+)(?:[ -]([^\W\d]+))?")


class Measure(NamedTuple):
    """One reading of a figure. A date is an ordinal, a time is in minutes, and a duration in seconds."""

    kind: str
    amount: float
    unit: str = ""
    step: float = 0
    """The worth of its last digit."""

    def like(self, other: "Measure") -> "Measure | None":
        """This in the other's unit. None if they are of different kinds or currencies."""
        if self.kind != other.kind:
            return None
        if self.unit == other.unit:
            return self
        if self.kind == "money":
            return self if set(self.unit.split()) & set(other.unit.split()) else None
        amount, beyond = (converted(each, self.unit, other.unit) for each in (self.amount, self.amount + self.step))
        return Measure(self.kind, amount, other.unit, abs(beyond - amount))


class Slack(NamedTuple):
    """The share by which an amount may differ from a figure. With a `side`, it may only be over (1) or under (-1)."""

    share: float = 0
    side: int = 0

    def __bool__(self) -> bool:
        return bool(self.share)


EXACT = Slack()


@dataclass(frozen=True)
class Figure:
    """`text[start:end]`, with each way to read it."""

    start: int
    end: int
    measures: tuple[Measure, ...]
    numbers: tuple[Measure, ...] = ()
    """Its number as it is written, without the unit."""
    nouns: tuple[str, ...] = ()
    """The stems of what a plain number counts."""

    @property
    def kind(self) -> str:
        return self.measures[0].kind

    @property
    def is_whole(self) -> bool:
        return self.kind == "number" and self.measures[0].step >= 1

    @property
    def readings(self) -> tuple[Measure, ...]:
        """The likeliest one. `7.30` has two: a number, and then a time."""
        return (*self.numbers, self.measures[0]) if self.kind == "time" else self.measures[:1]


@lru_cache(maxsize=8192)
def find_figures(text: str) -> tuple[Figure, ...]:
    """In order. Addresses, phone numbers, ordinals and codes such as `A4` are no figures."""
    if not re.search(r"\d", text) and not any(_spelt(text)):
        return ()
    for start, end in [*find_urls(text), *(each.span() for each in CONTACT.finditer(text))]:
        text = blanked(text, start, end)
    found: list[Figure] = []
    for finder in (_dates, _codes, _sums, _clocks, _measures, _durations, _numbers):
        for figure in list(finder(text)):
            if "§" not in text[figure.start : figure.end]:
                found += [figure] if figure.measures else []
                text = blanked(text, figure.start, figure.end)
    finite = (each for each in found if all(math.isfinite(measure.amount) for measure in each.measures))
    return tuple(sorted(finite, key=lambda each: each.start))


def count_at(text: str, at: int) -> Figure | None:
    """The whole number that begins here, in digits or in words."""
    return next((each for each in find_figures(text) if each.start == at and each.is_whole), None)


def measure_of(value: Value) -> Measure | None:
    """The figure that a value stands for. None for words."""
    match value:
        case AnyOf():
            return measure_of(value.choices[0])
        case Date():
            return Measure("date", value.day.toordinal())
        case Time():
            return Measure("time", value.minute)
        case Age():
            return Measure("number", value.years)
        case Money():
            return Measure("money", value.amount, value.currency)
        case Percent():
            return Measure("percent", value.amount)
        case Duration():
            return Measure("duration", value.amount * _SECONDS[value.unit])
        case Quantity() if unit := unit_at(value.unit, 0):
            return Measure(unit[0], value.amount, unit[1])
        case Amount():
            return Measure("number", value.amount)
    return None


def agree(shown: Measure, known: Measure, slack: Slack = EXACT) -> bool:
    """Whether a figure gives a known amount, sign aside: as far as its digits go, or within the slack."""
    if shown.kind == "date":
        is_a_day = known.kind == "date" and 1 <= known.amount <= date.max.toordinal()
        return is_a_day and _same_day(*(date.fromordinal(int(each.amount)) for each in (shown, known)))
    if (mine := shown.like(known)) is None:
        return False
    gap, size = abs(abs(mine.amount) - abs(known.amount)), abs(known.amount)
    is_scaled = shown.kind in ("number", "money") and shown.step >= 1000  # As in "a £3 billion company".
    rounding = min(mine.step / 2, size * (0.15 if is_scaled else 0.05))
    has_slack = shown.kind != "time" and slack.side * (size - abs(mine.amount)) >= 0
    return gap <= max(rounding, size * slack.share * has_slack) + size * 1e-9


def shows(figure: Figure, known: Figure, slack: Slack = EXACT) -> bool:
    """Whether two figures can be the same. One without a unit is held only to the other's number."""
    if "number" in (figure.kind, known.kind):
        if known.kind == "date":
            years = (Measure("number", date.fromordinal(int(each.amount)).year) for each in known.measures)
            return any(agree(figure.measures[0], year) for year in years)
        return any(agree(one, other, slack) for one in figure.numbers for other in known.numbers)
    return any(agree(one, other, slack) for one in figure.measures for other in known.measures)


def fits(figure: Figure, result: Measure, slack: Slack = EXACT) -> bool:
    """Whether a figure can be this amount. Where one of them has no unit, the numbers are compared."""
    if any(agree(each, result, slack) for each in figure.measures):
        return True
    if result.kind in ("date", "time") or "number" not in (figure.kind, result.kind):
        return False
    scales = (1, 1 / 60, 1 / 3600) if result.kind == "duration" else (1, 1e6)  # A column may be in millions.
    paces = [Measure("number", each.amount, step=each.step) for each in figure.measures if each.kind == "pace"]
    lengths = [Measure("number", x.amount / 60, step=x.step / 60) for x in figure.measures if x.kind == "duration"]
    shown = (*figure.numbers, *paces, *lengths)
    return any(agree(each, Measure("number", result.amount * scale), slack) for each in shown for scale in scales)


def _same_day(one: date, other: date) -> bool:
    return one == other or (NO_YEAR in (one.year, other.year) and (one.month, one.day) == (other.month, other.day))


def _dates(text: str) -> Iterator[Figure]:
    for year, is_optional in ((2025, False), (NO_YEAR, True)):
        for start, end, days in find_dates(text, year, is_optional):
            if not re.fullmatch(r"\d+ (?:may|march)|(?:may|march) \d+", text[start:end]):  # The verbs.
                yield Figure(start, end, tuple(Measure("date", day.toordinal()) for day in days))


def _codes(text: str) -> Iterator[Figure]:
    return (Figure(*code.span(), ()) for code in _CODE.finditer(text))


def _sums(text: str) -> Iterator[Figure]:
    for numeral, signs in find_sums(text):
        figure = _plain(text, numeral, "money", " ".join(currencies(signs[0])))
        weights = (each._replace(kind="mass", unit="pound") for each in figure.numbers if "pound" in signs[0].lower())
        yield Figure(figure.start, figure.end, (*figure.measures, *weights), figure.numbers)


def _clocks(text: str) -> Iterator[Figure]:
    """`1:30` may be a time of day, or a length of time, and `7.30` a time or a number."""
    lengths = {start: (end, seconds) for start, end, seconds in find_durations(text) if ":" in text[start:end]}
    times = {start: (end, minutes) for start, end, minutes in find_times(text) if text[start].isdigit()}
    for start in sorted({*lengths, *times}):
        (first_end, minutes), (second_end, seconds) = (each.get(start, (0, [])) for each in (times, lengths))
        end = max(first_end, second_end)
        readings = [Measure("time", each) for each in minutes if text[start:end].count(":") < 2]
        readings += (Measure("duration", each, step=1) for each in seconds)
        if pace := re.match(r"\s?(?:min(?:ute)?s?)?\s?(?:/|per |a )(?:(km|kilomet\w+)|mi(?:le)?)\b", text[end:]):
            unit, end = "minute/kilometer" if pace[1] else "minute/mile", end + pace.end()
            readings = [Measure("pace", each / 60, unit, 1 / 60) for each in seconds[-1:]]
        if re.fullmatch(r"\d+\.\d+", text[start:end]):
            readings.append(Measure("number", float(text[start:end]), step=_step(text[start:end])))
        yield Figure(start, end, tuple(readings), tuple(each for each in readings if each.kind == "number"))


def _measures(text: str) -> Iterator[Figure]:
    for numeral in numbers_and_fractions(text):
        unit = None if numeral.percent else unit_at(text, numeral.end)
        written = text[numeral.end : unit[2]].strip(" -") if unit else ""
        if unit and written not in ("in", "ins", '"', "”") and not re.search(r"\d\s?h\w*\s?$", text[: numeral.start]):
            figure = _plain(text, numeral._replace(end=unit[2]), *unit[:2])
            millions = [Measure("number", each.amount * 1e6, step=each.step * 1e6) for each in figure.numbers]
            yield Figure(figure.start, figure.end, figure.measures, (*figure.numbers, *millions * (written == "m")))


def _durations(text: str) -> Iterator[Figure]:
    for start, end, seconds in find_durations(text):
        numerals = numbers_and_fractions(text[start:end])
        if numerals and text[end - 1] not in "'′’\"″”":
            last = text[start:end][numerals[-1].start :]
            scale = {"d": 86400, "h": 3600, "s": 1}.get(last.lstrip("0123456789.,½¼¾ -")[:1].lower(), 60)
            measures = tuple(Measure("duration", each, step=scale * _step(last)) for each in seconds)
            numbers = [Measure("number", each / 60) for each in seconds if numerals[1:]]
            yield Figure(start, end, measures, tuple(numbers) or _plain(text[start:end], numerals[0]).numbers)


def _numbers(text: str) -> Iterator[Figure]:
    for numeral in (*numbers_and_fractions(text), *_spelt(text)):
        figure = _plain(text, numeral, "percent" if numeral.percent else "number")
        after = _NOUN.match(text, numeral.end)
        nouns = [word.lower() for word in after.groups() if word] if after and after[1].lower() not in FILLER else []
        stems = tuple(stem(noun) for noun in nouns if noun not in FILLER)
        yield Figure(figure.start, figure.end, figure.measures, figure.numbers, stems)


def _spelt(text: str) -> Iterator[Numeral]:
    """Numbers from two to ninety-nine that are written as words."""
    yield from (Numeral((number,), start, end) for start, end, number in spelt_numbers(text) if number > 1)
    for found in _TWO_DIGITS.finditer(text):
        units = _ONES.index(found["ones"].lower()) + 1 if found["ones"] else 0
        if (number := 10 * (_TENS.index(found["tens"].lower()) + 2) + units) > 20:
            yield Numeral((number,), *found.span())


def _plain(text: str, numeral: Numeral, kind: str = "number", unit: str = "") -> Figure:
    written = text[numeral.start : numeral.end]
    readings = [(value, _step(written, value)) for value in numeral.values]
    measures = tuple(Measure(kind, value, unit, step) for value, step in readings)
    numbers = tuple(Measure("number", value, step=step) for value, step in readings)
    return Figure(numeral.start, numeral.end, measures, numbers)


def _step(written: str, value: float | None = None) -> float:
    """The value over its digits: 0.1 for 52.4, 100,000 for 1.2 million, and 100 million for 3,300 million."""
    found = re.search(r"\d(?:[\d.,\s]{0,30}\d)?", written)
    digits = int(re.sub(r"\D", "", found[0])) if found else 0
    if value is None:
        return 10.0 ** -len(decimals[1]) if (decimals := re.match(r"\d+[.,](\d+)", written)) else 1
    while digits >= 100 and not digits % 10 and abs(value) >= 1000 * digits and found and "." not in found[0]:
        digits //= 10
    ratio = abs(value) / digits if digits else 1
    return 10.0 ** round(math.log10(ratio)) if 0 < ratio < math.inf else 1


def is_year(amount: float) -> bool:
    """Whether a plain number could be a year."""
    return amount % 1 == 0 and 1700 <= amount <= 2100
