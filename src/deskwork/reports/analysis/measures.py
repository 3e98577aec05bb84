"""What is measured of an attempt, under the names that every output uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from deskwork.runs.store.records import Attempt, TaskInfo
from deskwork.scoring.metrics import Metrics
from deskwork.scoring.scorecard import Scorecard

Unit = Literal["fraction", "count", "seconds", "dollars", "levels"]
Axis = Literal["steps", "seconds", "dollars"]
"""What a budget is of."""
AXES: tuple[Axis, ...] = ("steps", "seconds", "dollars")


@dataclass(frozen=True, slots=True)
class Point:
    """An attempt's score at one moment, and what it had spent by then. What is unknown is None."""

    step: int | None
    seconds: float | None
    """Of the agent's time: the model's and the tools'."""
    dollars: float | None
    metrics: Metrics
    passed: frozenset[tuple[str, str]]
    """The checkpoint's and the check's name, for each that passed."""

    def spent(self, axis: Axis) -> float | None:
        """How much of this kind of budget had been used."""
        return self.step if axis == "steps" else self.seconds if axis == "seconds" else self.dollars


@dataclass(frozen=True, slots=True)
class Scored:
    """An attempt that has a score."""

    task: TaskInfo
    attempt: Attempt
    card: Scorecard
    metrics: Metrics
    progress: Sequence[Point] = ()
    """With --progress: in order, and the last is the final work."""


@dataclass(frozen=True)
class Measure:
    label: str
    unit: Unit
    """More of a fraction or of levels is better, and less of anything else."""
    read: Callable[[Scored], float | None]
    """None where it is unknown."""

    def by_task(self, attempts: Iterable[Scored]) -> dict[str, list[float]]:
        """The known values. A task that has none is left out."""
        values = defaultdict(list)
        for each in attempts:
            if (value := self.read(each)) is not None:
                values[each.task.id].append(value)
        return dict(values)

    def samples(self, attempts: Iterable[Scored], independent: bool) -> dict[str, list[float]]:
        """For statistics. Repeats that learned from each other make one sample: a lucky first one may be replayed."""
        values = self.by_task(attempts)
        return values if independent else {task: [fmean(repeats)] for task, repeats in values.items()}


METRICS = {
    "sr": Measure("SR", "fraction", lambda each: each.metrics.sr),
    "asc": Measure("ASC", "fraction", lambda each: each.metrics.asc),
    "acf": Measure("ACF", "fraction", lambda each: each.metrics.acf),
    "sf": Measure("SF", "fraction", lambda each: each.metrics.sf),
}
EFFORT = {
    "steps": Measure("steps", "count", lambda each: each.attempt.steps),
    "route_switches": Measure("route switches", "count", lambda each: each.attempt.route_switches),
    "seconds": Measure("total time", "seconds", lambda each: each.attempt.seconds.total),
    "model_seconds": Measure("model time", "seconds", lambda each: each.attempt.seconds.model),
    "tool_seconds": Measure("tool time", "seconds", lambda each: each.attempt.seconds.tools),
    "harness_seconds": Measure("harness time", "seconds", lambda each: each.attempt.seconds.harness),
    "wait_seconds": Measure("waiting for the provider", "seconds", lambda each: each.attempt.wait_seconds),
    "model_calls": Measure("model calls", "count", lambda each: each.attempt.model_calls),
    "tokens": Measure("tokens", "count", lambda each: each.attempt.tokens),
    "cost_usd": Measure("cost", "dollars", lambda each: each.attempt.cost_usd),
}
MEASURES = METRICS | EFFORT


def default_primary(tasks: Sequence[TaskInfo]) -> str:
    """Few attempts at an office task succeed outright, so SR would tell agents apart poorly there."""
    return "acf" if any(task.artifact for task in tasks) else "sr"
