"""Decide each figure by rule: it is a fact's, it goes against one, the world holds it elsewhere, or it is made up."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from deskwork.checks.claims import bounds
from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figure_use import DIFFERS, TOTAL, FigureUse, states
from deskwork.checks.claims.figures import NO_YEAR, Measure, agree, fits
from deskwork.checks.claims.free_figures import INDEX, is_asserted, is_free
from deskwork.checks.claims.held_figures import is_asked, is_held
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import REPORTED, ends_in, phrases
from deskwork.checks.claims.polarity import DENIAL

_ALL = phrases("all, every, each")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = re.compile(r"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:(?:s|nes|rs|ur)?day|s|rs)?[,.]? (?:the )?\w$")


def figure_claims(sentence: Sentence, arithmetic: Arithmetic, settled: Sequence[str]) -> Iterator[Claim]:
    """A claim for each figure that is not free. One in a `settled` part of the sentence can only be supported."""
    spans = [range(*found.span()) for each in settled for found in re.finditer(re.escape(each), sentence.text)]
    for figure in sentence.figures:
        claim = _decide(FigureUse(sentence, figure, arithmetic))
        if claim and (claim.verdict == "supported" or not any(figure.start in each for each in spans)):
            yield claim


def true_figures(sentence: Sentence) -> Iterator[Claim]:
    """Only the supported claims, for a cell whose mistakes another check finds."""
    spoken = sentence.attributes(sentence.clauses[0])
    for known in sentence.knowledge.about(sentence.subjects):
        if known.is_true and known.fact.attribute in spoken:
            stated = (each for each in sentence.figures if states(sentence, each, known))
            yield from (sentence.claim("supported", "", sentence.text[x.start : x.end], known) for x in stated)


def _decide(use: FigureUse) -> Claim | None:
    true = [each for each in use.facts if each.is_true]
    if weekday := _other_weekday(use, true):
        return use.sentence.claim("contradicted", f"that day is a {weekday}", use.written)
    if mismeasured := next((each for each in true if use.has_another_unit(each)), None):
        return _contradicted(use, mismeasured)
    if stated := [each for each in true if states(use.sentence, use.figure, each) and not use.is_chance(each)]:
        return _stated(use, stated, true)
    meant = [each for each in true if each.fact.attribute in use.spoken and use.is_comparable(each)]
    if is_free(use, meant):
        return None
    asserted = [each for each in meant if use.bound and bounds.is_asserted_of(use.sentence, use.figure, each)]
    if asserted and not (any(map(use.comes_near, asserted)) or is_asked(use, with_unit=True)):
        return _contradicted(use, asserted[0])
    if any(use.comes_near(each) or use.is_kept_by(each) for each in true):
        return None
    if _misdates(use, meant):
        return _contradicted(use, meant[0])
    is_reported = bool(REPORTED.search(f"{use.sentence.label_of(use.clause)} {use.sentence.text}"))
    if not is_reported and (truth := _mistaken_for(use, true, meant)):
        return _contradicted(use, truth)
    if is_reported and any(states(use.sentence, use.figure, each) for each in use.facts):
        return None
    if use.bound and not is_asked(use, with_unit=True) and (bounded := _bounded(use, true)) is not None:
        return _contradicted(use, bounded[0]) if bounded else None
    offered = (each for each in meant if _is_offered_as(use, each))
    if not is_reported and (truth := next(offered, None)):
        return _contradicted(use, truth)
    could_be_had = use.figure.kind != "money" or use.sentence.knowledge.has_money
    if could_be_had and (is_held(use) or _is_worked_out(use, meant)):
        return None
    if meant:
        return _contradicted(use, meant[0])
    whose = "".join(f" for {each.name}" for each in use.clause.subjects[:1])
    unknown = f"no source gives {use.written.strip()}{whose}"
    return use.sentence.claim("invented", unknown, use.written) if is_asserted(use) else None


def _stated(use: FigureUse, stated: Sequence[Known], true: Sequence[Known]) -> Claim | None:
    """A true figure is supported, unless it stands under another attribute's label."""
    spoken = [*use.spoken, *use.sentence.knowledge.attributes(use.sentence.statement.next_label)]
    if own := next((each for each in stated if each.fact.attribute in spoken), None):
        return use.sentence.claim("supported", words=use.written, known=own)
    labelled = [each for each in true if use.is_labelled_as(each) or use.is_swapped_with(each)]
    if labelled and not any(use.comes_near(each) for each in labelled):
        return _contradicted(use, labelled[0])
    if truth := _passed_off_as(use, true):
        return _contradicted(use, truth)
    is_plain = use.figure.kind == "number" and (use.figure.nouns or ends_in(INDEX, use.before))
    fitting = [each for each in stated if not (is_plain and each.measure and each.measure.kind != "number")]
    return use.sentence.claim("supported", words=use.written, known=fitting[0]) if fitting else None


def _misdates(use: FigureUse, meant: Sequence[Known]) -> bool:
    """As in "it came out before 1950", of a later year. A bound that holds has been found free already."""
    said = re.fullmatch(r"(.*) (?:before|after) ", use.before)
    if not (said and len(meant) == len(use.sentence.clauses) == 1 and re.fullmatch(r"(?:1[7-9]|20)\d\d", use.written)):
        return False
    is_plain = not (DENIAL.search(said[1]) or REPORTED.search(said[1]))
    return is_plain and use.clause.is_named and ends_in(words_for(meant[0].fact.attribute), said[1])


def _is_worked_out(use: FigureUse, meant: Sequence[Known]) -> bool:
    is_a_year = re.fullmatch(r"1\d{3}", use.written) and ends_in(phrases("in, since"), use.before)
    is_unrelated = is_a_year and not use.sentence.figures[1:] and not use.spoken
    return not is_unrelated and use.arithmetic.yields(use.sentence, use.figure, use.slack, is_fact=bool(meant))


def _passed_off_as(use: FigureUse, true: Sequence[Known]) -> Known | None:
    """A true figure that is another fact's rival, as the doors' time is the start's, needs its own label."""
    sentence = use.sentence
    if REPORTED.search(sentence.text):
        return None
    rivals = (each for each in use.facts if each.fact.standing == "rival" and states(sentence, use.figure, each))
    is_unlabelled = use.figure.kind == "time" and not sentence.knowledge.attributes(sentence.text)
    meant = {each.fact.attribute for each in rivals if is_unlabelled or each.fact.attribute in use.spoken}
    return next((each for each in true if each.fact.attribute in meant), None)


def _other_weekday(use: FigureUse, true: Sequence[Known]) -> str:
    """The date's day of the week, if it is written with another. A date without a year takes its fact's."""
    said = _WEEKDAY.search(use.sentence.text[max(use.figure.start - 16, 0) : use.figure.start + 1])
    if not said or use.figure.kind != "date":
        return ""
    own = (each.measure for each in true if each.measure and states(use.sentence, use.figure, each))
    days = [date.fromordinal(int(each.amount)) for each in (*use.figure.measures, *own) if each.kind == "date"]
    names = [_WEEKDAYS[day.weekday()] for day in days if day.year != NO_YEAR]
    return names[0] if names and not any(each.startswith(said[1].title()) for each in names) else ""


def _is_offered_as(use: FigureUse, known: Known) -> bool:
    """Whether the words leave no doubt that it is meant as this fact, so that no page or sum can excuse it.

    A figure under a column's header may be of some part, and a total may follow from the deliverable's own rows.
    """
    sentence, subject, cell = use.sentence, known.fact.subject, use.sentence.statement.cell
    if use.slack or (cell and sentence.statement.context[1:]):
        return False
    is_plain = not cell and "(" not in sentence.text and len(use.clause.subjects) <= 1
    if not use.is_labelled_as(known):
        is_discount = len(sentence.figures) == 1 and f"{use.written} off" in sentence.text and "%" in use.written
        return (is_discount or (is_plain and use.is_a_lone_share())) and not is_held(use)
    if is_plain:
        return True
    alike = [each.measure for each in use.facts if each.is_true and each.fact.attribute in use.spoken]
    if any(fits(use.figure, each) for each in alike if each):
        return False
    if subject is not sentence.knowledge.general:
        return {each.subject for each in sentence.named} == {subject}
    return not (sentence.subjects or is_asked(use) or use.arithmetic.is_a_total(sentence, use.figure))


def _mistaken_for(use: FigureUse, true: Sequence[Known], meant: Sequence[Known]) -> Known | None:
    """The truth, if this is its number in another unit, a value that is not true, or another subject's."""
    if use.slack:
        return None
    for known in true:
        is_alike = known.measure is not None and known.measure.kind == use.figure.kind and not use.spoken
        if is_alike and not use.clause.subjects and _has_number_of(use, known):
            return known
        if known in meant or use.is_labelled_as(known) or use.is_of_kind(known):
            if _has_number_of(use, known):
                return known
            others = use.sentence.knowledge.by_attribute[known.fact.attribute]
            own = [each for each in others if each.fact.subject is known.fact.subject and not each.is_true]
            if any(states(use.sentence, use.figure, each) for each in own) and not is_asked(use, with_unit=True):
                return known
    for known in meant:
        others = use.sentence.knowledge.by_attribute[known.fact.attribute]
        is_others = any(states(use.sentence, use.figure, each) for each in others if each.is_true)
        if is_others and use.clause.is_named and not is_asked(use):
            return known
    return None


def _bounded(use: FigureUse, true: Sequence[Known]) -> list[Known] | None:
    """The facts that break a bound on its subject, or on "all" that are featured. None if it bounds no fact."""
    if DIFFERS.search(use.sentence.text[use.figure.end :]):
        return None
    if use.clause.subjects:
        return [each for each in true if use.is_of_kind(each) or use.is_labelled_as(each)] or None
    listed = use.arithmetic.listed
    everyone = use.sentence.knowledge.about(listed or use.arithmetic.featured)
    everyone = [each for each in everyone if each.is_true and each.measure]
    meant = [each for each in everyone if each.fact.attribute in use.spoken and use.is_comparable(each)]
    if not meant or TOTAL.search(use.sentence.text):
        return None
    broken = [each for each in meant if not use.comes_near(each)]
    counts = {each.measures[0].amount for each in use.sentence.figures if each.is_whole and each.end < use.figure.start}
    if DENIAL.search(use.before) or counts - {len({each.fact.subject for each in meant})}:  # It may be of a part.
        return []
    is_of_all = _ALL.search(use.before) and len(broken) > len(meant) / 2
    return broken if is_of_all or len(broken) == len(meant) else []


def _has_number_of(use: FigureUse, known: Known) -> bool:
    value, numbers = known.measure, use.figure.numbers[:1]
    if not value or value.kind in ("number", "date", "time", "duration") or abs(value.amount) in range(10):
        return False
    is_same = any(agree(each._replace(step=min(each.step, 0.1)), Measure("number", value.amount)) for each in numbers)
    return is_same and not is_held(use, strictly=True)


def _contradicted(use: FigureUse, truth: Known) -> Claim:
    return use.sentence.claim("contradicted", truth.sentence, use.written, truth)
