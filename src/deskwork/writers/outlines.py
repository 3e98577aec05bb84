"""Real lists in a python-docx document."""

from collections.abc import Sequence
from typing import Any

_NUMBERS = ("decimal", "lowerLetter", "lowerRoman")


def add_list(file: Any, paragraphs: Sequence[Any], levels: Sequence[int] = (), *, numbered: bool = False) -> None:
    """Make these paragraphs one list, which counts from 1. `levels` go from 1 to 3."""
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Pt

    numbering = file.part.numbering_part.element
    key = 100 + len(numbering)
    looks = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style if numbered else "bullet"}"/>'
        f'<w:lvlText w:val="{f"%{at + 1}." if numbered else "•◦▪"[at]}"/>'
        f'<w:pPr><w:ind w:left="{400 * (at + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
        for at, style in enumerate(_NUMBERS)
    )
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{key}">{looks}</w:abstractNum>'))
    number = numbering.add_num(key).numId
    for paragraph, level in zip(paragraphs, levels or [1] * len(paragraphs), strict=True):
        paragraph.paragraph_format.space_after = Pt(2)
        properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        properties.get_or_add_ilvl().val, properties.get_or_add_numId().val = level - 1, number
