"""A key to the deliverable's colours must give each its own meaning."""

from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.knowledge import words_for
from deskwork.checks.claims.phrases import content_words, phrases

_OF_A_KEY = phrases(
    "key, legend, note, mark*, show*, mean*, indicat*, denot*, highlight*, fill*, shad*, colour*, cell*, text, "
    "value*, one, while, respectively"
)


def key_claims(sentence: Sentence) -> Iterator[Claim]:
    """At most one claim. Colours and meanings are paired in order, in a statement that says nothing else."""
    text, knowledge = sentence.text, sentence.knowledge
    marks = {each.colour: each for each in knowledge.facts.marks}
    colour = phrases(",".join(marks))
    meaning = phrases(",".join(f"{each.means},{each.rather_than}" for each in marks.values()))
    colours, meanings = colour.findall(text), meaning.findall(text)
    if not colours or len(colours) != len(meanings):
        return
    kinds = phrases(",".join({f"{each.kind}*" for each in knowledge.facts.subjects}))
    for pattern in (colour, meaning, _OF_A_KEY, kinds, *map(words_for, knowledge.attributes(text))):
        text = pattern.sub(" ", text)
    for named, meant in () if content_words(text) else zip(colours, meanings, strict=True):
        mark = marks[named.lower()]
        if phrases(mark.rather_than).fullmatch(meant):
            yield sentence.claim("contradicted", f"{mark.colour} marks the {mark.means.split(',')[0]}", sentence.text)
            return
