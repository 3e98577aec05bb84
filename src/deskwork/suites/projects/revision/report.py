"""A report, and how any version of it is laid out. A version is a value for each thing that may change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deskwork.suites.common.crowd import organisations
from deskwork.suites.projects.revision.settings import CLOSINGS, OPENINGS, TOPICS, YEARS, Setting, Topic
from deskwork.tasks.family import World

Key = tuple[str, str]
"""A place or an area, and something of it, such as `count` or `the roof`."""
Version = Mapping[Key, str]
Role = Literal["title", "chapter", "section", "bold", "caption", "text"]
CONCLUSIONS = "Conclusions"
_A_CHAPTER, _A_PARAGRAPH = 3, 5


class Pointer(NamedTuple):
    """A cross-reference to a place's table or section."""

    kind: Literal["Table", "section"]
    place: str

    @property
    def target(self) -> Key:
        return self.place, "caption" if self.kind == "Table" else "heading"

    @property
    def lead(self) -> str:
        """Its sentence, up to the number."""
        if self.kind == "Table":
            return f"the yearly figures for {self.place}, see Table "
        return f"the findings on {self.place}, see section "


class Sentence(NamedTuple):
    """One with a pointer is `text`, the target's number and a full stop."""

    key: Key
    text: str
    pointer: Pointer | None = None
    is_typed: bool = False


class Line(NamedTuple):
    """A paragraph. Those of its sentences that this version lacks are empty."""

    role: Role
    sentences: Sequence[Sentence]


class Grid(NamedTuple):
    key: Key
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Site:
    """What has a section."""

    place: str
    earlier: tuple[int, int]
    """Its counts before the last year."""
    days: tuple[int, ...]
    """Days open in each year. Empty if it has no table."""
    topics: Sequence[Topic]
    opening: str
    closing: str
    pointer: Pointer
    in_conclusions: bool


@dataclass(frozen=True)
class Report:
    setting: Setting
    sites: Mapping[str, Site]
    areas: Mapping[str, Sequence[str]]
    """The places in each chapter of the draft."""

    def chapters(self, version: Version) -> dict[str, list[str]]:
        """The places in each area, after any moves."""
        moved = {version[place, "before"]: place for place in self.sites if (place, "before") in version}
        staying = {area: [p for p in places if (p, "before") not in version] for area, places in self.areas.items()}
        return {area: [p for one in places for p in (moved.get(one), one) if p] for area, places in staying.items()}

    def blocks(self, version: Version) -> list[Line | Grid]:
        """All but the table of contents, which follows the first."""
        blocks: list[Line | Grid] = [_line("title", ("", "title"), self.setting.title)]
        for area, places in self.chapters(version).items():
            total = sum(int(version[place, "count"]) for place in places)
            opening = Sentence((area, "opening"), f"This chapter covers the sites that are managed from {area}.")
            blocks.append(_line("chapter", (area, "heading"), version[area, "title"]))
            blocks.append(Line("text", [opening, Sentence((area, "total"), self.total(area, total))]))
            blocks += (block for place in places for block in self._section(self.sites[place], version))
        blocks.append(_line("chapter", (CONCLUSIONS, "heading"), CONCLUSIONS))
        blocks.append(_line("text", (CONCLUSIONS, "opening"), "The panel draws attention to the following results."))
        repeats = [
            Sentence((CONCLUSIONS, place), self.repeat(place, int(version[place, "audited"])))
            for place, site in self.sites.items()
            if site.in_conclusions
        ]
        return blocks + [Line("text", repeats[at : at + _A_PARAGRAPH]) for at in range(0, len(repeats), _A_PARAGRAPH)]

    def total(self, area: str, count: int) -> str:
        return f"Together the {area} sites recorded {count:,} {self.setting.counted} in {YEARS[-1]}."

    def repeat(self, place: str, audited: int) -> str:
        return f"{place} stands out for its {audited:,} {self.setting.audited}."

    def caption(self, place: str) -> str:
        return f"{self.setting.counted.capitalize()} and days open at {place}"

    def _section(self, site: Site, version: Version) -> Iterator[Line | Grid]:
        place, setting = site.place, self.setting
        count, audited = int(version[place, "count"]), int(version[place, "audited"])
        found = [Sentence((place, each.name), each.says(place, version[place, each.name])) for each in site.topics]
        role: Role = "section" if version[place, "heading"] else "bold"
        yield _line(role, (place, "heading"), f"{place} {setting.noun}")
        counted = Sentence((place, "count"), f"In {YEARS[-1]} there were {count:,} {setting.counted} at {place}.")
        yield Line("text", [Sentence((place, "opening"), site.opening), counted, *found[:2]])
        if site.days:
            if version[place, "caption"]:
                yield _line("caption", (place, "caption"), self.caption(place))
            head = [f"{place} by year", *map(str, YEARS)]
            counts = [setting.counted.capitalize(), *(f"{each:,}" for each in (*site.earlier, count))]
            yield Grid((place, "table"), [head, counts, ["Days open", *map(str, site.days)]])
        claimed = Sentence((place, "audited"), f"The year brought {place} a total of {audited:,} {setting.audited}.")
        made = version[place, "reference"]
        compared = f"To compare {place} with {site.pointer.lead}" if made else ""
        reference = Sentence((place, "reference"), compared, site.pointer if made else None, made == "typed")
        yield Line("text", [claimed, *found[2:], Sentence((place, "closing"), site.closing), reference])


def numbers(blocks: Sequence[Line | Grid]) -> dict[Key, str]:
    """Those of the headings and captions."""
    found, chapter, section, table = {}, 0, 0, 0
    for line in (each for each in blocks if isinstance(each, Line)):
        key = line.sentences[0].key
        if line.role == "chapter":
            chapter, section = chapter + 1, 0
            found[key] = str(chapter)
        elif line.role == "section":
            found[key] = f"{chapter}.{(section := section + 1)}"
        elif line.role == "caption":
            found[key] = str(table := table + 1)
    return found


def sentences(blocks: Sequence[Line | Grid]) -> dict[Key, Sentence]:
    """Those of all paragraphs, in order."""
    return {each.key: each for line in blocks if isinstance(line, Line) for each in line.sentences}


def shown(sentence: Sentence, numbered: Mapping[Key, str]) -> str:
    """Its whole text."""
    return f"{sentence.text}{numbered.get(sentence.pointer.target, '')}." if sentence.pointer else sentence.text


def make(world: World, setting: Setting) -> tuple[Report, dict[Key, str]]:
    """A report, and a version of it with sound headings, captions and cross-references."""
    count = world.size["sections"]
    names = [each.split()[0] for each in organisations(world, count + count // _A_CHAPTER)]
    places = names[:count]
    areas = {area: places[at * _A_CHAPTER : (at + 1) * _A_CHAPTER] for at, area in enumerate(names[count:])}
    tabled = [place for chapter in areas.values() for place in world.sample(chapter, _A_CHAPTER - 1)]
    counts = iter(world.sample(range(14_000, 90_000), 3 * count))
    sites, version = {}, {(area, "title"): f"The {area} area" for area in areas}
    for at, place in enumerate(places):
        pool = tabled if at % 2 else places
        other = next(each for each in world.sample(pool, 2) if each != place)
        sites[place] = site = Site(
            place,
            (next(counts), next(counts)),
            tuple(world.randint(240, 360) for _ in YEARS) if place in tabled else (),
            world.sample(TOPICS, 4),
            world.choice(OPENINGS).format(place),
            world.choice(CLOSINGS).format(place),
            Pointer("Table" if at % 2 else "section", other),
            in_conclusions=at % _A_CHAPTER > 0,
        )
        version |= {(place, each.name): world.choice(each.wordings.split("|")) for each in site.topics}
        version |= {(place, "count"): str(next(counts)), (place, "audited"): str(world.randint(1400, 9000))}
        version |= {(place, "heading"): "styled", (place, "caption"): "there", (place, "reference"): "field"}
    return Report(setting, sites, areas), version


def _line(role: Role, key: Key, text: str) -> Line:
    return Line(role, [Sentence(key, text)])
