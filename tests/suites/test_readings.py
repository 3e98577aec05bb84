"""Stored readings stand in for LibreOffice only while they are what it would give."""

import pytest
from support import readings
from support.readings import FOLDER, StoredReader, load, reader_digest
from support.references import handed_in

from deskwork.suites.selection import select_one


def reference(family):
    task = select_one(f"office/{family}/1").make(0)
    return handed_in(task)[0][task.deliverable.path], task.deliverable.path.rpartition("/")[2]


@pytest.mark.parametrize("family", ["letter", "film-list", "book-report"])
def test_a_stored_reading_is_what_libreoffice_gives_today(live_reader, family):
    stored = StoredReader(live_reader, FOLDER / f"{family.replace('-', '_')}.json.xz").read(*reference(family))
    live = live_reader.read(*reference(family))
    assert (stored.artifact, stored.blobs) == (live.artifact, live.blobs)


def test_a_reading_serves_the_same_content_until_the_reader_changes(live_reader, tmp_path, monkeypatch):
    file, path = reference("letter"), tmp_path / "readings.json.xz"
    (storing := StoredReader(live_reader, path, renew=True)).read(*file)
    storing.store()
    assert StoredReader(None, path).read(*reference("letter")) == live_reader.read(*file)
    with pytest.raises(AttributeError, match="read"):
        StoredReader(None, path).read(*reference("film-list"))
    monkeypatch.setattr(readings, "reader_digest", lambda: "another")
    stale = StoredReader(None, path)
    assert stale.is_stale
    with pytest.raises(AttributeError, match="read"):
        stale.read(*file)


@pytest.mark.full
def test_no_stored_reading_is_stale():
    assert {load(path)["reader"] for path in FOLDER.iterdir()} == {reader_digest()}
