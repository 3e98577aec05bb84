import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cli import until
from support.desk import bare_task, hands

from deskwork.tasks.site import Response
from deskwork.tools.catalogue import TOOLS
from deskwork.web.sites.blocks import Lazy, Prose
from deskwork.web.sites.pages import Page
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.website import Website, redirect

LOG = "<p id=log></p><script>const say = text => log.append(text + ';')</script>"
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="9"/></svg>'
ECHOED = []


def echo(request):
    ECHOED.append(request.form)
    return Response(repr(request.form).encode(), content_type="text/plain; charset=utf-8")


MAIN = Website(
    "main.test",
    {
        "/": "<title>Home</title><h1>Home</h1><a href=/second>Onward</a> <a href=/second target=_blank>Apart</a>",
        "/second": "<title>Second</title><h1>Second</h1><button>Stay</button>",
        "/moved": redirect("/second"),
        "/changing": """<button onclick="this.insertAdjacentHTML('beforebegin', '<button>New</button>')"
            >Add</button><button onclick="this.remove()">Vanish</button>""",
        "/deep": LOG
        + """<div><template shadowrootmode=closed><p>In the shade</p>
            <button onclick="say('shadow')">Shaded</button></template></div>
            <div style="height: 1500px"></div><iframe src="https://other.test/frame" title=Elsewhere></iframe>""",
        "/form": """<form action=/echo method=post><label>Name <input name=name value=old></label>
            <label>Notes <textarea name=notes></textarea></label><label>Day <input type=date name=day></label>
            <label>Size <select name=size><option value=s>Small<option value=l>Large
            <option disabled>Huge</select></label>
            <label><input type=checkbox name=agree style="position:absolute;opacity:0;width:0;height:0">Agree</label>
            <label>Locked <input readonly></label><button>Send</button><button disabled>Never</button></form>
            <div contenteditable aria-label=Rich>before</div>""",
        "/echo": echo,
        "/dialogs": LOG
        + """<button onclick="say(confirm('Sure?'))">Confirm</button>
            <button onclick="say(prompt('Who?'))">Prompt</button>
            <button onclick="open('/greeting', '', 'width=400,height=300')">Pop</button>""",
        "/greeting": "<script>alert('Hello')</script><button onclick='window.close()'>Bye</button>",
        "/covered": LOG
        + """<button onclick="say('under')">Under</button><div style="position:fixed;inset:0;background:#0008">
            We use cookies <button onclick="this.parentNode.remove()">Fine</button></div>""",
        "/files": LOG
        + """<label>Direct <input type=file onchange="files[0].text().then(say)"></label>
            <input id=hidden type=file hidden onchange="say(files[0].name)">
            <button onclick="document.all.hidden.click()"
            >Attach</button><a href=/report>Report</a><img src=/dot alt=Dot><button onclick="Object.assign(
            document.createElement('a'),
            {href: self.URL.createObjectURL(new Blob(['made'])), download: 'made.txt'}).click()"
            >Export</button>""",
        "/report": Response(
            b"\xff\x00", 200, "application/zip", {"content-disposition": "attachment; filename=../r.zip"}
        ),
        "/dot": Response(PICTURE, content_type="image/svg+xml"),
        "/long": "".join(f"<p>Line {number} <a href=/second#{number}>link {number}</a>" for number in range(1000)),
        "/lazy": """<div style="height:3000px"></div><p id=end>End</p><script>new IntersectionObserver(async seen => {
            if (seen[0].isIntersecting) end.append(await (await fetch('/more')).text()) }).observe(end)</script>""",
        "/more": " and more",
        "/text": """<h1>Title</h1><p>One <b>bold</b>er
            word<br>next</p><p hidden>Secret</p><p style="visibility:hidden">Ghost</p>
            <table><tr><th>Name<th>Size<tr><td>Ant<td>3</table><pre>a\nb</pre>""",
    },
)
OTHER = Website(
    "other.test",
    {"/frame": "<p>Framed words</p><input aria-label=Inner><button onclick='this.innerText=42'>In</button>"},
)
FILLER = [Prose(f"Line {number}.") for number in range(40)]
FOLDED = Page("/", "Folded", "", [*FILLER, Lazy([Prose("First fact")]), *FILLER, Lazy([Prose("Second fact")])])
PAPER = Publication(host="paper.test", name="Paper", theme="magazine", write=lambda: [FOLDED])


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("browser"), bare_task(sites=[MAIN, OTHER, PAPER])) as made:
        yield made


def go(do, path):
    return do("navigate", url=f"main.test{path}")


def test_navigate_click_and_back_in_the_browser_that_is_on_the_screen(do):
    assert "“Home” at https://main.test/" in go(do, "/")
    assert "“Second”" in do.press("link", "Onward")
    assert do("read_screen", search='frame "Second - Chromium', wait=60).startswith("[")
    assert "“Home”" in do("back")
    assert "https://main.test/second" in go(do, "/moved")
    assert "not among the sites" in (do("navigate", url="https://unknown.test/") and do("page_text"))


def test_an_id_lasts_as_long_as_its_element(do):
    go(do, "/changing")
    vanish = do.element("button", "Vanish")
    do.press("button", "Add")
    assert do.element("button", "Vanish") == vanish != do.element("button", "New")
    do("page_click", id=vanish)
    assert "no longer exists" in do.refused("page_click", id=vanish)
    add = do.element("button", "Add")
    go(do, "/changing")
    assert "no longer exists" in do.refused("page_click", id=add)
    assert "there is no element 'e99999'" in do.refused("page_click", id="e99999")


def test_closed_shadow_dom_and_a_frame_from_another_site(do):
    go(do, "/deep")
    do.press("button", "Shaded")
    do("fill", id=do.element("textbox", "Inner"), text="inside")
    do.press("button", "In")
    assert re.search(r'textbox "Inner" value="inside"', do("read_page"))
    do.sees("shadow;", "In the shade", "Framed words", "42")


def test_a_form(do):
    go(do, "/form")
    do("fill", id=do.element("textbox", "Name"), text="Zoë 山田")
    do("fill", id=do.element("textbox", "Notes"), text="two\nlines")
    day, size = do.element("date", "Day"), do.element("combobox", "Size")
    assert "2031-12-24" in do.refused("fill", id=day, text="tomorrow")
    do("fill", id=day, text="2030-02-03")
    assert 'it has "Small", "Large"' in do.refused("select", id=size, option="Huge")
    assert "use select" in do.refused("fill", id=size, text="Large")
    do("select", id=size, option="large")
    do.press("checkbox", "Agree")
    assert "read-only" in do.refused("fill", id=do.element("textbox", "Locked"), text="x")
    assert "disabled" in do.refused("page_click", id=do.element("button", "Never"))
    do("fill", id=do.element("textbox", "Rich"), text="after")
    assert do("page_text").endswith("after")
    do.press("button", "Send")
    sent = {"name": "Zoë 山田", "notes": "two\r\nlines", "day": "2030-02-03", "size": "l", "agree": "on"}
    assert do.evidence.path.joinpath("visits.jsonl").read_text().count('"POST"') == 1
    do.sees(repr(sent))


def test_emptying_a_field_and_sending_with_keys(do):
    go(do, "/form")
    do("fill", id=do.element("textbox", "Name"), text="")
    do("page_key", keys="x Y Backspace z Enter")
    do.sees("'name': 'xz'")


def test_dialogs(do):
    go(do, "/dialogs")
    assert "dialog (confirm): “Sure?”" in do.press("button", "Confirm")
    assert "Answer it with the dialog tool" in do.refused("read_page")
    do("dialog", accept=False)
    do.press("button", "Prompt")
    do("dialog", text="me")
    do.sees("false;me;")
    assert "no dialog is open" in do.refused("dialog")


def test_a_pop_up_with_a_dialog_in_its_first_script(do):
    go(do, "/dialogs")
    opened = do.press("button", "Pop")
    assert "A new tab" in opened
    assert "“Hello”" in opened
    do("dialog")
    do.press("button", "Bye")
    assert do.element("button", "Confirm")


def test_tabs_follow_both_routes(do):
    first = re.match(r"Tab (\w+)", go(do, "/"))[1]
    assert "“Second”" in do.press("link", "Apart")
    assert len(do("tabs").splitlines()) == 2
    do("key", keys="ctrl+1")
    until(lambda: "“Home”" in do("read_page").splitlines()[0])
    assert do("tabs", action="new", url="main.test/text").endswith("main.test/text (in front)")
    assert "there is no tab 't0'" in do.refused("tabs", action="switch", tab="t0")
    for tab in re.findall(r"Tab (\w+)", do("tabs")):
        left = do("tabs", action="close", tab=tab)
    (remaining,) = re.findall(r"Tab (\w+)", left)
    assert remaining != first


def test_what_a_person_could_not_click_is_refused(do):
    go(do, "/covered")
    assert 'covered by "We use cookies Fine"' in do.refused("page_click", id=do.element("button", "Under"))
    do.press("button", "Fine")
    do.press("button", "Under")
    do.sees("under;")


def test_uploads_and_downloads(do):
    go(do, "/files")
    do.sh("printf inside > up.txt")
    do("upload", id=do.element("button", "Direct"), path="~/up.txt")
    do("upload", id=do.element("button", "Attach"), path="up.txt")
    do.sees("inside;", "up.txt;")
    assert "there is no file" in do.refused("upload", id=do.element("button", "Attach"), path="/etc")
    assert do("download", id=do.element("link", "Report")) == "Downloaded to /home/user/Downloads/r.zip"
    assert do("download", url="https://main.test/report").endswith("/r (1).zip")
    assert do("download", id=do.element("image", "Dot")).endswith("/dot.svg")
    assert "Downloaded to /home/user/Downloads/made.txt" in do("download", id=do.element("button", "Export"))
    assert "Downloaded to" in go(do, "/report")
    assert do.sh("cd Downloads; od -An -tx1 r.zip; cat made.txt dot.svg") == "ff 00\nmade" + PICTURE.decode()
    assert "404" in do.refused("download", url="https://main.test/nothing")


def test_a_long_page_is_paged_and_searched_and_all_of_it_is_reachable(do):
    go(do, "/long")
    count = int(re.search(r"Page 1 of (\d+)", do("read_page"))[1])
    whole = "\n".join(do("read_page", page=page) for page in range(1, count + 1))
    assert re.findall(r'link "link (\d+)"', whole) == [str(number) for number in range(1000)]
    assert len(do("read_page", search='"LINK 987"').splitlines()) == 2
    assert do.press("link", "link 987").endswith("/second#987")


def test_scrolling_loads_more(do):
    go(do, "/lazy")
    assert do("page_text").endswith("End")
    do("page_scroll", to="bottom")
    do.sees("End and more")


def test_a_click_on_a_sites_lazy_show_more_succeeds(do):
    do("navigate", url="paper.test")
    for fact in ("First fact", "Second fact"):
        assert fact not in do("page_text")
        do.press("button", "Show more")
        assert fact in do("page_text")


@settings(max_examples=5)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(" \n\t"), max_size=8))
def test_a_filled_text_is_sent_as_it_was_given(do, text):
    go(do, "/form")
    do("fill", id=do.element("textbox", "Notes"), text=text)
    do.press("button", "Send")
    assert ECHOED[-1]["notes"] == text.replace("\n", "\r\n")


def test_text_as_it_is_laid_out(do):
    go(do, "/text")
    assert do("page_text").splitlines()[1:] == ["Title", "One bolder word", "next", "Name\tSize", "Ant\t3", "a", "b"]
    assert 'row "Ant | 3"' in do("read_page")


def test_the_shell_reaches_the_sites_over_trusted_https(do):
    assert do.sh("curl -sS https://main.test/more; wget -qO- http://main.test/more") == "and more and more"


def test_a_crashed_page_and_a_killed_browser_come_back(do):
    do.desk.act("navigate", url="chrome://crash")
    assert "“Home”" in go(do, "/")
    link = do.element("link", "Onward")
    do.sh("pkill -9 -x chromium; pidwait -x chromium; true")
    assert "no longer exists" in do.refused("page_click", id=link)
    assert "“Home”" in go(do, "/")


@pytest.mark.full
@settings(max_examples=60)
@given(data=st.data())
def test_no_tool_on_no_element_breaks_the_harness(do, data):
    go(do, data.draw(st.sampled_from(["/form", "/deep", "/text"])))
    name = data.draw(st.sampled_from([name for name, tool in TOOLS.items() if tool.route == "browser"]))
    schema = TOOLS[name].describe()["schema"]
    ids = re.findall(r"\[(e\d+)\]", do("read_page"))
    element = st.integers(0, 99).map(lambda at: ids[at % len(ids)])  # What is drawn must not depend on the live page.
    wanted = {key: element if key == "id" else st.text(max_size=5) for key in schema.get("required", [])}
    result = do.desk.act(name, **data.draw(st.fixed_dictionaries(wanted)))
    assert result.ok or result.text
    assert do.session.status is None
