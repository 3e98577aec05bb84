import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from deskwork.agents.choice import choose, is_model, is_outside
from deskwork.agents.model.settings import CONTEXT_TOKENS, SCREENSHOT_WIDTH, settle
from deskwork.agents.model.skills import Skills
from deskwork.box.container import Halt
from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.cli import options, report
from deskwork.cli.view import gallery
from deskwork.errors import BadInput, HarnessError
from deskwork.reports.progress import Progress
from deskwork.reports.summary import Summary
from deskwork.reports.thresholds import Threshold
from deskwork.runs import seeds
from deskwork.runs.folder import RunFolder
from deskwork.runs.plan import parse_routes, plan
from deskwork.runs.records import Options
from deskwork.runs.runner import Entrant, folders, interleave
from deskwork.runs.turns import Run
from deskwork.suites.selection import Entry, select

if TYPE_CHECKING:
    from deskwork.agents.sandbox.confinement import Confinement

_AGENT = (
    "reference, idle, model:PROVIDER:NAME, 'cmd:COMMAND LINE' or python:module:function. "
    "Two take turns, and are then compared."
)
_JOBS = "Attempts at a time, as far as memory allows. By default 1, and with --ray one for each of the cluster's CPUs."


def _switch(metavar: str, text: str, **limits: Any) -> Any:
    return Option(metavar=metavar, help=f"{text} Only for a model: agent.", **limits)


Observe = Annotated[str | None, _switch("tree|screenshot|both", "What the model sees. By default both.")]
Width = Annotated[int | None, _switch("PIXELS", f"Scale screenshots to this. By default {SCREENSHOT_WIDTH}.", min=160)]
Coordinates = Annotated[
    str | None, _switch("pixels|grid", "How it points. By default Gemini has its grid of 0 to 999.")
]
Native = Annotated[bool, Option("--native-computer", help="Give a model: agent its provider's own computer tool.")]
Context = Annotated[int | None, _switch("N", f"Keep a request within this. By default {CONTEXT_TOKENS}.", min=6000)]
StepModel = Annotated[str | None, _switch("NAME", "A fast model, to carry out the routine steps.")]
MaxCost = Annotated[float | None, _switch("DOLLARS", "End an attempt once it has cost this much.")]
Prices = Annotated[list[str] | None, _switch("NAME=IN,OUT", "A model's dollars for a million tokens.")]
Unconfined = Annotated[
    bool, Option("--unconfined", help="Let a cmd: or python: agent keep all its powers. The run is labelled.")
]


def command(
    selection: options.Selection,
    agent: Annotated[list[str], Option("--agent", metavar="AGENT", help=_AGENT)],
    out: options.Out = None,
    runs: Annotated[int, Option(min=1, metavar="N", help="Attempts at each task.")] = 1,
    tasks: options.Tasks = None,
    seed: options.RunSeed = "0",
    jobs: Annotated[int | None, Option(min=1, metavar="J", help=_JOBS)] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Make the attempts on this Ray cluster.")] = None,
    routes: options.Routes = None,
    max_steps: options.MaxSteps = None,
    timeout: options.Timeout = None,
    screen: options.Screen = str(DEFAULT_SCREEN),
    agent_template: Annotated[Path | None, Option(metavar="DIR", help="Copied for each attempt, as {state}.")] = None,
    unconfined: Unconfined = False,
    resume: options.Resume = False,
    view: Annotated[bool, Option("--view", help="Watch the attempts' screens in your browser.")] = False,
    keep_skills: options.KeepSkills = False,
    skills: options.Skills = None,
    observe: Observe = None,
    screenshot_width: Width = None,
    coordinates: Coordinates = None,
    native_computer: Native = False,
    context_tokens: Context = None,
    step_model: StepModel = None,
    max_cost: MaxCost = None,
    price: Prices = None,
    judge: options.Judge = None,
    web: options.Web = "frozen",
    allow_host: options.AllowHost = None,
    image: options.Image = None,
    docker_host: options.DockerHost = None,
    runtime: options.Runtime = None,
    json: options.Json = False,
    fail_under: report.FailUnder = None,
) -> int:
    """Run an agent on tasks, each attempt in a new box."""
    thresholds = [Threshold.parse(each) for each in fail_under or ()]
    entries, template = select(selection, tasks), agent_template and agent_template.resolve()
    chosen = Options(
        runs=runs,
        routes=parse_routes(routes),
        max_steps=max_steps,
        timeout_seconds=timeout,
        screen=parse_screen(screen),
        agent_template=str(template) if template else None,
        image=image,
        runtime=runtime,
        judge=judge,
        web=web,
        allowed_hosts=tuple(allow_host or ()),
        keep_skills=keep_skills,
        skills=_skills_folder(skills, keep_skills, len(agent)),
    )
    switches = {"observe": observe, "screenshot_width": screenshot_width, "context_tokens": context_tokens}
    switches |= {"coordinates": coordinates, "native_computer": native_computer or None}
    own = _own_options(agent, chosen, switches | {"step_model": step_model, "max_cost": max_cost, "price": price})
    folder = RunFolder.chosen(out, resume)
    own = [
        each.model_copy(update={"unconfined": unconfined and is_outside(name)})
        for name, each in zip(agent, own, strict=True)
    ]
    if ray is None:
        if chosen.skills and is_model(agent[0]):
            Skills(Path(chosen.skills)).all()  # A damaged one is named now, and not in every attempt.
        engine = Engine.find(docker_host, runtime)
    elif view:
        raise BadInput("--view does not go with --ray, whose boxes are on other machines")
    else:
        from deskwork.runs.cluster import driver

        driver.require(ray, chosen, docker_host)
        engine = None
    places = folders(folder, len(agent))
    settled = seeds.settle(seed, places[0] if resume else None)
    infos = [
        plan(entries, name, settled.number, each, engine, random_seed=settled.drawn)
        for name, each in zip(agent, own, strict=True)
    ]
    if engine:
        confine = None if unconfined else partial(_confinement, engine, entries, folder.path)
        workers = [choose(name, template, each, confine) for name, each in zip(agent, own, strict=True)]
    if out is None:
        places = folders(folder := RunFolder.claimed(), len(agent))
    try:
        with gallery(view, infos[0].tasks) as screens, Progress(screens) as progress:
            if engine:
                entrants = list(map(Entrant, places, infos, workers))
                interleave(entrants, entries, engine, progress, resume=resume, jobs=jobs or 1)
            else:
                wanted = list(map(Run, places, infos))
                driver.distribute(str(ray), wanted, agent, entries, progress, resume=resume, jobs=jobs)
    except (KeyboardInterrupt, Halt) as stop:
        raise HarnessError(
            f"{str(stop) or 'interrupted'}. Finished attempts are kept: go on with --out {folder.path} --resume"
        ) from None
    finally:
        if out is None:
            with suppress(OSError):
                os.removedirs(folder.path)  # If the run never began.
    if len(places) == 1:
        return report.command(folder.path, json, fail_under=fail_under)
    from deskwork.cli import compare

    try:
        status = compare.command(places[0].path, places[1].path, json)
    except BadInput as refusal:  # These runs are alike, so it is the harness that left nothing to compare.
        raise HarnessError(f"{refusal}. `deskwork report {places[0].path}` has the causes") from None
    return max(status, report.exit_status([Summary.of(places[1])], thresholds))


def _confinement(engine: Engine, entries: list[Entry], out: Path) -> "Confinement":
    from deskwork.agents.sandbox.confinement import Confinement

    return Confinement(engine, entries, out)


def _own_options(agents: list[str], common: Options, switches: dict[str, Any]) -> list[Options]:
    """Each agent's options. The built-in agent's switches go to it alone."""
    given = {name: value for name, value in switches.items() if value not in (None, [], ())}
    if given and not any(map(is_model, agents)):
        raise BadInput(f"--{next(iter(given)).replace('_', '-')} goes with a model: agent")
    if (width := given.get("screenshot_width", 0)) > common.screen.width:
        raise BadInput(f"--screenshot-width takes 160 to the screen's {common.screen.width} pixels, not {width}")
    for price in given.get("price", ()):
        alone: dict[str, Any] = given | {"price": [price]}
        if not any(settle(name, common.routes, **alone).prices for name in filter(is_model, agents)):
            raise BadInput(f"--price {price} names no model of this run")
    return [
        common.model_copy(update=dict(settle(name, common.routes, **given))) if is_model(name) else common
        for name in agents
    ]


def _skills_folder(folder: Path | None, keep: bool, agents: int) -> str | None:
    if not folder:
        return None
    if not keep:
        raise BadInput("--skills goes with --keep-skills: without that, every attempt starts clean")
    if agents > 1:
        raise BadInput("two agents cannot share --skills, since each would learn from the other")
    folder = folder.expanduser().resolve()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise BadInput(f"--skills cannot be kept in {folder}: {nearest} is not a folder that can be written to")
    return str(folder)
