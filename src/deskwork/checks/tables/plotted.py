"""Two of a table's columns as the data of a chart."""

import re
from dataclasses import dataclass

from deskwork.checks.tables.columns import header_words
from deskwork.checks.tables.layout import Layout
from deskwork.checks.tables.rows import Row
from deskwork.checks.tables.units import Unit
from deskwork.checks.values import AnyOf, Date, Expected, Holding, Number, Text, Value
from deskwork.checks.values.amounts import short_figure
from deskwork.scoring.rubric import Unmet
from deskwork.tasks.evidence import Evidence

_AFTER_THE_HEAD = re.compile(r"\s(?:of|for|by|per|in|against)\s|[(:,]", re.IGNORECASE)
_A_SHARE = re.compile(r"%|\b(?:per ?cent|share|proportion)", re.IGNORECASE)


@dataclass(frozen=True)
class ColumnPoints:
    """Called with the evidence, it gives each row's pair of cells."""

    layout: Layout
    x: str
    y: str

    def __call__(self, evidence: Evidence) -> list[tuple[Expected, Expected]]:
        return [(_plotted(row, self.x), _plotted(row, self.y)) for row in self.layout.found(evidence).rows]

    def units(self, evidence: Evidence, column: str) -> list[Unit]:
        """What a chart may call the column's unit: that which the table shows, or that which the rubric declares."""
        found = self.layout.found(evidence)
        declared = found.columns[column].unit
        return [found.shown_unit(column), *([declared] if declared.measures else [])]

    def other_column(self, evidence: Evidence, name: str) -> str | None:
        """The column that a series' name is the header of, if that is not the plotted one and no part of its name."""
        found, said = self.layout.found(evidence), header_words(name)
        own = found.columns[self.y]
        if any(set(said) <= set(header_words(form)) for form in (own.name, *own.synonyms, found.header[self.y].text)):
            return None
        others = (column for column in found.places if column not in (self.x, self.y))
        return next((c for c in others if said in (header_words(c), header_words(found.header[c].text))), None)

    def is_title_of_another(self, evidence: Evidence, title: str) -> bool:
        """Whether a title opens with the name of another column of figures, and has no word for the plotted one."""
        found = self.layout.found(evidence)

        def names(column: str) -> list[str]:
            return [found.columns[column].name, *found.columns[column].synonyms, found.header[column].text]

        def singular(text: str) -> set[str]:
            return {word.removesuffix("s") for word in header_words(text)}

        if _A_SHARE.search(title) or any(singular(each) & singular(title) for each in names(self.y)):
            return False
        head = singular(_AFTER_THE_HEAD.split(title)[0])
        others = (each for each in found.places if each not in (self.x, self.y))
        figures = (each for each in others if any(row[each].entry().number is not None for row in found.rows))
        return bool(head) and any(head == singular(name) for column in figures for name in names(column))


class _Plotted(AnyOf):
    def __init__(self, shown: str, first: Value, *others: Value) -> None:
        super().__init__(first, *others)
        last = others[-1] if others else shown
        self._shown = short_figure(last.amount) if isinstance(last, Number) else str(last)

    def __str__(self) -> str:
        return self._shown


def _plotted(row: Row, column: str) -> Value:
    """A chart may hold a cell's text, its number or its date."""
    field = row[column]
    if field.blank:
        raise Unmet(field.wrong(f"a value for {column}").reason)
    entry = field.entry()
    number = field.cell.serial if field.cell and field.cell.temporal else entry.number
    if number is None and field.cell is None:
        number = row.reading(column)
    numbers = [] if number is None else [Number(number)]
    # A label may be made of several cells, such as a title and its year.
    text = Text(field.text) if numbers else Holding(Text(field.text))
    return _Plotted(field.shown, text, *numbers, *([Date(entry.moment)] if entry.moment else []))
