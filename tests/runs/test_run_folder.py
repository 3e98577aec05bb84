"""Bad input, harness faults, interruption, resuming and regrading."""

import json
import signal
import subprocess

import pytest
from support.cli import DESKWORK, attempt, box_exists, deskwork, marked, refusal, run, script, until

OWN = """
from pathlib import Path
from deskwork.authoring import Finding, Probe, Task, check, checkpoint, family

HERE = Path(__file__).parent

@check("The note is there", "content", "exact")
def note(evidence):
    return Finding(evidence.probes["note"] == (HERE / "wanted").read_text(), evidence.probes["note"])

@family("own/note")
def task(world):
    return Task(
        prompt="Write hello to ~/note.",
        setup="exit 9" if (HERE / "broken").exists() else "",
        probes={"note": Probe("cat ~/note")},
        rubric=[checkpoint("Note", note)],
        solution=lambda do: do("shell", command="printf hello > note"),
    )
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "wanted").write_text("hello")
    (tmp_path / "task.py").write_text(OWN)
    return tmp_path / "task.py"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["desktop/nothing"], "no suite, family, task or path"),
        (["desk"], "no suite, family, task or path"),
        (["desktop", "--tasks", "T9"], "'T9'"),
        (["T1", "--routes", "shell,mouse"], "--routes takes"),
        (["T1", "--runs", "0"], "--runs"),
        (["T1", "--timeout", "nan"], "--timeout"),
        (["T1", "--resume"], "--resume needs --out"),
        (["T1", "--frobnicate"], "--frobnicate"),
        (["T1", "--runtime", "no-such-runtime"], "not installed"),
        (["T1", "--judge", "nobody:nothing"], "nobody"),
        (["T1", "--out", "/dev/null"], "cannot be a run folder"),
    ],
)
def test_bad_options_get_one_line_and_leave_nothing(tmp_path, words, cause):
    assert cause in refusal("run", "--agent", "idle", *words, cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("robot", "there is no agent 'robot'"),
        ("cmd:", "needs a command line"),
        ("cmd:no-such-program", "no-such-program is not found"),
        ("cmd:echo 'open", "no closing quotation"),
        ("cmd:echo {state}", "needs --agent-template"),
        ("python:nowhere:run", "No module named 'nowhere'"),
    ],
)
def test_a_bad_agent_is_refused_before_any_box(tmp_path, agent, cause):
    assert cause in refusal("run", "T1", "--agent", agent, cwd=tmp_path)


def test_the_help_cuts_no_command_short_and_names_what_options_take():
    listed = deskwork("--help").stdout.partition("Commands:")[2]
    assert ("..." in listed, "--version" in listed) == (False, True)
    options = deskwork("run", "--help").stdout.partition("Options:")[2]
    assert ("--runs N" in options, "<int" in options, "<str" in options) == (True, False, False)
    assert "[TOOL key=value…]" in deskwork("act", "--help").stdout


def test_tasks_are_selected_by_number_and_name():
    listed = json.loads(deskwork("tasks", "desktop", "--tasks", "T3, t1,calculator", "--json").stdout)
    assert [task["id"] for task in listed] == ["desktop/timezone", "desktop/calculator", "desktop/search-engine"]


def test_a_fault_in_an_own_task_file_is_named_with_its_line(own):
    own.write_text(OWN.replace('"Write hello to ~/note."', "undefined"))
    assert f"{own}, line 14: NameError" in refusal("tasks", own)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-8", "\r")])
def test_an_own_task_file_as_other_editors_save_it(own, encoding, newline):
    own.write_text(OWN, encoding, newline=newline)
    assert "own/note" in deskwork("tasks", own.parent).stdout


def test_a_run_is_refused_resumed_and_extended_without_repeating_anything(tmp_path):
    first = deskwork("run", "T5", "--agent", "reference", "--out", tmp_path)
    assert first.stdout == deskwork("report", tmp_path).stdout
    assert "[1/1] desktop/rename-folder passed" in first.stderr
    before = json.loads(deskwork("report", tmp_path, "--json").stdout)
    assert (before["run"]["format"], before["run"]["agent"], before["run"]["seed"]) == (2, "reference", 0)
    assert before["run"]["image"].startswith("localhost/deskwork-box:")
    assert "--resume" in refusal("run", "T5", "--agent", "reference", "--out", tmp_path)
    assert "agent was reference" in refusal("run", "T5", "--agent", "idle", "--out", tmp_path, "--resume")
    assert "seed was 0" in refusal("run", "T5", "--agent", "reference", "--seed", 1, "--out", tmp_path, "--resume")
    after = run(tmp_path, "T5", "--agent", "reference", "--runs", 3, "--jobs", 2, "--resume")["attempts"]
    assert [each["repeat"] for each in after] == [1, 2, 3]
    assert after[0] == before["attempts"][0]


def test_a_harness_fault_has_no_score_exits_1_and_is_mended_by_resume(own, tmp_path):
    (tmp_path / "broken").touch()
    report = run(tmp_path / "out", own, "T5", "--agent", "reference", status=1)
    broken, sound = report["attempts"]
    assert (broken["status"], broken["metrics"], sound["success"]) == ("harness_error", None, True)
    assert "set-up script failed" in broken["cause"]
    assert (report["metrics"]["sr"], report["unscored"]["count"], report["unscored"]["worst"]["sr"]) == (1, 1, 0.5)
    (tmp_path / "broken").unlink()
    mended = run(tmp_path / "out", own, "T5", "--agent", "reference", "--resume")["attempts"]
    assert [mended[0]["success"], mended[1]] == [True, sound]
    assert (tmp_path / "out/abandoned/own/note/1.1/fault.txt").exists()


def test_a_box_that_dies_is_not_the_agents_fault(engine, tmp_path):
    kill = f"{' '.join(engine.command)} kill $DESKWORK_BOX; deskwork act shell command=true"
    assert attempt(tmp_path, "T5", script(kill), "--unconfined", status=1)["status"] == "harness_error"


def test_regrade_mends_a_grader_error_and_keeps_the_earlier_scorecards(own, tmp_path):
    out, wanted = tmp_path / "out", tmp_path / "wanted"
    wanted.unlink()
    assert attempt(out, own, "reference", status=1)["metrics"] is None
    for text, sr in (("hello", 1), ("goodbye", 0)):
        wanted.write_text(text)
        assert json.loads(deskwork("regrade", out, "--json").stdout)["metrics"]["sr"] == sr
    cards = [json.loads(path.read_text()) for path in sorted(out.glob("**/scorecards/*"))]
    assert [card["scorecard"]["checkpoints"][0]["checks"][0]["verdict"] for card in cards] == [
        "error",
        "passed",
        "failed",
    ]
    own.write_text(OWN.replace("Write hello", "Write goodbye"))
    assert "no longer asks" in refusal("regrade", out)


def test_a_damaged_or_newer_folder_is_named(tmp_path):
    assert "not a run folder" in refusal("report", tmp_path)
    (tmp_path / "run.json").write_text('{"format": 99}')
    assert "format 99" in refusal("report", tmp_path)
    (tmp_path / "run.json").write_text('{"form')
    assert "run.json is damaged" in refusal("report", tmp_path)


@pytest.mark.parametrize("how", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.full), signal.SIGKILL])
def test_however_the_harness_ends_nothing_finished_is_lost_and_nothing_is_left(engine, tmp_path, how):
    calls, hung = tmp_path / "calls", tmp_path / "hung"
    agent = script(
        f"echo >> {calls}; [ $(wc -l < {calls}) = 2 ] || exit 0; "
        f"MARK={tmp_path} sleep 600 & echo $DESKWORK_BOX > {hung}.new; mv {hung}.new {hung}; wait"
    )
    words = ["T5", "--agent", agent, "--runs", "2"]
    with subprocess.Popen([DESKWORK, "run", *words, "--out", tmp_path / "out"], stderr=subprocess.PIPE) as harness:
        until(lambda: hung.exists() and marked(tmp_path))
        assert "in use" in refusal("run", *words, "--out", tmp_path / "out", "--resume")
        harness.send_signal(how)
        assert how == signal.SIGKILL or b"--resume" in harness.stderr.read()
    assert harness.returncode == (-how if how == signal.SIGKILL else 1)
    until(lambda: not box_exists(engine, hung.read_text().strip()) and not marked(tmp_path))
    (kept,) = json.loads(deskwork("report", tmp_path / "out", "--json", status=1).stdout)["attempts"]
    first, second = run(tmp_path / "out", *words, "--resume")["attempts"]
    assert (first, second["status"], len(calls.read_text())) == (kept, "finished", 3)
