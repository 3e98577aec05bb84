"""Every office family, as a product that used `serve` would hand it in."""

import io
import json
import zipfile
from unittest.mock import Mock
from urllib.parse import quote_plus

import pytest
from support.serving import fetch, serving

from deskwork.runs.external.elsewhere import grade_work, plan_elsewhere
from deskwork.runs.external.histories import read_history
from deskwork.runs.external.submissions import Submission
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options
from deskwork.suites.common import research
from deskwork.suites.selection import select
from deskwork.web.local import outward


class Desk(Mock):
    """It keeps the reference's file, and ignores its browsing."""

    def hand_in(self, path, content):
        self.name, self.content = path.rpartition("/")[2], content


def has_links(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return any(b".example/" in file.read(name) for name in file.namelist())


def localised(content, port):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, outward(part.decode(), port) if name.endswith((".xml", ".rels")) else part)
    return changed.getvalue()


@pytest.mark.full
@pytest.mark.timeout(1800)
def test_local_addresses_and_a_list_of_pages_pass_every_check_but_those_of_layout(engine, tmp_path, monkeypatch):
    """Longer addresses may not fit the reference's layout. Files that it saves in its box are not here."""
    monkeypatch.setattr(research, "consult", lambda *_: None)
    entries = [entry for entry in select(["office"]) if entry.instance == 1]
    tasks, handed, run = [entry.make(0) for entry in entries], {}, RunFolder(tmp_path / "run")
    for task in tasks:
        task.solution(desk := Desk())
        with serving(task.id, "--out", tmp_path / task.id) as served:
            port = int(served["url"].rpartition(":")[2].strip("/"))
            searches = [
                task.search_url.replace("{searchTerms}", quote_plus(lead.query)) for lead in task.leads() if lead.query
            ]
            urls = [outward(url, port) for url in (*searches, *(url for lead in task.leads() for url in lead.trail))]
            assert [url for url in (*served["files"].values(), *urls) if fetch(url).status >= 400] == []
        (history := tmp_path / task.id / "history.json").write_text(json.dumps(urls))
        # The links of a starting file are given as they are, and may have to stay so.
        content = desk.content if has_links(task.deliverable.read()) else localised(desk.content, port)
        handed[task.id] = Submission(desk.name, content, [read_history(history)])
    info = plan_elsewhere(entries, "reference", 0, Options(), engine)
    grade_work(run, info, tasks, handed, engine)
    saving = [task.id for task in tasks if task.probes]
    assert all(result.metrics.sf > 0.5 for result in run.results(info))
    failed = [
        f"{result.attempt.task}: {check.name}: {check.reason}"
        for result in run.results(info)
        for point in result.grading.scorecard.checkpoints
        for check in point.checks
        if check.verdict in ("failed", "error")
        and check.type != "spatial"
        and (result.attempt.task not in saving or "link was opened" in check.name)
    ]
    assert not failed, "\n".join(failed)
