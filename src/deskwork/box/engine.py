"""Podman or Docker, through its own command line."""

import logging
import os
import re
import resource
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from deskwork.errors import BadInput, HarnessError

INSTALL_HINT = "run `make setup`, or install Podman or Docker"
_log = logging.getLogger(__name__)
_roots: dict["Engine", dict[str, str]] = {}


@dataclass(frozen=True)
class Engine:
    command: tuple[str, ...]
    """The program, and the options that come before every verb."""
    runtime: str | None = None

    @classmethod
    def find(cls, docker_host: str | None = None, runtime: str | None = None) -> "Engine":
        """Docker if a host is named, here or in `DOCKER_HOST`; otherwise Podman, and failing that Docker."""
        host = docker_host or os.environ.get("DOCKER_HOST")
        if host and shutil.which("docker"):
            return cls(("docker", "--host", host), runtime)
        if docker_host:
            raise BadInput("--docker-host needs the Docker client, and `docker` is not on PATH")
        if shutil.which("podman"):
            if runtime and not shutil.which(runtime):
                raise BadInput(f"the runtime {runtime} is not installed")
            return cls(("podman", *_podman_options(runtime)), runtime)
        if shutil.which("docker") and _docker_has_engine():
            return cls(("docker",), runtime)
        raise HarnessError(f"there is no container engine: {INSTALL_HINT}")

    @property
    def name(self) -> str:
        return self.command[0]

    def environment(self) -> dict[str, str]:
        """What another program's Docker client needs to reach the same engine."""
        return {"DOCKER_HOST": self.command[2]} if self.command[1:2] == ("--host",) else {}

    def attempt(self, *arguments: str, timeout: float = 60) -> subprocess.CompletedProcess[str]:
        """Run a verb that may fail."""
        _log.debug("%s", " ".join((*self.command, *arguments)))
        try:
            return subprocess.run(
                [*self.command, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=timeout,
                start_new_session=True,
            )
        except subprocess.TimeoutExpired:
            raise HarnessError(f"{self.name} {arguments[0]} gave no answer in {timeout:g} s") from None

    def output(self, *arguments: str) -> str:
        """Run a verb that must work."""
        done = self.attempt(*arguments)
        if done.returncode:
            raise HarnessError(f"{self.name} {arguments[0]} failed: {last_line(done.stderr)}")
        return done.stdout

    def inspect_image(self, name: str) -> subprocess.CompletedProcess[str]:
        """It may fail. A local Podman is made to log its folders meanwhile, for `storage`."""
        if self.name != "podman":
            return self.attempt("image", "inspect", "--", name)
        done = self.attempt("image", "inspect", "--log-level=debug", "--", name)
        _roots[self] = dict(re.findall(r'msg="Using (graph|run) root (/[^"\\]*)"', done.stderr))
        done.stderr = re.sub(r"(?m)^time=\S+ level=(debug|info) .*\n", "", done.stderr)
        return done

    def storage(self) -> list[Path]:
        """The folders in which Podman keeps its containers' files and their state.

        `info` is the last resort: it takes a third of a second, mostly to ask which packages are installed.
        """
        if self not in _roots:
            self.inspect_image("deskwork")
        if len(_roots[self]) == 2:
            return list(map(Path, _roots[self].values()))
        return list(map(Path, self.output("info", "--format", "{{.Store.GraphRoot}}\n{{.Store.RunRoot}}").splitlines()))

    def ulimits(self) -> list[str]:
        """Podman's own defaults exceed many hosts' hard limits, and then no container starts."""
        options = []
        for name, limit, wanted in (("nofile", resource.RLIMIT_NOFILE, 16384), ("nproc", resource.RLIMIT_NPROC, 32768)):
            hard = resource.getrlimit(limit)[1]
            value = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            options += ["--ulimit", f"{name}={value}:{value}"]
        return options

    def run_options(self) -> list[str]:
        if self.name == "podman":
            return [*self.ulimits(), "--http-proxy=false"]
        return [*self.ulimits(), *(["--runtime", self.runtime] if self.runtime else [])]


def last_line(text: str) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip() and "--help" not in line]
    return lines[-1] if lines else "no message"


def _podman_options(runtime: str | None) -> list[str]:
    runtime = os.path.abspath(runtime) if runtime and os.sep in runtime else runtime  # A box starts in another folder.
    if runtime and Path(runtime).name == "runsc":
        return ["--runtime", runtime, "--runtime-flag", "ignore-cgroups", "--runtime-flag", "network=none"]
    if runtime:
        return ["--runtime", runtime]
    # crun, Podman's default, refuses a host with hybrid cgroups.
    if Path("/sys/fs/cgroup/unified").is_dir() and shutil.which("runc"):
        return ["--runtime", "runc"]
    return []


def _docker_has_engine() -> bool:
    """Whether the client is more than a client. This reads its settings and connects to nothing."""
    context = Engine(("docker",)).attempt("context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
    host = context.stdout.strip()
    return Path(host.removeprefix("unix://")).exists() if host.startswith("unix://") else bool(host)
