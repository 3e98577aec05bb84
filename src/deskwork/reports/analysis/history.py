"""How an attempt's score grew: its graded moments, what each had cost, and when each check passed or broke."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, Literal

from deskwork.errors import BadInput
from deskwork.reports.analysis import transcripts
from deskwork.reports.analysis.check_rates import graded
from deskwork.reports.analysis.measures import Point
from deskwork.reports.text.console import plain
from deskwork.runs.grading.moments import Moment
from deskwork.runs.store.folder import AttemptFolder, Result, RunFolder
from deskwork.runs.store.records import Attempt, RunInfo
from deskwork.scoring.metrics import WORST, measure
from deskwork.scoring.record import Record
from deskwork.scoring.rubric import Spot
from deskwork.scoring.scorecard import Scorecard


class Milestone(Record):
    """A check passed for the first time, broke, or passed again."""

    checkpoint: str
    check: str
    event: Literal["passed", "broke", "mended"]
    point: int
    """The index in the attempt's progress at which it was seen. It happened after the point before."""
    step: int | None
    reason: str = ""
    spots: tuple[Spot, ...] = ()
    """Why and where it broke."""


@dataclass(frozen=True)
class History:
    points: Sequence[Point] = ()
    """In order. The last is the final work."""
    moments: Sequence[Moment] = ()
    """One for each point but the last."""
    milestones: Sequence[Milestone] = ()
    problem: str = ""
    """Why there are no points."""

    def as_json(self) -> dict[str, Any]:
        """The keys that an attempt gains in a report."""
        points = [
            {"step": each.step, "seconds": each.seconds, "cost_usd": each.dollars, "metrics": each.metrics.model_dump()}
            for each in self.points
        ]
        milestones = [each.model_dump(mode="json") for each in self.milestones]
        return {"progress": points, "milestones": milestones, "progress_problem": self.problem}


def histories(folder: RunFolder, info: RunInfo, results: Sequence[Result]) -> dict[tuple[str, int], History]:
    """The history of each scored attempt, by task and repeat. Snapshots that have no scorecard yet are graded."""
    from deskwork.runs.grading.progress import ProgressGrader

    found, office = {}, {task.id for task in info.tasks if task.artifact}
    with ProgressGrader(folder, info, _say) as grader:
        for result in results:
            if not (result.grading and result.metrics):
                continue
            attempt, place = result.attempt, folder.attempt(result.attempt.task, result.attempt.repeat)
            # Format 1 has neither snapshots nor digests, and masking may have taken out what a check needs.
            replayable = attempt.task in office and attempt.evidence and not (info.elsewhere or attempt.masked)
            try:
                on_the_way = grader.grade(place, result.grading) if replayable else []
                history = history_of(attempt, place, on_the_way, result.grading.scorecard)
            except BadInput as error:
                history = History(problem=str(error))
            found[attempt.task, attempt.repeat] = history
    return found


def history_of(
    attempt: Attempt, folder: AttemptFolder, on_the_way: Sequence[tuple[Moment, Scorecard]], final: Scorecard
) -> History:
    """The points and milestones of graded moments and the final scorecard."""
    actions, calls = (transcripts.actions(folder), transcripts.calls(folder)) if on_the_way else ([], [])
    times = attempt.seconds
    total = times.total if times.model is None or times.tools is None else round(times.model + times.tools, 3)

    def seconds(moment: Moment) -> float:
        until = (action for action in actions if action.step and action.step <= moment.step)
        if moment.seconds is None:
            return round(fsum(action.model_seconds + action.tool_seconds for action in until), 3)
        return moment.seconds

    def dollars(moment: Moment) -> float | None:
        """An agent may report its cost in lumps, so the next lump is taken to have been spent already."""
        if attempt.cost_usd is None:
            return None
        lump = min((call.step for call in calls if call.cost_usd and call.step >= moment.step), default=moment.step)
        later = fsum(call.cost_usd or 0 for call in calls if call.step > lump)
        return max(0, round(attempt.cost_usd - later, 9)) if moment.step or moment.snapshot else 0

    points = [_point(attempt.steps, total, attempt.cost_usd, final)]
    for moment, card in reversed(on_the_way):
        step, after = None if attempt.steps is None else moment.step, points[0].seconds
        # The box's clock and the transcript's may differ by a little, and the order must hold on both.
        points.insert(0, _point(step, None if after is None else min(seconds(moment), after), dollars(moment), card))
    cards = [*(card for _, card in on_the_way), final]
    return History(points, [moment for moment, _ in on_the_way], _milestones(points, cards))


def _point(step: int | None, seconds: float | None, dollars: float | None, card: Scorecard) -> Point:
    passed = frozenset(key for key, check in graded(card) if check.verdict == "passed")
    return Point(step, seconds, dollars, measure(card) or WORST, passed)


def _milestones(points: Sequence[Point], cards: Sequence[Scorecard]) -> list[Milestone]:
    found: list[Milestone] = []
    passing: frozenset[tuple[str, str]] = frozenset()
    ever = passing
    for at, (point, card) in enumerate(zip(points, cards, strict=True)):
        for key, check in graded(card):
            if (key in point.passed) == (key in passing):
                continue
            event = {"event": "mended" if key in ever else "passed"}
            broke = {"event": "broke", "reason": check.reason, "spots": check.spots}
            when = {"checkpoint": key[0], "check": key[1], "point": at, "step": point.step}
            found.append(Milestone.model_validate({**when, **(broke if key in passing else event)}))
        passing, ever = point.passed, ever | point.passed
    return found


def _say(line: str) -> None:
    print(plain(line), file=sys.stderr, flush=True)
