"""A family makes tasks from a seed: the same ones in any process, on any machine."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from deskwork.tasks.task import Task
from deskwork.world.levels import DEFAULT_LEVEL, LEVELS, Sizes, with_level

T = TypeVar("T")


class World(Random):
    """The only source of chance that a task may use. It depends on the task's id and the run's seed alone."""

    def __init__(self, task_id: str, seed: int, instance: int = 1, size: Mapping[str, int] | None = None) -> None:
        super().__init__(f"{task_id}@{seed}")
        self.run_seed = seed
        self.instance = instance
        """Which of the family's instances this is, from 1."""
        self.size = size or {}
        """Each of the family's `sizes` at the task's level. The level itself is not here, so nothing branches on it."""

    def vary(self, usual: T, others: Sequence[T]) -> T:
        """`usual` at seed 0, and one of the others at any other seed."""
        return usual if self.run_seed == 0 else self.choice(others)


@dataclass(frozen=True)
class Family:
    name: str
    build: Callable[[World], Task]
    instances: int = 1
    sizes: Sizes | None = field(default=None, hash=False)
    """How it grows with the level. None for a family that has no levels."""

    def __post_init__(self) -> None:
        # The name becomes a path in the run folder.
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*(/[a-z][a-z0-9_-]*)*", self.name):
            raise ValueError(f"a family needs a name such as my-suite/my-task, not {self.name!r}")
        if self.instances < 1:
            raise ValueError("a family needs at least one instance")
        for name, values in (self.sizes or {}).items():
            if len(values) != len(LEVELS):
                raise ValueError(
                    f"the size {name!r} needs a value for each of {len(LEVELS)} levels, and has {len(values)}"
                )

    def task_id(self, instance: int) -> str:
        return self.name if self.instances == 1 else f"{self.name}/{instance}"

    def make(self, instance: int = 1, seed: int = 0, level: int | None = None) -> Task:
        """Build a task. A family without levels ignores `level`."""
        world = self.world(instance, seed, level)
        return replace(self.build(world), id=with_level(self.task_id(instance), self.settled(level)))

    def world(self, instance: int = 1, seed: int = 0, level: int | None = None) -> World:
        """What `build` is given."""
        at = self.settled(level)
        size = {name: values[at - 1] for name, values in self.sizes.items()} if self.sizes and at else None
        return World(with_level(self.task_id(instance), at), seed, instance, size)

    def settled(self, level: int | None) -> int | None:
        """The level at which it is built when this one is asked for."""
        if level is not None and level not in LEVELS:
            raise ValueError(f"a level is from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
        return (level or DEFAULT_LEVEL) if self.sizes else None


def family(name: str, *, instances: int = 1, sizes: Sizes | None = None) -> Callable[[Callable[[World], Task]], Family]:
    """Declare a function from `World` to `Task` as the family `name`, such as `desktop/timezone`."""
    return lambda build: Family(name, build, instances, sizes)
