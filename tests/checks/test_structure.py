import pytest
from support import pictures
from support.layouts import card, deck, document, fails, heading, image, line, one_slide, passes, slide, stored, textbox

from deskwork.artifacts import Fill, Page
from deskwork.checks import find
from deskwork.checks.changes import unchanged
from deskwork.checks.scene import scene_of
from deskwork.checks.structure import (
    background,
    comes_last,
    distinct_backgrounds,
    in_order,
    links_to,
    on_separate_pages,
)
from deskwork.checks.wording import count, present

TITLED = present(find.text("Otters").inside(find.title()))


@pytest.mark.parametrize(
    "shapes",
    [
        [textbox("Big words", size=60), heading("Otters")],
        [textbox("They swim"), textbox("Otters", top=30, size=32)],
        [textbox("Otters", top=30), textbox(["They swim", "They dive"])],
        [textbox("Otters", top=30, size=28), textbox("42 kinds", top=250, size=80)],
        [textbox("A report on", top=30, size=16), textbox("Otters", top=300, size=44)],
        [textbox(["All about", "Otters"], top=30, size=32), textbox("They swim", top=300)],
    ],
)
def test_the_title_is_what_looks_like_one(shapes):
    passes(TITLED, one_slide(*shapes))


@pytest.mark.parametrize(
    "shapes", [[heading("Seals"), textbox("Otters", size=60)], [textbox(["Otters", "Seals", "Whales"])], []]
)
def test_other_text_is_no_title(shapes):
    fails(TITLED, one_slide(*shapes))


def titled(*titles):
    return deck(*(slide(heading(title), textbox(f"{title} sails")) for title in titles))


def test_a_subject_counts_once_and_a_list_of_all_counts_for_none():
    check = count(find.subject_slides(["Tom", "Ida", "Bo"]), 2)
    passes(check, titled("Cast", "Bo", "Meet Tom"))
    fails(check, titled("Tom", "Tom again"))
    fails(check, titled("Tom, Ida and Bo", "Ida or Bo"), "the titles “Tom, Ida and Bo”")


def test_facts_belong_to_their_subject():
    facts = find.by_subject("its fact", {"Tom": find.text("sails"), "Ida": find.text("rows")})
    check = present(facts.inside(find.slides().each()))
    passes(check, titled("Tom"))
    fails(check, titled("Tom", "Ida"), "slide 2")


def test_slide_order():
    check = in_order(find.slide_about("Start"), find.subject_slides(["Tom", "Ida"]).each(), find.slide_about("End"))
    passes(check, titled("Start", "Ida", "Tom", "End"))
    fails(check, titled("Start", "Ida", "End", "Tom"), "too early")
    fails(check, titled("Ida", "Start", "Tom", "End"))


def test_level_cards_are_read_from_the_left_wherever_their_text_starts():
    def read(*frames):
        cards = (textbox(name, left, top, box=(left, frame, 200, 120)) for name, left, top, frame in frames)
        return [block.text for block in scene_of(one_slide(*cards), {}).surfaces[1].blocks]

    assert read(("Bo", 300, 210, 200), ("Al", 60, 240, 203)) == ["Al", "Bo"]
    assert read(("Bo", 300, 110, 100), ("Al", 60, 240, 203)) == ["Bo", "Al"]


def test_text_order():
    passes(in_order("Mara", "Dear", "Mara"), document("Mara", "Dear Bo, from Mara"))
    fails(in_order("Mara", "Dear", "Mara"), document("Mara", "Dear Bo"))
    passes(in_order("Flour", "Bake"), document(line("Flour", top=600), line("Bake", left=320)))


def test_last():
    signature = [image(pictures.signature(), 72, 100, 120, inline=True)]
    check, footer = comes_last(find.pictures(), but_for=["Mara"]), line("Page 1", top=750, place="footer")
    passes(check, document("Yours", line("Mara Lind, Director", top=150), footer, shapes=signature))
    fails(check, document("Yours", line("P.S.", top=150), shapes=signature), "“P.S.” after it")
    fails(check, document("Yours", line("More", page=2), shapes=signature, pages=[Page(), Page()]))
    passes(present(find.text("Yours").inside(find.last_line())), document("Dear", "Yours", footer))
    fails(present(find.text("Dear").inside(find.last_line())), document("Dear", "Yours"))


def test_sections_and_nesting():
    rows = [("Fruit", {"heading_level": 1}), ("Apples", {"list_level": 1}), ("Cox", {"list_level": 2})]
    rows += [("Pears", {"list_level": 1}), ("Nuts", {"heading_level": 1}), ("Hazel", {})]
    blocks = [line(text, top=72 + 40 * at, **fields) for at, (text, fields) in enumerate(rows)]
    artifact = document(*blocks, shapes=[image(pictures.logo(), 300, 300, 100)])
    fruit, nuts = (find.under(find.text(name).inside(find.headings(1))) for name in ("Fruit", "Nuts"))
    passes(count(find.list_items().inside(fruit), 3), artifact)
    fails(present(find.text("Hazel").inside(fruit)), artifact)
    passes(present(find.pictures().inside(nuts)), artifact)
    fails(present(find.pictures().inside(fruit)), artifact)
    passes(count(find.list_items().inside(find.under(find.text("Apples"))), 1), artifact)
    fails(present(find.headings(2)), artifact)


def test_bookmarks():
    def linked(target, name="fruit"):
        return document(line("Jump", style={"link": target}), line("Fruit", top=200, bookmarks=[name]))

    passes(links_to("Jump", "Fruit"), linked("#fruit"))
    fails(links_to("Jump", "Fruit"), linked("#nuts"), "#nuts")
    passes(present(find.bookmarks()), linked(None))
    fails(present(find.bookmarks()), linked(None, "_GoBack"))


def test_pages():
    two = document("Soup", line("Pie", page=2), pages=[Page(), Page()])
    passes(on_separate_pages("Soup", "Pie"), two)
    fails(on_separate_pages("Soup", "Pie"), document("Soup", "Pie"))
    fails(count(find.pages(), 1), two, "found 2")


def test_backgrounds():
    check, blue = distinct_backgrounds(find.slides()), slide(colour="DBE5F1")
    drawn = [slide(background=Fill(kind="picture", sha256=stored(pictures.cover(motif=n)))) for n in (0, 1)]
    passes(check, deck(blue, slide(colour="FDE9D9"), slide(card((0, 0, 960, 540), "1E8449"), colour="DBE5F1"), *drawn))
    fails(check, deck(blue, slide(), slide(colour="DAE4F2")), "slide 1 and slide 3")
    fails(check, deck(blue, slide(card((0, 0, 960, 540), "DBE5F1"), colour="FF0000")))
    fails(check, deck(drawn[0], drawn[0]))
    fails(check, deck(blue))
    passes(background(find.slide(1), "blue"), deck(blue))
    fails(background(find.slide(1), "green"), deck(blue))


WORDS, LOGO = textbox("They swim"), image(pictures.logo(), 600, 200, 200)
KEPT = unchanged(but_for=[find.title()], after=present("Seals"))


@pytest.mark.parametrize(
    "changed",
    [
        slide(heading("Seals"), LOGO),
        slide(heading("Seals"), textbox("They dive"), LOGO),
        slide(heading("Seals"), textbox("They swim", style={"bold": True}), LOGO),
        slide(heading("Seals"), textbox("They swim", top=300), LOGO),
        slide(heading("Seals"), WORDS, image(pictures.logo(motif=1), 600, 200, 200)),
        slide(heading("Seals"), WORDS, LOGO, textbox("More", top=400)),
        slide(heading("Seals"), WORDS, LOGO, colour="FFFF00"),
        slide(heading("Seals"), WORDS, LOGO, note_paragraphs=[line("Smile")]),
    ],
)
def test_nothing_else_changed_on_a_slide(changed):
    original = one_slide(heading("Otters"), WORDS, LOGO)
    passes(KEPT, one_slide(heading("Seals"), WORDS, LOGO), original=original)
    fails(KEPT, deck(changed), "slide 1", original=original)


def test_a_document_may_grow_but_keeps_its_order():
    check, original = unchanged(additions=True, after=present("New")), document("One", "Two")
    passes(check, document("New", "One", "More", "Two"), original=original)
    fails(check, document("New", "Two", "One"), "“Two” changed, moved or gone", original=original)


def test_all_of_needs_everything_in_one_place_and_names_what_is_lacking():
    both = present(find.by_subject("its facts", {"Tom": find.all_of(find.text("sails"), find.text("rows"))}))
    passes(both, one_slide(heading("Tom"), textbox("He sails and rows")))
    fails(
        both,
        deck(slide(heading("Tom"), textbox("He sails")), slide(heading("Tom"), textbox("He rows"))),
        "“rows” missing",
    )


def test_but_not_leaves_a_slide_out():
    check = present(find.slide_about("Tom").but_not(find.slide(1)))
    passes(check, titled("A book by Tom", "Tom"))
    fails(check, titled("A book by Tom", "Ida"))


def test_a_numbered_slide_is_counted_in_the_whole_deck_within_any_of():
    file = deck(*(slide(heading(name)) for name in ("Otters", "Herons", "Voles")))
    passes(count(find.any_of(find.slide(2), find.slide(-1)), 2), file)
    passes(present(find.any_of(find.text("Herons").inside(find.slide(2)))), file)
    fails(present(find.any_of(find.text("Herons").inside(find.slide(1)))), file)
    fails(present(find.slide(4)), file, "expected slide 4, found only 3")
    fails(present(find.slide(-4)), file, "only 3")
