"""Stored readings stand in for LibreOffice only while they are what it would give."""

import shutil

import pytest
from support import readings
from support.readings import FOLDER, StoredReader
from support.references import handed_in

from deskwork.suites.selection import select_one


def reference(family):
    task = select_one(f"office/{family}/1").make(0)
    return handed_in(task)[0][task.deliverable.path], task.deliverable.path.rpartition("/")[2]


@pytest.mark.parametrize("family", ["letter", "film-list", "book-report"])
def test_a_stored_reading_is_what_libreoffice_gives_today(live_reader, family):
    stored = StoredReader(live_reader, FOLDER / f"{family.replace('-', '_')}.json.xz").read(*reference(family))
    live = live_reader.read(*reference(family))
    assert (stored.artifact, stored.blobs) == (live.artifact, live.blobs), "delete the readings, and store them anew"


def test_a_reading_serves_the_same_content_until_the_reader_changes(live_reader, tmp_path, monkeypatch):
    file, path = reference("letter"), tmp_path / "readings.json.xz"
    (storing := StoredReader(live_reader, path)).read(*file)
    storing.store()
    assert StoredReader(None, path).read(*reference("letter")) == live_reader.read(*file)
    with pytest.raises(AttributeError, match="read"):
        StoredReader(None, path).read(*reference("film-list"))
    monkeypatch.setattr(readings, "reader_digest", lambda suffix: "another")
    stale = StoredReader(None, path)
    assert stale.is_stale
    with pytest.raises(AttributeError, match="read"):
        stale.read(*file)


def test_a_change_to_the_reader_refuses_the_kinds_that_it_touches(tmp_path, monkeypatch):
    monkeypatch.setattr(readings, "_OFFICE", office := shutil.copytree(readings._OFFICE, tmp_path / "office"))

    def touched(module):
        before = {suffix: readings.reader_digest.__wrapped__(suffix) for suffix in (".docx", ".xlsx", ".pptx")}
        with (office / f"{module}.py").open("a") as file:
            file.write("# changed\n")
        return [suffix for suffix in before if readings.reader_digest.__wrapped__(suffix) != before[suffix]]

    assert touched("pivots") == [".xlsx"]
    assert touched("api") == touched("jobs") == [".docx", ".xlsx", ".pptx"]


@pytest.mark.full
def test_no_stored_reading_is_stale():
    assert [path.name for path in FOLDER.iterdir() if StoredReader(None, path).is_stale] == []
