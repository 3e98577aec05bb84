"""Did a measure change between two runs of the same tasks? The test, its interval and its verdict."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, fsum, prod
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

from deskwork.scoring.intervals import ALPHA, Interval, Mean, sample_variance
from deskwork.scoring.permutation import Stratum, permutation_test
from deskwork.scoring.record import Record

Scope = Literal["fixed", "similar"]
"""What the question is about: these very tasks, or tasks like them, of which the families are a sample."""
Direction = Literal["better", "worse", "unclear"]

POWER = 0.8
JUST_ABOVE_ZERO = 1e-9
"""An interval's end when the test rules out 0, and no size of change can be ruled out."""


class Pair(NamedTuple):
    """One task's values in each run, an attempt each. Neither side is empty."""

    family: str
    values: Stratum


class Change(Record):
    """`verdict` is unclear exactly when `p` is over 0.05, and exactly when `interval` holds 0 or is None."""

    before: float | None = None
    after: float | None = None
    change: float | None = None
    interval: Interval | None = None
    """None also for an amount, such as time, of which there are too few values to bound."""
    p: float | None = None
    exact: bool = True
    """False if `p` comes from random draws."""
    verdict: Direction = "unclear"
    tasks: int = 0
    """How many have a value in both runs. With none, every figure is None."""


def compare_pairs(pairs: Sequence[Pair], scope: Scope, *, fraction: bool) -> Change:
    """A fraction lies between 0 and 1, and more is better. Anything else is an amount spent, and less is better."""
    if not pairs:
        return Change()
    strata = _strata(pairs, scope)
    p, exact = permutation_test(strata)
    if scope == "fixed":
        mean = Mean.within([stratum.change for stratum in strata], strata)
    else:
        mean = Mean.between(_by_family(pairs))
    clear = p <= ALPHA
    interval = None
    if fraction:
        interval = agreeing(mean.bounded_interval(-1, 1), mean.value, clear)
    elif clear or _can_be_clear(strata):
        interval = agreeing((mean if mean.freedom else _pooled(strata[0])).t_interval(), mean.value, clear)
    return Change(
        before=fmean(fmean(pair.values.before) for pair in pairs),
        after=fmean(fmean(pair.values.after) for pair in pairs),
        change=mean.value,
        interval=interval,
        p=p,
        exact=exact,
        verdict="unclear" if not clear else "better" if (mean.value > 0) == fraction else "worse",
        tasks=len(pairs),
    )


def more_needed(pairs: Sequence[Pair], scope: Scope) -> int | None:
    """How many more repeats of each task in each run, or more families, would show the change 4 times in 5.

    It supposes that the true change is the one seen. None if none was seen.
    """
    strata = _strata(pairs, scope)
    total = fsum(stratum.change for stratum in strata)
    if abs(total) < JUST_ABOVE_ZERO:
        return None
    noise = fsum(2 * sample_variance([*stratum.before, *stratum.after]) for stratum in strata)
    multiple = (NormalDist().inv_cdf(1 - ALPHA / 2) + NormalDist().inv_cdf(POWER)) ** 2 * noise / total**2
    if scope == "similar":
        return max(1, ceil(multiple * len(strata)) - len(strata))
    return max(1, ceil(multiple) - round(fmean(min(map(len, stratum)) for stratum in strata)))


def _strata(pairs: Sequence[Pair], scope: Scope) -> list[Stratum]:
    if scope == "fixed":
        return [pair.values for pair in pairs]
    # Swapping a family's two sides turns its whole change round.
    return [Stratum([0.0], [fsum(changes)]) for changes in _by_family(pairs)]


def _by_family(pairs: Sequence[Pair]) -> list[list[float]]:
    changes = defaultdict(list)
    for pair in pairs:
        changes[pair.family].append(pair.values.change)
    return list(changes.values())


def _pooled(only: Stratum) -> Mean:
    """For one task that one of the runs tried once: the other run's spread has to serve for both."""
    many = max(only, key=len)
    variance = sample_variance(many) * (1 + 1 / len(many))
    return Mean(only.change, variance, 1, len(many) - 1, only.change, only.change)


def _can_be_clear(strata: Sequence[Stratum]) -> bool:
    return prod(stratum.arrangements for stratum in strata) >= 2 / ALPHA


def agreeing(interval: Interval, change: float, clear: bool) -> Interval:
    """The interval is approximate and the test is exact, so the test has the last word on whether 0 is in it."""
    low, high = interval
    if not clear:
        return min(low, 0.0), max(high, 0.0)
    edge = min(JUST_ABOVE_ZERO, abs(change))
    return (max(low, edge), high) if change > 0 else (low, min(high, -edge))
