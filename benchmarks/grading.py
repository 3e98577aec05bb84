"""How long grading an office attempt takes with a warm reader, against one cold conversion of its deliverable to PDF.

Usage: grading.py [RUN], where RUN is a run of the reference agent on `office`. Without one, it is made first.
"""

import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from reading import converter

from deskwork.box.engine import Engine
from deskwork.llm.local import model
from deskwork.runs.grading.grader import Grader
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.folder import RunFolder
from deskwork.suites.selection import select_one

TARGET, TARGET_WITH_JUDGE = 1, 4


@contextmanager
def judge_timed() -> Iterator[list[float]]:
    """Loads the local judge, and collects the seconds of each question that is put to it."""
    chances, seconds = model.chances, []

    def timed(premise: str, hypothesis: str) -> model.Chances:
        started = time.perf_counter()
        try:
            return chances(premise, hypothesis)
        finally:
            seconds.append(time.perf_counter() - started)

    chances("It is loaded.", "It is loaded.")
    with patch.object(model, "chances", timed):
        yield seconds


def main(given: str | None = None) -> int:
    engine, times = Engine.find(), defaultdict(list)
    with (
        TemporaryDirectory() as scratch,
        Grader(engine) as grader,
        converter(engine) as convert,
        judge_timed() as judged,
    ):
        run = RunFolder(Path(given or f"{scratch}/run"))
        if not given:
            words = ["run", "office", "--agent", "reference", "--jobs", "2", "--out", str(run.path)]
            subprocess.run([sys.executable, "-m", "deskwork", *words], check=True, stdout=subprocess.DEVNULL)
        for info in run.info().tasks:
            # Each deliverable is graded once, with no stored reading or verdict, so that no cache has met it.
            source, unread = run.attempt(info.id, 1).evidence.path, shutil.ignore_patterns("readings", "judge.json")
            evidence = EvidenceFolder(shutil.copytree(source, Path(scratch, info.id), ignore=unread))
            task, file = select_one(info.id).make(run.info().seed), evidence.collected().deliverable
            conversion = convert(file.name, evidence.blobs[file.blob])
            judged.clear()
            started = time.perf_counter()
            grading = grader.grade(task, info.version, evidence)
            whole = time.perf_counter() - started
            times[info.family].append((whole - sum(judged), whole, conversion))
            assert not grading.scorecard.having("failed", "blocked", "error")
    targets = [f"ratio ≤ {each}" for each in (TARGET, TARGET_WITH_JUDGE)]
    print(f"{'family':26}{'convert':>8}{'grade':>9}{targets[0]:>11}{'with judge':>12}{targets[1]:>11}")
    missed = False
    for family, rounds in times.items():
        alone, whole, converted = map(statistics.median, zip(*rounds[1:], strict=True))  # The first loads its code.
        missed |= alone > TARGET * converted or whole > TARGET_WITH_JUDGE * converted
        print(
            f"{family:26}{converted:7.2f}s{alone:8.2f}s{alone / converted:11.2f}{whole:11.2f}s{whole / converted:11.2f}"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
