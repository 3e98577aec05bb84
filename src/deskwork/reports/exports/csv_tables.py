"""Results as CSV: bare numbers, an empty cell for what is unknown, and no text that a spreadsheet would run."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from deskwork.errors import BadInput
from deskwork.reports.analysis import tool_use
from deskwork.reports.analysis.comparison import Comparison
from deskwork.reports.analysis.leaderboard import leaderboard
from deskwork.reports.analysis.measures import EFFORT, METRICS
from deskwork.reports.analysis.run_figures import Group
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text.console import plain
from deskwork.tasks.task import ROUTES

Row = dict[str, str | float | None]


def print_runs(runs: Sequence[Summary], table: str | None) -> None:
    """By default the attempts of one run, or the leaderboard of several."""
    name = table or ("attempts" if len(runs) == 1 else "leaderboard")
    if name == "leaderboard":
        _print(_leaderboard(runs))
    elif name in _TABLES:
        _print(row for run in runs for row in _rows(run, name))
    else:
        raise BadInput(f"--table takes one of {', '.join(_TABLES)}, leaderboard, not {name!r}")


def _rows(run: Summary, table: str) -> Iterator[Row]:
    """Every row has the run's labels and its abandoned tries. A row of `attempts` counts that attempt's own."""
    whole: Row = {"labels": ", ".join(run.labels), "abandoned": run.abandoned}
    for row in _TABLES[table](run):
        yield {"run": str(run.folder.path), **row, **{name: whole[name] for name in whole if name not in row}}


def print_comparison(found: Comparison) -> None:
    sides: Row = {}
    for side, run in (("before", found.before), ("after", found.after)):
        counts = run.model_dump(include={"unscored", "outstanding", "abandoned", "agent_errors"})
        own = {"labels": ", ".join(run.labels), **counts, **_no_tool_use(run.no_tool_use)}
        sides |= {f"{side}_{name}": value for name, value in own.items()}
    _print(
        {
            "attempts": attempts,
            "measure": name,
            "primary": int(attempts == "all" and name == found.primary),
            **change.model_dump(include={"tasks", "before", "after", "change"}),
            "low": change.interval[0] if change.interval else None,
            "high": change.interval[1] if change.interval else None,
            "p": change.p,
            "verdict": change.verdict,
            **sides,
        }
        for attempts, changes in (("all", found.measures), ("solved", found.solved_measures))
        for name, change in changes.items()
    )


def _no_tool_use(found: tool_use.NoToolUse | None) -> Row:
    return {"no_tool_use": found.attempts if found else 0, "error_output": found.error_output if found else ""}


def _print(rows: Iterable[Row]) -> None:
    # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell in the middle of a text.
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(row)
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row.values())


def _inert(text: str) -> str:
    line = plain(text)
    return f"'{line}" if line.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else line


def _attempts(run: Summary) -> Iterator[Row]:
    tasks = {task.id: task for task in run.info.tasks}
    without_tools = {(attempt.task, attempt.repeat) for attempt in run.without_tools}
    for result in run.results:
        attempt, metrics, task = result.attempt, result.metrics, tasks[result.attempt.task]
        no_tool_use = (task.id, attempt.repeat) in without_tools
        yield {
            "agent": run.info.agent_name,
            "labels": ", ".join(run.labels),
            "task": task.id,
            **task.model_dump(include={"family", "artifact", "domain"}),
            **attempt.model_dump(include={"repeat", "status"}),
            **(metrics.model_dump() if metrics else dict.fromkeys(METRICS)),
            **attempt.model_dump(include={"steps", "route_switches", "tokens", "cost_usd"}),
            "seconds": attempt.seconds.total,
            "model_seconds": attempt.seconds.model,
            "tool_seconds": attempt.seconds.tools,
            "harness_seconds": attempt.seconds.harness,
            **attempt.model_dump(include={"model_calls", "wait_seconds", "experience", "replayed_steps"}),
            **attempt.model_dump(include={"cause", "answer"}),
            "abandoned": run.earlier_tries[task.id, attempt.repeat],
            "damage": result.damage,
            **(task.model_dump(include={"level", "par_steps"}) if run.levels else {}),
            "no_tool_use": int(no_tool_use),
            "error_output": tool_use.error_output(run.folder, attempt) if no_tool_use else "",
        }


def _figures(group: Group) -> Row:
    row: Row = {"tasks": group.tasks, "attempts": group.attempts}
    for name in METRICS:
        found = group.metrics.get(name)
        values = (found.value, *found.interval) if found else (None, None, None)
        row |= zip((name, f"{name}_low", f"{name}_high"), values, strict=True)
    return row


def _metrics(run: Summary) -> Iterator[Row]:
    found = run.analysis
    kinds = {
        "all": [found.overall],
        "artifact": found.by_artifact,
        "family": found.by_family,
        "domain": found.by_domain,
    }
    for by, groups in kinds.items():
        yield from ({"by": by, "name": g.name, "labels": ", ".join(run.labels), **_figures(g)} for g in groups)


def _check_rates(run: Summary) -> Iterator[Row]:
    for by, rates in (("type", run.analysis.by_check_type), ("mechanism", run.analysis.by_mechanism)):
        yield from ({"by": by, **each.model_dump()} for each in rates)


def _failing_checks(run: Summary) -> Iterator[Row]:
    return (each.model_dump() | {"families": ", ".join(each.families)} for each in run.analysis.failing_checks)


def _routes(run: Summary) -> Iterator[Row]:
    for use in run.analysis.routes:
        actions: Row = {f"{route}_actions": use.actions.get(route, 0) for route in ROUTES}
        yield use.model_dump(exclude={"actions"}) | {"expected": ", ".join(use.expected)} | actions


def _budgets(run: Summary) -> Iterator[Row]:
    if run.histories is None:
        raise BadInput("--table budgets needs --progress")
    for axis, curve in run.curves.items():
        for budget, at in sorted({at.budget: at for at in (*curve.points, *curve.table)}.items()):
            row: Row = {"of": axis, "budget": budget, "attempts": curve.attempts}
            for name, found in (("sr", at.sr), ("sf", at.sf)):
                row |= zip((name, f"{name}_low", f"{name}_high"), (found.value, *found.interval), strict=True)
            yield row


def _levels(run: Summary) -> Iterator[Row]:
    """Every row has the run's reach."""
    reach = run.levels and run.levels.reach
    ends = (reach.side, reach.level, *reach.interval) if reach else [None] * 4
    whole = dict(zip(("reach_side", "reach", "reach_low", "reach_high"), ends, strict=True))
    for each in run.levels.table if run.levels else ():
        row: Row = each.model_dump(exclude={"metrics"})
        for name, figure in each.metrics.items():
            row |= {name: figure.value, f"{name}_low": figure.interval[0], f"{name}_high": figure.interval[1]}
        yield row | whole


def _leaderboard(runs: Sequence[Summary]) -> Iterator[Row]:
    for number, contest in enumerate(leaderboard(runs), 1):
        for each in contest.standings:
            yield {
                "contest": number,
                "labels": ", ".join(contest.labels),
                "rank": each.rank,
                "run": each.folder,
                **each.model_dump(include={"agent", "unscored", "outstanding"}),
                **_figures(each.overall),
                **{name: each.effort[name].mean for name in EFFORT},
                **each.model_dump(include={"abandoned", "agent_errors"}),
                **_no_tool_use(each.no_tool_use),
            }


_TABLES: dict[str, Callable[[Summary], Iterable[Row]]] = {
    "attempts": _attempts,
    "metrics": _metrics,
    "pass-k": lambda run: (each.model_dump() for each in run.analysis.pass_k),
    "check-rates": _check_rates,
    "failing-checks": _failing_checks,
    "routes": _routes,
    "budgets": _budgets,
    "levels": _levels,
    "roles": lambda run: (each.model_dump(exclude={"means"}) | each.means for each in run.analysis.roles),
    "skills": lambda run: (each.model_dump(exclude={"means"}) | each.means for each in run.analysis.by_experience),
    "half-done": lambda run: (each.model_dump() for each in run.analysis.half_done),
}
