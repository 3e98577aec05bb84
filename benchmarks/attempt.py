"""A whole trivial attempt with a confined agent, against Harbor's on the same image and engine."""

import json
import os
import secrets
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import TRIVIAL_RUN, run, seconds

from deskwork.box import images
from deskwork.box.engine import Engine

TARGET, ROUNDS = 20, 3
PEER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deskwork-bench/harbor/bin")
"""Where `scripts/setup.sh harbor` puts it, with podman-compose."""
OFFLINE = {"HARBOR_TELEMETRY": "0", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}


def write_task(folder: Path, engine: Engine, image: str) -> None:
    """The same work as a task of Harbor's. Like a box, its container has no network."""
    limits = (each.partition("=") for each in engine.ulimits()[1::2])
    ulimits = {name: dict.fromkeys(("soft", "hard"), int(value.partition(":")[0])) for name, _, value in limits}
    service = {"network_mode": "none", "user": "root", "ulimits": ulimits}
    files = {
        "task.toml": f'schema_version = "1.4"\n[environment]\ndocker_image = "{image}"\n',
        "instruction.md": "Make the folder ~/Documents/reports.\n",
        "environment/docker-compose.yaml": json.dumps({"services": {"main": service}}),
        "solution/solve.sh": "#!/bin/sh\nmkdir -p /home/user/Documents/reports\n",
        "tests/test.sh": "#!/bin/sh\n[ -d /home/user/Documents/reports ] && echo 1 > /logs/verifier/reward.txt\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def harbors(task: Path, out: Path, engine: Engine) -> None:
    """Run its oracle agent on the task, which must pass. Without `--no-delete` it would remove the image."""
    words = [PEER / "harbor", "run", "--path", task, "--agent", "oracle", "--env", engine.name, "--no-delete"]
    environment = os.environ | OFFLINE | {"PATH": f"{PEER}{os.pathsep}{os.environ['PATH']}"}
    if "--runtime" in engine.command:
        (settings := task.with_name("containers.conf")).write_text(f'[engine]\nruntime = "{engine.command[2]}"\n')
        environment["CONTAINERS_CONF"] = str(settings)
    done = subprocess.run([*words, "--jobs-dir", out], env=environment, capture_output=True, text=True)
    if [each.read_text().strip() for each in out.rglob("reward.txt")] != ["1"]:
        causes = "".join(each.read_text() for each in out.rglob("exception.txt"))
        raise SystemExit(f"Harbor's attempt failed: {done.stdout}{done.stderr}{causes[-2000:]}")


def main() -> int:
    """The two sides take turns."""
    if not (PEER / "harbor").exists():
        raise SystemExit("Harbor is not installed: run scripts/setup.sh harbor")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    engine, image, times = Engine.find(), f"localhost/harbor-benchmark:{secrets.token_hex(6)}", []
    engine.output("tag", images.ensure(engine).id, image)
    try:
        with TemporaryDirectory() as folder:
            write_task(task := Path(folder, "task"), engine, image)
            for number in range(ROUNDS):
                ours = seconds(partial(run, *TRIVIAL_RUN, "--out", f"{folder}/ours/{number}"))
                times.append((ours, seconds(partial(harbors, task, Path(folder, f"theirs/{number}"), engine))))
    finally:
        engine.attempt("rmi", image)
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    print(f"{'':26}{'deskwork':>10}{'Harbor':>10}{'faster':>8}{'target':>8}")
    print(f"{'a whole run of one task':26}{ours:8.2f} s{theirs:8.2f} s{theirs / ours:8.1f}{TARGET:8}")
    return int(theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
