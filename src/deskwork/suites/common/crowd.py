"""Invented people and organisations by the hundred. All are ASCII, and no name lies within another."""

from itertools import product

from deskwork.suites.office.names import Person, listed, people
from deskwork.tasks.family import World

_STARTS = listed(
    "Ash, Brack, Cald, Dray, Elm, Fenn, Garn, Holl, Ing, Jarr, Kest, Lang, Marl, Norr, Oak, Penn, Quarr, Rook, Stann, "
    "Thorn, Ulver, Varn, Whit, Yard, Bex, Crom, Dunn, Far, Grim, Hask, Kirk, Lox, Mort, Pick, Rad, Sax, Tarl, Wex"
)
_SURNAME_ENDS = listed("aby, combe, ington, ford, more, wick, ridge, worth, ham, shaw, low, croft, mond, ister, ovan")
_PLACE_ENDS = listed("bourne, bury, dale, field, gate, haven, holt, mere, minster, stead, thorpe, water, wood, cliff")


def crowd(world: World, count: int) -> list[Person]:
    """Up to 570, who share first names but no surnames."""
    firsts, surnames = people(world, 46), world.sample(list(product(_STARTS, _SURNAME_ENDS)), count)
    drawn = (world.choice(firsts) for _ in surnames)
    return [Person(one.first, start + end, one.feminine) for one, (start, end) in zip(drawn, surnames, strict=True)]


def organisations(world: World, count: int, kinds: tuple[str, ...] = ("Trust", "Society", "Works")) -> list[str]:
    """Up to 532, such as `Marlholt Trust`, whose first words all differ."""
    places = world.sample(list(product(_STARTS, _PLACE_ENDS)), count)
    return [f"{start}{end} {world.choice(kinds)}" for start, end in places]
