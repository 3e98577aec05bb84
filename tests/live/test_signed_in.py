"""`--browser-state`, and deliverables in Google Drive, with real boxes and stand-ins on loopback."""

import gzip
import io
import json
from datetime import UTC, datetime

import docx
import pytest
from support import drive
from support.cli import attempt, refusal, script
from support.origins import NO_ORIGINS, Origins

from deskwork.errors import BadInput
from deskwork.runs.attempt import drive_work
from deskwork.runs.store.evidence import Blobs
from deskwork.tasks.site import Response
from deskwork.tasks.task import Deliverable
from deskwork.web.browser_state import BrowserState

COOKIE, STORED, KEPT = "correcthorsebattery", "Zq81-stored-77aa", "kept-4c1d9e0b7f"
STORE = {"name": "users", "autoIncrement": False, "records": [{"key": "me", "value": {"id": KEPT}}], "indexes": []}
STATE = {
    "cookies": [
        {"name": "SID", "value": COOKIE, "domain": ".google.com", "path": "/", "expires": -1, "httpOnly": True}
    ],
    "origins": [
        {
            "origin": "https://docs.google.com",
            "localStorage": [{"name": "who", "value": STORED}, {"name": "zone", "value": "Europe/London"}],
            "indexedDB": [{"name": "auth", "version": 1, "stores": [STORE]}],
        }
    ],
}
DOC = "https://docs.google.com/document/d/abc/edit"
EDITOR = """<title>Editor</title><p>{cookie}</p><script>
indexedDB.open("auth").onsuccess = (opened) => {{
  opened.target.result.transaction("users").objectStore("users").get("me").onsuccess = async (got) => {{
    const body = `${{localStorage.who}} ${{got.target.result.id}}`;
    await fetch("/save", {{method: "POST", body}});
    document.body.append(`Saved as ${{body}}`);
  }};
}};</script>"""
TASK = """
from deskwork.authoring import Deliverable, Task, blank_document, check, checkpoint, expect, family

@check("The greeting is written", "content", "exact")
def greeted(evidence):
    found = evidence.artifact.text if evidence.artifact else evidence.unreadable
    return expect(found == "Dear Ada", "Dear Ada", found or "nothing")

@family("own/greeting")
def greeting(world):
    deliverable = Deliverable("note.docx", blank_document, drive={drive!r})
    rubric = [checkpoint("Note", greeted)]
    return Task(prompt="Greet Ada.", deliverable=deliverable, rubric=rubric, solution=print, web="live")
"""


def document(*runs):
    made, content = docx.Document(), io.BytesIO()
    paragraph = made.add_paragraph()
    for text in runs:
        paragraph.add_run(text)
    made.save(content)
    return content.getvalue()


@pytest.fixture
def files(tmp_path):
    (tmp_path / "state.json").write_text(json.dumps(STATE), "utf-8-sig")
    (tmp_path / "key.json").write_text(json.dumps(drive.USER))
    (tmp_path / "task.py").write_text(TASK.format(drive=DOC))
    return ["--browser-state", tmp_path / "state.json", "--credentials", tmp_path / "key.json"]


def test_a_signed_in_agent_edits_a_drive_file_and_no_secret_is_kept(tmp_path, files):
    google = drive.Google()
    google.files["abc"] = drive.File("document", document())

    def respond(request):
        if request.host != "docs.google.com":
            return google(request)
        if (request.headers.get("cookie"), request.body) == (f"SID={COOKIE}", f"{STORED} {KEPT}".encode()):
            google.files["abc"].content = document("Dear Ada")
        return Response(EDITOR.format(cookie=request.headers.get("cookie")))

    agent = script(
        f"cat {tmp_path}/state.json {tmp_path}/key.json | grep -c -e cookies -e refresh_token;"
        f"deskwork act navigate url={DOC} >&2; deskwork act page_text search=Saved wait=20 >&2"
    )
    with Origins(tmp_path, drive.HOSTS, respond) as origins:
        result = attempt(tmp_path / "run", tmp_path / "task.py", agent, *files, *origins.live, env=origins.env)
    assert (result["metrics"]["sr"], result["answer"]) == (1, "0")
    assert next(each.url for each in origins.requests if each.host == "docs.google.com") == DOC
    stored = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    everything = b"".join(gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in stored)
    assert b"Saved as REDACTED REDACTED" in everything
    assert [each for each in (COOKIE, STORED, KEPT, "lasting", "fleeting") if each.encode() in everything] == []


@pytest.fixture
def google(tmp_path, files, monkeypatch):
    monkeypatch.setattr(drive_work, "_SETTLE_SECONDS", 0)
    with drive.google(tmp_path) as origins:
        yield origins.patch(monkeypatch).respond


def work(tmp_path, address, start):
    return drive_work.DriveWork(Deliverable("a.docx", start, drive=address), tmp_path / "key.json", Blobs(tmp_path))


def test_a_file_that_holds_earlier_work_is_not_begun(tmp_path, google):
    google.files["abc"] = drive.File("document", document("De", "ar"))
    assert work(tmp_path, DOC, document("Dear")).begin().blob
    google.files["abc"].content = document("Dear Ada")
    with pytest.raises(drive_work.HarnessError, match="it holds “Ada”"):
        work(tmp_path, DOC, document("Dear")).begin()
    with pytest.raises(drive_work.HarnessError, match="it lacks “Byron”"):
        work(tmp_path, DOC, document("Dear Ada Byron")).begin()


def test_the_answer_names_one_new_file_and_a_fault_of_googles_is_no_score(tmp_path, google):
    (mine := work(tmp_path, "answer", document())).begin()
    google.files["abc"] = drive.File("document", document("Ada"), more={"createdTime": datetime.now(UTC).isoformat()})
    google.files["old"] = drive.File("document", document("Ada"), more={"createdTime": "2020-01-01T00:00:00.000Z"})
    old = DOC.replace("abc", "old")
    assert Blobs(tmp_path)[mine.collect(f"Done: [{DOC}]({DOC}?usp=sharing).").blob] == google.files["abc"].content
    for answer, problem in [
        ("Done", "gives 0"),
        (f"{DOC} or {old}", "gives 2"),
        (old, "made before the attempt"),
        (DOC.replace("abc", "gone"), "not shared with the grader"),
    ]:
        assert problem in mine.collect(answer).problem
    google.faults.append(drive.error(403, "accessNotConfigured"))
    with pytest.raises(BadInput, match="not enabled"):
        mine.collect(DOC)


@pytest.mark.full
def test_what_cannot_work_is_refused_before_anything_starts(tmp_path, files):
    words = ["run", tmp_path / "task.py", "--agent", "idle", "--web", "live", "--out", tmp_path / "run"]
    assert "needs --web live and --credentials" in refusal(*words, env=NO_ORIGINS)
    assert "one Drive file serves one attempt" in refusal(*words, *files, "--runs", 2, env=NO_ORIGINS)
    assert not (tmp_path / "run").exists()


def test_settings_are_not_taken_for_secrets():
    state = json.loads(json.dumps(STATE))
    state["origins"][0]["localStorage"].append({"name": "app", "value": '{"token": "abcd", "mode": "undefined"}'})
    assert set(BrowserState.parse(json.dumps(state).encode(), "f").secrets()) == {COOKIE, STORED, KEPT, "abcd"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{}", "holds no cookies"),
        (json.dumps(STATE["cookies"]), "should be an object"),
        (json.dumps(STATE)[:80], "Invalid JSON"),
        (json.dumps({"cookies": [{"name": "a", "value": COOKIE}]}), "cookies.0.domain: Field required"),
    ],
)
def test_a_bad_state_is_named_without_its_values(content, cause):
    with pytest.raises(BadInput, match=cause) as refused:
        BrowserState.parse(content.encode(), "state.json")
    assert COOKIE not in str(refused.value)
