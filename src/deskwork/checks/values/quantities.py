"""Numbers with units, in any unit of the same kind."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any

from deskwork.checks.values.amounts import Amount, bare, figure
from deskwork.checks.values.base import Entry, Mention
from deskwork.checks.values.numbers import Numeral, find_numbers

if TYPE_CHECKING:
    from pint import UnitRegistry

# For each kind, pint's name of a unit and how else people write it. A plural `s` is allowed on all of them.
_UNITS = {
    "length": "millimeter=mm,millimetre; centimeter=cm,centimetre; meter=m,metre; kilometer=km,kilometre; "
    'inch=in,inches,",″,”; foot=ft,feet; yard=yd; mile=mi',
    "mass": "microgram=µg,μg,mcg,ug; milligram=mg; gram=g,gramme; kilogram=kg,kilo; tonne=t; ounce=oz; pound=lb",
    "volume": "milliliter=ml,millilitre; centiliter=cl; deciliter=dl; liter=l,litre; teaspoon=tsp; tablespoon=tbsp; "
    "cup=cup; fluid_ounce=fl oz,fl. oz,fluid ounce; gallon=gal",
    "area": "meter**2=m²,m2,sqm,sq m,sq. m,square metre,square meter; foot**2=ft²,ft2,sqft,sq ft,sq. ft,square feet,"
    "square foot; kilometer**2=km²,km2,sq km; hectare=ha; acre=acre",
    "speed": "kilometer/hour=km/h,kph,kmh,kilometres per hour,kilometers per hour; mile/hour=mph,miles per hour; "
    "meter/second=m/s; knot=kn",
    "energy": "kilocalorie=kcal,cal,calorie; kilojoule=kj; watt_hour=wh; kilowatt_hour=kwh",
    "power": "watt=w; kilowatt=kw; horsepower=hp,bhp",
    "temperature": "degC=°c,° c,℃,c,celsius,degrees celsius,degrees c; "
    "degF=°f,° f,℉,f,fahrenheit,degrees fahrenheit,degrees f",
    "angle": "degree=°,deg",
    "data": "megabyte=mb; gigabyte=gb; terabyte=tb",
    "frequency": "hertz=hz; megahertz=mhz; gigahertz=ghz",
    "economy": "mile/imperial_gallon=mpg,miles per gallon,miles to the gallon; kilometer/liter=km/l",
    "loudness": "decibel=db,dba",
    "pace": "minute/kilometer=min/km,mins/km,minutes/km,min per km,minutes per km,minutes per kilometre; "
    "minute/mile=min/mi,min/mile,mins/mile,minutes/mile,min per mile,minutes per mile",
}
SPELLINGS = {
    spelling.lower(): (kind, name)
    for kind, units in _UNITS.items()
    for name, _, others in (unit.partition("=") for unit in units.split("; "))
    for spelling in (name, *others.split(","))
}
_FRACTION = re.compile(r"(?<![\d/.,])(?:(\d{1,3}) )?([1-7])[/⁄]([2348])(?![\d/])")


class Quantity(Amount):
    """Prose must name a unit. A bare number in a cell is in its header's unit, or else in this one.

    A converted figure may be rounded, by up to 2%. A unit that is not known here, such as `mAh`, is never converted.
    Where the prompt prescribes the unit, `strict` makes a cell give that one, alone or among others.
    """

    _has_a_unit = True

    def __init__(
        self, amount: float, unit: str, *, within: float = 0, relative: float = 0, strict: bool = False
    ) -> None:
        super().__init__(amount, within=within, relative=relative)
        self.unit, self._strict = unit, strict
        self._kind, self._name = _lookup(unit)

    def __str__(self) -> str:
        return f"{super().__str__()} {self.unit}"

    def mentions(self, text: str) -> Iterator[Mention]:
        return (self._measure(text, numeral, unit) for numeral, unit in self._written(text))

    def stated(self, entry: Entry) -> list[Mention]:
        if number := bare(entry):
            written = [(number, self._named_in(entry.heading))]
        elif entry.number is not None:  # The unit is part of the number format.
            stored = Numeral((entry.number,), 0, len(entry.text))
            written = [(stored, unit) for unit in _pattern(self.unit, r"\d\s?").findall(entry.text)]
        else:
            written = list(self._written(entry.text))
        mentions = [self._measure(entry.text, numeral, unit) for numeral, unit in written]
        if self._strict and all(_lookup(unit)[1] != self._name for _, unit in written):
            return [mention._replace(right=False) for mention in mentions]
        return mentions

    def _written(self, text: str) -> Iterator[tuple[Numeral, str]]:
        for numeral in numbers_and_fractions(text):
            unit = _pattern(self.unit, r"(?:[^\S\n]|-)?").match(text, numeral.end)
            if unit and _lookup(unit[1])[0] == self._kind:
                yield numeral._replace(end=unit.end()), unit[1]

    def _named_in(self, heading: str) -> str:
        """The unit in `Distance (km)`, `Distance in km` or `Miles`. The g of `Sodium per 100 g` is not the column's."""
        heading = re.sub(r"(?:\bper\b|/)\s*\d+\s*\w+|\bin\s(?=\w)", " ", heading, flags=re.IGNORECASE)
        units = _pattern(self.unit, r"(?<![\w/])").findall(heading)
        return next((unit for unit in reversed(units) if _lookup(unit)[0] == self._kind), self.unit)

    def _measure(self, text: str, numeral: Numeral, unit: str) -> Mention:
        kind, name = _lookup(unit)
        if kind != self._kind or name == self._name:
            return self.weigh(text, numeral, numeral.values if kind == self._kind else [])
        scale, offset = _conversion(name, self._name)
        exact = (self.amount - offset) / scale
        readings = [self.amount if _rounds(exact, value) else value * scale + offset for value in numeral.values]
        return self.weigh(text, numeral, readings)


def in_one_unit(texts: Sequence[str]) -> list[list[float]]:
    """If the texts mix units of one kind, such as `900 m` and `1.2 km`, the readings of each in the first unit."""
    measures = [_first_measure(text) for text in texts]
    units = list(dict.fromkeys(measure[1] for measure in measures if measure))
    if len(units) < 2 or len({kind for kind, _ in units}) > 1:
        return [[] for _ in texts]
    lines = {unit: _conversion(unit[1], units[0][1]) for unit in units}
    return [[value * lines[m[1]][0] + lines[m[1]][1] for value in m[0].values] if m else [] for m in measures]


def unit_at(text: str, at: int) -> tuple[str, str, int] | None:
    """The kind, the name and the end of the unit that follows a number which ends here."""
    unit = _pattern("m", r"(?:[^\S\n]|-)?").match(text, at)
    return (*_lookup(unit[1]), unit.end()) if unit else None


def converted(amount: float, source: str, target: str) -> float:
    """The amount in another unit of the same kind. Both are names that `unit_at` gives."""
    scale, offset = (1, 0) if source == target else _conversion(source, target)
    return amount * scale + offset


def _first_measure(text: str) -> tuple[Numeral, tuple[str, str]] | None:
    numeral = next(iter(numbers_and_fractions(text)), None) if text else None
    unit = _pattern("m", r"\s?").match(text, numeral.end) if numeral else None
    return (numeral, _lookup(unit[1])) if numeral and unit else None


def _lookup(spelling: str) -> tuple[str, str]:
    """A unit's kind and name. An unknown one is a kind of its own."""
    plain = " ".join(spelling.lower().split())
    return SPELLINGS.get(plain) or SPELLINGS.get(plain.removesuffix("s")) or (plain.removesuffix("s"),) * 2


def _rounds(exact: float, written: float) -> bool:
    last_digit = Decimal(figure(written)).as_tuple().exponent
    return isinstance(last_digit, int) and abs(exact - written) <= min(
        10.0 ** min(last_digit, 0) / 2, abs(exact) * 0.02
    )


def numbers_and_fractions(text: str) -> list[Numeral]:
    """The numbers, with a cook's `1 1/2` as one."""
    if "/" not in text and "⁄" not in text:
        return find_numbers(text)
    fractions = [Numeral((int(m[1] or 0) + int(m[2]) / int(m[3]),), *m.span()) for m in _FRACTION.finditer(text)]
    others = find_numbers(_FRACTION.sub(lambda fraction: "_" * len(fraction[0]), text))
    return sorted(fractions + others, key=lambda numeral: numeral.start)


@cache
def _pattern(own: str, before: str) -> re.Pattern[str]:
    spellings = sorted({*SPELLINGS, own.lower().removesuffix("s")}, key=lambda spelling: (-len(spelling), spelling))
    # One letter takes no plural, since `ms` is not metres.
    choices = "|".join(re.escape(each).replace(r"\ ", r"\s") + "s?" * (len(each) > 1) for each in spellings)
    return re.compile(rf"{before}({choices})(?!\w|/(?:h|s|km)\b)", re.IGNORECASE)


@cache
def _registry() -> "UnitRegistry[Any]":
    from pint import UnitRegistry

    return UnitRegistry()


@cache
def _conversion(source: str, target: str) -> tuple[float, float]:
    """The scale and the offset from one unit to another."""
    zero, one = (float(_registry().Quantity(amount, source).to(target).magnitude) for amount in (0, 1))
    return one - zero, zero
