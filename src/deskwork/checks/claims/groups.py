"""What is said of all, none, most or some number of the subjects shown is tried on each of them, and counted."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import count_at, find_figures
from deskwork.checks.claims.phrases import content_words, phrases
from deskwork.checks.claims.predicates import Answer, by_judge, by_rule, is_bounded, with_figures
from deskwork.checks.claims.roster import Roster
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Subject

_PART = re.compile(r"[;:]\s|,? (?:and|while|whereas) |, (?:so (?!far))?| so (?!far)| \(")
_QUANTIFIER = re.compile(
    r"""(?:(?:note|notice)\ that\ )?(?:(?P<not_all>not\ (?:all|every))
    |(?P<all>all|both|(?:every|each)(?:\ single)?(?:\ one)?)
    |(?P<none>none|neither|not\ one|no(?!\ one))|(?P<most>most|the\ majority|(?:more\ than|over)\ half)|(?P<half>half)
    |(?P<some>some|several|one(?=\ of(?!\ each))|at\ least\ one)|(?:only|just)\ (?P<one>one)
    |(?:(?:only|just|exactly)\ )?(?P<count>\w+))\ """,
    re.IGNORECASE | re.VERBOSE,
)
_OF_THEM = re.compile(r"(?P<of>(?:out )?of )?(?P<these>(?:the|these|our|my|your|them) )?", re.IGNORECASE)
_SHOWN = "listed, shown, chosen, selected, shortlisted, featured, here, above, below, so far, to date"
_HERE = re.compile(
    rf"(?:{phrases(_SHOWN).pattern} (?![\d£$€])|(?:on|in) (?:this|the|our|my|your) "
    r"(?:list|shortlist|table|sheet|plan|portfolio|book|digest|unit|log|report|directory|comparison) )*"
)
_ONLY = re.compile(r"only (?:the )?", re.IGNORECASE)
_THE_ONLY = re.compile(r"\b(?:is|was) the only (\w+)(?: of the \w+| here)? (?:that |which |to )?")
_EXCEPTED = phrases(
    "but, except*, apart from, other than, save, bar, either, unless, if, would, together, in total, combined, "
    "left out, exclud*, reject*, dropped, ruled out, omitted, passed over, other, others, else"
)
_NARROWS = phrases("that, which, who, whose, where, with, without, in, on, at, from, by, for, of, as, I, we, you")
_GOES_ON = re.compile(r"(?!an? |the )[a-z]+ ")
_A_VERB = phrases("is, are, was, were, has, have, had, do, does, did")


class _Range(NamedTuple):
    """The subjects that a quantifier stands for, and the least and the most of them that it allows."""

    group: Sequence[Subject]
    least: float
    most: float
    is_named: bool
    """It has a noun or a number, so that the words after it are surely a predicate."""
    is_open: bool = False
    """It may count subjects that are not shown."""


class Quantified(NamedTuple):
    claims: list[Claim]
    settled: list[str]
    """The parts of the statement whose figures are counts and bounds, and claim nothing more."""


def quantified(sentence: Sentence, roster: Roster, meaning: Meaning) -> Quantified:
    """A contradiction for each part of the sentence whose count the facts rule out."""
    found = Quantified([], [])
    if not roster.groups or _EXCEPTED.search(sentence.text) or sentence.text.endswith("?"):
        return found
    found.claims.extend(_exclusives(sentence, roster, meaning))
    parts, ranges = list(_parts(sentence)), list[_Range]()
    for at, part in enumerate(parts):
        own = list(_ranges(part, sentence, roster))
        goes_on = at + 1 < len(parts) and not _is_quantified(parts[at + 1])
        of_all = [each for each in ranges if each.least == len(each.group) and each.is_named and _GOES_ON.match(part)]
        readings = own or [(each, part) for each in of_all]
        ranges = [each for each, _ in readings]
        readings = [(each._replace(is_named=each.is_named and bool(own)), words) for each, words in readings]
        tried = [_tried(_first_half(each) if goes_on else each, words, sentence, meaning) for each, words in readings]
        decided = [each for each in tried if each is not None]
        if decided and all(decided) and not sentence.is_quoted:
            found.claims.append(sentence.claim("contradicted", decided[0], part))
        if decided or any(each.least < len(each.group) and is_bounded(words) for each, words in own):
            found.settled.append(part)
        elif not readings and _is_quantified(part) and is_bounded(part) and _has_units(part):
            found.settled.append(part)  # It bounds some part of the group, as in "all November runs".
        found.settled.extend(part.removesuffix(words) for each, words in own if each.least == len(each.group))
    return found


def bounded(sentence: Sentence) -> Iterator[Claim]:
    """A contradiction if a sentence only bounds one subject's figure, as in "It is over 1 km long", and wrongly."""
    text, knowledge = sentence.text, sentence.knowledge
    named = [each for each in sentence.named if each.start <= len("The ")]
    said = re.match(r"(?:It|He|She) ", text)
    subjects = [each.subject for each in named] or (list(sentence.subjects) if said else [])
    words = text[named[0].end + 1 :] if named else text.partition(" ")[2]
    if len(subjects) == 1 and not text.endswith("?") and is_bounded(with_figures(words, knowledge)):
        (answer,) = by_rule(words, subjects, knowledge)
        if answer.known and answer.holds is False and not sentence.is_quoted:
            yield sentence.claim("contradicted", answer.known.sentence, text, answer.known)


def _is_quantified(part: str) -> bool:
    said = _QUANTIFIER.match(part)
    return bool(said and (not said["count"] or count_at(part, said.start("count"))))


def _has_units(part: str) -> bool:
    return find_figures(part)[-1].kind not in ("number", "date")


def _first_half(said: _Range) -> _Range:
    """More may have a bath than "have a bath and allow cats"."""
    return said._replace(most=len(said.group))


def _parts(sentence: Sentence) -> Iterator[str]:
    text, start = sentence.text, 0
    for cut in _PART.finditer(text):
        if not sentence.is_unbroken(cut.start()) and not re.search(r"\bbetween \S+(?: \w+)?$", text[: cut.start()]):
            yield text[start : cut.start()]
            start = cut.end()
    yield text[start:]


def _ranges(part: str, sentence: Sentence, roster: Roster) -> Iterator[tuple[_Range, str]]:
    """For each group that a part's opening words may stand for: its range, and the words that are said of it."""
    said = _QUANTIFIER.match(part)
    number = count_at(part, said.start("count")) if said and said["count"] else None
    if not said or (said["count"] and not number):
        return
    those = _OF_THEM.match(part, said.end())
    assert those
    size = count_at(part, those.end())
    rest = part[size.end + 1 if size else those.end() :]
    whole = size.measures[0].amount if size else 2 if said[0].lower().startswith(("both", "neither")) else 0
    for kind, group in roster.groups.items():
        noun = roster.noun_in(rest, kind)
        is_narrowed = noun and content_words(phrases(_SHOWN).sub(" ", rest[: noun.start()]))
        if whole not in (0, len(group)) or (not whole and (is_narrowed or _points_back(sentence, part, kind, noun))):
            continue
        if number and not (noun or those["of"]):
            continue
        words = rest[noun.end() + 1 :] if noun else rest
        words = words[here.end() :] if (here := _HERE.match(words)) else words
        least, most = _allowed(said, number.measures[0].amount if number else 1, len(group))
        if words and not _NARROWS.match(words) and least <= len(group):
            is_open = bool(least) and least < len(group) and not (size or those["these"] or _ONLY.match(part))
            yield _Range(group, least, most, bool(noun or size or those["these"]), is_open), words


def _points_back(sentence: Sentence, part: str, kind: str, noun: re.Match[str] | None) -> bool:
    """Whether "all of them" may be some that were just named, or the versions of the subject that it stands under."""
    before = sentence.statement.before
    earlier = sentence.knowledge.named(f"{before.text if before else ''} {sentence.text.partition(part)[0]}")
    return any(each.kind == kind for each in (*(x.subject for x in earlier), *(() if noun else sentence.around)))


def _allowed(said: re.Match[str], number: float, size: int) -> tuple[float, float]:
    shares = {
        "not_all": (0, size - 1),
        "all": (size, size),
        "none": (0, 0),
        "most": (size / 2, size),
        "half": (size // 2, (size + 1) // 2),
        "some": (1, size),
    }
    return shares.get(said.lastgroup or "", (number, number))


def _answers(words: str, said: _Range, sentence: Sentence, meaning: Meaning) -> list[Answer]:
    answers = by_rule(words, said.group, sentence.knowledge)
    is_a_predicate = said.is_named or _A_VERB.match(words)
    if is_a_predicate and not is_bounded(words) and all(each.holds is None for each in answers):
        return by_judge(words, said.group, sentence.knowledge, meaning)
    return answers


def _tried(said: _Range, words: str, sentence: Sentence, meaning: Meaning) -> str | None:
    """The truth if the count is false, an empty text if it is true, and None if the facts leave it open."""
    answers = _answers(words, said, sentence, meaning)
    fewest, most = sum(each.holds is True for each in answers), sum(each.holds is not False for each in answers)
    if most >= said.least and fewest <= said.most:
        return "" if any(each.holds is not None for each in answers) else None
    kind = said.group[0].kind
    unshown = [each for each in sentence.knowledge.facts.subjects if each.kind == kind and each not in said.group]
    elsewhere = _answers(words, said._replace(group=unshown), sentence, meaning) if said.is_open and unshown else []
    if any(each.holds for each in elsewhere):
        return None
    example = next(each.known.sentence for each in answers if each.known and each.holds is (fewest > said.most))
    is_of_each = not said.most or said.least == len(said.group)
    return example if is_of_each or fewest != most else f"that is so of {fewest} of the {len(said.group)}"


def _exclusives(sentence: Sentence, roster: Roster, meaning: Meaning) -> Iterator[Claim]:
    """As in "Only Kelp lasts over 12 hours" and "it is the only one with a bath"."""
    for kind, group in roster.groups.items():
        chosen, words = _only(sentence, roster, kind)
        if not chosen or not {*chosen} <= {*group} or not words:
            continue
        answers = _answers(words, _Range(group, 0, 0, True), sentence, meaning)
        for subject, answer in zip(group, answers, strict=True):
            if answer.known and answer.holds is (subject not in chosen):
                yield sentence.claim("contradicted", answer.known.sentence, sentence.text)
                return


def _only(sentence: Sentence, roster: Roster, kind: str) -> tuple[list[Subject], str]:
    """The subjects that something is said of alone, and the words for it, if they end the sentence."""
    text, named = sentence.text, [each for each in sentence.named if each.subject.kind == kind]
    if (said := _ONLY.match(text)) and named and named[0].start <= said.end():
        chosen = named[:1]
        for each in named[1:]:
            chosen += [each] if not content_words(text[chosen[-1].end : each.start]) else []
        subjects, words = [each.subject for each in chosen], text[chosen[-1].end + 1 :]
    elif (said := _THE_ONLY.search(text)) and (said[1] == "one" or roster.is_noun_for(kind, said[1])):
        subjects = [each for each in sentence.clause_at(said.start()).subjects if each.kind == kind]
        is_plain = len(subjects) == 1 and len(sentence.clauses) == 1 and (named or text.startswith(("It ", "This ")))
        subjects, words = subjects if is_plain else [], text[said.end() :]
    else:
        return [], ""
    return subjects, "" if _PART.search(words) else words
