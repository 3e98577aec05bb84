"""What the report shows of one attempt: its row in the list, and the details that are read when it is opened."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from deskwork.box.guest import Size
from deskwork.errors import BadInput
from deskwork.reports import transcripts
from deskwork.reports.check_rates import CheckKey, graded
from deskwork.reports.html.drawings import Deliverable, Studio
from deskwork.reports.measures import METRICS
from deskwork.reports.summary import Summary
from deskwork.reports.wording import amount, counted
from deskwork.runs.folder import AttemptFolder, Result
from deskwork.runs.records import TaskInfo, Usage
from deskwork.scoring.metrics import Metrics
from deskwork.scoring.scorecard import CheckResult
from deskwork.tools.transcript import Action

Json = dict[str, Any]
_MOST_CHARACTERS = 20_000
_ACTORS = {"main": "main model", "step": "step model", "replay": "replayed", "observer": "automatic look"}


class Pictures(Protocol):
    def add_picture(self, number: int, picture: Path) -> str: ...


@dataclass(frozen=True)
class Entry:
    number: int
    run: int
    run_name: str
    name: str
    task: TaskInfo
    result: Result
    folder: AttemptFolder
    deliverable: Deliverable | None
    half_done: bool
    screen: Size

    @cached_property
    def metrics(self) -> Metrics | None:
        return self.result.metrics

    @property
    def outcome(self) -> str:
        return "unscored" if self.metrics is None else "passed" if self.metrics.sr else "failed"

    @property
    def ending(self) -> str:
        """How it ended, and what went wrong on the way. Empty if it simply finished."""
        attempt = self.result.attempt
        if self.result.damage:
            return f"damaged: {self.result.damage}"
        if attempt.status == "finished":
            return attempt.cause
        return ": ".join(filter(None, [attempt.status.replace("_", " "), attempt.cause]))

    @cached_property
    def faults(self) -> list[CheckResult]:
        """The checks that explain the outcome."""
        if self.result.damage or not self.result.grading or self.result.attempt.status == "harness_error":
            return []
        card = self.result.grading.scorecard
        return card.having("error") or card.having("failed") or card.having("blocked")

    @cached_property
    def failed(self) -> list[CheckKey]:
        checks = graded(self.result.grading.scorecard) if self.result.grading and self.metrics else ()
        return [key for key, check in checks if check.verdict == "failed"]

    def files(self) -> Iterator[Path]:
        """Those whose content goes into the report."""
        yield from self.folder.path.glob("transcript.jsonl")
        yield from transcripts.screens(self.folder).values()
        if self.deliverable:
            yield from map(self.deliverable.picture, self.deliverable.drawn.pages)


def entries(runs: Sequence[tuple[str, Summary]], studio: Studio) -> list[Entry]:
    """A task's attempts come together, whichever run made them."""
    order = {task: at for at, task in enumerate(dict.fromkeys(t.id for _, run in runs for t in run.info.tasks))}
    results = [(at, result) for at, (_, run) in enumerate(runs) for result in run.results]
    tasks = [{task.id: task for task in run.info.tasks} for _, run in runs]
    half_done = [{(each.task, each.repeat) for each in run.analysis.half_done} for _, run in runs]
    listed = []
    for number, (at, result) in enumerate(sorted(results, key=lambda each: order[each[1].attempt.task]), 1):
        (name, run), task, repeat = runs[at], tasks[at][result.attempt.task], result.attempt.repeat
        folder = run.folder.attempt(task.id, repeat)
        listed.append(
            Entry(
                number=number,
                run=at,
                run_name=name,
                name=task.id + f" #{repeat}" * (run.info.options.runs > 1),
                task=task,
                result=result,
                folder=folder,
                deliverable=studio.deliverable(folder) if task.artifact and not result.damage else None,
                half_done=(task.id, repeat) in half_done[at],
                screen=run.info.options.screen,
            )
        )
    return listed


def details(entry: Entry, pictures: Pictures) -> Json:
    attempt, grading = entry.result.attempt, entry.result.grading
    try:
        steps, problem = list(_steps(entry, pictures)), ""
    except BadInput as error:
        steps, problem = [], str(error)
    if attempt.steps is None and not problem:
        problem = "Steps and times are unknown: the agent worked outside the tools, or never started."
    return {
        "name": entry.name,
        "run": entry.run_name,
        "outcome": entry.outcome,
        "ending": entry.ending,
        "early": entry.result.attempt.status != "finished",
        "facts": _facts(entry),
        "prompt": entry.task.prompt,
        "answer": _shortened(attempt.answer),
        "checkpoints": grading.scorecard.model_dump(mode="json")["checkpoints"] if grading else [],
        "deliverable": entry.deliverable and _deliverable(entry.number, entry.deliverable, pictures),
        "artifact": entry.task.artifact,
        "steps": steps,
        "stepsProblem": problem,
        "screen": list(entry.screen),
    }


def _facts(entry: Entry) -> list[tuple[str, str]]:
    attempt = entry.result.attempt
    counts = {"steps": attempt.steps, "route switches": attempt.route_switches, "tokens": attempt.tokens}
    return [
        *((METRICS[name].label, amount(value, "fraction")) for name, value in entry.metrics or () if name != "sr"),
        *((name, f"{count:,}") for name, count in counts.items() if count is not None),
        *((name, amount(value, "seconds")) for name, value in attempt.seconds if value is not None),
        *[("cost", amount(attempt.cost_usd, "dollars"))] * (attempt.cost_usd is not None),
        *[("waiting for the provider", amount(attempt.wait_seconds, "seconds"))] * bool(attempt.wait_seconds),
        *((f"{role} model", _part(used)) for role, used in (attempt.roles or {}).items()),
        *[("attempt", str(attempt.experience))] * bool(attempt.experience),
    ]


def _part(used: Usage) -> str:
    cost = [] if used.cost_usd is None else [amount(used.cost_usd, "dollars")]
    return ", ".join([counted(used.calls, "call"), amount(used.seconds, "seconds"), *cost])


def _deliverable(number: int, deliverable: Deliverable, pictures: Pictures) -> Json:
    pages = [
        {**page.model_dump(mode="json"), "picture": pictures.add_picture(number, deliverable.picture(page))}
        for page in deliverable.drawn.pages
    ]
    return {"name": deliverable.name, "note": deliverable.drawn.note, "pages": pages}


def _steps(entry: Entry, pictures: Pictures) -> Iterator[Json]:
    """An action's picture is the screen after it, so its aim is marked on the last whole screen before."""
    screens, last_screen = transcripts.screens(entry.folder), None
    for action in transcripts.actions(entry.folder):
        file = screens.get(action.screenshot or "")
        picture = file and pictures.add_picture(entry.number, file)
        aimed = screens.get(action.element.screenshot or "") if action.element else None
        yield {
            "step": action.step,
            "tool": action.tool[:100],
            "route": action.route,
            "by": _ACTORS.get(action.by),
            "arguments": _shortened(_written(action.arguments)),
            "ok": action.ok,
            "result": _shortened(action.result),
            "at": action.at_seconds,
            "model": action.model_seconds,
            "tools": action.tool_seconds,
            "before": pictures.add_picture(entry.number, aimed) if aimed else last_screen,
            "after": picture,
            "point": action.point,
            "to": _drag_end(action),
        }
        if action.screenshot and (action.parts[-1] if action.parts else action).tool != "zoom":
            last_screen = picture


def _drag_end(action: Action) -> tuple[float, float] | None:
    aimed = next((part for part in action.parts if "x" in part.arguments), action)
    if aimed.tool == "drag" and action.point:
        return float(aimed.arguments["to_x"]), float(aimed.arguments["to_y"])
    return None


def _written(arguments: object) -> str:
    """As `deskwork act` takes them."""
    if not isinstance(arguments, dict):
        return json.dumps(arguments, ensure_ascii=False)
    return " ".join(
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in arguments.items()
    )


def _shortened(text: str) -> str:
    rest = len(text) - _MOST_CHARACTERS
    return f"{text[:_MOST_CHARACTERS]}\n… and {rest:,} more characters, in the run folder." if rest > 0 else text
