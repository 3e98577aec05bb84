"""The moments of an attempt at which its evidence says how the work stood."""

from dataclasses import dataclass
from operator import attrgetter

from deskwork.runs.identity.content import digest
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.snapshots import Snapshot, Snapshots

STEPS = 10


@dataclass(frozen=True)
class Moment:
    step: int
    visits: int
    """How many had been made."""
    snapshot: Snapshot | None
    """The last until then. None for the starting file."""
    seconds: float | None = None
    """The agent's time. None if the moment is only known to be the end of its step."""

    @property
    def file(self) -> str:
        """The same for two moments with the same deliverable."""
        return digest([self.snapshot.name, self.snapshot.blob, self.snapshot.pictures]) if self.snapshot else "start"

    @property
    def state(self) -> str:
        """The same for two moments that grading cannot tell apart."""
        return f"{self.file}-{self.visits}"


def moments(folder: EvidenceFolder) -> list[Moment]:
    """The start, each snapshot, and the last visit of every ten steps in which research went on after the snapshots."""
    found = [Moment(0, 0, None, 0), *(Moment(s.step, s.visits, s, s.seconds) for s in Snapshots(folder))]
    visits = enumerate(folder.load().visits or (), 1)
    last_of_ten = {-(-visit.step // STEPS): (visit.step, count) for count, visit in visits if visit.step}
    for step, count in last_of_ten.values():
        last = [moment for moment in found if moment.step <= step][-1]
        later = (moment for moment in found if -(-moment.step // STEPS) == -(-step // STEPS))
        if not any(moment.visits >= count for moment in later):
            found = sorted([*found, Moment(step, count, last.snapshot)], key=attrgetter("step"))
    return found
