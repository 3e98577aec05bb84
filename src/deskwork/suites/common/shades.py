"""Named shades. Each has a twin, with the same last word and a colour that is near but plainly not the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deskwork.suites.office.names import listed
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.canvas import mix

DEPTHS = ("pale", "medium", "deep")
UNDERTONES = ("warm", "cool")
EXACTLY = 2.5
"""The distance within which a colour is the one whose code was to be typed. Twins are over twice as far apart."""

_HUES = {
    ("pale", "warm"): "Blush F0BFC0, Butter F3E39C, Peach F7C497, Champagne E0D0B4",
    ("pale", "cool"): "Sky B0D4F0, Mint B4E3C6, Lilac D0BCE8, Dove C2C8CF",
    ("medium", "warm"): "Coral EE7B66, Marigold E9A62E, Rose D46A8C, Caramel B5824E",
    ("medium", "cool"): "Sage 86A883, Cornflower 6690D8, Lagoon 3FA9AE, Lavender 9678C4",
    ("deep", "warm"): "Claret 7A1F35, Rust 96401E, Cocoa 573A2C, Bronze 6E5816",
    ("deep", "cool"): "Navy 1E3160, Forest 1F5138, Plum 54285F, Petrol 14566A",
}
_FIRST_WORDS = listed(
    "Abbey, Attic, Bower, Chapel, Cloister, Cottage, Dairy, Ember, Fable, Ferry, Garland, Harbour, Heirloom, Island, "
    "Jubilee, Kiln, Lattice, Manor, Meadow, Minuet, Nomad, Orchard, Parlour, Quarry, Regatta, Sonnet, Tapestry, Vesper"
)


@dataclass(frozen=True)
class Shade:
    name: str
    code: str
    """RRGGBB, which no spreadsheet takes for a number."""
    depth: str
    undertone: str


def twins(world: World) -> list[tuple[Shade, Shade]]:
    """24 pairs, in any order: four of each depth and undertone."""
    pairs = []
    for (depth, undertone), hues in _HUES.items():
        for hue, code in map(str.split, listed(hues)):
            codes = [_nudged(world, mix(f"#{code}", *towards)) for towards in (("#ffffff", 0.12), ("#000000", 0.11))]
            words = zip(world.sample(_FIRST_WORDS, 2), world.sample(codes, 2), strict=True)
            one, other = (Shade(f"{word} {hue}", code, depth, undertone) for word, code in words)
            pairs.append((one, other))
    return world.sample(pairs, len(pairs))


def renamed(world: World, shade: Shade, others: Sequence[Shade]) -> str:
    """A name for the same hue that none of the others has."""
    names = (f"{word} {shade.name.split()[-1]}" for word in _FIRST_WORDS)
    return world.choice([name for name in names if all(name != other.name for other in others)])


def _nudged(world: World, colour: str) -> str:
    code = bytes(each + world.randint(-3, 3) for each in bytes.fromhex(colour[1:])).hex().upper()
    return code if re.search("[A-DF]", code) else f"{code[:5]}A"
