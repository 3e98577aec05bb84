import sys
from json import dumps
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from deskwork.cli import options
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.exports import atif, knows
from deskwork.reports.exports.destination import caveats, filling
from deskwork.reports.output import print_notices
from deskwork.reports.text.console import plain
from deskwork.runs.store.folder import RunFolder


def command(
    folder: Annotated[Path, Argument(metavar="RUN", help="A run folder.")],
    format: Annotated[Literal["knows", "atif"], Option(help="KNOWS results and histories, or ATIF trajectories.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new or empty folder.")],
    json: options.Json = False,
) -> int:
    """Write a run in another project's format."""
    summary = Summary.of(RunFolder(folder))
    with filling(out):
        done = (knows if format == "knows" else atif).export(summary, out)
    if json:
        written = {"out": str(out), "files": list(map(str, done.files)), "left_out": done.left_out}
        print(dumps(written | caveats(summary), indent=1))
    else:
        print_notices([summary], sys.stdout)
        labels = f" ({', '.join(summary.labels)})" * bool(summary.labels)
        print(f"Wrote {len(done.files)} of {len(summary.results) + summary.outstanding} attempts to {out}{labels}")
        for cause in done.left_out:
            print(plain(f"Left out: {cause}"))
    return 1 if done.left_out else 0
