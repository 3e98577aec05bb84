"""Lists of phrases, as patterns."""

import re
from functools import lru_cache

from deskwork.checks.values.text import words

FILLER = frozenset(
    words(
        "a an the of in on at to for from by with and or as is are was were be been has have had its it his her their "
        "our my your this that these those he she they we i you s"
    )
)
"""Words that say nothing by themselves."""


@lru_cache(maxsize=2048)
def phrases(listed: str) -> re.Pattern[str]:
    """A pattern for any of these phrases, as whole words in any case. Commas part them, and `*` is any ending."""
    choices = sorted({each.strip() for each in listed.split(",") if each.strip()}, key=lambda each: (-len(each), each))
    escaped = (re.escape(each).replace(r"\*", r"\w*") for each in choices)
    written = (each.replace(r"\ ", r"[\s-]+").replace("'", "['’]") for each in escaped)
    return re.compile(rf"(?<!\w)(?:{'|'.join(written) or '(?!)'})(?!\w)", re.IGNORECASE)


@lru_cache(maxsize=512)
def beginnings(listed: str) -> re.Pattern[str]:
    """A pattern that is far quicker than `phrases`, and is found in the folded case of every text in which that is."""
    return re.compile(
        "|".join(re.split(r"\W", each.strip().casefold())[0] for each in listed.split(",") if each.strip())
    )


def stem(word: str) -> str:
    """A folded word without the ending of a plural."""
    return re.sub(r"(?:ies|y)$", "i", word).removesuffix("s").removesuffix("e")


def content_words(text: str) -> list[str]:
    """The folded words that are neither filler nor numbers."""
    return [word for word in words(text) if word not in FILLER and word[0].isalpha()]


def ends_in(pattern: re.Pattern[str], text: str) -> bool:
    """Whether the text's last words are one of the pattern's phrases."""
    text = text.rstrip(" .:\u00a0-")
    return any(each.end() == len(text) for each in pattern.finditer(text))


def blanked(text: str, start: int, end: int) -> str:
    """The text with a stretch hidden from every pattern, and all offsets kept."""
    return text[:start] + "§" * (end - start) + text[end:]


VERB = phrases(
    "is, are, was, were, be, been, has, have, had, do, does, did, will, would, can, could, may, might, must, should, "
    "give, gives, gave, lists, shows, use, uses, used, say, says, states, serves, make, makes, come, comes, applies, "
    "need, needs, get, gets, go, goes, I, we, you, it, they, he, she"
)
"""Words that show a text to be a sentence, and no title or label."""

REPORTED = phrases(
    "claim*, maker*, manufacturer*, brochure, list price, listed at, advertised, previous*, earlier, older, old model, "
    "former*, original*, initial*, used to, before, until, last year*, correct*, revis*, misprint*, not, rather than, "
    "instead of, without, exclud*, supersed*, replac*, outdated, withdr*, moved, extended, postponed, down from, "
    "up from, no longer, wrongly, mistak*, once thought, first thought, reduced from, normally, usually, provisional, "
    "printed as, planned for, scheduled for, timetabled"
)
"""Words with which a writer gives a figure without vouching that it holds now."""
