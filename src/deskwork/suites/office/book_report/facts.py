"""What is true of the novel, its characters and its author, and what other pages would have one believe."""

from collections.abc import Sequence

from deskwork.checks.claims.declarations import StrictAttribute
from deskwork.checks.values import Number, Text, Value
from deskwork.suites.office.book_report.data import BookReport, Character, Fact, Writer
from deskwork.suites.office.book_report.wordings import value_of
from deskwork.suites.office.names import Person
from deskwork.world.facts import Attribute, Facts, Subject

_OF_A_CHARACTER = (
    Attribute("occupation", "job, trade, profession, works, living", says="{subject} works as a {value}."),
    Attribute("age", "aged, years old, year old", says="{subject} is {value} years old.", low="young", high="old",
              unit="year*, yr*", unless="sequel, Return to"),
    StrictAttribute("home", "grew up, grow up, raised, childhood, hometown, town", says="{subject} grew up in {value}.",
                    rather_than="died, dies, buried"),
    Attribute("keepsake", "carries, carry, object, pocket, always", says="{subject} always carries a {value}."),
    Attribute("fear", "fears, afraid, scared, frightened, terrified, dread*", says="{subject} is afraid of {value}."),
    Attribute("pastime", "hobby, hobbies, enjoys, practises, spare time", says="{subject}'s hobby is {value}."),
)  # fmt: skip
_OF_THE_AUTHOR = (
    StrictAttribute("birth year", "born, birth", says="{subject} was born in {value}.", rather_than="died, death"),
    Attribute("birthplace", "born, place of birth", says="{subject} was born in {value}."),
    Attribute("earlier job", "job, worked, before writing", says="{subject} once worked as a {value}."),
    Attribute("home town", "home, lives, living, present, today, now", says="{subject} lives in {value}."),
    Attribute("prize", "award, won, major", says="{subject} won the {value}."),
)
_CHAPTER = Attribute("first chapter", "first appear*, first seen, first meet, introduced",
                     says="{subject} first appears in chapter {value}.")  # fmt: skip
_WON = Attribute("year of the prize", "won, win*, awarded", says="{subject} won the prize in {value}.")
_NOVELS = Attribute("number of novels", "novels, books", says="{subject} has published {value} novels.")
_AUTHOR = Attribute("author", says="{subject} was written by {value}.")
_PUBLISHED = Attribute("first publication", "first published, first came out", says="{subject} came out in {value}.")


def declare(report: BookReport) -> Facts:
    """A subject for each character of either book, and for the author, the novel and each of its editions."""
    facts, book, author = Facts(), report.book, report.book.author
    later = [fact for one in report.sequel.characters if one.person == report.narrator.person for fact in one.facts]
    for one in report.cast:
        about, name = facts.subject(*names_of(one.person).forms, kind="character"), one.person.name
        retracted = [report.retracted[1]] * (one is report.retracted[0])
        _describe(about, one, _OF_A_CHARACTER, [*retracted, *later * (one == report.narrator)])
        about.has(_CHAPTER, Number(one.chapter))
        for role, holder, called in (("narrator", report.narrator, "narrat*, tells"), ("villain", report.villain, "")):
            is_or_not = "is" if one == holder else "is not"
            about.holds(f"{name} {is_or_not} the {role} of the story.", f"{role}, {called}", unless=f"{role}'s")
    about = facts.subject(*names_of(author.person).forms, "author", kind="writer")
    _describe(about, author, _OF_THE_AUTHOR, [*report.namesake.facts, *report.lookalike.author.facts])
    about.has(_WON, Number(report.won), rivals=[Number(report.shortlisted)] * (report.shortlisted != report.won))
    about.has(_NOVELS, Number(2))
    about.holds(f"{author.person.name} is a novelist, not a sculptor.", "sculpt*", unless="name*, confus*")
    about.holds(
        f"{author.person.name} has written two novels.", "only, sole, single; novel, book", unless="prize, award"
    )
    about.holds(f"{author.person.name} has given up that job, and is a writer now.", "still works, still a, still an")
    about.holds(f"{author.person.name} is alive today.", "died, dead, death, passed away")
    novel, (first, *others) = facts.subject(book.title, kind="book"), book.editions
    novel.has(_AUTHOR, names_of(author.person), rivals=[names_of(report.lookalike.author.person)])
    novel.has(_PUBLISHED, Number(first.year), rivals=[Number(each.year) for each in others])
    facts.general.holds(f"My copy is the {report.edition.name}.", "edition; my, this is, cover")
    facts.silent_on(
        "into a film, film adaptation, adapted for, television, translated into, million copies, set text, dies, "
        "is killed, is murdered, marries, married to, sister, brother, daughter, cousin, husband, wife, orphan*, twin"
    )
    for edition in book.editions:
        facts.subject(edition.name, kind="edition").pictures.append(edition.cover.png)
    return facts


def names_of(person: Person) -> Text:
    """The whole name, or either part of it."""
    return Text(person.name, person.first, person.last)


def attribute_of(topic: str) -> str:
    """The name of the author's attribute for a topic. A character's home is another thing than the author's."""
    return "home town" if topic == "home" else topic


def _describe(about: Subject, who: Character | Writer, attributes: Sequence[Attribute], others: list[Fact]) -> None:
    """Each of their facts, with the misprint and the `others` on its topic as rivals."""
    untrue = [*others, *filter(None, [who.misprint])]
    for attribute, fact in zip(attributes, who.facts, strict=True):
        about.has(attribute, _value(fact), rivals=[_value(each) for each in untrue if each.topic == fact.topic])


def _value(fact: Fact) -> Value:
    return Number(int(fact.key)) if fact.topic == "birth year" else value_of(fact)
