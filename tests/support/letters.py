"""Letters for the family office/letter, laid out as different people and agents would."""

import io
from dataclasses import dataclass, replace

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor

from deskwork.suites.office.letter import solution
from deskwork.suites.office.letter.data import HouseStyle
from deskwork.writers.blanks import blank_document, saved

_VML = "urn:schemas-microsoft-com:vml"


@dataclass(frozen=True)
class Draft:
    """What a letter says and how it is set. `order` names the parts that follow the letterhead."""

    style: HouseStyle
    logos: list
    sender: list
    recipient: list
    date: list
    greeting: list
    subject: list
    message: list
    close: list
    signature: object
    signer: list
    order: str = "recipient date greeting subject message close signature signer"
    letterhead: str = "body"
    """Or header, table, tabs, spaces, indented, floating, frame or text box."""
    line_breaks: bool = False
    logo_size: tuple = (150, 60)
    logo_side: str = "left"
    recipient_side: str = "left"
    emphasised: str = "subject"
    white: str = ""
    footer: str = ""
    label: str = ""
    """Stands before the subject line, in plain type."""

    def but(self, **changes):
        return replace(self, **changes)


def draft(letter):
    return Draft(
        style=letter.style,
        logos=[letter.employer.logo],
        sender=solution.sender_lines(letter),
        recipient=solution.recipient_lines(letter),
        date=[solution.long_date(letter.today)],
        greeting=[solution.greeting(letter)],
        subject=[solution.subject_line(letter)],
        message=solution.message(letter),
        close=["Yours sincerely,"],
        signature=letter.signature,
        signer=[letter.sender.person.name],
    )


def typeset(draft):
    file = docx.Document(io.BytesIO(blank_document()))
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = draft.style.font or "Liberation Sans", Pt(draft.style.size_pt or 11)
    normal.paragraph_format.space_after = Pt(3)
    _letterhead(file, draft)
    file.sections[0].footer.paragraphs[0].text = draft.footer
    for part in draft.order.split():
        if part == "signature":
            file.add_picture(io.BytesIO(draft.signature.png()), width=Pt(120))
        elif part == "ending":
            run = file.add_paragraph().add_run(f"{draft.close[0]}\n")
            run.add_picture(io.BytesIO(draft.signature.png()), width=Pt(120))
            run.add_break()
            run.add_text(draft.signer[0])
        elif part == "break":
            file.add_page_break()
        else:
            side = {"recipient": draft.recipient_side, "message": draft.style.alignment}.get(part)
            for paragraph in _write(file, getattr(draft, part), draft, side):
                (run,) = paragraph.runs
                if part in draft.emphasised:
                    setattr(run, draft.style.emphasis, True)
                if part in draft.white:
                    run.font.color.rgb = RGBColor(255, 255, 255)
                if part == "subject" and draft.label:
                    run._r.addprevious(paragraph.add_run(draft.label)._r)
    return saved(file)


def _write(place, lines, draft, side=None):
    paragraphs = [place.add_paragraph(text) for text in (["\n".join(lines)] if draft.line_breaks else lines)]
    for paragraph in paragraphs:
        paragraph.alignment = WD_ALIGN_PARAGRAPH[(side or "left").upper()]
    return paragraphs


def _letterhead(file, draft):
    kind, page = draft.letterhead, file.sections[0]
    first = second = page.header if kind == "header" else file
    if kind == "table":
        first, second = file.add_table(1, 2).rows[0].cells
    holder = first.paragraphs[0]
    holder.alignment = WD_ALIGN_PARAGRAPH[draft.logo_side.upper()]
    for logo in draft.logos:
        picture = holder.add_run().add_picture(io.BytesIO(logo.png()), *map(Pt, draft.logo_size))
        if kind == "floating":
            _float(picture._inline)
    if kind == "tabs":
        holder.add_run(f"\t{draft.sender[0]}")
        for paragraph in (holder, *_write(file, [f"\t{line}" for line in draft.sender[1:]], draft)):
            paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(465), WD_TAB_ALIGNMENT.RIGHT)
        return
    if kind == "spaces":
        _write(file, [" " * (145 - round(len(line) * 1.8)) + line for line in draft.sender], draft)
        return
    if kind == "text box":
        lines = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in draft.sender)
        shape = 'style="position:absolute;margin-left:230pt;margin-top:0;width:280pt;height:110pt" stroked="f"'
        box = f"<v:rect {shape}><v:textbox><w:txbxContent>{lines}</w:txbxContent></v:textbox></v:rect>"
        holder.add_run()._r.append(parse_xml(f'<w:pict {nsdecls("w")} xmlns:v="{_VML}">{box}</w:pict>'))
        holder.paragraph_format.space_after = Pt(60)
        return
    side = "left" if kind in ("table", "indented", "frame") else draft.style.side
    for paragraph in _write(second, draft.sender, draft, side):
        if kind == "indented":
            paragraph.paragraph_format.left_indent = Pt(240)
        if kind == "frame":
            at = 'w:w="4800" w:hAnchor="page" w:vAnchor="page" w:x="6200" w:y="800" w:wrap="around"'
            paragraph._p.get_or_add_pPr().insert(0, parse_xml(f"<w:framePr {nsdecls('w')} {at}/>"))


def _float(inline):
    anchor = parse_xml(
        f'<wp:anchor {nsdecls("wp")} simplePos="0" relativeHeight="1" behindDoc="0" locked="0" layoutInCell="1" '
        'allowOverlap="1"><wp:simplePos x="0" y="0"/>'
        '<wp:positionH relativeFrom="margin"><wp:align>left</wp:align></wp:positionH>'
        '<wp:positionV relativeFrom="margin"><wp:align>top</wp:align></wp:positionV></wp:anchor>'
    )
    extent, *rest = inline
    anchor.extend([extent, parse_xml(f'<wp:wrapSquare {nsdecls("wp")} wrapText="bothSides"/>'), *rest])
    inline.getparent().replace(inline, anchor)
