import shlex
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork import starters
from deskwork.cli import options
from deskwork.errors import BadInput


def command(
    path: Annotated[Path, Argument(help="The folder or file to write. Its name becomes the task's.")],
    desktop: Annotated[bool, Option("--desktop", help="A short desktop task in one file.")] = False,
    project: Annotated[bool, Option("--project", help="A job with state, events and a user, in one file.")] = False,
    json: options.Json = False,
) -> None:
    """Write a working office family, desktop task or project for you to change."""
    if desktop and project:
        raise BadInput("give --desktop or --project, not both")
    made = starters.copy(path, "desktop" if desktop else "project" if project else "office")
    # With ./ in front, a folder called `office` is not taken for the suite.
    word = shlex.quote(str(made) if made.is_absolute() else f"./{made}")
    if json:
        print(dumps({"path": str(made.resolve())}))
    else:
        print(f"Wrote {made}. Next:\n  deskwork tasks {word}\n  deskwork verify {word}")
