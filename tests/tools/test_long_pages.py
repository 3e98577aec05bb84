"""A long page that is read again gives the tree that reading it afresh gives, whatever has changed in it."""

import json
from random import Random

import pytest
from support.desk import bare_task, hands

from deskwork.web.sites.website import Website

# Each is done to a section `at` of its own, and must change what is read.
CHANGES = {
    "a text": "$('em').firstChild.data = 'other'",
    "a new element": "$('ul').insertAdjacentHTML('beforeend', '<li><a href=/new>New</a>')",
    "an element removed": "$('li').remove()",
    "elements in another order": "$('ul').append($('li'))",
    "an element moved far": "at.nextElementSibling.querySelector('ul').append($('a'))",
    "a link's address": "$('a').href = '/other'",
    "a picture's text": "$('img').alt = 'Heron'",
    "a role": "$('li').role = 'tab'",
    "hidden from the tree": "$('ul').ariaHidden = 'true'",
    "inert": "$('ul').inert = true",
    "a rule that hides": "rule('li', 'display: none')",
    "a rule that makes invisible": "rule('a', 'visibility: hidden')",
    "a rule that makes inert": "rule('li', 'interactivity: inert')",
    "a rule that skips contents": "rule('ul', 'content-visibility: hidden')",
    "a rule that adds text": "rule('a::after', 'content: \"Sold\"')",
    "a rule that changes only the spoken text": "rule('h2::before', 'content: \"*\" / \"Gone\"')",
    "a rule that changes the case": "rule('li', 'text-transform: uppercase')",
    "the focus": "$('a').focus()",
    "a listener": "$('b').onclick = () => {}",
    "a cell": "$('td').textContent = 'Low'",
    "a row of headings": "$('table').createTHead().innerHTML = '<tr><th>Tide<th>Time'",
    "an element owned from afar": "$('a').id = 'owned'; list.setAttribute('aria-owns', 'owned')",
    "a label's text": "label.textContent = 'Renamed'",
    "a field's value": "field.value = 'typed'",
    "a box ticked": "tick.checked = true",
    "details opened": "more.open = true",
    "a closed shadow tree": "shadow.firstChild.textContent = 'After'",
    "an element's internals": "internals.ariaDisabled = 'true'",
    "the address that links start from": "history.pushState(0, '', '/deep/page')",
    "a modal dialog": "ask.open ? ask.close() : ask.showModal()",
    "every section": "for (const each of document.querySelectorAll('h2')) each.append('!')",
}
SECTION = """<section id=s{0}><h2>Part {0}</h2><p>One <a href=p{0}>link</a> and <em>stress</em>.<p>A <b>word</b>
<img alt=Otter src=otter.png width=20 height=20>.<ul><li>Ash<li>Elm<li>Fir<li>Oak<li>Yew</ul>
<table><tr><td>High<td>6:10<tr><td>Slack<td>9:20</table></section>"""
PAGE = f"""<!doctype html><style>h2::before {{ content: "*" / "New" }}</style><div role=list id=list></div>
<p id=label>Name</p><div><p><a href=/ aria-labelledby=label>x</a></div><div><p><input id=field></div>
<div><p><input type=checkbox id=tick></div><details id=more><summary>More</summary><p>Within</details>
<div><div id=host></div></div><x-card><div><p><a href=/>Card</a></div></x-card><dialog id=ask>Sure?</dialog>
{"".join(map(SECTION.format, range(80)))}
<script>
const shadow = host.attachShadow({{mode: 'closed'}}), changes = {json.dumps(list(CHANGES.values()))};
shadow.innerHTML = '<p>Before</p>';
let internals, typed = '';
customElements.define('x-card', class extends HTMLElement {{
  constructor() {{ super(); internals = this.attachInternals() }}
}});
onkeydown = ({{key}}) => {{
  if ((typed += key).length < 2) return;
  const at = document.getElementById(`s${{2 * typed}}`), $ = name => at.querySelector(name);
  const rule = (name, style) => document.styleSheets[0].insertRule(`#${{at.id}} ${{name}} {{${{style}}}}`);
  eval(changes[+typed]);
  typed = '';
}};
</script>"""


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    site = Website("long.test", {"/": PAGE})
    with hands(engine, tmp_path_factory.mktemp("long"), bare_task(sites=[site])) as made:
        yield made


def read(do, **options):
    return do.session.box.call("guest.browser.reading.tree", **options)


def reuses(do):
    return do.session.box.call("guest.browser.long_pages.reuses")


def load(do):
    """Returns the page's tree, once what has been read of it is being used again."""
    do("navigate", url="long.test/")
    first, _, third = (read(do) for _ in range(3))
    assert (third, reuses(do)) == (first, 1)
    return first


def change(do, name, before):
    """Returns the tree after the change."""
    do("page_key", keys=" ".join(f"{list(CHANGES).index(name):02}"))
    after = read(do)
    assert after == read(do, afresh=True), name
    assert after != before, name
    return after


@pytest.mark.parametrize(("seed", "count"), [(0, 3), pytest.param(1, 28, marks=pytest.mark.full)])
def test_changes_to_a_part(do, seed, count):
    tree = load(do)
    for name in Random(seed).sample(list(CHANGES)[:-3], count):
        before, tree = reuses(do), change(do, name, tree)
        assert reuses(do) in (before + 1, 0), name
        if not reuses(do):  # So much has changed by now that it was fetched whole.
            assert before > 3, name
            read(do)


@pytest.mark.full
def test_changes_to_the_whole(do):
    tree = load(do)
    for name in ("the address that links start from", "a modal dialog", "a modal dialog", "every section", "a text"):
        tree = change(do, name, tree)
        assert read(do) == tree
