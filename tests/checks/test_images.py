import pytest
from support import pictures
from support.layouts import card, fails, image, one_slide, passes, slide, stored, textbox, visit
from support.pictures import COPIES, encode, part

from deskwork.artifacts import Deck, Fill, Shape
from deskwork.checks import find
from deskwork.checks.images import all_different, came_from, described, undistorted
from deskwork.checks.wording import present

LOGO, OLD_LOGO, COVER = pictures.logo(), pictures.logo(colour=2), pictures.cover()
PAGE = "https://otter.example/press"
logo = find.picture("the logo", lambda: LOGO)


def test_the_right_picture_and_no_near_miss():
    check = present(logo, rather_than=[find.picture("the old logo", OLD_LOGO)])
    passes(check, one_slide(image(COPIES["jpeg"](LOGO), 20, 20, 150)))
    fails(check, one_slide(image(OLD_LOGO, 20, 20, 150)), "found the old logo")
    fails(check, one_slide(image(LOGO, 20, 20, 150), image(OLD_LOGO, 300, 20, 150)), "as well")


@pytest.mark.parametrize(
    "shapes",
    [
        [image(LOGO, 900, 20, 150)],
        [image(LOGO, 20, 20, 6)],
        [image(LOGO, 20, 20, 150, transparency=0.95)],
        [image(LOGO, 20, 20, 150), card((0, 0, 400, 200), "FFFFFF")],
        [image(LOGO, 20, 20, 150, crop=(0, 0, 0.7, 0))],
    ],
)
def test_a_picture_that_is_not_seen_earns_nothing(shapes):
    fails(present(logo), one_slide(*shapes))


def test_a_picture_may_be_a_fill():
    fill, check = Fill(kind="picture", sha256=stored(COVER)), present(find.picture("the cover", COVER))
    passes(check, one_slide(Shape(kind="shape", box=(20, 20, 200, 300), fill=fill)))
    fails(
        undistorted(find.pictures()), one_slide(Shape(kind="shape", box=(20, 20, 300, 300), fill=fill)), "50% too wide"
    )
    passes(check, Deck(slides=[slide(background=fill)]))


def test_crops():
    whole, in_file = one_slide(image(COVER, 0, 0, 200)), one_slide(image(COVER, 0, 0, 200, 210, crop=(0, 0, 0, 0.3)))
    beforehand = one_slide(image(encode(part(COVER, 0.3, 0.25, 0.9, 0.65)), 0, 0, 200))
    crop, roughly = present(find.crop("a detail", COVER)), present(find.picture("the cover", COVER, cropping=True))
    passes(crop, in_file)
    passes(crop, beforehand)
    fails(crop, whole)
    passes(roughly, in_file)
    fails(roughly, beforehand)


def test_proportions_honour_the_crop():
    check = undistorted(find.pictures())
    passes(check, one_slide(image(COVER, 0, 0, 200, 310)))
    passes(check, one_slide(image(COVER, 0, 0, 200, 150, crop=(0, 0.2, 0, 0.3))))
    fails(check, one_slide(image(COVER, 0, 0, 200, 150)), "100% too wide")


def test_alt_text():
    def saying(text):
        return one_slide(image(LOGO, 0, 0, 200, alt_text=text))

    passes(described(logo), saying("An otter"))
    fails(described(logo), saying("image.png"))
    passes(described(logo, PAGE), saying(f"From {PAGE}."))
    fails(described(logo, PAGE), saying("From https://otter.example/"))


def test_all_different():
    check, first = all_different(find.pictures()), image(LOGO, 0, 0, 200)
    passes(check, one_slide(first, image(OLD_LOGO, 300, 0, 200)))
    fails(check, one_slide(first, image(COPIES["halved"](LOGO), 300, 0, 200)))
    fails(check, one_slide(first))


def test_known_pictures_excuse_no_repeat():
    check, first = all_different(find.pictures(), [LOGO, lambda: OLD_LOGO]), image(LOGO, 0, 0, 200)
    passes(check, one_slide(first, image(OLD_LOGO, 300, 0, 200)))
    fails(check, one_slide(first, image(LOGO, 300, 0, 200)))
    fails(check, one_slide(first, image(COPIES["halved"](LOGO), 300, 0, 200)))


def test_the_page_that_a_picture_came_from():
    visits = [visit(PAGE, "<img src=/a.png>"), visit("https://otter.example/a.png", LOGO)]
    visits += [visit("https://otter.example/", "<img src=b.png>"), visit("https://otter.example/b.png", OLD_LOGO)]
    copy = image(COPIES["jpeg"](LOGO), 0, 0, 200)
    passes(came_from(find.pictures(), PAGE), one_slide(copy), visits=visits)
    fails(came_from(find.pictures(), "https://otter.example/"), one_slide(copy), "nothing like it", visits=visits)
    fails(came_from(find.pictures(), PAGE), one_slide(copy), "no history", visits=None)
    credited = came_from(find.pictures().each(), find.slides())
    passes(credited, one_slide(copy, textbox(PAGE)), visits=visits)
    fails(credited, one_slide(copy, image(OLD_LOGO, 600, 0, 200), textbox(PAGE)), visits=visits)
    fails(credited, one_slide(copy), "no address", visits=visits)


@pytest.mark.parametrize("left", [0, 0.1, 33.3, 47.24, 101.7])
def test_a_picture_is_held_to_its_own_alt_text_wherever_it_lies(left):
    other = "https://otter.example/old"
    visits = [visit(PAGE, "<img src=/a.png>"), visit("https://otter.example/a.png", LOGO), visit(other)]
    check = came_from(logo, find.alt_text())

    def credited(own, neighbours):
        return one_slide(
            image(LOGO, left, left, 200.1, alt_text=own), image(OLD_LOGO, 400, 0, 200, alt_text=neighbours)
        )

    passes(check, credited(PAGE, other), visits=visits)
    fails(check, credited(other, PAGE), "nothing like it", visits=visits)


def test_the_very_file_of_another_picture_is_not_compared_and_a_copy_of_a_source_still_is():
    drawn = []
    old = find.picture("the old logo", lambda: drawn.append("old") or OLD_LOGO, besides=[LOGO])
    fails(present(old), one_slide(image(LOGO, 20, 20, 150)))
    assert not drawn
    passes(present(old), one_slide(image(LOGO, 20, 20, 150), image(COPIES["jpeg"](OLD_LOGO), 300, 20, 150)))
