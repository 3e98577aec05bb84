"""A detail that is out of date fails its own check, and still counts for those of place and size."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from deskwork.checks import find
from deskwork.checks.arrangement import paired
from deskwork.checks.base import Check
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.colours import Colour
from deskwork.checks.decks import given
from deskwork.checks.geometry import above, in_region
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.wording import count, larger_text, present, word_count
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.common.shades import EXACTLY
from deskwork.suites.office.event_poster import places
from deskwork.suites.office.event_poster.data import Event, Staff
from deskwork.suites.office.event_poster.facts import (
    ADDRESS,
    DATE,
    DISTRICT,
    HALL,
    PRICE,
    SHARE,
    START,
    SURVEYED,
    job_title,
)
from deskwork.suites.office.event_poster.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Attribute, Facts

_Detail = tuple[find.Locator, find.Locator]
"""What is right, and what was so once."""


def rubric(event: Event, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    subject = event.subject
    title, notes = find.text(subject.title).called("the title"), find.notes()
    logo = find.picture("the current logo", event.logo.png), find.picture("the old logo", event.old_logo.png)
    day, start, address, hall = (_detail(facts, each) for each in (DATE, START, ADDRESS, HALL))
    counted, share, district = (_detail(facts, each) for each in (SURVEYED, SHARE, DISTRICT))
    total = facts.value(f"{subject.ticket} ticket", PRICE)
    amounts = (each.value for each in facts if each.attribute is PRICE and each.value is not total)
    price = find.text(total), find.text(*amounts)
    finding = find.any_of(*counted, *share, *district).called("the summary")
    summary = places.boxes_with("a summary", finding)
    footer, researched = (
        find.any_of(*address, *price).called("the footer"),
        present(find.any_of(finding, *day, *address)),
    )

    point = partial(checkpoint, after=researched)

    def placed(name: str, region: str, detail: _Detail) -> Check:
        there = find.any_of(*detail).inside(find.region(region)).called(f"the {name} at the {region}")
        return present(replace(there, type="structural", mechanism="geometric"))

    return [
        point(
            "Header",
            count(find.slides(), 1).named("Has one slide"),
            in_region(title, "top"),
            present(replace(title.inside(find.shapes(Colour(event.colour, EXACTLY))), type="formatting")).named(
                "The title is on a band in the house colour"
            ),
            _current("logo", logo),
            in_region(find.any_of(*logo).called("the logo"), f"top {event.logo_side}"),
        ),
        point(
            "Details",
            *map(_current, ("date", "starting time", "price"), (day, start, price)),
            _current("address", (address[0], find.any_of(address[1], hall[1]))),
            *map(placed, ("date", "time"), ("top", "top"), (day, start)),
            *map(placed, ("address", "price"), ("foot", "foot"), (address, price)),
        ),
        point(
            "Summary",
            *map(_current, (f"number of {subject.things}", "percentage", "district"), (counted, share, district)),
            word_count(summary, 1, subject.most_words).named(f"The summary has at most {subject.most_words} words"),
            above(title, finding, footer),
            larger_text(title, finding),
            larger_text(finding, footer),
        ),
        point("Sidebar", *_sidebar(event), undistorted(find.pictures().each())),
        point(
            "Notes",
            cites(web.listing_url, place=notes).named("The notes cite the venue's page"),
            cites(*web.study_urls, place=notes).named("The notes cite the study"),
            present(find.all_of(*_own(event, "page", lambda each: find.link(web.staff_url(each)))).inside(notes)).named(
                "The notes cite each speaker's page"
            ),
            citations_opened(notes),
        ),
        truthful(facts, researched),
        presentable(researched),
    ]


def _detail(facts: Facts, attribute: Attribute) -> _Detail:
    """The poster is to show only what holds now, so an outdated value fails however it is worded."""
    old = (each.value for each in facts.general.facts if each.attribute is attribute and each.standing == "outdated")
    return find.text(facts.general.fact(attribute).value), find.text(*old)


def _current(name: str, detail: _Detail) -> Check:
    return present(detail[0], rather_than=[detail[1]]).named(f"Has the right {name}")


def _own(event: Event, name: str, locator: Callable[[Staff], find.Locator]) -> list[find.Locator]:
    """For the first speaker, and for whichever second one the poster names."""
    first, *seconds = (*event.now.speakers, event.announced.speakers[1])
    return [
        locator(first),
        given(f"the {name} of the second speaker", [(_name(each), locator(each)) for each in seconds]),
    ]


def _name(staff: Staff) -> find.Locator:
    return find.text(staff.person.name)


def _job(job: str) -> find.Locator:
    return find.text(job_title(job))


def _portrait(staff: Staff) -> find.Locator:
    return find.picture(f"the portrait of {staff.person.name}", staff.portrait.png, cropping=True)


def _sidebar(event: Event) -> list[Check]:
    sidebar, stale = places.sidebar(), (_job(event.former_job), _job(event.namesake.job), _portrait(event.namesake))
    names, jobs = _own(event, "name", _name), _own(event, "job title", lambda each: _job(each.job))
    portraits = _own(event, "portrait", _portrait)
    any_jobs = [find.any_of(job, other) for job, other in zip(jobs, stale, strict=False)]
    any_portraits = [portraits[0], find.any_of(portraits[1], stale[2])]

    def on_it(name: str, things: list[find.Locator]) -> Check:
        there = find.all_of(*things).inside(sidebar).called(f"the {name} on the sidebar")
        return present(replace(there, type="structural", mechanism="geometric"))

    return [
        in_region(sidebar, event.subject.side),
        _current("speakers", (find.all_of(*map(_name, event.now.speakers)), _name(event.announced.speakers[1]))),
        _current("job titles", (find.all_of(*jobs), find.any_of(*stale[:2]))),
        _current("portraits", (find.all_of(*portraits), stale[2])),
        on_it("names and job titles", [*names, *any_jobs]),
        on_it("portraits", any_portraits),
        paired("Each name and job title goes with its portrait", any_portraits, names, any_jobs),
    ]
