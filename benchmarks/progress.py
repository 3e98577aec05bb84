"""`report --progress` on 150 snapshots of an office attempt, against one grading of its final work."""

import io
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS))

from support.references import handed_in  # noqa: E402

from deskwork.runs.store.folder import RunFolder  # noqa: E402
from deskwork.runs.store.snapshots import Snapshots  # noqa: E402
from deskwork.suites.selection import select_one  # noqa: E402

TASK, STEPS, MOST = "office/trip-plan/3", 150, 10


def timed(*words: object) -> float:
    began = time.monotonic()
    subprocess.run([sys.executable, "-m", "deskwork", *map(str, words)], capture_output=True, check=True)
    return time.monotonic() - began


def add_snapshots(run: Path) -> None:
    """One at every step, as a slow agent leaves them: the reference's workbook, with ever more of its cells filled."""
    folder, task = RunFolder(run).attempt(TASK, 1), select_one(TASK).make(0)
    result = folder.result()
    assert task.deliverable
    assert result
    whole, snapshots = handed_in(task)[0][task.deliverable.path], Snapshots(folder.evidence)
    log = folder.evidence.load().visits or ()
    for step in range(1, STEPS + 1):
        book = openpyxl.load_workbook(io.BytesIO(whole))
        cells = [cell for row in book.worksheets[0] for cell in row]
        for cell in cells[len(cells) * step // STEPS :]:
            cell.value = None
        book.worksheets[0]["A40"] = step
        book.save(content := io.BytesIO())
        visits = sum((visit.step or 0) <= step for visit in log)
        snapshots.add("plan.xlsx", content.getvalue(), step=step, seconds=step / 10, visits=visits)
    folder.complete(result.attempt)


def main() -> int:
    with TemporaryDirectory() as scratch:
        run = Path(scratch, "run")
        timed("run", TASK, "--agent", "reference", "--out", run)
        add_snapshots(run)
        shutil.rmtree(RunFolder(run).attempt(TASK, 1).evidence.path / "readings")
        once, first, again = timed("regrade", run), *(timed("report", run, "--progress") for _ in range(2))
    print(f"one grading: {once:.1f} s; --progress: {first:.1f} s, and {again:.1f} s the second time")
    print(f"ratio: {first / once:.1f}, at most {MOST}")
    return int(first > MOST * once)


if __name__ == "__main__":
    sys.exit(main())
