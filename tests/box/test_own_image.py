"""Tasks run on a user's image, which is built on ours."""

import json
import secrets
import shlex

import pytest
from support.cli import attempt, deskwork, refusal, run, script
from support.manual import example

from deskwork.box import images
from deskwork.errors import BadInput
from deskwork.writers.blanks import blank_document

PAGE = "own-application.md"
TASK = """
from deskwork.authoring import Finding, Probe, Task, check, checkpoint, family

@check("The edition is named", "content", "exact")
def named(evidence):
    return Finding(evidence.answer == evidence.probes["edition"].strip(), evidence.probes["edition"])

@family("own/edition")
def edition(world):
    return Task(
        prompt="Which edition is installed?",
        setup="edition",
        probes={"edition": Probe("edition")},
        rubric=[checkpoint("Answer", named)],
        solution=lambda do: do("shell", command="edition").strip(),
    )
"""
LETTER = """
from deskwork.authoring import Deliverable, Finding, Probe, Task, check, checkpoint, family
from deskwork.writers.blanks import blank_document

@check("It is the first edition", "content", "exact")
def is_first(evidence):
    return Finding(evidence.probes["edition"].strip() == "first", evidence.probes["edition"])

@family("own/letter")
def letter(world):
    return Task(
        prompt="Write a letter.",
        deliverable=Deliverable("~/Documents/a.docx", blank_document),
        probes={"edition": Probe("edition")},
        rubric=[checkpoint("Edition", is_first)],
        solution=lambda do: None,
    )
"""
# As an image for a service would have them.
RECIPE = """ARG BOX
FROM $BOX
USER root
COPY bin /opt/app/bin
COPY *.desktop /usr/share/applications/
RUN echo 'user ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/app
ENV PATH=/opt/app/bin:/usr/bin:/bin EDITION={edition}
WORKDIR /opt/app
ENTRYPOINT ["false"]
CMD ["--serve"]
"""


@pytest.fixture(scope="module")
def names(engine):
    """Gives new names for images, and removes them at the end."""
    given = []

    def new():
        given.append(f"localhost/own-application-test:{secrets.token_hex(6)}")
        return given[-1]

    yield new
    engine.attempt("rmi", *given)


@pytest.fixture(scope="module")
def editions(names, tmp_path_factory):
    """Two builds of an application, each as `deskwork image --json` prints it."""
    folder = tmp_path_factory.mktemp("an app")
    (folder / "bin").mkdir()
    for name, text in {"edition": 'echo "$EDITION"', "python3": "exit 1"}.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / "bin" / name).chmod(0o755)
    for name, more in {"sums": "", "console": "Categories=TerminalEmulator;", "top": "Terminal=true"}.items():
        (folder / f"{name}.desktop").write_text(f"[Desktop Entry]\nName={name}\nExec=galculator\n{more}\n")
    built = []
    for edition in ("first", "second"):
        (folder / "Dockerfile").write_text(RECIPE.format(edition=edition))
        built.append(json.loads(deskwork("image", folder, "--tag", names(), "--json").stdout))
    return built


@pytest.fixture
def task(tmp_path):
    (tmp_path / "edition.py").write_text(TASK)
    return tmp_path / "edition.py"


def test_a_run_holds_to_one_build_and_a_comparison_names_both(engine, names, editions, task, tmp_path):
    first, second = editions
    name, before, after = names(), tmp_path / "before", tmp_path / "after"
    words = [task, "--agent", "reference"]
    engine.output("tag", first["id"], name)
    report = run(before, *words, "--image", name)
    assert [(each["answer"], each["success"], each["image_id"]) for each in report["attempts"]] == [
        ("first", True, first["id"])
    ]
    assert (report["run"]["options"]["image"], report["run"]["options"]["image_id"]) == (name, first["id"])
    assert f"--image {name}" in " ".join(deskwork("report", before).stdout.split())

    engine.output("tag", second["id"], name)
    more = [*words, "--runs", 2, "--resume"]
    assert f"--image {first['id'][:12]}" in refusal("run", *more, "--out", before, "--image", name)
    assert f"image was {name}, and is now unset" in refusal("run", *more, "--out", before)
    assert f"and is now {second['name']}" in refusal("run", *more, "--out", before, "--image", second["name"])
    resumed = run(before, *more, "--image", first["id"][:12])
    assert [each["answer"] for each in resumed["attempts"]] == ["first", "first"]

    assert attempt(after, task, "reference", "--image", name)["answer"] == "second"
    compared = deskwork("compare", before, after, "--json").stdout
    assert f"differ in --image ({name} {first['id'][:12]}, {name} {second['id'][:12]})" in compared
    assert "differ in --image" not in deskwork("compare", after, after, "--json").stdout


def test_an_image_that_is_missing_or_not_built_on_ours_is_refused(engine, names, task, tmp_path):
    def labelled(label):
        (tmp_path / "Containerfile").write_text(f"FROM scratch\nLABEL {label}\n")
        engine.output("build", "--tag", name := names(), str(tmp_path))
        return name

    foreign, old = labelled("maker=other"), labelled(f"{images.LABEL}={images.REPOSITORY}:0123")
    ours, out = images.current_tag(), tmp_path / "run"
    assert deskwork("image").stdout == f"{ours}\n"
    for command in (["run", "--agent", "idle"], ["open"], ["verify"]):
        line = refusal(*command, task, "--out", out, "--image", foreign)
        assert line.endswith(f"is not built on deskwork's: build it FROM {ours}")
        assert not out.exists()
    with pytest.raises(BadInput, match=f"another release's.*again FROM {ours}"):
        images.built_on_ours(engine, old)
    for name in (names(), "", "--help", "Not A Name"):
        with pytest.raises(BadInput, match="has no image"):
            images.built_on_ours(engine, name)
    assert "go together" in refusal("image", tmp_path)
    assert "Containerfile" in refusal("image", out, "--tag", "x")
    assert "deskwork's own" in refusal("image", tmp_path, "--tag", ours)


def test_without_the_shell_route_an_image_brings_no_terminal_and_no_sudo(editions, task, tmp_path):
    task.write_text(TASK.replace('Probe("edition")', 'Probe("runuser -u user -- sudo -n true 2>&1; true")'))
    agent = script("deskwork act launch app=sums; deskwork act launch app=console 2>&1; true")
    made = attempt(tmp_path / "run", task, agent, "--image", editions[0]["name"], "--routes", "screen")
    assert "“galculator”" in made["answer"]
    assert made["answer"].endswith(
        "the apps are calc, calculator, chromium, editor, files, impress, sums, viewer, writer"
    )
    assert "Permission denied" in made["checkpoints"][0]["checks"][0]["reason"]


@pytest.mark.full
def test_an_attempt_is_opened_on_an_image(editions, task, tmp_path):
    opened = json.loads(
        deskwork("open", task, "--image", editions[1]["name"], "--out", tmp_path / "run", "--json").stdout
    )
    address = {"DESKWORK_ATTEMPT": opened["attempt"]}
    try:
        assert deskwork("act", "shell", "command=edition", env=address).stdout.strip() == "second"
    finally:
        deskwork("finish", "second", env=address)
    (made,) = json.loads(deskwork("report", tmp_path / "run", "--json").stdout)["attempts"]
    assert (made["success"], made["image_id"]) == (True, editions[1]["id"])


@pytest.mark.full
def test_work_made_elsewhere_is_probed_on_an_image(editions, tmp_path):
    (task := tmp_path / "letter.py").write_text(LETTER)
    (file := tmp_path / "a.docx").write_bytes(blank_document())
    graded = [deskwork("grade", task, file, "--image", each["name"], "--json").stdout for each in editions]
    assert [json.loads(each)["success"] for each in graded] == [True, False]


def test_gymnasium_takes_an_image(editions, task):
    from deskwork.gym import DeskEnv

    with DeskEnv(str(task), image=editions[0]["name"], observe="tree") as env:
        env.reset(seed=0)
        assert env.step({"tool": "finish", "arguments": {"answer": "first"}})[1] == 1


@pytest.mark.full
def test_a_run_that_failed_on_a_broken_build_goes_on_with_the_mended_one(engine, names, editions, task, tmp_path):
    words = [task, "reference", "--image", name := names()]
    engine.output("tag", images.ensure(engine).id, name)
    assert attempt(tmp_path / "run", *words, status=1)["status"] == "harness_error"
    engine.output("tag", editions[0]["id"], name)
    assert attempt(tmp_path / "run", *words, "--resume")["success"]


@pytest.mark.full
def test_the_example_in_the_manual(names, tmp_path):
    (folder := tmp_path / "tally").mkdir()
    files = {"Containerfile": "ARG BOX", "tally.desktop": "[Desktop", "tally.py": "tkinter", "task.py": "@family"}
    for file, text in files.items():
        (folder / file).write_text(example(PAGE, text))
    name = names()
    for line in example(PAGE, "deskwork verify").splitlines():
        words = shlex.split(
            line.replace("--tag tally", f"--tag {name}").replace("--image tally", f"--image {name}"), True
        )
        done = deskwork(*words[1:], cwd=tmp_path)
    assert "1 of 1 passed" in done.stdout
    assert attempt(tmp_path / "run", folder / "task.py", "reference", "--image", name, "--routes", "screen")["success"]
