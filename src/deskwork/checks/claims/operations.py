"""The results that a writer could work out from some figures."""

import math
import statistics
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate, combinations, permutations

from deskwork.checks.claims.figures import NO_YEAR, Figure, Measure

MOST_ROWS, _FEW = 60, 5
_DAYS = {"week": 7, "month": 30.44, "year": 365.25}
_MOMENTS = ("date", "time")


def summable(group: Sequence[Measure]) -> list[Measure]:
    """A column of amounts may also hold dates or times, such as one over each day's rows."""
    return [each for each in group if each.kind not in _MOMENTS]


def totals(group: Sequence[Measure]) -> list[Measure]:
    """The sum, mean, median and extremes, and the sums of the gains and of the losses."""
    if not (group := summable(group)):
        return []
    amounts = [each.amount for each in group]
    gains, losses = sum(each for each in amounts if each > 0), sum(each for each in amounts if each < 0)
    middles = sum(amounts) / len(amounts), statistics.median(amounts)
    results = dict.fromkeys((sum(amounts), *middles, min(amounts), max(amounts), gains, losses))
    return [group[0]._replace(amount=each, step=0) for each in results if each]


def running_sums(group: Sequence[Measure]) -> Iterator[Measure]:
    """The sum of every unbroken stretch, such as one day's rows."""
    group = summable(group[:MOST_ROWS])
    amounts = [each.amount for each in group]
    for start in range(len(amounts)):
        yield from (group[0]._replace(amount=each) for each in accumulate(amounts[start:]))


def leading_sums(group: Sequence[Measure]) -> Iterator[Measure]:
    """The sums of the first few, the largest few and the smallest few."""
    group = summable(group)
    amounts = [each.amount for each in group]
    for order in (amounts, sorted(amounts), sorted(amounts, reverse=True)):
        yield from (group[0]._replace(amount=each) for each in accumulate(order[:_FEW]))


def leading_shares(group: Sequence[Measure], figure: Figure) -> list[Measure]:
    """Those sums in per cent of the whole."""
    whole = sum(each.amount for each in summable(group)) if figure.kind == "percent" else 0
    return [Measure("percent", 100 * each.amount / whole) for each in leading_sums(group) if whole]


def notable(group: Sequence[Measure]) -> list[Measure]:
    """Those that one would compare: all of a few, or else the first, the last and the extremes."""
    ranked = sorted(group, key=lambda each: each.amount)
    return list(group if len(group) <= _FEW else dict.fromkeys((group[0], group[-1], ranked[0], *ranked[-2:])))


def just_under(operands: Sequence[Measure], figure: Figure) -> list[Measure]:
    """Where a band ends: 24.99, if the next begins at 25."""
    shown = figure.measures[0]
    is_nines = shown.step < 1 and round(shown.amount + shown.step, 6) % 1 == 0
    return [each._replace(amount=each.amount - shown.step) for each in operands if is_nines]


def mean_rates(groups: Sequence[Sequence[Measure]]) -> Iterator[Measure]:
    """One total over another, as for a pace, or over a number of days or people."""
    amounts = filter(None, map(summable, groups))
    sums = [group[0]._replace(amount=sum(each.amount for each in group)) for group in amounts]
    yield from (Measure("number", one.amount / other.amount) for one, other in permutations(sums, 2) if other.amount)
    yield from (total._replace(amount=total.amount / by) for total in sums for by in (2, 3, 7))


def sums(operands: Sequence[Measure]) -> Iterator[Measure]:
    for one, other in combinations(operands, 2):
        if one.kind not in _MOMENTS and (same := _alike(other, one)):
            yield one._replace(amount=one.amount + same.amount)


def differences(operands: Sequence[Measure], figure: Figure) -> Iterator[Measure]:
    """Also the time between two moments, and a moment so much before or after another."""
    for one, other in permutations(operands[:MOST_ROWS], 2):
        if one.kind == "date":
            yield from _from_a_date(one, other, figure)
        elif one.kind == other.kind == "time":
            yield Measure("duration", (one.amount - other.amount) * 60)
        elif one.kind == "time" and other.kind in ("duration", "number"):
            minutes = other.amount / 60 if other.kind == "duration" else other.amount
            yield from (Measure("time", (one.amount + sign * minutes) % 1440) for sign in (1, -1))
        elif one.kind != "time" and (same := _alike(other, one)):
            yield one._replace(amount=one.amount - same.amount)


def ratios(operands: Sequence[Measure], figure: Figure) -> Iterator[Measure]:
    """Shares and changes in per cent, and multiples."""
    for one, other in permutations(operands[:MOST_ROWS] if figure.kind in ("percent", "number") else (), 2):
        if one.kind not in _MOMENTS and (same := _alike(other, one)) and same.amount:
            ratio = one.amount / same.amount
            percents = Measure("percent", 100 * ratio), Measure("percent", 100 * ratio - 100)
            yield from percents if figure.kind == "percent" else (*percents, Measure("number", ratio))


def products(operands: Sequence[Measure], figure: Figure) -> Iterator[Measure]:
    """One figure times or over another of another kind, or a number of months or weeks."""
    factors = [*operands, *(Measure("number", each) for each in (2, 12, 52, 52 / 12))]
    for one in (each for each in operands if each.kind not in _MOMENTS):
        first = Measure("number", one.amount / 60) if (one.kind, figure.kind) == ("duration", "pace") else one
        for other in (each for each in factors if each.amount and each.kind not in _MOMENTS):
            by = other.amount / (100 if other.kind == "percent" else 1)
            if other.kind != one.kind or one.kind == "number":
                yield from (first._replace(amount=each) for each in (first.amount * by, first.amount / by))


def _alike(measure: Measure, other: Measure) -> Measure | None:
    """A column of plain numbers may be in the unit of the figure beside it."""
    is_plain = "number" in (measure.kind, other.kind) and not {measure.kind, other.kind} & {*_MOMENTS, "duration"}
    return measure.like(other) or (measure if is_plain and min(abs(measure.amount), abs(other.amount)) > 10 else None)


def _from_a_date(one: Measure, other: Measure, figure: Figure) -> Iterator[Measure]:
    year = date.fromordinal(int(one.amount)).year
    if other.kind == "date" and (year == NO_YEAR) == (date.fromordinal(int(other.amount)).year == NO_YEAR):
        days = abs(one.amount - other.amount)
        yield from (Measure("duration", (days + extra) * 86400) for extra in (0, 1))
        lengths = [_DAYS[noun] for noun in figure.nouns if noun in _DAYS] or [_DAYS["year"]]
        yield from (Measure("number", whole(days / each)) for each in lengths for whole in (math.floor, math.ceil))
    elif other.kind == "number" and 1000 < other.amount < 2200 and year != NO_YEAR:
        yield from (Measure("number", year - other.amount - extra) for extra in (0, 1))
    elif other.kind in ("number", "duration") and figure.kind == "date":
        days = other.amount / (86400 if other.kind == "duration" else 1)
        later = (one.amount + each for each in range(int(days) + 1 if 0 <= days <= 7 else 0))
        yield from (Measure("date", each) for each in later if each <= date.max.toordinal())
