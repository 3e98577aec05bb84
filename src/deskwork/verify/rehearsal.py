"""Do a project without a desktop: its applications and user are real, and a library builds the office files."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from deskwork.artifacts import Artifact
from deskwork.client import Desk, Message
from deskwork.errors import HarnessError
from deskwork.reader import Reader
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.tasks.operator import Operator, Stuck, refuse_hand_in
from deskwork.tasks.project import Work
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Task
from deskwork.tools.catalogue import TOOLS
from deskwork.verify.case import OfficeFile
from deskwork.verify.plain_browser import PlainBrowser
from deskwork.web.proxy import Proxy
from deskwork.world.episode import Episode, FilesInMemory
from deskwork.world.log import Log, uploads


class Rehearsal(NamedTuple):
    """What a solution has done, before any file is read."""

    log: Log
    visits: list[Visit]
    blobs: FilesInMemory
    steps: int
    answer: str
    deliverable: OfficeFile | None


def rehearse(task: Task, solution: Callable[[Operator], object] | None = None, files: Work | None = None) -> Rehearsal:
    """Run a solution, by default the reference. Screen tools are counted, and do nothing. Raises Stuck if it is."""
    assert task.project
    blobs, visits, used = FilesInMemory(), list[Visit](), list[str]()
    episode = Episode(task.project.events, task.project.user, files=blobs, step=used.__len__)
    made = cache(files or task.project.files)
    given = {each.path: each for each in (*task.files, task.deliverable) if each}
    uploaded = Counter[str]()

    def content(path: str) -> bytes:
        if path not in made() and path not in given:
            raise Stuck(f"there is no file {path}")
        return made().get(path) or given[path].read()

    def upload(path: str) -> bytes:
        uploaded[path] += 1
        return made().get(f"{path}#{uploaded[path]}") or content(path)

    def visit(request: Request, response: Response) -> None:
        visits.append(Visit.of(request, response, blobs.add(response.body)).model_copy(update={"step": len(used)}))

    def handle(message: Message) -> Message:
        used.append(name := message["tool"])
        if name != "ask" and TOOLS[name].route == "screen":
            return {"text": "", "ok": True, "image": None}
        if not (tool := episode.ask if name == "ask" else getattr(browser, name, None)):
            raise Stuck(f"a rehearsal has no tool {name}")
        return {"text": tool(**message["arguments"]), "ok": True, "image": None}

    web = Proxy([*task.sites, *task.project.sites(episode)], visit, _broke)
    browser = PlainBrowser(web.answer, f"{task.prompt} {task.home_url}", upload)
    answer = (solution or task.solution)(Operator(Desk(handle), refuse_hand_in, blind=["read_screen"]))
    path = task.deliverable.path if task.deliverable else ""
    handed = OfficeFile(path.rpartition("/")[2], content(path)) if path else None
    return Rehearsal(episode.log, visits, blobs, len(used), str(answer or ""), handed)


def evidence_of(task: Task, done: Rehearsal, reader: Reader) -> Evidence:
    """The evidence that an attempt which had done the same would leave."""
    blobs = dict(done.blobs)

    def read(content: bytes, name: str) -> Artifact:
        found = reader.read_again(content, name)
        blobs.update(found.blobs)
        return found.artifact

    handed, start = done.deliverable, task.deliverable
    return Evidence(
        answer=done.answer,
        visits=done.visits,
        log=done.log,
        artifact=read(handed.content, handed.name) if handed else None,
        original=read(start.read(), handed.name) if handed and start else None,
        attached={each.blob: read(blobs[each.blob], each.name) for each in uploads(done.log) if each.is_office_file},
        blobs=blobs,
    )


def _broke(fault: str) -> None:
    raise HarnessError(fault)
