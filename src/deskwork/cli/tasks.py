from json import dumps
from typing import Annotated

from typer import Argument, Option

from deskwork.cli import options
from deskwork.errors import BadInput
from deskwork.reports.text import catalogue
from deskwork.suites.selection import SUITES, select
from deskwork.tasks.task import Task
from deskwork.world.levels import parse_levels


def command(
    selection: Annotated[list[str] | None, Argument(help="By default, desktop and office.")] = None,
    tasks: options.Tasks = None,
    level: options.Levels = None,
    artifact: Annotated[
        str | None, Option(metavar="KIND", help="Only this one of document, workbook and deck.")
    ] = None,
    domain: Annotated[str | None, Option(metavar="NAME", help="Only tasks in this domain.")] = None,
    check_type: Annotated[
        str | None, Option(metavar="TYPE", help="Only tasks with such a check, as in visual.")
    ] = None,
    stats: Annotated[bool, Option("--stats", help="Count by artifact, domain, check type and mechanism.")] = False,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """List tasks, or show one with its prompt and rubric."""
    built = [entry.make(seed) for entry in select(selection or SUITES, tasks, parse_levels(level))]
    for option, wanted in (("artifact", artifact), ("domain", domain), ("check-type", check_type)):
        if wanted is not None:
            built = _having(built, option, wanted)
    if stats and json:
        print(dumps(catalogue.statistics(built), indent=1))
    elif stats:
        catalogue.print_statistics(catalogue.statistics(built))
    elif json:
        print(dumps([catalogue.as_json(task) for task in built], indent=1))
    else:
        catalogue.print_tasks(built)


def _having(tasks: list[Task], option: str, wanted: str) -> list[Task]:
    def values(task: Task) -> set[str]:
        having: dict[str, set[str]] = {
            "artifact": {task.deliverable.kind if task.deliverable else ""},
            "domain": {task.domain.casefold()},
            "check-type": {check.type for point in task.rubric for check in point.checks},
        }
        return having[option] - {""}

    if kept := [task for task in tasks if wanted.strip().casefold() in values(task)]:
        return kept
    there = ", ".join(sorted({value for task in tasks for value in values(task)})) or "none"
    raise BadInput(f"no selected task has --{option} {wanted!r}. They have: {there}")
