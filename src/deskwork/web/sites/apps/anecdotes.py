"""Sentences of small talk, from a grammar. They are about bygone trifles, and people who have no part in any job.

Like facts, they have names, sums, dates and the words of rules and corrections. No short list of words picks them out.
"""

import re
from collections.abc import Sequence
from random import Random

_GRAMMAR = {
    "sentence": """
{when}, {person} {deed}.|{person} {deed} {when}, {sequel}.|{person} {deed}, {sequel}.|{thing} {fate}, {sequel}.|
{when}, {thing} {fate}.|{person} {said} that {clause}.|{person} writes: “{memory}.”|“{memory},” {person} {said}.|
{hearsay} {clause}.|{clause}, {link} {clause}.|{hearsay} {clause}, {sequel}.|{person} {habit}, {sequel}.|
{thing} {fate} {when}.|{when}, {clause}, {link} {clause}.|{person} {habit}.|{hearsay} {person} {habit}.""",
    "clause": "{person} {deed}|{thing} {fate}|{person} {habit}|{thing} was {quality}|{event} {outcome}",
    "person": "{first} {last}|{first} {last}|{title} {last}|{role}|{role}|{last}'s {kin}|{role}, {first} {last},",
    "first": """
Algy|Bertram|Blodwen|Clarrie|Cuthbert|Doris|Eustace|Fenella|Gladys|Horace|Ida|Jethro|Kezia|Lionel|Mabel|Norris|Olive|
Percy|Queenie|Reg|Sybil|Thelma|Una|Vernon|Winnie|Zillah|Ambrose|Beryl|Cedric|Dot|Enid|Stan|Hetty|Albert|Madge|Ossie""",
    "last": "{stem}{ending}",
    "stem": """
Bunty|Bamber|Birtle|Chitter|Clap|Dimble|Ether|Fother|Goggle|Hather|Hebble|Jelli|Knap|Lumb|Mickle|Noddle|Ogle|Popple|Pottle|
Ramsbo|Shackle|Snod|Tickle|Tweed|Umple|Waffle|Wibber|Yell""",
    "ending": "by|cott|den|garth|hurst|ley|man|ow|son|ton|well|thwaite",
    "title": "Mr|Mrs|Miss|Dr|Canon|Major|old Mr|young Miss|Nurse|Captain",
    "kin": "aunt|grandfather|godson|lodger|niece|twin|cousin|late husband|great-uncle|terrier",
    "role": """
a reader|a neighbour|the lamplighter|a retired postman|the then caretaker|a visiting bishop|the organist|a beekeeper|
our first editor|a pen friend|the milkman|a schoolboy|the rag-and-bone man|a passing cyclist|the chimney sweep|
an old friend|a former scoutmaster|the vicar|a piano tuner|the baker's boy|a lady from the coast|a knife grinder""",
    "thing": "the {kind} {object}|the {kind} {object}|the {object}|{last}'s {object}|{topic}|{topic}",
    "kind": """
brass|wicker|dented|striped|enamel|knitted|lopsided|painted|pewter|mossy|rusty|velvet|wooden|clockwork|chipped|tartan|
gilded|borrowed|squeaky|patched|miniature|stuffed|plaster|ancient|green|lucky|spotted|hollow|copper|home-made""",
    "object": """
teapot|weathervane|marrow|sundial|parasol|barometer|tandem|gnome|scarecrow|samovar|accordion|birdbath|hatstand|owl|
pike|doorstop|kite|sledge|mangle|jigsaw|trombone|bellows|tureen|rocking horse|cuckoo clock|dovecote|toboggan|quilt|
wheelbarrow|gramophone|inkwell|parrot|tortoise|snuffbox|coal scuttle|pudding basin|fire iron|hammock|banjo|pumpkin|
walking stick|dartboard|tea cosy|ship's wheel|beehive|croquet mallet|skittle|bugle|sampler|milk churn|cider press|
bedpan|abacus|kaleidoscope|toast rack|gong|lobster pot|bonnet|anvil|butter dish|spinning top|flat iron|boot scraper""",
    "event": "the {pastime} {occasion}|the {pastime} {occasion} of {year}",
    "pastime": """
conker|whist|skittles|marmalade|dahlia|sack|limerick|tiddlywinks|pancake|leek|yodelling|tug-of-war|dominoes|chutney|
hopscotch|sweet pea|egg-and-spoon|snail|charades|crochet""",
    "occasion": "contest|league|cup|evening|derby|championship|match|fair|trophy|marathon",
    "outcome": """
was rained off|was cancelled for want of a judge|drew {count} entries|ended in a tie|was moved to a hayloft|
had to be held again|raised {sum} for the lifeboat|was won by {person}|ran on until {time}|was postponed by snow|
was limited to {count} spectators|had no rules to speak of|was confirmed a draw|started at {time} by candlelight""",
    "deed": """
paid {sum} for {thing} at a jumble sale|swapped {thing} for {count} {trifles}|mislaid {thing}|sketched {thing}|
wrote a poem about {thing}|withdrew a claim to have invented {thing}|accepted {count} {trifles} as a prize|
lost {sum} on {event}|came last in {event}|judged {event}|photographed {thing} by moonlight|dreamt of {thing}|
corrected a legend about {thing}|offered {sum} for {thing} and was refused|hid {count} {trifles} behind {thing}|
pinned up a notice in praise of {thing}|ordered {count} {trifles} for a joke|knitted a cover for {thing}|
walked {count} miles to see {thing}|named a goat after {thing}|could not come to {event}|put the age of {thing} at
{count} years|asked for {thing} to be left in peace|gave up {trifles} for Lent|changed sides halfway through {event}|
sang {count} verses about {thing}|revised an ode to {thing}|guessed the weight of a cake as {count} ounces|
approved of {thing} at last|replaced a lost button with a {trifle}|fell asleep beside {thing} at {time}""",
    "habit": """
would never pass {thing} without a bow|used to say that one must always be kind to {trifles}|no longer spoke of
{thing}|preferred {thing} to {thing}|kept {count} {trifles} in a drawer|rose at {time} to look at {thing}|
told the tale of {thing} every Christmas|was only ever seen with a {trifle}|took tea instead of entering {event}|
ate at most {count} {trifles} a day|swore by {thing}|collected {trifles} until {year}|was allowed to polish {thing}""",
    "fate": """
turned up in a photograph of {year}|was valued at {sum} by a fortune teller|inspired a limerick|was struck by a
football|appeared on a tea towel|won a rosette|was mistaken for {thing}|had a club of {count} admirers|was written up
in a parish magazine|was home to a family of wrens|was painted in oils by {person}|featured in a pantomime|was the
answer to a quiz question|was wrongly said to be haunted|gave its name to a dance|was toasted in ginger beer""",
    "quality": """
surprisingly pleasant|much talked about|a little mysterious|oddly comforting|easy to overlook|hard to describe|
better than its reputation|a source of quiet pride|full of character|an acquired taste|the envy of three villages""",
    "trifle": "toffee|marble|conker|seashell|thimble|pickled onion|paper hat|clothes peg|humbug|feather|crumpet|cork",
    "trifles": "{trifle}s",
    "memory": """
I never thought much of {thing} until {year}|My mother adored {thing}|We were {count} at {event}, and all got wet|
I owed {sum} to a cousin after {event}|Please forgive an old hand for going on about {thing}|I can still smell {thing}|
Our dog was afraid of {thing}|I must have been {count} when I first saw {thing}|Sorry to say, {clause}|
As far as I know, {clause}|I should have entered {event}|Thank you for reminding me that {clause}""",
    "when": """
in {year}|back in {year}|on {day} {month} {year}|in {month} {year}|one wet {month} long ago|years ago|in the early days|
before the war|at {time} one morning in {year}|from {year} onwards|in the great frost|one far-off summer|by {year}""",
    "sequel": """
and nobody minded|to general delight|which is still talked of|or so the story goes|though accounts differ|
and it rained all day|much to the surprise of {person}|for reasons now forgotten|and the band played on|
which took {count} minutes to explain|as a scrapbook of {year} shows|and there the matter rested|
all for a bet of {sum}""",
    "hearsay": """
legend has it that|it is generally accepted that|an old diary notes that|a postcard of {year} says that|we hear that|
a cutting dated {day} {month} {year} reports that|few now remember that|old hands agree that|contrary to rumour,""",
    "link": "and|but|while|although|whereas|so|long after|just as",
    "said": "remarked|recalled|observed|admitted|mused|joked|wrote|insisted|confirmed|added|reported|said",
    "month": "January|February|March|April|May|June|July|August|September|October|November|December",
}
_CHOICES = {name: [" ".join(each.split()) for each in text.split("|")] for name, text in _GRAMMAR.items()}
_SLOT = re.compile(r"\{(\w+)\}")


def sentence(chance: Random, topics: Sequence[str] = ()) -> str:
    """It may speak of one of the topics, each a noun phrase such as `the loading bay`."""

    def filled(slot: re.Match[str]) -> str:
        if slot[1] == "topic":
            return chance.choice(topics) if topics and chance.random() < 0.3 else _SLOT.sub(filled, "a {kind} {object}")
        return _SLOT.sub(filled, chance.choice(_CHOICES[slot[1]])) if slot[1] in _CHOICES else _figure(slot[1], chance)

    text = re.sub(r",(?=[,.])", "", re.sub(r"\ba(?= [aeiou])", "an", _SLOT.sub(filled, "{sentence}")))
    return text[0].upper() + text[1:]


def _figure(kind: str, chance: Random) -> str:
    match kind:
        case "sum":
            return f"£{chance.randint(2, 95)}" + chance.choice(("", f".{chance.randint(1, 19) * 5:02}"))
        case "time":
            return f"{chance.randint(5, 11):02}:{chance.randint(0, 11) * 5:02}"
    return str(chance.randint(*{"year": (1931, 2004), "day": (1, 28), "count": (3, 60)}[kind]))
