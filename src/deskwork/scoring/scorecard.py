"""Apply a rubric to evidence."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Literal, NamedTuple

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from deskwork.scoring.audits import settle
from deskwork.scoring.record import Record
from deskwork.scoring.rubric import (
    Answer,
    Audit,
    Check,
    Checkpoint,
    CheckType,
    E,
    Finding,
    Mechanism,
    Question,
    Spot,
    Unmet,
)

Verdict = Literal["passed", "failed", "blocked", "error", "skipped"]
Judge = Callable[[Question], Finding]
_OF_CONTENT = ("retrieval", "content", "structural")
_LONGEST_REASON = 4000


class Overwhelmed(Unmet):
    """Fails a check that the work made raise or stall. The result is marked, since the check should have coped."""


class _Outcome(NamedTuple):
    verdict: Verdict
    reason: str
    spots: tuple[Spot, ...] = ()
    overwhelmed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, config=ConfigDict(extra="forbid", defer_build=True))
class CheckResult:
    """One check's verdict. A report holds hundreds of thousands, and as a Record each would weigh ten times as much."""

    name: str
    type: CheckType
    mechanism: Mechanism
    verdict: Verdict
    reason: str
    spots: tuple[Spot, ...] = ()
    overwhelmed: bool = False
    """It failed because the work made it raise an exception or run out of time."""


class CheckpointResult(Record):
    name: str
    checks: tuple[CheckResult, ...]


class Scorecard(Record):
    checkpoints: tuple[CheckpointResult, ...]

    @property
    def checks(self) -> list[CheckResult]:
        return [check for point in self.checkpoints for check in point.checks]

    def having(self, *verdicts: Verdict) -> list[CheckResult]:
        return [check for check in self.checks if check.verdict in verdicts]


def grade(
    rubric: Sequence[Checkpoint[E]],
    evidence: E,
    judge: Judge | None = None,
    run: Callable[[Check[E]], Answer] | None = None,
) -> Scorecard:
    """Give every check a verdict. A check or judge that raises anything but Unmet is an `error`.

    `run` applies one check to the evidence, in place of a plain call.
    """
    outcomes: dict[Check[E], _Outcome] = {}
    audits: set[Check[E]] = set()

    def failures() -> list[Finding]:
        others = (check for point in rubric for check in point.checks if check.type in _OF_CONTENT)
        failed = [check for check in others if check not in audits and outcome(check).verdict == "failed"]
        return [Finding(False, outcome(check).reason, outcome(check).spots) for check in failed if check not in audits]

    def outcome(check: Check[E]) -> _Outcome:
        if check not in outcomes:
            outcomes[check] = decide(check)
        return outcomes[check]

    def decide(check: Check[E]) -> _Outcome:
        # Skipping comes first, so that it is the same for every agent.
        if judge is None and needs_judge(check):
            return _Outcome("skipped", "needs a judge, and there is none")
        needed = [(need, *outcome(need)[:2]) for need in check.needs]
        for need, verdict, reason in needed:
            if verdict in ("failed", "blocked"):
                return _Outcome("blocked", reason if verdict == "blocked" else f"needs “{need.name}”: {reason}")
        for _, verdict, reason in needed:
            if verdict == "error":
                return _Outcome("error", reason)
        try:
            found = run(check) if run else check.test(evidence)
            if isinstance(found, Audit):
                audits.add(check)
                found = settle(found, failures() if found.faults else [])
            if isinstance(found, Question):
                if judge is None or check.mechanism != "model":
                    raise TypeError("only a check whose mechanism is `model` may ask the judge")
                found = judge(found)
            return _Outcome("passed" if found.passed else "failed", found.reason, found.spots)
        except Unmet as unmet:
            return _Outcome("failed", str(unmet), overwhelmed=isinstance(unmet, Overwhelmed))
        except Exception as error:  # noqa: BLE001
            return _Outcome("error", f"the grader broke: {type(error).__name__}: {error}")

    return _scorecard(rubric, outcome)


def _storable(reason: str) -> str:
    """A reason may quote the work, which may be of any length, and hold half of a character."""
    short = reason if len(reason) <= _LONGEST_REASON else reason[: _LONGEST_REASON - 1] + "…"
    return short.encode(errors="replace").decode()


def ungraded(rubric: Sequence[Checkpoint[E]], reason: str) -> Scorecard:
    """The scorecard of an attempt whose evidence could not be made ready."""
    return _scorecard(rubric, lambda check: _Outcome("error", reason))


def _scorecard(rubric: Sequence[Checkpoint[E]], outcome: Callable[[Check[E]], _Outcome]) -> Scorecard:
    def result(check: Check[E]) -> CheckResult:
        found = outcome(check)
        return CheckResult(
            name=check.name,
            type=check.type,
            mechanism=check.mechanism,
            verdict=found.verdict,
            reason=_storable(found.reason),
            spots=tuple(spot for spot in found.spots if all(map(isfinite, spot[1]))),  # JSON has no infinity.
            overwhelmed=found.overwhelmed,
        )

    return Scorecard(
        checkpoints=tuple(
            CheckpointResult(name=point.name, checks=tuple(map(result, point.checks))) for point in rubric
        )
    )


def needs_judge(check: Check[E]) -> bool:
    return check.mechanism == "model" or any(map(needs_judge, check.needs))
