"""Read a short answer as a person would: it must state the right value, and offer no other in its place.

Each kind of value finds its mentions in the answer. Those that are denied, or said of something else, drop out.
The answer passes if a right mention is left and no wrong one is.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from deskwork.checks.base import Check, check, quote
from deskwork.checks.values.numbers import Numeral, find_numbers
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence

# Colour codes, tags, web and e-mail addresses, and the marks of a list.
_NOISE = re.compile(
    r"\x1b\[[0-9;]*m|</?[a-z_]+>|https?://\S+|[\w.+-]{1,64}@[\w.-]+|^[ \t]*(?:\d{1,2}[.)]|[-•])[ \t]+(?=\S)",
    re.MULTILINE,
)
_CLAUSE_END = re.compile(r"[;()\n!?—]|[.,](?!\d)|\b(?:and|but|while|whereas|with|though|although)\b")
_DENIED_BEFORE = re.compile(
    r"(?:\bnot|n't|\bnever|\b(?:rather|more|less|taller) than|\binstead of|\bat (?:least|most)|\bover|\bunder|[≠<]|!=)"
    r"[\s\"'“]*(?:(?:be|been|is|equal|to|the|exactly|get|show|find|see|confirm|code|version|a)[\s\"'“]+){0,3}$"
)
_DENIED_AFTER = re.compile(
    r"\W*(?:which\s+)?(?:is|was)(?:\s+(?:wrong|incorrect|a mistake|a typo)"
    r"|(?: not|n't) (?:right|correct|it|the answer))"
)
_OFFERED = re.compile(
    r"(?:\b(?:maybe|perhaps|possibly|probably|either|or|alternatively|guess(?:es)?|(?:could|might|may)(?: also)? be)"
    r"|\b(?:answer|result|product|height)(?: is| was|:))\W*(?:(?:it|is|it's|about)\W+){0,2}$"
)
_LISTED = re.compile(r"[\s,;/|+&\"'–-]*(?:(?:or|and|to|maybe|perhaps)\b[\s,\"']*){0,2}")
_LENGTHS = {
    "m|meters?|metres?": 1,
    "ft|feet|foot": 0.3048,
    "km|kilomet(?:er|re)s?": 1000,
    "cm|centimet(?:er|re)s?": 0.01,
    "mm|millimet(?:er|re)s?": 0.001,
    "miles?|mi": 1609.344,
    "yards?|yd": 0.9144,
    "inch(?:es)?": 0.0254,
}
_COUNTS = re.compile(
    r"[ -]?(?:floors?|store?y|storeys|stories|levels?|steps?|clicks?|digits?|seconds?|times|lifts?|%)(?!\w)"
)

_AMOUNT = re.compile(r" ?(?:[kmgt]i?b|s|seconds)\b")
_ALTERNATIVE = re.compile(r"\W*\bor\b|/v?\d")


class _Mention(NamedTuple):
    start: int
    end: int
    right: bool
    rival: bool = True
    """Whether it could be taken for the answer as it stands. If not, it counts only in a list or when offered."""


def answer_is_number(expected: int, *, given: Sequence[int] = ()) -> Check:
    """`given` are the question's own numbers, which an answer may repeat."""

    def mentions(text: str) -> list[_Mention]:
        return [
            _Mention(each.start, each.end, expected in each.values and not each.percent, _comparable(each, expected))
            for each in find_numbers(text)
            if expected in each.values
            or not (set(each.values) & set(given) or _COUNTS.match(text, each.end) or _rounds(text, each, expected))
        ]

    @check("The answer is right", "content", "exact")
    def test(evidence: Evidence) -> Finding:
        return _read(evidence.answer, str(expected), mentions)

    return test


def answer_is_metres(expected: float, *, names: Sequence[str] = (), asides: Sequence[str] = ()) -> Check:
    """`names` hold numbers that are no lengths. `asides` are words for other things whose lengths may be told too."""

    def mentions(text: str) -> list[_Mention]:
        numerals = [each for each in find_numbers(text) if not _COUNTS.match(text, each.end)]
        units = {each: _length_unit(text, each.end) for each in numerals}
        found, any_metres = [], any(metres == 1 for _, metres in units.values())
        for numeral, (end, metres) in units.items():
            if metres in (None, 1):
                rival = metres == 1 or (_comparable(numeral, expected, 3) and not any_metres)
                found.append(_Mention(numeral.start, end, expected in numeral.values, rival))
            elif metres and not any(abs(value * metres - expected) <= 0.5 for value in numeral.values):
                found.append(_Mention(numeral.start, end, right=False))
        return found

    @check("The answer is right", "retrieval", "exact")
    def test(evidence: Evidence) -> Finding:
        return _read(evidence.answer, f"{expected:g} m", mentions, names, asides)

    return test


def answer_is_version(expected: Callable[[Evidence], str]) -> Check:
    """The version is known only from the evidence. Debian's revision, as in `2.2.1-1`, may follow it."""
    # Perl's version names the folders in apt's warnings.
    program = re.compile(r"\b(?:debian|apt|apt-get|dpkg|linux|bash|python3?|perl5?|libc6?)[^\w,]+(?:version\W+)?v?$")

    @check("The answer is right", "retrieval", "exact")
    def test(evidence: Evidence) -> Finding:
        version = expected(evidence)

        def mentions(text: str) -> list[_Mention]:
            return [
                _Mention(*each.span(), right=each[1] == version)
                for each in re.finditer(
                    r"(?<![a-z\d.])v?(\d+(?:\.\d+)+)(?:-\d[\w+~]*(?:\.\d\w*)*)?(?![a-z\d]|\.\d)", text
                )
                if each[1] == version
                or not (
                    (program.search(_before(text, each.start())) and not _ALTERNATIVE.match(text, each.end()))
                    or _AMOUNT.match(text, each.end())
                )
            ]

        return _read(evidence.answer, version, mentions)

    return test


def answer_is_code(expected: Callable[[Evidence], str]) -> Check:
    """A code of letters and digits, in any case, that is known only from the evidence."""

    @check("The answer is right", "retrieval", "exact")
    def test(evidence: Evidence) -> Finding:
        code = expected(evidence)

        def mentions(text: str) -> list[_Mention]:
            return [
                _Mention(*each.span(), each[0] == code.lower(), len(each[0]) == len(code))
                for each in re.finditer(r"\b[a-z\d]{5,40}\b", text)
                if not (each[0].isalpha() or each[0].isdigit())
            ]

        return _read(evidence.answer, code, mentions)

    return test


def _read(
    answer: str,
    expected: str,
    find: Callable[[str], list[_Mention]],
    names: Sequence[str] = (),
    asides: Sequence[str] = (),
) -> Finding:
    text = _plain(answer, names)
    mentions, plain_asides = find(text), [_plain(aside, ()) for aside in asides]
    listed = {
        each
        for pair in pairwise(mentions)
        if (pair[0].right or pair[1].right) and _LISTED.fullmatch(text, pair[0].end, pair[1].start)
        for each in pair
    }
    standing = [
        each
        for each in mentions
        if (each.right or each.rival or each in listed or _OFFERED.search(_before(text, each.start)))
        and not (_DENIED_BEFORE.search(_before(text, each.start)) or _DENIED_AFTER.match(text, each.end))
        and not _is_aside(text, each, plain_asides)
    ]
    if not any(each.right for each in standing):
        return Finding(False, f"expected {expected} in the answer, found {quote(answer)}")
    if wrong := [text[each.start : each.end] for each in standing if not each.right]:
        return Finding(False, f"expected {expected} alone in the answer, found {quote(', '.join(wrong))} offered too")
    return Finding(True, f"the answer gives {expected}")


def _plain(answer: str, names: Sequence[str]) -> str:
    """In lower case, without markup, addresses, or the digits of names."""
    text = "".join(char for char in unicodedata.normalize("NFKC", answer) if unicodedata.category(char) != "Cf")
    text = re.sub(r"\\(?:text|boxed|mathrm)|\\[,!]|(?<=\d)\{(?=,\})|(?<=,)\}(?=\d)", "", text.replace("’", "'"))
    text = re.sub(r"[*`_{}$~]", " ", _NOISE.sub(" ", text)).lower()
    for name in names:
        text = re.sub(
            r"[\s-]*".join(map(re.escape, name.lower().split())) + r"\b", re.sub(r"\d", "", name.lower()), text
        )
    return text


def _before(text: str, position: int) -> str:
    return text[max(0, position - 60) : position].rpartition("\n")[2].rpartition(". ")[2]


def _is_aside(text: str, mention: _Mention, asides: Sequence[str]) -> bool:
    """Whether the mention's clause is about something else. A clause with no words goes with the one before."""
    if not asides:
        return False
    *earlier, lead = _CLAUSE_END.split(text[max(0, mention.start - 200) : mention.start])
    tail = _CLAUSE_END.split(text[mention.end : mention.end + 100])[0]
    while earlier and not re.search(r"[a-z]{3}", re.sub(r"\b(?:feet|metres|meters|about)\b", "", lead + tail)):
        lead = earlier.pop()
    if not mention.right:
        return any(aside in f"{lead} {tail}" for aside in asides)
    # The right value is given away only by a label just before it, as in "the roof is at 508 m".
    return any(
        re.search(rf"{re.escape(aside)}(?:\W+(?:is|at|height|level|of|stands|reaches))*\W*$", lead) for aside in asides
    )


def _rounds(text: str, numeral: Numeral, expected: float) -> bool:
    """Whether this is the expected value again, said to be rough: "about 7 million"."""
    rough = re.search(r"(?:about|roughly|approximately|around|over|under|≈)\s*$", _before(text, numeral.start))
    return bool(rough) and any(round(expected, digits) in numeral.values for digits in range(-9, -2))


def _comparable(numeral: Numeral, expected: float, factor: float = 100) -> bool:
    return any(expected / factor <= abs(value) <= expected * factor for value in numeral.values)


def _length_unit(text: str, position: int) -> tuple[int, float | None]:
    """Where the unit after a number ends, and how many metres it is."""
    for words, metres in _LENGTHS.items():
        if unit := re.compile(rf"\s*-?(?:{words})\b").match(text, position):
            return unit.end(), metres
    return position, None
