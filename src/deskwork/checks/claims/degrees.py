"""The comparatives and superlatives that speak of an attribute."""

import re
from functools import lru_cache

from deskwork.checks.claims.phrases import phrases
from deskwork.world.facts import Attribute

_LOW, _HIGH = "low, small, short, few", "high, large, big, great, long"
_IRREGULAR = {"st": ("most|top", "least", "best", "worst"), "r": ("more", "less", "better", "worse")}
_THE_BULK = "most|(?:nearly |almost )all|the bulk|the majority|the lion['’]s share|(?:more than|over) half"
_BY_SO_MUCH = r"(?:(?:about|around|roughly|nearly|almost|just|only) )?[£$€]?\d[\d.,]*(?:%| ?[a-z]+)? "
_CHIEF = "main|chief|primary|principal|richest"


@lru_cache(maxsize=512)
def patterns(attribute: Attribute, ending: str) -> list[tuple[int, re.Pattern[str]]]:
    """For each end of the scale, the superlatives (`st`) or the comparatives (`r`) that speak of this attribute."""
    noun = phrases(f"{attribute.name.replace(',', ' ')}, {attribute.called.replace(';', ',')}").pattern
    found = []
    for sign in (-1, 1):
        general = _general(attribute, sign, ending)
        choices = [
            rf"(?:{general})(?:[ -](?:for|on|in|total|overall|measured))?(?:[ -]{noun})+",
            rf"(?:{general})(?: time)?(?: of (?:all|the \w+))? to {noun}",
            rf"(?<!the ){noun} (?:the {'|' * (ending == 'r')})(?:{general})",
            _own(attribute, sign, ending),
        ]
        if ending == "r":
            choices.append(rf"(?<!the ){noun} {_BY_SO_MUCH}(?:{general})")
        if ending == "st" and attribute.best == ("high" if sign > 0 else "low"):
            choices.append(rf"wins (?:on|for)(?: {noun})+")
        if sign > 0 and ending == "st":  # What gives most of a whole gives the most.
            choices[:0] = [rf"(?:{_THE_BULK}) of the (?:\w+['’]s )?{noun}", rf"(?:{_CHIEF}) {noun}"]
        found.append((sign, re.compile(rf"\b(?<!at )(?:{'|'.join(choices)})\b", re.IGNORECASE)))
    return found


def sign_of(degree: str, attribute: Attribute, ending: str = "r") -> int:
    """1 if a word such as "steeper" points to the attribute's high end, -1 if to its low end, and otherwise 0."""
    for sign in (-1, 1):
        others = ("earlier|below|under" if sign < 0 else "later|above|over|further|farther") if ending == "r" else "$^"
        choices = (_own(attribute, sign, ending), _general(attribute, sign, ending), others)
        if re.fullmatch("|".join(choices), degree, re.IGNORECASE):
            return sign
    return 0


def _general(attribute: Attribute, sign: int, ending: str) -> str:
    more, less, better, worse = _IRREGULAR[ending]
    general = [_inflected(_HIGH if sign > 0 else _LOW, ending), more if sign > 0 else less]
    general += [better if (attribute.best == "high") == (sign > 0) else worse] if attribute.best else []
    return "|".join(general)


def _own(attribute: Attribute, sign: int, ending: str) -> str:
    more, less, *_ = _IRREGULAR[ending]
    own, opposite = (attribute.high, attribute.low)[::sign]
    return rf"{_inflected(own, ending)}|(?:{more})\s+{phrases(own).pattern}|(?:{less})\s+{phrases(opposite).pattern}"


def _inflected(adjectives: str, ending: str) -> str:
    bases = [each.strip() for each in adjectives.split(",") if each.strip()]
    forms = (rf"{re.escape(base.rstrip('ye'))}(?:i|{re.escape(base[-1])})?e{ending}" for base in bases)
    return "|".join(forms) or "(?!)"
