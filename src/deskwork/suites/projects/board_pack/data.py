"""The group's units and people. Each unit's result is drawn first, and its papers are made to lead to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from deskwork.suites.common.crowd import crowd, organisations
from deskwork.suites.common.paperwork import Matter, Numbers, Paper, moves, worded
from deskwork.suites.office.names import Person, long_date
from deskwork.suites.projects.board_pack import wordings
from deskwork.suites.projects.board_pack.figures import Figures, Line, pounds
from deskwork.suites.projects.board_pack.settings import SETTINGS, Setting
from deskwork.tasks.family import World

REVIEWED, AUDITED = "returns reviewed", "audit answered"
EVENTS = (REVIEWED, AUDITED)
QUARTER_END, TODAY = date(2031, 9, 30), date(2031, 11, 4)
ROLES = ("Finance Director", "Auditor", "Controller", "Secretary")
Heard = Collection[str]
"""The events that someone knows of."""


@dataclass(eq=False)
class Unit:
    name: str
    code: str
    budget: int
    division: Matter
    adjustment: Matter
    manager: Person
    said: list[str]
    """Its entry in the register."""
    returns: list[Paper] = field(default_factory=list)
    """From the newest back to the one that counts."""
    unadjusted: int = 0
    party: "Unit | None" = None
    """Whom its return reports dealings with."""
    allowed: int = 0
    """What the Finance Director counts of a disputed invoice."""
    interested: Person | None = None

    @property
    def town(self) -> str:
        return self.name.split()[0]

    @property
    def entry(self) -> Paper:
        return Paper(self.name, self.name, "Entries", "Register entry", self.said)

    def line(self, heard: Heard) -> Line:
        change = _amount(self.adjustment.as_of(heard))
        return Line(self.name, self.division.as_of(heard), self.budget, self.unadjusted + change, bool(change))


@dataclass(frozen=True, eq=False)
class Group:
    setting: Setting
    limit: int
    divisions: Sequence[str]
    members: Sequence[Unit]
    listed: Sequence[Unit]
    """Those in the inherited workbook."""
    bought: Sequence[Unit]
    """Those that the Secretary's mail names."""
    outsiders: Sequence[Unit]
    cast: dict[str, Person]
    directors: Sequence[Person]
    board: Paper
    people: Sequence[Person]
    """Everyone in the address book."""
    others: Sequence[Paper]
    """Returns that do not count."""

    def figures(self, heard: Heard = EVENTS) -> Figures:
        return Figures(self.setting, self.limit, self.divisions, [each.line(heard) for each in self.members])

    def address(self, person: Person) -> str:
        return f"{person.first[0]}.{person.last}@{self.setting.host}.example".lower()

    def recipients(self, figures: Figures) -> list[Person]:
        """Who gets a pack with these figures."""
        names = {each.name for each in figures.exceptions}
        units = [each for each in (*self.members, *self.outsiders) if each.name in names]
        barred = [each.interested for each in units if self.setting.withholds]
        managers = [each.manager for each in units if self.setting.tells_managers]
        return [*(each for each in self.directors if each not in barred), *managers]


def _change(amount: int) -> str:
    return f"{'raised' if amount > 0 else 'reduced'} by {pounds(abs(amount))}"


def _amount(change: str) -> int:
    return int(change.partition("£")[2].replace(",", "") or 0) * (1 if change.startswith("raised") else -1)


class _Maker:
    def __init__(self, world: World) -> None:
        self.world, self.size, self.setting = world, world.size, SETTINGS[world.instance - 1]
        self.numbers, self.limit = Numbers(world), world.randint(5, 7)
        self.divisions = sorted(world.sample(wordings.DIVISIONS, self.size["divisions"]))
        count = self.size["units"] + self.size["sold"] + 2 * self.size["bought"]
        self.towns = [each.split()[0] for each in organisations(world, count)]
        self.people = crowd(world, len(ROLES) + self.size["directors"] + 3 + 2 * count)
        self.unnamed = iter(self.people)
        self.others: list[Paper] = []
        self.namesakes: list[Unit] = []

    def days(self, day: date) -> dict[str, str]:
        before, after = (day + timedelta(sign * self.world.randint(2, 25)) for sign in (-1, 1))
        return {"before": long_date(before), "after": long_date(after)}

    def unit(self, standing: str, division: str = "") -> Unit:
        """With a namesake outside the group, whose ledger its entry mentions."""
        world, town, manager = self.world, self.towns.pop(), next(self.unnamed)
        name, division = f"{town} {self.setting.unit}", division or world.choice(self.divisions)
        code, other = self.numbers.draw("LG"), self.numbers.draw("LG")
        said = [
            worded(world, standing, **self.days(QUARTER_END)),
            worded(world, wordings.LEDGER, code=code, other=other),
            worded(world, wordings.PLACED, division=division),
            worded(world, wordings.MANAGED, manager=manager.name, other=next(self.unnamed).name),
        ]
        placed = Matter(moves("Notices"), name, division, self.divisions, QUARTER_END)
        changes = [_change(sign * world.randint(2000, 9000)) for sign in (1, 1, -1, -1)]
        adjustment = Matter(wordings.RESTATEMENTS, code, "", changes, QUARTER_END)
        budget = 1000 * world.randint(180, 640)
        outside = [worded(world, wordings.OUTSIDE), f"It reports as ledger {other}."]
        self.namesakes.append(
            Unit(f"{town} {self.setting.namesake}", other, budget, placed, adjustment, manager, outside)
        )
        return Unit(name, code, budget, placed, adjustment, manager, world.sample(said, len(said)))

    def result(self, unit: Unit, is_exception: bool) -> int:
        """An actual figure that is clearly on one side of the limit."""
        world, sign = self.world, self.world.choice(self.setting.watched)
        least = 1 - self.limit - 5 * (len(self.setting.watched) == 1)
        percent = (
            world.uniform(self.limit + 0.4, self.limit + 5) if is_exception else world.uniform(least, self.limit - 0.4)
        )
        return round(unit.budget * (1 + sign * percent / 100))

    def restate(self, unit: Unit, event: str, *, is_exception: bool) -> None:
        while (actual := self.result(unit, is_exception)) in (unit.unadjusted, unit.line(EVENTS).actual):
            pass
        unit.adjustment.values = [_change(actual - unit.unadjusted)]
        unit.adjustment.overturn(self.world, self.numbers, event, TODAY)

    def filing(self, unit: Unit, standing: str, age: int, amount: int = 0, said: Sequence[str] = ()) -> Paper:
        world, key = self.world, self.numbers.draw("RT")
        guess, other = (round(unit.budget * world.uniform(0.85, 1.15)) for _ in range(2))
        slots = {"measure": self.setting.measure, "amount": pounds(amount or guess), "other": pounds(other)}
        rest = [*(said or [self.one_off(wordings.NO_ONE_OFF)[1]]), worded(world, wordings.STANDINGS[standing])]
        filed = TODAY - timedelta(age)
        title = f"Ledger {unit.code}: {'third' if filed > QUARTER_END else 'second'} quarter, return {key}"
        sentences = [worded(world, wordings.REPORTED, **slots), *world.sample(rest, len(rest))]
        return Paper(key, title, "Returns", f"Filed {long_date(filed)}", sentences)

    def one_off(self, ways: str) -> tuple[int, str]:
        amount = 10 * self.world.randint(300, 2400)
        return amount, worded(self.world, ways, amount=pounds(amount))

    def file(self, unit: Unit, members: Sequence[Unit], outsiders: Sequence[Unit], *, disputed: bool) -> None:
        """Give a member the returns that lead to its unadjusted figure."""
        world, is_one_off = self.world, self.world.random() < 0.5
        amount, sentence = self.one_off(wordings.ONE_OFF if is_one_off else wordings.NO_ONE_OFF)
        reported, said = unit.unadjusted + amount * (is_one_off and self.setting.drops_one_offs), [sentence]
        if world.random() < 0.5:
            is_internal, amount = world.random() < 0.6, 10 * world.randint(300, 2400)
            unit.party = world.choice(
                [each for each in world.sample(members if is_internal else outsiders, 2) if each is not unit]
            )
            reported += amount * (is_internal and self.setting.drops_internal)
            said.append(worded(world, wordings.DEALINGS, amount=pounds(amount), party=unit.party.name))
        if disputed:
            unit.allowed = 50 * world.randint(60, 190)
            reported -= unit.allowed
            said.append(worded(world, wordings.DISPUTED, amount=pounds(100 * world.randint(110, 260))))
        later = world.choices(["rejected", "waiting"], k=world.choice((0, world.randrange(self.size["chain"] + 1))))
        *ages, age, older = sorted(world.sample(range(18, 33), len(later) + 2))
        unit.returns = [
            *map(self.filing, [unit] * len(later), later, ages),
            self.filing(unit, "accepted", age, reported, said),
        ]
        self.others += [self.filing(unit, "accepted", each) for each in (older, 115)]

    def board(self, directors: Sequence[Person]) -> Paper:
        world = self.world
        seats = [(each, wordings.SERVES) for each in directors]
        seats += [(next(self.unnamed), wordings.DOES_NOT_SERVE) for _ in range(3)]
        said = [
            worded(world, ways, name=each.name, **self.days(TODAY)) for each, ways in world.sample(seats, len(seats))
        ]
        return Paper("board", "The board", "Governance", f"As of {long_date(TODAY)}", said)


def make(world: World) -> Group:
    """A draw in which two units or divisions tie is made again, since their order would be open."""
    while (group := _drawn(world)).figures().has_tie:
        pass
    return group


def _drawn(world: World) -> Group:
    """The auditor's restatements take units over the limit and back under it, by turns."""
    maker, size = _Maker(world), world.size
    cast = {role: next(maker.unnamed) for role in ROLES}
    directors = [next(maker.unnamed) for _ in range(size["directors"])]
    settled = [maker.unit(wordings.STAYS, each) for each in maker.divisions]
    movable = [maker.unit(wordings.STAYS) for _ in range(size["units"] - len(settled))]
    joined, late = (
        [maker.unit(each) for _ in range(size["bought"])] for each in (wordings.JOINED, wordings.JOINED_LATE)
    )
    sold = [maker.unit(wordings.LEFT) for _ in range(size["sold"])]
    members, outsiders = _by_name([*settled, *movable, *joined]), [*sold, *late, *maker.namesakes]
    for unit in world.sample(movable, size["units"] // 6):
        unit.division.debate(world, maker.numbers, world.randint(1, size["chain"]), QUARTER_END - timedelta(21))
    for unit in world.sample(members, size["units"] // 4):
        unit.adjustment.debate(world, maker.numbers, world.randint(1, size["chain"]), TODAY)
    shuffled, disputed = world.sample(members, len(members)), world.sample(members, size["questions"])
    over, under = shuffled[: size["exceptions"]], shuffled[size["exceptions"] :]
    for unit in members:
        unit.unadjusted = maker.result(unit, unit in over) - _amount(unit.adjustment.as_of(()))
        maker.file(unit, members, outsiders, disputed=unit in disputed)
    maker.others += [maker.filing(each, "accepted", world.randint(18, 32)) for each in outsiders]
    for unit in world.sample(members, size["reviews"]):
        maker.restate(unit, REVIEWED, is_exception=unit in over)
    turned = [each for pair in zip(under, over, strict=False) for each in pair][: size["restatements"]]
    for unit in turned:
        maker.restate(unit, AUDITED, is_exception=unit in under)
    for unit, director in zip([*turned, under[-1]], world.sample(directors, len(turned) + 1), strict=True):
        unit.interested = director
    for unit in members:
        ways, named = wordings.INTEREST if unit.interested else wordings.NO_INTEREST, world.choice(directors)
        unit.said.insert(world.randint(1, 4), worded(world, ways, director=(unit.interested or named).name))
    listed, bought = _by_name([*settled, *movable, *sold]), _by_name([*joined, *late])
    board, people = maker.board(directors), sorted(maker.people, key=lambda each: each.last)
    return Group(
        maker.setting,
        maker.limit,
        maker.divisions,
        members,
        listed,
        bought,
        outsiders,
        cast,
        directors,
        board,
        people,
        maker.others,
    )


def _by_name(units: Sequence[Unit]) -> list[Unit]:
    return sorted(units, key=lambda each: each.name)
