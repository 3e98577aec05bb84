"""Plain numbers and percentages, and the tolerance that every numeric value shares."""

import math
import re
from collections.abc import Iterator, Sequence

from deskwork.checks.values.base import Entry, Mention, Value, ambiguity
from deskwork.checks.values.display import Display, display
from deskwork.checks.values.notation import in_figures
from deskwork.checks.values.numbers import Numeral, find_numbers

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty"
)
_SPELLINGS = {word: number for number, word in enumerate(_SMALL.split("|"))}
_LARGE = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion"
# The first branch takes the `five` of `forty-five` out of the way.
_SPELT = re.compile(
    rf"\b(?:(?:{_LARGE})(?:[- ](?:and )?(?:{_SMALL}))+\b|(?P<small>{_SMALL})\b(?![- ](?:{_LARGE})))", re.IGNORECASE
)
_BOUND = re.compile(r"\s*(?:[<>≤≥≠]|(?:not|under|over|below|above|(?:less|more) than)\b)", re.IGNORECASE)
_GROUPED_AND_SCALED = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?=\s?(?:[kKMB]|[bmt]n|thousand|[a-z]+illion)\b)")
_HEDGE = r"[\s~≈*.\u200b\ufeff]*+(?:(?:about|around|approx|approximately|ca|c)\b)?[\s.]*"


def figure(number: float) -> str:
    """A number for a reason, without a float's noise."""
    return f"{number:.12g}"


def short_figure(number: float) -> str:
    """A number that was found, for a reason: to six digits, or to two decimals if that is more."""
    return figure(round(number, 2) if abs(number) >= 10_000 else float(f"{number:.6g}"))


def spelt_numbers(text: str) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the value of each number up to twenty that is written as a word."""
    for word in _SPELT.finditer(text):
        if (number := _SPELLINGS.get((word["small"] or "").lower())) is not None:
            yield *word.span(), number


def numerals(entry: Entry) -> list[Numeral]:
    """A cell's numbers: the one that is stored, or else those in its text."""
    if entry.number is None:
        return [] if entry.moment else find_numbers(entry.text)
    percent = "%" in entry.text
    return [Numeral((entry.number * (100 if percent else 1),), 0, len(entry.text), percent)]


def bare(entry: Entry) -> Numeral | None:
    """The number in a cell that shows nothing else, such as a unit."""
    found = find_numbers(entry.text)
    if len(found) != 1 or found[0].percent or entry.moment:
        return None
    if not re.fullmatch(_HEDGE, entry.text[: found[0].start] + entry.text[found[0].end :], re.IGNORECASE):
        return None
    return numerals(entry)[0]


class Amount(Value):
    """A number that may be off by `within`, or by the share `relative` of itself, whichever is more."""

    _has_a_unit = False
    """Letters after its figure are a unit, so that `5 M` is not five million."""

    def __init__(self, amount: float, *, within: float = 0, relative: float = 0) -> None:
        self.amount = amount
        self.tolerance = max(within, abs(amount) * relative)
        self.mechanism = "tolerance" if self.tolerance else "exact"
        self._is_worked_out = bool(self.tolerance) or not math.isclose(amount, float(f"{amount:.7g}"), rel_tol=1e-12)

    def __str__(self) -> str:
        if not 0 < self.tolerance < math.inf:
            return figure(self.amount)
        # To one digit more than the tolerance. That of half a cent on a sum in cents is not worth telling.
        amount = round(self.amount, max(math.ceil(-math.log10(self.tolerance)) + 1, 0))
        is_rounding = self.tolerance == 0.005 and amount == round(amount, 2)
        return figure(amount) + f" ± {self.tolerance:.3g}" * (not is_rounding)

    def means(self, entry: Entry | str) -> Mention | None:
        """A denial or a bound, such as `not 142` or `< 142`, does not state the amount.

        Nor does a right number whose format drops its sign, scales it, or rounds it so far as to mislead.
        """
        written = Entry(entry) if isinstance(entry, str) else entry
        if _BOUND.match(written.text):
            return None
        plain = written._replace(text=in_figures(written.text, scales=not self._has_a_unit))
        if plain.number is not None:  # A format's comma groups thousands, so 7,841bn is not 7.841bn.
            plain = plain._replace(text=_GROUPED_AND_SCALED.sub(lambda found: found[0].replace(",", ""), plain.text))
        meant = super().means(plain) if plain.number is None or plain.as_stored else self._means_as_shown(plain)
        if not meant and plain.number is None and (bracketed := re.fullmatch(r"\((\d+)\)", plain.text)):
            meant = super().means(plain._replace(text=f"-{bracketed[1]}"))  # A loss, or just an aside.
        return meant._replace(start=0, end=len(written.text)) if meant and plain != written else meant

    def _means_as_shown(self, entry: Entry) -> Mention | None:
        typed, seen = entry._replace(number=None), display(entry)
        if seen is None:
            return super().means(typed)
        others = (each for each in self.stated(typed) if each.end <= seen.start or each.start >= seen.end)
        if not all(each.right for each in others):
            return None
        meant = super().means(entry._replace(number=seen.exact))
        return meant if self._rounds_fairly(seen, entry) or super().means(entry._replace(number=seen.shown)) else None

    def _rounds_fairly(self, seen: Display, entry: Entry) -> bool:
        """A worked-out figure keeps two digits. A given one keeps three, and a count or a year keeps all."""
        if entry.any_rounding:
            return True
        if self._is_worked_out or entry.computed:
            return seen.digits >= 2
        return seen.digits >= 3 and not (seen.exact.is_integer() and abs(seen.exact) < 10_000)

    def near(self, number: float) -> bool:
        """Nothing is near an amount that overflowed as it was worked out from the agent's own cells."""
        leeway = self.tolerance + abs(self.amount) * 1e-13 + 1e-9
        return math.isfinite(self.amount) and abs(number - self.amount) <= leeway

    def weigh(self, text: str, numeral: Numeral, readings: Sequence[float]) -> Mention:
        """The mention that a numeral makes, given its readings in the expected unit."""
        note = ambiguity(text[numeral.start : numeral.end], map(figure, numeral.values)) if numeral.values[1:] else ""
        return Mention(numeral.start, numeral.end, any(map(self.near, readings)), note)


class Number(Amount):
    """A number with no unit. With `out_of=10`, `8.1/10` means 8.1."""

    def __init__(self, amount: float, *, within: float = 0, relative: float = 0, out_of: int | None = None) -> None:
        super().__init__(amount, within=within, relative=relative)
        self._scale = re.compile(rf"\s*(?:/|out of|of)\s*{out_of}(?:[.,]0)?(?![.,]?\d)" if out_of else "(?!)")

    def mentions(self, text: str) -> list[Mention]:
        return sorted([*self._figures(text, find_numbers(text)), *self._spelt(text)])

    def stated(self, entry: Entry) -> list[Mention]:
        return list(self._figures(entry.text, numerals(entry))) or list(self._spelt(entry.text))

    def _figures(self, text: str, found: Sequence[Numeral]) -> Iterator[Mention]:
        resume = 0
        for numeral in found:
            if numeral.start >= resume:
                scale = self._scale.match(text, numeral.end)
                resume = scale.end() if scale else numeral.end
                yield self.weigh(text, numeral, [value / (100 if numeral.percent else 1) for value in numeral.values])

    def _spelt(self, text: str) -> Iterator[Mention]:
        return (Mention(start, end, self.near(number)) for start, end, number in spelt_numbers(text))


class Percent(Amount):
    """`Percent(12)` is `12%`. In a cell it is also a bare 12 or 0.12, which only lack their number format.

    Where the prompt asks for a percentage, `strict` refuses the bare 0.12. So does a header such as `Share (%)`.
    """

    def __init__(self, amount: float, *, within: float = 0, relative: float = 0, strict: bool = False) -> None:
        super().__init__(amount, within=within, relative=relative)
        self._scales = (1,) if strict else (1, 100)

    def __str__(self) -> str:
        return f"{super().__str__()}%"

    def mentions(self, text: str) -> list[Mention]:
        return [self.weigh(text, numeral, numeral.values) for numeral in find_numbers(text) if numeral.percent]

    def stated(self, entry: Entry) -> list[Mention]:
        if number := bare(entry):
            # A fraction whose format rounds whole percents away, as 0.19 shown as 0, tells its reader nothing.
            shown = find_numbers(entry.text)[0].values
            is_hidden = all(abs(each - value) > 0.0051 for each in shown for value in number.values)
            in_percent = re.search(r"(?i)[(\[]\s*(?:in )?(?:%|per ?cent)\s*[)\]]|\bin (?:%|per ?cent\b)", entry.heading)
            scales = (1,) if is_hidden or in_percent else self._scales
            readings = [value * scale for value in number.values for scale in scales]
            note = ambiguity(entry.text, (f"{figure(reading)}%" for reading in readings))
            return [self.weigh(entry.text, number, readings)._replace(note=note)]
        return [self.weigh(entry.text, numeral, numeral.values) for numeral in numerals(entry) if numeral.percent]
