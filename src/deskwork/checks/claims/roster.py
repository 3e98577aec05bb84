"""The subjects that a deliverable shows, in its order: what "all of them" stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from deskwork.checks.claims.claim import Sentence
from deskwork.checks.claims.knowledge import Knowledge, Known
from deskwork.checks.claims.phrases import phrases, stem
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Number
from deskwork.world.facts import Attribute, Fact, Subject


class Roster:
    """Those with a row in a table that was asked for, or else with a slide, a section or a list item of their own."""

    def __init__(self, sentences: Sequence[Sentence], tables: Sequence[Found], knowledge: Knowledge) -> None:
        self.sentences, self.tables, self._knowledge = sentences, tables, knowledge
        self.cells = {field for table in tables for row in table.rows for field in row.fields}
        in_rows = (named.subject for each in sentences if each.statement.cell in self.cells for named in each.named)
        self.listed = list(dict.fromkeys(in_rows))
        placed = dict.fromkeys(subject for each in sentences for subject in each.around)
        by_kind: dict[str, list[Subject]] = defaultdict(list)
        for subject in self.listed or placed:
            by_kind[subject.kind].append(subject)
        self.groups = {kind: group for kind, group in by_kind.items() if len(group) > 1}

    @cached_property
    def figures(self) -> dict[Attribute, list[Known]]:
        """The true figures of the subjects shown, for each attribute of which they all have one."""
        found = {}
        for attribute, facts in self._knowledge.by_attribute.items():
            group = self.groups.get(facts[0].fact.subject.kind, [])
            own = [each for each in facts if each.is_true and each.measure and each.fact.subject in group]
            if group and len(own) == len(group) == len({each.fact.subject for each in own}):
                found[attribute] = own
        return found

    def column(self, attribute: Attribute) -> dict[Subject, Known]:
        """The figures in a table's column of the attribute's name, for rows of a kind that has no such fact."""
        like = next(filter(None, (each.measure for each in self._knowledge.by_attribute[attribute])))
        found = {}
        for table in self.tables:
            for name in (each for each in table.places if each.lower() == attribute.name):
                for row in table.rows:
                    named = self._knowledge.named("\t".join(each.text for each in row.fields))
                    if named and (amount := row[name].entry().number) is not None:
                        fact = Fact(named[0].subject, attribute, amount)
                        found[fact.subject] = Known(fact, Number(amount), like._replace(amount=amount))
        kinds = {each.fact.subject.kind for each in self._knowledge.by_attribute[attribute]}
        return {subject: known for subject, known in found.items() if subject.kind not in kinds}

    def is_noun_for(self, kind: str, noun: str) -> bool:
        """Whether subjects of a kind are counted by this word."""
        others = self._knowledge.facts.nouns.get(kind, "")
        return stem(noun.lower()) == stem(kind) or bool(phrases(others).fullmatch(noun))

    def noun_in(self, text: str, kind: str) -> re.Match[str] | None:
        """The kind's noun, if it is one of the text's first three words and only adjectives stand before it."""
        for word in list(re.finditer(r"[^\W\d][\w'’-]*|\S", text))[:3]:
            if self.is_noun_for(kind, word[0]):
                return word
            if not word[0][0].isalpha() or _NO_ADJECTIVE.fullmatch(word[0]):
                break
        return None


_NO_ADJECTIVE = phrases(
    "a, an, the, of, in, on, at, to, for, from, by, with, per, and, or, is, are, was, were, has, have, had, this, "
    "these, our, my, each, every"
)
