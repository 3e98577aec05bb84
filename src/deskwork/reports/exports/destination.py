"""The folder that an export fills."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deskwork.errors import BadInput
from deskwork.reports.analysis.summary import Summary


@dataclass(frozen=True)
class Exported:
    files: list[Path]
    """One for each attempt that was written."""
    left_out: list[str]
    """Each attempt that was not written, with the cause."""


def caveats(run: Summary) -> dict[str, object]:
    """What every export says of the whole run, so that its scores do not travel without it."""
    return {
        "labels": run.labels,
        "unscored": len(run.unscored),
        "outstanding": run.outstanding,
        "abandoned": run.abandoned,
        "no_tool_use": run.no_tool_use and run.no_tool_use.model_dump(),
    }


def not_made(run: Summary) -> list[str]:
    made = {(result.attempt.task, result.attempt.repeat) for result in run.results}
    planned = ((task.id, repeat) for task in run.info.tasks for repeat in range(1, run.info.options.runs + 1))
    return [f"{task} #{repeat} has not been made" for task, repeat in planned if (task, repeat) not in made]


@contextmanager
def filling(folder: Path) -> Iterator[None]:
    """Make the folder, or take an empty one. If the export fails it is left empty: half a run would score wrongly."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty: choose another --out")
    except OSError as error:
        raise BadInput(f"{folder} cannot be the folder of an export: {error.strerror}") from None
    try:
        yield
    except BaseException:
        for made in folder.iterdir():
            if made.is_dir():
                shutil.rmtree(made)
            else:
                made.unlink()
        raise


def below(folder: Path, *names: str) -> Path:
    """A path in the folder. The names come from a run's records, which may have been edited."""
    path = folder.joinpath(*names)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise BadInput(f"the run names a task that would be written outside {folder}: {path}")
    return path


def write_json(path: Path, value: object) -> None:
    if path.exists():
        raise BadInput(f"two of the run's tasks would both be written to {path}: rename one")
    path.parent.mkdir(parents=True, exist_ok=True)
    # ASCII, since other people's tools often read JSON in the locale's encoding.
    path.write_text(json.dumps(value, indent=1) + "\n", "ascii")
