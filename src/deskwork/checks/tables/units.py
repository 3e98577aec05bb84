"""The unit, currency and scale that a header, a label or a cell names, and what they make of an expected figure."""

import math
import re
from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache
from typing import NamedTuple

from deskwork.checks.values import AnyOf, Duration, Entry, Money, Percent, Quantity, Value
from deskwork.checks.values.amounts import Amount
from deskwork.checks.values.money import CURRENCY_NAMES
from deskwork.checks.values.notation import in_figures
from deskwork.checks.values.numbers import SCALES
from deskwork.checks.values.quantities import SPELLINGS, converted

Measure = tuple[str, str]
"""A kind and a name, such as ("length", "mile") or ("money", "EUR")."""

_TIMES = {
    "second": "s sec second",
    "minute": "m min minute",
    "hour": "h hr hour",
    "day": "d day",
    "week": "wk week",
    "month": "mo month",
    "year": "yr year",
}
_PERCENT = ("share", "percent")
_POWERS = SCALES | {"k": 3, "mio": 6, "mln": 6, "b": 9}
_SCALE = re.compile(
    rf"(?<![\w'’.,])(?<!\d )(?a:({'|'.join(_POWERS)}))s?\b"
    r"|(?:[x×]\s?1[,. ]?|(?<![\d,.])(?<!\d )['’]?|\b1,?(?=000s))(000)s?\b",
    re.IGNORECASE,
)
_CELL_SCALE = re.compile(rf"\d(?:\s?((?ai:{'|'.join(SCALES)}))|([kKMB]))\b")
_EXPLICIT = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|(?:\bin |, )([^(),]+)$", re.IGNORECASE)
# Outside brackets, these are more often words than units.
_WORDS_TOO = re.compile(r"(?:min|second|day|week|month|year|cup|foot|yard|[a-z])s?|in")
_MEASURED = {"time", *(kind for kind, _ in SPELLINGS.values())}
_SYSTEMS_DIFFER = {"length", "mass", "area", "speed", "temperature"}


class Unit(NamedTuple):
    """`EUR million per year`, in parts. A part that is not named is empty, and one that is unclear has all readings."""

    measures: tuple[Measure, ...] = ()
    per: tuple[Measure, ...] = ()
    scales: tuple[float, ...] = ()
    sure: bool = False
    """The measure is plainly given as the unit, and is not just a word among others."""

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset(kind for kind, _ in self.measures)

    def over(self, other: "Unit") -> "Unit":
        """This unit, with the other's parts where it has none."""
        sure = self.sure if self.measures else other.sure
        return Unit(self.measures or other.measures, self.per or other.per, self.scales or other.scales, sure)


NO_UNIT = Unit()


def declared(unit: str) -> Unit:
    """The unit that an author wrote. A word that is not known here, such as `stars`, is a kind of its own."""
    found = _parse(unit, frozenset(), every=True)
    if re.search(r"\bm\b", unit) and found.kinds == {"length", "time"}:
        found = found._replace(measures=(("length", "meter"),))
    unknown = () if found.scales or found.per else ((unit, unit),)
    return Unit(found.measures or unknown, found.per, found.scales or (1,), sure=True)


def unit_of(value: Value) -> Unit:
    """The unit that an expected value has of itself."""
    match value:
        case Money():
            return Unit((("money", value.currency),), sure=True)
        case Percent():
            return Unit((_PERCENT,), sure=True)
        case Quantity() | Duration():
            return declared(value.unit)._replace(per=(), scales=())
    return NO_UNIT


@lru_cache(maxsize=4096)
def in_heading(text: str, kinds: frozenset[str] = frozenset(), *, explicit: bool = False) -> Unit:
    """The unit in `Pace (min/km)` or `Sales in $m`, and unless `explicit`, that in `Total miles`.

    `kinds` are those that are expected, which settle what a single letter stands for.
    """
    text = text[:200]
    found = NO_UNIT
    for part in _EXPLICIT.finditer(text):
        named = _parse(part[1] or part[2] or part[3] or "", kinds)
        # A remark such as `(converted from miles)` is only a part of what the heading says.
        found = found.over(named if named.sure or explicit else named._replace(measures=()))
    return found if explicit else found.over(_parse(text, kinds, among_words=True)._replace(sure=False))


@lru_cache(maxsize=4096)
def in_cell(text: str, kinds: frozenset[str] = frozenset()) -> Unit:
    """The units that stand with a cell's figures."""
    text = in_figures(text[:200], scales=not kinds - {"money"})
    scale = _CELL_SCALE.search(text)
    rest = re.sub(r"(?<![^\W\d_])(?<!per )(?<!/)\d[\d.,:]*|[-−+~≈()]", " ", _CELL_SCALE.sub("0", text))
    scales = (10.0 ** (_POWERS | {"m": 6})[(scale[1] or scale[2]).lower()],) if scale else ()
    return _parse(rest, kinds - {"money"})._replace(scales=scales)


def misnames(title: str, units: Sequence[Unit], *, in_passing: bool = False) -> bool:
    """Whether a chart's title names a unit that is none of these.

    A title that speaks of other things too, `in_passing`, must name one of their kind, and plainly.
    """

    def differs(own: Unit) -> bool:
        named = in_heading(title, own.kinds, explicit=in_passing)
        if in_passing:
            named = named._replace(sure=False) if named.sure else NO_UNIT
        is_another = _apart(_of_kinds(own, named), _of_kinds(named, own))
        return is_another or _cannot_be(own, named) or _scales_apart(own, named)

    return bool(units) and all(map(differs, units))


def restated(value: Value, entry: Entry, unit: Unit) -> Value | None:
    """The figure that this cell must hold, given what it and its heading name. None if no figure would be right.

    `unit` is that of the expected value, where the value does not say.
    """
    if type(value) is AnyOf:
        choices = [each for choice in value.choices if (each := restated(choice, entry, unit))]
        return AnyOf(*choices) if choices else None
    if not isinstance(value, Amount) or math.isinf(value.tolerance):
        return value
    inherent = unit_of(value)
    own = inherent.over(unit if not inherent.measures or not _apart_in_kind(inherent, unit) else NO_UNIT)
    cell, heading = in_cell(entry.text, own.kinds), in_heading(entry.heading, own.kinds)
    if isinstance(value, Quantity):  # It converts a pace by itself.
        own = own._replace(per=())
    # `Price (kg)` is the price of a kilogram.
    if own.kinds == {"money"} and not heading.kinds & {"money", "share"}:
        heading = heading._replace(measures=())
    if _cannot_be(own, cell) or _cannot_be(own, heading) or _contradicts(heading, cell):
        return None
    named = cell.over(heading)
    conversion = 1 if inherent.measures else _conversion(own, named)
    if conversion is None:
        return None
    # A scale in the cell is read with its figure. Of a plain number, nothing says whether it is in the heading's scale.
    scales = own.scales or ((1,) if inherent.measures else (1, *heading.scales))
    divisor = 1 if cell.scales or not heading.scales else heading.scales[0]
    factors = [scale / divisor for scale in scales] + [1] * (not named.scales)
    if not inherent.measures and _PERCENT in own.measures and _PERCENT in cell.measures:
        factors.append(0.01)
    return AnyOf(*(_times(value, factor * conversion, conversion != 1) for factor in dict.fromkeys(factors)))


def _times(value: Amount, factor: float, is_converted: bool) -> Amount:
    if factor == 1:
        return value
    scaled = copy(value)
    scaled.amount = value.amount * factor
    scaled.tolerance = max(value.tolerance * factor, abs(scaled.amount) * 0.005 * is_converted)
    return scaled


def _conversion(own: Unit, named: Unit) -> float | None:
    """What a figure is multiplied by to be in the named unit."""
    ours, theirs = _of_kinds(own, named), _of_kinds(named, own)
    if not _apart(ours, theirs):
        return 1
    kind, source = ours[0]
    target = next(name for other, name in theirs if other == kind)
    return None if kind in ("money", "temperature") else converted(1, source, target)


def _cannot_be(own: Unit, named: Unit) -> bool:
    """Whether it names another kind of thing, or a rate per something else."""
    return (named.sure and _apart_in_kind(own, named)) or _apart(_of(own.per, named.per), _of(named.per, own.per))


def _contradicts(heading: Unit, cell: Unit) -> bool:
    """`$5` under `Price (£)` does, and `5 km` under `Distance (miles)`. `900 m` under `Distance (km)` does not."""
    above, below = _of_kinds(heading, cell), _of_kinds(cell, heading)
    if not (heading.sure and _apart(above, below)):
        return False
    kind = above[0][0]
    if kind not in _SYSTEMS_DIFFER:
        return kind == "money"
    ratios = (converted(1, name, above[0][1]) for other, name in below if other == kind)
    return not any(f"{ratio:e}".startswith("1.000000") for ratio in ratios)


def _apart(one: tuple[Measure, ...], other: tuple[Measure, ...]) -> bool:
    return bool(one and other) and set(one).isdisjoint(other)


def _apart_in_kind(one: Unit, other: Unit) -> bool:
    return bool(one.kinds and other.kinds) and one.kinds.isdisjoint(other.kinds)


def _scales_apart(one: Unit, other: Unit) -> bool:
    return bool(one.scales and other.scales) and set(one.scales).isdisjoint(other.scales)


def _of(measures: tuple[Measure, ...], others: tuple[Measure, ...]) -> tuple[Measure, ...]:
    """Those that are of a kind with one of the others."""
    return tuple(each for each in measures if any(each[0] == kind for kind, _ in others))


def _of_kinds(unit: Unit, other: Unit) -> tuple[Measure, ...]:
    return _of(unit.measures, other.measures)


def _parse(text: str, kinds: frozenset[str], *, every: bool = False, among_words: bool = False) -> Unit:
    """The units in a text. One that follows a number, as in `10 km race` and `per 100 g`, is no unit of the figures."""
    text = re.sub(r"\bin\s(?=\S)|\b[hm]{1,2}(?::[ms]{2})+\b", " ", " ".join(text.lower().split()))
    if among_words or kinds & _MEASURED:
        text = re.sub(r"\b(?:[kb]|mn)\b", "_", text)  # Vitamin B, Potassium (K), Manganese (Mn).
    scales = [10.0 ** _POWERS[found[1]] if found[1] else 1e3 for found in _SCALE.finditer(text)]
    text = _SCALE.sub(" ", text)
    tokens = list(_spelling().finditer(text))
    priced = "money" in kinds or any(_readings(token["unit"])[0][0] == "money" for token in tokens)
    measures: list[Measure] = []
    per: list[Measure] = []
    for token in tokens:
        spelling, readings = token["unit"], _readings(token["unit"])
        if token["number"] or (among_words and not token["per"] and _WORDS_TOO.fullmatch(spelling)):
            continue
        if token["per"] or (not every and "time" not in kinds and spelling in ("day", "week", "month", "year")):
            per += readings
        elif spelling == "m" and priced:
            scales.append(1e6)
        elif every or not re.fullmatch(r"""[a-z"″”]|in""", spelling):
            measures += readings
        else:
            measures += [each for each in readings if each[0] in kinds]
    if len(measures) == 1 and measures[0][0] == "length" and per == [("time", "hour")]:
        measures, per = [("speed", f"{measures[0][1]}/hour")], []
    sure = not re.search(r"\w", _spelling().sub("", text))
    return Unit(tuple(measures), tuple(per), tuple(scales[:1]), sure and bool(measures))


@cache
def _measures() -> dict[str, list[Measure]]:
    known: dict[str, list[Measure]] = {spelling: [_PERCENT] for spelling in ("%", "percent", "per cent", "pct")}
    pairs = [
        *((sign, ("money", code)) for code, signs in CURRENCY_NAMES.items() for sign in signs),
        *((spelling, measure) for spelling, measure in SPELLINGS.items() if measure[0] != "pace"),
        *((spelling, ("time", name)) for name, spellings in _TIMES.items() for spelling in spellings.split()),
        *((sign, ("temperature", name)) for sign in ("°", "deg", "degree") for name in ("degC", "degF")),
    ]
    for spelling, measure in pairs:
        if measure not in known.setdefault(spelling, []):
            known[spelling].append(measure)
    return known


def _readings(spelling: str) -> list[Measure]:
    forms = dict.fromkeys((spelling, spelling.removesuffix("s")))
    return [measure for form in forms for measure in _measures().get(form, ())]


@cache
def _spelling() -> re.Pattern[str]:
    def pattern(spelling: str) -> str:
        start, end = r"(?<![^\W\d])(?<!\w['’])" * spelling[0].isalpha(), r"(?!\w)" * spelling[-1].isalnum()
        return start + re.escape(spelling) + "s?" * (len(spelling) > 1 and spelling[-1].isalpha()) + end

    units = "|".join(map(pattern, sorted(_measures(), key=lambda spelling: (-len(spelling), spelling))))
    return re.compile(rf"(?P<per>(?:/|\bper\b(?! cent))\s?)?(?P<number>\d[\s-]?)?(?P<unit>{units})")
