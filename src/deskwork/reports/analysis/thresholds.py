"""`--fail-under METRIC=VALUE`: the least that a run has to score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskwork.errors import BadInput
from deskwork.reports.analysis.measures import METRICS
from deskwork.scoring.metrics import Metrics

_VALUE = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)\s*(%?)", re.ASCII)
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Threshold:
    metric: str
    least: float
    """A fraction from 0 to 1."""

    @classmethod
    def parse(cls, text: str) -> "Threshold":
        """Read `sr=0.8` or `sr=80%`. A bare 80 is refused, since a bare 1 could then mean 1% or 100%."""
        metric, _, value = (part.strip().lower() for part in text.partition("="))
        if metric not in METRICS:
            raise BadInput(f"--fail-under takes METRIC=VALUE, with one of {', '.join(METRICS)}, not {text!r}")
        found = _VALUE.fullmatch(value)
        number = float(found[1]) if found else 0
        if not found or number > 100:
            raise BadInput(f"--fail-under takes a value from 0 to 1, or from 0% to 100%, as in {metric}=80%: {text!r}")
        if number > 1 and not found[2]:
            raise BadInput(f"--fail-under {text} is above 1: write {metric}={number:g}% or {metric}={number / 100:g}")
        return cls(metric, number / 100 if found[2] else number)


def shortfalls(metrics: Metrics | None, thresholds: Sequence[Threshold]) -> Iterator[str]:
    """A sentence for each threshold that the metrics do not reach."""
    for each in thresholds:
        label, asked = METRICS[each.metric].label, f"the {100 * each.least:.10g}% that --fail-under asks for"
        if metrics is None:
            yield f"{label} is unknown, so it does not reach {asked}"
        elif (value := getattr(metrics, each.metric)) < each.least - _ROUNDING:
            places = next((n for n in range(1, 8) if round(100 * value, n) < 100 * each.least - _ROUNDING), 8)
            yield f"{label} is {value:.{places}%}, under {asked}"
