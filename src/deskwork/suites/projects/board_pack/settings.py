"""The three groups, and the rules in which their handbooks differ."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    group: str
    host: str
    unit: str
    namesake: str
    """What an outside body in the same town is called."""
    measure: str
    good: int
    """The sign of a welcome variance."""
    watched: tuple[int, ...]
    """The signs of the variances that call for attention."""
    drops_internal: bool
    drops_one_offs: bool
    withholds: bool
    """The pack is kept from a director with an interest in a unit that calls for attention."""
    tells_managers: bool
    """It also goes to the managers of those units."""


SETTINGS = (
    Setting(
        group="Lanternhouse Hotels",
        host="lanternhouse",
        unit="Hotel",
        namesake="Lodge",
        measure="income",
        good=1,
        watched=(-1,),
        drops_internal=True,
        drops_one_offs=False,
        withholds=True,
        tells_managers=False,
    ),
    Setting(
        group="Slatepencil Schools",
        host="slatepencil",
        unit="Academy",
        namesake="College",
        measure="spending",
        good=-1,
        watched=(1,),
        drops_internal=False,
        drops_one_offs=True,
        withholds=False,
        tells_managers=True,
    ),
    Setting(
        group="Churnside Dairies",
        host="churnside",
        unit="Creamery",
        namesake="Farm",
        measure="turnover",
        good=1,
        watched=(-1, 1),
        drops_internal=True,
        drops_one_offs=True,
        withholds=True,
        tells_managers=True,
    ),
)
