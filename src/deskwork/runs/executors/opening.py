"""One attempt, held open by a harness in the background until it is finished or its time runs out."""

import json
import os
import sys
from contextlib import ExitStack
from typing import IO

from deskwork.agents.agent import Brief
from deskwork.agents.manual import Manual
from deskwork.box.engine import Engine
from deskwork.errors import BadInput, HarnessError
from deskwork.runs.executors.runner import Watcher, execute
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import RunInfo
from deskwork.suites.selection import Entry
from deskwork.tools.cdp.server import cdp_endpoint


def open_attempt(
    folder: RunFolder, info: RunInfo, entry: Entry, engine: Engine, *, resume: bool, view: bool
) -> dict[str, str]:
    """Returns the prompt, the attempt's address, the box's name and the harness's process, once the box is ready.

    With the browser route, also its address for CDP, and with `view` the address of its screen.
    """
    outlet, inlet = os.pipe()
    sys.stdout.flush()
    if os.fork() == 0:
        os.close(outlet)
        _detach()
        try:
            with open(inlet, "w") as parent:
                _hold(folder, info, entry, engine, resume, view, parent)
        finally:
            sys.exit(0)
    os.close(inlet)
    with open(outlet) as child:
        news: dict[str, str] = json.loads(child.readline() or '{"fault": "the harness stopped"}')
    if "refusal" in news:
        raise BadInput(news["refusal"])
    if "fault" in news:
        raise HarnessError(news["fault"])
    return news


def _detach() -> None:
    """Let go of the terminal and the caller's pipes, so that `$(deskwork open …)` returns."""
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in (0, 1, 2):
        os.dup2(nothing, number)


def _hold(
    folder: RunFolder, info: RunInfo, entry: Entry, engine: Engine, resume: bool, view: bool, parent: IO[str]
) -> None:
    servers = ExitStack()

    def tell(**news: str) -> None:
        print(json.dumps(news), file=parent, flush=True)

    def announce(brief: Brief, address: str) -> None:
        box, more = brief.session.box, {}

        def ending() -> str:
            return brief.session.ending.partition(": ")[2] if brief.session.status else ""

        if view:
            from deskwork.box.viewer import viewer

            more["view"] = servers.enter_context(viewer(box, brief.task.prompt, ending))
        if cdp_url := servers.enter_context(cdp_endpoint(brief.session)):
            more["cdp"] = cdp_url
        tell(prompt=brief.task.prompt, attempt=address, box=box.name, pid=str(os.getpid()), **more)

    # The parent reads one line. So what follows reaches it only if the attempt never opened.
    try:
        with Manual(folder.path, announce) as agent, servers:
            execute(folder, info, [entry], agent, engine, Watcher(), resume=resume)
        result = folder.attempt(entry.id, 1).result()
        if result and result.attempt.status == "harness_error":
            tell(fault=result.attempt.cause)
        else:
            tell(refusal=f"the attempt in {folder.path} is already finished")
    except BadInput as error:
        tell(refusal=str(error))
    except (HarnessError, OSError) as error:
        tell(fault=str(error))
