"""The data. All chance comes from the `World`, so a seed gives the same task everywhere."""

from dataclasses import dataclass

from deskwork.authoring import World

ISLANDS = (("Harrowsay", "adult"), ("Little Venn", "child"))
"""For each instance, the island and the fare that is asked for."""
_BOATS = ("Grey Petrel", "Morning Tern", "Saltmarsh Belle", "Kittiwake", "Northern Ellen", "Sea Aster")


@dataclass(frozen=True)
class Ferry:
    name: str
    fares: dict[str, int]
    minutes: int


@dataclass(frozen=True)
class Island:
    name: str
    ticket: str
    ferries: tuple[Ferry, ...]


def make(world: World) -> Island:
    names, fares, minutes = world.sample(_BOATS, 4), world.sample(range(22, 60, 2), 4), world.sample(range(61, 120), 4)
    ferries = (
        Ferry(name, {"adult": fare, "child": fare // 2}, time)
        for name, fare, time in zip(names, fares, minutes, strict=True)
    )
    return Island(*ISLANDS[world.instance - 1], tuple(ferries))
