"""The report in the box's Chromium."""

import io
import json

import pytest
from PIL import Image
from support.cli import deskwork
from support.recordings import record
from support.runs import scorecard, tried, write_run

from deskwork.reports.analysis.comparison import compare
from deskwork.reports.html import attachments, write_comparison, write_report
from deskwork.runs.store.records import Usage

HOSTILE = (
    "\"'></script></title></textarea><!--<script>alert(1)</script><img src=https://a.example/x onerror=alert(2)>"
    "{{ 7 * 7 }} ${alert(3)} &lt; \\u003c \u2028 end"
)


@pytest.fixture(params=["one file", "with a folder"])
def page(request, tmp_path, monkeypatch):
    """Where to write a report. It is tried in both of its forms."""
    if request.param == "with a folder":
        monkeypatch.setattr(attachments, "MOST_EMBEDDED_BYTES", 0)
    return tmp_path / "out" / "my report #1 100%.html"


@pytest.fixture
def mixed(tmp_path):
    attempts = {
        "desktop/a": ["pp", tried(scorecard("pf", "expected Tokyo, found Lima", "zone"), answer="a Quiet answer")],
        "desktop/b": [tried("f b", status="timeout"), None],
        "desktop/c": ["ppf ppf", "pe"],
    }
    summary = write_run(tmp_path / "run", attempts)
    record(
        summary.folder.attempt("desktop/a", 2),
        {"tool": "screenshot", "picture": "blue"},
        {"tool": "zoom", "picture": "yellow"},
        {"tool": "click", "point": (320, 600), "picture": "lime"},
        {"tool": "drag", "arguments": {"to_x": "960", "to_y": 200}, "point": (640, 400), "picture": "black"},
        {"tool": "read_page", "ok": False, "result": "x" * 30_000},
    )
    return summary


def colour_at(browser, selector):
    left, top, width, height = browser.rectangle(selector)
    pixel = Image.open(io.BytesIO(browser.screenshot())).convert("RGB").getpixel((left + width - 9, top + height / 2))
    return tuple(round(channel / 255) for channel in pixel)


def test_hostile_text_stays_text_and_nothing_is_fetched(browser, tmp_path, page):
    def hostile_run(name, verdicts):
        attempts = {
            "desktop/a": [
                tried(scorecard(verdicts, HOSTILE, HOSTILE), answer=HOSTILE, status="agent_error", cause=HOSTILE)
            ]
        }
        about = {"desktop/a": {"prompt": HOSTILE, "domain": HOSTILE, "family": HOSTILE}}
        summary = write_run(tmp_path / name, attempts, agent=HOSTILE, tasks=about)
        title = f"Tab t1: “{HOSTILE}” at javascript:alert(4)"
        action = {"tool": HOSTILE, "arguments": {HOSTILE: HOSTILE}, "result": title, "picture": "blue"}
        record(summary.folder.attempt("desktop/a", 1), action)
        return summary

    before, after = hostile_run("<b>before", "p"), hostile_run("after", "f")
    writers = [
        lambda: write_report([after], page),
        lambda: write_report([after, before], page),
        lambda: write_comparison(after, before, compare(after, before), page),
    ]
    for write in writers:
        write()
        browser.open(page)
        assert HOSTILE in browser.each("a.row .why small", "e.textContent")
        browser.click("a.row")
        browser.wait_for(".reason", HOSTILE)
        assert browser.each(".quoted", "e.textContent") == [HOSTILE, HOSTILE]
        assert browser.each(".arguments", "e.textContent") == [f"{HOSTILE}={HOSTILE}"]
        assert HOSTILE in browser.each(".result", "e.textContent")[0]
        browser.screenshot()
        assert browser.value("[...document.images].map(image => image.naturalWidth)") == [1280]
        assert [event for event in browser.heard() if not event[1].startswith("file:///tmp/report/")] == []


def test_the_policy_stops_what_escaping_might_miss(browser, mixed, page):
    write_report([mixed], page)
    page.write_text(page.read_text().replace("<footer>", "<footer><script>window.ran = 1</script>"))
    browser.open(page)
    stopped = """new Promise(done => {
        const seen = new Set();
        addEventListener("securitypolicyviolation", e => seen.add(e.effectiveDirective).size == 3 && done([...seen]));
        new Image().src = "https://a.example/";
        document.head.append(element("script", {src: "https://a.example/"}));
        fetch("https://a.example/").catch(() => {});
    })"""
    assert sorted(browser.value(stopped)) == ["connect-src", "img-src", "script-src-elem"]
    assert browser.value("window.ran") is None


def test_a_click_is_marked_on_the_whole_screen_before_it(browser, mixed, page):
    def aims():
        left, top, width, height = browser.rectangle(".screen")
        middles = browser.each(".aim", "(r => [r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())")
        return [pytest.approx(((x - left) / width * 1280, (y - top) / height * 800), abs=2) for x, y in middles]

    write_report([mixed], page)
    browser.open(page, "#attempt-2")
    browser.wait_for(".actions")
    browser.press("Right Right")
    assert [colour_at(browser, f".screens figure:nth-child({n}) img") for n in (1, 2)] == [(0, 0, 1), (0, 1, 0)]
    assert aims() == [(320, 600)]
    browser.press("Down")
    assert colour_at(browser, ".screen img") == (0, 1, 0)
    assert aims() == [(640, 400), (960, 200)]
    browser.click(".timeline > :last-child")
    assert browser.each(".result")[0].endswith("10,000 more characters, in the run folder.")
    widths = [browser.rectangle(f".timeline{part}")[2] for part in ("", " .model", " .failed")]
    assert [width / widths[0] for width in widths[1:]] == pytest.approx([2 / 15, 1 / 15], abs=0.003)


def test_a_click_is_marked_in_its_place_on_a_larger_screen(browser, tmp_path, page):
    summary = write_run(tmp_path / "run", {"desktop/a": ["p"]}, screen="2240x1400")
    click = {"tool": "click", "point": (1680, 350), "picture": "lime"}
    record(summary.folder.attempt("desktop/a", 1), {"tool": "screenshot", "picture": "blue"}, click)
    write_report([summary], page)
    browser.open(page, "#attempt-1")
    browser.wait_for(".actions")
    browser.press("Right")
    (left, top, width, height), (x, y, across, down) = browser.rectangle(".screen"), browser.rectangle(".aim")
    assert ((x + across / 2 - left) / width, (y + down / 2 - top) / height) == pytest.approx((0.75, 0.25), abs=0.01)


def test_the_list_is_filtered_and_walked_by_keyboard(browser, mixed, tmp_path):
    def names():
        return [name.removeprefix("desktop/") for name in browser.each("a.row .name", "e.textContent")]

    deskwork("report", mixed.folder.path, "--html", tmp_path / "r.html", status=1)
    browser.open(tmp_path / "r.html")
    assert browser.each("a.row .pill", "e.textContent") == [
        "passed",
        "failed",
        "failed",
        "no score",
        "failed",
        "no score",
    ]
    assert browser.each(".tiles strong")[0] == f"{1 / 6:.1%}"
    assert "SR would be from 16.7% to 50.0%" in browser.each(".notice")[0]
    browser.press("/ q u i e t Space l i m a")
    assert names() == ["a #2"]
    browser.click("[type=reset]")
    browser.press("/ Tab f")
    assert names() == ["a #2", "b #1", "c #1"]
    browser.press("shift+Tab Enter Down Enter")
    browser.wait_for("#attempt h1", "desktop/b #1")
    assert "timeout" in browser.each(".reasons .notice")[0]
    browser.press("j")
    browser.wait_for("#attempt h1", "desktop/c #1")
    assert browser.each(".fault .badge") == ["1", "2"]
    browser.press("Esc")
    browser.wait_for("a.row:focus", "desktop/c #1")
    browser.click("button.link[data-check='2']")
    assert names() == ["a #2"]
    browser.value("setFilters({outcome: 'half'})")
    assert names() == ["a #2", "c #1"]
    assert [event for event in browser.heard() if event[0] == "complaint"] == []


def test_a_comparison_gives_its_verdict_and_leads_to_what_flipped(browser, tmp_path):
    tasks = [f"office/x/{number}" for number in range(1, 11)]
    for name, verdicts in (("before", "pf"), ("after", "pp")):
        write_run(tmp_path / name, {task: [verdicts] for task in tasks})
    done = deskwork("compare", tmp_path / "before", tmp_path / "after", "--json", "--html", tmp_path / "c.html")
    assert json.loads(done.stdout)["verdict"] == "better"
    browser.open(tmp_path / "c.html")
    assert browser.each(".verdict strong") == ["Better"]
    assert "ACF went from 50.0% to 100.0%" in browser.each(".verdict p")[0]
    browser.click("button[data-task='office/x/1']")
    assert browser.each("a.row .name small", "e.textContent") == ["before", "after"]
    browser.click("a.row")
    browser.wait_for(".reason", "expected 142 minutes")
    browser.click(".siblings .passed")
    browser.wait_for("h2", "Every check passed")


def test_a_models_parts_and_what_skills_changed_are_shown_with_the_whole_first(browser, tmp_path):
    def one(experience, calls):
        used = Usage(model="big", calls=calls, seconds=4, wait_seconds=0, tokens=525, cached_tokens=None, cost_usd=0.25)
        return tried("p", experience=experience, model_calls=calls, roles={"main": used})

    attempts = {f"desktop/t{number}": [one("first", 5), one("replayed", 1)] for number in range(8)}
    write_report([write_run(tmp_path / "run", attempts)], tmp_path / "r.html")
    browser.open(tmp_path / "r.html")
    cells = "[...e.cells].map(cell => cell.innerText)"
    assert browser.each(".roles tr", cells)[1] == ["main", "big", "3.0", "4.0 s", "0.0 s", "525", "?", "$0.25"]
    assert [[*row[:3], row[6]] for row in browser.each(".cohorts tr", cells)[:4]] == [
        ["Task", "Experience", "Attempts", "Model calls"],
        ["all", "first", "8", "5.0"],
        ["", "replayed", "8", "1.0"],
        ["desktop/t0", "first", "1", "5.0"],
    ]
    browser.click("a.row")
    browser.wait_for("#attempt .facts dd", "5 calls, 4.0 s, $0.25")


def test_what_is_missing_is_said(browser, mixed, tmp_path, monkeypatch):
    (mixed.folder.attempt("desktop/a", 1).path / "transcript.jsonl").write_text("{broken\n")
    write_report([mixed], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-1")
    browser.wait_for(".notice", "transcript.jsonl is damaged")
    monkeypatch.setattr(attachments, "MOST_EMBEDDED_BYTES", 0)
    write_report([mixed], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-2", alone=True)
    browser.wait_for(".notice", "r.html.files, which is not beside the report")
