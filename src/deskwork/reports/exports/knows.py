"""Write a run in the layout of KNOWS results, with browsing histories."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deskwork.errors import BadInput
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.exports.destination import Exported, below, caveats, not_made, write_json
from deskwork.reports.exports.knows_scores import FIRST_WORDS
from deskwork.runs.store.records import TaskInfo
from deskwork.scoring.rubric import Mechanism
from deskwork.scoring.scorecard import CheckResult, Scorecard
from deskwork.tasks.evidence import Visit

_CATEGORIES: dict[Mechanism, str] = {
    "exact": "deterministic",
    "tolerance": "fuzzy_match",
    "geometric": "spatial",
    "tree_query": "structural",
    "model": "llm_vlm_judgement",
    "visit_log": "web_visit",
}
_PAGES = ("text/html", "application/xhtml", "application/pdf", "text/plain", "text/csv")
_REDIRECTS = (301, 302, 303, 307, 308)


def export(summary: Summary, out: Path) -> Exported:
    """An attempt with no score is left out, since KNOWS would count its errors against the agent."""
    tasks = {task.id: task for task in summary.info.tasks}
    files, left_out = [], not_made(summary)
    for result in summary.results:
        attempt = result.attempt
        if not (result.grading and result.metrics):
            left_out.append(
                f"{attempt.task} #{attempt.repeat} has no score" + f": {result.damage}" * bool(result.damage)
            )
            continue
        try:
            visits = summary.folder.attempt(attempt.task, attempt.repeat).evidence.load().visits
        except BadInput as damage:
            left_out.append(f"{attempt.task} #{attempt.repeat} is damaged: {damage}")
            continue
        # The layout has one file for a task, so each repeat is a whole tree.
        root = out / f"repeat_{attempt.repeat}" if summary.info.options.runs > 1 else out
        name = _file_name(tasks[attempt.task])
        files.append(below(root / "results", name))
        write_json(files[-1], _result(result.grading.scorecard))
        write_json(below(root / "histories", name), _history(visits or ()))
    info = summary.info
    about = {"deskwork": info.deskwork, "agent": info.agent_name, "seed": info.seed, "judge": info.options.judge}
    write_json(out / "export.json", about | caveats(summary) | {"left_out": left_out})
    return Exported(files, left_out)


def _file_name(task: TaskInfo) -> str:
    family = task.family.replace("/", "_")
    instance = task.id.removeprefix(task.family).strip("/") or "1"
    return f"{FIRST_WORDS[task.artifact] + '_' if task.artifact else ''}{family}/instance_{instance}.json"


def _result(card: Scorecard) -> dict[str, Any]:
    counted = ((point.name, [c for c in point.checks if c.verdict != "skipped"]) for point in card.checkpoints)
    points = [_checkpoint(name, checks) for name, checks in counted if checks]
    return {
        "checkpoints": points,
        "final_score": {key: sum(point[key] for point in points) for key in ("total", "result")},
        "total_execution_time": None,
    }


def _checkpoint(name: str, checks: list[CheckResult]) -> dict[str, Any]:
    passed = sum(check.verdict == "passed" for check in checks)
    steps = [
        {
            "step_id": number,
            "name": check.name,
            "success": check.verdict == "passed",
            "details": check.reason,
            "score": int(check.verdict == "passed"),
            "max_score": 1,
            "execution_time": None,
            "category": "dependency_not_evaluated" if check.verdict == "blocked" else _CATEGORIES[check.mechanism],
        }
        for number, check in enumerate(checks, 1)
    ]
    counts = {"total_steps": len(checks), "successful_steps": passed, "failed_steps": len(checks) - passed}
    return {
        "total": len(checks),
        "result": passed,
        "name": name,
        "execution_time": None,
        "step_summary": {**counts, "steps": steps},
    }


def _history(visits: Iterable[Visit]) -> list[str]:
    """A history has no statuses, so an address in it is taken as served: those that failed stay out."""
    return [
        visit.url
        for visit in visits
        if visit.status in _REDIRECTS
        or (visit.status in (200, 203, 206, 304) and visit.content_type.startswith(_PAGES))
    ]
