"""The reference: follow the leads, then hand in the slides."""

from collections.abc import Sequence

from deskwork.suites.common import research
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.common.lessons import Topic
from deskwork.suites.office.lesson_deck.data import Lesson
from deskwork.suites.office.lesson_deck.prompt import PATH
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import Slides

_INKS = {"purple": "6A2C9C", "red": "C0201C", "blue": "1F55B0", "green": "1E7A34"}


def solve(do: Operator, lesson: Lesson, web: Web) -> None:
    research.consult(do, web.leads(lesson.wishes.aspects))
    do.hand_in(PATH, deck(lesson, web, lesson.unit.wanted).saved())


def deck(lesson: Lesson, web: Web, topics: Sequence[Topic]) -> Slides:
    unit, wishes = lesson.unit, lesson.wishes
    slides = Slides(accent=_INKS[wishes.colour], paper="FFFCF4")
    first = slides.add(unit.title, (48, 150, 864, 130), wishes.size_pt, align="center")
    first.text(f"Year {unit.year}", (48, 296, 864, 60), 32, align="center")
    for topic in topics:
        slide, photo = slides.add(topic.name, size=40), topic.free_photo
        lines = [unit.wording(unit.subject.simply, topic.facts[each]) for each in wishes.aspects]
        slide.bullets(lines, (48, 130, 430, 315), 26, anchor="middle")
        slide.picture(photo.picture.png(), (492, 130, 420, 315), alt=topic.name)
        slide.text(f"Photo: {photo.photographer.name}, Open Lens", (492, 450, 420, 30), 14, align="center")
        slide.notes(web.sources(topic))
    ranked = [f"{topic.name}: {topic.facts['size'].text}" for topic in lesson.ranked(list(topics))]
    slides.add("Recap", size=40).bullets(ranked, size=30)
    return slides
