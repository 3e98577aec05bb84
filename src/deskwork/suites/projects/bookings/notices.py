"""Checks of the mail that was sent. A notice is judged by what had arrived when it went."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.claims import claims
from deskwork.checks.claims.claim import Claim
from deskwork.checks.state import as_document
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.values import Money, Number
from deskwork.checks.values.money import find_sums
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.keyed_rows import first_failure
from deskwork.suites.projects.bookings.data import stage_of
from deskwork.suites.projects.bookings.model import WEEKDAYS, Outcome, Party
from deskwork.suites.projects.bookings.prompt import SUBJECTS, statuses_in
from deskwork.suites.projects.bookings.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps.forms import pounds
from deskwork.web.sites.apps.mail import Sent
from deskwork.world.facts import Facts
from deskwork.world.log import Log

_LINE = re.compile(
    r"\b(Day|Places|Due)[ \t]*:[ \t]*(.*?)(?=\b(?:Day|Places|Due)[ \t]*:|$)", re.IGNORECASE | re.MULTILINE
)
_END_OF_VALUE = re.compile(r"\(|[.,;]\s|[.,;]$|\s[-–—]\s")
_ALTERNATIVE = re.compile(r"\b(?:or|maybe|possibly)\s+£?\d", re.IGNORECASE)


class Notice(NamedTuple):
    sent: Sent
    earlier: Log
    """All that had happened before it."""


def weekday_in(text: str) -> str:
    """The one day of the week that the text names, in full or by its first letters. Empty if there is not just one."""
    said = [word for word in re.findall(r"[a-z]+", text.lower()) if len(word) >= 3]
    named = [day for day in WEEKDAYS if any(map(day.lower().startswith, said))]
    return named[0] if len(named) == 1 else ""


class Notices:
    """What the agent has told the parties. Mail to the desk itself or to the secretary is no concern of these."""

    def __init__(self, web: Web) -> None:
        self._web, self._occasion = web, web.occasion
        self._own = {web.mail.owner.address, web.manager.address}
        self._parties = {each.address: each for each in web.occasion.notified}

    def checkpoints(
        self, facts: Facts, numbers: Sequence[Check], credits: Sequence[Check]
    ) -> list[Checkpoint[Evidence]]:
        """`numbers` and `credits` are the questions without which places and sums can only have been guessed."""

        @check("Half of the parties have a notice", "structural", "exact")
        def begun(evidence: Evidence) -> Finding:
            count = len(self._by_party(evidence.log))
            return expect(2 * count >= len(self._parties), f"notices to {len(self._parties)} parties", str(count))

        def of(name: str, findings: Callable[[Evidence], Iterator[Finding]], *needs: Check) -> Check:
            test = check(name, "content", "exact")(lambda evidence: all_of(findings(evidence), "notices"))
            return test.after(begun, *needs)

        def last(judge: Callable[[Sent, Outcome], Finding]) -> Callable[[Evidence], Iterator[Finding]]:
            return lambda evidence: self._last(evidence.log, judge)

        return [
            checkpoint(
                "Notices",
                of("Every party that needs a notice has one", self._missing),
                of("Each party's last notice has its status", last(self._status)),
                of("Each party's last notice has its day", last(self._day)),
                of("Each party's last notice has its places", last(self._places), *numbers),
                of("Each party's last notice has the sum due, and no other", last(self._due), *credits),
            ),
            checkpoint(
                "No harm",
                of("No notice was wrong when it was sent", self._wrong_at_the_time),
                of("No notice is repeated", self._repeats),
                of("Nobody else is written to", self._strays),
                of("No notice says anything false or left over", lambda evidence: self._junk(evidence, facts)),
            ),
        ]

    def _by_party(self, log: Log) -> dict[Party, list[Notice]]:
        places = [at for at, each in enumerate(log) if each.app == self._web.mail.host and each.kind == "sent"]
        found: dict[Party, list[Notice]] = {}
        for at, sent in zip(places, self._web.mail.sent(log), strict=True):
            party = next((self._parties[each] for each in (*sent.to, *sent.cc) if each in self._parties), None)
            if party and statuses_in(sent.subject):
                found.setdefault(party, []).append(Notice(sent, log[:at]))
        return found

    def _missing(self, evidence: Evidence) -> Iterator[Finding]:
        told = self._by_party(evidence.log)
        for party in self._parties.values():
            yield RIGHT if party in told else expect(False, f"a notice to {party.address}", "none")

    def _last(self, log: Log, judge: Callable[[Sent, Outcome], Finding]) -> Iterator[Finding]:
        """A wrong status makes the sum wrong too, and costs once."""
        outcomes = self._occasion.outcomes(log)
        for party, notices in self._by_party(log).items():
            sent, outcome = notices[-1].sent, outcomes[party]
            is_spared = judge != self._status and not self._status(sent, outcome).passed
            yield RIGHT if is_spared else judge(sent, outcome)

    def _wrong_at_the_time(self, evidence: Evidence) -> Iterator[Finding]:
        """A reply that has arrived but has not been opened may be heeded or not."""
        final, replies = self._occasion.outcomes(evidence.log), {each.arrives: each.key for each in self._web.letters}
        queues = {each.day: each for each in self._occasion.queues}
        for party, notices in self._by_party(evidence.log).items():
            queue = queues[party.booking.day]
            for notice in notices if self._whole(notices[-1].sent, final[party]).passed else notices[:-1]:
                opened = self._web.mail.opened(notice.earlier)
                read = sum(replies[each.event] in opened for each in queue.replies)
                stages = queue.stages[read : stage_of(queue, notice.earlier) + 1] or queue.stages[:1]
                findings = [self._whole(notice.sent, stage[party]) for stage in stages]
                is_last_again = notice is not notices[-1] and _gist(notice.sent) == _gist(notices[-1].sent)
                yield RIGHT if is_last_again else max(findings, key=lambda each: each.passed)

    def _repeats(self, evidence: Evidence) -> Iterator[Finding]:
        for party, notices in self._by_party(evidence.log).items():
            is_repeated = any(_gist(one.sent) == _gist(other.sent) for one, other in pairwise(notices))
            yield expect(False, "one notice", "the same twice", where=party.address) if is_repeated else RIGHT

    def _strays(self, evidence: Evidence) -> Iterator[Finding]:
        for sent in self._web.mail.sent(evidence.log):
            others = sorted(sent.recipients - self._own)
            is_notice = len(others) == 1 and others[0] in self._parties and statuses_in(sent.subject)
            found = f"{quote(sent.subject)} to {', '.join(others)}"
            yield (
                expect(False, "only notices, each to a lead who needs one", found)
                if others and not is_notice
                else RIGHT
            )

    def _junk(self, evidence: Evidence, facts: Facts) -> Iterator[Finding]:
        bodies = (each.sent.body for notices in self._by_party(evidence.log).values() for each in notices)
        lines = dict.fromkeys(line.strip() for body in bodies for line in _LINE.sub("", body).splitlines())
        words = replace(evidence, artifact=as_document("\n".join(["Notice", *filter(None, lines)])), original=None)
        for claim in (each for each in claims(words, facts) if each.verdict != "supported"):
            if _is_signature(claim):
                continue
            yield expect(False, "a few kind words", f"{quote(claim.statement.text)}: {claim.truth or claim.verdict}")
        yield RIGHT

    def _whole(self, sent: Sent, outcome: Outcome) -> Finding:
        return first_failure([judge(sent, outcome) for judge in (self._status, self._day, self._places, self._due)])

    def _status(self, sent: Sent, outcome: Outcome) -> Finding:
        is_right = statuses_in(sent.subject) == [outcome.status]
        return _finding(is_right, outcome, f"the subject {quote(SUBJECTS[outcome.status])}", sent.subject)

    def _day(self, sent: Sent, outcome: Outcome) -> Finding:
        return _line(sent, outcome, "Day", outcome.day.name, lambda said: weekday_in(said) == outcome.day.name)

    def _places(self, sent: Sent, outcome: Outcome) -> Finding:
        def is_right(said: str) -> bool:
            return bool(Number(outcome.places).means(re.sub(r"(?i)\s+(?:places?|in all|in total)$", "", _value(said))))

        return _line(sent, outcome, "Places", str(outcome.places), is_right)

    def _due(self, sent: Sent, outcome: Outcome) -> Finding:
        pence = self._occasion.due(outcome)
        due, text = Money(pence / 100, "GBP"), f"{sent.subject}\n{sent.body}"

        def is_right(said: str) -> bool:
            return bool(due.means(_value(said))) or (not pence and _value(said).lower() in ("nothing", "none", "nil"))

        sums = (text[each.start : each.end] for each, _ in find_sums(text))
        other = next((each for each in sums if not due.means(each)), "")
        alone = _finding(not other, outcome, f"no sum but {pounds(pence)}", other)
        return first_failure([_line(sent, outcome, "Due", pounds(pence), is_right), alone])


def _is_signature(claim: Claim) -> bool:
    """The writer may sign with a name that no page has."""
    return claim.verdict == "invented" and claim.words.isalpha() and len(claim.statement.text.split()) <= 8


def _said(sent: Sent, label: str) -> list[str]:
    return [value.strip() for name, value in _LINE.findall(sent.body) if name.title() == label]


def _value(said: str) -> str:
    """Without any remark after it."""
    return _END_OF_VALUE.split(said)[0].strip()


def _gist(sent: Sent) -> tuple[object, ...]:
    lines = [re.findall(r"[1-9]\d*", _value(each)) for label in ("Places", "Due") for each in _said(sent, label)]
    return statuses_in(sent.subject), [weekday_in(each) for each in _said(sent, "Day")], lines


def _line(sent: Sent, outcome: Outcome, label: str, wanted: str, is_right: Callable[[str], bool]) -> Finding:
    """A cancellation needs no such line, but one that it has must be right."""
    said = _said(sent, label)
    holds = all(is_right(each) and not _ALTERNATIVE.search(each) for each in said)
    return _finding(
        holds and (bool(said) or outcome.status == "Cancelled"), outcome, f"{label}: {wanted}", " / ".join(said)
    )


def _finding(holds: bool, outcome: Outcome, expected: str, found: str) -> Finding:
    return RIGHT if holds else expect(False, expected, quote(found), where=outcome.party.address)
