"""Could a comparison have shown a loss at all, and what size of design could?"""

from collections.abc import Sequence
from itertools import count
from math import ceil, comb, log2, prod

from deskwork.scoring.intervals import ALPHA
from deskwork.scoring.paired import Pair, Scope, compare_pairs
from deskwork.scoring.permutation import Stratum

FEWEST_SAMPLES = ceil(log2(2 / ALPHA))
"""How many tasks or families have to change, where each is one sample, for a result to be clear."""
_FAR = 1e4


def could_be_worse(pairs: Sequence[Pair], scope: Scope, *, fraction: bool) -> bool:
    """Whether the verdict would be `worse` if every attempt of the second run had gone as badly as can be."""
    worst = 0.0 if fraction else _FAR * (1 + max(max(pair.values.before) for pair in pairs))
    ruined = [
        Pair(pair.family, Stratum(before, [worst] * len(pair.values.after)))
        for pair, before in zip(pairs, _baselines(pairs, fraction), strict=True)
    ]
    return compare_pairs(ruined, scope, fraction=fraction).verdict == "worse"


def repeats_to_be_worse(pairs: Sequence[Pair], *, fraction: bool) -> int:
    """The fewest repeats of each task in each run at which that holds, if the first run goes on scoring as it did."""
    shares = [sum(not fraction or value > 0 for value in each) / len(each) for each in _baselines(pairs, fraction)]

    def p(repeats: int) -> float:
        """Twice the chance that shuffling puts every attempt that earned something into the first run."""
        earning = [int(share * repeats + 1e-9) for share in shares]
        return 2 * prod(comb(repeats, number) / comb(2 * repeats, number) for number in earning)

    made = min(len(side) for pair in pairs for side in pair.values)
    return next(repeats for repeats in count(made + 1) if p(repeats) <= ALPHA)


def with_something_to_lose(pairs: Sequence[Pair], *, fraction: bool) -> list[Pair]:
    baselines = _baselines(pairs, fraction)
    return [pair for pair, before in zip(pairs, baselines, strict=True) if not fraction or any(before)]


def _baselines(pairs: Sequence[Pair], fraction: bool) -> list[Sequence[float]]:
    """The first run's values. No design shows a loss from 0 everywhere, so that one is judged by its size alone."""
    if fraction and not any(any(pair.values.before) for pair in pairs):
        return [[1.0] * len(pair.values.before) for pair in pairs]
    return [pair.values.before for pair in pairs]
