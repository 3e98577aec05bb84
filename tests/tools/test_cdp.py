"""The real Playwright and plain CDP clients, driving one box's Chromium through the relay."""

import http.client
import itertools
import json
import socket
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import Error, sync_playwright
from support.cli import until
from support.desk import bare_task, hands
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from deskwork.authoring import Response, Website
from deskwork.client import Desk
from deskwork.tasks.evidence import Visit
from deskwork.tools.cdp.server import cdp_endpoint
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

FORM = """<!doctype html><title>Form</title><form action=/sent method=post>
<label>Name <input name=name onblur="fetch('/ping')"></label> <label>Day <input name=day type=date></label>
<label>Boat <select name=boat><option>Dinghy<option>Ketch</select></label>
<label>Insured <input name=insured type=checkbox></label> <label>Papers <input type=file></label> <button>Send</button>
</form>
<button id=relay onclick="document.querySelector('[name=insured]').click(); fetch('/ping')">Relay</button>
<button onclick="document.title = prompt('Who?')">Ask</button> <a href=/notes.txt>Notes</a>
<a href=/red target=_blank>Pop</a> <p id=from draggable=true>Crate</p>
<p id=to ondragover="event.preventDefault()" ondrop="this.textContent = 'Loaded'">Hold</p>
<div style="height: 3000px">"""
COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
SITE = Website(
    "yard.test",
    {
        "/": FORM,
        "/sent": "<title>Sent</title>Thank you",
        "/ping": "pong",
        "/notes.txt": Response("tides", content_type="text/plain", headers={"Content-Disposition": "attachment"}),
        **{
            f"/{colour}": f"<title>{colour}</title><body style='background: {colour}'><a href=/{after}>Next</a>"
            for colour, after in itertools.pairwise([*COLOURS, "red"])
        },
    },
)
HOME = "https://yard.test/"


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    """Without the shell, where the relay has most to withhold."""
    with hands(engine, tmp_path_factory.mktemp("cdp"), bare_task(sites=[SITE]), ("screen", "browser")) as operator:
        yield operator


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


class Attempt:
    """A session of its own in the module's box."""

    def __init__(self, session, url, folder):
        self.session, self.url, self.folder, self.desk = session, url, folder, Desk(session.handle)

    def end(self):
        """Returns the recorded actions, but for the connection's."""
        self.session.end("finished")
        self.session.close()
        assert self.session.fault is None
        return [action for action in Transcript(self.folder) if action.tool != "connect"]

    def sh(self, command):
        return self.session.box.call("guest.shell.run", command=command, seconds=60, limit=9999, root=True)["output"]

    @contextmanager
    def socket(self):
        """Yields a function that sends a command and returns its reply."""
        with connect(self.url.replace("http", "ws", 1), proxy=None, max_size=None) as client:

            def send(method, session=None, **parameters):
                client.send(json.dumps({"id": 1, "method": method, "params": parameters, "sessionId": session}))
                return next(reply for reply in map(json.loads, client) if "id" in reply)

            send.client = client
            yield send


@pytest.fixture
def attempt(do, tmp_path, request):
    session = Session(do.session.box, do.session.routes, getattr(request, "param", 100), Transcript(tmp_path), print)
    with cdp_endpoint(session) as url:
        yield Attempt(session, url, tmp_path)
        session.end("finished")


@pytest.fixture
def page(playwright, attempt):
    browser = playwright.chromium.connect_over_cdp(attempt.url, timeout=120_000)
    first, *others = browser.contexts[0].pages
    assert not others
    yield first
    browser.close()


def told(actions, *names):
    """Each action's tool, and those of these arguments that it has."""
    return [(each.tool, *(each.arguments[name] for name in names if name in each.arguments)) for each in actions]


def visits(do):
    return map(Visit.model_validate_json, (do.evidence.path / "visits.jsonl").read_text().splitlines())


def status(url, **headers):
    client = http.client.HTTPConnection(urlsplit(url).netloc)
    client.request("GET", urlsplit(url).path, headers=headers)
    with client.getresponse() as response:
        return response.status


def test_only_a_local_program_with_the_secret_gets_in_and_nothing_starts_before(do, attempt):
    address = urlsplit(attempt.url)
    version, root = f"{attempt.url}/json/version", f"http://{address.netloc}"
    assert address.hostname == "127.0.0.1"
    assert status(f"{root}/json/version") == status(f"{attempt.url[:-1]}/json/version") == 403
    assert status(version, host="rebound.test") == status(version, origin="https://yard.test") == 403
    assert status(f"{attempt.url}/json/new") == 404
    for url, origin in ((attempt.url, "http://127.0.0.1:1"), (attempt.url, "null"), (root, None)):
        with pytest.raises(InvalidStatus, match="403"):
            connect(url.replace("http", "ws", 1), origin=origin, proxy=None).close()
    with cdp_endpoint(attempt.session) as another:
        assert urlsplit(another).path != address.path
    assert attempt.session.cdp is None
    assert list(Transcript(attempt.folder)) == []
    assert status(version) == 200
    assert [(each.tool, each.step) for each in Transcript(attempt.folder)] == [("connect", None)]


def test_without_the_browser_route_there_is_no_address(do, tmp_path):
    with cdp_endpoint(Session(do.session.box, ["screen", "shell"], 9, Transcript(tmp_path), print)) as url:
        assert url is None


def test_input_is_grouped_as_a_person_would_count_it(do, attempt, page):
    page.goto(HOME)
    page.get_by_label("Name").click(click_count=2)
    page.keyboard.type("Åse O'Neil")
    page.keyboard.press("Control+a")
    page.get_by_label("Name").fill("Noor 山")
    page.get_by_label("Day").fill("2031-12-24")
    page.get_by_label("Boat").select_option("Ketch")
    page.get_by_label("Papers").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    page.get_by_text("Notes").hover()
    page.get_by_text("Relay").click()
    page.drag_and_drop("#from", "#to")
    assert page.inner_text("#to") == "Loaded"
    page.mouse.wheel(0, 100)
    page.mouse.wheel(0, 200)
    page.screenshot()
    page.get_by_label("Name").press("Enter")
    page.wait_for_url("**/sent")
    page.go_back()
    page.reload()
    actions = attempt.end()
    assert told(actions, "url", "count", "text", "keys", "option", "path", "down") == [
        ("navigate", HOME),
        ("click", 2),
        ("type", "Åse O'Neil"),
        ("key", "Control+a"),
        ("type", "Noor 山"),
        ("type", "2031-12-24"),
        ("select", "Ketch"),
        ("upload", "a.txt"),
        ("hover",),
        ("click",),
        ("drag",),
        ("scroll", 300),
        ("key", "Enter"),
        ("history",),
        ("reload",),
    ]
    assert [each.step for each in actions] == list(range(1, attempt.session.steps + 1))
    assert {(each.route, each.by, each.ok) for each in actions} == {("browser", "cdp", True)}
    assert actions[9].arguments["element"] == "button “Relay”"
    assert actions[9].point[1] > actions[9].arguments["y"]
    sent = [visit.form for visit in visits(do) if visit.method == "POST"]
    assert sent[-1] == {"name": "Noor 山", "day": "2031-12-24", "boat": "Ketch", "insured": "on"}


def test_a_script_is_a_step_if_it_acts_and_none_if_it_reads(attempt, page):
    heard = []
    page.on("console", lambda message: heard.append(message.text))
    page.goto(HOME)
    for script in (
        "document.title",
        "console.log('own')",
        "relay.click()",
        "document.body.innerText.length",
        "fetch('/ping', {method: 'POST'}).then(reply => reply.status)",
        "Object.assign(document.forms[0].name, {value: 'x'}).dispatchEvent(new Event('input', {bubbles: true}))",
        "document.forms[0].submit()",
    ):
        page.evaluate(script)
    page.wait_for_url("**/sent")
    page.evaluate("setTimeout(() => { location = '/red' })")
    page.wait_for_url("**/red")
    assert told(attempt.end(), "by_script", "request", "text", "url") == [
        ("navigate", HOME),
        ("click", True),
        ("fetch", True, f"POST {HOME}ping"),
        ("type", True, "x"),
        ("submit", True),
        ("navigate", True, f"{HOME}red"),
    ]
    assert [text for text in heard if "404" not in text] == ["own"]


def test_each_screen_shows_its_own_actions_effect_in_any_tab_or_context(attempt, page):
    page.goto(f"{HOME}red")
    page.click("a")
    page.wait_for_url("**/lime")
    page.evaluate("document.links[0].click()")
    page.wait_for_url("**/blue")
    page.evaluate("document.links[0].click()")
    page.wait_for_url("**/red")
    context = page.context.browser.new_context()
    context.new_page().goto(f"{HOME}lime")
    page.goto(f"{HOME}blue")
    context.pages[0].goto(f"{HOME}red")
    context.close()
    actions = [each for each in attempt.end() if each.tool != "tabs"]
    for action, colour in zip(actions, ["red", "lime", "blue", "red", "lime", "blue", "red"], strict=True):
        assert f"“{colour}”" in action.result
        with Image.open(attempt.folder / action.screenshot) as screen:
            assert screen.getpixel((600, 500)) == pytest.approx(COLOURS[colour], abs=8), action


def test_recording_gives_the_page_no_input_of_its_own(attempt, page):
    page.goto(HOME)
    page.hover("#relay")
    page.evaluate("""() => {
        heard = [];
        for (const type of ['pointermove', 'pointerout', 'wheel', 'scroll', 'blur'])
            addEventListener(type, () => heard.push(type), true);
    }""")
    until(lambda: any(each.tool == "hover" for each in Transcript(attempt.folder)))
    assert page.evaluate("[relay.matches(':hover'), heard]") == [True, []]


def test_waiting_for_the_browser_is_the_tools_time_and_the_rest_the_agents(attempt, page):
    began = time.monotonic()
    page.goto(HOME)
    page.evaluate("new Promise(done => setTimeout(done, 1000))")
    page.get_by_label("Name").click()
    until(lambda: any(each.tool == "click" for each in Transcript(attempt.folder)))  # The agent thinks.
    page.keyboard.type("a")
    go, click, typing = attempt.end()
    assert go.tool_seconds + click.tool_seconds >= 1
    assert typing.model_seconds >= 1
    assert go.at_seconds < click.at_seconds < typing.at_seconds
    connecting = next(iter(Transcript(attempt.folder)))
    spent = attempt.session.clock.model_seconds + attempt.session.clock.tool_seconds
    assert time.monotonic() - began > 3
    assert connecting.tool_seconds + 2 < spent <= attempt.session.clock.seconds_used


def test_dialogs_popups_and_deskworks_own_tools_work_side_by_side(attempt, page):
    assert attempt.desk.act("navigate", url=HOME).ok
    page.once("dialog", lambda dialog: dialog.accept("Ada"))
    page.get_by_text("Ask").click()
    assert page.title() == "Ada"
    boats = attempt.desk.act("read_page", search="combobox").text.split("combobox")[0].split()[-1].strip("[]")
    assert attempt.desk.act("select", id=boats, option="Ketch").ok
    assert page.get_by_label("Boat").input_value() == "Ketch"
    with page.expect_popup() as opened:
        page.get_by_text("Pop").click()
    opened.value.click("a")
    assert "“lime”" in attempt.desk.act("page_text").text
    opened.value.close()
    with pytest.raises(Error):
        page.goto("https://yard.test:1/")
    actions = attempt.end()
    assert [(each.step, each.tool, each.by) for each in actions] == [
        (1, "navigate", "agent"),
        (2, "click", "cdp"),
        (3, "dialog", "cdp"),
        (4, "read_page", "agent"),
        (5, "select", "agent"),
        (6, "click", "cdp"),
        (7, "click", "cdp"),
        (8, "page_text", "agent"),
        (9, "tabs", "cdp"),
        (10, "navigate", "cdp"),
    ]
    assert [each.ok for each in actions] == [True] * 9 + [False]


def test_downloads_land_in_the_downloads_folder_whatever_the_client_names(attempt, page):
    def download(tab, name):
        tab.goto(HOME)
        with tab.expect_download() as started:
            tab.get_by_text("Notes").click()
        assert started.value.failure() is None
        assert attempt.sh(f"cat '/home/user/Downloads/{name}'") == "tides"

    download(page, "notes.txt")
    context = page.context.browser.new_context()
    download(context.new_page(), "notes (1).txt")
    context.close()
    direct = page.context.new_cdp_session(page)
    for number, method in enumerate(("Browser.setDownloadBehavior", "Page.setDownloadBehavior"), 2):
        direct.send(method, {"behavior": "allow", "downloadPath": "/home/user/Elsewhere"})
        page.get_by_text("Notes").click()
        until(lambda number=number: attempt.sh(f"cat '/home/user/Downloads/notes ({number}).txt'") == "tides")
    page.goto("chrome://settings")
    page.evaluate("chrome.settingsPrivate.setPref('download.default_directory', '/home/user/Elsewhere').catch(String)")
    page.goto(HOME)
    page.get_by_text("Notes").click()
    until(lambda: len(attempt.sh("find /home/user -name 'notes*.txt'").splitlines()) == 5)
    assert attempt.sh("find /home/user -path '*Elsewhere*'") == ""


def test_commands_that_reach_beyond_the_pages_are_refused_as_steps(attempt):
    with attempt.socket() as send:
        (target,) = (
            each["targetId"] for each in send("Target.getTargets")["result"]["targetInfos"] if each["type"] == "page"
        )
        tab = send("Target.attachToTarget", targetId=target, flatten=True)["result"]["sessionId"]
        refused = [
            send("Target.exposeDevToolsProtocol", targetId=target),
            send("Target.sendMessageToTarget", message="{}", targetId=target),
            send("Target.openDevTools", targetId=target),
            send("Target.createBrowserContext", proxyServer="127.0.0.1:3128"),
            send("Target.createTarget", url=" Dev\ttools://devtools/bundled/inspector.html"),
            send("Page.navigate", tab, url="devtools://devtools/bundled/inspector.html"),
            send("Extensions.loadUnpacked", path="/home/user/Downloads"),
            send("Page.addCompilationCache", tab, url=HOME, data=""),
            send("Tracing.start"),
            send("Browser.crash"),
            send("DOM.setFileInputFiles", tab, files=["/home/user/none.txt"]),
        ]
        assert all(reply["error"]["message"].startswith("deskwork: ") for reply in refused)
        for nonsense in ("", "[]", '{"id": "1", "method": "Page.reload"}', "[" * 100_000, b"\xff"):
            send.client.send(nonsense)
            assert next(each for each in map(json.loads, send.client) if "error" in each)["error"]["code"] == -32600
        for page in ("chrome://inspect", "chrome://flags"):
            assert "BLOCKED" in send("Page.navigate", tab, url=page)["result"]["errorText"]
        send("Input.insertText", tab, text="half \ud83d")
    actions = attempt.end()
    assert [each.ok for each in actions[:13]] == [False] * 13
    assert told(actions[13:], "text") == [("type", "half ?")]


def test_without_the_shell_a_client_has_the_users_documents_and_no_other_file(attempt, page):
    attempt.sh(
        "cd /home/user; echo 'own = 1' > 'own å.txt'; echo 'kept = 1' | tee .kept.txt > /var/tmp/kept.txt; "
        "ln -s /var/tmp/kept.txt link.txt; "
        "echo '<iframe src=.kept.txt></iframe><iframe src=link.txt></iframe>' > a.html"
    )
    direct = page.context.new_cdp_session(page)

    def upload(path):
        field = direct.send("Runtime.evaluate", {"expression": "document.querySelector('[type=file]')"})["result"]
        direct.send("DOM.setFileInputFiles", {"files": [path], "objectId": field["objectId"]})
        return page.get_by_label("Papers").evaluate("field => field.files[0].text()")

    def shows_an_error():
        page.wait_for_timeout(20)  # Playwright hears events only within its own calls.
        return page.url.startswith("chrome-error:")

    def drop(path):
        data = {"items": [], "files": [path], "dragOperationsMask": 1}
        direct.send("Input.dispatchDragEvent", {"type": "dragEnter", "x": 9, "y": 9, "data": data})

    page.goto(HOME)
    assert upload("/home/user/own å.txt") == "own = 1\n"
    for path in (
        "/var/tmp/kept.txt",
        "/home/user/.kept.txt",
        "/home/user/link.txt",
        "/home/user/../../var/tmp/kept.txt",
    ):
        for reach in (upload, drop, lambda path: page.goto(f"file://{path}")):
            with pytest.raises(Error, match="needs the shell route"):
                reach(path)
    with pytest.raises(Error, match="no file"):
        drop("/home/user")
    page.goto("file:///home/user/own å.txt")
    assert page.inner_text("body").strip() == "own = 1"
    page.goto("file:///home/user/a.html")
    assert [frame.url for frame in page.frames[1:]] == ["chrome-error://chromewebdata/"] * 2
    page.evaluate("location = 'file:///var/tmp/kept.txt'")
    until(shows_an_error)
    context = page.context.browser.new_context()
    apart = context.new_cdp_session(context.new_page())
    for disguise in (" FILE:/var/tmp/kept.txt", "view-source:file:///var/tmp/kept.txt"):
        assert "ACCESS_DENIED" in apart.send("Page.navigate", {"url": disguise})["errorText"]
    context.close()
    for divert in (
        lambda route: route.continue_(url="file:///var/tmp/kept.txt"),
        lambda route: route.fulfill(status=302, headers={"location": "file:///var/tmp/kept.txt"}),
    ):
        page.goto(HOME)
        page.route("**/a.html", divert, times=1)
        with pytest.raises(Error, match=r"ACCESS_DENIED|UNSAFE_REDIRECT"):
            page.goto("file:///home/user/a.html")
        until(shows_an_error)
    page.goto(HOME)
    fetched = {"url": "file:///var/tmp/kept.txt", "options": {"disableCache": True, "includeCredentials": False}}
    with pytest.raises(Error, match="scheme"):
        direct.send(
            "Network.loadNetworkResource",
            fetched | {"frameId": direct.send("Page.getFrameTree")["frameTree"]["frame"]["id"]},
        )


def test_closing_the_last_tab_or_the_browser_leaves_the_browser_running(attempt, page):
    browser = attempt.sh("pgrep -o chromium")
    context = page.context
    page.close()
    context.new_page().close()
    with attempt.socket() as send:
        assert send("Browser.close")["result"] == {}
        with pytest.raises(ConnectionClosed):
            send.client.recv(60)
    assert attempt.desk.act("navigate", url=HOME).ok
    assert attempt.sh("pgrep -o chromium") == browser


@pytest.mark.parametrize("attempt", [2], indirect=True)
def test_the_action_after_the_last_step_never_reaches_the_page(do, attempt, page):
    page.goto(HOME)
    page.get_by_label("Name").press_sequentially("Too late")
    assert page.get_by_label("Name").input_value() == "Too late"
    with pytest.raises(Error):
        page.get_by_text("Send").click()
    assert (len(attempt.end()), attempt.session.steps, attempt.session.status) == (2, 2, "step_limit")
    assert "“Form”" in do("page_text")
    assert status(f"{attempt.url}/json/version") == 410


@pytest.mark.parametrize("attempt", [1], indirect=True)
def test_a_script_that_acts_after_the_last_step_ends_the_attempt(attempt, page):
    page.goto(HOME)
    with suppress(Error):  # The connection may end before the reply comes.
        page.evaluate("relay.click()")
    until(lambda: attempt.session.status)
    assert [each.step for each in attempt.end()] == [1, None]
    assert attempt.session.status == "step_limit"


def test_a_wrecked_browser_voids_nothing_and_the_connection_ends_with_the_attempt(attempt, page):
    page.goto(HOME)
    with pytest.raises(Error, match="closed"):
        page.evaluate("'x'.repeat(50 << 20)")
    with attempt.socket() as send:
        send("Target.createTarget", url=HOME)
        attempt.sh("pkill -KILL chromium")
        with pytest.raises(ConnectionClosed):
            send.client.recv(60)
    address = urlsplit(attempt.url)
    with attempt.socket() as send, socket.create_connection((address.hostname, address.port)):
        assert "Chrome" in send("Browser.getVersion")["result"]["product"]
        attempt.session.end("timeout")
        with pytest.raises(ConnectionClosed, match="its time ran out"):
            send.client.recv(60)
    assert told(attempt.end()) == [("navigate",), ("tabs",)]
