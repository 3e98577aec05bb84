import io
import struct
import zipfile
from contextlib import suppress

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.office_files import repacked, saved

from deskwork.box.engine import Engine
from deskwork.reader import MAX_BYTES, Reader, Unreadable, package

DOCX = saved(docx.Document())
COMPOUND = bytes.fromhex("D0CF11E0A1B11AE1") + bytes(600)


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def declaring(size):
    """A document whose last part is a megabyte, but claims another size."""
    content = bytearray(repacked(DOCX, {"filler": bytes(1 << 20)}))
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, size)
    return bytes(content)


def refusal(content, name):
    # With an engine that cannot run, anything that got as far as a box would fail in another way.
    with Reader(Engine(("false",))) as reader, pytest.raises(Unreadable) as raised:
        reader.read(content, name)
    return str(raised.value)


ODT = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "x"}
CASES = {
    "a.docx is empty": b"",
    "a.docx is truncated": DOCX[: len(DOCX) // 2],
    "a.docx is truncated or damaged": DOCX[:200] + bytes(50) + DOCX[250:],
    "a.docx is encrypted": COMPOUND + "EncryptedPackage".encode("utf-16-le"),
    "a.odt is encrypted": zipped(ODT | {"META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    "a.docx is misnamed: it is in an old binary": COMPOUND,
    "a.docx is misnamed: it is text": b"Dear Sir",
    "a.docx is misnamed: it is a PDF": b"%PDF-1.7",
    "a.docx is misnamed: it is a .xlsx file": saved(openpyxl.Workbook()),
    "a.ods is misnamed: it is a .odt file": zipped(ODT),
    "a.pptx is misnamed: it is some other zip": zipped({"a.txt": "x"}),
    "a.txt is not named as an office file": DOCX,
    "a.docx is too large: over the limit of 1 GB unpacked": declaring(1_000_000_001),
    "a.docx is damaged: a part does not unpack to the size": declaring(10),
}


@pytest.mark.parametrize("message", CASES)
def test_a_refusal_names_its_cause(message):
    assert refusal(CASES[message], message.split()[0]).startswith(message)


def test_the_size_limit():
    assert refusal(DOCX + bytes(MAX_BYTES), "a.docx") == "a.docx is too large: over the limit of 100 MB"


def test_a_name_cannot_break_the_line():
    assert refusal(b"", "a\n\x1b[2J.docx") == "a [2J.docx is empty"


@given(st.integers(1, len(DOCX) - 1))
def test_a_file_cut_anywhere_is_truncated(length):
    assert "truncated" in refusal(DOCX[:length], "a.docx")


SMALL = zipped(ODT | {"META-INF/manifest.xml": "<manifest/>"})


@settings(max_examples=500)
@given(st.dictionaries(st.integers(0, len(SMALL) - 1), st.sampled_from([0, 1, 8, 0x20, 0x7F, 0xFF]), max_size=6))
def test_no_damage_to_a_package_raises_anything_but_a_refusal(changes):
    with suppress(Unreadable):
        assert package.check(bytes(changes.get(at, byte) for at, byte in enumerate(SMALL)), "a.odt") == ".odt"


@pytest.mark.full
def test_what_would_exhaust_the_grader_is_refused(reader):
    long, merged = docx.Document(), openpyxl.Workbook()
    paragraph = long.add_paragraph()
    for number in range(11):
        paragraph.add_run("word " * 2000).bold = number % 2 == 0
    with pytest.raises(Unreadable, match="over 100,000 characters"):
        reader.read(saved(long), "a.docx")
    merged.active["A1"] = merged.active["ALL3001"] = 1
    merge = b'</sheetData><mergeCells><mergeCell ref="A1:ALL3000"/></mergeCells>'
    content = repacked(saved(merged), {"xl/worksheets/sheet1.xml": lambda part: part.replace(b"</sheetData>", merge)})
    with pytest.raises(Unreadable, match="cells of one sheet are merged"):
        reader.read(content, "a.xlsx")


@pytest.mark.parametrize("part", [b"<w:document", None])
def test_what_libreoffice_cannot_open_is_refused_and_does_no_harm(reader, part):
    with pytest.raises(Unreadable, match=r"a\.docx is damaged"):
        reader.read(repacked(DOCX, {"word/document.xml": part}), "a.docx")
    assert reader.read(DOCX, "A.DOCX").artifact.text == ""
