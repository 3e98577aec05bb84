"""Declare the words under which a true value, or a title, would be false."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from deskwork.world.facts import Attribute, Facts


@dataclass(frozen=True, eq=False, kw_only=True)
class StrictAttribute(Attribute):
    """An attribute whose true value is false beside certain words."""

    rather_than: str = ""
    """Words for something else, as `tall` is beside a bridge's length."""
    includes: str = ""
    """What the value takes in, such as `delivery`, so that "£12 plus delivery" is false."""
    excludes: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Scope(Attribute):
    """What the whole deliverable is about. Its name is the true sentence."""

    titles_with: str
    titles_without: str
    """Only titles with one of the former words, if there are any, and none of these, are held to it."""
    rather_than: str = ""
    day: date | None = None


def work_is_about(facts: Facts, what: str, rather_than: Iterable[str], *, called: str = "", unless: str = "") -> None:
    """Say what the work is about, such as `two portions`, and what a title or a caption must not say instead.

    `rather_than` may hold `what` itself. With `called`, only titles that have one of those words are meant.
    """
    others, said = ", ".join(each for each in rather_than if each != what), f"the work is about {what}"
    facts.general.has(
        Scope(said, titles_with=called, titles_without=f"{what}, {unless}", rather_than=others), None, says=said
    )


def work_is_as_of(facts: Facts, day: date, called: str, *, unless: str = "") -> None:
    """Say which day the things that are `called` so are of. A title or a caption must not give them another."""
    said = f"the day for that is {day.day} {day:%B %Y}"
    facts.general.has(Scope(said, titles_with=called, titles_without=unless, day=day), None, says=said)
