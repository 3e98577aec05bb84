import sys
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument

from deskwork.cli import options
from deskwork.reports.exports import knows_scores, score_views
from deskwork.reports.text.console import plain


def command(
    paths: Annotated[list[Path], Argument(metavar="PATH", help="Result files, or folders that hold them.")],
    json: options.Json = False,
) -> None:
    """Give the metrics of KNOWS result files."""
    files = knows_scores.score(paths)
    for file in files:
        for warning in file.warnings:
            print(plain(f"warning: {file.path}: {warning}"), file=sys.stderr)
    if json:
        print(dumps(score_views.as_json(files), indent=1))
    else:
        score_views.print_scores(files)
