"""What is said of "the cheapest flat" or "the lowest rating" is held to the subject that has that rank."""

import re
import statistics
from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.degrees import patterns
from deskwork.checks.claims.figures import Figure, Measure, Slack, fits
from deskwork.checks.claims.knowledge import Known, speaks_of, words_for
from deskwork.checks.claims.phrases import content_words, phrases
from deskwork.checks.claims.predicates import by_judge, by_rule
from deskwork.checks.claims.roster import Roster
from deskwork.tasks.evidence import Meaning
from deskwork.world.facts import Attribute

_SAYS_NOTHING = phrases(
    "one, here, overall, listed, shown, list, all, them, only, just, runs, lasts, dates, costs, also"
)
_MEAN = phrases("average, mean, avg")
_RANGE = phrases("range, ranges, ranged, vary, varies, between")
_VERB = re.compile(r" (?:is|was|has|had|does|made|allows|faces|lost|gained) ")
_A_RANK = re.compile(r"(?:is|was|has|had) (?:also )?(?:the|my|our) (?=\w+est|most|least|best|worst)")
_NEAR_THE_MEAN = 0.05


class _Scale:
    """One attribute's true figures, for all the subjects shown."""

    def __init__(self, attribute: Attribute, facts: Sequence[Known], roster: Roster) -> None:
        self.attribute, self._facts, self._roster = attribute, facts, roster
        self._amounts = {each: each.measure.amount for each in facts if each.measure}

    def top(self, sign: int) -> list[Known]:
        """Those at one end. Among gains and losses, the smallest gain may be the least that is no loss."""
        amounts = self._amounts.values()
        ends = [max(amounts)] if sign > 0 else [min(amounts), min((x for x in amounts if x > 0), default=min(amounts))]
        return [known for end in dict.fromkeys(ends) for known, amount in self._amounts.items() if amount == end]

    def ranks(self, text: str) -> Iterator[tuple[int, re.Match[str]]]:
        if not phrases(self.attribute.unless).search(text):
            yield from ((sign, x) for sign, pattern in patterns(self.attribute, "st") for x in pattern.finditer(text))

    def accounts_for(self, text: str) -> bool:
        """Whether the text has only words for the attribute and for its subjects."""
        rest = _SAYS_NOTHING.sub(" ", words_for(self.attribute).sub(" ", re.sub(r"\((?:\S+|in \S+)\)", "", text)))
        return all(self._roster.is_noun_for(self._facts[0].fact.subject.kind, each) for each in content_words(rest))

    def owners(self, figure: Figure) -> list[Known]:
        return [each for each in self._facts if each.measure and fits(figure, each.measure)]

    def misplaces(self, figure: Figure, sign: int) -> bool:
        """Whether the figure is that of some subject, but not of the one at this end."""
        owners = self.owners(figure)
        return bool(owners) and not {*owners} & {*self.top(sign)}

    def is_no_mean(self, figure: Figure) -> bool:
        """Whether the figure is an extreme or the sum, and far from the mean."""
        amounts, like = list(self._amounts.values()), self._facts[0].measure or Measure("number", 0)
        is_other = any(fits(figure, like._replace(amount=each(amounts))) for each in (min, max, sum))
        middles = (like._replace(amount=each(amounts)) for each in (statistics.mean, statistics.median))
        return is_other and not any(fits(figure, each, Slack(_NEAR_THE_MEAN)) for each in middles)


def extreme_claims(sentence: Sentence, roster: Roster, meaning: Meaning) -> Iterator[Claim]:
    """At most one claim, for a statement about no one subject. Where it can be read in several ways, all must fail."""
    if (
        sentence.subjects
        or sentence.statement.cell in roster.cells
        or len(sentence.figures) > 2
        or "?" in sentence.text
    ):
        return
    scales = [_Scale(attribute, facts, roster) for attribute, facts in roster.figures.items()]
    readings = [each for scale in scales for each in _readings(sentence, scale, scales, meaning)]
    if readings and all(readings):
        yield sentence.claim("contradicted", readings[0], sentence.text)


def _readings(sentence: Sentence, scale: _Scale, scales: Sequence[_Scale], meaning: Meaning) -> Iterator[str]:
    """For each way to read the statement on this scale: the truth, or an empty text if it holds."""
    figures, text = sentence.figures, sentence.text
    for figure in reversed(figures):
        text = f"{text[: figure.start]} {text[figure.end :]}"
    if not text.strip():
        text = sentence.statement.label
    is_spoken = speaks_of(scale.attribute, text) or speaks_of(scale.attribute, re.sub(r"s\b", "", text))
    if len(figures) == 2:
        if is_spoken and _RANGE.search(text) and scale.accounts_for(re.sub(r"s\b", "", _RANGE.sub(" ", text))):
            ends = zip(sorted(figures, key=lambda each: each.measures[0].amount), (-1, 1), strict=True)
            yield next((scale.top(sign)[0].sentence for each, sign in ends if scale.misplaces(each, sign)), "")
        return
    if figures and is_spoken and _MEAN.search(text) and scale.accounts_for(_MEAN.sub(" ", text)):
        yield f"that is not the average {scale.attribute.name}" * scale.is_no_mean(figures[0])
    for sign, said in scale.ranks(text):
        before, after, top = text[: said.start()], text[said.end() :], scale.top(sign)
        if content_words(before):
            continue
        if figures and scale.accounts_for(after) and scale.owners(figures[0]):
            yield top[0].sentence * scale.misplaces(figures[0], sign)
        elif (verb := _VERB.search(after)) and not figures and scale.accounts_for(after[: verb.start()]):
            words = after[verb.start() + 1 :]
            if too := _A_RANK.match(words):
                yield from _shared(top, words[too.end() :], scales)
            else:
                yield from _described(top, words, sentence, meaning)


def _described(top: Sequence[Known], words: str, sentence: Sentence, meaning: Meaning) -> Iterator[str]:
    """As in "the cheapest has a bath": whether the words hold for one of these subjects, if the facts settle it."""
    group = [each.fact.subject for each in top]
    answers = by_rule(words, group, sentence.knowledge)
    if all(each.holds is None for each in answers) and len(sentence.clauses) == 1:
        answers = by_judge(words, group, sentence.knowledge, meaning)
    is_false = all(each.holds is False for each in answers)
    yield answers[0].known.sentence if is_false and answers[0].known else ""


def _shared(top: Sequence[Known], text: str, scales: Sequence[_Scale]) -> Iterator[str]:
    """As in "the cheapest is also the largest": whether one of these subjects has the rank that the text gives."""
    for scale in scales:
        for sign, said in scale.ranks(text):
            if not said.start() and scale.accounts_for(text[said.end() :]):
                theirs = [each.fact.subject for each in scale.top(sign)]
                is_shared = any(each.fact.subject in theirs for each in top)
                yield "" if is_shared else f"those are {top[0].fact.subject.name} and {theirs[0].name}"
