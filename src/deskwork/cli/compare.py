from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork.cli import options, report
from deskwork.reports.analysis.budgets import AREAS
from deskwork.reports.analysis.comparison import LABELLED, compare
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.output import chosen_form, print_comparison
from deskwork.runs.store.folder import RunFolder

_PRIMARY = f"The measure that decides, of {', '.join(LABELLED)}. By default sr, or acf for office tasks."
_GATE = "Exit with 1 if AFTER is worse, or if these runs are too small to show that."
_SIMILAR = "Ask about tasks like these, with each family as one sample, and not about these very tasks."


def command(
    before: Annotated[Path, Argument(metavar="BEFORE", help="A run folder.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="A run of the same tasks.")],
    json: options.Json = False,
    primary: Annotated[str | None, Option(metavar="MEASURE", help=_PRIMARY)] = None,
    similar_tasks: Annotated[bool, Option("--similar-tasks", help=_SIMILAR)] = False,
    fail_on_regression: Annotated[bool, Option("--fail-on-regression", help=_GATE)] = False,
    markdown: report.Markdown = False,
    csv: report.Csv = False,
    full: report.Full = False,
    html: report.Html = None,
    progress: report.Progress = False,
) -> int:
    """Say whether one run is better than another, or only luckier."""
    form = chosen_form(json=json, markdown=markdown, csv=csv)
    primary = primary and primary.lower()
    old, new = (Summary.of(RunFolder(path), progress=progress or primary in AREAS) for path in (before, after))
    found = compare(old, new, primary, "similar" if similar_tasks else "fixed", gated=fail_on_regression)
    if html:
        from deskwork.reports.html import write_comparison

        write_comparison(old, new, found, html)
    print_comparison(found, form, full)
    incomplete = any(side.unscored or side.outstanding for side in (found.before, found.after))
    incomplete |= old.lacks_progress or new.lacks_progress
    return 1 if incomplete or (found.gate and not found.gate.passed) else 0
