"""The files that an agent is given, and their digests."""

import ast
import hashlib
import os
import shlex
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deskwork.agents.sandbox.rules import within

_CREDENTIALS = ("auth.json", ".credentials.json", ".env")
"""A key may be renewed before a run is resumed."""
_NO_SOURCE = (".git", "__pycache__")
_SYSTEM = tuple(map(Path, ("/bin", "/usr/bin")))


def given(agent: str) -> list[Path]:
    """The files that a `cmd:` or `python:` agent names, and the Python modules beside them that they import."""
    kind, _, rest = agent.partition(":")
    if kind == "python":
        named = list(_module_files(Path.cwd(), rest.partition(":")[0]))
        return _with_imports(named, Path.cwd())
    with suppress(ValueError):  # Starting the agent names what is wrong with its command line.
        program, *words = shlex.split(rest) if kind == "cmd" else []
        found = shutil.which(os.path.expanduser(program))
        paths = [each for word in words for each in (word, word.partition("=")[2]) if os.path.isfile(each)]
        paths += [found] if found and _is_own(Path(found)) else []
        return [each for path in map(Path, map(os.path.abspath, paths)) for each in _with_imports([path], path.parent)]
    return []


def counts(path: Path, outputs: Sequence[Path]) -> bool:
    """Whether a file may be part of an agent, and is not a credential, a log or something that runs write."""
    return not (path.name in _CREDENTIALS or path.suffix in (".log", ".pyc") or within(path, outputs))


def is_run(folder: Path) -> bool:
    """Whether deskwork has stored a run in it."""
    return (folder / "run.json").is_file() and (folder / "attempts").is_dir()


def digest(parts: Iterable[object]) -> str:
    """Of values that are the same if they are written the same."""
    return hashlib.sha256(ascii(list(parts)).encode()).hexdigest()[:12]


def file_digest(path: Path) -> str:
    """Of its content. `missing` for one that cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:12]
    return "missing"


def folder_digest(top: Path, outputs: Sequence[Path]) -> str:
    """Of the names and contents of the files that count. Links are followed, as they are when a template is copied."""
    found, seen = [], set()
    for folder, folders, names in os.walk(top, followlinks=True):
        place = Path(folder)
        if place.resolve() in seen or (place != top and (place.name in _NO_SOURCE or is_run(place))):
            folders.clear()
            continue
        seen.add(place.resolve())
        folders.sort()
        found += [place / name for name in sorted(names) if counts(place / name, outputs)]
    return digest((path.relative_to(top).as_posix(), file_digest(path)) for path in found)


def _is_own(program: Path) -> bool:
    """An interpreter, or a program of the system, is no part of the agent."""
    return not (program.name.startswith(("python", "node")) or within(program, _SYSTEM))


def _with_imports(paths: Sequence[Path], root: Path) -> list[Path]:
    found = list(paths)
    for path in found:
        found += [each for each in dict.fromkeys(_imported(path, root)) if each not in found]
    return found


def _imported(path: Path, root: Path) -> Iterator[Path]:
    with suppress(OSError, SyntaxError, ValueError, IndexError):
        for node in ast.walk(ast.parse(path.read_bytes())) if path.suffix == ".py" else ():
            if isinstance(node, ast.Import):
                yield from (file for each in node.names for file in _module_files(root, each.name))
            elif isinstance(node, ast.ImportFrom):
                base = path.parents[node.level - 1] if node.level else root
                for each in node.names:
                    yield from _module_files(base, ".".join(filter(None, [node.module, each.name])))


def _module_files(folder: Path, module: str) -> Iterator[Path]:
    """Those that importing it from this folder would run."""
    for name in module.split("."):
        yield from filter(os.path.isfile, (folder / f"{name}.py", folder / name / "__init__.py"))
        folder /= name
