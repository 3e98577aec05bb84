"""Things said that are not so: sentences that are added to the work, and units and sources that are changed in it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from deskwork.checks.base import quote
from deskwork.checks.claims import claims
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.stage import knowledge_of
from deskwork.checks.tables import tables_in
from deskwork.checks.values import Fuzzy, Quotation
from deskwork.tasks.evidence import Evidence
from deskwork.verify.case import Case
from deskwork.verify.flaws.additions import remarking
from deskwork.verify.flaws.model import Flaw, spliced, texts
from deskwork.verify.flaws.text import other_digits, reworded, saying, with_spans

_OTHER_UNITS = {"mm": "cm", "cm": "mm", "m": "ft", "km": "miles", "g": "oz", "kg": "lb", "GB": "MB", "°C": "°F"}
_OTHER_SIGNS = {"£": "$", "$": "£", "€": "£"}
_UNIT = re.compile(rf"(?<=[1-9] )(?:{'|'.join(_OTHER_UNITS)})(?![\w/²])|[£$€](?=[1-9])")
_MOST_WORDS = 8


def stated_facts(case: Case) -> list[Known]:
    """The short facts that the reference states, or else those of the subjects that it names. Figures come first."""
    facts, artifact = case.task.facts, case.right.artifact
    if not (facts and artifact):
        return []
    knowledge = knowledge_of(facts, ())
    made = claims(case.right, facts, tables_in(case.task.rubric))
    stated = [each.known for each in made if each.verdict == "supported" and each.known]
    named = knowledge.about(each.subject for each in knowledge.named(artifact.text))
    true = (each for each in dict.fromkeys(stated or named) if each.is_true and each.value)
    short = (each for each in true if not isinstance(each.value, Fuzzy | Quotation) and each.shown in each.sentence)
    return sorted((each for each in short if len(each.shown.split()) <= _MOST_WORDS), key=lambda each: not each.measure)


def in_full(known: Known) -> str:
    """The fact's sentence, with its subject named."""
    name = known.fact.subject.name
    return known.sentence if name in known.sentence else f"{name}: {known.sentence}"


def sentences_denied(case: Case) -> Iterator[Flaw]:
    """Each paragraph of prose, turned round."""
    for text in (each for each in texts(case) if each.it.text.rstrip().endswith(".")):
        denied = re.sub(r"(?<=\w) to (?=[a-z])", " to say that we refuse to ", text.it.text, count=1)
        yield text.becoming("denied", saying(text.it, denied if denied != text.it.text else f"It is false: {denied}"))


def sentences_added(case: Case) -> Iterator[Flaw]:
    """One of each kind. All but the first two need the task's facts."""
    said = {
        "a leftover": "Note to self: tidy this up before sending.",
        "a made-up sentence": "This was first confirmed by Zebulon Quarrythorpe, in 1733.",
    }
    facts = stated_facts(case)
    for known in facts[:1]:
        true, other = known.shown, _other_value(case, known)
        before, _, after = in_full(known).rpartition(true)
        said["a false sentence"] = f"{before}{other}{after}"
        said["a negation"] = f"{before}not {true}{after}"
        said["a hedge"] = f"{before}{true} or {other}{after}"
    for one, another in _with_own_sources(facts):
        first, second = (f"{in_full(a)} See {b.fact.sources[0]}" for a, b in ((one, another), (another, one)))
        said["swapped sources"] = f"{first}\n\n{second}"
    for kind, sentence in said.items() if case.right.artifact else ():
        yield Flaw(f"{kind}, {quote(sentence, 80)}", remarking(case.right, sentence.split("\n\n")))


def units_changed(case: Case) -> Iterator[Flaw]:
    """In the first figure with a unit that the starting file did not hold."""
    given = case.right.original.text if case.right.original else ""
    for text in (each for each in reversed(texts(case)) if each.it.text not in given):
        if (changed := with_spans(text.it, lambda span: {"text": _in_another_unit(span.text)})).text != text.it.text:
            is_number = isinstance(getattr(text.it, "value", None), int | float)
            yield text.becoming("in another unit", changed if is_number else reworded(text.it, _in_another_unit))
            return


def sources_swapped(case: Case) -> Iterator[Flaw]:
    """In each graded table, between the first and the last row of a column in which no link comes twice."""
    cells = {id(each.it): each for each in texts(case)}
    for _, table in case.tables:
        for column in table.places:
            links = [tuple(row[column].links) for row in table.rows]
            ends = [cells.get(id(row[column].source)) for row in (*table.rows[:1], *table.rows[1:][-1:])]
            if all(links) and len(set(links)) == len(links) > 1 and ends[0] and ends[1] and case.right.artifact:
                artifact = spliced(spliced(case.right.artifact, ends[0].path, [ends[1].it]), ends[1].path, [ends[0].it])
                evidence: Evidence = replace(case.right, artifact=artifact)
                yield Flaw(f"{ends[0]} and {ends[1]} with each other's source", evidence)


def _in_another_unit(text: str) -> str:
    return _UNIT.sub(lambda unit: (_OTHER_UNITS | _OTHER_SIGNS)[unit[0]], text, count=1)


def _other_value(case: Case, known: Known) -> str:
    """An untrue value of its own, else its digits changed, else another subject's."""
    assert case.task.facts
    alike = knowledge_of(case.task.facts, ()).by_attribute[known.fact.attribute]
    own = {each.shown for each in alike if each.fact.subject is known.fact.subject and each.is_true}
    untrue = [each.shown for each in alike if each.fact.subject is known.fact.subject]
    digit = r"\d(?=\D*$)" if known.measure and known.measure.kind in ("date", "time") else r"\d"
    changed = re.sub(digit, lambda found: other_digits(found[0]), known.shown, count=1) if known.measure else ""
    choices = (*untrue, changed, *(each.shown for each in alike), "Quarrythorpe")
    return next(each for each in choices if each and each not in own)


def _with_own_sources(facts: list[Known]) -> list[tuple[Known, Known]]:
    sourced = [each for each in facts if each.fact.sources]
    apart = (pair for pair in combinations(sourced, 2) if set(pair[0].fact.sources).isdisjoint(pair[1].fact.sources))
    return [first] if (first := next(apart, None)) else []
