"""Find, for each check, a flaw that fails it while all that it needs still passes."""

from itertools import islice, product
from typing import NamedTuple

from deskwork.checks.base import Check
from deskwork.verify.case import Case
from deskwork.verify.flaws import LIBRARY
from deskwork.verify.flaws.state import in_attachments

_TURNS = (25, 75, None)


class Failure(NamedTuple):
    flaw: str
    reason: str


def fail_each_check(case: Case) -> dict[Check, Failure]:
    """Flaws of a check's own type are tried first: deleting a title says little about the check of its colour."""
    failures: dict[Check, Failure] = {}
    for fitting in (True, False):
        sorts = [(enumerate(flaws(case)), types) for flaws, types in LIBRARY]
        sorts += [(enumerate(each, 1), types) for flaws, types in LIBRARY for each in in_attachments(case, flaws)]
        # Every sort gets a short turn before any gets a long one, since most sorts cannot fail a given check.
        for turn, (flaws, types) in product(_TURNS, sorts):
            aimed_at = [check for check in case.passing if (check.type in types) == fitting]
            for number, flaw in islice(flaws, turn):
                standing = [check for check in aimed_at if check not in failures]
                # To find errors, every check meets the first flaw of each sort, and all flaws where that is cheap.
                for_all = fitting and (number == 0 or not case.right.artifact)
                if not (standing or for_all):
                    break
                verdicts = case.grade(flaw.evidence, f"the flaw “{flaw.name}”", case.passing if for_all else standing)
                for check in standing:
                    if verdicts[check].verdict == "failed":
                        failures[check] = Failure(flaw.name, verdicts[check].reason)
    for check in case.passing:
        if check not in failures:
            case.fault(
                "unfailable", check, "no flaw fails it" + " while the checks that it needs pass" * bool(check.needs)
            )
    return failures
