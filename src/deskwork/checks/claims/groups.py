"""Claims about all the subjects that a deliverable shows: how many they are, and what holds for each."""

import operator
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figure_use import is_year
from deskwork.checks.claims.figures import find_figures
from deskwork.checks.claims.knowledge import Knowledge, Known, speaks_of
from deskwork.checks.claims.phrases import phrases, stem
from deskwork.checks.claims.polarity import DENIAL
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Subject

_QUANTIFIED = re.compile(
    r"""(?P<quantifier>all|both|every(?:\ single)?(?:\ one)?|each(?:\ one)?|none)(?:\ of)?
    (?:\ (?:the|these|our|my|them))?(?:\ (?P<count>\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))?
    (?:\ (?P<noun>[a-z]+))??\ (?P<verb>is|are|was|were|has|have|made|came|won
    |(?:contain|allow|accept|admit|serve|offer|include|meet|date)s?)\ (?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
_EXCEPTED = phrases("but, except*, apart from, other than, save, bar, or, either, unless, if, together, in total")
_SINGULAR = {"are": "is", "were": "was", "have": "has"}
_SINGULAR |= {each: f"{each}s" for each in ("contain", "allow", "accept", "admit", "serve", "offer", "include", "meet")}
_THOSE_SHOWN = re.compile(
    r"""(?:(?<!of\ )(?<!from\ )(?<!among\ )|\b(?:directory|list|comparison|overview|portraits|photos|profiles)\ of\ )
    \b(?:our|my|these|the\ following)\ $""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_YEARS = re.compile(r"(?P<event>(?:[a-z]+ ){1,2})(?P<side>after|before|since|in) (?P<year>\d{4})\W*")
_SIDES = {"after": operator.gt, "before": operator.lt, "since": operator.ge, "in": operator.eq}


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
            is_denied = is_meant and meaning.contradicts(known.sentence, f"{subject.name} {verb} {said['rest']}")
            if is_denied or _is_of_another_time(known, said):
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


def _is_of_another_time(known: Known, said: re.Match[str]) -> bool:
    """Whether a fact's year breaks what is said of all, as in "all were released after 2015"."""
    when, measure = _IN_YEARS.fullmatch(said["rest"]), known.measure
    if not (when and known.is_true and measure and measure.kind == "number" and is_year(measure.amount)):
        return False
    holds = _SIDES[when["side"]](measure.amount, int(when["year"]))
    is_meant = speaks_of(known.fact.attribute, f"{said['verb']} {when['event']}") and not DENIAL.search(when["event"])
    return is_meant and holds == (said["quantifier"].lower() == "none")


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
