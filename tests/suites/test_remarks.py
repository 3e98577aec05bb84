"""In every family the reference passes, a true remark costs nothing, and a false one fails.

`remarks/FAMILY.txt` is about instance 3 at seed 41. After `@` is a slide's title, a paragraph or a sheet's name, and
the lines that follow are put there one at a time: those with `+` are true or harmless, and those with `-` are not. They
are model-labelled. A line such as `= 5 88` begins a further part, about that instance and seed, for the full suite.
"""

import re
from pathlib import Path

import pytest
from support.references import reference_evidence
from support.remarks import faults, with_remark

from deskwork.scoring.scorecard import grade
from deskwork.suites.selection import select_one

FILES = sorted(Path(__file__).with_name("remarks").glob("*.txt"))


def _parts():
    for file in FILES:
        first, *others = re.split(r"^= (\d+) (\d+)$", file.read_text(), flags=re.MULTILINE)
        yield pytest.param(f"office/{file.stem}/3", 41, first, id=file.stem)
        for instance, seed, lines in zip(others[::3], others[1::3], others[2::3], strict=True):
            task_id = f"office/{file.stem}/{instance}"
            yield pytest.param(task_id, int(seed), lines, id=f"{file.stem}-{instance}-{seed}", marks=pytest.mark.full)


@pytest.mark.parametrize(("task_id", "seed", "lines"), list(_parts()))
def test_remarks(reader, task_id, seed, lines):
    task = select_one(task_id).make(seed)
    evidence = reference_evidence(task, reader)
    assert [(each.name, each.reason) for each in grade(task.rubric, evidence).having("failed", "error")] == []
    near, misjudged = "", []
    for line in filter(None, lines.splitlines()):
        mark, text = line[0], line[2:]
        if mark == "@":
            near = text
        elif bool(found := faults(task, with_remark(evidence, text, near))) != (mark == "-"):
            misjudged.append(f"{line} {found}")
    assert not misjudged, "\n".join(misjudged)
