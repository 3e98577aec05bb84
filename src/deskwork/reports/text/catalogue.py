"""Tasks, as `deskwork tasks` lists them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from deskwork.reports.text.console import console, plain, table
from deskwork.tasks.task import Task
from deskwork.world.levels import split_level

_TALLIES = (
    ("artifacts", "artifact", "tasks"),
    ("domains", "domain", "tasks"),
    ("types", "check type", "checks"),
    ("mechanisms", "mechanism", "checks"),
)


def as_json(task: Task) -> dict[str, Any]:
    return {
        "id": split_level(task.id)[0],
        **({"level": task.level} if task.level else {}),
        **({"par_steps": task.par_steps} if task.project else {}),
        "prompt": task.prompt,
        **({"artifact": task.deliverable.kind} if task.deliverable else {}),
        "domain": task.domain,
        "web": task.web,
        "experimental": task.experimental,
        "sites": task.hosts,
        "routes": list(task.default_routes),
        "max_steps": task.default_limits[0],
        "timeout_seconds": task.default_limits[1],
        "expected_routes": list(task.expected_routes),
        "checkpoints": [
            {
                "name": point.name,
                "checks": [{"name": c.name, "type": c.type, "mechanism": c.mechanism} for c in point.checks],
            }
            for point in task.rubric
        ],
    }


def statistics(tasks: Sequence[Task]) -> dict[str, Any]:
    checks = [check for task in tasks for point in task.rubric for check in point.checks]
    tallies: dict[str, Iterable[str]] = {
        "artifacts": (task.deliverable.kind for task in tasks if task.deliverable),
        "domains": (task.domain for task in tasks if task.domain),
        "types": (check.type for check in checks),
        "mechanisms": (check.mechanism for check in checks),
    }
    return {
        "tasks": len(tasks),
        "checkpoints": sum(len(task.rubric) for task in tasks),
        "checks": len(checks),
        "prompt_words": sum(len(task.prompt.split()) for task in tasks),
        **{name: dict(Counter(values).most_common()) for name, values in tallies.items()},
    }


def print_statistics(counts: dict[str, Any]) -> None:
    out, tasks = console(), counts["tasks"]
    totals = table([""], ["in all", "a task"])
    for key in ("tasks", "checkpoints", "checks", "prompt_words"):
        totals.add_row(key.replace("_", " "), f"{counts[key]:,}", f"{counts[key] / tasks:.1f}" * (key != "tasks"))
    out.print(totals)
    for key, heading, of in _TALLIES:
        if counts[key]:
            rows = table([heading], [of, "share"])
            for name, number in counts[key].items():
                rows.add_row(plain(name), f"{number:,}", f"{number / counts[of]:.0%}")
            out.print("", rows)


def print_tasks(tasks: Sequence[Task]) -> None:
    """A line for each task, or for a single one its prompt and rubric."""
    out = console()
    if len(tasks) == 1:
        out.print(f"{tasks[0].id}{_remark(tasks[0])}\n\n{tasks[0].prompt}\n", soft_wrap=True)
        steps, seconds = tasks[0].default_limits
        par = f" Par is {tasks[0].par_steps:,} steps." if tasks[0].par_steps else ""
        out.print(f"Routes: {', '.join(tasks[0].default_routes)}. At most {steps:,} steps and {seconds:,g} s.{par}\n")
        for point in tasks[0].rubric:
            out.print(point.name, style="bold")
            out.print("\n".join(f"  {plain(c.name)} ({c.type}, {c.mechanism})" for c in point.checks), soft_wrap=True)
        return
    rows = table(["task", "artifact", "domain"], ["checkpoints", "checks"])
    for task in tasks:
        checks = sum(len(point.checks) for point in task.rubric)
        kind = task.deliverable.kind if task.deliverable else ""
        rows.add_row(task.id + _remark(task), kind, plain(task.domain), str(len(task.rubric)), str(checks))
    out.print(rows)


def _remark(task: Task) -> str:
    remarks = ["experimental"] * task.experimental + ["needs --web live"] * (task.web == "live")
    return f" ({', '.join(remarks)})" if remarks else ""
