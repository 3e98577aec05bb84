"""The budget's lines, and what the teams ask to have changed in them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import Any, Literal, NamedTuple

from deskwork.suites.common.crowd import crowd, organisations
from deskwork.suites.office.names import Person
from deskwork.suites.projects.budget import faults, rates
from deskwork.suites.projects.budget.faults import ENTRY, Fault
from deskwork.suites.projects.budget.model import (
    AMOUNT,
    CONTRACTS,
    INCOME,
    LAST_YEAR,
    LEDGERS,
    QUANTITY,
    RATES,
    RISE,
    SETTINGS,
    STAFF,
    SUMMARY,
    THIS_YEAR,
    TOTAL,
    Book,
    Key,
    Model,
    changed,
    value,
)
from deskwork.suites.projects.budget.rates import LATE, MIDWAY, Notice, Rate
from deskwork.suites.projects.budget.settings import MEANINGS, SETTINGS_BY_INSTANCE, Setting
from deskwork.tasks.family import World

_PREFIXES = {STAFF: "ST", CONTRACTS: "CT", INCOME: "IN"}
_AMOUNTS = {STAFF: range(24_000, 58_000, 10), CONTRACTS: range(1800, 9000, 10), INCOME: range(1500, 3900, 10)}
_QUANTITIES = {STAFF: (0.2, 0.4, 0.6, 0.8, 1.0), CONTRACTS: range(1, 9), INCOME: range(1, 9)}


class Team(NamedTuple):
    head: Person
    deputy: Person


class Step(NamedTuple):
    """One message of a request, with the value that stands after it."""

    kind: Literal["ask", "adjust", "withdraw", "restore"]
    value: Any
    arrives: str = ""


@dataclass(frozen=True)
class Request:
    """To change one cell. Each of its later messages cites only the one before, by its date."""

    key: Key
    sender: Person
    steps: list[Step]
    like: str = ""
    """The person whose salary it asks to match."""
    is_premature: bool = False
    """Whether it is about the year after."""


@dataclass(frozen=True, eq=False)
class Budget:
    setting: Setting
    band: int
    manager: Person
    predecessor: Person
    teams: Mapping[str, Team]
    rates: Sequence[Rate]
    other_rates: Sequence[Rate]
    register: Book
    """The inherited inputs, as they should have been."""
    faults: Sequence[Fault]
    fixed: Sequence[Key]
    requests: Sequence[Request]
    void: Sequence[Request]
    """Those that do not count."""
    new: Mapping[Key, Any]
    decisions: Mapping[Key, int]
    """What only the manager can say."""

    def book(self, events: Collection[str]) -> Book:
        """The right inputs, once these events have fired."""
        updates = {**self.new, **self.decisions}
        for request in self.requests:
            updates[request.key] = [each for each in request.steps if each.arrives in ("", *events)][-1].value
        for rate in self.rates:
            terms = _terms(self.setting, rate.standing(events), self.band)
            updates |= {Key(RATES, rate.code, column): figure for column, figure in terms.items()}
        return changed(self.register, updates)

    def changed_by(self, event: str) -> list[Key]:
        """The cells that an event changes."""
        restated = [Key(RATES, each.code, RISE) for each in self.rates if each.chain[-1].arrives == event]
        return restated + [each.key for each in self.requests if each.steps[-1].arrives == event]

    def model(self, book: Book) -> Model:
        """These inputs under this budget's rules."""
        return Model(book, self.setting.rules)

    def name(self, key: Key) -> str:
        """The person or firm in a cell's line."""
        at = key._replace(column="Name")
        return str(value(self.register, at) or self.new[at])

    @cached_property
    def new_lines(self) -> list[Key]:
        return [key for key in self.new if key.column == "Name"]


def make(world: World) -> Budget:
    """The budget of this instance, at this size."""
    setting, size, band = SETTINGS_BY_INSTANCE[world.instance - 1], world.size, world.randrange(3)
    used, unused = rates.make(world, setting, band)
    people = iter(crowd(world, 2 + 2 * size["teams"] + size[STAFF] + size["new lines"]))
    manager, predecessor = islice(people, 2)
    teams = {name: Team(*islice(people, 2)) for name in world.sample(setting.teams, size["teams"])}
    ledgers, new = _lines(world, people, list(teams), used)
    book: Book = {
        SUMMARY: {team: {} for team in (*teams, TOTAL)},
        **ledgers,
        RATES: {each.code: {"Covers": each.covers, **_terms(setting, each.last_year, band - 1)} for each in used},
        SETTINGS: _settings(world, setting),
    }
    # No line has two matters, so that each can be told from the others.
    every = [Key(sheet, line, "Name") for sheet in LEDGERS for line in book[sheet]]
    free = iter(world.sample(every, len(every)))
    values = Model(book, setting.rules).values
    totals = [line._replace(column=TOTAL) for line in islice(free, size["fixed"])]
    book = changed(book, {key: round(value(values, key) * world.uniform(0.9, 0.98) / 50) * 50 for key in totals})
    planted = faults.plant(world, Model(book, setting.rules), list(islice(free, size["faults"])))
    asking = _Asking(world, setting, book, teams, planted)
    requests = asking.requests(list(islice(free, size["requests"])))
    void = [asking.void(line, at) for at, line in enumerate(islice(free, size["void requests"]), world.randrange(3))]
    amounts = [line._replace(column=AMOUNT[line.sheet]) for line in islice(free, size["questions"])]
    decided = {key: value(book, key) + world.randrange(210, 2400, 10) for key in amounts}
    return Budget(
        setting, band, manager, predecessor, teams, used, unused, book, planted, totals, requests, void, new, decided
    )


def _terms(setting: Setting, notice: Notice, band: int) -> dict[str, float]:
    return {RISE: notice.tenths[band] / 10, "Months": rates.months(setting, notice.starts)}


def _settings(world: World, setting: Setting) -> dict[str, dict[str, Any]]:
    names = [*(name for rule in setting.rules.values() for name in rule.names), "OverheadRate"]
    drawn = ((name, MEANINGS[name][0], world.sample(MEANINGS[name][1], 2)) for name in names)
    return {name: {"Meaning": meaning, THIS_YEAR: now, LAST_YEAR: then} for name, meaning, (now, then) in drawn}


def _lines(
    world: World, people: Iterator[Person], teams: Sequence[str], used: Sequence[Rate]
) -> tuple[Book, dict[Key, Any]]:
    """The three ledgers, in each of which every team has a line, and the cells of the lines that are to be added."""
    size = world.size
    count = sum(size[sheet] for sheet in LEDGERS) + size["new lines"]
    firms = iter(organisations(world, count - size[STAFF], ("Services", "Partners", "Group", "Company", "Associates")))
    numbers = iter(world.sample(range(1000, 10_000), count))
    codes = {sheet: cycle([each.code for each in used if each.is_pay == (sheet == STAFF)]) for sheet in LEDGERS}

    def line(sheet: str, team: str, months: int) -> tuple[str, dict[str, Any]]:
        return f"{_PREFIXES[sheet]}-{next(numbers)}", {
            "Name": next(people).name if sheet == STAFF else next(firms),
            "Team": team,
            "Rate": next(codes[sheet]),
            AMOUNT[sheet]: world.choice(_AMOUNTS[sheet]),
            QUANTITY[sheet]: world.choice(_QUANTITIES[sheet][1:]),
            "Months": months,
        }

    ledgers: Book = {}
    for sheet in LEDGERS:
        lines = (line(sheet, team, min(12, world.randint(5, 36))) for team in islice(cycle(teams), size[sheet]))
        ledgers[sheet] = dict(sorted(lines, key=lambda each: each[0]))
    new: dict[Key, Any] = {}
    for sheet in islice(cycle((STAFF, CONTRACTS, STAFF, INCOME)), size["new lines"]):
        name, cells = line(sheet, world.choice(teams), world.randint(3, 11))
        new |= {Key(sheet, name, column): content for column, content in cells.items()}
    return ledgers, new


@dataclass(frozen=True)
class _Asking:
    world: World
    setting: Setting
    book: Book
    teams: Mapping[str, Team]
    faults: Sequence[Fault]

    def requests(self, lines: Sequence[Key]) -> list[Request]:
        """The first stands as it was made, and some are followed up with each event."""
        size, found = self.world.size, []
        for at, line in enumerate(lines):
            team = self.teams[self.book[line.sheet][line.row]["Team"]]
            request = self._request(line, team.deputy if at % 2 and line.sheet in self.setting.deputies else team.head)
            for _ in range(at % (size["chain"] + 1)):
                request.steps.append(self._follow_up(request))
            found.append(request)
        for at, request in enumerate(self.world.sample(found[1:], size["afterthoughts"])):
            request.steps.append(self._follow_up(request)._replace(arrives=(LATE, MIDWAY)[at % 2]))
        return found

    def void(self, line: Key, turn: int) -> Request:
        """From a deputy who has no say, from another team's head, or about the wrong year."""
        own = self.book[line.sheet][line.row]["Team"]
        key = line._replace(column=self.world.choice((AMOUNT[line.sheet], QUANTITY[line.sheet])))
        steps = [Step("ask", self._other(key, value(self.book, key)))]
        if turn % 3 == 0:
            return Request(key, self.teams[own].head, steps, is_premature=True)
        if turn % 3 == 1 and line.sheet not in self.setting.deputies:
            return Request(key, self.teams[own].deputy, steps)
        return Request(key, self.world.choice([team.head for name, team in self.teams.items() if name != own]), steps)

    def _request(self, line: Key, sender: Person) -> Request:
        cells, is_staff = self.book[line.sheet][line.row], line.sheet == STAFF
        columns = [
            AMOUNT[line.sheet],
            QUANTITY[line.sheet],
            *["Months"] * (cells["Months"] == 12),
            *["Team"] * is_staff,
        ]
        key = line._replace(column=self.world.choice(columns))
        # A salary that is to be matched is one that the workbook has wrong.
        peers = [each.key for each in self.faults if each.kind == ENTRY and each.key.column == key.column == "Salary"]
        if peers and value(self.book, peer := self.world.choice(peers)) > cells["Salary"]:
            return Request(key, sender, [Step("ask", value(self.book, peer))], like=self.book[STAFF][peer.row]["Name"])
        return Request(key, sender, [Step("ask", self._other(key, cells[key.column]))])

    def _follow_up(self, request: Request) -> Step:
        if request.steps[-1].kind == "withdraw":
            return Step("restore", request.steps[-2].value)
        if request.key.column == "Team" or self.world.random() < 0.25:
            return Step("withdraw", value(self.book, request.key))
        return Step("adjust", self._other(request.key, request.steps[-1].value))

    def _other(self, key: Key, now: Any) -> Any:
        """A value that is neither this one nor the register's."""
        choices: Sequence[Any] = _QUANTITIES[key.sheet]
        if key.column == AMOUNT[key.sheet]:
            choices = [now + step * 60 for step in (-4, -3, -2, 2, 3, 5, 8, 11, 15)]
        elif key.column in ("Team", "Months"):
            choices = list(self.teams) if key.column == "Team" else range(3, 11)
        return self.world.choice([each for each in choices if each not in (now, value(self.book, key))])
