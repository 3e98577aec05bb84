"""Grade a project's rehearsed reference again, with its workbook edited."""

import io
from dataclasses import replace

import openpyxl

from deskwork.scoring.scorecard import grade
from deskwork.verify.rehearsal import evidence_of, rehearse
from deskwork.writers.blanks import saved


class Reworked:
    def __init__(self, task, reader):
        self.task, self.reader, self.done = task, reader, rehearse(task)
        self.right = evidence_of(task, self.done, reader)

    def failures(self, edit, **evidence):
        """The reasons by the names of the checks that fail, once `edit` has had the openpyxl workbook."""
        book = openpyxl.load_workbook(io.BytesIO(self.done.deliverable.content))
        edit(book)
        artifact = self.reader.read(saved(book), self.done.deliverable.name).artifact
        return self.failures_with(artifact=artifact, **evidence)

    def failures_with(self, **evidence):
        card = grade(self.task.rubric, replace(self.right, **evidence))
        assert not card.having("error")
        assert card.having("failed") or not card.having("blocked"), card.having("blocked")[0].reason
        return {each.name: each.reason for each in card.having("failed")}
