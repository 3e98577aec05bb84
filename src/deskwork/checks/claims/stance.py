"""Which side a sentence takes, such as for or against a plan."""

from typing import NamedTuple

from deskwork.checks.claims.phrases import phrases
from deskwork.tasks.evidence import Meaning

UNDECIDED = phrases(
    "may or may not, might or might not, undecided, in two minds, not sure, unsure, whether or not to, "
    "have not decided, have not yet decided, have yet to decide, not made up our minds, not made up my mind"
)


class Stance(NamedTuple):
    """What the writer should say, and its opposite. Each is a short sentence in the first person."""

    wanted: str
    opposite: str

    def is_taken_by(self, text: str, meaning: Meaning) -> bool:
        """A polite request seldom entails a plain wish, but it does rule out the opposite."""
        if UNDECIDED.search(text) or meaning.contradicts(text, self.wanted):
            return False
        return self.follows_from(text, meaning) or meaning.contradicts(text, self.opposite)

    def follows_from(self, text: str, meaning: Meaning) -> bool:
        """Where the judge finds that the opposite follows too, it has seen only the topic."""
        return meaning.entails(text, self.wanted) and not meaning.entails(text, self.opposite)

    def is_opposed_by(self, text: str, meaning: Meaning) -> bool:
        """It takes both signs, since a sentence on something else may show either."""
        return meaning.contradicts(text, self.wanted) and meaning.entails(text, self.opposite)
