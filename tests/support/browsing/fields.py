"""Filling fields, and the events that pages listen for."""

from support.browsing.scenario import Differs, Scenario, click, fill, press

NO_KEYS = "its fill sends no keys"
NO_CHANGE = "its fill leaves the change for when the field is left"


def field(attributes="", shown="oninput=show(value)"):
    return f"<input id=Box aria-label=Box {attributes} {shown}>"


def logged(events):
    return field(shown="") + (
        f"<script>for (const kind of '{events}'.split(' ')) Box.addEventListener(kind, e => e.isTrusted && say(kind))"
        "</script>"
    )


def form(inner):
    return f"<form onsubmit=\"show('sent ' + Box.value); return false\">{inner}</form>"


# As React does: what is set through the field's own property is not taken for input.
CONTROLLED = """<script>const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
    let known = ''; Object.defineProperty(Box, 'value', {get: native.get, set(v) { native.set.call(this, known = v) }});
    document.oninput = () => Box.value != known && show(known = Box.value)</script>"""
PHONE = r"value.replace(/\D/g, '').replace(/^(\d{3})(\d)/, '($1) $2')"
TAKEN = {
    "email": "a@b.example",
    "url": "https://b.example/?q=1",
    "tel": "+44 20",
    "password": "P@ss w0rd",
    "search": "Zoë 山田 🙂",
    "number": "-12.5",
    "date": "2031-12-24",
    "time": "18:30",
    "datetime-local": "2031-12-24T18:30",
    "month": "2031-12",
    "week": "2031-W52",
    "color": "#ff8800",
    "range": "70",
}
NOT_TAKEN = {
    "number": ("1,000", "takes a number"),
    "date": ("2031-02-30", "2031-12-24"),
    "month": ("May", "2031-12"),
    "color": ("reddish", "#ff8800"),
    "range": ("170", "from 0 to 100"),
    "checkbox": ("on", "use page_click"),
}
MENDED = {
    kind: Differs("it leaves the field with what the browser makes of the text", held)
    for kind, held in {"date": "", "month": "", "color": "#000000", "range": "100"}.items()
}

SCENARIOS = [
    *(Scenario(f"a {kind}", field(f"type={kind}"), [fill("Box", text)], text) for kind, text in TAKEN.items()),
    *(
        Scenario(f"no {kind}", field(f"type={kind}"), [fill("Box", text)], refused=words, playwright=MENDED.get(kind))
        for kind, (text, words) in NOT_TAKEN.items()
    ),
    Scenario(
        "the events of typing",
        logged("mousedown focus click keydown keypress beforeinput input keyup change blur"),
        [fill("Box", "a")],
        "mousedown focus click keydown keypress beforeinput input keyup change",
        playwright=Differs(NO_KEYS, "focus beforeinput input"),
    ),
    Scenario(
        "one change, before the field is left",
        logged("focus change blur") + "<button id=Go>Go</button>",
        [fill("Box", "ab"), click("Go")],
        "focus change blur",
    ),
    Scenario("one change, with Enter", logged("change"), [fill("Box", "ab", submit=True), press("Tab")], "change"),
    Scenario(
        "saved on change",
        field(shown="onchange=show(value)"),
        [fill("Box", "ab")],
        "ab",
        playwright=Differs(NO_CHANGE, ""),
    ),
    Scenario(
        "suggestions on keyup, which go when the field is left",
        field(shown='onkeyup="Ashby.hidden = false" onblur="Ashby.hidden = true"')
        + "<p id=Ashby hidden onmousedown=say('chosen')>Ashby</p>",
        [fill("Box", "As"), click("Ashby")],
        "chosen",
        playwright=Differs(NO_KEYS, None),
    ),
    Scenario("emptied", field("value=old", "oninput=\"show('[' + value + ']')\""), [fill("Box", "")], "[]"),
    Scenario("a long text", field(shown="oninput=show(value.length)"), [fill("Box", "word " * 2000)], "10000"),
    Scenario("controlled text", field(shown="") + CONTROLLED, [fill("Box", "new")], "new"),
    Scenario("a controlled date", field("type=date", "") + CONTROLLED, [fill("Box", "2031-01-02")], "2031-01-02"),
    Scenario(
        "rounded at each key",
        field(shown='oninput="show(value = parseFloat(value))"'),
        [fill("Box", "1.5")],
        "1.5",
    ),
    Scenario(
        "put back by the page",
        field("value=old", "oninput=\"value = 'old'\""),
        [fill("Box", "new")],
        refused='now holds "old"',
        playwright=Differs("it does not look", ""),
    ),
    Scenario(
        "too long, and so not sent",
        form(field("maxlength=3")),
        [fill("Box", "abcde", submit=True)],
        "abc",
        refused="room for 3 characters",
        playwright=Differs("it does not look", "sent abc"),
    ),
    Scenario(
        "not valid, and so not sent",
        form(field("type=email", "")),
        [fill("Box", "nobody", submit=True)],
        refused="the form was not sent",
        playwright=Differs("it does not look", ""),
    ),
    Scenario("beyond its maximum", field("type=number max=9"), [fill("Box", "12")], "12", says="less than or equal"),
    Scenario(
        "a line break in one line",
        form(field()),
        [fill("Box", "a\nb")],
        refused="holds one line",
        playwright=Differs("it joins the lines", "a b"),
    ),
    Scenario(
        "line breaks and tabs in a box that sends on Enter",
        """<textarea id=Box aria-label=Box onkeydown="if (event.key == 'Enter') value = 'sent'"
            oninput=show(JSON.stringify(value))></textarea>""",
        [fill("Box", "a\n\tb")],
        r'"a\n\tb"',
    ),
    Scenario("read-only", field("readonly"), [fill("Box", "a")], refused="read-only"),
    Scenario(
        "in a disabled fieldset", f"<fieldset disabled>{field()}</fieldset>", [fill("Box", "a")], refused="disabled"
    ),
    Scenario(
        "read-only until it has the focus",
        field("readonly onfocus='readOnly = false'"),
        [fill("Box", "a")],
        "a",
        playwright=Differs("it asks before it gives the focus", None),
    ),
    Scenario(
        "a mask",
        field(shown=f'oninput="show(value = {PHONE})"'),
        [fill("Box", "5551234")],
        "(555) 1234",
        says='now holds "(555) 1234"',
    ),
    Scenario(
        "a mask that works on keys, a moment later",
        field(
            shown="""onbeforeinput="return false" onkeypress="const key = event.key, old = value;
            setTimeout(() => show(value = old + key))" """
        ),
        [fill("Box", "12345678")],
        "12345678",
        playwright=Differs(NO_KEYS, ""),
    ),
    Scenario(
        "a code in four boxes",
        "<p oninput=\"event.target.nextSibling?.focus(); show([...children].map(each => each.value).join('.'))\">"
        + field("maxlength=1", "")
        + "<input maxlength=1>" * 3
        + "</p>",
        [fill("Box", "4711")],
        "4.7.1.1",
        says="over 4 fields",
        playwright=Differs(NO_KEYS, "4..."),
    ),
    Scenario(
        "made into tags",
        "<div><p id=tags></p>"
        + field(shown="oninput=\"if (value.endsWith(',')) { tags.append(value); say(value); value = '' }\"")
        + "</div>",
        [fill("Box", "red,blue,")],
        "red, blue,",
        playwright=Differs(NO_KEYS, "red,blue,"),
    ),
    Scenario(
        "a dialog in the middle",
        field(shown="oninput=\"if (value == 'ab') alert('Stop')\""),
        [fill("Box", "abcd")],
        refused='only "ab" was typed',
        playwright=Differs(NO_KEYS, ""),
    ),
    Scenario(
        "through its label",
        "<label id=Town for=Box>Town</label>" + field(),
        [fill("Town", "Ash")],
        "Ash",
    ),
    Scenario(
        "under its own hint",
        f"<p style=position:relative>{field()}<span style=position:absolute;inset:0 onclick=Box.focus()>Hint</span>",
        [fill("Box", "a")],
        "a",
    ),
    Scenario(
        "under a banner",
        field() + "<div style=position:fixed;inset:0>Cookies</div>",
        [fill("Box", "a")],
        refused='covered by "Cookies"',
        playwright=Differs("its fill ignores what covers a field", "a"),
    ),
    Scenario(
        "rich text",
        "<div id=Box aria-label=Box contenteditable oninput=show(JSON.stringify(innerText))><p>old <b>words</b></div>",
        [fill("Box", "new")],
        '"new"',
    ),
    Scenario(
        "in a shadow root",
        f"<div><template shadowrootmode=open>{field(shown='onchange=say(value)')}</template></div>",
        [fill("Box", "ab"), press("Tab")],
        "ab",
    ),
    Scenario("in a frame", "<iframe src=FRAME></iframe>", [fill("Box", "ab", True)], "sent ab", frame=form(field())),
]
