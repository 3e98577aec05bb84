"""Print runs, or a comparison, in the form that was asked for."""

import json
import operator
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, TextIO

from deskwork.errors import BadInput
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text import notices
from deskwork.reports.text.budget_sections import budget_notes, run_budget_sections
from deskwork.reports.text.console import plain
from deskwork.reports.text.layout import Section, print_markdown, print_terminal
from deskwork.reports.text.run_sections import run_sections

if TYPE_CHECKING:
    from deskwork.reports.analysis.comparison import Comparison

Form = Literal["terminal", "json", "markdown", "csv"]


def chosen_form(*, json: bool, markdown: bool, csv: bool) -> Form:
    if json + markdown + csv > 1:
        raise BadInput("choose one of --json, --markdown and --csv")
    return "json" if json else "markdown" if markdown else "csv" if csv else "terminal"


def print_runs(runs: Sequence[Summary], form: Form, full: bool = False, table: str | None = None) -> None:
    if form == "csv":
        from deskwork.reports.exports import csv_tables

        csv_tables.print_runs(runs, table)
        print_notices(runs, sys.stderr)
    elif len(runs) > 1:
        _print_leaderboard(runs, form, full)
    elif form == "json":
        _print_json(runs[0].as_json(lazy=True))
    else:
        _print_sections(run_sections(runs[0], full), form)


def print_comparison(found: "Comparison", form: Form, full: bool = False) -> None:
    from deskwork.reports.exports import csv_tables
    from deskwork.reports.text.comparison_sections import cautions, comparison_sections, gate_lines, no_tool_sections

    if form == "json":
        _print_json(found.model_dump(mode="json"))
    elif form == "csv":
        _print_aside([*no_tool_sections(found), Section(lines=[*cautions(found), *gate_lines(found)])], sys.stderr)
        csv_tables.print_comparison(found)
    else:
        _print_sections(comparison_sections(found, full), form)


def print_notices(runs: Sequence[Summary], file: TextIO) -> None:
    """Say in plain lines what a table, or another project's format, has no good place for."""
    gaps = [f"{run.folder.path}: {gap}" for run in runs for gap in (*notices.gaps(run), *budget_notes(run))]
    _print_aside([*_no_tool_sections(runs), Section(lines=gaps)], file)


def _no_tool_sections(runs: Sequence[Summary]) -> list[Section]:
    return [section for run in runs for section in notices.no_tool_sections(run.no_tool_use, notices.agent_of(run))]


def _print_aside(sections: Iterable[Section], file: TextIO) -> None:
    for section in sections:
        for line in filter(None, [section.title, *section.items, *section.lines]):
            print("  " * (line in section.items) + plain(str(line)), file=file)


def _print_leaderboard(runs: Sequence[Summary], form: Form, full: bool) -> None:
    from deskwork.reports.analysis.leaderboard import leaderboard
    from deskwork.reports.text.leaderboard_sections import leaderboard_sections

    contests = leaderboard(runs)
    if form == "json":
        ranked = [contest.model_dump(mode="json") for contest in contests]
        _print_json({"leaderboard": ranked, "runs": [run.as_json(lazy=True) for run in runs]})
        return
    each = [section for run in runs if full for section in (Section(str(run.folder.path)), *run_sections(run, full))]
    for run in runs:
        if run.histories and not full:
            each += [Section(str(run.folder.path)), *run_budget_sections(run, full)]
    _print_sections([*_no_tool_sections(runs), *each, *leaderboard_sections(contests)], form)


def _print_sections(sections: Iterable[Section], form: Form) -> None:
    (print_markdown if form == "markdown" else print_terminal)(sections)


def _print_json(value: object) -> None:
    """A part at a time, since all of a large run's JSON weighs more than the run. A function stands for its result."""
    pieces = json.JSONEncoder(indent=1, default=operator.call).iterencode(value)
    while text := "".join(islice(pieces, 10_000)):
        sys.stdout.write(text)
    print()
