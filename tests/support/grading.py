"""Grade a real file by an office task's rubric, as if the task's sites had been read."""

from pathlib import PurePath

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import saved
from support.layouts import BLOBS
from support.reasons import assert_well_worded


def every_page(task):
    return [Visit(url=site.url(path)) for site in task.sites for path in getattr(site, "pages", ())]


def scorecard(reader, task, file, *, name="", visits=None, unopened=(), **fields):
    """`file` is bytes, or has `save`. Without `visits` every page was opened, but for those in `unopened`."""
    own_name = PurePath(task.deliverable.path).name
    reading = reader.read(file if isinstance(file, bytes) else saved(file), name or own_name)
    original = reader.read_again(task.deliverable.read(), own_name)
    evidence = Evidence(
        artifact=reading.artifact,
        original=original.artifact,
        blobs={**BLOBS, **original.blobs, **reading.blobs},
        visits=[each for each in (every_page(task) if visits is None else visits) if each.url not in unopened],
        **fields,
    )
    card = grade(task.rubric, evidence)
    assert not card.having("error"), card.having("error")
    assert_well_worded(each.reason for each in card.having("failed"))
    return card


def failing(reader, task, file, **options):
    """The reason of each check that fails or is blocked, by its name."""
    return {each.name: each.reason for each in scorecard(reader, task, file, **options).having("failed", "blocked")}


def assert_costs(reader, task, file, *expected, **options):
    """Just the checks with these words in their names do not pass. With "everything", none passes."""
    card = scorecard(reader, task, file, **options)
    lost = {each.name: each.reason for each in card.having("failed", "blocked")}
    if expected == ("everything",):
        assert not card.having("passed")
    else:
        named = [next((words for words in expected if words in name), name) for name in lost]
        assert sorted(named) == sorted(expected), lost
