"""The live web, its recording and its replay, through the proxy and against servers on loopback."""

import gzip
import http.client
import io
import json
import socket
import ssl
import threading
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from fastwarc.warc import ArchiveIterator, WarcRecordType
from support.origins import Origins
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from deskwork.errors import BadInput
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.site import Request, Response
from deskwork.web import archive, live
from deskwork.web.archive import Recorder, Replay
from deskwork.web.live import Internet
from deskwork.web.proxy import Proxy
from deskwork.web.tls import authority_pem
from deskwork.web.transport import MAX_RESPONSE_BYTES

FORM = {"content-type": "application/x-www-form-urlencoded"}


@pytest.fixture
def web(tmp_path, monkeypatch):
    """`news.test` is allowed, and `other.test`, on the same servers, is not."""
    web = SimpleNamespace(pages={}, warc=tmp_path / "web.warc.gz", evidence=EvidenceFolder(tmp_path / "evidence"))

    def respond(request):
        page = web.pages.get(request.path, Response(request.body or request.url.encode()))
        return page(request) if callable(page) else page

    with Origins(tmp_path, ["news.test", "other.test"], respond) as web.origins:
        web.origins.patch(monkeypatch)
        web.beyond = Internet(["news.test"], Recorder(web.warc))
        yield web


def ask(web, url, body=None, headers=None, method=None):
    """As a browser does through the proxy."""
    faults, (near, far), address = [], socket.socketpair(), urlsplit(url)
    proxy = Proxy([], web.evidence.add_visit, faults.append, web.beyond)
    wire = SimpleNamespace(receive=lambda: far.recv(65536), send=far.sendall)
    threading.Thread(target=lambda: (proxy.serve(wire), far.close()), daemon=True).start()
    client = http.client.HTTPConnection("unused")
    client.sock = near
    if address.scheme == "https":
        near.sendall(f"CONNECT {address.hostname}:{address.port or 443} HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        assert near.recv(1000).startswith(b"HTTP/1.1 200")
        trusting = ssl.create_default_context(cadata=authority_pem())
        client.sock, url = trusting.wrap_socket(near, server_hostname=address.hostname), url.split(address.netloc)[1]
    client.request(method or ("POST" if body else "GET"), url, body, headers or {})
    response = client.getresponse()
    response.body = response.read()
    client.close()
    assert faults == []
    return response


def replaying(web):
    web.origins.stop()
    web.beyond = Replay([web.warc])
    return web


def recorded(path):
    """By FastWARC, which shares no code with the writer."""
    with path.open("rb") as file:
        assert all(record.verify_block_digest() for record in ArchiveIterator(file, parse_http=False))
        file.seek(0)
        return [
            (record.headers["WARC-Target-URI"], record.http_headers.status_code, record.reader.read())
            for record in ArchiveIterator(file, WarcRecordType.response)
        ]


def test_both_schemes_and_other_ports_are_fetched_and_another_tool_reads_the_recording(web):
    urls = ["http://news.test/a?b=c%20d", "https://news.test/", f"https://news.test:{web.origins.ports['443']}/a"]
    assert [ask(web, url).body.decode() for url in urls] == urls
    assert recorded(web.warc) == [(url, 200, url.encode()) for url in urls]
    assert b"deskwork-archive-format: 1\r\n" in gzip.decompress(web.warc.read_bytes())


def test_a_page_is_passed_on_and_kept_whole_and_decoded(web):
    packed = gzip.compress(b"all of it")
    web.pages["/"] = [
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\nAccept-Ranges: bytes\r\n",
        b"Set-Cookie: a=1\r\nSet-Cookie: b=2\r\nX-Name: caf\xc3\xa9\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"
        % (len(packed), packed),
    ]
    got = ask(web, "https://news.test/", headers={"range": "bytes=0-1", "if-none-match": "x", "host": "other.test"})
    assert (got.body, got.headers.get_all("set-cookie")) == (b"all of it", ["a=1", "b=2"])
    assert not {"content-encoding", "content-type", "accept-ranges"} & set(got.headers)
    (request,) = web.origins.requests
    assert (request.url, {"range", "if-none-match"} & set(request.headers)) == ("https://news.test/", set())
    assert list(web.evidence.blobs.values()) == [b"all of it"]
    assert ask(replaying(web), "https://news.test/").body == b"all of it"


@pytest.mark.parametrize("target", ["https://other.test/", "http://localhost:{}/", "http://127.0.0.1:{}/"])
def test_loopback_is_refused_by_name_by_address_and_after_a_redirect(web, target):
    target = target.format(web.origins.ports["80"])
    web.pages["/go"] = Response(status=302, headers={"location": target})
    moved = ask(web, "https://news.test/go")
    refused = ask(web, moved.headers["location"])
    assert (moved.status, refused.status) == (302, 403)
    assert b"has a loopback address" in refused.body
    assert [request.url for request in web.origins.requests] == ["https://news.test/go"]
    assert [url for url, _, _ in recorded(web.warc)] == ["https://news.test/go"]


def test_a_name_is_resolved_once_for_a_request(web, monkeypatch):
    asked, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, **more: asked.append(host) or resolve(host, *rest))
    assert ask(web, "https://news.test/").status == 200
    assert asked == ["news.test", "127.0.0.1"]


def test_a_certificate_must_be_trusted_and_name_the_host(web, monkeypatch, tmp_path):
    web.beyond = Internet(["localhost"], Recorder(web.warc))
    assert b"Hostname mismatch" in ask(web, "https://localhost/").body
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    web.beyond = Internet(["news.test"], Recorder(web.warc))
    assert b"no secure connection that can be trusted" in ask(web, "https://news.test/").body
    assert web.origins.requests == []


def endless(_):
    yield b"HTTP/1.1 200 OK\r\n\r\n"
    while True:
        yield bytes(1 << 20)


def test_responses_are_capped_however_they_come(web, monkeypatch):
    web.pages["/endless"] = endless
    web.pages["/packed"] = Response(
        gzip.compress(bytes(MAX_RESPONSE_BYTES + 1), 1), headers={"content-encoding": "gzip"}
    )
    for path in web.pages:
        assert b"is over the limit of 32 MB" in ask(web, f"http://news.test{path}").body
    monkeypatch.setattr(live, "RESPONSE_SECONDS", -1)
    assert ask(web, "http://news.test/endless").status == 504
    monkeypatch.setattr(live, "MAX_ATTEMPT_BYTES", MAX_RESPONSE_BYTES)
    assert b"This attempt has used its" in ask(web, "http://news.test/").body
    assert recorded(web.warc) == []


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"nonsense\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nshort",
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nplain",
        b"HTTP/1.1 101 Switching Protocols\r\n\r\n",
    ],
)
def test_a_broken_answer_is_no_page(web, raw):
    web.pages["/"] = [raw]
    assert ask(web, "http://news.test/").status == 502
    assert recorded(web.warc) == []


def test_odd_answers_are_passed_on(web):
    web.pages["/empty"] = Response(status=204)
    web.pages["/odd"] = Response(status=302, headers={"location": "http://["})
    web.pages["/999"] = Response(b"no robots", 999)
    assert [ask(web, f"http://news.test{path}").status for path in web.pages] == [204, 302, 999]
    replaying(web)
    assert [ask(web, f"http://news.test{path}").status for path in web.pages] == [204, 302, 999]


def test_only_a_machine_that_reaches_nothing_is_cut_off(web):
    assert not web.beyond.is_cut_off("https://gone.test/")
    assert b"is not a name that could be found" in ask(web, "https://mistyped.test/").body
    assert not web.beyond.is_cut_off(""), "a wrong guess must not take an attempt's score away"
    assert web.beyond.is_cut_off("https://gone.test/")
    assert not web.beyond.is_cut_off("https://news.test/")


def test_cookies_and_credentials_reach_the_site_and_not_the_archive(web):
    secrets = [
        "cookie1234567890abc",
        "set1234567890abcdef",
        "bearer-value",
        "key-in-header",
        "hunter2!x",
        "in-the-query",
    ]
    secrets += ["json-password", "issued1234567890abc", "user-info", "granted-code"]
    sent = {"cookie": f"theme=darkgreen; id={secrets[0]}", "authorization": f"Bearer {secrets[2]}", "x-own": secrets[3]}
    web.pages["/me"] = Response(
        f"darkgreen {secrets[0]} {secrets[1]} {secrets[2]} {secrets[4]}".encode(),
        headers={"set-cookie": f"id={secrets[1]}; Secure", "x-own": secrets[3]},
    )
    web.pages["/token"] = Response(json.dumps({"access_token": secrets[7]}).encode(), content_type="application/json")
    web.pages["/back"] = Response(
        status=302, headers={"location": f"https://me:{secrets[8]}@news.test/?state=1&code={secrets[9]}"}
    )
    ask(web, "https://news.test/login", b"name=ann&user%5Bpassword%5D=hunter2%21x", FORM)
    ask(web, "https://news.test/token", json.dumps({"password": secrets[6]}).encode())
    ask(web, "https://news.test/back")
    assert secrets[1].encode() in ask(web, f"https://news.test/me?api_key={secrets[5]}&q=1", headers=sent).body
    assert sent.items() <= web.origins.requests[-1].headers.items()
    written = gzip.decompress(web.warc.read_bytes()).decode()
    assert [each for each in (*secrets, "hunter2", "ookie:", "uthorization") if each in written] == []
    assert "hunter2" not in (web.evidence.path / "visits.jsonl").read_text()
    assert ask(replaying(web), "https://news.test/me?api_key=another&q=1").body == b"darkgreen" + b" REDACTED" * 4


def test_replay_gives_each_request_its_own_answers_in_turn(web):
    versions = iter([b"first", b"second"])
    web.pages["/news"] = lambda request: Response(next(versions))
    for url, body in [("/news", None), ("/news", None), ("/find", b"q=cats"), ("/find", b"q=dogs"), ("/a_(b)", None)]:
        ask(web, f"https://news.test{url}", body, FORM)
    replaying(web)
    assert [ask(web, "https://news.test/news").body for _ in range(3)] == [b"first", b"second", b"second"]
    assert ask(web, "https://news.test/find", b"q=dogs", FORM).body == b"q=dogs"
    assert ask(web, "https://news.test/a_%28b%29", method="HEAD").status == 200
    for url, body in [("/find", b"q=owls"), ("/find", None), ("/news?x=<b>", None)]:
        missing = ask(web, f"https://news.test{url}", body, FORM)
        assert missing.status == 502
        assert b"Page not recorded" in missing.body
        assert b"<b>" not in missing.body


def test_nothing_is_logged_or_recorded_after_the_end(web):
    ask(web, "http://news.test/early")
    web.evidence.seal()
    web.beyond.close()
    ask(web, "http://news.test/late")
    assert len(recorded(web.warc)) == len((web.evidence.path / "visits.jsonl").read_text().splitlines()) == 1


def test_a_crawler_s_plain_warc_is_replayed(tmp_path):
    packed = gzip.compress(b"crawled")
    head = StatusAndHeaders("200 OK", [("Content-Encoding", "gzip"), ("Content-Type", "text/plain")], "HTTP/1.1")
    with (tmp_path / "crawl.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        writer.write_record(
            writer.create_warc_record("<https://a.test>", "response", io.BytesIO(packed), http_headers=head)
        )
    assert Replay([tmp_path / "crawl.warc"]).respond(Request("https://a.test/")) == Response(
        b"crawled", 200, "text/plain"
    )


def test_what_is_no_recording_is_refused(web, tmp_path, monkeypatch, capfd):
    ask(web, "http://news.test/", bytes(range(256)) * 9)
    whole = web.warc.read_bytes()
    plain = gzip.decompress(whole)
    damaged = [b"", b"\n", b"hello\n", b"PK\3\4", gzip.compress(plain), plain.replace(b"\xf0", b"\0"), plain[:-900]]
    for number, content in enumerate([*damaged, whole[:-60], whole[:500], whole[:500] + bytes(40) + whole[540:]]):
        (path := tmp_path / f"{number}.warc").write_bytes(content)
        with pytest.raises(BadInput, match="not a WARC recording"):
            Replay([path])
    monkeypatch.setattr(archive, "FORMAT", 0)
    with pytest.raises(BadInput, match="has format 1, and this deskwork reads up to 0"):
        Replay([web.warc])
    assert capfd.readouterr() == ("", "")
