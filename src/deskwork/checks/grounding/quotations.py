"""Whether a page says something word for word. One changed word can turn a fact round, so none may change."""

import re
import unicodedata
from functools import lru_cache

# Such as [12], [a], [note 3], [citation needed], and [4]: 17 with its page.
_MARK = re.compile(r"\[\s*+(?:\d+|[a-z]{1,2}|(?:note|nb|n)\s\d+|[a-z ]+ needed|update|edit)\s*\](?:\s*:\s*\d[\d–]*)?")
_TOKEN = re.compile(r"(?:(?<![\w-])-)?\d+(?:[.,]\d+)*|[^\W\d_]+|[%$€£]")
_ASIDE = re.compile(r"\([^()]*\)")
_BREAK = re.compile(r"[\n\v]+|(?<=[.!?])[\"”’]?\s+(?=[\"“‘]?[A-Z])(?![^()]{0,2000}\))")


def sentences(text: str) -> list[str]:
    """Without the marks of footnotes."""
    return [each.strip() for each in _BREAK.split(_MARK.sub(" ", text)) if tokens(each)]


def tokens(text: str) -> list[str]:
    """Words and numbers, whatever their case and the punctuation between them."""
    plain = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    return _TOKEN.findall(plain.replace("−", "-").casefold())


def says(page: str, sentence: str) -> bool:
    """The sentence may leave out what the page has in round brackets."""
    whole, bare = _forms(page)
    if _run(sentence) in whole:
        return True
    asides = re.findall(r"\S{0,200}\s{0,20}\([^()]*\)", sentence)
    rest = _without_asides(sentence)
    return bool(tokens(rest)) and _run(rest) in bare and all(_run(aside) in whole for aside in asides)


def _run(text: str) -> str:
    return f" {' '.join(tokens(text))} "


@lru_cache(maxsize=32)
def _forms(page: str) -> tuple[str, str]:
    page = _MARK.sub(" ", page)
    return _run(page), _run(_without_asides(page))


def _without_asides(text: str) -> str:
    for _ in range(4):
        text = _ASIDE.sub(" ", text)
    return text
