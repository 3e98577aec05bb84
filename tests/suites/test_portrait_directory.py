"""office/portrait-directory: the intended choices at any seed, and real decks with one mistake at a time."""

import re
from datetime import datetime
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.decks import Plain
from support.grading import failing

from deskwork.suites.office.portrait_directory import data, portrait_directory, sites
from deskwork.tasks.family import World
from deskwork.web.sites.blocks import Facts, walk
from deskwork.web.sites.pages import slug

DAY = r"\d+ [A-Z][a-z]+ \d{4}"


def world(instance, seed=0):
    return data.make(World(portrait_directory.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_every_client_has_a_usable_photo_among_near_misses(instance, seed):
    directory = world(instance, seed)
    wanted = directory.wanted
    assert len(wanted) == directory.subject.count
    assert {one.news for one in wanted} == {"moved", "promoted", "stayed", "waiting"}
    assert sum(one.photos[-1].namesake != "" for one in wanted) == 2
    assert len({one.announced for one in directory.clients}) == 9
    for one in directory.clients:
        assert directory.usable(one) == [one.photos[0], *[one.photos[3]] * (not one.photos[3].namesake)]
        assert len({photo.photographer.last for photo in one.photos} - {x.person.last for x in directory.clients}) == 4
        assert one.other.post != one.job.post
        assert (one.other.employer != one.job.employer) == (one.news in ("moved", "stayed"))
        assert all(photo.added >= max(photo.year, directory.since) for photo in one.photos)


def text(site, path):
    return site.text(site.pages[path])


def job_as_read(directory, web, name):
    """From the latest profile, and then from what was announced, not called off, and begun by the day."""

    def day(words):
        return datetime.strptime(words, "%d %B %Y").date()

    def profiles(person):
        path = f"/people/{slug(person)}"
        for employer, site in web.employers.items():
            if path in site.pages:
                (facts,) = (each for each in walk(site.pages[path].blocks) if isinstance(each, Facts))
                yield day(facts.pairs[1][1]), facts.pairs[0][1], employer

    jobs = list(profiles(name))
    for employer, site in web.employers.items():
        news = text(site, "/news")
        assert max(map(day, re.findall(rf"({DAY})\. [A-Z]", news))) <= directory.day
        for leaver, start in re.findall(rf"(\w+ \w+) retires on ({DAY}), when {name} moves", news):
            jobs.append((day(start), next(profiles(leaver))[1], employer))
        for said, post, start in re.findall(rf"({DAY})\. {name} [^.]*(?:us as|becomes our) ([^.]*) on ({DAY})", news):
            if f"announced on {said} will not" not in news:
                jobs.append((day(start), post, employer))
    return max(job for job in jobs if job[0] <= directory.day)[1:]


@settings(max_examples=15)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_the_pages_settle_every_job_and_every_photos_year(instance, seed):
    directory = world(instance, seed)
    web = sites.Web(directory)
    for one in directory.clients:
        assert job_as_read(directory, web, one.person.name) == (one.job.post, one.job.employer)
        for photo in one.photos:
            number, event = re.search(r"the (\d+)\w\w (\w+)", text(web.library, f"/photo/{photo.number}")).groups()
            assert int(re.search(rf"{event}\D+(\d+)", text(web.library, "/events"))[1]) + int(number) - 1 == photo.year


DIRECTORY = world(1)
WEB, WANTED = sites.Web(DIRECTORY), DIRECTORY.wanted
MOVED, PROMOTED = DIRECTORY.clients[:2]


def test_the_client_list_shows_who_is_wanted_at_their_old_employer():
    rows = list(openpyxl.load_workbook(BytesIO(DIRECTORY.client_list())).active.values)
    chosen = {row[:2] for row in rows if row[3:] == ("Mira", "Active")}
    assert chosen == {(one.person.name, one.listed_job.employer) for one in WANTED}


def deck(clients=WANTED, who=MOVED, **changes):
    """Placeholders, square crops, and the other photo where two will do. The changes are to one client's slide."""
    plain = Plain("Our Speakers")
    for one in clients:
        own = {"job": one.job, "face": one.job, "page": one.job, "lefts": (30, 690), "credit_top": 400}
        own |= {"photo": DIRECTORY.usable(one)[-1]} | (changes if one == who else {})
        job, photo, (official, library) = own["job"], own["photo"], own["lefts"]
        heading = f"{one.person.last}, {one.person.first}"
        slide = plain.add(heading, [own.get("line", f"{job.post.lower()} at {job.employer}")], (290, 200, 380, 150), 24)
        slide.picture(own["face"].portrait.png(), (official, 150, 240, 240), cover=True)
        slide.picture(photo.portrait.png(), (library, 150, 240, 240), cover=True)
        credit = f"© {own.get('credit', photo.photographer.name)} / Likeness"
        slide.text(credit, (library, own["credit_top"], 240, 24), 12)
        slide.text(f"Courtesy of {job.employer}", (official, 400, 240, 24), 12)
        page = WEB.profile_url(one, own["page"])
        slide.notes(f"Left: {page}, right: {WEB.photo_url(photo)}. See {own.get('also', page)}")
    return plain.saved()


def with_first_replaced_by(status):
    extra = next(one for one in DIRECTORY.clients if one not in WANTED and one.status == status)
    return [one for one in DIRECTORY.ordered() if one in (*WANTED[1:], extra)]


def of(client, check):
    return check.format(WANTED.index(client) + 1)


CHOICE, JOB = "The clients are ones asked for", "Client slide {} gives the job title and employer"
USABLE = "Has a library photo that may be used in client slide {}"
CREDIT, BETWEEN = "Has the photographer in the client slides", "The left portrait to the left of the job"
JUST_TWO = "No slide's notes give more than two addresses"
WRONG = {
    "a lapsed client": ({"clients": with_first_replaced_by("Lapsed")}, CHOICE),
    "another agent's client": ({"clients": with_first_replaced_by("Active")}, CHOICE),
    "backwards": ({"clients": WANTED[::-1]}, "The slides in order of surname"),
    "a client twice": ({"clients": [*WANTED, WANTED[-1]]}, "Leaves out other slides"),
    **{f"the other job, {x.news}": ({"who": x, "job": x.other}, of(x, JOB)) for x in DIRECTORY.clients[:4]},
    "the old portrait": ({"face": MOVED.other}, "Has the present employer's portrait in the client slides"),
    "the old page": ({"page": MOVED.other}, "Has the employer's page in the notes"),
    "both pages": ({"also": WEB.profile_url(MOVED, MOVED.other)}, JUST_TWO),
    "a third page": ({"also": WEB.album_url(MOVED)}, JUST_TWO),
    "the wrong licence": ({"photo": MOVED.photos[1]}, of(MOVED, USABLE)),
    "added lately but too old": ({"photo": MOVED.photos[2]}, of(MOVED, USABLE)),
    "the namesake": ({"who": PROMOTED, "photo": PROMOTED.photos[3]}, of(PROMOTED, USABLE)),
    "the employer only in a caption": ({"line": MOVED.job.post}, f"{BETWEEN} to the left of the right portrait"),
    "another photo's credit": ({"credit": MOVED.photos[1].photographer.name}, CREDIT),
    "sides swapped": ({"lefts": (690, 30)}, "The employer's portrait in the client slides at the left half"),
    "lopsided": ({"lefts": (0, 675)}, "The left portrait mirrored by the right portrait"),
    "the credit above": ({"credit_top": 120}, "The credit just below the library's photo in the client slides"),
}


def test_a_right_deck_in_another_style_passes(reader):
    assert failing(reader, portrait_directory.make(1), deck()) == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_check(reader, name):
    changes, check = WRONG[name]
    found = failing(reader, portrait_directory.make(1), deck(**changes))
    assert set(found) == {check}, found
