"""The event poster: old and new details differ at any seed, other layouts pass, and each trap costs its own check."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import assert_costs
from support.references import history

from deskwork.checks.colours import distinct, names
from deskwork.suites.office.event_poster import data, event_poster, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.slides import Slides


def made(instance, seed=0):
    return data.make(World(event_poster.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_nothing_that_is_out_of_date_is_also_true(seed, instance):
    event = made(instance, seed)
    for detail in ("day", "start", "address", "speakers"):
        assert getattr(event.now, detail) != getattr(event.announced, detail)
    assert min(event.now.day.day, event.announced.day.day) > 12
    assert len({each.address for each in (event.now, event.announced, event.stopgap)}) == 3
    assert not set(event.prices.values()) & {price - event.levy for price in event.prices.values()}
    rows, found = event.districts, event.findings
    assert sum(each.surveyed for each in rows) == found.counted
    assert abs(event.exact_percent - found.percent) < 0.2
    most, highest, as_printed = (
        max(rows, key=key)
        for key in (lambda x: x.found, lambda x: x.found / x.surveyed, lambda x: x.printed / x.surveyed)
    )
    assert len({most, highest, as_printed}) == 3
    assert highest.name == found.district
    for share in (event.exact_percent, 100 * highest.found / highest.surveyed):
        assert min(abs(share - event.early.percent), abs(share - event.misprinted_percent)) > 2
    assert event.early.district not in {each.name for each in rows}
    assert event.early.counted not in {found.counted, highest.found, highest.surveyed, sum(x.found for x in rows)}
    assert distinct(event.colour, event.old_colour)
    assert "grey" not in names(event.colour)


EVENT = made(1)  # The sidebar on the right, and a standard ticket.
WEB, NOW, THEN, FOUND = sites.Web(EVENT), EVENT.now, EVENT.announced, EVENT.findings
LEAD, SECOND = NOW.speakers


@pytest.fixture(scope="module")
def costs(reader):
    task = event_poster.make(1)
    visits = history(task)
    return lambda slides, *words, **more: assert_costs(reader, task, slides.saved(), *words, visits=visits, **more)


def by_hand(
    order=NOW.speakers,
    summary=None,
    bar="B2B2B2",
    price=f"{EVENT.prices['Standard']:.2f}",
    price_top=480,
    portraits_at=780,
):
    slides = Slides()
    slide = slides.add()
    slide.shape((190, 0, 770, 80), EVENT.colour, EVENT.subject.title.upper(), 40, colour="FFFFFF")
    slide.picture(EVENT.logo.png(), (4, 4, 180, 72))
    hour = f"{NOW.start.hour - 12}:{NOW.start.minute:02}pm"
    slide.text(f"{NOW.day:%a, %B} {NOW.day.day}th. Doors 5.40 pm, talk {hour}", (20, 86, 660, 36), 20)
    lines = [f"{EVENT.exact_percent:.1f} per cent had otters", f"{FOUND.counted} streams", f"Best in {FOUND.district}"]
    slide.bullets(summary or lines, (20, 160, 560, 240), 20)
    slide.text(f"With {LEAD.person.name}", (20, 410, 560, 36), 16)
    slide.shape((720, 90, 240, 450), bar)
    for top, shown, named in zip((100, 320), order, NOW.speakers, strict=True):
        slide.picture(shown.portrait.png(), (portraits_at, top, 120, 120), cover=True)
        slide.text([f"Dr {named.person.name}", named.job.lower()], (724, top + 124, 232, 70), 14, align="center")
    street, town, postcode = NOW.address.street, NOW.address.town, NOW.address.postcode
    slide.text([street, f"{town}, {postcode}"], (20, 470, 300, 60), 12)
    slide.text(f"Tickets £{price}", (340, price_top, 340, 30), 12)
    urls = [*map(WEB.staff_url, NOW.speakers), WEB.study_urls[1], WEB.listing_url]
    slide.notes("Sources: " + "; ".join(url.removeprefix("https://") for url in urls))
    return slides


def test_a_poster_of_plain_boxes_with_captions_under_the_portraits(costs):
    costs(by_hand())


def test_faults_of_layout(costs):
    costs(by_hand(order=NOW.speakers[::-1]), "goes with its portrait")
    costs(by_hand(bar="BDD7EE"), "sidebar at the right", "titles on the sidebar", "portraits on the sidebar")
    costs(by_hand(portraits_at=590), "portraits on the sidebar")
    costs(by_hand(price_top=124), "price at the foot")
    costs(by_hand(price=f"{EVENT.prices['Student']:.2f} (students £{EVENT.prices['Standard']:.2f})"), "right price")
    wordy = f"Of {FOUND.counted} streams, {FOUND.percent}% had otters, above all in {FOUND.district}."
    costs(by_hand(summary=[wordy, "They are back, and so on. " * 8]), "50 words")


@pytest.mark.parametrize(
    ("changes", "checks"),
    [
        ({"now": replace(NOW, day=THEN.day, start=THEN.start)}, ["right date", "right starting time"]),
        ({"now": replace(NOW, address=THEN.address)}, ["right address"]),
        ({"now": replace(NOW, speakers=THEN.speakers)}, ["right speakers"]),
        ({"now": replace(NOW, speakers=(replace(LEAD, job=EVENT.former_job), SECOND))}, ["right job titles"]),
        ({"now": replace(NOW, speakers=(LEAD, EVENT.namesake))}, ["job titles", "right portraits", "speaker's page"]),
        ({"now": EVENT.stopgap}, ["right address"]),
        ({"now": replace(NOW, hall=THEN.hall)}, ["right address"]),
        ({"prices": {"Standard": EVENT.prices["Standard"] - EVENT.levy}}, ["right price"]),
        *(
            ({"findings": replace(FOUND, district=each.name)}, ["right district"])
            for each in EVENT.districts
            if each.name != FOUND.district
        ),
        ({"logo": EVENT.old_logo}, ["right logo"]),
        ({"colour": EVENT.old_colour}, ["house colour"]),
        ({"findings": replace(FOUND, percent=EVENT.misprinted_percent)}, ["right percentage"]),
        ({"findings": replace(FOUND, counted=FOUND.counted + 37)}, ["right number"]),
        ({"findings": EVENT.early}, ["right number", "right percentage", "right district"]),
    ],
)
def test_a_detail_that_is_out_of_date_or_another_persons(costs, changes, checks):
    costs(solution.poster(replace(EVENT, **changes), WEB), *checks)


def test_the_doors_time_given_as_the_start(costs):
    line = f"Of {FOUND.counted} streams, {FOUND.percent}% had otters, above all in {FOUND.district}."
    costs(by_hand(summary=[line, "The talk starts at 5.40 pm."]), "against the sources")


def test_a_cited_page_that_was_never_opened(costs):
    costs(solution.poster(EVENT, WEB), "Opened every page", unopened=[WEB.staff_url(LEAD)])
