import sys
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from deskwork.box.engine import Engine
from deskwork.cli import options, report
from deskwork.errors import BadInput
from deskwork.reports.text.terminal import metrics_line, print_scorecard
from deskwork.runs.store.folder import Result, RunFolder
from deskwork.runs.store.records import Options
from deskwork.suites.selection import select, select_one

_HISTORY = "The log of `serve`, a JSON array of addresses, or a HAR file."
_NO_HOME = "No home folder was given, so checks of saved files fail"


def command(
    task: Annotated[str, Argument(help="One task. With a folder, any selection.")],
    file: Annotated[str, Argument(help="A file, a Google Drive address, or a folder of deliverables and histories.")],
    history: Annotated[list[Path] | None, Option(metavar="FILE", help=_HISTORY)] = None,
    home: Annotated[Path | None, Option(metavar="DIR", help="Stands for ~, if the task has other files saved.")] = None,
    credentials: Annotated[Path | None, Option(metavar="FILE", help="A Google service account or OAuth file.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="The run to write. A folder always gets one.")] = None,
    agent: Annotated[str, Option(metavar="NAME", help="Who made the work, for reports.")] = "elsewhere",
    tasks: options.Tasks = None,
    level: options.Level = None,
    seed: options.Seed = 0,
    judge: options.Judge = None,
    web: Annotated[str, Option(metavar="live|ARCHIVE", help="Where to get pages that a history lacks.")] = "frozen",
    allow_host: options.AllowHost = None,
    image: options.Image = None,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
) -> int:
    """Grade a deliverable, or a folder of them, that was made elsewhere."""
    # The proxy and the reader come with these, and `deskwork --help` should not wait for them.
    from deskwork.runs.external import submissions
    from deskwork.runs.external.drive import Drive
    from deskwork.runs.external.elsewhere import grade_work, plan_elsewhere

    folder = Path(file).expanduser() if file and Path(file).expanduser().is_dir() else None
    if folder and (history or home):
        raise BadInput("--history and --home go with one file: in a folder, they stand beside each deliverable")
    one, levels = f"{task}::{tasks}" if tasks else task, [level] if level else None
    entries = select([task], tasks, levels) if folder else [select_one(one, level)]
    built = [entry.make(seed) for entry in entries]
    engine, drive = Engine.find(docker_host, runtime), Drive(credentials)
    chosen = Options(image=image, runtime=runtime, judge=judge, web=web, allowed_hosts=tuple(allow_host or ()))
    info = plan_elsewhere(entries, agent, seed, chosen, engine)
    if not folder:
        handed = {built[0].id: submissions.load(built[0], file, history or (), home, drive)}
        with TemporaryDirectory(prefix="deskwork-") as scratch:
            run = RunFolder(out or Path(scratch))
            grade_work(run, info, built, handed, engine)
            _note(_NO_HOME, [each.id for each in built if each.probes and not home])
            return _print(next(run.results(info)), json)
    found, run = submissions.sort(folder, built), RunFolder.chosen(out, resume=False)
    handed = {
        each.id: submissions.load(
            each, found.deliverables[each.id], found.histories.get(each.id, ()), found.homes.get(each.id), drive
        )
        for each in built
        if each.id in found.deliverables
    }
    grade_work(run, info, built, handed, engine)
    _note("Not used, since they are no selected task's deliverable or history", list(map(str, found.unused)))
    _note("No history, so checks of visits fail", [name for name in handed if name not in found.histories])
    _note(_NO_HOME, [each.id for each in built if each.probes and each.id in handed.keys() - found.homes.keys()])
    return report.command(run.path, json)


def _note(what: str, things: list[str]) -> None:
    if things:
        print(f"{what}: {', '.join(things)}", file=sys.stderr)


def _print(result: Result, json: bool) -> int:
    assert result.grading
    card, metrics = result.grading.scorecard, result.metrics
    labels = ["without judge"] * bool(card.having("skipped"))
    if json:
        figures = {
            "metrics": metrics and metrics.model_dump(),
            "success": metrics and metrics.sr == 1,
            "labels": labels,
        }
        print(dumps({"task": result.attempt.task, **figures, **card.model_dump(mode="json")}, indent=1))
    else:
        print_scorecard(card)
        print(f"\n{metrics_line(metrics, labels)}")
    return 0 if metrics else 1
