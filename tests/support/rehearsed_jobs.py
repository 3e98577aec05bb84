"""Grade a project's job when it is done otherwise than its reference does it."""

import io

import openpyxl

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence
from deskwork.verify.rehearsal import evidence_of
from deskwork.writers.blanks import saved


def failed_in_apps(task, done):
    """The names of the checks that fail or are blocked in the first two checkpoints, which need no file."""
    return _not_passed(grade(task.rubric[:2], Evidence(log=done.log, visits=done.visits)))


def failed_in_book(task, done, reader, change):
    """The same for all checkpoints, once `change` has been made to the workbook."""
    book = openpyxl.load_workbook(io.BytesIO(done.deliverable.content))
    change(book)
    changed = done._replace(deliverable=type(done.deliverable)(done.deliverable.name, saved(book)))
    return _not_passed(grade(task.rubric, evidence_of(task, changed, reader)))


def _not_passed(scorecard):
    assert not scorecard.having("error")
    return {check.name: check.reason for check in scorecard.having("failed", "blocked")}
