from typing import NamedTuple

# A page tells what has happened to it in its title: `say` adds a word, and `show` replaces them all.
TOP = """<!doctype html><meta charset=utf-8><title>-</title><script>
const show = text => window == top ? void (document.title = '-' + text) : top.postMessage(String(text), '*');
let said = '';
const say = text => show(said = (said + ' ' + text).trim()), $ = id => document.getElementById(id);
onmessage = event => show(event.data);
</script>"""
FILES = {"a.txt": "one", "b.txt": "two"}


class Step(NamedTuple):
    tool: str
    target: str
    """Both the name of an element and its `id` attribute."""
    arguments: dict


def step(tool, target="", /, **arguments):
    return Step(tool, target, arguments)


def click(target, count=1):
    return step("page_click", target, count=count)


def fill(target, text, submit=False):
    return step("fill", target, text=text, submit=submit)


def select(target, option):
    return step("select", target, option=option)


def press(keys):
    return step("page_key", keys=keys)


class Differs(NamedTuple):
    """Where Playwright does not do what a person's action does: why, and its title, or None if it refuses."""

    why: str
    title: str | None
    races: bool = False
    """Whether its outcome is a matter of timing, so that it can be no oracle."""


class Scenario(NamedTuple):
    name: str
    html: str
    steps: list[Step]
    title: str = ""
    """What the page has said in the end."""
    refused: str = ""
    """Words of the last step's refusal."""
    says: str = ""
    """Words of its result."""
    frame: str = ""
    """The page of another site, at the address FRAME."""
    playwright: Differs | None = None
