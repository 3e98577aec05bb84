"""The two agents that bound every score: the task's own solution, and doing nothing."""

from deskwork.agents.agent import Brief, Outcome
from deskwork.client import Desk
from deskwork.errors import HarnessError
from deskwork.tasks.operator import Operator, refuse_hand_in


class Idle:
    outside = False

    def run(self, brief: Brief) -> Outcome:
        return Outcome()


class Reference:
    outside = False

    def run(self, brief: Brief) -> Outcome:
        def place(path: str, content: bytes) -> None:
            brief.session.box.call("guest.files.put", path=path, content=content)

        def fetch(path: str) -> bytes:
            return bytes(brief.session.box.call("guest.files.get", path=path, limit=32 << 20))

        operator = Operator(Desk(brief.session.handle), refuse_hand_in if brief.task.project else place, fetch)
        try:
            return Outcome(str(brief.task.solution(operator) or ""))
        except HarnessError:
            raise
        except Exception as error:  # noqa: BLE001
            return Outcome(error=f"{type(error).__name__}: {error}")
