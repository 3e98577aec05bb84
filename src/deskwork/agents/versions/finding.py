"""Find out an agent's version, from its files and from git."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deskwork.agents.choice import is_named, is_outside
from deskwork.agents.versions import files
from deskwork.agents.versions.code import code_digest
from deskwork.agents.versions.record import AgentVersion
from deskwork.tools.faults import writable

_SOURCE = {".py", ".js", ".mjs", ".ts", ".sh", ".md", ".txt", ".toml", ".yaml", ".yml", ".json", ".j2", ".jinja"}
_MOST_UNTRACKED = 1000


def version_of(agent: object, template: Path | None, outputs: Sequence[Path]) -> AgentVersion | None:
    """Of a value of `--agent`, or a function. None for deskwork's own agents. Runs write to the `outputs`."""
    if not isinstance(agent, str):
        return AgentVersion(code=code_digest(agent), **_repository([Path.cwd()], outputs))
    if not is_outside(agent):
        return None
    given = [path for path in files.given(agent) if files.counts(path, outputs)]
    digests = {_shown(path): files.file_digest(path) for path in given}
    digests |= {_shown(template): files.folder_digest(template, outputs)} if template else {}
    if is_named(agent):
        from deskwork.agents.named.agent import release

        return AgentVersion(files=digests, release=release(agent))
    places = [*(path.parent for path in given), *filter(None, [template]), Path.cwd()]
    return AgentVersion(files=digests, **_repository(places, outputs))


def _repository(places: Sequence[Path], outputs: Sequence[Path]) -> dict[str, Any]:
    """The commit and the uncommitted changes of the first repository that holds one of these folders."""
    roots = (each for place in places for each in (place, *place.parents) if os.path.exists(each / ".git"))
    root = next(roots, None)
    if not (root and shutil.which("git") and (commit := _git(root, "rev-parse", "--verify", "HEAD").strip())):
        return {}
    tracked = _listed(root, outputs, "diff", "--name-only", "--no-renames", "-z", "HEAD")
    others = _listed(root, outputs, "ls-files", "--others", "--exclude-standard", "-z")
    # An empty file may be where the shell sends this very command's output.
    sources = [path for path in others if path.suffix in _SOURCE and path.is_file() and path.stat().st_size]
    changed, untracked = (
        {writable(path.relative_to(root).as_posix()): files.file_digest(path) for path in paths}
        for paths in (tracked, sources[:_MOST_UNTRACKED])
    )
    changes = files.digest([changed, untracked]) if changed or untracked else None
    return {"commit": commit, "changes": changes, "changed": changed, "untracked": untracked}


def _listed(root: Path, outputs: Sequence[Path], *words: str) -> list[Path]:
    paths = [root / name for name in _git(root, *words).split("\0") if name]
    runs = [path.parent for path in paths if path.name == "run.json" and files.is_run(path.parent)]
    skipped = {*runs, *outputs}
    return [path for path in paths if files.counts(path, ()) and skipped.isdisjoint(path.parents)]


def _git(root: Path, *words: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(root), *words]
    return os.fsdecode(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout)


def _shown(path: Path) -> str:
    return writable(str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path))
