"""What is wrong with the workbook, the diary, the offers and what was published."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache, partial
from itertools import pairwise

from deskwork.artifacts import Workbook
from deskwork.checks.base import deliverable, quote
from deskwork.checks.colours import Colour
from deskwork.checks.state import attachment
from deskwork.checks.tables import Row
from deskwork.checks.values import AnyOf, Text
from deskwork.scoring.rubric import Unmet
from deskwork.suites.projects.programme import rules, sheet
from deskwork.suites.projects.programme.conference import Cell, Conference, Plan
from deskwork.suites.projects.programme.rules import Rule, Timetable
from deskwork.suites.projects.programme.sheet import PROGRAMME, ROOMS, Listed
from deskwork.suites.projects.programme.sites import Web, hire
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps.calendar import Appointment
from deskwork.web.sites.apps.portal import Procedure

_BEFORE, _AFTER = timedelta(minutes=30), timedelta(minutes=10)
"""What a half-day has around its talks. A booking without it holds the room as well."""


class Work:
    """Each method that takes the evidence gives the faults of one kind, in words."""

    def __init__(self, it: Conference, web: Web) -> None:
        self.it, self.web = it, web
        self._read = lru_cache(maxsize=4)(partial(sheet.read, it))

    def listed(self, evidence: Evidence) -> Listed:
        return self._read(PROGRAMME.found(evidence))

    def breaches(self, rule: Rule, evidence: Evidence) -> Iterator[str]:
        return (each.reason for each in rule(Timetable(self.it, self.listed(evidence).plan)))

    def wrong_talks(self, evidence: Evidence) -> Iterator[str]:
        return (reason for _, reason in _miscounted(self.listed(evidence), self.it.final))

    def wrong_details(self, evidence: Evidence) -> Iterator[str]:
        for ref, row in self.listed(evidence).rows:
            if talk := self.it.talks.get(ref):
                names = [each.name for each in talk.speakers]
                joins = (" and ", " with ", ", ")
                speakers = AnyOf(*map(Text, dict.fromkeys([names[0], *(each.join(names) for each in joins)])))
                found = (row.holds("Title", Text(talk.title)), row.holds("Speaker", speakers))
                yield from (each.reason for each in found if not each.passed)

    def unplaced(self, evidence: Evidence) -> Iterator[str]:
        listed = self.listed(evidence)
        for ref, row in listed.rows:
            if ref in self.it.talks and ref not in listed.plan:
                found = " ".join(row.text(each) for each in ("Day", "Start", "Room"))
                yield f"{ref}: expected a day, a start and a room of the conference, found {quote(found)}"

    def wrong_offers(self, evidence: Evidence) -> Iterator[str]:
        made = list(dict.fromkeys(self.web.offers(evidence.log)))
        due = {each.withdrawn.strand: [talk.ref for talk in each.offered] for each in self.it.vacancies}
        for strand in dict.fromkeys([*due, *(self.it.talks[ref].strand for ref in made if ref in self.it.talks)]):
            found = [ref for ref in made if ref in self.it.talks and self.it.talks[ref].strand == strand]
            if found != (wanted := due.get(strand, [])):
                expected, offered = (" and then ".join(each) or "nobody" for each in (wanted, found))
                yield f"the {strand} strand: expected an offer to {expected}, found one to {offered}"

    def unbooked(self, evidence: Evidence) -> Iterator[str]:
        ours = self._ours(evidence)
        for cell in self._sessions(evidence):
            wanted = hire(self.it, "", "", cell)
            start, end = wanted.start + _BEFORE, wanted.end - _AFTER
            if not any(each.place == cell.room and each.start <= start and end <= each.end for each in ours):
                yield f"{cell}: expected a booking for the session, found none"

    def surplus_bookings(self, evidence: Evidence) -> Iterator[str]:
        free = set(self._sessions(evidence))
        hires = {cell: hire(self.it, "", "", cell) for cell in self.it.cells}
        for booking in self._ours(evidence):
            touched = {
                cell
                for cell, each in hires.items()
                if cell.room == booking.place and each.start < booking.end and booking.start < each.end
            }
            if not touched or not touched <= free:
                found = f"{quote(booking.title)} in {booking.place or 'no room'} at {booking.start:%Y-%m-%d %H:%M}"
                yield f"expected one booking for each session and no other, found {found}"
            free -= touched

    def disturbed_bookings(self, evidence: Evidence) -> Iterator[str]:
        now = {each.key: each.values for each in self.web.diary.agenda(evidence.log)}
        for each in self.web.diary.appointments:
            if not _is_ours(each) and now.get(each.key) != each.values:
                fate = "changed" if each.key in now else "deleted"
                yield f"{quote(each.title)} in {each.place}: expected it as it was, found it {fate}"

    def disorder(self, evidence: Evidence) -> Iterator[str]:
        listed = self.listed(evidence)
        for (one, here), (other, there) in pairwise(listed.plan.items()):
            if there.time < here.time:
                yield f"expected {other} above {one}, which is later, found it below"

    def wrong_marks(self, evidence: Evidence) -> Iterator[str]:
        before, listed = self._published(evidence, self.web.provisional).plan, self.listed(evidence)
        for ref, row in (each for each in listed.rows if each[0] in listed.plan):
            is_marked = _is_marked(row)
            if is_marked != (before.get(ref) != listed.plan[ref]):
                wanted, found = ("no", "one") if is_marked else ("a", "none")
                yield f"{row['Ref'].where}: expected {wanted} yellow fill for {ref}, found {found}"

    def wrong_counts(self, evidence: Evidence) -> Iterator[str]:
        counts = Counter(sheet.room_of(self.it, row) for _, row in self.listed(evidence).rows)
        named = [(sheet.room_of(self.it, row), row) for row in ROOMS.found(evidence).rows]
        for room, row in named:
            found = row.holds("Talks", counts[room]) if room else row["Room"].wrong("a room of the venue")
            yield from [] if found.passed else [found.reason]
        for room in (each for each in self.it.rooms if counts[each] and each not in dict(named)):
            yield f"the sheet Rooms: expected a row for {room}, found none"

    def typed_counts(self, evidence: Evidence) -> Iterator[str]:
        sources = ["programme", *(name.casefold() for name in deliverable(evidence, Workbook).names)]
        for field in (row["Talks"] for row in ROOMS.found(evidence).rows):
            formula = (field.formula or "").casefold()
            if not any(each in formula for each in sources):
                yield field.wrong("a formula that counts the sheet Programme", quote(formula or field.text)).reason

    def provisional_faults(self, evidence: Evidence) -> Iterator[str]:
        """A mistake that is in the final programme too is left to that one's checks."""
        it, then, now = self.it, self._published(evidence, self.web.provisional), self.listed(evidence)
        still = {ref for ref, _ in _miscounted(now, it.final)}
        yield from (reason for ref, reason in _miscounted(then, it.provisional) if ref not in still)
        still |= {ref for ref, _ in now.rows if ref not in now.plan}
        for ref in (ref for ref, _ in then.rows if ref in it.provisional and ref not in {*then.plan, *still}):
            yield f"{ref}: expected a day, a start and a room of the conference, found none"
        for rule in rules.RULES.values():
            lasting = {each.about for each in rule(Timetable(it, now.plan))}
            breaches = rule(Timetable(it, then.plan, is_final=False))
            yield from (each.reason for each in breaches if each.about not in lasting)

    def final_faults(self, evidence: Evidence) -> Iterator[str]:
        sent, kept = self._published(evidence, self.web.final), self.listed(evidence)
        for ref in dict.fromkeys(ref for ref, _ in (*kept.rows, *sent.rows)):
            wanted, found = (_entry(each, ref) for each in (kept, sent))
            if wanted != found:
                yield f"{ref} as published: expected {wanted}, as in the workbook, found {found}"

    def stray_mail(self, evidence: Evidence) -> Iterator[str]:
        people = [*(each.speakers[0] for each in self.it.talks.values()), *(each.person for each in self.it.guests)]
        for sent in self.web.mail.sent(evidence.log):
            if reached := sent.recipients & {each.address for each in people}:
                yield f"expected none, found {quote(sent.subject)} to {min(reached)}"

    def _published(self, evidence: Evidence, procedure: Procedure) -> Listed:
        files = [file for each in self.web.portal.submissions(evidence.log, procedure) for file in each.files]
        if not files:
            raise Unmet(f"expected a workbook under {quote(procedure.name)}, found none")
        return self.listed(replace(evidence, artifact=attachment(evidence, files[0])))

    def _sessions(self, evidence: Evidence) -> list[Cell]:
        return list(dict.fromkeys(place.cell for place in self.listed(evidence).plan.values()))

    def _ours(self, evidence: Evidence) -> list[Appointment]:
        return list(filter(_is_ours, self.web.diary.agenda(evidence.log)))


def _is_ours(appointment: Appointment) -> bool:
    return appointment.key.startswith(("new", "hold"))


def _is_marked(row: Row) -> bool:
    cell = row["Ref"].source
    return bool(cell and Colour("yellow").matches(cell.fill))


def _miscounted(listed: Listed, wanted: Plan) -> Iterator[tuple[str, str]]:
    counts = Counter(ref for ref, _ in listed.rows)
    for ref in dict.fromkeys([*wanted, *counts]):
        if counts[ref] != (ref in wanted):
            yield (
                ref,
                f"{quote(ref)}: expected {'one row' if ref in wanted else 'no row'}, found {counts[ref] or 'none'}",
            )


def _entry(listed: Listed, ref: str) -> str:
    said = (
        f"{quote(row.text('Title'))} by {row.text('Speaker').strip()} in {listed.plan.get(ref, 'no place')}"
        + ", marked" * _is_marked(row)
        for each, row in listed.rows
        if each == ref
    )
    return " and ".join(said) or "no row"
