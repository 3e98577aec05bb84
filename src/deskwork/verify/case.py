"""One task under examination: its reference's evidence, and the faults that have been found so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from deskwork.checks.base import Check
from deskwork.checks.tables import Layout, tables_in
from deskwork.checks.tables.rows import Found
from deskwork.errors import HarnessError
from deskwork.reader import Reader, Unreadable
from deskwork.scoring.rubric import Checkpoint
from deskwork.scoring.scorecard import CheckResult, grade, needs_judge
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Task
from deskwork.verify.records import Fault, FaultKind

Verdicts = dict[Check, CheckResult]


@dataclass(frozen=True)
class OfficeFile:
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


class Case:
    def __init__(self, task: Task, right: Evidence, idle: Evidence, reader: Reader, keep: Path | None) -> None:
        self.task, self.right, self.idle = task, right, idle
        self.reader, self._keep = reader, keep
        self._checkpoints = {check: point.name for point in task.rubric for check in point.checks}
        self.checks = [check for check in self._checkpoints if not needs_judge(check)]
        self.faults: list[Fault] = []
        self.mistaken: dict[str, Evidence] = {}
        """What each of a project's mistakes leaves."""
        self.reference = self.grade(right, "the reference")
        self.passing = [check for check, result in self.reference.items() if result.verdict == "passed"]

    def grade(self, evidence: Evidence, what: str, checks: Iterable[Check] | None = None) -> Verdicts:
        """The verdicts of these checks, or of all that need no judge. An `error` is a fault, whatever the evidence."""
        chosen = tuple(self.checks if checks is None else checks)
        verdicts = dict(zip(chosen, grade([Checkpoint("", chosen)], evidence).checks, strict=True))
        for check, result in verdicts.items():
            inherited = any(need in verdicts and verdicts[need].verdict == "error" for need in check.needs)
            if result.verdict == "error" and not inherited:
                self.fault("error", check, f"ends in an error on {what}: {result.reason}")
        return verdicts

    def passes(self, evidence: Evidence, what: str, checks: Iterable[Check] | None = None) -> list[Check]:
        return [check for check, result in self.grade(evidence, what, checks).items() if result.verdict == "passed"]

    def fault(self, kind: FaultKind, check: Check | None, what: str) -> None:
        """Of a check's faults of one kind, the first is enough."""
        checkpoint, name = (self._checkpoints[check], check.name) if check else ("", "")
        if not (check and any((f.kind, f.checkpoint, f.check) == (kind, checkpoint, name) for f in self.faults)):
            self.faults.append(Fault(kind=kind, checkpoint=checkpoint, check=name, what=what))

    @cached_property
    def tables(self) -> list[tuple[Layout, Found]]:
        """Those that the rubric grades, as they are found in the reference's deliverable."""
        artifact = self.right.artifact
        return [(each, found) for each in tables_in(self.task.rubric) if artifact and (found := each.find(artifact))]

    def convert(self, file: OfficeFile, suffix: str) -> OfficeFile:
        name = PurePosixPath(file.name).with_suffix(suffix).name
        try:
            return OfficeFile(name, self.reader.convert(file.content, file.name, suffix))
        except Unreadable as unreadable:
            raise HarnessError(f"LibreOffice cannot save {name}: {unreadable}") from None

    def handing_in(self, file: OfficeFile, what: str) -> Evidence:
        """The reference's evidence, with this file as its deliverable."""
        self._store(what, file.suffix, file.content)
        try:
            read = self.reader.read(file.content, file.name)
        except Unreadable as unreadable:
            raise HarnessError(f"the file for “{what}” is unreadable: {unreadable}") from None
        return replace(self.right, artifact=read.artifact, blobs={**self.right.blobs, **read.blobs})

    def exhibit(self, file: OfficeFile) -> None:
        """Keep the reference's deliverable, and pictures of its pages, for a person to look at."""
        if self._keep:
            self._store("reference", file.suffix, file.content)
            for number, page in enumerate(self.reader.render(file.content, file.name), 1):
                self._store(f"reference {number}", ".png", page)

    def _store(self, what: str, suffix: str, content: bytes) -> None:
        if self._keep:
            self._keep.mkdir(parents=True, exist_ok=True)
            (self._keep / ("-".join(re.findall(r"[a-z0-9]+", what.lower())) + suffix)).write_bytes(content)
