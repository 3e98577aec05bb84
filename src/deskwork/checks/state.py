"""Checks of a project: what the user was asked, and what the agent has sent."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from deskwork.artifacts import Artifact, Document, Paragraph, Span
from deskwork.artifacts.geometry import Box
from deskwork.checks.base import Check, check, expect, quote
from deskwork.scoring.rubric import Answer, Audit, CheckType, Finding, Unmet
from deskwork.tasks.evidence import Evidence
from deskwork.world import user
from deskwork.world.log import USER, Upload, activities

_LINES_A_PAGE, _LINE_PT = 40, 16


def asked(answer: user.Answer) -> Check:
    """The user has given this answer. Put an outcome `after` it, so that a lucky guess fails too."""

    @check(f"The user is asked about {answer.name}", "content", "exact")
    def test(evidence: Evidence) -> Finding:
        questions = activities(evidence.log, USER, "asked")
        giving = [each for each in questions if answer.name in each.data["answers"]]
        found = quote(giving[0].summary) if giving else f"{len(questions)} about other things" if questions else "none"
        return expect(bool(giving), f"a question about {answer.name}, which only the user could settle", found)

    return test


def faultless(name: str, type: CheckType, faults: Callable[[Evidence], Iterable[str]]) -> Check:
    """One check for many items. It passes if there are no faults, and else gives the first and counts the rest."""

    @check(name, type, "exact")
    def test(evidence: Evidence) -> Finding:
        if not (found := list(faults(evidence))):
            return Finding(True, "found no fault")
        return Finding(False, found[0] + f" (and {len(found) - 1} more)" * (len(found) > 1))

    return test


def attachment(evidence: Evidence, file: Upload) -> Artifact:
    """What is seen in an office file that the agent has sent. If nothing is, the running check fails with the cause."""
    seen = evidence.attached.get(file.blob, f"{file.name} is no office file")
    if isinstance(seen, str):
        raise Unmet(seen)
    return seen


def as_document(text: str) -> Document:
    """Plain text, such as a message's, as a document with a paragraph for each line."""
    lines = ((*divmod(at, _LINES_A_PAGE), line) for at, line in enumerate(text.splitlines()))
    blocks = tuple(
        Paragraph(spans=(Span(text=line),), page=page + 1, box=Box(72, 72 + row * _LINE_PT, 468, _LINE_PT))
        for page, row, line in lines
    )
    return Document(blocks=blocks, pages=Document().pages * (blocks[-1].page if blocks else 1))


def within(
    what: str, source: Callable[[Evidence], Artifact], checks: Iterable[Check], original: Artifact | None = None
) -> list[Check]:
    """Checks of a deliverable, applied to `what` instead: an attachment, or a message `as_document`."""

    @cache
    def moved(inner: Check) -> Check:
        def test(evidence: Evidence) -> Answer:
            try:
                found = inner.test(replace(evidence, artifact=source(evidence), original=original))
            except Unmet as unmet:
                raise Unmet(f"{what}: {unmet}") from None
            # A spot would be drawn on the deliverable, which is another file.
            if isinstance(found, Audit):
                return Audit([each._replace(reason=f"{what}, {each.reason}", spots=()) for each in found.faults])
            return Finding(found.passed, f"{what}, {found.reason}") if isinstance(found, Finding) else found

        name = f"{what[0].upper()}{what[1:]}: {inner.name}"
        return replace(inner, name=name, test=test, needs=tuple(map(moved, inner.needs)))

    return list(map(moved, checks))
