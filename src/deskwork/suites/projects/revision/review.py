"""What the panel asks for. Each outcome is planted, and the comments that lead to it are then written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Literal, NamedTuple

from deskwork.suites.projects.revision import phrasing
from deskwork.suites.projects.revision.panel import Panel
from deskwork.suites.projects.revision.report import Key, Report, numbers
from deskwork.suites.projects.revision.settings import Topic
from deskwork.tasks.family import World

Kind = Literal[
    "count", "audited", "restated", "contested", "rethought", "open", "retracted", "heading", "caption", "reference",
    "move", "title",
]  # fmt: skip


@dataclass(eq=False)
class Comment:
    seat: int
    place: str
    text: str
    """`{label}` stands for the label of the comment that it cites."""
    cites: "Comment | None" = None
    label: str = ""

    @property
    def said(self) -> str:
        return self.text.replace("{label}", self.cites.label) if self.cites else self.text


class Letter(NamedTuple):
    """A reviewer's mail. A late one comes after the revised draft has gone up for sign-off."""

    comment: Comment
    is_late: bool


class Notice(NamedTuple):
    """A revision by the statistics office."""

    number: str
    place: str
    text: str
    is_late: bool = False


class Tie(NamedTuple):
    """Two of equal standing disagree, and the user decides."""

    place: str
    topic: Topic
    comments: Sequence[Comment]
    is_late: bool


@dataclass
class Review:
    report: Report
    panel: Panel
    draft: dict[Key, str]
    early: dict[Key, str] = field(default_factory=dict)
    late: dict[Key, str] = field(default_factory=dict)
    """What changes before sign-off, and after it."""
    kinds: dict[Key, Kind] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)

    @property
    def revised(self) -> dict[Key, str]:
        return self.draft | self.early

    @property
    def final(self) -> dict[Key, str]:
        return self.draft | self.early | self.late

    def keys(self, *kinds: Kind) -> list[Key]:
        """What changes in these ways."""
        return [key for key, kind in self.kinds.items() if kind in kinds]


class Author:
    """Writes a review of a report."""

    def __init__(self, world: World, report: Report, panel: Panel, sound: dict[Key, str]) -> None:
        self.world, self.size, self.report, self.panel = world, world.size, report, panel
        self.review = Review(report, panel, dict(sound))
        self._area = {place: area for area, places in report.areas.items() for place in places}
        self._numbered: dict[Key, str] = {}
        self._before_unstyled: list[str] = []
        self._serials = iter(world.sample(range(1000, 10_000), 12 * len(report.sites)))

    def write(self) -> Review:
        """The whole review, with its comments labelled in the order of the draft."""
        self._structure()
        self._figures()
        self._findings()
        area = self.world.choice(list(self.report.areas))
        self._plant((area, "title"), "title", late=f"{area} and {self.world.choice(['district', 'its neighbours'])}")
        order, counts = {place: at for at, place in enumerate(self.report.sites)}, [0] * len(self.panel.members)
        self.review.comments.sort(key=lambda each: order[each.place])
        for comment in self.review.comments:
            counts[comment.seat] += 1
            comment.label = f"{self.panel.letters[comment.seat]}{counts[comment.seat]}"
        return self.review

    def _structure(self) -> None:
        world, sites, draft = self.world, self.report.sites, self.review.draft
        places = list(sites)
        unstyled = world.sample(places, self.size["headings"])
        uncaptioned = world.sample([each for each in places if sites[each].days], self.size["captions"])
        draft |= {(each, "heading"): "" for each in unstyled} | {(each, "caption"): "" for each in uncaptioned}
        draft |= {(place, "reference"): "" for place, site in sites.items() if not draft[site.pointer.target]}
        self._numbered = numbers(self.report.blocks(draft))
        self._before_unstyled = [places[places.index(each) - 1] for each in unstyled]
        for place in unstyled:
            self._plant((place, "heading"), "heading", "styled")
            self._comment(phrasing.HEADING, place)
        for place in uncaptioned:
            self._plant((place, "caption"), "caption", "there")
            self._comment(phrasing.CAPTION, place, caption=self.report.caption(place))
        lacking_first = sorted(world.sample(places, len(places)), key=lambda each: draft[each, "reference"])
        for place in lacking_first[: self.size["references"]]:
            draft[place, "reference"] = made = draft[place, "reference"] and "typed"
            self._plant((place, "reference"), "reference", "field")
            sentence = f"To compare {place} with {sites[place].pointer.lead}"
            self._comment(phrasing.TYPED if made else phrasing.ADD, place, sentence=sentence)
        chapters = world.sample(list(self.report.areas.values()), 2 * self.size["moves"])
        for place, other in zip(map(world.choice, chapters[::2]), map(world.choice, chapters[1::2]), strict=True):
            self._plant((place, "before"), "move", other)
            self._comment(phrasing.MOVE, place, other=other)

    def _figures(self) -> None:
        world, review, sites = self.world, self.review, self.report.sites
        tabled = [place for place, site in sites.items() if site.days]
        world.shuffle(tabled)
        counts, restated = self.size["counts"], self.size["restated"]
        for at, place in enumerate(tabled[:counts]):
            for _ in range(1 + max(0, self.size["amendments"] - at % 3)):
                self._plant((place, "count"), "count", self._notice(place, is_late=False))
            self._comment(phrasing.COUNT, place, guess=self._guess((place, "count")))
        for place in tabled[counts - restated // 2 :][:restated]:
            self._plant((place, "count"), "restated", late=self._notice(place, is_late=True))
            said = f"The {self.report.setting.statistics} has just put out a notice that bears on {place}. Follow it."
            review.letters.append(Letter(Comment(self._anyone(), place, said), is_late=True))
        for place in world.sample([each for each in sites if sites[each].in_conclusions], self.size["audits"]):
            self._plant((place, "audited"), "audited", str(int(review.draft[place, "audited"]) + self._error()))
            self._comment(phrasing.AUDITED, place, guess=self._guess((place, "audited")))

    def _notice(self, place: str, *, is_late: bool) -> str:
        """Add a notice that revises the count, or the last notice on it. Returns the new count."""
        review, setting, error = self.review, self.report.setting, self._error()
        old = int(review.early.get((place, "count"), review.draft[place, "count"]))
        if cited := next((each for each in reversed(review.notices) if each.place == place), None):
            slots = {"cited": cited.number, "difference": abs(error), "direction": "low" if error > 0 else "high"}
            text = self.world.choice(phrasing.AMENDED).format_map(slots)
        else:
            slots = {"site": f"{place} {setting.noun}", "measure": setting.counted, "old": old, "new": old + error}
            text = self.world.choice(phrasing.REVISED).format_map(slots)
        review.notices.append(Notice(f"RN{next(self._serials)}", place, text, is_late))
        return str(old + error)

    def _findings(self) -> None:
        sites = self.world.sample(list(self.report.sites.values()), len(self.report.sites))
        turns = [self.world.sample(list(site.topics), len(site.topics)) for site in sites]
        unused = ((site.place, topics[at]) for at in range(4) for site, topics in zip(sites, turns, strict=True))
        scripts = [
            *_first(self.size["ties"], "tie"),
            *_first(self.size["retractions"], "falls back", "reopens", "restores"),
            *_first(self.size["contests"], "outranks", "alone", "outranks two", "seconds", "is kept"),
            *_first(self.size["second thoughts"], "amends", "withdraws"),
            *_first(self.size["contests"] // 2, "praises"),
        ]
        for script, (place, topic) in zip(scripts, unused, strict=False):
            self._dispute(script, place, topic)

    def _dispute(self, script: str, place: str, topic: Topic) -> None:
        world, key = self.world, (place, topic.name)
        old, seats = self.review.draft[key], range(len(self.panel.members))
        standing = {seat: self.panel.standing(seat, self._area[place], topic) for seat in seats}
        low, middle, high = ([seat for seat in seats if standing[seat] == level] for level in range(3))
        top, second, (one, another) = world.choice(high), world.choice(middle), world.sample(low, 2)
        winner, loser = world.choice([(top, second), (top, one), (second, one)])
        wanted, rival, third, decided = world.sample([each for each in topic.wordings.split("|") if each != old], 4)
        wanted, rival = world.choice([(wanted, rival), (wanted, rival), ("", rival), (wanted, "")])

        def asks(seat: int, new: str) -> Comment:
            ways = phrasing.KEEP if new == old else phrasing.REWORD if new else phrasing.STRIKE
            return self._comment(ways, place, seat, topic=topic.name, old=old, new=new)

        def seconds(comment: Comment) -> Comment:
            made = self._comment(phrasing.SECOND, place, winner, topic=topic.name, label="{label}")
            made.cites = comment
            return made

        def writes(ways: Sequence[str], comment: Comment, *, is_late: bool) -> None:
            text = world.choice(ways).format(label="{label}", new=third)
            self.review.letters.append(Letter(Comment(comment.seat, place, text, comment), is_late))

        match script:
            case "tie":
                self.review.ties.append(Tie(place, topic, [asks(one, wanted), asks(another, rival)], is_late=False))
                self._plant(key, "open", decided)
            case "reopens":
                self.review.ties.append(tie := Tie(place, topic, [asks(one, wanted), asks(another, rival)], True))
                writes(phrasing.WITHDRAW, seconds(tie.comments[0]), is_late=True)
                self._plant(key, "open", wanted, decided)
            case "falls back":
                writes(phrasing.WITHDRAW, asks(winner, wanted), is_late=True)
                asks(loser, rival)
                self._plant(key, "retracted", wanted, rival)
            case "restores":
                writes(phrasing.WITHDRAW, asks(winner, wanted), is_late=True)
                self._plant(key, "retracted", wanted, old)
            case "amends" | "withdraws":
                writes(phrasing.AMEND if script == "amends" else phrasing.WITHDRAW, asks(winner, wanted), is_late=False)
                asks(loser, rival)
                self._plant(key, "rethought", third if script == "amends" else rival)
            case "seconds":
                seconds(asks(one, wanted))
                asks(another, rival)
                self._plant(key, "contested", wanted)
            case "praises":
                self._comment(phrasing.PRAISE, place, topic=topic.name)
            case _:
                outcome = old if script == "is kept" else wanted
                rivals = {"alone": [], "outranks two": [(one, rival), (another, third)]}.get(script, [(loser, rival)])
                for seat, new in ((winner, outcome), *rivals):
                    asks(seat, new)
                self._plant(key, "contested", outcome)

    def _plant(self, key: Key, kind: Kind, early: str | None = None, late: str | None = None) -> None:
        self.review.kinds[key] = kind
        if early is not None:
            self.review.early[key] = early
        if late is not None:
            self.review.late[key] = late

    def _comment(self, ways: Sequence[str], place: str, seat: int | None = None, **slots: object) -> Comment:
        given = self.report.setting._asdict() | {"place": place, "where": self._where(place)} | slots
        comment = Comment(self._anyone() if seat is None else seat, place, self.world.choice(ways).format_map(given))
        self.review.comments.append(comment)
        return comment

    def _where(self, place: str) -> str:
        """A section that runs on into one without a real heading is known only by its place."""
        ways = [f"the section on {place}"]
        if place not in self._before_unstyled and (section := self._numbered.get((place, "heading"))):
            table = self._numbered.get((place, "caption"))
            ways += [f"section {section}"] * 2 + [f"the section that holds Table {table}"] * bool(table)
        return self.world.choice(ways)

    def _anyone(self) -> int:
        return self.world.randrange(len(self.panel.members))

    def _error(self) -> int:
        return self.world.choice((-1, 1)) * self.world.randint(110, 390)

    def _guess(self, key: Key) -> str:
        return f"{int(self.review.early[key]) + self.world.randint(11, 99):,}"


def _first(count: int, *scripts: str) -> Iterator[str]:
    return islice(cycle(scripts), count)
