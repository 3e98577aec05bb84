import shlex
import sys
from contextlib import suppress
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deskwork.cli import options
from deskwork.suites.selection import select_one


def command(
    task: Annotated[str, Argument(help="One task.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the inputs and the log. By default served/TASK.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="By default any free one.")] = 0,
    level: options.Level = None,
    seed: options.Seed = 0,
    resume: Annotated[bool, Option("--resume", help="Add to the log that is in --out.")] = False,
    json: options.Json = False,
) -> None:
    """Offer a task to an agent with a browser of its own, and log its visits until Ctrl-C."""
    from deskwork.runs.external.serving import Served
    from deskwork.runs.external.submissions import HOME

    built = select_one(task, level).make(seed)
    with Served(built, seed, out or Path("served", built.id), port, resume=resume) as served:
        log = served.log and str(served.log)
        if json:
            found = {"url": served.url, "prompt": served.prompt, "files": served.files, "sites": served.sites}
            print(dumps({"task": built.id, **found, "folder": str(served.folder), "log": log}), flush=True)
        else:
            print(served.prompt, flush=True)
        words = ["deskwork", "grade", task, "FILE", "--history", log or "HAR", *(["--seed", str(seed)] if seed else [])]
        words += ["--level", str(level)] if level else []
        words += ["--home", str(served.folder / HOME)] if built.probes else []
        lines = [
            f"\nThe prompt and the files are at {served.url} and in {served.folder / 'inputs'}",
            *(f"Site: {url}" for url in served.sites.values()),
            f"Visits go to {log}" if log else "No visits are logged, since the task has no sites: save a HAR file.",
            f"End with Ctrl-C, and then: {shlex.join(words)}",
        ]
        with suppress(KeyboardInterrupt):
            print("\n".join(lines), file=sys.stderr, flush=True)
            served.run()
