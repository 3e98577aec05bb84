"""Which header names which column."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from deskwork.checks.tables.units import declared, in_heading
from deskwork.checks.values.text import runs, words

_EXACT, _BUT_FOR_A_REMARK, _AMONG_OTHER_WORDS = 3, 2, 1


class Column:
    """A column's name, and other headers that mean the same.

    `unit` is that of the figures that the rubric expects, such as `km`, `min/km`, `EUR/m²`, `USD billion` or `%`. A
    header, a cell or a chart that names another is then held to what it names. For figures that have none, give a word
    such as `count`. A name such as `Sales ($m)` declares its unit by itself.

    Set `any_rounding` where a check of your own grades the decimals, so that too few of them cost once.
    """

    def __init__(self, name: str, *synonyms: str, unit: str = "", any_rounding: bool = False) -> None:
        self.any_rounding = any_rounding
        self.unit = declared(unit) if unit else in_heading(name, explicit=True)
        self.name = name
        self.synonyms = synonyms
        self._forms = [header_words(form) for form in (name, *synonyms)]
        if not all(self._forms):
            raise ValueError(f"the column {name!r} has a name with no words")

    def fit(self, header: str) -> tuple[int, int]:
        """How well a header names it, and with how many words. (0, 0) if it does not."""
        whole, plain = header_words(header), header_words(_without_remarks(header))
        best = (0, 0)
        for form in self._forms:
            if form == whole:
                return _EXACT, len(form)
            if form == plain:
                best = max(best, (_BUT_FOR_A_REMARK, len(form)))
            elif form[0] in whole and len(whole) <= len(form) + 3 and next(runs(form, whole), None) is not None:
                best = max(best, (_AMONG_OTHER_WORDS, len(form)))
        return best


@lru_cache(maxsize=4096)
def header_words(header: str) -> tuple[str, ...]:
    """Its words, each in the singular. `Gain %` is not `Gain`."""
    spelt = words(header.replace("%", " percent ").replace("#", " number "))
    return tuple(re.sub(r"(?<=\w\w)(?:ies|ie|y)$", "y", word).removesuffix("s") or word for word in spelt)


@lru_cache(maxsize=4096)
def _without_remarks(header: str) -> str:
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", header)


def assign(columns: Sequence[Column], headers: Mapping[int, str], *, closely: bool = False) -> dict[str, int]:
    """The place of each column that a header names. The best fits are settled first, and a header names one column."""
    least = _BUT_FOR_A_REMARK if closely else _AMONG_OTHER_WORDS
    fits = [(column.fit(text), -at, column.name) for at, text in headers.items() for column in columns]
    places: dict[str, int] = {}
    for _, at, name in sorted((each for each in fits if each[0][0] >= least), key=lambda each: each[:2], reverse=True):
        if name not in places and -at not in places.values():
            places[name] = -at
    return places


def as_column(column: Column | str) -> Column:
    return Column(column) if isinstance(column, str) else column
