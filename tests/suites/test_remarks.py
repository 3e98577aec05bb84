"""In every family the reference passes, a true remark costs nothing, and a false one fails.

`remarks/FAMILY.txt` is about instance 3 at seed 41. After `@` is a slide's title, a paragraph or a sheet's name, and
the lines that follow are put there one at a time: those with `+` are true or harmless, and those with `-` are not. They
are model-labelled.
"""

from pathlib import Path

import pytest
from support.references import reference_evidence
from support.remarks import faults, with_remark

from deskwork.scoring.scorecard import grade
from deskwork.suites.selection import select_one

FILES = sorted(Path(__file__).with_name("remarks").glob("*.txt"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_remarks(reader, file):
    task = select_one(f"office/{file.stem}/3").make(41)
    evidence = reference_evidence(task, reader)
    assert [(each.name, each.reason) for each in grade(task.rubric, evidence).having("failed", "error")] == []
    near, misjudged = "", []
    for line in filter(None, file.read_text().splitlines()):
        mark, text = line[0], line[2:]
        if mark == "@":
            near = text
        elif bool(found := faults(task, with_remark(evidence, text, near))) != (mark == "-"):
            misjudged.append(f"{line} {found}")
    assert not misjudged, "\n".join(misjudged)
