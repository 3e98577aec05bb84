"""`compare --fail-on-regression` and `--fail-under`: what lets a pipeline go on."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cli import deskwork, refusal, script
from support.runs import tried, write_run

from deskwork.errors import BadInput
from deskwork.reports.analysis.comparison import compare
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.analysis.thresholds import Threshold, shortfalls
from deskwork.scoring import sensitivity
from deskwork.scoring.metrics import Metrics
from deskwork.scoring.paired import Pair, compare_pairs
from deskwork.scoring.permutation import Stratum

CRASH = tried("f", status="agent_error", cause="exit status 3: no such model")


@pytest.fixture
def run(tmp_path):
    def write(*tasks, **settings):
        path = tmp_path / str(len(list(tmp_path.iterdir())))
        return write_run(path, {f"desktop/t{number}": list(each) for number, each in enumerate(tasks)}, **settings)

    return write


def gate(before, after, *options):
    return compare(before, after, *options, gated=True).gate


def test_an_agent_that_crashed_on_all_five_tasks_does_not_pass(run, tmp_path):
    words = ("compare", run(*["p"] * 5).folder.path, run(*[[CRASH]] * 5).folder.path, "--fail-on-regression")
    text = deskwork(*words, "--html", tmp_path / "page.html", status=1).stdout
    aside = deskwork(*words, "--csv", status=1)
    for said in (text, aside.stderr, (tmp_path / "page.html").read_text()):
        assert "In the after run, 5 attempts ended in an agent error, such as: exit status 3: no such model" in said
        assert "The gate does not pass" in said
        assert "It needs at least 2 repeats of each task in each run (--runs 2)" in said
    row = next(csv.DictReader(io.StringIO(aside.stdout)))
    assert (row["before_agent_errors"], row["after_agent_errors"]) == ("0", "5")
    found = json.loads(deskwork(*words, "--json", status=1).stdout)
    assert (found["verdict"], found["after"]["agent_errors"]) == ("unclear", 5)
    assert (found["gate"]["passed"], found["gate"]["needs"]) == (False, {"least": 2, "unit": "repeats"})


def test_agent_errors_are_shown_with_no_gate_too(run):
    text = deskwork("compare", run(["p", CRASH]).folder.path, run("pp").folder.path).stdout
    assert "In the before run, 1 attempt ended in an agent error" in text
    assert "gate" not in text.replace(str(run("p").folder.path.parent), "")


@pytest.mark.parametrize(
    ("before", "repeats"),
    [(["p"] * 5, 2), (["p"], 4), (["ppp"], 4), (["p"] * 3 + ["f"] * 5, 2), (["pf", "ff", "ff"], 10), (["f"] * 5, 2)],
)
def test_a_gate_that_could_not_have_failed_names_the_repeats_that_it_needs(run, before, repeats):
    found = gate(run(*before), run(*before))
    assert (found.passed, found.needs.least, found.needs.unit) == (False, repeats, "repeats")
    enough = [(each * repeats)[:repeats] for each in before]
    assert gate(run(*enough), run(*enough)).passed
    if "p" in "".join(before):
        assert compare(run(*enough), run(*["f" * repeats] * len(before))).verdict == "worse"


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from([0, 0, 0.25, 0.5, 1]), min_size=1, max_size=3), min_size=1, max_size=7))
def test_the_repeats_that_are_asked_for_would_show_a_total_loss(tasks):
    def ruined(values):
        return [Pair("family", Stratum(each, [0] * len(each))) for each in values]

    if not any(map(any, tasks)):
        return
    shown = compare_pairs(ruined(tasks), "fixed", fraction=True).verdict == "worse"
    assert sensitivity.could_be_worse([Pair("family", Stratum(t, t)) for t in tasks], "fixed", fraction=True) == shown
    repeats = sensitivity.repeats_to_be_worse(ruined(tasks), fraction=True)
    longer = [(sorted(each, reverse=True) * repeats)[:repeats] for each in tasks]
    assert compare_pairs(ruined(longer), "fixed", fraction=True).verdict == "worse"


def test_where_repeats_add_no_samples_the_gate_asks_for_tasks_or_families(run):
    many = run(*["pppppp"] * 5)
    assert gate(many, many).passed
    assert gate(many, many, None, "similar").needs.model_dump() == {"least": 6, "unit": "families"}
    options = many.info.options.model_copy(update={"keep_skills": True})
    learning = Summary(many.folder, many.info.model_copy(update={"options": options}), many.results)
    assert gate(many, learning).needs.model_dump() == {"least": 6, "unit": "tasks"}
    six = run(*["p"] * 6)
    assert gate(six, six, None, "similar").passed


def test_a_gate_on_effort_needs_a_design_too_and_crashing_saves_none(run):
    assert gate(run(*["p"] * 5), run(*["p"] * 5), "steps").needs.least == 2
    assert gate(run(*["p"] * 6), run(*["p"] * 6), "steps").passed
    quick = tried("f", status="agent_error", steps=1)
    found = compare(run(*["p"] * 8), run(*[[quick]] * 8), "steps", gated=True)
    assert (found.verdict, found.gate.passed) == ("better", False)


def test_crashes_do_not_pass_against_a_baseline_of_nothing_nor_serve_as_one(run):
    crashed, failed, passed = run(*[[CRASH]] * 8), run(*["f"] * 8), run(*["p"] * 8)
    assert "after run's agent ended in an error at every attempt" in gate(failed, crashed).reasons[0]
    assert "no baseline" in gate(crashed, failed).reasons[0]
    assert gate(crashed, passed).passed


@pytest.mark.parametrize("lost", [[None], ["e"], []], ids=["harness error", "grader error", "not made"])
def test_attempts_with_no_score_cannot_make_it_pass(run, lost):
    whole, holed = run(*["pp"] * 8), run(*[["p", *lost]] * 8, runs=2)
    for pair in ((whole, holed), (holed, whole)):
        assert re.search("run is incomplete.*: 8", gate(*pair).reasons[0])
    deskwork("compare", whole.folder.path, holed.folder.path, status=1)


@pytest.mark.parametrize(
    ("text", "least"),
    [("sr=0.8", 0.8), ("SR = 80 %", 0.8), ("acf=.5", 0.5), ("sf=1", 1), ("asc=1%", 0.01), ("sr=0", 0)],
)
def test_a_threshold_is_a_fraction_or_a_percentage(text, least):
    assert Threshold.parse(text).least == least


@pytest.mark.parametrize(
    "text", ["", "sr", "0.8", "sr=", "steps=3", "sr=80", "sr=101%", "sr=-0.1", "sr=nan", "sr=inf", "sr=0,8", "sr>=0.8"]
)
def test_any_other_threshold_is_refused(text):
    with pytest.raises(BadInput, match="--fail-under"):
        Threshold.parse(text)


def test_rounding_neither_fails_a_score_nor_hides_why_it_failed():
    metrics = Metrics(sr=0.1 + 0.7, asc=2 / 3, acf=1, sf=1)
    assert list(shortfalls(metrics, [Threshold.parse("sr=0.8")])) == []
    (line,) = shortfalls(metrics, [Threshold.parse("asc=66.7%")])
    assert line.startswith("ASC is 66.67%, under the 66.7%")
    assert list(shortfalls(None, [Threshold.parse("sr=0")]))


def test_report_fails_under_each_threshold_for_each_run(run):
    low, high = run("p", "p", "p", ["pf"]).folder.path, run("p", "p", "p", "p").folder.path
    deskwork("report", low, "--fail-under", "sr=75%", "--fail-under", "sf=0.8")
    done = deskwork("report", high, low, "--json", "--fail-under", "sr=0.8", "--fail-under", "sf=0.8", status=1)
    assert done.stderr == f"deskwork: {low}: SR is 75.0%, under the 80% that --fail-under asks for\n"
    assert len(json.loads(done.stdout)["runs"]) == 2


def test_run_refuses_a_bad_threshold_before_it_starts(tmp_path):
    words = ("run", "desktop/calculator", "--agent", "idle", "--out", tmp_path / "out", "--fail-under", "sr=80")
    assert refusal(*words).endswith("write sr=80% or sr=0.8")
    assert not (tmp_path / "out").exists()


def test_run_fails_under_and_says_first_that_no_tool_was_used(tmp_path):
    agent = script("echo starting >&2; echo user cancelled the tool call >&2")
    words = ("run", "desktop/rename-folder", "--agent", agent, "--out", tmp_path / "out")
    done = deskwork(*words, "--fail-under", "sr=1", status=1)
    assert done.stdout.splitlines()[:3] == [
        "The agent never used a tool. Its error output at desktop/rename-folder ends:",
        "  starting",
        "  user cancelled the tool call",
    ]
    assert "SR is 0.0%, under the 100%" in done.stderr
    deskwork(*words, "--resume", "--fail-under", "sr=0")


@pytest.mark.full
def test_of_two_agents_the_second_is_held_to_the_threshold(tmp_path):
    for first, second, status in (("idle", "reference", 0), ("reference", "idle", 1)):
        agents = ("--agent", first, "--agent", second)
        deskwork(
            "run", "desktop/rename-folder", *agents, "--out", tmp_path / first, "--fail-under", "sr=1", status=status
        )
