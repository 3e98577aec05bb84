import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork.cli import options
from deskwork.errors import BadInput
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.analysis.thresholds import Threshold, shortfalls
from deskwork.reports.output import chosen_form, print_runs
from deskwork.runs.store.folder import RunFolder

Markdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Also write a page that opens offline.")]
Full = Annotated[bool, Option("--full", help="Cut no list short.")]
Progress = Annotated[bool, Option("--progress", help="Grade the snapshots too, for the score against budget.")]
_TABLE = (
    "For --csv: attempts, metrics, pass-k, check-rates, failing-checks, routes, roles, skills, half-done, "
    "levels, budgets or leaderboard."
)


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="A run folder.")],
    json: options.Json = False,
    others: Annotated[list[Path] | None, Argument(metavar="MORE", help="More runs, for a leaderboard.")] = None,
    markdown: Markdown = False,
    csv: Csv = False,
    table: Annotated[str | None, Option(metavar="NAME", help=_TABLE)] = None,
    full: Full = False,
    html: Html = None,
    fail_under: options.FailUnder = None,
    progress: Progress = False,
) -> int:
    """Print a run's results, or a leaderboard of several runs."""
    form = chosen_form(json=json, markdown=markdown, csv=csv)
    if table and not csv:
        raise BadInput("--table goes with --csv")
    thresholds = [Threshold.parse(each) for each in fail_under or ()]
    runs = [Summary.of(RunFolder(path), progress=progress) for path in [folder, *(others or [])]]
    if html:
        from deskwork.reports.html import write_report

        write_report(runs, html)
    print_runs(runs, form, full, table)
    return exit_status(runs, thresholds)


def exit_status(runs: Sequence[Summary], thresholds: Sequence[Threshold] = ()) -> int:
    """1 if some run is incomplete or scores too little. A score that is too low is named on standard error."""
    too_low = [f"{run.folder.path}: {each}" for run in runs for each in shortfalls(run.metrics(), thresholds)]
    for line in too_low:
        print(f"deskwork: {line}", file=sys.stderr)
    return 1 if too_low or any(run.unscored or run.outstanding or run.lacks_progress for run in runs) else 0
