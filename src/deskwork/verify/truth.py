"""Work that says something false must fail, and a true remark or other wording must cost nothing."""

from collections.abc import Iterator
from itertools import chain

from deskwork.checks.base import quote
from deskwork.checks.claims import claims
from deskwork.checks.claims.checks import TRUTHFUL
from deskwork.checks.tables import tables_in
from deskwork.verify import conditions
from deskwork.verify.case import Case
from deskwork.verify.flaws import falsehoods
from deskwork.verify.flaws.additions import remarking
from deskwork.verify.flaws.model import Flaw, texts
from deskwork.verify.flaws.text import saying
from deskwork.verify.harmless import changes_nothing
from deskwork.verify.records import Trial


def falsehoods_fail(case: Case) -> Iterator[Trial]:
    """For a task that declares facts or takes research. Each flaw must fail some check."""
    if not (case.task.facts or case.task.project or conditions.is_research(case.task)):
        return
    advice = "" if case.task.facts else ": give the task its facts, and the rubric truthful()"
    for flaw in chain(
        falsehoods.sentences_added(case), falsehoods.units_changed(case), falsehoods.sources_swapped(case)
    ):
        passed = case.passes(flaw.evidence, f"the flaw “{flaw.name}”", case.passing)
        if passed == case.passing:
            case.fault("fooled", None, f"no check fails the work with {flaw.name}{advice}")
        yield Trial(name=flaw.name, changed=tuple(check.name for check in case.passing if check not in passed))


def truths_pass(case: Case) -> Iterator[Trial]:
    """Only checks of facts are held to these, since a prompt may limit what is said, and where."""
    audits = [check for point in case.task.rubric if point.name == TRUTHFUL for check in point.checks]
    remarks = [falsehoods.in_full(each) for each in falsehoods.stated_facts(case)[:1]]
    for remark in remarks:
        own = [check for check in case.passing if check in audits]
        yield changes_nothing(case, f"a true remark, {quote(remark, 80)}", remarking(case.right, [remark]), own)
    for flaw in _reworded(case):
        checks = [check for check in case.passing if check in audits or check.type == "retrieval"]
        yield changes_nothing(case, flaw.name, flaw.evidence, checks)


def _reworded(case: Case) -> Iterator[Flaw]:
    """The first sentence that states one fact and nothing more, put in other words."""
    facts, short = case.task.facts, falsehoods.stated_facts(case)
    made = claims(case.right, facts, tables_in(case.task.rubric)) if facts and short else []
    for claim in (each for each in made if each.known in short and each.statement.text.endswith(".")):
        said = claim.statement.text
        holder = next((each for each in texts(case) if each.it.text.strip() == said), None)
        is_alone = sum(each.statement is claim.statement for each in made) == 1
        if holder and is_alone and not holder.it.links and "/" not in said:
            other = f"For the record: {said[:-1]}, as the sources have it."
            yield holder.becoming(f"reworded as {quote(other, 80)}", saying(holder.it, other))
            return
