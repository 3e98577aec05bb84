"""An office task whose deliverable is blank at the start, as a user's own file."""

from deskwork.authoring import Deliverable, Task, check, checkpoint, expect, family
from deskwork.writers.blanks import blank_document


@check("The greeting is written", "content", "exact")
def greeted(evidence):
    found = evidence.artifact.text if evidence.artifact else evidence.unreadable
    return expect(found == "Dear Ada", "Dear Ada", found or "nothing")


@family("own/greeting")
def greeting(world):
    return Task(
        prompt="Write “Dear Ada” in the note.",
        deliverable=Deliverable("~/note.docx", blank_document),
        rubric=[checkpoint("Note", greeted)],
        solution=lambda do: do("type", text="Dear Ada"),
    )
