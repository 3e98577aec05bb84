"""Claims about all the subjects that a deliverable shows: how many they are, and what holds for each."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import find_figures
from deskwork.checks.claims.knowledge import Knowledge, speaks_of
from deskwork.checks.claims.phrases import phrases, stem
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Subject

_QUANTIFIED = re.compile(
    r"""(?P<quantifier>all|both|every(?:\ single)?(?:\ one)?|each(?:\ one)?|none)(?:\ of)?
    (?:\ (?:the|these|our|my|them))?(?:\ (?P<count>\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))?
    (?:\ (?P<noun>[a-z]+))??\ (?P<verb>is|are|was|were|has|have|contains?|made)\ (?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
_EXCEPTED = phrases("but, except*, apart from, other than, save, bar, or, either, unless, if, together, in total")
_SINGULAR = {"are": "is", "were": "was", "have": "has", "contain": "contains"}
_THOSE_SHOWN = re.compile(r"(?<!of )(?<!from )(?<!among )\b(?:our|my|these|the following) $", re.IGNORECASE)


def universals(sentence: Sentence, shown: Arithmetic, meaning: Meaning) -> Iterator[Claim]:
    """At most one claim: what is said of all the subjects is false if it is false with one's name put in."""
    said = _QUANTIFIED.fullmatch(sentence.text)
    if not said or sentence.named or sentence.is_quoted or _EXCEPTED.search(sentence.text):
        return
    verb = _SINGULAR.get(said["verb"], said["verb"])
    if said["quantifier"].lower() == "none":
        if verb not in ("is", "was"):
            return
        verb += " not"
    for subject in _ranged_over(said, sentence.knowledge, shown):
        for known in sentence.knowledge.of[subject]:
            is_meant = known.value is None and speaks_of(known.fact.attribute, f"{verb} {said['rest']}")
            if is_meant and meaning.contradicts(known.sentence, f"{subject.name} {verb} {said['rest']}"):
                yield sentence.claim("contradicted", known.sentence, sentence.text, known)
                return


def miscounts(sentence: Sentence, shown: Arithmetic) -> Iterator[Claim]:
    """As in "our six experts", where fewer are named. A smaller number may count a part, and is free."""
    knowledge = sentence.knowledge
    for figure in sentence.figures:
        if not (figure.is_whole and figure.nouns and _THOSE_SHOWN.search(sentence.text[: figure.start])):
            continue
        count, noun = figure.measures[0].amount, sentence.text[figure.end :].split()[0].rstrip(".,:;!")
        is_asked = any(each.measures[0].amount == count for each in find_figures(knowledge.facts.prompt) if each.nouns)
        for kind, group in _by_kind(shown.featured).items():
            in_world = sum(each.kind == kind for each in knowledge.facts.subjects)
            is_over = len(group) < count != in_world and len(group) > 1 and noun.endswith("s")
            if is_over and _is_noun_for(kind, noun, knowledge) and not is_asked:
                written = sentence.text[figure.start : figure.end]
                if not knowledge.holds_words(f"{written} {noun}"):
                    yield sentence.claim("contradicted", f"{len(group)} are shown", written)


def _ranged_over(said: re.Match[str], knowledge: Knowledge, shown: Arithmetic) -> list[Subject]:
    """The subjects that a quantifier stands for. Those outside a table must be given their very number."""
    counts = [each.measures[0].amount for each in find_figures(said["count"] or "")]
    groups = _by_kind(shown.listed or shown.placed)
    fitting = [
        group
        for kind, group in groups.items()
        if (counts == [len(group)] if counts else shown.listed)
        and (not said["noun"] or _is_noun_for(kind, said["noun"], knowledge))
    ]
    return sorted(fitting[0], key=lambda each: each.name) if len(fitting) == 1 else []


def _by_kind(subjects: Collection[Subject]) -> dict[str, list[Subject]]:
    groups = defaultdict(list)
    for subject in sorted(subjects, key=lambda each: each.kind):
        groups[subject.kind].append(subject)
    return groups


def _is_noun_for(kind: str, noun: str, knowledge: Knowledge) -> bool:
    return stem(noun.lower()) == stem(kind) or bool(phrases(knowledge.facts.nouns.get(kind, "")).fullmatch(noun))
