"""The two ends of the scale: the reference earns everything, and no work earns nothing."""

from dataclasses import replace

from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Deliverable
from deskwork.verify.case import Case, OfficeFile
from deskwork.verify.files import filler
from deskwork.verify.flaws.additions import pages_pasted
from deskwork.world.log import EVENT, OPENED, USER


def reference_passes(case: Case) -> None:
    if not case.checks:
        case.fault("reference", None, "every check needs a judge, so nothing can be proved")
    causes = [result.reason for result in case.reference.values() if result.verdict == "failed"]
    for check, result in case.reference.items():
        # A blocked check is named only if what it needs is not in the rubric, and then one speaks for all.
        if result.verdict == "failed" or (result.verdict == "blocked" and not result.reason.endswith(tuple(causes))):
            case.fault("reference", check, f"the reference does not pass: {result.reason}")
            causes.append(result.reason)


def no_work_earns_nothing(case: Case) -> None:
    _earns_nothing(case, case.idle, "the idle agent")
    if case.task.deliverable:
        _no_work_on(case, case.task.deliverable)
    else:
        _is_no_success(case, replace(case.idle, answer=filler.ANSWER), "a plausible answer with no work")


def _no_work_on(case: Case, deliverable: Deliverable) -> None:
    idle, start = case.idle, OfficeFile(deliverable.path.rpartition("/")[2], deliverable.read())
    untouched = replace(idle, artifact=idle.original, unreadable="")
    _earns_nothing(case, untouched, "the untouched starting file")
    _earns_nothing(case, replace(idle, artifact=None, unreadable="the file is missing"), "a missing file")
    saved = case.handing_in(case.convert(start, start.suffix), "starting file saved again")
    _earns_nothing(
        case, replace(untouched, artifact=saved.artifact, blobs=saved.blobs), "the starting file saved again"
    )

    looks = [each for each in case.right.log if each.kind == OPENED or each.app in (EVENT, USER)]
    browsed = replace(untouched, visits=case.right.visits, blobs=case.right.blobs, log=looks)
    _earns_nothing(case, browsed, "the untouched starting file with the reference's visits", but_for_visits=True)
    # With all the rest of the reference's evidence, so that it is the file that must make the difference.
    _is_no_success(case, case.handing_in(filler.file(deliverable.kind), "filler"), "a file of plausible filler")
    if pasted := pages_pasted(replace(case.right, artifact=idle.original)):
        _is_no_success(case, pasted, "the starting file with every visited page pasted in")


def _earns_nothing(case: Case, evidence: Evidence, what: str, *, but_for_visits: bool = False) -> None:
    for check, result in case.grade(evidence, what).items():
        if result.verdict == "passed" and not (but_for_visits and check.type == "web_visit"):
            case.fault("unearned", check, f"passes for {what}: {result.reason}")


def _is_no_success(case: Case, evidence: Evidence, what: str) -> None:
    if case.checks and case.passes(evidence, what) == case.checks:
        case.fault("unearned", None, f"{what} passes every check")
