"""The three organisations, and the rules in which their house styles differ."""

from dataclasses import dataclass

from deskwork.artifacts import ChartType
from deskwork.suites.office.names import listed


@dataclass(frozen=True)
class Setting:
    body: str
    host: str
    place: str
    namesake: str
    """What another place in the same town is called."""
    divisions: tuple[str, ...]
    measure: str
    other_measure: str
    kinds: tuple[str, ...]
    """Those into which the measure is broken down."""
    customers: str
    types: tuple[ChartType, ChartType]
    """For a chart by month, and for any other."""
    revised: tuple[bool, ChartType]
    """Whether the bulletin after the proof is about the charts by month, and the type that it gives them."""
    takes_provisional: bool
    largest_first: bool
    key_is_grouped: bool
    heeded: tuple[str, ...]
    """Whose sticky notes go into the speaker's notes."""


SETTINGS = (
    Setting(
        body="Tidewell Leisure",
        host="tidewell",
        place="Baths",
        namesake="Pavilion",
        divisions=listed("Coast, Downs, Estuary, Uplands"),
        measure="Visits",
        other_measure="Bookings",
        kinds=listed("Adults, Children, Clubs, Schools"),
        customers="swimmers",
        types=("column", "bar"),
        revised=(True, "line"),
        takes_provisional=False,
        largest_first=False,
        key_is_grouped=False,
        heeded=("speaker",),
    ),
    Setting(
        body="Lintel Homes",
        host="lintel",
        place="Estate",
        namesake="Court",
        divisions=listed("Canalside, Heath, Orchards, Riverside"),
        measure="Repairs",
        other_measure="Inspections",
        kinds=listed("Glazing, Heating, Plumbing, Roofing"),
        customers="tenants",
        types=("line", "column"),
        revised=(False, "bar"),
        takes_provisional=True,
        largest_first=True,
        key_is_grouped=True,
        heeded=("speaker", "manager"),
    ),
    Setting(
        body="Wayfare Buses",
        host="wayfare",
        place="Depot",
        namesake="Interchange",
        divisions=listed("Border, Lakes, Moors, Valleys"),
        measure="Journeys",
        other_measure="Enquiries",
        kinds=listed("Concessions, Returns, Seasons, Singles"),
        customers="passengers",
        types=("line", "bar"),
        revised=(True, "column"),
        takes_provisional=False,
        largest_first=True,
        key_is_grouped=False,
        heeded=("manager", "analyst"),
    ),
)
