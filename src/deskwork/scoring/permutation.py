"""A two-sided permutation test over independent strata: exact where that is cheap, and seeded otherwise."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb, fsum
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from numpy import float64
    from numpy.random import Generator
    from numpy.typing import NDArray

DRAWS = 9_999
_MOST_IN_A_STRATUM = 1_000
_MOST_IN_ALL = 200_000
"""How many outcomes are listed, before drawing takes over."""
_MOST_STEPS = 2_000_000
"""How much work the listing may take, shared among the strata. It grows with the cube of the repeats."""
_SMALL_STRATUM = 20
"""One of so few values is listed, whatever the work."""
_MOST_SHUFFLED = 1_000_000
"""How many values are in memory at once."""


class Stratum(NamedTuple):
    """Values which, if nothing has changed, could as well have fallen to the other side."""

    before: Sequence[float]
    after: Sequence[float]

    @property
    def change(self) -> float:
        return fmean(self.after) - fmean(self.before)

    @property
    def arrangements(self) -> int:
        return comb(len(self.before) + len(self.after), len(self.after))


class PValue(NamedTuple):
    p: float
    exact: bool


def permutation_test(strata: Sequence[Stratum]) -> PValue:
    """How often shuffling within each stratum makes the sum of their changes at least as large as it is."""
    import numpy as np

    # Sums that differ by rounding alone are ties, and a tie counts against significance.
    slack = 1e-9 * max(abs(value) for stratum in strata for side in stratum for value in side)
    observed = fsum(stratum.change for stratum in strata)
    if abs(observed) <= slack:
        return PValue(1.0, True)
    # One order of sides and strata, so that the draws do not depend on how the runs were named.
    sides = [stratum if observed > 0 else stratum[::-1] for stratum in strata]
    moving = [Stratum(*pair) for pair in sorted((sorted(a), sorted(b)) for a, b in sides if len({*a, *b}) > 1)]
    grain = slack / 1000
    listed = [_outcomes(stratum, grain, _MOST_STEPS // len(moving)) for stratum in moving]
    if whole := _convolved(listed, grain):
        sums, chances = whole
        return PValue(min(1.0, float(chances[np.abs(sums) >= abs(observed) - slack].sum())), True)
    generator, sums = np.random.default_rng(0), np.zeros(DRAWS)
    for stratum, outcomes in zip(moving, listed, strict=True):
        sums += generator.choice(outcomes[0], DRAWS, p=outcomes[1]) if outcomes else _shuffled(stratum, generator)
    # The arrangement that happened is one of the draws, or the test would reject too often.
    return PValue((1 + int((np.abs(sums) >= abs(observed) - slack).sum())) / (1 + DRAWS), False)


def _outcomes(stratum: Stratum, grain: float, steps: int) -> tuple[list[float], list[float]] | None:
    """Every change that shuffling can give, and its chance. None if there are too many, or it takes more steps."""
    pool, size = [round(value / grain) for side in stratum for value in side], len(stratum.after)
    ways: list[dict[int, int]] = [{0: 1}, *(defaultdict(int) for _ in range(size))]
    for seen, value in enumerate(pool, 1):
        for taken in range(min(seen, size), 0, -1):
            for total, count in ways[taken - 1].items():
                ways[taken][total + value] += count
            steps -= len(ways[taken - 1])
            if (steps < 0 and len(pool) > _SMALL_STRATUM) or len(ways[taken]) > _MOST_IN_A_STRATUM:
                return None
    whole, arrangements = sum(pool), stratum.arrangements
    changes = [grain * (total / size - (whole - total) / len(stratum.before)) for total in ways[size]]
    return changes, [count / arrangements for count in ways[size].values()]


def _convolved(
    listed: Sequence[tuple[list[float], list[float]] | None], grain: float
) -> "tuple[NDArray[float64], NDArray[float64]] | None":
    import numpy as np

    sums, chances, work = np.zeros(1), np.ones(1), 0
    for outcomes in listed:
        if outcomes is None or (work := work + len(sums) * len(outcomes[0])) > _MOST_IN_ALL:
            return None
        every = np.add.outer(outcomes[0], sums).ravel()
        order = np.argsort(every, kind="stable")
        starts = np.flatnonzero(np.diff(every[order], prepend=-np.inf) > 100 * grain)
        chances = np.add.reduceat(np.outer(outcomes[1], chances).ravel()[order], starts)
        sums = every[order][starts]
    return sums, chances


def _shuffled(stratum: Stratum, generator: "Generator") -> "NDArray[float64]":
    """The change after each of DRAWS shuffles."""
    import numpy as np

    pool, size = [*stratum.after, *stratum.before], len(stratum.after)
    copies = Counter(pool)
    if 8 * len(copies) < len(pool):  # It is quicker to draw how many of each value fall to one side.
        after = (generator.multivariate_hypergeometric(list(copies.values()), size, DRAWS) * list(copies)).sum(axis=1)
    else:
        batches = np.array_split(range(DRAWS), 1 + DRAWS * len(pool) // _MOST_SHUFFLED)
        shuffles = (generator.permuted(np.tile(pool, (len(batch), 1)), axis=1) for batch in batches)
        after = np.concatenate([rows[:, :size].sum(axis=1) for rows in shuffles])
    return np.asarray(after / size - (fsum(pool) - after) / len(stratum.before))
