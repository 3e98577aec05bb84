from json import dumps
from typing import Annotated

from typer import Option

from deskwork.agents.sandbox import confinement
from deskwork.agents.sandbox.rules import Unavailable
from deskwork.box import health, images
from deskwork.box.engine import Engine
from deskwork.cli import options


def command(
    build: Annotated[bool, Option("--build", help="Only build the box image, if it is missing.")] = False,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
) -> int:
    """Say what is missing on this machine, and how to mend it."""
    if build:
        symptoms = [health.Symptom("image", "ok", images.ensure(Engine.find(docker_host, runtime)).tag)]
    else:
        symptoms = list(health.examine(docker_host, runtime))
        symptoms.append(_confinement())
    if json:
        print(dumps([symptom._asdict() for symptom in symptoms]))
    for symptom in [] if json else symptoms:
        print(
            f"{symptom.state:8}{symptom.name}: {symptom.detail}"
            + f"\n        mend: {symptom.mend}" * bool(symptom.mend)
        )
    return int(any(symptom.state == "missing" for symptom in symptoms))


def _confinement() -> health.Symptom:
    try:
        confinement.require()
    except Unavailable as refusal:
        return health.Symptom("confinement", "missing", refusal.cause, refusal.mend)
    return health.Symptom("confinement", "ok", "a cmd: or python: agent can be confined")
