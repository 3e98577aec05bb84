"""An attempt's transcript, as reports and exports read it. The run folder may have come from anyone."""

import os
import re
from functools import reduce
from pathlib import Path

from deskwork import masking
from deskwork.runs.store import storage
from deskwork.runs.store.folder import AttemptFolder
from deskwork.tools.transcript import Action, Call, Report, Spent

_PICTURE = re.compile(r"screens/[\w-]+\.(png|jpg)", re.ASCII)


def actions(folder: AttemptFolder) -> list[Action]:
    """Raises BadInput if a line is damaged. A last line that was cut short is left out."""
    return _lines(folder.path / "transcript.jsonl", Action)


def calls(folder: AttemptFolder) -> list[Call]:
    """The built-in agent's model calls, read in the same way.

    What an outside agent has given to `say` and `usage` comes as one call for each step, with no model and no time.
    """
    by_step: dict[int, list[Report]] = {}
    for report in _lines(folder.path / "reported.jsonl", Report):
        by_step.setdefault(report.step, []).append(report)
    return _lines(folder.path / "calls.jsonl", Call) or [_as_call(*each) for each in sorted(by_step.items())]


def _as_call(step: int, reports: list[Report]) -> Call:
    spent = reduce(Spent.plus, reports, Spent())
    return Call(
        step=step,
        role="main",
        model="",
        seconds=0,
        wait_seconds=0,
        replied=True,
        text="\n\n".join(each.text for each in reports if each.text),
        cache_read_tokens=spent.cached_tokens,
        **spent.model_dump(exclude={"cached_tokens"}),
    )


def output(folder: AttemptFolder) -> str:
    """What an outside agent wrote to standard output."""
    return _log(folder.path / "agent.stdout")


def error_output(folder: AttemptFolder) -> str:
    """What an outside agent wrote to standard error."""
    return _log(folder.path / "agent.stderr")


def _log(path: Path) -> str:
    """A link is not followed: reports get shared."""
    text = storage.read_bytes(path).decode() if path.is_file() and not path.is_symlink() else ""
    return masking.known().mask(text)  # A run of format 1 has it unmasked.


def _lines(path: Path, kind: type[storage.R]) -> list[storage.R]:
    lines = storage.read_bytes(path).split(b"\n")[:-1] if path.exists() else []
    return [storage.parse(line, kind, path) for line in lines if line.strip()]


def screens(folder: AttemptFolder) -> dict[str, Path]:
    """The pictures that are there, by the names that actions give them. Links are not followed: reports get shared."""
    place = folder.path / "screens"
    if place.is_symlink() or not place.is_dir():
        return {}
    with os.scandir(place) as entries:
        names = [f"screens/{entry.name}" for entry in entries if entry.is_file(follow_symlinks=False)]
    return {name: folder.path / name for name in names if _PICTURE.fullmatch(name)}


def media_type(picture: Path) -> str:
    return "image/jpeg" if picture.suffix == ".jpg" else f"image/{picture.suffix[1:]}"
