"""Seeded ways to put extreme values and structures into an attempt's evidence.

Each stays within what the reader can report: colours are RRGGBB, lengths fit LibreOffice's 32 bits, numbers are finite.
"""

import hashlib
import io
import sys
from dataclasses import replace
from functools import cache

from PIL import Image
from pydantic import BaseModel

from deskwork.artifacts import (
    Box,
    Cell,
    Chart,
    Deck,
    Document,
    Fill,
    Paragraph,
    Picture,
    Series,
    Shape,
    Sheet,
    Slide,
    Span,
    Table,
    TableCell,
    position,
    reference,
)
from deskwork.artifacts.drawings import Placed

FAR = 6e7
NUMBERS = (0, -0.0, -1, 0.5, 1e-9, 5e-324, -1e-308, 2**31, 2**53 - 1, 1e17, 1e154, 1e308, -1e308, sys.float_info.max)
FIGURES = (
    *("0", "-0", "00", "-1", "1E+308", "-1e308", "9e999", "1e-999", "1.7976931348623157E+308", "9e999 trillion"),
    *(
        "9" * 20,
        "9" * 310,
        "9" * 5000,
        "0." + "0" * 400 + "1",
        "1" + ",000" * 200,
        "1" + " 000" * 200,
        "1.2.3",
        "1,2,3",
    ),
    *("٣٤", "１２", "²", "①", "½", "9" * 400 + "½", "Ⅻ", "𝟗𝟗", "1/0", "0/0", "NaN", "inf", "-Infinity"),
)
LINKS = (
    *("", " ", "#", "#Slide 999", "//[", "http://[", "http://[::1", "https://a.example:99999/", "https://a.example:x/"),
    *("https://", "https:///x", "https://a.example/%", "https://a.example/%ff%00", "https://℀.example/", "mailto:"),
    *("javascript:alert(1)", "file:///", "data:,", "https://a.example/?" + "a=1&" * 2000, "https://" + "a." * 200),
    *("https://a.example/" + ")" * 3000, "https://a.example/" + "9" * 5000, "https://u:p@a.example", "https://a]b/"),
)
TEXTS = (
    *FIGURES,
    *LINKS,
    *("\n", "\t", "\u00a0", "\u200b", "\u202e", "\x00", "\ufeff\u0301", ".", "-", "—", "?", "()", "&", "*", "the", "a"),
    *("#DIV/0!", "#N/A", "#NUM!", "Err:522", "###", "TRUE", "=", "%", "$", "€-", "(((", "[[[", "\\", "{0}", "“", "%s"),
    *("İ", "ı", "ſ", "ß", "ẞ", "K", "ǅ", "ﬃ", "ﷺ", "👩‍👩‍👧", "日本語", "עברית", "e" + "\u0301" * 500, "\U0010ffff"),
    *(
        "ſix",
        "fİve",
        "1 ſept 2024",
        "aprıl 3",
        "1ſt May",
        "2 mıns",
        "3 ſecs",
        "mıdnıght",
        "5 Km",
        "thırty",
        "2 mıllıon",
    ),
    *("0000-00-00", "0001-01-01", "9999-12-31", "31/02/2024", "99.99.99", "1 May 0000", "24:00", "99:99", "9999:59:59"),
    *(
        "٢٠٢٤-٠١-٠١",
        "١٢:٣٠",
        "12:00 am – 0 pm",
        "1e308 h",
        "9" * 400 + " min",
        "0 min",
        "9" * 400 + " km",
        "0 km",
        "0 g",
    ),
    *("$9e999", "9e999%", "0%", "1e308 kg", "0:00 /km", "0 of 0", "[0]", "[" + "9" * 5000 + "]", "#GGGGGG", "#12"),
    *("x" * 5000, "x " * 2500, " " * 5000, "\n" * 2000, "1 " * 1500, "1." * 1500, "A, " * 1000, "a-" * 2000),
)
_TEMPORAL = (
    ("date", "0001-01-01", -693593, "01/01/0001"),
    ("date", "9999-12-31", 2958465, "12/31/9999"),
    ("datetime", "9999-12-31T23:59:59", 2958465.99999, "23:59"),
    ("datetime", "0001-01-01T00:00:01", -693592.99999, "0001-01-01 00:00"),
    ("time", "00:00:00", 0, "00:00"),
    ("time", "23:59:59", 0.99999, "11:59:59 PM"),
    ("duration", "PT71003160H0M0S", 2958465, "71003160:00:00"),
    ("duration", "-PT24H0M0S", -1, "-24:00"),
)
_FORMULAS = (
    *("=", "=1", "=SUM(", "=SUM(A:A)", "=SUM(1:1)", "=SUM(A1:XFD1048576)", "=SUM(B9:A1)", "=#REF!", "=SUM(#REF!:A1)"),
    *("=Gone!A1", "='a''b'!A0", "=ZZZZZZ" + "9" * 5000, '="', "={1,2;3,4}", "=" + "(" * 2000 + "1" + ")" * 2000),
    *("=" + "A1+" * 2000 + "1", "=A1", "=B2", "=SUM(A1:Z99)", "=1/0", '=HYPERLINK("//[")'),
)
_SIDES = (0, 0.01, 1, -5, 3000, FAR)
_FIELDS = {
    "size_pt": (0, 0.1, 1, 999.9, 4000),
    "rotation": (0.01, 45, 90, 180, 359.99),
    "z": (-(2**31), 0, 2**31),
    "transparency": (0, 0.5, 1),
    "pixels": ((0, 0), (1, 1), (1, 60000), (60000, 1)),
    "crop": ((1, 1, 1, 1), (0.5, 0.5, 0.5, 0.5), (-9, -9, -9, -9), (0.999, 0, 0, 0), (0, 0, 0, 1), (9e3, 0, -9e3, 0)),
    "heading_level": (None, 1, 10),
    "list_level": (None, 1, 10),
    "list_kind": (None, "bullet", "number"),
    "indent_pt": (-FAR, FAR),
    "place": ("body", "header", "footer", "footnote", "text_box", "table"),
    "role": (None, "title", "body", "picture", "footer"),
    "last_page": (None, 9999),
    "frozen_rows": (0, 2**20),
    "frozen_columns": (0, 2**14),
    "default_row_height": (0, 16000),
    "default_column_width": (0, 2800),
    "row_span": (1, 2, 64),
    "column_span": (1, 2, 64),
    "width": (0, 0.03, FAR),
    "height": (0, 0.03, FAR),
    "formula": (None, *_FORMULAS),
    "link": (None, *LINKS),
    "merged": (("A1:XFD1048576",), ("A1:B2",), ("A1:A99",), ("A2:Z2", "A3:Z3")),
    "ranges": ((), ("A1:XFD1048576",), ("XFD1048576",)),
    "source": (None, "", "Gone!A1:A9", "Sheet1!A1:XFD1048576", "#REF!", "Sheet1!A1;Sheet1!A3", "a!b!C1"),
    "x_ends": ((0, 0), (1e308, -1e308), (None, 5e-324), (-1e308, 1e308)),
    "anchor": (None, "A1", "XFD1048576"),
    "bookmarks": ((), ("",), ("a", "a")),
    "geometry": ("", "ellipse", "frame", "rect"),
    "group": (None, ""),
    "color": ("000000", "FFFFFF", "808080", "FF0000"),
    "highlight": (None, "000000"),
}
_FIELDS |= {"categories_source": _FIELDS["source"], "y_ends": _FIELDS["x_ends"]}
_WORDS = ("name", "alt_text", "alt_title", "title", "x_title", "y_title", "font", "style", "list_label", "comment")
_BOXES = ("box", "text_box", "body")
_CHARTS = ("column", "bar", "line", "area", "pie", "doughnut", "scatter", "bubble", "radar", "stock", "other")


@cache
def pictures():
    """Broken and odd picture files, by SHA-256."""

    def drawn(mode, size, form="PNG", **options):
        image, file = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 30).convert(mode), io.BytesIO()
        image.save(file, form, **options)
        return file.getvalue()

    whole, blank, exif = drawn("RGB", (200, 150)), io.BytesIO(), b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\xff\xff"
    Image.new("RGBA", (50, 50)).save(blank, "PNG")
    files = [
        *(b"x", b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n"),
        *(whole[:30], whole[: len(whole) // 2], whole[:60] + whole[90:], blank.getvalue()),
        *(drawn("RGB", size) for size in ((2, 2), (8, 8), (9, 9), (8, 6000), (6000, 8), (12, 400))),
        *(drawn(mode, (40, 40)) for mode in ("1", "P", "LA")),
        *(drawn(mode, (40, 40), "TIFF") for mode in ("CMYK", "F", "I")),
        drawn("RGB", (40, 40), "JPEG", exif=exif),
        b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x02\0;",
    ]
    return {hashlib.sha256(each).hexdigest(): each for each in files}


def odd_text(text, chance):
    """The text replaced, added to, repeated or cut, or with other figures in the place of its own."""
    odd, how = chance.choice(TEXTS), chance.randrange(8)
    if how < 2 and (runs := [at for at, letter in enumerate(text) if letter.isdigit()]):
        start = end = chance.choice(runs)
        while start and text[start - 1].isdigit():
            start -= 1
        while text[end : end + 1].isdigit():
            end += 1
        return text[:start] + chance.choice(FIGURES) + text[end:]
    cut = chance.randint(0, len(text))
    lookalikes = text.translate(str.maketrans("isk0123456789", "ıſK٠١٢٣٤٥٦٧٨٩"))
    others = (text[:cut], text[cut:], text[:200] * 30, text.upper(), lookalikes, text[:cut] + odd + text[cut:])
    return (odd, odd, odd, odd, f"{text} {odd}", f"{odd} {text}", *[chance.choice(others)] * 2)[how]


def odd_cell(cell, chance):
    def showing(text, **fields):
        look = cell.spans[0] if cell.spans else Span(text="")
        spans = (look.model_copy(update={"text": text}),) if text else ()
        return cell.model_copy(update={"temporal": None, "serial": None, "error": False, "spans": spans} | fields)

    number, how = chance.choice(NUMBERS), chance.randrange(9)
    if how < 2:  # A format may show any number as anything.
        return showing(cell.text, value=number)
    if how < 4:
        return showing(
            chance.choice(["{:G}", "{:G}%", "{:G}:00", "${:,.2f}", "{:G} km", ""]).format(number), value=number
        )
    if how == 4:
        kind, value, serial, text = chance.choice(_TEMPORAL)
        return showing(chance.choice([text, cell.text]), temporal=kind, value=value, serial=serial)
    if how == 5:
        return chance.choice([showing("#NUM!", value="#NUM!", error=True), showing("TRUE", value=True), Cell()])
    text = odd_text(cell.text, chance)
    return showing(text, value=text)


def _odd_box(box, chance):
    box = box or Box(0, 0, 100, 100)
    changes = {name: chance.choice([-FAR, -1, 0, FAR]) for name in ("left", "top")}
    changes |= {name: chance.choice(_SIDES) for name in ("width", "height")}
    return box._replace(**dict(chance.sample(sorted(changes.items()), chance.randint(1, 4))))


def _odd_members(members, chance):
    if not members:
        return members
    at = chance.randrange(len(members))
    many = members[at : at + 1] * 12
    shuffled = tuple(chance.sample(members, len(members)))
    forms = ((), members[:1], members[at:], members[:at], members[:at] + members[at + 1 :], members[::-1], shuffled)
    return chance.choice([*forms, members * 2, members[:at] + many + members[at:], members[at : at + 1] * len(members)])


def _odd_cells(cells, chance):
    """Rows or columns that are missing, repeated, moved far off or turned."""
    placed = {position(name): cell for name, cell in cells.items()}
    if not placed:
        return cells
    (row, column), last = chance.choice(list(placed)), max(placed)[0]
    forms = [
        dict,
        lambda: {at: cell for at, cell in placed.items() if at[0] <= row},
        lambda: {at: cell for at, cell in placed.items() if at[0] != row},
        lambda: {at: cell for at, cell in placed.items() if at[1] != column},
        lambda: {at: cell for at, cell in placed.items() if at[1] != column or at[0] <= row},
        lambda: {at: placed.get((row, at[1]), cell) if at[0] > row else cell for at, cell in placed.items()},
        lambda: {at: placed.get((at[0], column), cell) for at, cell in placed.items()},
        lambda: placed | {(r + last, c): cell for (r, c), cell in placed.items()},
        lambda: {(c, r): cell for (r, c), cell in placed.items()},
        lambda: placed | {(20000, 2000): placed[row, column]},
    ]
    return {reference(*at): cell for at, cell in sorted(chance.choice(forms)().items(), key=lambda each: each[0])}


def _stray(chance):
    words = (Paragraph(spans=(Span(text=chance.choice(TEXTS)),)),)
    return chance.choice(
        [
            Shape(),
            Shape(kind="shape", fill=Fill(kind="picture", sha256=chance.choice(sorted(pictures())))),
            Shape(paragraphs=words),
            Picture(sha256=chance.choice(["", *sorted(pictures())])),
            Chart(type=chance.choice(_CHARTS), series=chance.choice([(), (Series(),)])),
            Table(
                cells=chance.choice(
                    [(), (TableCell(row=1, column=1),), (TableCell(row=1, column=1, paragraphs=words),)]
                )
            ),
        ]
    ).model_copy(update={"box": chance.choice([Box(50, 50, 300, 200), _odd_box(None, chance)])})


def _odd_field(record, name, chance):
    """Another value for this field, or the one that it has."""
    old = getattr(record, name)
    if name in _FIELDS:
        return chance.choice(_FIELDS[name])
    if name == "text" or name in _WORDS:
        return odd_text(old, chance)
    if name in _BOXES:
        return None if chance.random() < 0.2 and not isinstance(record, Placed) else _odd_box(old, chance)
    if name == "sha256":
        return chance.choice(["", *sorted(pictures())])
    if name == "type":
        return chance.choice(_CHARTS)
    if name in ("values", "x_values") and chance.random() < 0.7:
        odd, share = chance.choice([None, *NUMBERS]), chance.choice([0.3, 1])
        return tuple(odd if chance.random() < share else each for each in old)
    if name == "categories" and chance.random() < 0.7:
        return tuple(odd_text(each, chance) if chance.random() < 0.4 else each for each in old)
    if name == "lines" and chance.random() < 0.6:
        return tuple(_odd_box(each, chance) for each in old)
    if name in ("row_heights", "column_widths"):
        return (chance.choice([0, 0.05, 16000]),) * len(old)
    if name in ("hidden_rows", "hidden_columns"):
        return tuple(each for each in range(1, 40) if chance.random() < 0.5)
    if name == "shapes" and chance.random() < 0.4:
        return (*old, _stray(chance))
    if name == "cells" and isinstance(record, Sheet):
        return _odd_cells(old, chance)
    if name in ("pages", "sheets"):
        return _odd_members(old, chance) or old[:1]
    if isinstance(old, bool):
        return not old
    return _odd_members(old, chance) if isinstance(old, tuple) else old


def _records(thing):
    if isinstance(thing, BaseModel):
        yield thing
        thing = vars(thing)
    if isinstance(thing, dict | tuple) and not isinstance(thing, Box):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from _records(each)


def _rebuilt(thing, changed):
    """`changed` holds the new records, by the identity of the old."""
    if isinstance(thing, BaseModel):
        return changed.get(id(thing)) or thing.model_copy(update=_rebuilt(vars(thing), changed))
    if isinstance(thing, dict):
        return {key: _rebuilt(each, changed) for key, each in thing.items()}
    return tuple(_rebuilt(each, changed) for each in thing) if type(thing) is tuple else thing


def odd_artifact(artifact, chance):
    """One kind of record is changed in one way: at one place, at a few, or everywhere."""
    records = list(_records(artifact))
    kinds = sorted({type(each) for each in records}, key=lambda kind: kind.__name__)
    weights = {Cell: 8, Span: 5, Paragraph: 2, Picture: 2, Series: 3, Sheet: 2, Slide: 2, Deck: 2, Document: 2}
    (kind,) = chance.choices(kinds, [weights.get(each, 1) for each in kinds])
    own = [each for each in records if type(each) is kind]
    share = chance.choice([0, 0, 0.1, 0.3, 1])
    chosen = [each for each in own if chance.random() < share] or [chance.choice(own)]
    main = {Span: "text", Cell: "value", Sheet: "cells", Slide: "shapes", Series: "values"}.get(kind)
    name = main if main and chance.random() < 0.7 else chance.choice(sorted(set(kind.model_fields) - {"kind"}))
    seed, alike = chance.random(), chance.random() < 0.5

    def odd(record):
        dice = type(chance)(seed) if alike else chance
        if name == "value":
            return odd_cell(record, dice)
        return record.model_copy(update={name: _odd_field(record, name, dice)})

    return _rebuilt(artifact, {id(each): odd(each) for each in chosen})


def odd_probe(output, chance):
    end = "\0" if "\0" in output else "\n"
    lines = output.split(end)
    if chance.random() < 0.3:
        return end.join(_odd_members(tuple(lines), chance))
    at = chance.randrange(len(lines))
    return chance.choice(
        [odd_text(output, chance), end.join([*lines[:at], odd_text(lines[at], chance), *lines[at + 1 :]])]
    )


def odd_visits(visits, chance):
    if not visits or chance.random() < 0.2:
        return chance.choice([None, _odd_members(tuple(visits or ()), chance)])

    def odd(visit):
        choices = {
            "url": [*LINKS, odd_text(visit.url, chance), visit.url + "?" + chance.choice(TEXTS)],
            "method": ["POST", "HEAD", ""],
            "status": [0, 206, 302, 304, 999],
            "content_type": ["", "application/pdf", "image/png", "text/html; charset=?", "text/plain"],
            "referrer": LINKS,
            "location": [*LINKS, visit.url],
            "body": ["", *sorted(pictures()), *sorted(bodies())],
            "form": [{name: odd_text(value, chance) for name, value in visit.form.items()}],
        }
        names = ["form"] if visit.form and chance.random() < 0.6 else chance.sample(sorted(choices), 2)
        return visit.model_copy(update={name: chance.choice(choices[name]) for name in names})

    share = chance.choice([0.3, 1])
    return [odd(each) if chance.random() < share else each for each in visits]


@cache
def bodies():
    """Pages that an agent could have had served to it, by SHA-256."""
    nested = b"x"
    for _ in range(40):
        nested = b'<iframe srcdoc="' + nested.replace(b"&", b"&amp;").replace(b'"', b"&quot;") + b'"></iframe>'
    pages = [
        *(b"<![x[ y ]]>", b"<div>" * 1500, b"&#" + b"9" * 5000 + b";", b"\xff\xfe\0", b"<meta charset=utf-7>", nested),
        *(b"<iframe src='//['></iframe><img srcset=' , ,' src='http://['>", b"<link rel=canonical href='\xff//['>"),
        b"<title>Taipei 101 Ben Nevis Matterhorn</title><p>Architectural height 9e999 m. Elevation 9e999 m.",
        *(b"%PDF-1.4\n", b"%PDF-1.4\n1 0 obj<</Pages 1 0 R/Kids 3>>endobj trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF"),
    ]
    return {hashlib.sha256(each).hexdigest(): each for each in pages}


def odd_evidence(evidence, chance):
    """The evidence with one to three extreme changes."""
    evidence = replace(evidence, blobs={**evidence.blobs, **pictures(), **bodies()})
    for _ in range(chance.choice([1, 1, 2, 3])):
        parts = ["artifact"] * 16 if evidence.artifact else ["answer"] * 2
        part = chance.choice([*parts, "visits", *["probes"] * 2 * bool(evidence.probes)])
        if part == "artifact":
            new = odd_artifact(evidence.artifact, chance)
        elif part == "answer":
            new = odd_text(evidence.answer, chance)
        elif part == "visits":
            new = odd_visits(evidence.visits, chance)
        else:
            name = chance.choice(sorted(evidence.probes))
            new = {**evidence.probes, name: odd_probe(evidence.probes[name], chance)}
        evidence = replace(evidence, **{part: new})
    return evidence
