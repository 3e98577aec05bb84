"""A real box with its tools, for tests that act in it."""

from contextlib import contextmanager

from deskwork.box.container import Box
from deskwork.checks.base import check
from deskwork.client import Desk
from deskwork.runs.attempt.task_box import TaskBox
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.records import Options
from deskwork.scoring.rubric import Finding, checkpoint
from deskwork.tasks.operator import Operator
from deskwork.tasks.task import ROUTES, Task
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript


@check("Something was answered", "content", "exact")
def answered(evidence):
    return Finding(bool(evidence.answer), evidence.answer)


def bare_task(**parts):
    return Task(prompt="Look around.", rubric=[checkpoint("Answer", answered)], solution=lambda do: "", **parts)


class Hands(Operator):
    """An operator that can also see refusals, and the harness behind the tools."""

    def __init__(self, session, stage, evidence):
        self.session, self.stage, self.evidence, self.desk = session, stage, evidence, Desk(session.handle)
        super().__init__(
            self.desk, lambda path, content: session.box.call("guest.files.put", path=path, content=content)
        )

    def refused(self, tool, /, **arguments):
        result = self.desk.act(tool, **arguments)
        assert not result.ok, result.text
        return result.text

    def sh(self, command):
        return self("shell", command=command).strip()


@contextmanager
def hands(engine, folder, task=None, routes=ROUTES, **options):
    faults = []
    with Box(engine) as box:
        evidence = EvidenceFolder(folder / "evidence")
        stage = TaskBox(task or bare_task(), box, evidence, Options(**options))
        stage.prepare(routes, faults.append)
        session = Session(box, routes, 10_000, Transcript(folder), lambda action: None)
        stage.begin(session)
        try:
            yield Hands(session, stage, evidence)
        finally:
            session.end("finished")
        if error := session.fault or next(iter(session.errors), None):
            raise error
        assert not faults
        assert not [each for each in stage.mishaps if each.startswith("serving")]
