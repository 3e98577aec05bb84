"""Any timetable that keeps the rules passes, if the workbook, the diary and what was published agree with it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from deskwork.checks.base import Check, check, expect
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked, faultless
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, checkpoint
from deskwork.suites.projects.programme import rules
from deskwork.suites.projects.programme.conference import Conference
from deskwork.suites.projects.programme.faults import Work
from deskwork.suites.projects.programme.rules import Rule, Timetable
from deskwork.suites.projects.programme.sheet import PROGRAMME, ROOMS
from deskwork.suites.projects.programme.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts
from deskwork.world.user import Answer


def rubric(
    it: Conference, web: Web, facts: Facts, guests: Sequence[Answer], ties: Sequence[Answer]
) -> list[Checkpoint[Evidence]]:
    """A rule that nothing in this conference comes under has no check."""
    work = Work(it, web)

    @check("A timetable is drawn up", "content", "exact")
    def begun(evidence: Evidence) -> Finding:
        count = len(work.listed(evidence).plan)
        return expect(2 * count >= len(it.final), f"most of the {len(it.final)} talks placed", str(count))

    def free_of(name: str, type: CheckType, faults: Callable[[Evidence], Iterable[str]]) -> Check:
        return faultless(name, type, faults).after(begun)

    def kept(name: str, rule: Rule) -> Check:
        made = free_of(name, "content", partial(work.breaches, rule))
        return made.after(*map(asked, guests)) if rule is Timetable.missed_guests else made

    return [
        checkpoint(
            "Talks",
            free_of("Just the right talks are listed, once each", "content", work.wrong_talks),
            free_of("Each has its title and speaker", "content", work.wrong_details),
            free_of("Each has a time of the conference and a room", "content", work.unplaced),
            free_of("Places are offered to the right reserves", "content", work.wrong_offers).after(*map(asked, ties)),
        ),
        checkpoint("Rooms", (kept(*each) for each in rules.OF_ROOMS.items() if rules.applies(it, each[1]))),
        checkpoint("Speakers", (kept(*each) for each in rules.OF_SPEAKERS.items() if rules.applies(it, each[1]))),
        checkpoint(
            "Diary",
            free_of("Every session is booked", "content", work.unbooked),
            free_of("Nothing else is booked or held", "content", work.surplus_bookings),
            free_of("Others' bookings are left alone", "content", work.disturbed_bookings),
        ),
        checkpoint(
            "Workbook",
            free_of("Talks are in order of day and start", "structural", work.disorder),
            PROGRAMME.header_frozen().after(begun),
            free_of("New and moved talks are marked, and no others", "formatting", work.wrong_marks),
            free_of("Each room's talks are counted", "content", work.wrong_counts).after(ROOMS.exists),
            free_of("The counts are formulas", "structural", work.typed_counts).after(ROOMS.exists),
        ),
        checkpoint(
            "Publishing",
            free_of("The provisional programme kept the rules as they stood", "content", work.provisional_faults),
            free_of("The final programme is published as it is in the workbook", "structural", work.final_faults),
            free_of("No mail goes to speakers or guests", "structural", work.stray_mail),
        ),
        truthful(facts, begun, tables=[PROGRAMME, ROOMS]),
        presentable(begun),
    ]
