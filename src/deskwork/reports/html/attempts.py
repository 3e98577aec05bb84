"""What the report shows of one attempt: its row in the list, and the details that are read when it is opened."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

from deskwork.box.guest import Size
from deskwork.errors import BadInput
from deskwork.reports.analysis import transcripts
from deskwork.reports.analysis.check_rates import CheckKey, graded
from deskwork.reports.analysis.history import History
from deskwork.reports.analysis.measures import METRICS, Unit
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.html.drawings import Deliverable, Studio
from deskwork.reports.html.steps import MOST_CHARACTERS, Json, shortened, steps
from deskwork.reports.text.formats import amount, counted
from deskwork.runs.store.folder import AttemptFolder, Result
from deskwork.runs.store.records import TaskInfo, Usage
from deskwork.scoring.metrics import Metrics
from deskwork.scoring.scorecard import CheckResult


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
    elsewhere: bool
    history: History
    earlier: Mapping[int, Deliverable | None]
    """The deliverable at each point of the history, but for the last, at which some check changed."""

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
        for deliverable in filter(None, [self.deliverable, *self.earlier.values()]):
            yield from map(deliverable.picture, deliverable.drawn.pages)


def entries(runs: Sequence[tuple[str, Summary]], studio: Studio) -> list[Entry]:
    """A task's attempts come together, whichever run made them. Tasks for which nothing was handed in come last."""
    order = {task: at for at, task in enumerate(dict.fromkeys(t.id for _, run in runs for t in run.info.tasks))}
    results = [(at, result) for at, (_, run) in enumerate(runs) for result in run.results]
    tasks = [{task.id: task for task in run.info.tasks} for _, run in runs]
    half_done = [{(each.task, each.repeat) for each in run.analysis.half_done} for _, run in runs]
    made = {result.attempt.task for _, result in results if result.attempt.status != "missing"}
    order = {task: at + len(order) * (task not in made) for task, at in order.items()}
    listed = []
    for number, (at, result) in enumerate(sorted(results, key=lambda each: order[each[1].attempt.task]), 1):
        (name, run), task, repeat = runs[at], tasks[at][result.attempt.task], result.attempt.repeat
        folder, history = run.folder.attempt(task.id, repeat), run.history(result.attempt)
        changed = {milestone.point for milestone in history.milestones}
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
                elsewhere=run.info.elsewhere,
                history=history,
                earlier={n: studio.deliverable(folder, then) for n, then in enumerate(history.moments) if n in changed},
            )
        )
    return listed


def details(entry: Entry, pictures: Pictures) -> Json:
    attempt, grading = entry.result.attempt, entry.result.grading
    try:
        taken, problem = list(steps(entry.folder, partial(pictures.add_picture, entry.number))), ""
    except BadInput as error:
        taken, problem = [], str(error)
    if attempt.steps is None and not problem:
        problem = "Steps and times are unknown: the work was done by hand or outside the tools, or never began."
        problem += " These are only the actions that went through the tools." * bool(taken)
    return {
        "name": entry.name,
        "run": entry.run_name,
        "outcome": entry.outcome,
        "ending": entry.ending,
        "early": entry.result.attempt.status != "finished",
        "facts": _facts(entry),
        "prompt": entry.task.prompt,
        "answer": shortened(attempt.answer),
        "output": _end_of(transcripts.output(entry.folder)),
        "errorOutput": _end_of(transcripts.error_output(entry.folder)),
        "progress": _progress(entry, pictures),
        "elsewhere": entry.elsewhere,
        "timed": attempt.seconds.model is not None,
        "checkpoints": grading.scorecard.model_dump(mode="json")["checkpoints"] if grading else [],
        "deliverable": entry.deliverable and _deliverable(entry.number, entry.deliverable, pictures),
        "artifact": entry.task.artifact,
        "steps": taken,
        "stepsProblem": problem,
        "screen": list(entry.screen),
    }


def _facts(entry: Entry) -> list[tuple[str, str]]:
    attempt = entry.result.attempt
    counts = {"steps": attempt.steps, "par": entry.task.par_steps, "route switches": attempt.route_switches}
    counts["tokens"] = attempt.tokens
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


def _progress(entry: Entry, pictures: Pictures) -> Json:
    """The moments at which something changed, and the last. There are none without snapshots."""
    history, moments = entry.history, []
    for number, point in enumerate(history.points if history.moments else ()):
        milestones = [each.model_dump(mode="json") for each in history.milestones if each.point == number]
        if (last := number == len(history.moments)) or milestones:
            spent: dict[Unit, float | None] = {"seconds": point.seconds, "dollars": point.dollars}
            then = entry.earlier.get(number)
            moments.append(
                {
                    "number": number,
                    "first": number == 0,
                    "last": last,
                    "step": point.step,
                    "seconds": point.seconds,
                    "spent": " · ".join(amount(value, unit) for unit, value in spent.items() if value),
                    "sf": point.metrics.sf,
                    "milestones": milestones,
                    "deliverable": then and _deliverable(entry.number, then, pictures),
                }
            )
    return {"moments": moments, "problem": history.problem and f"The snapshots could not be graded: {history.problem}"}


def _end_of(output: str) -> str:
    rest = len(output) - MOST_CHARACTERS
    return f"… {rest:,} earlier characters are in the run folder.\n{output[rest:]}" if rest > 0 else output
