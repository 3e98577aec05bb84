"""Keys, and the page's own dialogs."""

from support.browsing.scenario import Differs, Scenario, click, fill, press, step

BOX = "<input id=Box aria-label=Box autofocus oninput=show(value)>"
DOWN = "<script>onkeydown = e => { say([e.key, e.code, e.keyCode, e.location].join()); return false }</script>"
CODES = {
    "ArrowDown": "ArrowDown,ArrowDown,40,0",
    "F2": "F2,F2,113,0",
    "Insert": "Insert,Insert,45,0",
    "/": "/,Slash,191,0",
    "?": "?,Slash,191,0",
    "NumpadEnter": "Enter,NumpadEnter,13,3",
    "Shift": "Shift,ShiftLeft,16,1",
    "Control+k": "Control,ControlLeft,17,1 k,KeyK,75,0",
}
NO_BROWSER = "its keys reach only the page"
ASKS = '<button id=Ask onclick="say(%s)">Ask</button>'

SCENARIOS = [
    *(Scenario(f"the codes of {key}", DOWN, [press(key)], codes) for key, codes in CODES.items()),
    Scenario("with shift", BOX, [click("Box"), press("Shift+KeyA Shift+Digit1 Space b")], "A! b"),
    Scenario(
        "down and up in order",
        "<script>onkeydown = onkeyup = e => say(e.type.slice(3) + e.key + +e.ctrlKey)</script>",
        [press("Control+b")],
        "downControl1 downb1 upb1 upControl0",
    ),
    Scenario(
        "cut, paste and undo",
        BOX,
        [fill("Box", "ab"), press("Control+a Control+x Control+v Control+v Control+v Control+z Home Delete")],
        "bab",
    ),
    Scenario(
        "Tab, back, and Space",
        "<input type=checkbox id=One aria-label=One onchange=say(checked)>"
        "<button id=Two onclick=say('two')>Two</button>",
        [click("One"), press("Tab Enter Shift+Tab Space")],
        "true two false",
    ),
    Scenario(
        "after the focus has moved, a frame later",
        "<button id=Go onclick='requestAnimationFrame(() => Box.focus())'>Go</button>" + BOX,
        [click("Box"), press("Shift+Tab Enter x y")],
        "xy",
    ),
    Scenario(
        "reloading",
        "<script>say(performance.getEntriesByType('navigation')[0].type)</script>",
        [press("F5")],
        "reload",
        playwright=Differs(NO_BROWSER, "navigate"),
    ),
    Scenario(
        "back",
        "<a id=On href=#on>On</a><script>onhashchange = () => say(location.hash || 'top')</script>",
        [click("On"), press("Alt+ArrowLeft")],
        "#on top",
        playwright=Differs(NO_BROWSER, "#on"),
    ),
    Scenario("finding", "", [press("Control+f")], refused="browser's own", playwright=Differs(NO_BROWSER, "")),
    Scenario("an unknown key", BOX, [press("Nonsense a")], refused="not Nonsense"),
    Scenario(
        "stopped by a dialog",
        "<script>onkeyup = e => e.key == 'b' && alert('Stop')</script>",
        [press("a b c")],
        refused="only 2 of the 3 keys",
        playwright=Differs("it dismisses the dialog", ""),
    ),
    Scenario("a confirm", ASKS % "confirm('Sure?')", [click("Ask"), step("dialog", accept=False)], "false"),
    Scenario("a prompt", ASKS % "prompt('Who?', 'me')", [click("Ask"), step("dialog", text="Zoë")], "Zoë"),
    Scenario(
        "a dialog in a frame",
        "<iframe src=FRAME></iframe>",
        [click("Ask"), step("dialog")],
        "true",
        frame=ASKS % "confirm('Sure?')",
    ),
]
