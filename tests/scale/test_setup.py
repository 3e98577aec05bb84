"""What `make` installs, and whether the lock can be installed on every machine that deskwork supports."""

import os
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import pytest

from deskwork import extras
from deskwork.errors import BadInput

CHECKOUT = Path(__file__).parents[2]
UV = shutil.which("uv") or CHECKOUT / ".tools/bin/uv"
PLATFORMS = ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin"]


@pytest.mark.parametrize(
    "python", [*(pytest.param(f"3.{minor}", marks=pytest.mark.full) for minor in range(11, 15)), "3.15"]
)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_has_a_wheel_for_all_that_setup_installs(python, platform, tmp_path):
    machine = ["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"]
    wanted = ["-r", "pyproject.toml", "--all-extras", "--group", "dev", "-c", "requirements.lock", "--require-hashes"]
    words = [UV, "pip", "install", "--dry-run", "--target", tmp_path, *machine, *wanted]
    done = subprocess.run(words, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (" + ray==" in done.stderr) == (python != "3.15" and platform != "x86_64-apple-darwin")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["run"], ""),
        (["run", "AGENT=cmd:bot --model model-x {prompt}", "ARGS=--runtime runsc"], ""),
        (["run", "AGENT=model:anthropic:x"], "models"),
        (["run", "ARGS=--judge openai:x --ray auto"], "models ray"),
        (["run", "ARGS=--credentials key.json", "EXTRAS=gym"], "drive gym"),
        (["setup"], "all"),
        (["setup", "EXTRAS=gym"], "gym"),
        (["lint"], "all dev"),
    ],
)
def test_make_asks_only_for_what_its_command_needs(words, expected):
    outside_make = {"PATH": os.environ["PATH"]}
    shown = subprocess.check_output(["make", "--dry-run", *words], cwd=CHECKOUT, env=outside_make, text=True)
    assert shown.split("'")[1].split() == expected.split()


def test_an_old_library_is_not_called_missing(monkeypatch):
    extras.require("models", "the judge")
    monkeypatch.setattr(extras, "_fault", extras._fault.__wrapped__)
    monkeypatch.setattr(metadata, "version", lambda name: "1.0.3")
    with pytest.raises(BadInput, match=r"pydantic-ai-slim 1\.0\.3 is too old .*make setup EXTRAS=models"):
        extras.require("models", "the judge")
