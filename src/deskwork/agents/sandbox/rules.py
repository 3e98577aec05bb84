"""What a confined program may see and change, whichever system enforces it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from deskwork.errors import BadInput

WAY_OUT = "or add --unconfined to let the agent keep all its powers"


class Unavailable(BadInput):
    """No program can be confined on this machine."""

    def __init__(self, cause: str, mend: str) -> None:
        super().__init__(cause, mend)
        self.cause, self.mend = cause, mend

    def __str__(self) -> str:
        return f"the agent cannot be confined, since {self.cause}: {self.mend}, {WAY_OUT}"


@dataclass(frozen=True)
class Rules:
    """Every path is real, without links. The rule of the longer path wins, and all else is left as it is."""

    hidden: Sequence[Path] = ()
    private: Sequence[Path] = ()
    """Folders whose content is hidden, but in which the program may make its own."""
    read_only: Sequence[Path] = ()
    writable: Sequence[Path] = ()


def within(path: Path, folders: Iterable[Path]) -> bool:
    """Whether the path is one of the folders, or lies in one."""
    return any(path.parts[: len(folder.parts)] == folder.parts for folder in folders)
