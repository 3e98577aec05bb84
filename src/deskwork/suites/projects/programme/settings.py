"""The three conferences, and the shape of a day."""

from datetime import date, time
from typing import Literal, NamedTuple

from deskwork.suites.office.names import listed

STARTS = (time(9, 30), time(10, 30), time(11, 30), time(14), time(15), time(16))
HIRES = ((time(9), time(12, 30)), (time(13, 30), time(17)))
"""The morning and the afternoon."""
A_SESSION, MINUTES = 3, 50
DAYS = listed("Monday, Tuesday, Wednesday, Thursday, Friday")
LAYOUTS = ("theatre", "cabaret", "classroom")
MERITS = ("Referees' score", "Members' votes", "Weeks on the list")
ROOMS = listed("Amber, Basalt, Cobalt, Flint, Garnet, Jasper, Marble, Onyx, Pearl, Quartz, Slate, Topaz, Umber, Zircon")
STRANDS = listed(
    "Alder, Aspen, Beech, Birch, Cedar, Cherry, Chestnut, Cypress, Damson, Ebony, Ginkgo, Hawthorn, Hazel, Hickory, "
    "Hornbeam, Juniper, Larch, Laurel, Linden, Magnolia, Maple, Medlar, Mulberry, Myrtle, Poplar, Quince, Rowan, "
    "Sequoia, Spruce, Sycamore, Walnut, Willow"
)
OPENERS = listed(
    "Rethinking, A short history of, Lessons from, The future of, Measuring, Paying for, Teaching, Mistakes in, "
    "A field guide to, In defence of, New tools for, Ten years of, Planning for, The ethics of, First steps in, "
    "Myths about, Volunteers and, Small budgets and, Rural views of, Good records for, Risk in, Writing about, "
    "Standards for, Experiments in"
)


class Setting(NamedTuple):
    name: str
    venue: str
    monday: date
    layout: str
    merit: str
    """What ranks the reserves."""
    apart: Literal["talk", "half-day"]
    """Within what a person cannot be in two rooms."""
    earlier: Literal["talk", "half-day"]
    """By how much a talk must precede one that builds on it."""
    kit: tuple[str, ...]
    subjects: tuple[str, ...]
    topics: tuple[str, ...]


SETTINGS = (
    Setting(
        "Museum Conservators' Congress",
        "Corn Exchange",
        date(2031, 6, 16),
        "theatre",
        MERITS[0],
        "talk",
        "talk",
        ("a sink", "blackout blinds", "a fume hood", "a document camera"),
        listed(
            "textile storage, varnish removal, pest control, paper repair, light damage, loan crates, bronze disease, "
            "glass cleaning, flood salvage, frame gilding, clock movements, taxidermy, wall paintings, film reels, "
            "leather bindings, stone decay, old plastics, mount making, damp cellars, wax models, ship timbers, "
            "mosaic floors, ivory dating, map folding, dust"
        ),
        ("the trading floor", "the clock tower", "the congress dinner", "the poster hall"),
    ),
    Setting(
        "Community Music Forum",
        "Maltings Campus",
        date(2031, 9, 15),
        "cabaret",
        MERITS[1],
        "half-day",
        "talk",
        ("a piano", "a hearing loop", "a sprung floor", "a mixing desk"),
        listed(
            "youth choirs, brass bands, drum circles, prison concerts, folk sessions, song writing, ear training, "
            "hospital music, street parades, instrument loans, sight reading, bell ringing, open stages, steel pans, "
            "ukulele clubs, opera outreach, touring, rehearsal spaces, lullabies, sea shanties, jazz workshops, "
            "conducting, dance bands, home recording, stage fright"
        ),
        ("the kiln", "the courtyard", "the closing ceilidh", "the river path"),
    ),
    Setting(
        "Growers' Science Week",
        "Agricultural College",
        date(2031, 10, 20),
        "classroom",
        MERITS[2],
        "talk",
        "half-day",
        ("a microscope bench", "a cold store", "a video link", "a loading door"),
        listed(
            "seed saving, soil testing, drip irrigation, cover crops, grafting, frost warnings, compost heat, "
            "slug control, hedge laying, bee forage, glasshouse vents, crop rotation, peat substitutes, leaf blight, "
            "rainwater tanks, orchard pruning, root cellars, weed mapping, market stalls, worm farms, wind breaks, "
            "salt tolerance, hand tools, mushroom beds, harvest timing"
        ),
        ("the walled garden", "the old dairy", "the ploughing match", "the seed swap"),
    ),
)
