"""An author's own site, its forms, and a task's own routes and limits."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cli import attempt, deskwork, refusal, script
from support.desk import bare_task, hands
from support.manual import example
from support.verifying import proofs
from urllib3 import encode_multipart_formdata

from deskwork.authoring import Request, Response, Website, redirect
from deskwork.gym import DeskEnv
from deskwork.tasks.evidence import Visit
from deskwork.web.redaction import clean_body


@pytest.fixture
def order(tmp_path):
    (tmp_path / "order.py").write_text(example("sites.md", "Website("))
    return tmp_path / "order.py"


def multipart(fields):
    body, kind = encode_multipart_formdata(fields)
    return Request("https://a.test/", "POST", {"content-type": kind}, body)


@pytest.mark.full
def test_the_manuals_site_is_a_sound_task(order):
    assert list(proofs(order)) == ["mine/order"]


def test_a_task_has_its_own_routes_and_limits_unless_the_options_say_otherwise(order, tmp_path):
    (listed,) = json.loads(deskwork("tasks", order, "--json").stdout)
    assert (listed["routes"], listed["max_steps"], listed["timeout_seconds"]) == (["browser"], 20, 120)
    assert "Routes: browser. At most 20 steps and 120 s." in deskwork("tasks", order).stdout
    order.write_text(order.read_text().replace("max_steps=20", "max_steps=1"))
    twice = script("deskwork act shell command=true; deskwork act shell command=true")
    own = attempt(tmp_path / "own", order, twice)
    assert (own["status"], own["steps"], own["actions"]) == ("step_limit", 1, {})
    ruled = attempt(tmp_path / "ruled", order, twice, "--routes", "shell", "--max-steps", 2, "--timeout", 300)
    assert (ruled["status"], ruled["actions"]) == ("finished", {"shell": 2})
    opened = json.loads(deskwork("open", order, "--out", tmp_path / "open", "--json").stdout)
    deskwork("finish", env={"DESKWORK_ATTEMPT": opened["attempt"]})
    stored = [json.loads((tmp_path / run / "run.json").read_text())["tasks"][0] for run in ("own", "ruled", "open")]
    assert [task["timeout_seconds"] for task in stored] == [120, 300, 120]
    blind = ("--agent", "model:openai:any", "--observe", "screenshot")
    assert refusal("run", order, *blind).endswith("needs the screen route, which mine/order withholds")
    with DeskEnv(str(order)) as env:
        assert "screenshot" not in env.observation_space.spaces
        assert {tool["route"] for tool in env.reset(seed=0)[1]["tools"]} == {"browser", None}


@pytest.mark.parametrize(
    "wrong",
    [
        *({"routes": routes} for routes in ([], "browser", ["web"])),
        *({"max_steps": steps} for steps in (0, 1.5, True, "9")),
        *({"timeout": seconds} for seconds in (0, float("nan"), float("inf"), "9")),
    ],
)
def test_limits_that_make_no_sense_are_refused(wrong):
    with pytest.raises(ValueError, match=f"a task's {next(iter(wrong))}"):
        bare_task(**wrong)


def test_a_browsers_forms_reach_the_site_and_the_evidence_whole(engine, tmp_path):
    fields = """<input name=who value="Åse & co"><input type=checkbox name=extra value=oars checked>
        <input type=checkbox name=extra value=sail checked><input type=file name=papers aria-label=Papers>
        <button>Send"""
    kinds = {"/plain": "method=post", "/files": "method=post enctype=multipart/form-data", "/query": ""}
    pages = {path: f"<form action=/sent {kind}>{fields}</button></form>" for path, kind in kinds.items()}
    site = Website("a.test", pages | {"/sent": lambda request: f"<p>Got {request.form or request.query}"})
    with hands(engine, tmp_path, bare_task(sites=[site])) as do:
        do.hand_in("~/pass.txt", b"\xff")
        for path in kinds:
            do("navigate", url=f"https://a.test{path}")
            do("upload", id=do.element("button", "Papers"), path="~/pass.txt")
            do.press("button", "Send")
            do.sees("Åse & co")
        do.stage.collect("")
    sent = [visit.form or visit.query for visit in do.evidence.load().visits if visit.path == "/sent"]
    assert sent == [{"who": "Åse & co", "extra": "oars\nsail", "papers": "pass.txt"}] * 3


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.from_regex(r"[a-zå\[\]_]{1,8}", fullmatch=True), st.text(), min_size=1), st.data())
def test_a_multipart_form_gives_its_fields_and_a_damaged_one_can_be_stored(fields, data):
    request = multipart(fields)
    assert request.form == fields
    cut = data.draw(st.integers(0, len(request.body)))
    damaged = request.body[:cut] + data.draw(st.binary(max_size=9)) + request.body[cut:]
    assert Visit.of(Request(request.url, "POST", request.headers, damaged), Response(), "").model_dump_json()


def test_a_password_in_a_multipart_form_is_not_kept_from_the_live_web():
    assert b"hunter2" not in clean_body(multipart({"password": "hunter2"}))


def test_a_path_gives_html_a_response_or_either_from_a_function():
    table = Response("å,1", content_type="text/csv", headers={"Content-Disposition": "attachment"})
    site = Website(
        "A.test", {"/": "é", "/a%20b.csv": table, "/old": redirect("/"), "/q": lambda asked: asked.query["x"]}
    )
    answers = [site.respond(Request(f"https://a.test{path}")) for path in ("", "/a%20b.csv", "/old", "/q?x=1", "/no")]
    assert site.host == "a.test"
    assert [each.status for each in answers] == [200, 200, 303, 200, 404]
    assert [each.body for each in answers[:4]] == ["é".encode(), "å,1".encode(), b"", b"1"]
    assert (table.content_type, table.headers) == ("text/csv; charset=utf-8", {"content-disposition": "attachment"})


@pytest.mark.parametrize(
    ("host", "paths"), [("https://a.test", {}), ("a.test", {"a": ""}), ("a.test", {"/a?b": ""}), ("a.test", {"/": b""})]
)
def test_a_site_that_could_never_be_served_is_refused(host, paths):
    with pytest.raises(ValueError, match=r"a\.test"):
        Website(host, paths)
