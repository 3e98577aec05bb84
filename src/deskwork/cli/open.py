import sys
from json import dumps
from typing import Annotated

from typer import Argument, Option

from deskwork.api.view import show
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.cli import options
from deskwork.runs.executors.opening import open_attempt
from deskwork.runs.plan import accounts, seeds
from deskwork.runs.plan.planning import parse_routes, plan
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options
from deskwork.suites.selection import select_one

_BY_HAND_SECONDS = 3600


def command(
    task: Annotated[str, Argument(help="One task.")],
    out: options.Out = None,
    level: options.Level = None,
    seed: options.RunSeed = "0",
    routes: options.Routes = None,
    max_steps: options.MaxSteps = None,
    timeout: options.Timeout = None,
    screen: options.Screen = str(DEFAULT_SCREEN),
    resume: options.Resume = False,
    view: Annotated[bool, Option("--view", help="Show the box's screen in your browser.")] = False,
    judge: options.Judge = None,
    web: options.Web = "frozen",
    allow_host: options.AllowHost = None,
    browser_state: options.BrowserState = None,
    credentials: options.Credentials = None,
    image: options.Image = None,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
) -> None:
    """Open one attempt, to drive from a shell with `act` and `finish`."""
    entry = select_one(task, level)
    folder, engine = RunFolder.chosen(out, resume), Engine.find(docker_host, runtime)
    settled = seeds.settle(seed, folder if resume else None)
    built = entry.make(settled.number)
    if timeout is None and built.timeout is None and not built.project:
        timeout = _BY_HAND_SECONDS
    chosen = Options(
        routes=parse_routes(routes),
        max_steps=max_steps,
        timeout_seconds=timeout,
        image=image,
        screen=parse_screen(screen),
        runtime=runtime,
        judge=judge,
        web=web,
        allowed_hosts=tuple(allow_host or ()),
        browser_state=accounts.whole_path(browser_state),
        credentials=accounts.whole_path(credentials),
    )
    info = plan([entry], "manual", settled.number, chosen, engine, random_seed=settled.drawn)
    images.ensure(engine)  # Here, where a build can show its progress.
    opened = open_attempt(folder, info, entry, engine, resume=resume, view=view)
    if json:
        print(dumps(opened))
    else:
        lines = [
            f"DESKWORK_{name.upper()}={opened[name]}" for name in ("view", "cdp", "box", "attempt") if name in opened
        ]
        print(opened["prompt"], "", *lines, sep="\n")
    if view and not json and sys.stdout.isatty():
        show(opened["view"])
