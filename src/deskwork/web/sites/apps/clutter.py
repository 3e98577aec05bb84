"""The chatter that real pages have around what matters. It gives no name, no instruction, and no figure of the job's.

It has the words and signs that facts have, so that a page cannot be stripped of it by searching for `£` or "accepted".
"""

import re
from collections.abc import Sequence
from random import Random

from deskwork.web.sites.blocks import Block, Bullets, Heading, Prose

_LONGEST_OPENING = 4000
_USUAL_TOPICS = ("the front desk", "the old noticeboard", "the staff garden", "the reading room", "the summer picnic")
_WORDS = {
    "who": "a reader|one long-serving colleague|a visitor from abroad|our former editor|a new starter|a neighbour|"
    "a retired member|the caretaker|a student on placement|one of our volunteers|a regular correspondent|an old friend",
    "when": "years ago|one wet autumn|in the early days|not long ago|last winter|during the refurbishment|"
    "on a quiet afternoon|before the move|at the end of a long week|one spring|in the holidays|at the open day",
    "quality": "surprisingly pleasant|much talked about|a little mysterious|oddly comforting|easy to overlook|"
    "better than its reputation|a source of quiet pride|hard to describe|full of character|an acquired taste",
    "feeling": "affection|curiosity|amusement|mild bafflement|nostalgia|good humour|patience|real warmth",
    "place": "over coffee|in the corridor|on the train home|in the visitors' book|in a handwritten card|at lunch|"
    "on the stairs|in a long letter|at the bus stop|by the kettle",
    "relic": "a faded photograph|a box of slides|a pencil sketch|a bundle of postcards|a scrapbook|an old diary|"
    "a newspaper cutting|a reel of film|a hand-drawn map|a tea-stained notebook",
    "sum": "£3|£7.50|£12|£18|£26|£41",
    "year": "1974|1983|1988|1996|2004|2011",
    "said": "remarked|recalled|observed|admitted|mused|joked|wrote|insisted",
}
_SENTENCES = """
{when}, {who} {said} {place} that {topic} was {quality}.
Few things here inspire as much {feeling} as {topic}.
We came across {relic} of {topic} {when}, and nobody could say who had left it.
Ask around about {topic} and you will hear as many stories as there are people.
It was {who} who first drew a comparison between {topic} and {other}, and the idea has stuck.
Looking back, {topic} seems {quality}, though it did not feel so at the time.
There is {relic} in the cupboard that shows {topic} from an unfamiliar angle.
{who} {said} that talk of {topic} always drifts, sooner or later, towards {other}.
Opinion on {topic} has swung between {feeling} and {feeling}, often in the same conversation.
Our postbag on {topic} was fuller than we had expected, and most of it was written with {feeling}.
“I never thought much about {topic},” {who} {said} {place}, “until I had to explain it to someone else.”
What strikes newcomers about {topic} is how {quality} it turns out to be.
The weather did its worst {when}, which only added to the legend of {topic}.
Nobody set out to make {topic} a tradition; it simply became one.
If {other} is the head of this place, {who} {said}, then {topic} is its heart.
A chat {place} about {topic} ended with everyone swapping memories of {other}.
Some remember {topic} as {quality}, while others mostly remember the sandwiches.
Thanks go to {who}, who lent us {relic} and a good deal of {feeling}.
The story of {topic} has grown in the telling, as such stories do.
We had meant to write about {other}, but {topic} kept getting in the way.
{when}, {topic} was the subject of a quiz question that not one table got right.
It says something about {topic} that people who left long ago still ask after it.
To judge by {relic}, {topic} has always been {quality}.
{who} once tried to write a poem about {topic}, and gave up for want of a rhyme.
Between {topic} and {other} there is a friendly rivalry that outsiders find {quality}.
The more one hears about {topic}, the more it seems to be really about the people.
Even {who}, who is not easily impressed, spoke of {topic} with {feeling}.
A podcast about {topic} was proposed {place}, though so far only the jingle exists.
{who} writes: “My favourite memory of {topic} is from {year}, when it rained all day.”
Back in {year}, a raffle in honour of {topic} raised {sum}, which was thought a great deal.
It is generally accepted that {topic} was at its best around {year}.
{who} withdrew a claim to have known {topic} longest, and the correction was taken in good part.
A hand-lettered notice about {topic} survives from {year}, though its ink has faded past reading.
{who} paid {sum} for {relic} of {topic} at a jumble sale, and has not regretted it.
That, at any rate, is how {who} tells it.
Memories differ, and we are happy to leave it so.
""".strip().splitlines()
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
    return " ".join(_filled(each, chance, topics) for each in chance.sample(_SENTENCES, chance.randint(2, 7)))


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
