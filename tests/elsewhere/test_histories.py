"""From a history to visits."""

import base64
import json

import pytest
from support.desk import bare_task
from support.wikipedia import photo, wikipedia

from deskwork.checks.sources import page_pictures, page_text, served
from deskwork.errors import BadInput
from deskwork.runs.external.histories import read_history
from deskwork.runs.external.replay import Replayer, require_pages
from deskwork.runs.store.evidence import Collected, EvidenceFolder
from deskwork.tasks.site import Response
from deskwork.web.archive import Recorder
from deskwork.web.live import Internet
from deskwork.web.sites.website import Website, redirect

PAGE, LOCAL = "https://a.example/page", "http://a.example.localhost:4000/page"
PATHS = {
    "/": "home",
    "/page": '<p>Café</p><img src="/p.png"><iframe src="/frame"></iframe><img src="http://["><img src="//far.org/x">',
    "/frame": '<p>framed</p><iframe src="/page"></iframe>',
    "/p.png": Response(b"picture", content_type="image/png"),
    "/old": redirect("/page"),
}
FROZEN, LIVE = bare_task(sites=[Website("a.example", PATHS)]), bare_task(web="live")
OKAPI = "https://en.wikipedia.org/wiki/Okapi"


def har(*entries):
    return json.dumps({"log": {"version": "1.2", "entries": list(entries)}})


def entry(url, status=200, kind="text/html", at="2026-01-01T10:00:00Z", redirect="", method="GET", **content):
    return {
        "startedDateTime": at,
        "request": {"method": method, "url": url, "headers": [{"name": "Cookie", "value": "id=private"}]},
        "response": {
            "status": status,
            "headers": [],
            "redirectURL": redirect,
            "content": {"mimeType": kind, **content},
        },
    }


@pytest.fixture
def retraced(tmp_path):
    def retraced(content, task=FROZEN, beyond=None):
        (tmp_path / "history").write_bytes(content.encode() if isinstance(content, str) else content)
        history, folder = read_history(tmp_path / "history"), EvidenceFolder(tmp_path / "evidence")
        if not beyond:
            require_pages(history, task)
        folder.save(Collected(answer="", probes={}))
        Replayer(task, folder, beyond).retrace(history.exchanges)
        return folder.load()

    return retraced


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([PAGE]),
        json.dumps([LOCAL + "#part"], indent=2).encode("utf-16"),
        json.dumps(["chrome://newtab", "", "http://[", "https://far.org/", " WWW.a.example/page "]).encode("utf-8-sig"),
        json.dumps([{"URL": PAGE, "title": "Café"}], ensure_ascii=False).encode(),
        json.dumps({"url": "http://a.example/old", "status": 200}),
        f"about:blank\r\n{LOCAL}\r\n",
        har(entry(LOCAL, text="What the file says of the task's own pages is not believed.")),
        har(entry(LOCAL, 304, method=" get")),
    ],
    ids=["array", "UTF-16", "strays", "objects", "redirect", "lines", "HAR", "HAR from the cache"],
)
def test_a_page_that_is_named_counts_with_its_frames_and_pictures(retraced, content):
    evidence = retraced(content)
    assert page_text(evidence, PAGE) == "Café\nframed"
    assert {evidence.blobs[visit.body] for visit in page_pictures(evidence, PAGE)} == {b"picture"}
    assert not served(evidence, "https://a.example/")


@pytest.mark.parametrize(
    "content",
    [
        "[]",
        har(),
        har(entry(PAGE, 0)),
        har(entry(LOCAL, 502)),
        har(entry(LOCAL, method="HEAD")),
        json.dumps([{"url": PAGE, "status": 404}]),
        json.dumps(["https://a.example/"]),
    ],
)
def test_a_page_that_failed_or_is_not_named_does_not(retraced, content):
    assert not served(retraced(content), PAGE)


def test_a_log_is_taken_as_it_is(retraced):
    evidence = retraced('{"format": 1, "task": "a", "seed": 0}\n' + json.dumps({"url": PAGE, "body": "0" * 64}))
    assert (page_text(evidence, PAGE), len(evidence.visits)) == ("Café", 1)


def test_a_har_gives_the_pages_of_the_live_web(retraced, tmp_path):
    picture = base64.b64encode(b"\xff\xd8").decode()
    evidence = retraced(
        har(
            entry(OKAPI, at="2026-01-01T10:00:02Z", text='<meta charset="latin-1"><p>Café</p><img src="//b.org/p">'),
            entry("https://w.wiki/1", 301, at="2026-01-01T10:00:01Z", redirect=OKAPI),
            entry("https://b.org/p", kind="image/jpeg", text=picture, encoding="base64"),
            entry(OKAPI, 304, at="2026-01-01T10:00:03Z"),
        ),
        LIVE,
    )
    assert page_text(evidence, "https://w.wiki/1") == "Café"
    assert [evidence.blobs[visit.body] for visit in page_pictures(evidence, OKAPI)] == [b"\xff\xd8"]
    assert "private" not in (tmp_path / "evidence" / "visits.jsonl").read_text()


@pytest.mark.parametrize("content", [json.dumps([OKAPI]), har(entry(OKAPI), entry(OKAPI, method="POST"))])
def test_live_pages_that_a_history_lacks_are_fetched_only_on_request(retraced, content, tmp_path, monkeypatch):
    with pytest.raises(BadInput, match=f"does not hold the text of {OKAPI}"):
        retraced(content, LIVE)
    with wikipedia(tmp_path) as origins:
        evidence = retraced(content, LIVE, Internet(origins.patch(monkeypatch).hosts, Recorder(tmp_path / "w.warc.gz")))
    assert [evidence.blobs[visit.body] for visit in page_pictures(evidence, OKAPI)] == [photo("Okapi")]
    assert {request.method for request in origins.requests} == {"GET"}


@pytest.mark.parametrize(
    "content",
    [
        f"blob:https://a.example/0b1c\n{PAGE}\ndata:text/plain,a b",
        f"view-source:{PAGE}",
        PAGE.removeprefix("https://"),
        f"https://a.example/search?q=two words\n{PAGE}",
        f"My history\n\n{PAGE} The café\n",
        f"[09:30]\t{PAGE}\tThe café",
        f"- {PAGE}\u00a0",
    ],
    ids=["blob", "view-source", "no scheme", "a space", "titles", "columns", "a bullet"],
)
def test_an_odd_line_does_not_spoil_a_list(retraced, content):
    evidence = retraced(content)
    assert page_text(evidence, PAGE) == "Café\nframed"
    assert not served(evidence, "https://a.example/")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("I opened them all", "no list of addresses"),
        ("url,title\nhttps://a.example/page,Café", "no list of addresses"),
        ('["a",', "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        (b"PK\3\4\xff\0", "is not Unicode text"),
        ('["a", 3]', "entry 2 of .* is neither an address nor"),
        ('{"urls": []}', "entry 1 of .* is neither an address nor"),
        ('{"url": "a", "body": "b", "status": "fine"}', "entry 1 of .* is damaged: status"),
        ('{"format": 2, "task": "a"}', "has format 2"),
        ('{"url": "a", "body": "b", "method": "GET."}', "entry 1 of .* is damaged: 'GET.' is no HTTP method"),
        (har(entry(PAGE, float("inf"))), "is not a HAR entry"),
        ('{"log": []}', "is not a HAR file"),
        (har({"request": {"url": "a"}}), "entry 1 of .* is not a HAR entry: it has no 'response'"),
        (har(entry(PAGE), entry(None)), "entry 2 of .* is not a HAR entry"),
        (har(entry(PAGE, kind=7, text="a", encoding="base64")), "is not a HAR entry"),
    ],
    ids=range(16),
)
def test_what_is_no_history_is_refused(retraced, content, cause):
    with pytest.raises(BadInput, match=cause):
        retraced(content)


@pytest.mark.parametrize(
    "content",
    [
        {"text": "<p>The okapi", "size": 2_000_000},
        {"text": "<p>The okapi".ljust(1 << 20), "size": 1 << 20},
        {"text": "<p>The okapi", "comment": "Response body truncated"},
        {"text": base64.b64encode(b"<p>The okapi").decode(), "encoding": "base64", "size": 13},
    ],
)
def test_a_body_that_the_browser_cut_short_is_not_the_page(retraced, content):
    with pytest.raises(BadInput, match=f"does not hold the text of {OKAPI}.*cut short"):
        retraced(har(entry(OKAPI, **content)), LIVE)


@pytest.mark.parametrize("size", [-1, 0, 7, 8, 11])
def test_a_whole_body_may_have_had_another_encoding(retraced, size):
    assert page_text(retraced(har(entry(OKAPI, text="<p>Café", size=size)), LIVE), OKAPI) == "Café"
