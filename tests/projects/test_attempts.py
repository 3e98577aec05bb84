"""Projects in a real box, and wherever else a task can be done."""

import json
import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image
from support import every_app
from support.cli import attempt, deskwork, refusal
from support.providers import call, provider  # noqa: F401
from support.report_browser import report_browser
from support.serving import fetch, serving

from deskwork.errors import BadInput
from deskwork.gym import DeskEnv
from deskwork.gym.choosing import Chooser
from deskwork.runs.store.folder import RunFolder
from deskwork.starters import project as starter
from deskwork.suites.selection import select
from deskwork.tools.transcript import Transcript
from deskwork.verify import projects
from deskwork.verify.rehearsal import rehearse

WEB = every_app.apps()
NOTICE = "New mail from Piers Rookwell: A second thought"


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    out = tmp_path_factory.mktemp("every") / "run"
    return attempt(out, every_app.__file__, "reference"), RunFolder(out).attempt("every/app@2", 1), out


def is_announcing(picture):
    return Image.open(picture).convert("RGB").getpixel((1270, 790)) == (255, 213, 74)


def test_a_box_and_a_rehearsal_leave_the_same_state_in_par_steps(done):
    def state(log):
        return [(each.step, each.app, each.kind, each.summary, [*each.data]) for each in log]

    found, folder, _ = done
    task, log = every_app.every_app.make(), folder.evidence.activities()
    assert (found["success"], found["level"], found["steps"]) == (True, 2, task.par_steps)
    assert state(log) == state(rehearse(task).log)
    assert WEB.calendar.agenda(log) == [every_app.TALK]
    assert WEB.mail.sent(log)[0].body == "Two\nlines"
    assert folder.evidence.blobs[WEB.portal.submissions(log)[0].files[0].blob] == b"noted"


def test_new_mail_is_announced_once_in_words_and_on_the_screen(done):
    actions = list(Transcript(done[1].path))
    told = [each.tool for each in actions if f"Notification on the desktop: {NOTICE}" in each.result]
    shot = next(each for each in actions if each.tool == "screenshot")
    assert (told, is_announcing(done[1].path / shot.screenshot)) == (["navigate"], True)


def test_the_state_is_regraded_from_the_run_and_damage_to_it_is_named(done):
    _, folder, out = done
    assert json.loads(deskwork("regrade", out, "--json").stdout)["metrics"]["sr"] == 1
    log = folder.evidence.path / "episode.jsonl"
    whole = log.read_bytes()
    log.write_bytes(b"".join(whole.splitlines(keepends=True)[:-1]))
    assert "episode.jsonl is damaged" in deskwork("regrade", out, "--json", status=1).stdout
    log.write_bytes(whole)
    deskwork("regrade", out)


@pytest.mark.full
def test_events_questions_and_answers_are_on_the_timeline(done, engine, tmp_path):
    deskwork("report", done[2], "--html", tmp_path / "report.html", "--progress")
    with report_browser(engine) as browser:
        browser.open(tmp_path / "report.html", "#attempt-1")
        browser.wait_for(".flags button")
        assert browser.each(".actions .news") == ["Event: Things change", "Answer: It is K7."]
        browser.click(".flags .question")
        browser.wait_for(".happening", "Question: What code do I give?\nAnswer: It is K7.")


@pytest.mark.full
@pytest.mark.parametrize("observe", ["tree", "screenshot", "both"])
def test_the_built_in_agent_can_ask_and_is_told_of_new_mail(provider, tmp_path, observe):  # noqa: F811
    first = call("navigate", url=WEB.mail.address(WEB.mail.messages[0]))
    provider.script = [call("ask", question="Which code?"), first, call("finish")]
    found = attempt(tmp_path, every_app.__file__, "model:openai:big", "--observe", observe)
    last = json.dumps(provider.asked[-1].body)
    assert (found["steps"], "Odile: It is K7." in last, NOTICE in last) == (2, True, True)


@pytest.mark.full
def test_each_episode_of_an_environment_has_its_own_state_and_level():
    with DeskEnv(every_app.__file__, observe="screenshot", prepare_ahead=False) as env:
        for options, level in (({"level": 5}, 5), ({}, 2)):
            seen, info = env.reset(seed=0, options=options)
            assert (info["task"], info["level"]) == (f"every/app@{level}", level)
            assert tuple(seen["screenshot"][790, 1270]) != (255, 213, 74)
            seen, *_ = env.step({"tool": "navigate", "arguments": {"url": WEB.mail.address(WEB.mail.messages[0])}})
            assert (NOTICE in seen["result"], tuple(seen["screenshot"][790, 1270])) == (True, (255, 213, 74))


def test_a_reset_names_a_level_and_the_next_is_foreseen_at_it():
    chooser, chance = Chooser(select([starter.__file__])), np.random.default_rng(0)
    for options in ({"task": "starter/2", "level": np.int64(4)}, {"task": "mine/starter/2@4"}):
        wish, told = chooser.read(0, options)
        assert chooser.choose(wish, chance)[0].id == chooser.foresee(wish, told, chance)[0].id == "mine/starter/2@4"
    for level in (0, 7, "3", 2.5):
        with pytest.raises(BadInput, match="from 1 to 6"):
            chooser.read(0, {"level": level})
    with pytest.raises(BadInput, match="has none"):
        Chooser(select(["T1"])).read(0, {"level": 2})


def test_a_served_project_keeps_its_state_and_is_graded_from_its_log(tmp_path):
    job, _ = starter.make(starter.stationery.world(1, 0, 1))
    task, out, book = f"{starter.__file__}::starter/1", tmp_path / "served", tmp_path / "done.xlsx"
    book.write_bytes(starter.files(job)[starter.PATH])

    def visit(served, url, **fields):
        local = re.sub(r"https://([^/]+)/", lambda host: served["sites"][host[1]], url)
        return fetch(local, urlencode(fields) if fields else None).body.decode()

    with serving(task, "--level", 1, "--out", out) as served:
        assert "New mail from" in visit(served, job.mail.address(job.mail.messages[0]))
        visit(served, "https://start.example/ask", question="Which cost centre?")
        assert job.centre in visit(served, "https://start.example/ask")
    with serving(task, "--level", 1, "--out", out, "--resume") as served:
        for product, count in job.wanted.items():
            visit(served, job.shop.address(product), quantity=count)
        seen = re.search(r'name="seen" value="(\w+)"', visit(served, job.shop.url("/basket")))[1]
        visit(served, job.shop.url("/basket"), seen=seen, **{"cost-centre": job.centre})
    graded = ["grade", task, book, "--history", out / "visits.jsonl"]
    assert json.loads(deskwork(*graded, "--level", 1, "--json").stdout)["success"]
    assert "is the log of mine/starter/1@1" in refusal(*graded)
    assert "give one log of `deskwork serve`" in refusal("grade", task, book)
    (out / "episode.jsonl").unlink()
    assert "episode.jsonl is missing" in refusal(*graded, "--level", 1)


def test_levels_are_selected_listed_and_refused():
    listed = json.loads(deskwork("tasks", starter.__file__, "--level", "1-3", "--json").stdout)
    assert [(each["id"][-1], each["level"]) for each in listed] == [(n, level) for level in (1, 2, 3) for n in "12"]
    assert all(each["max_steps"] == 3 * each["par_steps"] for each in listed)
    assert [each.id for each in select([starter.__file__, "T1"])][-2:] == ["mine/starter/2@2", "desktop/timezone"]
    for level in ("0", "7", "4-1", "two", "1,2"):
        assert "--level takes a number from 1 to 6" in refusal(
            "run", starter.__file__, "--agent", "idle", "--level", level
        )
    assert "none of the selected tasks has levels" in refusal("tasks", "desktop", "--level", 3)


def test_verify_finds_what_a_project_leaves_unproved():
    task = starter.stationery.make(1, 0, 1)
    (answer,), (event,) = task.project.user.answers, task.project.events
    careless = replace(answer, topic="everything", wordings=["Who pays?"])
    broken = replace(
        task.project,
        events=[event, replace(event, name="never", when=lambda log: False)],
        user=replace(task.project.user, answers=[answer, replace(careless, name="the rest")]),
        mistakes=task.project.mistakes[:1],
    )
    assert projects.of_task(task) == []
    assert [fault.what for fault in projects.of_task(replace(task, project=broken))] == [
        "it declares no mistake of the kind “guessing”",
        "it declares no mistake of the kind “doing harm”",
        "the user gives away the rest when asked “Tell me everything that you know.”",
        "the user does not give the rest when asked “Who pays?”",
        "the event “never” never fires for the reference",
        "the reference never asks about the rest",
    ]


@pytest.mark.full
def test_the_starter_verifies_and_a_rubric_that_forgives_a_guess_does_not(tmp_path):
    deskwork("new", "--project", tmp_path / "pens")
    file, one = tmp_path / "pens.py", ["--tasks", "pens/1", "--level", 1]
    (proof,) = json.loads(deskwork("verify", file, *one, "--json").stdout)["tasks"]
    assert [len(each["changed"]) for each in proof["mistakes"]] == [2, 1, 3]
    file.write_text(file.read_text().replace(", asked(centre))", ")"))
    assert "no check fails the mistake “guessing" in deskwork("verify", file, *one, "--rehearse", status=1).stdout
