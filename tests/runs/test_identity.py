"""Old work is never graded, resumed or paired against other facts, and damaged evidence is never scored."""

import gzip
import io
import json
import shutil
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support.cli import deskwork, refusal, run

from deskwork.runs.identity import world
from deskwork.runs.identity.content import file_digest
from deskwork.suites.office import names
from deskwork.suites.selection import select, select_one

TASK = """
import sys
from pathlib import Path
from deskwork.authoring import File, Finding, Probe, Task, check, checkpoint, family
from deskwork.tasks.site import Response
from deskwork.web.sites.website import Website

sys.path.insert(0, str(Path(__file__).parent))
sys.dont_write_bytecode = True
import facts

def till(request):
    return Response(facts.BEHIND_FORM.encode() if request.form.get("item") == "tea" else b"What?")

@family("own/shop")
def task(world):
    @check("The price is given", "content", "exact")
    def price(evidence):
        return Finding(evidence.answer == facts.WANTED and len(evidence.visits) == 2, evidence.answer)

    def solve(do):
        do("shell", command="curl -s https://shop.example/")
        return do("shell", command="curl -s -d item=tea https://shop.example/till")

    pages = {"/": "<a href=/hours>Hours</a>", "/hours": facts.ON_PAGE, "/till": till}
    return Task(
        prompt="What does tea cost?",
        files=[File("~/list", facts.IN_FILE.encode())],
        setup=f": {facts.IN_SETUP}",
        probes={"list": Probe(facts.PROBE)},
        sites=[Website("shop.example", pages)],
        rubric=[checkpoint("Price", price)],
        solution=solve,
    )
"""
FACTS = {
    "IN_FILE": "tea",
    "IN_SETUP": "a",
    "ON_PAGE": "9 to 5",
    "BEHIND_FORM": "4.20",
    "WANTED": "4.20",
    "PROBE": "cat ~/list",
}
WORDS = ["--agent", "reference", "--runs", 2]


def write_facts(home, **changes):
    (home / "facts.py").write_text("".join(f"{name} = {value!r}\n" for name, value in (FACTS | changes).items()))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("shop")
    (home / "task.py").write_text(TASK)
    write_facts(home)
    assert run(home / "run", home / "task.py", *WORDS)["metrics"]["sr"] == 1
    return home


@pytest.fixture
def out(made, tmp_path):
    write_facts(made)
    return shutil.copytree(made / "run", tmp_path / "run")


def as_format_1(out):
    """Without what format 2 has added."""
    info = json.loads((out / "run.json").read_text())
    tasks = [{key: value for key, value in task.items() if key not in ("world", "probes")} for task in info["tasks"]]
    (out / "run.json").write_text(json.dumps(info | {"format": 1, "tasks": tasks}))
    for path in out.glob("attempts/**/attempt.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"evidence": None}))


def cards(out):
    return len(list(out.glob("attempts/**/scorecards/*")))


@pytest.mark.parametrize(
    ("fact", "named"),
    [
        ("IN_FILE", "starting files"),
        ("IN_SETUP", "set-up"),
        ("ON_PAGE", "sites"),
        ("BEHIND_FORM", "shop.example/till"),
        ("PROBE", "probe 'list'"),
    ],
)
def test_a_fact_from_a_helper_module_changes_and_the_run_is_neither_regraded_nor_resumed(made, out, fact, named):
    write_facts(made, **{fact: "true"})
    assert named in refusal("regrade", out)
    assert named in refusal("run", made / "task.py", *WORDS[:-1], 3, "--out", out, "--resume")
    assert cards(out) == 2


def test_runs_with_other_facts_are_not_paired(made, out, tmp_path):
    write_facts(made, BEHIND_FORM="5", WANTED="5", ON_PAGE="8 to 4")
    run(tmp_path / "later", made / "task.py", *WORDS[:2])
    assert "another task" in refusal("compare", out, tmp_path / "later")


def test_another_rubric_on_the_same_world_regrades_but_is_not_mixed_with_the_first(made, out):
    write_facts(made, WANTED="£4.20")
    assert "facts.py has changed" in refusal("run", made / "task.py", *WORDS[:-1], 3, "--out", out, "--resume")
    assert json.loads(deskwork("regrade", out, "--json").stdout)["metrics"]["sr"] == 0


def test_format_1_regrades_only_where_what_it_holds_agrees(made, out):
    as_format_1(out)
    assert json.loads(deskwork("regrade", out, "--json").stdout)["metrics"]["sr"] == 1
    write_facts(made, BEHIND_FORM="5", WANTED="5")
    assert "shop.example/till" in refusal("regrade", out)
    write_facts(made, IN_FILE="coffee", WANTED="5")
    assert "checks that passed now fail" in refusal("regrade", out)
    assert cards(out) == 4


def cut_last_line(path):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


DAMAGE = {
    "no log": ("evidence/visits.jsonl", lambda path: path.unlink()),
    "log cut at a line": ("evidence/visits.jsonl", cut_last_line),
    "log cut in a line": ("evidence/visits.jsonl", lambda path: path.write_bytes(path.read_bytes()[:-9])),
    "blob cut": ("evidence/blobs/*", halve),
    "no blob": ("evidence/blobs/*", lambda path: path.unlink()),
    "nothing collected": ("evidence/collected.json", lambda path: path.unlink()),
    "record cut": ("attempt.json", halve),
}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_not_scored_and_the_other_attempt_is_regraded(out, kind, old):
    if old:
        as_format_1(out)
    pattern, spoil = DAMAGE[kind]
    spoil(path := min((out / "attempts/own/shop/1").glob(pattern)))
    done = deskwork("regrade", out, "--json", status=1)
    damaged, sound = json.loads(done.stdout)["attempts"]
    assert (damaged["metrics"], sound["success"]) == (None, True)
    assert path.name in json.dumps(damaged)
    assert (out / "attempts/own/shop/2/scorecards/2.json").exists()


def test_restored_evidence_is_scored_again_and_resume_makes_lost_evidence_anew(made, out):
    log = out / "attempts/own/shop/1/evidence/visits.jsonl"
    whole = log.read_bytes()
    log.unlink()
    deskwork("regrade", out, status=1)
    log.write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
    assert json.loads(deskwork("regrade", out, "--json").stdout)["metrics"]["sr"] == 1
    log.unlink()
    deskwork("regrade", out, status=1)
    halve(out / "attempts/own/shop/2/attempt.json")
    report = run(out, made / "task.py", *WORDS, "--resume")
    assert ([each["success"] for each in report["attempts"]], report["abandoned"]) == ([True, True], 2)


def test_one_more_first_name_changes_the_worlds_that_use_names_and_no_other(monkeypatch):
    entries = [select_one(name) for name in ("office/letter/1", "office/portrait-directory/1", "T8")]
    before = [world.world(entry.make(0)) for entry in entries]
    assert [world.world(entry.make(0)) for entry in entries] == before
    monkeypatch.setattr(names, "_MEN", (*names._MEN, "Zebedee"))
    assert [world.world(entry.make(0)) == old for entry, old in zip(entries, before, strict=True)] == [
        False,
        False,
        True,
    ]


@pytest.mark.full
def test_every_task_has_one_world_for_each_seed():
    for entry in select(["desktop", "office"]):
        built = [world.world(entry.make(seed)) for seed in (1, 1, 2)]
        assert built[0] == built[1], entry.id
        assert not entry.id.startswith("office/") or built[0] != built[2], entry.id


def packed(kind, content, moment):
    file = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(file, "w") as package:
            package.writestr(zipfile.ZipInfo("word/document.xml", (2000 + moment, 1, 1, 0, 0, 0)), content)
            package.writestr("docProps/core.xml", str(moment))
    elif kind == "tar.gz":
        with tarfile.open(fileobj=file, mode="w") as archive:
            member = tarfile.TarInfo("a")
            member.size, member.mtime = len(content), moment
            archive.addfile(member, io.BytesIO(content))
        return gzip.compress(file.getvalue(), mtime=moment)
    elif kind == "png":
        Image.frombytes("L", (len(content), 1), content).save(file, "PNG", compress_level=moment)
    else:
        return b"%%PDF-1.4 %s /CreationDate (D:200%d) /ID [<%d>]" % (content.hex().encode(), moment, moment)
    return file.getvalue()


@given(st.sampled_from(["zip", "tar.gz", "png", "pdf"]), st.binary(min_size=1), st.integers(1, 9))
def test_a_file_counts_by_its_content_and_not_by_when_it_was_saved(kind, content, moment):
    assert file_digest(packed(kind, content, 0)) == file_digest(packed(kind, content, moment))
    assert file_digest(packed(kind, content, 0)) != file_digest(packed(kind, content + b"x", 0))
