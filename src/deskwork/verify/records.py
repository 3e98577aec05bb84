"""What `verify` finds. `--json` prints a Verification."""

from typing import Literal

from deskwork.scoring.record import Record
from deskwork.scoring.rubric import CheckType

FaultKind = Literal["reference", "unearned", "unfailable", "fooled", "brittle", "unreachable", "shallow", "error"]


class Fault(Record):
    kind: FaultKind
    checkpoint: str = ""
    check: str = ""
    """Both are empty for a fault of the task as a whole."""
    what: str


class CheckProof(Record):
    checkpoint: str
    name: str
    type: CheckType
    needs_judge: bool
    flaw: str | None
    """The flaw that failed it."""
    reason: str | None
    """What the check said of that flaw."""


class Trial(Record):
    """A difference that was made to the reference's own file or answer."""

    name: str
    changed: tuple[str, ...] = ()
    """The checks whose verdict it changed."""
    left_out: str = ""
    """Why it does not count for this task."""


class TaskProof(Record):
    task: str
    faults: tuple[Fault, ...]
    checks: tuple[CheckProof, ...]
    file_flaws: tuple[Trial, ...]
    falsehoods: tuple[Trial, ...]
    harmless: tuple[Trial, ...]
    mistakes: tuple[Trial, ...] = ()
    """A project's."""
    seconds: float


class Verification(Record):
    passed: bool
    seed: int
    tasks: tuple[TaskProof, ...]
