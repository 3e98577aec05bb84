"""Read KNOWS result files, and measure them by KNOWS's own points."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from deskwork.errors import BadInput
from deskwork.runs.store import storage
from deskwork.scoring.metrics import Metrics, over_tasks
from deskwork.tasks.task import Kind

FIRST_WORDS: dict[Kind, str] = {"document": "docs", "workbook": "sheets", "deck": "slides"}
"""A family's first word is its kind of artifact."""


class _Foreign(BaseModel):
    """The fields that decide the metrics. The format is not ours, so others are ignored."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False, defer_build=True)


class _Step(_Foreign):
    success: bool
    category: str | None = None


class _Steps(_Foreign):
    steps: list[_Step]
    total_steps: float | None = None
    successful_steps: float | None = None


class _Checkpoint(_Foreign):
    total: float = Field(gt=0)
    result: float = Field(ge=0)
    step_summary: _Steps


class _Result(_Foreign):
    checkpoints: list[_Checkpoint] = Field(min_length=1)


@dataclass(frozen=True)
class Scored:
    path: Path
    task: str
    """Files with the same task are its repeats."""
    artifact: Kind | None
    metrics: Metrics
    warnings: list[str]


def score(paths: Sequence[Path]) -> list[Scored]:
    """Each path is a result file or a folder of them. A file that is named twice counts once."""
    files = {os.path.abspath(file): file for path in paths for file in _files(path)}
    return [_scored(file) for file in files.values()]


def overall(files: Sequence[Scored]) -> Metrics | None:
    return over_tasks((file.task, file.metrics) for file in files)


def by_artifact(files: Sequence[Scored]) -> dict[Kind, Metrics]:
    found = {kind: overall([file for file in files if file.artifact == kind]) for kind in FIRST_WORDS}
    return {kind: metrics for kind, metrics in found.items() if metrics}


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(_json_files(path))
    # Beside a results folder lie other things, such as a description of the run.
    results = [file for file in found if "results" in file.relative_to(path).parts]
    if not found:
        raise BadInput(f"{path} holds no result files, such as results/FAMILY/instance_1.json")
    return found if path.resolve().name == "results" else results or found


def _json_files(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Links are followed, since a family that is passed over would change the mean."""
    if folder.resolve() in above:
        return
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError as error:
        raise BadInput(f"{folder} cannot be read: {error.strerror}") from None
    for entry in entries:
        if entry.is_dir():
            if entry.name != "histories":
                yield from _json_files(entry, above | {folder.resolve()})
        elif entry.suffix.lower() == ".json":
            yield entry


def _scored(path: Path) -> Scored:
    points = _parse(path).checkpoints
    warnings, passes = [], []
    for number, point in enumerate(points, 1):
        if point.result > point.total:
            raise _malformed(path, f"checkpoint {number} earns {point.result:g} points of only {point.total:g}")
        summary = point.step_summary
        passed = [step.success and step.category != "execution_error" for step in summary.steps]
        if summary.total_steps not in (None, len(passed)) or summary.successful_steps not in (None, sum(passed)):
            warnings.append(f"checkpoint {number} has counts that differ from its steps, and the steps are used")
        passes += passed
    if not passes:
        raise _malformed(path, "it has no steps")
    full = [point.result == point.total for point in points]
    acf = fmean(point.result / point.total for point in points)
    whole = Path(os.path.abspath(path))
    family = whole.parent.name
    return Scored(
        path=path,
        task=f"{family}/{whole.stem}" if re.fullmatch(r"instance_\d+", whole.stem) else str(path),
        artifact=next((kind for kind, word in FIRST_WORDS.items() if family.startswith(f"{word}_")), None),
        metrics=Metrics(sr=all(full), asc=fmean(full), acf=acf, sf=fmean(passes)),
        warnings=warnings,
    )


def _parse(path: Path) -> _Result:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        for key, value in pairs:
            if key in seen and seen[key] != value:
                raise _malformed(path, f"one object gives {key!r} two values")
            seen[key] = value
        return seen

    text = storage.read_bytes(path).decode()
    if not text.strip():
        raise _malformed(path, "it is empty")
    try:
        value = json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise _malformed(path, f"it is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise _malformed(path, "it is not a JSON object with checkpoints")
    try:
        return _Result.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])[1:]
        if first["type"] == "missing":
            raise _malformed(path, f"{place} is missing") from None
        cause = "should be an object" if first["type"] == "model_type" else first["msg"].removeprefix("Input ")
        raise _malformed(path, f"{place} is {json.dumps(first['input']):.40}: {cause}") from None


def _malformed(path: Path, cause: str) -> BadInput:
    return BadInput(f"{path} is not a KNOWS result: {cause}")
