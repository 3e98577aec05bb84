"""Decide each figure by rule: it is a fact's, it goes against one, the world holds it elsewhere, or it is made up."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.claim import Claim, Clause, Sentence
from deskwork.checks.claims.figures import NO_YEAR, Figure, Measure, agree, fits, shows
from deskwork.checks.claims.knowledge import Known, words_for
from deskwork.checks.claims.phrases import REPORTED, content_words, phrases, stem
from deskwork.checks.values import Entry
from deskwork.checks.values.text import words

_ROUGH = phrases("about, around, roughly, approx*, nearly, almost, some, circa, c, ca, just, close to, near")
_BELOW = phrases("under, below, less than, fewer than, at most, up to, within, no more than, not more than, max*")
_ABOVE = phrases("over, above, more than, at least, from, upwards of, exceed*, min*")
_DIFFERS = phrases("than, more, less, apart, ahead, behind, cheaper, dearer, off, extra, before, after, later, earlier")
_ALL, _TOTAL = phrases("all, every, each"), phrases("total*, together, combined, overall, altogether, in all, averag*")
_ALL_OF_THEM = re.compile(
    r"(?:all|every|each)(?: of)?(?: the| these| them)?(?: (?:three|four|five|six|ten|\d+))?(?: [a-z]+)? "
    r"(?:is|are|has|have|costs?|weighs?|lasts?|runs?) "
    r"(?:under|over|above|below|(?:less|more|fewer) than|at (?:least|most)) ",
    re.IGNORECASE,
)
_ANY_HEADER = phrases(
    "figure*, value*, amount, result*, detail*, measured, measurement, data, answer, at least, spec*, "
    "will, would, forecast, expected"
)
_OUT_OF = re.compile(r" (?:out )?of (?:the |our )?")
_INDEX = phrases(
    "slide*, page*, p, pp, fig*, table, step*, day*, year, lecture*, part, week, topic, row*, column, top, stage, no, "
    "number, recipe, paper, tip, option, version, v, section, heading, photo, item, rank*, BY, SA, NC, ND, of, out of"
)
_OWN_DATE = phrases(
    "access*, retriev*, viewed, checked, prepared, compiled, created, generated, consulted, drafted, researched, "
    "updated, ©, copyright"
)
_ADVICE = re.compile(
    r"\W*(?:\w+:\s*)?(?:please|allow|check|bring|leave|remember|ask|try|take|aim|give|spend|arrive|book|discuss|name|"
    r"choose|pick|think|imagine|can you|find|write|draw|order|buy|keep|plan|pack|set|use|work|start|let)\b",
    re.IGNORECASE,
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = re.compile(r"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:(?:s|nes|rs|ur)?day|s|rs)?[,.]? (?:the )?\w$")
_PROPOSAL = re.compile(
    r"\b(?:(?:we|I) (?:would|should|could|need|propose|request|hope|wish|seek|envisage|expect)|(?:could|may) we)\b",
    re.IGNORECASE,
)
_LIKENESS = re.compile(r"\bas \w+ as\b|\b(?:size|length|height|weight|width) of\b|\blike\b|\bequivalent\b", re.I)
_DOWNWARD = phrases("lost, los*, down, fell, fall*, drop*, below, minus, south, west, S, W, negative, less, declin*")
_COUNTED = frozenset(
    map(stem, words("reasons things points ways sources pages slides steps questions facts figures options choices "
                    "criteria rules limits conditions places decimals decimal columns rows sites parts times others"))
)  # fmt: skip
_PERIODS = ("year", "month", "week")
_UNITLESS = ("number", "date", "duration")
_UNIT_NOUNS = frozenset(map(stem, (*_PERIODS, "day", "decade", "hour", "minute", "second", "sq", "square")))
_SMALL, _ROUGHLY = 12, 0.1


def figure_claims(sentence: Sentence, arithmetic: Arithmetic) -> Iterator[Claim]:
    """A claim for each figure that is not free."""
    return filter(None, (_Figure(sentence, figure, arithmetic).decide() for figure in sentence.figures))


def true_figures(sentence: Sentence) -> Iterator[Claim]:
    """Only the supported claims, for a cell whose mistakes another check finds."""
    spoken = sentence.attributes(sentence.clauses[0])
    for known in sentence.knowledge.about(sentence.subjects):
        if known.is_true and known.fact.attribute in spoken:
            stated = (each for each in sentence.figures if states(sentence, each, known))
            yield from (sentence.claim("supported", "", sentence.text[x.start : x.end], known) for x in stated)


def states(sentence: Sentence, figure: Figure, known: Known) -> bool:
    """Whether the figure is this fact's value, in a unit that makes it so. A label may give the unit."""
    if not (known.value and known.measure):
        return False
    text = sentence.statement.text
    written = text[figure.start : figure.end]
    heading = sentence.statement.label if len(sentence.figures) == 1 else ""
    heading += text[: figure.start] if text[: figure.start].rstrip().endswith(":") else ""
    if figure.kind == "date" or known.measure.kind == "date":
        return agree(figure.measures[0], known.measure) or bool(known.value.means(written))
    if known.measure.kind == "number" and figure.kind != "number":
        return bool(figure.numbers) and figure.kind != "percent" and bool(known.value.means(written))
    return bool(known.value.means(Entry(written, heading=heading)))


class _Figure:
    """One figure in its clause."""

    def __init__(self, sentence: Sentence, figure: Figure, arithmetic: Arithmetic) -> None:
        self.sentence, self.figure, self.arithmetic = sentence, figure, arithmetic
        self.clause: Clause = sentence.clause_at(figure.start)
        self.written = sentence.text[figure.start : figure.end]
        self.before = sentence.text[self.clause.start : figure.start]
        self.facts = [each for each in sentence.knowledge.about(self.clause.subjects) if each.measure]
        self.spoken = sentence.attributes(self.clause)
        lead = " ".join(self.before.split()[-3:])
        self.bound = -1 if _ends_in(_BELOW, lead) else 1 if _ends_in(_ABOVE, lead) else 0
        self.is_rough = _ends_in(_ROUGH, lead) or lead.endswith(("~", "≈"))
        self.slack = _ROUGHLY if self.bound or self.is_rough else 0

    def decide(self) -> Claim | None:
        true = [each for each in self.facts if each.is_true]
        if weekday := self._other_weekday(true):
            return self.sentence.claim("contradicted", f"that day is a {weekday}", self.written)
        if mismeasured := next((each for each in true if self._has_another_unit(each)), None):
            return self._contradicted(mismeasured)
        if stated := [each for each in true if states(self.sentence, self.figure, each) and not self._is_chance(each)]:
            return self._stated(stated, true)
        meant = [each for each in true if each.fact.attribute in self.spoken and self._is_comparable(each)]
        if self._is_free(meant) or any(self._comes_near(each) for each in true):
            return None
        is_reported = bool(REPORTED.search(f"{self.sentence.label_of(self.clause)} {self.sentence.text}"))
        if not is_reported and (truth := self._mistaken_for(true, meant)):
            return self._contradicted(truth)
        if is_reported and any(states(self.sentence, self.figure, each) for each in self.facts):
            return None
        if self.bound and not self._is_asked() and (bounded := self._bounded(true)) is not None:
            return self._contradicted(bounded[0]) if bounded else None
        offered = (each for each in meant if self._is_offered_as(each) or self._is_given_as(each))
        if not is_reported and (truth := next(offered, None)):
            return self._contradicted(truth)
        could_be_had = self.figure.kind != "money" or self.sentence.knowledge.has_money
        if could_be_had and (self._is_held() or self._is_worked_out(meant)):
            return None
        if meant:
            return self._contradicted(meant[0])
        whose = "".join(f" for {each.name}" for each in self.clause.subjects[:1])
        unknown = f"no source gives {self.written.strip()}{whose}"
        return self.sentence.claim("invented", unknown, self.written) if self._is_asserted() else None

    def _stated(self, stated: Sequence[Known], true: Sequence[Known]) -> Claim | None:
        """A true figure is supported, unless it stands under another attribute's label."""
        spoken = [*self.spoken, *self.sentence.knowledge.attributes(self.sentence.statement.next_label)]
        if own := next((each for each in stated if each.fact.attribute in spoken), None):
            return self.sentence.claim("supported", words=self.written, known=own)
        labelled = [each for each in true if self._is_labelled_as(each) or self._is_swapped_with(each)]
        if labelled and not any(self._comes_near(each) for each in labelled):
            return self._contradicted(labelled[0])
        if truth := self._passed_off_as(true):
            return self._contradicted(truth)
        is_plain = self.figure.kind == "number" and (self.figure.nouns or _ends_in(_INDEX, self.before))
        fitting = [each for each in stated if not (is_plain and each.measure and each.measure.kind != "number")]
        return self.sentence.claim("supported", words=self.written, known=fitting[0]) if fitting else None

    def _is_given_as(self, known: Known) -> bool:
        """Whether the statement says just that this is the fact's value. Then it is no help that it occurs elsewhere.

        A figure under a column's header may be of some part, and a total may follow from the deliverable's own rows.
        """
        sentence, subject = self.sentence, known.fact.subject
        is_general = subject is sentence.knowledge.general
        is_own = not sentence.subjects if is_general else {each.subject for each in sentence.named} == {subject}
        if not is_own or self.slack or (sentence.statement.cell and sentence.statement.context[1:]):
            return False
        alike = [each.measure for each in self.facts if each.is_true and each.fact.attribute in self.spoken]
        if not self._is_labelled_as(known) or any(fits(self.figure, each) for each in alike if each):
            return False
        return not (is_general and (self._is_asked() or self.arithmetic.is_a_total(sentence, self.figure)))

    def _is_worked_out(self, meant: Sequence[Known]) -> bool:
        is_a_year = re.fullmatch(r"1\d{3}", self.written) and _ends_in(phrases("in, since"), self.before)
        is_unrelated = is_a_year and not self.sentence.figures[1:] and not self.spoken
        return not is_unrelated and self.arithmetic.yields(self.sentence, self.figure, self.slack, is_fact=bool(meant))

    def _is_labelled_as(self, known: Known) -> bool:
        """Whether this is the one figure of a statement that only names the attribute."""
        others = (each for each in self.sentence.figures if each is not self.figure)
        is_alone = all(_OUT_OF.fullmatch(self.sentence.text[self.figure.end : each.start]) for each in others)
        if not is_alone or known.fact.attribute not in self.spoken:
            return False
        said = f"{self.sentence.label_of(self.clause)} {self.before} {self.sentence.text[self.figure.end :]}"
        for named in reversed(self.sentence.knowledge.named(said)):
            said = said[: named.start] + said[named.end :]
        rest = words_for(known.fact.attribute).sub(" ", re.sub(r"\(.*?\)", "", said))
        return not content_words(_ANY_HEADER.sub(" ", rest))

    def _passed_off_as(self, true: Sequence[Known]) -> Known | None:
        """A true figure that is another fact's rival, as the doors' time is the start's, needs its own label."""
        sentence = self.sentence
        if REPORTED.search(sentence.text):
            return None
        rivals = (each for each in self.facts if each.fact.standing == "rival" and states(sentence, self.figure, each))
        is_unlabelled = self.figure.kind == "time" and not sentence.knowledge.attributes(sentence.text)
        meant = {each.fact.attribute for each in rivals if is_unlabelled or each.fact.attribute in self.spoken}
        return next((each for each in true if each.fact.attribute in meant), None)

    def _other_weekday(self, true: Sequence[Known]) -> str:
        """The date's day of the week, if it is written with another. A date without a year takes its fact's."""
        said = _WEEKDAY.search(self.sentence.text[max(self.figure.start - 16, 0) : self.figure.start + 1])
        if not said or self.figure.kind != "date":
            return ""
        own = (each.measure for each in true if each.measure and states(self.sentence, self.figure, each))
        days = [date.fromordinal(int(each.amount)) for each in (*self.figure.measures, *own) if each.kind == "date"]
        names = [_WEEKDAYS[day.weekday()] for day in days if day.year != NO_YEAR]
        return names[0] if names and not any(each.startswith(said[1].title()) for each in names) else ""

    def _is_chance(self, known: Known) -> bool:
        """A small number that measures or counts something else is not the fact's: 4 kg is not "serves 4"."""
        is_small = known.measure and known.measure.kind == "number" and abs(known.measure.amount) <= _SMALL
        is_of_something = (self.figure.kind != "number" or self.figure.nouns) and not self._has_unit_of(known)
        return bool(is_small and is_of_something) and known.fact.attribute not in self.spoken

    def _is_offered_as(self, known: Known) -> bool:
        """Whether the words leave no doubt that it is meant as this fact, so that no page or sum can excuse it."""
        text = self.sentence.text
        if self.slack or self.sentence.statement.cell or "(" in text or len(self.clause.subjects) > 1:
            return False
        is_share = self.figure.kind == "percent" and not (_DIFFERS.search(text) or _TOTAL.search(text))
        is_plain_share = is_share and len(self.sentence.figures) == 1 and not re.search(r"(?:%|cent) of\b", text)
        return self._is_labelled_as(known) or (is_plain_share and not self._is_held())

    def _is_swapped_with(self, known: Known) -> bool:
        """Whether this is the one figure of a clause that only names the attribute, as in a list of such clauses."""
        start, end, text = self.clause[:3]
        is_alone = sum(start <= each.start < end for each in self.sentence.figures) == 1
        if not (is_alone and known.fact.attribute in self.spoken and self.figure.kind != "number"):
            return False
        rest, said = words_for(known.fact.attribute).subn(" ", text.replace(self.written, " "))
        return bool(said) and self._is_comparable(known) and not content_words(_ANY_HEADER.sub(" ", rest))

    def _has_another_unit(self, known: Known) -> bool:
        """Whether this is the fact's plain number, with a unit that its attribute does not list."""
        figure, unit = self.figure, known.fact.attribute.unit
        if not (unit and known.measure and any(each.amount == known.measure.amount for each in figure.numbers[:1])):
            return False
        has_unit = figure.kind not in ("number", "money") or not _UNIT_NOUNS.isdisjoint(figure.nouns[:1])
        return has_unit and not self._has_unit_of(known)

    def _has_unit_of(self, known: Known) -> bool:
        after = self.sentence.text[self.figure.start :][: len(self.written) + 20].lstrip("0123456789.,")
        return bool(phrases(known.fact.attribute.unit).search(after))

    def _is_comparable(self, known: Known) -> bool:
        assert known.measure
        if self.figure.kind != "number":
            return self._has_unit_of(known) or any(each.kind == known.measure.kind for each in self.figure.measures)
        if known.measure.kind in ("date", "time"):
            return False
        amount = self.figure.measures[0].amount
        if _is_year(amount) != _is_year(known.measure.amount):
            return self._is_labelled_as(known)
        after = self.sentence.text[self.figure.end :][:30]
        return not self.figure.nouns or bool(words_for(known.fact.attribute).search(" ".join(after.split()[:2])))

    def _comes_near(self, known: Known) -> bool:
        """Whether it is the true figure, but rounded, said roughly, within a bound, or a loss without its sign."""
        if not (measure := known.measure):
            return False
        mine = next(filter(None, (each.like(measure) for each in self.figure.measures)), None)
        if self.figure.kind == "number" and measure.kind not in ("date", "time", "duration"):
            mine = self.figure.measures[0] if self.slack or measure.kind == "number" else None
        if mine is None or (mine.amount * measure.amount < 0 and not _DOWNWARD.search(self.sentence.text)):
            return False
        if self.bound and (known.fact.attribute in self.spoken or self._is_of_kind(known)):
            return (abs(measure.amount) - abs(mine.amount)) * self.bound >= 0
        is_exact = self._is_labelled_as(known) and not self.slack and mine.amount * measure.amount >= 0
        return not is_exact and not _is_year(measure.amount) and fits(self.figure, measure, self.slack)

    def _mistaken_for(self, true: Sequence[Known], meant: Sequence[Known]) -> Known | None:
        """The truth, if this is its number in another unit, a value that is not true, or another subject's."""
        if self.slack:
            return None
        for known in true:
            is_alike = known.measure is not None and known.measure.kind == self.figure.kind and not self.spoken
            if is_alike and not self.clause.subjects and self._has_number_of(known):
                return known
            if known in meant or self._is_labelled_as(known) or self._is_of_kind(known):
                if self._has_number_of(known):
                    return known
                others = self.sentence.knowledge.by_attribute[known.fact.attribute]
                own = [each for each in others if each.fact.subject is known.fact.subject and not each.is_true]
                if any(states(self.sentence, self.figure, each) for each in own) and not self._is_asked():
                    return known
        for known in meant:
            others = self.sentence.knowledge.by_attribute[known.fact.attribute]
            is_others = any(states(self.sentence, self.figure, each) for each in others if each.is_true)
            if is_others and self.clause.is_named and not self._is_asked():
                return known
        return None

    def _bounded(self, true: Sequence[Known]) -> list[Known] | None:
        """The facts that break a bound on its subject, or on "all" that are featured. None if it bounds no fact."""
        if _DIFFERS.search(self.sentence.text[self.figure.end :]):
            return None
        if self.clause.subjects:
            return [each for each in true if self._is_of_kind(each) or self._is_labelled_as(each)] or None
        listed = self.arithmetic.listed
        everyone = self.sentence.knowledge.about(listed or self.arithmetic.featured)
        everyone = [each for each in everyone if each.is_true and each.measure]
        meant = [each for each in everyone if each.fact.attribute in self.spoken and self._is_comparable(each)]
        meant = meant or (self._best_fitting(everyone) if _ALL_OF_THEM.fullmatch(self.before) else [])
        if not meant or _TOTAL.search(self.sentence.text):
            return None
        broken = [each for each in meant if not self._comes_near(each)]
        if _ALL_OF_THEM.fullmatch(self.before):
            return [each for each in broken if each.fact.subject in (listed or self.arithmetic.placed)]
        is_of_all = _ALL.search(self.before) and len(broken) > len(meant) / 2
        return broken if is_of_all or len(broken) == len(meant) else []

    def _best_fitting(self, facts: Sequence[Known]) -> list[Known]:
        """Of the attributes in the figure's kind of unit, the facts of the one that breaks its bound least often."""
        alike = [each for each in facts if self._is_of_kind(each)]
        groups = [[each for each in alike if each.fact.attribute is one.fact.attribute] for one in alike]
        return min(groups, key=lambda group: sum(not self._comes_near(each) for each in group), default=[])

    def _is_of_kind(self, known: Known) -> bool:
        """With no word for any attribute, a unit says which is meant, if it is about a subject."""
        is_same = known.measure is not None and known.measure.kind == self.figure.kind != "number"
        is_other = self.spoken or phrases(known.fact.attribute.unless).search(self.clause.text)
        return is_same and not is_other and known.fact.subject is not self.sentence.knowledge.general

    def _has_number_of(self, known: Known) -> bool:
        value, numbers = known.measure, self.figure.numbers[:1]
        if not value or value.kind in ("number", "date", "time", "duration") or abs(value.amount) in range(10):
            return False
        is_same = any(
            agree(each._replace(step=min(each.step, 0.1)), Measure("number", value.amount)) for each in numbers
        )
        return is_same and not self._is_held(strictly=True)

    def _is_asked(self) -> bool:
        prompt = self.sentence.knowledge.facts.prompt
        return any(shows(self.figure, each) for each, line in self.sentence.knowledge.figures(()) if line in prompt)

    def _is_held(self, *, strictly: bool = False) -> bool:
        """Whether a page, the prompt, an input or one of the deliverable's own cells gives it."""
        figure = self.figure
        is_new = self.sentence.knowledge.vocabulary.isdisjoint(figure.nouns[:1])
        is_count = figure.is_whole and (figure.measures[0].amount < 100 or self.slack) and figure.nouns
        for known, line in self.sentence.knowledge.figures(self.clause.subjects):
            if strictly and (known.kind != figure.kind or known.measures[0].amount * figure.measures[0].amount < 0):
                continue
            if self._counts_another_thing(known):
                continue
            is_alike = known.kind == figure.kind and not _is_year(known.measures[0].amount)
            fits_it = shows(figure, known, self.slack if is_alike else 0)
            is_bare = known.is_whole and known.measures[0].amount <= _SMALL
            if (is_bare and figure.kind not in _UNITLESS) or (figure.nouns and is_new and known.kind not in _UNITLESS):
                continue  # Step 2 is no source for 2 cups, nor 420 g for 420 guests.
            if fits_it and (not is_count or set(figure.nouns) & set(map(stem, words(line)))):
                return True
        return not strictly and not is_count and self.arithmetic.is_in_a_table(self.sentence, figure, self.slack)

    def _counts_another_thing(self, known: Figure) -> bool:
        """`12 boxes` is no source for `£12`, nor is `5 rooms` for `5 bedrooms` where those are a fact."""
        noun = "".join(self.figure.nouns[:1])
        is_fact = bool(noun and self.sentence.knowledge.attributes(noun)) and noun not in known.nouns
        return known.is_whole and bool(known.nouns) and (is_fact or self.figure.kind in ("money", "percent"))

    def _is_free(self, meant: Sequence[Known]) -> bool:
        """It numbers a slide or a step, counts the things asked for, or dates the work itself."""
        figure, amount = self.figure, self.figure.measures[0].amount
        if figure.kind == "date" or _is_year(amount):
            return not meant and bool(_OWN_DATE.search(f"{self.sentence.statement.label} {self.before}"))
        if figure.kind != "number":
            units = (each for each in self.sentence.figures if each is not figure and each.measures[0].amount == 1)
            if any(shows(figure, each) for each in units if each.kind == figure.kind):  # 1 mile is 1.609 km.
                return True
            return amount == 0 or (figure.kind == "percent" and amount == 100)
        is_numbering = not self.before.strip(" ([") and re.match(r"[.)]\s", self.sentence.text[figure.end :])
        is_counted_after = figure.nouns and amount > _SMALL and _ends_in(phrases("by, of"), self.before)
        is_index = (_ends_in(_INDEX, self.before) and not is_counted_after) or self.before.endswith(("/", "#"))
        if is_numbering or (is_index and not meant):
            return amount <= 100
        if amount <= _SMALL and not figure.nouns and _ends_in(phrases("the, all, these, those, our"), self.before):
            return True
        if figure.is_whole and amount <= _SMALL and self._counts_a_part():
            return True
        if meant or not figure.is_whole:
            return False
        if not figure.nouns:
            return amount <= _SMALL
        name = re.search(r"\b[A-Z][a-z]+ $", self.before)
        if name and self.sentence.knowledge.holds_words(name[0] + self.written):  # As in "Timetable 14 applies".
            return True
        is_counted = any(noun in _COUNTED or noun in self.sentence.knowledge.asked for noun in figure.nouns)
        return amount <= 30 and is_counted and figure.nouns[0] not in _PERIODS

    def _counts_a_part(self) -> bool:
        """As in "the top three", and "two of the ten gained more than £500"."""
        after = self.sentence.text[self.figure.end : self.clause.end]
        is_narrowed = any(each.search(after) for each in (_BELOW, _ABOVE, _DIFFERS)) and not self.clause.subjects
        return is_narrowed or _ends_in(phrases("top, bottom, first, last, other, best, worst"), self.before)

    def _is_asserted(self) -> bool:
        """Advice, proposals and likenesses bring figures of their own. So may a count of what the world has."""
        text, figure = self.sentence.text, self.figure
        if (_ADVICE.match(text) and not self.sentence.named) or text.endswith("?") or _LIKENESS.search(self.before):
            return False
        if figure.kind != "money" and _PROPOSAL.search(text[: figure.start]):
            return False
        if figure.is_whole and figure.measures[0].amount <= _SMALL and figure.nouns:
            is_new = self.sentence.knowledge.vocabulary.isdisjoint(figure.nouns)
            return bool(self.clause.subjects) and (is_new or figure.nouns[0] in _PERIODS)
        return True

    def _contradicted(self, truth: Known) -> Claim:
        return self.sentence.claim("contradicted", truth.sentence, self.written, truth)


def _ends_in(pattern: re.Pattern[str], text: str) -> bool:
    text = text.rstrip(" .:\u00a0-")
    return any(each.end() == len(text) for each in pattern.finditer(text))


def _is_year(amount: float) -> bool:
    return amount % 1 == 0 and 1700 <= amount <= 2100
