"""Text that must be given word for word."""

import re
from collections.abc import Iterator
from functools import lru_cache

from deskwork.checks.base import quote
from deskwork.checks.values.base import Entry, Mention, Value
from deskwork.checks.values.text import tidy

# What LibreOffice's autocorrection makes of what is typed, and back.
_AS_TYPED = {"©": "(c)", "®": "(r)", "™": "(tm)", "→": "->", "←": "<-", "±": "+-", "⁄": "/"}
_TOKEN = re.compile(r"(?P<word>\w+)|(?P<broken>(?<=[^\W\d])- *\n\s*(?=[^\W\d]))|(?P<dash>-+)|(?P<space>\s+)|.")
_BROKEN = re.compile(r"- *\n\s*")
_NOT_LED_INTO = r"(?!(?<=[a-z,] )[a-z])"
_LAST_ON_ITS_LINE = r"(?=[^\w\n]*(?:[\n(\[]|\Z|https?:|\d+[.)] ))"
_AROUND = " \n\"'"


class Quotation(Value):
    """These words, with their case and their punctuation. Only typography may differ.

    That is the style of quotes and dashes, spacing, a hyphen at a line's end, ligatures, the closing full stop, and
    what autocorrection changes as one types, such as the capital that starts a sentence.
    If it must stand `alone`, no words lead into it, and only an address or an aside in brackets follows on its line.
    """

    def __init__(self, text: str, *, alone: bool = False) -> None:
        self.text, self._alone = text, alone
        if not re.search(r"\w", text):
            raise ValueError(f"{text!r} has no words to quote")

    def __str__(self) -> str:
        return f"{quote(self.text)}, word for word"

    def mentions(self, text: str) -> Iterator[Mention]:
        plain, places = _without_typography(text)
        for found in _pattern(self.text, self._alone, bool(_BROKEN.search(plain))).finditer(plain):
            yield Mention(places[found.start()], places[found.end() - 1] + 1)

    def stated(self, entry: Entry) -> list[Mention]:
        found = self.found_in(entry.text)
        alone = found is not None and not re.search(r"\w", entry.text[: found.start] + entry.text[found.end :])
        return [Mention(0, len(entry.text), alone)]


@lru_cache(maxsize=128)
def _pattern(text: str, alone: bool, may_be_broken: bool) -> re.Pattern[str]:
    """One that lets words be broken at the ends of lines takes five times as long to compile."""
    whole = _without_typography(text)[0].strip(_AROUND)
    body = whole.rstrip(".,;:" + _AROUND)
    pieces = "".join(_piece(token, body, f"(?:{_BROKEN.pattern})?" * may_be_broken) for token in _TOKEN.finditer(body))
    # A sentence that goes on says something else.
    end = r"(?= *(?:[^\w ]|\Z))" if body != whole else ""
    start, last = (_NOT_LED_INTO, _LAST_ON_ITS_LINE) if alone else ("", "")
    return re.compile(rf"(?<!\w)(?<!\w['-]){start}{pieces}(?!\w|['-]\w|[.,]\d){end}{last}")


def _piece(token: re.Match[str], text: str, between_letters: str) -> str:
    """The pattern for one word, mark or gap of the text."""
    before, after = text[: token.start()], text[token.end() :]
    if word := token["word"]:
        if word.lower() in ("c", "r", "tm") and before.endswith("("):
            return f"(?i:{word})"
        letters = [re.escape(letter) for letter in word]
        if word in ("i", "I") or not before or re.search(r"""(?:[.!?]["')]*\s+|\n)["'(]*\Z""", before[-12:]):
            letters[0] = f"(?i:{letters[0]})"
        if re.fullmatch(r"[A-Z]{2}[a-z]+", word):  # Autocorrection takes two initial capitals for a slip.
            letters[1] = f"(?i:{letters[1]})"
        return (between_letters if word.isalpha() else "").join(letters)
    if token["broken"]:
        return r"(?:-\s*)?"
    if token["space"]:
        return r"\s++" if before[-1].isalnum() and after[0].isalnum() else ""
    mark = "-++" if token["dash"] else "[\"']" if token[0] in "\"'" else re.escape(token[0])
    return r"\s*+" * bool(before) + mark + r"\s*+" * bool(after)


@lru_cache(maxsize=64)
def _without_typography(text: str) -> tuple[str, list[int]]:
    """The text in plain characters, and the place in it that each of them comes from."""
    plain, places = [], []
    for letter in re.finditer(r"(?s).[\u0300-\u036f]*", text):
        typed = _typed(letter[0])
        plain.append(typed)
        places += [letter.start()] * len(typed)
    return "".join(plain), places


@lru_cache(maxsize=1024)
def _typed(letter: str) -> str:
    if letter.isspace():
        return "\n" if letter in "\n\r\v\u2028\u2029" else " "
    return _AS_TYPED.get(letter) or tidy(letter).replace("⁄", "/")
