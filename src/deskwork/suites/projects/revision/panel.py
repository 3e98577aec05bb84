"""The reviewers, and whose word prevails."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from deskwork.suites.projects.revision.settings import SUBJECTS, TOPICS, Precedence, Topic
from deskwork.tasks.family import World
from deskwork.web.sites.apps.mail import Contact

_ROLES = ("lay", "technical", "legal")
_TIERS = (2, 1, 0, 0, 1, 2, 0, 1)


@dataclass(frozen=True)
class Panel:
    """A seat is a place in `members`. The portal's list still has the two `swapped` in each other's seats."""

    precedence: Precedence
    members: Sequence[Contact]
    letters: str
    """Those with which each one's comments are labelled."""
    leads: Mapping[str, Sequence[int]]
    """The seats of each area's lead and deputy."""
    swapped: tuple[int, int]

    def standing(self, seat: int, area: str, topic: Topic) -> int:
        """From 0 to 2. The higher prevails, and at least two have 0."""
        first, second = self.leads[area]
        return {
            "by role": _TIERS[seat],
            "by chapter": {first: 2, second: 1}.get(seat, 0),
            "by subject": {SUBJECTS.index(topic.subject): 2, len(SUBJECTS): 1}.get(seat, 0),
        }[self.precedence]

    @property
    def rule(self) -> str:
        """The rule of precedence, as the procedure gives it."""
        subjects = "; ".join(
            f"{subject} covers {', '.join(each.name for each in TOPICS if each.subject == subject)}"
            for subject in SUBJECTS
        )
        return {
            "by role": "a legal reviewer prevails over a technical one, and either over a lay reviewer.",
            "by chapter": "the lead for the chapter in which it stands in Draft 3 prevails, and failing the lead, that "
            "chapter's deputy. All others stand equal.",
            "by subject": "the specialist in its subject prevails, and failing the specialist, the convener. All "
            f"others stand equal, specialists in other subjects too. Of the subjects, {subjects}.",
        }[self.precedence]

    def listed(self) -> list[list[str]]:
        """The portal's rows: a name, a letter and duties."""
        one, other = self.swapped
        seats = [{one: other, other: one}.get(seat, seat) for seat in range(len(self.members))]
        rows = zip(self.members, self.letters, seats, strict=True)
        return sorted([member.name, letter, self._duties(seat)] for member, letter, seat in rows)

    def _duties(self, seat: int) -> str:
        posts = [*(f"specialist in {each}" for each in SUBJECTS), "convener"]
        chapters = (
            f"{post} for the {area} chapter"
            for area, seats in self.leads.items()
            for post, holder in zip(("lead", "deputy"), seats, strict=True)
            if holder == seat
        )
        return {
            "by role": f"{_ROLES[_TIERS[seat]]} reviewer",
            "by chapter": "; ".join(chapters) or "member",
            "by subject": dict(enumerate(posts)).get(seat, "member"),
        }[self.precedence]


def make(world: World, precedence: Precedence, members: Sequence[Contact], areas: Sequence[str]) -> Panel:
    """A panel of four to eight."""
    seats = range(len(members))
    letters = "".join(world.sample("ABCDEFGH"[: len(members)], len(members)))
    return Panel(
        precedence, members, letters, {area: world.sample(seats, 2) for area in areas}, (0, world.randint(1, 3))
    )
