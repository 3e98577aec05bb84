"""Any five characters that the request allows will do, and each is held to their own facts."""

from deskwork.checks import find
from deskwork.checks.base import Check
from deskwork.checks.citations import citations_listed, citations_opened, cites
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import headed, together
from deskwork.checks.geometry import above, in_region
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.structure import distinct_backgrounds, in_order
from deskwork.checks.values import Text
from deskwork.checks.wording import absent, count, larger_text, present, styled
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.book_report.data import BookReport, Character, Writer
from deskwork.suites.office.book_report.facts import attribute_of, names_of
from deskwork.suites.office.book_report.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_FIRST = find.slide(1)
_HEADING = Text("References", "Reference", "Sources", "Bibliography", "Works cited")
_REFERENCES = find.slide_about(_HEADING).called("the references")


def rubric(report: BookReport, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    slides = find.subject_slides([_name(one) for one in report.cast]).called("the character slides")
    author = find.slide_about(_name(report.book.author), "author").but_not(_FIRST).called("the author's slide")
    allowed = find.subject_slides([_name(one) for one in ([report.required] if report.required else report.eligible)])
    barred = find.subject_slides([_name(one) for one in report.cast if one not in report.eligible])
    choice = present(allowed.called(report.request), rather_than=[barred]).named("The characters are ones asked for")
    pages = {
        _name(one): find.link(web.character_url(one, report.book if one in report.book.characters else report.sequel))
        for one in report.cast
    }
    later = find.link(web.character_url(report.narrator, report.sequel))
    other_pages = {name: find.any_of(later, *(pages[each] for each in pages if each != name)) for name in pages}
    seconds = (find.slide_about(_name(one)).nth(2) for one in report.cast)
    once = absent(together("second slide for a character", *seconds), after=present(slides))
    numbered = (slides.nth(number).called(f"character slide {number}") for number in range(1, 6))
    topics, life = report.subject.topics, map(attribute_of, report.subject.author_topics)
    told = [states(facts, each, place=author, alone=[each]) for each in life]
    return [
        checkpoint("Title slide", _title_slide(report)),
        checkpoint(
            "Characters",
            count(slides, 5).named("Five characters have a slide each"),
            once.typed("structural").named("No character has two slides"),
            choice,
            distinct_backgrounds(slides),
        ),
        checkpoint("Character facts", (states(facts, *topics, place=slide, alone=topics) for slide in numbered)),
        checkpoint(
            "Sources",
            present(
                find.by_subject("the character's page", pages).inside(slides.each()),
                rather_than=[find.by_subject("another page", other_pages).inside(slides)],
            ).named("Each character slide cites that character's page"),
            in_region(find.link().inside(slides).each(), "foot").named("The sources are at the foot of their slides"),
            citations_opened(),
        ),
        checkpoint("Author", _author(report, author), told, in_order(slides.each(), author)),
        checkpoint(
            "References",
            headed(find.slide(-1), _HEADING).named("The references come last"),
            citations_listed(slides, _REFERENCES).typed("structural"),
            cites(web.author_url, place=_REFERENCES, rather_than=[web.namesake_url]).named("Lists the author's page"),
            cites(web.about_url, web.own_site.url("/"), place=_REFERENCES).named("Lists the author's own site"),
            cites(web.edition_url, web.cover_url, web.publisher.url("/"), place=_REFERENCES).named(
                "Lists a page that shows the cover"
            ),
        ),
        truthful(facts, present(slides)),
        presentable(present(slides)),
    ]


def _title_slide(report: BookReport) -> list[Check]:
    title = find.text(report.book.title).inside(_FIRST).called("the book's title")
    pupil = find.text(report.subject.pupil).inside(_FIRST).called("the pupil's name")
    right = report.edition.cover.png
    cover = find.picture(f"the cover of the {report.edition.name}", right).inside(_FIRST)
    wrong = find.picture("another cover", *(each.png for each in report.wrong_covers), besides=[right]).inside(_FIRST)
    # The wrong cover costs one check, and not those of its place and shape too.
    any_cover = find.any_of(cover, wrong).called("the cover")
    return [
        present(title, rather_than=[report.lookalike.title]).typed("structural"),
        present(cover, rather_than=[wrong]),
        above(any_cover, title, pupil),
        undistorted(any_cover),
        styled(title, italic=True),
        larger_text(title, pupil),
    ]


def _author(report: BookReport, slide: find.Locator) -> list[Check]:
    author, rivals = report.book.author, (report.namesake, report.lookalike.author)
    portrait = find.picture("the author's portrait", author.portrait.png, cropping=True).inside(slide)
    faces = [each.portrait.png for each in rivals]
    strangers = find.picture("another's portrait", *faces, cropping=True, besides=[author.portrait.png])
    return [
        headed(slide, _name(author)).named("The author's name heads a slide"),
        present(portrait, rather_than=[strangers.inside(slide)]),
        undistorted(find.any_of(portrait, strangers.inside(slide)).called("the portrait")),
    ]


def _name(who: Character | Writer) -> Text:
    return names_of(who.person)
