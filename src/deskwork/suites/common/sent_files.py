"""Whether a file that was sent is the finished deliverable."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from deskwork.artifacts import Artifact
from deskwork.checks.base import Check, check
from deskwork.scoring.rubric import Checkpoint, Finding
from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence


def as_good_as_the_deliverable(
    name: str, sent: Callable[[Evidence], Artifact], rubric: Sequence[Checkpoint[Evidence]]
) -> Check:
    """The copy that was sent passes every check of `rubric` that the deliverable passes, so a mistake costs once."""

    @check(name, "structural", "exact")
    def test(evidence: Evidence) -> Finding:
        copy = replace(evidence, artifact=sent(evidence))
        for own, copied in zip(grade(rubric, evidence).checks, grade(rubric, copy).checks, strict=True):
            if copied.verdict == "error":
                raise RuntimeError(copied.reason)
            if own.verdict == "passed" and copied.verdict != "passed":
                return Finding(False, f"the copy that was sent fails “{copied.name}”: {copied.reason}")
        return Finding(True, "found no fault in the copy that the file itself does not have")

    return test
