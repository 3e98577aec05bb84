"""All that the pack says follows from one line for each unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deskwork.suites.projects.board_pack.settings import Setting


class Line(NamedTuple):
    """Of a unit, a division or the group, in pounds."""

    name: str
    division: str
    budget: float
    actual: float
    restated: bool | None = False
    """None where either may be said."""

    @property
    def variance(self) -> float:
        return self.actual - self.budget


@dataclass(frozen=True)
class Figures:
    setting: Setting
    limit: int
    """The percentage of its budget beyond which a unit calls for attention."""
    division_names: Sequence[str]
    units: Sequence[Line]

    @property
    def group(self) -> Line:
        return _added("", self.units)

    @property
    def divisions(self) -> list[Line]:
        return [_added(name, [each for each in self.units if each.division == name]) for name in self.division_names]

    @property
    def ranking(self) -> list[str]:
        """The divisions, from the best result against budget to the worst."""
        return [each.name for each in sorted(self.divisions, key=lambda each: -self.setting.good * each.variance)]

    @property
    def exceptions(self) -> list[Line]:
        """The units that call for attention, the largest variance first."""
        beyond = (each for each in self.units if 100 * abs(each.variance) > self.limit * each.budget)
        watched = (each for each in beyond if (1 if each.variance > 0 else -1) in self.setting.watched)
        return sorted(watched, key=lambda each: -abs(each.variance))

    @property
    def has_tie(self) -> bool:
        """Whether two divisions, or two units that call for attention, have the same rank."""
        ranked = ([each.variance for each in self.divisions], [abs(each.variance) for each in self.exceptions])
        return any(len(set(each)) < len(each) for each in ranked)


def _added(name: str, lines: Sequence[Line]) -> Line:
    return Line(name, name, sum(each.budget for each in lines), sum(each.actual for each in lines))


def pounds(amount: float) -> str:
    """As in `£412,305`."""
    return f"£{amount:,.0f}"
