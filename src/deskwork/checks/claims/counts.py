"""How many subjects a deliverable says that it shows, and how often it says that one appears."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import Figure, count_at, find_figures
from deskwork.checks.claims.phrases import phrases, stem
from deskwork.checks.claims.roster import Roster
from deskwork.checks.tables.rows import Found

_WORK = (
    "(?:list|shortlist|table|sheet|directory|comparison|overview|digest|catalogue|library|portfolio|unit|plan|log|"
    "deck|report|presentation|lookbook|itinerary|this[ ]book)"
)
_ALL_SHOWN = re.compile(
    rf"""(?:^\W*(?:meet\ )?(?:all(?:\ of)?(?:\ the)?|our|my)
    |\b{_WORK}\ (?:of(?:\ our)?|covers|holds|lists|compares))\ $""",
    re.IGNORECASE | re.VERBOSE,
)
"""What follows is the whole number."""
_SOME_SHOWN = re.compile(
    rf"""(?:(?<!from\ )(?<!among\ )\b(?:(?:across|for|in)\ all|our|my|these|the\ following|meet\ the
    |here\ are(?:\ the)?)
    |\b(?:portraits|photos|profiles)\ of|\b{_WORK}\ (?:has|contains|includes|features|shows|presents)
    |\bwe(?:\ have|\ will)?\ (?:visit|meet|met|hold|own|compared?|study|learn(?:ed|t)?\ about))\ $""",
    re.IGNORECASE | re.VERBOSE,
)
"""What follows is the whole number or a part."""
_HERE = re.compile(r" (?:listed|shown|here|below|above|(?:in|on) this|(?:that )?(?:qualif|me?et (?:all|the|our|my)))")
_TITLE = re.compile(
    r"(?: (?:for|from|with|to|of|on)\b|,|\W*$)(?!.*(?:\b(?:is|are|was|were|has|have|had)|[a-z]{3}ed)\b)"
)
_NARROWED = re.compile(r" (?:that|which|with|in|on|from|by|under|over|[a-z]+ed (?:in|by|under))\b")
_NOT_SHOWN = phrases(
    "other*, more, further, remaining, rejected, excluded, omitted, former, candidate*, possible, search*, checked, "
    "considered, left out, before, narrow*, chose, picked"
)
_APPEARS = re.compile(
    r"""\b(?:appears|features|is\ (?:used|featured|included|found)|is|occurs|recurs|shows\ up|runs)(?:\ as\ an?\ \w+)?
    \ (?:in|across|through)\ (?:(?P<all>all|every|each)\ |(?:only\ |just\ )?(?P<count>\w+)\ )
    (?:of\ )?(?:the\ |our\ )?(?:\w+\ )??(?P<noun>\w+)\W*$""",
    re.VERBOSE,
)


def miscounts(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """As in "our six experts", where four are shown. A number that the prompt or a page gives of them is free."""
    text = sentence.text
    for figure in (each for each in sentence.figures if each.is_whole and not _NOT_SHOWN.search(text)):
        after, count = text[figure.end + 1 :], figure.measures[0].amount
        for kind, group in roster.groups.items():
            noun = roster.noun_in(after, kind)
            if not noun or not noun[0].endswith("s") or count == len(group):
                continue
            before, rest = text[: figure.start], after[noun.end() :]
            if count < len(group):
                is_said = not noun.start() and _is_of_all(sentence, count, before, rest)
            else:
                is_a_title = not before and _TITLE.match(rest) and not sentence.statement.label
                is_said = bool(
                    _ALL_SHOWN.search(before) or _SOME_SHOWN.search(before) or _HERE.match(rest) or is_a_title
                )
            if is_said and not _is_given(figure, noun[0], kind, sentence, roster):
                yield sentence.claim("contradicted", f"{len(group)} are shown", text[figure.start : figure.end])


def _is_of_all(sentence: Sentence, count: float, before: str, rest: str) -> bool:
    """A smaller number may count a part: some that were just named, that the prompt picks, or that words narrow."""
    earlier, knowledge = sentence.statement.before, sentence.knowledge
    is_named = sentence.named or (earlier and knowledge.named(earlier.text))
    is_asked = any(each.is_whole and each.measures[0].amount == count for each in find_figures(knowledge.facts.prompt))
    if is_named or is_asked or not _ALL_SHOWN.search(before) or _NARROWED.match(rest):
        return False
    return before.lower().startswith("all") or not rest.strip(".!")


def tallies(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """As in "Navy appears in every palette", of a table whose first column is Palette."""
    said = _APPEARS.search(sentence.text) if len(sentence.named) == 1 else None
    for table in roster.tables if said and not sentence.text[sentence.named[0].end : said.start()].strip() else ():
        assert said
        if stem(said["noun"].lower()) != stem(next(iter(table.columns)).lower()):
            continue
        number = count_at(sentence.text, said.start("count")) if said["count"] else None
        wanted = len(table.rows) if said["all"] else number.measures[0].amount if number else None
        if (found := _rows_naming(sentence, table)) != wanted and wanted is not None:
            yield sentence.claim("contradicted", f"it is in {found} of the {len(table.rows)}", sentence.text)


def _rows_naming(sentence: Sentence, table: Found) -> int:
    texts = ("\t".join(each.text for each in row.fields) for row in table.rows)
    subject = sentence.named[0].subject
    return sum(any(each.subject is subject for each in sentence.knowledge.named(text)) for text in texts)


def _is_given(figure: Figure, noun: str, kind: str, sentence: Sentence, roster: Roster) -> bool:
    knowledge, count = sentence.knowledge, figure.measures[0].amount
    prompt, in_world = knowledge.facts.prompt, sum(each.kind == kind for each in knowledge.facts.subjects)
    asked = (each for each in find_figures(prompt) if each.is_whole and each.measures[0].amount == count)
    return (
        (count == in_world and not re.search(rf"\b(?:{_WORK} of|our) $", sentence.text[: figure.start], re.I))
        or any(roster.noun_in(prompt[each.end :], kind) for each in asked)
        or knowledge.holds_words(f"{sentence.text[figure.start : figure.end]} {noun}")
    )
