"""The chatter that real pages have around what matters. It gives no instruction, and no name or figure of the job's."""

import re
from collections.abc import Sequence
from random import Random

from deskwork.web.sites.apps.anecdotes import sentence
from deskwork.web.sites.blocks import Block, Bullets, Heading, Prose

_LONGEST_OPENING = 4000
_USUAL_TOPICS = ("the front desk", "the old noticeboard", "the staff garden", "the reading room", "the summer picnic")
_WORDS = {
    "who": "a reader|one long-serving colleague|a visitor from abroad|our former editor|a new starter|a neighbour|"
    "a retired member|the caretaker|a student on placement|one of our volunteers|a regular correspondent|an old friend",
    "feeling": "affection|curiosity|amusement|mild bafflement|nostalgia|good humour|patience|real warmth",
}
_HEADINGS = (
    "From our archive|Readers write|Behind the scenes|Also of interest|In conversation|Looking back|Most shared|"
    "From the editor|Comments|Around and about|A lighter note|Long read|Picked for you|Notes in the margin"
)
_TEASERS = (
    "What {topic} taught {who}|In praise of {topic}|{topic}, in pictures|Why we still talk about {topic}|"
    "The untold story of {topic}|{topic} and {other}: a tale of {feeling}|A walk around {topic}|{topic}, remembered"
)


def paragraph(chance: Random, topics: Sequence[str] = ()) -> str:
    """A few sentences of chatter about the topics."""
    return " ".join(sentence(chance, topics) for _ in range(chance.randint(2, 7)))


def paragraphs(chance: Random, topics: Sequence[str], characters: int) -> list[str]:
    """Paragraphs with at least so many characters in all."""
    found = []
    while characters > 0:
        found.append(paragraph(chance, topics))
        characters -= len(found[-1])
    return found


def headline(chance: Random, topics: Sequence[str] = ()) -> str:
    """A title for a piece of chatter."""
    return _filled(chance.choice(_TEASERS.split("|")), chance, topics)


def around(blocks: Sequence[Block], chance: Random, topics: Sequence[str], characters: int) -> list[Block]:
    """The blocks after an opening of chatter, with sections of it before their headings and after their end."""
    opening = paragraphs(chance, topics, round(min(characters, _LONGEST_OPENING) * chance.uniform(0.2, 0.7)))
    characters -= sum(map(len, opening))
    places = [at for at, block in enumerate(blocks) if at and isinstance(block, Heading)] + [len(blocks)]
    sections: dict[int, list[Block]] = {at: [] for at in places}
    while characters > 0:
        texts = paragraphs(chance, topics, min(characters, chance.randint(600, 2400)))
        section = sections[chance.choice(places)]
        section += [Heading(chance.choice(_HEADINGS.split("|"))), *map(Prose, texts)]
        if chance.random() < 0.3:
            section.append(Bullets([headline(chance, topics) for _ in range(chance.randint(3, 6))]))
        characters -= sum(map(len, texts))
    placed = [each for at, block in enumerate(blocks) for each in (*sections.get(at, ()), block)]
    return [*map(Prose, opening), *placed, *sections[len(blocks)]]


def _filled(frame: str, chance: Random, topics: Sequence[str]) -> str:
    topic, other = chance.sample([*topics, *_USUAL_TOPICS[: max(0, len(_USUAL_TOPICS) - len(topics))]], 2)
    given = {"topic": topic, "other": other}
    text = re.sub(r"\{(\w+)\}", lambda slot: given.get(slot[1]) or chance.choice(_WORDS[slot[1]].split("|")), frame)
    return text[0].upper() + text[1:]
