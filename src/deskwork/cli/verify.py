from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.cli import options
from deskwork.runs.plan.accounts import whole_path
from deskwork.runs.store.records import Options
from deskwork.suites.selection import SUITES, select
from deskwork.world.levels import parse_levels


def command(
    selection: Annotated[
        list[str] | None,
        Argument(help="Suites, families, tasks, or paths of your own tasks. By default desktop and office."),
    ] = None,
    tasks: options.Tasks = None,
    level: options.Levels = None,
    seed: options.Seed = 0,
    jobs: Annotated[int, Option(min=1, metavar="J", help="Tasks at a time.")] = 1,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep the runs, and every file that was tried.")] = None,
    rehearse: Annotated[bool, Option("--rehearse", help="Try projects' references without a desktop.")] = False,
    screen: options.Screen = str(DEFAULT_SCREEN),
    web: options.Web = "frozen",
    allow_host: options.AllowHost = None,
    browser_state: options.BrowserState = None,
    image: options.Image = None,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
) -> int:
    """Prove tasks: the reference passes, no work earns nothing, flaws fail, and harmless differences do not."""
    # The whole check library comes with these, and `deskwork --help` should not wait for it.
    from deskwork.verify import terminal
    from deskwork.verify.running import verify

    entries = select(selection or SUITES, tasks, parse_levels(level))
    engine, progress = Engine.find(docker_host, runtime), terminal.Progress(len(entries))
    chosen = Options(
        screen=parse_screen(screen),
        image=image,
        runtime=runtime,
        web=web,
        allowed_hosts=tuple(allow_host or ()),
        browser_state=whole_path(browser_state),
    )
    found = verify(entries, engine, progress, options=chosen, seed=seed, jobs=jobs, out=out, rehearsed=rehearse)
    print(found.model_dump_json() if json else "\n".join(terminal.lines(found)))
    return 0 if found.passed else 1
