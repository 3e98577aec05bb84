"""The browser's own dialogs, and actions that could only seem to succeed."""

import base64

import pytest
from support.desk import bare_task, hands

from deskwork.tasks.site import Response
from deskwork.web.sites.website import Website

KEY = "Basic " + base64.b64encode(b"ann:se:cret").decode()


def guarded(request):
    if request.headers.get("authorization") == KEY:
        return "<title>Inside</title>"
    return Response(b"<title>Outside</title>", 401, headers={"www-authenticate": 'Basic realm="Staff"'})


SITE = Website(
    "asks.test",
    {
        "/": "<title>Home</title>",
        "/print": "<title>Ticket</title>Seat 12 <button onclick=\"print(); document.title += ' on'\">Print</button>",
        "/draft": """<title>Draft</title><input aria-label=Words><a href=/>Leave</a>
            <script>onbeforeunload = event => event.preventDefault()</script>""",
        "/guarded": guarded,
        "/place": """<button onclick="Notification.requestPermission().then(answer => document.title = answer)"
            >Ask</button>""",
        "/empty": Response(b"", 204),
        "/form": "<form method=post action=/sent><button>Send</button></form>",
        "/sent": "<title>Sent</title>",
        "/files": """<button onclick="document.all.file.click()">Attach</button>
            <input id=file type=file hidden onchange="document.title = files[0].name"><button>Idle</button>
            <a href=/nothing download>Lost</a>""",
    },
)


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("dialogs"), bare_task(sites=[SITE])) as made:
        yield made


def go(do, path):
    return do("navigate", url=f"asks.test{path}")


def test_a_print_dialog_is_dismissed_or_saves_a_pdf(do):
    go(do, "/print")
    assert "print dialog" in do.press("button", "Print")
    assert "print dialog" in do.refused("read_page")
    assert "“Ticket on”" in do("dialog", accept=False)
    go(do, "/print")
    do.press("button", "Print")
    path = do("dialog").splitlines()[0].removeprefix("Downloaded to ")
    do("navigate", url=path)
    do.sees("Seat 12")


def test_a_page_that_asks_before_it_is_left(do):
    go(do, "/draft")
    do("fill", id=do.element("textbox", "Words"), text="a")
    assert "Leave this page?" in do.press("link", "Leave")
    assert "“Draft”" in do("dialog", accept=False)
    assert "Leave this page?" in do("tabs", action="close")
    do("dialog", accept=False)
    assert "Leave this page?" in go(do, "/")
    assert "“Home”" in do("dialog")
    for _ in do("tabs").splitlines()[1:]:
        do("tabs", action="close")


def test_signing_in(do):
    assert "text=name:password" in go(do, "/guarded")
    assert "name:password" in do.refused("dialog")
    assert "Sign in" in do.refused("page_key", keys="a")
    assert "Sign in" in do("dialog", text="ann:wrong")
    assert "“Inside”" in do("dialog", text="ann:se:cret")


def test_a_permission(do):
    go(do, "/place")
    do.press("button", "Ask")
    assert "dialog (permission)" in do("read_page", search="dialog", wait=20)
    assert "“granted”" in do("dialog")


def test_sending_a_form_again(do):
    go(do, "/form")
    do.press("button", "Send")
    visits = do.evidence.path / "visits.jsonl"
    before = visits.read_text().count('"POST"')
    if "dialog tool" in do("page_key", keys="F5"):
        do("dialog")
    assert visits.read_text().count('"POST"') == before + 1


def test_an_address_that_gives_no_page(do):
    go(do, "/")
    assert "gave no page" in do.refused("navigate", url="asks.test/empty")
    assert "not a web address" in do.refused("navigate", url="https://")


def test_a_click_that_asks_for_a_file_opens_no_window(do):
    go(do, "/files")
    do.hand_in("a.txt", b"a")
    assert "upload tool" in do.press("button", "Attach")
    assert "“a.txt”" in do("upload", id=do.element("button", "Attach"), path="a.txt")
    assert "asked for no file" in do.refused("upload", id=do.element("button", "Idle"), path="a.txt")


def test_a_download_that_fails(do):
    go(do, "/files")
    assert "404" in do.refused("download", id=do.element("link", "Lost"))
    assert "failed" in do.refused("page_click", id=do.element("link", "Lost"))
