"""From a new clone to the first score, with no packages, caches or images, against the first release.

It times `make run` on the last commit. It needs Podman, and the repository's history.
"""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).parent.parent
FIRST_RELEASE = "ee9adc5"
TARGET = 0.6


def first_run(commit: str, folder: Path) -> tuple[float, float]:
    """The seconds that `make run` takes, and its processor seconds outside boxes. All that it stores is in `folder`."""
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, folder / "clone"], check=True)
    subprocess.run(["git", "-C", folder / "clone", "reset", "--quiet", "--hard", commit], check=True)
    storage = f'[storage]\ndriver = "overlay"\ngraphroot = "{folder}/images"\nrunroot = "{folder}/run"\n'
    (folder / "storage.conf").write_text(storage)
    own = {"CONTAINERS_STORAGE_CONF": "storage.conf", "UV_CACHE_DIR": "uv", "PIP_CACHE_DIR": "pip"}
    unwanted = ("PYTHONDONTWRITEBYTECODE", "DOCKER_HOST", "MAKEFLAGS", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    environment |= {name: str(folder / path) for name, path in own.items()}
    started, used = time.perf_counter(), processor_seconds()
    with (folder / "log").open("w") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        failed = subprocess.run(["make", "run"], cwd=folder / "clone", env=environment, **streams).returncode
    if failed:
        raise SystemExit(f"make run failed at {commit}:\n{(folder / 'log').read_text()[-3000:]}")
    return time.perf_counter() - started, processor_seconds() - used


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def in_a_new_folder(commit: str) -> tuple[float, float]:
    with TemporaryDirectory(dir="/var/tmp") as folder:
        try:
            return first_run(commit, Path(folder))
        finally:  # Without root, the images' files belong to other users.
            subprocess.run([*(["podman", "unshare"] if os.geteuid() else []), "rm", "-rf", f"{folder}/images"])


def main() -> int:
    ours, theirs = in_a_new_folder("HEAD"), in_a_new_folder(FIRST_RELEASE)
    print(f"{'':16}{'now':>9}{FIRST_RELEASE:>10}{'ratio':>8}{'target':>8}")
    print(f"{'time':16}{ours[0]:7.0f} s{theirs[0]:8.0f} s{ours[0] / theirs[0]:8.2f}{TARGET:8}")
    print(f"{'processor time':16}{ours[1]:7.0f} s{theirs[1]:8.0f} s{ours[1] / theirs[1]:8.2f}")
    return int(ours[0] / theirs[0] > TARGET)


if __name__ == "__main__":
    sys.exit(main())
