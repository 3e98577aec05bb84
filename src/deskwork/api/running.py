"""Make a run."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

from deskwork.agents.adapters.in_process import AgentFunction, InProcess, name_of
from deskwork.agents.agent import Agent
from deskwork.agents.choice import choose, is_model
from deskwork.agents.model.skills import Skills
from deskwork.agents.versions.finding import version_of
from deskwork.api import settling
from deskwork.api.options import RunOptions, checked, joined
from deskwork.api.stored import Run
from deskwork.api.view import gallery
from deskwork.box.container import Halt
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.reports.text.progress import Progress
from deskwork.runs.executors import schedule
from deskwork.runs.executors.runner import Entrant, folders, interleave
from deskwork.runs.plan import accounts, seeds
from deskwork.runs.plan.planning import plan
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options, RunInfo
from deskwork.suites.selection import Entry, select
from deskwork.world.levels import parse_levels

if TYPE_CHECKING:
    from deskwork.agents.sandbox.confinement import Confinement

Selection = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
AnyAgent = str | AgentFunction


@overload
def run(selection: Selection, agent: AnyAgent, **options: Unpack[RunOptions]) -> Run: ...
@overload
def run(
    selection: Selection, agent: list[AnyAgent] | tuple[AnyAgent, ...], **options: Unpack[RunOptions]
) -> list[Run]: ...
def run(selection: Selection, agent: AnyAgent | Sequence[AnyAgent], **options: Unpack[RunOptions]) -> Run | list[Run]:
    """Run an agent on tasks, each attempt in a new box, as `deskwork run` does, and return the run.

    `agent` is a value of `--agent`, or a function of the prompt and a Desk. Two in a list take turns, and give two
    runs. Raises BadInput before anything is made, and HarnessError if the run had to stop. It can then be resumed, as
    it can after a KeyboardInterrupt.
    """
    given = checked(options)
    agents: list[Any] = list(agent) if isinstance(agent, list | tuple) else [agent]
    if not agents or not all(isinstance(each, str) or callable(each) for each in agents):
        raise BadInput(f"agent takes a value of --agent or a function, not {agent!r}")
    words = [selection] if isinstance(selection, str | os.PathLike) else selection
    levels = parse_levels(given.get("level"))
    if not (entries := select([os.fspath(each) for each in words], joined(given.get("tasks")), levels)):
        raise BadInput("no task is selected")
    runs = [Run(each.path) for each in _Launch(entries, agents, given).make()]
    return runs if isinstance(agent, list | tuple) else runs[0]


class _Launch:
    """Everything that can be refused is refused before a folder is made."""

    def __init__(self, entries: list[Entry], agents: Sequence[AnyAgent], given: RunOptions) -> None:
        self._entries, self._agents, self._given = entries, agents, given
        self._labels = [each if isinstance(each, str) else name_of(each) for each in agents]
        self._options = settling.stored_options(self._labels, given)
        self._template = Path(path) if (path := self._options[0].agent_template) else None
        self._out, self._resume = (
            Path(out).expanduser() if (out := given.get("out")) else None,
            bool(given.get("resume")),
        )
        self._folder = RunFolder.chosen(self._out, self._resume)
        self._engine = self._find_engine(self._options[0])

    def make(self) -> list[RunFolder]:
        """Returns each agent's folder."""
        infos = self._plans()
        workers = list(map(self._worker, self._agents, self._options)) if self._engine else []
        folder = self._folder if self._out else RunFolder.claimed()
        places = folders(folder, len(infos))
        advice = f"Finished attempts are kept: go on with --out {folder.path} --resume"
        try:
            self._attempt(places, infos, workers)
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"interrupted. {advice}") from None
        except Halt as stop:
            raise Halt(f"{stop}. {advice}") from None
        finally:
            if not self._out:
                with suppress(OSError):
                    os.removedirs(folder.path)  # If the run never began.
        return places

    def _find_engine(self, options: Options) -> Engine | None:
        """None for a run on Ray, whose nodes have their own."""
        if (ray := self._given.get("ray")) is None:
            if options.skills and is_model(self._labels[0]):
                Skills(Path(options.skills)).all()  # A damaged one is named now, and not in every attempt.
            return Engine.find(self._given.get("docker_host"), options.runtime)
        if self._given.get("view"):
            raise BadInput("--view does not go with --ray, whose boxes are on other machines")
        if any(map(callable, self._agents)):
            raise BadInput("a function cannot be sent to a Ray cluster: save it, and name it as python:module:function")
        from deskwork.runs.cluster import driver

        driver.require(ray, options, self._given.get("docker_host"))
        return None

    def _plans(self) -> list[RunInfo]:
        names, metadata = settling.names(self._given, len(self._agents)), settling.metadata(self._given)
        first = folders(self._folder, len(self._agents))[0]
        seed = seeds.settle(str(self._given.get("seed", 0)), first if self._resume else None)
        if (
            len(self._agents) > 1
            and self._options[0].credentials
            and accounts.fixed_addresses([entry.make(seed.number) for entry in self._entries])
        ):
            raise accounts.shared_file()
        infos = []
        for agent, label, name, options in zip(self._agents, self._labels, names, self._options, strict=True):
            info = plan(self._entries, label, seed.number, options, self._engine, random_seed=seed.drawn)
            version = version_of(agent, self._template, self._outputs())
            infos.append(info.model_copy(update={"name": name, "metadata": metadata, "agent_version": version}))
        return infos

    def _outputs(self) -> list[Path]:
        """Where this run writes. The agent's own files may lie in the run folder, as with `--out .`."""
        parts = ("run.json", "attempts", "abandoned", "skills", "before", "after")
        skills = self._options[0].skills
        return [*(self._folder.path.resolve() / name for name in parts), *([Path(skills)] if skills else [])]

    def _worker(self, agent: AnyAgent, options: Options) -> Agent:
        if isinstance(agent, str):
            return choose(agent, self._template, options, None if options.unconfined else self._confinement)
        if self._template:
            raise BadInput("--agent-template goes with a cmd: or python: agent")
        return InProcess(agent)

    def _confinement(self) -> "Confinement":
        from deskwork.agents.sandbox.confinement import Confinement

        assert self._engine
        return Confinement(self._engine, self._entries, self._folder.path, accounts.files(self._options[0]))

    def _attempt(self, places: list[RunFolder], infos: list[RunInfo], workers: list[Agent]) -> None:
        entries, resume, jobs = self._entries, self._resume, self._given.get("jobs")
        with gallery(bool(self._given.get("view")), infos[0].tasks) as screens, Progress(screens) as progress:
            if self._engine:
                entrants = list(map(Entrant, places, infos, workers))
                interleave(entrants, entries, self._engine, progress, resume=resume, jobs=jobs or 1)
            else:
                from deskwork.runs.cluster.driver import distribute

                wanted = list(map(schedule.Run, places, infos))
                distribute(str(self._given["ray"]), wanted, self._labels, entries, progress, resume=resume, jobs=jobs)
