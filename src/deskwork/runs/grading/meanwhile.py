"""Use the wait for LibreOffice on what checks may need, whatever the deliverable holds. No verdict depends on it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from deskwork.checks.claims.stage import index
from deskwork.checks.pictures.match import Bitmap, size
from deskwork.runs.grading.cpu_limit import OutOfTime, call_within
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Task
from deskwork.threads import quick_switching

_SECONDS = 5


@contextmanager
def preparing(task: Task, evidence: Evidence) -> Iterator[None]:
    """What has not been begun by the end is left to the checks."""
    over = threading.Event()
    threads = [
        threading.Thread(target=_work_through, args=(pieces, over), daemon=True)
        for pieces in (index(evidence, task.facts) if task.facts else iter(()), _given_pictures(task))
    ]
    try:
        with quick_switching():
            for thread in threads:
                thread.start()
            yield
    finally:
        over.set()
        for thread in threads:
            thread.join()


def _given_pictures(task: Task) -> Iterator[object]:
    """Drawn and decoded."""
    return (size(Bitmap.of(file.read())) for file in task.files if file.path.endswith(".png"))


def _work_through(pieces: Iterator[object], over: threading.Event) -> None:
    with suppress(Exception, OutOfTime):  # The checks meet the same, and know whose fault it is.
        call_within(_SECONDS, partial(any, (over.is_set() for _ in pieces)))
