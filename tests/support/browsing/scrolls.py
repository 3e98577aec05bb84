"""Scrolling. Playwright's part is the wheel, over the middle of the view or over the element."""

from support.browsing.scenario import Differs, Scenario, step

TALL, WIDE = "<p style=height:3000px>Tall</p>", "<p style=width:4000px>Wide</p>"
PAGE = "<script>onscroll = () => show('page')</script>"
FIXED = "<body style=margin:0;height:100vh;overflow:hidden;display:flex>"
NO_LOOK = Differs("it does not look", "")


def pane(name, style, inner=TALL):
    return f"<section id={name} aria-label={name} style='overflow:auto;{style}' onscroll=show(id)>{inner}</section>"


def scroll(to=None, target=""):
    return step("page_scroll", target, to=to)


SCENARIOS = [
    Scenario("the page", TALL + PAGE, [scroll()], "page"),
    Scenario("sideways", WIDE + PAGE, [scroll("right")], "page"),
    Scenario("the larger of two panes", FIXED + pane("Side", "flex:1") + pane("Main", "flex:3"), [scroll()], "Main"),
    Scenario("a pane in a page that hardly scrolls", pane("Main", "height:100vh") + PAGE, [scroll("bottom")], "Main"),
    Scenario(
        "a pane by its id",
        FIXED + pane("Side", "flex:1") + pane("Main", "flex:3"),
        [scroll("down", "Side")],
        "Side",
        says="the part of the page",
    ),
    Scenario("a wide table by its id", pane("Table", "width:300px", WIDE) + TALL, [scroll("right", "Table")], "Table"),
    Scenario("the page, not a small box in it", pane("Box", "height:80px") + TALL + PAGE, [scroll()], "page"),
    Scenario(
        "a dialog over the page",
        f"{TALL}{PAGE}<dialog id=terms>{pane('Terms', 'height:200px;width:300px')}</dialog>"
        "<script>terms.showModal()</script>",
        [scroll("bottom")],
        "Terms",
    ),
    Scenario(
        "a frame that fills the page",
        FIXED + "<iframe src=FRAME style=flex:1></iframe>",
        [scroll()],
        "page",
        frame=TALL + PAGE,
    ),
    Scenario(
        "a pane in a shadow root",
        f"<div><template shadowrootmode=open>{pane('Main', 'height:90vh')}</template></div>",
        [scroll()],
        "Main",
    ),
    Scenario(
        "a chat that begins at its end",
        pane("Chat", "height:90vh;display:flex;flex-direction:column-reverse", "<p style='flex:0 0 3000px'>Old</p>"),
        [scroll("up")],
        "Chat",
    ),
    Scenario("a page that follows the wheel", "<script>onwheel = () => show('wheel')</script>", [scroll()], "wheel"),
    Scenario(
        "a page that is locked",
        f"<body style=overflow:hidden>{TALL}{PAGE}",
        [scroll()],
        refused="nothing moved",
        playwright=NO_LOOK,
    ),
    Scenario("up from the top", TALL + PAGE, [scroll("up")], refused="already at its top", playwright=NO_LOOK),
    Scenario("to the top from the top", TALL + PAGE, [scroll("top")], says="already at its top"),
    Scenario("to an element", pane("Main", "height:99px", TALL + "<h2 id=End>End</h2>"), [scroll(None, "End")], "Main"),
]
