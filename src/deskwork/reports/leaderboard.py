"""Several runs, ranked. Runs of other tasks, with the shell in office work, or without a judge, are ranked apart."""

from collections import defaultdict
from collections.abc import Sequence

from deskwork.reports.analysis import Amount, Group
from deskwork.reports.sharing import differences
from deskwork.reports.summary import Summary
from deskwork.reports.tool_use import NoToolUse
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
    entrants = defaultdict(list)
    for run in runs:
        entrants[tuple(run.labels), tuple(sorted(task.id for task in run.info.tasks))].append(run)
    order = sorted(entrants, key=lambda key: (-len(key[1]), key[1], len(key[0]), key[0]))
    return [_contest(entrants[labels, tasks], labels, tasks) for labels, tasks in order]


def _contest(runs: Sequence[Summary], labels: tuple[str, ...], tasks: tuple[str, ...]) -> Contest:
    primary = runs[0].analysis.primary

    def score(run: Summary) -> float | None:
        return None if run.unscored or run.outstanding else round(run.analysis.overall.metrics[primary].value, 9)

    def standing(run: Summary) -> Standing:
        own = score(run)
        return Standing(
            rank=None if own is None else 1 + sum((score(other) or 0) > own for other in runs),
            agent=run.info.agent,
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
        warnings=tuple(differences(runs, set(tasks))),
    )
