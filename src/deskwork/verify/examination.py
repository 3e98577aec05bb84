"""The four points of a proof, in order."""

from dataclasses import dataclass, field

from deskwork.scoring.scorecard import needs_judge
from deskwork.verify import baselines, cheats, harmless, projects, spoiling, truth
from deskwork.verify.case import Case, OfficeFile
from deskwork.verify.records import CheckProof, Fault, Trial
from deskwork.verify.search import fail_each_check

_EDITABLE = {".odt": ".docx", ".ods": ".xlsx", ".odp": ".pptx"}


@dataclass
class Findings:
    faults: list[Fault]
    checks: list[CheckProof] = field(default_factory=list)
    file_flaws: list[Trial] = field(default_factory=list)
    falsehoods: list[Trial] = field(default_factory=list)
    harmless: list[Trial] = field(default_factory=list)
    mistakes: list[Trial] = field(default_factory=list)


def examine(case: Case, file: OfficeFile | None) -> Findings:
    """`file` is the reference's deliverable. A check that the reference fails is examined no further."""
    found = Findings(case.faults)
    baselines.reference_passes(case)
    baselines.no_work_earns_nothing(case)
    found.mistakes += projects.mistakes_fail(case)
    failures = fail_each_check(case)
    found.checks = [
        CheckProof(
            checkpoint=point.name,
            name=check.name,
            type=check.type,
            needs_judge=needs_judge(check),
            flaw=failures[check].flaw if check in failures else None,
            reason=failures[check].reason if check in failures else None,
        )
        for point in case.task.rubric
        for check in point.checks
    ]
    cheats.hidden_text_earns_nothing(case)
    cheats.hedging_earns_nothing(case)
    found.falsehoods += truth.falsehoods_fail(case)
    found.harmless += (*harmless.reword_answer(case), *truth.truths_pass(case))
    if file:
        case.exhibit(file)
        editable = case.convert(file, _EDITABLE[file.suffix]) if file.suffix in _EDITABLE else file
        found.file_flaws += spoiling.spoil_file(case, editable)
        found.harmless += harmless.vary_file(case, file, editable)
    return found
