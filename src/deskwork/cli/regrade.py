from pathlib import Path
from typing import Annotated

from typer import Argument

from deskwork.box.engine import Engine
from deskwork.cli import options, report
from deskwork.runs.folder import RunFolder
from deskwork.runs.regrading import regrade
from deskwork.runs.turns import Watcher


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="A run folder.")],
    judge: options.Judge = None,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
) -> int:
    """Grade a run's stored evidence again. Earlier scorecards are kept."""
    regrade(RunFolder(folder), Engine.find(docker_host, runtime), judge, Watcher().note)
    return report.command(folder, json)
