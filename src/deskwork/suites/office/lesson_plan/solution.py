"""The reference: follow the leads, then hand in the plan."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from deskwork.suites.common import research
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.common.lessons import Topic
from deskwork.suites.office.lesson_plan.data import Plan
from deskwork.suites.office.lesson_plan.prompt import PATH
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import blank_document, saved
from deskwork.writers.outlines import add_list

_TINTS = ("FFF2A8", "CDEFC4", "CFE5FA", "FAD4E4")


def solve(do: Operator, plan: Plan, web: Web) -> None:
    research.consult(do, web.leads(plan.wishes.aspects))
    do.hand_in(PATH, saved(document(plan, web, plan.ordered(plan.unit.wanted))))


def outline(plan: Plan, web: Web, topic: Topic) -> list[tuple[int, str]]:
    """Its lines, each with its level."""
    unit, lines = plan.unit, [(1, topic.name)]
    for url in web.sources(topic):
        facts = [topic.facts[each] for each in plan.wishes.aspects if web.source(topic, each) == url]
        said = [unit.wording(unit.subject.simply, fact) for fact in facts] or ["The museum measured it again."]
        lines += [(2, url), *((3, each) for each in said)]
    return lines


def summary(plan: Plan, topics: Sequence[Topic]) -> str:
    *most, last = (topic.name for topic in topics)
    return (
        f"In this unit the class meets {', '.join(most)} and {last}. Pupils match each picture to its facts, put the "
        "four in order of size, and place them on a timeline. We finish by asking why two sources can disagree, and "
        "how to decide which of them to trust."
    )


def document(plan: Plan, web: Web, topics: Sequence[Topic]) -> Any:
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Pt

    file = docx.Document(BytesIO(blank_document()))
    file.styles["Normal"].font.size, file.styles["Normal"].paragraph_format.line_spacing = Pt(10.5), 1
    file.styles["Heading 1"].font.size = Pt(20)
    heading = file.paragraphs[0]
    heading.text, heading.style, heading.paragraph_format.space_after = plan.title, "Heading 1", Pt(8)
    items, levels = [], []
    for topic, tint in zip(topics, _TINTS, strict=False):
        for level, text in outline(plan, web, topic):
            items.append(file.add_paragraph())
            levels.append(level)
            run = items[-1].add_run(text)
            run.bold = level == 1
            run.element.get_or_add_rPr().append(parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{tint}"/>'))
    add_list(file, items, levels, numbered=plan.wishes.kind == "numbered list")
    row = file.add_paragraph()
    row.paragraph_format.space_before = Pt(12)
    for topic in topics:
        row.add_run().add_picture(BytesIO(topic.free_photo.picture.png()), width=Pt(96))
        row.add_run(" ")
    file.add_heading("Summary", 2)
    file.add_paragraph(summary(plan, topics))
    return file
