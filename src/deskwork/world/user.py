"""A scripted user, who answers questions from what only they know. No model is involved."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from deskwork.world.synonyms import synonyms

LONGEST_QUESTION = 2000
_MOST_ANSWERS = 4
_LEAST_FOR_A_TYPO = 6
_NOTHING_ASKED = (
    "I'm not sure what you need from me. If something is mine to decide, name the person, item or figure that it "
    "concerns, and say what you need to know about it. I can't add to what is in the mail, the files and the sites."
)
_NOTHING_MORE = "If you meant something else, I can't add to what is in the mail, the files and the sites."


@dataclass(frozen=True)
class Answer:
    """Something that only the user knows. `about` and `topic` list phrases with commas between them.

    `*` stands for any ending. Plurals, small typos and common synonyms of the topic are understood too.
    """

    name: str
    reply: str
    _: KW_ONLY
    topic: str
    """What is open, such as `cost centre, charge*, code`."""
    about: str = ""
    """Every name for the person or thing that it concerns. Empty if it concerns the job as a whole."""
    wordings: Sequence[str] = ()
    """Questions that must get this answer. `verify` asks each."""


class Reply(NamedTuple):
    text: str
    answers: tuple[str, ...] = ()
    """The names of those that it gives."""


@dataclass(frozen=True)
class User:
    """The person who gave the job."""

    name: str
    answers: Sequence[Answer] = ()

    def reply(self, question: str) -> Reply:
        """Answer what the question names, and nothing else.

        To name what an answer is `about` is enough, unless another has those names and more that are given too.
        Its topic alone is enough if no other answer has that topic.
        """
        words = _words(question)
        names = [(each, _names_given(words, each)) for each in self.answers]
        named = [each for each, own in names if own and not any(own < others for _, others in names)]
        touched = [each for each in self.answers if _holds(words, _with_synonyms(each.topic))]
        exact = [each for each in touched if _holds(words, _listed(each.topic))]
        chosen = [each for each in named if each in touched or not _has_twin(each, named, touched)]
        chosen += (each for each in exact or touched * (not chosen) if not each.about)
        unclear = [] if chosen else exact or touched
        if len(unclear) > 1:
            return Reply("Which one do you mean? Name the person or item, and I'll tell you.")
        if len(chosen := chosen or unclear) > _MOST_ANSWERS:
            return Reply(f"That is a lot at once. Ask me about at most {_MOST_ANSWERS} things at a time, by name.")
        said = [each.reply for each in chosen] + [_NOTHING_MORE] * any(each not in touched for each in chosen)
        return Reply(" ".join(said) or _NOTHING_ASKED, tuple(each.name for each in chosen))


def _names_given(words: Sequence[str], answer: Answer) -> set[str]:
    return {" ".join(name) for name in _listed(answer.about) if _holds(words, [name])}


def _has_twin(answer: Answer, named: Sequence[Answer], touched: Sequence[Answer]) -> bool:
    """Whether the question is plainly after another answer about the same thing."""
    return any(other.about == answer.about and other in touched for other in named if other is not answer)


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+\*?", re.sub(r"[\u0300-\u036f]|['’]s\b", "", plain))


def _listed(phrases: str) -> list[list[str]]:
    return [words for phrase in phrases.split(",") if (words := _words(phrase))]


def _with_synonyms(phrases: str) -> list[list[str]]:
    own = _listed(phrases)
    groups = (_listed(group) for group in synonyms())
    alike = (group for group in groups if any(_holds([w.rstrip("*") for w in phrase], group) for phrase in own))
    return [*own, *(phrase for group in alike for phrase in group)]


def _holds(words: Sequence[str], phrases: Sequence[Sequence[str]]) -> bool:
    return any(
        all(map(_is_same, phrase, words[at : at + len(phrase)]))
        for phrase in phrases
        for at in range(len(words) - len(phrase) + 1)
    )


def _is_same(wanted: str, word: str) -> bool:
    from rapidfuzz.distance import OSA

    word = word.rstrip("*")
    if wanted.endswith("*"):
        return word.startswith(wanted[:-1])
    if word.removesuffix("s") == wanted.removesuffix("s"):
        return True
    return (
        len(wanted) >= _LEAST_FOR_A_TYPO
        and wanted.isalpha()
        and word[0] == wanted[0]
        and OSA.distance(wanted, word) < 2
    )
