"""Write transcripts in ATIF, the Agent Trajectory Interchange Format. What it has no field for goes in `extra`."""

import shutil
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from deskwork.errors import BadInput
from deskwork.reports.analysis import transcripts
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.exports.destination import Exported, below, caveats, not_made, write_json
from deskwork.runs.store.folder import Result
from deskwork.runs.store.records import RunInfo, TaskInfo
from deskwork.tools.catalogue import TOOLS
from deskwork.tools.transcript import Action, Call
from deskwork.tools.user import ask
from deskwork.tools.vendors.tools import VENDOR_TOOLS

Json = dict[str, Any]
_WITHOUT_MODEL = ("reference", "idle")


def export(summary: Summary, out: Path) -> Exported:
    tasks = {task.id: task for task in summary.info.tasks}
    files, left_out = [], not_made(summary)
    for result in summary.results:
        attempt = result.attempt
        source = summary.folder.attempt(attempt.task, attempt.repeat)
        target = below(out, attempt.task, str(attempt.repeat))
        screens = transcripts.screens(source)
        try:
            actions, calls = transcripts.actions(source), transcripts.calls(source)
        except BadInput as damage:
            left_out.append(f"{attempt.task} #{attempt.repeat} is damaged: {damage}")
            continue
        files.append(target / "trajectory.json")
        trajectory = _trajectory(summary.info, tasks[attempt.task], result, actions, calls, screens)
        tries = summary.earlier_tries[attempt.task, attempt.repeat]
        trajectory["extra"] |= {"labels": summary.labels, "abandoned": tries, "run": caveats(summary)}
        write_json(files[-1], trajectory)
        for name, picture in screens.items():
            (target / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(picture, target / name)
    return Exported(files, left_out)


def _trajectory(
    run: RunInfo, task: TaskInfo, result: Result, actions: list[Action], calls: list[Call], screens: Mapping[str, Path]
) -> Json:
    attempt = result.attempt
    replies = {call.step: call for call in calls if call.replied}
    turns = [
        _turn(list(turn), screens) | _model(replies.get((attempt.steps or 0) + 1 if step is None else step))
        for step, turn in groupby(enumerate(actions, 1), lambda each: each[1].step)
    ]
    if turns and actions[-1].tool == "finish" and actions[-1].ok:
        turns[-1]["message"] = attempt.answer
    elif attempt.answer:  # A command may print its answer instead of calling `finish`.
        turns.append({"source": "agent", "message": attempt.answer})
    uncalled = {"llm_call_count": 0} if run.agent in _WITHOUT_MODEL else {}
    prompt: Json = {"source": "user", "message": task.prompt, "timestamp": attempt.started.isoformat()}
    steps = [prompt, *(turn | uncalled for turn in turns)]
    session = f"deskwork-{run.started:%Y%m%dT%H%M%S.%f}"
    return {
        "schema_version": "ATIF-v1.8",
        "session_id": session,
        "trajectory_id": f"{session}/{attempt.task}/{attempt.repeat}",
        "agent": _agent(run, task),
        "steps": [{"step_id": number, **step} for number, step in enumerate(steps, 1)],
        "final_metrics": {
            "total_steps": len(steps),
            "total_cost_usd": attempt.cost_usd,
            "extra": attempt.model_dump(mode="json", include={"tokens", "seconds", "steps", "route_switches"}),
        },
        "extra": {
            **attempt.model_dump(mode="json", include={"task", "repeat", "status", "cause"}),
            "damage": result.damage,
            "seed": run.seed,
            "deskwork": run.deskwork,
            "metrics": result.metrics and result.metrics.model_dump(),
            "scorecard": result.grading and result.grading.scorecard.model_dump(mode="json"),
        },
    }


def _agent(run: RunInfo, task: TaskInfo) -> Json:
    tools = [*TOOLS.values(), *([ask] if task.par_steps else [])]
    described = (tool.describe(run.options.screen) for tool in tools if tool.route in (*task.routes, None))
    functions = ({"name": d["name"], "description": d["description"], "parameters": d["schema"]} for d in described)
    return {
        "name": run.agent_name,
        "version": _version(run),
        "model_name": run.agent.removeprefix("model:") if run.agent.startswith("model:") else None,
        "tool_definitions": [{"type": "function", "function": function} for function in functions],
    }


def _version(run: RunInfo) -> str:
    if run.agent_version:
        return run.agent_version.brief() or "unknown"
    return "unknown" if run.agent.startswith(("cmd:", "python:")) else run.deskwork


def _turn(actions: list[tuple[int, Action]], screens: Mapping[str, Path]) -> Json:
    calls = [
        {
            "tool_call_id": f"call_{number}",
            "function_name": action.tool,
            # A refused call may have had anything for its arguments, and ATIF takes only an object.
            "arguments": action.arguments if isinstance(action.arguments, dict) else {"invalid": action.arguments},
            "extra": action.model_dump(include={"route", "at_seconds", "model_seconds", "tool_seconds", "point"}),
        }
        for number, action in actions
        if action.by != "observer"
    ]
    results = [
        ({} if action.by == "observer" else {"source_call_id": f"call_{number}"}) | _observed(action, screens)
        for number, action in actions
    ]
    turn: Json = {"source": "system", "message": "", "observation": {"results": results}}
    replayed = {"llm_call_count": 0} if actions[0][1].by == "replay" else {}
    return turn | {"source": "agent", "tool_calls": calls} | replayed if calls else turn


def _model(call: Call | None) -> Json:
    if not call:
        return {}
    metrics = {
        "prompt_tokens": call.input_tokens,
        "completion_tokens": call.output_tokens,
        "cached_tokens": call.cache_read_tokens,
        "cost_usd": call.cost_usd,
        "extra": call.model_dump(include={"role", "seconds", "wait_seconds", "cache_write_tokens", "finish_reason"}),
    }
    if not call.model:  # An outside agent has reported it, and may have asked any models any number of times.
        return {"message": call.text, "metrics": metrics | {"extra": None}}
    return {"message": call.text, "model_name": call.model, "llm_call_count": 1, "metrics": metrics}


def _observed(action: Action, screens: Mapping[str, Path]) -> Json:
    """The content is what the agent was given. The picture that the harness takes after an action was not."""
    picture = screens.get(action.screenshot or "")
    if not picture:
        return {"content": action.result, "extra": {"ok": action.ok}}
    if action.tool in TOOLS and TOOLS[action.tool].changes_screen and action.tool not in VENDOR_TOOLS:
        return {"content": action.result, "extra": {"ok": action.ok, "screen_after": action.screenshot}}
    image = {"type": "image", "source": {"media_type": transcripts.media_type(picture), "path": action.screenshot}}
    return {
        "content": [{"type": "text", "text": action.result}] * bool(action.result) + [image],
        "extra": {"ok": action.ok},
    }
