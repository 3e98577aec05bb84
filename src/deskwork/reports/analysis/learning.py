"""What the built-in agent's models each took, and what kept skills changed. Free of any presentation."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import get_args

from deskwork.agents.agent import Experience
from deskwork.reports.analysis.measures import MEASURES, Measure, Scored, Unit
from deskwork.scoring.record import Record
from deskwork.tools.transcript import Role

BY_ROLE: dict[str, tuple[str, Unit]] = {
    "calls": ("calls", "count"),
    "seconds": ("time", "seconds"),
    "wait_seconds": ("waiting", "seconds"),
    "tokens": ("tokens", "count"),
    "cached_tokens": ("cached", "count"),
    "cost_usd": ("cost", "dollars"),
}
"""Fields of a Usage, with their labels and units."""
BY_EXPERIENCE = ("sr", "sf", "steps", "model_calls", "seconds", "cost_usd")
ALL = "all"


class RoleUse(Record):
    role: Role
    model: str
    means: dict[str, float | None]
    """For one attempt, by the keys of BY_ROLE. An attempt in which the role had no part counts as 0."""


class Cohort(Record):
    """The attempts at a task that had the same from earlier ones."""

    task: str
    """Or ALL: the tasks that have both first and later attempts, since other tasks would not be like with like."""
    experience: Experience
    attempts: int
    means: dict[str, float | None]
    """By the keys in BY_EXPERIENCE."""


def roles(scored: Sequence[Scored]) -> tuple[RoleUse, ...]:
    models = {role: used.model for each in scored for role, used in (each.attempt.roles or {}).items()}

    def mean(role: Role, field: str) -> float | None:
        def read(each: Scored) -> float | None:
            if not each.attempt.roles:
                return None
            return getattr(each.attempt.roles[role], field) if role in each.attempt.roles else 0

        return _mean(Measure(*BY_ROLE[field], read), scored)

    return tuple(
        RoleUse(role=role, model=models[role], means={field: mean(role, field) for field in BY_ROLE})
        for role in get_args(Role)
        if role in models
    )


def cohorts(scored: Sequence[Scored]) -> tuple[Cohort, ...]:
    by_task: dict[str, list[Scored]] = defaultdict(list)
    for each in scored:
        if each.attempt.experience:
            by_task[each.task.id].append(each)
    paired = [own for own in by_task.values() if len({each.attempt.experience == "first" for each in own}) == 2]
    groups = [*by_task.items(), *[(ALL, [each for own in paired for each in own])] * (len(paired) > 1)]
    return tuple(
        Cohort(
            task=task,
            experience=experience,
            attempts=len(members),
            means={name: _mean(MEASURES[name], members) for name in BY_EXPERIENCE},
        )
        for task, own in groups
        for experience in get_args(Experience)
        if (members := [each for each in own if each.attempt.experience == experience])
    )


def _mean(measure: Measure, scored: Sequence[Scored]) -> float | None:
    tasks = measure.by_task(scored).values()
    return fmean(map(fmean, tasks)) if tasks else None
