"""What every check shares."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from deskwork.scoring import rubric
from deskwork.scoring.rubric import Answer, CheckType, Finding, Mechanism, Spot, Unmet
from deskwork.tasks.evidence import Evidence

if TYPE_CHECKING:
    from deskwork.artifacts import Artifact

A = TypeVar("A")
Check = rubric.Check[Evidence]
Test = Callable[[Evidence], Answer]

_NOUN = r"^((?:[a-z]+ )??[a-z]+)"
_AFTER_IT = r"(?=$| (?:about|in|of|on|such|to|with) )"


def check(name: str, type: CheckType, mechanism: Mechanism) -> Callable[[Test], Check]:
    """Declare a function of the evidence as a check."""
    return lambda test: rubric.Check(name, type, mechanism, test)


def expect(holds: bool, expected: str, found: str, *spots: Spot, where: str = "") -> Finding:
    """A finding in the usual words: `C7: expected 142 minutes, found 124`."""
    reason = f"found {found}" if holds else f"expected {expected}, found {found}"
    return Finding(holds, f"{where}: {reason}" if where else reason, spots)


def quote(text: str, limit: int = 120) -> str:
    """Text from an agent or a file, fit for a reason: on one line, short, and in quotation marks."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”" if line else "nothing"


def with_article(noun: str) -> str:
    """The noun with "a" or "an"."""
    return f"{'an' if re.match(r'(?i)(?!eu|u[^aeiou][aeiou])[aeiou]', noun) else 'a'} {noun}"


def without_article(thing: object) -> str:
    """`price` for `the price`."""
    return re.sub(r"^(an?|the) ", "", str(thing))


def none_of(thing: object) -> str:
    """`no price` for `the price`."""
    return f"no {without_article(thing)}"


def singular(things: object) -> str:
    """`picture in slide 2` for `the pictures in slide 2`. It knows only plurals that add an `s`."""
    return re.sub(rf"{_NOUN}(?<![isu])s{_AFTER_IT}", r"\1", without_article(things))


def counted(amount: object, things: object) -> str:
    """`1 page`, `at least 1 page` or `1 to 3 pages`."""
    if str(amount).split()[-1] == "1":
        return f"{amount} {singular(things)}"
    name = without_article(things)
    is_one = str(things).startswith(("a ", "an "))
    return f"{amount} {re.sub(rf'{_NOUN}{_AFTER_IT}', _plural, name) if is_one else name}"


def _plural(noun: re.Match[str]) -> str:
    return noun[1] + ("es" if noun[1].endswith("s") else "s")


def joined(things: Iterable[object], word: str = "and") -> str:
    """`A, B and C`."""
    *others, last = [*map(str, things)] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def one_of(things: Iterable[object], noun: str) -> str:
    """`A, B or C`, and for a longer list `A, B or one of 5 other pages`."""
    every = list(things)
    return joined(every if len(every) < 4 else [*every[:2], f"one of {len(every) - 2} other {noun}"], "or")


def artifact(evidence: Evidence) -> "Artifact":
    """The deliverable. If there is none, the running check fails with the cause."""
    if evidence.artifact is None:
        raise Unmet(evidence.unreadable or "there is no deliverable")
    return evidence.artifact


def deliverable(evidence: Evidence, kind: type[A]) -> A:
    """The deliverable, which must be of this kind."""
    found = artifact(evidence)
    if not isinstance(found, kind):
        raise Unmet(f"expected a {kind.__name__.lower()}, found a {type(found).__name__.lower()}")
    return found
