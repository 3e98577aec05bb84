"""Sums of money. The wrong currency is wrong."""

import re
from collections.abc import Iterator

from deskwork.checks.values.amounts import Amount, bare
from deskwork.checks.values.base import Entry, Mention
from deskwork.checks.values.numbers import Numeral, find_numbers

_SIGNS = {
    "USD": "$|us$|dollar|dollars|us dollars",
    "CAD": "$|ca$|c$|dollar|dollars|canadian dollars",
    "AUD": "$|au$|a$|dollar|dollars|australian dollars",
    "NZD": "$|nz$|dollar|dollars|new zealand dollars",
    "HKD": "$|hk$",
    "SGD": "$|s$",
    "MXN": "$|mx$|pesos",
    "BRL": "r$|reais",
    "EUR": "€|euro|euros",
    "GBP": "£|pound|pounds",
    "JPY": "¥|￥|yen",
    "CNY": "¥|￥|yuan|rmb",
    "INR": "₹|rupee|rupees",
    "KRW": "₩",
    "CHF": "franc|francs|sfr",
    "SEK": "kr|kronor",
    "NOK": "kr|kroner",
    "DKK": "kr|kroner",
    "PLN": "zł|zloty",
    "CZK": "kč",
}
CURRENCY_NAMES = {code: {code.lower(), *signs.split("|")} for code, signs in _SIGNS.items()}
_ANY = "|".join(map(re.escape, sorted(set().union(*CURRENCY_NAMES.values()), key=lambda sign: (-len(sign), sign))))
_SIGN = rf"(?:(?<![^\W\d])|(?=\W))(?P<sign>{_ANY})(?![^\W\d])"
_BEFORE = re.compile(rf"(?P<minus>(?<![\w.])[-−–])?(?:(?P<code>\b(?:{'|'.join(_SIGNS)}))\s)?{_SIGN}\.?[^\S\n]?$", re.I)
_AFTER = re.compile(rf"(?P<scale>[mb]\b)?(?:[.,][-–])?(?:[^\S\n]?{_SIGN}(?!\d))?", re.IGNORECASE)
_SMALL_CHANGE = re.compile(r"(?P<pence>p|\s?pence)\b|\s?(?:¢|cents?\b)", re.IGNORECASE)
_CENTS = {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "EUR"}
_ANYWHERE = re.compile(_SIGN, re.IGNORECASE)


class Money(Amount):
    """A sum in a currency, by its ISO code. Prose must name the currency. A cell need not, but may not name another."""

    def __init__(self, amount: float, currency: str = "USD", *, within: float = 0.005, relative: float = 0) -> None:
        super().__init__(amount, within=within, relative=relative)
        if currency not in CURRENCY_NAMES:
            raise ValueError(f"unknown currency {currency!r}: use one of {', '.join(CURRENCY_NAMES)}")
        self.currency = currency
        self._is_worked_out = self.tolerance > 0.005 or abs(amount - round(amount, 2)) > 1e-9

    def __str__(self) -> str:
        leeway = f" ± {self.tolerance:.3g}" if self.tolerance > 0.005 else ""
        return f"{self.amount:,.2f}{leeway} {self.currency}"

    def mentions(self, text: str) -> Iterator[Mention]:
        return (self._sum(text, numeral, signs) for numeral, signs in find_sums(text))

    def stated(self, entry: Entry) -> list[Mention]:
        if entry.number is not None and "%" not in entry.text:
            number: Numeral | None = Numeral((entry.number,), 0, len(entry.text))
        elif entry.text.strip().lower() == "free":
            number = Numeral((0,), 0, len(entry.text))
        else:
            number = bare(entry)
        if change := re.fullmatch(r"(-?[\d.,]+)\s?(?:(p|pence)|c|ct|¢|cents?)\.?", entry.text.strip(), re.IGNORECASE):
            sums = find_numbers(change[1]) if entry.number is None else [number]
            ours = self.currency == "GBP" if change[2] else self.currency in _CENTS
            return [self.weigh(entry.text, n, [value / 100 for value in n.values if ours]) for n in sums if n]
        if number is None:
            return list(self.mentions(entry.text))
        signs = _ANYWHERE.findall(entry.text) or _ANYWHERE.findall(entry.heading)
        return [self._sum(entry.text, number, signs)]

    def _sum(self, text: str, numeral: Numeral, signs: list[str]) -> Mention:
        ours = all(self.currency in currencies(sign) for sign in signs)
        return self.weigh(text, numeral, numeral.values if ours else [])


def find_sums(text: str) -> Iterator[tuple[Numeral, list[str]]]:
    """Each sum of money in the text, with the signs or names of its currency."""
    resume = 0
    for numeral in find_numbers(text):
        before = _BEFORE.search(text, max(numeral.start - 10, 0), numeral.start)
        after = _AFTER.match(text, numeral.end)
        assert after, "every part of the pattern is optional"
        if before and before.start("sign") < resume:  # The sign of the sum before: 5 € 6 €.
            before = None
        signs = [sign for sign in (*(before.group("code", "sign") if before else ()), after["sign"]) if sign]
        if signs and not numeral.percent:
            resume = after.end()
            factor = {"m": 1e6, "b": 1e9}.get((after["scale"] or "").lower(), 1)
            factor *= -1 if before and before["minus"] else 1
            values = tuple(value * factor for value in numeral.values)
            yield Numeral(values, before.start() if before else numeral.start, after.end()), signs
        elif (change := _SMALL_CHANGE.match(text, numeral.end)) and abs(numeral.values[0]) < 100:  # Not 1080p.
            values = tuple(value / 100 for value in numeral.values)
            yield Numeral(values, numeral.start, change.end()), ["£" if change["pence"] else "¢"]


def currencies(sign: str) -> list[str]:
    """The codes of the currencies that have this sign or name."""
    return [code for code, names in CURRENCY_NAMES.items() if sign.lower() in names or (sign == "¢" and code in _CENTS)]
