"""A run as Python sees it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskwork.runs.store.folder import RunFolder

if TYPE_CHECKING:  # A run begins without the reports' code.
    from deskwork.reports.analysis.summary import Summary


@dataclass(frozen=True, repr=False)
class Run:
    """A run folder. Every answer is read from it when it is asked for, and so follows a resume or a regrade."""

    folder: Path

    def report(self) -> dict[str, Any]:
        """The value that `deskwork report --json` prints."""
        return dict(json.loads(json.dumps(self._summary().as_json())))

    @property
    def metrics(self) -> dict[str, float] | None:
        """`sr`, `asc`, `acf` and `sf`. None if no attempt has a score."""
        found = self._summary().metrics()
        return found.model_dump() if found else None

    @property
    def attempts(self) -> list[dict[str, Any]]:
        """The report's `attempts`, each with its task, status, metrics, cost and checks."""
        return list(self.report()["attempts"])

    def transcript(self, task: str, repeat: int = 1) -> list[dict[str, Any]]:
        """One attempt's actions. Raises KeyError if the run has no such attempt."""
        from deskwork.reports.analysis import transcripts

        attempt = RunFolder(self.folder).attempt(task, repeat)
        if not attempt.result():
            raise KeyError(f"{self.folder} has no attempt {repeat} at {task}")
        return [each.model_dump(mode="json") for each in transcripts.actions(attempt)]

    def compare(self, after: "Run") -> dict[str, Any]:
        """The value that `deskwork compare --json` prints, with this run as the one before."""
        from deskwork.reports.analysis.comparison import compare

        return compare(self._summary(), after._summary(), None, "fixed").model_dump(mode="json")

    def __repr__(self) -> str:
        from deskwork.reports.text.terminal import metrics_line

        summary = self._summary()
        return f"<Run of {summary.info.agent_name} in {self.folder}: {metrics_line(summary.metrics(), summary.labels)}>"

    def _summary(self) -> "Summary":
        from deskwork.reports.analysis.summary import Summary

        return Summary.of(RunFolder(self.folder))


def load(folder: str | os.PathLike[str]) -> Run:
    """A stored run, of any format. Raises BadInput if the folder holds none."""
    RunFolder(path := Path(folder).expanduser()).info()
    return Run(path)
