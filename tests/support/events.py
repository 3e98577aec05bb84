"""A page in the box's Chromium that notes the input that it receives."""

import re

PAGE = b"""<title>Events</title><body style="margin:0;height:100vh;overflow:hidden;user-select:none"><script>
for (const kind of ["keydown", "keyup", "mousedown", "mouseup", "mousemove", "wheel", "contextmenu"])
  addEventListener(kind, event => {
    event.preventDefault();
    if (kind == "contextmenu" || (kind == "mousemove" && !event.buttons)) return;
    const held = ["ctrl", "alt", "shift"].filter(name => event[name + "Key"]).map(name => name + "+").join("");
    const what = event.key ?? (kind == "wheel" ? Math.sign(event.deltaY) : event.button);
    const place = event.key ? "" : `@${event.screenX},${event.screenY}`;
    document.body.append(`<${kind} ${/^(Control|Alt|Shift)$/.test(what) ? "" : held}${what}${place}> `);
  }, {passive: false});
</script>"""


def open_events(do):
    do.hand_in("/tmp/events.html", PAGE)
    do("navigate", url="file:///tmp/events.html")
    do("click", x=600, y=500, count=0)


def events(do, kinds=r"\w+"):
    return re.findall(rf"<((?:{kinds}) .+?)>", do("page_text"))
