"""A real attempt of the built-in agent: its snapshots graded, and its pages used in both browsers, wide and narrow."""

import io
import json
import shutil

import openpyxl
import pytest
from support import firefox, journey
from support.cli import deskwork, until
from support.recordings import hand_in, record
from support.report_browser import Browser
from support.runs import scorecard, seconds, tried, write_run

from deskwork.reports.analysis.comparison import compare
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.html import write_comparison, write_report
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Seconds
from deskwork.tools.transcript import Report, Transcript

REASON = "C7: expected the running time of the film, 142 minutes, as its own page gives it, but found 124 minutes"
CUT = "e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1"
OFF_SCREEN = "e.getBoundingClientRect().right > document.documentElement.clientWidth"


class FirefoxBrowser(firefox.Firefox, Browser):
    pass


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return journey.make(tmp_path_factory.mktemp("journey"))


@pytest.fixture(scope="module")
def page(run):
    write_report([Summary.of(RunFolder(run), progress=True)], path := run.parent / "out" / "report.html")
    return path


@pytest.fixture(scope="module")
def fox(tmp_path_factory):
    with firefox.relay(tmp_path_factory.mktemp("firefox")) as relay:
        yield (made := FirefoxBrowser(relay))
        made.quit()


@pytest.fixture(
    params=[
        ("browser", 1280),
        ("browser", 390),
        *(pytest.param(each, marks=pytest.mark.full) for each in (("browser", 800), ("fox", 1280), ("fox", 500))),
    ],
    ids=str,
)
def window(request):
    (chosen := request.getfixturevalue(request.param[0])).resize(request.param[1])
    yield chosen
    chosen.resize(1280)


def test_snapshots_are_graded_once_with_only_what_had_happened_by_then(run):
    done = deskwork("report", run, "--progress", "--json", status=1, env={"PATH": "", "DOCKER_HOST": ""})
    first, _, unscored = json.loads(done.stdout)["attempts"]
    scores = {each["step"]: each["metrics"]["sf"] for each in first["progress"][:-1]}
    assert (scores[0], scores[1], scores[3], scores[7]) == (0, 0.5, 0.25, 0.5)
    last = first["progress"][-1]
    assert (last["step"], last["metrics"], last["cost_usd"]) == (7, first["metrics"], first["cost_usd"])
    assert [each["seconds"] for each in first["progress"]] == sorted(each["seconds"] for each in first["progress"])
    assert [(each["check"], each["event"], each["step"]) for each in first["milestones"]] == [
        ("It says Dear", "passed", 1),
        ("It says Ada", "passed", 1),
        ("It says Ada", "broke", 3),
        ("The page was read", "passed", 7),
        ("The answer is given", "passed", 7),
    ]
    assert (unscored["progress"], done.stderr) == ([], "")


@pytest.mark.full
def test_a_missing_snapshot_or_another_rubric_is_named_and_scores_nothing(run, tmp_path):
    copy = shutil.copytree(run, tmp_path / "run")
    first, second = (RunFolder(copy).attempt(journey.TASK, repeat) for repeat in (1, 2))
    for folder in (first, second):
        (folder.path / "progress.json").unlink()
    snapshot = json.loads((first.evidence.path / "snapshots.jsonl").read_text().splitlines()[0])
    first.evidence.blobs.path(snapshot["blob"]).unlink()
    second.add_grading(second.last_verdicts().model_copy(update={"grader": "old", "scorecard": scorecard("p ppp")}))
    attempts = json.loads(deskwork("report", copy, "--progress", "--json", status=1).stdout)["attempts"]
    assert f"{snapshot['blob']} is missing" in attempts[0]["progress_problem"]
    assert "`regrade` the run first" in attempts[1]["progress_problem"]
    assert attempts[0]["progress"] == attempts[1]["progress"] == []


def test_a_user_finds_where_it_broke_and_can_share_the_step(window, page):
    window.open(page, "#attempt-99")
    window.wait_for("#lost", "no attempt 99: it has 3 attempts")
    assert len(window.each(".budgets .plot")) == 6
    assert not any(window.each(".card, .plot text, td", OFF_SCREEN))
    window.open(page, "#attempts?outcome=failed")
    window.wait_for("#shown", "2 of 3")
    window.click("a.row")
    window.wait_for(".fault .history", "Broke by step 3")
    window.click(".fault .history a:last-child")
    window.wait_for("#steps .deliverable h2", "as it was by step 3")
    assert window.each(".action .said") == ["Her name may be <b>wrong</b>."]
    assert window.each("#steps .sheet img", "e.src") != []
    window.press("Right " * 7)
    window.wait_for(".action .element", "link “Who it is for”")
    window.reload()
    window.wait_for(".action .element", "link “Who it is for”")
    assert "$0.0025" in window.each(".action h3")[0]
    (left, top, width, height), (x, y, across, down) = window.rectangle(".target"), window.rectangle(".aim")
    assert left < x + across / 2 < left + width
    assert top < y + down / 2 < top + height
    assert not any(window.each(".card, .actions, .action", OFF_SCREEN))
    window.click(".screen")
    window.press("Left")
    assert len(window.each(".screens .enlarged")) == 1
    window.press("Esc")
    window.wait_for("#shown", "2 of 3")


def test_names_reasons_and_labels_are_whole(window, tmp_path):
    def made(name, verdicts, cost):
        attempt = tried(scorecard(verdicts, REASON), cost_usd=cost, seconds=seconds(100 * cost))
        return write_run(tmp_path / name, {f"office/laptop-comparison/{n}": [attempt] * 2 for n in range(1, 4)})

    before, after = made("before", "pf", 0.5), made("after", "pp", 0.25)
    write_comparison(before, after, compare(before, after), tmp_path / "out" / "compared.html")
    window.open(tmp_path / "out" / "compared.html", "#attempts")
    window.wait_for("a.row .why", REASON)
    assert not any(window.each("a.row .name, a.row .why, a.row .why small", CUT))
    assert not any(window.each("td, .pill", OFF_SCREEN))
    assert max(window.each("td .link", "e.offsetHeight")) < 25
    write_report([before, after], tmp_path / "out" / "ranked.html")
    window.open(tmp_path / "out" / "ranked.html")
    assert window.each(".plot figcaption")[:2] == ["SR against an attempt's cost", "SR against an attempt's time"]
    (cheap_x, cheap_y), (dear_x, dear_y) = window.each(".plot circle", "[e.cx.baseVal.value, e.cy.baseVal.value]")[:2]
    assert (cheap_x / dear_x, cheap_y, dear_y) == pytest.approx((0.5, 0, 140), abs=0.01)
    assert not any(window.each("td", OFF_SCREEN))


def test_a_comparison_and_a_ranking_draw_each_runs_curve(browser, run, tmp_path):
    both = [Summary.of(RunFolder(each), progress=True) for each in (run, shutil.copytree(run, tmp_path / "copy"))]
    write_comparison(*both, compare(*both, "area_sf_steps"), compared := tmp_path / "out" / "compared.html")
    write_report(both, ranked := tmp_path / "out" / "ranked.html")
    for page in (ranked, compared):
        browser.open(page)
        assert browser.each(".budgets .plot", "e.querySelectorAll('polyline').length") == [2] * 6
    assert "SF area by steps went from" in browser.each(".verdict p")[0]


def test_an_outside_agents_reasoning_and_output_are_shown(browser, tmp_path):
    summary = write_run(tmp_path / "run", {"desktop/a": ["p"]})
    record(folder := summary.folder.attempt("desktop/a", 1), {}, {})
    for step, text in ((2, "Now the second."), (3, "That was all.")):
        Transcript(folder.path).add_report(Report(step=step, text=text))
    (folder.path / "agent.stdout").write_text("x" * 30_000 + "the end")
    (folder.path / "agent.stderr").write_text("<i>a warning")
    write_report([summary], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-1?step=2")
    browser.wait_for(".said", "Now the second.")
    assert browser.each(".thought") == ["Now the second.", "That was all."]
    output, errors = browser.each(".log", "e.textContent")
    assert (output[:16], output[-7:], errors) == ("… 10,007 earlier", "the end", "<i>a warning")


def test_work_by_hand_or_made_elsewhere_shows_no_times_and_no_empty_card(browser, tmp_path):
    unknown = {"steps": None, "route_switches": None, "actions": None}
    by_hand = tried("p", **unknown, seconds=Seconds(total=80, model=None, tools=None, harness=None))
    record((summary := write_run(tmp_path / "hand", {"desktop/a": [by_hand]})).folder.attempt("desktop/a", 1), {})
    write_report([summary], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-1")
    browser.wait_for("#steps .notice", "times are unknown")
    assert "model" not in browser.each("#steps")[0]
    timeless = {**unknown, "seconds": Seconds(total=None, model=None, tools=None, harness=None)}
    attempts = {f"office/a/{number}": [tried("f", status="missing", **timeless)] for number in range(60)}
    write_report(
        [write_run(tmp_path / "far", attempts | {"office/b/1": [tried("p", **timeless)]})], tmp_path / "r.html"
    )
    browser.open(tmp_path / "r.html")
    assert browser.each(".notice") == ["Nothing was handed in for 60 tasks, scored as 0."]
    assert "An average attempt" not in browser.each("h2")
    assert browser.each("a.row .name", "e.textContent")[0] == "office/b/1"


@pytest.mark.full
def test_the_arrow_keys_scroll_a_wide_workbook(window, tmp_path):
    (book := openpyxl.Workbook()).active["Z1"] = "far"
    book.save(content := io.BytesIO())
    summary = write_run(tmp_path / "run", {"office/a/1": ["p"]})
    hand_in(summary.folder.attempt("office/a/1", 1), content.getvalue())
    write_report([summary], tmp_path / "r.html")
    window.open(tmp_path / "r.html", "#attempt-1")
    window.wait_for(".pages")
    window.click(".pages")
    window.press("Right")
    until(lambda: window.each(".pages", "e.scrollLeft")[0] > 0, 20)
