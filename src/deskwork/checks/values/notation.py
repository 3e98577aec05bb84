"""The ways to write a figure that are clear only where it stands alone, as in a cell: `($460)`, `minus five`."""

import re
import unicodedata
from functools import lru_cache

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: number for number, word in enumerate(_ONES.split())}
_WORDS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_ONES.split()[1:10])}))?|{_ONES.replace(' ', '|')})"
_UNDER_1000 = rf"(?:(?:a|{_UNDER_100}) hundred(?: (?:and )?{_UNDER_100})?|{_UNDER_100})\b"
_SPELT = re.compile(
    rf"(-?)((?:a|{_UNDER_1000}) thousand(?:,? (?:and )?{_UNDER_1000})?|{_UNDER_1000})((?: [a-z]+){{0,2}}\.?)", re.I
)
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩]|[A-Z]{3})"
_SUM = rf"{_CURRENCY}?\s*\d[\d.,' ]*(?:%|[kKMB]|bn?|m)?\s*{_CURRENCY}?"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\$(.*\\.*)\$$|^\\\((.*)\\\)$", r"\1\2"),  # TeX, which models write.
        (r"\\(?:boxed|text|mathrm)\{([^{}]*)\}", r"\1"),
        (r"\\([%$€£])|\{([,.])\}", r"\1\2"),
        (r"\\[, ]", " "),
        (r"^(\*\*|__|`)(.+)\1$", r"\2"),
        (r"(?i)^(?:minus|negative)\s+", "-"),
        (r"(?i)(?<=\d)\s?(?:pct|pc)\.?$", "%"),
        (rf"^({_CURRENCY})?\s*[-−–]\s+(?=\S*\d)", r"-\1"),
        (rf"^(?=.*(?:{_CURRENCY}|[.,%]))({_CURRENCY})?\s*\(\s*({_SUM})\s*\)\s*({_CURRENCY}|%)?$", r"-\1\2\3"),
        (rf"^({_SUM})(?<![.,])[-−]$", r"-\1"),
        (r"(?i)^(\d[\d.,]*(?:\s?°\s?[CF]?| degrees)?) below(?: zero)?$", r"-\1"),
        (rf"^[-−–]({_CURRENCY})\s*(?=\d)", r"\1 -"),
        (r"^([\d.,']+)[.,][-–]$", r"\1"),
        (rf"^({_CURRENCY})\s+(?=[-−]?\d)", r"\1 "),
    )
]
_SCALE_APART = re.compile(rf"(?<=\d) (?=[kKMB]\s*{_CURRENCY}?$)")
_SMALL_SCALE = re.compile(rf"^({_CURRENCY}\s?-?[\d.,]+) ?([mb])$")
_LONGEST = 80


@lru_cache(maxsize=4096)
def in_figures(text: str, *, scales: bool = True) -> str:
    """A lone figure in the notation that `find_numbers` reads. Other text is returned as it is.

    With `scales`, the M of `5 M` and the m of `$5m` are millions, and no unit.
    """
    if len(text) > _LONGEST:
        return text
    plain = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text.strip())
    for pattern, replacement in _REWRITES:
        plain = pattern.sub(replacement, plain)
    if (spelt := _SPELT.fullmatch(plain)) and not re.search(rf"(?i)\b(?:{_UNDER_100}|or|point|half)\b", spelt[3]):
        plain = f"{spelt[1]}{_count(spelt[2])}{spelt[3]}"
    if scales:
        plain = _SMALL_SCALE.sub(lambda found: found[1] + found[2].upper(), _SCALE_APART.sub("", plain))
    return text if plain == text.strip() else plain


def _count(words: str) -> int:
    thousands = rest = 0
    for word in re.findall("[a-z]+", words.lower()):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word == "hundred":
            rest = (rest or 1) * 100
        else:
            rest += _WORDS.get(word, 0)
    return thousands + rest
