"""Grade work that was made outside a box, into a run like any other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from deskwork.box import images
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.runs.attempt.task_box import TaskBox
from deskwork.runs.external.replay import Replayer, require_pages
from deskwork.runs.external.submissions import Submission, require_portable
from deskwork.runs.grading.grader import Grader
from deskwork.runs.plan import webs
from deskwork.runs.plan.planning import describe, with_image
from deskwork.runs.scrubbing.attempts import scrubbed
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import Collected, CollectedFile, EvidenceFolder
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Attempt, Options, RunInfo, Seconds
from deskwork.suites.selection import Entry
from deskwork.tasks.task import Task
from deskwork.version import __version__
from deskwork.world.log import uploads

_NOTHING = "nothing was handed in"


def plan_elsewhere(entries: Sequence[Entry], agent: str, seed: int, options: Options, engine: Engine) -> RunInfo:
    """A live task needs no --web here, since its history may hold the pages."""
    options, tasks = with_image(webs.settled(options), engine), [entry.make(seed) for entry in entries]
    for task in tasks:
        require_portable(task)
        if options.web != "frozen":
            webs.require(task, options)
    return RunInfo(
        deskwork=__version__,
        started=datetime.now(UTC),
        agent=agent,
        seed=seed,
        options=options,
        engine=engine.name,
        image=images.current_tag(),
        tasks=tuple(describe(entry, task, options) for entry, task in zip(entries, tasks, strict=True)),
        elsewhere=True,
    )


def grade_work(
    folder: RunFolder, info: RunInfo, tasks: Sequence[Task], handed: Mapping[str, Submission], engine: Engine
) -> None:
    """A task with no work is graded as an empty attempt. Bad input is refused before anything is written."""
    for task in tasks:
        if task.id in handed and not task.deliverable:
            storage.decode(handed[task.id].content, handed[task.id].name)
        for history in handed[task.id].histories if task.id in handed else ():
            history.require_for(task, info.seed)
            if info.options.web == "frozen":
                require_pages(history, task)
    with Grader(engine, info.options.judge) as grader:
        grader.check_judge(tasks)
        with folder.locked():
            if folder.holds_run():
                raise BadInput(f"{folder.path} already holds a run: choose another --out")
            image = images.ensure(engine)
            folder.save(info)
            for task, described in zip(tasks, info.tasks, strict=True):
                work, place = handed.get(task.id), folder.begin(task.id, 1)
                collected = _store(task, work, place.evidence, info.options, engine)
                grade = partial(grader.grade, task_version=described.version, folder=place.evidence)
                place.add_grading(grade(task))
                attempt = Attempt(
                    task=task.id,
                    repeat=1,
                    status="finished" if work else "missing",
                    cause="" if work else _NOTHING,
                    answer=collected.answer,
                    seconds=Seconds(total=None, model=None, tools=None, harness=None),
                    started=info.started,
                    image_id=info.options.image_id or image.id,
                )
                place.complete(attempt := scrubbed(attempt, place, task, grade))
                folder.mask_prompt(attempt)


def _store(task: Task, work: Submission | None, folder: EvidenceFolder, options: Options, engine: Engine) -> Collected:
    deliverable = original = None
    if task.deliverable:
        name = PurePosixPath(task.deliverable.path).name
        original = CollectedFile(name=name, blob=folder.blobs.add(task.deliverable.read()))
        deliverable = CollectedFile(name=name, problem=_NOTHING)
        if work:
            deliverable = CollectedFile(name=_printable(work.name), blob=folder.blobs.add(work.content))
    answer = storage.decode(work.content, work.name).strip() if work and not task.deliverable else ""
    history = bool(work and work.histories)
    probes = _probed(task, work.saved if work else {}, engine, options.image_id) if task.probes else {}
    collected = Collected(answer=answer, probes=probes, deliverable=deliverable, original=original, history=history)
    folder.save(collected)
    if work and work.served:
        for activity in work.served.activities():
            folder.add_activity(activity)
            for file in uploads([activity]):
                folder.blobs.add(work.served.blobs[file.blob])
    if work and history:
        beyond = webs.beyond(task, options, folder.path / webs.RECORDING)
        Replayer(task, folder, beyond).retrace(each for one in work.histories for each in one.exchanges)
        if beyond:
            webs.leave(beyond, task)
    return collected


def _probed(task: Task, saved: Mapping[str, bytes], engine: Engine, image_id: str | None) -> dict[str, str]:
    """What the task's probes find in a new box, with the saved files laid over its starting ones."""
    with Box(engine, image_id=image_id) as box, TemporaryDirectory(prefix="deskwork-") as scratch:
        folder = EvidenceFolder(Path(scratch))
        stage = TaskBox(replace(task, deliverable=None, sites=(), project=None), box, folder, Options())
        stage.prepare((), lambda fault: None)
        for path, content in saved.items():
            box.call("guest.files.put", path=f"~/{path}", content=content)
        stage.collect("")
        return folder.collected().probes


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()
