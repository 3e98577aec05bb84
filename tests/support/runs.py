"""Run folders made of the real records, without a box.

An attempt's verdicts are a string, a letter a check and a space between checkpoints: "pp pf" has two checkpoints,
and its last check failed. The letters are those of VERDICTS. Capitals mark checks that need a judge.
"""

import random
from datetime import UTC, datetime
from typing import get_args

from deskwork.reports.analysis.summary import Summary
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Attempt, Grading, Options, RunInfo, Seconds, TaskInfo
from deskwork.scoring.rubric import CheckType
from deskwork.scoring.scorecard import CheckpointResult, CheckResult, Scorecard

VERDICTS = {"p": "passed", "f": "failed", "b": "blocked", "e": "error", "s": "skipped"}
STARTED = datetime(2025, 3, 1, 9, tzinfo=UTC)
TYPES = get_args(CheckType)


def task_info(task, **changes):
    """A task under office/ has a deliverable, and a last part that is a number makes it one of a family."""
    office, (family, _, last) = task.startswith("office/"), task.rpartition("/")
    usual = {
        "id": task,
        "family": family if last.isdecimal() else task,
        "version": "v1",
        "path": None,
        "prompt": f"Do {task}.",
        "artifact": "workbook" if office else None,
        "domain": "film" if office else "files",
        "routes": ("screen", "browser") if office else ("shell", "screen", "browser"),
        "expected_routes": ("screen", "browser") if office else ("shell",),
        "max_steps": 100,
        "timeout_seconds": 600,
    }
    return TaskInfo(**usual | changes)


def scorecard(verdicts, reason="C7: expected 142 minutes, found 124", name="check"):
    def check(point, number, letter):
        return CheckResult(
            name=f"{name} {point}.{number}",
            type=TYPES[(number - 1) % len(TYPES)],
            mechanism="model" if letter.isupper() else "exact",
            verdict=VERDICTS[letter.lower()],
            reason="found it" if letter in "pP" else reason,
        )

    return Scorecard(
        checkpoints=tuple(
            CheckpointResult(name=f"part {n}", checks=tuple(check(n, *each) for each in enumerate(letters, 1)))
            for n, letters in enumerate(verdicts.split(), 1)
        )
    )


def seconds(model=6.0, tools=3.0, harness=1.0):
    return Seconds(total=model + tools + harness, model=model, tools=tools, harness=harness)


def tried(verdicts, **changes):
    """An attempt with other fields than the usual. `verdicts` is a string, a Scorecard, or None for a harness error."""
    return verdicts, changes


def write_run(path, attempts, *, agent="agent", seed=0, judge=None, grader="g1", runs=None, tasks=None, **options):
    """`attempts` maps each task to its repeats: verdicts, or `tried`. `tasks` holds changes to each TaskInfo."""
    folder = RunFolder(path)
    infos = tuple(task_info(task, **(tasks or {}).get(task, {})) for task in attempts)
    options = Options(runs=runs or max(map(len, attempts.values())), judge=judge, **options)
    usual = {"deskwork": "0", "started": STARTED, "engine": "podman", "image": "box"}
    folder.save(RunInfo(agent=agent, seed=seed, options=options, tasks=infos, **usual))
    for info in infos:
        for repeat, each in enumerate(attempts[info.id], 1):
            verdicts, changes = each if isinstance(each, tuple) else (each, {})
            fields = {
                "status": "finished" if verdicts else "harness_error",
                "cause": "" if verdicts else "the box stopped",
                "steps": 5,
                "route_switches": 0,
                "actions": dict.fromkeys(info.expected_routes[:1], 5),
                "seconds": seconds(),
            }
            place = folder.attempt(info.id, repeat).path
            attempt = Attempt(task=info.id, repeat=repeat, started=STARTED, image_id="box", **fields | changes)
            _write(place / "attempt.json", attempt)
            if verdicts:
                card = scorecard(verdicts) if isinstance(verdicts, str) else verdicts
                grading = Grading(deskwork="0", grader=grader, task_version=info.version, judge=judge, scorecard=card)
                _write(place / "scorecards" / "1.json", grading)
    return Summary.of(folder)


def office_run(path, *, families=22, instances=5, repeats=1, skill=0.7, seed=0, agent="agent"):
    """A seeded run of the office suite's size: 25 checks in 5 checkpoints for each attempt."""
    chance = random.Random(seed)

    def attempt(family):
        rate = skill + 0.25 * (family % 3 - 1)
        verdicts = " ".join("".join("p" if chance.random() < rate else "f" for _ in range(5)) for _ in range(5))
        steps = chance.randint(40, 150)
        reason = f"C{chance.randint(2, 99)}: expected the running time of the film, 142 minutes, found {steps}"
        return tried(
            scorecard(verdicts, reason, name=f"the table of family {family} holds fact"),
            answer="The workbook is saved, with every film that fits. " * 4,
            steps=steps,
            route_switches=steps // 9,
            actions={"screen": steps - steps // 3, "browser": steps // 3},
            seconds=seconds(round(steps * chance.uniform(2, 5), 3), steps / 4, 4),
            tokens=steps * 3000,
            cost_usd=steps / 100,
        )

    names = {f"office/family-{f:02}/{n}": f for f in range(families) for n in range(1, instances + 1)}
    kinds = ("document", "workbook", "deck")
    return write_run(
        path,
        {name: [attempt(family) for _ in range(repeats)] for name, family in names.items()},
        agent=agent,
        tasks={name: {"artifact": kinds[f % 3], "domain": f"domain-{f % 7}"} for name, f in names.items()},
    )


def _write(path, record):
    """As the folder would, without waiting for the disk after each of thousands of files."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record.model_dump_json(indent=1), "utf-8")
