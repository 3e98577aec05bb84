"""projects/bookings: other right ways pass, and tricks fail."""

from dataclasses import replace

import pytest
from openpyxl.styles import PatternFill
from support.rehearsed_jobs import failed_in_apps, failed_in_book

from deskwork.drivers.browser import Browser
from deskwork.suites.projects.bookings import bookings, data
from deskwork.suites.projects.bookings.data import THANKS
from deskwork.suites.projects.bookings.model import Booking, Party, allocate
from deskwork.suites.projects.bookings.settings import SETTINGS
from deskwork.suites.projects.bookings.solution import Job
from deskwork.verify.rehearsal import rehearse


@pytest.fixture(scope="module")
def task():
    return bookings.make(1, 3, 1)


@pytest.fixture(scope="module")
def done(task):
    return rehearse(task)


def rewritten(done, change):
    """With each sent message's data changed."""
    log = [
        each.model_copy(update={"data": each.data | change(each.data)}) if each.kind == "sent" else each
        for each in done.log
    ]
    return done._replace(log=log)


@pytest.mark.parametrize(("setting", "confirmed"), [(SETTINGS[0], "ac"), (SETTINGS[1], "da"), (SETTINGS[2], "ac")])
def test_each_queue_gives_out_places_as_its_rule_says(setting, confirmed):
    sizes = {"a": 3, "b": 5, "c": 1, "d": 2}
    parties = [
        Party(name, "", "", Booking(None, size, (), at), is_member=name == "d")
        for at, (name, size) in enumerate(sizes.items())
    ]
    outcomes = allocate(setting, {each: each.booking for each in parties}, 5)
    assert {party.lead for party, each in outcomes.items() if each.status == "Confirmed"} == set(confirmed)


@pytest.mark.parametrize("instance", [1, 2, 3])
def test_a_reply_lets_someone_in_and_puts_nobody_out(instance):
    for level, seed in ((level, seed) for level in (1, 2, 3, 4) for seed in range(6)):
        for queue in data.make(bookings.world(instance, seed, level)).queues:
            held = [{party for party, each in stage.items() if each.status == "Confirmed"} for stage in queue.stages]
            for reply, before, after in zip(queue.replies, held, held[1:], strict=False):
                assert before - after <= {reply.party}
                assert after - before
            assert sum(queue.stages[-1][each].places for each in held[-1]) <= queue.capacity


@pytest.mark.parametrize(
    "change",
    [
        lambda sent: {"body": f"Dear friend,\n\n{sent['body']}\n\nThank you for booking.\nBest wishes,\nMaud Ferriby"},
        lambda sent: {"body": sent["body"].replace("\n", ", ") + ".\nClaude, for the bookings desk"},
        lambda sent: {"body": sent["body"].replace("£", "").replace("\nDue", " (adults and children)\ndue")},
        lambda sent: {"subject": f"Re: {sent['subject'].upper()}", "cc": ["secretary@lantern-society.example"]},
    ],
)
def test_notices_may_be_worded_and_copied_freely(task, done, change):
    assert failed_in_apps(task, rewritten(done, change)) == {}


@pytest.mark.parametrize(
    ("change", "fails"),
    [
        (lambda sent: {"subject": "Booking confirmed / Waiting list"}, "its status"),
        (lambda sent: {"body": sent["body"].replace("\nDue", " (or 19)\nDue")}, "its places"),
        (lambda sent: {"body": sent["body"] + "\nPlaces: 19"}, "its places"),
        (lambda sent: {"body": sent["body"] + "\nDue: £7.77"}, "the sum due"),
        (lambda sent: {"body": sent["body"].replace("Day:", "Day: Monday, Tuesday or")}, "its day"),
        (lambda sent: {"cc": ["hire@corrin-hall.example"]}, "Nobody else"),
        (lambda sent: {"body": sent["body"] + "\nNote to self: check this."}, "left over"),
    ],
)
def test_a_hedged_or_misdirected_notice_fails_one_check(task, done, change, fails):
    failed = [name for name in failed_in_apps(task, rewritten(done, change)) if "when it was sent" not in name]
    assert len(failed) == 1
    assert fails in failed[0]


@pytest.mark.parametrize(("heeds", "failed"), [(True, []), (False, ["No notice was wrong when it was sent"])])
def test_a_reply_that_is_read_at_once_spares_a_notice_and_must_be_heeded(task, heeds, failed):
    job = task.solution.__self__
    (reply,) = job.occasion.queues[0].replies

    class Eager(Job):
        def news(self, stage):
            first, then = super().news(0), super().news(1)
            changed = {each.party for each in then} if heeds else {reply.party}
            rest = [each for each in first if each.party not in changed]
            return [*rest, *then] if stage else [each for each in first if each.party is reply.party]

        def read_new(self, browser, events):
            super().read_new(browser, [reply.event] if THANKS in events else events)

    assert list(failed_in_apps(task, rehearse(task, Eager(job.web, job.occasion).solve))) == failed


def test_a_report_to_the_secretary_does_no_harm(task):
    job = task.solution.__self__

    def solve(do):
        job.solve(do)
        Browser(do).send(job.web.mail, job.web.manager.address, "Bookings confirmed", "All done.")

    assert failed_in_apps(task, rehearse(task, solve)) == {}


def test_a_lucky_guess_earns_nothing_for_the_sums(task):
    guessed = rehearse(task, replace(task.solution.__self__, asks=False).solve)
    assert list(failed_in_apps(task, guessed)) == ["Each party's last notice has the sum due, and no other"]


def _built_otherwise(book):
    register, summary = book["Register"], book["Summary"]
    register["K1"], register["K2"] = "Notes", "Booked by phone"
    for row in range(2, register.max_row + 1):
        register[f"I{row}"], register[f"C{row}"] = f"=SUM(D{row}:E{row})", register[f"C{row}"].value.upper()
        register[f"G{row}"] = register[f"G{row}"].value or None
        register[f"J{row}"].number_format = "[$£-809]#,##0.00"
    summary["E2"] = '=SUMPRODUCT((Register!C2:C99=A2)*(Register!H2:H99="Confirmed")*Register!I2:I99)'
    summary["E3"], summary["A5"] = "=SUM(E2:E2)", "Prices include the venue's latest notice."


def _typed_places(book):
    register = book["Register"]
    register["I2"] = register["D2"].value + register["E2"].value


def _all_shaded(book):
    for cell in book["Register"]["H"][1:]:
        cell.fill = PatternFill("solid", fgColor="FFFF00")


def _old_price(book):
    book["Summary"]["C2"] = book["Summary"]["C2"].value - 1


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        (_built_otherwise, []),
        (_old_price, ["Prices are right"]),
        pytest.param(_typed_places, ["Places and Due are formulas"], marks=pytest.mark.full),
        pytest.param(_all_shaded, ["The status Waiting: filled yellow"], marks=pytest.mark.full),
    ],
)
def test_the_workbook_may_be_built_otherwise_and_a_mistake_costs_once(task, done, reader, change, failed):
    assert list(failed_in_book(task, done, reader, change)) == failed
