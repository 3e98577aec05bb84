"""Store a small run in today's format, as format-N beside this file: `python tests/stored/make.py`.

A new field with a default needs no new run. Until its format is released, one may be deleted and made again. After that
it never is: later releases must open it.
"""

import subprocess
import sys
from pathlib import Path

from deskwork.runs.store.records import FORMAT

HERE = Path(__file__).resolve().parent
MOST_BYTES = 400_000


def agent(prompt, desk):
    """It solves the desktop task, and only begins the office one."""
    if any(tool["name"] == "shell" for tool in desk.tools()):
        desk.act("shell", command="mkdir Documents/reports")
        return "Done."
    desk.act("type", text="Stored for later releases. ")
    desk.act("navigate", url="https://" + site_of("office/letter/1"))
    return "Begun."


def site_of(task):
    from deskwork.suites.selection import select_one

    return select_one(task).make(0).sites[0].host


if __name__ == "__main__":
    out = HERE / f"format-{FORMAT}"
    words = ["run", "desktop/rename-folder", "office/letter/1", "--agent", "python:make:agent", "--out", out.name]
    words.append("--unconfined")  # The agent looks up its task's site.
    subprocess.run([sys.executable, "-m", "deskwork", *words], cwd=HERE, check=True)
    contents = [path.read_bytes() for path in out.rglob("*") if path.is_file()]
    assert sum(map(len, contents)) < MOST_BYTES, "it is too large to keep"
    for path in (HERE.parents[1], Path.home(), Path("/tmp/deskwork")):
        assert not any(bytes(path) in content for content in contents), f"it names {path}"
