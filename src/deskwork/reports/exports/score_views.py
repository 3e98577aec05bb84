"""What `deskwork score` prints."""

from collections.abc import Sequence
from typing import Any

from deskwork.reports.exports.knows_scores import Scored, by_artifact, overall
from deskwork.reports.text.console import console, plain, table


def as_json(files: Sequence[Scored]) -> dict[str, Any]:
    metrics = overall(files)
    return {
        "metrics": metrics and metrics.model_dump(),
        "tasks": len({file.task for file in files}),
        "by_artifact": {kind: each.model_dump() for kind, each in by_artifact(files).items()},
        "files": [
            {"path": str(f.path), "task": f.task, "metrics": f.metrics.model_dump(), "warnings": f.warnings}
            for f in files
        ],
    }


def print_scores(files: Sequence[Scored]) -> None:
    tasks = len({file.task for file in files})
    rows = table(["task"], ["SR", "ASC", "ACF", "SF"])
    for file in files:
        name = file.task if tasks == len(files) else str(file.path)
        rows.add_row(plain(name), *(f"{value:.1%}" for _, value in file.metrics))
    rows.add_section()
    whole = f"{tasks} task{'s' * (tasks > 1)}" + f" in {len(files)} files, repeats averaged" * (tasks < len(files))
    for name, metrics in [*by_artifact(files).items(), (whole, overall(files))]:
        rows.add_row(name, *(f"{value:.1%}" for _, value in metrics or ()), style="bold" if name == whole else "")
    console().print(rows)
