"""deskwork as a task of Inspect AI: `inspect eval deskwork/desk -T selection=desktop`. It needs the extra `inspect`."""

import base64
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anyio
from anyio.to_thread import run_sync
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, ToolResult, ToolSource
from inspect_ai.util import store

from deskwork.agents.agent import tool_instructions
from deskwork.api.options import checked, listed
from deskwork.api.settling import stored_options
from deskwork.box import memory
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.reports.analysis.measures import METRICS
from deskwork.runs.executors.driven import DrivenAttempt, Setting
from deskwork.runs.grading.grader import Grader
from deskwork.runs.plan.planning import plan
from deskwork.suites.selection import Entry, select
from deskwork.tools.session import Session
from deskwork.tools.transcript import Report
from deskwork.world.levels import parse_levels

__all__ = ["desk", "desk_tools"]
_MOST_BOXES = 64
_ROUNDS_PER_STEP = 4
"""Messages for each step, as a last limit for a solver that goes on after the attempt's end."""


@task
def desk(
    selection: str | list[str] = "desktop",
    *,
    level: int | str | None = None,
    seed: int = 0,
    routes: str | list[str] | None = None,
    max_steps: int | None = None,
    timeout: float | None = None,
    screen: str | None = None,
    judge: str | None = None,
    web: str | None = None,
    image: str | None = None,
    docker_host: str | None = None,
    runtime: str | None = None,
    out: str | None = None,
) -> Task:
    """A sample for each selected task, each in a new box. The arguments are those of `deskwork run`."""
    if not isinstance(seed, int):
        raise BadInput(f"seed takes a whole number, not {seed!r}")
    given = {"routes": routes, "max_steps": max_steps, "timeout": timeout, "screen": screen}
    given |= {"judge": judge, "web": web, "image": image, "runtime": runtime}
    (options,) = stored_options(["inspect"], checked(given))
    entries, engine = select(listed(selection), None, parse_levels(level)), Engine.find(docker_host, runtime)
    tasks = plan(entries, "inspect", seed, options, engine).tasks
    reader = any(each.artifact for each in tasks)
    room = memory.room(memory.free_mb(engine), _MOST_BOXES, reader=reader, heavy=options.has_heavy_boxes)
    boxes = _Boxes(Setting("inspect", options, engine, Path(out) if out else None), entries, seed, room.jobs)
    return Task(
        dataset=[
            Sample(tool_instructions(each.prompt), id=each.id, metadata={"family": each.family}) for each in tasks
        ],
        setup=_open_box(boxes),
        scorer=checks(),
        cleanup=boxes.close,
        message_limit=_ROUNDS_PER_STEP * (max(each.max_steps for each in tasks) + 10),
    )


def desk_tools() -> ToolSource:
    """The sample's tools, for an agent that takes its own list, as in `react(tools=[desk_tools()])`."""
    return _SampleTools()


@scorer(metrics={name: [mean(), stderr()] for name in METRICS})
def checks() -> Scorer:
    """deskwork's four metrics, with each check's verdict and reason. An attempt with no score is an error."""

    async def score(state: TaskState, target: Target) -> Score:
        sample = _current()
        session, calls = sample.session, sample.report_calls()
        offered = {tool.name for call in calls for tool in call.tools}
        if calls and "finish" not in offered and not (session.steps or session.status):
            raise BadInput("the solver has not given its model the box's tools: add desk_tools() to its own")
        await run_sync(session.handle, {"tool": "finish", "arguments": {"answer": state.output.completion}})
        session.end("agent_error")  # If its answer was refused.
        outcome = await run_sync(sample.episode.outcome)
        lines = [
            f"{check['verdict']}: {check['name']}" + f" ({check['reason']})" * bool(check["reason"])
            for point in outcome["checkpoints"]
            for check in point["checks"]
        ]
        return Score(
            value=outcome.pop("metrics"), answer=session.answer, explanation="\n".join(lines), metadata=outcome
        )

    return score


class _Sample:
    """A sample that has its box."""

    def __init__(self, state: TaskState, episode: DrivenAttempt[Session], session: Session) -> None:
        self.episode, self.session, self._state = episode, session, state
        self.tools = [self._tool(each) for each in session.handle({"list": True})["tools"]]
        self._reported = 0

    def report_calls(self) -> list[ModelEvent]:
        """Put the model's new replies in the attempt's record. Returns all its replies so far."""
        calls = [each for each in transcript().events if isinstance(each, ModelEvent) and not each.pending]
        for call in calls[self._reported :] if not self.session.status else ():
            report = Report(step=self.session.steps + 1, text=call.output.completion)
            if usage := call.output.usage:
                cached, stored = usage.input_tokens_cache_read, usage.input_tokens_cache_write or 0
                figures = {"input_tokens": usage.input_tokens + (cached or 0) + stored, "cached_tokens": cached}
                figures |= {"output_tokens": usage.output_tokens}
                report = report.model_copy(update={**figures, "cost_usd": usage.total_cost})
            self.session.add_report(report)
        self._reported = len(calls)
        return calls

    def _tool(self, described: dict[str, Any]) -> Tool:
        name, schema = described["name"], described["schema"]

        async def execute(**kwargs: Any) -> ToolResult:
            self.report_calls()
            arguments = {key: value for key, value in kwargs.items() if value is not None}
            reply = await run_sync(self.session.handle, {"tool": name, "arguments": arguments}, abandon_on_cancel=True)
            if self.session.status:
                self._state.completed = True
            if not reply.get("ok"):
                raise ToolError(reply.get("over") or reply["text"])
            return _content(reply["text"], reply["image"])

        properties = {key: {"description": key.replace("_", " ")} | each for key, each in schema["properties"].items()}
        parameters = ToolParams.model_validate({"properties": properties, "required": schema.get("required", [])})
        return ToolDef(execute, name, described["description"], parameters, parallel=False, max_output=0).as_tool()


_samples: dict[str, _Sample] = {}
"""Those that are under way, by their uuid."""
_UUID = "deskwork:sample"


def _current() -> _Sample:
    if not (sample := _samples.get(store().get(_UUID, ""))):
        raise BadInput("this sample has no box: grade a stored attempt again with `deskwork regrade`")
    return sample


class _SampleTools(ToolSource):
    async def tools(self) -> list[Tool]:
        return _current().tools


class _Boxes:
    """One task's episodes. No more are open at a time than this machine has memory for."""

    def __init__(self, setting: Setting, entries: Sequence[Entry], seed: int, most: int) -> None:
        self._setting, self._entries, self._seed = setting, {each.id: each for each in entries}, seed
        self._room, self._episodes = threading.Semaphore(most), dict[str, DrivenAttempt[Session]]()
        self._grader = Grader(setting.engine, setting.options.judge)

    async def open(self, state: TaskState) -> _Sample:
        while not self._room.acquire(blocking=False):
            await anyio.sleep(0.1)
        entry = self._entries[str(state.sample_id)]
        episode = DrivenAttempt(self._setting, self._grader, entry, self._seed, lambda brief: brief.session)
        self._episodes[state.uuid] = episode
        session = await run_sync(episode.begin, abandon_on_cancel=True)
        _samples[state.uuid] = _Sample(state, episode, session)
        state.store.set(_UUID, state.uuid)
        return _samples[state.uuid]

    async def close(self, state: TaskState) -> None:
        _samples.pop(state.uuid, None)
        if episode := self._episodes.pop(state.uuid, None):
            with anyio.CancelScope(shield=True):
                await run_sync(episode.close)
            self._room.release()
        if not self._episodes:  # Its reader has a box of its own.
            idle, self._grader = self._grader, Grader(self._setting.engine, self._setting.options.judge)
            idle.close()


def _open_box(boxes: _Boxes) -> Solver:
    @solver
    def open_box() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            state.tools = [*state.tools, *(await boxes.open(state)).tools]
            return state

        return solve

    return open_box()


def _content(text: str, image: str | None) -> ToolResult:
    if not image:
        return text or "(no output)"
    picture = ContentImage(image=f"data:image/png;base64,{base64.b64encode(Path(image).read_bytes()).decode()}")
    return [ContentText(text=text), picture] if text else [picture]
