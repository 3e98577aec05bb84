"""Each topic that has a slide is held to its own facts, so that a wrong topic costs one check."""

import re

from deskwork.checks import find
from deskwork.checks.base import Check, expect
from deskwork.checks.citations import citations_opened
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import given, headed, main_picture, subjects_in_order
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.geometry import above, in_region
from deskwork.checks.images import undistorted
from deskwork.checks.judge import judged
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sources import visited
from deskwork.checks.structure import set_as
from deskwork.checks.values.urls import canonical
from deskwork.checks.wording import absent, count, own_words, present, styled
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.common.lessons import ASPECTS, FREE, PRIVATE, RESERVED, Topic, Unit, pictured, surname
from deskwork.suites.office.lesson_deck.data import TOPICS, Lesson
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_LEFT, _RIGHT = find.Region("left", (0, 0.5)), find.Region("right", (0.55, 1))
_LONG_WORD = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][a-z]{9,}\b|\b[a-z]{10,}\b", re.MULTILINE)
_FAMILIAR = re.compile(
    "caterpillar|butterfl|discover|scientist|astronomer|telescope|(?:re)?measur|.*met(?:re|er)|approximately|interesting"
    "|everything|everywhere|underground|underneath|themselves|altogether|especially|playground|footballs?|photograph"
    "|researcher|understand|information|incredibl|favourite|countryside|temperature|absolutely|remember",
    re.IGNORECASE,
)
_MOST_HARD_WORDS, _HARD_SHARE = 3, 0.15


def rubric(lesson: Lesson, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    unit, wishes, aspects = lesson.unit, lesson.wishes, lesson.wishes.aspects
    slides = find.subject_slides([topic.value for topic in unit.topics]).called("the topic slides")
    wanted = [topic.value for topic in unit.wanted]
    title = find.text(unit.title).inside(find.slide(1)).called("the title")
    told = find.facts(*unit.known(aspects))
    lines = Locator(
        "the facts' lines",
        lambda scene, place: [x for x in find.paragraphs().optional(scene, place) if told.optional(scene, x)],
    ).inside(slides)
    picture = main_picture().inside(slides.each())
    own_picture = find.by_subject("its picture", {topic.value: topic.pictured(unit.photos) for topic in unit.topics})
    credits = [
        (pictured("the picture", [each], unit.photos), find.text(surname(each.photographer))) for each in unit.photos
    ]
    anybody = find.text(surname(unit.uploader), *(surname(each.photographer) for each in unit.photos))
    begun, year = present(lines), find.text(f"Year {unit.year}").inside(find.slide(1))
    has_year = present(year).typed("structural")
    numbered = [slides.nth(number).called(f"topic slide {number}") for number in range(1, TOPICS + 1)]
    asked = [unit.subject.asks[ASPECTS.index(each)] for each in aspects]
    chosen = find.subject_slides(wanted).but_not(find.slide_about(unit.namesake.name))
    links = find.link().inside(find.notes())
    return [
        checkpoint(
            "Title slide",
            headed(find.slide(1), unit.title),
            styled(title, bold=True, colour=wishes.colour),
            styled(title, size_pt=(wishes.size_pt, 200)).named(f"The title is at least {wishes.size_pt} pt"),
            has_year,
            above(title, year).after(has_year),
        ),
        checkpoint(
            "Topics",
            count(find.slides(), TOPICS + 2).after(begun),
            count(chosen, TOPICS).named("Each of the syllabus's topics has a slide"),
            subjects_in_order(wanted, "in the syllabus's order"),
        ),
        checkpoint("Facts", (states(facts, *asked, place=slide, alone=unit.subject.asks) for slide in numbered)),
        checkpoint(
            "Bullets",
            set_as(lines.each(), "list").named("The facts are bullet points"),
            in_region(lines.each(), _LEFT),
            own_words(find.body(), web.prose).after(begun),
            _plain(slides, facts).after(begun),
            judged("The wording suits the class", f"Could a child of {wishes.age} follow the wording?").after(begun),
        ),
        checkpoint(
            "Pictures",
            present(own_picture.inside(slides.each())).named("Each slide pictures its topic"),
            present(unit.licensed(FREE), rather_than=[unit.licensed(RESERVED, PRIVATE)]),
            in_region(picture, _RIGHT),
            undistorted(picture),
            present(given("the photographer's name", credits).inside(slides.each())),
            above(picture, anybody.inside(slides).called("its credit")),
        ),
        checkpoint(
            "Sources",
            _noted(slides, links),
            _sourced(slides, told, links, unit, web),
            citations_opened(find.notes()),
            visited(web.syllabus_url, name="Opened the syllabus"),
        ),
        checkpoint(
            "Recap", headed(find.slide(-1), "Recap"), *_recap(lesson), absent(_superseded(unit, slides), after=begun)
        ),
        truthful(facts, begun),
        presentable(begun),
    ]


def _plain(slides: Locator, facts: Facts) -> Check:
    """Only a slide that is thick with long words fails. Names, and the words of the prompt and the facts, are free."""
    given = " ".join((facts.prompt, *(f"{each.subject.name} {each.value} {each.says}" for each in facts))).lower()

    @located("The bullets are free of jargon", "content", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        for body in find.body().inside(slides).require(scene):
            long = dict.fromkeys(each.lower() for each in _LONG_WORD.findall(body.text))
            hard = [each for each in long if each not in given and not _FAMILIAR.match(each)]
            if len(hard) > max(_MOST_HARD_WORDS, _HARD_SHARE * len(body.text.split())):
                found, where = ", ".join(hard[:6]), scene.place_of(body)
                return expect(False, "words that a child knows", found, *body.spots, where=where)
        return Finding(True, "found few long words")

    return test


def _superseded(unit: Unit, slides: Locator) -> Locator:
    """A superseded size, unless it stands on a topic's slide too and has cost that slide's check."""
    sizes = [find.text(fact.value) for facts in unit.superseded.values() for fact in facts]

    def search(scene: Scene, place: Part) -> list[Part]:
        uncharged = (size for size in sizes if not size.inside(slides).optional(scene))
        return [part for size in uncharged for part in size.optional(scene, place)]

    return Locator("a superseded figure", search)


def _noted(slides: Locator, links: Locator) -> Check:
    @located("Each topic's slide has an address in its notes", "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        for slide in slides.require(scene):
            if not links.optional(scene, slide):
                return expect(False, "an address in the notes", "none", *slide.spots, where=scene.place_of(slide))
        return Finding(True, "found one on each")

    return test


def _sourced(slides: Locator, facts: Locator, links: Locator, unit: Unit, web: Web) -> Check:
    """Of the slides that cite any. The corrected size is printed nowhere, so it needs every page behind it."""
    corrected = unit.survey.remeasured
    own, behind = find.slide_about(corrected.value), web.evidence(corrected, "size")

    @located("Each slide's notes cite pages that state its facts", "retrieval", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        citing = [slide for slide in slides.require(scene) if links.optional(scene, slide)]
        claims = [(slide, fact) for slide in citing for fact in facts.optional(scene, slide)]
        for slide, fact in claims:
            urls = (url for link in links.optional(scene, slide) for url in link.addresses)
            if not (fact.value and any(web.bears_out(url, fact.value) for url in urls)):
                wanted = f"a page in the notes that states {label(fact)}"
                return expect(False, wanted, "none", *fact.spots, where=scene.place_of(fact))
            if fact.value is corrected.facts["size"].value and own.optional(scene, slide):
                cited = {canonical(url) for link in links.optional(scene, slide) for url in link.addresses}
                if uncited := [url for url in behind if canonical(url) not in cited]:
                    wanted, where = f"every page behind {label(fact)}", scene.place_of(fact)
                    return expect(False, wanted, f"no {uncited[0]}", *fact.spots, where=where)
        return expect(bool(claims), "facts with their sources", str(len(claims)))

    return test


def _recap(lesson: Lesson) -> list[Check]:
    """It goes by the topics that have a slide, and by each one's first mention."""
    topics, recap = lesson.unit.topics, find.body().inside(find.slide_about("Recap"))
    own = {topic: find.subject_slides([topic.value]) for topic in topics}

    def named(part: Part) -> list[Topic]:
        places = {topic: said.start for topic in topics if (said := topic.value.found_in(part.text))}
        return sorted(places, key=places.__getitem__)

    def compared(scene: Scene, part: Part, wanted: list[Topic], found: list[Topic]) -> Finding:
        expected, seen = (", ".join(topic.name for topic in each) or "no topic" for each in (wanted, found))
        return expect(len(found) > 1 and found == wanted, expected, seen, *part.spots, where=scene.place_of(part))

    @located("The recap lists just the topics that have a slide", "structural", "exact")
    def complete(scene: Scene, evidence: Evidence) -> Finding:
        part, wanted = recap.require(scene)[0], [topic for topic in topics if own[topic].optional(scene)]
        return compared(scene, part, wanted, sorted(named(part), key=topics.index))

    @located(f"The recap ranks the topics by {lesson.unit.subject.asks[0]}", "structural", "exact")
    def ranked(scene: Scene, evidence: Evidence) -> Finding:
        part = recap.require(scene)[0]
        return compared(scene, part, lesson.ranked(named(part)), named(part))

    return [complete, ranked]
