"""Whether a statement affirms a fact or denies it. The local judge decides, one fact and one sentence at a time."""

import re
from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import blanked, content_words, phrases, stem
from deskwork.tasks.evidence import Meaning

DENIAL = re.compile(
    r"n['’]t\b|"
    + phrases(
        "not, no, never, none, nor, neither, nothing, nowhere, cannot, without, avoid*, skip*, omit*, leave out, "
        "far from, anything but, anywhere but, other than, fail*, deny, denie*, false*, myth, untrue, wrong*, "
        "incorrect*, except, lack*, rather than, instead of, hardly, refus*, reject*, ruin*, spoil*, useless, worse, "
        "pointless, cancel*, ignor*, lost, stopped, gave up, unsuitable, steer clear, stay away, mistake, bad, opposite"
    ).pattern,
    re.IGNORECASE,
)
_JUST_BEFORE = re.compile(r"(?:\b(?:not|never|anything but)|n['’]t)\s+(?:(?:an?|the|in|at|on|from)\s+)?$", re.I)
_PRONOUN = re.compile(r"^\W*(?:(he|she|it|they)|(his|her|its|their))\b", re.IGNORECASE)
_YES_OR_NO = re.compile(r"\W*(?:yes|no|y|n|true|false|n/a)?\W*", re.IGNORECASE)
"""The judge misreads a bare answer under its label."""
_ABSENT = re.compile(
    r"""\b(?:(?:contains?|has|have|uses?|needs?|there\ (?:is|are))\ no|(?:does|do)(?:\ not|n['’]t)
    \ (?:contain|have|use|need)(?:\ any)?)\ (?P<thing>[a-z]+(?:\ [a-z]+)??)(?:\ at\ all|\ in\ it|\ here)?\s*(?:[,.;!]|$)
    |\bis\ (?P<free>[a-z]+)-free\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SUPPOSED = phrases("if, unless, when, version*, variation*, swap*, instead, other*, another, which, that, one, ones")
_THE_DAY = re.compile(r" (?:on|for) (?:the day of (?:our|the|my) \w+|(?:the|our) (?:\w+ )?(?:day|dates?))(?=\W*$)")
"""The task's own day, which the judge takes for another."""
_FINDING = re.compile(r".+, (?:and|which) (?:it |they )?(?:found|finds|showed|shows|reported|concluded) that (.+)")
"""After a long lead, the judge overlooks a denial."""
_SEQUEL = re.compile(r", so |: ")
"""What follows from a statement, or bears it out, does not make it a statement about something else."""
_CONCESSION = re.compile(r",? (?:(?:even |al)?though|even if|despite|in spite of) ")
_WHEN = phrases("first, second, third, next, last, earlier, earliest, later, latest, recently, long ago, afterwards")
_LEAST_WORDS = 4


def denials(sentence: Sentence, supported: Sequence[Claim], meaning: Meaning) -> Iterator[Claim]:
    """A contradiction for each fact that the sentence denies. It is paired only with facts that it speaks of."""
    text, stated = sentence.text, {claim.known: claim for claim in supported if claim.known}
    if _YES_OR_NO.fullmatch(text):
        return
    readings = [f"{sentence.statement.label} {text}" if sentence.statement.cell else text]
    readings += [text] * (len(text.split()) >= _LEAST_WORDS)  # A note may merely stand in the row of totals.
    readings += [each for each in _SEQUEL.split(text)[:1] if len(each.split()) >= _LEAST_WORDS]
    blank_names = text
    for named in (each for each in sentence.named if re.search(r"\d", text[each.start : each.end])):
        blank_names = blanked(blank_names, named.start, named.end)  # The 2 of "2 Mill Road" is no fact's figure.
    for known in (each for each in sentence.knowledge.about(sentence.subjects) if each.is_true):
        if not (claim := stated.get(known)) and _is_of_another(sentence, known):
            continue
        before = re.split(rf"(?<!\w){re.escape(claim.words)}(?!\w)", blank_names)[0] if claim else ""
        if _JUST_BEFORE.search(before) or _goes_on(before, known):
            yield sentence.claim("contradicted", known.sentence, text, known)
            continue
        if claim and (before.endswith(" until ") or (before.endswith(" since ") and " last " in known.sentence)):
            continue  # To deny it of all other times is to affirm it of this one.
        if claim:
            is_doubtful = bool(DENIAL.search(before if known.measure else text))
        else:
            is_spoken = any(known.fact.attribute in sentence.knowledge.attributes(each) for each in readings)
            is_doubtful = is_spoken and _could_deny(sentence, known, list(stated))
        is_quoted = is_doubtful and sentence.is_quoted and sentence.knowledge.is_said_of(text, known.fact.subject)
        if is_doubtful and not is_quoted and _is_denied(sentence, known, meaning):
            yield sentence.claim("contradicted", known.sentence, text, known)


def _goes_on(before: str, known: Known) -> bool:
    """As in "it has erupted since 1800" or "it did not erupt until 1800", of what last happened then."""
    if first := re.search(r"\b(?:did not|didn['’]t|never) (\w+) (?:at all )?(?:until|till) $", before):
        return f" last {first[1]}" in known.sentence
    said = re.search(r"\b(?:has|have) (\w+) (?:again )?since $", before)
    is_the_last = said and f" last {said[1]} " in known.sentence
    return bool(is_the_last) and not DENIAL.search(before)


def _is_denied(sentence: Sentence, known: Known, meaning: Meaning) -> bool:
    """The judge lets a concession outweigh the denial before it, so that is also asked about alone."""
    whole = in_full(sentence, known)
    if meaning.contradicts(known.sentence, whole):
        return True
    main, *conceded = _CONCESSION.split(whole)
    stands_alone = conceded and DENIAL.search(main) and known.value and known.value.found_in(main)
    return bool(stands_alone) and meaning.contradicts(known.sentence, f"{main}.")


def absences(sentence: Sentence) -> Iterator[Claim]:
    """A contradiction where a subject is said to have none of what it has an amount of, as in "contains no rice"."""
    for said in () if sentence.text.endswith("?") else _ABSENT.finditer(sentence.text):
        subjects = sentence.clause_at(said.start()).subjects
        if len(subjects) != 1 or _SUPPOSED.search(sentence.text[: said.start()]) or sentence.is_quoted:
            continue
        for known in sentence.knowledge.of[subjects[0]]:
            is_had = known.is_true and known.measure and known.measure.amount > 0
            if is_had and not content_words(words_for(known.fact.attribute).sub(" ", said["thing"] or said["free"])):
                yield sentence.claim("contradicted", known.sentence, said[0], known)


def _is_of_another(sentence: Sentence, known: Known) -> bool:
    """Whether the fact's subject was only named earlier, and every clause has gone on to another of its kind."""
    subject = known.fact.subject
    is_replaced = any(each.subject.kind == subject.kind for each in sentence.named)
    return is_replaced and all(subject not in each.subjects for each in sentence.clauses)


def _could_deny(sentence: Sentence, known: Known, stated: Sequence[Known]) -> bool:
    """A figure is decided by rule, and a word only where it has no other true value that might be meant."""
    if known.value is None:
        return not sentence.statement.is_heading or len(sentence.text.split()) >= _LEAST_WORDS
    if known.measure or any(each.fact.attribute is known.fact.attribute for each in stated):
        return False
    alike = [each for each in sentence.knowledge.of[known.fact.subject] if each.fact.attribute is known.fact.attribute]
    is_only = sum(each.is_true for each in alike) == 1
    every = sentence.knowledge.by_attribute[known.fact.attribute]
    if any(each.value and each.value.found_in(sentence.text) for each in every):
        return False  # To deny another value is no denial of this one.
    is_against = DENIAL.search(sentence.text) or _offers_another(sentence, known)
    return is_only and not sentence.statement.is_heading and bool(is_against)


def _offers_another(sentence: Sentence, known: Known) -> bool:
    """Whether it ends in the attribute's words and then a thing that no source has, as in "afraid of dogs"."""
    *before, after = words_for(known.fact.attribute).split(sentence.text)
    offered = content_words(_WHEN.sub(" ", after))
    is_new = sentence.knowledge.vocabulary.isdisjoint(map(stem, offered[-1:]))
    return bool(before) and 1 <= len(offered) <= 2 and is_new and not sentence.text.endswith("?")


def in_full(sentence: Sentence, known: Known) -> str:
    """The sentence with its subject named, or just its part on that subject if it names others of the kind."""
    subject, statement = known.fact.subject, sentence.statement
    text = _FINDING.sub(r"\1", statement.text)
    text = text if sentence.figures else _THE_DAY.sub("", text)
    if any(each.subject is not subject and each.subject.kind == subject.kind for each in sentence.named):
        text = " ".join(each.text for each in sentence.clauses if subject in each.subjects) or text
    elif statement.label and len(text.split()) < _LEAST_WORDS:
        text = f"{statement.label.rstrip(':')}: {text}"
    if not subject.name or any(each.subject is subject for each in sentence.knowledge.named(text)):
        return text
    if pronoun := _PRONOUN.match(text):
        return subject.name + "'s" * bool(pronoun[2]) + text[pronoun.end() :]
    return f"{subject.name}: {text}"
