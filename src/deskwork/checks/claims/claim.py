"""A claim, and a statement made ready for finding its claims."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from deskwork.checks.claims.figures import Figure, find_figures
from deskwork.checks.claims.knowledge import Knowledge, Known, Named
from deskwork.checks.claims.phrases import blanked, phrases
from deskwork.checks.claims.statements import Statement
from deskwork.checks.values.urls import find_urls
from deskwork.world.facts import Attribute, Subject

Verdict = Literal["supported", "contradicted", "invented", "hedged", "leftover"]
"""What states no fact, or leaves a doubt, is free: it gives no claim at all."""

_CLAUSE = re.compile(r";|(?<!\d),|,(?!\d)|\s(?=(?:and|but|while|whereas|although|though|so|because)\s)|\s(?=\()|\)")
_COMPARES = phrases("than, respectively, versus, vs, against, compared, unlike, like, both, same, beats, ahead, behind")
_PRONOUN = phrases("he, she, it, they, his, her, its, their, him, them, this, which, who, whose")
_DESCRIBES = re.compile(r" (?:who|whose|(?:first |last )?(?:built|made|lit|born|written|\w+ed) (?:of|by|in|on|at)) ")
"""The start of a clause that describes the name before it."""


class Clause(NamedTuple):
    start: int
    end: int
    text: str
    subjects: tuple[Subject, ...]
    """Those that it is about: the ones that it names, or else those named before it or around it."""
    is_named: bool = False


@dataclass(frozen=True, eq=False)
class Sentence:
    """A statement, with its subjects, clauses and figures."""

    statement: Statement
    knowledge: Knowledge

    @cached_property
    def text(self) -> str:
        """Its words, with addresses hidden."""
        text = self.statement.text
        for start, end in find_urls(text):
            text = blanked(text, start, end) if "/" in text[start:end] else text
        return text

    @cached_property
    def named(self) -> list[Named]:
        return self.knowledge.named(self.statement.text)

    @cached_property
    def around(self) -> tuple[Subject, ...]:
        """The subjects of each kind in the nearest place around it that names any."""
        found: list[Subject] = []
        for text in (self.statement.label, *self.statement.context):
            found += _of_other_kinds(_subjects(self.knowledge.named(text)), found)
        return tuple(found)

    @cached_property
    def subjects(self) -> tuple[Subject, ...]:
        """All that it may be about."""
        return tuple(dict.fromkeys((*_subjects(self.named), *self._earlier, *self.around)))

    @cached_property
    def figures(self) -> list[Figure]:
        """Those that are no part of a subject's name. A cell's stored 7.30 is no time of day."""
        found, field = find_figures(self.statement.text), self.statement.cell
        if field and field.cell and isinstance(field.cell.value, int | float) and not field.cell.temporal:
            found = tuple(replace(x, measures=x.numbers) if x.kind == "time" and x.numbers else x for x in found)
        return [each for each in found if not self.is_in_a_name(each.start)]

    @cached_property
    def is_quoted(self) -> bool:
        """Whether it is a sentence of the prompt or of a page, word for word."""
        return len(self.text.split()) > 3 and self.knowledge.holds_words(self.statement.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        cuts = [each.end() for each in _CLAUSE.finditer(self.text) if not self.is_unbroken(each.start())]
        current = tuple(dict.fromkeys((*self._earlier, *self.around)))
        is_loose = bool(_COMPARES.search(self.text))
        found: list[Clause] = []
        for start, end in zip([0, *cuts], [*cuts, len(self.text)], strict=True):
            text, own = self.text[start:end], _subjects(each for each in self.named if start <= each.start < end)
            is_sure = bool(own) and not is_loose and not _PRONOUN.search(text)
            if found and not own and _DESCRIBES.match(text) and (described := self._alone_in(found[-1])):
                own, is_sure = described, True
            subjects = (*own, *_of_other_kinds(self.subjects, own)) if is_sure else self.subjects
            found.append(Clause(start, end, text, subjects if own or self.named else current, is_sure))
        return found

    def clause_at(self, at: int) -> Clause:
        return next((each for each in self.clauses if at < each.end), self.clauses[-1])

    def attributes(self, clause: Clause) -> list[Attribute]:
        """Those that a clause speaks of, or else that its label names."""
        return self.knowledge.attributes(clause.text) or self.knowledge.attributes(self.label_of(clause))

    def label_of(self, clause: Clause) -> str:
        """A cell's label holds for all of it. Another holds only for a few words that do not label themselves."""
        is_short = len(self.text.split()) <= 5 and ":" not in self.text and clause.start == 0
        return self.statement.label if is_short or (self.statement.cell and clause.start == 0) else ""

    def is_in_a_name(self, at: int) -> bool:
        return any(each.start <= at < each.end for each in self.named)

    def is_unbroken(self, at: int) -> bool:
        """Whether a place lies in a name or a figure, where no clause ends."""
        return self.is_in_a_name(at) or any(each.start < at < each.end for each in self.figures)

    def claim(self, verdict: Verdict, truth: str = "", words: str = "", known: Known | None = None) -> "Claim":
        return Claim(self.statement, verdict, truth, words, known)

    def _alone_in(self, clause: Clause) -> tuple[Subject, ...]:
        """The subject whose name is all that a clause holds."""
        bare = re.sub(r"^\s*(?:(?:and|but|while|whereas) )?(?:the )?|,$", "", clause.text, flags=re.IGNORECASE)
        return _subjects(each for each in self.named if self.text[each.start : each.end] == bare)

    @cached_property
    def _earlier(self) -> tuple[Subject, ...]:
        """The subjects that its paragraph named last."""
        before, steps = self.statement.before, 0
        while before and steps < 3 and not self.knowledge.named(before.text):
            before, steps = before.before, steps + 1
        return _subjects(self.knowledge.named(before.text)) if before else ()


@dataclass(frozen=True)
class Claim:
    """Something that a statement asserts, and how it stands."""

    statement: Statement
    verdict: Verdict
    truth: str = ""
    """For a reason: what is so instead."""
    words: str = ""
    """The part of the statement that makes the claim."""
    known: Known | None = None
    """The true fact that it states or goes against."""


def _subjects(named: Iterable[Named]) -> tuple[Subject, ...]:
    return tuple(dict.fromkeys(each.subject for each in named))


def _of_other_kinds(subjects: Iterable[Subject], taken: Iterable[Subject]) -> Iterator[Subject]:
    kinds = {each.kind for each in taken}
    return iter([each for each in subjects if each.kind not in kinds])
