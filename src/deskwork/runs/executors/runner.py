"""Do the outstanding attempts of a run, or of two runs in turn."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from deskwork.agents.agent import Agent
from deskwork.agents.choice import is_model
from deskwork.box import images
from deskwork.box.container import Halt
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.runs.attempt.lifecycle import Attempter
from deskwork.runs.executors import local
from deskwork.runs.executors.schedule import Run, Turn
from deskwork.runs.executors.schedule import Watcher as Watcher
from deskwork.runs.grading.grader import Grader
from deskwork.runs.plan import planning
from deskwork.runs.store import storage
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options, RunInfo
from deskwork.suites.selection import Entry


@dataclass(frozen=True)
class Entrant(Run):
    """A run, with the agent that is to make it."""

    agent: Agent


def execute(
    folder: RunFolder,
    wanted: RunInfo,
    entries: Sequence[Entry],
    agent: Agent,
    engine: Engine,
    watcher: Watcher,
    *,
    resume: bool = False,
    jobs: int = 1,
) -> None:
    interleave([Entrant(folder, wanted, agent)], entries, engine, watcher, resume=resume, jobs=jobs)


def interleave(
    entrants: Sequence[Entrant],
    entries: Sequence[Entry],
    engine: Engine,
    watcher: Watcher,
    *,
    resume: bool = False,
    jobs: int = 1,
) -> None:
    """Make runs that differ only in their agents, side by side, so that the machine's load falls on them alike.

    On Ctrl-C the attempts under way are ended and their boxes closed, before KeyboardInterrupt goes on.
    """
    if jobs > 1 and any(each.info.options.keep_skills for each in entrants):
        raise BadInput("--keep-skills needs the attempts in an order, so it does not go with --jobs above 1")
    with Grader(engine, entrants[0].info.options.judge) as grader:
        grader.check_judge(entry.make(entrants[0].info.seed) for entry in entries)
        with held(entrants, entries, resume) as runs:
            image = images.ensure(engine, whole=not _is_demonstration(runs, entries))
            turns, stop = begin(runs, watcher), threading.Event()
            room = local.affordable(engine, jobs, turns, watcher)
            if any(turn.task.artifact for turn in turns):
                grader.reader.warm_up()
            attempters = [
                Attempter(engine, each.agent, grader, stop, _in_image(run.info.options, image), *_skills(run))
                for each, run in zip(entrants, runs, strict=True)
            ]
            local.Lineup(turns, attempters, {entry.id: entry for entry in entries}, watcher).work_through(room, stop)


@contextmanager
def held(wanted: Sequence[Run], entries: Sequence[Entry], resume: bool) -> Iterator[list[Run]]:
    """The runs as they are to be made or resumed, with their folders locked."""
    with ExitStack() as locks:
        for each in wanted:
            locks.enter_context(each.folder.locked())
        try:
            yield [Run(each.folder, _settled(each, entries, resume)) for each in wanted]
        except OSError as error:
            if not storage.is_full(error):
                raise
            raise Halt(f"the disk is full: {error.filename or wanted[0].folder.path} cannot be written") from None


def begin(runs: Sequence[Run], watcher: Watcher) -> list[Turn]:
    """Store the runs' settings, and return the attempts that are still to be made."""
    for each in runs:
        each.folder.save(each.info)
    everything = _turns(runs)
    outstanding = [turn for turn in everything if turn.outstanding]
    for number, run in enumerate(runs):
        _estimate_cost(run.info, [turn for turn in outstanding if turn.number == number], watcher)
    watcher.planned(len(outstanding), len(everything))
    return outstanding


def _estimate_cost(info: RunInfo, turns: Sequence[Turn], watcher: Watcher) -> None:
    if is_model(info.agent):
        with suppress(ImportError):  # On a Ray cluster, only the nodes need the extra that has the prices.
            from deskwork.agents.model.estimate import estimate

            if line := estimate(info.agent, info.options, [turn.task.max_steps for turn in turns]):
                watcher.note(line)


def _is_demonstration(runs: Sequence[Run], entries: Sequence[Entry]) -> bool:
    """Whether the reference does the desktop suite, for which it opens no office file. Any other agent might."""
    is_desktop = all(entry.id.startswith("desktop/") and not entry.own for entry in entries)
    is_unguarded = all("shell" in task.routes for run in runs for task in run.info.tasks)
    return is_desktop and is_unguarded and all(run.info.agent == "reference" for run in runs)


def _in_image(options: Options, ours: images.Image) -> Options:
    return options.model_copy(update={"image_id": options.image_id or ours.id})


def _skills(run: Run) -> tuple[Path | None, bool]:
    return run.folder.skills(run.info), run.info.inherited_skills


def _settled(run: Run, entries: Sequence[Entry], resume: bool) -> RunInfo:
    folder = run.folder
    if folder.holds_run() and not resume:
        raise BadInput(f"{folder.path} already holds a run: add --resume to go on with it, or choose another --out")
    return planning.resume(folder, run.info, {each.id: each for each in entries}) if folder.holds_run() else run.info


def _turns(runs: Sequence[Run]) -> list[Turn]:
    """Who goes first changes from each task to the next, and from each of a task's repeats to the next."""
    turns = [
        (
            (repeat, place, (number + repeat - 1 + place) % len(runs)),
            Turn(number, run, task, repeat, f"{task.id} ({run.folder.path.name})" if runs[1:] else task.id),
        )
        for number, run in enumerate(runs)
        for repeat in range(1, run.info.options.runs + 1)
        for place, task in enumerate(run.info.tasks)
    ]
    return [turn for _, turn in sorted(turns, key=lambda pair: pair[0])]


def folders(out: RunFolder, agents: int) -> list[RunFolder]:
    """Where each agent's run goes: the folder itself for one, and `before` and `after` in it for two."""
    pair = [RunFolder(out.path / name) for name in ("before", "after")]
    if agents > len(pair):
        raise BadInput(f"--agent may be given once, or twice to compare two agents, but not {agents} times")
    if agents == 1 and any(each.holds_run() for each in pair) and not out.holds_run():
        raise BadInput(f"{out.path} holds the runs of two agents: give both --agent options, or choose another --out")
    if agents == 2 and out.holds_run():
        raise BadInput(f"{out.path} already holds the run of one agent: choose another --out")
    return pair if agents == 2 else [out]
