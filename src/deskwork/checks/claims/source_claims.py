"""An address beside a fact claims that the fact is on that page."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.knowledge import Known
from deskwork.checks.claims.phrases import content_words
from deskwork.checks.find.words import links_in
from deskwork.checks.scene import Part
from deskwork.checks.values.urls import canonical

_LINK_WORDS = 4
_WHOLE_ADDRESS = re.compile(r"(?:https?://)?[\w-]+(?:\.[\w-]+)+/(?:(?!\.\.)[\w./-])+\w/?")


class _Entry(NamedTuple):
    """A paragraph or a row, with the line under it if that only gives an address."""

    sentences: list[Sentence]
    facts: list[Known]
    links: set[str]


def source_claims(sentences: Sequence[Sentence], supported: Sequence[Claim]) -> Iterator[Claim]:
    """Contradicted where a fact has another fact's source and none of its own, and that other fact lacks it."""
    stated: dict[object, list[Known]] = defaultdict(list)
    for claim in (each for each in supported if each.known and each.known.fact.sources):
        stated[claim.statement] += filter(None, [claim.known])
    entries = [each for each in _entries(sentences, stated) if each.facts and each.links] if stated else []
    astray = [each for each in entries if not any(_sources(known) & each.links for known in each.facts)]
    for entry in astray:
        others = (known for each in astray if each is not entry for known in each.facts)
        if owner := next((known for known in others if _sources(known) & entry.links), None):
            own = entry.facts[0]
            truth = f"that page is the source of “{owner.sentence}”, and the source of this is {own.fact.sources[0]}"
            yield entry.sentences[0].claim("contradicted", truth, own.fact.sources[0], own)


def misleading_links(sentence: Sentence) -> Iterator[Claim]:
    """Contradicted where a link shows one page's address and leads to another. A shortened address is free."""
    passage = sentence.statement.passage
    for part in links_in(Part.holding([passage])) if passage and "/" in passage.text else ():
        if _WHOLE_ADDRESS.fullmatch(written := part.text.strip()):
            shown, target = canonical(written).lower(), canonical(part.addresses[0]).lower()
            if shown not in target and target not in shown:
                yield sentence.claim("contradicted", f"the link leads to {part.addresses[0]}", written)


def _entries(sentences: Sequence[Sentence], stated: dict[object, list[Known]]) -> list[_Entry]:
    groups: dict[Hashable, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        cell, passage = sentence.statement.cell, sentence.statement.passage
        groups[(cell.grid, cell.row) if cell else passage and passage.block].append(sentence)
    entries: list[_Entry] = []
    listed = list(groups.values())
    for group, following in zip(listed, [*listed[1:], []], strict=False):
        passages = [each.statement.passage for each in group if each.statement.passage]
        found = links_in(Part.holding(passages)) if passages else []
        links = {canonical(address) for part in found for address in part.addresses}
        facts = [known for each in group for known in stated.get(each.statement, [])]
        facts = facts or (_spoken_of(group) if links else [])
        is_bare = not facts and len(content_words(" ".join(each.text for each in group))) <= _LINK_WORDS
        if links and is_bare and entries and not entries[-1].links and not _leads_a_list(group, following):
            entries[-1].links.update(links)
        else:
            entries.append(_Entry(group, facts, links))
    return entries


def _spoken_of(group: Sequence[Sentence]) -> list[Known]:
    """The fact that a line such as "Source of the price" is about."""
    knowledge = group[0].knowledge
    spoken = knowledge.attributes(" ".join(each.text for each in group))
    facts = knowledge.about(subject for each in group for subject in each.subjects)
    return [each for each in facts if each.is_true and each.fact.sources and each.fact.attribute in spoken]


def _leads_a_list(group: Sequence[Sentence], following: Sequence[Sentence]) -> bool:
    """In an outline, an address with deeper items under it is their source, and a numbered one is an item itself."""
    own, *after = (x.statement.passage and x.statement.passage.block.paragraph for x in (group[0], *following[:1]))
    if not (own and own.list_level):
        return False
    return own.list_kind == "number" or any(each and (each.list_level or 0) > own.list_level for each in after)


def _sources(known: Known) -> set[str]:
    return set(map(canonical, known.fact.sources))
