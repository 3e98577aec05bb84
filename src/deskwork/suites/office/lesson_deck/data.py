"""What each instance wishes of the slides."""

from dataclasses import dataclass

from deskwork.suites.common import lessons
from deskwork.suites.common.lessons import Aspect, Topic, Unit
from deskwork.tasks.family import World

TOPICS = 5


@dataclass(frozen=True)
class Wishes:
    year: int
    aspects: tuple[Aspect, ...]
    colour: str
    """The title's."""
    size_pt: int
    """The title's least."""
    largest_first: bool

    @property
    def age(self) -> int:
        return self.year + 5


WISHES = (
    Wishes(3, ("size", "year", "word"), "purple", 48, True),
    Wishes(6, ("size", "year", "person"), "red", 44, False),
    Wishes(4, ("size", "year", "person"), "blue", 54, True),
    Wishes(2, ("size", "year", "word"), "green", 48, False),
    Wishes(5, ("size", "year", "person", "word"), "blue", 44, True),
)


@dataclass(frozen=True)
class Lesson:
    unit: Unit
    wishes: Wishes

    def ranked(self, topics: list[Topic]) -> list[Topic]:
        """As the recap lists them."""
        return sorted(topics, key=lambda topic: topic.size, reverse=self.wishes.largest_first)


def make(world: World) -> Lesson:
    wishes, subject = WISHES[world.instance - 1], lessons.SUBJECTS[(world.instance + 1) % len(lessons.SUBJECTS)]
    return Lesson(lessons.make(world, subject, wishes.year, TOPICS), wishes)
