"""How long grading an office attempt takes with a warm reader, against one cold conversion of its deliverable to PDF.

Usage: grading.py [RUN], where RUN is a run of the reference agent on `office`. Without one, it is made first.
"""

import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from reading import converter

from deskwork.box.engine import Engine
from deskwork.runs.grading.grader import Grader
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.folder import RunFolder
from deskwork.suites.selection import select_one


def main(given: str | None = None) -> int:
    engine, times = Engine.find(), defaultdict(list)
    with TemporaryDirectory() as scratch, Grader(engine) as grader, converter(engine) as convert:
        run = RunFolder(Path(given or f"{scratch}/run"))
        if not given:
            words = ["run", "office", "--agent", "reference", "--jobs", "2", "--out", str(run.path)]
            subprocess.run([sys.executable, "-m", "deskwork", *words], check=True, stdout=subprocess.DEVNULL)
        for info in run.info().tasks:
            # Each deliverable is graded once, with no stored reading, so that no cache has met it.
            source, unread = run.attempt(info.id, 1).evidence.path, shutil.ignore_patterns("readings")
            evidence = EvidenceFolder(shutil.copytree(source, Path(scratch, info.id), ignore=unread))
            task, file = select_one(info.id).make(run.info().seed), evidence.collected().deliverable
            conversion = convert(file.name, evidence.blobs[file.blob])
            started = time.perf_counter()
            grading = grader.grade(task, info.version, evidence)
            times[info.family].append((time.perf_counter() - started, conversion))
            assert not grading.scorecard.having("failed", "blocked", "error")
    print(f"{'family':22}{'grade':>9}{'convert':>10}{'ratio':>8}{'target':>8}")
    ratios = []
    for family, pairs in times.items():
        graded, converted = map(statistics.median, zip(*pairs[1:], strict=True))  # The first warms the reader.
        ratios.append(graded / converted)
        print(f"{family:22}{graded:8.2f}s{converted:9.2f}s{ratios[-1]:8.2f}{1:8g}")
    return 0 if max(ratios) <= 1 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
