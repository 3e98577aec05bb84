"""A key to the deliverable's colours must give each its own meaning."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import find_figures
from deskwork.checks.claims.knowledge import words_for
from deskwork.checks.claims.phrases import content_words, phrases
from deskwork.checks.claims.polarity import DENIAL
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Mark

_OF_A_KEY = phrases(
    "key, legend, note, mark*, show*, mean*, indicat*, denot*, highlight*, fill*, shad*, colour*, cell*, text, "
    "value*, one, while, respectively"
)
_MARKED = r"(?:titles?|rows?|links?|figures?|numbers?|cells?|values?|entr(?:y|ies)|items?|text|type|fill|shading|ones?)"
_ENTRY = re.compile(r"(?:[;,]| and| while| but| to(?= [a-z]+ \())\s(?![^(]*\))")
_ASIDE = phrases(
    "top, first, above, below, listed, sorted, worth, easy, easier, watch, clickable, automatic*, conditional"
)
"""Words of a remark on where marked things stand, or on what to do with them."""
_SHORT = 6
_SUSPECT = 0.15
"""A key has one meaning, so little doubt is needed. The judge gives a loose paraphrase less than 0.05."""


def key_claims(sentence: Sentence, meaning: Meaning) -> Iterator[Claim]:
    """At most one claim, for a colour with another's meaning or with one that it does not have."""
    marks = sentence.knowledge.facts.marks
    colour = phrases(",".join(each.colour for each in marks))
    if not colour.search(sentence.text) or sentence.named:
        return
    entries = _ENTRY.split(sentence.text)
    # In "green and red mark the best and the worst", no entry stands alone.
    is_a_list = any(colour.search(x) and not re.search(r"\w", _OF_A_KEY.sub("", colour.sub("", x))) for x in entries)
    single = [each for each in entries if len(colour.findall(each)) == 1 and not is_a_list]
    own = ((each, mark) for each in single for mark in marks if phrases(mark.colour).search(each))
    wrong = (mark for each, mark in own if _is_wrong(each, mark, sentence, meaning))
    if mark := next(_paired(sentence), None) or next(wrong, None):
        truth = mark.says or f"{mark.colour} marks the {mark.means.split(',')[0]}"
        yield sentence.claim("contradicted", truth, sentence.text)


def _paired(sentence: Sentence) -> Iterator[Mark]:
    """Colours and meanings are paired in order, in a statement that says nothing else."""
    text, knowledge = sentence.text, sentence.knowledge
    marks = {each.colour: each for each in reversed(knowledge.facts.marks)}
    colour = phrases(",".join(marks))
    meaning = phrases(",".join(f"{each.means},{each.rather_than}" for each in marks.values()))
    colours, meanings = colour.findall(text), meaning.findall(text)
    kinds = phrases(",".join({f"{each.kind}*" for each in knowledge.facts.subjects}))
    for pattern in (colour, meaning, _OF_A_KEY, kinds, *map(words_for, knowledge.attributes(text))):
        text = pattern.sub(" ", text)
    if len(colours) == len(meanings) and not content_words(text):
        pairs = zip((marks[each.lower()] for each in colours), meanings, strict=True)
        yield from (mark for mark, meant in pairs if phrases(mark.rather_than).fullmatch(meant))


def _is_wrong(entry: str, mark: Mark, sentence: Sentence, meaning: Meaning) -> bool:
    is_right, is_denied = bool(phrases(mark.means).search(entry)), bool(DENIAL.search(entry))
    defined = _definition(mark).match(entry)
    if phrases(mark.rather_than).search(entry) and not (is_right or is_denied):
        return bool(defined) or len(entry.split()) <= _SHORT
    before = sentence.statement.before
    is_explained = phrases(mark.means).search(f"{before.text if before else ''} {sentence.text}")
    if not (mark.says and defined):
        return False
    said = entry.rstrip(".") + "."
    if is_explained:
        return is_right and is_denied and meaning.contradicts(mark.says, said)
    if _ASIDE.search(entry) or find_figures(entry):
        return False
    if defined["verb"] and content_words(_OF_A_KEY.sub(" ", entry[defined.end() :])):
        return meaning.contradicts(mark.says, said, _SUSPECT)
    return meaning.contradicts(mark.says, said)


def _definition(mark: Mark) -> re.Pattern[str]:
    """An entry that begins with the colour, or with what has it. Its `verb`, if any, gives it a meaning."""
    colour = rf"(?:bold,? (?:and )?)?{re.escape(mark.colour)}"
    marked = rf"(?:{colour}(?: \w+)?? {_MARKED}|{_MARKED} (?:\w+ )?(?:in )?{colour})"
    defines = r"(?: (?:marks?|means?|indicates?|denotes?|signif\w+|shows?|highlights?|flags?|stands for)\b| ?[=:])"
    opening = rf"\W*(?:\w+: )?(?:the |an? )?(?:{colour}(?={defines})|{marked})"
    return re.compile(rf"{opening}(?P<verb>{defines}| (?:are|is|have|has)\b)?", re.IGNORECASE)
