"""What a run will do, settled before any box starts."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from deskwork import masking
from deskwork.agents.choice import is_outside
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.runs.identity import held, helpers, world
from deskwork.runs.plan import accounts, webs
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.folder import RunFolder, holds_skills
from deskwork.runs.store.records import FORMAT, Options, RunInfo, TaskInfo
from deskwork.suites import reads
from deskwork.suites.selection import Entry
from deskwork.tasks.task import ROUTES, Route, Task
from deskwork.version import __version__


@cache
def source_digest(*sources: Path) -> str:
    """A version that changes whenever one of these files or folders does."""
    digest = hashlib.sha256()
    for source in sources:
        for path in [source] if source.is_file() else sorted(source.rglob("*")):
            hidden = any(part.startswith((".", "__pycache__")) for part in path.relative_to(source).parts)
            if path.is_file() and not hidden:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def parse_routes(text: str | None) -> tuple[Route, ...] | None:
    if text is None:
        return None
    words = {word.strip().lower() for word in text.split(",")} - {""}
    if not words or words - set(ROUTES):
        raise BadInput(f"--routes takes some of {','.join(ROUTES)}, not {text!r}")
    return tuple(route for route in ROUTES if route in words)


def plan(
    entries: Sequence[Entry],
    agent: str,
    seed: int,
    options: Options,
    engine: Engine | None,
    *,
    random_seed: bool = False,
) -> RunInfo:
    """With no engine, the run is for a Ray cluster, whose nodes have their own."""
    masking.learn(agent)
    if options.timeout_seconds is not None and not 0 < options.timeout_seconds < math.inf:
        raise BadInput(f"--timeout takes a number of seconds above 0, not {options.timeout_seconds:g}")
    options, tasks = with_image(webs.settled(options), engine), []
    signed_in = []
    for entry in entries:
        webs.require(task := entry.make(seed), options)
        tasks.append(describe(entry, task, options))
        signed_in += [task] if task.drive else []
    accounts.require(signed_in, options)
    for info in tasks:
        _require_routes(info, agent, options)
    return RunInfo(
        deskwork=__version__,
        started=datetime.now(UTC),
        agent=agent,
        seed=seed,
        random_seed=random_seed,
        options=options,
        engine=engine.name if engine else "ray",
        image=images.current_tag(),
        tasks=tuple(tasks),
        helpers=helpers.digests(entries),
        inherited_skills=holds_skills(Path(options.skills) if options.skills else None),
    )


def _require_routes(task: TaskInfo, agent: str, options: Options) -> None:
    """Refuse now what would fail in every attempt at this task."""
    needs = {
        "browser": "{cdp_url}" if agent.startswith("cmd:") and "{cdp_url}" in agent else "",
        "screen": "--observe screenshot" if options.observe == "screenshot" else "",
    }
    for route, what in needs.items():
        if what and route not in task.routes:
            raise BadInput(
                f"{what} needs the {route} route, which {'--routes' if options.routes else task.id} withholds"
            )


def with_image(options: Options, engine: Engine | None) -> Options:
    """The options with the id of the user's image, so that building it again changes no run under way."""
    if options.image is None or not engine:
        return options
    return options.model_copy(update={"image_id": images.built_on_ours(engine, options.image).id})


def images_used(folder: RunFolder, info: RunInfo) -> set[str]:
    """The ids of the images on which the attempts were made that a resumed run keeps."""
    return {each.attempt.image_id for each in folder.results(info) if each.attempt.status != "harness_error"} - {""}


def resume(folder: RunFolder, wanted: RunInfo, entries: Mapping[str, Entry]) -> RunInfo:
    """The stored run, with more repeats if they are wanted. Any other difference would mix two runs in one."""

    def settings(info: RunInfo) -> dict[str, object]:
        own = {"agent": info.agent, "seed": info.seed, **info.options.model_dump(exclude={"runs", "image_id"})}
        return own | {"tasks": ", ".join(sorted(task.id for task in info.tasks))}

    stored = folder.info()
    if stored.format == 1:  # Its outside agent was not confined, so it keeps that label whatever follows.
        options = stored.options.model_copy(update={"unconfined": stored.unconfined and is_outside(stored.agent)})
        stored = stored.model_copy(update={"format": FORMAT, "options": options})
    before, now = settings(stored), settings(wanted)
    now["unconfined"] = now["unconfined"] or before["unconfined"]  # The label stays, so it may go on confined.
    if image_id := wanted.options.image_id:
        used = images_used(folder, stored)
        if before["image"] and image_id in (stored.options.image_id, *used):
            now["image"] = before["image"]  # An image has many names.
        elif now["image"] == before["image"] and used:
            raise BadInput(
                f"cannot resume: the image {now['image']} has changed since the run began: "
                f"go on with the one that it used, as --image {min(used)[:12]}, or choose another --out"
            )
    for name in before:
        if before[name] != now[name]:
            was, asked = ("unset" if each[name] is None else each[name] for each in (before, now))
            raise BadInput(f"cannot resume with other settings: {name} was {was}, and is now {asked}")
    today = {task.id: task for task in wanted.tasks}
    for task in stored.tasks:
        change = "its source has changed" if task.version != today[task.id].version else ""
        # Where nothing has been scored yet, as after a fault in the set-up, there is nothing to mix.
        if next(_evidence(folder, stored, task.id), None):
            built = entries[task.id].make(stored.seed)
            change = world.changes(task, today[task.id]) or held_change(built, task, folder, stored) or change
            change = change or (helpers.change(stored.helpers, wanted.helpers) if task.path else "")
        if change:
            raise BadInput(f"cannot resume: the task {task.id} has changed since the run began: {change}")
    agent = _same_agent(stored, wanted, any(next(_evidence(folder, stored, task.id), None) for task in stored.tasks))
    runs = max(stored.options.runs, wanted.options.runs)
    options = stored.options.model_copy(update={"runs": runs, "image_id": image_id})
    tasks = tuple(_resumed(task, today[task.id]) for task in stored.tasks)
    return stored.model_copy(update={"options": options, "tasks": tasks, "helpers": wanted.helpers, **agent})


def _same_agent(stored: RunInfo, wanted: RunInfo, has_scores: bool) -> dict[str, object]:
    """The name, metadata and version that the resumed run has. What was stored may be left out, but not changed."""
    before, now = ({"--name": each.name, **each.metadata} for each in (stored, wanted))
    for key in before:
        if before[key] is not None and now.get(key) not in (None, before[key]):
            raise BadInput(f"cannot resume with other settings: {key} was {before[key]}, and is now {now[key]}")
    # Where nothing has been scored yet there is nothing to mix, and a run of format 1 does not know its agent's.
    version = stored.agent_version if has_scores else wanted.agent_version
    if version and wanted.agent_version and (change := version.difference(wanted.agent_version)):
        raise BadInput(f"cannot resume with another version of the agent: {change}. Put it back, or change --out")
    metadata = stored.metadata | wanted.metadata
    return {"name": stored.name or wanted.name, "metadata": metadata, "agent_version": version}


def _resumed(stored: TaskInfo, today: TaskInfo) -> TaskInfo:
    """Today's record of the task, but with the stored prompt if it is the same one: that may have been masked."""
    if not (stored.world and today.world):
        return stored
    same = stored.world.get("prompt") == today.world.get("prompt")
    return today.model_copy(update={"prompt": stored.prompt}) if same else today


def held_change(task: Task, stored: TaskInfo, folder: RunFolder, info: RunInfo) -> str:
    """What the run's attempts hold that today's task would not give. Damaged evidence tells nothing."""
    for evidence in _evidence(folder, info, task.id):
        with suppress(BadInput, KeyError):
            if change := held.disagreement(task, evidence, digested=bool(stored.world)):
                return change
    return ""


def _evidence(folder: RunFolder, info: RunInfo, task: str) -> Iterator[EvidenceFolder]:
    for attempt in (folder.attempt(task, repeat) for repeat in range(1, info.options.runs + 1)):
        if (result := attempt.result()) and result.attempt.status != "harness_error":
            yield attempt.evidence


def describe(entry: Entry, task: Task, options: Options) -> TaskInfo:
    steps, seconds = task.default_limits
    with reads.watched() if entry.own else nullcontext():
        built = world.world(task)
    return TaskInfo(
        id=task.id,
        family=entry.family.name,
        version=source_digest(entry.source),
        path=str(entry.source) if entry.own else None,
        prompt=task.prompt,
        artifact=task.deliverable.kind if task.deliverable else None,
        domain=task.domain,
        routes=options.routes or task.default_routes,
        expected_routes=tuple(task.expected_routes),
        max_steps=options.max_steps or steps,
        timeout_seconds=options.timeout_seconds or seconds,
        experimental=task.experimental,
        level=task.level,
        par_steps=task.par_steps,
        world=built,
        probes=world.probes(task),
    )
