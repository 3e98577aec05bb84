"""From what a user types to tasks. A task's module is imported only if it is selected."""

import hashlib
import importlib
import importlib.util
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from deskwork.errors import BadInput
from deskwork.suites import desktop, live, office, projects, reads
from deskwork.tasks.family import Family
from deskwork.tasks.task import Task
from deskwork.world.levels import DEFAULT_LEVEL, split_level, with_level

SUITES = ("desktop", "office")
"""What is selected by default. `live` needs the internet and `projects` takes hours, so each has to be named."""


@dataclass(frozen=True)
class Entry:
    """A task that has not been built yet."""

    family: Family
    instance: int
    source: Path
    """The file or package that defines it."""
    own: bool = False
    """Whether it is a user's own, selected by path."""
    level: int | None = None
    """None if its family has no levels."""

    @property
    def id(self) -> str:
        return with_level(self.family.task_id(self.instance), self.level)

    def make(self, seed: int) -> Task:
        if not self.own:
            return self.family.make(self.instance, seed, self.level)
        with _blaming(self.source):
            task = self.family.make(self.instance, seed, self.level)
            _ = task.par_steps  # It runs the author's solution.
            return task


def select(selections: Sequence[str], only: str | None = None, levels: Sequence[int] | None = None) -> list[Entry]:
    """Each selection is a suite, family, task or path. `only` narrows them, as in `T1,T3` or `timezone`.

    A project is taken at each of the `levels`, or at the one in its id, or else at the default.
    """
    entries: dict[str, Entry] = {}
    for entry in (entry for selection in selections for entry in _at_levels(selection, levels)):
        if entries.setdefault(entry.id, entry).source != entry.source:
            raise BadInput(f"{entry.id} is defined twice, in {entries[entry.id].source} and in {entry.source}")
    found = list(entries.values()) if only is None else narrowed(list(entries.values()), only)
    if levels and not any(entry.level for entry in found):
        raise BadInput("--level goes with projects, and none of the selected tasks has levels")
    return found


def reselect(task_id: str, path: str | None) -> Entry | None:
    """The task that a run has stored, from the path of a user's own or else the built-in suites."""
    bare, level = split_level(task_id)
    return next((each for each in _at_levels(path or bare, [level] if level else None) if each.id == task_id), None)


def narrowed(selected: Sequence[Entry], only: str) -> list[Entry]:
    """Those that `only` names, as `--tasks` does."""
    entries, kept = {entry.id: entry for entry in selected}, set()
    for word in [word.strip() for word in only.split(",") if word.strip()] or [""]:
        forms = (word, _by_number(word), _by_number(f"live/{word}"))
        matches = {id for id in entries if any(f"/{each}/" in f"/{id}/{split_level(id)[0]}/" for each in forms)}
        if not matches:
            raise BadInput(f"--tasks names {word!r}, which is not among the selected tasks")
        kept |= matches
    return [entry for entry in entries.values() if entry.id in kept]


def select_one(selection: str, level: int | None = None) -> Entry:
    """A path that declares several tasks is followed by the one that is meant, as in `tasks.py::my/task/2`."""
    path, _, only = selection.partition("::")
    level = level or split_level(only)[1]
    first, *others = select([path], only or None, [level] if level else None)
    if others:
        example = f"{path}::{first.id}" if first.own else first.id
        raise BadInput(f"{selection} is {len(others) + 1} tasks: name one, such as {example}")
    return first


def _by_number(word: str) -> str:
    number = re.fullmatch(r"(desktop/|live/)?[Tt]?([1-8])", word)
    return f"{number[1] or 'desktop/'}{desktop.NAMES[int(number[2]) - 1]}" if number else word.rstrip("/")


def _families() -> list[str]:
    suites = {
        "desktop": desktop.NAMES,
        "office": _packages(office),
        "projects": _packages(projects),
        "live": live.NAMES,
    }
    return [f"{suite}/{name.replace('_', '-')}" for suite, names in suites.items() for name in names]


def _packages(suite: ModuleType) -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(suite.__path__) if module.ispkg)


def _at_levels(selection: str, levels: Sequence[int] | None) -> list[Entry]:
    """The lower levels first, so that a run which is cut short has finished some."""
    bare, own = (selection, None) if Path(selection).expanduser().exists() else split_level(selection)
    if own and levels and own not in levels:
        raise BadInput(f"{selection} is at level {own}, and --level names another: give only one of them")
    entries, wanted = _entries(bare), [own] if own else levels or [DEFAULT_LEVEL]
    if own and not any(entry.family.sizes for entry in entries):
        raise BadInput(f"{bare} has no levels")
    return [replace(entry, level=entry.family.settled(level)) for level in wanted for entry in entries]


def _entries(selection: str) -> list[Entry]:
    wanted = f"{_by_number(selection)}/"
    names = [name for name in _families() if f"{name}/".startswith(wanted) or wanted.startswith(f"{name}/")]
    modules = [importlib.import_module(f"deskwork.suites.{name.replace('/', '.').replace('-', '_')}") for name in names]
    if found := [entry for module in modules for entry in _declared(module) if f"{entry.id}/".startswith(wanted)]:
        return found
    path = Path(selection).expanduser()
    if not (selection and path.exists()):
        raise BadInput(f"{selection!r} is no suite, family, task or path: `deskwork tasks` lists the tasks")
    path = path.resolve()
    single = path.is_file() or (path / "__init__.py").exists()
    sources = [path] if single else sorted([*path.glob("[!_.]*.py"), *(p.parent for p in path.glob("*/__init__.py"))])
    if found := [entry for source in sources for entry in _declared(_import(source), own=True)]:
        return found
    raise BadInput(f"{selection} declares no task: a task is a function under @family")


def _declared(module: ModuleType, own: bool = False) -> list[Entry]:
    file = Path(str(module.__file__))
    source = file.parent if file.name == "__init__.py" else file
    families = [value for value in vars(module).values() if isinstance(value, Family)]
    return [Entry(family, number, source, own) for family in families for number in range(1, family.instances + 1)]


def _import(source: Path) -> ModuleType:
    name = f"deskwork_own_{hashlib.sha256(bytes(source)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, source / "__init__.py" if source.is_dir() else source)
        if not (spec and spec.loader and (source.is_dir() or source.suffix == ".py")):
            raise BadInput(f"{source} is not a Python file")
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            with _blaming(source):
                spec.loader.exec_module(sys.modules[name])
        except BadInput:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def _blaming(source: Path) -> Iterator[None]:
    """An exception in a user's task file is bad input, with its file and line."""
    try:
        with reads.watched():
            yield
    except Exception as error:  # noqa: BLE001
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(str(source))
        ]
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else source
        raise BadInput(f"{place}: {type(error).__name__}: {error}") from None
