"""An attempt's transcript, as reports and exports read it. The run folder may have come from anyone."""

import os
import re
from pathlib import Path

from deskwork import masking
from deskwork.runs import storage
from deskwork.runs.folder import AttemptFolder
from deskwork.tools.transcript import Action, Call

_PICTURE = re.compile(r"screens/[\w-]+\.(png|jpg)", re.ASCII)


def actions(folder: AttemptFolder) -> list[Action]:
    """Raises BadInput if a line is damaged. A last line that was cut short is left out."""
    return _lines(folder.path / "transcript.jsonl", Action)


def calls(folder: AttemptFolder) -> list[Call]:
    """The built-in agent's model calls, read in the same way."""
    return _lines(folder.path / "calls.jsonl", Call)


def error_output(folder: AttemptFolder) -> str:
    """What an outside agent wrote to standard error. A link is not followed: reports get shared."""
    path = folder.path / "agent.stderr"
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
