"""Grade a real document or deck by a family's rubric, and say which checks a mistake may cost."""

from pathlib import PurePath

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import saved


def assert_costs(reader, task, file, *expected, unopened=()):
    """Just the checks with these words in their names do not pass. Every page but the `unopened` was visited."""
    urls = [site.url(path) for site in task.sites for path in getattr(site, "pages", ())]
    reading = reader.read(saved(file), PurePath(task.deliverable.path).name)
    visits = [Visit(url=url) for url in urls if url not in unopened]
    card = grade(task.rubric, Evidence(artifact=reading.artifact, blobs=reading.blobs, visits=visits))
    lost = {each.name: each.reason for each in card.having("failed", "blocked", "error")}
    assert not card.having("error"), lost
    assert sorted(next((word for word in expected if word in name), name) for name in lost) == sorted(expected), lost
