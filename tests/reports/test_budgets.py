"""Score against budget, from runs whose snapshots are graded already. tests/html/test_journey.py grades real ones."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import deskwork, refusal
from support.recordings import hand_in
from support.runs import scorecard, seconds, tried, write_run

from deskwork.reports.analysis.budgets import round_budgets
from deskwork.runs.grading.moments import Moment, moments
from deskwork.runs.grading.progress import StoredProgress, chosen
from deskwork.runs.store import storage
from deskwork.runs.store.snapshots import Snapshot
from deskwork.tasks.site import Request, Response
from deskwork.tools.transcript import Call, Report, Transcript

NO_ENGINE = {"PATH": "", "DOCKER_HOST": ""}


def snapshot(step, visits=0):
    return Snapshot(step=step, seconds=2 * step, visits=visits, name="a.docx", blob=f"b{step}")


def with_snapshots(folder, *snapshots):
    hand_in(folder)
    (folder.evidence.path / "snapshots.jsonl").write_text("".join(f"{each.model_dump_json()}\n" for each in snapshots))


def graded_run(path, tasks, **options):
    """Each task has the verdicts at each step, the last being its end. A step takes 2 s and a cent."""

    def attempt(stages):
        steps = max(stages)
        spent = {"steps": steps, "seconds": seconds(2 * steps, 0), "cost_usd": steps / 100}
        return [tried(stages[steps], evidence={"sealed": ""}, **spent)]

    run = write_run(path, {task: attempt(stages) for task, stages in tasks.items()}, **options)
    for task, stages in tasks.items():
        folder, (*earlier, last) = run.folder.attempt(task, 1), stages
        with_snapshots(folder, *map(snapshot, earlier[1:]))
        cards = {moment.state: scorecard(stages[moment.step]) for moment in moments(folder.evidence)}
        kept = StoredProgress(grader="g1", task_version="v1", judge=None, scorecards=cards)
        storage.write(folder.path / "progress.json", kept)
        for step in range(1, last + 1):
            call = Call(step=step, role="main", model="m", seconds=2, wait_seconds=0, replied=True, cost_usd=0.01)
            Transcript(folder.path).add_call(call)
    return path


@pytest.fixture
def two_tasks(tmp_path):
    quick = {0: "ffff", 20: "ppff", 30: "pppp"}
    slow = {0: "ffff", 50: "ppff", 100: "fppf", 130: "pppp"}
    return graded_run(tmp_path / "run", {"office/a/1": quick, "office/a/2": slow})


def test_a_budget_counts_the_last_work_that_it_paid_for(two_tasks):
    report = json.loads(deskwork("report", two_tasks, "--progress", "--json", env=NO_ENGINE).stdout)

    def figures(axis):
        return [(at["budget"], at["sr"]["value"], at["sf"]["value"]) for at in report["budgets"][axis]["table"]]

    assert figures("steps") == [(30, 0.5, 0.5), (60, 0.5, 0.75), (120, 0.5, 0.75), (250, 1, 1)]
    assert figures("seconds") == [(100, 0.5, 0.75), (200, 0.5, 0.75), (300, 1, 1)]
    assert figures("dollars") == [(0.5, 0.5, 0.75), (1, 0.5, 0.75), (1.5, 1, 1)]
    assert report["budgets"]["steps"]["points"][-1]["sf"] == report["analysis"]["overall"]["metrics"]["sf"]
    slow = report["attempts"][1]
    assert [(at["step"], at["seconds"], at["cost_usd"]) for at in slow["progress"]][1:3] == [
        (50, 100, 0.5),
        (100, 200, 1),
    ]
    events = [(each["event"], each["step"]) for each in slow["milestones"] if each["check"] == "check 1.1"]
    assert events == [("passed", 50), ("broke", 100), ("mended", 130)]


def test_every_form_has_the_budgets_only_with_progress(two_tasks):
    text = deskwork("report", two_tasks, "--progress").stdout
    assert all(each in text for each in ("120 steps", "$0.5", "was not told", "office/a/2 #1, by step 100: check 1.1"))
    rows = csv.DictReader(
        deskwork("report", two_tasks, "--progress", "--csv", "--table", "budgets").stdout.splitlines()
    )
    assert {"of": "steps", "sf": "0.75"}.items() <= next(row for row in rows if row["budget"] == "60.0").items()
    assert "needs --progress" in refusal("report", two_tasks, "--csv", "--table", "budgets")
    assert "progress" not in json.loads(deskwork("report", two_tasks, "--json").stdout)["attempts"][0]


def test_a_cost_that_is_reported_only_at_the_end_buys_nothing_earlier(tmp_path):
    run = graded_run(tmp_path / "run", {"office/a/1": {0: "ff", 10: "pf", 50: "pp"}})
    (folder := run / "attempts/office/a/1/1").joinpath("calls.jsonl").unlink()
    Transcript(folder).add_report(Report(step=51, cost_usd=0.5))
    (attempt,) = json.loads(deskwork("report", run, "--progress", "--json").stdout)["attempts"]
    assert [each["cost_usd"] for each in attempt["progress"]] == [0, 0.5, 0.5]


def compared(tmp_path, before, after, primary):
    tasks = [f"office/a/{number}" for number in range(6)]
    runs = [graded_run(tmp_path / name, dict.fromkeys(tasks, each)) for name, each in (("a", before), ("b", after))]
    return json.loads(deskwork("compare", *runs, "--primary", primary, "--json").stdout)


def test_the_area_gives_a_verdict_when_both_agents_pass_everything(tmp_path):
    found = compared(tmp_path, {0: "ff", 40: "pf", 50: "pp"}, {0: "ff", 10: "pf", 50: "pp"}, "area_sf_steps")
    assert (found["verdict"], found["measures"]["sr"]["verdict"]) == ("better", "unclear")
    area = found["measures"]["area_sf_steps"]
    assert (area["before"], area["after"]) == pytest.approx((0.55, 0.7))
    assert [found[side]["curves"]["steps"]["table"][0]["sf"]["value"] for side in ("before", "after")] == [0, 0.5]


def test_giving_up_halfway_has_the_smaller_area(tmp_path):
    assert compared(tmp_path, {0: "ff", 10: "pp"}, {0: "ff", 5: "pf"}, "area_sf_dollars")["verdict"] == "worse"


def test_attempts_without_snapshots_count_from_their_end_and_unknown_spending_is_left_out(tmp_path):
    run = write_run(
        tmp_path / "run", {"desktop/a": [tried("p", steps=40)], "desktop/b": [tried("p", steps=None), None]}
    )
    done = deskwork("report", run.folder.path, "--progress", "--json", status=1, env=NO_ENGINE)
    budgets = json.loads(done.stdout)["budgets"]
    assert ([at["sr"]["value"] for at in budgets["steps"]["table"]], "dollars" in budgets) == ([0, 1, 1, 1], False)
    text = deskwork("report", run.folder.path, "--progress", status=1).stdout
    assert "The steps of 1 of 2 attempts are unknown" in text


def test_research_between_snapshots_has_moments_of_its_own(tmp_path):
    folder = write_run(tmp_path / "run", {"office/a/1": ["p"]}).folder.attempt("office/a/1", 1)
    with_snapshots(folder, snapshot(20, visits=3), snapshot(33, visits=3))
    for step in (2, 7, 15, 36):
        folder.evidence.add_visit(Request("https://a.example/"), Response(), step)
    found = [(each.step, each.visits, each.snapshot and each.snapshot.step) for each in moments(folder.evidence)]
    assert found == [(0, 0, None), (7, 2, None), (20, 3, 20), (33, 3, 33), (36, 4, 33)]


@given(st.integers(11, 150))
def test_of_a_snapshot_at_each_step_few_are_graded_and_yet_a_break_is_found_to_the_step(broke):
    every = [Moment(step, 0, None) for step in range(151)]
    graded = chosen(every, lambda moment: scorecard("p" if moment.step < broke else "f"))
    assert len(graded) == 20
    assert {*range(0, 151, 10), broke - 1, broke} <= {moment.step for moment, _ in graded}


@given(st.floats(1e-6, 1e9))
def test_round_budgets_reach_the_most_that_was_spent(most):
    budgets = round_budgets(most)
    assert budgets[0] == 0
    assert budgets[-2] < most <= budgets[-1]
