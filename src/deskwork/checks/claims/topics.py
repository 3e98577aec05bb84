"""A statement with no figure or name is made up all the same if it asserts what every source is silent on."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.phrases import phrases, stem

_UNASSERTED = phrases(
    "no, not, never, none, nothing, neither, without, don't, doesn't, isn't, aren't, unknown, if, whether, may, might, "
    "could, would, should, check*, ask, confirm, consider, bring, add, try, enquire, look, suit*, ideal, good for"
)
_EVENTS = {
    "award": "award winning, won an award, won awards, won several awards, won many awards",
    "prize": "prize winning, prizewinning, won a prize, won prizes, won first prize",
    "endors": "endorsed by, officially endorsed, officially approved, government approved",
    "accredit": "accredited by",
    "sponsor": "sponsored by",
    "recall": "been recalled, being recalled, was recalled, were recalled, safety recall, product recall",
    "banned": "banned in, been banned, was banned, were banned",
    "guarant": "lifetime guarantee, money back guarantee, guaranteed for life",
    "warrant": "lifetime warranty, extended warranty, free warranty",
    "patent": "patented",
    "bestsell": "bestsell*, best seller*, best selling",
    "voted": "voted best, voted the",
    "lawsuit": "lawsuit*, being sued, was sued",
    "collaps": "since collapsed, later collapsed, has collapsed, have collapsed",
    "demoli": "since been demolished, later demolished",
    "bankrupt": "went bankrupt, gone bankrupt, declared bankrupt",
    "arrest": "was arrested, were arrested, been arrested",
    "resign": "has resigned, since resigned, later resigned",
    "destroy": "was destroyed, been destroyed, were destroyed, burnt down, burned down",
    "clinical": "clinically proven, scientifically proven",
}
"""What nobody could say without a source, in any task. Each is left alone in a world with a word that begins so."""
_AGENT = re.compile(r" (?:the |our |its )?([A-Z]\w+(?: (?:of |for |the )*[A-Z]\w+)*|\w+)")


def invented_topics(sentence: Sentence) -> Iterator[Claim]:
    """At most one claim. A denial, a question, a piece of advice and a column's header assert nothing."""
    text, statement, knowledge = sentence.text, sentence.statement, sentence.knowledge
    is_a_header = statement.cell and statement.is_heading and not text.endswith(".")
    if _UNASSERTED.search(text) or text.endswith("?") or is_a_header:
        return
    for topic in phrases(",".join(knowledge.facts.unmentioned)).finditer(text):
        if not knowledge.holds_words(topic[0]):
            yield sentence.claim("invented", f"no source speaks of “{topic[0]}”", topic[0])
            return
    for root, listed in _EVENTS.items():
        event = phrases(listed).search(text)
        if not event or knowledge.holds_words(event[0]) or any(x.startswith(stem(root)) for x in knowledge.vocabulary):
            continue
        agent = _AGENT.match(text, event.end()) if event[0].endswith(" by") else None
        if not (agent and knowledge.holds_words(agent[1])):  # It may be another word for what a known body did.
            yield sentence.claim("invented", f"no source speaks of “{event[0]}”", event[0])
            return
