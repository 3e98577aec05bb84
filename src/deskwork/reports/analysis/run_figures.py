"""A run's figures, free of any presentation. Only scored attempts count, and a task's repeats are averaged first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from deskwork.reports.analysis import check_rates, learning
from deskwork.reports.analysis.check_rates import CheckRate, FailingCheck
from deskwork.reports.analysis.learning import Cohort, RoleUse
from deskwork.reports.analysis.measures import EFFORT, METRICS, Scored, default_primary
from deskwork.runs.store.records import RunInfo, TaskInfo
from deskwork.scoring.intervals import Interval, over_repeats
from deskwork.scoring.record import Record
from deskwork.scoring.reliability import pass_all, pass_at
from deskwork.tasks.task import ROUTES, Route

HALF_DONE_SF, HALF_DONE_ASC = 1 / 2, 1 / 3


class Estimate(Record):
    value: float
    interval: Interval
    """95%, of the mean that endless repeats of these same tasks would give."""


class Group(Record):
    name: str
    tasks: int
    attempts: int
    metrics: dict[str, Estimate]
    """By the keys of METRICS. Empty if no attempt has a score."""


class PassK(Record):
    k: int
    tasks: int
    """How many have at least k scored attempts. The rest are left out."""
    pass_at_k: float
    pass_all_k: float
    """Known as pass^k."""


class Amount(Record):
    mean: float | None
    """For one attempt. None if no attempt says."""
    known: int
    """How many attempts say."""


class RouteUse(Record):
    family: str
    expected: tuple[Route, ...]
    actions: dict[Route, int]
    attempts: int
    """Those that are known to have taken some route."""
    as_expected: int | None
    """Those that took no other route. None if the task expects none."""


class HalfDone(Record):
    """Most checks pass and few checkpoints do: the work looks well along, and cannot be used."""

    task: str
    repeat: int
    sf: float
    asc: float


class Analysis(Record):
    primary: str
    overall: Group
    by_artifact: tuple[Group, ...]
    by_family: tuple[Group, ...]
    by_domain: tuple[Group, ...]
    pass_k: tuple[PassK, ...]
    """Empty if the run kept skills, since it supposes that repeats are independent."""
    by_check_type: tuple[CheckRate, ...]
    by_mechanism: tuple[CheckRate, ...]
    failing_checks: tuple[FailingCheck, ...]
    """The most failed first."""
    effort: dict[str, Amount]
    """By the keys of EFFORT."""
    routes: tuple[RouteUse, ...]
    half_done: tuple[HalfDone, ...]
    roles: tuple[RoleUse, ...]
    by_experience: tuple[Cohort, ...]


def analyse(info: RunInfo, scored: Sequence[Scored]) -> Analysis:
    independent = not info.options.keep_skills
    return Analysis(
        primary=default_primary(info.tasks),
        overall=_group("all", scored, independent),
        by_artifact=_groups(scored, lambda task: task.artifact or "none", independent),
        by_family=_groups(scored, lambda task: task.family, independent),
        by_domain=_groups(scored, lambda task: task.domain or "none", independent),
        pass_k=_pass_k(scored) if independent else (),
        by_check_type=check_rates.rates(scored, lambda check: check.type),
        by_mechanism=check_rates.rates(scored, lambda check: check.mechanism),
        failing_checks=check_rates.failing(scored),
        effort={name: _amount(list(measure.by_task(scored).values())) for name, measure in EFFORT.items()},
        routes=_routes(scored),
        half_done=tuple(
            HalfDone(task=each.task.id, repeat=each.attempt.repeat, sf=each.metrics.sf, asc=each.metrics.asc)
            for each in scored
            if each.metrics.sf >= HALF_DONE_SF and each.metrics.asc <= HALF_DONE_ASC
        ),
        roles=learning.roles(scored),
        by_experience=learning.cohorts(scored),
    )


def _groups(scored: Sequence[Scored], name_of: Callable[[TaskInfo], str], independent: bool) -> tuple[Group, ...]:
    members = defaultdict(list)
    for each in scored:
        members[name_of(each.task)].append(each)
    return tuple(_group(name, members[name], independent) for name in sorted(members))


def estimates(scored: Sequence[Scored], independent: bool) -> dict[str, Estimate]:
    """Each of the METRICS over these attempts."""
    samples = {key: list(measure.samples(scored, independent).values()) for key, measure in METRICS.items()}
    means = {key: over_repeats(tasks) for key, tasks in samples.items() if tasks}
    return {key: Estimate(value=mean.value, interval=mean.bounded_interval()) for key, mean in means.items()}


def _group(name: str, scored: Sequence[Scored], independent: bool) -> Group:
    tasks = len({each.task.id for each in scored})
    return Group(name=name, tasks=tasks, attempts=len(scored), metrics=estimates(scored, independent))


def _pass_k(scored: Sequence[Scored]) -> tuple[PassK, ...]:
    counts = [(int(sum(repeats)), len(repeats)) for repeats in METRICS["sr"].by_task(scored).values()]

    def at(k: int) -> PassK:
        enough = [(passed, attempts) for passed, attempts in counts if attempts >= k]
        return PassK(
            k=k,
            tasks=len(enough),
            pass_at_k=fmean(pass_at(k, *each) for each in enough),
            pass_all_k=fmean(pass_all(k, *each) for each in enough),
        )

    return tuple(at(k) for k in range(1, max((attempts for _, attempts in counts), default=0) + 1))


def _amount(tasks: Sequence[Sequence[float]]) -> Amount:
    return Amount(mean=fmean(map(fmean, tasks)) if tasks else None, known=sum(map(len, tasks)))


def _routes(scored: Sequence[Scored]) -> tuple[RouteUse, ...]:
    taken: dict[tuple[str, tuple[Route, ...]], list[Counter[Route]]] = defaultdict(list)
    for each in scored:
        if actions := +Counter(each.attempt.actions):
            taken[each.task.family, each.task.expected_routes].append(actions)
    return tuple(
        RouteUse(
            family=family,
            expected=expected,
            actions={route: count for route in ROUTES if (count := sum(each[route] for each in attempts))},
            attempts=len(attempts),
            as_expected=sum(set(each) <= set(expected) for each in attempts) if expected else None,
        )
        for (family, expected), attempts in sorted(taken.items())
    )
