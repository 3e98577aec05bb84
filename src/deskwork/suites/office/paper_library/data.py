"""Three papers in a folder, and for each first author one more that is wanted among several that are not."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from deskwork.suites.common.papers import FIELDS, TODAY, Author, Field, Paper, Press, Standing, authors, day_between
from deskwork.tasks.family import World


@dataclass(frozen=True)
class Wishes:
    pick: Literal["most cited", "newest", "oldest"]
    practice: str
    column: str
    claim: str
    """What the paper must say for a Yes."""
    then_by: Literal["Citations", "Year"]
    colour: str


_WISHES = (
    Wishes("most cited", "code", "Open code", "its own analysis code is public", "Citations", "green"),
    Wishes("newest", "data", "Open data", "anyone can get its data without asking", "Citations", "yellow"),
    Wishes("oldest", "code", "Open code", "its own analysis code is public", "Year", "blue"),
    Wishes("most cited", "data", "Open data", "anyone can get its data without asking", "Year", "orange"),
    Wishes("newest", "plan", "Preregistered", "the study was preregistered", "Citations", "green"),
)
_FILE_NAMES = ("download.pdf", "fulltext (2).pdf", "main_final.pdf", "paper-copy.pdf", "read later.pdf", "article.pdf")
_RIVALS = {
    "reinstated": ("retracted", "namesake"),
    "elsewhere": ("second author", "namesake"),
    "published": ("retracted since", "second author"),
}
"""For each author, what hides the wanted paper, and the papers that would win but for one thing."""
_STANDINGS: dict[str, Standing] = {"retracted": "retracted", "retracted since": "retracted since"}


@dataclass(frozen=True)
class Shelf:
    """One author's."""

    file_name: str
    owned: Paper
    added: Paper
    near_misses: tuple[tuple[str, Paper], ...]

    @property
    def author(self) -> Author:
        return self.owned.authors[0]

    @property
    def candidates(self) -> list[Paper]:
        return [self.added, *(paper for _, paper in self.near_misses)]


@dataclass(frozen=True)
class Library:
    field: Field
    wishes: Wishes
    shelves: tuple[Shelf, ...]

    @property
    def wanted(self) -> list[Paper]:
        return [paper for shelf in self.shelves for paper in (shelf.owned, shelf.added)]

    @property
    def papers(self) -> list[Paper]:
        return [paper for shelf in self.shelves for paper in (shelf.owned, *shelf.candidates)]

    def matches(self, paper: Paper) -> bool:
        return self.wishes.practice in paper.practices


def make(world: World) -> Library:
    field, wishes = FIELDS[(world.instance + 1) % len(FIELDS)], _WISHES[world.instance - 1]
    press, pool = Press(world, field), authors(world, 30)
    counts = world.sample(range(45, 400, 15), 21)  # Further apart than self-citations go, so that either count ranks.
    yes = world.randint(2, 4)
    matching = world.sample([True] * yes + [False] * (6 - yes), 6)

    def settled(paper: Paper) -> Paper:
        others = tuple(each for each in paper.practices if each != wishes.practice)
        return replace(paper, practices=others + (wishes.practice,) * matching.pop())

    def shelf(file_name: str, twist: str) -> Shelf:
        author, rivals = pool.pop(), _RIVALS[twist]
        here, there = world.sample(sorted({each.institute for each in pool} - {author.institute}), 2)
        twin, visiting = replace(pool.pop(), person=author.person, institute=here), replace(author, institute=there)
        signed = {"namesake": twin, "added" if twist == "elsewhere" else "plain": visiting}
        standings: dict[str, Standing] = {
            **_STANDINGS,
            "added": "reinstated since" if twist == "reinstated" else "sound",
        }
        published = "added" if twist == "published" else "owned" if twist == "elsewhere" else "revised"
        kinds = [*rivals, "added", *world.sample(["revised", "plain", "owned", "namesake"], 4)]  # The winner first.
        cited = [counts.pop() for _ in kinds]
        days = [date(2019, 2, 1) + timedelta(350 * at + world.randint(0, 250)) for at in range(len(kinds))]
        if wishes.pick == "most cited":
            cited, days = sorted(cited, reverse=True), world.sample(days, len(days))
        elif wishes.pick == "newest":
            days.reverse()
        made = []
        for kind, count, day in zip(kinds, cited, days, strict=True):
            by = [signed.get(kind, author), pool.pop()][:: -1 if kind == "second author" else 1]
            year = TODAY.year - (kind != "revised")
            revised = day_between(world, date(year, 1, 5), date(year, 2, 25))
            revised_on = revised if kind in ("added", "owned", "revised") else None
            in_journal = count * world.randint(40, 60) // 100 if kind == published else 0
            standing = standings.get(kind, "sound")
            made.append(
                (kind, press.paper(by, day, count, revised=revised_on, standing=standing, in_journal=in_journal))
            )
        owned, added = (settled(dict(made)[kind]) for kind in ("owned", "added"))
        return Shelf(file_name, owned, added, tuple(each for each in made if each[0] not in ("owned", "added")))

    return Library(field, wishes, tuple(map(shelf, world.sample(_FILE_NAMES, 3), world.sample([*_RIVALS], 3))))
