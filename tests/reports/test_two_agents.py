"""Two agents in turn, in real boxes."""

import json
import shutil

import pytest
from support.cli import deskwork, refusal, run


def attempts(out):
    """Each attempt's start, run, task and repeat, in the order in which they began."""
    found = json.loads(deskwork("report", out / "before", out / "after", "--json").stdout)["runs"]
    return sorted(
        (attempt["started"], side, attempt["task"], attempt["repeat"])
        for side, each in zip("ba", found, strict=True)
        for attempt in each["attempts"]
    )


@pytest.mark.full
def test_reference_is_better_than_idle_on_the_desktop_suite(tmp_path):
    found = run(tmp_path, "desktop", "--agent", "idle", "--agent", "reference", "--jobs", 2)
    sr = found["measures"]["sr"]
    assert (found["verdict"], sr["verdict"], sr["before"], sr["after"]) == ("better", "better", 0, 1)
    assert sr["p"] < 0.05 < sr["interval"][0]
    assert (len(found["flipped_tasks"]), found["warnings"]) == (8, [])
    assert json.loads(deskwork("compare", tmp_path / "before", tmp_path / "after", "--json").stdout) == found
    assert "Unclear: SR 0 points" in deskwork("compare", tmp_path / "after", tmp_path / "after").stdout


def test_agents_take_turns_to_go_first_and_resume_repeats_nothing(tmp_path):
    tasks, agents = ["desktop/timezone", "desktop/rename-folder"], ["--agent", "reference", "--agent", "idle"]
    run(tmp_path, *tasks, *agents, "--runs", 2)
    first = attempts(tmp_path)
    assert "".join(side for _, side, _, _ in first) == "baababba"
    assert all(one[2:] == other[2:] for one, other in zip(first[::2], first[1::2], strict=True))

    assert "--resume" in refusal("run", *tasks, *agents, "--out", tmp_path)
    assert "agent was reference" in refusal("run", *tasks, *agents[2:], *agents[:2], "--out", tmp_path, "--resume")
    assert "two agents" in refusal("run", *tasks, *agents[:2], "--out", tmp_path, "--resume")
    assert "one agent" in refusal("run", *tasks, *agents, "--out", tmp_path / "before")
    assert "3 times" in refusal("run", *tasks, *agents, *agents[:2], "--out", tmp_path / "new")

    shutil.rmtree(tmp_path / "after" / "attempts" / "desktop" / "timezone" / "2")
    done = deskwork("run", *tasks, *agents, "--runs", 2, "--out", tmp_path, "--resume")
    assert done.stderr.startswith("[8/8] desktop/timezone (after) failed")
    assert "Unclear: SR -100.0 points" in done.stdout
    assert [each[1:] for each in set(attempts(tmp_path)) - set(first)] == [("a", "desktop/timezone", 2)]
