from support import pictures
from support.layouts import deck, fails, heading, image, one_slide, passes, slide, textbox

from deskwork.artifacts import Box
from deskwork.checks import find
from deskwork.checks.decks import (
    buried,
    given,
    headed,
    hidden_by_a_picture,
    main_picture,
    subjects_among,
    subjects_in_order,
    together,
)
from deskwork.checks.geometry import area, captioned, free_of_text, placed_alike, placed_at
from deskwork.checks.wording import present
from deskwork.web.sites.pictures import Portrait

FACE, OTHER = pictures.portrait(), Portrait("Someone Else", True).png()


def titled(*titles):
    return deck(*(slide(heading(title)) for title in titles))


def test_the_main_picture_is_the_largest():
    check = area(main_picture(), at_least=0.3)
    passes(check, one_slide(image(OTHER, 0, 0, 40), image(FACE, 100, 50, 400)))
    fails(area(main_picture(), at_most=0.1), one_slide(image(OTHER, 0, 0, 40), image(FACE, 100, 50, 400)))


def test_a_credit_is_held_to_the_picture_that_was_chosen():
    cases = [(find.picture("one", FACE), find.text("Lind")), (find.picture("two", OTHER), find.text("Reed"))]
    check = present(given("the credit", cases).inside(find.slide(1)))
    passes(check, one_slide(image(OTHER, 600, 50, 200), textbox("Reed")))
    fails(check, one_slide(image(FACE, 600, 50, 200), textbox("Reed")), "(“Lind”), found “Reed”")
    fails(check, one_slide(textbox("Reed")), "nothing that it could belong to")


def test_a_heading_is_the_title_of_that_slide():
    passes(headed(find.slide(-1), "Winners"), titled("Cars", "The winners"))
    fails(headed(find.slide(-1), "Winners"), titled("Winners", "Cars"))
    fails(headed(find.slide(1), "Winners"), one_slide(heading("Cars"), textbox("Winners")))


def test_order_overlooks_a_missing_subject():
    check = subjects_in_order(["Avocet", "Bittern", "Dunlin"], "by price")
    passes(check, titled("Cars", "Avocet", "Dunlin"))
    fails(check, titled("Avocet", "Dunlin", "Bittern"), "“Dunlin” before “Bittern”")
    fails(check, titled("Avocet"))


def test_one_barred_subject_spoils_the_choice():
    check = subjects_among(["Avocet", "Bittern"], ["Avocet", "Bittern", "Dunlin"])
    passes(check, titled("Cars", "Avocet"))
    fails(check, titled("Avocet", "Dunlin"), "Dunlin")


def test_numbered_slides_together():
    check = present(find.text("Avocet").inside(together("them", find.slide(1), find.slide(3))))
    passes(check, titled("Cars", "Cars", "Avocet"))
    fails(check, titled("Cars", "Avocet", "Cars"))


def test_a_covered_picture_is_still_in_the_file():
    stacked, face = one_slide(image(FACE, 50, 50, 200, z=1), image(OTHER, 50, 50, 200, z=2)), find.picture("it", FACE)
    fails(present(face), stacked)
    passes(present(buried(face)), stacked)


def test_every_word_must_be_under_the_picture():
    check = hidden_by_a_picture(find.any_of(find.covered_text(), find.paragraphs()).each())
    passes(check, one_slide(textbox("A red kite", z=1), image(FACE, 50, 100, 200, z=2)))
    fails(check, one_slide(textbox("A red kite", z=3), image(FACE, 50, 100, 200, z=2)), "showing")
    fails(check, one_slide(textbox("A red kite over the far hills", z=1), image(FACE, 50, 100, 200, z=2)), "showing")


def test_a_place_is_kept_to_within_three_hundredths():
    check = placed_at(find.pictures(), {1: Box(100, 100, 200, 240)})
    passes(check, one_slide(image(FACE, 120, 90, 200, 240)))
    fails(check, one_slide(image(FACE, 100, 100, 160, 240)), "40 pt off")
    fails(check, deck(slide(), slide(image(FACE, 100, 100, 200, 240))), "no place")


def test_pictures_in_one_place_on_every_slide():
    def at(*lefts):
        return deck(*(slide(image(FACE, left, 100, 200)) for left in lefts))

    passes(placed_alike(find.pictures()), at(100, 110, 95))
    fails(placed_alike(find.pictures()), at(100, 125, 80), "slide 2 and slide 3")
    fails(placed_alike(find.pictures()), at(100), "only")


def test_a_caption_is_just_under_its_own_picture():
    def caption(left, top):
        return one_slide(image(FACE, 100, 60, 200, 240), textbox("A photograph by our good friend Lind", left, top))

    check = captioned(find.pictures(), "Lind")
    passes(check, caption(100, 305))
    fails(check, caption(500, 305), "to one side")
    fails(check, caption(100, 480), "below")
    fails(check, caption(100, 20), "above")


def test_text_may_surround_a_picture_but_not_lie_on_it():
    face = image(FACE, 300, 150, 200, 240)
    passes(free_of_text(find.pictures()), one_slide(face, heading("Lind"), textbox("Left"), textbox("Right", 600)))
    fails(free_of_text(find.pictures()), one_slide(face, textbox("Hello", 320, 200)), "“Hello”")
