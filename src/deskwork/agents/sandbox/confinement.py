"""The rules for one run's outside agents, and starting a program under them."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from deskwork.agents.sandbox import bubblewrap, places, seatbelt
from deskwork.agents.sandbox.rules import WAY_OUT, Rules, Unavailable, within
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.suites import reads
from deskwork.suites.selection import Entry
from deskwork.tools.endpoint import private_root

_RUN_PARTS = ("run.json", "attempts", "abandoned", "before", "after")
_ECHOES = ("ARGS", "MAKEFLAGS", "MAKEOVERRIDES", "MFLAGS", "SUDO_COMMAND")
_start = seatbelt.start if sys.platform == "darwin" else bubblewrap.start


class Confinement:
    """Hides the tasks' source, the run folder `out` and the runs beside it, the harness and the engine.

    Make it after the tasks have been built, since what a user's tasks have read by then is hidden too.
    """

    def __init__(self, engine: Engine, entries: Sequence[Entry], out: Path | None, more: Iterable[Path] = ()) -> None:
        require()
        own = {*(entry.source for entry in entries if entry.own), *reads.files(places.python_code())}
        sources = _existing([*places.built_in_tasks(), *own])
        self._fixed = [*sources, *places.git_histories(sources), *places.engine_doors(engine), *more]
        self._out = out and out.resolve()
        self._needed = [Path.cwd()]

    def admit(self, program: Path) -> None:
        """Note a file or folder that the agent cannot start without. Raises BadInput if it has to stay hidden."""
        self._needed.append(program := program.resolve())
        if within(program, self.hidden()):
            raise BadInput(f"{program} lies with the tasks or their results, which are hidden: move it, {WAY_OUT}")

    def hidden(self) -> list[Path]:
        """As things stand now: runs come and go."""
        near = [Path.cwd(), Path.cwd() / "runs", *([self._out.parent] if self._out else [])]
        runs = _existing([*places.runs_in(near), *filter(None, [self._out])])
        paths = _existing([*self._fixed, private_root(), *(part for run in runs for part in self._parts(run))])
        known = set(paths)
        return [path for path in paths if known.isdisjoint(path.parents)]

    def start(self, words: Sequence[str], spawn: bubblewrap.Spawn, own: Rules) -> subprocess.Popen[bytes]:
        """Start a program confined. `own` names the folders that it is given."""
        return _start(lambda: self._rules(own), words, spawn)

    def _parts(self, run: Path) -> list[Path]:
        """The whole of a run folder, unless the agent itself lives in it, as with `--out .`."""
        if not any(path.is_relative_to(run) for path in self._needed):
            return [run]
        if run == self._out and (run / "run.json").exists():
            (run / "abandoned").mkdir(exist_ok=True)  # What is made later would not be covered.
        return [run / name for name in _RUN_PARTS]

    def _rules(self, own: Rules) -> Rules:
        hidden = self.hidden()
        code = _existing([*places.python_code(), *places.system_code()])
        return replace(
            own,
            hidden=hidden,
            private=_existing(places.terminal_servers()),
            read_only=[*(path for path in code if not within(path, hidden)), *_existing(own.read_only)],
            writable=_existing(own.writable),
        )


def without_seed(environment: Mapping[str, str]) -> dict[str, str]:
    """`make` and `sudo` copy the harness's command line into variables. These are left out if it gives the seed."""
    return {name: value for name, value in environment.items() if "--seed" not in value or name not in _ECHOES}


def require() -> None:
    """Raise Unavailable unless a program can be confined on this machine."""

    def spawn(words: Sequence[str], descriptors: Sequence[int]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(words, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, pass_fds=descriptors)

    process = _start(Rules, ["/bin/sh", "-c", ":"], spawn)
    words = process.communicate()[1].decode(errors="replace").strip()
    if process.returncode:
        raise Unavailable(f"a confined program does not run ({words})", "run deskwork outside any other sandbox")


def _existing(paths: Iterable[Path]) -> list[Path]:
    return sorted({Path(os.path.realpath(path)) for path in paths if os.path.exists(path)})
