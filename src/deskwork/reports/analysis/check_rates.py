"""Which kinds of check pass, and which checks fail most. Skipped checks count nowhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import fsum

from deskwork.reports.analysis.measures import Scored
from deskwork.scoring.record import Record
from deskwork.scoring.scorecard import CheckResult, Scorecard

CheckKey = tuple[str, str]
"""The names of a checkpoint and of one of its checks."""


class CheckRate(Record):
    name: str
    rate: float
    """The share that passed, with each task's repeats averaged first."""
    passed: int
    failed: int
    blocked: int


class FailingCheck(Record):
    checkpoint: str
    check: str
    failed: int
    """In how many attempts it ran and failed. Being blocked is another check's failure, and is counted apart."""
    blocked: int
    graded: int
    families: dict[str, int]
    """Where it failed, and how often."""
    example: str
    """The reason for one of its failures."""


def graded(card: Scorecard) -> Iterator[tuple[CheckKey, CheckResult]]:
    for point in card.checkpoints:
        yield from (((point.name, check.name), check) for check in point.checks if check.verdict != "skipped")


def rates(scored: Sequence[Scored], name_of: Callable[[CheckResult], str]) -> tuple[CheckRate, ...]:
    repeats = Counter(each.task.id for each in scored)
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in scored:
        for _, check in graded(each.card):
            counts[name_of(check)][each.task.id, check.verdict] += 1

    def rate(name: str) -> CheckRate:
        def total(verdict: str) -> int:
            return sum(count for (_, found), count in counts[name].items() if found == verdict)

        weights = [(verdict, count / repeats[task]) for (task, verdict), count in counts[name].items()]
        share = fsum(weight for verdict, weight in weights if verdict == "passed") / fsum(w for _, w in weights)
        return CheckRate(
            name=name, rate=share, passed=total("passed"), failed=total("failed"), blocked=total("blocked")
        )

    return tuple(map(rate, sorted(counts)))


def failing(scored: Sequence[Scored]) -> tuple[FailingCheck, ...]:
    verdicts: dict[CheckKey, Counter[str]] = defaultdict(Counter)
    families: dict[CheckKey, Counter[str]] = defaultdict(Counter)
    examples: dict[CheckKey, str] = {}
    for each in scored:
        for key, check in graded(each.card):
            verdicts[key][check.verdict] += 1
            if check.verdict == "failed":
                families[key][each.task.family] += 1
                examples.setdefault(key, check.reason)
    return tuple(
        FailingCheck(
            checkpoint=key[0],
            check=key[1],
            failed=verdicts[key]["failed"],
            blocked=verdicts[key]["blocked"],
            graded=verdicts[key].total(),
            families=dict(families[key].most_common()),
            example=examples[key],
        )
        for key in sorted(examples, key=lambda key: (-verdicts[key]["failed"], key))
    )
