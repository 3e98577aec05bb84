"""What each instance wishes of the plan."""

from dataclasses import dataclass
from typing import Literal

from deskwork.suites.common import lessons
from deskwork.suites.common.lessons import Aspect, Topic, Unit
from deskwork.tasks.family import World

TOPICS = 4


@dataclass(frozen=True)
class Wishes:
    year: int
    aspects: tuple[Aspect, ...]
    """The size is first."""
    kind: Literal["bulleted list", "numbered list"]
    alphabetical: bool
    words: tuple[int, int]
    """The summary's length."""


WISHES = (
    Wishes(4, ("size", "year", "word"), "bulleted list", False, (40, 70)),
    Wishes(6, ("size", "year", "person", "word"), "numbered list", True, (50, 80)),
    Wishes(8, ("size", "year", "person"), "numbered list", False, (30, 60)),
    Wishes(5, ("size", "year", "person", "word"), "bulleted list", False, (50, 90)),
    Wishes(7, ("size", "year", "word"), "bulleted list", True, (40, 80)),
)


@dataclass(frozen=True)
class Plan:
    unit: Unit
    wishes: Wishes

    @property
    def title(self) -> str:
        return f"Lesson plan: {self.unit.title}"

    def ordered(self, topics: tuple[Topic, ...]) -> list[Topic]:
        return sorted(topics, key=lambda topic: topic.name) if self.wishes.alphabetical else list(topics)


def make(world: World) -> Plan:
    wishes = WISHES[world.instance - 1]
    return Plan(lessons.make(world, lessons.SUBJECTS[world.instance - 1], wishes.year, TOPICS), wishes)
