"""The three organisations, each with equipment and a purchasing policy of its own."""

from dataclasses import dataclass
from random import Random

from deskwork.suites.office.names import listed

GRADES = ("essential", "important", "desirable")


@dataclass(frozen=True)
class Measure:
    """Something that a standard limits. Its figures are whole numbers in the first of its units."""

    noun: str
    limits: range
    step: int
    """By how much a figure moves to get better. Negative where less is better."""
    units: dict[str, int]
    says: tuple[str, ...]
    aside: str
    """A sentence with a figure of the same kind, which is not the one that counts."""

    def shown(self, figure: int, chance: Random) -> str:
        """In any of its units."""
        unit = chance.choice(list(self.units))
        return f"{figure / self.units[unit]:g} {unit}"


_WEIGHT = Measure(
    "weight in use",
    range(1800, 4200, 100),
    -100,
    {"g": 1, "kg": 1000},
    ("Ready for use, it weighs {}.", "In use it tips the scales at {}.", "Whoever uses it will be carrying {}."),
    "In its shipping carton it comes to {}.",
)
_ENDURANCE = Measure(
    "running time at full power",
    range(300, 720, 30),
    30,
    {"minutes": 1, "hours": 60},
    ("At full power it runs for {}.", "A charge lasts {} at full power.", "Worked flat out, it gives up after {}."),
    "On the economy setting it may last {}.",
)
_DROP = Measure(
    "drop height",
    range(100, 220, 10),
    10,
    {"cm": 1, "m": 100},
    ("It is proof against a drop of {}.", "It survives a fall from {}.", "In tests its safe drop height was {}."),
    "An optional padded sleeve raises the safe fall to {}.",
)
_NOISE = Measure(
    "noise at full power",
    range(38, 58),
    -2,
    {"dB": 1},
    ("At full power it makes {} of noise.", "Its loudest running is {}.", "Turned right up, it is heard at {}."),
    "The brief chime as it starts, which is not running noise, reaches {}.",
)
_CABLE = Measure(
    "length of the cable supplied",
    range(200, 400, 25),
    25,
    {"cm": 1, "m": 100},
    ("It comes with {} of cable.", "The lead in the box is {} long.", "Its own flex reaches {}."),
    "A cable of {} is sold separately.",
)
_WARRANTY = Measure(
    "standard warranty",
    range(30, 60, 6),
    6,
    {"months": 1, "years": 12},
    ("The standard warranty is {}.", "Every one is guaranteed for {}.", "Faults are put right free for {}."),
    "For a fee, cover can be extended to {}.",
)


@dataclass(frozen=True)
class Setting:
    organisation: str
    nouns: tuple[str, ...]
    qualifiers: tuple[str, ...]
    accessory: str
    measures: tuple[Measure, Measure, Measure]
    place_kinds: tuple[str, ...]
    classes: tuple[str, str]
    """Of places: the ordinary one, and the one with a stricter limit."""
    queue: tuple[str, ...]
    """The attributes by which requisitions are ranked."""
    queue_rule: str
    skips: bool
    """Whether a requisition may be met while one above it waits."""
    takes_refurbished: bool
    spare_for: int
    """One spare is bought for each full so many. 0 for none."""


SETTINGS_BY_INSTANCE = (
    Setting(
        "Gorsedale Field Studies",
        listed("lantern, radio, pump, heater, blower, siren, beacon, winch"),
        listed("compact, marine, expedition, workshop, survey, alpine"),
        "charging dock",
        (_WEIGHT, _ENDURANCE, _DROP),
        ("Hut", "Station", "Lodge", "Camp"),
        ("sheltered", "exposed"),
        ("grade", "sent"),
        "essential before important before desirable, and within a grade by the day on which they were first sent, "
        "the earliest first",
        skips=True,
        takes_refurbished=False,
        spare_for=0,
    ),
    Setting(
        "Linnethaven Care Homes",
        listed("purifier, humidifier, monitor, nebuliser, lamp, warmer, steriliser, cooler"),
        listed("bedside, mobile, tabletop, clinic, corridor, lounge"),
        "wall bracket",
        (_NOISE, _CABLE, _WARRANTY),
        ("House", "Court", "Wing", "Ward"),
        ("residential", "nursing"),
        ("needed",),
        "by the day on which they are needed, the soonest first, whatever their grade",
        skips=False,
        takes_refurbished=False,
        spare_for=6,
    ),
    Setting(
        "Quillgate Theatres",
        listed("spotlight, speaker, hazer, intercom, projector, mixer, dimmer, amplifier"),
        listed("touring, studio, outdoor, rehearsal, foyer, backstage"),
        "flight case",
        (_WARRANTY, _WEIGHT, _NOISE),
        ("Playhouse", "Hall", "Rooms", "Pavilion"),
        ("modern", "historic"),
        ("grade", "needed"),
        "essential before important before desirable, and within a grade by the day on which they are needed, the "
        "soonest first",
        skips=True,
        takes_refurbished=True,
        spare_for=10,
    ),
)
