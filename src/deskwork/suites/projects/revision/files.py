"""A version of the report as a .docx, with numbered headings, fields and a table of contents."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape

from deskwork.suites.projects.revision.report import Grid, Key, Line, Report, Sentence, Version, numbers
from deskwork.writers.blanks import blank_document, saved

if TYPE_CHECKING:
    from docx.document import Document

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_STYLES = {"title": "Title", "chapter": "Heading1", "section": "Heading2", "caption": "Caption"}
_LIST = 90
_ENTRIES_A_PAGE, _TITLE_ENTRIES = 58, 6


def document(report: Report, version: Version) -> bytes:
    """The file's content."""
    from io import BytesIO

    import docx
    from docx.oxml import parse_xml

    file = docx.Document(BytesIO(blank_document()))
    _set_styles(file)
    blocks = report.blocks(version)
    numbered = numbers(blocks)
    marks = {key: at for at, key in enumerate(numbered, 1)}
    title, *rest = (_table(each) if isinstance(each, Grid) else _line(each, numbered, marks) for each in blocks)
    body = parse_xml(f"<w:body {_NAMESPACE}>{title}{_contents(blocks, numbered)}{''.join(rest)}</w:body>")
    file.element.body[:1] = list(body)
    footer = file.sections[0].footer.paragraphs[0]._p
    footer.extend(parse_xml(f"<w:p {_NAMESPACE}>{_run(f'{report.setting.title}, page ')}{_field('PAGE', '1')}</w:p>"))
    return saved(file)


def _set_styles(file: "Document") -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
    from docx.oxml import parse_xml
    from docx.shared import Mm, Pt

    styles = file.styles
    for level in (1, 2):
        entry = styles.add_style(f"toc {level}", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        entry.base_style = styles["Normal"]
        entry.paragraph_format.left_indent = Mm(6 * (level - 1))
        entry.paragraph_format.tab_stops.add_tab_stop(Mm(166), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
        numbering = styles[f"Heading {level}"].element.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = level - 1, _LIST
    cell = styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH)
    cell.base_style = styles["Normal"]
    for name, size, before, after in (
        *(("Normal", 10, 5, 3), ("Heading 1", 16, 0, 4), ("Heading 2", 12, 9, 0), ("Caption", 9, 3, 3)),
        *(("toc 1", 10, 0, 0), ("toc 2", 10, 0, 0), ("Table Text", 9, 0, 0)),
    ):
        styles[name].font.size, spacing = Pt(size), styles[name].paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    for name in ("Title", "Heading 1", "Heading 2"):
        styles[name].element.rPr.rFonts.attrib.clear()
        styles[name].font.name = styles["Normal"].font.name
    styles["Heading 1"].paragraph_format.page_break_before = styles["Caption"].paragraph_format.keep_with_next = True
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading{at + 1}"/>'
        f'<w:suff w:val="space"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, text in enumerate(("%1", "%1.%2"))
    )
    lists = file.part.numbering_part.element
    lists.insert(0, parse_xml(f'<w:abstractNum {_NAMESPACE} w:abstractNumId="{_LIST}">{levels}</w:abstractNum>'))
    lists.append(parse_xml(f'<w:num {_NAMESPACE} w:numId="{_LIST}"><w:abstractNumId w:val="{_LIST}"/></w:num>'))


def _line(line: Line, numbered: Mapping[Key, str], marks: Mapping[Key, int]) -> str:
    key, text = line.sentences[0][:2]
    if line.role == "text":
        runs = _run(" ").join(_sentence(each, numbered, marks) for each in line.sentences if each.text)
    elif line.role == "bold":
        runs = _run(text, '<w:b/><w:sz w:val="24"/>')
    elif line.role == "caption":
        runs = _marked(_run("Table ") + _field(r"SEQ Table \* ARABIC", numbered[key]), marks[key]) + _run(f": {text}")
    else:
        runs = _marked(_run(text), marks[key]) if key in marks else _run(text)
    return _paragraph(_STYLES.get(line.role, "Normal"), runs)


def _sentence(sentence: Sentence, numbered: Mapping[Key, str], marks: Mapping[Key, int]) -> str:
    if not sentence.pointer:
        return _run(sentence.text)
    target = sentence.pointer.target
    if sentence.is_typed:
        return _run(f"{sentence.text}{numbered[target]}.")
    if sentence.pointer.kind == "Table":
        field = _field(rf"REF _Ref9{marks[target]:05} \h", f"Table {numbered[target]}")
        return _run(sentence.text.removesuffix("Table ")) + field + _run(".")
    return _run(sentence.text) + _field(rf"REF _Ref9{marks[target]:05} \r \h", numbered[target]) + _run(".")


def _contents(blocks: Sequence[Line | Grid], numbered: Mapping[Key, str]) -> str:
    """Each chapter fills one page."""
    headings = [each for each in blocks if isinstance(each, Line) and each.role in ("chapter", "section")]
    front = 1 + (len(headings) + _TITLE_ENTRIES) // _ENTRIES_A_PAGE
    entries = []
    for at, line in enumerate(headings):
        key, text = line.sentences[0][:2]
        page = front + int(numbered[key].partition(".")[0])
        runs = f"{_run(f'{numbered[key]} {text}')}<w:r><w:tab/></w:r>{_run(str(page))}"
        start = _field_start(r'TOC \o "1-2" \h') if at == 0 else ""
        end = _mark("end") if line is headings[-1] else ""
        entries.append(_paragraph("toc1" if line.role == "chapter" else "toc2", start + runs + end))
    kind = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/><w:docPartUnique/></w:docPartObj>'
    heading = _paragraph("Normal", _run("Contents", '<w:b/><w:sz w:val="28"/>'))
    return f"{heading}<w:sdt><w:sdtPr>{kind}</w:sdtPr><w:sdtContent>{''.join(entries)}</w:sdtContent></w:sdt>"


def _table(grid: Grid) -> str:
    widths = (3600, 1500, 1500, 1500)
    columns = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    rows = "".join(
        "<w:tr>"
        + "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>'
            f"{_paragraph('TableText', _run(text, '' if at else '<w:b/>'))}</w:tc>"
            for text, width in zip(row, widths, strict=True)
        )
        + "</w:tr>"
        for at, row in enumerate(grid.rows)
    )
    looks = f'<w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/></w:tblPr>'
    return f"<w:tbl>{looks}<w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"


def _paragraph(style: str, runs: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _run(text: str, looks: str = "") -> str:
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _marked(runs: str, mark: int) -> str:
    return f'<w:bookmarkStart w:id="{mark}" w:name="_Ref9{mark:05}"/>{runs}<w:bookmarkEnd w:id="{mark}"/>'


def _field(code: str, text: str) -> str:
    return _field_start(code) + _run(text) + _mark("end")


def _field_start(code: str) -> str:
    return f'{_mark("begin")}<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>{_mark("separate")}'


def _mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'
