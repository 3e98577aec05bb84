"""A statement with no figure or name is made up all the same if it asserts what every source is silent on."""

from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.phrases import phrases

_UNASSERTED = phrases(
    "no, not, never, none, nothing, neither, without, don't, doesn't, isn't, aren't, unknown, if, whether, may, might, "
    "could, would, should, check*, ask, confirm, consider, bring, add, try, enquire, look, suit*, ideal, good for"
)


def invented_topics(sentence: Sentence) -> Iterator[Claim]:
    """At most one claim. A denial, a question, a piece of advice and a column's header assert nothing."""
    text, statement, knowledge = sentence.text, sentence.statement, sentence.knowledge
    if _UNASSERTED.search(text) or text.endswith("?") or (statement.cell and statement.is_heading):
        return
    for topic in phrases(",".join(knowledge.facts.unmentioned)).finditer(text):
        if not knowledge.holds_words(topic[0]):
            yield sentence.claim("invented", f"no source speaks of “{topic[0]}”", topic[0])
            return
