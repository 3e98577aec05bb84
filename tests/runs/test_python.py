"""`deskwork.run` and `deskwork.load`."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support import cli

import deskwork
from deskwork.agents import agent as agents

DO = "mkdir ~/Documents/reports"


def test_the_manuals_example_inside_an_event_loop_as_in_a_notebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    source = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/python.md").read_text(), re.DOTALL)[1]

    async def cell():
        exec(source, names := {})
        return names["run"]

    run = asyncio.run(cell())
    assert capsys.readouterr().out == "1.0\n1\n"
    assert run.report() == json.loads(cli.deskwork("report", "runs/first", "--json").stdout)
    assert repr(run).startswith("<Run of first in runs/first: SR 100.0%")
    assert run.report()["labels"] == ["unconfined"]
    assert [each["tool"] for each in run.transcript("desktop/timezone")] == ["shell", "finish"]
    assert "Agent first, seed 0" in cli.deskwork("report", "runs/first").stdout


def test_functions_that_raise_overspend_or_hang_are_graded_and_another_version_is_not_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr(agents, "EXIT_SECONDS", 0.2)
    turns, release = iter(range(3)), threading.Event()

    def made(command):
        async def solve(prompt, desk):
            desk.act("shell", command=command)
            match next(turns):
                case 0:
                    raise RuntimeError("no luck")
                case 1:
                    desk.usage(cost_usd=1.5)
            desk.finish("done")
            release.wait()

        return solve

    options = {"out": tmp_path, "max_cost": 1, "routes": ["shell"]}
    run = deskwork.run("T5", made(DO), runs=2, metadata={"heat": 0.2, "api_key": "abcd1234efgh"}, **options)
    with pytest.raises(deskwork.BadInput, match="another version of the agent"):
        deskwork.run("T5", made("true"), runs=3, resume=True, **options)
    with pytest.raises(deskwork.BadInput, match=r"heat was 0\.2, and is now 1"):
        deskwork.run("T5", made(DO), runs=3, resume=True, metadata={"heat": 1}, **options)
    deskwork.run("T5", made(DO), runs=3, resume=True, **options)
    release.set()
    assert [(each["status"], each["cause"], each["success"]) for each in run.attempts] == [
        ("agent_error", "RuntimeError: no luck", True),
        ("cost_limit", "", True),
        ("finished", "", True),
    ]
    assert run.report()["run"]["metadata"] == {"heat": "0.2", "api_key": "REDACTED"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_step": 3}, "no option max_step"),
        ({"runs": 0}, "--runs should be greater than or equal to 1, not 0"),
        ({"timeout": "soon"}, "--timeout should be a valid number"),
        ({"name": ["a", "b"]}, "once for each --agent"),
        ({"name": " "}, "--name takes"),
        ({"metadata": ["loose"]}, "KEY=VALUE"),
        ({"max_cost": 1}, "one that reports"),
        ({"agent": "cmd:true", "max_cost": 0}, "above 0"),
        ({"agent": lambda: None}, "two arguments"),
        ({"agent": None}, "or a function"),
        ({"agent": lambda prompt, desk: None, "ray": "auto"}, "cannot be sent"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(deskwork.BadInput, match=cause):
        deskwork.run("T5", **{"agent": "idle"} | options)
    with pytest.raises(deskwork.BadInput, match="not a run folder"):
        deskwork.load(tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_agent_that_imports_deskwork_does_not_load_the_harness():
    code = "import sys, deskwork; sys.exit('pydantic' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
