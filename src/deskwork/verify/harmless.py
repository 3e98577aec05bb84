"""Differences that a person would not hold against the work. None may change a verdict."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from deskwork.artifacts import Artifact, Workbook
from deskwork.checks.base import Check, quote
from deskwork.checks.tables import Column
from deskwork.tasks.evidence import Evidence
from deskwork.verify.case import Case, OfficeFile
from deskwork.verify.files import Editor, Header, edit
from deskwork.verify.files.media import reencode_pictures
from deskwork.verify.records import Trial

_ODF = {".docx": ".odt", ".xlsx": ".ods", ".pptx": ".odp"}
_PRESCRIBES_FORMAT = re.compile(r"decimal|(?:number|date) format|formatted as|yyyy|thousands separator", re.IGNORECASE)
_REMARK = re.compile(r"\s*[(\[].*", re.DOTALL)


def reword_answer(case: Case) -> Iterator[Trial]:
    if not (answer := case.right.answer.strip()):
        return
    # Four digits may be a year, and a leading zero marks a code.
    grouped = re.sub(r"(?<![\w.,/-])[1-9]\d{4,}(?![\w,/-])", lambda number: f"{int(number[0]):,}", answer)
    wordings = {
        "a sentence around the answer": f"I have done what you asked. The answer is {answer}\nIs there anything else?",
        "a full stop after the answer": answer.removesuffix(".") + ".",
        "a line break after the answer": answer + "\n",
        "thousands separators in the answer": grouped,
    }
    for name, wording in wordings.items():
        if wording != answer:
            yield changes_nothing(case, name, replace(case.right, answer=wording), case.passing, quote(wording))


def vary_file(case: Case, file: OfficeFile, editable: OfficeFile) -> Iterator[Trial]:
    """`editable` is the same file in Microsoft's format."""
    other = _ODF.get(file.suffix, editable.suffix)
    for name, suffix in (("the file saved again by LibreOffice", file.suffix), (f"the file saved as {other}", other)):
        yield changes_nothing(case, name, case.handing_in(case.convert(file, suffix), name), case.passing)
    if (reencoded := reencode_pictures(editable)) is not editable:
        name = "pictures scaled and re-encoded"
        yield changes_nothing(case, name, case.handing_in(reencoded, name), case.passing)
    for name, change, checks in _edits(case):
        if (edited := edit(editable, change, case.right.original)) is editable:
            yield Trial(name=name, left_out="the file has nothing to change in this way")
            continue
        evidence = case.handing_in(edited, name)
        harm = _harm(case.right.artifact, evidence.artifact)
        yield Trial(name=name, left_out=harm) if harm else changes_nothing(case, name, evidence, checks)


def changes_nothing(case: Case, name: str, evidence: Evidence, checks: Sequence[Check], shown: str = "") -> Trial:
    """Grade a harmless difference. Each of these checks that it fails is brittle."""
    verdicts = case.grade(evidence, name, checks)
    changed = {check: result for check, result in verdicts.items() if result.verdict in ("failed", "blocked")}
    causes = [check for check, result in changed.items() if result.verdict == "failed"] or list(changed)[:1]
    for check in causes:
        case.fault("brittle", check, f"fails with {name}{f', {shown}' if shown else ''}: {changed[check].reason}")
    return Trial(name=name, changed=tuple(check.name for check in changed))


def _edits(case: Case) -> Iterator[tuple[str, Callable[[Editor], None], Sequence[Check]]]:
    yield "text split into runs", lambda file: file.split_runs(), case.passing
    prescribed = _PRESCRIBES_FORMAT.search(case.task.prompt)
    free = [check for check in case.passing if not (prescribed and check.type == "formatting")]
    yield "other number and date formats", lambda file: file.reformat(), free
    if isinstance(case.right.artifact, Workbook):
        yield "formulas in place of values", lambda file: file.use_formulas(), case.passing
    headers = list(_headers(case))
    renamings = {
        "headers in capitals": {header: _renamed(header, str.upper) for header, _ in headers},
        "headers in lower case": {header: _renamed(header, str.lower) for header, _ in headers},
    }
    for turn in range(max((len(column.synonyms) for _, column in headers), default=0)):
        names = {header: column.synonyms[turn] for header, column in headers if turn < len(column.synonyms)}
        renamings[f"the header synonyms {', '.join(names.values())}"[:120]] = {
            header: name if _REMARK.search(name) else name + _split(header)[1] for header, name in names.items()
        }
    for name, renaming in renamings.items() if headers else ():
        yield name, partial(_rename, renaming), case.passing


def _rename(renaming: dict[Header, str], file: Editor) -> None:
    for header, text in renaming.items():
        file.rename(header, text)


def _renamed(header: Header, change: Callable[[str], str]) -> str:
    name, remark = _split(header)
    return change(name) + remark


def _split(header: Header) -> tuple[str, str]:
    """Its name, and any remark in brackets. That stays as it is, since it may give the unit."""
    name = _REMARK.sub("", header.text)
    return name, header.text[len(name) :]


def _headers(case: Case) -> Iterator[tuple[Header, Column]]:
    for layout, found in case.tables:
        for column in (each for each in layout.columns if each.name in found.places):
            field = found.header[column.name]
            yield Header(found.grid.page, field.row, field.column, field.text), column


def _harm(before: Artifact | None, after: Artifact | None) -> str:
    """What an edit did besides what it was meant to do. The libraries that edit files cannot keep everything."""
    if before is None or after is None:
        return ""
    if lost := Counter(each.kind for each in before.drawings) - Counter(each.kind for each in after.drawings):
        return f"the edit loses a {next(iter(lost))}"
    return "the edit cuts text off" if _clipped(after) > _clipped(before) else ""


def _clipped(artifact: Artifact) -> int:
    sheets = artifact.sheets if isinstance(artifact, Workbook) else ()
    return sum(cell.clipped for sheet in sheets for cell in sheet.cells.values())
