"""What a run folder says, in the form that every report starts from."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.reports.analysis import budgets, tool_use
from deskwork.reports.analysis.history import History, histories
from deskwork.reports.analysis.levels import Levels, by_level
from deskwork.reports.analysis.measures import Axis, Scored
from deskwork.reports.analysis.run_figures import Analysis, analyse
from deskwork.runs.store.folder import Result, RunFolder
from deskwork.runs.store.records import Attempt, RunInfo
from deskwork.scoring.metrics import BEST, WORST, Metrics, over_tasks
from deskwork.world.levels import split_level


@dataclass(frozen=True)
class Summary:
    folder: RunFolder
    info: RunInfo
    results: list[Result]
    histories: dict[tuple[str, int], History] | None = None
    """With --progress: of each scored attempt, by its task and repeat."""

    @classmethod
    def of(cls, folder: RunFolder, *, progress: bool = False) -> "Summary":
        """Read a run. With `progress`, also grade those of its snapshots that have no scorecard yet."""
        info = folder.info()
        results = list(folder.results(info))
        return cls(folder, info, results, histories(folder, info, results) if progress else None)

    def history(self, attempt: Attempt) -> History:
        """An empty one without --progress, or for an attempt that has no score."""
        return (self.histories or {}).get((attempt.task, attempt.repeat)) or History()

    @cached_property
    def curves(self) -> dict[Axis, budgets.Curve]:
        """Score against each budget that is known. Empty without --progress."""
        return budgets.curves(self.scored, not self.info.options.keep_skills)

    @property
    def lacks_progress(self) -> bool:
        """Whether some attempt's snapshots were to be graded, and could not be."""
        return any(history.problem for history in (self.histories or {}).values())

    @cached_property
    def scored(self) -> list[Scored]:
        tasks = {task.id: task for task in self.info.tasks}
        return [
            Scored(tasks[attempt.task], attempt, result.grading.scorecard, metrics, self.history(attempt).points)
            for result in self.results
            if result.grading and (metrics := result.metrics) and (attempt := result.attempt)
        ]

    @cached_property
    def unscored(self) -> list[Result]:
        scored = {id(each.attempt) for each in self.scored}
        return [result for result in self.results if id(result.attempt) not in scored]

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.info, self.scored)

    @cached_property
    def levels(self) -> Levels | None:
        """None for a run without projects."""
        return by_level(self.scored, not self.info.options.keep_skills)

    def metrics(self, unscored: Metrics | None = None) -> Metrics | None:
        """Attempts with no score are left out, or count as `unscored` if that is given."""
        assumed = [(result.attempt.task, unscored) for result in self.unscored] if unscored else []
        return over_tasks([*((each.task.id, each.metrics) for each in self.scored), *assumed])

    @property
    def outstanding(self) -> int:
        return len(self.info.tasks) * self.info.options.runs - len(self.results)

    @cached_property
    def earlier_tries(self) -> Counter[tuple[str, int]]:
        """For each task and repeat, how many tries were set aside so that the attempt could be made again."""
        names = (
            (task.id, re.fullmatch(r"(\d+)\.\d+", path.name))
            for task in self.info.tasks
            for path in (self.folder.path / "abandoned" / task.id).glob("*.*")
        )
        return Counter((task, int(found[1])) for task, found in names if found)

    @property
    def abandoned(self) -> int:
        return self.earlier_tries.total()

    @property
    def damaged(self) -> list[Result]:
        return [result for result in self.results if result.damage]

    @property
    def seed(self) -> str:
        return f"{self.info.seed}{' (random)' * self.info.random_seed}"

    @property
    def agent_errors(self) -> list[Attempt]:
        return [result.attempt for result in self.results if result.attempt.status == "agent_error"]

    @cached_property
    def without_tools(self) -> list[Attempt]:
        return tool_use.unused(self.folder, self.info, self.results)

    @cached_property
    def no_tool_use(self) -> tool_use.NoToolUse | None:
        return tool_use.summarise(self.folder, self.without_tools, len(self.results))

    @cached_property
    def labels(self) -> list[str]:
        """What sets these metrics apart from those of a standard run."""
        skipped = any(result.grading and result.grading.scorecard.having("skipped") for result in self.results)
        options, tasks = self.info.options, self.info.tasks
        holds = {
            "without judge": skipped,
            "with shell": any(task.ranked_apart for task in tasks),
            "with CDP": any(result.attempt.cdp for result in self.results),
            "with skills": options.keep_skills,
            "made elsewhere": self.info.elsewhere,
            "live web": options.web == "live",
            "recorded web": options.web not in ("live", "frozen"),
            "experimental": any(task.experimental for task in tasks),
            "unconfined": self.info.unconfined,
        }
        return [label for label in holds if holds[label]]

    @property
    def settings(self) -> dict[str, object]:
        """The choices of harness that a comparison may be about, by their options' names.

        One that was not given is None, and one that means nothing for this run is left out.
        """
        options = self.info.options
        built_in: dict[str, object] = {
            "--observe": options.observe,
            **({"--screenshot-width": options.screenshot_width} if options.screenshot_width else {}),
            "--coordinates": options.coordinates or "pixels",
            "--native-computer": options.native_computer,
            "--context-tokens": options.context_tokens,
            "--step-model": options.step_model,
        }
        cost = {"--max-cost": options.max_cost_usd} if options.observe or options.max_cost_usd else {}
        skills = {"--keep-skills": options.keep_skills or None, "--skills": options.skills}
        screen = {} if self.info.elsewhere else {"--screen": options.screen}
        return {**(built_in if options.observe else {}), **cost, **skills, **screen}

    @property
    def switches(self) -> str:
        """Those of them that say most about a run, as they were typed."""
        names = ("--observe", "--native-computer", "--step-model", "--keep-skills")
        given = {name: self.settings.get(name) for name in names}
        given["--image"] = self.info.options.image
        if (screen := self.info.options.screen) != DEFAULT_SCREEN:
            given["--screen"] = screen
        return " ".join(name if value is True else f"{name} {value}" for name, value in given.items() if value)

    @property
    def missing(self) -> list[str]:
        """The tasks for which nothing was handed in."""
        return list(dict.fromkeys(each.attempt.task for each in self.results if each.attempt.status == "missing"))

    def as_json(self, *, lazy: bool = False) -> dict[str, Any]:
        """What `report --json` prints. If `lazy`, each attempt is a function that returns it."""
        attempts = [partial(self._attempt_json, result) for result in self.results]
        bounds = {"worst": _plain(self.metrics(WORST)), "best": _plain(self.metrics(BEST))}
        return {
            "no_tool_use": self.no_tool_use and self.no_tool_use.model_dump(),
            "folder": str(self.folder.path),
            "run": self.info.model_dump(mode="json"),
            "metrics": _plain(self.metrics()),
            "labels": self.labels,
            "unconfined": self.info.unconfined,
            "unscored": {"count": len(self.unscored), **bounds},
            "outstanding": self.outstanding,
            "abandoned": self.abandoned,
            "missing": self.missing,
            "levels": self.levels and self.levels.model_dump(mode="json"),
            "analysis": self.analysis.model_dump(mode="json"),
            **({} if self.histories is None else {"budgets": self._budgets_json()}),
            "attempts": attempts if lazy else [attempt() for attempt in attempts],
        }

    def _budgets_json(self) -> dict[str, Any]:
        return {"note": budgets.UNTOLD} | {axis: curve.model_dump(mode="json") for axis, curve in self.curves.items()}

    def _attempt_json(self, result: Result) -> dict[str, Any]:
        attempt, metrics = result.attempt, result.metrics
        return {
            **attempt.model_dump(mode="json"),
            "level": split_level(attempt.task)[1],
            "abandoned": self.earlier_tries[attempt.task, attempt.repeat],
            "damage": result.damage,
            "success": metrics.sr == 1 if metrics else None,
            "metrics": _plain(metrics),
            "checkpoints": result.grading.scorecard.model_dump(mode="json")["checkpoints"] if result.grading else [],
            **({} if self.histories is None else self.history(attempt).as_json()),
        }


def _plain(metrics: Metrics | None) -> dict[str, float] | None:
    return metrics.model_dump() if metrics else None
