"""A true value under false words: "closed in 1866" of a bridge that opened then, or "£12 plus delivery"."""

import re
from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.declarations import StrictAttribute
from deskwork.checks.claims.figure_use import states
from deskwork.checks.claims.figures import is_year
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import phrases
from deskwork.checks.claims.polarity import DENIAL, in_full
from deskwork.tasks.evidence import Meaning

_LINK = r"(?: (?:for|to) \w+)?(?: (?:is|was|are|of|on|in|at|by|the|an?|[A-Z][a-z]+day,?))*[ :(]*"
_WITHOUT = r"(?:before|excluding|excl\.?|ex\.?|exclusive of|not including|not counting|without)"
_WITH = r"(?:including|incl?\.?|inclusive of|with|after)"
_AMOUNT = r"(?: (?:the|an?|its))?(?: \W?\d[\d.]*[%p]?)?"
_ENDS = r"(?=\s*(?:$|[.,;!()]|and\b))"
_EVENT = re.compile(r"(?:(?:It|He|She) )?(?:[A-Za-z]+ ){1,4}(?:in|on) ")
_BEYOND_DOUBT = 0.99
"""Both ways round, the judge gives an opposite event 0.999, and a paraphrase less than 0.5."""


def opposites(sentence: Sentence, supported: Sequence[Claim], meaning: Meaning) -> Iterator[Claim]:
    """A contradiction for each true value that is given as what it is not."""
    text = sentence.text
    for claim, known in ((each, each.known) for each in supported if each.known):
        said = re.search(rf"(?<!\w){re.escape(claim.words)}(?!\w)", text)
        if not said or text.endswith("?"):
            continue
        clause = sentence.clause_at(said.start())
        before = text[clause.start : said.start()] if said.start() else f"{sentence.label_of(clause)} "
        after = text[said.end() :]
        if (truth := _truth(known, before, after)) and not _is_anothers(sentence, known, said.start()):
            yield sentence.claim("contradicted", truth, claim.words, known)
        elif _dates_another_event(sentence, known, said):
            fact, written = known.sentence, in_full(sentence, known).rstrip(".!") + "."
            if meaning.contradicts(fact, written, _BEYOND_DOUBT) and meaning.contradicts(written, fact, _BEYOND_DOUBT):
                yield sentence.claim("contradicted", fact, claim.words, known)


def _truth(known: Known, before: str, after: str) -> str:
    """What is so, if the words around the value make it false."""
    attribute = known.fact.attribute
    if not isinstance(attribute, StrictAttribute):
        return ""
    if _is_misnamed(attribute, before, after):
        return known.sentence
    counted = _miscounted(attribute, before, after)
    return counted and f"{known.shown} {counted}"


def _is_misnamed(attribute: StrictAttribute, before: str, after: str) -> bool:
    """Whether one of the attribute's `rather_than` words leads straight to the value, or ends the phrase after it."""
    wrong, own = phrases(attribute.rather_than), words_for(attribute)
    leads = (each for each in wrong.finditer(before) if re.fullmatch(_LINK, before[each.end() :]))
    lead, follows = next(leads, None), wrong.match(after, 1)
    if lead:
        earlier = before[: lead.start()]
        is_its_own = own.match(after, 1) or (own.search(earlier) and ":" not in before[lead.end() :])
        return not (DENIAL.search(earlier) or is_its_own)
    return bool(follows and re.match(_ENDS, after[follows.end() :]) and not DENIAL.search(before))


def _miscounted(attribute: StrictAttribute, before: str, after: str) -> str:
    """The truth, if the value is said to leave out what it includes, or to take in what it does not."""
    for things, word, verb in (
        (attribute.includes, _WITHOUT, "includes"),
        (attribute.excludes, _WITH, "does not include"),
    ):
        thing = rf"{_AMOUNT} (?P<thing>{phrases(things).pattern})"
        added = r"|plus|\+" * (word is _WITHOUT)
        follows = re.match(rf"(?: each| a \w+)?,? ?\(?(?:{word}{added}){thing}{_ENDS}", after, re.IGNORECASE)
        if said := follows or re.search(rf"\b{word}{thing}\)?(?::| is)? *$", before, re.IGNORECASE):
            return f"{verb} the {said['thing']}"
    return ""


def _is_anothers(sentence: Sentence, known: Known, start: int) -> bool:
    """Whether another true fact has the same figure, so that the words may be its own."""
    others = (x for x in sentence.knowledge.about(sentence.subjects) if x.fact.attribute is not known.fact.attribute)
    figures = [each for each in sentence.figures if each.start == start]
    return any(each.is_true and states(sentence, figure, each) for each in others for figure in figures)


def _dates_another_event(sentence: Sentence, known: Known, said: re.Match[str]) -> bool:
    """Whether a few words, none of them the attribute's, say what happened to the subject at this date."""
    measure, subject, text = known.measure, known.fact.subject, sentence.text
    if not (measure and (measure.kind == "date" or (measure.kind == "number" and is_year(measure.amount)))):
        return False
    start = next((x.end + 1 for x in sentence.named if x.subject is subject and x.start <= len("The ")), 0)
    is_its_own = start or re.match(r"(?:It|He|She|[A-Z][a-z]+ed) ", text)
    is_plain = _EVENT.fullmatch(text[start : said.start()]) and not text[said.end() :].strip(".!")
    has_a_subject = known.fact.attribute.says.removeprefix("The ").startswith("{subject} ")
    return bool(is_its_own and is_plain and has_a_subject) and not sentence.knowledge.attributes(text)
