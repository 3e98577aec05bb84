"""A run's result without anything that tells what was expected, for `deskwork finish`, which an agent may run."""

import json
import shlex
from typing import Any

from rich.text import Text

from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text.console import console, plain
from deskwork.reports.text.terminal import metrics_line, outcome


def print_result(run: Summary, as_json: bool) -> None:
    """Print how each attempt ended and what it scored."""
    if as_json:
        print(json.dumps(_withheld(run), indent=1))
        return
    out = console()
    for result in run.results:
        cause = f": {result.attempt.cause}" if result.attempt.status == "harness_error" else ""
        out.print(Text.assemble(plain(result.attempt.task), " ", outcome(result), plain(cause)), soft_wrap=True)
    out.print(metrics_line(run.metrics(), run.labels), soft_wrap=True)
    out.print(plain(f"`deskwork report {shlex.quote(str(run.folder.path))}` has the checks."), soft_wrap=True)


def _withheld(run: Summary) -> dict[str, Any]:
    """The report's JSON. A check's name may hold an answer, as its reason does, and a drawn seed gives them all."""
    report = run.as_json()
    for attempt in report["attempts"]:
        for number, point in enumerate(attempt["checkpoints"], 1):
            point["name"] = f"checkpoint {number}"
            for place, check in enumerate(point["checks"], 1):
                check.update(name=f"check {number}.{place}", reason="", spots=[])
    report["analysis"].update(failing_checks=[], half_done=[])
    if run.info.random_seed:
        report["run"]["seed"] = None
    return report
