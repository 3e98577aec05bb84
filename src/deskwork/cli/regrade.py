from pathlib import Path
from typing import Annotated

from typer import Argument

from deskwork.box.engine import Engine
from deskwork.cli import options, report
from deskwork.runs.executors.schedule import Watcher
from deskwork.runs.grading.regrading import regrade
from deskwork.runs.store.folder import RunFolder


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
