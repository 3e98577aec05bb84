"""What is wrong in the inherited workbook."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from deskwork.suites.projects.budget.model import (
    AMOUNT,
    CONTRACTS,
    EFFECT,
    INCOME,
    LAST_YEAR,
    QUANTITY,
    RATES,
    SETTINGS,
    SUMMARY,
    THIS_YEAR,
    TOTAL,
    Key,
    Model,
    letter,
    value,
)
from deskwork.tasks.family import World

TYPED, FORMULA, TEXT, ENTRY, NAME = KINDS = (
    "Typed over",
    "Wrong formula",
    "Stored as text",
    "Wrong entry",
    "Wrong name",
)


class Fault(NamedTuple):
    key: Key
    """For a defined name, the cell that it should stand for."""
    kind: str
    content: Any
    """What is there instead."""


def plant(world: World, model: Model, lines: Sequence[Key]) -> list[Fault]:
    """One fault in each of these lines, and others in the summary, the rates and the names. No row has two."""
    entries, formulas = (cycle(world.sample(ways, len(ways))) for ways in (_IN_ENTRIES, _IN_FORMULAS))
    faults = [next(formulas if at % 3 else entries)(world, model, line) for at, line in enumerate(lines)]
    faults += _in_summary(world, model)
    for code in world.sample(list(model.book[RATES]), world.size["deep faults"]):
        faults.append(_typed(model, Key(RATES, code, EFFECT)))
    for name in world.sample(list(model.book[SETTINGS]), world.size["deep faults"]):
        faults.append(Fault(Key(SETTINGS, name, THIS_YEAR), NAME, model.anchored(Key(SETTINGS, name, LAST_YEAR))))
    return faults


def _in_summary(world: World, model: Model) -> Iterator[Fault]:
    """Not in the column of staff, who may change teams."""
    teams = world.sample(list(model.book[SUMMARY])[:-1], world.size["summary faults"])
    for at, team in enumerate(teams):
        key = Key(SUMMARY, team, world.choice((CONTRACTS, INCOME)))
        last, own = len(model.book[key.column]) + 1, [model.number(line) for line in model.working(key)[0]]
        short = (2, own[-1] - 1) if last - own[-1] < own[0] - 2 else (own[0] + 1, last)
        yield (
            Fault(key, FORMULA, model.team_sum(key, TOTAL, *short)),
            Fault(key, FORMULA, model.team_sum(key, "Uplifted", 2, last)),
            _typed(model, key._replace(column="Overhead")),
        )[at % 3]


def _typed(model: Model, key: Key) -> Fault:
    return Fault(key, TYPED, round(value(model.values, key), 2))


def _reworded(model: Model, key: Key, old: str, new: str) -> Fault:
    return Fault(key, FORMULA, model.formula(key).replace(old, new))


def _slip(world: World, model: Model, line: Key) -> Fault:
    key = line._replace(column=AMOUNT[line.sheet])
    return Fault(key, ENTRY, value(model.book, key) + world.choice((-270, -180, -90, 90, 360, 900)))


def _other_months(world: World, model: Model, line: Key) -> Fault:
    key = line._replace(column="Months")
    return Fault(key, ENTRY, value(model.book, key) - world.randint(1, 2))


def _as_text(world: World, model: Model, line: Key) -> Fault:
    key = line._replace(column=world.choice((QUANTITY[line.sheet], "Months")))
    return Fault(key, TEXT, f"{value(model.book, key):g}")


def _typed_total(world: World, model: Model, line: Key) -> Fault:
    key = line._replace(column=TOTAL)
    return Fault(key, TYPED, round(value(model.values, key) * world.uniform(0.9, 0.98) / 50) * 50)


def _typed_step(world: World, model: Model, line: Key) -> Fault:
    return _typed(model, line._replace(column=world.choice(("Base", "Uplifted"))))


def _other_row(world: World, model: Model, line: Key) -> Fault:
    column, row = letter(line.sheet, QUANTITY[line.sheet]), model.number(line)
    return _reworded(model, line._replace(column="Base"), f"{column}{row}", f"{column}{row - 1 if row > 2 else 3}")


def _figure_inside(world: World, model: Model, line: Key) -> Fault:
    rate = line._replace(column="Rate")
    effect = value(model.values, Key(RATES, value(model.book, rate), EFFECT))
    lookup = f"VLOOKUP({model.address(rate)},RateTable,5,0)"
    return _reworded(model, line._replace(column="Uplifted"), lookup, f"{effect:.4g}")


def _other_column(world: World, model: Model, line: Key) -> Fault:
    return _reworded(model, line._replace(column="Uplifted"), ",5,0", ",3,0")


def _other_anchor(world: World, model: Model, line: Key) -> Fault:
    name = model.rules[line.sheet].names[0]
    return _reworded(model, line._replace(column=TOTAL), name, model.anchored(Key(SETTINGS, name, LAST_YEAR)))


def _step_skipped(world: World, model: Model, line: Key) -> Fault:
    uplifted, base = (model.address(line._replace(column=each)) for each in ("Uplifted", "Base"))
    return _reworded(model, line._replace(column=TOTAL), uplifted, base)


_IN_ENTRIES = (_slip, _as_text, _other_months, _slip)
_IN_FORMULAS = (_typed_total, _typed_step, _other_row, _figure_inside, _other_column, _other_anchor, _step_skipped)
