"""Reach: the level at which success falls to a half, on a logistic curve. docs/projects.md gives the method."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp, fsum
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from deskwork.scoring.intervals import ALPHA
from deskwork.scoring.paired import Change, Pair, Scope, agreeing
from deskwork.scoring.record import Record

if TYPE_CHECKING:
    from numpy.typing import NDArray

_HALF_CHI_SQUARE = 1.9207
"""How far below its peak the log-likelihood is at the ends of a 95% interval."""
_GENTLEST, _STEEPEST, _SLOPES = 0.05, 5.0, 24
"""In log-odds for each level. Without a steepest, a clean cut between two levels would have no best fit."""
_STEP, _FARTHEST = 0.025, 60
_DRAWS = 1999


class Reach(Record):
    """Nothing is said of levels that were not run."""

    side: Literal["within", "above", "below"]
    """Where it lies, against the levels that were run."""
    level: float
    """If it is above or below them, the highest or the lowest."""
    interval: tuple[float | None, float | None]
    """95%. An end is None if it may be beyond the levels on that side, and is kept within them otherwise."""
    curve: tuple[tuple[float, float], ...]
    """Levels, and the fitted success at each."""


class _Curves:
    """A grid of curves. Each level's weight is the number of attempts that it is worth."""

    def __init__(self, levels: Sequence[int], weights: Sequence[float]) -> None:
        import numpy as np

        self.low, self.high, beyond = min(levels), max(levels), np.geomspace(_STEP, _FARTHEST, 30)
        within = np.linspace(self.low, self.high, round((self.high - self.low) / _STEP) + 1)
        halves = np.concatenate([self.low - beyond[::-1], within, self.high + beyond])
        grid = np.meshgrid(halves, np.geomspace(_GENTLEST, _STEEPEST, _SLOPES), indexing="ij")
        self.halves, self.slopes = (each.ravel() for each in grid)
        odds, worth = self.slopes * (self.halves - np.array(levels)[:, None]), np.array(weights)[:, None]
        self._gain, self._base = worth * odds, -(worth * np.logaddexp(0, odds)).sum(axis=0)

    def likelihoods(self, rates: Any) -> "NDArray[Any]":
        """The log-likelihood of each curve, for each level's rate of success."""
        found: NDArray[Any] = rates @ self._gain + self._base
        return found

    def reaches(self, rates: "NDArray[Any]") -> "NDArray[Any]":
        """For each row of rates, the best curve's half-way level, kept within the levels."""
        import numpy as np

        best = [self.likelihoods(rates[at : at + 200]).argmax(axis=1) for at in range(0, len(rates), 200)]
        return np.asarray(self.halves[np.concatenate(best)].clip(self.low, self.high))


def fit(tasks: Sequence[tuple[int, Sequence[float]]]) -> Reach | None:
    """From each task's level and its successes, 0 or 1 for an attempt. None with fewer than two levels."""
    import numpy as np

    by_level = _by_level(tasks)
    if len(by_level) < 2:
        return None
    curves = _Curves(list(by_level), list(map(_worth, by_level.values())))
    likelihoods = curves.likelihoods(np.array([fmean(map(fmean, each)) for each in by_level.values()]))
    half, slope = (float(each[likelihoods.argmax()]) for each in (curves.halves, curves.slopes))
    plausible = curves.halves[likelihoods >= likelihoods.max() - _HALF_CHI_SQUARE]
    level, least, most = (
        round(min(max(float(each), curves.low), curves.high), 2) for each in (half, plausible.min(), plausible.max())
    )
    along = (tenth / 10 for tenth in range(10 * curves.low, 10 * curves.high + 1))
    return Reach(
        side="above" if half > curves.high else "below" if half < curves.low else "within",
        level=level,
        interval=(None if plausible.min() < curves.low else least, None if plausible.max() > curves.high else most),
        curve=tuple((at, round(1 / (1 + exp(slope * (at - half))), 4)) for at in along),
    )


def compare_reach(tasks: Sequence[tuple[int, Pair]], scope: Scope) -> Change:
    """Test a change in reach by dealing each task's attempts, or each family's, between the two runs at random.

    A reach beyond the levels counts as the nearest of them, so the change is never overstated.
    """
    import numpy as np

    sides = [_by_level([(level, pair.values[side]) for level, pair in tasks]) for side in (0, 1)]
    if len(levels := list(sides[0])) < 2:
        return Change()
    chance, rates = np.random.default_rng(0), np.zeros((2, _DRAWS + 1, len(levels)))
    swaps = {family: chance.random(_DRAWS) < 0.5 for family in sorted({pair.family for _, pair in tasks})}
    for level, (family, (before, after)) in tasks:
        means = np.tile(np.array([[fmean(before)], [fmean(after)]]), _DRAWS + 1)  # The first is as it was.
        if scope == "fixed":
            dealt = chance.permuted(np.tile([*before, *after], (_DRAWS, 1)), axis=1)
            means[:, 1:] = dealt[:, : len(before)].mean(axis=1), dealt[:, len(before) :].mean(axis=1)
        else:
            means[:, 1:] = np.where(swaps[family], means[::-1, 1:], means[:, 1:])
        rates[:, :, levels.index(level)] += means / len(sides[0][level])
    old, new = (_Curves(levels, list(map(_worth, sides[side].values()))).reaches(rates[side]) for side in (0, 1))
    change, sizes = float(new[0] - old[0]), np.abs(new - old)
    p, margin = float(np.mean(sizes >= abs(change) - 1e-9)), float(np.quantile(sizes, 1 - ALPHA))
    return Change(
        before=round(float(old[0]), 3),
        after=round(float(new[0]), 3),
        change=round(change, 3),
        interval=agreeing((change - margin, change + margin), change, p <= ALPHA) if margin else None,
        p=p,
        exact=False,
        verdict="unclear" if p > ALPHA else "better" if change > 0 else "worse",
        tasks=len(tasks),
    )


def _by_level(tasks: Sequence[tuple[int, Sequence[float]]]) -> dict[int, list[Sequence[float]]]:
    found = defaultdict(list)
    for level, repeats in tasks:
        found[level].append(repeats)
    return dict(sorted(found.items()))


def _worth(tasks: Sequence[Sequence[float]]) -> float:
    """How many equally weighted attempts a mean over these tasks is worth."""
    return len(tasks) ** 2 / fsum(1 / len(repeats) for repeats in tasks)
