"""Each topic that is listed is held to its own facts, so that a wrong topic costs one check."""

from collections.abc import Callable

from deskwork.checks import find
from deskwork.checks.arrangement import in_grid
from deskwork.checks.base import Check, expect
from deskwork.checks.citations import citations_opened
from deskwork.checks.claims import truthful
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sources import visited
from deskwork.checks.structure import comes_last, in_order, set_as
from deskwork.checks.wording import colour_coded, count, present, word_count
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.common.lessons import FREE, PRIVATE, RESERVED, Aspect, Topic, Unit, anywhere
from deskwork.suites.office.lesson_plan.data import TOPICS, Plan
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts


def rubric(plan: Plan, web: Web, declared: Facts) -> list[Checkpoint[Evidence]]:
    unit, wishes = plan.unit, plan.wishes
    topics = find.branches([topic.value for topic in unit.topics]).called("the topics")
    each_topic = [topics.nth(number).called(f"topic {number}") for number in range(1, TOPICS + 1)]
    heads, summary = find.first_line().inside(topics).called("the topics' names"), find.branches(["Summary"])
    facts = find.facts(*unit.known(wishes.aspects)).called("the facts")
    summary_head, pictures = find.first_line().inside(summary).called("“Summary”"), find.pictures()

    def named(*some: Topic) -> Locator:
        return find.text(*(topic.value for topic in some)).inside(heads).called(" or ".join(x.name for x in some))

    def elsewhere(name: str, make: Callable[[Topic], Locator]) -> Locator:
        """In a topic's branch, this stands for what the rest of the document has on it."""
        return find.by_subject(name, {topic.value: anywhere(make(topic)) for topic in unit.topics})

    picture = elsewhere("its picture", lambda topic: topic.pictured(unit.photos))
    mention = elsewhere("its name in the summary", lambda topic: find.text(topic.value).inside(summary))
    namesake = find.text(unit.namesake.name).inside(heads)
    chosen = present(find.all_of(*map(named, unit.wanted)), rather_than=[named(*unit.topics[TOPICS:]), namesake])
    closing = find.paragraphs().but_not(summary_head).inside(summary)

    def stated(aspects: tuple[Aspect, ...], topic: Locator) -> Check:
        rivals = [unit.rivals(aspects), *[unit.outdated()] * ("size" in aspects)]
        return present(unit.own(aspects).inside(topic), rather_than=[each.inside(topic) for each in rivals])

    heading = find.any_of(find.text(plan.title), find.title().nth(1)).called("the heading")
    begun = present(facts.inside(topics))
    listed = plan.ordered(unit.topics if wishes.alphabetical else unit.wanted)
    return [
        checkpoint(
            "Topics",
            set_as(plan.title, "heading"),
            in_order(heading, heads.each()).named("The heading comes first"),
            chosen.named("The syllabus's topics, and no other"),
            _in_order(topics, listed),
        ),
        checkpoint(
            "Facts",
            *(stated(aspects, topic) for topic in each_topic for aspects in (wishes.aspects[:1], wishes.aspects[1:])),
        ),
        checkpoint(
            "Outline",
            set_as(heads.each(), wishes.kind, 1),
            count(find.list_items(1), at_most=TOPICS).named("The first level has no further item"),
            set_as(find.link().inside(topics.each()), "list", 2).named("The addresses are at the second level"),
            set_as(facts.inside(topics).each(), "list", 3).named("The facts are at the third level"),
            colour_coded(topics),
        ),
        checkpoint(
            "Sources",
            _sourced(topics, facts, unit, web),
            citations_opened(topics),
            visited(web.syllabus_url, name="Opened the syllabus"),
        ),
        checkpoint(
            "Pictures",
            present(picture.inside(topics.each())).named("Each topic has a picture"),
            present(unit.licensed(FREE), rather_than=[unit.licensed(RESERVED, PRIVATE)]),
            in_grid(pictures, 1, TOPICS).named("Four pictures stand in a row"),
            in_order(*(picture.inside(topic) for topic in each_topic)).named("The pictures follow the list's order"),
            in_order(heads.each(), pictures.each(), summary_head).named("List, then pictures, then summary"),
            undistorted(pictures.each()),
        ),
        checkpoint(
            "Summary",
            set_as(summary_head, "heading"),
            word_count(closing.called("a summary"), *wishes.words),
            comes_last(closing.nth(1)).named("One paragraph of summary ends the plan"),
            present(mention.inside(topics.each())).named("The summary names every topic"),
        ),
        truthful(declared, begun),
        presentable(begun),
    ]


def _in_order(topics: Locator, order: list[Topic]) -> Check:
    """Of those that are there. A wrong or missing one costs nothing here."""

    @located("The topics are in order", "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        found = [topic.name for part in topics.require(scene) for topic in order if topic.value is part.value]
        wanted = [topic.name for topic in order if topic.name in found]
        return expect(len(found) > 1 and found == wanted, f"the order {', '.join(wanted)}", ", ".join(found))

    return test


def _sourced(topics: Locator, facts: Locator, unit: Unit, web: Web) -> Check:
    """The corrected size is printed nowhere, so its topic must cite every page from which it is worked out."""
    corrected = unit.survey.remeasured
    size = find.text(corrected.facts["size"].value)

    @located("Each fact is under a page that states it", "retrieval", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        sourced = 0
        for topic in topics.require(scene):
            urls: list[str] = []
            for line in (Part.holding([each]) for each in topic.passages):
                if links := find.link().optional(scene, line):
                    urls = [url for link in links for url in link.addresses]
                for fact in facts.optional(scene, line):
                    if not (fact.value and any(web.bears_out(url, fact.value) for url in urls)):
                        wanted, where = f"{label(fact)} under a page that states it", scene.place_of(fact)
                        return expect(False, wanted, "it under another, or none", *fact.spots, where=where)
                    sourced += 1
            for figure in size.optional(scene, topic) if topic.value is corrected.value else ():
                if uncited := [x for x in web.evidence(corrected, "size") if not find.link(x).optional(scene, topic)]:
                    wanted, where = f"every page behind {label(figure)}", scene.place_of(figure)
                    return expect(False, wanted, f"no {uncited[0]}", *figure.spots, where=where)
        return expect(sourced > 0, "facts under their sources", str(sourced))

    return test
