from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.cli import options
from deskwork.errors import BadInput


def command(
    folder: Annotated[Path | None, Argument(help="A folder whose Containerfile begins ARG BOX, FROM $BOX.")] = None,
    tag: Annotated[str | None, Option(metavar="NAME", help="What to call the folder's image.")] = None,
    docker_host: options.DockerHost = None,
    json: options.Json = False,
) -> None:
    """Print the box image's name, or build an image of your own on it, for --image."""
    if bool(folder) != bool(tag):
        raise BadInput("a folder and --tag go together, as in `deskwork image my-app --tag my-app`")
    engine = Engine.find(docker_host)
    image = images.build_on_ours(engine, folder.expanduser(), tag) if folder and tag else images.ensure(engine)
    print(dumps({"name": image.tag, "id": image.id}) if json else image.tag)
