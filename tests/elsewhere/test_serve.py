"""`deskwork serve`, and grading what a browser of one's own did there."""

import io
import json
import re
import zipfile
from urllib.parse import urlencode, urlsplit

import pytest
from support.cli import deskwork, refusal
from support.own_browser import own_browser
from support.serving import fetch, serving

from deskwork.suites.selection import select_one
from deskwork.tasks.operator import Operator
from deskwork.web.local import inward, outward

TASK = "office/film-list/1"


class Localised(Operator):
    """For a reference solution, which knows pages by their own addresses. It clicks the links that were served."""

    def __init__(self, do, port):
        super().__init__(None, do.hand_in)
        self._do, self._port = do, port

    def __call__(self, tool, **arguments):
        local = {
            name: outward(value, self._port) if isinstance(value, str) else value for name, value in arguments.items()
        }
        return re.sub(r"http://\S+", lambda url: inward(url[0]), self._do(tool, **local))


def with_local_links(workbook, port):
    """As it would be with addresses that were copied from the browser's bar."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            text = outward(old.read(name).decode(), port)
            new.writestr(name, re.sub(r'(?<= width=")\d\d', lambda width: str(int(width[0]) + 20), text))
    return changed.getvalue()


@pytest.mark.full
def test_a_separate_chromium_does_the_research_and_passes_the_visit_checks(engine, tmp_path):
    with serving(TASK, "--out", tmp_path / "served" / TASK) as served:
        port = urlsplit(served["url"]).port
        with own_browser(engine, tmp_path, port) as do:
            do("navigate", url=served["url"])
            do.sees("Please find every film")
            assert do("download", id=do.element("link", "film-list.xlsx")).endswith("Downloads/film-list.xlsx")
            assert "find.example.localhost" in do.press("link", "Home page")
            select_one(TASK).make(0).solution(Localised(do, port))
    work = tmp_path / "served" / TASK / "done.xlsx"
    work.write_bytes(with_local_links(do.handed, port))
    graded = json.loads(deskwork("grade", TASK, work, "--history", served["log"], "--json").stdout)
    checks = [check for point in graded["checkpoints"] for check in point["checks"]]
    assert [check for check in checks if check["verdict"] != "passed"] == []
    assert sum(check["type"] == "web_visit" for check in checks) == 2


def test_a_form_and_an_answer_are_graded_from_the_log_alone(tmp_path):
    with serving("desktop/T8", "--seed", 3, "--out", tmp_path / "served") as served:
        pattern = r"for (.+) with the form at (\S+) .* is (\S+) and .* is (\S+)\. .* is (.+), .* is (\w+), .* (\d) pl"
        name, url, *rest = re.search(pattern, served["prompt"]).groups()
        form = dict(zip(("name", "email", "phone", "course", "level", "places"), (name, *rest), strict=True))
        (tmp_path / "answer.txt").write_bytes(
            re.search(rb"code is (?:<\w+>)?(\w+)", fetch(url, urlencode(form)).body)[1]
        )
    log = (tmp_path / "served" / "visits.jsonl").rename(tmp_path / "moved.jsonl")
    words = ["grade", "desktop/T8", tmp_path / "answer.txt", "--history", log]
    assert json.loads(deskwork(*words, "--seed", 3, "--json").stdout)["success"]
    assert "is the log of desktop/submit-form with --seed 3, not of desktop/submit-form with --seed 0" in refusal(
        *words
    )


def test_the_inputs_are_given_and_only_the_sites_are_logged(tmp_path):
    task = select_one("office/letter/1").make(0)
    with serving(task.id, "--out", tmp_path) as served:
        port, home = urlsplit(served["url"]).port, served["sites"]["find.example"]
        assert served["prompt"].startswith(outward(task.prompt, port))
        assert (tmp_path / "inputs" / "prompt.txt").read_text() == served["prompt"]
        assert len(served["files"]) == len(task.files) + 1
        for name, url in served["files"].items():
            assert fetch(url).body == (tmp_path / "inputs" / name).read_bytes() != b""
        assert set(served["sites"]) == {site.host for site in task.sites}
        for url in served["sites"].values():
            page = fetch(url)
            assert (page.status, b"https://" in page.body) == (200, False)
        assert fetch(home.replace("//", "//www.")).headers["location"] == home
        assert fetch(f"http://other.example.localhost:{port}/").status == 502
        assert fetch(f"{served['url']}files/../visits.jsonl").status == 404
        assert fetch(served["url"], host="far.test").status == 421
        assert f"port {port} cannot be used" in refusal("serve", task.id, "--port", port, "--out", tmp_path / "other")
    assert "already holds a log" in refusal("serve", task.id, "--out", tmp_path)
    assert "is the log of office/letter/1" in refusal("serve", TASK, "--out", tmp_path, "--resume")
    with serving(task.id, "--out", tmp_path, "--resume") as again:
        fetch(again["sites"]["find.example"] + "search?q=a", referer=again["sites"]["find.example"])
    _, *visits = map(json.loads, (tmp_path / "visits.jsonl").read_text().splitlines())
    assert [visit["url"] for visit in visits] == [
        *(f"https://{site.host}/" for site in task.sites),
        "https://find.example/search?q=a",
    ]
    assert visits[-1]["referrer"] == "https://find.example/"


def test_a_task_that_needs_its_box_is_refused(tmp_path):
    assert "depends on the state of its box" in refusal("serve", "desktop/timezone", cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("own", "local"),
    [
        ('<a href="https://a.example/b?c=d">', '<a href="http://a.example.localhost:7/b?c=d">'),
        ("See https://old.a.test.", "See http://old.a.test.localhost:7."),
        ("https://www.example.com/ ann@a.example", "https://www.example.com/ ann@a.example"),
    ],
)
def test_only_the_addresses_of_sites_are_rewritten(own, local):
    assert outward(own, 7) == local
