"""Several runs, ranked. Runs of other tasks, with the shell in office work, or without a judge, are ranked apart."""

from collections.abc import Sequence

from deskwork.reports.analysis.comparability import changed_tasks, differences, some
from deskwork.reports.analysis.run_figures import Amount, Group
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.analysis.tool_use import NoToolUse
from deskwork.reports.text import notices
from deskwork.scoring.record import Record


class Standing(Record):
    rank: int | None
    """Equal scores share one. None if some attempt has no score or was not made: the rest may be the easy ones."""
    agent: str
    switches: str
    folder: str
    overall: Group
    effort: dict[str, Amount]
    unscored: int
    outstanding: int
    abandoned: int
    agent_errors: int
    no_tool_use: NoToolUse | None


class Contest(Record):
    tasks: tuple[str, ...]
    labels: tuple[str, ...]
    primary: str
    standings: tuple[Standing, ...]
    warnings: tuple[str, ...]


def leaderboard(runs: Sequence[Summary]) -> list[Contest]:
    groups: list[list[Summary]] = []
    for run in runs:
        if group := next((group for group in groups if all(_alike(run, other) for other in group)), None):
            group.append(run)
        else:
            groups.append([run])
    return sorted((_contest(group, runs) for group in groups), key=_largest_first)


def _tasks(run: Summary) -> tuple[str, ...]:
    return tuple(sorted(task.id for task in run.info.tasks))


def _alike(one: Summary, other: Summary) -> bool:
    return one.labels == other.labels and _tasks(one) == _tasks(other) and not changed_tasks(one, other)


def _largest_first(contest: Contest) -> tuple[int, tuple[str, ...], int, tuple[str, ...]]:
    return -len(contest.tasks), contest.tasks, len(contest.labels), contest.labels


def _contest(runs: Sequence[Summary], everyone: Sequence[Summary]) -> Contest:
    primary, labels, tasks = runs[0].analysis.primary, tuple(runs[0].labels), _tasks(runs[0])
    changed = {task for run in runs for other in everyone for task in changed_tasks(run, other)}
    apart = [f"A run in another table had other prompts, files or sites for {some(changed)}."] * bool(changed)

    def score(run: Summary) -> float | None:
        return None if run.unscored or run.outstanding else round(run.analysis.overall.metrics[primary].value, 9)

    def standing(run: Summary) -> Standing:
        own = score(run)
        return Standing(
            rank=None if own is None else 1 + sum((score(other) or 0) > own for other in runs),
            agent=run.info.agent_name,
            switches=run.switches,
            folder=str(run.folder.path),
            overall=run.analysis.overall,
            effort=run.analysis.effort,
            unscored=len(run.unscored),
            outstanding=run.outstanding,
            abandoned=run.abandoned,
            agent_errors=len(run.agent_errors),
            no_tool_use=run.no_tool_use,
        )

    return Contest(
        tasks=tasks,
        labels=labels,
        primary=primary,
        standings=tuple(sorted(map(standing, runs), key=lambda each: each.rank or len(runs) + 1)),
        warnings=(*differences(runs, set(tasks)), *apart, *(line for run in runs for line in notices.doubts(run))),
    )
