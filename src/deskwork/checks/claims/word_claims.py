"""Facts that are words, such as a name or a place: whose they are is decided by rule."""

from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Clause, Sentence
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import REPORTED, content_words
from deskwork.checks.claims.polarity import DENIAL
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
                written, label = text[mention.start : mention.end], _mislabelled(sentence, clause, known, mention)
                if label:
                    yield sentence.claim("contradicted", label.sentence, written, label)
                else:
                    yield sentence.claim("supported", "", written, known)
        taken = [each[:2] for _, each in right] + [each[:2] for each in sentence.named]
        for truth in () if REPORTED.search(text) else true:
            if truth.fact.subject is sentence.knowledge.general and any(each is truth for each, _ in right):
                continue  # With the truth beside it, another value is given for contrast.
            for mention in _mistaken(sentence, clause, truth, taken):
                yield sentence.claim("contradicted", truth.sentence, text[mention.start : mention.end], truth)


def _mislabelled(sentence: Sentence, clause: Clause, known: Known, mention: Mention) -> Known | None:
    """The subject's fact of another attribute, if that attribute's words are all that stand with this value."""
    before, after = sentence.text[clause.start : mention.start], sentence.text[mention.end : clause.end]
    label = before if content_words(before) else sentence.label_of(clause)
    spoken = sentence.knowledge.attributes(label)
    if content_words(after) or known.fact.attribute in (*spoken, *sentence.attributes(clause)):
        return None
    for named in reversed(sentence.knowledge.named(label)):
        label = label[: named.start] + label[named.end :]
    for other in sentence.knowledge.of[known.fact.subject]:
        is_meant = other.is_true and other.value and not other.measure and other.fact.attribute in spoken
        is_bare = is_meant and not content_words(words_for(other.fact.attribute).sub(" ", label))
        if is_bare and not _mentions(other, sentence.text[clause.start : clause.end]):
            return other
    return None


def _mistaken(sentence: Sentence, clause: Clause, truth: Known, taken: Sequence[tuple[int, int]]) -> Iterator[Mention]:
    """Another subject's value counts only beside a word for the attribute, since it may be an everyday word."""
    is_spoken = truth.fact.attribute in sentence.attributes(clause)
    for other in sentence.knowledge.by_attribute[truth.fact.attribute]:
        if not other.is_true if other.fact.subject is truth.fact.subject else is_spoken:
            for each in _mentions(other, sentence.text):
                is_free = not any(start < each.end and each.start < end for start, end in taken)
                is_denied = DENIAL.search(sentence.text[clause.start : each.start])
                if is_free and not is_denied and clause.start <= each.start < clause.end:
                    yield each


def _mentions(known: Known, text: str) -> list[Mention]:
    return [each for each in known.value.mentions(text) if each.right] if known.value else []
