"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int, Option(metavar="S", help="Varies the tasks' facts.")]
RunSeed = Annotated[
    str, Option(metavar="S|random", help="Varies the tasks' facts. Use random for scores that you publish.")
]
DockerHost = Annotated[str | None, Option(metavar="ADDRESS", help="Use the Docker client, with this engine.")]
Runtime = Annotated[str | None, Option(metavar="NAME", help="The container runtime, such as runsc for gVisor.")]
Image = Annotated[str | None, Option(metavar="NAME", help="An image built on deskwork's: see `deskwork image`.")]
Judge = Annotated[str | None, Option(metavar="MODEL", help="The model for checks that need one, as PROVIDER:NAME.")]
Selection = Annotated[list[str], Argument(help="Suites, families, tasks, or paths of your own tasks.")]
Tasks = Annotated[str | None, Option("--tasks", metavar="NAMES", help="Only these of the selected tasks, as in T1,T3.")]
Level = Annotated[int | None, Option(min=1, max=6, metavar="N", help="The size of a project, 1 to 6. By default 2.")]
Levels = Annotated[
    str | None, Option("--level", metavar="N|A-B", help="The size of projects, 1 to 6, or a range. By default 2.")
]
Routes = Annotated[str | None, Option(metavar="NAMES", help="The routes to allow, of shell,screen,browser.")]
MaxSteps = Annotated[int | None, Option(min=1, metavar="N", help="Steps for each attempt.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="The agent's time for each attempt.")]
Screen = Annotated[str, Option(metavar="WxH", help="The screen's size, from 1024x768 to 2560x1440.")]
Resume = Annotated[bool, Option("--resume", help="Go on with the run in --out, repeating nothing that is finished.")]
Web = Annotated[str, Option(metavar="frozen|live|ARCHIVE", help="The web that the box reaches.")]
AllowHost = Annotated[list[str] | None, Option(metavar="HOST", help="Let the live web reach this private host.")]
BrowserState = Annotated[
    Path | None, Option(metavar="FILE", help="Start the browser with this Playwright storage state.")
]
Credentials = Annotated[Path | None, Option(metavar="FILE", help="Google's, to fetch a deliverable that is in Drive.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The run folder. By default a new one under ./runs.")]
FailUnder = Annotated[
    list[str] | None,
    Option(metavar="METRIC=VALUE", help="Exit with 1 if sr, asc, acf or sf is lower, as in sr=0.8 or sr=80%."),
]
