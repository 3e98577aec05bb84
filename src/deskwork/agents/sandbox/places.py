"""Where on this machine the answers lie, and the ways to the container engine."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from deskwork.agents.sandbox.rules import WAY_OUT, within
from deskwork.box.engine import Engine
from deskwork.errors import BadInput

PACKAGE = Path(__file__).resolve().parents[2]
_TASK_FOLDERS = ("suites", "starters")
_MOST_RUNS = 1000
"""Of the earlier runs, the newest so many are hidden: bubblewrap takes only so many arguments."""
_ENGINE_STATE = ("podman", "libpod", "containers", "runc", "crun", "runsc", "docker", "docker.sock", "containerd")
_SERVICE_MANAGERS = ("systemd/private", "dbus/system_bus_socket", "bus")
"""They would start a program outside the sandbox for whoever asks."""


def built_in_tasks() -> Iterator[Path]:
    """The suites' source, here and in the clone that deskwork was installed from, with that clone's tests of them."""
    yield from (PACKAGE / name for name in _TASK_FOLDERS)
    origin = json.loads(metadata.distribution("deskwork").read_text("direct_url.json") or "{}").get("url", "")
    if origin.startswith("file:"):
        clone = Path(unquote(urlsplit(origin).path))
        yield from (clone / "src/deskwork" / name for name in _TASK_FOLDERS)
        tests = (clone / "tests" / name for name in ("suites", "projects", "stored"))
        yield from (each for each in tests if not within(Path.cwd(), [each]))
        yield from [clone] if clone.is_file() else []


def git_histories(sources: Iterable[Path]) -> Iterator[Path]:
    """The object stores of the repositories that track any of these files or folders."""
    tracked: dict[Path, list[str]] = {}
    for source in sources:
        if root := next((each for each in (source, *source.parents) if (each / ".git").exists()), None):
            tracked.setdefault(root, []).append(str(source))
    for root, paths in tracked.items() if shutil.which("git") else ():
        if _git(root, "rev-list", "--all", "--max-count=1", "--", *paths) or _git(root, "ls-files", "--", *paths):
            yield root / _git(root, "rev-parse", "--git-path", "objects")


def _git(root: Path, *words: str) -> str:
    command = ["git", "--literal-pathspecs", "-C", str(root), *words]
    return os.fsdecode(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout.strip())


def runs_in(folders: Iterable[Path]) -> list[Path]:
    """The run folders that lie directly in any of these, whether of one agent or of two."""
    found = {}
    for marker in (each for folder in folders for each in _markers(folder)):
        with suppress(OSError):
            if (marker.parent / "attempts").is_dir():
                found[marker.parent] = marker.stat().st_mtime
    return sorted(found, key=found.__getitem__)[-_MOST_RUNS:]


def _markers(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for child in folder.iterdir():
            yield from (child / name for name in ("run.json", "before/run.json", "after/run.json"))


def engine_doors(engine: Engine) -> Iterator[Path]:
    """The sockets and the storage of this engine, and of any other in its usual place.

    Raises BadInput for an engine that is reached over the network, which the agent keeps.
    """
    home, data = Path.home(), Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    for folder in (Path("/run"), Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}")):
        yield from (folder / name for name in (*_ENGINE_STATE, *_SERVICE_MANAGERS))
    yield from (folder / name for folder in (Path("/var/lib"), data) for name in ("containers", "docker", "containerd"))
    yield from (home / name for name in (".docker/run", ".docker/desktop", ".colima", ".orbstack/run"))
    yield Path("/var/run/docker.sock")
    named = [os.environ.get(name, "") for name in ("DOCKER_HOST", "CONTAINER_HOST")]
    if engine.name == "podman":
        address = named[1]
        yield from engine.storage()
    else:
        current = ("context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
        address = engine.environment().get("DOCKER_HOST") or engine.output(*current).strip()
        if address.startswith("unix://"):
            yield from map(Path, engine.output("info", "--format", "{{.DockerRootDir}}").splitlines())
    if address and not address.startswith("unix://"):
        raise BadInput(
            f"the agent keeps its network, so it cannot be kept from an engine that is reached by "
            f"{address.partition('://')[0]}: use an engine on a Unix socket, {WAY_OUT}"
        )
    yield from (Path(each.removeprefix("unix://")) for each in (address, *named) if each.startswith("unix://"))


def terminal_servers() -> list[Path]:
    """The sockets through which tmux and screen would type into the user's own shells."""
    return [Path(os.environ.get("TMUX_TMPDIR") or "/tmp", f"tmux-{os.getuid()}"), Path("/run/screen")]


def python_code() -> list[Path]:
    """Where the harness's own code is: deskwork, Python and the installed packages."""
    paths = sysconfig.get_paths()
    libraries = [paths[name] for name in ("stdlib", "purelib", "platlib", "scripts")]
    return [PACKAGE.parent, Path(sys.prefix, "pyvenv.cfg"), *map(Path, (*libraries, site.getusersitepackages()))]


def system_code() -> list[Path]:
    """The system's programs and settings, which root could otherwise change, and the user's settings of the engine."""
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return [*map(Path, ("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64")), settings / "containers"]
