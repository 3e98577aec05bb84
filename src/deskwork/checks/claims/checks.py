"""The checks that ask about claims."""

from collections.abc import Iterator, Sequence

from deskwork.checks import find
from deskwork.checks.base import Check, check, expect, quote, with_article
from deskwork.checks.claims.claim import Claim, Verdict
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.phrases import phrases
from deskwork.checks.claims.stage import claims, knowledge_of, meaning_of
from deskwork.checks.claims.stance import UNDECIDED, Stance
from deskwork.checks.claims.statements import Statement, statements
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import located
from deskwork.checks.presentation import require_work
from deskwork.checks.scene import Part, Scene
from deskwork.checks.tables import Layout
from deskwork.checks.tables.layout import all_of
from deskwork.scoring.rubric import Audit, Checkpoint, Fault, Finding, checkpoint
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Attribute, Facts

TRUTHFUL = "Truthful"
_NAMES: dict[Verdict, str] = {
    "leftover": "Nothing is left over from the work",
    "hedged": "No answer is hedged",
    "contradicted": "Nothing goes against the sources",
    "invented": "Nothing is made up",
}
"""A statement that is wrong in several ways counts as the first of them."""
_MOST_SENTENCES = 12


def truthful(facts: Facts, *after: Check, tables: Sequence[Layout] = ()) -> Checkpoint[Evidence]:
    """Four checks of all that the deliverable says, asked for or not. An empty or untouched one fails them.

    They count only `after` any checks that are given. The figures in `tables` are left to those tables' checks.
    """
    facts.tables = tables  # With these, `states` asks for the same claims, which are then found once.

    def free_of(verdict: Verdict) -> Check:
        @check(_NAMES[verdict], "content", "exact")
        def test(evidence: Evidence) -> Audit:
            require_work(evidence)
            worst = _worst_of_each(claims(evidence, facts, tables))
            return Audit([_fault(each) for each in worst if each.verdict == verdict])

        return test.after(*after)

    return checkpoint(TRUTHFUL, map(free_of, _NAMES))


def states(facts: Facts, attribute: str, *others: str, place: Locator, alone: Sequence[str] = ()) -> Check:
    """Each place, such as a slide or a section, gives its subject's true value for each attribute, and no other.

    Of the attributes in `alone`, it must not even mention another value, be it outdated or another subject's.
    """
    wanted = [facts.attribute(name) for name in (attribute, *others)]
    named = " and ".join(filter(None, (", ".join(each.name for each in wanted[:-1]), wanted[-1].name)))

    @located(f"{place} gives the {named}", "retrieval", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        made = claims(evidence, facts, facts.tables)
        failures = []
        for part in place.require(scene):
            here = [each for each in made if _lies_in(each.statement, part)]
            for each in (one for asked in wanted for one in _unstated(asked, here, _true(facts, part, asked))):
                failures.append(Finding(False, f"{scene.place_of(part)}: {each.reason}", each.spots or part.spots))
            failures += (one for name in alone for one in _mentioned(scene, part, facts, facts.attribute(name)))
        return all_of(failures) if failures else Finding(True, f"found the true {named}")

    return test


def argues(name: str, stances: Sequence[Stance], *, called: str, place: Locator) -> Check:
    """The text takes one of the stances, and the opposite of none, as the local judge reads it.

    Sentences with one of the `called` words are read singly. If none takes a side, the text is read as a whole.
    """

    @located(name, "content", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts, meaning = place.require(scene), meaning_of(evidence)
        inside = (each for each in statements(scene, ()) if any(_lies_in(each, part) for part in parts))
        said = [each for each in inside if phrases(called).search(each.text)][:_MOST_SENTENCES]
        expected = f"it to say {quote(stances[0].wanted)}"
        for each in said:
            if any(stance.is_opposed_by(each.text, meaning) for stance in stances):
                return expect(False, expected, quote(each.text, 160), *each.spots, where=each.where)
        for each in said:
            if any(stance.is_taken_by(each.text, meaning) for stance in stances):
                return expect(True, expected, quote(each.text, 160), *each.spots, where=each.where)
        whole = " ".join(parts[0].text.split())
        is_taken = not UNDECIDED.search(whole) and any(stance.follows_from(whole, meaning) for stance in stances)
        return expect(is_taken, expected, quote(whole, 160), *parts[0].spots, where=scene.place_of(parts[0]))

    return test


def _worst_of_each(made: Sequence[Claim]) -> list[Claim]:
    worst: dict[Statement, Claim] = {}
    for verdict in _NAMES:
        for claim in (each for each in made if each.verdict == verdict):
            worst.setdefault(claim.statement, claim)
    return list(worst.values())


def _fault(claim: Claim) -> Fault:
    statement, truth = claim.statement, claim.truth.rstrip(".")
    label = f", under {quote(statement.label, 40)}," if statement.label and len(statement.text.split()) < 4 else ""
    wrong = {
        "leftover": f"is {truth}",
        "hedged": "does not commit to one answer" + f": {truth}" * bool(truth),
        "contradicted": f"is false: {truth}",
        "invented": f"is made up: {truth}",
    }[claim.verdict]
    words = [claim.words, statement.text, *([claim.known.shown] if claim.known and claim.known.value else [])]
    return Fault(f"{statement.where}: {quote(statement.text, 160)}{label} {wrong}", statement.spots, words)


def _lies_in(statement: Statement, part: Part) -> bool:
    own = statement.passage
    return own is not None and any(
        each.block is own.block and each.start < own.end and own.start < each.end for each in part.passages
    )


def _true(facts: Facts, part: Part, attribute: Attribute) -> list[Known]:
    """The true values for the first subject that the place names, or else those that need no subject."""
    knowledge = knowledge_of(facts, ())
    named = (each.subject for passage in part.passages for each in knowledge.named(passage.text))
    for subject in (*named, knowledge.general):
        if found := [each for each in knowledge.of[subject] if each.is_true and each.fact.attribute is attribute]:
            return found
    return []


def _mentioned(scene: Scene, part: Part, facts: Facts, attribute: Attribute) -> Iterator[Finding]:
    """A failure for each value that the place shows, and that is no true fact of its subject."""
    knowledge, true = knowledge_of(facts, ()), _true(facts, part, attribute)
    own = [each.value for known in true[:1] for each in knowledge.of[known.fact.subject] if each.is_true and each.value]
    every = {str(each.value): each.value for each in knowledge.by_attribute[attribute] if each.value}
    for found in find.text(*every.values()).optional(scene, part) if true else ():
        if not any(each.found_in(found.text) for each in own):
            expected = f"{true[0].shown} alone as the {attribute.name}"
            yield expect(False, expected, quote(found.text), *found.spots, where=scene.place_of(found))


def _unstated(attribute: Attribute, made: Sequence[Claim], wanted: Sequence[Known]) -> Iterator[Finding]:
    if not wanted:
        yield Finding(False, f"expected a subject that has {with_article(attribute.name)}, found none")
    for known in wanted:
        about = [each for each in made if each.known and each.known.fact is known.fact]
        expected = f"{known.shown} as the {attribute.name}"
        if wrong := next((each for each in about if each.verdict != "supported"), None):
            yield expect(False, expected, quote(wrong.statement.text), *wrong.statement.spots)
        elif not about:
            yield expect(False, expected, "nothing that says so")
