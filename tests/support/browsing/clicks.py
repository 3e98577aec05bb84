"""What counts as clickable, and what as covered."""

from support.browsing.scenario import Differs, Scenario, click, fill

GO = "<button id=Go onclick=say('go')>Go</button>"
GAP = "<div style=height:2000px></div>"
ICON = "display:inline-block;width:24px;height:24px;background:red"
EVENTS = "pointerover mousemove pointerdown mousedown focus pointerup mouseup click dblclick"
LOGGED = f"""<button id=Go>Go</button><script>for (const kind of '{EVENTS}'.split(' '))
    Go.addEventListener(kind, e => e.isTrusted && say(kind), {{once: kind == 'mousemove'}})</script>"""
ONE_CLICK = "pointerover mousemove pointerdown mousedown focus pointerup mouseup click"
RACES = Differs("it waits for the element that scrolling has taken away, unless its click came first", None, races=True)


def lazy(on_sight):
    return f"""{GAP}<p><button id=More onclick="say('click'); this.replaceWith('The rest of the story')">More</button>
        <script>const button = More; new IntersectionObserver(async seen => {{
            if (seen[0].isIntersecting && button.isConnected) {{ {on_sight} }} }}).observe(button)</script>"""


SCENARIOS = [
    Scenario("the events of a click", "<p style=height:300px></p>" + LOGGED, [click("Go")], ONE_CLICK),
    Scenario(
        "a double click",
        "<button id=Go onclick=say(event.detail) ondblclick=say('twice')>Go</button>",
        [click("Go", 2)],
        "1 2 twice",
    ),
    Scenario("in a disabled fieldset", f"<fieldset disabled>{GO}</fieldset>", [click("Go")], refused="disabled"),
    Scenario(
        "a link in a disabled fieldset",
        "<fieldset disabled><a id=Go href=# onclick=say('go')>Go</a></fieldset>",
        [click("Go")],
        "go",
    ),
    Scenario(
        "a word in a disabled button",
        "<button disabled aria-label=Outer onclick=say('go')><b id=Go>Go</b></button>",
        [click("Go")],
        refused="disabled",
    ),
    Scenario(
        "under aria-disabled", f"<div role=group aria-disabled=true>{GO}</div>", [click("Go")], refused="disabled"
    ),
    Scenario(
        "hovering a disabled button",
        "<p style=height:99px></p><p onpointerenter=show('tip')><button id=Go disabled>Go</button>",
        [click("Go", 0)],
        "tip",
    ),
    Scenario(
        "pointer-events none",
        f"<style>button {{pointer-events: none}}</style><div onclick=say('behind')>{GO}</div>",
        [click("Go")],
        refused="takes no clicks",
    ),
    Scenario(
        "a caption that leaves clicks to its button",
        "<button aria-label=Outer onclick=say('go')><b id=Go style=pointer-events:none>Go</b></button>",
        [click("Go")],
        "go",
    ),
    Scenario(
        "under a clear sheet",
        GO + "<div style=position:fixed;inset:0 onclick=say('sheet')></div>",
        [click("Go")],
        refused="covered",
    ),
    Scenario(
        "under its parent's ::after",
        f"<style>p::after {{content: ''; position: fixed; inset: 0}}</style><p>{GO}",
        [click("Go")],
        refused="covered",
    ),
    Scenario(
        "under a sheet that lets clicks through",
        GO + "<div style=position:fixed;inset:0;pointer-events:none>Draft</div>",
        [click("Go")],
        "go",
    ),
    Scenario(
        "under a sheet that is fading",
        GO
        + """<button id=Begin style=position:relative;z-index:1 onclick="sheet.animate({opacity: 0}, 500)
            .onfinish = () => sheet.remove()">Begin</button><div id=sheet style=position:fixed;inset:0></div>""",
        [click("Begin"), click("Go")],
        "go",
    ),
    Scenario(
        "with only its middle covered",
        """<button id=Go style=width:300px onclick=say('go')>Go</button>
            <div style="position:absolute;left:100px;top:0;width:120px;height:60px">Badge</div>""",
        [click("Go")],
        "go",
        playwright=Differs("it tries only the middle", None),
    ),
    Scenario(
        "covered when the pointer arrives",
        """<p style=height:200px></p><p onpointerover="sheet.hidden = false">"""
        + GO
        + "</p><div id=sheet hidden style=position:fixed;inset:0 onclick=say('sheet')>Offer</div>",
        [click("Go")],
        refused='covered by "Offer"',
    ),
    Scenario(
        "under a tall sticky header",
        f"<div style=position:sticky;top:0;height:70vh;background:tan>Head</div>{GAP}{GO}{GAP}",
        [click("Go")],
        "go",
    ),
    Scenario(
        "in a panel that scrolls both ways",
        f"<div style=width:200px;height:99px;overflow:auto><p style='margin:900px;width:99px'>{GO}</div>",
        [click("Go")],
        "go",
    ),
    Scenario("in a closed drawer", f"<nav style=position:fixed;left:-300px>{GO}</nav>", [click("Go")], refused="view"),
    Scenario(
        "sliding into place",
        """<button id=Begin onclick="Go.animate({translate: '600px'}, {duration: 500, fill: 'forwards'})">Begin</button>
            <button id=Go onclick="say(getAnimations()[0].playState)">Go</button>""",
        [click("Begin"), click("Go")],
        "finished",
    ),
    Scenario(
        "moved by the message of the field that it leaves",
        '<input id=Name aria-label=Name onblur="note.hidden = false">'
        f"<p id=note hidden style=height:80px>Hm</p><p>{GO}",
        [fill("Name", "x"), click("Go")],
        "go",
        playwright=Differs("it lets go where it pressed", ""),
    ),
    Scenario(
        "a link that wraps",
        "<p style='width:200px;line-height:3'>Some words first, then <a id=Go aria-label=Go href=# onclick=say('go')"
        ">a link on two</a> lines",
        [click("Go")],
        "go",
    ),
    Scenario(
        "a link of no size around a float",
        "<a id=Go href=# onclick=say('go')><b style=float:left>Go</b></a>",
        [click("Go")],
        "go",
        playwright=Differs("it takes an empty box for a hidden one", None),
    ),
    Scenario(
        "turned and enlarged", f"<p style='margin:200px;rotate:50deg;scale:2;width:50px'>{GO}", [click("Go")], "go"
    ),
    Scenario(
        "a card with a button in its middle",
        """<div id=Card role=link aria-label=Card onclick=say('card') style=width:300px;text-align:center>
            <button onclick="say('delete'); event.stopPropagation()">Delete</button></div>""",
        [click("Card")],
        "card",
        playwright=Differs("it clicks the middle, whatever is there", "delete"),
    ),
    Scenario(
        "a hidden box whose label has a link",
        """<label><input type=checkbox id=Agree aria-label=Agree onchange=say(checked)
            style=position:absolute;left:-999px>I accept
            <a href=# onclick=say('link')>all of the long terms</a></label>""",
        [click("Agree")],
        "true",
        playwright=Differs("it does not turn to the label", None),
    ),
    Scenario(
        "a box that the page keeps unchecked",
        "<input type=checkbox id=Agree aria-label=Agree onclick='return false'>",
        [click("Agree")],
        refused="left it unchecked",
        playwright=Differs("only its check() looks", ""),
    ),
    Scenario(
        "a form that is not valid",
        "<form onsubmit=\"say('sent'); return false\"><input aria-label=Mail required><button id=Go>Go</button></form>",
        [click("Go")],
        refused='not sent, since the field "Mail" says',
        playwright=Differs("it does not look", ""),
    ),
    Scenario(
        "a word amid others",
        "<p>A long sentence that is not the thing to click at all. <span id=Amend onclick=say('go')>Amend</span>",
        [click("Amend")],
        "go",
    ),
    Scenario(
        "an icon with a handler",
        f"<p>Draft <span id=Remove title=Remove style={ICON} onclick=say('go')></span>",
        [click("Remove")],
        "go",
    ),
    Scenario(
        "an icon that the document listens for",
        f"""<p>Draft <i id=trash class=trash aria-hidden=true style={ICON};cursor:pointer></i>
            <script>document.onclick = event => say(event.target.id)</script>""",
        [click("trash")],
        "trash",
    ),
    Scenario(
        "an icon in a shadow root",
        f"<div><template shadowrootmode=open><i id=star class=star style={ICON} onclick=say('go')></i>"
        "</template></div>",
        [click("star")],
        "go",
    ),
    Scenario(
        "a cell that its table listens for",
        "<table border=1 onclick=say(event.target.id)><tr><th>A<th>B<th>C<tr><td id=Mon>Mon<td id=Tue>Tue<td>3</table>",
        [click("Mon")],
        "Mon",
    ),
    Scenario(
        "an area of a picture",
        """<img src=/dot.png width=300 height=99 usemap=#m alt=Plan>
            <map name=m><area id=Hall alt=Hall shape=circle coords=40,40,20 href=# onclick=say('go')></map>""",
        [click("Hall")],
        "go",
        playwright=Differs("an area has no box", None),
    ),
    Scenario(
        "slotted into a closed shadow root",
        "<div><template shadowrootmode=closed><button onclick=say('go')><slot></slot></button></template>"
        "<b id=Go>Go</b></div>",
        [click("Go")],
        "go",
    ),
    Scenario(
        "in a frame that is scaled",
        f"{GAP}<iframe src=FRAME style='scale:0.5;border:20px solid;padding:9px'></iframe>",
        [click("Go")],
        "go",
        frame=GAP + GO,
        playwright=Differs("it does not allow for the scale", None),
    ),
    Scenario(
        "in a frame that is covered",
        "<iframe src=FRAME></iframe><div style=position:fixed;inset:0 onclick=say('sheet')>Cookies</div>",
        [click("Go")],
        refused='covered by "Cookies"',
        frame=GO,
    ),
    Scenario(
        "in a menu that opens under the pointer",
        f"<style>nav:not(:hover) p {{display: none}}</style><nav><a id=Menu href=#>Menu</a><p>{GO}</nav>",
        [click("Menu", 0), click("Go")],
        "go",
    ),
    Scenario(
        "a row's button that wakes under the pointer",
        f"<style>p:not(:hover) button {{opacity: 0; pointer-events: none}}</style><p style=margin:250px>Row {GO}",
        [click("Go")],
        "go",
        playwright=Differs("it does not move the pointer first", None),
    ),
    Scenario(
        "a page that has replaced the DOM's methods",
        GAP + GO + "<script>Element.prototype.scrollIntoView = Element.prototype.matches = requestAnimationFrame = null"
        "</script>",
        [click("Go")],
        "go",
    ),
    Scenario(
        "a lazy button that clicks itself",
        lazy("button.click()"),
        [click("More")],
        "click",
        says="show more",
        playwright=RACES,
    ),
    Scenario(
        "a lazy button that fetches",
        lazy("button.disabled = true; button.replaceWith(await (await fetch('/words')).text()); say('seen')"),
        [click("More")],
        "seen",
        says="show more",
        playwright=RACES,
    ),
    Scenario(
        "a button that scrolling takes away",
        lazy("button.remove()"),
        [click("More")],
        refused="is gone",
        playwright=RACES,
    ),
    Scenario(
        "a button that scrolling draws anew",
        lazy("button.replaceWith(button.cloneNode(true))"),
        [click("More")],
        "click",
    ),
]
