"""The task for Inspect AI, with the real Inspect and its mock model."""

import re
import subprocess
import sys
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.agent import react
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import basic_agent

import deskwork
from deskwork.inspect_task import desk, desk_tools

pytestmark = pytest.mark.full
# Every reply is given its usage: to count tokens itself, the mock model would download a vocabulary.
SOLVER = """
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef

@solver
def one_command():
    async def solve(state, generate):
        reply = ModelOutput.from_content("mockllm/model", "Done.")
        reply.usage = ModelUsage()
        await next(tool for tool in state.tools if ToolDef(tool).name == "shell")(command="mkdir ~/Documents/reports")
        state.output = await get_model("mockllm/model", custom_outputs=[reply]).generate(state.messages, state.tools)
        return state

    return solve
"""
WORK = [("screenshot", {}), ("click", {"x": 99999, "y": 1}), ("shell", {"command": "mkdir ~/Documents/reports"})]


def evaluate(tmp_path, calls, solver=None):
    replies = [ModelOutput.for_tool_call("mockllm/model", name, arguments) for name, arguments in calls]
    for reply in replies:
        reply.usage = ModelUsage(input_tokens=10, output_tokens=1, total_tokens=11)
    model = get_model("mockllm/model", custom_outputs=replies)
    task = desk("T5", out=str(tmp_path / "out"))
    return inspect_ai.eval(task, model=model, solver=solver, log_dir=str(tmp_path / "logs"), display="none")[0]


@pytest.mark.parametrize(
    ("solver", "last"),
    [
        (lambda: None, "finish"),
        (basic_agent, "submit"),
        (lambda: react(tools=[desk_tools()]), "submit"),
    ],
)
def test_a_solver_passes_a_task_and_the_attempt_is_kept(tmp_path, solver, last):
    log = evaluate(tmp_path, [*WORK, (last, {"answer": "Made."})], solver())
    assert log.status == "success", log.error
    (sample,) = log.samples
    score = sample.scores["checks"]
    assert (score.value, score.answer.endswith("Made.")) == (dict.fromkeys(["sr", "asc", "acf", "sf"], 1), True)
    picture, refused, *_ = (each for each in sample.messages if each.role == "tool")
    assert (picture.content[0].type, "off the screen" in refused.error.message) == ("image", True)
    (attempt,) = deskwork.load(score.metadata["folder"]).attempts
    assert (attempt["steps"], attempt["tokens"]) == (3, 44)


def test_an_agent_that_was_not_given_the_tools_gets_an_error_and_no_zero(tmp_path):
    assert "desk_tools()" in evaluate(tmp_path, [("submit", {"answer": "Done."})], react()).error.message


def test_the_command_shows_the_four_metrics_and_the_reasons(tmp_path):
    words = ["eval", "deskwork/desk", "-T", "selection=T5,T1", "--model", "mockllm/model", "--display", "plain"]
    (tmp_path / "mine.py").write_text(SOLVER)
    words += ["--solver", "mine.py@one_command"]
    done = subprocess.run(
        [Path(sys.executable).with_name("inspect"), *words], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    log = read_eval_log(str(next(tmp_path.glob("logs/*.eval"))))
    assert log.status == "success", log.error
    means = {each.name: each.metrics["mean"].value for each in log.results.scores}
    assert means == dict.fromkeys(["sr", "asc", "acf", "sf"], 0.5)
    explained = {each.id: each.scores["checks"].explanation for each in log.samples}
    assert re.match(r"failed: .+ \(.+\)", explained["desktop/timezone"])
