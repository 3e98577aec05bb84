"""A task's facts and the words of its pages, arranged for looking things up."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from deskwork.checks.claims.degrees import patterns
from deskwork.checks.claims.figures import Figure, Measure, find_figures, measure_of
from deskwork.checks.claims.phrases import beginnings, blanked, phrases, stem
from deskwork.checks.values import AnyOf, Date, Money, Quantity, Text, Value, as_value
from deskwork.checks.values.amounts import figure
from deskwork.checks.values.dates import written_dates
from deskwork.checks.values.text import words
from deskwork.checks.values.urls import find_urls
from deskwork.world.facts import Attribute, Fact, Facts, PageText, Subject

_CURRENCY = re.compile(r"[£$€¥]|\b(?:GBP|USD|EUR|pounds?|euros?|dollars?|pence|cents)\b")


class Named(NamedTuple):
    """`text[start:end]` names this subject."""

    start: int
    end: int
    subject: Subject


@dataclass(frozen=True, eq=False)
class Known:
    """A fact, with its value ready to be compared."""

    fact: Fact
    value: Value | None
    measure: Measure | None

    @property
    def is_true(self) -> bool:
        return self.fact.standing == "true"

    @property
    def shown(self) -> str:
        """Its value, as a sentence would give it."""
        value = self.value.choices[0] if isinstance(self.value, AnyOf) else self.value
        if isinstance(value, Quantity):
            return f"{figure(round(value.amount, 4))} {value.unit}"
        if isinstance(value, Money):
            sign = {"GBP": "£", "EUR": "€", "USD": "$"}.get(value.currency, f"{value.currency} ")
            return f"{'-' * (value.amount < 0)}{sign}{abs(value.amount):,.2f}".removesuffix(".00")
        if self.measure and self.measure.kind == "number":
            return figure(round(self.measure.amount, 4))
        return re.sub(r" ± [\d.e+-]+", "", str(value)).strip("“”")

    @property
    def sentence(self) -> str:
        fact = self.fact
        said = fact.attribute.says.format(subject=fact.subject.name, attribute=fact.attribute.name, value=self.shown)
        return fact.says or re.sub(r"^'s ", "The ", said)

    def beside(self, other: "Known") -> str:
        """Its sentence, with another subject's value."""
        return f"{self.sentence.rstrip('.')}, and {other.fact.subject.name}'s is {other.shown}"


class Line(NamedTuple):
    """A line of the prompt, of an input or of a page, with the subjects that it is about, if any."""

    text: str
    subjects: frozenset[Subject]


class Knowledge:
    """Everything is worked out when it is first needed: most right work is settled by the declared facts."""

    def __init__(self, facts: Facts, extra: tuple[str, ...] = ()) -> None:
        self.facts, self._extra = facts, extra
        self.general = facts.general
        self.of: dict[Subject, list[Known]] = {
            subject: [_known(fact) for fact in subject.facts] for subject in (facts.general, *facts.subjects)
        }
        self.by_attribute: dict[Attribute, list[Known]] = {}
        for known in (each for group in self.of.values() for each in group):
            self.by_attribute.setdefault(known.fact.attribute, []).append(known)
        self._names = [(each, as_value(form)) for each in facts.subjects for form in (each.name, *each.forms)]
        self.named = lru_cache(maxsize=8192)(self._named)
        self.attributes = lru_cache(maxsize=8192)(self._attributes)
        self._lines_of = cache(self._read_lines)

    def about(self, subjects: Iterable[Subject]) -> list[Known]:
        """Their facts, true or not, and those that need no subject."""
        return [known for subject in dict.fromkeys((*subjects, self.general)) for known in self.of[subject]]

    def holds_words(self, text: str) -> bool:
        """Whether these very words stand in a row somewhere."""
        return f" {' '.join(words(text))} " in self._running_text

    def is_said_of(self, text: str, subject: Subject) -> bool:
        """Whether these very words stand on a page that is not just about others of the subject's kind."""
        said = f" {' '.join(words(text))} "
        for page in self._pages:
            about = {each for each in self._subjects(page.title) if each.kind == subject.kind}
            lines = (page.title, *page.lines) if subject in about or not about else ()
            if said in f" {' '.join(word for line in lines for word in words(line))} ":
                return True
        return False

    def figures(self, subjects: Collection[Subject]) -> Iterator[tuple[Figure, str]]:
        """Each figure, with its line, that is given of one of these subjects or of none of their kinds."""
        kinds = {subject.kind for subject in subjects}
        for text, about in self._lines:
            if not about.isdisjoint(subjects) or not any(each.kind in kinds for each in about):
                yield from ((each, text) for each in find_figures(text))

    def work_out(self) -> Iterator[object]:
        """Do now what would be done when it is first needed, a piece for each item that is taken."""
        yield self.attributes("")
        yield self.vocabulary
        yield from map(words_for, self.by_attribute)
        yield from map(self._lines_of, range(len(self._pages)))
        yield from (patterns(each, ending) for each in self.by_attribute for ending in ("st", "r"))

    @cached_property
    def asked(self) -> frozenset[str]:
        """The stems of the prompt's words."""
        return frozenset(map(stem, words(self.facts.prompt)))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The stems of all words."""
        return frozenset(map(stem, {*self._running_text.split(), *(each.kind for each in self.facts.subjects)}))

    @cached_property
    def has_money(self) -> bool:
        """Whether any sum of money is given anywhere."""
        declared = (each.measure.kind for group in self.of.values() for each in group if each.measure)
        lines = (line for page in self._pages for line in page.lines)
        return "money" in declared or any(_CURRENCY.search(line) for line in lines)

    @cached_property
    def digits(self) -> str:
        """All digits of each line in a row, for finding a phone number however it is grouped."""
        return " ".join(re.sub(r"\D", "", page_line) for page in self._pages for page_line in page.lines)

    @cached_property
    def _pages(self) -> list[PageText]:
        own = [line for text in (self.facts.prompt, *self._extra) for line in text.splitlines()]
        return [PageText("", "", own), *self.facts.texts()]

    @cached_property
    def _running_text(self) -> str:
        declared = [each.sentence for group in self.of.values() for each in group if each.is_true]
        names = (str(form) for subject in self.facts.subjects for form in (subject.name, *subject.forms))
        read = (text for page in self._pages for text in (page.url, page.title, *page.lines))
        return f" {' '.join(word for text in (*read, *declared, *names) for word in words(text))} "

    @cached_property
    def _lines(self) -> list[Line]:
        return [line for number in range(len(self._pages)) for line in self._lines_of(number)]

    def _read_lines(self, number: int) -> list[Line]:
        page, lines = self._pages[number], []
        if not number:
            return [Line(text, frozenset()) for text in page.lines]
        whole = section = self._subjects(page.title)
        for text in (page.title, *page.lines):
            section = self._subjects(text) if text.startswith("#") else section
            if find_figures(text):
                lines.append(Line(text, whole | section | self._subjects(text)))
        return lines

    def _subjects(self, text: str) -> frozenset[Subject]:
        return frozenset(each.subject for each in self.named(text))

    def _named(self, text: str) -> list[Named]:
        """The subjects that a text names. A name inside a longer one, or in an address, does not count."""
        for start, end in find_urls(text):
            text = blanked(text, start, end) if "/" in text[start:end] else text
        said, is_dated = set(words(text)), bool(written_dates(text))
        found = {
            Named(mention.start, mention.end, subject): None
            for subject, form in self._names
            if is_dated or not isinstance(form, Date)
            if not isinstance(form, Text) or any(said.issuperset(words(each)) for each in form.forms)
            for mention in form.mentions(text)
            if mention.right
        }
        spans = {each[:2] for each in found}
        outer = (one for one in found if not any(a <= one.start and one.end <= b for a, b in spans - {one[:2]}))
        return sorted(outer, key=lambda each: each.start)

    def _attributes(self, text: str) -> list[Attribute]:
        """The attributes that a text speaks of."""
        folded = text.casefold()
        return [each for each, hint in self._hints if hint.search(folded) and speaks_of(each, text)]

    @cached_property
    def _hints(self) -> list[tuple[Attribute, re.Pattern[str]]]:
        return [(each, beginnings(_listed(each))) for each in self.by_attribute]


@lru_cache(maxsize=512)
def words_for(attribute: Attribute) -> re.Pattern[str]:
    """A pattern for the attribute's name, its other words and its adjectives."""
    return phrases(_listed(attribute))


def _listed(attribute: Attribute) -> str:
    return ",".join((attribute.name.replace(",", " "), attribute.called, attribute.low, attribute.high)).replace(
        ";", ","
    )


def speaks_of(attribute: Attribute, text: str) -> bool:
    if attribute.unless and phrases(attribute.unless).search(text):
        return False
    if ";" in attribute.called:
        return all(phrases(each).search(text) for each in attribute.called.split(";"))
    return bool(words_for(attribute).search(text))


def _known(fact: Fact) -> Known:
    value = None if fact.value is None else as_value(fact.value)
    return Known(fact, value, measure_of(value) if value else None)
