"""A fact in the writer's own words, known by the few words that any telling of it holds."""

from collections.abc import Iterator

from deskwork.checks.base import quote
from deskwork.checks.values.base import Mention, Value
from deskwork.checks.values.text import words, words_at


class Stems(Value):
    """One of these phrases, in which `*` stands for any ending: `Stems("net mender", "mend* nets")`."""

    def __init__(self, phrase: str, *other_phrases: str) -> None:
        self.phrase = phrase
        self._patterns = [
            [(word, written.endswith("*")) for written in each.split() for word in words(written)]
            for each in (phrase, *other_phrases)
        ]
        if not all(self._patterns):
            raise ValueError("a phrase cannot be empty")

    def __str__(self) -> str:
        return quote(self.phrase.replace("*", "…"))

    def mentions(self, text: str) -> Iterator[Mention]:
        said = words_at(text)
        beginnings = tuple(pattern[0][0] for pattern in self._patterns)
        for at in (at for at, word in enumerate(said) if word.folded.startswith(beginnings)):
            for pattern in (each for each in self._patterns if at + len(each) <= len(said)):
                pairs = zip(pattern, said[at : at + len(pattern)], strict=True)
                if all(word.folded.startswith(stem) if free else word.folded == stem for (stem, free), word in pairs):
                    yield Mention(said[at].start, said[at + len(pattern) - 1].end)
                    break
