"""deskwork as it is shipped: installed outside the checkout, and run from an empty folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from support.cli import script
from support.dockerd import dockerd
from support.namespaces import namespace

from deskwork.box import images
from deskwork.llm.local import weights

pytestmark = [pytest.mark.full, pytest.mark.timeout(1800)]

CHECKOUT = Path(__file__).parents[2]
UV = shutil.which("uv") or CHECKOUT / ".tools/bin/uv"
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
UID = 61234
RESOLUTIONS = ["lowest-direct", "highest"]
DESKTOP, OFFICE = ["desktop/timezone", "desktop/submit-form"], "office/running-log/1"
SOLVE = "deskwork act shell command='mkdir Documents/reports' >&2"
USES_OF_LIBRARIES = [
    "suites/test_released_worlds.py::test_one_task_of_each_family_is_as_released",
    "checks/values",
    "checks/test_picture_matching.py",
    "web/test_proxy.py",
    "llm/test_local_judge.py",
    "agents/test_providers.py",
    "agents/test_gym.py::test_gymnasiums_own_checker_passes",
    "agents/test_gym.py::test_an_episode_is_an_attempt_with_its_score_as_the_reward",
    "agents/test_inspect.py::test_the_command_shows_the_four_metrics_and_the_reasons",
    "agents/test_outside_agents.py::test_a_real_mcp_client_solves_a_task",
    "scale/test_ray.py::test_a_node_gets_the_real_command_line_and_the_run_folder_no_key",
    "elsewhere/test_drive.py",
]


@contextmanager
def open_folder():
    """One that any user can read, unlike pytest's."""
    with tempfile.TemporaryDirectory(prefix="deskwork-test-", dir="/var/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def install(folder, what, resolution="highest", extras=False):
    """The libraries come first, since uv takes the lowest versions only of what it is asked for by name."""
    # The system's Python if it will do, since this one may be in root's home.
    system = subprocess.run(["sh", "-c", "/usr/bin/python3 -c 'import tomllib'"]).returncode == 0
    python = "/usr/bin/python3" if system else sys.executable
    subprocess.run([UV, "venv", "--quiet", "--python", python, folder / "env"], check=True)
    pip = [UV, "pip", "install", "--quiet", "--python", folder / "env"]
    libraries = ["-r", CHECKOUT / "pyproject.toml", "--only-binary", ":all:", *["--all-extras"] * extras]
    subprocess.run([*pip, "--resolution", resolution, *libraries], check=True, cwd=folder)
    subprocess.run([*pip, what, *["pytest", "pytest-timeout", "hypothesis"] * extras], check=True, cwd=folder)
    return folder / "env/bin/deskwork"


class User(NamedTuple):
    """Someone with an installed deskwork and an empty folder. `become` goes before each of their commands."""

    program: Path
    folder: Path
    become: Sequence[str] = ()

    def deskwork(self, *words):
        env = {
            "PATH": PATH,
            "HOME": os.environ["HOME"],
            "DESKWORK_LOCAL_JUDGE": str(weights.path_of(weights.WEIGHTS).parent),
        }
        words = [*self.become, self.program, *words]
        done = subprocess.run(words, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def renames(self, shell_script, *words):
        """The attempt of this agent at desktop/rename-folder."""
        report = self.deskwork("run", "desktop/rename-folder", "--agent", script(shell_script), "--json", *words)
        return json.loads(report)["attempts"][0]


def solves_desktop_and_an_office_task(user):
    report = json.loads(user.deskwork("run", *DESKTOP, OFFICE, "--agent", "reference", "--json"))
    assert [each["success"] for each in report["attempts"]] == [True] * (len(DESKTOP) + 1), report["attempts"]
    user.deskwork("report", report["folder"], "--html", "report.html")
    assert OFFICE in (user.folder / "report.html").read_text()


def confines_an_agent(user, engine, store):
    """The same agent gets at the engine, its store and the tasks only when it is unconfined."""
    (tasks,) = user.program.parents[1].glob("lib/*/site-packages/deskwork/suites")
    agent = f"""
        {engine} exec --user user $DESKWORK_BOX true >&2 && echo engine
        [ -z "$(ls {store})" ] || echo store
        [ -z "$(ls {tasks})" ] || echo tasks
        {SOLVE}"""
    confined, free = user.renames(agent), user.renames(agent, "--unconfined")
    assert (confined["success"], confined["steps"], confined["answer"]) == (True, 1, "")
    assert (free["success"], free["steps"]) == (True, None)
    assert set(free["answer"].split()) == {"engine", "tasks", *["store"] * os.access(store, os.R_OK)}


@pytest.fixture(scope="module")
def wheel():
    with open_folder() as folder:
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, CHECKOUT], check=True)
        yield next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel):
    return install(wheel.parent, wheel)


@pytest.mark.parametrize("resolution", RESOLUTIONS)
def test_a_git_url(resolution, tmp_path):
    with open_folder() as folder:
        user = User(install(folder, f"git+{CHECKOUT.as_uri()}", resolution), tmp_path)
        solves_desktop_and_an_office_task(user)
        assert user.renames(SOLVE)["success"]


@pytest.mark.parametrize("resolution", RESOLUTIONS)
def test_a_wheel_with_every_extra(wheel, resolution, tmp_path):
    with open_folder() as folder:
        program = install(folder, wheel, resolution, extras=True)
        solves_desktop_and_an_office_task(User(program, tmp_path))
        words = [program.with_name("pytest"), "-q", "-p", "no:cacheprovider", "-m", "", *USES_OF_LIBRARIES]
        done = subprocess.run(words, cwd=CHECKOUT / "tests", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-5000:]


def copy_image(engine, load):
    with subprocess.Popen([*engine.command, "save", images.ensure(engine).tag], stdout=subprocess.PIPE) as image:
        subprocess.run([*load, "load", "-q"], stdin=image.stdout, check=True)


def test_dockers_own_engine(engine, from_wheel, tmp_path):
    with dockerd() as host:
        socket, user = host.removeprefix("unix://"), User(from_wheel, tmp_path, ["env", f"DOCKER_HOST={host}"])
        copy_image(engine, [*user.become, "docker"])
        solves_desktop_and_an_office_task(user)
        confines_an_agent(user, "docker", Path(socket).with_name("data"))
        # Docker keeps only its last 256 events, and each new tag is one.
        tags = f"http://docker/images/{images.current_tag()}/tag?repo=busy&tag=[1-300]"
        busy = f"curl --silent --fail --request POST --unix-socket {socket} '{tags}'"
        assert user.renames(f"{busy} && {SOLVE}", "--unconfined")["steps"] == 1
        for entry in ("docker exec $DESKWORK_BOX true", "docker cp /etc/passwd $DESKWORK_BOX:/tmp"):
            attempt = user.renames(f"{entry} && {busy} && {SOLVE}", "--unconfined")
            assert (attempt["success"], attempt["steps"]) == (True, None)


@contextmanager
def new_user(folder):
    """Yields the words that run a command as a user who exists only in a mount namespace. It needs root."""
    lines = {
        "passwd": f"visitor:x:{UID}:{UID}::{folder}/home:/bin/sh",
        "group": f"visitor:x:{UID}:",
        **dict.fromkeys(("subuid", "subgid"), "visitor:900000000:65536"),
    }
    for name, line in lines.items():
        (folder / name).write_text(f"{Path('/etc', name).read_text()}{line}\n")
    for name in ("home", "run", "empty"):
        (folder / name).mkdir(mode=0o700)
        os.chown(folder / name, UID, UID)
    binds = f'for name in {" ".join(lines)}; do mount --bind "$1/$name" "/etc/$name"; done'
    with namespace("mount", binds, folder) as keeper:
        try:
            yield [
                *("nsenter", f"--target={keeper}", "--mount"),
                *("setpriv", f"--reuid={UID}", f"--regid={UID}", "--clear-groups"),
                *("env", "-i", f"--chdir={folder}/empty", f"PATH={PATH}", f"HOME={folder}/home"),
                f"XDG_RUNTIME_DIR={folder}/run",
            ]
        finally:
            with suppress(OSError):  # Rootless Podman keeps one process for the user's namespace.
                os.kill(int((folder / "run/libpod/tmp/pause.pid").read_text()), signal.SIGKILL)


def test_rootless_podman(engine, from_wheel):
    def works(user):
        store = subprocess.check_output([*user.become, "podman", "info", "--format", "{{.Store.GraphRoot}}"], text=True)
        solves_desktop_and_an_office_task(user)
        confines_an_agent(user, "podman", store.strip())

    if os.geteuid():
        with open_folder() as folder:
            return works(User(from_wheel, folder))
    with open_folder() as folder, new_user(folder) as become:
        judge = shutil.copytree(weights.path_of(weights.WEIGHTS).parent, folder / "judge")
        subprocess.run(["chmod", "-R", "a+rX", judge], check=True)
        # Podman may otherwise choose a store that copies the whole image for each box.
        become += ["STORAGE_DRIVER=overlay", f"DESKWORK_LOCAL_JUDGE={judge}"]
        copy_image(engine, [*become, "podman"])
        works(User(from_wheel, folder / "empty", become))
        assert {path.stat().st_uid for path in (folder / "empty").rglob("*")} == {UID}
    return None
