import csv
import io
import json
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from rich.console import Console
from support.cli import deskwork, refusal
from support.runs import office_run, scorecard, seconds, tried, write_run

from deskwork.reports.analysis.leaderboard import leaderboard
from deskwork.reports.output import print_runs
from deskwork.reports.text import layout
from deskwork.runs.store.records import Seconds

HOSTILE = "=cmd|' /C calc'!A0 <img src=x onerror=alert(1)> [a](https://evil.example) `x` \x1b[2J\n# b [red]"
UNSEEN = {
    "steps": None,
    "route_switches": None,
    "actions": None,
    "seconds": Seconds(total=20, model=None, tools=None, harness=None),
}


@pytest.fixture
def printed(capsys):
    def output(*runs, form="terminal", full=False, table=None):
        print_runs(runs, form, full, table)
        return capsys.readouterr().out

    return output


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_repeats_are_averaged_first_and_unscored_attempts_are_left_out(tmp_path, printed):
    run = write_run(tmp_path, {"desktop/a": ["p", "p", "p"], "desktop/b": ["f", "e", None]})
    found = run.as_json()
    assert found["metrics"]["sr"] == found["analysis"]["overall"]["metrics"]["sr"]["value"] == 0.5
    assert (found["unscored"]["count"], found["unscored"]["worst"]["sr"]) == (2, 0.5)
    assert found["unscored"]["best"]["sr"] == pytest.approx(5 / 6)
    (rate,) = run.analysis.by_check_type
    assert (rate.rate, rate.passed, rate.failed) == (0.5, 3, 1)
    assert "At best:  SR 83.3%" in printed(run)
    deskwork("report", tmp_path, status=1)


@pytest.mark.parametrize("form", ["terminal", "json", "markdown", "csv"])
def test_a_run_with_no_score_has_no_figures(tmp_path, printed, form):
    broken, empty = write_run(tmp_path / "a", {"t/a": [None]}), write_run(tmp_path / "b", {"t/a": []}, runs=1)
    assert broken.analysis.overall.metrics == empty.analysis.overall.metrics == {}
    assert "0.0%" not in printed(empty, form=form, full=True) + printed(broken, empty, form=form)
    assert "the box stopped" in printed(broken, form=form)


def test_what_is_unknown_is_never_zero(tmp_path, printed):
    run = write_run(tmp_path, {"t/a": [tried("p", **UNSEEN)], "t/b": [tried("p", steps=8, seconds=seconds(6, 3, 1))]})
    effort = {name: (each.mean, each.known) for name, each in run.analysis.effort.items()}
    assert (effort["steps"], effort["seconds"], effort["model_seconds"]) == ((8, 1), (15, 2), (6, 1))
    assert effort["tokens"] == effort["cost_usd"] == (None, 0)
    assert "8.0 steps (known for 1 of 2)" in printed(run)
    assert [(row["steps"], row["tokens"]) for row in rows(printed(run, form="csv"))] == [("", ""), ("8", "")]


def test_breakdowns(tmp_path):
    attempts = {"office/films/1": ["pp"], "office/films/2": ["pf"], "office/talk/1": ["ff"]}
    found = write_run(tmp_path, attempts, tasks={"office/talk/1": {"artifact": "deck", "domain": "books"}}).analysis

    def acf(groups):
        return {group.name: group.metrics["acf"].value for group in groups}

    assert found.primary == "acf"
    assert acf(found.by_artifact) == {"deck": 0, "workbook": 0.75}
    assert acf(found.by_family) == {"office/films": 0.75, "office/talk": 0}
    assert acf(found.by_domain) == {"books": 0, "film": 0.75}


def test_pass_k_uses_the_tasks_with_enough_attempts(tmp_path):
    found = write_run(tmp_path, {"t/a": ["p", "f", "f"], "t/b": ["p", "p", None]}).analysis
    assert [(each.tasks, each.pass_at_k, each.pass_all_k) for each in found.pass_k] == [
        pytest.approx((2, 2 / 3, 2 / 3)),
        pytest.approx((2, 5 / 6, 1 / 2)),
        (1, 1, 0),
    ]


def test_checks_that_fail_most_blame_the_cause_and_not_what_it_blocked(tmp_path):
    found = write_run(tmp_path, {"office/a/1": ["fbS", "fbS"], "office/b/1": ["fbS", "pfS"]}).analysis
    assert [(each.check, each.failed, each.blocked, each.graded, each.families) for each in found.failing_checks] == [
        ("check 1.1", 3, 0, 4, {"office/a": 2, "office/b": 1}),
        ("check 1.2", 1, 3, 4, {"office/b": 1}),
    ]
    assert [(each.name, each.rate, each.blocked) for each in found.by_mechanism] == [("exact", 1 / 8, 3)]


def test_half_done_work_is_flagged(tmp_path, printed):
    run = write_run(tmp_path, {"t/half": ["pppf pppf pppf"], "t/near": ["ppp ppp ppf"], "t/poor": ["pff fff fff"]})
    assert [(each.task, each.sf, each.asc) for each in run.analysis.half_done] == [("t/half", 0.75, 0)]
    assert "Half done" in printed(run)


def test_routes_taken_against_those_expected(tmp_path, printed):
    strayed, idle = tried("p", actions={"shell": 1, "screen": 4}), tried("f", actions={})
    run = write_run(tmp_path, {"t/a": ["p", strayed, idle, tried("p", **UNSEEN)]})
    (use,) = run.analysis.routes
    assert (use.expected, use.actions, use.attempts, use.as_expected) == (("shell",), {"shell": 6, "screen": 4}, 2, 1)
    assert re.search(r"t/a +shell +shell 60%, screen 40% +1 of 2", printed(run))


def test_a_small_run_has_a_short_report_and_loads_no_heavy_library(tmp_path, printed):
    assert len(printed(write_run(tmp_path, {"desktop/a": ["pp"]})).splitlines()) == 7
    program = (
        "import sys, pathlib, deskwork.cli.run; from deskwork.cli.report import command\n"
        "for json in False, True: command(pathlib.Path(sys.argv[1]), json)\n"
        "sys.exit(bool({'numpy', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True, capture_output=True)


def test_a_large_run_lists_its_attempts_only_when_asked(tmp_path, printed):
    run = office_run(tmp_path, families=4, repeats=2)
    short, whole = printed(run), printed(run, full=True)
    for title in ("By artifact", "By family", "By domain", "Checks by type", "fail most", "pass^k", "model"):
        assert title in short
    assert ("switches  " in short, "switches  " in whole) == (False, True)
    for table in ("attempts", "metrics", "pass-k", "check-rates", "failing-checks", "routes", "half-done"):
        assert {row["run"] for row in rows(printed(run, form="csv", table=table))} == {str(tmp_path)}
    overall = rows(printed(run, form="csv", table="metrics"))[0]
    assert (float(overall["acf_low"]), float(overall["acf_high"])) == run.analysis.overall.metrics["acf"].interval


def test_a_narrow_terminal_loses_columns_and_keeps_names_whole(tmp_path, printed, monkeypatch):
    slow = tried("pf", status="step_limit", steps=500, seconds=seconds(2500, 300, 12))
    run = write_run(tmp_path, {"office/portrait-directory/1": [slow, "pp"]})
    assert "switches  " in printed(run)
    monkeypatch.setattr(layout, "console", lambda: Console(width=80, markup=False))
    heading, _, first, *_ = printed(run).splitlines()
    assert heading.split() == ["task", "result", "SF", "steps", "model", "tools"]
    assert first.startswith("office/portrait-directory/1 #1  failed")


def test_hostile_text_stays_text(tmp_path, printed):
    failure = tried(scorecard("f", HOSTILE, name=HOSTILE), answer=f" \t{HOSTILE}")
    run = write_run(tmp_path, {"t/a": [failure, failure]}, agent=HOSTILE)
    for table in ("attempts", "failing-checks", "leaderboard"):
        cells = [cell for row in rows(printed(run, form="csv", table=table)) for cell in row.values() if "calc" in cell]
        assert cells
        assert all(cell.startswith("'=cmd") for cell in cells)
    assert "\x1b" not in printed(run) + printed(run, run)
    assert "[red]" in printed(run)

    for text in (printed(run, form="markdown"), printed(run, run, form="markdown")):
        page = MarkdownIt().enable("table").render(text)
        assert not re.search(r"<(img|a|code|h1)\b", page)
        assert re.search(r"<td>[^<]*=cmd\|' /C calc'!A0 &lt;img src=x", page)


def test_the_leaderboard_ranks_like_with_like(tmp_path):
    def run(name, first, second, **settings):
        return write_run(tmp_path / name, {"office/a/1": [first], "office/a/2": [second]}, agent=name, **settings)

    shell = {task: {"routes": ("shell",)} for task in ("office/a/1", "office/a/2")}
    contests = leaderboard(
        [
            run("partial", "pP", None, judge="j"),
            run("low", "fF", "pF", judge="j"),
            run("high", "pP", "pF", judge="j"),
            run("equal", "pF", "pP", judge="j", seed=4),
            run("unjudged", "pS", "pS"),
            run("scripted", "pP", "pP", judge="j", tasks=shell),
            write_run(tmp_path / "other", {"desktop/a": ["p"]}, agent="other"),
        ]
    )
    assert [(each.labels, [(s.rank, s.agent) for s in each.standings]) for each in contests] == [
        ((), [(1, "high"), (1, "equal"), (3, "low"), (None, "partial")]),
        (("with shell",), [(1, "scripted")]),
        (("without judge",), [(1, "unjudged")]),
        ((), [(1, "other")]),
    ]
    assert [warning.split(",")[0] for warning in contests[0].warnings] == ["The seeds differ (0"]


def test_the_command_takes_several_runs_and_refuses_bad_input(tmp_path):
    low, high = tmp_path / "low", tmp_path / "high"
    write_run(low, {"t/a": ["f"]}, agent="low")
    write_run(high, {"t/a": ["p"]}, agent="high")
    found = json.loads(deskwork("report", low, high, "--json").stdout)
    assert [each["agent"] for each in found["leaderboard"][0]["standings"]] == ["high", "low"]
    assert [each["metrics"]["sr"] for each in found["runs"]] == [0, 1]
    assert [row["rank"] for row in rows(deskwork("report", low, high, "--csv").stdout)] == ["1", "2"]
    assert "choose one" in refusal("report", low, "--json", "--csv")
    assert "goes with --csv" in refusal("report", low, "--table", "metrics")
    assert "'nope'" in refusal("report", low, "--csv", "--table", "nope")
    assert "not a run folder" in refusal("report", low, tmp_path)
