"""Use deskwork as a user does: through its command."""

import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

DESKWORK = str(Path(sys.executable).with_name("deskwork"))


def deskwork(*words, status=0, env=None, cwd=None):
    done = subprocess.run(
        [DESKWORK, *map(str, words)], capture_output=True, text=True, env=os.environ | (env or {}), cwd=cwd
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def run(out, *words, status=0, **options):
    """The report of `deskwork run`."""
    return json.loads(deskwork("run", *words, "--out", out, "--json", status=status, **options).stdout)


def attempt(out, task, agent, *words, **options):
    """The one attempt of a run."""
    (only,) = run(out, task, "--agent", agent, *words, **options)["attempts"]
    return only


def refusal(*words, **options):
    """The one line with which a command refuses bad input."""
    done = deskwork(*words, status=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


def script(text):
    """An agent that is a shell script on the host."""
    return f"cmd:sh -c {shlex.quote(text)}"


def in_box(command, answer=""):
    """An agent that runs one command in the box, and gives an answer."""
    return script(f"deskwork act shell command={shlex.quote(command)} >&2; echo {shlex.quote(answer)}")


def verdicts(attempt):
    return {check["name"]: check["verdict"] for point in attempt["checkpoints"] for check in point["checks"]}


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def box_exists(engine, name):
    return engine.attempt("container", "inspect", name).returncode == 0


def marked(mark):
    """Whether a process runs whose environment holds this mark. A confined agent's process ids are its own."""
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if f"MARK={mark}".encode() in environment.read_bytes().split(b"\0"):
                return True
    return False


def process_exists(pid):
    """A zombie has ended, whether or not this machine's process 1 reaps it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")
