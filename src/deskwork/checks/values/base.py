"""What every expected value can do: be meant by a cell, be found in prose, and describe itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from deskwork.scoring.rubric import Mechanism


class Entry(NamedTuple):
    """What a cell or a short field holds."""

    text: str
    number: float | None = None
    """The number behind the text, which may show it rounded."""
    moment: datetime | None = None
    """The date behind the text."""
    heading: str = ""
    """The column's header, which may name the unit or the currency of a bare number."""
    red: bool = False
    """The text is red, which is one way to show a loss."""
    computed: bool = False
    """A formula gives the number."""
    any_rounding: bool = False
    """Another check grades how many decimals it shows."""
    as_stored: bool = False
    """The number or date counts whatever the text shows: for telling what a row is about, and for a chart's points."""


class Mention(NamedTuple):
    """`text[start:end]` states a value of the expected kind, which is the right one or another."""

    start: int
    end: int
    right: bool = True
    note: str = ""
    """Names the ambiguity, if there is more than one way to read it."""


class Value(ABC):
    """An expected value. `str(value)` describes it in a reason.

    Ambiguous text is right if any of its readings is, and the mention's note then lists the readings. So a right answer
    never fails on its notation, and a wrong one passes only if it is the very text that a right one would be.
    """

    mechanism: Mechanism = "exact"

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def mentions(self, text: str) -> Iterable[Mention]:
        """Every statement in this prose of a value of this kind, in order."""

    def found_in(self, text: str) -> Mention | None:
        """Where this prose first states the value, whatever else it says."""
        return next((mention for mention in self.mentions(text) if mention.right), None)

    def means(self, entry: Entry | str) -> Mention | None:
        """Whether a cell states this value and no rival: `142 min (2 h 22)` does, and `142 or 124` does not."""
        stated = list(self.stated(Entry(entry) if isinstance(entry, str) else entry))
        return stated[0] if stated and all(mention.right for mention in stated) else None

    def stated(self, entry: Entry) -> Iterable[Mention]:
        """As `mentions`, for a cell, where a kind may accept less (no other words) or more (no unit)."""
        return self.mentions(entry.text)


class AnyOf(Value):
    """Any one of several right answers."""

    def __init__(self, first: Value, *others: Value) -> None:
        self.choices = (first, *others)
        self.mechanism = first.mechanism

    def __str__(self) -> str:
        return " or ".join(dict.fromkeys(map(str, self.choices)))

    def mentions(self, text: str) -> list[Mention]:
        return sorted(mention for choice in self.choices for mention in choice.mentions(text) if mention.right)

    def stated(self, entry: Entry) -> Iterator[Mention]:
        return filter(None, (choice.means(entry) for choice in self.choices))


class Holding(Value):
    """A cell that states the value among other things, as a cell of notes does."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.mechanism = value.mechanism

    def __str__(self) -> str:
        return f"a mention of {self.value}"

    def mentions(self, text: str) -> list[Mention]:
        return [mention for mention in self.value.mentions(text) if mention.right]

    def stated(self, entry: Entry) -> list[Mention]:
        meant = self.value.means(entry)
        return [meant] if meant else self.mentions(entry.text)


class Naming(Value):
    """A cell that names the value, in any words, and none of its rivals."""

    def __init__(self, value: Value, *, rather_than: Iterable[Value]) -> None:
        self.value = value
        self.rivals = tuple(rather_than)
        self.mechanism = value.mechanism

    def __str__(self) -> str:
        return str(self.value)

    def mentions(self, text: str) -> list[Mention]:
        rivals = (mention for rival in self.rivals for mention in Holding(rival).mentions(text))
        return sorted([*Holding(self.value).mentions(text), *(rival._replace(right=False) for rival in rivals)])


def ambiguity(written: str, readings: Iterable[object]) -> str:
    """A mention's note. Empty if there is only one reading."""
    distinct = list(dict.fromkeys(map(str, readings)))
    return f"“{written.strip()}” is ambiguous: {' or '.join(distinct)}" if len(distinct) > 1 else ""
