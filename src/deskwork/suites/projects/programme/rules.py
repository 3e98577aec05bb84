"""What a timetable must keep to. Each rule is judged of the talks that it has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from deskwork.suites.projects.programme.conference import PUBLISHED, Cell, Conference, Place, Plan, half_day, places
from deskwork.web.sites.apps.mail import Contact


class Breach(NamedTuple):
    about: str
    """The same in any timetable that makes the same mistake."""
    reason: str


class Timetable(NamedTuple):
    """A provisional one need not heed what only its publication brings."""

    conference: Conference
    plan: Plan
    is_final: bool = True

    def double_bookings(self) -> Iterator[Breach]:
        taken: dict[Place, str] = {}
        for ref, place in self.plan.items():
            if (other := taken.setdefault(place, ref)) != ref:
                yield Breach(ref, f"{place}: expected one talk, found {other} and {ref}")

    def mixed_sessions(self) -> Iterator[Breach]:
        strands: dict[Cell, str] = {}
        for ref, place in self.plan.items():
            strand = self.conference.talks[ref].strand
            if (other := strands.setdefault(place.cell, strand)) != strand:
                yield Breach(strand, f"{place.cell}: expected one strand, found {other} and {strand}")

    def overspending(self) -> Iterator[Breach]:
        if (count := len({place.cell for place in self.plan.values()})) > self.conference.sessions:
            yield Breach("", f"expected at most {self.conference.sessions} sessions, found {count}")

    def unavailable_rooms(self) -> Iterator[Breach]:
        used = {place.cell for place in self.plan.values()}
        for each in self.conference.obstacles:
            if each.kind != "outage" and each.cell in used and self._heeds(each.arrives):
                yield Breach(str(each.cell), f"{each.cell}: expected no session, because of a {each.kind}, found one")

    def crowding(self) -> Iterator[Breach]:
        for ref, place in self.plan.items():
            seats, audience = self.conference.rooms[place.room].seats, self.conference.talks[ref].audience
            if seats < audience:
                yield Breach(ref, f"{ref}: expected {audience} seats, found {seats} in {place.room}")

    def missing_kit(self) -> Iterator[Breach]:
        for ref, place in self.plan.items():
            for need in self.conference.talks[ref].needs:
                if need not in self.conference.kit(place.cell):
                    yield Breach(ref, f"{ref}: expected {need}, found none to be had in {place.cell}")

    def absences(self) -> Iterator[Breach]:
        return self._outside_limits(is_news=False)

    def new_absences(self) -> Iterator[Breach]:
        return self._outside_limits(is_news=True)

    def clashes(self) -> Iterator[Breach]:
        for person, refs in self._by_speaker().items():
            for one, other in combinations(refs, 2):
                if not self.conference.can_attend_both(self.plan[one], self.plan[other]):
                    found = f"{one} in {self.plan[one]} and {other} in {self.plan[other]}"
                    yield Breach(person.name, f"{person.name}: expected to be able to give both, found {found}")

    def sequels_too_early(self) -> Iterator[Breach]:
        for one, other in ((first.ref, second.ref) for first, second in self.conference.orders):
            if (
                one in self.plan
                and other in self.plan
                and not self.conference.precedes(self.plan[one], self.plan[other])
            ):
                yield Breach(other, f"{other}: expected it after {one}, in {self.plan[one]}, found {self.plan[other]}")

    def missed_guests(self) -> Iterator[Breach]:
        for guest in self.conference.guests:
            if (place := self.plan.get(ref := guest.talk.ref)) and place.cell.half != guest.half:
                yield Breach(ref, f"{ref}: expected {half_day(guest.half)}, for {guest.person.name}, found {place}")

    def _heeds(self, event: str) -> bool:
        return self.is_final or event != PUBLISHED

    def _by_speaker(self) -> Mapping[Contact, Sequence[str]]:
        refs: dict[Contact, list[str]] = {}
        for ref in self.plan:
            for person in self.conference.talks[ref].speakers:
                refs.setdefault(person, []).append(ref)
        return refs

    def _outside_limits(self, *, is_news: bool) -> Iterator[Breach]:
        refs = self._by_speaker()
        for limit in (each for each in self.conference.limits if bool(each.arrives) == is_news):
            for ref in refs.get(limit.person, ()) if self._heeds(limit.arrives) else ():
                if self.plan[ref].time not in limit.times:
                    wanted = f"a time that suits {limit.person.name} (“{limit.words}”)"
                    yield Breach(ref, f"{ref}: expected {wanted}, found {self.plan[ref]}")


Rule = Callable[[Timetable], Iterator[Breach]]
OF_ROOMS: dict[str, Rule] = {
    "No two talks share a room and a time": Timetable.double_bookings,
    "Each session has one strand": Timetable.mixed_sessions,
    "No more sessions are hired than allowed": Timetable.overspending,
    "No session is in a room that is closed or taken": Timetable.unavailable_rooms,
    "Each room seats its audience": Timetable.crowding,
    "Each talk has its equipment": Timetable.missing_kit,
}
OF_SPEAKERS: dict[str, Rule] = {
    "Speakers are there for their talks": Timetable.absences,
    "What speakers wrote meanwhile is heeded": Timetable.new_absences,
    "Nobody has to be in two rooms": Timetable.clashes,
    "Sequels follow what they build on": Timetable.sequels_too_early,
    "Guests hear the talks that they come for": Timetable.missed_guests,
}
RULES = OF_ROOMS | OF_SPEAKERS


def applies(conference: Conference, rule: Rule) -> bool:
    """Whether a timetable could break the rule. In a small conference, some have nothing to bear on."""
    talks, rooms = [conference.talks[ref] for ref in conference.final], conference.rooms.values()
    bears: dict[Rule, bool] = {
        Timetable.crowding: max(each.audience for each in talks) > min(each.seats for each in rooms),
        Timetable.missing_kit: any(need not in room.kit for each in talks for need in each.needs for room in rooms),
        Timetable.clashes: any(each.speakers[1:] for each in talks),
        Timetable.sequels_too_early: bool(conference.orders),
        Timetable.missed_guests: bool(conference.guests),
    }
    return bears.get(rule, True)


def breaking(conference: Conference, rule: Rule) -> Plan:
    """A timetable that breaks the rule, with all talks in one place or each in its own."""
    refs, cells = list(conference.final), conference.cells
    spread = conference.final | {ref: next(places(cell)) for ref, cell in zip(refs, cells, strict=False)}
    piles = (dict.fromkeys(refs, place) for cell in cells for place in places(cell))
    return next((each for each in chain([spread], piles) if any(rule(Timetable(conference, each)))), spread)
