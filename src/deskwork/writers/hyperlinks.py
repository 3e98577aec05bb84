"""Links and bookmarks in a document, which python-docx cannot write by itself."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph
    from docx.text.run import Run


def add_link(paragraph: "Paragraph", text: str, target: str, colour: str = "0563C1") -> "Run":
    """`target` is a URL, or `#` and a bookmark's name."""
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml.ns import qn
    from docx.oxml.parser import OxmlElement
    from docx.shared import RGBColor

    link, run = OxmlElement("w:hyperlink"), paragraph.add_run(text)
    if target.startswith("#"):
        link.set(qn("w:anchor"), target[1:])
    else:
        link.set(qn("r:id"), paragraph.part.relate_to(target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    run.underline, run.font.color.rgb = True, RGBColor.from_string(colour)
    run.element.addprevious(link)
    link.append(run.element)
    return run


def add_bookmark(paragraph: "Paragraph", name: str) -> None:
    """At the paragraph's end."""
    from docx.oxml.ns import qn
    from docx.oxml.parser import OxmlElement

    number = str(len(paragraph._p.xpath("//w:bookmarkStart")))
    paragraph._p.append(OxmlElement("w:bookmarkStart", {qn("w:id"): number, qn("w:name"): name}))
    paragraph._p.append(OxmlElement("w:bookmarkEnd", {qn("w:id"): number}))
