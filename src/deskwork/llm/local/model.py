"""The entailment model itself. It is loaded once for a process, and only when it is first asked."""

import math
import re
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from deskwork.llm.local.weights import TOKENIZER, WEIGHTS, path_of

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

    from deskwork.llm.local.deberta import Classifier

_running = Lock()


class Chances(NamedTuple):
    """How likely it is that a hypothesis follows from a premise, is left open by it, or contradicts it."""

    entailment: float
    neutral: float
    contradiction: float


@lru_cache(maxsize=4096)
def chances(premise: str, hypothesis: str) -> Chances:
    """What the model makes of two texts. Together they are cut to about 100 words."""
    with _running:
        tokens = _tokenizer().encode((premise, hypothesis), encode_special_tokens=True).ids
        return Chances(*_classifier().probabilities(tokens))


def is_name(word: str) -> bool:
    """Whether English writes this word with a capital far more often than without, or does not know it at all."""
    stems = {word, re.sub(r"(?i)(?:s|es|ed|ing|ly|er|est)$", "", word), re.sub(r"(?i)(?<=e)(?:s|d|r|st)$", "", word)}
    plain = _rank(word.lower())
    if plain == _rank(word) == math.inf:
        plain = min(_rank(stem.lower()) for stem in stems)
    return plain == math.inf or 3 * _rank(word) < plain


def _rank(word: str) -> float:
    """The model's vocabulary is in order of frequency."""
    with _running:
        return _tokenizer().token_to_id(f"▁{word}") or math.inf


@cache
def _tokenizer() -> "CompiledTokenizer":
    from tokenizers import Tokenizer, Truncation

    from deskwork.llm.local.deberta import MOST_TOKENS

    tokenizer = Tokenizer.from_file(str(path_of(TOKENIZER)))
    tokenizer.truncation = Truncation(max_length=MOST_TOKENS)
    return tokenizer.compile()


@cache
def _classifier() -> "Classifier":
    from deskwork.llm.local.deberta import Classifier

    return Classifier(path_of(WEIGHTS))
