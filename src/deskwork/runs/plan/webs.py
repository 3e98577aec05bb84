"""Which web a run's boxes reach: the frozen one, the live one, or a recording of it."""

from pathlib import Path
from typing import TYPE_CHECKING

from deskwork.errors import BadInput, HarnessError
from deskwork.runs.store.records import Options
from deskwork.tasks.task import Task
from deskwork.web.addresses import parse_allowance

if TYPE_CHECKING:
    from deskwork.web.proxy import Beyond

RECORDING = "web.warc.gz"
"""Its name in an attempt's evidence."""


def settled(options: Options) -> Options:
    """The options as a run stores them: with a recording's whole path, and one spelling of each allowed host."""
    if options.allowed_hosts and options.web != "live":
        raise BadInput("--allow-host goes with --web live")
    web = options.web
    if web == "live":
        from deskwork.web import upstream

        upstream.configured()
    if web not in ("frozen", "live"):
        if not (web and Path(web).expanduser().exists()):
            raise BadInput(f"--web takes frozen, live or the path of a recording, and there is nothing at {web!r}")
        web = str(Path(web).expanduser().resolve())
    hosts = tuple(sorted(set(map(parse_allowance, options.allowed_hosts))))
    return options.model_copy(update={"web": web, "allowed_hosts": hosts})


def require(task: Task, options: Options) -> None:
    """Raise BadInput unless the task can be done on this web. One that has no sites can be done on any."""
    if options.web == "frozen":
        if task.web == "live":
            raise BadInput(f"{task.id} needs the live web: add --web live, or --web with the path of a recording")
    elif task.web == "frozen" and task.hosts:
        raise BadInput(f"{task.id} needs the frozen web, since its sites exist only there: leave out --web")
    elif options.web != "live":
        _replay(task, Path(options.web))


def beyond(task: Task, options: Options, record_to: Path) -> "Beyond | None":
    """What answers for hosts other than the task's own sites."""
    if options.web == "frozen":
        return None
    if options.web != "live":
        return _replay(task, Path(options.web))
    from deskwork.web.archive import Recorder
    from deskwork.web.live import Internet

    return Internet(options.allowed_hosts, Recorder(record_to))


def leave(web: "Beyond", task: Task) -> None:
    """Close it. A machine with no connection must not pass for an agent that found nothing."""
    from deskwork.web.live import Internet

    cut_off = task.web == "live" and isinstance(web, Internet) and web.is_cut_off(task.home_url)
    web.close()
    if cut_off:
        raise HarnessError("no site on the live web could be reached: check this machine's connection")


def _replay(task: Task, path: Path) -> "Beyond":
    """From a file; from the task's own attempts in a run folder; or from every WARC file in any other folder."""
    from deskwork.web.archive import Replay

    if not path.is_dir():
        return Replay([path])
    if (path / "run.json").exists():
        repeats = (path / "attempts" / task.id).glob(f"*/evidence/{RECORDING}")
        files = sorted(repeats, key=lambda file: file.parents[1].name.zfill(9))
    else:
        files = sorted(file for pattern in ("[!.]*.warc", "[!.]*.warc.gz") for file in path.rglob(pattern))
    if not files and task.web == "live":
        raise BadInput(f"{path} holds no recording of {task.id}: a run with --web live makes one")
    return Replay(files)
