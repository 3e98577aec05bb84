"""An office task whose checks look at the file, the visits and the answer, as a user's own file."""

from deskwork.authoring import Deliverable, Task, Website, check, checkpoint, expect, family
from deskwork.writers.blanks import blank_document

PAGES = {"/": "<title>Home</title><a href='/who'>Who it is for</a>", "/who": "<title>Who</title><p>It is for Ada."}


def says(word):
    @check(f"It says {word}", "content", "exact")
    def test(evidence):
        return expect(word in evidence.artifact.text, word, evidence.artifact.text or "nothing")

    return test


@check("The page was read", "web_visit", "visit_log")
def read(evidence):
    return expect(any(visit.path == "/who" for visit in evidence.visits), "a visit", "none")


@check("The answer is given", "content", "exact")
def answered(evidence):
    return expect(evidence.answer == "done", "done", evidence.answer or "nothing")


def solve(do):
    do("type", text="Dear Ada")
    do("navigate", url="https://who.example/who")
    return "done"


@family("own/note-to-a-friend")
def note(world):
    return Task(
        prompt="Find out who the note is for at https://who.example/, greet her, and answer “done”.",
        deliverable=Deliverable("~/note.docx", blank_document),
        sites=[Website("who.example", PAGES)],
        rubric=[checkpoint("Research", read), checkpoint("Note", says("Dear"), says("Ada"), answered)],
        solution=solve,
    )
