"""How large a job an agent can be trusted with: projects' results by level."""

from collections.abc import Sequence
from statistics import fmean

from deskwork.reports.analysis.measures import EFFORT, METRICS, Measure, Scored
from deskwork.reports.analysis.run_figures import Estimate, estimates
from deskwork.scoring import reach
from deskwork.scoring.reach import Reach
from deskwork.scoring.record import Record


def _against_par(each: Scored) -> float | None:
    steps, par = each.attempt.steps, each.task.par_steps
    return steps / par if each.metrics.sr and steps is not None and par else None


_PAR = Measure("par", "count", lambda each: each.task.par_steps)
_AGAINST_PAR = Measure("steps against par", "count", _against_par)


class AtLevel(Record):
    level: int
    attempts: int
    metrics: dict[str, Estimate]
    par_steps: float | None
    steps: float | None
    steps_against_par: float | None
    """Steps divided by par, of the successful attempts only, since giving up is quick."""
    cost_usd: float | None
    """These four are means for an attempt, and None where none is known."""


class Levels(Record):
    table: tuple[AtLevel, ...]
    reach: Reach | None
    """None unless two levels or more were run."""


def by_level(scored: Sequence[Scored], independent: bool) -> Levels | None:
    """None if no scored task has a level."""
    members = {
        level: [each for each in scored if each.task.level == level]
        for level in sorted({each.task.level for each in scored if each.task.level})
    }
    successes = [(at, task) for at in members for task in METRICS["sr"].samples(members[at], independent).values()]
    table = tuple(_row(level, attempts, independent) for level, attempts in members.items())
    return Levels(table=table, reach=reach.fit(successes)) if table else None


def _row(level: int, scored: Sequence[Scored], independent: bool) -> AtLevel:
    def mean(measure: Measure) -> float | None:
        tasks = measure.by_task(scored).values()
        return fmean(map(fmean, tasks)) if tasks else None

    return AtLevel(
        level=level,
        attempts=len(scored),
        metrics=estimates(scored, independent),
        par_steps=mean(_PAR),
        steps=mean(EFFORT["steps"]),
        steps_against_par=mean(_AGAINST_PAR),
        cost_usd=mean(EFFORT["cost_usd"]),
    )
