"""What qualifies a run's figures is in every form of report, comparison and export."""

import csv
import html
import io
import json
from dataclasses import replace

import pytest
from support.recordings import record
from support.runs import scorecard, tried, write_run

from deskwork.cli import compare, export, report
from deskwork.reports.analysis.leaderboard import leaderboard
from deskwork.reports.analysis.summary import Summary
from deskwork.runs.store.evidence import Collected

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


def test_a_check_that_the_work_broke_is_named_everywhere(tmp_path, prose):
    card = scorecard("f", "the check broke on this work: OverflowError")
    (check,) = (replace(each, overwhelmed=True) for each in card.checks)
    card = card.model_copy(update={"checkpoints": (card.checkpoints[0].model_copy(update={"checks": (check,)}),)})
    run = written(tmp_path / "run", first=(tried(card), "p"))
    for text in prose(run.path):
        assert "1 check could not cope with the work" in " ".join(text.split())


def test_an_agent_that_never_used_a_tool_is_the_first_thing_said(tmp_path, said, prose):
    idle = tried("f", steps=0)
    folder = written(tmp_path / "run", [idle, idle], [idle, "p"])
    noise = "".join(f"line {number}\n" for number in range(5000))
    log = f"{noise}\x1b[2J<script>alert(1)</script>\ntool call cancelled\n\n".encode()
    (folder.attempt(TASKS[0], 2).path / "agent.stderr").write_bytes(log)
    for text in prose(folder.path):
        assert "never used a tool, in 3 of 4 attempts" in text[:300]
        assert "tool call cancelled" in text[:800]
        assert "line 4000" not in text[:2000]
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


def test_an_unconfined_run_is_labelled_everywhere_and_ranked_apart(tmp_path, said):
    plain, folder = written(tmp_path / "plain", agent="cmd:bot"), written(tmp_path / "run", agent="cmd:bot")
    info = folder.info()
    options = info.options.model_copy(update={"unconfined": True})
    folder.save(info.model_copy(update={"options": options, "seed": 0, "random_seed": True}))
    page = tmp_path / "page.html"
    for command, paths in ((report, [folder.path]), (compare, [plain.path, folder.path])):
        for form in ("full", "markdown", "csv", "json"):
            assert "unconfined" in said(command, *paths, html=page, **{form: True}).out.replace(str(tmp_path), "")
        assert '<span class="tag">unconfined</span>' in page.read_text()
    assert "seed 0 (random)" in said(report, folder.path).out
    assert [each.labels for each in leaderboard([Summary.of(folder), Summary.of(plain)])] == [(), ("unconfined",)]
    for name, file in (("knows", "export.json"), ("atif", f"{TASKS[0]}/1/trajectory.json")):
        assert said(export, folder.path, name, tmp_path / name).out.endswith("(unconfined)\n")
        assert '"unconfined"' in (tmp_path / name / file).read_text()


def test_tasks_whose_worlds_differ_are_neither_paired_nor_ranked_together(tmp_path, said):
    def run(name, sites, seed=0):
        worlds = {TASKS[0]: {"world": {"sites": sites}}, TASKS[1]: {"world": {"sites": "same"}}}
        return Summary.of(written(tmp_path / name, tasks=worlds, agent=name, seed=seed))

    old, again, changed, reseeded = run("old", "a"), run("again", "a"), run("changed", "b"), run("reseeded", "c", 1)
    found = json.loads(said(compare, old.folder.path, changed.folder.path, json=True).out)
    assert found["tasks"] == [TASKS[1]]
    assert found["warnings"][0].endswith(f"differ between the runs: {TASKS[0]}.")
    contests = leaderboard([old, changed, again, reseeded])
    assert [[each.agent for each in contest.standings] for contest in contests] == [
        ["old", "again", "reseeded"],
        ["changed"],
    ]
    assert TASKS[0] in contests[1].warnings[0]


@pytest.mark.parametrize("file", ["attempt.json", "scorecards/1.json"])
def test_a_damaged_attempt_is_named_everywhere_and_breaks_nothing(tmp_path, prose, file):
    folder = written(tmp_path / "run")
    broken = folder.attempt(TASKS[0], 2).path
    for name in (file, "transcript.jsonl", "evidence/collected.json"):
        (broken / name).write_text('{"cut\n')
    for text in prose(folder.path, status=1):
        assert f"{file} is damaged" in text.replace("\\", "")


def test_a_scorecard_of_damaged_evidence_counts_in_no_comparison(tmp_path, said):
    folder = written(tmp_path / "run", ["p", "f"])
    attempt = folder.attempt(TASKS[0], 2)
    attempt.add_grading(attempt.result().grading.model_copy(update={"damage": "visits.jsonl is cut short"}))
    found = json.loads(said(compare, written(tmp_path / "plain").path, folder.path, json=True, status=1).out)
    assert (found["after"]["unscored"], found["measures"]["sr"]["after"]) == (1, 1)
    assert found["warnings"] == [f"{TASKS[0]} #2 is damaged: visits.jsonl is cut short"]
