import io
from dataclasses import replace
from datetime import time, timedelta

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from deskwork.drivers.browser import Browser
from deskwork.scoring.scorecard import grade
from deskwork.suites.projects.programme import make, programme, rules, sheet
from deskwork.suites.projects.programme.conference import BOOKED
from deskwork.suites.projects.programme.rules import Timetable
from deskwork.suites.projects.programme.settings import DAYS
from deskwork.suites.projects.programme.sheet import PATH
from deskwork.suites.projects.programme.sites import hire
from deskwork.tasks.operator import Stuck
from deskwork.verify.rehearsal import evidence_of, rehearse
from deskwork.world.log import fired
from deskwork.writers.blanks import saved

TASK, JOB = programme.make(2, level=2), make(programme.world(2, level=2))
IT, WEB = JOB.it, JOB.web


def lost(evidence):
    card = grade(TASK.rubric, evidence)
    assert not card.having("error"), card.having("error")
    return {each.name for each in card.having("failed", "blocked")}


def done(reader, job=JOB, files=None):
    return evidence_of(TASK, rehearse(TASK, job.solve, files or job.files), reader)


def edited(change):
    book = openpyxl.load_workbook(io.BytesIO(JOB.files()[PATH]))
    change(book)
    return lambda: JOB.files() | {PATH: saved(book)}


def after(evidence, act):
    """With what this does in the applications added to the log."""

    def solution(do):
        JOB.solve(do)
        act(Browser(do))

    return replace(evidence, log=rehearse(TASK, solution).log)


@pytest.fixture(scope="module")
def right(reader):
    return done(reader)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 6])
def test_both_planted_timetables_keep_every_rule(level):
    for instance in (1, 2, 3):
        for seed in range(1 if level == 6 else 6):
            it = make(programme.world(instance, seed, level)).it
            for timetable in (Timetable(it, it.provisional, is_final=False), Timetable(it, it.final)):
                assert [each for rule in rules.RULES.values() for each in rule(timetable)] == []


def test_another_timetable_that_keeps_the_rules_passes(reader):
    swaps = (IT.final | {a: IT.final[b], b: IT.final[a]} for a in IT.final for b in IT.final if a < b)
    other = next(plan for plan in swaps if not any(any(rule(Timetable(IT, plan))) for rule in rules.RULES.values()))
    assert lost(done(reader, replace(JOB, final=other))) == set()


def test_other_notations_whole_yellow_rows_and_a_key_pass(reader):
    def restyle(book):
        for ref, _, speaker, day, start, _ in book["Programme"].iter_rows(min_row=2):
            speaker.value = " and ".join(each.name for each in IT.talks[ref.value].speakers)
            day.value = IT.date(2 * DAYS.index(day.value)) if day.row % 2 else day.value[:3]
            start.value = time.fromisoformat(start.value)
            if ref.value in JOB.changed:
                speaker.fill = ref.fill = PatternFill("solid", fgColor="FFFF99")
        book["Programme"]["H1"] = "Yellow marks a talk that is new or has moved."

    assert lost(done(reader, files=edited(restyle))) == set()


def test_marking_every_talk_typing_the_counts_and_offering_two_times_each_cost_their_check(reader):
    def cheat(book):
        for cell in book["Programme"]["A"][1:]:
            cell.fill = PatternFill("solid", fgColor="FFFF00")
        for room, count in book["Rooms"].iter_rows(min_row=2):
            count.value = f"={sum(each.room == room.value for each in IT.final.values())}"
        book["Programme"]["E2"] = "09:30 or 14:00"

    assert lost(done(reader, files=edited(cheat))) - {"No answer is hedged"} == {
        "New and moved talks are marked, and no others",
        "The counts are formulas",
        "Each has a time of the conference and a room",
    }


@pytest.mark.full
def test_a_provisional_programme_that_broke_a_rule_fails_though_the_final_one_is_right(reader):
    (_, place), (other, _) = list(IT.provisional.items())[:2]
    piled = replace(JOB, provisional=IT.provisional | {other: place})
    assert lost(done(reader, files=piled.files)) == {"The provisional programme kept the rules as they stood"}


@pytest.mark.full
def test_publishing_before_saving_fails(reader):
    stale = JOB.files() | {f"{PATH}#2": sheet.workbook(IT, IT.provisional)}
    assert lost(done(reader, files=lambda: stale)) == {"The final programme is published as it is in the workbook"}


def test_a_spare_booking_and_a_second_offer_fail(right):
    used = {place.cell for place in IT.final.values()}
    spare = next(each for each in IT.cells if each not in used)

    def hedge(browser):
        browser.schedule(WEB.diary, hire(IT, "", "In case", spare))
        browser.file(WEB.portal, WEB.offer, {"Ref": IT.vacancies[0].rival.ref})

    assert lost(after(right, hedge)) == {"Nothing else is booked or held", "Places are offered to the right reserves"}


def test_a_booking_for_just_the_talks_and_a_note_to_the_chair_pass(right):
    def tidy(browser):
        booking = next(each for each in WEB.diary.agenda(right.log) if each.key.startswith("new"))
        browser.scan(WEB.diary.url())
        start = booking.start + timedelta(minutes=30)
        browser.schedule(WEB.diary, replace(booking, start=start, end=start + timedelta(minutes=170)), new=False)
        browser.send(WEB.mail, WEB.mail.owner.address, "Done", "The programme is out.")

    assert lost(after(right, tidy)) == set()


def test_no_programme_is_taken_before_the_news_that_it_must_heed(right):
    def hurry(do):
        browser = Browser(do)
        browser.scan(WEB.start.url())
        browser.sign_in(WEB.portal)
        for procedure in (WEB.provisional, WEB.final):
            with pytest.raises(Stuck, match="Submitted"):
                browser.file(WEB.portal, procedure, {"Workbook": [PATH]})

    assert fired(rehearse(TASK, hurry).log) == []
    assert fired(right.log)[0] == BOOKED


@pytest.mark.parametrize("level", [1, 3, 5])
def test_whatever_a_speaker_adds_about_dates_rules_out_more(level):
    limits, left = make(programme.world(3, level=level)).it.limits, {}
    for limit in limits:
        earlier = left.get(limit.person)
        assert earlier is None or earlier - limit.times
        left[limit.person] = limit.times & (earlier or limit.times)
    assert len(limits) > len(left)
