"""A task declares each of its facts once: a subject, an attribute and a value. Grading holds all claims to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

Standing = Literal["true", "outdated", "rival"]
_IS = ("is", "are", "gives", "give", "shows", "show")
_TAKEN_IN = "includ*, incl, inclusive, cover*, count, counts, counted, counting, after, net of, allow* for, deduct*"
_LEFT_OUT = (
    "exclud*, excl, exclusive of, not, no, don't, doesn't, isn't, aren't, without, before, leave* out, left out, "
    "ignor*, omit*, extra, on top"
)


def said_to_be(things: str) -> str:
    """Phrases that say that something is one of these: "are the list prices", and not "list prices are"."""
    return ", ".join(
        f"{verb} {the}{each.strip()}" for each in things.split(",") for verb in _IS for the in ("", "the ")
    )


@dataclass(frozen=True, eq=False)
class Attribute:
    """What a fact is about, such as a price, and the words by which a writer would name it.

    Each text is a list of phrases with commas between them, in which `*` stands for any ending.
    """

    name: str
    called: str = ""
    _: KW_ONLY
    says: str = "{subject}'s {attribute} is {value}."
    """A true sentence, with which the local judge compares what was written."""
    low: str = ""
    """Adjectives for a low value, such as `cheap`, from which `cheaper` and `cheapest` follow."""
    high: str = ""
    best: Literal["low", "high"] | None = None
    unless: str = ""
    """Words that make a statement about something else, as `delivery` does of a price."""
    unit: str = ""
    """For a plain number, the ways to write its unit, such as `year*, yr*`. With another unit it is false."""


@dataclass(frozen=True, eq=False)
class Fact:
    """One thing that is true, was true once, or might be mistaken for the truth."""

    subject: "Subject"
    attribute: Attribute
    value: Any
    """What a check accepts as a right answer, such as `Money(34, "GBP")`. None for a statement without a value."""
    standing: Standing = "true"
    says: str = ""
    """Its sentence, where the attribute's will not do."""
    cited: Sequence[str] = ()
    """Pages that bear it out though no block of theirs states it, as for a figure that must be worked out."""

    @property
    def sources(self) -> Sequence[str]:
        """The pages that may be cited for it: those that were declared, or else those whose blocks state it."""
        sites = self.subject.among.sites if self.subject.among else ()
        return self.cited or [url for site in sites for url in getattr(site, "stated", {}).get(self, ())]

    @property
    def rivals(self) -> list[Any]:
        """The values that might be taken for it: its subject's outdated and rival ones."""
        others = (each for each in self.subject.facts if each.attribute is self.attribute)
        return [each.value for each in others if each.standing != "true"]


@dataclass(eq=False)
class Subject:
    """A person, a product or any other thing that has facts. Subjects of one `kind` can be ranked or confused."""

    name: str
    forms: Sequence[Any] = ()
    """Its other names: texts, or values such as `Stems`."""
    kind: str = ""
    facts: list[Fact] = field(default_factory=list)
    pictures: list[Callable[[], bytes]] = field(default_factory=list)
    """Those that show it. A caption of one must not name another subject of its kind."""
    choices: list["Subject"] = field(default_factory=list)
    """Those open to it, such as what a buyer can afford. In a statement about it, "the best" may be among these."""
    among: "Facts | None" = field(default=None, repr=False)

    def has(
        self,
        attribute: Attribute,
        value: Any,
        *,
        outdated: Iterable[Any] = (),
        rivals: Iterable[Any] = (),
        says: str = "",
        sources: Sequence[str] = (),
    ) -> Fact:
        """Declare a true value, with those that it replaced and those that might be taken for it. Returns the fact."""
        fact = Fact(self, attribute, value, "true", says, sources)
        self.facts.append(fact)
        self.facts += (Fact(self, attribute, each, "outdated") for each in outdated)
        self.facts += (Fact(self, attribute, each, "rival") for each in rivals)
        return fact

    def holds(self, sentence: str, called: str, *, unless: str = "") -> Fact:
        """Declare a true sentence. The local judge compares it with each statement that has one of the `called` words.

        With semicolons between several lists of words, a statement needs a word from each.
        """
        return self.has(Attribute(sentence, called, unless=unless), None, says=sentence)

    def fact(self, attribute: Attribute) -> Fact:
        """Its first true fact with this attribute."""
        return next(each for each in self.facts if each.attribute is attribute and each.standing == "true")


class Mark(NamedTuple):
    """What a colour stands for in the deliverable, and what it does not."""

    colour: str
    means: str
    rather_than: str
    says: str = ""


class PageText(NamedTuple):
    """The words of a page, with a line for each paragraph, item and row. A heading's line begins with `#`."""

    url: str
    title: str
    lines: Sequence[str]


@runtime_checkable
class Legible(Protocol):
    """A site that can list the text of all its pages."""

    def texts(self) -> Iterable[PageText]: ...


class Facts:
    """All that a task knows to be true: what it declares, and what its prompt, pages and input files say."""

    def __init__(self) -> None:
        self.general = Subject("", among=self)
        """Holds the facts that need no subject, such as the one closing date."""
        self.subjects: list[Subject] = []
        self.prompt = ""
        self.sites: Sequence[object] = ()
        """The `Task` sets these two."""
        self.unmentioned: list[str] = []
        self.nouns: dict[str, str] = {}
        self.marks: list[Mark] = []
        self.tables: Sequence[Any] = ()
        """Those whose figures have checks of their own. `truthful` sets it."""
        self._inputs: list[str | Callable[[], str]] = []

    def subject(self, name: str, *forms: Any, kind: str) -> Subject:
        """Declare a subject, with the other names that a writer might use for it."""
        self.subjects.append(Subject(name, forms, kind, among=self))
        return self.subjects[-1]

    def attribute(self, name: str) -> Attribute:
        """The attribute with this name, of any fact that has been declared."""
        return next(fact.attribute for fact in self if fact.attribute.name == name)

    def fact(self, name: str, attribute: Attribute) -> Fact:
        """The true fact with this attribute, of the first subject with this name."""
        return next(each for each in self.subjects if each.name == name).fact(attribute)

    def value(self, name: str, attribute: Attribute) -> Any:
        """The value of that fact."""
        return self.fact(name, attribute).value

    def by_name(self, attribute: Attribute) -> Callable[[Any], Any]:
        """A function from a thing that has a subject's `name` to its true value, as a table's checks take one."""
        return lambda thing: self.value(thing.name, attribute)

    def given(self, text: str | Callable[[], str]) -> None:
        """Add text that the agent can read elsewhere than in a page's words: in an input file, or in a picture."""
        self._inputs.append(text)

    def silent_on(self, topics: str) -> None:
        """List what no source speaks of, such as `parking, balcon*`. To assert any of it is to make it up."""
        self.unmentioned.append(topics)

    def also_called(self, kind: str, nouns: str) -> None:
        """Give other nouns for subjects of a kind, such as `holding*, firm*`, by which a writer may count them."""
        self.nouns[kind] = nouns

    def key(self, colour: str, means: str, *, rather_than: str = "", says: str = "") -> None:
        """Say what a colour marks, such as `highest, best`, and the words with which a key to it would be wrong.

        The local judge compares the true sentence `says` with a key that has none of the words in `means`.
        """
        self.marks.append(Mark(colour, means, rather_than, says))

    def includes(self, sentence: str, called: str, *, unless: str = "") -> None:
        """Declare what some figures take in. It is compared with statements that have `called` and leave it out."""
        self.general.holds(sentence, f"{called}; {_LEFT_OUT}", unless=unless)

    def excludes(self, sentence: str, called: str, *, unless: str = "") -> None:
        """Declare what some figures leave out. It is compared with statements that have `called` and take it in."""
        self.general.holds(sentence, f"{called}; {_TAKEN_IN}", unless=f"{_LEFT_OUT}, {unless}")

    def __iter__(self) -> Iterator[Fact]:
        return (fact for subject in (self.general, *self.subjects) for fact in subject.facts)

    def texts(self) -> Iterator[PageText]:
        """The inputs, and every page of the sites that can list theirs."""
        for each in self._inputs:
            yield PageText("", "", (each() if callable(each) else each).splitlines())
        for site in self.sites:
            if isinstance(site, Legible):
                yield from site.texts()
