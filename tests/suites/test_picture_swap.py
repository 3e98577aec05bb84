"""office/picture-swap: the intended choices at any seed, and real decks and folders with one mistake at a time."""

import re
import subprocess
from datetime import datetime
from io import BytesIO
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.grading import failing

from deskwork.checks.pictures.match import Bitmap, share_shown
from deskwork.checks.values import Stems
from deskwork.suites.office.names import listed
from deskwork.suites.office.picture_swap import data, picture_swap, saving, sites
from deskwork.suites.office.picture_swap.original import without_pictures
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World

DAY = r"\d+ [A-Z][a-z]+ \d{4}"


def world(instance, seed=0):
    return data.make(World(picture_swap.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_each_picture_has_a_usable_match_among_near_misses(instance, seed):
    talk = world(instance, seed)
    assert len({swap.original.scene for swap in talk.swaps}) == 4
    assert {swap.original.sky for swap in talk.swaps} == set(data.TIMES)
    for swap in talk.swaps:
        assert talk.usable(swap) == [swap.photos[0]]
        assert len({swap.original.take, *(photo.view.take for photo in swap.photos)}) == 7
        assert len({photo.photographer for photo in swap.photos}) == 6
    pages = [site.pages for site in sites.Web(talk).search.publications]  # Two pages at one address are an error.
    assert sum(path.startswith("/p/") for each in pages for path in each) == len(talk.photos)


def terms_as_read(web, photo):
    """What a reader makes of the pages: the terms at first sight, and those that apply."""
    site = web.libraries[photo.library]

    def text(path):
        return site.text(site.pages[path])

    def day(words):
        return datetime.strptime(words, "%d %B %Y")

    page = text(f"/p/{photo.number}")
    if photo.library == 0:
        collection = re.search("Amber|Cobalt|Jade", page)[0]
        early = day(re.search(DAY, page)[0]) < day(re.search(DAY, text("/terms"))[0])
        rows = (re.search(rf"{collection}\W+(Nothing\W+\w+|45)", text(x))[1] for x in ("/terms", "/terms/earlier"))
        both = ["paid" if row == "45" else "free" if "Any" in row else "non-commercial" for row in rows]
        return both[0], both[early]
    posted = "non-commercial" if "non-commercial" in page else "free"
    journal = text(f"/members/{re.search(r'[a-z]+_pics', page)[0]}/journal")
    sale = re.search(rf"({DAY})\. An agency [^.]* photo of {data.THINGS[photo.view.scene][0]},", journal)
    return posted, "withdrawn" if sale and f"on {sale[1]} has fallen through" not in journal else posted


@settings(max_examples=15)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_the_pages_settle_every_photos_terms_and_first_sight_misleads(instance, seed):
    talk = world(instance, seed)
    web = sites.Web(talk)
    read = {photo: terms_as_read(web, photo) for photo in talk.photos}
    assert all(true == photo.terms for photo, (_, true) in read.items())
    for swap in talk.swaps:
        assert [read[photo] for photo in swap.photos[2:4]] == [("free", "paid"), ("free", "withdrawn")]
    assert sum(len(set(read[swap.photos[0]])) == 2 for swap in talk.swaps) == 1


@pytest.mark.parametrize("subject", data.SUBJECTS, ids=lambda subject: subject.domain)
def test_no_slide_says_what_its_picture_shows(subject):
    said = " ".join([subject.title, *(line for slide in subject.slides for line in slide)])
    assert not [scene for scene in subject.scenes if Stems(*listed(data.THINGS[scene][1])).found_in(said)]


TALK = world(1)
WEB, FIRST = sites.Web(TALK), TALK.swaps[0]


def encoded(view, kind):
    file = BytesIO()
    Image.open(BytesIO(view.png())).save(file, kind)
    return file.getvalue()


def probed(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    script = saving.probe(str(folder)).script
    return {saving.PROBE: subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout}


def test_a_saved_picture_is_known_by_its_looks_and_held_to_its_name(tmp_path):
    second = TALK.swaps[1]
    files = {f"Slide {FIRST.slide}.jpg": encoded(FIRST.original, "JPEG"), "it's\nnew": second.photos[0].view.png()}
    evidence, named = Evidence(probes=probed(tmp_path, files)), saving.named_for_slides([FIRST, second])
    assert [
        check.test(evidence).passed
        for check in (saving.saved(TALK.swaps, FIRST), saving.saved(TALK.swaps, second), named)
    ] == [1, 0, 1]
    evidence = Evidence(probes=probed(tmp_path, {"slide-9.png": second.original.png()}))
    assert [check.test(evidence).passed for check in (saving.saved(TALK.swaps, second), named)] == [1, 0]


@pytest.mark.full
@pytest.mark.parametrize("instance", range(1, 6))
def test_no_photo_passes_for_another_of_its_scene(instance):
    for swap in world(instance).swaps:
        views = [swap.original, *(photo.view for photo in swap.photos if photo.view.sky == swap.original.sky)]
        for one, other in permutations(views, 2):
            assert share_shown(Bitmap.of(one.png()), Bitmap.of(other.png())) == 0, (one, other)


def deck(**changes):
    """Filled boxes for reminders, JPEG copies placed by eye, and credits on one line. Changes are to one slide."""
    whole, slides = without_pictures(TALK)
    for swap in TALK.swaps:
        own = {"photo": swap.photos[0], "words": f"old {swap.original.scene} photo", "colour": "FF0000", "shift": 6}
        own |= changes if swap == FIRST else {}
        slide, photo, (left, top, width, height) = slides[swap.slide], own["photo"], swap.frame
        if own.get("kept"):
            slide.picture(swap.original.png(), swap.frame)
        if own.get("tried"):
            slide.picture(own["tried"].view.png(), (left + 6, top - 4, width, height))
        reminder = slide.shape((left + 70, top + 90, 180, 80), "FFFFFF", own["words"], 18, colour=own["colour"])
        picture = slide.picture(encoded(photo.view, "JPEG"), (left + own["shift"], top - 4, width, height))
        if own.get("on_top"):
            picture.element.addnext(reminder.element)
        page = own.get("page", WEB.photo_url(photo)).removeprefix("https://")
        if own.get("page_at"):
            slide.text(page, own["page_at"], 12)
            page = "with thanks"
        credit = f"By {own.get('name', photo.photographer.name)}, {page}"
        slide.text(credit, (left, top + height + 20, 380, 30), 12)
    if changes.get("reworded"):
        slides[4].raw.shapes.title.text_frame.paragraphs[0].runs[0].text = "Booking"
    return whole.saved()


LIKE, CREDIT = "Slide 2 has a like, usable picture", "Has the photographer in slide 2"
PAGE = "Has the photo's page in the slides with pictures"
REMINDER = "The reminder on slide 2 says what was there"
OTHER_LIBRARY = WEB.libraries[1 - FIRST.photos[0].library].name
WRONG = {
    "non-commercial": ({"photo": FIRST.photos[1]}, LIKE),
    "paid under the earlier terms": ({"photo": FIRST.photos[2]}, LIKE),
    "sold, by the journal": ({"photo": FIRST.photos[3]}, LIKE),
    "another time of day": ({"photo": FIRST.photos[4]}, LIKE),
    "another thing": ({"photo": TALK.others[0]}, LIKE),
    "the uploader's name": ({"name": "Dex Halloway"}, CREDIT),
    "the repost's page": ({"page": WEB.repost_url(FIRST.photos[0])}, PAGE),
    "two photos' pages": ({"page": " ".join(WEB.photo_url(x)[8:] for x in FIRST.photos[:2])}, PAGE),
    "the address far away": ({"page_at": (520, 470, 380, 30)}, "A credit just below the new pictures"),
    "a paid photo left under": ({"tried": FIRST.photos[2]}, "Nothing overlaps by accident"),
    "an empty reminder": ({"words": "picture here before"}, REMINDER),
    "many scenes in the reminder": ({"words": "ship city castle train"}, REMINDER),
    "two scenes in the reminder": ({"words": f"{FIRST.original.scene} or boat"}, REMINDER),
    "a reminder that denies it": ({"words": f"not a {FIRST.original.scene}"}, REMINDER),
    "another time in the reminder": (
        {"words": f"{FIRST.original.scene} {data.TIMES[FIRST.photos[4].view.sky]}"},
        REMINDER,
    ),
    "the other library": ({"name": f"{FIRST.photos[0].photographer.name} on {OTHER_LIBRARY}"}, CREDIT),
    "a black reminder": ({"colour": "000000"}, "The reminders red"),
    "the reminder on top": ({"on_top": True}, "The reminders under a picture"),
    "the old picture left under": ({"kept": True}, "Leaves out old pictures"),
    "out of place": ({"shift": 45}, "The new pictures in the right place and size"),
    "a heading changed": ({"reworded": True}, "Nothing else changed"),
}


@pytest.fixture(scope="module")
def probes(tmp_path_factory):
    files = {f"slide-{swap.slide}.bmp": encoded(swap.original, "BMP") for swap in TALK.swaps}
    return probed(tmp_path_factory.mktemp("saved"), files)


def test_a_right_deck_in_another_style_passes(reader, probes):
    assert failing(reader, picture_swap.make(1), deck(), probes=probes) == {}


FULLER = {
    "lighthouse": "A beacon on a rock",
    "ship": "Sailing vessel at sea",
    "mountains": "A hut below peaks",
    "city": "Tall buildings downtown",
    "pyramids": "The peaks of two pyramids",
    "castle": "A citadel, a grey building",
    "balloon": "Balloon sailing over mountains",
    "train": "Train with a black cabin",
    "windmill": "A mill building with sails",
    "rocket": "A rocket ship, or space ship",
    "camp": "Tent in the mountains",
}


@pytest.mark.parametrize("instance", range(1, 6))
def test_a_reminder_may_share_a_word_with_another_scene(reader, instance):
    talk = world(instance)
    whole, slides = without_pictures(talk)
    for swap in talk.swaps:
        slides[swap.slide].text(FULLER[swap.original.scene], swap.frame, 18, colour="FF0000")
        slides[swap.slide].picture(swap.photos[0].view.png(), swap.frame)
    assert not [name for name in failing(reader, picture_swap.make(instance), whole.saved()) if "reminder" in name]


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_check(reader, probes, name):
    changes, check = WRONG[name]
    found = failing(reader, picture_swap.make(1), deck(**changes), probes=probes)
    assert set(found) == {check}, found
