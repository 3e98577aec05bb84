"""Read a column as numbers that can be compared. The column settles what a cell leaves open."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from math import isfinite, log1p
from statistics import median

from deskwork.checks.values import Entry
from deskwork.checks.values.dates import find_dates
from deskwork.checks.values.durations import find_durations
from deskwork.checks.values.notation import in_figures
from deskwork.checks.values.numbers import find_numbers
from deskwork.checks.values.quantities import in_one_unit
from deskwork.checks.values.times import find_times

_DAY_ZERO = datetime(1899, 12, 30)
_TWO_CANDIDATES = re.compile(r"\d[^\s\d]*+\s++or\s++[^\s\d]*+\d")
_ANY_YEAR = 2020  # A leap year, for dates that give none.


def magnitudes(entries: Sequence[Entry]) -> list[list[float | None]]:
    """A number for each cell, or None. There are two lists if no date shows whether days or months come first."""
    dated = [_days(entry) for entry in entries]
    if any(dated):
        orders = [[days[order] if days else None for days in dated] for order in (0, 1)]
        return sorted(orders, key=lambda order: order.count(None))[
            : 2 if orders[0].count(None) == orders[1].count(None) else 1
        ]
    measured = in_one_unit([entry.text if entry.number is None else "" for entry in entries])
    readings = [measure or _readings(entry) for entry, measure in zip(entries, measured, strict=True)]
    readings = [[number for number in each if isfinite(number)] for each in readings]
    sure = {entry.text: each[0] for entry, each in zip(entries, readings, strict=True) if len(each) == 1}
    marks = {mark for text in sure for mark in re.findall(r"([.,])(?:\d\d?|\d{4,}|(?<=\b0.)\d+)\b", text)}
    usual = median(sure.values()) if sure else 0

    def settled(text: str, choices: Sequence[float]) -> float | None:
        if len(choices) < 2 or not sure:
            return choices[0] if choices else None
        if mark := re.search(r"\d([.,])\d{3}", text):  # It sets off decimals only if it does so in another cell.
            return (min if mark[1] in marks else max)(choices, key=abs)
        return min(
            choices, key=lambda minutes: abs(log1p(abs(minutes)) - log1p(abs(usual)))
        )  # 2:22 is like the others.

    return [[settled(entry.text, choices) for entry, choices in zip(entries, readings, strict=True)]]


def _days(entry: Entry) -> tuple[float | None, float | None] | None:
    """A date as a spreadsheet counts it: read with the day first, and with the month first."""
    if entry.moment:
        return ((entry.moment - _DAY_ZERO).total_seconds() / 86400,) * 2
    found = next(find_dates(entry.text, _ANY_YEAR, year_optional=True), None) if entry.number is None else None
    if not found:
        return None
    start, end, dates = found
    minutes = next((readings[0] for _, _, readings in find_times(entry.text[end:])), 0)
    days = [(datetime.combine(day, time()) - _DAY_ZERO).days + minutes / 1440 for day in dates]
    figures = re.match(r"(\d\d?)\W+\d", entry.text[start:end])
    if figures and len(days) == 1:
        return (days[0], None) if int(figures[1]) > 12 else (None, days[0])
    return days[0], days[-1]


def _readings(entry: Entry) -> Sequence[float]:
    text = in_figures(entry.text)
    if entry.number is not None:
        return [round(entry.number * 1440, 6) if re.search(r"\d:\d\d", text) else entry.number]
    if _TWO_CANDIDATES.search(text):  # Two candidates are no figure to work with.
        return []
    if re.search(r"[ap]\.?m\b|noon|midnight", text, re.IGNORECASE) and (clock := next(find_times(text), None)):
        return clock[2][:1]
    # A lone `m` is as likely metres or millions.
    if not re.fullmatch(r"[^a-z]*m\W*", text) and (length := next(find_durations(text), None)):
        return [seconds / 60 for seconds in length[2]]
    if not (found := find_numbers(text)):
        return [0] if text.lower() == "free" else []
    sign = -1 if re.fullmatch(r"[-−–][^\w\s]", text[: found[0].start]) else 1  # -$5
    return [sign * value / (100 if found[0].percent else 1) for value in found[0].values]
