"""Which task and seed a reset gets, and which the next one will probably ask for."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from deskwork.errors import BadInput
from deskwork.suites.selection import Entry, narrowed
from deskwork.world.levels import LEVELS, split_level


class Wish(NamedTuple):
    """What a reset names. The rest is drawn."""

    task: int | None = None
    """Its place in the selection."""
    seed: int | None = None
    level: int | None = None


class Chooser:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries, self._last = list(entries), Wish()

    def read(self, seed: int | None, options: Mapping[str, Any]) -> tuple[Wish, Wish | None]:
        """What a reset asks for, and what it says of the next one. Raises BadInput for a wrong option."""
        upcoming = options.get("next")
        if unknown := options.keys() - {"task", "level", "next"}:
            raise BadInput(
                f"reset takes the options task, level and next, and was given {', '.join(map(str, unknown))}"
            )
        if upcoming is None:
            return self._wish(options, seed), None
        later: Any = upcoming.get("seed") if isinstance(upcoming, Mapping) else ""
        is_seed = later is None or (isinstance(later, int) and later >= 0)
        if not is_seed or upcoming.keys() - {"task", "level", "seed"}:
            raise BadInput(
                f'the option next is written as {{"task": NAME, "level": N, "seed": S}}, not as {upcoming!r}'
            )
        return self._wish(options, seed), self._wish(upcoming, later)

    def choose(self, wish: Wish, generator: np.random.Generator) -> tuple[Entry, int]:
        """The task and its seed."""
        seed = int(generator.integers(1 << 31)) if wish.seed is None else wish.seed
        drawn = wish.task is None and len(self._entries) > 1
        entry = self._entries[int(generator.integers(len(self._entries))) if drawn else wish.task or 0]
        return replace(entry, level=entry.family.settled(wish.level or entry.level)), seed

    def foresee(self, wish: Wish, told: Wish | None, generator: np.random.Generator) -> tuple[Entry, int]:
        """The next reset's task and seed, after one that has asked for `wish`. It leaves the generator as it is.

        Unless it is told, it goes on as the last two resets went: with the same task or seed, or in equal strides.
        """
        last, self._last = self._last, wish
        task = wish.task if wish.task is None or last.task is None else (2 * wish.task - last.task) % len(self._entries)
        seed = None if wish.seed is None or last.seed is None else max(0, 2 * wish.seed - last.seed)
        expected = told or Wish(task, seed, wish.level)
        ahead = copy.deepcopy(generator) if expected.seed is None else np.random.default_rng(expected.seed)
        return self.choose(expected, ahead)

    def _wish(self, options: Mapping[str, Any], seed: int | None) -> Wish:
        name, named_level = split_level(str(options.get("task")))
        place, level = None if options.get("task") is None else self._place(name), options.get("level", named_level)
        if level is None:
            return Wish(place, seed)
        if not (isinstance(level, Integral) and level in LEVELS):
            raise BadInput(f"the option level takes a number from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
        if not any(each.level for each in self._entries):
            raise BadInput("the option level goes with projects, and this environment has none")
        return Wish(place, seed, int(level))

    def _place(self, name: str) -> int:
        try:
            first, *others = narrowed(self._entries, name)
        except BadInput:
            raise BadInput(f"{name} is not among this environment's tasks") from None
        if others:
            raise BadInput(f"{name} is {len(others) + 1} tasks: name one, such as {first.id}")
        return self._entries.index(first)
