"""The local judge's verdicts, which are kept as any judge's are."""

from collections.abc import Callable
from pathlib import Path

from deskwork.llm.local import model
from deskwork.llm.local.weights import REPOSITORY, REVISION
from deskwork.llm.replies import Replies, digest
from deskwork.scoring.rubric import Finding, Question

NAME = f"local:{REPOSITORY}@{REVISION[:12]}"
SURE = 0.9


class LocalJudge:
    """Decides what needs meaning. With a `path`, it keeps its verdicts there, and asks only what is missing."""

    def __init__(self, path: Path | None = None) -> None:
        self._replies = Replies(path) if path else None

    def contradicts(self, fact: str, statement: str, least: float = SURE) -> bool:
        """Whether the statement says otherwise than the fact, with a chance above `least`."""
        how = "" if least == SURE else f", with a chance above {least:g}"
        question = Question(f"Does this contradict “{fact}”{how}?", statement)
        return self._ask(question, lambda: _weighed(model.chances(fact, statement).contradiction, least))

    def entails(self, text: str, claim: str) -> bool:
        """Whether the text more likely says this than not."""
        question = Question(f"Does this say “{claim}”?", text)
        return self._ask(question, lambda: _weighed(model.chances(text, claim).entailment, 0.5))

    def is_name(self, word: str) -> bool:
        """Whether a word with a capital is a name, and no ordinary word."""
        return self._ask(Question("Is this a name?", word), lambda: Finding(model.is_name(word), "by its frequency"))

    def _ask(self, question: Question, decide: Callable[[], Finding]) -> bool:
        if self._replies is None:
            return decide().passed
        key = digest(NAME, question)
        return (self._replies.get(key) or self._replies.keep(key, NAME, question, decide())).passed


def _weighed(chance: float, least: float) -> Finding:
    return Finding(chance > least, f"with a chance of {chance:.3f}")
