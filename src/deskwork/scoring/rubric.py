"""What a task asks for: checkpoints, each a list of checks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, NamedTuple, Self, TypeVar

CheckType = Literal["structural", "retrieval", "formatting", "content", "spatial", "web_visit", "visual"]
Mechanism = Literal["exact", "tolerance", "geometric", "tree_query", "model", "visit_log"]

E = TypeVar("E")


class Spot(NamedTuple):
    """A place in a deliverable: its page, sheet or slide, from 1, and left, top, width and height in points."""

    page: int
    box: tuple[float, float, float, float]


@dataclass(frozen=True)
class Finding:
    """What a check saw. A failing reason says what was expected, what was found, and where."""

    passed: bool
    reason: str
    spots: tuple[Spot, ...] = ()


class Fault(NamedTuple):
    """One of the mistakes that an `Audit` found."""

    reason: str
    spots: tuple[Spot, ...] = ()
    words: Sequence[str] = ()
    """What another check's reason would quote, if it failed for the same mistake."""


@dataclass(frozen=True)
class Audit:
    """What a check of the whole deliverable saw. It fails only for a mistake that no other check has failed for."""

    faults: Sequence[Fault]


class Unmet(Exception):
    """Fails the running check with this reason: for helpers that look for a thing which is not there."""


@dataclass(frozen=True)
class Question:
    """What a `model` check asks the judge: a narrow yes-or-no question about quoted material. Yes passes."""

    ask: str
    material: str = ""
    pictures: tuple[bytes, ...] = ()


Answer = Finding | Question | Audit
"""What a check's test returns."""


@dataclass(frozen=True, eq=False)
class Check(Generic[E]):
    """One point of a rubric. `test` is a pure function of the evidence."""

    name: str
    type: CheckType
    mechanism: Mechanism
    test: Callable[[E], Answer]
    needs: tuple["Check[E]", ...] = ()

    def after(self, *others: "Check[E]") -> Self:
        """This check, blocked unless the others pass."""
        return replace(self, needs=self.needs + others)

    def named(self, name: str) -> Self:
        """This check, under another name."""
        return replace(self, name=name)

    def typed(self, type: CheckType) -> Self:
        """This check, counted as another type, as when a check for words asks only that a part is there."""
        return replace(self, type=type)


@dataclass(frozen=True)
class Checkpoint(Generic[E]):
    name: str
    checks: tuple[Check[E], ...]


def checkpoint(name: str, *checks: Check[E] | Iterable[Check[E]], after: Check[E] | None = None) -> Checkpoint[E]:
    """A sub-goal, from checks and lists of checks. With `after`, they are blocked unless that one passes."""
    flat = tuple(check for each in checks for check in ([each] if isinstance(each, Check) else each))
    return Checkpoint(name, tuple(check.after(after) for check in flat) if after else flat)


def validate(rubric: Sequence[Checkpoint[E]]) -> None:
    """Raise ValueError unless every checkpoint has checks and their names, which identify them, are distinct."""
    if not rubric:
        raise ValueError("the rubric has no checkpoints")
    for point in rubric:
        names = [check.name for check in point.checks]
        if not names:
            raise ValueError(f"checkpoint {point.name!r} has no checks")
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"checkpoint {point.name!r} has two checks named {repeated!r}")
    if len({point.name for point in rubric}) < len(rubric):
        raise ValueError("two checkpoints have the same name")
