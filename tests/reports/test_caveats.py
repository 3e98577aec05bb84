"""What qualifies a run's figures is in every form of report, comparison and export."""

import csv
import html
import io
import json

import pytest
from support.recordings import record
from support.runs import tried, write_run

from deskwork.cli import compare, export, report
from deskwork.reports.leaderboard import leaderboard
from deskwork.reports.summary import Summary
from deskwork.runs.evidence import Collected

TASKS = ("office/a/1", "office/a/2")


def written(path, first=("p", "p"), second=("p", "p"), **settings):
    run = write_run(path, dict(zip(TASKS, (first, second), strict=True)), **settings)
    for result in run.results:
        run.folder.attempt(result.attempt.task, result.attempt.repeat).evidence.save(Collected(answer="", probes={}))
    return run.folder


@pytest.fixture
def said(capsys):
    def call(command, *arguments, status=0, **options):
        assert command.command(*arguments, **options) == status
        return capsys.readouterr()

    return call


@pytest.fixture
def prose(said, tmp_path):
    """The text of every form that is meant for a person, for a run and a plain one to set beside it."""

    def forms(run, status=0):
        plain, page = written(tmp_path / "plain").path, tmp_path / "page.html"
        for command, paths, more in (
            (report, [run], {}),
            (report, [plain], {"others": [run]}),
            (compare, [plain, run], {}),
        ):
            yield said(command, *paths, **more, html=page, status=status).out
            yield html.unescape(page.read_text().partition("</header>")[2]).strip()
            yield said(command, *paths, **more, markdown=True, status=status).out
            yield said(command, *paths, **more, csv=True, status=status).err
        for name in ("knows", "atif"):
            yield said(export, run, name, tmp_path / f"{name}-text", status=status).out

    return forms


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_abandoned_tries_are_counted_everywhere(tmp_path, said, prose):
    for task, repeat in ((TASKS[0], 2), (TASKS[0], 2), (TASKS[1], 1)):
        folder = written(tmp_path / "run")
        folder.begin(task, repeat)
    run = written(tmp_path / "run").path
    (run / "abandoned" / TASKS[0] / ".DS_Store").touch()
    assert all("3 tries were abandoned and made again" in text for text in prose(run))

    found = json.loads(said(report, run, json=True).out)
    assert (found["abandoned"], [each["abandoned"] for each in found["attempts"]]) == (3, [0, 2, 1, 0])
    assert [row["abandoned"] for row in rows(said(report, run, csv=True).out)] == ["0", "2", "1", "0"]
    for table in ("metrics", "pass-k", "check-rates", "routes", "leaderboard"):
        assert {row["abandoned"] for row in rows(said(report, run, csv=True, table=table).out)} == {"3"}
    assert leaderboard([Summary.of(folder)])[0].standings[0].abandoned == 3
    compared = json.loads(said(compare, tmp_path / "plain", run, json=True).out)
    assert (compared["before"]["abandoned"], compared["after"]["abandoned"]) == (0, 3)
    assert rows(said(compare, tmp_path / "plain", run, csv=True).out)[0]["after_abandoned"] == "3"
    assert json.loads((tmp_path / "knows-text/export.json").read_text())["abandoned"] == 3
    extra = json.loads((tmp_path / "atif-text" / TASKS[0] / "2/trajectory.json").read_text())["extra"]
    assert (extra["abandoned"], extra["run"]["abandoned"]) == (2, 3)
    assert json.loads(said(export, run, "atif", tmp_path / "again", json=True).out)["abandoned"] == 3


def test_an_agent_that_never_used_a_tool_is_the_first_thing_said(tmp_path, said, prose):
    idle = tried("f", steps=0)
    folder = written(tmp_path / "run", [idle, idle], [idle, "p"])
    noise = "".join(f"line {number}\n" for number in range(5000))
    log = f"{noise}\x1b[2J<script>alert(1)</script>\ntool call cancelled\n\n".encode()
    (folder.attempt(TASKS[0], 2).path / "agent.stderr").write_bytes(log)
    for text in prose(folder.path):
        assert "never used a tool, in 3 of 4 attempts" in text[:300]
        assert "tool call cancelled" in text[:800]
        assert "line 4000" not in text
    assert "\x1b" not in said(report, folder.path).out
    assert "<script>alert" not in (tmp_path / "page.html").read_text()
    key, found = next(iter(json.loads(said(report, folder.path, json=True).out).items()))
    assert (key, found["attempts"], found["repeat"]) == ("no_tool_use", 3, 2)
    assert found["error_output"].endswith("\ntool call cancelled")
    assert [row["no_tool_use"] for row in rows(said(report, folder.path, csv=True).out)] == ["1", "1", "1", "0"]


def test_finishing_is_using_a_tool_and_a_linked_log_is_not_read(tmp_path):
    stepless = tried("f", steps=0)
    folder = written(tmp_path / "run", [stepless, tried(None, steps=0)], [stepless, tried("p", steps=None)])
    record(folder.attempt(TASKS[0], 1), {"tool": "finish"})
    (tmp_path / "private").write_text("a secret")
    (folder.attempt(TASKS[1], 1).path / "agent.stderr").symlink_to(tmp_path / "private")
    found = Summary.of(folder).no_tool_use
    assert (found.attempts, found.task, found.error_output) == (1, TASKS[1], "")
    assert Summary.of(written(tmp_path / "own", [stepless] * 2, agent="reference")).no_tool_use is None


@pytest.mark.parametrize("repeats", [["p", None], ["p", "e"], ["p"]], ids=["harness error", "grader error", "not made"])
def test_an_incomplete_run_has_no_rank_and_never_exits_with_0(tmp_path, said, repeats):
    holed, whole = written(tmp_path / "holed", repeats), written(tmp_path / "whole", ["f", "f"])
    (contest,) = leaderboard([Summary.of(holed), Summary.of(whole)])
    assert [(each.rank, each.folder) for each in contest.standings] == [(1, str(whole.path)), (None, str(holed.path))]
    assert f"{holed.path} has no rank" in said(report, whole.path, others=[holed.path], status=1).out
    for form in ("json", "csv", "markdown", "full"):
        said(report, holed.path, status=1, **{form: True})
    assert "Wrote 3 of 4 attempts" in said(export, holed.path, "knows", tmp_path / "out", status=1).out
