"""Text as a person reads it: the same words, whatever their case, accents, quotes, dashes and spaces."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskwork.checks.base import quote
from deskwork.checks.values.base import Entry, Mention, Value
from deskwork.checks.values.display import display

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("‘’‚‛′ʼ´`", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese put no spaces between words.
_LETTER = rf"[^\W_ʼ{_UNSPACED}]"
_MARKS = "\u0300-\u036f\u0900-\u0963"
_WORD = re.compile(
    rf"[{_UNSPACED}][\u3099\u309a]?|&|(?:(?<![^\s(])[-−](?=\d))?"
    rf"{_LETTER}(?:{_LETTER}|[{_MARKS}]|[{_INVISIBLE}]+(?={_LETTER})|(?<=\d)[.,](?=\d))*(?:\+\+|#(?!\w))?"
)


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def tidy(text: str) -> str:
    """The text with plain quotes, dashes and single spaces, and nothing invisible. Case and accents stay."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).split())


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """`tidy`, in lower case and without the accents of Latin letters. In other scripts a mark makes another letter."""
    if text.isascii():
        return " ".join(text.replace("`", "'").lower().split())
    apart = unicodedata.normalize("NFD", tidy(text).casefold().translate(_LETTERS))
    return unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", apart))


@lru_cache(maxsize=2048)
def words_at(text: str) -> tuple[Word, ...]:
    """The folded words and numbers, with their places in the text."""
    return tuple(Word(_folded(m[0]), m.start(), m.end()) for m in _WORD.finditer(text))


@lru_cache(maxsize=2048)
def words(text: str) -> tuple[str, ...]:
    """The folded words and numbers, without punctuation. Two texts say the same if these are equal."""
    return tuple([_folded(word) for word in _WORD.findall(text)])


def _folded(word: str) -> str:
    return "and" if word == "&" else fold(word)


def runs(needle: tuple[str, ...], haystack: tuple[str, ...]) -> Iterator[int]:
    """Every index at which these words stand in a row."""
    at = -1
    try:
        while needle:
            at = haystack.index(needle[0], at + 1)
            if haystack[at : at + len(needle)] == needle:
                yield at
    except ValueError:
        return


class Text(Value):
    """These very words, or those of another accepted form."""

    def __init__(self, text: str, *other_forms: str) -> None:
        self.forms = (text, *other_forms)
        if not all(map(fold, self.forms)):
            raise ValueError("an expected text cannot be empty")

    def __str__(self) -> str:
        return quote(self.forms[0])

    def mentions(self, text: str) -> list[Mention]:
        return sorted(mention for form in self.forms for mention in _occurrences(form, text))

    def stated(self, entry: Entry) -> list[Mention]:
        # A title such as 1917, typed into a cell, becomes a number and takes that cell's format.
        seen = display(entry)
        shows_it = entry.number is not None and (entry.as_stored or (seen and math.isclose(seen.shown, entry.number)))
        texts = [entry.text, f"{entry.number:.15g}"] if shows_it else [entry.text]
        return [Mention(0, len(entry.text), any(_same(form, text) for form in self.forms for text in texts))]


def _same(form: str, text: str) -> bool:
    # Punctuation counts where there is little else: a grade of B+ is not B-.
    if len(fold(form)) <= 3 and not re.search(r"[^\W\d]{2}", form):
        return fold(form).rstrip(".").replace(" ", "") == fold(text).rstrip(".").replace(" ", "")
    return words(form) == words(text) if words(form) else fold(form) == fold(text)


def _occurrences(form: str, text: str) -> Iterator[Mention]:
    needle = words(form)
    if not needle:
        yield from (Mention(*symbol.span()) for symbol in re.finditer(re.escape(form.strip()), text))
    for at in runs(needle, words(text)):
        start, end = words_at(text)[at].start, words_at(text)[at + len(needle) - 1].end
        if not inside_a_name(text, start, end):
            yield Mention(start, end)


def inside_a_name(text: str, start: int, end: int) -> bool:
    """`Mara Lind-Berg` and `Anne-Mara Lind` are other people than Mara Lind, but `Oslo-based` speaks of Oslo.

    Nor is she named by `mara.lind@otter.example`.
    """
    if "@" not in text[start:end] and (
        re.match(r"[\w.+-]*@\w[\w-]*\.\w", text[end : end + 130])
        or re.search(r"\w@[\w.-]*\Z", text[max(start - 65, 0) : start])
    ):
        return True
    after = re.match(r"[-‐‑]([^\W\d])", text[end : end + 2])
    before = re.search(r"([^\W\d]+)[-‐‑]$", text[max(start - 30, 0) : start])
    if after and after[1].isupper() and text[end - 1].islower():
        return True
    return bool(before and before[1].istitle() and text[start].isupper())
