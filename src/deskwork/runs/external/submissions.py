"""Work that was made elsewhere: what was handed in for one task, or a folder of that for many."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from deskwork.errors import BadInput
from deskwork.reader import MAX_BYTES, SUFFIXES
from deskwork.runs.external.drive import Drive
from deskwork.runs.external.histories import History, read_history
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.task import ShownText, Task
from deskwork.world.levels import split_level
from deskwork.world.log import uploads

_LINKS = (".url", ".gdoc", ".gsheet", ".gslides")
_ANSWERS = (".txt", ".md")
_HISTORIES = (".json", ".jsonl", ".har")
_NO_WORK = ("inputs", "blobs", "episode.jsonl", "__MACOSX", "Thumbs.db")
HOME = "home"
"""The folder that stands for `~`, where a task has files saved besides its deliverable."""
_MOST_SAVED = 500


@dataclass(frozen=True)
class Submission:
    name: str
    content: bytes
    histories: Sequence[History]
    saved: Mapping[str, bytes] = field(default_factory=dict)
    """Other files, by their paths under the home folder."""
    served: EvidenceFolder | None = None
    """For a project, the folder of `serve`, which holds its episode."""


@dataclass
class Sorting:
    """A folder's files, by the task that each is for."""

    deliverables: dict[str, Path] = field(default_factory=dict)
    histories: dict[str, list[Path]] = field(default_factory=dict)
    homes: dict[str, Path] = field(default_factory=dict)
    unused: list[Path] = field(default_factory=list)


def require_portable(task: Task) -> None:
    """An office task's probes look at files, which can be handed in. Other probes look at the machine."""
    shown = any(isinstance(probe, ShownText) for probe in task.probes.values())
    if task.setup or shown or (task.probes and not task.deliverable):
        raise BadInput(f"{task.id} depends on the state of its box, so it cannot be done or graded elsewhere")


def load(task: Task, source: str | Path, histories: Sequence[Path], home: Path | None, drive: Drive) -> Submission:
    read, saved = [read_history(path) for path in histories], _saved(home) if home and task.probes else {}
    return Submission(*_deliverable(task, source, drive), read, saved, _served(task, read) if task.project else None)


def _served(task: Task, histories: Sequence[History]) -> EvidenceFolder:
    """Only `serve` can have seen what was sent, ordered or asked."""
    logs = [each.path for each in histories if each.heading]
    if len(logs) != 1:
        raise BadInput(
            f"{task.id} is graded on its applications too, so give one log of `deskwork serve` as its history"
        )
    served = EvidenceFolder(logs[0].parent)
    if any(each.request.method == "POST" for one in histories for each in one.exchanges) and not served.activities():
        raise BadInput(f"{served.path / 'episode.jsonl'} is missing: keep the folder of `deskwork serve` whole")
    for file in uploads(served.activities()):
        served.blobs.verify(file.blob)
    return served


def _saved(home: Path) -> dict[str, bytes]:
    if not home.is_dir():
        raise BadInput(f"{home} is not a folder")
    paths = list(islice(home.rglob("*"), _MOST_SAVED + 1))
    files = [path for path in paths if path.is_file()]
    if len(paths) > _MOST_SAVED or sum(path.stat().st_size for path in files) > MAX_BYTES:
        raise BadInput(f"{home} holds over {_MOST_SAVED} files or {MAX_BYTES / 1e6:g} MB: give only the task's files")
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}


def _deliverable(task: Task, source: str | Path, drive: Drive) -> tuple[str, bytes]:
    """From a file, from a Google Drive address, or from a file that holds such an address."""
    path = Path(source).expanduser()
    if not task.deliverable and path.suffix.lower() not in _ANSWERS:
        raise BadInput(f"{task.id} asks for an answer, so give a .txt file that holds it, not {source}")
    if isinstance(source, str) and re.match(r"https?://|(?:docs|drive)\.google\.com/", source.strip(), re.IGNORECASE):
        return drive.fetch(source)
    if not path.is_file():
        raise BadInput(f"{source} is not a file")
    if path.suffix.lower() in _LINKS:
        return drive.fetch(_link(path))
    try:
        with path.open("rb") as file:  # One byte over the limit is enough for the reader to refuse it.
            return path.name, file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}") from None


def sort(folder: Path, tasks: Sequence[Task]) -> Sorting:
    """A file is a task's if it, or the folder that it is in, is named after the task, with or without the suite."""
    names: dict[str, list[Task]] = {"": list(tasks)}
    for each in tasks:
        ids = (each.id, split_level(each.id)[0])
        for name in {_key(form) for one in ids for form in (one, one.partition("/")[2])} - {""}:
            names.setdefault(name, []).append(each)
    owners = {name: found[0] for name, found in names.items() if len(found) == 1}
    sorting = Sorting()
    for path in _files(folder):
        place, suffix = path.relative_to(folder), path.suffix.lower()
        stem = re.sub(r"-(?:history|visits|answer)$", "", _key(str(place.with_suffix(""))))
        task = owners.get(stem) or owners.get(_key(str(place.parent)))
        if task and path.is_dir():
            sorting.homes[task.id] = path
        elif task and suffix in _HISTORIES:
            sorting.histories.setdefault(task.id, []).append(path)
        elif task and suffix in ((*SUFFIXES, *_LINKS) if task.deliverable else _ANSWERS):
            if (other := sorting.deliverables.setdefault(task.id, path)) != path:
                raise BadInput(f"{other} and {path} are both for {task.id}: keep one")
        else:
            sorting.unused.append(path)
    if not sorting.deliverables:
        first = tasks[0]
        example = first.id.replace("/", "-") + (Path(first.deliverable.path).suffix if first.deliverable else ".txt")
        raise BadInput(f"{folder} holds no deliverable that is named after one of the tasks, such as {example}")
    return sorting


def _files(folder: Path) -> Iterator[Path]:
    """And home folders. Without what `serve`, office programs and archivers leave beside the work."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name in _NO_WORK:
            continue
        if not path.is_dir() or path.name == HOME:
            yield path
        elif not (path / "run.json").exists() and not folder.resolve().is_relative_to(path.resolve()):
            yield from _files(path)


def _key(name: str) -> str:
    return "-".join(word.lstrip("0") or "0" for word in re.split(r"[/_. -]+", name.lower()) if word)


def _link(path: Path) -> str:
    """From an Internet shortcut, or from the stub that Google Drive keeps on a disk."""
    text = storage.read_bytes(path).decode()
    with suppress(ValueError, LookupError, TypeError):
        stub = json.loads(text)
        return f"https://drive.google.com/open?id={stub['doc_id']}&resourcekey={stub.get('resource_key') or ''}"
    if found := re.search(r"https?://[^\s\"<>]+", text):
        return found[0]
    raise BadInput(f"{path} holds no address of a Google Drive file")
