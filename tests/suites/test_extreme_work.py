"""No work makes a check raise: extreme values and structures, put into every family's reference.

A failure names the seed of its example. The live tasks are in tests/live/test_rubrics.py.
"""

from dataclasses import replace
from random import Random

import pytest
from support.cli import run
from support.coping import assert_copes, assert_none_raises, seeds
from support.extreme_files import odd_file
from support.references import handed_in, reference_evidence

from deskwork.reader import ReaderBroke, Unreadable
from deskwork.reader.office.formats import LOST
from deskwork.runs.grading.readings import StoredReading
from deskwork.runs.store.folder import RunFolder
from deskwork.suites.selection import select, select_one

FAMILIES = [entry.id.rpartition("/")[0] for entry in select(["office"]) if entry.instance == 1]
every_family = pytest.mark.parametrize("family", FAMILIES)


@every_family
def test_extremes_in_the_reference(reader, family):
    task = select_one(f"{family}/1").make(0)
    assert_copes(task, reference_evidence(task, reader), 4)


@pytest.mark.full
@every_family
@pytest.mark.parametrize("instance", [1, 2, 5])
def test_many_extremes_in_more_instances(reader, family, instance):
    task = select_one(f"{family}/{instance}").make(0)
    assert_copes(task, reference_evidence(task, reader), 60)


@pytest.mark.full
@every_family
def test_extremes_in_the_references_own_markup(reader, live_reader, family):
    """Each file is read by LibreOffice, and stored and loaded as for a regrade. It may be refused."""
    task = select_one(f"{family}/1").make(0)
    reference, content = reference_evidence(task, reader), handed_in(task)[0][task.deliverable.path]

    def evidence(seed):
        try:
            read = live_reader.read(odd_file(content, Random(seed)), task.deliverable.path.rpartition("/")[2])
        except Unreadable as refusal:
            if isinstance(refusal, ReaderBroke) and LOST not in str(refusal):
                pytest.fail(f"{seed} broke the reader's own code: {refusal}")
            return replace(reference, artifact=None, unreadable=str(refusal))
        stored = StoredReading.model_validate_json(StoredReading(artifact=read.artifact).model_dump_json())
        assert stored.artifact == read.artifact, seed
        return replace(reference, artifact=read.artifact, blobs={**reference.blobs, **read.blobs})

    assert_none_raises(task, ((seed, evidence(seed)) for seed in seeds(task, 10)))


@pytest.mark.full
def test_extremes_in_the_answers_probes_and_visits_of_the_desktop_tasks(tmp_path):
    run(tmp_path, "desktop", "--agent", "reference")
    for entry in select(["desktop"]):
        assert_copes(entry.make(0), RunFolder(tmp_path).attempt(entry.id, 1).evidence.load(), 300)
