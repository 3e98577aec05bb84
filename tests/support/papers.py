"""Grades a real file for the families about papers and reading lists."""

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import saved


def costs(reader, task, file, *expected, unopened=(), probes=None):
    """Just the checks with these words in their names do not pass. Every page but the `unopened` was served."""
    name = task.deliverable.path.rpartition("/")[2]
    reading = reader.read(file if isinstance(file, bytes) else saved(file), name)
    urls = [site.url(path) for site in task.sites for path in getattr(site, "pages", ())]
    evidence = Evidence(
        artifact=reading.artifact,
        original=reader.read(task.deliverable.read(), name).artifact,
        blobs=reading.blobs,
        probes=probes or {},
        visits=[Visit(url=url) for url in urls if url not in unopened],
    )
    card = grade(task.rubric, evidence)
    lost = {each.name: each.reason for each in card.having("failed", "blocked", "error")}
    assert not card.having("error"), lost
    if expected == ("everything",):
        assert not card.having("passed")
    else:
        assert sorted(next((w for w in expected if w in name), name) for name in lost) == sorted(expected), lost
