"""Use idle processors on what checks may need. It only fills caches, so no verdict depends on it."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from deskwork.checks.base import artifact
from deskwork.checks.claims.stage import index
from deskwork.checks.pictures.match import Bitmap, size
from deskwork.runs.grading.cpu_limit import OutOfTime, call_within
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.site import Request
from deskwork.tasks.task import Task
from deskwork.threads import quick_switching
from deskwork.web.sites.publication import Publication

_SECONDS = 5


def while_reading(task: Task, evidence: Evidence) -> AbstractContextManager[None]:
    """Index the task's facts, and draw and decode the pictures among its files."""
    given = (size(Bitmap.of(file.read())) for file in task.files if file.path.endswith(".png"))
    return _meanwhile(index(evidence, task.facts), given) if task.facts else _meanwhile(given)


def while_checking(task: Task, evidence: Evidence) -> AbstractContextManager[None]:
    """Draw the pictures that the deliverable has taken from the task's sites."""
    return _meanwhile(_taken_pictures(task, evidence))


def _taken_pictures(task: Task, evidence: Evidence) -> Iterator[object]:
    sites = {site.host: site for site in task.sites if isinstance(site, Publication)}
    shown = {each.sha256 for each in artifact(evidence).drawings if each.kind == "picture"}
    taken = {visit.body: Request(visit.url) for visit in evidence.visits or () if visit.body in shown}
    yield from (sites[each.host].respond(each) for each in taken.values() if each.host in sites)


@contextmanager
def _meanwhile(*jobs: Iterator[object]) -> Iterator[None]:
    """Each job does a piece of work for each item. What has not been begun by the end is left undone."""
    over = threading.Event()
    threads = [threading.Thread(target=_work_through, args=(pieces, over), daemon=True) for pieces in jobs]
    for thread in threads:
        thread.start()
    try:
        with quick_switching():
            yield
    finally:
        over.set()
        for thread in threads:
            thread.join()


def _work_through(pieces: Iterator[object], over: threading.Event) -> None:
    with suppress(Exception, OutOfTime):  # The checks meet the same, and know whose fault it is.
        call_within(_SECONDS, partial(any, (over.is_set() for _ in pieces)))
