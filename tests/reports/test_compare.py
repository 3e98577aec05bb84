import csv
import io
import json

import pytest
from support.cli import deskwork, refusal
from support.runs import office_run, seconds, tried, write_run

from deskwork.errors import BadInput
from deskwork.reports.analysis.comparison import compare
from deskwork.reports.output import print_comparison

EIGHT = [f"desktop/{name}" for name in "abcdefgh"]


@pytest.fixture
def run(tmp_path):
    def write(attempts, **settings):
        path = tmp_path / str(len(list(tmp_path.iterdir())))
        return write_run(path, attempts if isinstance(attempts, dict) else dict.fromkeys(EIGHT, attempts), **settings)

    return write


@pytest.mark.parametrize("scope", ["fixed", "similar"])
def test_a_run_against_itself_is_unclear(tmp_path, scope):
    same = office_run(tmp_path, families=7, repeats=2)
    found = compare(same, same, scope=scope)
    assert (found.primary, found.verdict, found.flipped_checks, found.warnings) == ("acf", "unclear", (), ())
    known = [each for name, each in found.measures.items() if name != "model_calls"]
    assert {(each.change, each.p, each.verdict) for each in known} == {(0, 1, "unclear")}


def test_only_the_primary_measure_decides(run):
    before, after = run([tried("p", steps=9)]), run([tried("p", steps=4)])
    found = compare(before, after)
    assert (found.primary, found.verdict, found.measures["steps"].verdict) == ("sr", "unclear", "better")
    assert compare(after, before, "steps").verdict == "worse"


def test_giving_up_is_not_taken_for_speed(run):
    before = run([tried("p", steps=10, seconds=seconds(20))] * 4)
    after = run([tried("p", steps=14, seconds=seconds(30)), *[tried("f", steps=1, seconds=seconds(1))] * 3])
    found = compare(before, after)
    assert (found.verdict, found.solved_tasks) == ("worse", tuple(EIGHT))
    for name in ("steps", "seconds", "model_seconds"):
        assert (found.measures[name].verdict, found.solved_measures[name].verdict) == ("better", "worse")
    assert (found.solved_measures["steps"].before, found.solved_measures["steps"].after) == (10, 14)


def test_what_is_unknown_is_not_compared(run, capsys):
    before = run([tried("p", tokens=900, steps=7)])
    after = run({task: [tried("p", steps=3 if task == EIGHT[0] else None)] for task in EIGHT})
    found = compare(before, after)
    tokens, steps = found.measures["tokens"], found.measures["steps"]
    assert (tokens.after, tokens.change, tokens.p, tokens.verdict) == (None, None, None, "unclear")
    assert (steps.tasks, steps.change, steps.interval, steps.verdict) == (1, -4, None, "unclear")
    print_comparison(found, "terminal")
    assert "Known on only 1 of them: steps.\nUnknown: model calls, tokens, cost." in capsys.readouterr().out
    with pytest.raises(BadInput, match="--primary tokens cannot decide"):
        compare(before, after, "tokens")


def test_flips_and_the_repeats_that_would_settle_them(run, capsys):
    before = run({"t/a": ["pf", "pf"], "t/b": ["pp", "pp"], "t/c": ["pf", "pp"]})
    after = run({"t/a": ["pp", "pp"], "t/b": ["fb", "pp"], "t/c": ["pp", "pf"]})
    found = compare(before, after)
    assert [(flip.task, flip.change) for flip in found.flipped_tasks] == [("t/b", -0.5), ("t/a", 1)]
    assert [(flip.task, flip.check, flip.before.passed, flip.after.passed) for flip in found.flipped_checks] == [
        ("t/b", "check 1.1", 2, 1),
        ("t/b", "check 1.2", 2, 1),
        ("t/a", "check 1.2", 0, 2),
    ]
    assert "expected 142 minutes" in found.flipped_checks[0].reason
    assert (found.needed.more, found.needed.unit) == (56, "repeats")
    print_comparison(found, "markdown")
    assert "If the true change is as large as it looks, about 56 more repeats" in capsys.readouterr().out


def test_unscored_attempts_are_left_out_counted_and_bounded(run):
    before, after = run({"t/a": ["p", "f"], "t/b": ["f", None]}), run({"t/a": ["p", "p"], "t/b": ["e", None]})
    found = compare(before, after)
    assert (found.tasks, found.measures["sr"].change) == (("t/a",), 0.5)
    assert (found.before.unscored, found.after.unscored, found.unscored.worst, found.unscored.best) == (1, 2, 0, 0.75)
    assert found.warnings == ("Left out, as one run has no scored attempt at them: t/b.",)
    assert "at worst" in deskwork("compare", before.folder.path, after.folder.path, status=1).stdout


def test_other_tasks_and_other_prompts_are_left_out(run):
    before = run({"t/a": ["p"], "t/b": ["p"], "t/old": ["p"]})
    after = run({"t/new": ["f"], "t/b": ["f"], "t/a": ["p"]}, tasks={"t/b": {"prompt": "Something else."}})
    found = compare(before, after)
    assert (found.tasks, found.measures["sr"].change) == (("t/a",), 0)
    assert [warning.rpartition(": ")[2] for warning in found.warnings] == ["t/old.", "t/new.", "t/b."]


@pytest.mark.parametrize(
    ("verdicts", "judge"), [("pf S", None), ("pf F", "another")], ids=["without a judge", "another judge"]
)
def test_runs_judged_differently_are_compared_on_the_other_checks(run, verdicts, judge):
    found = compare(run({"office/a/1": ["pf P", "pf E"]}, judge="one"), run({"office/a/1": [verdicts]}, judge=judge))
    assert (found.measures["acf"].before, found.measures["acf"].after, found.flipped_checks) == (0.5, 0.5, ())
    assert (found.before.attempts, found.before.unscored) == (2, 0)
    assert [warning[:17] for warning in found.warnings] == ["Checks left out, ", "The judges differ"]


def test_one_judge_counts_and_a_check_that_was_added_does_not(run):
    before = run({"office/a/1": ["pP"]}, judge="one")
    after = run({"office/a/1": ["pFf"]}, judge="one", tasks={"office/a/1": {"version": "v2"}})
    found = compare(before, after)
    assert (found.measures["sf"].before, found.measures["sf"].after) == (1, 0.5)
    assert "versions differ" in found.warnings[-1]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"grader": "g2"}, "grader's versions differ (g1, g2)"),
        ({"tasks": {"office/a/1": {"routes": ("shell",)}}}, "with the shell is ranked apart"),
        ({"tasks": {"office/a/1": {"routes": ("screen",)}}}, "routes differ"),
        ({"tasks": {"office/a/1": {"max_steps": 3}}}, "limits"),
        ({"screen": "1920x1080"}, "differ in --screen (1280x800, 1920x1080)"),
    ],
)
def test_other_conditions_get_a_warning(run, settings, words):
    (warning,) = compare(run({"office/a/1": ["p"]}), run({"office/a/1": ["p"]}, **settings)).warnings
    assert words in warning


def test_other_seeds_are_only_similar_tasks(run):
    before, after = run(["f"]), run(["p"], seed=1, tasks={task: {"prompt": "Other facts."} for task in EIGHT})
    assert "different seeds (0 and 1)" in refusal("compare", before.folder.path, after.folder.path)
    found = json.loads(deskwork("compare", before.folder.path, after.folder.path, "--similar-tasks", "--json").stdout)
    assert (found["scope"], found["verdict"]) == ("similar", "better")
    assert "seeds differ" in found["warnings"][0]


def test_what_cannot_be_compared_is_refused(run):
    one, other, broken = (run(each).folder.path for each in ({"t/a": ["p"]}, {"t/b": ["p"]}, {"t/a": [None]}))
    assert "no task in common" in refusal("compare", one, other)
    assert "no task has a scored attempt" in refusal("compare", one, broken)
    assert "--primary takes one of sr" in refusal("compare", one, one, "--primary", "luck")
    assert "not a run folder" in refusal("compare", one, one / "nothing")


def test_fail_on_regression(run):
    good, bad = run(["p"]).folder.path, run(["f"]).folder.path
    assert "Worse: SR -100.0 points" in deskwork("compare", good, bad, "--fail-on-regression", status=1).stdout
    deskwork("compare", good, good, "--fail-on-regression")
    deskwork("compare", bad, good, "--fail-on-regression")
    row = next(csv.DictReader(io.StringIO(deskwork("compare", good, bad, "--csv").stdout)))
    assert (row["measure"], row["primary"], row["verdict"]) == ("sr", "1", "worse")
    assert [float(row[name]) for name in ("change", "low", "high", "p")] == pytest.approx(
        [-1, -1, -0.261, 0.008], abs=1e-3
    )
