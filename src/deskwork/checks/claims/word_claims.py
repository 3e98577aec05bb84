"""Facts that are words, such as a name or a place: whose they are is decided by rule."""

from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Clause, Sentence
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.phrases import REPORTED
from deskwork.checks.values import Mention


def word_claims(sentence: Sentence) -> Iterator[Claim]:
    """Supported for each true value, and contradicted for an untrue one or another subject's."""
    text = sentence.text
    for clause in sentence.clauses:
        facts = [each for each in sentence.knowledge.about(clause.subjects) if each.value and not each.measure]
        true = [each for each in facts if each.is_true]
        right = [(each, mention) for each in true for mention in _mentions(each, text)]
        for known, mention in right:
            if clause.start <= mention.start < clause.end:
                yield sentence.claim("supported", "", text[mention.start : mention.end], known)
        taken = [each[:2] for _, each in right] + [each[:2] for each in sentence.named]
        for truth in () if REPORTED.search(text) else true:
            for mention in _mistaken(sentence, clause, truth, taken):
                yield sentence.claim("contradicted", truth.sentence, text[mention.start : mention.end], truth)


def _mistaken(sentence: Sentence, clause: Clause, truth: Known, taken: Sequence[tuple[int, int]]) -> Iterator[Mention]:
    """Another subject's value counts only beside a word for the attribute, since it may be an everyday word."""
    is_spoken = truth.fact.attribute in sentence.attributes(clause)
    for other in sentence.knowledge.by_attribute[truth.fact.attribute]:
        if not other.is_true if other.fact.subject is truth.fact.subject else is_spoken:
            for each in _mentions(other, sentence.text):
                is_free = not any(start < each.end and each.start < end for start, end in taken)
                if is_free and clause.start <= each.start < clause.end:
                    yield each


def _mentions(known: Known, text: str) -> list[Mention]:
    return [each for each in known.value.mentions(text) if each.right] if known.value else []
