"""`deskwork grade`, with files, Drive addresses and folders."""

import json
from types import SimpleNamespace

import pytest
from support.cli import deskwork, refusal
from support.drive import File, google, service_account
from support.origins import NO_ORIGINS

from deskwork.errors import BadInput
from deskwork.runs.external import submissions
from deskwork.suites.common import research
from deskwork.suites.selection import select, select_one

SHEET = "https://docs.google.com/spreadsheets/d/films/edit"


def solved(task_id):
    """The reference's file, and the addresses of its research."""
    task, handed = select_one(task_id).make(0), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(research, "consult", lambda *_: None)
        task.solution(SimpleNamespace(hand_in=lambda path, content: handed.append(content)))
    return handed[0], json.dumps([url for lead in task.leads() for url in lead.trail])


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "key.json").write_text(json.dumps(service_account()))
    with google(tmp_path) as origins:
        origins.words = ["--credentials", tmp_path / "key.json"]
        yield origins


def test_a_folder_becomes_a_run_that_report_compare_and_regrade_read(tmp_path, drive):
    folder, run = tmp_path / "comet", tmp_path / "run"
    first, second, third = (solved(f"office/film-list/{number}") for number in (1, 2, 3))
    drive.respond.files["films"] = File("spreadsheet", second[0])
    files = {
        "office-film-list-1.xlsx": first[0],
        "office-film-list-1.history.json": first[1].encode(),
        "film-list/2/My sheet.url": f"[InternetShortcut]\r\nURL={SHEET}\r\n".encode(),
        "film-list/2/tabs.json": second[1].encode(),
        "Film_List_3.XLSX": third[0],
        "film-list-4.json": solved("office/film-list/4")[1].encode(),
        "film-list-5.pdf": b"%PDF",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    words = ["grade", "office/film-list", folder, "--out", run, *drive.words]
    done = deskwork(*words, "--agent", "Comet", "--json", env=drive.env)
    report = json.loads(done.stdout)
    assert [(each["status"], each["success"]) for each in report["attempts"]] == [
        *[("finished", True)] * 2,
        ("finished", False),
        *[("missing", False)] * 2,
    ]
    failed = [c for point in report["attempts"][2]["checkpoints"] for c in point["checks"] if c["verdict"] != "passed"]
    assert {(check["type"], "no history was given" in check["reason"]) for check in failed} == {("web_visit", True)}
    assert {value for each in report["attempts"][3:] for value in each["metrics"].values()} == {0}
    assert (report["metrics"]["sr"], report["missing"]) == (0.4, ["office/film-list/4", "office/film-list/5"])
    assert {each[key] for each in report["attempts"] for key in ("cost_usd", "tokens", "steps")} == {None}
    assert {value for each in report["attempts"] for value in each["seconds"].values()} == {None}
    assert "film-list-5.pdf" in done.stderr
    assert "checks of visits fail: office/film-list/3" in done.stderr

    shown = deskwork("report", run).stdout
    assert [each for each in ("Comet", "made elsewhere", "office/film-list/4") if each not in shown] == []
    compared = json.loads(deskwork("compare", run, run, "--json").stdout)["measures"]
    assert (compared["sr"]["after"], compared["seconds"]["after"]) == (0.4, None)
    assert json.loads(deskwork("regrade", run, "--json", env=NO_ORIGINS).stdout)["attempts"] == report["attempts"]
    assert "already holds a run" in refusal(*words, env=drive.env)


@pytest.mark.full
def test_a_drive_address_is_graded_once_it_is_shared(tmp_path, drive):
    content, history = solved("office/film-list/1")
    (tmp_path / "history.json").write_text(history)
    drive.respond.files["films"] = file = File("spreadsheet", content, shared=False)
    words = ["grade", "office/film-list/1", SHEET, "--history", tmp_path / "history.json", *drive.words]
    assert f"{SHEET} is not shared with the grader" in refusal(*words, env=drive.env)
    file.shared = True
    assert json.loads(deskwork(*words, "--json", env=drive.env).stdout)["metrics"] == dict.fromkeys(
        ("sr", "asc", "acf", "sf"), 1
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["office/letter/1", "none.docx"], "none.docx is not a file"),
        (["office/letter", __file__], "name one, such as office/letter/1"),
        (["desktop/timezone", __file__], "depends on the state of its box"),
        (["desktop/T7", __file__], "give a .txt file"),
        (["office/letter/1", __file__, "--history", "none.json"], "none.json cannot be read"),
        (["office/letter/1", __file__, "--web", "live"], "needs the frozen web"),
        (["office/letter", ".", "--history", __file__], "--history and --home go with one file"),
        (["office/paper-library/1", __file__, "--home", "none"], "none is not a folder"),
        (["office/letter", "."], "holds no deliverable that is named after one of the tasks, such as office-letter-1."),
    ],
)
def test_bad_input_writes_nothing(tmp_path, words, cause):
    assert cause in refusal("grade", *words, cwd=tmp_path, env=NO_ORIGINS)
    assert list(tmp_path.iterdir()) == []


PROBED = """
from deskwork.authoring import *

@family("mine/filing", instances=2)
def filing(world):
    @check("Saved beside the old one", "structural", "exact")
    def saved(evidence):
        return Finding(evidence.probes["papers"].split() == ["old", "new"], evidence.probes["papers"])

    return Task(
        prompt="Save one more paper.",
        files=[File("~/Papers/a.txt", b"old\\n")],
        probes={"papers": Probe("cat /home/user/Papers/*")},
        deliverable=Deliverable("~/list.docx", blank_document),
        rubric=[checkpoint("Files", saved)],
        solution=lambda do: None,
    )
"""


@pytest.mark.full
def test_other_files_that_a_task_asks_for_are_handed_in_under_home(tmp_path):
    (tmp_path / "tasks.py").write_text(PROBED)
    for name in ("filing/1/home/Papers/b.txt", "filing/1/list.docx", "filing/2/list.docx"):
        (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "work" / name).write_text("new")
    done = deskwork("grade", "tasks.py", "work", "--json", cwd=tmp_path)
    assert [each["success"] for each in json.loads(done.stdout)["attempts"]] == [True, False]
    assert "checks of saved files fail: mine/filing/2" in done.stderr


def test_files_are_matched_to_tasks_by_name_and_never_guessed(tmp_path):
    tasks = [entry.make(0) for entry in select(["office/letter"])]
    ignored = ["office/letter/1/inputs/letter.docx", "office/letter/1/~$mine.docx", "__MACOSX/letter-4.docx"]
    unused = ["letter (3).docx", "letter-11.docx", "letter.docx"]
    for name in ["office/letter/1/mine.docx", "office/letter/1/visits.jsonl", "Letter 02.odt", *ignored, *unused]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = submissions.sort(tmp_path, tasks)
    assert {task: path.name for task, path in found.deliverables.items()} == {
        "office/letter/1": "mine.docx",
        "office/letter/2": "Letter 02.odt",
    }
    assert (list(found.histories), [path.name for path in found.unused]) == (["office/letter/1"], unused)
    assert list(submissions.sort(tmp_path / "office/letter/1", tasks[:1]).deliverables) == ["office/letter/1"]
    (tmp_path / "letter-1.docx").touch()
    with pytest.raises(BadInput, match="are both for office/letter/1"):
        submissions.sort(tmp_path, tasks)
