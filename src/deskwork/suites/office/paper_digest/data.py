"""A subject's papers: six that qualify, and for each condition some that miss it alone."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from deskwork.suites.common.papers import FIELDS, TODAY, Field, Paper, Press, Standing, authors, day_between
from deskwork.tasks.family import World

WANTED = 5
_LEAST_RIVAL = 40
"""Every number in an abstract or a day of the month is less."""
_ELIGIBLE = ("carried", "published", "reinstated since", "plain", "plain", "published")
"""One that is carried reaches the limit only with its journal's citations."""
_STANDINGS: tuple[Standing, ...] = ("retracted", "retracted since", "reinstated since")


@dataclass(frozen=True)
class Wishes:
    occasion: str
    independent: bool
    """Whether self-citations are left out."""
    order: Literal["most cited first", "newest first", "oldest first"]
    abstracts: Literal["in italics", "justified"]
    level: int
    """Of the papers' headings."""


_WISHES = (
    Wishes("Our lab's reading group meets next week.", True, "most cited first", "in italics", 1),
    Wishes("I run the journal club at a sleep clinic.", False, "newest first", "justified", 2),
    Wishes("Our engineers want to catch up on battery research.", True, "oldest first", "justified", 1),
    Wishes("I am briefing the teachers at our school on new research.", False, "most cited first", "in italics", 2),
    Wishes("The council's transport team asked me what is worth reading.", True, "newest first", "in italics", 1),
)


@dataclass(frozen=True)
class Digest:
    field: Field
    wishes: Wishes
    since: date
    least: int
    eligible: tuple[Paper, ...]
    near_misses: tuple[tuple[str, Paper], ...]

    @property
    def papers(self) -> list[Paper]:
        return [*self.eligible, *(paper for _, paper in self.near_misses)]

    @property
    def title(self) -> str:
        return f"{self.field.subject} digest"

    def count(self, paper: Paper) -> int:
        return paper.independent if self.wishes.independent else paper.citations

    def other_counts(self, paper: Paper) -> list[int]:
        parts = [count for record in paper.records for count in (record.citations, record.citations - record.own)]
        counts = dict.fromkeys((paper.independent, paper.citations, *parts, paper.stale))
        return [each for each in counts if each != self.count(paper) and each >= _LEAST_RIVAL]

    def ordered(self, papers: list[Paper]) -> list[Paper]:
        if self.wishes.order == "most cited first":
            return sorted(papers, key=self.count, reverse=True)
        return sorted(papers, key=lambda paper: paper.posted, reverse=self.wishes.order == "newest first")

    @property
    def choice(self) -> list[Paper]:
        """The reference's."""
        return self.ordered(list(self.eligible[:WANTED]))


def make(world: World) -> Digest:
    field, wishes = FIELDS[world.instance - 1], _WISHES[world.instance - 1]
    since, least = date(world.choice((2023, 2024)), world.choice((1, 4, 7, 9)), 1), world.randrange(70, 121, 10)
    press, pool, last_year = Press(world, field), authors(world, 44), TODAY - timedelta(400)
    margins = world.sample(range(2, 90, 3), 18)

    def paper(kind: str, at: int) -> Paper:
        early = kind in ("revised", "old")
        span = (since - timedelta(300), since - timedelta(9)) if early else (since + timedelta(9), last_year)
        posted, own, margin = day_between(world, *span), world.randint(3, 14), margins.pop()
        count = least + margin
        if kind in ("self-cited", "little cited"):
            count = least - 1 - margin % 10
            own = least - count + margin if kind == "self-cited" and wishes.independent else 1 + margin % 3
            count -= (count + own >= least) * own * (kind == "little cited")
        in_journal = margin + world.randint(8, 18) if kind == "carried" else 0
        if kind in ("published", "subject"):
            in_journal = world.randint(20, 60)
            count += in_journal + own
        standing = next((each for each in _STANDINGS if each == kind), None)
        revised = kind == "revised" or (kind != "old" and not standing and at % 3 != 2)
        return press.paper(
            [pool.pop(), pool.pop(), *([pool.pop()] if at % 3 == 1 else [])],
            posted,
            count if wishes.independent else count - own,
            own=own,
            revised=day_between(world, last_year + timedelta(30), TODAY) if revised else None,
            standing=standing or "sound",
            in_journal=in_journal,
            subject=field.neighbour if kind == "subject" else "",
        )

    kinds = ("revised", "self-cited", "retracted since", "subject") * 2 + ("old", "little cited", "retracted")
    eligible = tuple(paper(kind, at) for at, kind in enumerate(_ELIGIBLE))
    return Digest(field, wishes, since, least, eligible, tuple((k, paper(k, at)) for at, k in enumerate(kinds)))
