"""Choosing options."""

from support.browsing.scenario import Differs, Scenario, select

SHOWN = "onchange=\"say([...selectedOptions].map(each => each.value).join('+') || 'none')\""
FIRST = "it takes the first that matches"
ONLY_NATIVE = Differs("its select_option takes only a <select>", None)
TOWNS = """<optgroup label=Kent><option value=k>Ash</optgroup><optgroup label=Surrey><option value=s>Ash</optgroup>"""
DRAWN = """<button id=List aria-label=List role=combobox aria-haspopup=listbox
    onclick="setTimeout(() => menu.hidden = false, 99)">Pick</button><ul role=listbox><li role=option>Oak</ul>
    <ul id=menu role=listbox hidden onclick="say(event.target.innerText); hidden = true"
    style=height:40px;overflow:auto>
    <li role=option>Ash<li role=option aria-disabled=true>Elm<li role=option>Fir<li role=option>Oak</ul>"""


def choice(options, attributes=SHOWN):
    return f"<select id=List aria-label=List {attributes}><option value=0>Pick{options}</select>"


SCENARIOS = [
    Scenario("case counts", choice("<option value=m>mW<option value=M2>MW"), [select("List", "MW")], "M2"),
    Scenario(
        "case is forgiven",
        choice("<option value=l>Large"),
        [select("List", "large")],
        "l",
        says='Chose "Large"',
        playwright=Differs("it matches exactly", None),
    ),
    Scenario("by value", choice("<option value=gb>Britain"), [select("List", "gb")], "gb", says='Chose "Britain"'),
    Scenario(
        "a label before a value",
        choice("<option value=2>1<option value=3>2"),
        [select("List", "2")],
        "3",
        playwright=Differs(FIRST, "2"),
    ),
    Scenario("odd spaces", choice("<option value=n>\n New&nbsp;York "), [select("List", "New York")], "n"),
    Scenario("a label attribute", choice("<option value=n label=Short>Long"), [select("List", "Short")], "n"),
    Scenario(
        "namesakes",
        choice(TOWNS),
        [select("List", "Ash")],
        refused='"Kent > Ash" or "Surrey > Ash"',
        playwright=Differs(FIRST, "k"),
    ),
    Scenario(
        "a namesake by its group",
        choice(TOWNS),
        [select("List", "Surrey > Ash")],
        "s",
        playwright=Differs("it has no such name", None),
    ),
    Scenario(
        "one option listed twice", choice("<option>Peru<option>Chad<option>Peru"), [select("List", "Peru")], "Peru"
    ),
    Scenario(
        "disabled, beside its like",
        choice("<option disabled>MW<option>mW"),
        [select("List", "MW")],
        refused="is disabled",
    ),
    Scenario(
        "in a disabled group",
        choice("<optgroup label=Out disabled><option>Ash</optgroup>"),
        [select("List", "Ash")],
        refused="is disabled",
    ),
    Scenario(
        "hidden",
        choice("<option hidden>Ash"),
        [select("List", "Ash")],
        refused="has no option",
        playwright=Differs("it chooses what no person is offered", "Ash"),
    ),
    Scenario("a disabled list", choice("<option>Ash", "disabled"), [select("List", "Ash")], refused="disabled"),
    Scenario(
        "several, in place of the old",
        choice("<option selected>Ash<option>Elm<option>Oak", f"multiple {SHOWN}"),
        [select("List", ["Oak", "Elm"]), select("List", [])],
        "Elm+Oak none",
    ),
    Scenario(
        "several, of which one is missing",
        choice("<option>Ash", f"multiple {SHOWN}"),
        [select("List", ["Ash", "Yew"])],
        refused='no option "Yew"',
    ),
    Scenario(
        "several for one",
        choice("<option>Ash<option>Elm"),
        [select("List", ["Ash", "Elm"])],
        refused="takes one option",
        playwright=Differs(FIRST, "Ash"),
    ),
    Scenario(
        "the events",
        choice("<option>Ash", "onfocus=say('focus') oninput=say('input') onchange=say('change')"),
        [select("List", "Ash"), select("List", "Ash")],
        "focus input change",
        playwright=Differs("it gives no focus, and tells of a change where there is none", "input change input change"),
    ),
    Scenario(
        "put back by the page",
        choice("<option>Ash", "onchange='value = 0'"),
        [select("List", "Ash")],
        refused='back to "Pick"',
        playwright=Differs("it does not look", ""),
    ),
    Scenario(
        "a menu of commands",
        choice("<option>Sort", "onchange='say(value); value = 0'"),
        [select("List", "Sort")],
        "Sort",
        says='set the list to "Pick"',
    ),
    Scenario(
        "filled on being opened",
        choice("", f"onmousedown=\"length > 1 || add(new Option('Ash'))\" {SHOWN}"),
        [select("List", "Ash")],
        "Ash",
        playwright=Differs("it does not open the list", None),
    ),
    Scenario("drawn by the page", DRAWN, [select("List", "Oak")], "Oak", playwright=ONLY_NATIVE),
    Scenario("drawn, and disabled", DRAWN, [select("List", "Elm")], refused="is disabled"),
    Scenario(
        "drawn, and taking several",
        """<ul id=List aria-label=List role=listbox aria-multiselectable=true onclick="const li = event.target;
            li.ariaSelected = li.ariaSelected != 'true'; say(li.innerText + '=' + li.ariaSelected)">
            <li role=option aria-selected=true>Ash<li role=option aria-selected=true>Elm<li role=option>Oak</ul>""",
        [select("List", ["Elm", "Oak"])],
        "Ash=false Oak=true",
        playwright=ONLY_NATIVE,
    ),
]
